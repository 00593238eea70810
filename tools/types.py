"""What an app and its tools declare, and what a call gives back. Apps take these names from `tools.api`."""

import inspect
import re
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, create_model

from core.db.database import Transaction
from core.i18n import Refusal, Translator
from core.labels import Label
from core.messages import Block
from core.people import Person, Place
from models.types import Json, ToolSchema
from tools.accounts import Login, Service


class Effect(StrEnum):
    """What a call does to the world, which settles whether it needs a card."""

    READ = "read"
    NOTE = "note"  # changes only the bot's own notes, such as a reminder
    WRITE = "write"
    IRREVERSIBLE = "irreversible"


class TurnKind(Enum):
    """A kind of turn that no message of the person's began, and from which a tool can be withheld."""

    JOB = auto()  # a schedule or a rule began it
    SUBTASK = auto()  # another turn began it
    QUESTION = auto()  # it answers another member
    TRIAL = auto()  # its work may be thrown away


# For a tool that a person must ask for. A job that could set up jobs, say, would never end.
UNATTENDED = TurnKind.JOB, TurnKind.SUBTASK
# For a read that does more than look something up.
LOOKING_ONLY = TurnKind.QUESTION, TurnKind.TRIAL


@dataclass(frozen=True)
class Option:
    """One of the forms of a call between which its card lets the person choose, such as a meeting's times.

    A call that has options must ask every time, since no grant can choose.
    """

    label: str
    arguments: Json  # in place of the call's own of those names
    version: str  # that the preview of the call will have then, if nothing has changed


@dataclass(frozen=True)
class Preview:
    """What a card says of a call."""

    target: str
    detail: str = ""  # the exact content
    version: str = ""  # of the target; if it differs at the press, the person is asked again
    area: str = ""  # what Always would cover, such as the target's folder; else the target alone
    private: bool = False  # the detail shows the person's own data, so a group must not see the card
    title: str = ""  # in place of the tool's title
    leaves: bool = False  # this call shows the person's words to another, so it needs their button every time
    choices: Mapping[str, str] = field(default_factory=dict)  # more buttons for the card: verb and label
    options: Sequence[Option] = ()  # each gets an Approve of its own
    personal: bool | None = None  # in place of the tool's own, for this call
    sends_out: bool | None = None  # likewise
    is_question: bool = False  # the detail is the whole card: a question in plain words, which code wrote
    only_adds: bool = False  # this write creates or appends, and replaces nothing, so a grant outlasts foreign text
    picks: bool = False  # this note only picks something that exists, so it is the person's own if they speak of that
    only_chooses: bool = False  # this note sets fixed values, and stores no words of a model's
    target_name: str = ""  # what the card and the receipt call the target, where that is an id
    change: Sequence[Block] = ()  # drawn in place of the detail; `tools.differences.with_change` fills both


@dataclass(frozen=True)
class Result:
    """What a call gives the model, and whose words it holds."""

    text: str
    outside: bool = False  # it holds words of someone who is no member, such as a page's or a mail's
    private: bool = False
    sources: tuple[str, ...] = ()
    failed: bool = False  # in place of a Refusal, for an error in someone else's words
    reasons: tuple[str, ...] = ()  # what it is of, if the person may have marked that private
    members: tuple[int, ...] = ()  # the ids of the members whose words it holds
    # Why it may be wrong, by subject, in words that code puts under the reply. A later call's list replaces this one.
    doubts: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def drawn_from(cls, text: str, label: Label) -> "Result":
        """Return a result that is as private, and as foreign, as the data that it was made from."""
        return cls(
            text,
            outside=label.outside,
            private=label.private,
            sources=label.sources,
            reasons=label.reasons,
            members=label.members,
        )

    @classmethod
    def refused(cls, refusal: Refusal, t: Translator) -> "Result":
        """Return a refusal as a failed result, in the person's language."""
        return cls(refusal.told(t), outside=refusal.quotes, failed=True)


Function = Callable[..., Awaitable[str | Result]]


@dataclass(frozen=True, kw_only=True)
class Policy:
    """What, beside its effect, settles whether a tool's call needs a button."""

    sends_out: bool = False  # its arguments go wherever the model says
    queries: bool = False  # its arguments go to a service that the owner chose, which needs no button
    personal: bool = True  # what it reads is the person's own, so in a group it needs their button
    inert: bool = False  # a note that cannot steer a later turn unnoticed, so it may follow outside text


@dataclass(frozen=True, kw_only=True)
class Offer:
    """When a model is offered a tool without a search, and when never. Each further tool confuses a small model."""

    always: bool = False  # in every request
    everyday: bool = False  # in every request to a large window
    in_groups: bool = False  # in every request to a large window that is made in a group
    cue: str = ""  # a pattern: to a small window, when the request holds this
    keywords: str = ""  # more words by which find_tools finds it, in any language; no model is sent them
    internal: bool = False  # never, since only code proposes it
    withheld_from: Collection[TurnKind] = ()  # turns that may not call it

    def is_cued_by(self, words: str) -> bool:
        """Return whether a request, folded as for a search, holds the cue."""
        return bool(self.cue and self._cue_pattern.search(words))

    @cached_property
    def _cue_pattern(self) -> re.Pattern[str]:
        return re.compile(self.cue)


@dataclass(frozen=True, kw_only=True)
class Recovery:
    """What can be done about a call that was cut short, or is regretted."""

    repeatable: bool = False  # running it twice with one key is the same as running it once
    happened: Callable[..., Awaitable[bool]] | None = None  # did a run that was cut short take effect?
    undo: Function | None = None  # must be repeatable


@dataclass(frozen=True, kw_only=True, eq=False)
class Tool:
    """A typed function that a model can call, with all that it declares. `tools.api.tool` makes one.

    Each hook takes the same arguments as the function.
    """

    function: Function
    effect: Effect
    title: str = ""  # what it does, for a card
    target: str = ""  # the argument that names what it acts on
    any_target: bool = False  # its target is only the words of one request, so Always covers every target
    data: str = ""  # the kind of the app's data that it touches, which a person can block
    preview: Callable[..., Awaitable[Preview]] | None = None
    seconds: float | None = None  # its time limit
    cached: float = 0  # seconds for which a person's same read gets the same result
    outside: bool = False  # its description is someone else's words
    delegates: bool = False  # it starts other turns, which count against one budget with its own
    replies: bool = False  # its result is worded for the person, so a success needs no model call to pass it on
    policy: Policy = Policy()
    offer: Offer = Offer()
    recovery: Recovery = Recovery()

    @cached_property
    def name(self) -> str:
        """The name by which a model calls it."""
        return self.function.__name__

    @property
    def description(self) -> str:
        """The function's docstring, on one line."""
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def schema(self) -> Json:
        """The tool as it is offered to a model."""
        parameters = self._model.model_json_schema()
        for part in parameters, *parameters["properties"].values():
            for noise in "title", "additionalProperties":
                part.pop(noise, None)
        function = {"name": self.name, "description": self.description, "parameters": parameters}
        return ToolSchema(type="function", function=function)

    def validate(self, arguments: Json) -> BaseModel:
        """Return a call's arguments in their declared types, or raise a Refusal that says what is wrong."""
        try:
            return self._model.model_validate(self._tidied(arguments))
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
            usage = f"{self.name}({', '.join(self._model.model_fields)})"
            raise Refusal("Wrong arguments: {faults}. Call it again as {usage}.", faults=faults, usage=usage) from None

    def _tidied(self, arguments: Json) -> Json:
        """Mend two habits of small models: padding a call with empty arguments, and giving a text as its lines."""
        fields = self._model.model_fields
        tidied = {}
        for name, value in arguments.items():
            if value is None or (name not in fields and not value):
                continue
            is_text = name in fields and fields[name].annotation is str
            is_lines = isinstance(value, list) and value and all(isinstance(line, str) for line in value)
            tidied[name] = "\n".join(value) if is_text and is_lines else value
        return tidied

    @cached_property
    def _model(self) -> type[BaseModel]:
        hints = get_type_hints(self.function, include_extras=True)
        _context, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {}
        for parameter in parameters:
            hint = hints[parameter.name]
            default = ... if parameter.default is parameter.empty else parameter.default
            fields[parameter.name] = hint, Field(default, description=_description_in(hint))
        return create_model(self.name, __config__=ConfigDict(extra="forbid", coerce_numbers_to_str=True), **fields)


def _description_in(hint: object) -> str | None:
    """Return the words of `Annotated[str, "words"]`."""
    if get_origin(hint) is not Annotated:
        return None
    _type, *notes = get_args(hint)
    return next((note for note in notes if isinstance(note, str)), None)


class DeclarationError(Exception):
    """A tool or an app is declared wrongly. The message names the word at fault."""


@dataclass(frozen=True)
class App:
    """Tools that a person allows or blocks together. /permissions, tool search and the reference are drawn from it."""

    name: str
    title: str
    tools: Sequence[Tool]
    blockable: bool = True
    entities: Sequence[str] = ()  # what it deals in, such as "mail" and "attachments"
    needs: Sequence[Service[Any]] = ()  # an account at one of these
    works_unconnected: Callable[[Transaction, Person], bool] = lambda *_: False  # for this person, now
    online: bool = False  # it reaches beyond this machine
    resource: str = ""  # of the owner's, such as mcp.home, without which a person does not see the app
    public: bool = False  # anyone can read what it reads, so its results are not searched for private topics
    echoes: bool = False  # a model can put words into it and read them back, so its results vouch for no address
    remembered: bool = True  # each change that it makes becomes an episode
    # What a model with a large window always knows of it, for this person in this place, or "" for nothing.
    # It is read in every turn and told again when it changes, so it must be quick and hold no time of day.
    prompt_line: Callable[[Transaction, Person, Place], str] | None = None
    # For `nodbot doctor --live`: given a Context and a Login, it reads from that account, and returns whether the app
    # uses it. With none, the doctor calls the first reading tool that needs no arguments.
    read_account: Callable[..., Awaitable[bool]] | None = None
    # The names of its tools that the state of things calls for, for this person in this place. It must be quick too.
    due_tools: Callable[[Transaction, Person, Place], Collection[str]] | None = None

    def __post_init__(self) -> None:
        if isinstance(self.entities, str):
            raise DeclarationError(f"{self.name}: entities must be a list, as in [{self.entities!r}]")
        names = set()
        for tool in self.tools:
            if not isinstance(tool, Tool):
                raise DeclarationError(f"{self.name}: {getattr(tool, '__name__', tool)} lacks @tool(effect=...)")
            if tool.name in names:
                raise DeclarationError(f"{self.name}: two tools are called {tool.name}")
            names.add(tool.name)
        for service in self.needs:
            self._check_service(service)

    def _check_service(self, service: object) -> None:
        if not isinstance(service, Service):
            raise DeclarationError(f"{self.name}: needs holds {service!r}, which is no Service")
        if not re.fullmatch(r"[a-z0-9_-]{1,16}", service.name):
            raise DeclarationError(f"{self.name}: the service {service.name!r} needs a name of 1 to 16 of a-z0-9_-")
        if not (isinstance(service.login, type) and issubclass(service.login, Login)):
            raise DeclarationError(f"{self.name}: the login of {service.name} must be a subclass of Login")
        for name, declared in service.login.model_fields.items():
            if declared.annotation is SecretStr:  # it would be stored as asterisks
                raise DeclarationError(f"{self.name}: declare the secret as `{name}: str = Field(repr=False)`")
