"""A request to the cloud with placeholders for its sensitive values, and its answer with the values back."""

import asyncio
import json
from collections.abc import Callable, Hashable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache
from pydantic_core import to_json

from models.types import Json, ModelAnswer, Prompt, Reply
from privacy import Redactor, ValueKind

NOTE = "\nA word and a code in square brackets may stand for a real value. Copy it exactly wherever you need the value."
ROOM = 40  # tokens for the note
QUICK_TO_REDACT = 24_000  # characters
KEPT_CHARACTERS = 2_000_000  # of all the last requests together
LONGEST_KEPT = KEPT_CHARACTERS // 4
SECRETS = "secrets"  # in an answer's replay, under no model's name, and so never sent


@dataclass(frozen=True)
class _Redacted:
    """A request's messages, the same with placeholders, and the redactor that has seen just those."""

    messages: list[Json]
    hidden: list[Json]
    redactor: Redactor
    characters: int


class LastRequests:
    """Each talk's last request, with its placeholders. Of the next, which mostly begins so, only the rest is read."""

    def __init__(self) -> None:
        self._kept: LRUCache[Hashable, _Redacted] = LRUCache(KEPT_CHARACTERS, getsizeof=lambda kept: kept.characters)

    async def redact(
        self, talk: Hashable, new_redactor: Callable[[], Redactor], prompt: Prompt
    ) -> tuple[Redactor, Prompt]:
        """Return a redactor that has seen the prompt, and the prompt as `redact_prompt` gives it with a new one."""
        messages = list(prompt.messages)
        last = self._kept.pop(talk, None)  # so that no other call shares its redactor, or gets it half changed
        redacted = await _continued(last, messages) if last else None
        if not redacted:
            fresh = new_redactor()
            redacted = _Redacted(messages, await _hide_in_time(fresh, messages), fresh, _characters(messages))
        has_pictures = any("pictures" in message for message in messages)
        if redacted.characters <= LONGEST_KEPT and not has_pictures:
            self._kept[talk] = redacted
        # The caller's goes on to learn more, so it is never the one that is kept.
        for_answer = deepcopy(redacted.redactor) if redacted.redactor.kinds else new_redactor()
        return for_answer, _with_note(redacted.redactor, prompt, redacted.hidden)


async def _continued(last: _Redacted, messages: list[Json]) -> _Redacted | None:
    """Return the redaction of a request that begins with the last, unless its new part bears on the old."""
    if messages[: len(last.messages)] != last.messages:
        return None
    added = messages[len(last.messages) :]
    if any(map(_secrets_of, added)):  # a value that was read as something harmless may be among them
        return None
    knowledge = last.redactor.knowledge
    hidden = await _hide_in_time(last.redactor, added)
    if last.redactor.knowledge != knowledge:
        return None
    return _Redacted(messages, last.hidden + hidden, last.redactor, last.characters + _characters(added))


async def _hide_in_time(redactor: Redactor, messages: Sequence[Json]) -> list[Json]:
    """Like `_hide`, and off the event loop where it may take long."""
    if redactor.hides_names or _characters(messages) > QUICK_TO_REDACT:
        return await asyncio.to_thread(_hide, redactor, messages)
    return _hide(redactor, messages)


def _characters(messages: Sequence[Json]) -> int:
    return len(to_json(messages, exclude={"__all__": {"pictures"}}))


def redact_prompt(redactor: Redactor, prompt: Prompt) -> Prompt:
    """Return the prompt with placeholders for its sensitive values, and a note that explains them."""
    return _with_note(redactor, prompt, _hide(redactor, prompt.messages))


def _hide(redactor: Redactor, messages: Sequence[Json]) -> list[Json]:
    """Return the messages with placeholders for their sensitive values."""
    for message in messages:
        for spelling, kind in _secrets_of(message):
            redactor.know(spelling, ValueKind(kind))
    redacted = redactor.redact_json([_contents(message) for message in messages])
    return [_with_contents(message, *new) for message, new in zip(messages, redacted, strict=True)]


def _secrets_of(message: Json) -> Sequence[Sequence[str]]:
    """Return the spelling and the kind of each secret that `restore` noted in an earlier answer."""
    return list(message.get("replay", {}).get(SECRETS, ()))


def _with_note(redactor: Redactor, prompt: Prompt, hidden: Sequence[Json]) -> Prompt:
    """Return the prompt with these messages, and the note on placeholders.

    A turn's request always has the note, or its first placeholder would change the system prompt and lose the cache.
    """
    if not redactor.kinds and not prompt.tools:
        return prompt
    first, *rest = hidden
    if first["role"] == "system":
        first = first | {"content": first["content"] + NOTE}
    return replace(prompt, messages=[first, *rest])


def found_secret(redactor: Redactor) -> bool:
    """Return whether the redactor has met a secret, such as a password or a key."""
    return any(kind.is_secret for kind in redactor.kinds)


def restore(redactor: Redactor, fresh: Redactor, answer: ModelAnswer) -> Reply:
    """Return the answer with the real values in place of its placeholders.

    `fresh` has seen nothing of the request, as a later request's redactor may not have.
    """
    text = redactor.restore(answer.text)
    calls = [replace(call, arguments=redactor.restore_json(call.arguments)) for call in answer.calls]
    changed = frozenset(new.id for new, old in zip(calls, answer.calls, strict=True) if new != old)
    said = [text, *(call.arguments for call in calls)]
    # A password with no telling word beside it would not be found again.
    private = found_secret(redactor) and redactor.redact_json(said) != fresh.redact_json(said)
    replay = {**answer.replay, SECRETS: redactor.secrets_in(said)} if private else answer.replay
    return Reply(
        **vars(replace(answer, text=text, calls=calls, replay=replay)),
        tier="cloud",
        private=private,
        redacted_text=answer.text,
        restored=changed,
    )


def _contents(message: Json) -> list[Any]:
    return [
        message.get("content"),
        *(json.loads(call["function"]["arguments"]) for call in message.get("tool_calls", ())),
    ]


def _with_contents(message: Json, content: Any, *arguments: Json) -> Json:
    calls = [
        call | {"function": call["function"] | {"arguments": json.dumps(redacted, ensure_ascii=False)}}
        for call, redacted in zip(message.get("tool_calls", ()), arguments, strict=True)
    ]
    changed = message | {"content": content}
    if calls:
        changed["tool_calls"] = calls
    return changed
