"""The arguments and the result of a model call, and an estimate of their size in tokens.

No tokenizer is used: each model has its own, and loading one costs seconds. The estimate errs on the high side.
"""

from bisect import bisect_right
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic_core import to_json

from core.db.database import Transaction
from core.i18n import Refusal, safe_cut
from core.labels import Label
from core.people import Person
from core.settings import Tier
from models.media import pictures

Json = dict[str, Any]
OnText = Callable[[str], None]


class ToolSchema(Json):
    """A tool as a model is offered it. It is never changed, so its size is worked out once for all requests."""

    @cached_property
    def tokens(self) -> int:
        """An estimate of its tokens."""
        return estimate_tokens(to_json(self).decode())


@dataclass(frozen=True)
class Prompt:
    """Messages and tools in the OpenAI chat format, which litellm takes for every provider.

    A user message may hold a list of Pictures under "pictures", beside its text.
    """

    messages: Sequence[Json]
    tools: Sequence[Json] = ()
    temperature: float | None = None  # else the model's own
    shape: Json | None = None  # a JSON schema to hold the answer to, whose text then comes back as it was written
    most: int | None = None  # tokens for the answer, where that is fewer than the model's own cap


@dataclass(frozen=True)
class Call:
    """A model's request to run a tool."""

    id: str
    name: str
    arguments: Json
    fault: str = ""  # why it cannot be run, in words for the model; its arguments are then empty
    replay: Json = field(default_factory=dict)  # fields to send back unchanged with this call


@dataclass(frozen=True)
class ModelAnswer:
    """What one model answered, placeholders included."""

    text: str  # free of reasoning and of calls written as text
    calls: Sequence[Call] = ()
    cut_off: bool = False  # it reached the token cap
    replay: Mapping[str, Any] = field(default_factory=dict)  # fields to send back unchanged with this message
    model: str = ""  # the name of its table in config.toml
    set_aside: bool = False  # a content filter refused a part of the request just now, and this was written without it


class NoAnswer(Refusal):
    """No model gave a usable answer. Says why, free of secrets."""


@dataclass(frozen=True)
class CallInfo:
    """For whom a model is asked, why, and with what kind of data."""

    person: Person
    purpose: str
    label: Label
    turn_id: int | None = None
    model: str = ""  # to ask first, in place of the person's choice or the default
    on_wait: Callable[[int], Awaitable[None]] | None = None
    root_id: int | None = None  # of the turn, if it has one above it
    easy: bool = False  # a small model may do it
    released: bool = False  # the person's button lets its private data go to the cloud
    # If given, the record of an attempt that was answered may be left here, for the caller to store with the reply.
    records: list[Callable[[Transaction], None]] | None = None
    # For repairing a request that is refused.
    request: str = ""  # the person's words that are to be answered, which are never set aside
    is_vital: Callable[[str], bool] = lambda line: False  # whether a line keeps someone safe, as an allergy does
    schema_of: Callable[[str], Json | None] = lambda name: None  # of a tool that may be called, though not on offer


@dataclass(frozen=True)
class Reply(ModelAnswer):
    """What the gateway returns: an answer with its placeholders filled in again."""

    tier: Tier = "device"
    private: bool = False  # it holds, or was drawn from, a secret that only its label can keep from the cloud
    redacted_text: str = ""  # the text as the model wrote it
    restored: frozenset[str] = frozenset()  # the ids of the calls that had a placeholder


def estimate_tokens(text: str) -> int:
    """Estimate a text's tokens: one for 3.5 ASCII characters, and one for each other character."""
    plain = len(text) if text.isascii() else len(text.encode("ascii", "ignore"))
    return (2 * plain + 6) // 7 + len(text) - plain


def count_tokens(parts: Sequence[Json]) -> int:
    """Estimate the tokens of messages and tools. A picture counts as `pictures.TOKENS`, whatever its bytes."""
    known = sum([part.tokens for part in parts if isinstance(part, ToolSchema)])
    others = [part for part in parts if not isinstance(part, ToolSchema)]
    written = [part | {"pictures": None} if "pictures" in part else part for part in others]
    shown = sum([len(part["pictures"]) for part in others if "pictures" in part])
    return known + estimate_tokens(to_json(written).decode()) + shown * pictures.TOKENS


def first_tokens(text: str, tokens: int) -> str:
    """Return the longest prefix within so many tokens that does not end in the middle of a number."""
    longest = min(len(text), max(tokens, 0) * 7 // 2)
    fits = bisect_right(range(1, longest + 1), tokens, key=lambda length: estimate_tokens(text[:length]))
    return text[: safe_cut(text, fits)]
