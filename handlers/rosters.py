"""Keeping the groups' rosters fresh: from what each event shows, and by asking the platform once a day."""

import asyncio
import logging
from datetime import timedelta

from core import people, rosters, spaces
from core.channel import Channel, ListsMembers, Moved, Rejected, Roster, TryLater, Unreachable
from core.clock import now
from core.db.database import Database, Transaction
from core.messages import Incoming
from core.people import Chat, PersonState
from handlers import admission

READ_SECONDS = 5  # a person's message waits for it
READ_EVERY = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)
MOST_AT_ONCE = 5  # groups that are read before one direct message
log = logging.getLogger(__name__)


async def refresh(db: Database, channel: Channel, incoming: Incoming) -> None:
    """Read the stale rosters that a member's message may need: its group's, or in a direct chat their groups'."""
    if _may_need_rosters(incoming) and isinstance(channel, ListsMembers):
        due = await db.run_unsynced(_take_due, incoming)
        await asyncio.gather(*(_read(db, channel, chat) for chat in due))


def are_stale(tx: Transaction, channel: Channel, incoming: Incoming) -> bool:
    """Return whether `refresh` has a roster to read."""
    return _may_need_rosters(incoming) and isinstance(channel, ListsMembers) and bool(_stale_groups(tx, incoming))


def _may_need_rosters(incoming: Incoming) -> bool:
    may_name_someone = incoming.addressed and not incoming.press
    return may_name_someone or incoming.bot_joined


def observe(tx: Transaction, incoming: Incoming) -> None:
    """Note who has spoken in a group or joined it, and whom a member has mentioned to the bot."""
    chat = people.find_chat(tx, incoming.channel, incoming.address.chat) if incoming.address.group else None
    if chat and chat.roster_due:  # else no member has used the bot there
        rosters.joined(tx, chat, incoming.joined)
        if incoming.sender and not (incoming.press or incoming.edited or incoming.left):
            rosters.note(tx, chat.id, [incoming.sender])
    if incoming.sender and incoming.mentions and incoming.addressed:
        found = people.find(tx, incoming.channel, incoming.sender.account)
        if found and found[0].admitted:
            _, account = found
            rosters.note(tx, account.chat_id, incoming.mentions, mentioned=now())


def _take_due(tx: Transaction, incoming: Incoming) -> list[Chat]:
    """Return the groups to read now, and put off their next reading in case this one fails."""
    due = _stale_groups(tx, incoming)[:MOST_AT_ONCE]
    for chat in due:
        chat.roster_due = now() + RETRY_AFTER
    return due


def _stale_groups(tx: Transaction, incoming: Incoming) -> list[Chat]:
    found = people.find(tx, incoming.channel, incoming.sender.account) if incoming.sender else None
    member = found[0] if found and found[0].admitted else None
    if not incoming.address.group:
        groups = list(rosters.groups_of(tx, member)) if member else []
    elif member:
        groups = [people.ensure_chat(tx, incoming.channel, incoming.address, incoming.title)]
    else:
        chat = people.find_chat(tx, incoming.channel, incoming.address.chat)
        groups = [chat] if chat and chat.admitted else []
    stale = [chat for chat in groups if not chat.roster_due or chat.roster_due <= now()]
    return [chat for chat in stale if chat.channel == incoming.channel]


async def _read(db: Database, channel: ListsMembers, chat: Chat) -> None:
    try:
        async with asyncio.timeout(READ_SECONDS):
            roster = await channel.roster(chat.at(""))
    except (TryLater, Rejected, Unreachable, Moved, TimeoutError) as error:
        log.info("a group's members could not be listed: %s", type(error).__name__)
    else:
        await db.run(_store, chat.id, roster, chat.roster_size)


def _store(tx: Transaction, chat_id: int, roster: Roster, size_before: int) -> None:
    """Keep a roster, unless someone came or went while it was read. It could give the space back to one who left."""
    chat = tx.fetch(Chat, chat_id)
    if chat.roster_size != size_before:
        return
    rosters.store(tx, chat, roster)
    chat.roster_due = now() + READ_EVERY
    if 0 < roster.size <= len(roster.accounts):
        _settle_space(tx, chat, {sender.account for sender in roster.accounts})


def _settle_space(tx: Transaction, chat: Chat, present: set[str]) -> None:
    """Give a group's space the members whom its whole list names, and no others. Many read a group and never write.

    Whoever was let in through the group and is not on the list has left unnoticed, and is no longer a member.
    """
    for person in people.admitted(tx):
        accounts = [account for account in people.accounts(tx, person) if account.channel == chat.channel]
        for account in accounts:
            if account.address in present:
                spaces.seen_in(tx, account, chat)
            elif spaces.is_in(tx, account, chat):
                spaces.left(tx, account, chat)
        has_left = bool(accounts) and present.isdisjoint(account.address for account in accounts)
        if has_left and person.via == f"group:{chat.id}":
            admission.remove_member(tx, person, PersonState.STRANGER)
