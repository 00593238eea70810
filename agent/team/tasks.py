"""Tasks and their stages. Their rows, with their memos and artefacts, go 30 days after a task ends."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, Index, col, select

from agent.team.types import Snapshot, StageSpec, Strategy
from core.clock import now
from core.db.database import Transaction, choice
from core.db.lifecycle import Lifecycle
from core.i18n import Refusal
from core.labels import Labelled
from core.people import Placed

KEPT = timedelta(days=30)
BATCH = "task:"


class TaskState(StrEnum):
    OPENING = "opening"  # its topic is being made
    RUNNING = "running"
    PAUSED = "paused"
    DONE = "done"
    DECLINED = "declined"
    CANCELLED = "cancelled"


UNDER_WAY = TaskState.OPENING, TaskState.RUNNING, TaskState.PAUSED


class Task(Placed, Labelled, table=True):
    """A run of a workflow, or all that one turn has asked of other agents. Its person is the lead."""

    __tablename__ = "task"
    __table_args__ = (Index(None, "course", "chat_id"),)
    lifecycle = Lifecycle(
        kept="for 30 days after it ends",
        lock="everyone",
        on_forget="keep",
        order="last",  # ending a task posts what its steps and actions say, so those are blanked first
        holds="conversation",
        words=("title", "inputs"),
    )

    turn_id: int = Field(foreign_key="turn.id", unique=True, description="the root of all its turns")
    key: str | None = Field(default=None, unique=True, description="of what started it, so that it starts once")
    title: str
    workflow: str = ""
    inputs: dict[str, str] = Field(default={}, sa_type=JSON)
    strategy: Strategy = Field(default=Strategy.CLAIM, sa_type=choice(Strategy))
    course: TaskState = Field(default=TaskState.RUNNING, sa_type=choice(TaskState))
    own_topic: bool = False
    paused: datetime | None = None
    at: datetime = Field(default_factory=now)
    ended: datetime | None = Field(default=None, index=True)

    @property
    def about(self) -> str:
        return f"task:{self.id}"


class StageKind(StrEnum):
    WORK = "work"  # by one of the lead's agents
    CONTEST = "contest"  # by several, as its children, of whom one is chosen
    VOTE = "vote"
    ASK = "ask"  # a question to a person's agent, in their private context
    GATHER = "gather"  # the same question to several, as its children
    APPROVE = "approve"
    STEP = "step"  # of a plan, by the agent that made it
    PLAN = "plan"  # the end of those steps, which their maker waits for


class StageState(StrEnum):
    WAITING = "waiting"  # for the stages that it needs
    POOLED = "pooled"
    RUNNING = "running"
    DECIDING = "deciding"  # a person's button is needed
    DONE = "done"
    DRAFT = "draft"  # it hands on what there is
    DECLINED = "declined"
    SILENT = "silent"
    CANCELLED = "cancelled"


UNENDED = StageState.WAITING, StageState.POOLED, StageState.RUNNING, StageState.DECIDING


class Stage(Labelled, table=True):
    __tablename__ = "stage"
    __table_args__ = (Index(None, "progress", "person_id"),)
    lifecycle = Lifecycle(
        kept="as long as its task", lock="everyone", on_forget="keep", holds="conversation", words=("plan", "result")
    )

    task_id: int = Field(foreign_key="task.id", index=True)
    parent_id: int | None = Field(default=None, description="the contest or gathering that it is part of")
    name: str
    part: StageKind = Field(sa_type=choice(StageKind))
    plan: dict[str, Any] = Field(sa_type=JSON)
    progress: StageState = Field(default=StageState.WAITING, sa_type=choice(StageState))
    person_id: int = Field(foreign_key="person.id", index=True, description="whose agent does it")
    agent: str = ""
    model: str = ""
    path: list[str] = Field(default=[], sa_type=JSON, description="the agents that it came through")
    asker_id: int | None = Field(default=None, description="the call of ask_agent that waits for it")
    turn_id: int | None = Field(default=None, index=True)
    action_id: int | None = Field(default=None, description="on the card that it waits for")
    refused: list[str] = Field(default=[], sa_type=JSON, description="agents with no right to its data")
    tries: int = 0
    result: dict[str, Any] = Field(default={}, sa_type=JSON)
    at: datetime = Field(default_factory=now)
    started: datetime | None = None
    deadline: datetime | None = None

    @property
    def spec(self) -> StageSpec:
        return StageSpec.model_validate({key: self.plan[key] for key in StageSpec.model_fields if key in self.plan})

    @property
    def routes(self) -> list[str]:
        """A step's tools that are left to try, the present one first."""
        return list(self.plan.get("routes", ()))[self.tries :]

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot.model_validate(self.result)

    @property
    def is_over(self) -> bool:
        return self.progress not in UNENDED

    @property
    def is_late(self) -> bool:
        return bool(self.deadline and self.deadline <= now())


def of_turn(tx: Transaction, root_id: int) -> Task | None:
    return tx.exec(select(Task).where(Task.turn_id == root_id)).first()


def stages(tx: Transaction, task: Task) -> list[Stage]:
    return list(tx.exec(select(Stage).where(Stage.task_id == task.id).order_by(col(Stage.id))))


def under_way(tx: Transaction, *conditions: Any) -> Sequence[Task]:
    return tx.exec(select(Task).where(col(Task.course).in_(UNDER_WAY), *conditions).order_by(col(Task.id))).all()


def batch(task: Task, stage: Stage) -> str:
    """For the action on a stage's card. It names the root, which is how its outcome wakes the task."""
    return f"{BATCH}{task.turn_id}:{stage.id}"


def deciding(tx: Transaction, action_id: int | None) -> tuple[Task, Stage]:
    """The stage that waits for this action's card."""
    query = select(Task, Stage).join(Stage).where(Stage.progress == StageState.DECIDING, Stage.action_id == action_id)
    if not action_id or not (found := tx.exec(query).first()):
        raise Refusal("Nothing is waiting for that.")
    return found
