"""The bot's own record of a meeting, and the messages to those whom no calendar service tells of it.

A meeting has an entry for its organiser, and one for each member who was invited by a message.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import BaseModel, ConfigDict
from sqlalchemy import JSON
from sqlmodel import Field, bindparam, col, delete, func, select

from core import background, outbox, people
from core.clock import now
from core.db.database import Row, Transaction, choice
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.labels import Matches
from core.messages import Button, Document, Outgoing, button, title
from core.people import Person
from models.types import Json
from tools.apps.calendar import times
from tools.apps.calendar.events import ALERT, CalendarEvent, EventDraft, Span, moment

KEPT = timedelta(days=30)  # after a meeting
SERIES_KEPT = timedelta(days=366)
TOO_LATE = timedelta(minutes=30)  # for an alert that a stopped bot has missed


class MeetingState(StrEnum):
    """How far a meeting has got."""

    BOOKING = "booking"  # its event may or may not have been made
    BOOKED = "booked"
    CANCELLED = "cancelled"


class MeetingEntry(Row, table=True):
    """One person's part in a meeting."""

    __tablename__ = "meeting_entry"
    lifecycle = Lifecycle(
        kept="for 30 days after the meeting, or a year for a series", lock="everyone", on_removal="delete"
    )

    person_id: int = Field(foreign_key="person.id", index=True)
    key: str = Field(index=True, description="of the action that booked it; all of a meeting's entries share it")
    organises: bool
    organiser: str = Field(description="their name")
    guests: list[str] = Field(default=[], sa_type=JSON, description="the names of all who were invited")
    state: MeetingState = Field(default=MeetingState.BOOKING, sa_type=choice(MeetingState))
    title: str
    location: str
    rule: str
    starts: str = Field(default="", description="an ISO date or time")
    ends: str = ""
    kept_by_bot: bool = Field(default=False, description="it is in no calendar of the organiser's")
    event_id: str = Field(default="", description="in the organiser's calendar, or in the bot's on Feishu")
    copy_key: str = Field(default="", description="of the action that put it in a guest's own calendar")
    change: Json = Field(default={}, sa_type=JSON, description="an `_EventChange` that has been begun, and not told")
    alert_at: datetime | None = None
    expires: datetime = Field(default_factory=now)

    @property
    def span(self) -> Span:
        """When it is, or for a series when it first is."""
        return Span.from_iso([self.starts, self.ends])

    @property
    def about(self) -> str:
        """The name by which the outbox finds the messages that told this person of it."""
        return f"meeting:{self.id}"

    def draft(self) -> EventDraft:
        """Return the event for a guest's own calendar. It has no guests, so that it invites nobody again."""
        return EventDraft(self.title, self.span, self.rule, self.location, notes="", guests=(), alerts=True)


def organised(tx: Transaction, key: str) -> MeetingEntry | None:
    """Return the organiser's entry of the meeting that an action has booked, or has begun to."""
    return tx.exec(select(MeetingEntry).filter_by(key=key, organises=True)).first()


_KEPT_BY_BOT = Prepared(
    select(MeetingEntry).filter_by(person_id=bindparam("person"), kept_by_bot=True, state=MeetingState.BOOKED)
)


def kept_for(tx: Transaction, person_id: int) -> Sequence[MeetingEntry]:
    """Return the meetings of a person's that are in no calendar of theirs."""
    return _KEPT_BY_BOT.all(tx, person=person_id)


def begin(tx: Transaction, organiser: Person, key: str, draft: EventDraft) -> None:
    """Note that a meeting is about to be made, so that after a crash it is not taken for a clash with itself."""
    if not organised(tx, key):
        _add(tx, organiser, organiser, key, draft)


def abandon(tx: Transaction, key: str) -> None:
    """Drop the note of a meeting that was not made."""
    tx.exec(delete(MeetingEntry).filter_by(key=key, state=MeetingState.BOOKING))


def _add(tx: Transaction, person: Person, organiser: Person, key: str, draft: EventDraft) -> MeetingEntry:
    entry = MeetingEntry(
        person_id=person.id,
        key=key,
        organises=person.id == organiser.id,
        organiser=organiser.name,
        title=draft.title,
        location=draft.location,
        rule=draft.rule,
    )
    _set_span(tx, entry, draft.span)
    return tx.insert(entry)


def _set_span(tx: Transaction, entry: MeetingEntry, span: Span) -> None:
    entry.starts = span.start.isoformat()
    entry.ends = span.end.isoformat()
    entry.expires = moment(span.end, tx.fetch(Person, entry.person_id).tz) + (SERIES_KEPT if entry.rule else KEPT)


def plan_alert(tx: Transaction, entry: MeetingEntry) -> None:
    """Have the bot alert someone to a single meeting, if it is in no calendar of theirs that would."""
    start = entry.span.start
    in_calendar = bool(entry.copy_key or entry.event_id) or (entry.organises and not entry.kept_by_bot)
    entry.alert_at = None
    if isinstance(start, datetime) and entry.state == MeetingState.BOOKED and not (in_calendar or entry.rule):
        entry.alert_at = start - ALERT
        tx.signal(background.RESET)


def invite(tx: Transaction, meeting: MeetingEntry, guest: Person, notes: str, file: Document | None) -> None:
    """Send a member an invitation. It has a button, or with no calendar connected a file for their calendar app."""
    entry = _add(tx, guest, tx.fetch(Person, meeting.person_id), meeting.key, meeting.draft())
    entry.state = MeetingState.BOOKED
    plan_alert(tx, entry)
    if not outbox.is_known_to_arrive(tx, people.direct(guest)):
        people.assume_language(tx, guest, like=tx.fetch(Person, meeting.person_id))
    t = guest.t
    details = [times.with_zone(entry.span, guest.tz, t)]
    if entry.rule:
        details.append(t("Repeats: {words}", words=times.repeats(entry.span, entry.rule, guest.tz, t)))
    if entry.location:
        details.append(t("Place: {place}", place=entry.location))
    heading = title(t("📅 {name} invites you to “{title}”", name=entry.organiser, title=entry.title))
    if file:
        message = Outgoing.of(
            heading, "\n".join(details), notes, t("Open the file to add it to a calendar."), file=file
        )
    else:
        message = Outgoing.of(heading, "\n".join(details), notes, buttons=_button(entry, t("Add to my calendar")))
    outbox.send(tx, guest, people.direct(guest), message, about=entry.about)


def _button(entry: MeetingEntry, label: str) -> list[list[Button]]:
    return [[button(label, "follow_meeting", entry.id)]]


def _of_event(tx: Transaction, organiser: Person, event: CalendarEvent) -> Sequence[MeetingEntry]:
    """Return all entries of the meeting that an event in its organiser's calendar is."""
    query = select(MeetingEntry).filter_by(person_id=organiser.id, organises=True, state=MeetingState.BOOKED)
    for own in tx.exec(query).all():
        known_id = own.key if own.kept_by_bot else own.event_id
        looks_the_same = (own.title, own.span) == (event.title, event.span)
        if known_id in (event.id, event.series) if known_id else looks_the_same:
            return _of_key(tx, own.key)
    return []


def _of_key(tx: Transaction, key: str) -> Sequence[MeetingEntry]:
    return tx.exec(select(MeetingEntry).filter_by(key=key).order_by(col(MeetingEntry.id))).all()


def messaged(tx: Transaction, organiser: Person, event: CalendarEvent) -> tuple[str, ...]:
    """Return the names of those whom the bot will tell of a change to an event."""
    guests = (entry for entry in _of_event(tx, organiser, event) if not entry.organises)
    return tuple(tx.fetch(Person, entry.person_id).name for entry in guests)


class _EventChange(BaseModel):
    """A move or a cancellation. Each span is its start and its end, in ISO."""

    model_config = ConfigDict(defer_build=True)

    key: str  # of the action that makes it
    was: list[str]
    to: list[str]  # empty for a cancellation
    whole: bool


def begin_change(
    tx: Transaction, organiser: Person, key: str, event: CalendarEvent, *, to: Span | None, whole: bool
) -> None:
    """Note that an event is about to be moved, or else cancelled, so that its guests hear of it even after a crash."""
    change = _EventChange(key=key, was=event.span.in_iso(), to=to.in_iso() if to else [], whole=whole)
    for entry in _of_event(tx, organiser, event):
        if entry.organises:
            entry.change = change.model_dump()


def finish_change(tx: Transaction, organiser: Person, key: str) -> None:
    """Record that an action's move or cancellation has taken effect, and tell the guests, once."""
    for own in tx.exec(select(MeetingEntry).filter_by(person_id=organiser.id, organises=True)).all():
        if own.change.get("key") != key:
            continue
        change = _EventChange.model_validate(own.change)
        own.change = {}
        was = Span.from_iso(change.was)
        if change.to:
            _move(tx, _of_key(tx, own.key), was, Span.from_iso(change.to), whole=change.whole)
        else:
            for entry in _of_key(tx, own.key):
                _cancel(tx, entry, was, whole=change.whole or not entry.rule)


def _move(tx: Transaction, meeting: Sequence[MeetingEntry], was: Span, to: Span, *, whole: bool) -> None:
    """Move a meeting's entries, and tell its guests. Their copy of a series is theirs to mend."""
    for entry in meeting:
        if not entry.rule:
            _set_span(tx, entry, to)
            plan_alert(tx, entry)
        if entry.organises:
            continue
        guest = tx.fetch(Person, entry.person_id)
        t = guest.t
        heading = t("📅 {name} has moved “{title}”", name=entry.organiser, title=entry.title)
        lines = [times.told(was, guest.tz, t), f"→ {times.with_zone(to, guest.tz, t)}"]
        buttons = []
        if entry.rule:
            lines.append(t("Every occurrence of the series") if whole else t("Only this occurrence"))
        elif entry.copy_key:
            buttons = _button(entry, t("Move it in my calendar"))
        elif outbox.open_copies(tx, entry.about):
            buttons = _button(entry, t("Add to my calendar"))
        _tell(tx, entry, Outgoing.of(title(heading), "\n".join(lines), buttons=buttons))


def tell_undone(tx: Transaction, key: str) -> None:
    """Cancel the meeting that an action booked, and tell its guests."""
    for entry in _of_key(tx, key):
        if entry.state != MeetingState.CANCELLED:
            _cancel(tx, entry, entry.span, whole=True)


def _cancel(tx: Transaction, entry: MeetingEntry, span: Span, whole: bool) -> None:
    if whole:
        entry.state = MeetingState.CANCELLED
        entry.alert_at = None
    if entry.organises:
        return
    guest = tx.fetch(Person, entry.person_id)
    t = guest.t
    heading = t("📅 {name} has cancelled “{title}”", name=entry.organiser, title=entry.title)
    lines = [times.with_zone(span, guest.tz, t)]
    if entry.rule:
        lines.append(t("Every occurrence of the series") if whole else t("Only this occurrence"))
    buttons = _button(entry, t("Remove it from my calendar")) if whole and entry.copy_key else []
    _tell(tx, entry, Outgoing.of(title(heading), "\n".join(lines), buttons=buttons))


def _tell(tx: Transaction, entry: MeetingEntry, message: Outgoing) -> None:
    """Send a guest the news, and take the buttons off what it outdates."""
    guest = tx.fetch(Person, entry.person_id)
    outbox.conclude(tx, entry.about)
    outbox.send(tx, guest, people.direct(guest), message, about=entry.about)


def alert_due(tx: Transaction) -> datetime | None:
    """A duty of the timer: alert people to the meetings that are about to begin."""
    for entry in tx.exec(select(MeetingEntry).where(col(MeetingEntry.alert_at) <= now())).all():
        entry.alert_at = None
        person = tx.fetch(Person, entry.person_id)
        if now() < moment(entry.span.start, person.tz) + TOO_LATE:
            when = times.told(entry.span, person.tz, person.t)
            alert = person.t("⏰ “{title}” is about to begin: {when}", title=entry.title, when=when)
            outbox.send(tx, person, people.direct(person), Outgoing.of(alert, entry.location))
    return tx.exec(select(func.min(MeetingEntry.alert_at))).one()


@MeetingEntry.lifecycle.when_tidied
def expire(tx: Transaction) -> None:
    """Delete the entries of meetings that are long over."""
    tx.exec(delete(MeetingEntry).where(col(MeetingEntry.expires) < now()))


@MeetingEntry.lifecycle.before_forgetting
def _forget_matching(tx: Transaction, person: Person, matches: Matches) -> None:
    """Delete a person's entries that hold the words, with our copies of the invitations that they sent."""
    for own in tx.exec(select(MeetingEntry).filter_by(person_id=person.id)).all():
        if any(matches(words) for words in (own.title, own.location, *own.guests)):
            for entry in _of_key(tx, own.key) if own.organises else [own]:
                outbox.amend(tx, entry.about, outbox.blank)
                tx.delete(entry)
