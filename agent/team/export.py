"""The memory of one task or one agent, in the same files as a person's whole memory."""

from datetime import datetime

from sqlmodel import col, select

from agent import personas
from agent.team import messages
from agent.team.artefacts import Artefact
from agent.team.tasks import Task
from agent.turns import Conversation, Step, Turn
from core.clock import now
from core.db.database import Transaction
from core.i18n import Refusal, translatable
from core.labels import Label
from core.people import Person
from memory import episodes
from memory.episodes import Episode
from memory.transfer import export
from tools.api import Context, Effect, Number, tool
from tools.apps.memory import send_export


@tool(effect=Effect.READ, title=translatable("Export a task's memory"), internal=True, seconds=600)
async def export_task(ctx: Context, number: Number) -> str:
    """Send the person a task's memory, for /export task."""
    await send_export(ctx, await ctx.db.read(_of_task, ctx.person, number), f"task-{number}")
    return ctx.t("The memory of task {number} is exported.", number=number)


@tool(effect=Effect.READ, title=translatable("Export an agent's memory"), target="name", internal=True, seconds=600)
async def export_agent(ctx: Context, name: str) -> str:
    """Send the person an agent's memory, for /export agent."""
    await send_export(ctx, await ctx.db.read(_of_agent, ctx.person, name), f"agent-{name}")
    return ctx.t("The memory of {name} is exported.", name=name)


def _of_task(tx: Transaction, person: Person, number: int) -> "export.Memory":
    """Return what passed between a task's agents, and every version of what they wrote. Only its lead may have it."""
    task = tx.get(Task, number)
    if not task or task.person_id != person.id:
        raise Refusal("There is no such task here. Finished ones are kept for 30 days.")
    found = [_entry(task.about, task.label, at=task.at, speaker=person.name, text=task.title)]
    for memo in messages.of_task(tx, task):
        found.append(_entry(f"memo:{memo.id}", memo.label, at=memo.at, speaker=memo.heading(person.t), text=memo.text))
    for each in tx.exec(select(Artefact).filter_by(task_id=task.id)):
        speaker = f"{each.name} v{each.version}"
        found.append(_entry(f"artefact:{each.id}", each.label, at=each.at, speaker=speaker, text=each.text))
    return export.Memory(person, [], [], sorted(found, key=lambda entry: entry.at))


def _of_agent(tx: Transaction, person: Person, name: str) -> "export.Memory":
    """Return what an agent was told and has answered on the record, in chats and in tasks, and then its persona."""
    agent = personas.of_person(tx, person.id).named(name)
    its_own = select(Step).join(Turn).join(Conversation).filter_by(person_id=person.id, agent=agent.name)
    found = []
    for step in tx.exec(its_own.where(col(Turn.off_record).is_(False), Step.text != "").order_by(col(Step.id))):
        speaker = agent.name if step.from_model else f"→ {agent.name}"
        found.append(_entry(step.key, step.label, at=step.at, speaker=speaker, text=step.text))
    if agent.persona:
        label = Label(person.scope, private=agent.private)
        persona = person.t.known(agent.persona)
        found.append(_entry(f"persona:{agent.name}", label, at=now(), speaker=agent.name, text=persona))
    return export.Memory(person, [], [], found)


def _entry(key: str, label: Label, *, at: datetime, speaker: str, text: str) -> Episode:
    """Return a text in the shape that an export writes. It is never stored."""
    return Episode(key=key, at=at, app=episodes.TEAM, speaker=speaker, thread="", tags=[], text=text, **label.columns())
