"""Asking the platform how many people a group holds, which decides whether other spaces are open in it."""

import asyncio
import logging

from core import people, spaces
from core.channel import Channel, CountsMembers, Moved, Rejected, TryLater, Unreachable
from core.clock import now
from core.db.database import Database, Transaction
from core.messages import Incoming
from core.people import Chat
from memory import episodes
from tools.lists import names
from tools.storage.folder import base_of

COUNT_SECONDS = 3  # a person's message waits for it
log = logging.getLogger(__name__)


async def count_group(db: Database, channel: Channel, incoming: Incoming) -> None:
    """Bring a group's headcount up to date before an event there is handled. Without one, other spaces stay closed."""
    if not (incoming.address.group and incoming.addressed and isinstance(channel, CountsMembers)):
        return
    chat_id = await db.run(_worth_counting, incoming)
    if not chat_id:
        return
    try:
        async with asyncio.timeout(COUNT_SECONDS):
            headcount = await channel.headcount(incoming.address)
    except (TryLater, Rejected, Unreachable, Moved, TimeoutError) as error:
        log.info("a group's members could not be counted: %s", type(error).__name__)
        headcount = 0
    await db.run(_store, chat_id, headcount)


def needs_count(tx: Transaction, channel: Channel, incoming: Incoming) -> bool:
    """Return whether `count_group` would ask the platform."""
    may_count = incoming.address.group and incoming.addressed and isinstance(channel, CountsMembers)
    return may_count and _worth_counting(tx, incoming) is not None


def _worth_counting(tx: Transaction, incoming: Incoming) -> int | None:
    """Return the group's id if a count could open a space that holds something. Each count costs an API call."""
    chat = people.find_chat(tx, incoming.channel, incoming.address.chat)
    found = people.find(tx, incoming.channel, incoming.sender.account) if incoming.sender else None
    if not chat or not found:
        return None
    person, _ = found
    for space in spaces.in_common(tx, person, chat):
        has_notes = episodes.counts(tx, space.scope).get(episodes.REMEMBER)
        if has_notes or names.every(tx, {space.scope: space}) or base_of(tx.home, space).exists():
            return chat.id
    return None


def _store(tx: Transaction, chat_id: int, headcount: int) -> None:
    chat = tx.fetch(Chat, chat_id)
    chat.headcount = headcount
    chat.counted = now() if headcount else None
