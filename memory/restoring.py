"""Imported records that are facts or lessons, and not episodes."""

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from core.clock import now
from core.database import Transaction
from core.labels import Label
from core.people import Person
from core.texts import clip, storable
from memory import lessons
from memory.facts import anchoring
from memory.facts.graph import ME, Fact, Hold, Priority, Span
from memory.importing.records import Record
from memory.lessons import Severity, Use

_SEVERITIES = dict.fromkeys(("high", "critical", "severe", "高", "严重"), Severity.HIGH) | dict.fromkeys(
    ("low", "minor", "低"), Severity.LOW
)


class _Exported(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    subject: str = Field(default=ME, max_length=60)
    relation: str = Field(default="", max_length=60)
    object: str = Field(max_length=300)
    quote: str = Field(default="", max_length=300)
    span: Span = Span.MANY
    priority: Priority = Priority.USEFUL
    confidence: float = Field(default=anchoring.ASKED, ge=0, le=1)
    hold: Hold = Hold.CURRENT
    until: AwareDatetime | None = None


def fact(tx: Transaction, person: Person, record: Record) -> bool | None:
    """Whether it was new, or None if it is no fact as we write them, and has to be kept as a note."""
    try:
        parts = _Exported.model_validate(record.extra).model_dump()
    except ValidationError:
        return None
    parts |= {"hold": Hold.PROPOSED} if record.outside else {}
    label = Label(person.scope, record.outside, record.private)
    return anchoring.restore(tx, Fact(since=record.at or now(), pinned=record.pinned, **parts, **label.columns()))


def lesson(tx: Transaction, person: Person, record: Record) -> bool | None:
    """Whether it was new, or None if it is past a lesson's limits, and has to be kept as a note."""
    category, about, severity = (
        storable(str(record.extra.get(name) or "")) for name in ("category", "about", "severity")
    )
    known = lessons.of_person(tx, person.id, [Use.ACTIVE])
    if any(each.text == " ".join(record.text.split()) for each in known):
        return False
    if record.outside or len(record.text) > lessons.LONGEST or len(known) >= lessons.MOST:
        return None
    draft = lessons.draft(
        person,
        Label(person.scope, private=record.private),
        record.text,
        clip(about or category, 60) or lessons.GENERAL,
        clip(category, 40) or "correction",
        _SEVERITIES.get(severity.lower(), Severity.NORMAL),
    )
    draft.at = record.at or now()
    return lessons.keep(tx, draft) is draft
