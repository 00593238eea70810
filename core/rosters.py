"""Who is in each group, by what its platform has told, and whom each member has lately mentioned.

A roster admits nobody. A whole one does settle which members share the group's space: see `handlers.rosters`.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from sqlmodel import Field, UniqueConstraint, bindparam, col, delete, select

from core import invisible, people
from core.channel import Roster
from core.clock import now
from core.db.database import Row, Transaction
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.i18n import clip
from core.messages import Sender
from core.people import Account, Chat, Person
from core.spaces import GroupMember

LONGEST_NAME = 64
MENTIONS_KEPT = timedelta(days=30)


class RosterEntry(Row, table=True):
    """An account that is in a group. Under a member's direct chat, it is one that they have mentioned anywhere."""

    __tablename__ = "roster_entry"
    __table_args__ = (UniqueConstraint("chat_id", "address"),)
    lifecycle = Lifecycle(kept="until the account or the bot leaves the group; a mention for 30 days")

    chat_id: int = Field(foreign_key="chat.id")
    address: str = Field(index=True, description="the platform's id of the account")
    name: str
    username: str = ""
    mentioned: datetime | None = None
    joined: datetime | None = Field(default=None, description="when they came in, or were first found to have")


def entries(tx: Transaction, chat_id: int) -> Sequence[RosterEntry]:
    """Return the accounts that are noted under a chat, oldest first."""
    return tx.exec(select(RosterEntry).filter_by(chat_id=chat_id).order_by(col(RosterEntry.id))).all()


def note(tx: Transaction, chat_id: int, accounts: Iterable[Sender], mentioned: datetime | None = None) -> None:
    """Add accounts to a chat's roster, or bring their names up to date."""
    named = {sender.account: sender for sender in accounts if sender.name}
    if not named:
        return
    query = select(RosterEntry).where(RosterEntry.chat_id == chat_id, col(RosterEntry.address).in_(named))
    known = {entry.address: entry for entry in tx.exec(query)}
    are_newcomers = len(known) < len(named) and 0 < tx.fetch(Chat, chat_id).roster_size <= len(entries(tx, chat_id))
    arrived = now() if are_newcomers else None  # a whole list lacked them
    for address, sender in named.items():
        entry = known.get(address) or RosterEntry(chat_id=chat_id, address=address, name="", joined=arrived)
        entry.name = clip(" ".join(invisible.removed(sender.name).split()), LONGEST_NAME)
        entry.username = sender.username
        entry.mentioned = mentioned
        tx.add(entry)


def store(tx: Transaction, chat: Chat, roster: Roster) -> None:
    """Keep what a platform says of a group. Only a whole list shows that someone is no longer there."""
    note(tx, chat.id, roster.accounts)
    listed = {sender.account: sender for sender in roster.accounts}
    if 0 < roster.size <= len(listed):
        tx.exec(delete(RosterEntry).where(col(RosterEntry.chat_id) == chat.id, col(RosterEntry.address).not_in(listed)))
    chat.roster_size = roster.size
    unnamed = select(Person, Account).join(Account, col(Account.person_id) == Person.id)
    for person, account in tx.exec(unnamed.where(Account.channel == chat.channel, Person.name == Account.address)):
        if sender := listed.get(account.address):
            person.name = clip(sender.name, LONGEST_NAME) or person.name


def joined(tx: Transaction, chat: Chat, accounts: Sequence[Sender]) -> None:
    """Note that some people have come into a group."""
    note(tx, chat.id, accounts)
    addresses = {sender.account for sender in accounts}
    for entry in entries(tx, chat.id) if addresses else ():
        if entry.address in addresses:
            entry.joined = now()
    if chat.roster_size:
        chat.roster_size += len(accounts)


def joined_at(tx: Transaction, chat: Chat, person: Person) -> datetime | None:
    """Return when a person came into a group, or None if they have been there as long as it is known."""
    addresses = {account.address for account in people.accounts(tx, person) if account.channel == chat.channel}
    own = [entry.joined for entry in entries(tx, chat.id) if entry.address in addresses]
    return max(filter(None, own), default=None)


def left(tx: Transaction, chat: Chat, address: str) -> None:
    """Note that an account has left a group."""
    tx.exec(delete(RosterEntry).filter_by(chat_id=chat.id, address=address))
    chat.roster_size = max(chat.roster_size - 1, 0)


def drop(tx: Transaction, chat: Chat) -> None:
    """Forget who is in a group, as the bot is no longer there."""
    tx.exec(delete(RosterEntry).filter_by(chat_id=chat.id))
    chat.roster_size = 0
    chat.roster_due = None


_WRITTEN_IN = select(GroupMember.chat_id).join(Account).where(Account.person_id == bindparam("person"))
_LISTED_IN = (
    select(RosterEntry.chat_id)
    .join(Account, col(Account.address) == RosterEntry.address)
    .where(Account.person_id == bindparam("person"), Account.channel == Chat.channel)
    .correlate(Chat)
)
_GROUPS = Prepared(
    select(Chat)
    .where(Chat.is_group, col(Chat.id).in_(_WRITTEN_IN) | col(Chat.id).in_(_LISTED_IN))
    .order_by(col(Chat.id))
)


def groups_of(tx: Transaction, person: Person) -> Sequence[Chat]:
    """Return the groups that a person has written in, or whose rosters list them."""
    return _GROUPS.all(tx, person=person.id)


@RosterEntry.lifecycle.when_tidied
def expire_mentions(tx: Transaction) -> None:
    """Delete old mentions."""
    tx.exec(delete(RosterEntry).where(col(RosterEntry.mentioned) < now() - MENTIONS_KEPT))


@RosterEntry.lifecycle.when_account_deleted
def erase_person(tx: Transaction, person: Person) -> None:
    """Erase a person's mentions, and their entries. A group that they are still in lists them again when it is read."""
    for account in people.accounts(tx, person):
        tx.exec(delete(RosterEntry).filter_by(chat_id=account.chat_id))
        tx.exec(delete(RosterEntry).filter_by(address=account.address))
