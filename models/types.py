"""What goes to a model and what comes back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.texts import Refusal

Json = dict[str, Any]
OnText = Callable[[str], None]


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
    id: str
    name: str
    arguments: Json
    fault: str = ""  # why it cannot be run, in words for the model; its arguments are then empty
    replay: Json = field(default_factory=dict)  # fields to send back unchanged with this call


@dataclass(frozen=True)
class Answer:
    text: str  # free of reasoning and of calls written as text
    calls: Sequence[Call] = ()
    cut_off: bool = False  # it reached the token cap
    replay: Mapping[str, Any] = field(default_factory=dict)  # fields to send back unchanged with this message
    model: str = ""  # the name of its table in config.toml


class NoAnswer(Refusal):
    """No model gave a usable answer. Says why, free of secrets."""
