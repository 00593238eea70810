"""What a handler is given, and how it registers for a command, a button, a confirmation or the next message.

Also the helpers that split a long board into pages.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from agent import turns
from agent.turns import Conversation
from confirmations import approvals
from confirmations.cards import Confirmation
from core import lazy, outbox, schedules, transcript
from core.channel import Channel
from core.clock import now
from core.db.database import Transaction
from core.i18n import Refusal, Translator
from core.labels import Label
from core.messages import Button, Incoming, Outgoing, Payload, button
from core.people import CONSOLE, Account, Chat, Person, Place
from models.types import Json
from privacy import rules
from tools.registry import ToolRegistry

OFF = "off", "关", "关闭"
PAGE = 10  # items on a page of a board
T = TypeVar("T")
_COMMAND = lazy.pattern(r"[/／]([A-Za-z][A-Za-z0-9_]*)(?:\s+|$|(?=[\u3400-\u9fff]))(.*)", re.DOTALL)


def command_in(text: str) -> tuple[str, str]:
    """Return a command's name and the words that follow it, both empty if the text is no command."""
    match = _COMMAND.fullmatch(text.strip())
    return (match[1].lower(), match[2]) if match else ("", "")


@dataclass(frozen=True)
class Request:
    """One event from a person, with the ways to answer it.

    A handler runs inside the transaction that marks its event handled, so it acts exactly once.
    """

    tx: Transaction
    person: Person
    account: Account
    chat: Chat
    incoming: Incoming
    registry: ToolRegistry
    channels: Mapping[str, Channel]

    @property
    def t(self) -> Translator:
        """The translator into the person's language."""
        return self.person.t

    @property
    def place(self) -> Place:
        """The chat and topic that the event came from."""
        return Place(self.chat.id, self.incoming.address.topic, self.chat.is_group)

    @property
    def is_from_page(self) -> bool:
        """Whether the event is from a form or a button on a page of the web console, and not from its chat."""
        return self.incoming.channel == CONSOLE and self.incoming.message in (transcript.PAGE, transcript.BOARD)

    @property
    def conversation(self) -> Conversation:
        """The person's conversation in this place."""
        return turns.conversation_at(self.tx, self.person, self.place)

    @property
    def label(self) -> Label:
        """The label for what is kept of a command's words. They are as private as a message with them would be."""
        of_conversation = Label(self.place.scope(self.person), private=self.conversation.private)
        label = self.place.label(self.person).joined(of_conversation)
        return rules.judged(self.tx, label, self.incoming.text)

    def claim_next(self, payload: Payload) -> None:
        """Have the person's next direct message go to the handler of this claim, and to no model."""
        self.person.claim = payload.pack()
        self.person.claimed = now()

    def end_claim(self) -> None:
        """Give the person's next message back to their agent."""
        self.person.claim = ""
        self.person.claimed = None

    def confirm(self, confirmation: Confirmation) -> None:
        """Ask the person with a card. Approve runs the handler that is `@confirmed` for its kind."""
        approvals.confirm(self.tx, self.person, self.place, confirmation)

    def reply(self, message: Outgoing | str) -> None:
        """Answer where the event came from."""
        self._send(self.place, message)

    def show(self, board: Outgoing | str) -> None:
        """Answer with something personal: never in a group, and in place of the board whose button was pressed."""
        if isinstance(board, str):
            board = Outgoing.of(board)
        if self.incoming.press and not self.place.group:
            outbox.edit(self.tx, self.person, self.place, sent=self.incoming.message, message=board)
        else:
            self.show_new(board)

    def show_new(self, message: Outgoing) -> None:
        """Answer with something personal, as a new message."""
        self._send(self.aside(), message)

    def _send(self, place: Place, message: Outgoing | str) -> None:
        """Send an answer. Mere words for a page are shown only there, since in the chat they would follow nothing."""
        outgoing = Outgoing.of(message) if isinstance(message, str) else message
        if self.is_from_page and not outgoing.buttons and not outgoing.document:
            outbox.edit(self.tx, self.person, place, sent=transcript.PAGE, message=outgoing)
        else:
            outbox.send(self.tx, self.person, place, outgoing)

    def aside(self) -> Place:
        """Return where something personal can be said. In a group, this also tells the person to look there."""
        return outbox.aside(self.tx, self.person, self.place)

    def require_owner(self) -> None:
        """Refuse anyone but the owner."""
        if not self.person.is_owner:
            raise Refusal("Only the owner can do that.")

    def context_name(self, context: str) -> str:
        """Return where a grant holds or a call was made, as a person reads it."""
        if context == "direct":
            return self.t("direct chat")
        if context.startswith("job:task:"):
            return self.t("Task {number}", number=context.removeprefix("job:task:"))
        if context.startswith("job:"):
            job = schedules.by_key(self.tx, context.removeprefix("job:"))
            return self.t("the scheduled job {job}", job=job.text if job else "–")
        group = self.tx.fetch(Chat, int(context.removeprefix("group:")))
        return self.t("group “{title}”", title=group.title)


OnCommand = Callable[[Request, str], None]
OnPress = Callable[[Request, Payload], str | None]  # may return a passing notice for the presser
OnAnswer = Callable[[Request, Json], None]  # gets the confirmation's data


@dataclass(frozen=True)
class Command:
    """A slash command: its handler, and its line in /help."""

    name: str
    summary: str
    handle: OnCommand
    arguments: str = ""
    for_owner: bool = False

    def run(self, request: Request, words: str) -> None:
        """Handle the command, if the person may use it."""
        if self.for_owner:
            request.require_owner()
        self.handle(request, words)


@dataclass(frozen=True)
class Claim:
    """A handler that waits for a person's next message."""

    handle: OnPress
    lasting: bool


COMMANDS: dict[str, Command] = {}  # by name
PRESSES: dict[str, OnPress] = {}  # by verb
CLAIMS: dict[str, Claim] = {}  # by verb
CONFIRMED: dict[str, OnAnswer] = {}  # by kind
DENIED: dict[str, OnAnswer] = {}  # by kind


def command(
    name: str, summary: str, arguments: str = "", *, for_owner: bool = False
) -> Callable[[OnCommand], OnCommand]:
    """Register the handler of /name. It gets the words that follow the name."""

    def register(handle: OnCommand) -> OnCommand:
        COMMANDS[name] = Command(name, summary, handle, arguments=arguments, for_owner=for_owner)
        return handle

    return register


def press(*verbs: str) -> Callable[[OnPress], OnPress]:
    """Register the handler of the buttons with these verbs. A payload can be forged, so it must check the presser."""

    def register(handle: OnPress) -> OnPress:
        PRESSES.update(dict.fromkeys(verbs, handle))
        return handle

    return register


def claim(verb: str, *, lasting: bool = False) -> Callable[[OnPress], OnPress]:
    """Register the handler of the message that follows `Request.claim_next`.

    A claim ends after a few minutes, unless it is `lasting`, as one that waits for a secret must be. The `ref` of
    a lasting claim's payload, if it has one, is the only chat in which it holds.
    """

    def register(handle: OnPress) -> OnPress:
        CLAIMS[verb] = Claim(handle, lasting)
        return handle

    return register


def confirmed(kind: str) -> Callable[[OnAnswer], OnAnswer]:
    """Register what Approve does on a confirmation of this kind. If it raises a Refusal, the card stays open."""
    return lambda handle: CONFIRMED.setdefault(kind, handle)


def denied(kind: str) -> Callable[[OnAnswer], OnAnswer]:
    """Register what Deny does on a confirmation of this kind, beyond closing its card."""
    return lambda handle: DENIED.setdefault(kind, handle)


def paged(
    items: Sequence[T], page: int, verb: str, t: Translator, detail: str = ""
) -> tuple[list[tuple[int, T]], list[Button]]:
    """Return one page of numbered items, and the buttons that turn it."""
    last_page = max(len(items) - 1, 0) // PAGE
    page = min(page, last_page)
    start = page * PAGE
    shown = list(enumerate(items[start : start + PAGE], start + 1))
    return shown, turners(page, page < last_page, verb, t, detail=detail)


def turners(page: int, more: bool, verb: str, t: Translator, detail: str = "") -> list[Button]:
    """Return Back and More, each where there is such a page."""
    buttons = []
    if page:
        buttons.append(button(t("◀ Back"), verb, page - 1, detail))
    if more:
        buttons.append(button(t("More ▶"), verb, page + 1, detail))
    return buttons


def in_rows(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    """Lay buttons out in rows of at most `width`."""
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]
