"""The calendars, events and series that every kind of calendar account deals in."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Protocol, TypeVar
from zoneinfo import ZoneInfo

from core.i18n import Refusal, Translator

MOST_DAYS = 92  # that are listed at a time
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
BOOKED = "Nodbot"  # the name of the account, and of its calendar, in which the bot keeps meetings itself
ALERT = timedelta(minutes=5)  # before an event's start
OUTLOOK_UID = "040000008200E00074C5B7101A82E008"  # how each one that Outlook makes begins
When = TypeVar("When", bound=date)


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

    def in_iso(self) -> list[str]:
        """Return the start and the end as they are stored."""
        return [self.start.isoformat(), self.end.isoformat()]

    @classmethod
    def from_iso(cls, ends: Sequence[str]) -> "Span":
        """Return the span that `in_iso` gave."""
        return cls(*(datetime.fromisoformat(iso) if "T" in iso else date.fromisoformat(iso) for iso in ends))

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
    is_own: bool = True  # else it is another person's, and its events do not make this one busy
    on_feishu: bool = False  # so its events can have colleagues there as attendees
    resets_exceptions: bool = False  # moving a series there may drop what was changed in single occurrences

    def __str__(self) -> str:
        return self.name if self.name == self.account else f"{self.name} ({self.account})"


@dataclass(frozen=True)
class CalendarEvent:
    """One occurrence."""

    calendar: Calendar
    id: str
    title: str
    span: Span
    location: str = ""
    notes: str = ""
    busy: bool = True
    guests: tuple[str, ...] = ()
    messaged: tuple[str, ...] = ()  # the names of the guests whom the bot itself tells of a change
    invited: bool = False  # someone else organises it
    series: str = ""  # its id, if the event repeats
    due: date | None = None  # when the series has this occurrence, which may since have been moved
    odd_zone: str = ""  # a time zone that nobody defines, so the times were read as the person's own
    version: str = ""
    uid: str = ""  # iCalendar's, which is the same however the event is reached


def without_copies(events: Sequence[CalendarEvent]) -> list[CalendarEvent]:
    """Leave out each read-only copy of an event that another account has too, as a feed of a connected calendar does.

    An occurrence is known by its UID, its start and its title, since some feeds give one UID to all their events.
    The one that stays is busy if any of its copies is.
    """
    kept: list[CalendarEvent] = []
    positions: dict[tuple[str, date, str], int] = {}
    for event in sorted(events, key=lambda each: not each.calendar.writable):
        position = positions.setdefault((_series_uid(event.uid), event.span.start, event.title), len(kept))
        first = kept[position] if position < len(kept) else event
        if event.uid and not event.calendar.writable and first.calendar.account != event.calendar.account:
            kept[position] = replace(first, busy=first.busy or event.busy)
        else:
            kept.append(event)
    return kept


def _series_uid(uid: str) -> str:
    """Return a UID without the date that Outlook writes into an occurrence's. Its feeds give that of the series."""
    if uid.upper().startswith(OUTLOOK_UID):
        return OUTLOOK_UID + uid.upper()[len(OUTLOOK_UID) + len("YYYYMMDD") :]
    return uid


@dataclass(frozen=True)
class EventDraft:
    title: str
    span: Span
    rule: str  # an RRULE
    location: str
    notes: str
    guests: Sequence[str]  # mail addresses
    open_ids: Mapping[str, str] = field(default_factory=dict)  # of attendees on Feishu, each with its name
    alerts: bool = False  # it needs an alert even in a calendar that gives none by default

    def uninvited(self, added: Collection[str], t: Translator) -> str:
        """Name the colleagues whom Feishu has not added, if there are any."""
        names = ", ".join(name for open_id, name in self.open_ids.items() if open_id not in added)
        return t("I cannot invite {names}. Please tell them yourself.", names=names) if names else ""

    def maybe_uninvited(self, reason: str, t: Translator) -> str:
        """Say that adding the guests failed."""
        names = ", ".join(self.open_ids.values()) or t("the guests")
        return t("The invitations to {names} may not have gone out: {reason}", names=names, reason=reason)


@dataclass(frozen=True)
class Gap:
    """Something that could not be read, so that there may be more events."""

    account: str
    reason: Refusal
    calendar: str = ""


@dataclass
class Listing:
    events: list[CalendarEvent] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)


Change = Callable[[], Awaitable[None]]


class CalendarAccount(Protocol):
    @property
    def name(self) -> str: ...

    async def calendars(self) -> list[Calendar]:
        """The person's main one first."""

    async def events(self, calendars: Sequence[Calendar], window: Span) -> Listing: ...


class Writer(CalendarAccount, Protocol):
    """An account that has writable calendars."""

    @property
    def invites(self) -> bool:
        """Whether the server sends invitations."""

    async def examine(self, event: CalendarEvent) -> CalendarEvent:
        """With its guests and its version, which a listing may lack."""

    def check(self, draft: EventDraft) -> None:
        """Refuse an event that this account cannot take, before its card is shown."""

    async def create(self, calendar: Calendar, draft: EventDraft) -> str:
        """Once for each action. Returns what fell short, if anything did."""

    async def uncreate(self, calendar: Calendar) -> bool:
        """Whether this action had made an event there."""

    async def moving(self, event: CalendarEvent, to: Span, whole: bool) -> Change:
        """Work out the change without making it."""

    async def cancel(self, event: CalendarEvent, whole: bool) -> None: ...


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
