"""Things that are due at a time, once or by a rule. Rows go 30 days after they end."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, bindparam
from sqlmodel import Field, Index, col, delete, func, or_, select

from core import outbox, people
from core.background import RESET
from core.clock import now
from core.dates.rules import RepeatRule, interval_of
from core.db.database import Transaction, choice
from core.db.lifecycle import CardLine, Lifecycle
from core.db.prepared import Prepared
from core.i18n import clip, translatable
from core.labels import Labelled, RowSet
from core.people import Person, PersonState, Placed

KEPT = timedelta(days=30)
NEVER = datetime(9000, 1, 1, tzinfo=UTC)
NUDGE_EVERY = timedelta(minutes=15)  # for a reminder that repeats until Done
MOST_NUDGES = 8
LATE = timedelta(minutes=1)


class ScheduleState(StrEnum):
    """Whether a schedule is still to come."""

    ACTIVE = "active"
    FIRED = "fired"  # delivered, and waiting for Done or Snooze
    ENDED = "ended"
    PAUSED = "paused"  # while its sender or its receiver is out of the group that let them in
    REFUSED = "refused"  # by its receiver, so that its sender's Undo cannot bring it back


class Schedule(Placed, Labelled, table=True):
    """A reminder or a job, with when it is next due."""

    __tablename__ = "schedule"
    __table_args__ = (Index("ix_schedule_due", "status", "due"),)
    lifecycle = Lifecycle(
        kept="for 30 days after it ends",
        holds="notes",
        words=("text", "cue"),
        card_line=CardLine(translatable("Reminder, which is cancelled: {text}"), "text"),
    )

    key: str = Field(unique=True, description="of the action that made it, so that a replay makes no second one")
    text: str
    job: dict[str, Any] = Field(
        default={}, sa_type=JSON, description="a turn or a workflow to start, in place of a reminder"
    )
    cue: dict[str, str] = Field(
        default={}, sa_type=JSON, description="the notification that it waits for, in place of a time"
    )
    rule: str = Field(default="", description="how it repeats, in core.dates' notation; empty for once")
    zone: str
    due: datetime
    status: ScheduleState = Field(default=ScheduleState.ACTIVE, sa_type=choice(ScheduleState))
    receiver_id: int | None = Field(default=None, foreign_key="person.id", description="if it is for someone else")
    mention: str = Field(default="", description="the account in its group that it is for, if that is no member's")
    until_done: bool = False
    nudges: int = Field(default=0, description="how often it has been sent again for want of Done")
    nudge_at: datetime | None = Field(default=None, index=True)
    changes: list[dict[str, Any]] = Field(default=[], sa_type=JSON, description="how it stood before each, for Undo")
    late_at: datetime | None = Field(default=None, index=True, description="when it last fired late")
    before_late: dict[str, Any] = Field(default={}, sa_type=JSON, description="how it stood then")

    @property
    def about(self) -> str:
        """Names the message that last delivered it."""
        return f"reminder:{self.id}:{self.due.timestamp():.0f}:{self.nudges}"

    @property
    def series(self) -> str:
        """The key of the repeating row that this is one occurrence of, or else its own."""
        return self.key.partition("@")[0]

    @property
    def ends_when_done(self) -> bool:
        """Whether its rule is the pace of its repeats, as in "every 20 min until done", so that Done ends it all."""
        interval = interval_of(RepeatRule.read(self.rule).patterns[0]) if self.until_done and self.rule else None
        if not interval or interval.unit != "s":
            return False
        return timedelta(seconds=interval.length) <= NUDGE_EVERY * MOST_NUDGES


def arm(tx: Transaction, schedule: Schedule, due: datetime) -> None:
    """Store a schedule as active and due at a time, or waiting for its cue if it has one."""
    schedule.status = ScheduleState.ACTIVE
    schedule.due = NEVER if schedule.cue else due
    schedule.nudges = 0
    schedule.nudge_at = None
    tx.add(schedule)
    tx.signal(RESET)


def end(schedule: Schedule, status: ScheduleState = ScheduleState.ENDED) -> None:
    """End a schedule. One that was refused stays so."""
    if schedule.status != ScheduleState.REFUSED:
        schedule.status = status
        schedule.nudge_at = None
    if schedule.cue:
        schedule.due = now()


def one_occurrence(schedule: Schedule, name: str, status: ScheduleState) -> Schedule:
    """Return a new row for one time of a repeating schedule."""
    copied = schedule.model_dump(exclude={"id", "key", "rule", "status", "changes", "late_at", "before_late"})
    return Schedule(key=f"{schedule.series}@{name}", status=status, **copied)


def mark_done(tx: Transaction, fired: Schedule, by: Person) -> None:
    """End a reminder that has come, take the buttons off it, and tell whoever set it for another."""
    series = of_series(tx, fired.series)
    for each in series if any(each.ends_when_done for each in series) else [fired]:
        if each is fired or each.status == ScheduleState.FIRED:
            outbox.conclude(tx, each.about, by.t("✅ Done ({name})", name=by.name))
        end(each)
    tell_sender(tx, fired, translatable("✅ {name} pressed Done: {text}"))


def tell_sender(tx: Transaction, schedule: Schedule, news: str) -> None:
    """Tell whoever set a reminder for another what came of it. `news` has the fields {name} and {text}."""
    if schedule.receiver_id:
        person = sender(tx, schedule)
        name = clip(receiver(tx, schedule).name, 40)
        outbox.send(tx, person, people.direct(person), person.t(news, name=name, text=clip(schedule.text, 200)))


def sender(tx: Transaction, schedule: Schedule) -> Person:
    """Return who set a schedule."""
    return tx.fetch(Person, schedule.person_id)


def receiver(tx: Transaction, schedule: Schedule) -> Person:
    """Return whom a schedule is for, following a link of their accounts."""
    person = tx.fetch(Person, schedule.receiver_id or schedule.person_id)
    return tx.fetch(Person, person.merged_into) if person.merged_into else person


def of_series(tx: Transaction, series: str) -> Sequence[Schedule]:
    """Return a repeating schedule, with those of its occurrences that have not ended."""
    occurs = col(Schedule.key).startswith(f"{series}@", autoescape=True) & (col(Schedule.status) != ScheduleState.ENDED)
    return tx.exec(select(Schedule).where(or_(Schedule.key == series, occurs))).all()


def stop_nudging(tx: Transaction, series: str) -> None:
    """Stop sending a series again for want of Done."""
    for schedule in nudging(tx):
        if schedule.series == series:
            schedule.nudge_at = None


_BY_NUDGE = select(Schedule).order_by(col(Schedule.nudge_at), col(Schedule.id))
_NUDGING = Prepared(_BY_NUDGE.where(col(Schedule.nudge_at).is_not(None)))
_NUDGES_DUE = Prepared(_BY_NUDGE.where(col(Schedule.nudge_at) <= bindparam("by")))


def nudging(tx: Transaction, by: datetime | None = None) -> Sequence[Schedule]:
    """Return those that will be sent again unless they are answered, or only those due by a time."""
    return _NUDGES_DUE.all(tx, by=by) if by else _NUDGING.all(tx)


def by_key(tx: Transaction, key: str) -> Schedule | None:
    """Return the schedule that an action made, if any."""
    return tx.exec(select(Schedule).where(Schedule.key == key)).first()


def active(tx: Transaction, person_id: int, group_id: int | None = None) -> Sequence[Schedule]:
    """Return a person's coming schedules, or only those that they set for one group."""
    coming = or_(Schedule.status == ScheduleState.ACTIVE, col(Schedule.nudge_at).is_not(None))
    query = select(Schedule).where(coming, Schedule.person_id == person_id)
    if group_id:
        query = query.where(Schedule.chat_id == group_id)
    return tx.exec(query.order_by(col(Schedule.due))).all()


_DUE = Prepared(
    select(Schedule)
    .where(Schedule.status == ScheduleState.ACTIVE, col(Schedule.due) <= bindparam("now"))
    .order_by(col(Schedule.due), col(Schedule.id))
    .limit(100)
)


def due(tx: Transaction) -> Sequence[Schedule]:
    """Return up to 100 schedules whose time has come, earliest first."""
    return _DUE.all(tx, now=now())


_FIRST_DUE = Prepared(select(func.min(Schedule.due)).where(Schedule.status == ScheduleState.ACTIVE))
_FIRST_NUDGE = Prepared(select(func.min(Schedule.nudge_at)))


def next_due(tx: Transaction) -> datetime | None:
    """Return when a schedule or a nudge is next due."""
    return min(filter(None, (_FIRST_DUE.first(tx), _FIRST_NUDGE.first(tx))), default=None)


_STANDING = select(Schedule).where(col(Schedule.status).in_((ScheduleState.ACTIVE, ScheduleState.FIRED)))


def standing(tx: Transaction, person_id: int) -> Sequence[Schedule]:
    """Return a person's schedules that are active, or that Snooze can make so."""
    return tx.exec(_STANDING.where(Schedule.person_id == person_id)).all()


def standing_for(tx: Transaction, person_id: int) -> Sequence[Schedule]:
    """Return the same of those that others set for a person."""
    return tx.exec(_STANDING.where(col(Schedule.receiver_id).in_(people.ids(tx, person_id)))).all()


def received(tx: Transaction, person_id: int) -> list[Schedule]:
    """Return the coming reminders that others have set for a person, earliest first."""
    coming = [each for each in standing_for(tx, person_id) if each.status == ScheduleState.ACTIVE or each.nudge_at]
    return sorted(coming, key=lambda each: each.due)


def in_sight(tx: Transaction, person_id: int) -> list[Schedule]:
    """Return the coming schedules that a person can see and cancel: their own, then those set for them."""
    return [*active(tx, person_id), *received(tx, person_id)]


@Schedule.lifecycle.when_removed
def _pause_or_end(tx: Transaction, person: Person) -> None:
    """Pause what a person set, and what others set for them, if they only left. If the owner removed them, end it."""
    theirs = or_(Schedule.person_id == person.id, col(Schedule.receiver_id).in_(people.ids(tx, person.id)))
    for schedule in tx.exec(select(Schedule).where(theirs, Schedule.status != ScheduleState.ENDED)).all():
        is_coming = schedule.status in (ScheduleState.ACTIVE, ScheduleState.PAUSED)
        if is_coming and person.standing == PersonState.STRANGER:
            schedule.status = ScheduleState.PAUSED
        else:
            end(schedule)


@Schedule.lifecycle.when_account_deleted
def _end_received(tx: Transaction, person: Person) -> None:
    for schedule in tx.exec(select(Schedule).where(col(Schedule.receiver_id).in_(people.ids(tx, person.id)))).all():
        end(schedule)


@Schedule.lifecycle.when_erased
def _blank_reminders(tx: Transaction, found: RowSet) -> None:
    for schedule in found.load(tx, Schedule):
        outbox.amend(tx, f"reminder:{schedule.id}", outbox.blank)


@Schedule.lifecycle.when_tidied
def expire(tx: Transaction) -> None:
    """Delete the schedules that ended long enough ago."""
    over = col(Schedule.status).not_in((ScheduleState.ACTIVE, ScheduleState.PAUSED))
    tx.exec(delete(Schedule).where(over, col(Schedule.due) < now() - KEPT))
