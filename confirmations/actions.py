"""An action is one call of a tool, from proposal to outcome. Rows are kept for good, as part of their turn."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, Index, bindparam, col, func, select, update

from confirmations import audit
from confirmations.audit import AuditKind
from core import outbox
from core.clock import now
from core.db.among import among
from core.db.database import Transaction, choice
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.i18n import FORGOTTEN, blanked, clip
from core.labels import Label, Labelled, RowSet
from core.people import Person, Place, Placed, placed
from tools.api import Effect

# Signals.
READY = "gate"  # a batch has something to do
SETTLED = "batch"  # an action of this batch, which belongs to no turn, has its outcome
STOPPED = "stopped action"  # this running action is no longer wanted
CLOSED = "action"  # one of this conversation's actions has its outcome

# How a stored batch begins.
CONSENT_BATCH = "release:"  # a card that asks for consent to the cloud
REDO_BATCH = "redo:"  # a call that is made again; the undone action's id follows


class ActionState(StrEnum):
    """How far an action has got. `Action` shows the moves."""

    PROPOSED = "proposed"
    PENDING = "pending"
    APPROVED = "approved"
    RUNNING = "running"
    AWAITING = "awaiting"  # another agent
    DONE = "done"
    FAILED = "failed"
    UNKNOWN = "unknown"
    REFUSED = "refused"
    DENIED = "denied"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"
    UNDONE = "undone"


AT_THE_GATE = ActionState.PROPOSED, ActionState.PENDING, ActionState.APPROVED, ActionState.RUNNING
OPEN = *AT_THE_GATE, ActionState.AWAITING


class Purpose(StrEnum):
    """What started the work. Code sets it, never a model."""

    REQUEST = "request"
    COMMAND = "command"
    TASK = "task"
    JOB = "job"
    QUESTION = "question"  # from another person


class ReaskReason(StrEnum):
    """Why an action cannot simply run, though it was approved."""

    CHANGED = "changed"
    UNKNOWN = "unknown"
    STOPPED = "stopped"  # while it ran


class Action(Placed, Labelled, table=True):
    """One call of a tool. Each move is one transaction, so a crash leaves it in one of these states.

    PROPOSED  → REFUSED (invalid or blocked), APPROVED (by the policy or a grant), or PENDING (on a card)
    PENDING   → APPROVED, DENIED or EXPIRED; PROPOSED if the person edits it
    APPROVED  → RUNNING; PROPOSED if its target has changed or its grant is gone
    RUNNING   → DONE, FAILED, UNKNOWN, or AWAITING (another agent, whose answer ends it).
                After a crash: APPROVED if it is safe to run again, PROPOSED if nobody can tell
    DONE      → UNDONE

    An open action that is not running can also be WITHDRAWN, or REFUSED because a change before it was not made.
    """

    __tablename__ = "action"
    __table_args__ = (Index("ix_action_use", "person_id", "tool", "started"),)
    lifecycle = Lifecycle(
        kept="for good, as history",
        on_forget="keep",
        holds="conversation",
        words=("arguments", "note", "target", "area", "result"),
    )

    # Who asked, and why.
    key: str = Field(default_factory=lambda: secrets.token_hex(12))
    batch: str = Field(index=True, description="the calls of one step: they run in order and share a card")
    turn_id: int | None = Field(default=None, index=True)
    conversation_id: int | None = None
    agent: str = ""
    purpose: Purpose = Field(sa_type=choice(Purpose))
    note: str = Field(default="", description="how the request began, which the card gives as the reason")
    job: str = Field(default="", description="the key of the schedule that it runs for")
    off_record: bool = False

    # The call.
    tool: str
    app: str = ""
    arguments: dict[str, Any] = Field(sa_type=JSON)
    restored: bool = Field(default=False, description="its arguments hold a value that the model knew as a placeholder")
    undoes: int | None = Field(default=None, description="the action that this one reverses")

    # What the tool and its preview say of it.
    effect: Effect | None = Field(default=None, sa_type=choice(Effect))
    title: str = ""
    target: str = ""
    version: str = Field(default="", description="of the target, when the person was asked")
    shown: str = Field(default="", description="a hash of what its card showed")
    area: str = Field(default="", description="what Always would cover; empty where there is no Always")
    undoable: bool = False
    kept_from_group: bool = Field(default=False, description="its card is private, so the group gets no part of it")

    # How far it has got, and on whose authority.
    state: ActionState = Field(default=ActionState.PROPOSED, sa_type=choice(ActionState), index=True)
    doubt: ReaskReason | None = Field(default=None, sa_type=choice(ReaskReason), description="why it asks again")
    approval_id: int | None = Field(default=None, index=True)
    grant_id: int | None = None
    at: datetime = Field(default_factory=now)
    started: datetime | None = None
    ended: datetime | None = None

    # What came of it.
    result: str = ""
    result_outside: bool = Field(default=False, description="the result itself is outside text, not only its label")
    result_members: list[int] = Field(default=[], sa_type=JSON, description="whose words the result itself holds")
    reasons: list[str] = Field(default=[], sa_type=JSON, description="why its result is private")
    result_doubts: dict[str, list[str]] = Field(default={}, sa_type=JSON, description="why it may be wrong, by subject")
    told: bool = Field(default=False, description="the person has had its receipt")

    @property
    def is_open(self) -> bool:
        """Whether it has no outcome yet."""
        return self.state in OPEN

    @property
    def context(self) -> str:
        """What a grant is tied to. One for a chat does not hold for a job, which runs with nobody watching."""
        return f"job:{self.job}" if self.job else self.place.context

    @property
    def is_change(self) -> bool:
        """Whether it changes more than the bot's own notes."""
        return self.effect in (Effect.WRITE, Effect.IRREVERSIBLE)

    @property
    def can_be_undone(self) -> bool:
        """Whether it stands, and its tool can reverse it."""
        return self.undoable and self.state == ActionState.DONE

    @property
    def is_redo(self) -> bool:
        """Whether it makes an undone call again."""
        return self.batch.startswith(REDO_BATCH)

    @property
    def public_target(self) -> str:
        """Its target, as the chat that it was asked for in may see it."""
        return "…" if self.kept_from_group else self.target

    @property
    def public_result(self) -> str:
        """Its result, as the chat that it was asked for in may see it."""
        return "…" if self.kept_from_group else self.result

    @property
    def result_for_model(self) -> str:
        """Its result, as a model may read it. In a group, the model could repeat what a private change says."""
        if self.kept_from_group and self.is_change and self.state in (ActionState.DONE, ActionState.UNDONE):
            return "Done. The details are in the person's direct chat."
        return self.result

    @property
    def authority(self) -> str:
        """What let it run: a button, a grant or the policy."""
        if self.approval_id:
            return "button"
        return "grant" if self.grant_id else "policy"


@dataclass(frozen=True)
class CallOrigin:
    """Who wants some calls made, where and why."""

    person: Person
    place: Place
    label: Label
    batch: str
    purpose: Purpose
    note: str
    agent: str = ""
    turn_id: int | None = None
    conversation_id: int | None = None
    off_record: bool = False
    job: str = ""


def propose(tx: Transaction, origin: CallOrigin, tool: str, arguments: dict[str, Any]) -> Action:
    """Store a call, and wake the gate for its batch."""
    action = Action(
        tool=clip(tool, 64),
        arguments=arguments,
        batch=origin.batch,
        turn_id=origin.turn_id,
        conversation_id=origin.conversation_id,
        agent=origin.agent,
        purpose=origin.purpose,
        note=clip(origin.note, 120),
        job=origin.job,
        off_record=origin.off_record,
        **placed(origin.person, origin.place),
        **origin.label.columns(),
    )
    tx.signal(READY, origin.batch)
    return tx.insert(action)


def command(
    tx: Transaction, person: Person, place: Place, words: str, tool: str, /, *drawn_from: Label, **arguments: object
) -> Action:
    """Have a tool run for a command. The person is sent its result."""
    label = place.label(person).joined(*drawn_from)
    origin = CallOrigin(
        person, place, label, batch=f"command:{secrets.token_hex(8)}", purpose=Purpose.COMMAND, note=words
    )
    return propose(tx, origin, tool, arguments)


def close(tx: Transaction, action: Action, state: ActionState, result: str) -> None:
    """Give an action its outcome, put that on record, and wake whatever waits for it."""
    action.state = state
    action.result = result
    action.ended = now()
    is_data = action.effect == Effect.READ and state == ActionState.DONE  # the person's, which stays out of the log
    log(tx, action, AuditKind(state), outcome="" if is_data else result)
    if action.conversation_id:
        tx.signal(CLOSED, action.conversation_id)
    else:
        tx.signal(SETTLED, action.batch)


def _blank(tx: Transaction, action: Action) -> None:
    """Take the words out of an action. What stays says which tool it was, and how it ended."""
    action.arguments = blanked(action.arguments)
    action.result = FORGOTTEN
    action.result_doubts = {}
    action.undoable = False
    action.note = action.target = action.area = action.version = action.shown = ""
    if action.approval_id:
        outbox.amend(tx, f"approval:{action.approval_id}", outbox.blank)


@Action.lifecycle.when_erased
def _blank_found(tx: Transaction, found: RowSet) -> None:
    for action in found.load(tx, Action):
        _blank(tx, action)


@Action.lifecycle.when_linked
def _end_undo(tx: Transaction, gone: Person, kept: Person) -> None:
    """Take Undo from the second account's actions, whose files are about to move."""
    tx.exec(update(Action).filter_by(person_id=gone.id).values(undoable=False))


def log(tx: Transaction, action: Action, kind: AuditKind, outcome: str = "", **more: object) -> None:
    """Add an entry about an action to the audit log."""
    audit.record(
        tx,
        action.person_id,
        kind,
        action.tool,
        target=clip(action.target, 300),
        where=action.place.context,
        why=action.purpose,
        note=action.note,
        app=action.app,
        agent=action.agent,
        turn=action.turn_id,
        action=action.id,
        undoes=action.undoes,
        by=action.authority if action.started else "",
        outcome=clip(outcome, 300),
        **more,
    )


def unfinished(tx: Transaction, *conditions: Any) -> Sequence[Action]:
    """Return the open actions that meet the conditions, oldest first."""
    return tx.exec(select(Action).where(col(Action.state).in_(OPEN), *conditions).order_by(col(Action.id))).all()


def batches_with_work(tx: Transaction) -> list[str]:
    """Return the batches that can go on, as they wait for no button and no other agent."""
    found: dict[str, None] = {}
    waiting = set()
    at_the_gate = select(Action.batch, Action.state).where(col(Action.state).in_(AT_THE_GATE))
    for batch, state in tx.exec(at_the_gate.order_by(col(Action.id))):
        if state == ActionState.PENDING:
            waiting.add(batch)
        elif state == ActionState.PROPOSED or batch not in waiting:
            found[batch] = None
    return list(found)


_OF_BATCH = Prepared(
    select(Action)
    .where(Action.batch == bindparam("batch"), col(Action.state).in_(AT_THE_GATE))
    .order_by(col(Action.id))
)
_OF_TURNS = Prepared(select(Action).where(among(Action.turn_id, "turns")).order_by(col(Action.id)))


def of_batch(tx: Transaction, batch: str) -> Sequence[Action]:
    """Return the actions of a batch that the gate has still to see to."""
    return _OF_BATCH.all(tx, batch=batch)


def of_turns(tx: Transaction, turn_ids: Sequence[int]) -> Sequence[Action]:
    """Return all actions of these turns, oldest first."""
    return _OF_TURNS.all(tx, turns=turn_ids)


def last_uses(tx: Transaction, person_id: int) -> dict[str, datetime]:
    """Return when a person last ran each tool."""
    query = (
        select(Action.tool, func.max(Action.started)).where(Action.person_id == person_id).group_by(col(Action.tool))
    )
    return {tool: at for tool, at in tx.exec(query) if at}
