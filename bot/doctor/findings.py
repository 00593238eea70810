"""One line of the doctor's report."""

from dataclasses import dataclass
from enum import Enum

from core.texts import mark


class Verdict(Enum):
    FINE = mark("ok"), "green"
    ADVICE = mark("note"), "yellow"
    FAULT = mark("FAULT"), "red"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    text: str
