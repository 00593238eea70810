"""What a search is asked and what it answers."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from memory.episodes import Episode


@dataclass(frozen=True)
class Query:
    words: str
    zone: ZoneInfo
    limit: int = 10
    apps: Collection[str] = ()  # only these, if any are given
    speaker: str = ""
    since: datetime | None = None
    until: datetime | None = None
    unless: Collection[str] = ()  # keys to leave out
    outside: bool = True
    archived: bool = False
    sure: bool = False  # only what is clearly relevant, for recall that nobody asked for
    timeless: bool = False  # a date in the words is something to look for, and not when it was said
    admits: Callable[[str], bool] | None = None  # only the episodes whose keys pass


class By(StrEnum):
    WORDS = "words"
    MEANING = "meaning"
    TIME = "time"
    SPEAKER = "speaker"
    NEIGHBOUR = "neighbour"  # said just before or after a match
    LINK = "link"  # shares a rare word with one of the best matches


@dataclass(frozen=True)
class Hit:
    episode: Episode
    score: float
    matched: tuple[str, ...]
    by: frozenset[By]
