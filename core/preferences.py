"""What a person has chosen not to be disturbed by: other members' questions or reminders, and certain hours."""

from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlmodel import Field, UniqueConstraint, col, select

from core import people, schedules
from core.clock import now
from core.dates.hours import read_hours
from core.dates.normalise import fold
from core.db.among import among
from core.db.database import Row, Transaction, choice
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.people import Person

DAY = 24 * 60
_OFF = "off", "none", "no", "never", "关", "关闭", "关掉", "取消", "无"


class Muted(StrEnum):
    """What a person can refuse from another member."""

    QUESTIONS = "questions"
    REMINDERS = "reminders"


class Mute(Row, table=True):
    """One person's refusal of another's questions or reminders."""

    __tablename__ = "mute"
    __table_args__ = (UniqueConstraint("person_id", "other_id", "what"),)
    lifecycle = Lifecycle(kept="until its person lifts it", on_link="keep", on_forget="keep")

    person_id: int = Field(foreign_key="person.id")
    other_id: int = Field(foreign_key="person.id")
    what: Muted = Field(sa_type=choice(Muted))


def mutes_of(tx: Transaction, person_id: int) -> list[Mute]:
    """Return a person's mutes. A mute outlasts a link of accounts, on either side."""
    return list(tx.exec(select(Mute).where(col(Mute.person_id).in_(people.ids(tx, person_id))).order_by(col(Mute.id))))


def is_muted(tx: Transaction, person_id: int, other_id: int, what: Muted) -> bool:
    """Return whether a person refuses this from another."""
    others = people.ids(tx, other_id)
    return any(mute.what == what and mute.other_id in others for mute in mutes_of(tx, person_id))


def mute(tx: Transaction, person_id: int, other_id: int, what: Muted) -> None:
    """Have a person refuse this from another."""
    if not is_muted(tx, person_id, other_id, what):
        tx.add(Mute(person_id=person_id, other_id=other_id, what=what))


class QuietHours(Row, table=True):
    """The hours in which a person is not sent a reminder again.

    They are in minutes after midnight on the person's clock. Where the two are equal, there are none.
    """

    __tablename__ = "quiet_hours"
    lifecycle = Lifecycle(kept="for good: one row for each person", on_link="keep", on_forget="keep")

    person_id: int = Field(foreign_key="person.id", unique=True)
    starts: int = 22 * 60
    ends: int = 8 * 60

    @property
    def span(self) -> str:
        """The hours as a person reads them, such as 22:00-08:00, or nothing."""
        return "" if self.starts == self.ends else f"{_clock(self.starts):%H:%M}-{_clock(self.ends):%H:%M}"

    def over_at(self, moment: datetime, zone: ZoneInfo) -> datetime | None:
        """Return when the hours end, if this moment is in them."""
        local = moment.astimezone(zone)
        minute = local.hour * 60 + local.minute
        if (minute - self.starts) % DAY >= (self.ends - self.starts) % DAY:
            return None
        day = local.date()
        if minute >= self.ends:
            day += timedelta(days=1)
        # The fold keeps the end after the moment, in the hour that comes twice when the clocks go back.
        return datetime.combine(day, _clock(self.ends), zone).replace(fold=local.fold).astimezone(UTC)


_QUIET_HOURS = Prepared(select(QuietHours).where(among(QuietHours.person_id, "people")).order_by(col(QuietHours.id)))


def quiet_hours_of(tx: Transaction, person: Person) -> QuietHours:
    """Return a person's quiet hours, or the usual ones. They outlast a link of accounts."""
    return _QUIET_HOURS.first(tx, people=people.ids(tx, person.id)) or QuietHours(person_id=person.id)


def read_quiet_hours(tx: Transaction, person: Person, words: str) -> tuple[int, int]:
    """Return the start and the end that words such as "9pm-7am", "after nine" or "off" mean. An end not said stays."""
    if fold(words[:40]).strip() in _OFF:
        return 0, 0
    starts, ends = read_hours(words)
    hours = quiet_hours_of(tx, person)
    before = hours if hours.span else QuietHours(person_id=person.id)
    return before.starts if starts is None else starts, before.ends if ends is None else ends


def set_quiet_hours(tx: Transaction, person: Person, starts: int, ends: int) -> None:
    """Set a person's quiet hours, and bring forward any reminder that was put off to the end of the earlier ones."""
    hours = quiet_hours_of(tx, person)
    hours.starts = starts
    hours.ends = ends
    tx.add(hours)
    for waiting in schedules.nudging(tx):
        if waiting.nudge_at and schedules.receiver(tx, waiting).id == person.id:
            waiting.nudge_at = min(waiting.nudge_at, now() + schedules.NUDGE_EVERY)


def _clock(minutes: int) -> time:
    return time(*divmod(minutes, 60))
