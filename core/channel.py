"""The interface between the program and a chat platform.

A `Platform` declares what the config, the first run and the doctor need to know. It opens a `Channel`, which carries
the messages.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, runtime_checkable

from core.i18n import Translator, translatable
from core.messages import Address, Attachment, Incoming, Outgoing, Press, Sender
from core.service_errors import ServiceError
from core.settings import PlatformSettings

if TYPE_CHECKING:
    from core.quotas import Meter

S = TypeVar("S", bound=PlatformSettings)
Accept = Callable[[Sequence[Incoming]], Awaitable[None]]  # stores events, and returns once they are safe
Menus = Mapping[str, Sequence[tuple[str, str]]]  # for each language, the commands' names and summaries


@dataclass(frozen=True)
class Post:
    """A request to a webhook, not yet parsed or trusted. Header names are in lower case."""

    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Receipt:
    """A webhook's answer to a request."""

    status: int = 200
    body: bytes = b"{}"  # JSON


Webhook = Callable[[Post], Awaitable[Receipt]]


class TryLater(ServiceError):
    """The platform is unreachable or busy. `seconds` is its own wish, where it states one."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Unreachable(ServiceError):
    """The bot may not write to this chat: it is blocked, removed, or was never started there."""


class Moved(Exception):
    """The group has a new id, which is `chat`."""

    def __init__(self, chat: str) -> None:
        super().__init__(f"the chat is now {chat}")
        self.chat = chat


class Rejected(ServiceError):
    """The platform will never take this request."""

    unsent: Outgoing | None = None  # the rest of a message whose first parts have arrived, if the channel can tell

    def told(self, t: Translator) -> str:
        """Return the reason in the reader's language."""
        return t.known(str(self))


class Screened(Rejected):
    """The platform's filter refuses something in the text, such as a mail address or a phone number."""


class TooBig(Rejected):
    """A file has more than `limit` bytes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        super().__init__(self.told(Translator()))

    def told(self, t: Translator) -> str:
        """Return the limit in MB, in the reader's language."""
        return t("the file is too big: the limit is {limit} MB", limit=f"{self.limit / 2**20:g}")


@dataclass(frozen=True)
class Sent:
    """One part of a message has arrived. The last part holds the buttons."""

    message: str
    last: bool


async def _unrecorded(_: str) -> None:
    """Keep no record of a preview."""


class Draft:
    """The part of an answer that may be shown so far.

    A channel that posts a message as the preview gives `shown_in` its id, and "" once that is gone or is the answer.
    """

    def __init__(self, text: str = "", shown_in: Callable[[str], Awaitable[None]] = _unrecorded) -> None:
        self.shown_in = shown_in
        self.changed = asyncio.Event()  # the channel that waits for it clears it
        self._text = text

    @property
    def text(self) -> str:
        """The text, in Markdown. Setting it sets `changed`."""
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = text
        self.changed.set()


class Channel(Protocol):
    """A connection to one platform, which turns its events into `Incoming` and renders `Outgoing`.

    It decides nothing, and fails with this module's exceptions, free of secrets.
    """

    name: str
    connected: asyncio.Event  # set once it is listening
    meter: "Meter | None"  # counts its API calls, where the platform has a quota
    webhook: Webhook | None  # served at /webhooks/NAME, where the platform pushes its events

    async def listen(self, accept: Accept) -> None:
        """Hand over events until cancelled, confirming each to the platform only after `accept` returns.

        Raises Refusal when the credentials are refused, and returns when the person has closed the chat.
        """

    async def complete(self, incoming: Incoming) -> Incoming:
        """Fetch the sender's name if it is empty, and what is `unread`. What cannot be had is noted as an aside."""

    def send(self, to: Address, message: Outgoing, key: str, skip: int) -> AsyncIterator[Sent]:
        """Send a message in as many parts as it needs, less the first `skip`. `key` is the same on a retry."""

    async def edit(self, to: Address, sent: str, message: Outgoing) -> None:
        """Make a sent part show this message's last part and its buttons."""

    async def delete(self, to: Address, message: str) -> None:
        """Delete a person's message. Raises Rejected where a bot cannot."""

    async def open_topic(self, to: Address, title: str, key: str) -> str:
        """Make a topic in a group, and return its id. Raises Rejected where there can be none."""

    async def acknowledge(self, press: Press, text: str) -> None:
        """Answer a press, with a passing notice unless `text` is empty."""

    async def show_progress(self, to: Address, draft: Draft) -> None:
        """Show that an answer is coming, and the draft as it grows, until cancelled. Never fails."""

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        """Fetch a file. Raises Rejected for one of more than `limit` bytes."""

    def join_link(self, code: str) -> str | None:
        """Return how a newcomer sends `/start CODE`: a link that does it, or a link to the bot and those words."""

    async def close(self) -> None:
        """Free its connections."""


@runtime_checkable
class WorksAnywhere(Protocol):
    """A channel whose events can be handled, and whose messages sent, in a process that does not listen.

    Where an installation has any other, its leader does that for all its channels.
    """

    async def identify(self) -> None:
        """Ask the platform what `listen` would have learnt from it. Raises TryLater, or Refusal."""


@runtime_checkable
class RemovesPreviews(Protocol):
    """A channel whose previews are messages, which stay in a chat if its process dies."""

    async def remove_preview(self, to: Address, message: str) -> None:
        """Delete a preview that an earlier process gave to `Draft.shown_in`."""


@runtime_checkable
class CountsMembers(Protocol):
    """A channel that can count a group's members. In the groups of any other, only the group's own space is open."""

    async def headcount(self, group: Address) -> int:
        """Return how many accounts can read a group, other bots included and this one left out, or 0 if unknown."""


@dataclass(frozen=True)
class Roster:
    """The people in a group, as far as its platform names them."""

    accounts: Sequence[Sender]
    size: int  # how many there are in all, or 0 if unknown


@runtime_checkable
class ListsMembers(Protocol):
    """A channel that can ask who is in a group. In the groups of any other, only members who write there are known."""

    async def roster(self, group: Address) -> Roster:
        """Return who is in a group, less the bots."""


@dataclass(frozen=True)
class PastMessage:
    """A person's message in a group's history."""

    account: str
    name: str
    at: datetime
    text: str
    quotes: bool = False  # it holds words that are not its author's, such as a shared card's
    unopened: bool = False  # it holds a file or a forwarded chat, which is only named


@dataclass(frozen=True)
class GroupHistory:
    """A period's messages, the oldest first, and what is missing from them."""

    messages: Sequence[PastMessage]
    is_cut: bool = False  # older ones were left
    unread_threads: int = 0


@runtime_checkable
class KeepsHistory(Protocol):
    """A channel whose platform lets a bot read what was said in a group."""

    async def history(self, group: Address, since: datetime, until: datetime) -> GroupHistory:
        """Return a bounded number of a period's newest messages. Raises Refusal for what the owner must mend."""


@dataclass(frozen=True)
class PlatformTask:
    """A task in a platform's own task list."""

    title: str
    owners: Mapping[str, str]  # each account's name, where it is known
    due: date | None  # a datetime, where it has a time of day
    done: datetime | None = None
    id: str = ""


class TaskBoard(Protocol):
    """The tasks that the bot has made on a platform. Each call is safe to repeat."""

    async def create(self, task: PlatformTask, note: str, followers: Sequence[str], key: str) -> PlatformTask:
        """Make a task, and return it with its id. `key` is the same on a retry."""

    async def read(self, task: str) -> PlatformTask | None:
        """Return a task as it stands, or None if it was deleted."""

    async def update(self, task: PlatformTask) -> None:
        """Give a task these owners, this due date and this state."""

    async def delete(self, task: str) -> None:
        """Delete a task, if it is still there."""


@runtime_checkable
class KeepsTasks(Protocol):
    """A channel whose platform has tasks. On any other, a task's owner gets a reminder."""

    tasks: TaskBoard


Stretch = tuple[datetime, datetime]


@dataclass(frozen=True, kw_only=True)
class PlatformMeeting:
    """An event of the bot's own calendar on a platform."""

    title: str
    start: datetime
    end: datetime
    zone: str
    alert: timedelta  # before its start
    location: str = ""
    notes: str = ""


class BotCalendar(Protocol):
    """A platform's calendar in the bot's own name. Each call is safe to repeat, and raises Refusal if turned down."""

    async def busy(self, accounts: Sequence[str], first: datetime, last: datetime) -> dict[str, list[Stretch]]:
        """Return when people are busy. Anyone whose time the platform does not show is left out."""

    async def create(self, meeting: PlatformMeeting, key: str) -> str:
        """Make a meeting, and return its id. `key` is the same on a retry."""

    async def invite(self, meeting_id: str, accounts: Sequence[str], addresses: Sequence[str]) -> set[str]:
        """Invite people by their accounts or mail addresses, and return the accounts that now attend."""

    async def move(self, meeting_id: str, meeting: PlatformMeeting) -> None:
        """Give a meeting these times. The platform tells its guests."""

    async def delete(self, meeting_id: str) -> None:
        """Cancel a meeting, if it is still there. The platform tells its guests."""


@runtime_checkable
class KeepsCalendar(Protocol):
    """A channel whose platform has calendars."""

    calendar: BotCalendar


class Verdict(Enum):
    """How a check came out, as the word and the colour that the doctor prints."""

    FINE = translatable("ok"), "green"
    ADVICE = translatable("note"), "yellow"
    FAULT = translatable("FAULT"), "red"


@dataclass(frozen=True)
class CheckResult:
    """One line of the doctor's report."""

    verdict: Verdict
    text: str


@dataclass(frozen=True, kw_only=True)
class Platform(Generic[S]):
    """All that the rest of the program knows of a chat platform.

    Every start reads each declaration, so `open`, `set_up` and `check` import their code only when they are called.
    """

    name: str  # of its table in config.toml, and the prefix of its accounts
    account_pattern: str  # a regular expression for what follows "NAME:" in an account
    settings: type[S]
    open: Callable[[S, Menus], Channel]
    # The addresses that `offline = true` must allow. One like ".example.org" allows every host that ends so.
    hosts: Callable[[S], Iterable[str | None]]
    # The doctor's checks, which change nothing.
    check: Callable[[S, Translator], Iterable[CheckResult]]

    # The first run has one question for all platforms, so that a bot token is all that its user types.
    hint: str  # what to answer for this platform, marked with `translatable`
    keywords: tuple[str, ...]  # the answers that choose it, in lower case; with none, it gets any other answer
    # Given that answer, returns its table, or None for a chat in the terminal. After a Refusal it is asked again.
    set_up: Callable[[str, Translator], dict[str, Any] | None]
    token_variable: str = ""  # an environment variable that can stand for the answer; a service is given it too
