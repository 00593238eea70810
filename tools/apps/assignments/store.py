"""Which of a platform's tasks were made for whom, and so who may see and change each.

The bot makes them in its own name, so that nobody has to connect an account. It can therefore read them all, and these
rules are all that keeps one member from another's. A task's words and state stay on the platform.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import JSON
from sqlmodel import Field, col, select

from core import people, spaces
from core.channel import PlatformTask
from core.clock import now
from core.db.database import Row, Transaction
from core.db.lifecycle import Lifecycle
from core.labels import ids_in
from core.people import Person, Place
from models.types import Json

SHOWN_WHEN_DONE = timedelta(days=14)


class AssignedTask(Row, table=True):
    """A task that the bot made on a platform."""

    __tablename__ = "assigned_task"
    lifecycle = Lifecycle(kept="until the task is found deleted, or its person's account is", lock="everyone")

    person_id: int = Field(foreign_key="person.id", description="who asked for it")
    key: str = Field(unique=True)
    channel: str
    group_id: int | None = Field(foreign_key="chat.id", description="the group in which it was asked for")
    task: str = Field(default="", description="the platform's id, once it has given one")
    owners: list[str] = Field(default=[], sa_type=JSON, description="their accounts, as last seen")
    done: datetime | None = Field(default=None, description="as last seen")
    before: Json = Field(default={}, sa_type=JSON, description="what the last change replaced, for Undo")
    at: datetime = Field(default_factory=now)


def by_key(tx: Transaction, key: str) -> AssignedTask | None:
    """Return the row that one part of an action made."""
    return tx.exec(select(AssignedTask).filter_by(key=key)).first()


def note(tx: Transaction, number: int, task: PlatformTask | None) -> None:
    """Keep how a task stands on its platform, or drop the row of one that is gone."""
    row = tx.get(AssignedTask, number)
    if row and task:
        row.task = task.id
        row.owners = list(task.owners)
        row.done = task.done
    elif row:
        tx.delete(row)


def may_change(tx: Transaction, person: Person, row: AssignedTask) -> bool:
    """Return whether a person asked for a task, or owns it."""
    return _is_theirs(row, person, _accounts(tx, person))


def in_sight(tx: Transaction, person: Person, place: Place) -> Sequence[AssignedTask]:
    """Return the tasks that can be shown in a chat, newest first.

    A group sees those that were asked for in it. A direct chat sees the person's own, and those of their groups.
    """
    query = select(AssignedTask).where(AssignedTask.task != "").order_by(col(AssignedTask.id).desc())
    if place.group:
        return tx.exec(query.filter_by(group_id=place.chat_id)).all()
    groups = ids_in((space.scope for space in spaces.of_person(tx, person)), "group")
    accounts = _accounts(tx, person)
    return [row for row in tx.exec(query) if row.group_id in groups or _is_theirs(row, person, accounts)]


def _accounts(tx: Transaction, person: Person) -> set[tuple[str, str]]:
    return {(account.channel, account.address) for account in people.accounts(tx, person)}


def _is_theirs(row: AssignedTask, person: Person, accounts: set[tuple[str, str]]) -> bool:
    return row.person_id == person.id or any((row.channel, owner) in accounts for owner in row.owners)
