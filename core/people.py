"""People, their accounts, and the chats that they are in.

A removed person's row stays, so that removal outranks the config.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import JSON, Column
from sqlmodel import Field, SQLModel, UniqueConstraint, bindparam, col, delete, select

from core.clock import now
from core.dates import zone_name
from core.db import locks
from core.db.database import Row, Transaction, choice
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.i18n import Translator, language_of, language_written
from core.labels import Label, Matches
from core.messages import Address

FIRST_AGENT = "main"
CONSOLE = "console"  # the web console's channel. A person's address there is their id.
STRANGERS_KEPT = timedelta(days=60)


class Chat(Row, table=True):
    """A direct chat or a group, under an id of our own, which outlasts a platform's renumbering."""

    __tablename__ = "chat"
    __table_args__ = (UniqueConstraint("channel", "address"),)
    lifecycle = Lifecycle(kept="for good, unless it is the direct chat of a stranger who goes", lock="itself")

    channel: str
    address: str
    is_group: bool = Field(default=False, index=True)
    title: str = ""
    admitted: bool = Field(default=False, description="whoever addresses the bot in this group becomes a member")
    has_held: bool = Field(default=False, description="messages wait until it can be reached again")
    keeps_days: int = Field(default=0, description="how long this group's unaddressed messages are kept")
    headcount: int = Field(default=0, description="the accounts in this group, less the bot, by the platform's count")
    counted: datetime | None = None
    roster_size: int = Field(default=0, description="the people in this group, named or not; 0 if unknown")
    roster_due: datetime | None = Field(default=None, description="when to ask the platform again who is here")

    def at(self, topic: str) -> Address:
        """Return the platform's address of one topic in this chat."""
        return Address(chat=self.address, topic=topic, group=self.is_group)


_BY_ADDRESS = Prepared(select(Chat).where(Chat.channel == bindparam("channel"), Chat.address == bindparam("address")))


def find_chat(tx: Transaction, channel: str, address: str) -> Chat | None:
    """Return the chat at a platform's address, if it is known."""
    return _BY_ADDRESS.first(tx, channel=channel, address=address)


_ID_BY_ADDRESS = Prepared(select(Chat.id).filter_by(channel=bindparam("channel"), address=bindparam("address")))


def lock_group(tx: Transaction, channel: str, address: Address) -> None:
    """Take the lock of the group at an address, if it is a known one, before anything of it is read."""
    if address.group and not tx.is_alone:
        tx.lock(*map(locks.of_chat, _ID_BY_ADDRESS.all(tx, channel=channel, address=address.chat)))


def ensure_chat(tx: Transaction, channel: str, address: Address, title: str = "") -> Chat:
    """Return the chat at a platform's address, storing it if it is new, and note its title."""
    chat = find_chat(tx, channel, address.chat)
    if not chat:
        chat = tx.insert(Chat(channel=channel, address=address.chat, is_group=address.group))
    chat.title = title or chat.title
    return chat


def move_chat(tx: Transaction, chat: Chat, address: str) -> Chat:
    """Follow a group to its new id. Where it has a row under each id, the older has its history, and is returned."""
    other = find_chat(tx, chat.channel, address)
    if other and other.id <= chat.id:
        return other
    if other:
        # The two swap addresses, which must be unique at every step.
        old = chat.address
        other.address = ""
        tx.flush()
        chat.address = address
        tx.flush()
        other.address = old
    chat.address = address
    return chat


class PersonState(StrEnum):
    """A person's standing with the bot."""

    OWNER = "owner"
    MEMBER = "member"
    STRANGER = "stranger"
    ASKING = "asking"  # the owner has their request to join
    REMOVED = "removed"  # or declined: only a new invitation or the owner's button lets them in


class Person(Row, table=True):
    """Someone who has written to the bot or is named in the config, with their standing and their choices."""

    __tablename__ = "person"
    lifecycle = Lifecycle(kept="for good, or for 60 days if they never came in", lock="itself", order="last")

    name: str = ""
    standing: PersonState = Field(default=PersonState.STRANGER, sa_type=choice(PersonState))
    via: str = Field(default="", description="how they came in: config, link, request or group:<chat id>")
    since: datetime = Field(default_factory=now, description="when their standing last changed")
    was_member: bool = False
    in_household: bool = False
    language: str = "en"
    language_chosen: bool = False
    language_hinted: bool = Field(default=False, description="a platform has named their language")
    zone: str = "UTC"
    zone_chosen: bool = False
    home_town: str = ""
    settings_changes: list[dict[str, Any]] = Field(default=[], sa_type=JSON, description="the last few, for Undo")
    chat_id: int | None = Field(default=None, foreign_key="chat.id", description="where they get notices")
    agent: str = Field(default=FIRST_AGENT, description="that answers them where no other is bound")
    model: str = Field(default="", description="their choice among the configured models")
    strategy: str = Field(default="claim", description="by which their agents get a workflow's stages")
    merged_into: int | None = Field(
        default=None, foreign_key="person.id", index=True, description="who they are since a link"
    )
    claim: str = Field(default="", description="the payload of the handler that takes their next message")
    claimed: datetime | None = None

    @property
    def admitted(self) -> bool:
        """Whether they may use the bot."""
        return self.standing in (PersonState.OWNER, PersonState.MEMBER)

    @property
    def is_owner(self) -> bool:
        """Whether this person runs the bot."""
        return self.standing == PersonState.OWNER

    @property
    def scope(self) -> str:
        """The scope in the labels of their own data."""
        return f"person:{self.id}"

    @property
    def t(self) -> Translator:
        """The translator into their language."""
        return Translator(self.language)

    @property
    def tz(self) -> ZoneInfo:
        """Their time zone."""
        return ZoneInfo(self.zone)

    @property
    def zone_name(self) -> str:
        """Their time zone's name, as they are shown it."""
        return zone_name(self.tz)

    def become(self, standing: PersonState, via: str = "") -> None:
        """Change their standing, and note how and when."""
        self.standing = standing
        self.via = via
        self.since = now()
        self.was_member |= self.admitted
        self.in_household = self.is_owner or (self.in_household and self.admitted)


class Account(Row, table=True):
    """A person's identity on one platform. Linking gives a person several."""

    __tablename__ = "account"
    __table_args__ = (UniqueConstraint("channel", "address"),)
    lifecycle = Lifecycle(kept="as long as its person", on_forget="keep")

    person_id: int = Field(foreign_key="person.id", index=True)
    chat_id: int = Field(foreign_key="chat.id", description="the direct chat with this account")
    channel: str
    address: str
    username: str = ""
    name_asked: bool = Field(default=False, description="the platform has been asked for its name")

    @property
    def name(self) -> str:
        """The account as the config writes it, such as telegram:42."""
        return f"{self.channel}:{self.address}"

    @property
    def handle(self) -> str:
        """The account as it is shown to people."""
        return f"@{self.username}" if self.username else self.name


@dataclass(frozen=True)
class Place:
    """Where something is said: a chat, and a topic in it."""

    chat_id: int
    topic: str = ""
    group: bool = False

    @property
    def context(self) -> str:
        """The part of a place that a grant is tied to."""
        return f"group:{self.chat_id}" if self.group else "direct"

    @property
    def thread(self) -> str:
        """The name under which memory keeps what is said here as one talk."""
        return f"{self.chat_id}:{self.topic}"

    def scope(self, person: Person) -> str:
        """Return whose the things said here are: the group's, or else the person's."""
        return self.context if self.group else person.scope

    def label(self, person: Person, outside: bool = False) -> Label:
        """Return the label for what a person says here.

        In a group they are its source, which is how it is known as theirs.
        """
        return Label(self.scope(person), outside, sources=(person.scope,) if self.group else ())


class Placed(Row):
    """A row that belongs to a person, in a place."""

    person_id: int = Field(foreign_key="person.id", index=True)
    chat_id: int = Field(foreign_key="chat.id")
    topic: str = ""
    in_group: bool = False

    @property
    def place(self) -> Place:
        """The chat and topic that the row belongs to."""
        return Place(self.chat_id, self.topic, self.in_group)


def placed(person: Person, place: Place) -> dict[str, Any]:
    """Return the columns of a Placed row."""
    return {"person_id": person.id, "chat_id": place.chat_id, "topic": place.topic, "in_group": place.group}


def direct(person: Person) -> Place:
    """Return the direct chat in which a person gets notices."""
    assert person.chat_id is not None, "everyone with an account has a direct chat"
    return Place(person.chat_id)


def locks_in(person: Person, chat_id: int) -> list[str]:
    """Return the locks that a person's work in a chat takes. What is personal goes to their direct chat."""
    chats = {chat_id, person.chat_id or chat_id}
    return [locks.of_person(person.id), *map(locks.of_chat, chats)]


_BY_ACCOUNT = Prepared(
    select(Person, Account)
    .join(Account, col(Account.person_id) == Person.id)
    .where(Account.channel == bindparam("channel"), Account.address == bindparam("address"))
)


def find(tx: Transaction, channel: str, address: str) -> tuple[Person, Account] | None:
    """Return an account with its person, if it is known."""
    return _BY_ACCOUNT.first(tx, channel=channel, address=address)


def newcomer(tx: Transaction, name: str) -> Person:
    """Return a stranger with the config's time zone and language, who is not stored yet."""
    return Person(name=name, zone=tx.settings.timezone, language=tx.settings.language or "en")


def follow_language(tx: Transaction, person: Person, hint: str, text: str) -> None:
    """Settle a person's language: their choice, else a platform's hint, else the setting, else that of `text`.

    A hint lasts, since a platform does not send it with every event.
    """
    if person.language_chosen:
        return
    if hint:
        person.language = language_of(hint)
        person.language_hinted = True
    elif not person.language_hinted:
        person.language = tx.settings.language or language_written(text) or person.language


def assume_language(tx: Transaction, person: Person, like: Person) -> None:
    """Give someone who has never written the language of whoever turns to them, unless something else settles it."""
    if not (person.language_chosen or person.language_hinted or tx.settings.language):
        person.language = like.language


def ensure(tx: Transaction, channel: str, address: str, person: Person | None = None) -> tuple[Person, Account]:
    """Return an account with its person. An unknown one is given to `person`, or else to a new stranger."""
    if found := find(tx, channel, address):
        return found
    chat = ensure_chat(tx, channel, Address(chat=address))
    person = person or tx.insert(newcomer(tx, address))
    person.chat_id = person.chat_id or chat.id
    return person, tx.insert(Account(person_id=person.id, chat_id=chat.id, channel=channel, address=address))


def owner(tx: Transaction) -> Person | None:
    """Return the owner, if there is one yet."""
    return tx.exec(select(Person).where(Person.standing == PersonState.OWNER)).first()


def accounts(tx: Transaction, person: Person) -> list[Account]:
    """Return all of a person's accounts."""
    return list(tx.exec(select(Account).where(Account.person_id == person.id)))


def called(tx: Transaction, person: Person) -> str:
    """Return a person's name and accounts. An id tells a reader nothing, so it is left out where the name will do."""
    namesakes = select(Person.id).where(
        Person.name == person.name, Person.id != person.id, col(Person.id).in_(select(Account.person_id))
    )
    has_username = any(account.username for account in accounts(tx, person))
    if person.name and person.admitted and not has_username and tx.exec(namesakes).first() is None:
        return person.name
    return f"{person.name} ({handles(tx, person)})"


def handles(tx: Transaction, person: Person) -> str:
    """Return the accounts by which others know a person. The console's counts only if they have no other."""
    every = accounts(tx, person)
    known_by = [account for account in every if account.channel != CONSOLE] or every
    return ", ".join(account.handle for account in known_by)


_MERGED = Prepared(select(Person.id).where(Person.merged_into == bindparam("person")))


def ids(tx: Transaction, person_id: int) -> list[int]:
    """Return a person's id, and those that their accounts had before they were linked."""
    return [person_id, *_MERGED.all(tx, person=person_id)]


def admitted(tx: Transaction) -> Sequence[Person]:
    """Return the owner and the members, oldest first."""
    query = select(Person).where(col(Person.standing).in_((PersonState.OWNER, PersonState.MEMBER)))
    return tx.exec(query.order_by(col(Person.id))).all()


@Person.lifecycle.before_forgetting
def forget_home_town(tx: Transaction, person: Person, matches: Matches) -> None:
    """Erase a home town that holds the words to forget, and an earlier one that Undo would bring back."""
    person = tx.fetch(Person, person.id)
    if person.home_town and matches(person.home_town):
        person.home_town = ""
    changes = person.settings_changes
    person.settings_changes = [change for change in changes if not matches(change["before"].get("home_town", ""))]


@Person.lifecycle.when_account_deleted
def erase_home_town(tx: Transaction, person: Person) -> None:
    """Erase where a person lives, since their row stays."""
    person = tx.fetch(Person, person.id)
    person.home_town = ""
    person.settings_changes = []


@Person.lifecycle.when_linked
def carry_home_town(_: Transaction, gone: Person, kept: Person) -> None:
    """Keep a home town that only the merged person had."""
    kept.home_town = kept.home_town or gone.home_town
    gone.home_town = ""
    gone.settings_changes = []


@Person.lifecycle.when_tidied
def expire_strangers(tx: Transaction) -> None:
    """Delete those who never came in, once no other row names them or their chat.

    Anyone can write to a bot, so they would pile up.
    """
    old = select(Person.id, Person.chat_id).filter_by(standing=PersonState.STRANGER, was_member=False, merged_into=None)
    old = old.where(Person.since < now() - STRANGERS_KEPT)
    for column in _references_to("person.id", but_for=["account"]):
        old = old.where(col(Person.id).not_in(_values_of(column)))
    for column in _references_to("chat.id", but_for=["account", "person"]):
        old = old.where(col(Person.chat_id).not_in(_values_of(column)))
    for person_id, chat_id in tx.exec(old.limit(1000)).all():
        tx.exec(delete(Account).filter_by(person_id=person_id))
        tx.exec(delete(Person).filter_by(id=person_id))
        if not tx.exec(select(Account.id).filter_by(chat_id=chat_id)).first():
            tx.exec(delete(Chat).filter_by(id=chat_id))


def _references_to(target: str, but_for: Collection[str]) -> list[Column[Any]]:
    """Return the columns that are foreign keys to this one, but for those of some tables."""
    tables = [table for name, table in SQLModel.metadata.tables.items() if name not in but_for]
    return [key.parent for table in tables for key in table.foreign_keys if key.target_fullname == target]


def _values_of(column: Column[Any]) -> Any:
    return select(column).where(column.is_not(None)).correlate(None)
