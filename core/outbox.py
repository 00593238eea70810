"""Messages on their way out, queued in the same transaction as whatever they tell of.

A payload is encrypted, and blanked once sent. A message that may yet be revised keeps a copy. Rows go after 30 days.
"""

import secrets
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Field, Index, col, delete, select, update

from core.clock import now
from core.db.database import Transaction, choice
from core.db.lifecycle import Lifecycle
from core.labels import Matches
from core.messages import Outgoing, Payload
from core.people import Chat, Person, Place, Placed, direct, placed

QUEUED = "outbox"
KEPT = timedelta(days=30)


class SendState(StrEnum):
    """How far a message has got."""

    QUEUED = "queued"
    HELD = "held"  # until the chat can be reached
    SENT = "sent"
    FAILED = "failed"


class OutboxMessage(Placed, table=True):
    """A message to send, or an edit or a deletion of one that was sent."""

    __tablename__ = "letter"
    __table_args__ = (Index("ix_letter_waiting", "stage", "chat_id"),)
    lifecycle = Lifecycle(kept="for 30 days, or for as long as it is queued", lock="chat", on_forget="keep")

    payload: bytes | None
    key: str = Field(default_factory=lambda: secrets.token_hex(12), description="for a platform that de-duplicates")
    about: str | None = Field(default=None, index=True, description="what it shows, such as approval:7")
    shown: bytes | None = Field(default=None, description="its text and buttons as last revised")
    revises: int | None = Field(default=None, index=True, description="the row whose message this one edits")
    message: str = Field(default="", description="the platform's id of its last part, or of the message to edit")
    is_edit: bool = False
    removes: str = Field(default="", description="a message to delete; this one is sent only if that fails")
    parts_sent: int = 0
    form: int = Field(default=0, description="how far it has got through `core.second_forms`")
    in_flight: bool = Field(default=False, description="a try has begun, and its outcome is not on record")
    stage: SendState = Field(default=SendState.QUEUED, sa_type=choice(SendState))
    at: datetime = Field(default_factory=now)


def send(tx: Transaction, person: Person, place: Place, message: Outgoing | str, about: str | None = None) -> None:
    """Queue a message. One that is `about` something can be revised by that name."""
    outgoing = Outgoing.of(message) if isinstance(message, str) else message
    shown = tx.keys.seal(outgoing.model_dump_json(exclude={"document"})) if about else None
    _queue(tx, outgoing, about=about, shown=shown, **placed(person, place))


def send_once(tx: Transaction, person: Person, place: Place, message: Outgoing, about: str) -> None:
    """Queue a message, unless there has been one about the same thing."""
    if tx.exec(select(OutboxMessage.id).where(OutboxMessage.about == about)).first() is None:
        send(tx, person, place, message, about=about)


def show(tx: Transaction, person: Person, place: Place, message: Outgoing, about: str) -> None:
    """Send a message, or bring every copy of it up to date."""
    revise(tx, about, lambda _: message)
    send_once(tx, person, place, message, about=about)


def subject_of(tx: Transaction, chat_id: int, message: str) -> str | None:
    """Return what a sent message is about, given the platform's id of it."""
    if not message:
        return None
    sent = select(OutboxMessage.about).filter_by(stage=SendState.SENT, chat_id=chat_id, message=message, is_edit=False)
    return tx.exec(sent.where(col(OutboxMessage.about).is_not(None))).first()


def is_known_to_arrive(tx: Transaction, place: Place) -> bool:
    """Return whether a chat has taken a message lately, and none is held for it."""
    sent = select(OutboxMessage.id).filter_by(stage=SendState.SENT, chat_id=place.chat_id).limit(1)
    return not tx.fetch(Chat, place.chat_id).has_held and tx.exec(sent).first() is not None


def aside(tx: Transaction, person: Person, place: Place) -> Place:
    """Return where something personal can be said. In a group, a stub tells the person to look there."""
    if not place.group:
        return place
    stub = person.t("{name}, that is in our direct chat. If we have none yet, write to me first.", name=person.name)
    send(tx, person, place, stub)
    return direct(person)


def edit(tx: Transaction, person: Person, place: Place, sent: str, message: Outgoing) -> None:
    """Replace the message on which a button was just pressed."""
    _queue(tx, message, is_edit=True, message=sent, **placed(person, place))


def remove(tx: Transaction, person: Person, place: Place, message: str, otherwise: str) -> None:
    """Delete a message of the person's, or else tell them."""
    _queue(tx, Outgoing.of(otherwise), removes=message, **placed(person, place))


def conclude(tx: Transaction, about: str, outcome: str = "") -> None:
    """Take the buttons off every message that shows something, and add what came of them."""
    revise(tx, about, lambda message: Outgoing.of(*message.blocks, outcome))


def drop_button(tx: Transaction, about: str, spent: Payload) -> None:
    """Take one button off every message about something."""

    def without(message: Outgoing) -> Outgoing:
        rows = [[button for button in row if button.payload != spent] for row in message.buttons]
        return Outgoing.of(*message.blocks, buttons=rows)

    revise(tx, about, without)


def revise(tx: Transaction, about: str, change: Callable[[Outgoing], Outgoing], chat_id: int | None = None) -> None:
    """Queue an edit of every message about something, or of those in one chat, where `change` alters it."""
    query = select(OutboxMessage).where(OutboxMessage.about == about)
    for row in tx.exec(query.filter_by(chat_id=chat_id) if chat_id else query).all():
        before = unseal(tx, row.shown)
        after = change(before)
        if after != before:
            row.shown = tx.keys.seal(after.model_dump_json())
            where = row.model_dump(include=set(Placed.model_fields) - {"id"})
            _queue(tx, after, is_edit=True, revises=row.id, **where)


def open_copies(tx: Transaction, about: str) -> list[OutboxMessage]:
    """Return the messages about something that still have their buttons."""
    rows = tx.exec(select(OutboxMessage).where(OutboxMessage.about == about))
    return [row for row in rows if unseal(tx, row.shown).buttons]


@OutboxMessage.lifecycle.before_forgetting
def _blank_matching(tx: Transaction, person: Person, matches: Matches) -> None:
    """Blank the person's messages that hold the words, and are waiting to go or kept for revision."""

    def change(message: Outgoing) -> Outgoing:
        return blank(message) if matches(texts_of(message)) else message

    _amend(tx, col(OutboxMessage.person_id) == person.id, change)


def texts_of(message: Outgoing) -> list[str]:
    """Return all the text in a message: its blocks, its buttons and its file."""
    texts = [block.text for block in message.blocks]
    texts += [button.label for row in message.buttons for button in row]
    if message.document:
        texts += [message.document.name, message.document.data.decode(errors="ignore")]
    return texts


def blank(_: Outgoing) -> Outgoing:
    """Return what stands in for a message whose words are forgotten."""
    return Outgoing.of("…")


def amend(tx: Transaction, about: str, change: Callable[[Outgoing], Outgoing]) -> None:
    """Change our copies of the messages about something, or about a part of it, and send nothing."""
    originals = select(OutboxMessage.id).where(
        (col(OutboxMessage.about) == about) | col(OutboxMessage.about).between(f"{about}:", f"{about};")
    )
    _amend(tx, col(OutboxMessage.id).in_(originals) | col(OutboxMessage.revises).in_(originals), change)


def _amend(tx: Transaction, which: ColumnElement[bool], change: Callable[[Outgoing], Outgoing]) -> None:
    def changed(sealed: bytes | None) -> bytes | None:
        if not sealed:
            return sealed
        before = unseal(tx, sealed)
        after = change(before)
        return sealed if after == before else tx.keys.seal(after.model_dump_json())

    has_copy = col(OutboxMessage.payload).is_not(None) | col(OutboxMessage.shown).is_not(None)
    for row in tx.exec(select(OutboxMessage).where(which, has_copy)).all():
        row.payload = changed(row.payload)
        row.shown = changed(row.shown)


def release(tx: Transaction, chat: Chat) -> None:
    """Queue again what could not be delivered, at a sign of life from its chat."""
    if chat.has_held:
        chat.has_held = False
        tx.exec(update(OutboxMessage).filter_by(stage=SendState.HELD, chat_id=chat.id).values(stage=SendState.QUEUED))
        tx.signal(QUEUED, chat.id)


def forward(tx: Transaction, chat_id: int, person: Person) -> None:
    """Send what waits for one of a person's direct chats to where they get notices now."""
    waiting = select(OutboxMessage).where(
        OutboxMessage.chat_id == chat_id, col(OutboxMessage.stage).in_((SendState.QUEUED, SendState.HELD))
    )
    for row in tx.exec(waiting).all():
        if row.is_edit or row.removes:
            row.stage = SendState.FAILED
            row.payload = None
        else:
            row.sqlmodel_update(placed(person, direct(person)) | {"stage": SendState.QUEUED, "parts_sent": 0})
            tx.signal(QUEUED, row.chat_id)


def disown(tx: Transaction, chat_id: int) -> None:
    """Never revise a message in this chat again."""
    tx.exec(update(OutboxMessage).filter_by(chat_id=chat_id).values(about=None, shown=None))


def unseal(tx: Transaction, sealed: bytes | None) -> Outgoing:
    """Decrypt a stored message."""
    assert sealed
    return Outgoing.model_validate_json(tx.keys.unseal(sealed))


def chats(tx: Transaction) -> Sequence[int]:
    """Return the ids of the chats for which messages are queued."""
    return tx.exec(select(OutboxMessage.chat_id).where(OutboxMessage.stage == SendState.QUEUED).distinct()).all()


@OutboxMessage.lifecycle.when_tidied
def expire(tx: Transaction) -> None:
    """Delete old rows, unless they are still queued."""
    is_old = col(OutboxMessage.at) < now() - KEPT
    tx.exec(delete(OutboxMessage).where(is_old, col(OutboxMessage.stage) != SendState.QUEUED))


def _queue(tx: Transaction, outgoing: Outgoing, /, **columns: Any) -> None:
    row = OutboxMessage(payload=tx.keys.seal(outgoing.model_dump_json()), **columns)
    tx.insert(row)
    tx.signal(QUEUED, row.chat_id)
