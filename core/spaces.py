"""Spaces: who shares lists, a folder and remembered facts with whom.

Each group is a space, and so is the household: the owner, those invited by name, and those whom the owner adds. What a
space holds is labelled with its `scope`. Membership is looked up at each use, so access ends when it does.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Field, UniqueConstraint, bindparam, col, delete, select

from core import people
from core.clock import now
from core.db.database import Row, Transaction
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.i18n import Refusal, Translator, clip
from core.labels import Label, ids_in
from core.people import Account, Chat, Person, Place

LONGEST_NAME = 40
COUNT_LASTS = timedelta(minutes=10)  # not every platform says when someone joins a group
_HOUSEHOLD_WORDS = {"household", "family", "home", "house", "us", "家", "家庭", "家里", "家人", "全家"}
_OWN_WORDS = {"", "me", "my", "mine", "own", "private", "personal", "我", "我的", "自己", "个人"}


@dataclass(frozen=True)
class Space:
    """The household or a group."""

    scope: str
    name: str  # as tools take it. No two spaces of a person have the same
    title: str = ""  # of the group

    @property
    def is_household(self) -> bool:
        return self.scope == HOUSEHOLD.scope

    def shown(self, t: Translator) -> str:
        """Return its name as a person reads it."""
        return t("household") if self.is_household else self.title or self.name

    def label(self, author: Person) -> Label:
        """Return the label for what a person puts here. They are its first source, which makes it theirs to forget."""
        return Label(self.scope, sources=(author.scope,))


HOUSEHOLD = Space("household:0", "household")


class GroupMember(Row, table=True):
    """A member's account that has written to the bot in a group or is on its whole roster, and has not left it."""

    __tablename__ = "group_member"
    __table_args__ = (UniqueConstraint("account_id", "chat_id"),)
    lifecycle = Lifecycle(kept="until the account leaves the group, or its person is removed")

    account_id: int = Field(foreign_key="account.id")
    chat_id: int = Field(foreign_key="chat.id", index=True)


_SEEN = Prepared(
    select(GroupMember.id).where(
        GroupMember.account_id == bindparam("account"), GroupMember.chat_id == bindparam("chat")
    )
)
_GROUPS = Prepared(
    select(Chat.id, Chat.title)
    .join(GroupMember, col(GroupMember.chat_id) == Chat.id)
    .join(Account, col(Account.id) == GroupMember.account_id)
    .where(Account.person_id == bindparam("person"))
    .order_by(col(Chat.id))
)


def is_in(tx: Transaction, account: Account, chat: Chat) -> bool:
    """Return whether a member's account is known to be in a group."""
    return bool(_SEEN.first(tx, account=account.id, chat=chat.id))


def seen_in(tx: Transaction, account: Account, chat: Chat) -> None:
    """Note that a member's account is in a group."""
    if not is_in(tx, account, chat):
        tx.add(GroupMember(account_id=account.id, chat_id=chat.id))


def left(tx: Transaction, account: Account, chat: Chat) -> None:
    """Note that an account has left a group."""
    tx.exec(delete(GroupMember).filter_by(account_id=account.id, chat_id=chat.id))
    chat.counted = None


def lose_sight_of(tx: Transaction, chat: Chat) -> None:
    """End a group's space, as the bot is no longer there to see who leaves. What it holds is kept."""
    tx.exec(delete(GroupMember).filter_by(chat_id=chat.id))


def forget_groups(tx: Transaction, account: Account) -> None:
    """Forget which groups an account is in, as it is no longer a member's."""
    tx.exec(delete(GroupMember).filter_by(account_id=account.id))


@GroupMember.lifecycle.when_removed
def _leave_groups(tx: Transaction, person: Person) -> None:
    for account in people.accounts(tx, person):
        forget_groups(tx, account)


@Person.lifecycle.when_linked
def _stay_in_household(tx: Transaction, gone: Person, kept: Person) -> None:
    kept.in_household |= gone.in_household


def of_person(tx: Transaction, person: Person) -> list[Space]:
    """Return the spaces that a person belongs to, the household first."""
    if not person.admitted:
        return []
    titles = dict(_GROUPS.all(tx, person=person.id))
    uses = Counter(_plain(title).casefold() for title in titles.values())
    found = [HOUSEHOLD] if person.in_household else []
    for chat_id, title in titles.items():
        name = _plain(title)
        # Anyone in a group can give it the name of another space.
        if uses[name.casefold()] > 1 or name.casefold() in {HOUSEHOLD.name, *_OWN_WORDS}:
            name = f"{name}#{chat_id}"
        found.append(Space(f"group:{chat_id}", name, title))
    return found


def members(tx: Transaction, space: Space) -> list[Person]:
    """Return who is known to belong to a space, oldest first. A group may also hold people who never used the bot."""
    if space.is_household:
        return [person for person in people.admitted(tx) if person.in_household]
    [chat_id] = ids_in([space.scope], "group")
    present = {person.id: person for person in _holders(tx, chat_id)}
    return [person for person in present.values() if person.admitted]


def open_in(tx: Transaction, person: Person, place: Place) -> list[Space]:
    """Return the spaces that a person can use in a chat.

    In their direct chat that is all of theirs. In a group it is the group's own, and then each that everyone there is
    known to belong to: the platform's recent count of the group must equal the accounts that were seen in it.
    """
    if not place.group:
        return of_person(tx, person)
    chat = tx.fetch(Chat, place.chat_id)
    own = next((space for space in of_person(tx, person) if space.scope == place.context), None)
    here = own or Space(place.context, f"{_plain(chat.title)}#{chat.id}", chat.title)
    is_counted = chat.counted is not None and now() - chat.counted < COUNT_LASTS
    if is_counted and chat.headcount == len(_holders(tx, chat.id)):
        return [here, *in_common(tx, person, chat)]
    return [here]


def in_common(tx: Transaction, person: Person, chat: Chat) -> list[Space]:
    """Return a person's other spaces that hold everyone who was seen in a group."""
    common = [space for space in of_person(tx, person) if space.scope != f"group:{chat.id}"]
    for other in _holders(tx, chat.id) if common else ():
        theirs = {space.scope for space in of_person(tx, other)}
        common = [space for space in common if space.scope in theirs]
        if not common:
            break
    return common


def means_own(words: str) -> bool:
    """Return whether these words name the person alone, and no space."""
    return words.strip().casefold() in _OWN_WORDS


def find(among: Sequence[Space], words: str) -> Space | None:
    """Return the space that some words name. "Family" is the household, unless a group is called that."""
    wanted = _plain(words).casefold()
    for name in wanted, wanted.removeprefix("the ").removeprefix("our ").removeprefix("my ").removesuffix(" group"):
        if space := next((space for space in among if space.name.casefold() == name), None):
            return space
        if name in _HOUSEHOLD_WORDS and HOUSEHOLD in among:
            return HOUSEHOLD
    return None


def named(among: Sequence[Space], words: str) -> Space:
    """Return the space that some words name, or raise a Refusal that lists those there are."""
    if space := find(among, words):
        return space
    if not among:
        raise Refusal("You share with nobody yet. The owner can add you to the household, in /people.")
    names = ", ".join(space.name for space in among)
    raise Refusal("Nothing is shared with “{name}” here. Choose from: {names}", name=clip(words, 60), names=names)


def audience(tx: Transaction, space: Space, t: Translator) -> str:
    """Return who will see what is put in a space, as the end of "shared with"."""
    if not space.is_household:
        return t("everyone in “{group}”", group=space.shown(t))
    return t("your household ({names})", names=", ".join(person.name for person in members(tx, space)))


def _holders(tx: Transaction, chat_id: int) -> Sequence[Person]:
    """Return the person of each account that was seen in a group."""
    query = select(Person, Account.id).join(Account, col(Account.person_id) == Person.id).join(GroupMember)
    rows = tx.exec(query.where(GroupMember.chat_id == chat_id).order_by(col(Person.id)))
    return [person for person, _ in rows]


def _plain(title: str) -> str:
    """Return a title as it can stand in a path."""
    kept = "".join(letter if letter.isprintable() and letter not in "/\\" else " " for letter in title)
    return " ".join(kept[:LONGEST_NAME].split())
