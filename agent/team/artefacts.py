"""A task's own memory: the texts that its agents share, in every version. Each stage's full text is one."""

from datetime import datetime

from sqlmodel import Field, UniqueConstraint, col, select

from agent.team.tasks import Task
from core.clock import now
from core.db.database import Transaction
from core.db.lifecycle import Lifecycle
from core.i18n import Refusal
from core.labels import Label, Labelled

LONGEST, MOST = 200_000, 500


class Artefact(Labelled, table=True):
    __tablename__ = "artefact"
    __table_args__ = (UniqueConstraint("task_id", "name", "version"),)
    lifecycle = Lifecycle(
        kept="as long as its task", lock="everyone", on_forget="keep", holds="conversation", words=("name", "text")
    )

    task_id: int = Field(foreign_key="task.id")
    name: str
    version: int
    key: str = Field(description="what wrote it, so that a replay writes nothing")
    text: str
    at: datetime = Field(default_factory=now)


def newest(tx: Transaction, task: Task, name: str, version: int = 0) -> Artefact | None:
    query = select(Artefact).filter_by(task_id=task.id, name=name).order_by(col(Artefact.version).desc())
    return tx.exec(query.filter_by(version=version) if version else query).first()


def names(tx: Transaction, task: Task) -> list[str]:
    return list(tx.exec(select(Artefact.name).filter_by(task_id=task.id).order_by(col(Artefact.id))))


def write(tx: Transaction, task: Task, name: str, text: str, label: Label, key: str, seen: int | None = None) -> int:
    """Add a version, if `seen` is the newest or none is given. Returns its number."""
    if done := tx.exec(select(Artefact.version).filter_by(task_id=task.id, name=name, key=key)).first():
        return done
    current = before.version if (before := newest(tx, task, name)) else 0
    if seen is not None and seen != current:
        raise Refusal(
            "{name} is at version {current}, not {seen}. Read it again, and merge your change.",
            name=name,
            current=current,
            seen=seen,
        )
    columns = Label(task.scope).joined(label).columns()
    tx.add(Artefact(task_id=task.id, name=name, version=current + 1, key=key, text=text, **columns))
    return current + 1
