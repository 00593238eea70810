"""Conversations, turns and steps. A turn is these rows and nothing else. They are kept for good."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, Index, UniqueConstraint, bindparam, col, exists, or_, select

from confirmations.actions import OPEN, Action
from core.clock import now
from core.database import Row, Transaction, choice
from core.labels import Label, Labelled
from core.people import Person, Place, Placed, placed
from memory import episodes

RUNNABLE = "turn"  # a conversation has work
HALTED = "halt"  # whoever is advancing this turn can give up
FIRST_AGENT = "main"


class Phase(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting"  # for a button
    PAUSED = "paused"  # at a limit, offering Continue
    FAILED = "failed"  # offering Retry
    STOPPED = "stopped"
    DONE = "done"


LIVE = Phase.QUEUED, Phase.RUNNING, Phase.WAITING


class Trigger(StrEnum):
    MESSAGE = "message"
    REMINDER = "reminder"


class Conversation(Placed, table=True):
    __table_args__ = (UniqueConstraint("chat_id", "topic", "person_id", "agent"),)

    agent: str = FIRST_AGENT
    era: int = Field(default=0, description="raised by /new; a turn sees only turns of its own era")


class Turn(Row, table=True):
    __table_args__ = (Index("ix_turn_live", "phase", "conversation_id"),)

    conversation_id: int = Field(foreign_key="conversation.id", index=True)
    era: int
    trigger: Trigger = Field(sa_type=choice(Trigger))
    parent_id: int | None = Field(default=None, foreign_key="turn.id", description="the turn that started it")
    root_id: int | None = Field(default=None, foreign_key="turn.id", index=True, description="empty for a root")
    phase: Phase = Field(default=Phase.QUEUED, sa_type=choice(Phase))
    epoch: int = 0
    counted_after: int = Field(default=0, description="limits count the steps after this one; Continue moves it")
    at: datetime = Field(default_factory=now)
    ended: datetime | None = None

    @property
    def about(self) -> str:
        return f"turn:{self.id}:{self.epoch}"


class Step(Labelled, table=True):
    """A person's message, or a model's answer."""

    turn_id: int = Field(foreign_key="turn.id", index=True)
    from_model: bool
    text: str
    context: str = Field(default="", description="what the message carried beside the person's words")
    calls: list[dict[str, Any]] = Field(default_factory=list, sa_type=JSON)
    replay: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    at: datetime = Field(default_factory=now)

    @property
    def key(self) -> str:
        return f"step:{self.id}"


class Overtaken(Exception):
    """The turn was stopped, or entered again, since this ticket was issued."""


@dataclass(frozen=True)
class Ticket:
    turn_id: int
    epoch: int

    def hold(self, tx: Transaction) -> Turn:
        """Every write to a turn begins here."""
        if (turn := tx.get_one(Turn, self.turn_id, with_for_update=True)).epoch != self.epoch:
            raise Overtaken
        return turn


def conversation_at(tx: Transaction, person: Person, place: Place) -> Conversation:
    query = select(Conversation).where(Conversation.chat_id == place.chat_id, Conversation.topic == place.topic)
    found = tx.exec(query.where(Conversation.person_id == person.id, Conversation.agent == FIRST_AGENT)).first()
    return found or tx.insert(Conversation(**placed(person, place)))


def begin(tx: Transaction, conversation: Conversation, trigger: Trigger, parent: Turn | None = None) -> Turn:
    turn = Turn(conversation_id=conversation.id, era=conversation.era, trigger=trigger)
    if parent:
        turn.parent_id, turn.root_id = parent.id, parent.root_id or parent.id
    tx.signal(RUNNABLE, conversation.id)
    return tx.insert(turn)


def hear(tx: Transaction, person: Person, place: Place, words: str, context: str, outside: bool) -> None:
    """Take a message. Those that come before a turn begins are answered together."""
    conversation = conversation_at(tx, person, place)
    query = select(Turn).where(Turn.phase == Phase.QUEUED, Turn.conversation_id == conversation.id)
    turn = tx.exec(query.where(Turn.era == conversation.era)).first() or begin(tx, conversation, Trigger.MESSAGE)
    label = Label(place.scope(person), outside)
    step = tx.insert(Step(turn_id=turn.id, from_model=False, text=words, context=context, **label.columns()))
    if words:
        episodes.add(tx, replace(step.label, outside=False), step.key, person.name, words)
    if context:
        episodes.add(tx, step.label, f"{step.key}:context", person.name, context)


def note_reminder(tx: Transaction, person: Person, place: Place, text: str, label: Label) -> None:
    """Put a delivered reminder in the history, as a turn that needed no model."""
    turn = begin(tx, conversation_at(tx, person, place), Trigger.REMINDER)
    turn.phase, turn.ended = Phase.DONE, now()
    tx.add(Step(turn_id=turn.id, from_model=True, text=text, **label.columns()))


_RUNNABLE = (
    select(Turn.id)
    .where(col(Turn.phase).in_(LIVE), Turn.conversation_id == bindparam("conversation"))
    .where(
        or_(Turn.phase != Phase.WAITING, ~exists().where(col(Action.turn_id) == Turn.id, col(Action.state).in_(OPEN)))
    )
    .order_by(col(Turn.id))
)


def runnable(tx: Transaction, conversation_id: int) -> Sequence[int]:
    return tx.exec(_RUNNABLE, params={"conversation": conversation_id}).all()


def enter(turn: Turn) -> Ticket:
    if turn.phase not in LIVE:
        raise Overtaken
    turn.phase, turn.epoch = Phase.RUNNING, turn.epoch + 1
    return Ticket(turn.id, turn.epoch)


def reopen(tx: Transaction, turn: Turn) -> None:
    """Let a paused or failed turn go on, with its limits counted afresh."""
    last = tx.exec(select(Step.id).where(Step.turn_id == turn.id).order_by(col(Step.id).desc())).first()
    turn.phase, turn.ended, turn.counted_after = Phase.RUNNING, None, last or 0
    tx.signal(RUNNABLE, turn.conversation_id)


def live(tx: Transaction, *conditions: Any) -> Sequence[Turn]:
    query = select(Turn).join(Conversation).where(col(Turn.phase).in_(LIVE), *conditions)
    return tx.exec(query.order_by(col(Turn.id))).all()


def latest(tx: Transaction, *conditions: Any) -> Turn | None:
    query = select(Turn).join(Conversation).where(Turn.trigger != Trigger.REMINDER, col(Turn.parent_id).is_(None))
    return tx.exec(query.where(*conditions).order_by(col(Turn.id).desc()).limit(1)).first()


def of_person(tx: Transaction, person: Person, turn_id: int) -> Turn | None:
    return tx.exec(
        select(Turn).join(Conversation).where(Turn.id == turn_id, Conversation.person_id == person.id)
    ).first()


def family(tx: Transaction, root: Turn) -> list[Turn]:
    return [root, *tx.exec(select(Turn).where(Turn.root_id == root.id).order_by(col(Turn.id)))]


def steps(tx: Transaction, turn_ids: Sequence[int]) -> Sequence[Step]:
    return tx.exec(select(Step).where(col(Step.turn_id).in_(turn_ids)).order_by(col(Step.id))).all()
