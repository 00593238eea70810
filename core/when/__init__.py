"""Times in a person's own words, English or Chinese. What is not certain is refused, never guessed.

Tables of phrases (`english`, `chinese`, `notation`) fill one record (`parts`), which `once` or `repeats` resolves.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from core.texts import Refusal
from core.when import once, reader, repeats, sentences
from core.when.parts import Parts
from core.when.rules import following
from core.when.spelling import fold
from core.when.wording import describe
from core.when.zones import find_zone, zone_name

__all__ = ["When", "describe", "find_zone", "following", "parse", "split", "zone_name"]


@dataclass(frozen=True)
class When:
    first: datetime  # in UTC
    rule: str = ""  # empty for once; `rules` has the notation


def parse(words: str, now: datetime, zone: ZoneInfo, text: str = "") -> When:
    """Read words that are a time. They may hold the reminder's `text` too, which can also settle a bare hour."""
    if text:
        with suppress(Refusal):
            parts, rest = sentences.divide(words)
            if rest == text:
                return _resolve(parts, now, zone)
    return _resolve(sentences.hinted(reader.whole(words), fold(text)), now, zone)


def split(sentence: str, now: datetime, zone: ZoneInfo) -> tuple[When, str]:
    """Find the time in a request, and return it with the rest as it was written."""
    parts, text = sentences.divide(sentence)
    return _resolve(parts, now, zone), text


def _resolve(parts: Parts, now: datetime, zone: ZoneInfo) -> When:
    parts.check()
    now = now.astimezone(UTC)
    if parts.repeating:
        return When(*repeats.resolve(parts, now, zone))
    return When(once.resolve(parts, now, zone))
