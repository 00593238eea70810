"""Events, stored before the platform hears that they arrived.

A payload is encrypted, and blanked once handled. The row stays three days, to recognise a redelivery.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy.orm import class_mapper
from sqlmodel import Field, Index, UniqueConstraint, bindparam, col, delete, select, text, update

from core import people, waiting_files
from core.clock import now
from core.db.database import Row, Transaction
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.labels import Matches
from core.messages import Incoming
from core.people import Person

ARRIVED = "inbox"
KEPT = timedelta(days=3)
ALBUM_PAUSE = timedelta(seconds=1)  # an album or a cut paste has no end marker, so it ends when nothing more comes
PASTE_GAP = timedelta(seconds=2)  # between the times that a platform gives the parts of one paste


class Event(Row, table=True):
    """An incoming event as it is stored."""

    __tablename__ = "event"
    __table_args__ = (UniqueConstraint("channel", "event"), Index("ix_event_waiting", "handled", "lane"))
    lifecycle = Lifecycle(kept="for 3 days once it is handled", lock="none")

    channel: str
    event: str
    lane: str = Field(description="one sender's events are handled in order")
    payload: bytes | None
    handled: bool = False
    at: datetime = Field(default_factory=now)


@dataclass(frozen=True)
class Arrival:
    """One event, or those of an album or a cut paste as one."""

    ids: list[int]
    incoming: Incoming
    ripe_in: float = 0  # seconds for which more of it may come


_STORE: Prepared[None] = Prepared(
    text(
        "INSERT INTO event (channel, event, lane, payload, handled, at)"
        " VALUES (:channel, :event, :lane, :payload, false, :at) ON CONFLICT DO NOTHING"
    ).bindparams(bindparam("at", type_=class_mapper(Event).c.at.type))
)
_WAITING = Prepared(
    select(Event.id, Event.payload, Event.at)
    .where(col(Event.handled).is_(False), Event.lane == bindparam("lane"))
    .order_by(col(Event.id))
)
_FINISH: Prepared[None] = Prepared(
    update(Event)
    .where(col(Event.id) == bindparam("row"), col(Event.handled).is_(False))
    .values(handled=True, payload=None)
)


def store(tx: Transaction, events: Sequence[Incoming]) -> None:
    """Store events, once each however often they are delivered, and signal their arrival."""
    for event in events:
        lane = lane_of(event)
        if event.sender and event.sender.account and event.files_come_apart and not _is_stored(tx, event):
            event = waiting_files.join(tx, lane, event)
        payload = tx.keys.seal(event.model_dump_json())
        _STORE.run(tx, channel=event.channel, event=event.id, lane=lane, payload=payload, at=now())
        tx.signal(ARRIVED, lane)


def lane_of(event: Incoming) -> str:
    """Return the name of the queue of an event's sender."""
    return f"{event.channel}:{event.sender.account if event.sender else ''}"


def _is_stored(tx: Transaction, event: Incoming) -> bool:
    return tx.exec(select(Event.id).filter_by(channel=event.channel, event=event.id)).first() is not None


def lanes(tx: Transaction) -> Sequence[str]:
    """Return the senders' queues in which events wait."""
    return tx.exec(select(Event.lane).where(col(Event.handled).is_(False)).distinct()).all()


def locks_of(tx: Transaction, lane: str) -> list[str]:
    """Return the locks that a sender's events take in their direct chat. There are none if the sender is unknown."""
    channel, _, address = lane.partition(":")
    found = people.find(tx, channel, address)
    if not found:
        return []
    person, account = found
    return people.locks_in(person, account.chat_id)


def waiting(tx: Transaction, lane: str) -> list[Arrival]:
    """Return the events that wait in one sender's queue, oldest first, with each album or paste joined."""
    arrivals: list[Arrival] = []
    for row, payload, at in _WAITING.all(tx, lane=lane):
        incoming = Incoming.model_validate_json(tx.keys.unseal(payload or b""))
        ids = [row]
        if incoming.edited:
            incoming = incoming.model_copy(update={"album": "", "joint": None})
        if arrivals and _continues(arrivals[-1].incoming, incoming):
            earlier = arrivals.pop()
            incoming = _joined(earlier.incoming, incoming)
            ids = [*earlier.ids, row]
        may_grow = incoming.album or incoming.joint is not None
        pause = min(at + ALBUM_PAUSE - now(), ALBUM_PAUSE) if may_grow else timedelta()
        arrivals.append(Arrival(ids, incoming, max(pause.total_seconds(), 0)))
    return arrivals


def finish(tx: Transaction, arrival: Arrival) -> bool:
    """Mark an arrival as handled.

    It returns False if that was done already, as by the process that took over from a frozen one.
    """
    return sum(_FINISH.run(tx, row=row) for row in arrival.ids) > 0


@Event.lifecycle.before_forgetting
def _drop_matching(tx: Transaction, person: Person, matches: Matches) -> None:
    """Drop the person's events that hold the words and still wait to be handled."""
    for account in people.accounts(tx, person):
        for arrival in waiting(tx, account.name):
            if matches(arrival.incoming.model_dump(include={"text", "asides"})):
                finish(tx, arrival)


@Event.lifecycle.when_tidied
def expire(tx: Transaction) -> None:
    """Delete the events that were handled long enough ago."""
    tx.exec(delete(Event).where(col(Event.handled).is_(True), col(Event.at) < now() - KEPT))


def _continues(first: Incoming, second: Incoming) -> bool:
    """Return whether a message is the next part of an album, or of a paste."""
    if second.album:
        return first.album == second.album
    is_bare_text = bool(second.text) and not (
        second.edited or second.attachments or re.match(r"/\w+(\s|$)", second.text)
    )
    follows = first.address == second.address and second.at - first.at <= PASTE_GAP
    return first.joint is not None and is_bare_text and follows


def _joined(first: Incoming, second: Incoming) -> Incoming:
    between = "\n" if first.joint is None else first.joint
    return first.model_copy(
        update={
            "text": between.join(filter(None, (first.text, second.text))),
            "at": second.at,
            "joint": second.joint,
            "named": first.named or second.named,
            "mentions": first.mentions + second.mentions,
            "message": first.message if first.text else second.message,
            "addressed": first.addressed or second.addressed,
            "asides": tuple(dict.fromkeys(first.asides + second.asides)),
            "attachments": first.attachments + second.attachments,
        }
    )
