"""Change one occurrence of a schedule, and put a schedule back as it was: for Undo, or after the clock was wrong."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam
from sqlmodel import String, cast, col, select

from core import dates, schedules
from core.clock import now
from core.dates import rules
from core.db.database import Transaction
from core.db.prepared import Prepared
from core.i18n import Refusal
from core.schedules import LATE, NUDGE_EVERY, Schedule, ScheduleState

UNDOABLE = 20  # changes of one schedule
_LONGEST_HOLD = timedelta(days=2)  # of a nudge, by quiet hours
_TRUSTED_AFTER = timedelta(days=1)  # a clock that has run on for this long was right


def remember(schedule: Schedule, key: str) -> None:
    """Keep how a schedule stands, before the action with this key changes it."""
    schedule.changes = [*schedule.changes, _state_of(schedule) | {"key": key}][-UNDOABLE:]


def changed_by(tx: Transaction, person_id: int, key: str) -> list[Schedule]:
    """Return the schedules of a person, or for them, that an action changed."""
    theirs = (col(Schedule.person_id) == person_id) | (col(Schedule.receiver_id) == person_id)
    has_changes = cast(Schedule.changes, String) != "[]"  # most rows are past occurrences, and have none
    found = tx.exec(select(Schedule).where(theirs, has_changes).order_by(col(Schedule.id)))
    return [schedule for schedule in found if any(change["key"] == key for change in schedule.changes)]


def undo(tx: Transaction, schedule: Schedule, key: str) -> None:
    """Put a schedule back as it stood before an action. Occurrences that have passed since are not sent."""
    if schedule.status == ScheduleState.REFUSED:
        raise Refusal("That reminder was refused by its receiver.")
    *earlier, last = schedule.changes
    if last["key"] != key:
        raise Refusal("That reminder has been changed again since. Undo the later change first.")
    schedule.changes = earlier
    schedule.rule = last["rule"]
    schedule.zone = last["zone"]
    schedule.due = datetime.fromisoformat(last["due"])
    schedule.status = ScheduleState(last["status"])
    if schedule.status == ScheduleState.ACTIVE:
        rearm(tx, schedule)


def rearm(tx: Transaction, schedule: Schedule) -> None:
    """Make a schedule active again. A repeat goes on from its next time, and one that is over ends."""
    due: datetime | None = schedule.due
    if schedule.rule and schedule.due <= now():
        due = dates.following(schedule.rule, schedule.due, now(), ZoneInfo(schedule.zone))
    if due:
        schedules.arm(tx, schedule, due)
    else:
        schedules.end(schedule)


def leave_out(tx: Transaction, schedule: Schedule, occurrence: datetime) -> None:
    """Drop one occurrence and keep the rest. A schedule with no other ends."""
    zone = ZoneInfo(schedule.zone)
    if schedule.rule and occurrence != schedule.due:
        schedule.rule = rules.without(schedule.rule, occurrence, now(), zone)
    elif later := dates.following(schedule.rule, schedule.due, schedule.due, zone):
        schedules.arm(tx, schedule, later)
    else:
        schedules.end(schedule)


def resume(tx: Transaction, person_id: int) -> list[Schedule]:
    """Restart the schedules that were paused while a member was away, and return those that they set."""
    resumed = []
    for schedule in tx.exec(select(Schedule).where(Schedule.status == ScheduleState.PAUSED)).all():
        if schedules.sender(tx, schedule).admitted and schedules.receiver(tx, schedule).admitted:
            rearm(tx, schedule)
            resumed.append(schedule)
    return [each for each in resumed if each.person_id == person_id and each.status == ScheduleState.ACTIVE]


def note_firing(schedule: Schedule) -> None:
    """Keep how a schedule stands if it fires late, since it may be the clock that is ahead."""
    if schedule.due < now() - LATE:
        schedule.late_at = now()
        schedule.before_late = _state_of(schedule)
    elif schedule.late_at and schedule.late_at < now() - _TRUSTED_AFTER:
        schedule.late_at = None


_SENT_AFTER = Prepared(select(Schedule).where(col(Schedule.late_at) > bindparam("time")))
_NUDGED_AFTER = Prepared(select(Schedule).where(col(Schedule.nudge_at) > bindparam("time")))


def follow_clock_back(tx: Transaction) -> None:
    """Put back what was sent at a time that has not come yet. Else it would be silent until then."""
    for schedule in _SENT_AFTER.all(tx, time=now() + LATE):
        schedule.late_at = None
        if schedule.status in (ScheduleState.ACTIVE, ScheduleState.FIRED):
            schedule.rule = schedule.rule or schedule.before_late["rule"]
            schedule.due = datetime.fromisoformat(schedule.before_late["due"])
            if schedule.rule or schedule.due > now():
                rearm(tx, schedule)
    for schedule in _NUDGED_AFTER.all(tx, time=now() + _LONGEST_HOLD):
        schedule.nudge_at = now() + NUDGE_EVERY if schedule.due <= now() else None


def _state_of(schedule: Schedule) -> dict[str, Any]:
    return {
        "rule": schedule.rule,
        "zone": schedule.zone,
        "due": schedule.due.isoformat(),
        "status": schedule.status.value,
    }
