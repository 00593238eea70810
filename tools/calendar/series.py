"""Moving a whole series: its rule must go with its first occurrence."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import TypeVar

from core.texts import Refusal

WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
When = TypeVar("When", bound=date)


def on_clock(when: date, zone: tzinfo) -> datetime:
    """What a clock in that zone shows."""
    if not isinstance(when, datetime):
        return datetime.combine(when, time())
    return (when.astimezone(zone) if when.tzinfo else when).replace(tzinfo=None)


def check_same_kind(old: date, new: date) -> None:
    if isinstance(old, datetime) != isinstance(new, datetime):
        raise Refusal("A repeating event cannot change between whole days and a time of day.")


@dataclass(frozen=True)
class Shift:
    """A distance on the series' own clock, so that a change to summer time between two occurrences adds nothing."""

    by: timedelta
    days: int
    zone: tzinfo

    @classmethod
    def between(cls, old: date, new: date, zone: tzinfo) -> "Shift":
        check_same_kind(old, new)
        before, after = on_clock(old, zone), on_clock(new, zone)
        return cls(after - before, (after.date() - before.date()).days, zone)

    def of(self, when: When) -> When:
        if not isinstance(when, datetime):
            return when + timedelta(self.days)
        if when.tzinfo:
            return (when.astimezone(self.zone) + self.by).astimezone(when.tzinfo)
        return when + self.by

    def of_rule(self, rule: str, first: date) -> str:
        parts = dict(part.partition("=")[::2] for part in rule.upper().split(";") if part)
        picks, day = {name for name in parts if name.startswith("BY")}, on_clock(first, self.zone).day
        if parts.get("FREQ") in ("DAILY", "WEEKLY"):
            follows = picks <= {"BYDAY"} and set(parts.get("BYDAY", "MO").split(",")) <= set(WEEKDAYS)
        else:  # not every month has the days after the 28th
            follows = not picks and day <= 28 and 1 <= day + self.days <= 28
        if picks & {"BYHOUR", "BYMINUTE", "BYSECOND"} or (self.days and not follows):
            raise Refusal("That series has a rule that I cannot move. Move one occurrence, or use your calendar app.")
        if self.days and "BYDAY" in parts:
            parts["BYDAY"] = ",".join(map(self._weekday, parts["BYDAY"].split(",")))
            if parts.get("INTERVAL", "1") != "1":  # the weeks that are skipped move too
                parts["WKST"] = self._weekday(parts.get("WKST", "MO"))
        if until := parts.get("UNTIL"):
            last = self.of(datetime.fromisoformat(until) if "T" in until else date.fromisoformat(until))
            parts["UNTIL"] = _notation(last)
        return ";".join(f"{name}={value}" for name, value in parts.items())

    def _weekday(self, name: str) -> str:
        return WEEKDAYS[(WEEKDAYS.index(name) + self.days) % 7]


def _notation(when: date) -> str:
    if not isinstance(when, datetime):
        return f"{when:%Y%m%d}"
    return f"{when.astimezone(UTC):%Y%m%dT%H%M%SZ}" if when.tzinfo else f"{when:%Y%m%dT%H%M%S}"
