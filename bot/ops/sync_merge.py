"""The items of memory that installations exchange, and how they are merged.

An item holds nothing that is true in only one installation. Its higher version wins, and its end wins over any version.
No clock is compared, and every step can be taken again, so a sync that was cut short is finished by the next.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Annotated, Literal, TypeVar

from pydantic import AwareDatetime, BaseModel, Field
from sqlmodel import col, select, update

from agent.forget.erase import erase, forget
from agent.forget.search import SourceGraph
from core.db.database import Database, Transaction
from core.i18n import Refusal
from core.labels import Label, RowSet
from core.people import Person
from memory import episodes, fact_checks, facts, lessons
from memory.episodes import Episode
from memory.facts import TRUE, Cardinality, Fact, FactState, Priority, spell
from memory.lessons import Lesson, Severity, Use
from memory.transfer import sync_state
from memory.transfer.sync_state import PREFIX, Synced, SyncState

T = TypeVar("T")
BATCH = 500  # items to a transaction, since a running bot waits for each


class _Content(BaseModel, frozen=True, from_attributes=True):
    outside: bool
    private: bool

    @property
    def digest(self) -> str:
        return blake2b(self.model_dump_json().encode(), digest_size=16).hexdigest()

    def label(self, person: Person) -> Label:
        return Label(person.scope, self.outside, self.private)


class EpisodeContent(_Content, frozen=True):
    kind: Literal["episode"] = "episode"
    at: AwareDatetime
    app: str
    speaker: str
    text: str
    tags: list[str]
    pinned: bool

    @property
    def identity(self) -> object:
        return self.kind, self.at, self.app, self.text

    def add(self, tx: Transaction, person: Person, name: str, thread: str) -> Episode | None:
        about = self.model_dump(include={"app", "at", "tags", "pinned"})
        thread = thread and PREFIX + thread.removeprefix(PREFIX)  # a chat's number means another chat here
        episodes.add(tx, self.label(person), PREFIX + name, self.speaker, self.text, thread=thread, **about)
        return episodes.by_key(tx, person.scope, PREFIX + name)

    def revise(self, tx: Transaction, number: int) -> None:
        if episode := tx.get(Episode, number):
            episode.tags, episode.pinned, episode.private = self.tags, self.pinned, episode.private or self.private
            episodes.rewrite(tx, episode, self.text)


class FactContent(_Content, frozen=True):
    kind: Literal["fact"] = "fact"
    subject: str
    relation: str
    object: str
    quote: str
    span: Cardinality
    priority: Priority
    confidence: float
    pinned: bool
    since: AwareDatetime
    until: AwareDatetime | None

    @property
    def identity(self) -> tuple[str, ...]:
        return self.kind, self.subject, self.relation, self.object, self.since.isoformat()

    def add(self, tx: Transaction, person: Person, name: str, thread: str) -> Fact | None:
        """Returns the fact that says the same, where there is one."""
        hold = FactState.SUPERSEDED if self.until else FactState.CURRENT
        fact = Fact(scope=person.scope, hold=hold, **self.model_dump(exclude={"kind"}))
        return fact_checks.twin(tx, fact) or (fact if fact_checks.restore(tx, fact) else None)

    def revise(self, tx: Transaction, number: int) -> None:
        if fact := tx.get(Fact, number):
            fact.sqlmodel_update(self.model_dump(exclude={"kind"}) | {"private": fact.private or self.private})
            facts.put(tx, spell(fact), FactState.SUPERSEDED if self.until else FactState.CURRENT)


class LessonContent(_Content, frozen=True):
    kind: Literal["lesson"] = "lesson"
    at: AwareDatetime
    text: str
    about: str
    category: str
    severity: Severity

    @property
    def identity(self) -> object:
        return self.kind, self.text

    def add(self, tx: Transaction, person: Person, name: str, thread: str) -> Lesson | None:
        draft = lessons.draft(person, self.label(person), self.text, self.about, self.category, self.severity)
        draft.at = self.at
        try:
            return lessons.keep(tx, draft)
        except Refusal:  # there is no room, which the next sync may find
            return None

    def revise(self, tx: Transaction, number: int) -> None:
        if lesson := tx.get(Lesson, number):
            lesson.sqlmodel_update(self.model_dump(exclude={"kind"}) | {"private": lesson.private or self.private})


Content = EpisodeContent | FactContent | LessonContent


class SyncItem(BaseModel, frozen=True):
    """A line of a sync file."""

    name: str
    fate: SyncState = SyncState.KEPT
    version: int = 0
    thread: str = ""
    content: Annotated[Content, Field(discriminator="kind")] | None = None


def local_items(tx: Transaction, person: Person) -> Iterator[tuple[str, Content, str]]:
    """What there is to tell, each with its row and its thread. Guesses and shared lessons stay where they are."""
    own = select(Episode).where(Episode.scope == person.scope, Episode.app != episodes.FACT)
    for episode in tx.exec(own.execution_options(yield_per=1000)):
        yield f"episode:{episode.id}", EpisodeContent.model_validate(episode), episode.thread
    for fact in sorted(facts.held(tx, person.scope, [*TRUE, FactState.SUPERSEDED]), key=lambda fact: fact.since):
        yield fact.key, FactContent.model_validate(fact), ""
    for lesson in lessons.of_person(tx, person.id, [Use.ACTIVE]):
        if lesson.scope == person.scope:
            yield f"lesson:{lesson.id}", LessonContent.model_validate(lesson), ""


@dataclass(frozen=True)
class Merged:
    taken: int
    ended: int
    own: list[SyncItem]  # all that there is to tell now


@dataclass(frozen=True)
class _Stock:
    names: dict[str, Synced]
    held: dict[str, tuple[Content, str]]
    rows: set[str]  # also those that are not told, such as a disputed fact


async def merge(db: Database, person: Person, told: Sequence[SyncItem]) -> Merged:
    stock = await _take_stock(db, person)
    ended = await _end(db, person, [item for item in told if item.fate != SyncState.KEPT], stock)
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
        {row: (content, thread) for row, content, thread in local_items(tx, person)},
        {f"{table}:{number}" for table, column in numbers.items() for number in tx.exec(select(column))},
    )


async def _take_stock(db: Database, person: Person) -> _Stock:
    """Notes what has changed or gone since the last time."""

    def note(tx: Transaction, each: Synced) -> None:
        still = update(Synced).filter_by(id=each.id, fate=SyncState.KEPT)
        tx.exec(still.values(fate=each.fate, digest=each.digest, version=each.version))

    stock, changed = await db.read(_stock, person), []
    for each in (each for each in stock.names.values() if each.fate == SyncState.KEPT):
        if each.item not in stock.rows:
            each.fate, each.digest = SyncState.REMOVED, ""
            changed.append(each)
        elif each.item in stock.held and (digest := stock.held[each.item][0].digest) != each.digest:
            each.version, each.digest = each.version + 1, digest
            changed.append(each)
    await _each(db, changed, note)
    return stock


async def _end(db: Database, person: Person, ends: Sequence[SyncItem], stock: _Stock) -> int:
    """Returns how many of the items were here."""
    fates = {item.name: item.fate for item in sorted(ends, key=lambda item: item.fate == SyncState.FORGOTTEN)}
    unknown = [Synced(name=name, item="", fate=fate) for name, fate in fates.items() if name not in stock.names]
    known = [each for each in stock.names.values() if each.name in fates and each.fate != SyncState.FORGOTTEN]
    forgotten = {each.item for each in known if fates[each.name] == SyncState.FORGOTTEN} - {""}
    removed = {each.item for each in known if each.fate == SyncState.KEPT} - forgotten

    def erase_gone(tx: Transaction) -> None:
        if forgotten:
            reach = _reach(tx, graph.read(tx), forgotten)
            forget(tx, person, sync_state.PREFIX + secrets.token_hex(12), reach)
        erase(tx, RowSet(frozenset(removed)))
        sync_state.end(tx, removed, SyncState.REMOVED)

    graph = await db.read_settled(SourceGraph(person).read) if forgotten else SourceGraph(person)
    await db.run(erase_gone)
    await _each(db, unknown, Transaction.insert)
    return len((forgotten | removed) & stock.rows)


def _reach(tx: Transaction, graph: SourceGraph, rows: set[str]) -> RowSet:
    """As with the Forget button, an episode takes along the message or the action that it was made from."""
    found = [episode for number in RowSet(frozenset(rows)).of(Episode) if (episode := tx.get(Episode, number))]
    origins = {source for each in found for source in each.sources if source.startswith(("step:", "action:"))}
    # Not the words of the whole message: what else was kept of it has its own fate in the other installation.
    return graph.of_rows(rows | origins, set())


def _is_news(item: SyncItem, known: Synced | None) -> bool:
    if not item.content or not known:
        return bool(item.content)
    return known.fate == SyncState.KEPT and (item.version, item.content.digest) > (known.version, known.digest)


def _take(tx: Transaction, person: Person, item: SyncItem, stock: _Stock, alike: dict[object, str]) -> bool:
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


def _tell(stock: _Stock) -> Iterable[SyncItem]:
    for each in stock.names.values():
        if each.fate != SyncState.KEPT:
            yield SyncItem(name=each.name, fate=each.fate)
        elif each.item in stock.held:
            content, thread = stock.held[each.item]
            yield SyncItem(name=each.name, version=each.version, thread=thread, content=content)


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
