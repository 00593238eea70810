"""Storing imported records, each as what it is: an episode, a fact or a lesson."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from core.clock import now
from core.database import Transaction
from core.labels import Label
from core.people import Person
from core.texts import clip, storable
from memory import apps, episodes, lessons
from memory.facts import anchoring
from memory.facts.graph import ME, Fact, Hold, Priority, Span
from memory.importing.records import Record
from memory.lessons import Severity, Use
from models import marks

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


def store(tx: Transaction, person: Person, records: Iterable[Record]) -> int:
    """Keep records in a person's memory, and count those that were new."""
    return sum(_store(tx, person, record) for record in records)


def _store(tx: Transaction, person: Person, record: Record) -> bool:
    label = marks.judged(tx, Label(person.scope, record.outside, record.private), record.text)
    if keep := {apps.FACT: _fact, apps.LESSON: _lesson}.get(record.app):
        if (is_new := keep(tx, person, record, label)) is not None:
            return is_new
        record = replace(record, app=apps.REMEMBER, pinned=True)
    # An export gives keys as ids, so reading it back into the same memory adds nothing.
    if episodes.holds(tx, person.scope, record.key) or episodes.holds(tx, person.scope, record.id, record.text):
        return False
    about: dict[str, Any] = {name: getattr(record, name) for name in ("app", "at", "tags", "thread", "pinned")}
    episodes.add(tx, label, record.key, record.speaker or person.name, record.text, **about)
    return True


def _fact(tx: Transaction, person: Person, record: Record, label: Label) -> bool | None:
    """Whether it was new, or None if it is no fact as we write them, and has to be kept as a note."""
    try:
        parts = _Exported.model_validate(record.extra).model_dump()
    except ValidationError:
        return None
    parts |= {"hold": Hold.PROPOSED} if record.outside else {}
    return anchoring.restore(tx, Fact(since=record.at or now(), pinned=record.pinned, **parts, **label.columns()))


def _lesson(tx: Transaction, person: Person, record: Record, label: Label) -> bool | None:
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
        label,
        record.text,
        clip(about or category, 60) or lessons.GENERAL,
        clip(category, 40) or "correction",
        _SEVERITIES.get(severity.lower(), Severity.NORMAL),
    )
    draft.at = record.at or now()
    return lessons.keep(tx, draft) is draft
