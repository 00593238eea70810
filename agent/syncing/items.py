"""Items of memory as installations tell them to each other, with nothing that holds in only one of them."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field
from sqlmodel import select

from core.database import Transaction
from core.labels import Label
from core.people import Person
from core.texts import Refusal
from memory import apps, episodes, lessons
from memory.episodes import Episode
from memory.facts import anchoring, graph
from memory.facts.graph import TRUE, Fact, Hold, Priority, Span
from memory.facts.spelling import spell
from memory.lessons import Lesson, Severity, Use
from memory.synced import PREFIX, Fate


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
    span: Span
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
        hold = Hold.SUPERSEDED if self.until else Hold.CURRENT
        fact = Fact(scope=person.scope, hold=hold, **self.model_dump(exclude={"kind"}))
        return anchoring.twin(tx, fact) or (fact if anchoring.restore(tx, fact) else None)

    def revise(self, tx: Transaction, number: int) -> None:
        if fact := tx.get(Fact, number):
            fact.sqlmodel_update(self.model_dump(exclude={"kind"}) | {"private": fact.private or self.private})
            graph.put(tx, spell(fact), Hold.SUPERSEDED if self.until else Hold.CURRENT)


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


class Item(BaseModel, frozen=True):
    """A line of a sync file."""

    name: str
    fate: Fate = Fate.KEPT
    version: int = 0
    thread: str = ""
    content: Annotated[Content, Field(discriminator="kind")] | None = None


def held(tx: Transaction, person: Person) -> Iterator[tuple[str, Content, str]]:
    """What there is to tell, each with its row and its thread. Guesses and shared lessons stay where they are."""
    own = select(Episode).where(Episode.scope == person.scope, Episode.app != apps.FACT)
    for episode in tx.exec(own.execution_options(yield_per=1000)):
        yield f"episode:{episode.id}", EpisodeContent.model_validate(episode), episode.thread
    for fact in sorted(graph.held(tx, person.scope, [*TRUE, Hold.SUPERSEDED]), key=lambda fact: fact.since):
        yield fact.key, FactContent.model_validate(fact), ""
    for lesson in lessons.of_person(tx, person.id, [Use.ACTIVE]):
        if lesson.scope == person.scope:
            yield f"lesson:{lesson.id}", LessonContent.model_validate(lesson), ""
