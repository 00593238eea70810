"""Turn what was said about the time of day into hours on the 24-hour clock."""

from datetime import timedelta

from core.when import refusals
from core.when.parts import Clock, Parts

_USUAL = {None: 9, "morning": 9, "noon": 12, "afternoon": 15, "evening": 19, "night": 20}
# Hours from the start of the named day, so a night runs on past 24.
_WITHIN = {
    "morning": range(12),
    "noon": range(10, 16),
    "afternoon": range(12, 21),
    "evening": range(16, 25),
    "night": range(18, 30),
}


def readings(parts: Parts) -> list[timedelta]:
    """How long after the start of its day the time falls, with the likelier reading first."""
    clock = parts.clock
    if clock is None:
        if parts.meridiem:
            raise refusals.no_such_clock()
        return [timedelta(hours=_USUAL[parts.period])]
    if clock.hour > 24 or max(clock.minute, clock.second, clock.early) > 59:
        raise refusals.no_such_clock()
    hours = _hours(clock, parts)
    if not hours:
        raise refusals.no_such_clock()
    return [timedelta(hours=hour, minutes=clock.minute - clock.early, seconds=clock.second) for hour in hours]


def _hours(clock: Clock, parts: Parts) -> list[int]:
    hour = clock.hour
    hours = [hour % 12, hour % 12 + 12] if 1 <= hour <= 12 else [hour]
    if parts.meridiem:
        hours = [each for each in hours if (each % 24 >= 12) == (parts.meridiem == "pm")]
    if parts.period:
        within = _WITHIN[parts.period]
        if parts.period == "night" and hour == 5 and not parts.meridiem:
            return [17]
        return [each for each in (*hours, *(each + 24 for each in hours)) if each in within][:1]
    if parts.meridiem or len(hours) == 1:
        return hours
    if clock.literal:
        return [hour]
    return hours if 7 <= hour <= 11 else hours[1:]
