"""A turn's request, written out as the only kind of exchange that a small model is to go on with."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from models.aids import offers
from models.aids.offers import REPLY, Offer
from models.types import Call, Json, Prompt

RULES = (
    'Answer with one JSON object: {"name": a tool, "arguments": its values}. Take the values from the person\'s '
    "words, exactly and in their language. Give null for a value that they have not said.\nTools:\n"
    f"- {REPLY}(text): Talk to the person: answer a question, or say what was done."
)
RESULT = "Result of {tool}:\n{result}"
MADE = "That is done. Now reply to the person."
MISSING = "For {tool}, the person has not said “{missing}”. Ask them for it."


@dataclass(frozen=True)
class Script:
    given: Prompt
    offers: Sequence[Offer]
    made: Sequence[tuple[str, Json]]  # the calls since the person last spoke

    @classmethod
    def of(cls, given: Prompt) -> Self:
        start = max((at for at, message in enumerate(given.messages) if message["role"] == "user"), default=0)
        current = given.messages[start:]
        made = [_unpacked(call) for message in current for call in message.get("tool_calls") or ()]
        words = " ".join([*(name for name, _ in made), *(message.get("content") or "" for message in current)])
        return cls(given, offers.fewest([Offer.of(tool) for tool in given.tools], words), made)

    def has_made(self, call: Call) -> bool:
        return (call.name, call.arguments) in self.made

    def prompt(self, room: int, objection: str = "", *, asks: bool = False) -> Prompt:
        """With an objection it can only reply. That comes last, so the server has read all the rest already."""
        system = [message["content"] for message in self.given.messages if message["role"] == "system"]
        head = {"role": "system", "content": "\n".join([*system, RULES, *(offer.line for offer in self.offers)])}
        talk = _joined([*self._talk(), *([{"role": "user", "content": objection}] if objection else [])])
        shape = offers.shape(() if objection else self.offers, asks=asks)
        return Prompt([head, *talk], (), self.given.temperature or 0, shape)

    def _talk(self) -> Iterator[Json]:
        calls: dict[str, Json] = {}
        for message in self.given.messages:
            calls |= {call["id"]: call for call in message.get("tool_calls") or ()}
            if message["role"] == "tool":
                name, arguments = _unpacked(calls[message["tool_call_id"]])
                yield _says(name, arguments)
                yield {"role": "user", "content": RESULT.format(tool=name, result=message["content"])}
            elif message["role"] == "assistant" and not message.get("tool_calls"):
                yield _says(REPLY, {"text": message["content"]})
            elif message["role"] == "user":
                yield message


def _says(name: str, arguments: Json) -> Json:
    return {"role": "assistant", "content": json.dumps({"name": name, "arguments": arguments}, ensure_ascii=False)}


def _unpacked(call: Json) -> tuple[str, Json]:
    return call["function"]["name"], json.loads(call["function"]["arguments"])


def _joined(messages: Sequence[Json]) -> list[Json]:
    """Some chat templates refuse two messages in a row from one side."""
    joined: list[Json] = []
    for message in messages:
        if joined and joined[-1]["role"] == message["role"]:
            joined[-1] = joined[-1] | message | {"content": f"{joined[-1]['content']}\n\n{message['content']}"}
        else:
            joined.append(message)
    return joined
