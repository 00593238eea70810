"""Conversations, turns and steps. A turn is these rows and nothing else. They are kept until forgotten."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, Index, UniqueConstraint, bindparam, col, delete, exists, or_, select
from typing_extensions import TypedDict

from confirmations.actions import OPEN, Action
from core.clock import now
from core.db.among import among
from core.db.database import Row, Transaction, choice
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.i18n import FORGOTTEN, blanked
from core.labels import Labelled, RowSet
from core.people import FIRST_AGENT, Person, Place, Placed, locks_in, placed

RUNNABLE = "turn"  # a conversation has work
HALTED = "halt"  # whoever is advancing this turn can give up
CHANGED = "family"  # a turn under this root has ended, or has to wait
BEAT = timedelta(seconds=15)  # between the signs of life of a turn that nobody watches
MISSED_BEATS = 3  # in a row, after which a turn counts as stuck
REFOLDED = 80  # the most turns that a dropped summary is made again from


class TurnState(StrEnum):
    """Where a turn stands. `Turn` shows the moves."""

    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting"  # for a button or another agent
    HELD = "held"  # by its task: it is paused, or is the root of a workflow
    PAUSED = "paused"  # at a limit, offering Continue
    FAILED = "failed"  # offering Retry
    STOPPED = "stopped"
    DONE = "done"


LIVE = TurnState.QUEUED, TurnState.RUNNING, TurnState.WAITING, TurnState.HELD


class Trigger(StrEnum):
    """What started a turn."""

    MESSAGE = "message"
    REMINDER = "reminder"
    JOB = "job"  # a schedule or a rule, with nobody watching
    REPORT = "report"  # of a job or a workflow that has ended
    RELAY = "relay"  # a message between two members, which asks no model
    UNDO = "undo"  # the person undid or redid a change, which asks no model
    WORKFLOW = "workflow"  # the root of its stages, which asks no model itself
    TASK = "task"
    TRIAL = "trial"  # a candidate or a vote, which only reads, since most are thrown away
    QUESTION = "question"  # from another person's agent


class Conversation(Placed, table=True):
    """One person's talk with one of their agents, in one chat or topic. Its turns run one at a time."""

    __tablename__ = "conversation"
    __table_args__ = (UniqueConstraint("chat_id", "topic", "person_id", "agent", "for_tasks"),)
    lifecycle = Lifecycle(kept="for good: a few rows for each member", on_link="keep", on_forget="keep")

    agent: str = FIRST_AGENT
    bound: bool = Field(default=False, description="this agent answers here, whichever the person has switched to")
    for_tasks: bool = Field(default=False, description="its turns have no history, and speak to no person")
    era: int = Field(default=0, description="raised by /new; a turn sees only turns of its own era")
    fresh_after: int = Field(default=0, description="the newest turn at /new; others' posts up to it are left out")
    off_record: bool = False
    private: bool = False

    @property
    def thread(self) -> str:
        """The name under which memory files its episodes."""
        return self.place.thread


class Turn(Row, table=True):
    """One request, and all the work of answering it. Its steps and actions are rows of their own.

    from              to        when
    (new)             QUEUED    a message, a job or a task begins it
    QUEUED            RUNNING   the engine enters it
    RUNNING           WAITING   a call needs a button, or another agent
    WAITING           RUNNING   its calls have closed
    RUNNING           HELD      its task is paused; it runs again when the task goes on
    RUNNING           DONE      the model answers with no call
    RUNNING           PAUSED    it reaches a limit
    RUNNING           FAILED    no model answers, or something breaks
    PAUSED, FAILED    RUNNING   Continue or Retry is pressed
    any of `LIVE`     STOPPED   /stop, a card that expires or is withdrawn, or a denied consent to the cloud

    A reminder, a report or a relay is DONE from the start, and a workflow's root is HELD until its stages end.
    """

    __tablename__ = "turn"
    __table_args__ = (
        Index("ix_turn_live", "phase", "conversation_id"),
        Index(None, "conversation_id", "era", "folded"),
    )
    lifecycle = Lifecycle(kept="for good, as history")

    # Where it stands in its conversation.
    conversation_id: int = Field(foreign_key="conversation.id")
    era: int
    folded: bool = Field(default=False, description="the summary stands for it")

    # What started it.
    trigger: Trigger = Field(sa_type=choice(Trigger))
    parent_id: int | None = Field(default=None, foreign_key="turn.id", description="the turn that started it")
    root_id: int | None = Field(default=None, foreign_key="turn.id", index=True, description="empty for a root")

    # Its state, and who may write to it.
    phase: TurnState = Field(default=TurnState.QUEUED, sa_type=choice(TurnState))
    epoch: int = Field(default=0, description="raising it ends every earlier lease")
    preview: str = Field(default="", description="the platform's id of the message that shows its draft")

    # What it may spend and use.
    counted_after: int = Field(default=0, description="limits count the steps after this one; Continue moves it")
    counted_from: datetime = Field(default_factory=now, description="the same for a whole chain, at its root")
    rights: list[str] | None = Field(default=None, sa_type=JSON, description="the tools of the agents before it")
    payer_id: int | None = Field(default=None, description="whose budget it spends, if not its own person's")
    model: str = Field(default="", description="in place of its agent's")
    job: str = Field(
        default="", index=True, description="the schedule or task whose own grants hold, in place of the chat's"
    )

    # Privacy.
    off_record: bool = False
    released: bool = Field(default=False, description="a cloud model has had its private rows, by a button")

    # How it went.
    beat: datetime | None = Field(default=None, description="its last sign of life, while it is being advanced")
    restarts: int = Field(default=0, description="the processes in a row that took it up and did not live to finish")
    reason: str = Field(default="", description="why a child turn did not finish")
    at: datetime = Field(default_factory=now)
    ended: datetime | None = None

    @property
    def about(self) -> str:
        """The key of the message that offers Continue or Retry for it."""
        return f"turn:{self.id}:{self.epoch}"


class Medium(TypedDict):
    """A picture or a recording that came with a message."""

    path: str
    kind: str
    spoken: bool  # it is the sender's own voice note
    read: bool


class Recalled(TypedDict):
    """An item of memory that a model was given unasked."""

    sources: list[str]
    why: list[str]


class Step(Labelled, table=True):
    """A person's message, or a model's answer."""

    __tablename__ = "step"
    lifecycle = Lifecycle(
        kept="for good, as history",
        on_forget="keep",
        holds="conversation",
        words=("text", "context", "calls", "replay", "media"),
    )

    turn_id: int = Field(foreign_key="turn.id", index=True)
    from_model: bool
    text: str
    context: str = Field(default="", description="what the message carried beside the person's words")
    message: str = Field(default="", description="the platform's id of the person's message")
    reasons: list[str] = Field(default=[], sa_type=JSON, description="why a person's message is private")
    media: list[Medium] = Field(default=[], sa_type=JSON)
    recalled: list[Recalled] = Field(default=[], sa_type=JSON)
    calls: list[dict[str, Any]] = Field(default=[], sa_type=JSON)
    replay: dict[str, Any] = Field(default={}, sa_type=JSON)
    at: datetime = Field(default_factory=now)

    @property
    def key(self) -> str:
        """Its name in a label's sources, which is also the batch of its calls."""
        return f"step:{self.id}"


class Summary(Labelled, table=True):
    """What the folded turns of a conversation came to. Each new one replaces the last."""

    __tablename__ = "summary"
    lifecycle = Lifecycle(kept="until the next replaces it", holds="memory", words=("text",))

    conversation_id: int = Field(foreign_key="conversation.id", unique=True)
    era: int
    text: str


class LeaseLost(Exception):
    """The turn was stopped, or entered again, since this lease was issued."""


@dataclass(frozen=True)
class TurnLease:
    """The right to write to a turn, which lasts until the turn's epoch is raised."""

    turn_id: int
    epoch: int

    def check(self, tx: Transaction) -> Turn:
        """Return the turn, locked, or raise LeaseLost. Every write to a turn begins here."""
        turn = tx.fetch(Turn, self.turn_id, lock=True)
        if turn.epoch != self.epoch:
            raise LeaseLost
        return turn


_CONVERSATION_AT = Prepared(
    select(Conversation)
    .filter_by(chat_id=bindparam("chat"), topic=bindparam("topic"), person_id=bindparam("person"), for_tasks=False)
    .where(col(Conversation.bound) | (col(Conversation.agent) == bindparam("agent")))
    .order_by(col(Conversation.bound).desc())
)


def conversation_at(tx: Transaction, person: Person, place: Place) -> Conversation:
    """Return the conversation with the agent that is bound to this place, or else with the person's current one."""
    here = {"chat": place.chat_id, "topic": place.topic, "person": person.id, "agent": person.agent}
    return _CONVERSATION_AT.first(tx, **here) or conversation_with(tx, person, place, person.agent)


def conversation_with(
    tx: Transaction, person: Person, place: Place, agent: str, for_tasks: bool = False
) -> Conversation:
    """Return the conversation with this agent here, making it if it is new."""
    columns: dict[str, Any] = placed(person, place) | {"agent": agent, "for_tasks": for_tasks}
    return tx.exec(select(Conversation).filter_by(**columns)).first() or tx.insert(Conversation(**columns))


def workplace(tx: Transaction, person: Person, place: Place, agent: str) -> Conversation:
    """Return the conversation where an agent's child turns queue, so that they hold up no talk with it."""
    return conversation_with(tx, person, place, agent=agent, for_tasks=True)


def begin(tx: Transaction, conversation: Conversation, trigger: Trigger, parent: Turn | None = None) -> Turn:
    """Queue a new turn. A child takes on its parent's job, rights and privacy."""
    turn = Turn(
        conversation_id=conversation.id, era=conversation.era, trigger=trigger, off_record=conversation.off_record
    )
    if parent:
        turn.parent_id = parent.id
        turn.root_id = parent.root_id or parent.id
        turn.job = parent.job
        turn.off_record = parent.off_record
        turn.rights = parent.rights
        turn.released = parent.released and trigger != Trigger.QUESTION
    tx.signal(RUNNABLE, conversation.id)
    return tx.insert(turn)


_HAS_WORK = (
    col(Turn.phase).in_(LIVE),
    Turn.phase != TurnState.HELD,
    or_(Turn.phase != TurnState.WAITING, ~exists().where(col(Action.turn_id) == Turn.id, col(Action.state).in_(OPEN))),
)
_RUNNABLE = Prepared(
    select(Turn.id).where(*_HAS_WORK, Turn.conversation_id == bindparam("conversation")).order_by(col(Turn.id))
)


def runnable(tx: Transaction, conversation_id: int) -> Sequence[int]:
    """Return the ids of a conversation's turns that can go on, the oldest first."""
    return _RUNNABLE.all(tx, conversation=conversation_id)


def with_work(tx: Transaction) -> list[int]:
    """Return the ids of the conversations that have a turn to advance, the one that has waited longest first."""
    query = select(Turn.conversation_id).where(*_HAS_WORK).order_by(col(Turn.id))
    return list(dict.fromkeys(tx.exec(query)))


def locks_of(tx: Transaction, conversation_id: int) -> list[str]:
    """Return the locks that a conversation's turns take."""
    conversation = tx.fetch(Conversation, conversation_id)
    return locks_in(tx.fetch(Person, conversation.person_id), conversation.chat_id)


def enter(tx: Transaction, turn: Turn) -> TurnLease:
    """Mark a turn as running, and return its only valid lease. Raises LeaseLost if it has ended or is held."""
    if turn.phase not in LIVE or turn.phase == TurnState.HELD:
        raise LeaseLost
    tx.change(turn, phase=TurnState.RUNNING, epoch=turn.epoch + 1, beat=now())
    return TurnLease(turn.id, turn.epoch)


def beat(tx: Transaction, lease: TurnLease) -> None:
    """Record that a turn is still being advanced."""
    lease.check(tx).beat = now()


def interrupt(tx: Transaction, turn: Turn) -> None:
    """Have a turn read its rows afresh before it goes on."""
    turn.epoch += 1
    turn.beat = None
    tx.signal(HALTED, turn.id)
    tx.signal(RUNNABLE, turn.conversation_id)


def reopen(tx: Transaction, turn: Turn) -> None:
    """Let a paused or failed turn go on, with its limits counted afresh."""
    last = tx.exec(select(Step.id).where(Step.turn_id == turn.id).order_by(col(Step.id).desc())).first()
    turn.phase = TurnState.RUNNING
    turn.ended = None
    turn.folded = False
    turn.beat = None
    turn.counted_after = last or 0
    turn.counted_from = now()
    tx.signal(RUNNABLE, turn.conversation_id)


def live(tx: Transaction, *conditions: Any) -> Sequence[Turn]:
    """Return the turns that have not ended and meet these conditions, the oldest first."""
    query = select(Turn).join(Conversation).where(col(Turn.phase).in_(LIVE), *conditions)
    return tx.exec(query.order_by(col(Turn.id))).all()


def latest(tx: Transaction, *conditions: Any) -> Turn | None:
    """Return the newest turn of a message, a workflow or a job that meets these conditions."""
    asked_for = col(Turn.trigger).in_((Trigger.MESSAGE, Trigger.WORKFLOW, Trigger.JOB))
    query = select(Turn).join(Conversation).where(asked_for, *conditions)
    return tx.exec(query.order_by(col(Turn.id).desc()).limit(1)).first()


def of_person(tx: Transaction, person: Person, turn_id: int) -> Turn | None:
    """Return the turn with this id, if it is this person's."""
    return tx.exec(
        select(Turn).join(Conversation).where(Turn.id == turn_id, Conversation.person_id == person.id)
    ).first()


_UNDER_ROOT = Prepared(select(Turn).where(Turn.root_id == bindparam("root")).order_by(col(Turn.id)))


def family(tx: Transaction, first: Turn) -> list[Turn]:
    """Return a turn, and all that it has started, however indirectly."""
    found = {first.id: first}
    for turn in _UNDER_ROOT.all(tx, root=first.root_id or first.id):
        if turn.parent_id in found:
            found[turn.id] = turn
    return list(found.values())


_STEPS = Prepared(select(Step).where(among(Step.turn_id, "turns")).order_by(col(Step.id)))


def steps(tx: Transaction, turn_ids: Sequence[int]) -> Sequence[Step]:
    """Return the steps of these turns, in order."""
    return _STEPS.all(tx, turns=turn_ids)


@Step.lifecycle.when_erased
def _blank_steps(tx: Transaction, found: RowSet) -> None:
    """Take the words out of steps. They keep their shape, so that the history stays valid."""
    for step in found.load(tx, Step):
        if step.text or not step.calls:
            step.text = FORGOTTEN
        step.context = ""
        step.media = []
        step.replay = {}
        step.calls = [
            call | {"arguments": blanked(call["arguments"]), "fault": "", "replay": {}} for call in step.calls
        ]


@Summary.lifecycle.when_erased
def _unfold_summaries(tx: Transaction, found: RowSet) -> None:
    for summary in found.load(tx, Summary):
        unfold(tx, summary.conversation_id)


@Conversation.lifecycle.when_linked
def _move_conversations(tx: Transaction, gone: Person, kept: Person) -> None:
    """Move each conversation, unless the first account has one with the same agent in the same place."""
    both = tx.exec(select(Conversation).where(col(Conversation.person_id).in_((gone.id, kept.id)))).all()
    taken = {(talk.place, talk.agent, talk.for_tasks) for talk in both if talk.person_id == kept.id}
    for talk in both:
        if (talk.place, talk.agent, talk.for_tasks) not in taken:
            talk.person_id = kept.id


def begin_era(tx: Transaction, conversation: Conversation) -> None:
    """Have a conversation start with no history, and on the record."""
    drop_summary(tx, conversation.id)
    conversation.era += 1
    conversation.fresh_after = tx.exec(select(Turn.id).order_by(col(Turn.id).desc()).limit(1)).first() or 0
    conversation.off_record = False


def summary_of(tx: Transaction, conversation: Conversation) -> Summary | None:
    """Return a conversation's summary since the last /new, if it has one."""
    return tx.exec(select(Summary).filter_by(conversation_id=conversation.id, era=conversation.era)).first()


def drop_summary(tx: Transaction, conversation_id: int) -> None:
    """Delete a conversation's summary. The turns that it stood for stay folded."""
    tx.exec(delete(Summary).filter_by(conversation_id=conversation_id))


def unfold(tx: Transaction, conversation_id: int) -> None:
    """Drop a summary, and have the next one made from the newest turns that it stood for."""
    if tx.exec(select(Summary.id).filter_by(conversation_id=conversation_id)).first():
        drop_summary(tx, conversation_id)
        folded = select(Turn).filter_by(conversation_id=conversation_id, folded=True).order_by(col(Turn.id).desc())
        for turn in tx.exec(folded.limit(REFOLDED)).all():
            turn.folded = False
