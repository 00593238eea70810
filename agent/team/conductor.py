"""Wakes a task whenever one of its turns or cards has moved, or its time has come."""

import logging
from collections.abc import Mapping
from datetime import datetime

from sqlmodel import col, delete, func, select, update

from agent import turns
from agent.team import asking, conducting, plans, runs, sharing, tasks
from agent.team.artefacts import Artefact
from agent.team.memos import Memo
from agent.team.tasks import BATCH, KEPT, UNENDED, Course, Stage, Task
from agent.team.working import MISSED_BEATS
from agent.turns import BEAT, Phase, Turn
from confirmations import actions
from core.channel import Channel, Moved, Rejected, TryLater, Unreachable
from core.chats import Chat
from core.clock import now
from core.database import UNAVAILABLE, Database, Transaction
from core.lanes import Lanes, Tasks
from core.texts import mark
from tools.spec import App
from tools.toolbox import Toolbox

log = logging.getLogger(__name__)


def apps(toolbox: Toolbox) -> list[App]:
    return [
        App(
            "team",
            mark("Team"),
            [asking.ask_agent_with(toolbox), runs.run_workflow_with(toolbox)],
            entities=[mark("agents"), mark("workflows")],
        ),
        App("plans", mark("Plans"), [plans.make_plan_with(toolbox)], entities=[mark("steps")]),
        App(
            "task",
            mark("Team"),
            [sharing.read_artefact, sharing.write_artefact, *asking.CARDS],
            blockable=False,
            entities=[mark("artefacts")],
        ),
    ]


class Conductor:
    def __init__(self, db: Database, running: Tasks, toolbox: Toolbox, channels: Mapping[str, Channel]) -> None:
        self._db, self._toolbox, self._channels = db, toolbox, channels
        self._lanes = Lanes(running, self._conduct)
        db.on(turns.CHANGED, self._lanes.poke)
        db.on(actions.SETTLED, self._on_card)

    async def resume(self) -> None:
        # Downtime is no agent's silence.
        await self._db.run(lambda tx: tx.exec(update(Turn).filter_by(phase=Phase.RUNNING).values(beat=None)))
        for task in await self._db.run(tasks.under_way):
            self._lanes.poke(task.turn_id)

    def _on_card(self, batch: str) -> None:
        if batch.startswith(BATCH):
            self._lanes.poke(int(batch.split(":")[1]))

    async def _conduct(self, root_id: int) -> None:
        try:
            if opening := await self._db.run(_conduct_or_open, root_id, self._toolbox):
                await self._db.run(_settle_in, root_id, await self._topic(*opening))
        except UNAVAILABLE:
            raise
        except Exception:
            log.exception("the task of turn %s failed", root_id)
            await self._db.run(conducting.give_up, root_id)

    async def _topic(self, task: Task, chat: Chat) -> str:
        """Where the platform makes none, the task stays where it was started."""
        try:
            channel = self._channels.get(chat.channel)
            return await channel.open_topic(chat.at(""), task.title, task.about) if channel else ""
        except (Moved, Rejected, TryLater, Unreachable) as reason:
            log.info("task %s gets no topic of its own: %s", task.id, reason)
            return ""


def _conduct_or_open(tx: Transaction, root_id: int, toolbox: Toolbox) -> tuple[Task, Chat] | None:
    if (task := tasks.of_turn(tx, root_id)) and task.course == Course.OPENING:
        return task, tx.fetch(Chat, task.chat_id)
    conducting.conduct(tx, root_id, toolbox)
    return None


def _settle_in(tx: Transaction, root_id: int, topic: str) -> None:
    if (task := tasks.of_turn(tx, root_id)) and task.course == Course.OPENING:
        task.course, task.topic, task.own_topic = Course.RUNNING, topic or task.topic, bool(topic)
        tx.signal(turns.CHANGED, root_id)


def watch_time(tx: Transaction) -> datetime | None:
    """A duty of the timer: deadlines, and agents that show no life."""
    live = col(Stage.progress).in_(UNENDED), Task.course == Course.RUNNING
    silent = (col(Turn.phase) == Phase.RUNNING) & (col(Turn.beat) < now() - MISSED_BEATS * BEAT)
    due = select(Task.turn_id).join(Stage).outerjoin(Turn, col(Turn.id) == Stage.turn_id)
    for root_id in tx.exec(due.where(*live, (col(Stage.deadline) <= now()) | silent).distinct()):
        tx.signal(turns.CHANGED, root_id)
    return tx.exec(select(func.min(Stage.deadline)).join(Task).where(*live, col(Stage.deadline) > now())).one()


def expire(tx: Transaction) -> None:
    old = select(Task.id).where(col(Task.ended) < now() - KEPT)
    for table in Memo, Artefact, Stage:
        tx.exec(delete(table).where(col(table.task_id).in_(old)))
    tx.exec(delete(Task).where(col(Task.ended) < now() - KEPT))
