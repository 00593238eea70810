"""Read times in a person's own words, English or Chinese. What is not certain is refused, never guessed.

The parser is our own because the libraries skip words that they cannot read, and none reads Chinese repeats.

`parser` matches the rows of the phrase tables (`english`, `chinese`, `numeric`), each of which fills some of one
record, `fields.Parts`. Then `moments`, `recurrences` or `periods` resolves that record against the calendar. A new
wording is a new row; a new kind of time is also a field, and a branch where it is resolved.

The parser and the resolvers are imported inside the functions, since a start needs none of them.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from core.dates import almanac, errors
from core.dates.errors import TimeNotRead
from core.dates.fields import DAY, WORKDAYS, Direction, Duration, Parts, Period, PeriodMention
from core.dates.format import describe
from core.dates.normalise import MONTH, fold, pattern
from core.dates.rules import following, series
from core.dates.zones import find_zone, zone_name
from core.i18n import Refusal

__all__ = [
    "Direction",
    "Period",
    "PeriodMention",
    "TimeNotRead",
    "When",
    "deadline",
    "describe",
    "find_period",
    "find_zone",
    "following",
    "moment",
    "parse",
    "period",
    "recurrence",
    "series",
    "split",
    "zone_name",
]
# Most messages name no time, and are spared the phrase tables.
_HINT_OF_PERIOD = rf"\d{{4}}|\d/\d|day|week|month|year|night|morning|noon|evening|\b{MONTH}|[天周月年昨今期拜]"


@dataclass(frozen=True)
class When:
    """When something first comes due, and how it repeats."""

    first: datetime  # in UTC
    rule: str = ""  # empty for once; `rules` has the notation
    by_workdays: bool = False  # whether China's holidays went into it


def moment(words: str, now: datetime, zone: ZoneInfo) -> datetime:
    """Read words that name one moment to come: "tomorrow at 9am"."""
    when = parse(words, now, zone)
    if when.rule:
        raise errors.two_times()
    return when.first


def deadline(words: str, now: datetime, zone: ZoneInfo) -> date:
    """Read when something is due: a moment if a time of day is said, else a day. Of a longer period, its last."""
    from core.dates import parser, periods

    parts = Parts()
    with suppress(Refusal):
        parts = parser.whole(words)
    if parts.clock or parts.part_of_day or parts.repeating or (parts.delay and not parts.delay.whole_days):
        return moment(words, now, zone)
    try:
        return moment(words, now, zone).astimezone(zone).date()
    except Refusal as refusal:  # such as "today", once the hour of a reminder has passed
        with suppress(Refusal):
            until = period(words, now, zone, Direction.FUTURE).until
            if now < until < periods.LATEST:
                return until.date() - timedelta(days=1)
        raise refusal from None


def recurrence(words: str, now: datetime, zone: ZoneInfo) -> When:
    """Read words that name a repeat: "every Monday at 9"."""
    when = parse(words, now, zone)
    if not when.rule:
        raise errors.odd_repeat()
    return when


def parse(words: str, now: datetime, zone: ZoneInfo, text: str = "") -> When:
    """Read a moment or a repeat. The words may hold the reminder's `text` too, which can also settle a bare hour."""
    from core.dates import parser

    if text:
        with suppress(Refusal):
            parts, rest = parser.divide(words)
            if rest == text:
                return _resolve(parts, now, zone)
    return _resolve(parser.hinted(parser.whole(words), fold(text)), now, zone)


def split(sentence: str, now: datetime, zone: ZoneInfo) -> tuple[When, str]:
    """Find the time in a request, and return it with the rest as it was written."""
    from core.dates import parser

    parts, text = parser.divide(sentence)
    return _resolve(parts, now, zone), text


def period(words: str, now: datetime, zone: ZoneInfo, prefer: Direction = Direction.PAST) -> Period:
    """Read words that name a day, a longer period, a range or an open end such as "since May".

    `prefer` says which Friday or March is meant. A day that is named counts too, except with "before".
    """
    from core.dates import periods

    return periods.named_by(words, now, zone, prefer)


def find_period(sentence: str, now: datetime, zone: ZoneInfo) -> PeriodMention | None:
    """Return the past period that a sentence names, if any."""
    if not pattern(_HINT_OF_PERIOD).search(fold(sentence)):
        return None
    from core.dates import periods

    return periods.mentioned_in(sentence, now, zone)


def localised(parts: Parts, zone: ZoneInfo) -> Parts:
    """Return the record with "working day" as it is meant in the zone."""
    if not parts.working:
        return parts
    name = almanac.working_days(zone)
    if parts.nth:
        return replace(parts, working=None, nth=None, named=f"{name} {parts.nth}")
    if name == almanac.WEEKDAY and parts.each_weekday:
        return replace(parts, working=None) | Parts(weekdays=WORKDAYS)
    return replace(parts, working=None, named=name)


def _resolve(parts: Parts, now: datetime, zone: ZoneInfo) -> When:
    from core.dates import moments, recurrences

    parts = _within_one_week(_within_one_day(localised(parts, zone)))
    parts.check()
    now = now.astimezone(UTC)
    by_workdays = (parts.named or "").startswith(almanac.WORKDAY)
    if parts.repeating:
        return When(*recurrences.resolve(parts, now, zone), by_workdays)
    return When(moments.resolve(parts, now, zone), by_workdays=by_workdays)


def _within_one_day(parts: Parts) -> Parts:
    """Return "tomorrow at 8 and 20", or "tomorrow every hour from 9 to 5", as a repeat that ends on that day."""
    day = parts.only({"year", "month", "day", "days_on", "weeks_on", "months_on", "weekdays"})
    several_times = parts.also and not parts.repeating
    hours = parts.closes and parts.every and not parts.every.whole_days and not parts.each_weekday
    if not (several_times or hours) or not day.said or parts.said & {"until", "lasting", "times"}:
        return parts
    if len(parts.weekdays or ()) > 1 or parts.named or parts.starting:
        return parts
    return replace(parts, every=parts.every or Duration(DAY), starting=True, until=day)


def _within_one_week(parts: Parts) -> Parts:
    """Return "every day next week" as a repeat that starts on its Monday and ends on its Sunday."""
    if parts.every != Duration(DAY) or parts.weeks_on is None or parts.starting or parts.weekdays or parts.limited:
        return parts
    sunday = Parts(weeks_on=parts.weeks_on, weekdays=frozenset({6}))
    return replace(parts, weeks_on=parts.weeks_on or None, starting=True, until=sunday)
