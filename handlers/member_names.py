"""Asking the platform for the names of members whom the config lists by id, so that others can name them."""

from collections.abc import Mapping, Sequence

from sqlmodel import col, select

from core import people
from core.background import BackgroundTasks
from core.channel import Channel
from core.clock import now
from core.db import locks
from core.db.database import Database, Transaction
from core.i18n import clip
from core.messages import Incoming, Sender
from core.people import Account, Chat, Person, PersonState

MOST_GROUPS = 3  # in which a member is looked for
ACCOUNTS_AT_ONCE = 20  # that one transaction reads, and another stores


class NameLookup:
    """Looks up the members who have not yet written, at a start. One who is not found keeps their id as a name.

    A later start looks for them only in groups, which they may have joined since, and not at all where calls are
    metered. Their first message, or a group's roster, names them too.
    """

    def __init__(self, db: Database, tasks: BackgroundTasks, channels: Mapping[str, Channel]) -> None:
        self._db = db
        self._tasks = tasks
        self._channels = channels

    async def resume(self) -> None:
        """Start the look-ups in the background."""
        self._tasks.spawn(self._look_up_all())

    async def _look_up_all(self) -> None:
        for channel in self._channels.values():
            after = 0
            while unnamed := await self._db.look(_unnamed, channel, after):
                await self._look_up_some(channel, unnamed)
                after = max(account.id for account, _ in unnamed)

    async def _look_up_some(self, channel: Channel, unnamed: Sequence[tuple[Account, list[Chat]]]) -> None:
        """Ask about these accounts, and store the answers in one transaction, even if a failure or a stop comes."""
        answers = []
        try:
            for account, chats in unnamed:
                answers.append((account, await _look_up(channel, account, chats)))
        finally:
            if answers:
                with locks.taking(*(locks.of_person(account.person_id) for account, _ in answers)):
                    await self._db.run_unsynced(_store, answers)


async def _look_up(channel: Channel, account: Account, chats: list[Chat]) -> Sender | None:
    """Return what the platform calls an account, in the first of these chats where it knows it."""
    unnamed = Sender(account=account.address, name="")
    for chat in chats:
        asked = Incoming(channel=channel.name, id="", at=now(), address=chat.at(""), sender=unnamed)
        found = (await channel.complete(asked)).sender
        if found and found.name:
            return found
    return None


def _unnamed(tx: Transaction, channel: Channel, after: int) -> list[tuple[Account, list[Chat]]]:
    """Return the next accounts of members with no name, each with the chats in which the platform may know it."""
    groups = list(_oldest_groups(tx, channel.name))
    query = (
        select(Account, Chat)
        .join(Chat, col(Chat.id) == Account.chat_id)
        .join(Person, col(Person.id) == Account.person_id)
        .where(Person.standing == PersonState.MEMBER, Person.name == Account.address)
        .where(Account.id > after, Account.channel == channel.name)
    )
    if channel.meter or not groups:
        query = query.where(col(Account.name_asked).is_(False))
    accounts = tx.exec(query.order_by(col(Account.id)).limit(ACCOUNTS_AT_ONCE))
    return [(account, groups if account.name_asked else [chat, *groups]) for account, chat in accounts]


def _oldest_groups(tx: Transaction, channel: str) -> Sequence[Chat]:
    groups = select(Chat).filter_by(channel=channel, is_group=True).order_by(col(Chat.id))
    return tx.exec(groups.limit(MOST_GROUPS)).all()


def _store(tx: Transaction, answers: Sequence[tuple[Account, Sender | None]]) -> None:
    """Note that the platform was asked about these accounts, and keep the names that it gave."""
    for asked, sender in answers:
        found = people.find(tx, asked.channel, asked.address)
        if not found:  # deleted meanwhile
            continue
        person, account = found
        tx.change(account, name_asked=True)
        if sender and person.name == account.address:  # else they have written meanwhile
            tx.change(person, name=clip(sender.name, 64))
            tx.change(account, username=sender.username)
