"""What a workflow file may say."""

import re
from datetime import timedelta
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from core.texts import Refusal

EVERYONE = "everyone"
LONGEST_WAIT = timedelta(hours=24)  # as long as a card lasts
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Strategy(StrEnum):
    CLAIM = "claim"  # a stage waits in the pool until an able agent is free
    DISPATCH = "dispatch"  # it is given at once to the able agent with the shortest queue
    SINGLE = "single"  # the lead's current agent does every stage


def _seconds(value: Any) -> Any:
    if isinstance(value, str):
        found = re.fullmatch(r"(\d{1,6}) ?([smhd])[a-z]*", value.strip().lower())
        if not found or not 0 < (value := int(found[1]) * _UNITS[found[2]]) <= LONGEST_WAIT.total_seconds():
            raise ValueError(Refusal("write a time such as 90s, 10m or 4h, of at most 24h"))
    return value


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
