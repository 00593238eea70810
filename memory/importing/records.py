"""What every reader yields, and the one place that stores it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2b

from core.database import Transaction
from core.labels import Label
from core.people import Person
from memory import apps, episodes

_PREFIX = "import:"


@dataclass(frozen=True)
class Record:
    id: str
    text: str
    at: datetime | None = None
    speaker: str = ""  # empty for the person themselves
    app: str = apps.CHAT
    thread: str = ""
    tags: tuple[str, ...] = ()
    outside: bool = False
    private: bool = False
    pinned: bool = False
    extra: Mapping[str, object] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """Files reuse ids, so a record is known by its content too."""
        content = repr((self.at and self.at.timestamp(), self.speaker, self.app, self.text))
        return f"{_PREFIX}{blake2b(content.encode(), digest_size=8).hexdigest()}:{self.id}"


def imported_id(key: str) -> str:
    """The id that an episode had in its file, or the key of one that was not imported."""
    return key.split(":", 2)[2] if key.startswith(_PREFIX) else key


def store(tx: Transaction, person: Person, records: Iterable[Record]) -> int:
    """Keep records in a person's memory, and count those that were new."""
    return sum(_episode(tx, person, record) for record in records)


def _episode(tx: Transaction, person: Person, record: Record) -> bool:
    # An export gives keys as ids, so reading it back into the same memory adds nothing.
    if episodes.holds(tx, person.scope, record.key) or episodes.holds(tx, person.scope, record.id, record.text):
        return False
    episodes.add(
        tx,
        Label(person.scope, record.outside, record.private),
        record.key,
        record.speaker or person.name,
        record.text,
        app=record.app,
        at=record.at,
        tags=record.tags,
        thread=record.thread,
        pinned=record.pinned,
    )
    return True
