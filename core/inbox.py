"""Events, stored before the platform hears that they arrived.

A payload is encrypted, and blanked once handled. The row stays three days, to recognise a redelivery.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Field, Index, UniqueConstraint, col, delete, select, update

from core.clock import now
from core.database import Row, Transaction
from core.messages import Incoming

ARRIVED = "inbox"
KEPT = timedelta(days=3)
ALBUM_PAUSE = timedelta(seconds=1)  # an album has no end marker, so it ends when nothing more comes


class Event(Row, table=True):
    __table_args__ = (UniqueConstraint("channel", "event"), Index("ix_event_waiting", "handled", "lane"))

    channel: str
    event: str
    lane: str = Field(description="one sender's events are handled in order")
    payload: bytes | None
    handled: bool = False
    at: datetime = Field(default_factory=now)


@dataclass(frozen=True)
class Arrival:
    """One event, or those of an album as one."""

    ids: list[int]
    incoming: Incoming
    ripe_in: float = 0


def store(tx: Transaction, events: Sequence[Incoming]) -> None:
    known = select(Event.channel, Event.event).where(
        col(Event.channel).in_({event.channel for event in events}), col(Event.event).in_([e.id for e in events])
    )
    seen = set(tx.exec(known))
    for event in events:
        if (event.channel, event.id) not in seen:
            seen.add((event.channel, event.id))
            lane = f"{event.channel}:{event.sender.account if event.sender else ''}"
            payload = tx.keys.seal(event.model_dump_json())
            tx.add(Event(channel=event.channel, event=event.id, lane=lane, payload=payload))
            tx.signal(ARRIVED, lane)


def lanes(tx: Transaction) -> Sequence[str]:
    return tx.exec(select(Event.lane).where(col(Event.handled).is_(False)).distinct()).all()


def waiting(tx: Transaction, lane: str) -> list[Arrival]:
    arrivals: list[Arrival] = []
    for row in tx.exec(select(Event).where(col(Event.handled).is_(False), Event.lane == lane).order_by(col(Event.id))):
        assert row.payload
        incoming, ids = Incoming.model_validate_json(tx.keys.unseal(row.payload)), [row.id]
        if incoming.album and arrivals and arrivals[-1].incoming.album == incoming.album:
            earlier = arrivals.pop()
            incoming, ids = _joined(earlier.incoming, incoming), [*earlier.ids, row.id]
        pause = min(row.at + ALBUM_PAUSE - now(), ALBUM_PAUSE) if incoming.album else timedelta()
        arrivals.append(Arrival(ids, incoming, max(pause.total_seconds(), 0)))
    return arrivals


def finish(tx: Transaction, arrival: Arrival) -> None:
    done = update(Event).where(col(Event.id).in_(arrival.ids)).values(handled=True, payload=None)
    tx.exec(done.execution_options(synchronize_session=False))


def expire(tx: Transaction) -> None:
    tx.exec(delete(Event).where(col(Event.handled).is_(True), col(Event.at) < now() - KEPT))


def _joined(first: Incoming, second: Incoming) -> Incoming:
    return first.model_copy(
        update={
            "text": "\n".join(filter(None, (first.text, second.text))),
            "addressed": first.addressed or second.addressed,
            "asides": tuple(dict.fromkeys(first.asides + second.asides)),
            "attachments": first.attachments + second.attachments,
        }
    )
