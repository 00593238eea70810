"""The console as a channel. Its far end is the transcript in the database, so any process can write to it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import timedelta

from sqlmodel import select

from agent.turns import Conversation
from core import people, transcript
from core.channel import Accept, Draft, Rejected, Sent, TooBig, Unreachable, Webhook
from core.clock import now
from core.db.database import UNAVAILABLE, Database, Transaction
from core.i18n import translatable
from core.messages import Address, Attachment, Block, Incoming, Outgoing, Press
from core.people import CONSOLE, Account
from core.quotas import Meter
from core.transcript import BOARD, PAGE, EntryKind, TranscriptEntry

DRAFT_SECONDS = 0.3  # between two states of a draft
DRAFT_BEAT = timedelta(seconds=3)  # a draft that has not grown is written again, to show that its process lives


class ConsoleChannel:
    """Stores the bot's messages for the pages to show. Events come in through `bot.console.events`."""

    name = CONSOLE
    meter: Meter | None = None
    webhook: Webhook | None = None

    def __init__(self, db: Database) -> None:
        self.connected = asyncio.Event()
        self._db = db

    async def listen(self, accept: Accept) -> None:
        """Wait until cancelled. Whichever process serves a page stores its events, leader or not."""
        self.connected.set()
        await asyncio.Event().wait()

    async def identify(self) -> None:
        """Do nothing, since all that this channel knows is in the database."""

    async def complete(self, incoming: Incoming) -> Incoming:
        """Return the event, which lacks nothing."""
        return incoming

    async def send(self, to: Address, message: Outgoing, key: str, skip: int) -> AsyncIterator[Sent]:
        """Add a message to the chat, once however often it is tried."""
        await self._db.run_unsynced(_send, to, message, key)
        yield Sent(key, last=True)

    async def edit(self, to: Address, sent: str, message: Outgoing) -> None:
        """Change a message, or answer a page's button."""
        if sent != BOARD:
            await self._db.run_unsynced(_edit, to, sent, message)

    async def delete(self, to: Address, message: str) -> None:
        """Delete a person's message."""
        await self._db.run(lambda tx: transcript.remove(tx, _account(tx, to).person_id, key=message))

    async def open_topic(self, to: Address, title: str, key: str) -> str:
        """Refuse, since there is one direct chat and no group."""
        raise Rejected("the console has no topics")

    async def acknowledge(self, press: Press, text: str) -> None:
        """Store the notice for a press. Even an empty one tells the page that the press was handled."""
        address, _, _ = press.id.partition(":")
        with suppress(*UNAVAILABLE):
            await self._db.run_unsynced(add, Address(chat=address), EntryKind.NOTICE, press.id, Outgoing.of(text))

    async def show_progress(self, to: Address, draft: Draft) -> None:
        """Keep the draft in the transcript as it grows, where the process that serves the page finds it."""
        key = secrets.token_hex(12)
        shown = None
        written = now()
        try:
            while True:
                if draft.text != shown or now() - written > DRAFT_BEAT:
                    shown = draft.text
                    written = now()
                    with suppress(*UNAVAILABLE):
                        await self._db.run_unsynced(_show_draft, to, key, shown)
                await asyncio.sleep(DRAFT_SECONDS)
        finally:
            with suppress(*UNAVAILABLE):
                await self._db.run_unsynced(lambda tx: transcript.remove(tx, _account(tx, to).person_id, key=key))

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        """Return an upload, which came with its message."""
        if attachment.size > limit:
            raise TooBig(limit)
        return await self._db.read(_upload, int(attachment.ref))

    def join_link(self, code: str) -> None:
        """Return nothing, since only a member can sign in."""

    async def close(self) -> None:
        """Do nothing, since it has no connection."""


def add(tx: Transaction, to: Address, kind: EntryKind, key: str, message: Outgoing) -> TranscriptEntry:
    """Add a message to a chat. What is said off the record goes with the first message that is back on it."""
    account = _account(tx, to)
    off_record = select(Conversation.id).filter_by(chat_id=account.chat_id, off_record=True)
    entry = transcript.add(tx, account.person_id, kind, key, message)
    entry.off_record = tx.exec(off_record).first() is not None
    if not entry.off_record:
        transcript.remove(tx, account.person_id, off_record=True)
    return entry


def _account(tx: Transaction, to: Address) -> Account:
    found = people.find(tx, CONSOLE, to.chat)
    if not found:
        raise Unreachable("nobody has this chat in the console")
    return found[1]


def _sent(tx: Transaction, to: Address, key: str) -> TranscriptEntry | None:
    query = select(TranscriptEntry).filter_by(key=key, person_id=_account(tx, to).person_id)
    return tx.exec(query).first()


def _send(tx: Transaction, to: Address, message: Outgoing, key: str) -> None:
    if _sent(tx, to, key):
        return
    entry = add(tx, to, EntryKind.BOT, key, message)
    transcript.remove(tx, entry.person_id, kind=EntryKind.DRAFT)
    transcript.drop_saved_uploads(tx, entry.person_id)


def _edit(tx: Transaction, to: Address, sent: str, message: Outgoing) -> None:
    if sent == PAGE:
        add(tx, to, EntryKind.NOTICE, secrets.token_hex(12), message)
    elif entry := _sent(tx, to, sent):  # else it was forgotten
        transcript.rewrite(tx, entry, message)


def _show_draft(tx: Transaction, to: Address, key: str, text: str) -> None:
    message = Outgoing.of(Block(text=text, style="markdown"))
    if entry := _sent(tx, to, key):
        entry.at = now()
        transcript.rewrite(tx, entry, message)
    else:
        add(tx, to, EntryKind.DRAFT, key, message)


def _upload(tx: Transaction, entry_id: int) -> bytes:
    entry = tx.get(TranscriptEntry, entry_id)
    data = transcript.file_of(tx, entry) if entry else None
    if data is None:
        raise Rejected(translatable("there is no such file"))
    return data
