"""What a conversation's requests have held beside its messages, kept so that the next request can repeat it.

A provider charges little for the start of a request that it has seen before. A briefing only saves that money, so it
may be dropped at any time: the next request is then written afresh.
"""

from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel, ConfigDict
from sqlalchemy import JSON
from sqlmodel import Field, bindparam, col, delete, select, update

from agent import topic_history
from agent.turns import Conversation, Step
from core import spaces
from core.clock import now
from core.db.database import Row, Transaction
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.labels import Labelled, RowSet
from core.people import Person
from memory import documents
from memory.episodes import Episode
from memory.facts import Fact
from memory.lessons import Lesson

KEPT_UNUSED = timedelta(days=7)
_MEMORY_TABLES: tuple[type[Labelled], ...] = Episode, Fact, Lesson


class Briefing(BaseModel):
    """The parts of a request that are not the conversation's own rows, as they were first sent."""

    model_config = ConfigDict(defer_build=True)

    basis: str  # it holds only while this stays the same: see `prompt.extend`
    system: str
    tools: list[str] = []  # in the order of their coming
    headers: dict[int, str] = {}  # by turn: when and from whom it came
    notes: dict[int, dict[int, str]] = {}  # by turn and by the position of a message in it: what went with that
    product: list[str] = []  # the lines about the product, as they were last told
    profile: list[str] = []  # the lines of the profile that were told
    lines: list[str] = []  # every line of memory that was told
    sources: dict[str, bool] = {}  # the keys of the rows behind those lines, and whether each was private


class StoredBriefing(Row, table=True):
    """A conversation's briefing. It is empty until a model has answered."""

    __tablename__ = "briefing"
    lifecycle = Lifecycle(kept="until anything is erased, or for a week unused", on_link="keep", on_removal="delete")

    person_id: int = Field(foreign_key="person.id")
    conversation_id: int = Field(foreign_key="conversation.id", unique=True)
    content: dict[str, Any] = Field(default={}, sa_type=JSON)
    at: datetime = Field(default_factory=now)


_CONTENT = Prepared(select(StoredBriefing.content).filter_by(conversation_id=bindparam("conversation")))
_SAVE: Prepared[None] = Prepared(
    update(StoredBriefing)
    .filter_by(conversation_id=bindparam("conversation"))
    .values(content=bindparam("new_content"), at=bindparam("new_at"))
)


def load(tx: Transaction, conversation: Conversation) -> Briefing | None:
    """Return a conversation's briefing, unless memory that it holds has since been deleted, made private or closed.

    Call it in the transaction that recalls memory. It makes the row that `save` fills, so that an erasure between the
    two leaves nothing to fill.
    """
    content = _CONTENT.first(tx, conversation=conversation.id)
    if content is None:
        tx.insert(StoredBriefing(person_id=conversation.person_id, conversation_id=conversation.id))
    if not content:
        return None
    briefing = Briefing.model_validate(content)
    return briefing if _sources_hold(tx, briefing) and _still_open(tx, conversation, briefing) else None


def save(tx: Transaction, conversation: Conversation, briefing: Briefing) -> None:
    """Store the briefing of a request that was answered."""
    _SAVE.run(tx, conversation=conversation.id, new_content=briefing.model_dump(mode="json"), new_at=now())


def _sources_hold(tx: Transaction, briefing: Briefing) -> bool:
    told = RowSet(frozenset(briefing.sources))
    for table in _MEMORY_TABLES:
        rows = told.load(tx, table)
        if len(rows) < len(told.of(table)):
            return False
        if any(row.private and not briefing.sources[f"{table.__tablename__}:{row.id}"] for row in rows):
            return False
    return not topic_history.any_withheld(tx, told.of(Step))


def _still_open(tx: Transaction, conversation: Conversation, briefing: Briefing) -> bool:
    """Return whether all the memory that a briefing holds could still be recalled in its conversation.

    A shared note can be taken back, and a space closes to whoever leaves it, or in a group that grows.
    """
    told = RowSet(frozenset(briefing.sources))
    person = tx.fetch(Person, conversation.person_id)
    own = conversation.place.scope(person)
    elsewhere = {episode.scope for episode in told.load(tx, Episode)} - {own, documents.scope_of(own)}
    return not elsewhere or elsewhere <= {space.scope for space in spaces.open_in(tx, person, conversation.place)}


@StoredBriefing.lifecycle.when_erased
def _drop_all(tx: Transaction, found: RowSet) -> None:
    """Drop everyone's, since what is erased may have been shared, and so recalled in another's conversation."""
    if found.rows:
        tx.exec(delete(StoredBriefing))


@StoredBriefing.lifecycle.when_tidied
def _drop_unused(tx: Transaction) -> None:
    tx.exec(delete(StoredBriefing).where(col(StoredBriefing.at) < now() - KEPT_UNUSED))
