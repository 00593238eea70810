"""The record of model calls: one row for each attempt, with its cost and none of its text."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, time

from sqlalchemy import Index
from sqlmodel import Field, col, func, select

from core.clock import now
from core.database import Row, Transaction
from core.people import Person


class ModelCall(Row, table=True):
    __table_args__ = (Index(None, "person_id", "at"),)

    person_id: int = Field(foreign_key="person.id")
    turn_id: int | None = Field(
        default=None, index=True, description="turns are a layer above, so it is no foreign key"
    )
    purpose: str
    model: str = Field(description="the name of its table in config.toml")
    tier: str
    at: datetime = Field(default_factory=now, description="when the attempt began")
    ms: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    outcome: str = Field(default="ok", description="ok, or a short cause")
    scope: str
    outside: bool = False
    private: bool = False


def of_turns(tx: Transaction, turn_ids: Collection[int]) -> Sequence[ModelCall]:
    query = select(ModelCall).where(col(ModelCall.turn_id).in_(turn_ids))
    return tx.exec(query.order_by(col(ModelCall.at), col(ModelCall.id))).all()


def spent_today(tx: Transaction, person: Person) -> int:
    """Tokens on cloud models since midnight in the person's zone."""
    midnight = datetime.combine(now().astimezone(person.tz).date(), time(), person.tz).astimezone(UTC)
    total = select(func.sum(ModelCall.tokens_in + ModelCall.tokens_out))
    spent = total.where(ModelCall.person_id == person.id, ModelCall.at >= midnight, ModelCall.tier == "cloud")
    return int(tx.exec(spent).one() or 0)
