"""Colleagues: the people whom a member can name, whether or not they have ever used the bot.

`find` turns words into colleagues, and `mention` notifies one. Both read only the database, so neither costs an API
call. `handlers.rosters` keeps the rosters fresh.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlmodel import col, select

from core import lazy, people, rosters
from core.clock import now
from core.db.database import Transaction
from core.i18n import Refusal, clip
from core.messages import Block
from core.people import Account, Chat, Person, PersonState, Place
from core.spaces import GroupMember

MENTION_DECIDES = timedelta(hours=1)  # for so long, a mention says which of two people with one name is meant
MOST_LISTED = 20  # names in an error
_ME = {"me", "myself", "i", "我", "我自己", "自己", "本人"}
_EVERYONE = {"everyone", "everybody", "all", "us", "大家", "所有人", "全员", "全体", "全体成员", "每个人", "我们"}
_BETWEEN_NAMES = lazy.pattern(r"[,，、;；\n]|\s(?:and|&)\s|(?=@)")
_CHINESE_AND = lazy.pattern("以及|还有|[和跟与]")  # a name may hold one of these, too
_FAMILIAR = lazy.pattern("[小老阿](.)|(.{1,2}?)(?:总|哥|姐|工|老师|经理|主任|先生|女士)")  # 小何, 何总
_HAN = lazy.pattern("[\u3400-\u9fff]")


@dataclass(frozen=True)
class Colleague:
    """Someone who can be named."""

    name: str
    accounts: Mapping[str, str]  # their id on each platform, such as {"feishu": "ou_1"}; a linked member has several
    member: Person | None = None  # if they may use the bot
    usernames: tuple[str, ...] = ()

    @property
    def handle(self) -> str:
        """Words that `find` takes for them alone: a @username, else an account's id."""
        return f"@{self.usernames[0]}" if self.usernames else min(self.accounts.values(), default=self.name)


@dataclass(frozen=True)
class Colleagues:
    """Some people, and how many more were meant whom the platform does not show. Always say so if there are any."""

    known: Sequence[Colleague]
    unseen: int = 0


def find(tx: Transaction, asker: Person, place: Place, words: str | Sequence[str]) -> Colleagues:
    """Return the people whom some words mean, each once, or raise a Refusal that lists the candidates.

    The words are mentions, names or parts of names, account ids, "me" or "everyone", as a list or in one text. In a
    direct chat, a group's title means everyone in it.
    """
    circle = _Circle(tx, asker, place)
    texts = [words] if isinstance(words, str) else words
    parts = [part for text in texts for part in circle.meant_by(text)]
    if not parts:
        raise Refusal("Say who is meant.")
    return Colleagues(_distinct(each for part in parts for each in part.known), max(part.unseen for part in parts))


def one(tx: Transaction, asker: Person, place: Place, words: str) -> Colleague:
    """Return the one person whom some words mean."""
    found = find(tx, asker, place, words)
    if len(found.known) != 1 or found.unseen:
        raise Refusal("Name just one person: {names}", names=_listed(each.name for each in found.known))
    return found.known[0]


def member(tx: Transaction, asker: Person, place: Place, words: str) -> Person:
    """Return the one person whom some words mean, for something that only a member can take part in."""
    colleague = one(tx, asker, place, words)
    if not colleague.member:
        raise Refusal("{name} does not use this bot yet. They can write to me to join.", name=colleague.name)
    return colleague.member


def in_group(tx: Transaction, chat_id: int) -> Colleagues:
    """Return who is in a group: those on its roster, and the members who were seen there."""
    chat = tx.fetch(Chat, chat_id)
    listed = {entry.address: entry for entry in rosters.entries(tx, chat.id)}
    members = _members(tx)
    known = [_colleague(members, chat.channel, entry) for entry in listed.values()]
    if not 0 < chat.roster_size <= len(listed):
        seen = tx.exec(select(Account).join(GroupMember).where(GroupMember.chat_id == chat.id))
        known += [members[each.name] for each in seen if each.name in members and each.address not in listed]
    return Colleagues(_distinct(known), unseen=max(chat.roster_size - len(known), 0))


def at_account(tx: Transaction, place: Place, account: str) -> Colleague | None:
    """Return the person who has this account, if they are in the group."""
    present = in_group(tx, place.chat_id).known if place.group and account else ()
    return next((each for each in present if account in each.accounts.values()), None)


def mention(tx: Transaction, place: Place, who: Colleague | Person) -> Block:
    """Make a block that notifies someone in a group. It is blank for one who is not there, or in a direct chat.

    No text can do this, whoever wrote it. `Outgoing.of` leaves a blank block out.
    """
    for each in in_group(tx, place.chat_id).known if place.group else ():
        if _key(each) == (_key(who) if isinstance(who, Colleague) else who.scope):
            account = each.accounts[tx.fetch(Chat, place.chat_id).channel]
            return Block(text=f"@{each.name}", style="mention", account=account)
    return Block(text="")


class _Circle:
    """Everyone whom a person can name in one chat: the members, those they have mentioned, and their groups' people.

    In a group, only that group's roster counts, since its readers may not know who is in the others.
    """

    def __init__(self, tx: Transaction, asker: Person, place: Place) -> None:
        self._asker = asker
        self._place = place
        chats = [tx.fetch(Chat, place.chat_id)] if place.group else rosters.groups_of(tx, asker)
        self._groups = [(chat.title, in_group(tx, chat.id)) for chat in chats]
        self._nearby = _distinct(each for _, group in self._groups for each in group.known)
        members = _members(tx)
        self._members = _distinct(members.values())
        self._just_mentioned: dict[str, datetime] = {}
        mentioned = []
        for account in people.accounts(tx, asker):
            for entry in rosters.entries(tx, account.chat_id):
                colleague = _colleague(members, account.channel, entry)
                if entry.mentioned and now() - entry.mentioned < MENTION_DECIDES:
                    self._just_mentioned[_key(colleague)] = entry.mentioned
                elif place.group:
                    continue
                mentioned.append(colleague)
        self._everyone = _distinct([*self._nearby, *self._members, *mentioned])
        self._unlisted = {_key(each) for each in mentioned} - {_key(each) for each in (*self._nearby, *self._members)}

    def meant_by(self, text: str) -> list[Colleagues]:
        """Return whom each name in a text means. The text is split only if it is not one name as it stands."""
        if not _plain(text):
            return []
        if found := self._named(text):
            return [found]
        for separator in _BETWEEN_NAMES, _CHINESE_AND:
            pieces = [piece for piece in separator.split(text) if _plain(piece)]
            if pieces and pieces != [text]:
                return [found for piece in pieces for found in self.meant_by(piece)]
        raise Refusal(
            "I know nobody called {name}. Mention them, or choose from: {names}",
            name=clip(text.strip().removeprefix("@"), 64),
            names=_listed(each.name for each in self._everyone if _key(each) not in self._unlisted),
        )

    def _named(self, text: str) -> Colleagues | None:
        wanted = _plain(text)
        if wanted in _ME:
            return Colleagues([each for each in self._members if _key(each) == self._asker.scope])
        if wanted in _EVERYONE:
            return self._all()
        for fits in _WAYS_TO_FIT:
            if found := [each for each in self._everyone if fits(wanted, each)]:
                return Colleagues([self._only(found, text)])
        titled = [group for title, group in self._groups if _plain(title) == wanted]
        return titled[0] if len(titled) == 1 else None

    def _all(self) -> Colleagues:
        if len(self._groups) > 1:
            titles = _listed(title for title, _ in self._groups)
            raise Refusal("Everyone in which group? Name one of: {names}", names=titles)
        return self._groups[0][1] if self._groups else Colleagues(self._members)

    def _only(self, found: list[Colleague], text: str) -> Colleague:
        """Choose among namesakes: the one who was mentioned last, else the one who is in this group."""
        times = [self._just_mentioned[_key(each)] for each in found if _key(each) in self._just_mentioned]
        if times and len({each.name for each in found}) == 1:
            found = [each for each in found if self._just_mentioned.get(_key(each)) == max(times)]
        elif self._place.group and not self._groups[0][1].unseen:
            found = [each for each in found if each in self._nearby] or found
        if len(found) > 1 and len({_plain(each.name) for each in found}) == len(found):
            names = _listed(each.name for each in found)
            raise Refusal("{name} fits several people: {names}. Which one?", name=clip(text.strip(), 64), names=names)
        if len(found) > 1:
            raise Refusal(
                "{name} fits several people: {names}. Mention the one who is meant, or give what is in the brackets.",
                name=clip(text.strip(), 64),
                names=_listed(f"{each.name} ({each.handle})" for each in found),
            )
        return found[0]


def _is_handle(wanted: str, colleague: Colleague) -> bool:
    return wanted in map(str.casefold, (*colleague.accounts.values(), *colleague.usernames))


def _is_name(wanted: str, colleague: Colleague) -> bool:
    return wanted == _plain(colleague.name)


def _is_part_of_name(wanted: str, colleague: Colleague) -> bool:
    """Chinese names have no spaces, so any run of their characters counts. Of others, only whole words do."""
    name = _plain(colleague.name)
    if _HAN.search(wanted):
        return wanted.replace(" ", "") in name.replace(" ", "")
    return set(wanted.split()) <= set(re.findall(r"[^\W\u3400-\u9fff]+", name))


def _is_short_name(wanted: str, colleague: Colleague) -> bool:
    """Such as Chris for Christopher, or 小何 and 何总 for 何川."""
    name = _plain(colleague.name)
    if familiar := _FAMILIAR.fullmatch(wanted):
        part = familiar[1] or familiar[2]
        return name.startswith(part) or name.endswith(part)
    return len(wanted) >= 4 and any(word.startswith(wanted) for word in name.split())


# Best first. Anyone can take any name, but not another's id or username.
_WAYS_TO_FIT: list[Callable[[str, Colleague], bool]] = [_is_handle, _is_name, _is_part_of_name, _is_short_name]


def _members(tx: Transaction) -> dict[str, Colleague]:
    """Return the members, under the name of each of their accounts."""
    query = select(Person, Account).join(Account, col(Account.person_id) == Person.id)
    query = query.where(col(Person.standing).in_((PersonState.OWNER, PersonState.MEMBER)))
    rows = tx.exec(query.order_by(col(Person.id), col(Account.id))).all()
    by_person: dict[int, Colleague] = {}
    for person, account in rows:
        so_far = by_person.get(person.id) or Colleague(person.name, {}, person)
        # An address in the console is a row's number, by which nobody knows them.
        addresses = {} if account.channel == people.CONSOLE else {account.channel: account.address}
        by_person[person.id] = replace(
            so_far,
            accounts={**addresses, **so_far.accounts},
            usernames=tuple(filter(None, (*so_far.usernames, account.username))),
        )
    return {account.name: by_person[person.id] for person, account in rows}


def _colleague(members: Mapping[str, Colleague], channel: str, entry: rosters.RosterEntry) -> Colleague:
    usernames = (entry.username,) if entry.username else ()
    known = members.get(f"{channel}:{entry.address}")
    if not known:
        return Colleague(entry.name, {channel: entry.address}, usernames=usernames)
    return replace(known, accounts={**known.accounts, channel: entry.address}, usernames=known.usernames or usernames)


def _key(colleague: Colleague) -> str:
    return colleague.member.scope if colleague.member else str(colleague.accounts)


def _distinct(found: Iterable[Colleague]) -> list[Colleague]:
    first: dict[str, Colleague] = {}
    for colleague in found:
        first.setdefault(_key(colleague), colleague)
    return list(first.values())


def _plain(name: str) -> str:
    return " ".join(name.strip().lstrip("@＠").casefold().split())


def _listed(names: Iterable[str]) -> str:
    every = list(names)
    return ", ".join(every[:MOST_LISTED]) + (", …" if len(every) > MOST_LISTED else "")
