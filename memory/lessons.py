"""What went wrong once and should not again. A lesson stays until it is withdrawn or forgotten."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from enum import StrEnum

from sqlmodel import Field, Index, bindparam, col, delete, select

from core.clock import now
from core.db.database import Transaction, choice
from core.db.lifecycle import CardLine, Lifecycle
from core.db.prepared import Prepared
from core.i18n import Refusal, translatable
from core.labels import Label, Labelled
from core.people import Person
from memory.facts import squash
from memory.search import terms

EVERYONE = "everyone:0"
GENERAL = "general"  # a lesson about this bears on everything
LONGEST, MOST = 300, 200


class Severity(StrEnum):
    HIGH = "high"
    NORMAL = "normal"
    LOW = "low"


class Use(StrEnum):
    PROPOSED = "proposed"
    REJECTED = "rejected"
    ACTIVE = "active"


class Lesson(Labelled, table=True):
    __tablename__ = "lesson"
    __table_args__ = (Index(None, "scope", "use"),)
    lifecycle = Lifecycle(
        kept="until it is forgotten",
        holds="notes",
        words=("text", "about"),
        card_line=CardLine(translatable("Lesson: {text}"), "text"),
    )

    person_id: int = Field(foreign_key="person.id", description="its author")
    author: str = Field(description="their name when they wrote it")
    text: str
    about: str = Field(description="a tool, an app or a topic")
    category: str = Field(description="where it came from, such as correction or failure")
    severity: Severity = Field(sa_type=choice(Severity))
    use: Use = Field(sa_type=choice(Use))
    offered: bool = Field(default=False, description="it has been in a digest")
    at: datetime = Field(default_factory=now)

    @property
    def is_shared(self) -> bool:
        return self.scope == EVERYONE

    def bears_on(self, names: Collection[str], words: Collection[str]) -> bool:
        """Whether it is about one of these tools or apps, or about a topic that these terms name."""
        topic = set(terms.of_text(self.about))
        return self.about in (GENERAL, *names) or (
            "_" not in self.about and 2 * len(topic.intersection(words)) > len(topic)
        )


def draft(
    person: Person,
    label: Label,
    text: str,
    about: str,
    category: str = "correction",
    severity: Severity = Severity.NORMAL,
) -> Lesson:
    text, about = " ".join(text.split()), " ".join(about.split()).lower()
    if not 0 < len(text) <= LONGEST or not 0 < len(about) <= 60:
        raise Refusal("A lesson needs a text of at most {most} characters, and a tool or a topic.", most=LONGEST)
    return Lesson(
        person_id=person.id,
        author=person.name,
        text=text,
        about=about,
        category=category,
        severity=severity,
        use=Use.ACTIVE,
        # A lesson from a turn with outside text has had the person's button, so it is their word.
        **replace(label, outside=False).columns(),
    )


def keep(tx: Transaction, lesson: Lesson) -> Lesson:
    """Store a lesson once. A proposal that the person has had, or refused, is not made again."""
    own = of_person(tx, lesson.person_id, list(Use))
    if same := next(
        (other for other in own if (other.scope, squash(other.text)) == (lesson.scope, squash(lesson.text))), None
    ):
        same.use = Use.ACTIVE if lesson.use == Use.ACTIVE else same.use
        if lesson.use == Use.ACTIVE and lesson.severity == Severity.HIGH:
            same.severity = Severity.HIGH
        return same
    if lesson.use == Use.ACTIVE and sum(other.use == Use.ACTIVE for other in own) >= MOST:
        raise Refusal("You have {most} lessons, which is the limit. Withdraw some in /lessons.", most=MOST)
    return tx.insert(lesson)


def drop(tx: Transaction, person_id: int, scope: str, text: str) -> None:
    for lesson in of_person(tx, person_id, [Use.ACTIVE]):
        if (lesson.scope, squash(lesson.text)) == (scope, squash(text)):
            tx.delete(lesson)


@Lesson.lifecycle.when_removed
def _withdraw_shared(tx: Transaction, person: Person) -> None:
    """Delete the lessons that a person shared, which would go on steering everyone's agent."""
    tx.exec(delete(Lesson).filter_by(person_id=person.id, scope=EVERYONE))


def of_person(tx: Transaction, person_id: int, uses: Collection[Use]) -> Sequence[Lesson]:
    query = select(Lesson).where(Lesson.person_id == person_id, col(Lesson.use).in_(uses))
    return tx.exec(query.order_by(col(Lesson.id).desc())).all()


_IN_FORCE = Prepared(
    select(Lesson).where(
        ((col(Lesson.scope) == bindparam("scope")) & (col(Lesson.person_id) == bindparam("person")))
        | (col(Lesson.scope) == EVERYONE),
        Lesson.use == Use.ACTIVE,
    )
)


def in_force(tx: Transaction, person_id: int, scope: str) -> list[Lesson]:
    """The person's own in a scope and the shared ones, each once: the most severe, then their own, then the newest."""
    found = _IN_FORCE.all(tx, scope=scope, person=person_id)
    ranked = sorted(found, key=lambda lesson: (list(Severity).index(lesson.severity), lesson.is_shared, -lesson.id))
    distinct: dict[str, Lesson] = {}
    for lesson in ranked:
        distinct.setdefault(lesson.text, lesson)
    return list(distinct.values())
