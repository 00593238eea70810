"""Messages on their way out, queued in the same transaction as whatever they tell of.

A payload is encrypted, and blanked once sent unless the message may yet be revised. Rows go after 30 days.
"""

import secrets
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlmodel import AutoString, Field, Index, col, delete, select

from core.clock import now
from core.database import Transaction
from core.messages import Block, Outgoing
from core.people import Person, Place, Placed, direct, placed

QUEUED = "outbox"
KEPT = timedelta(days=30)


class Stage(StrEnum):
    QUEUED = "queued"
    HELD = "held"  # until the person opens the chat
    SENT = "sent"
    FAILED = "failed"


class Letter(Placed, table=True):
    __table_args__ = (Index("ix_letter_waiting", "stage", "chat_id"),)

    payload: bytes | None
    key: str = Field(default_factory=lambda: secrets.token_hex(12), description="for a platform that de-duplicates")
    about: str | None = Field(default=None, index=True, description="what it shows, such as approval:7")
    revises: int | None = Field(default=None, description="the letter whose message this one edits")
    message: str = Field(default="", description="the platform's id of its last part, or of the message to edit")
    is_edit: bool = False
    parts_sent: int = 0
    stage: Stage = Field(default=Stage.QUEUED, sa_type=AutoString)
    at: datetime = Field(default_factory=now)


def send(tx: Transaction, person: Person, place: Place, message: Outgoing | str, about: str | None = None) -> None:
    """Queue a message. One that is `about` something can be revised by that name."""
    _queue(tx, Outgoing.of(message) if isinstance(message, str) else message, about=about, **placed(person, place))


def send_privately(tx: Transaction, person: Person, place: Place, message: Outgoing, about: str | None = None) -> None:
    """Queue a message that a group must not see: it goes to the direct chat and leaves a stub."""
    if place.group:
        t = person.t
        stub = t("{name}, that is in our direct chat. Press Start there if you have not yet.", name=person.name)
        send(tx, person, place, stub)
    send(tx, person, direct(person) if place.group else place, message, about)


def edit(tx: Transaction, person: Person, place: Place, sent: str, message: Outgoing) -> None:
    """Replace the message on which a button was just pressed."""
    _queue(tx, message, is_edit=True, message=sent, **placed(person, place))


def revise(tx: Transaction, about: str, change: Callable[[Outgoing], Outgoing]) -> None:
    """Change every message that shows something."""
    for letter in tx.exec(select(Letter).where(Letter.about == about, col(Letter.payload).is_not(None))).all():
        before = content(tx, letter)
        if (after := change(before)) != before:
            where = letter.model_dump(include=set(Placed.model_fields) - {"id"})
            # A message in several parts is resumed by counting them, so it keeps its content until it is out.
            if letter.stage != Stage.QUEUED:
                letter.payload = tx.keys.seal(after.model_dump_json())
            if letter.stage != Stage.HELD:
                _queue(tx, after, is_edit=True, revises=letter.id, **where)


def disarm(tx: Transaction, about: str, outcome: str = "") -> None:
    """Take the buttons off every message that shows something, and say what came of them."""
    note = (Block(text=outcome),) if outcome else ()
    revise(tx, about, lambda message: Outgoing(blocks=message.blocks + note) if message.buttons else message)


def release(tx: Transaction, chat_id: int) -> None:
    """Queue again what could not be delivered before the person opened this chat."""
    for letter in tx.exec(select(Letter).where(Letter.stage == Stage.HELD, Letter.chat_id == chat_id)):
        letter.stage = Stage.QUEUED
        tx.signal(QUEUED, chat_id)


def content(tx: Transaction, letter: Letter) -> Outgoing:
    assert letter.payload
    return Outgoing.model_validate_json(tx.keys.unseal(letter.payload))


def chats(tx: Transaction) -> Sequence[int]:
    return tx.exec(select(Letter.chat_id).where(Letter.stage == Stage.QUEUED).distinct()).all()


def expire(tx: Transaction) -> None:
    tx.exec(delete(Letter).where(col(Letter.stage) != Stage.QUEUED, col(Letter.at) < now() - KEPT))


def _queue(tx: Transaction, outgoing: Outgoing, /, **columns: Any) -> None:
    letter = Letter(payload=tx.keys.seal(outgoing.model_dump_json()), **columns)
    tx.add(letter)
    tx.signal(QUEUED, letter.chat_id)
