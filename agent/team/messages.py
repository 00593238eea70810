"""What passes between agents: stored, typed, and mirrored where the task is. It is all that may be shown of one."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON
from sqlmodel import Field, col, select

from agent.team import titles
from agent.team.tasks import Stage, StageKind, Task
from agent.team.types import COLLECT, EVERYONE
from core import agent_titles, colleagues, outbox
from core.clock import now
from core.db.database import Transaction, choice
from core.db.lifecycle import Lifecycle
from core.i18n import Translator, abridged, translatable
from core.labels import Label, Labelled
from core.messages import Block, Outgoing, title
from core.people import FIRST_AGENT, Person
from privacy import rules

MIRRORED = 3000  # characters


class Subject(StrEnum):
    ASSIGN = "task_assign"
    FEEDBACK = "task_feedback"
    COMPLETE = "task_complete"
    SYNC = "context_sync"
    INQUIRY = "inquiry"
    DECISION = "decision"


SUBJECTS = {
    Subject.ASSIGN: translatable("assignment"),
    Subject.FEEDBACK: translatable("feedback"),
    Subject.COMPLETE: translatable("result"),
    Subject.SYNC: translatable("hand-over"),
    Subject.INQUIRY: translatable("question"),
    Subject.DECISION: translatable("decision"),
}


class AgentMessage(Labelled, table=True):
    __tablename__ = "memo"
    lifecycle = Lifecycle(
        kept="as long as its task", lock="everyone", on_forget="keep", holds="conversation", words=("text",)
    )

    task_id: int = Field(foreign_key="task.id", index=True)
    stage_id: int | None = None
    subject: Subject = Field(sa_type=choice(Subject))
    sender: str
    receiver: str
    path: list[str] = Field(sa_type=JSON)
    party_id: int = Field(description="who may see it besides the lead, and the group that it was said in")
    text: str
    at: datetime = Field(default_factory=now)

    def heading(self, t: Translator) -> str:
        """Say who wrote to whom, and what about."""
        sender = party(self.sender, t)
        if self.receiver == EVERYONE:
            return t("{workflow}: asking everyone", workflow=sender)
        return f"{sender} → {party(self.receiver, t)} · {t.known(SUBJECTS[self.subject])}"


def party(name: str, t: Translator) -> str:
    """Return a sender or a receiver as a person reads it."""
    if name.endswith(f"/{FIRST_AGENT}"):
        return t("{name}'s agent", name=name.removesuffix(f"/{FIRST_AGENT}"))
    owner, _, agent = name.rpartition("/")
    if owner:
        return t("{name}'s {agent}", name=owner, agent=agent_titles.of_agent(agent, t))
    return titles.of_stage(titles.of_workflow(name, t), t)


def route(message: AgentMessage, t: Translator) -> str:
    """Say through whom a message came."""
    return " → ".join(t("everyone") if name == EVERYONE else party(name, t) for name in message.path)


def address(person: Person, agent: str) -> str:
    return f"{person.name}/{agent}"


def to_stage(
    tx: Transaction, task: Task, stage: Stage, subject: Subject, text: str, mirror: bool = True
) -> AgentMessage:
    return post(tx, task, stage, subject, stage.path, text, stage.label, mirror)


def from_stage(
    tx: Transaction, task: Task, stage: Stage, subject: Subject, text: str, mirror: bool = True
) -> AgentMessage:
    return post(tx, task, stage, subject, stage.path[::-1][:2], text, stage.label, mirror)


def post(
    tx: Transaction,
    task: Task,
    stage: Stage | None,
    subject: Subject,
    path: Sequence[str],
    text: str,
    label: Label,
    mirror: bool = True,
) -> AgentMessage:
    """The path ends with the sender and the receiver."""
    repeated = tx.exec(
        select(AgentMessage.id).filter_by(task_id=task.id, text=text, subject=subject, sender=path[-2])
    ).first()
    memo = AgentMessage(
        task_id=task.id,
        stage_id=stage.id if stage else None,
        subject=subject,
        sender=path[-2],
        receiver=path[-1],
        path=list(path),
        party_id=stage.person_id if stage else task.person_id,
        text=text,
        **Label(task.scope).joined(label if stage else rules.judged(tx, label, text)).columns(),
    )
    if mirror and _has_room_for(task, stage) and not (repeated and subject == Subject.COMPLETE):
        lead = tx.fetch(Person, task.person_id)
        mention = Block(text="")
        if stage and subject == Subject.INQUIRY and stage.person_id != lead.id:
            mention = colleagues.mention(tx, task.place, tx.fetch(Person, stage.person_id))
        message = Outgoing.of(title(memo.heading(lead.t)), abridged(text, MIRRORED), mention)
        outbox.send(tx, lead, task.place, message.model_copy(update={"quiet": not mention.text}), f"{task.about}:memo")
    return tx.insert(memo)


def _has_room_for(task: Task, stage: Stage | None) -> bool:
    """Return whether a message is shown. A main chat gets none, but for a question to a colleague and its answer."""
    if stage and stage.part == StageKind.ASK:
        return task.in_group and not stage.parent_id  # a collection's answers come together, in its result
    if stage and stage.part == StageKind.VOTE:
        return False  # the decision gives the count
    if stage and task.workflow == COLLECT:
        return False  # its topic is where people answer, and its one other stage is the result itself
    return bool(task.topic) and (task.in_group or bool(task.workflow))


def of_task(tx: Transaction, task: Task) -> Sequence[AgentMessage]:
    return tx.exec(select(AgentMessage).where(AgentMessage.task_id == task.id).order_by(col(AgentMessage.id))).all()


def steering(tx: Transaction, task: Task) -> list[AgentMessage]:
    """What people have said to the whole task."""
    said = select(AgentMessage).filter_by(task_id=task.id, stage_id=None, subject=Subject.FEEDBACK)
    return list(tx.exec(said.order_by(col(AgentMessage.id))))
