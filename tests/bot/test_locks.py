"""On PostgreSQL, the transactions of different people run side by side, and no less safely than one after another."""

import asyncio
import logging
import threading
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from agent import briefings
from agent.forget import erase
from agent.turns import Conversation
from agent.upkeep.scheduler import UpkeepScheduler
from core.db import database, locks
from core.db.database import Database, Transaction
from core.labels import Label, RowSet
from core.people import Person, direct
from core.preferences import QuietHours
from core.spaces import HOUSEHOLD
from memory import episodes
from tests.bot.cluster import leader, url
from tests.harness import write
from tests.standins.model import call
from tests.standins.telegram import ALICE, BOB, GROUP
from tools.lists import boards, items
from tools.lists.names import NamedList

__all__ = ["leader", "url"]
OF_ALICE = locks.of_person(1)
OF_BOB = locks.of_person(2)


@pytest.fixture
def other(leader):
    """The database as another process has it."""
    with closing(Database(leader.home, leader.bot.db.settings)) as db:
        yield db


def begun(db, names, work, *arguments):
    with locks.taking(*names):
        return asyncio.create_task(db.run(work, *arguments))


@asynccontextmanager
async def held_open(db, name, work, *arguments):
    """Do the work under one lock, and commit it only when the block ends."""
    is_written = threading.Event()
    may_commit = threading.Event()

    def hold(tx):
        work(tx, *arguments)
        tx.flush()
        is_written.set()
        may_commit.wait()

    holding = begun(db, [name], hold)
    try:
        assert await asyncio.to_thread(is_written.wait, 20)
        yield
    finally:
        may_commit.set()
        await holding


async def somebody_waits(leader):
    waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"
    await leader.tg.until(lambda: leader.sql(waiting), "a transaction waits for a lock")


def add_to_town(tx, person_id, letter):
    tx.fetch(Person, person_id).home_town += letter


def towns(leader):
    return [town for (town,) in leader.sql("SELECT home_town FROM person ORDER BY id")]


async def test_a_whole_turn_completes_while_anothers_transaction_is_open(leader, other, model, caplog):
    await leader.say("hello", user=BOB, chat=GROUP)  # a new group is everyone's business, once
    caplog.set_level(logging.DEBUG, database.__name__)
    async with held_open(other, OF_ALICE, add_to_town, 1, "a"):
        model.plays(call("recall", query="tea"), write(), "Saved.")
        card = await leader.say("note it", user=BOB)
        await leader.press(card, "Approve", user=BOB)
        assert leader.file("a.txt", BOB) == "x"
        assert (await leader.say("hello", user=BOB, chat=GROUP)).text == "ok"
        for duty in leader.bot._duties():
            await leader.bot.db.look(duty)
        await leader.bot.watch.look()
        assert towns(leader) == ["", ""]
    assert "runs again" not in caplog.text


async def test_a_persons_message_waits_for_their_open_transaction(leader, other, tg):
    async with held_open(other, OF_ALICE, add_to_town, 1, "a"):
        tg.say(ALICE, "hello")
        await somebody_waits(leader)
        assert not leader.sql("SELECT 1 FROM turn")
    await tg.wait(ALICE, "ok")


async def test_one_persons_waiting_transactions_take_one_thread_and_keep_their_order(leader):
    db = leader.bot.db
    letters = "bcdefghijklmnopqrstuvwxyz"
    async with held_open(db, OF_ALICE, add_to_town, 1, "a"):
        waiting = [begun(db, [OF_ALICE], add_to_town, 1, letter) for letter in letters]
        waiting.pop(0).cancel()
        assert (await leader.say("hello", user=BOB)).text == "ok"
    await asyncio.gather(*waiting)
    assert towns(leader)[0] == "a" + letters[1:]


async def test_a_read_waits_for_nobody(leader, other):
    async with held_open(other, locks.EVERYONE, add_to_town, 1, "a"):
        assert await leader.bot.db.look(lambda tx: tx.fetch(Person, 1).home_town) == ""


@pytest.mark.parametrize("names", [[OF_BOB], []], ids=["another's", "a read"])
async def test_a_write_without_its_owners_lock_runs_again_and_loses_no_update(leader, other, names):
    async with held_open(other, OF_ALICE, lambda tx: tx.fetch(Person, 1)):
        stray = begun(leader.bot.db, names, add_to_town, 1, "b")
        await somebody_waits(leader)
        leader.sql("UPDATE person SET home_town = 'a' WHERE id = 1")  # as the holder might
    await stray
    assert towns(leader)[0] == "ab"


@pytest.mark.parametrize(
    ("statement", "lock"),
    [
        ("UPDATE turn SET restarts = 1", OF_ALICE),
        ("UPDATE step SET text = ''", OF_ALICE),
        ("DELETE FROM letter", locks.of_chat(1)),
        ("UPDATE chat SET title = 'x' WHERE id = 1", locks.of_chat(1)),
        ("UPDATE conversation SET person_id = 2", OF_ALICE),
        ("INSERT INTO cloud_company (name) VALUES ('x')", locks.EVERYONE),
    ],
)
async def test_the_guard_names_the_lock_that_a_statement_lacks(leader, caplog, statement, lock):
    await leader.say("hello")
    caplog.set_level(logging.DEBUG, database.__name__)
    await begun(leader.bot.db, [OF_BOB], lambda tx: tx.connection().execute(text(statement)))
    assert repr(lock) in caplog.text


async def test_the_guard_and_the_code_give_a_scope_the_same_lock(leader, caplog):
    caplog.set_level(logging.DEBUG, database.__name__)
    for scope in "person:1", "person:1/documents", "group:5", "household:0":
        await begun(leader.bot.db, [locks.of_scope(scope)], episodes.add, Label(scope), "key", "Ann", "green tea")
    assert len(leader.sql("SELECT 1 FROM episode")) == 4
    assert "runs again" not in caplog.text


async def test_two_that_write_each_others_rows_at_once_both_commit(leader, other):
    both_have_written = threading.Barrier(2)

    def cross(tx, own, others, first_run):
        add_to_town(tx, own, "o")
        tx.flush()
        if first_run:
            first_run.clear()
            both_have_written.wait(20)
        add_to_town(tx, others, "x")

    await asyncio.gather(begun(leader.bot.db, [OF_ALICE], cross, 1, 2, [1]), begun(other, [OF_BOB], cross, 2, 1, [1]))
    assert sorted(towns(leader)) == ["ox", "xo"]


@pytest.mark.parametrize("store", [Transaction.insert, Transaction.add])
async def test_a_row_that_was_made_beforehand_is_stored_by_the_second_run(leader, store):
    await begun(leader.bot.db, [OF_BOB], store, QuietHours(person_id=1))
    assert leader.sql("SELECT person_id FROM quiet_hours") == [(1,)]


async def test_what_a_rolled_back_run_signalled_or_raised_counts_for_nothing(leader):
    heard = []
    runs = []
    leader.bot.db.on("run", heard.append)

    def work(tx):
        runs.append(None)
        tx.signal("run", len(runs))
        add_to_town(tx, 1, "a")
        tx.flush()
        if len(runs) == 1:
            raise LookupError("it read something stale")

    await begun(leader.bot.db, [OF_BOB], work)
    assert heard == [2]
    assert towns(leader)[0] == "a"


async def test_forgetting_reaches_a_row_that_was_committed_after_rows_with_higher_ids(leader, other, monkeypatch):
    monkeypatch.setattr("agent.forget.search.STILL_CHANGING", 0)
    await leader.say("hello", chat=GROUP)
    [(group,)] = leader.sql("SELECT id FROM chat WHERE is_group")
    label = Label(f"group:{group}", sources=(OF_ALICE,))
    await leader.say("my quokka is called Bean")
    async with held_open(other, locks.of_chat(group), episodes.add, label, "late", "Alice", "the quokka again"):
        await leader.say("and hello again")
        leader.tg.say(ALICE, "/forget quokka")
        await somebody_waits(leader)
    await leader.idle()
    await leader.press(leader.tg.messages[-1], "Approve")
    assert not leader.holders("quokka")


async def test_a_settled_read_waits_for_the_writers_under_way(leader, other):
    async with held_open(other, OF_ALICE, add_to_town, 1, "a"):
        reading = asyncio.create_task(leader.bot.db.read_settled(lambda tx: tx.fetch(Person, 1).home_town))
        await somebody_waits(leader)
    assert await reading == "a"


async def test_each_piece_of_an_erasing_waits_for_a_turn_that_is_recalling(leader, other):
    """Else the row for that turn's briefing would outlast the erasing, and be filled with the forgotten words."""
    await leader.say("hello", user=BOB)
    await leader.say("my quokka is called Bean")
    [(episode,)] = leader.sql("SELECT id FROM episode WHERE text LIKE '%quokka%'")
    leader.sql("DELETE FROM briefing")
    async with held_open(other, OF_BOB, lambda tx: briefings.load(tx, tx.fetch(Conversation, 1))):
        erasing = begun(leader.bot.db, [OF_ALICE], erase.erase, RowSet(frozenset([f"episode:{episode}"])))
        await somebody_waits(leader)
    await erasing
    assert not leader.sql("SELECT 1 FROM briefing")


async def test_a_list_that_is_shown_while_another_changes_it_shows_the_change(leader, other, tg):
    await leader.say("/list shopping: milk")
    shopping = NamedList(HOUSEHOLD.scope, "shopping", HOUSEHOLD)

    def change(tx):
        tx.lock(OF_ALICE, locks.of_chat(1))
        [milk] = items.on_list(tx, shopping.scope, shopping.name)
        milk.text = "oat milk"
        alice = tx.fetch(Person, 1)
        boards.update(tx, alice, direct(alice), shopping)

    async with held_open(other, locks.of_scope(HOUSEHOLD.scope), change):
        tg.say(BOB, "/list shopping")
        await somebody_waits(leader)
    await tg.wait(BOB, "oat milk")


async def test_who_has_spoken_is_not_forgotten_when_the_planning_runs_again(leader, other):
    scheduler = UpkeepScheduler(other, leader.bot.tasks, leader.bot.gateway)
    await leader.tg.until(lambda: leader.sql("SELECT 1 FROM chore"))
    await scheduler.after_turn(SimpleNamespace(person=Person(id=1)))
    leader.sql("UPDATE chore SET due = '2999-01-01'")
    runs = []

    def plan(tx):
        runs.append(tx.fetch(Person, 1))  # which fixes the moment that a look sees
        if len(runs) == 1:
            leader.sql("UPDATE chore SET mark = 1")
        scheduler.plan(tx)

    await other.look(plan)
    assert len(runs) == 2
    assert leader.sql("SELECT person_id, job FROM chore WHERE due < '2999-01-01'") == [(1, "facts")]
