"""The tools with which a task's agents use its artefacts, the runner that wakes tasks, and how tasks go.

A task is woken whenever one of its turns or cards has moved, or its time has come.
"""

import logging
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated

from pydantic import Field
from sqlalchemy import bindparam
from sqlmodel import col, delete, func, select, update

from agent import turns
from agent.team import artefacts, delegation, handover, plans, runner, task_tools, tasks, workflow_runs
from agent.team.artefacts import Artefact
from agent.team.messages import AgentMessage
from agent.team.tasks import BATCH, KEPT, UNENDED, Stage, StageKind, Task, TaskState
from agent.turns import BEAT, MISSED_BEATS, Turn, TurnState
from confirmations import actions
from confirmations.actions import Action
from core import outbox
from core.background import BackgroundTasks, KeyedWorkers
from core.channel import Channel, Moved, Rejected, TryLater, Unreachable
from core.clock import now
from core.db.database import UNAVAILABLE, Database, Transaction
from core.db.prepared import Prepared
from core.i18n import FORGOTTEN, Refusal, translatable
from core.labels import RowSet
from core.people import Chat
from tools.api import App, Context, Effect, Number, Result, TurnKind, tool
from tools.registry import ToolRegistry

Name = Annotated[str, Field(min_length=1, max_length=100)]
log = logging.getLogger(__name__)


def _task(tx: Transaction, ctx: Context) -> Task:
    turn = tx.get(Turn, tx.fetch(Action, ctx.action_id).turn_id)
    if not turn or not (task := tasks.of_turn(tx, turn.root_id or turn.id)) or task.scope != ctx.label.scope:
        raise Refusal("Artefacts belong to a task, and this is none.")
    return task


@tool(
    effect=Effect.READ,
    title=translatable("Read a task's artefact"),
    target="name",
    personal=False,
    withheld_from=[TurnKind.QUESTION],
)
async def read_artefact(ctx: Context, name: Name, version: Annotated[Number, "else the newest"] = 0) -> Result:
    """Read a text that this task's agents share. A stage's full text has its name, and its tools' data NAME/data."""

    def read(tx: Transaction) -> Result:
        task = _task(tx, ctx)
        if not (found := artefacts.newest(tx, task, name, version)):
            raise Refusal(
                "There is no such artefact. There are: {names}.",
                names=", ".join(dict.fromkeys(artefacts.names(tx, task))),
            )
        return Result.drawn_from(f"[{name}, version {found.version}]\n{found.text}", found.label)

    return await ctx.db.run(read)


@tool(effect=Effect.NOTE, title=translatable("Write a task's artefact"), target="name", inert=True, repeatable=True)
async def write_artefact(
    ctx: Context,
    name: Name,
    text: Annotated[str, Field(max_length=artefacts.LONGEST)],
    version: Annotated[Number, "the version that you read, or 0 for a new one"],
) -> str:
    """Save a new version of a text that this task's agents share."""

    def write(tx: Transaction) -> int:
        if len(artefacts.names(tx, task := _task(tx, ctx))) >= artefacts.MOST:
            raise Refusal("This task has {most} versions of artefacts, which is the limit.", most=artefacts.MOST)
        if name.removesuffix("/data") in [stage.name for stage in tasks.stages(tx, task)]:
            raise Refusal("That name is a stage's own result. Use another.")
        return artefacts.write(tx, task, name, text, ctx.label, ctx.key, version)

    return ctx.t("Saved {name} as version {version}.", name=name, version=await ctx.db.run(write))


APP = App(
    "team",
    translatable("Team"),
    [delegation.ask_agent, workflow_runs.run_workflow, *task_tools.TOOLS],
    entities=[translatable("agents"), translatable("workflows")],
    echoes=True,
    due_tools=task_tools.due_tools,
)
PLANS = App("plans", translatable("Plans"), [plans.make_plan], entities=[translatable("steps")], echoes=True)
TASK = App(
    "task",
    translatable("Team"),
    [read_artefact, write_artefact, *delegation.CARDS],
    blockable=False,
    entities=[translatable("artefacts")],
    echoes=True,
    remembered=False,
)


class TaskRunner:
    def __init__(
        self, db: Database, running: BackgroundTasks, registry: ToolRegistry, channels: Mapping[str, Channel]
    ) -> None:
        self._db, self._registry, self._channels = db, registry, channels
        self._workers = KeyedWorkers(running, self._advance)
        db.on(turns.CHANGED, self._workers.wake)
        db.on(actions.SETTLED, self._on_card)

    async def resume(self) -> None:
        # Downtime is no agent's silence.
        await self._db.run(lambda tx: tx.exec(update(Turn).filter_by(phase=TurnState.RUNNING).values(beat=None)))
        for task in await self._db.run(tasks.under_way):
            self._workers.wake(task.turn_id)

    def _on_card(self, batch: str) -> None:
        if batch.startswith(BATCH):
            self._workers.wake(int(batch.split(":")[1]))

    async def _advance(self, root_id: int) -> None:
        try:
            if opening := await self._db.run(_advance_or_open, root_id, self._registry):
                await self._db.run(_settle_in, root_id, await self._topic(*opening))
        except UNAVAILABLE:
            raise
        except Exception:
            log.exception("the task of turn %s failed", root_id)
            await self._db.run(runner.give_up, root_id)

    async def _topic(self, task: Task, chat: Chat) -> str:
        """Where the platform makes none, the task stays where it was started."""
        try:
            channel = self._channels.get(chat.channel)
            return await channel.open_topic(chat.at(""), task.title, task.about) if channel else ""
        except (Moved, Rejected, TryLater, Unreachable) as reason:
            log.info("task %s gets no topic of its own: %s", task.id, reason)
            return ""


def _advance_or_open(tx: Transaction, root_id: int, registry: ToolRegistry) -> tuple[Task, Chat] | None:
    if (task := tasks.of_turn(tx, root_id)) and task.course == TaskState.OPENING:
        return task, tx.fetch(Chat, task.chat_id)
    runner.advance_task(tx, root_id, registry)
    return None


def _settle_in(tx: Transaction, root_id: int, topic: str) -> None:
    if (task := tasks.of_turn(tx, root_id)) and task.course == TaskState.OPENING:
        task.course, task.topic, task.own_topic = TaskState.RUNNING, topic or task.topic, bool(topic)
        tx.signal(turns.CHANGED, root_id)


_IS_LIVE = col(Stage.progress).in_(UNENDED) & (col(Task.course) == TaskState.RUNNING)
_IS_SILENT = (col(Turn.phase) == TurnState.RUNNING) & (col(Turn.beat) < bindparam("silent_since"))
_OVERDUE = Prepared(
    select(Task.turn_id)
    .join(Stage)
    .outerjoin(Turn, col(Turn.id) == Stage.turn_id)
    .where(_IS_LIVE, (col(Stage.deadline) <= bindparam("now")) | _IS_SILENT)
    .distinct()
)
_NEXT_DEADLINE = Prepared(
    select(func.min(Stage.deadline)).join(Task).where(_IS_LIVE, col(Stage.deadline) > bindparam("now"))
)


def watch_time(tx: Transaction) -> datetime | None:
    """A duty of the timer: deadlines, and agents that show no life."""
    for root_id in _OVERDUE.all(tx, now=now(), silent_since=now() - MISSED_BEATS * BEAT):
        tx.signal(turns.CHANGED, root_id)
    return _NEXT_DEADLINE.first(tx, now=now())


@Task.lifecycle.when_tidied
def expire(tx: Transaction) -> None:
    old = select(Task.id).where(col(Task.ended) < now() - KEPT)
    for table in AgentMessage, Artefact, Stage:
        tx.exec(delete(table).where(col(table.task_id).in_(old)))
    tx.exec(delete(Task).where(col(Task.ended) < now() - KEPT))


@Task.lifecycle.when_erased
def _erase_found(tx: Transaction, found: RowSet) -> None:
    """Take the words out of tasks, stages and messages, delete artefacts, and end the work that rested on them."""
    erased = found.load(tx, Task)
    stages = found.load(tx, Stage)
    messages = found.load(tx, AgentMessage)
    written = found.load(tx, Artefact)
    for task in erased:
        task.title = FORGOTTEN
        task.inputs = {}
    for stage in stages:
        if stage.part == StageKind.CONTEST:
            outbox.amend(tx, f"contest:{stage.id}", outbox.blank)
    parts: list[Stage | AgentMessage | Artefact] = [*stages, *messages, *written]
    for task_id in {task.id for task in erased} | {part.task_id for part in parts}:
        task = tx.fetch(Task, task_id)
        outbox.amend(tx, task.about, outbox.blank)
        if task in erased and not task.ended:
            runner.close(tx, task, TaskState.CANCELLED)
        tx.signal(turns.CHANGED, task.turn_id)
    handover.cancel(tx, stages)
    for stage in stages:
        stage.plan = {"needs": stage.plan.get("needs", [])}
        stage.result = {}
    for message in messages:
        message.text = FORGOTTEN
    for artefact in written:
        tx.delete(artefact)
