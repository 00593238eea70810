"""One event from an admitted person, and the tables of commands and buttons that it is looked up in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core import outbox
from core.channel import Channel
from core.chats import Chat
from core.database import Transaction
from core.messages import Incoming, Outgoing, Payload
from core.people import Person, Place
from core.texts import Refusal, Translator
from tools.toolbox import Toolbox


@dataclass(frozen=True)
class Request:
    """A handler runs inside the transaction that marks its event handled, so it acts exactly once."""

    tx: Transaction
    person: Person
    chat: Chat
    incoming: Incoming
    toolbox: Toolbox
    channels: Mapping[str, Channel]

    @property
    def t(self) -> Translator:
        return self.person.t

    @property
    def place(self) -> Place:
        return Place(self.chat.id, self.incoming.address.topic, self.chat.is_group)

    def reply(self, message: Outgoing | str) -> None:
        outbox.send(self.tx, self.person, self.place, message)

    def show(self, board: Outgoing | str) -> None:
        """Answer with something personal: never in a group, and in place of the board whose button was pressed."""
        board = Outgoing.of(board) if isinstance(board, str) else board
        if self.incoming.press and not self.place.group:
            outbox.edit(self.tx, self.person, self.place, self.incoming.message, board)
        else:
            self.show_new(board)

    def show_new(self, message: Outgoing) -> None:
        outbox.send(self.tx, self.person, self.aside(), message)

    def aside(self) -> Place:
        return outbox.aside(self.tx, self.person, self.place)

    def require_owner(self) -> None:
        if not self.person.is_owner:
            raise Refusal("Only the owner can do that.")

    def context_name(self, context: str) -> str:
        if context == "direct":
            return self.t("direct chat")
        return self.t("group “{title}”", title=self.tx.get_one(Chat, int(context.partition(":")[2])).title)


OnCommand = Callable[[Request, str], None]
OnPress = Callable[[Request, Payload], str | None]  # may return a passing notice for the presser


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    handle: OnCommand
    arguments: str = ""
    in_menu: bool = False
    for_owner: bool = False


COMMANDS: dict[str, Command] = {}
PRESSES: dict[str, OnPress] = {}


def command(
    name: str, summary: str, arguments: str = "", *, in_menu: bool = False, for_owner: bool = False
) -> Callable[[OnCommand], OnCommand]:
    def register(handle: OnCommand) -> OnCommand:
        COMMANDS[name] = Command(name, summary, handle, arguments, in_menu, for_owner)
        return handle

    return register


def press(*verbs: str) -> Callable[[OnPress], OnPress]:
    def register(handle: OnPress) -> OnPress:
        PRESSES.update(dict.fromkeys(verbs, handle))
        return handle

    return register
