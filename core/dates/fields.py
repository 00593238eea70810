"""The record that every phrase table fills: what was said about a time, before any calendar is consulted."""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta, tzinfo
from enum import IntEnum
from math import ceil
from typing import Literal, NamedTuple

from core.dates import errors
from core.i18n import Refusal

PartOfDay = Literal["morning", "noon", "afternoon", "evening", "night"]
MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 604800
LAST = -1
FEW = 5  # as in "the last few days"
WORKDAYS, WEEKEND = frozenset(range(5)), frozenset({5, 6})
TIME_OF_DAY = {"clock", "meridiem", "part_of_day"}
LIMITS = {"until", "lasting", "times", "excepted", "limit", "closes"}
END_OF_WORK = 17
_USUAL = {None: 9, "morning": 9, "noon": 12, "afternoon": 15, "evening": 19, "night": 20}
# Hours from the start of the named day, so a night runs on past 24.
_WITHIN = {
    "morning": range(12),
    "noon": range(10, 16),
    "afternoon": range(12, 21),
    "evening": range(16, 25),
    "night": range(18, 30),
}


class Direction(IntEnum):
    """Which way from today to look for a day that comes again, such as Friday or 3 May."""

    PAST = -1
    FUTURE = 1


@dataclass(frozen=True)
class Clock:
    hour: int
    minute: int = 0
    second: int = 0
    literal: bool = False  # written for the 24-hour clock, as 09:00 is
    early: int = 0  # minutes before the hour, as in "ten to eight"


@dataclass(frozen=True)
class Duration:
    """A length of time. Months are counted separately because they have no fixed length."""

    seconds: float = 0
    months: float = 0

    def __add__(self, other: "Duration") -> "Duration":
        return Duration(self.seconds + other.seconds, self.months + other.months)

    def __mul__(self, count: float) -> "Duration":
        months, fraction = divmod(self.months * count, 1)
        return Duration(self.seconds * count + round(fraction * 30) * DAY, months)

    @property
    def whole_days(self) -> bool:
        return self.seconds % DAY == 0

    @property
    def days(self) -> int:
        """About how many days it takes in: 31 for a month, 366 for a year."""
        return ceil(self.seconds / DAY + self.months * 30.5)


@dataclass(frozen=True)
class Parts:
    """What the phrases said. A field that none of them set is None, and `|` joins two records."""

    clock: Clock | None = None
    meridiem: Literal["am", "pm"] | None = None
    part_of_day: PartOfDay | None = None
    zone: tzinfo | None = None
    also: "tuple[Parts, ...] | None" = None  # further times of day, as in "at 8 and 20"
    closes: "Parts | None" = None  # the time of day at which the hours end, as in "from 9 to 5"

    year: int | None = None
    month: int | None = None
    day: int | None = None  # of the month, or LAST
    weekdays: frozenset[int] | None = None  # Monday is 0
    nth: int | None = None  # which such weekday of the month, or LAST
    days_on: int | None = None  # calendar days, weeks, months and years from the present one
    weeks_on: int | None = None
    months_on: int | None = None
    years_on: int | None = None
    delay: Duration | None = None
    named: str | None = None  # a holiday, a lunar date or working days, as `almanac` names them
    lunar_year: bool | None = None  # the year that was said is the lunar one
    working: bool | None = None  # working days, which depend on the place
    workdays_on: int | None = None
    shift: int | None = None  # days after the day that the rest names, as in "a week from Friday"
    quarter: bool | None = None  # the day is counted in the quarter, not in the month

    count: int | None = None  # how many days, weeks, months or years a period lasts, if not one
    direction: Direction | None = None  # "last March" and "next March" are never the present one

    every: Duration | None = None
    each_weekday: bool | None = None
    starting: bool | None = None
    cron: str | None = None
    rrule: str | None = None
    per_day: int | None = None  # as in "twice a day"

    until: "Parts | None" = None  # a repeat's last day
    lasting: Duration | None = None
    times: int | None = None
    excepted: frozenset[int] | None = None  # weekdays
    limit: str | None = None  # words that end a repeat or make an exception to it, and were not understood
    opens: Literal["until", "except"] | None = None  # the next phrases are the end or the exception

    # Kept and not raised, since the words may turn out to belong to the reminder's text.
    problem: Refusal | None = None

    @property
    def said(self) -> set[str]:
        return {field.name for field in fields(self) if getattr(self, field.name) is not None}

    @property
    def repeating(self) -> bool:
        return bool(self.every or self.each_weekday or self.cron or self.rrule)

    @property
    def limited(self) -> bool:
        """Whether an end, an exception or the hours of a repeat were said."""
        return bool(self.said & LIMITS)

    @property
    def timed(self) -> bool:
        """Whether the time of day is settled without a default."""
        span = self.delay or self.every
        return bool(self.clock or self.cron or (span and not span.whole_days))

    @property
    def dated(self) -> bool:
        return bool(self.said - TIME_OF_DAY - {"zone", "starting", "also"})

    def only(self, names: set[str]) -> "Parts":
        """Return the record with every other field unsaid."""
        return Parts(**{name: getattr(self, name) for name in names})

    def at(self, time_of_day: "Parts") -> "Parts":
        """Return the record with another's time of day."""
        return self.only(self.said - TIME_OF_DAY - {"also"}) | time_of_day.only(TIME_OF_DAY)

    def __or__(self, other: "Parts") -> "Parts":
        if self.every and other.every and self.every.whole_days != other.every.whole_days:
            # "Every day, every 2 hours": the shorter says it all.
            if self.every == Duration(DAY):
                return replace(self, every=None) | other
            if other.every == Duration(DAY):
                return self | replace(other, every=None)
        both = self.said & other.said
        merged = replace(self, **{name: getattr(other, name) for name in other.said - both})
        clash = "clock" in both or any(getattr(self, name) != getattr(other, name) for name in both)
        return replace(merged, problem=merged.problem or errors.two_times()) if clash else merged

    def check(self) -> None:
        if self.limit:
            raise errors.limited(self.limit)
        if self.problem:
            raise self.problem
        for span in filter(None, (self.delay, self.every, self.lasting)):
            if span.seconds / DAY + span.months * 30 > errors.YEARS * 366:
                raise errors.too_far()


@dataclass(frozen=True)
class Phrase:
    """A row of a language's table. `read` may decline a match, and `after` sees the phrase just before."""

    source: str
    read: Callable[[re.Match[str]], Parts | None]
    after: Callable[[Parts | None], bool] = lambda previous: True


def opening(previous: Parts | None) -> bool:
    return previous is None


def ago(unit: Duration, count: int | None) -> Parts:
    """The whole day, week, month or year that is `count` before the present one. No count means "a few"."""
    back = FEW + 1 if count is None else count
    if (unit * back).days > errors.YEARS * 366:
        return Parts(problem=errors.too_far())
    steps = {
        Duration(DAY): Parts(days_on=-back),
        Duration(WEEK): Parts(weeks_on=-back),
        Duration(months=1): Parts(months_on=-back),
        Duration(months=12): Parts(years_on=-back),
    }
    return replace(steps[unit], count=back if count is None else None)


def up_to_today(unit: Duration, count: int | None) -> Parts:
    """The days of "the past 2 weeks", and today. No count means "a few"."""
    days = (unit * (FEW if count is None else count)).days
    return ago(Duration(DAY), days) | Parts(count=days + 1)


def from_today(length: Duration) -> Parts:
    """The days of "the next 2 weeks", of which today is the first."""
    if not 0 < length.days <= errors.YEARS * 366:
        return Parts(problem=errors.too_far() if length.days else errors.which_day())
    return Parts(days_on=0, count=length.days)


def weekday_range(first: int, last: int) -> set[int]:
    return {(first + step) % 7 for step in range((last - first) % 7 + 1)}


def readings(parts: Parts) -> list[timedelta]:
    """How long after the start of its day the time falls, with the likelier reading first."""
    clock = parts.clock
    if clock is None:
        if parts.meridiem:
            raise errors.no_such_clock()
        return [timedelta(hours=_USUAL[parts.part_of_day])]
    if clock.hour > 24 or max(clock.minute, clock.second, clock.early) > 59:
        raise errors.no_such_clock()
    hours = _hours(clock, parts)
    if not hours:
        raise errors.no_such_clock()
    return [timedelta(hours=hour, minutes=clock.minute - clock.early, seconds=clock.second) for hour in hours]


def times_of_day(parts: Parts) -> list[timedelta]:
    """Return each time of day that was said, in order. In "at 9 and 7" the second is in the evening."""
    said = [parts.only(TIME_OF_DAY), *(parts.also or ())]
    on_24_hours = any(each.clock and each.clock.hour > 12 for each in said)
    found: list[timedelta] = []
    for each in said:
        options = readings(each)
        if each.clock and not (each.meridiem or each.part_of_day or each.clock.literal):
            if found:
                options = [option for option in both_readings(each) if option > found[-1]] or options
            elif on_24_hours:
                options = readings(Parts(clock=replace(each.clock, literal=True)))
        found.append(options[0])
    if len(set(found)) < len(found) or parts.per_day not in (None, len(found)):
        raise errors.which_times()
    return found


def both_readings(parts: Parts) -> list[timedelta]:
    """Return a bare hour as of the morning and as of the afternoon, and any other time as it is."""
    clock = parts.clock
    if clock is None or parts.meridiem or parts.part_of_day or clock.literal or not 1 <= clock.hour <= 12:
        return readings(parts)
    return [*readings(replace(parts, meridiem="am")), *readings(replace(parts, meridiem="pm"))]


def clock_at(since_midnight: timedelta) -> Parts:
    """Return the record for an exact time of day. One past midnight belongs to the night before."""
    minutes, second = divmod(int(since_midnight.total_seconds()), 60)
    hour, minute = divmod(minutes, 60)
    if hour > 24:
        return Parts(clock=Clock(hour - 24, minute, second, literal=True), meridiem="am", part_of_day="night")
    return Parts(clock=Clock(hour, minute, second, literal=True))


def _hours(clock: Clock, parts: Parts) -> list[int]:
    hour = clock.hour
    hours = [hour % 12, hour % 12 + 12] if 1 <= hour <= 12 else [hour]
    if parts.meridiem:
        hours = [each for each in hours if (each % 24 >= 12) == (parts.meridiem == "pm")]
    if parts.part_of_day:
        within = _WITHIN[parts.part_of_day]
        if parts.part_of_day == "night" and hour == 5 and not parts.meridiem:
            return [17]
        return [each for each in (*hours, *(each + 24 for each in hours)) if each in within][:1]
    if parts.meridiem or len(hours) == 1:
        return hours
    if clock.literal:
        return [hour]
    return hours if 7 <= hour <= 11 else hours[1:]


class Period(NamedTuple):
    """A stretch of time."""

    since: datetime
    until: datetime  # the first moment that is not in it


@dataclass(frozen=True)
class PeriodMention:
    """A period that a sentence names."""

    since: datetime
    until: datetime
    words: str
    dated: bool  # by the calendar, in words that an episode may hold too
