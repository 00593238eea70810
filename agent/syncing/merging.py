"""Merging what other installations tell. The higher version of an item wins, and its end wins over any version.

No clock is compared, and every step can be taken again, so a sync that was cut short is finished by the next.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlmodel import col, select, update

from agent.forgetting import erasing
from agent.forgetting.reach import Reach, Survey
from agent.syncing import items
from agent.syncing.items import Content, Item
from core.database import Database, Transaction
from core.people import Person
from memory import synced
from memory.episodes import Episode
from memory.facts.graph import Fact
from memory.lessons import Lesson
from memory.synced import Fate, Synced

T = TypeVar("T")
BATCH = 500  # items to a transaction, since a running bot waits for each


@dataclass(frozen=True)
class Merged:
    taken: int
    ended: int
    own: list[Item]  # all that there is to tell now


@dataclass(frozen=True)
class _Stock:
    names: dict[str, Synced]
    held: dict[str, tuple[Content, str]]
    rows: set[str]  # also those that are not told, such as a disputed fact


async def merge(db: Database, person: Person, told: Sequence[Item]) -> Merged:
    stock = await _take_stock(db, person)
    ended = await _end(db, person, [item for item in told if item.fate != Fate.KEPT], stock)
    stock = await _take_stock(db, person) if ended else stock
    alike = {content.identity: row for row, (content, _) in stock.held.items()}
    news = [item for item in told if _is_news(item, stock.names.get(item.name))]
    taken = await _each(db, news, lambda tx, item: _take(tx, person, item, stock, alike))

    # Only now is the rest named, so that what two installations both had gets one name.
    stock = await _take_stock(db, person)
    unnamed = stock.held.keys() - {each.item for each in stock.names.values()}
    named = [
        Synced(name=secrets.token_hex(12), item=row, digest=content.digest)
        for row, (content, _) in stock.held.items()
        if row in unnamed
    ]
    await _each(db, named, Transaction.insert)
    return Merged(taken, ended, list(_tell(await _take_stock(db, person) if named else stock)))


def _stock(tx: Transaction, person: Person) -> _Stock:
    numbers = {"episode": Episode.id, "fact": Fact.id, "lesson": Lesson.id}
    return _Stock(
        {each.name: Synced(**each.model_dump()) for each in tx.exec(select(Synced).order_by(col(Synced.id)))},
        {row: (content, thread) for row, content, thread in items.held(tx, person)},
        {f"{table}:{number}" for table, column in numbers.items() for number in tx.exec(select(column))},
    )


async def _take_stock(db: Database, person: Person) -> _Stock:
    """Notes what has changed or gone since the last time."""

    def note(tx: Transaction, each: Synced) -> None:
        still = update(Synced).filter_by(id=each.id, fate=Fate.KEPT)
        tx.exec(still.values(fate=each.fate, digest=each.digest, version=each.version))

    stock, changed = await db.read(_stock, person), []
    for each in (each for each in stock.names.values() if each.fate == Fate.KEPT):
        if each.item not in stock.rows:
            each.fate, each.digest = Fate.REMOVED, ""
            changed.append(each)
        elif each.item in stock.held and (digest := stock.held[each.item][0].digest) != each.digest:
            each.version, each.digest = each.version + 1, digest
            changed.append(each)
    await _each(db, changed, note)
    return stock


async def _end(db: Database, person: Person, ends: Sequence[Item], stock: _Stock) -> int:
    """Returns how many of the items were here."""
    fates = {item.name: item.fate for item in sorted(ends, key=lambda item: item.fate == Fate.FORGOTTEN)}
    unknown = [Synced(name=name, item="", fate=fate) for name, fate in fates.items() if name not in stock.names]
    known = [each for each in stock.names.values() if each.name in fates and each.fate != Fate.FORGOTTEN]
    forgotten = {each.item for each in known if fates[each.name] == Fate.FORGOTTEN} - {""}
    removed = {each.item for each in known if each.fate == Fate.KEPT} - forgotten

    def erase(tx: Transaction) -> None:
        if forgotten:
            reach = _reach(tx, survey.read(tx), forgotten)
            erasing.forget(tx, person, synced.PREFIX + secrets.token_hex(12), reach)
        erasing.erase(tx, Reach(frozenset(removed)))
        synced.end(tx, removed, Fate.REMOVED)

    survey = await db.read(Survey(person).read) if forgotten else Survey(person)
    await db.run(erase)
    await _each(db, unknown, Transaction.insert)
    return len((forgotten | removed) & stock.rows)


def _reach(tx: Transaction, survey: Survey, rows: set[str]) -> Reach:
    """As with the Forget button, an episode takes along the message or the action that it was made from."""
    found = [episode for number in Reach(frozenset(rows)).of(Episode) if (episode := tx.get(Episode, number))]
    origins = {source for each in found for source in each.sources if source.startswith(("step:", "action:"))}
    # Not the words of the whole message: what else was kept of it has its own fate in the other installation.
    return survey.of_rows(rows | origins, set())


def _is_news(item: Item, known: Synced | None) -> bool:
    if not item.content or not known:
        return bool(item.content)
    return known.fate == Fate.KEPT and (item.version, item.content.digest) > (known.version, known.digest)


def _take(tx: Transaction, person: Person, item: Item, stock: _Stock, alike: dict[object, str]) -> bool:
    """Returns whether memory changed."""
    known, content = tx.exec(select(Synced).filter_by(name=item.name)).first(), item.content
    if not content or not _is_news(item, known):
        return False
    if known:
        if known.item not in stock.held:
            return False
        content.revise(tx, int(known.item.partition(":")[2]))
        known.version, known.digest = item.version, content.digest
        return True
    if not (row := alike.get(content.identity)):
        if not (added := content.add(tx, person, item.name, item.thread)):
            return False
        alike[content.identity] = row = added.label.sources[0]
    tx.insert(Synced(name=item.name, item=row, digest=content.digest, version=item.version))
    if row not in stock.held:
        stock.held[row] = content, item.thread
        return True
    if stock.held[row][0] != content and (item.version or content.private):
        content.revise(tx, int(row.partition(":")[2]))
    return False


def _tell(stock: _Stock) -> Iterable[Item]:
    for each in stock.names.values():
        if each.fate != Fate.KEPT:
            yield Item(name=each.name, fate=each.fate)
        elif each.item in stock.held:
            content, thread = stock.held[each.item]
            yield Item(name=each.name, version=each.version, thread=thread, content=content)


async def _each(db: Database, things: Sequence[T], work: Callable[[Transaction, T], object]) -> int:
    """Returns for how many the work's answer was true."""

    def batch(tx: Transaction, start: int) -> int:
        return sum(bool(work(tx, thing)) for thing in things[start : start + BATCH])

    count = 0
    for start in range(0, len(things), BATCH):
        if start:
            await asyncio.sleep(0.11)  # SQLite has no queue: a waiting writer tries ten times a second
        count += await db.run(batch, start)
    return count
