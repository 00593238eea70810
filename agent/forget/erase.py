"""Erasing the rows that are to be forgotten, and then their traces in the database's file.

A tombstone names the rows first. A few go with it, and the rest in pieces, so that nobody waits and a crash loses none.
"""

import asyncio
import shutil
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import JSON
from sqlmodel import Field, bindparam, col, select, update

from agent import outcomes, turns
from agent.forget import search
from agent.turns import Conversation, Step, Turn, TurnState
from confirmations import approvals, audit
from confirmations.actions import Action
from confirmations.audit import PayloadSearch
from confirmations.results import LongResult
from core import outbox, people, transcript
from core.background import BackgroundTasks, KeyedWorkers
from core.clock import now
from core.db import lifecycle, locks
from core.db.database import Database, Row, Transaction
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.home import Home
from core.labels import Labelled, Matches, RowSet, ids_in, matches_nothing
from core.people import Person

BURIED = "tombstone"
ROWS_AT_ONCE = 30
CHARACTERS_AT_ONCE = 2**21  # of long results


class Tombstone(Row, table=True):
    """A record of which rows were erased, by id and never by their words."""

    __tablename__ = "tombstone"
    lifecycle = Lifecycle(
        kept="for good, so that no restore brings back what was forgotten", on_link="keep", on_forget="keep"
    )

    person_id: int = Field(foreign_key="person.id")
    key: str = Field(unique=True, description="of the action or event that erased them")
    rows: list[str] = Field(sa_type=JSON)
    unerased: int = Field(default=0, description="so many of the last rows have still to go")
    closes_account: bool = Field(default=False, description="all else of the person's has still to go too")
    swept: bool = Field(default=False, description="no copy is left in the file's free space or its log")
    at: datetime = Field(default_factory=now)


_RESULT_LENGTH = Prepared(select(LongResult.length).where(LongResult.action_id == bindparam("action")))


def forget(
    tx: Transaction,
    person: Person,
    key: str,
    found: RowSet,
    *,
    matches: Matches = matches_nothing,
    payloads: PayloadSearch | None = None,
) -> None:
    """Erase these rows at a person's wish, and leave a tombstone under `key`.

    `matches` finds the words in the tables that name no sources, such as the outbox and the audit log. Of many rows,
    only the first piece goes now, and `finish` erases the rest. `payloads` is a search that has read ahead.
    """
    tx.lock(locks.EVERYONE)  # the hooks must miss no row that is being written
    for table in lifecycle.tables():
        table.lifecycle.before_forgetting.run(tx, person, matches)
    tombstone = Tombstone(person_id=person.id, key=key, rows=_in_order(found.rows), unerased=len(found.rows))
    _erase_piece(tx, tombstone)
    for table in lifecycle.tables():
        table.lifecycle.after_forgetting.run(tx, person, matches, found)
    payloads = payloads or PayloadSearch(person, matches)
    payloads.drop(tx, found)
    tx.add(tombstone)
    tx.signal(BURIED)


def forget_account(tx: Transaction, person: Person, key: str) -> Tombstone:
    """Leave a tombstone for all that is held of a person. The sweeper erases it, and then tells them."""
    tx.lock(locks.EVERYONE)
    tx.signal(BURIED)
    return tx.insert(Tombstone(person_id=person.id, key=key, rows=[], closes_account=True))


def close_account(
    tx: Transaction, tombstone: Tombstone, graph: "search.SourceGraph", payloads: PayloadSearch | None = None
) -> None:
    """Erase at once whatever is left of the tombstone's person. `payloads` is a search that has read ahead."""
    tx.lock(locks.EVERYONE)  # before the graph notes how far it has read
    person = tx.fetch(Person, tombstone.person_id)
    rest = graph.read(tx).everything().rows.difference(tombstone.rows)
    tombstone.rows = [*tombstone.rows, *sorted(rest)]
    tombstone.closes_account = False
    ids = people.ids(tx, person.id)
    for number in ids:
        lifecycle.delete_account(tx, tx.fetch(Person, number))
    for table in lifecycle.tables():
        table.lifecycle.before_forgetting.run(tx, person, _anything)
    erase(tx, RowSet(rest))
    everything = RowSet(frozenset(tombstone.rows))
    for table in lifecycle.tables():
        table.lifecycle.after_forgetting.run(tx, person, _anything, everything)
    payloads = payloads or PayloadSearch(person, _anything)
    payloads.drop(tx, everything)
    _delete_folders(tx.home, ids)
    person.name = ""
    person.was_member = person.admitted
    for account in people.accounts(tx, person):
        account.username = ""


def _anything(_: object) -> bool:
    return True


def _delete_folders(home: Home, person_ids: list[int]) -> None:
    for number in person_ids:
        if (folder := home.people / str(number)).exists():
            shutil.rmtree(folder)


def _in_order(rows: Collection[str]) -> list[str]:
    """Return rows in the order in which they go: by their tables' order, and the newest first."""
    places = {str(table.__tablename__): place for place, table in enumerate(lifecycle.tables())}

    def place(row: str) -> tuple[int, int]:
        table, _, number = row.partition(":")
        return (places[table], -int(number)) if table in places else (len(places), 0)

    return sorted(rows, key=place)


def _erase_piece(tx: Transaction, tombstone: Tombstone) -> None:
    """Erase the next few of a tombstone's rows. Each page that they free passes through the log, so size counts too."""
    first = len(tombstone.rows) - tombstone.unerased
    piece = set()
    characters = 0
    for row in tombstone.rows[first : first + ROWS_AT_ONCE]:
        piece.add(row)
        for action_id in ids_in([row], "action"):
            characters += _RESULT_LENGTH.first(tx, action=action_id) or 0
        if characters > CHARACTERS_AT_ONCE:
            break
    erase(tx, RowSet(frozenset(piece)))
    tombstone.unerased -= len(piece)


def is_done(tx: Transaction, key: str) -> bool:
    """Return whether the action or event with this key has done its erasing."""
    return tx.exec(select(Tombstone.id).where(Tombstone.key == key)).first() is not None


def erase(tx: Transaction, found: RowSet, summaries: bool = True) -> None:
    """Erase labelled rows as their tables declare, and stop the work that rested on them.

    Without `summaries`, a summary that stands for an erased turn stays.
    """
    tx.lock(locks.EVERYONE)  # nobody may be drawing on these rows meanwhile
    for table in lifecycle.tables():
        table.lifecycle.when_erased.run(tx, found)
        if issubclass(table, Labelled) and table.lifecycle.on_forget == "delete":
            for row in found.load(tx, table):
                tx.delete(row)
    erased_actions = found.load(tx, Action)
    approvals.withdraw(tx, [action for action in erased_actions if action.is_open])
    turn_ids = {step.turn_id for step in found.load(tx, Step)}
    turn_ids |= {action.turn_id for action in erased_actions if action.turn_id}
    _rewind(tx, turn_ids, summaries)


def _rewind(tx: Transaction, turn_ids: set[int], summaries: bool) -> None:
    """Leave no copy of these turns in a cache, a summary, or a turn that is being answered."""
    conversations = set()
    for turn in RowSet(frozenset(f"turn:{number}" for number in turn_ids)).load(tx, Turn):
        conversations.add(turn.conversation_id)
        if turn.folded and summaries:
            turns.unfold(tx, turn.conversation_id)
        if turn.phase in turns.LIVE:
            outcomes.stop(tx, turn)
        turn.epoch += 1
    # In a group, every member's turn may have read them.
    chats = {tx.fetch(Conversation, number).chat_id for number in conversations}
    for turn in turns.live(tx, col(Conversation.chat_id).in_(chats), Turn.phase == TurnState.RUNNING):
        turns.interrupt(tx, turn)


class Sweeper:
    """Finishes each erasing, and sweeps after it. SQLite keeps copies of old rows in its pages and its log.

    Each has a worker of its own, since a sweep waits for as long as another program reads the database.
    """

    def __init__(self, db: Database, tasks: BackgroundTasks) -> None:
        self._db = db
        self._erasing: KeyedWorkers[None] = KeyedWorkers(tasks, self._finish)
        self._sweeping: KeyedWorkers[None] = KeyedWorkers(tasks, lambda _: sweep(db))
        db.on(BURIED, self._erasing.wake)

    async def resume(self) -> None:
        """Do what the last process may have left undone."""
        self._erasing.wake(None)

    async def _finish(self, _: None) -> None:
        await finish(self._db)
        self._sweeping.wake(None)


async def sweep(db: Database) -> None:
    """Compact the database, if an erasing has been finished and not swept after."""
    unswept = select(Tombstone.id).filter_by(swept=False, unerased=0, closes_account=False)
    ids = await db.run(lambda tx: tx.exec(unswept).all())
    if ids:
        await db.compact()
        await db.run(lambda tx: tx.exec(update(Tombstone).where(col(Tombstone.id).in_(ids)).values(swept=True)))


async def finish(db: Database) -> None:
    """Erase the rows and the accounts that tombstones name and that have still to go."""
    await _erase_rows(db)
    closing = select(Tombstone.id).filter_by(closes_account=True)
    for tombstone_id in await db.run(lambda tx: tx.exec(closing).all()):
        await _erase_account(db, tombstone_id)


async def _erase_rows(db: Database) -> None:
    """Erase a piece in each transaction.

    Each waits for the disk, since it can add to the audit log, whose head must not outlast an entry in a power cut.
    """
    while await db.run_unsynced(_unfinished):
        await db.wait_for_room()
        await db.run(_erase_next)


def _unfinished(tx: Transaction) -> int | None:
    """Return the id of the tombstone that has the fewest rows to go, so that a long erasing holds up no short one."""
    waiting = select(Tombstone.id).where(Tombstone.unerased > 0).order_by(col(Tombstone.unerased))
    return tx.exec(waiting.limit(1)).first()


def _erase_next(tx: Transaction) -> None:
    if tombstone_id := _unfinished(tx):
        _erase_piece(tx, tx.fetch(Tombstone, tombstone_id))


async def _erase_account(db: Database, tombstone_id: int) -> None:
    """Erase the bulk of an account in pieces, then close it. After a crash, it is safe to begin again."""
    tombstone = await db.run(lambda tx: tx.fetch(Tombstone, tombstone_id))
    person = await db.run(lambda tx: tx.fetch(Person, tombstone.person_id))
    graph = search.SourceGraph(person)
    fresh = await db.read_settled(lambda tx: _in_order(graph.read(tx).everything().rows.difference(tombstone.rows)))
    named = update(Tombstone).filter_by(id=tombstone_id).values(rows=[*tombstone.rows, *fresh], unerased=len(fresh))
    await db.run(lambda tx: tx.exec(named))
    await _erase_rows(db)
    while await db.run(audit.drop_some_payloads, person):
        await db.wait_for_room()
    await transcript.remove_matching(db, person, _anything)
    await asyncio.to_thread(_delete_folders, db.home, await db.run(people.ids, person.id))
    payloads = PayloadSearch(person, _anything)
    await db.read(payloads.read)
    await db.run(_close_and_tell, tombstone_id, graph, payloads)


def _close_and_tell(tx: Transaction, tombstone_id: int, graph: "search.SourceGraph", payloads: PayloadSearch) -> None:
    tombstone = tx.fetch(Tombstone, tombstone_id)
    if tombstone.closes_account:
        close_account(tx, tombstone, graph, payloads)
        person = tx.fetch(Person, tombstone.person_id)
        outbox.send(tx, person, people.direct(person), person.t("All that I held of you is erased."))
