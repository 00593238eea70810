"""Things that are due at a time, once or by a rule. Rows go 30 days after they end."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, Index, col, delete, func, select

from core import outbox
from core.clock import now
from core.database import Transaction, choice
from core.labels import Labelled
from core.people import Placed
from core.timer import RESET

KEPT = timedelta(days=30)


class Status(StrEnum):
    ACTIVE = "active"
    FIRED = "fired"  # delivered, and waiting for Done or Snooze
    ENDED = "ended"


class Schedule(Placed, Labelled, table=True):
    __table_args__ = (Index("ix_schedule_due", "status", "due"),)

    key: str = Field(unique=True, description="of the action that made it, so that a replay makes no second one")
    text: str
    job: dict[str, Any] = Field(
        default_factory=dict, sa_type=JSON, description="a workflow to start, in place of a reminder"
    )
    rule: str = Field(default="", description="how it repeats, in core.when's notation; empty for once")
    zone: str
    due: datetime
    status: Status = Field(default=Status.ACTIVE, sa_type=choice(Status))


def arm(tx: Transaction, schedule: Schedule, due: datetime) -> None:
    schedule.status, schedule.due = Status.ACTIVE, due
    tx.add(schedule)
    tx.signal(RESET)


def by_key(tx: Transaction, key: str) -> Schedule | None:
    return tx.exec(select(Schedule).where(Schedule.key == key)).first()


def active(tx: Transaction, person_id: int, group_id: int | None = None) -> Sequence[Schedule]:
    """All of a person's, or only those that they set for one group."""
    query = select(Schedule).where(Schedule.status == Status.ACTIVE, Schedule.person_id == person_id)
    return tx.exec((query.where(Schedule.chat_id == group_id) if group_id else query).order_by(col(Schedule.due))).all()


def due(tx: Transaction) -> Sequence[Schedule]:
    query = select(Schedule).where(Schedule.status == Status.ACTIVE, Schedule.due <= now())
    return tx.exec(query.order_by(col(Schedule.due), col(Schedule.id)).limit(100)).all()


def next_due(tx: Transaction) -> datetime | None:
    return tx.exec(select(func.min(Schedule.due)).where(Schedule.status == Status.ACTIVE)).one()


def standing(tx: Transaction, person_id: int) -> Sequence[Schedule]:
    """Those that are active, or that Snooze can make so."""
    return tx.exec(select(Schedule).where(Schedule.person_id == person_id, Schedule.status != Status.ENDED)).all()


def end_all(tx: Transaction, person_id: int) -> None:
    for schedule in standing(tx, person_id):
        schedule.status = Status.ENDED


def erase(tx: Transaction, schedule: Schedule) -> None:
    outbox.amend(tx, f"reminder:{schedule.id}", outbox.blank)
    tx.delete(schedule)


def expire(tx: Transaction) -> None:
    tx.exec(delete(Schedule).where(col(Schedule.status) != Status.ACTIVE, col(Schedule.due) < now() - KEPT))
