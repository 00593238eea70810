"""What is brought to the door, and what comes back through it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from core.labels import Label
from core.people import Person
from core.settings import Tier
from models.types import Answer


@dataclass(frozen=True)
class Errand:
    """For whom a model is asked, why, and with what kind of data."""

    person: Person
    purpose: str
    label: Label
    turn_id: int | None = None
    model: str = ""  # to ask first, in place of the person's choice or the default
    on_wait: Callable[[int], Awaitable[None]] | None = None
    root_id: int | None = None  # of the turn, if it has one above it
    easy: bool = False  # a small model may do it
    released: bool = False  # the person's button lets its private data go to the cloud


@dataclass(frozen=True)
class Reply(Answer):
    """An answer with its placeholders filled in again."""

    tier: Tier = "device"
    private: bool = False  # it holds, or was drawn from, a secret that only its label can keep from the cloud
    veiled: str = ""  # the text as the model wrote it
    restored: frozenset[str] = frozenset()  # the ids of the calls that had a placeholder
