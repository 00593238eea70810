"""The web console's chat as its reader sees it. A platform keeps its own chats, but this one is ours to keep.

Each message and file is encrypted, and goes after 30 days or when its words are forgotten.
"""

import hmac
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy.orm import class_mapper, defer
from sqlmodel import Field, Index, col, delete, func, select, update
from sqlmodel.sql.expression import SelectOfScalar

from core import outbox
from core.clock import now
from core.db import locks
from core.db.database import Database, Row, Transaction, choice
from core.db.lifecycle import Lifecycle
from core.inbox import Event
from core.labels import Matches
from core.messages import Outgoing
from core.people import CONSOLE, Person

CHANGED = "transcript"  # a signal, with the person's id
KEPT = timedelta(days=30)
QUOTED = 40  # characters by which a text is known where it is quoted
ENTRIES_AT_ONCE = 200  # that one write transaction reads or deletes
BYTES_AT_ONCE = 2**18

# What stands for a message's id when a button or a form is on a page.
PAGE = "page"  # the message that a handler puts in its place is the answer
BOARD = "board"  # the page is itself the board that the handler draws again, so that one is dropped


class EntryKind(StrEnum):
    """Whose an entry is, and where it is shown."""

    OWN = "own"  # the person's message
    BOT = "bot"
    DRAFT = "draft"  # an answer that is still being written
    NOTICE = "notice"  # the answer to a press or to a page's form, which is shown once and is no part of the chat


class TranscriptEntry(Row, table=True):
    """One message in the console."""

    __tablename__ = "transcript"
    __table_args__ = (Index("ix_transcript_person_id_kind_id", "person_id", "kind", "id"),)
    lifecycle = Lifecycle(kept="for 30 days", order="first")  # before the steps, whose text finds its entries

    person_id: int = Field(foreign_key="person.id")
    kind: EntryKind = Field(sa_type=choice(EntryKind))
    key: str = Field(index=True, description="the id of the message, as the rest of the program knows it")
    sealed: bytes = Field(description="an Outgoing, whose document has a name and no data")
    digest: str = Field(index=True, description="of its first block, by which it goes with the step that holds that")
    file: bytes | None = None
    off_record: bool = False
    at: datetime = Field(default_factory=now)


_SIZE = func.length(TranscriptEntry.sealed) + func.coalesce(func.length(TranscriptEntry.file), 0)


def add(tx: Transaction, person_id: int, kind: EntryKind, key: str, message: Outgoing) -> TranscriptEntry:
    """Store a message."""
    tx.lock(locks.of_person(person_id))
    entry = TranscriptEntry(person_id=person_id, kind=kind, key=key, sealed=b"", digest="")
    if message.document:
        entry.file = bytes(tx.keys.box.encrypt(message.document.data))
    rewrite(tx, entry, message)
    return tx.insert(entry)


def rewrite(tx: Transaction, entry: TranscriptEntry, message: Outgoing) -> None:
    """Give an entry other text and buttons. Its file stays."""
    document = message.document or (message_of(tx, entry).document if entry.sealed else None)
    named = document.model_copy(update={"data": b""}) if document else None
    entry.sealed = tx.keys.seal(message.model_copy(update={"document": named}).model_dump_json())
    entry.digest = _digest(tx, message.blocks[0].text) if message.blocks else ""
    tx.signal(CHANGED, entry.person_id)


def of_person(person_id: int, *kinds: EntryKind) -> SelectOfScalar[TranscriptEntry]:
    """Return the query for a person's entries of some kinds, the newest first. A file is read only when it is used."""
    query = select(TranscriptEntry).filter_by(person_id=person_id).where(col(TranscriptEntry.kind).in_(kinds))
    file = class_mapper(TranscriptEntry).attrs.file.class_attribute
    return query.options(defer(file)).order_by(col(TranscriptEntry.id).desc())


def message_of(tx: Transaction, entry: TranscriptEntry) -> Outgoing:
    """Return an entry's message, with its file's name but not its data."""
    return outbox.unseal(tx, entry.sealed)


def file_of(tx: Transaction, entry: TranscriptEntry) -> bytes | None:
    """Return an entry's file, if that is still kept."""
    return tx.keys.unseal(entry.file) if entry.file else None


def remove(tx: Transaction, person_id: int, **columns: object) -> None:
    """Delete those of a person's entries that have these values."""
    tx.exec(delete(TranscriptEntry).filter_by(person_id=person_id, **columns))
    tx.signal(CHANGED, person_id)


def remove_texts(tx: Transaction, texts: Iterable[str], person_id: int) -> None:
    """Delete a person's messages that begin with a block of exactly one of these texts."""
    has_text = col(TranscriptEntry.digest).in_([_digest(tx, text) for text in texts])
    tx.exec(delete(TranscriptEntry).filter_by(person_id=person_id).where(has_text))


async def remove_quoting(db: Database, person: Person, text: str) -> None:
    """Delete a person's messages that quote a text. Its beginning is enough, as a card or a receipt cuts it short."""
    beginning = text.strip().partition("\n")[0][:QUOTED]

    def quotes(texts: object) -> bool:
        return isinstance(texts, list) and any(beginning in each for each in texts)

    if beginning:
        await remove_matching(db, person, quotes)


def remove_files(tx: Transaction, person_id: int) -> None:
    """Delete the messages in which the bot has sent a person a file."""
    sent = delete(TranscriptEntry).filter_by(person_id=person_id, kind=EntryKind.BOT)
    tx.exec(sent.where(col(TranscriptEntry.file).is_not(None)))


def drop_saved_uploads(tx: Transaction, person_id: int) -> None:
    """Drop our copy of each upload that has been handled. From then on it is in the person's folder."""
    is_waiting = select(Event.id).filter_by(channel=CONSOLE, handled=False).where(Event.event == TranscriptEntry.key)
    uploads = update(TranscriptEntry).filter_by(person_id=person_id, kind=EntryKind.OWN)
    tx.exec(uploads.where(col(TranscriptEntry.file).is_not(None), ~is_waiting.exists()).values(file=None))


def is_small(tx: Transaction, person: Person) -> bool:
    """Return whether searching all of a person's chat takes no more than a moment."""
    sizes = tx.exec(select(_SIZE).where(TranscriptEntry.person_id == person.id).limit(ENTRIES_AT_ONCE + 1)).all()
    return len(sizes) <= ENTRIES_AT_ONCE and sum(sizes) <= BYTES_AT_ONCE


async def remove_matching(db: Database, person: Person, matches: Matches) -> int:
    """Delete the person's messages that hold the words, and return the id of the newest entry that was searched.

    The search takes no write lock, and the deleting goes in pieces, so that nobody waits.
    """
    newest = await db.read_settled(lambda tx: tx.exec(select(func.max(TranscriptEntry.id))).one() or 0)
    found = await db.read(_matching, person, matches, 0)
    for piece in _pieces(found):
        await db.wait_for_room()
        await db.run(_remove_found, person, piece)
    return newest


def remove_matching_now(tx: Transaction, person: Person, matches: Matches, after: int = 0) -> None:
    """Do the same in one transaction, which is for a small chat or for the few entries after some id."""
    _remove_found(tx, person, _matching(tx, person, matches, after))


def _matching(tx: Transaction, person: Person, matches: Matches, after: int) -> list[tuple[int, int]]:
    """Return the id and the size of each later entry that holds the words, in its text or in its file."""
    found = []
    later = select(TranscriptEntry.id, TranscriptEntry.sealed, _SIZE).where(
        TranscriptEntry.person_id == person.id, TranscriptEntry.id > after
    )
    for entry_id, sealed, size in tx.exec(later).all():
        message = outbox.unseal(tx, sealed)
        texts = outbox.texts_of(message)
        if message.document:
            file = tx.exec(select(TranscriptEntry.file).filter_by(id=entry_id)).first()
            texts.append(tx.keys.unseal(file).decode(errors="ignore") if file else "")
        if matches(texts):
            found.append((entry_id, size))
    return found


def _pieces(found: Iterable[tuple[int, int]]) -> Iterator[list[tuple[int, int]]]:
    """Split entries into pieces of a bounded number and size."""
    piece = []
    for entry in found:
        piece.append(entry)
        if len(piece) >= ENTRIES_AT_ONCE or sum(size for _, size in piece) >= BYTES_AT_ONCE:
            yield piece
            piece = []
    if piece:
        yield piece


def _remove_found(tx: Transaction, person: Person, found: Iterable[tuple[int, int]]) -> None:
    tx.exec(delete(TranscriptEntry).where(col(TranscriptEntry.id).in_([entry_id for entry_id, _ in found])))
    tx.signal(CHANGED, person.id)


@TranscriptEntry.lifecycle.when_tidied
def expire(tx: Transaction) -> None:
    """Delete old messages, and the drafts and notices of more than an hour ago."""
    tx.exec(delete(TranscriptEntry).where(col(TranscriptEntry.at) < now() - KEPT))
    is_passing = col(TranscriptEntry.kind).in_((EntryKind.DRAFT, EntryKind.NOTICE))
    tx.exec(delete(TranscriptEntry).where(is_passing, col(TranscriptEntry.at) < now() - timedelta(hours=1)))


def _digest(tx: Transaction, text: str) -> str:
    """Return a keyed hash. With a plain one, a short message such as a password could be found by trying."""
    return hmac.digest(bytes(tx.keys.box), text.strip().encode(), "sha256").hex()
