"""What every kind of calendar account deals in."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from typing import Protocol
from zoneinfo import ZoneInfo

from core.texts import Refusal


def moment(when: date, zone: ZoneInfo) -> datetime:
    """In UTC. A date, or a floating time, is read on the person's own clock."""
    when = when if isinstance(when, datetime) else datetime.combine(when, time())
    return when.replace(tzinfo=when.tzinfo or zone).astimezone(UTC)


def day_of(when: date, zone: ZoneInfo) -> date:
    return when.astimezone(zone).date() if isinstance(when, datetime) else when


@dataclass(frozen=True)
class Span:
    """Two dates for whole days, else two moments in UTC. The end is not part of it."""

    start: date
    end: date

    @property
    def all_day(self) -> bool:
        return not isinstance(self.start, datetime)

    def moments(self, zone: ZoneInfo) -> tuple[datetime, datetime]:
        return moment(self.start, zone), moment(self.end, zone)

    def overlaps(self, other: "Span", zone: ZoneInfo) -> bool:
        (start, end), (first, last) = self.moments(zone), other.moments(zone)
        return start < last and (end > first or start == first)


@dataclass(frozen=True)
class Calendar:
    id: str
    name: str
    account: str
    writable: bool = False
    shared: bool = False  # others are known to read it

    def __str__(self) -> str:
        return self.name if self.name == self.account else f"{self.name} ({self.account})"


@dataclass(frozen=True)
class Event:
    """One occurrence."""

    calendar: Calendar
    id: str
    title: str
    span: Span
    location: str = ""
    notes: str = ""
    busy: bool = True
    guests: tuple[str, ...] = ()
    invited: bool = False  # someone else organises it
    series: str = ""  # its id, if the event repeats
    due: date | None = None  # when the series has this occurrence, which may since have been moved
    odd_zone: str = ""  # a time zone that nobody defines, so the times were read as the person's own
    version: str = ""


@dataclass(frozen=True)
class Draft:
    title: str
    span: Span
    rule: str  # an RRULE
    location: str
    notes: str
    guests: Sequence[str]


@dataclass(frozen=True)
class Gap:
    """Something that could not be read, so that there may be more events."""

    account: str
    reason: Refusal
    calendar: str = ""


@dataclass
class Listing:
    events: list[Event] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)


Change = Callable[[], Awaitable[None]]


class Account(Protocol):
    @property
    def name(self) -> str: ...

    async def calendars(self) -> list[Calendar]:
        """The person's main one first."""

    async def events(self, calendars: Sequence[Calendar], window: Span) -> Listing: ...


class Writer(Account, Protocol):
    """An account that has writable calendars."""

    @property
    def invites(self) -> bool:
        """Whether the server sends invitations."""

    async def examine(self, event: Event) -> Event:
        """With its guests and its version, which a listing may lack."""

    async def create(self, calendar: Calendar, draft: Draft) -> str:
        """Once for each action. Returns what fell short, if anything did."""

    async def uncreate(self, calendar: Calendar) -> bool:
        """Whether this action had made an event there."""

    async def moving(self, event: Event, to: Span, whole: bool) -> Change:
        """Work out the change without making it."""

    async def cancel(self, event: Event, whole: bool) -> None: ...
