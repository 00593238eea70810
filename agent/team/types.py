"""The shapes of a workflow file, and of the snapshot that a stage hands on.

A snapshot holds conclusions, key data and constraints. The stage's full text is an artefact.
"""

import re
from collections.abc import Mapping
from datetime import timedelta
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from core.i18n import Refusal, Translator, abridged, translatable

EVERYONE = "everyone"
COLLECT = "collect"  # the workflow that only asks people, and may sum up their answers
WEEKLY_REPORT = "weekly_report"
LONGEST_WAIT = timedelta(hours=24)  # as long as a card lasts
LONGEST_COLLECTION = timedelta(days=14)  # its answers can be typed, so it outlasts a card
LONGEST_ANSWER = 6000  # characters in one person's answer
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
SECTION = 500  # characters of each part that is handed on
FULL = "Full text"
_PARTS = {
    translatable("Conclusions"): "结论",
    translatable("Key data"): "关键数据",
    translatable("Constraints"): "约束|限制",
}
_HEADINGS = {name: f"{name}|{chinese}" for name, chinese in _PARTS.items()} | {FULL: f"{FULL}|全文|正文"}
_HINTS = {"text": "", "list": " (one item to a line, each starting with -)", "number": " (a number alone)"}


class Strategy(StrEnum):
    CLAIM = "claim"  # a stage waits in the pool until an able agent is free
    DISPATCH = "dispatch"  # it is given at once to the able agent with the shortest queue
    SINGLE = "single"  # the lead's current agent does every stage


def wrong_deadline() -> Refusal:
    """Return the error for a deadline that cannot be read, or is too far off."""
    return Refusal("write a time such as 90s, 10m or 4h, of at most 24h, or 14d for a stage that asks people")


def _seconds(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"(\d{1,7}) ?([smhd])[a-z]*", value.strip().lower())
    seconds = int(found[1]) * _UNITS[found[2]] if found else 0
    if not 0 < seconds <= LONGEST_COLLECTION.total_seconds():
        raise ValueError(wrong_deadline())
    return seconds


def _listed(value: Any) -> Any:
    return [part.strip() for part in re.split("[,，]", value) if part.strip()] if isinstance(value, str) else value


def _keyed(default: str | None) -> BeforeValidator:
    """A list of names stands for a mapping with nothing to say of each."""

    def convert(value: Any) -> Any:
        names = _listed(value)
        is_list = isinstance(names, list) and all(isinstance(name, str) for name in names)
        return dict.fromkeys(names, default) if is_list else value

    return BeforeValidator(convert)


Name = Annotated[str, Field(pattern=r"^[^\W\d][\w-]{0,39}$")]
Names = Annotated[list[str], BeforeValidator(_listed)]
Wording = Annotated[dict[str, str], BeforeValidator(lambda value: {"en": value} if isinstance(value, str) else value)]
Shape = Literal["text", "list", "number"]


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class StageSpec(Spec):
    prompt: Wording = {}
    role: str = ""
    skills: Names = []
    data: Names = []
    needs: Names = []
    outputs: Annotated[dict[Name, Shape], _keyed("text")] = {}
    deadline: Annotated[int | None, BeforeValidator(_seconds)] = None
    settle: Literal["vote", "lead"] = "vote"
    ask: str = ""
    draft: bool = True  # the agent of each member who is asked drafts their answer
    approve: Literal["lead", ""] = ""

    def worded(self, language: str) -> str:
        return self.prompt.get(language) or next(iter(self.prompt.values()), "")

    @property
    def wanted(self) -> list[str]:
        """The skills of an agent that may claim it. An agent's name counts as one."""
        return [skill.casefold() for skill in (self.role, *self.skills) if skill]


class Workflow(Spec):
    inputs: Annotated[dict[Name, str | None], _keyed(None)] = {}
    strategy: Strategy | None = None
    stages: Annotated[dict[Name, StageSpec], Field(min_length=1, max_length=50)]


class Snapshot(BaseModel):
    model_config = ConfigDict(frozen=True)

    parts: dict[str, str] = {}
    outputs: dict[str, str] = {}
    sources: list[str] = []  # what its tools read
    gaps: list[str] = []  # what is missing from it, in code's words, which no model can drop

    def __str__(self) -> str:
        return self.told(Translator())

    def told(self, t: Translator) -> str:
        parts = (t("{label}: {value}", label=t.known(name), value=text) for name, text in self.parts.items() if text)
        return "\n".join([*parts, *(f"⚠️ {gap}" for gap in self.gaps)])


def snapshot_form(outputs: Mapping[str, Shape]) -> str:
    """How a stage is asked to answer. Small models keep to headings better than to JSON."""
    lines = [
        "Conclusions: the gist, in a few sentences",
        "Key data: the figures, names and sources that others need",
        "Constraints: what is uncertain, or must be respected",
        *(f"{name}: required{_HINTS[shape]}" for name, shape in outputs.items()),
        f"{FULL}: the whole work",
    ]
    return "\n".join(
        ["Answer under exactly these headings, in this order. Later stages see only the first three.", *lines]
    )


def read_snapshot(answer: str, outputs: Mapping[str, Shape]) -> tuple[Snapshot, str]:
    """The snapshot and the full text. An answer with no headings is its own full text, and its start the gist."""
    names = dict(_HEADINGS)
    names |= {name: re.escape(name).replace("_", "[_ ]") for name in outputs}
    heading = "|".join(f"({pattern})" for pattern in names.values())
    sections, current, start = {}, "", 0
    for found in re.finditer(rf"(?im)^[#*_ \t]*(?:{heading})[*_ \t]*(?:[:：][*_]*|$)", answer):
        if (name := list(names)[(found.lastindex or 1) - 1]) not in sections and name != current and current != FULL:
            sections[current], current, start = answer[start : found.start()].strip(), name, found.end()
    sections[current] = answer[start:].strip()
    full = sections.get(FULL) or answer.strip()
    parts = {name: abridged(sections.get(name, ""), SECTION) for name in _PARTS}
    parts["Conclusions"] = parts["Conclusions"] or abridged(sections[""] or full, SECTION)
    return Snapshot(parts=parts, outputs={name: sections.get(name, "") for name in outputs}), full


def is_heading(name: str) -> bool:
    return bool(re.fullmatch("|".join(_HEADINGS.values()), name.replace("_", " "), re.IGNORECASE))


def snapshot_faults(snapshot: Snapshot, outputs: Mapping[str, Shape]) -> list[str]:
    """The outputs that are missing or not of their shape."""
    fits = {"text": r"(?s).+", "list": r"(?s)([-*•]|\d+[.)、])\s*\S.*", "number": r"[-+]?\d[\d,]*(\.\d+)?\.?"}
    return [name for name, shape in outputs.items() if not re.fullmatch(fits[shape], snapshot.outputs[name])]
