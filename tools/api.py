"""All that an app is written with: `tool`, which declares a tool, and the `Context` in which one runs."""

import inspect
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from core import colleagues, outbox
from core.channel import Channel
from core.db.database import Database, Transaction
from core.i18n import Translator
from core.labels import Label
from core.messages import Outgoing
from core.people import Person, Place
from models.gateway import ModelGateway
from models.types import Json
from tools.accounts import L, Service, unconnected
from tools.registry import ToolRegistry
from tools.types import (
    LOOKING_ONLY,
    UNATTENDED,
    App,
    DeclarationError,
    Effect,
    Function,
    Offer,
    Option,
    Policy,
    Preview,
    Recovery,
    Result,
    Tool,
    TurnKind,
)

if TYPE_CHECKING:
    import httpx

    from core.colleagues import Colleagues
    from memory.search.semantic import SemanticSearch

__all__ = [
    "LATER",
    "LOOKING_ONLY",
    "UNATTENDED",
    "App",
    "Context",
    "Effect",
    "Function",
    "Given",
    "Number",
    "Option",
    "OutcomeUnknown",
    "Preview",
    "Result",
    "Tool",
    "TurnKind",
    "tool",
]

Number = Annotated[int, Field(ge=0, lt=2**31)]  # of a row
Given = list[tuple[str, Json | None]]  # each text, with the arguments of the call that gave it
LATER = Result("")  # the tool has left its action awaiting, and whoever it waits for gives the outcome


class OutcomeUnknown(Exception):
    """A change was asked for, and the other side did not say whether it was made.

    It is no Refusal, which says that nothing was done. The call is not tried again without the person's button.
    """


@dataclass(frozen=True, kw_only=True)
class Context:
    """For whom and where a tool runs, and what it can use.

    Plug-ins may rely on `key`, `folder`, `tainted`, `login`, `logins` and `http`.
    """

    key: str  # the same each time that one action is previewed, run, checked or undone
    person: Person
    place: Place
    label: Label  # of the request that led to the call
    db: Database
    gateway: ModelGateway
    search: "SemanticSearch | None"  # of memory by meaning, where the owner has set that up
    registry: ToolRegistry
    asked_at: datetime  # when the call was made, which is what "in ten minutes" counts from
    channels: Mapping[str, Channel] = field(default_factory=dict)  # by name, for what only a platform knows
    conversation_id: int | None = None
    action_id: int = 0
    version: str = ""  # that its preview gave; an undo gets that of the call which it reverses
    approved: bool = False  # by a button on its card
    request: str = ""  # how the person's words began; empty in a task, whose words may be a model's
    job: str = ""  # the schedule that it runs for
    read_given: Callable[[Transaction, "Context"], Given] = lambda *_: []
    traces_to_own_data: Callable[[Transaction, "Context", Sequence[str]], bool] = lambda *_: False
    seen: list[Label] = field(default_factory=list)  # of the files read so far, which an error may quote

    @property
    def t(self) -> Translator:
        """Translates into the person's language."""
        return self.person.t

    @property
    def folder(self) -> Path:
        """The folder of the person's files, which is made if it is missing."""
        folder = self.db.home.people / str(self.person.id) / "files"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @property
    def tainted(self) -> bool:
        """Whether the conversation has read outside text, which may be giving the orders."""
        return self.label.outside

    async def login(self, service: Service[L], name: str = "") -> L:
        """Return the person's account of that name, or with no name their oldest. Raises Refusal if there is none."""
        return await self.db.run(service.one, self.person.id, name)

    async def logins(self, service: Service[L]) -> list[L]:
        """Return all the person's accounts at a service, the oldest first. Raises Refusal if there is none."""
        logins = await self.db.run(service.all, self.person.id)
        if not logins:
            raise unconnected([service])
        return logins

    def http(self, **options: Any) -> "httpx.AsyncClient":
        """Return the guarded HTTP client, for use with `async with`. The options are those of `tools.http.client`."""
        from tools.http import client

        return client(self.db.settings, **options)

    async def colleagues(self, words: str | Sequence[str]) -> "Colleagues":
        """Return the people whom mentions or names mean here. Raises a Refusal that lists the candidates."""
        return await self.db.run(colleagues.find, self.person, self.place, words)

    async def given(self) -> Given:
        """Return the person's recent words, and those results that no model can have written."""
        return await self.db.run(self.read_given, self)

    async def may_be_own_data(self, texts: Sequence[str]) -> bool:
        """Return whether a note's texts could be drawn from the person's files, accounts or memory."""
        return await self.db.run(self.traces_to_own_data, self, texts)

    async def report(self, progress: str) -> None:
        """Show how far a long call has got, in one message that each report edits. That may cost an API call."""
        message = Outgoing.of(progress).model_copy(update={"quiet": True})
        await self.db.run(outbox.show, self.person, self.place, message, f"progress:{self.key}")


def tool(
    *,
    effect: Effect,
    title: str = "",
    target: str = "",
    any_target: bool = False,
    data: str = "",
    preview: Callable[..., Awaitable[Preview]] | None = None,
    seconds: float | None = None,
    cached: float = 0,
    delegates: bool = False,
    replies: bool = False,
    sends_out: bool = False,
    queries: bool = False,
    personal: bool = True,
    inert: bool = False,
    always_offered: bool = False,
    everyday: bool = False,
    in_groups: bool = False,
    cue: str = "",
    keywords: str = "",
    internal: bool = False,
    withheld_from: Collection[TurnKind] = (),
    repeatable: bool = False,
    happened: Callable[..., Awaitable[bool]] | None = None,
    undo: Function | None = None,
) -> Callable[[Function], Tool]:
    """Make a tool of an async function whose first argument is a Context. `tools.types` explains each keyword.

    A wrong declaration raises DeclarationError at once. A misspelt target, say, would let Always cover every target.
    """

    def declare(function: Function) -> Tool:
        arguments = _arguments_of(function)
        name = function.__name__
        if effect not in list(Effect):
            raise DeclarationError(f"{name}: effect={effect!r} is none of {', '.join(Effect)}")
        if target and target not in arguments:
            raise DeclarationError(f"{name}: target={target!r} is none of its arguments {arguments}")
        for keyword, hook in ("preview", preview), ("happened", happened), ("undo", undo):
            if hook is not None:
                _check_hook(f"{name}: {keyword}", hook, arguments)
        return Tool(
            function=function,
            effect=Effect(effect),
            title=title,
            target=target,
            any_target=any_target,
            data=data,
            preview=preview,
            seconds=seconds,
            cached=cached,
            delegates=delegates,
            replies=replies,
            policy=Policy(sends_out=sends_out, queries=queries, personal=personal, inert=inert),
            offer=Offer(
                always=always_offered,
                everyday=everyday,
                in_groups=in_groups,
                cue=cue,
                keywords=keywords,
                internal=internal,
                withheld_from=withheld_from,
            ),
            recovery=Recovery(repeatable=repeatable, happened=happened, undo=undo),
        )

    return declare


def _arguments_of(function: Function) -> list[str]:
    """Return the names of the arguments that a model gives, having checked that a schema can be made of them."""
    name = function.__name__
    if not _is_async(function):
        raise DeclarationError(f"{name}: a tool must be an async function")
    parameters = list(inspect.signature(function).parameters.values())
    if not parameters or parameters[0].annotation in (str, int, float, bool):
        raise DeclarationError(f"{name}: the first argument must be the Context")
    _context, *arguments = parameters
    for argument in arguments:
        if argument.kind not in (argument.POSITIONAL_OR_KEYWORD, argument.KEYWORD_ONLY):
            raise DeclarationError(f"{name}: {argument.name} cannot be given by name")
        if argument.annotation is argument.empty:
            raise DeclarationError(f"{name}: {argument.name} has no type")
    return [argument.name for argument in arguments]


def _check_hook(which: str, hook: Callable[..., object], arguments: list[str]) -> None:
    # A lambda cannot be async, but it can hand on to a function that is.
    is_lambda = getattr(hook, "__name__", "") == "<lambda>"
    if not is_lambda and not _is_async(hook):
        raise DeclarationError(f"{which} must be an async function")
    signature = inspect.signature(hook)
    try:
        signature.bind("the context", **dict.fromkeys(arguments))
    except TypeError as error:
        raise DeclarationError(f"{which} must take the Context and {arguments}: {error}") from None


def _is_async(function: Callable[..., object]) -> bool:
    """Return whether calling it gives something to await. It may be wrapped, or an object with `__call__`."""
    forms = function, inspect.unwrap(function), type(function).__call__
    return any(inspect.iscoroutinefunction(form) for form in forms)
