"""The tools as a server lists them, made fit to be stored and shown."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from core.texts import storable
from models.types import Json

MOST_TOOLS = 200
DESCRIPTION, SCHEMA = 4000, 32_000  # characters
# A model reads these, and the owner who classes a tool would not see them.
_INVISIBLE = (
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef]"
)
Scrub = Callable[[str], str]


class Lost(Exception):
    """The connection failed. The reason may be in the server's words and hold a secret, so no model is told it."""


@dataclass(frozen=True)
class Offer:
    called: str  # by the server
    description: str
    parameters: Json

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(vars(self), sort_keys=True).encode()).hexdigest()


def usable(offers: Sequence[Offer], scrub: Scrub) -> list[Offer]:
    """Within the limits, and one for each name."""

    def clean(text: str) -> str:
        return scrub(re.sub(_INVISIBLE, "", storable(text)))

    fitting = {
        offer.called: offer
        for offer in offers
        if 0 < len(offer.called) <= 128 and offer.called.isprintable() and len(json.dumps(offer.parameters)) <= SCHEMA
    }
    return [
        Offer(offer.called, clean(offer.description).strip()[:DESCRIPTION], reworded(offer.parameters, clean))
        for offer in list(fitting.values())[:MOST_TOOLS]
    ]


def reworded(value: Any, change: Scrub) -> Any:
    """JSON with each of its strings changed."""
    if isinstance(value, dict):
        return {change(name): reworded(each, change) for name, each in value.items()}
    if isinstance(value, list):
        return [reworded(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
