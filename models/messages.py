"""Messages and tool calls, between the form in which a history keeps them and the form that one model speaks.

Some providers want their own fields back unchanged (reasoning, signatures) and others refuse fields that they do not
know. So a history keeps such fields under "replay", filed by the model that wrote them, and only that model gets them.
A call's arguments are taken whole or not at all: a repaired one could do harm.
"""

import json
import math
import re
import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from core.i18n import storable
from models.errors import Workaround
from models.media.pictures import Picture
from models.types import Call, Json

SIGNED_ID = "__thought__"  # litellm appends Gemini's signature to a call's id, after this
UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}  # Gemini's mark for others' calls
SIGNED_FIELDS = ("thinking_blocks", "reasoning_details", "extra_content")
UNSEEN = "[{count} picture(s) came with this message and could not be shown to you. Say so, and do not guess at them.]"
CUT_OFF = "The call was cut off at the token limit and was not run. Send less in one call, such as a file in parts."
NOT_JSON = "The arguments were cut off or are not valid JSON, so nothing was run. Call again with one JSON object."
NOT_A_CALL = (
    "That tool call could not be read, so nothing was run. Give the tool's name and a JSON object of arguments."
)
NAME = re.compile(r'"name"\s*:\s*"([\w.-]+)"|<function=([\w.-]+)')
LOOSE_CALL = re.compile(r"""[`{\["]*\s*(\w+)"?\s*[:(]?\s*(\{.*)""", re.DOTALL)  # such as write_file({...})
_PLAIN_KEYS = {"role", "content"}  # of a message in which there is nothing to change
CALL_KEYS = {"name", "arguments", "parameters", "type", "id"}
BETWEEN_VALUES = re.compile(r"(?:[\s,;]|```(?:json|tool_call)?)*", re.IGNORECASE)


def assistant_message(text: str, calls: Sequence[Call], replay: Mapping[str, Any]) -> Json:
    """Return a model's answer as a message of the history."""
    message: Json = {"role": "assistant", "content": text}
    if calls:
        message |= {"content": text or None, "tool_calls": [_stored_call(call) for call in calls]}
    if replay:
        message["replay"] = dict(replay)
    return message


def _stored_call(call: Call) -> Json:
    # A name that the model made up must not get the whole history refused.
    name = re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "unknown"
    function = {"name": name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    stored: Json = {"id": call.id, "type": "function", "function": function}
    if call.replay:
        stored["replay"] = call.replay
    return stored


def for_model(messages: Sequence[Json], author: str, workarounds: Collection[Workaround] = ()) -> list[Json]:
    """Return a copy of the history with this author's replay fields in place, and nobody else's."""
    author = "" if Workaround.NO_REPLAY in workarounds else author
    ids_to_come = Counter(call["id"] for message in messages for call in message.get("tool_calls") or ())
    ids: dict[str, str] = {}
    needs_reasoning = Workaround.NEEDS_REASONING in workarounds
    sent = []
    for position, stored in enumerate(messages):
        if stored.keys() == _PLAIN_KEYS and not needs_reasoning:
            sent.append(dict(stored))
            continue
        message = _with_replay(stored, author)
        if thought := message.pop("thought", None):
            message["content"] = f"<think>{thought}</think>\n\n{message['content'] or ''}"
        if Workaround.NO_THINKING_BLOCKS in workarounds:
            message = {name: value for name, value in message.items() if name not in SIGNED_FIELDS}
        if pictures := message.pop("pictures", None):
            message["content"] = _with_pictures(message["content"], pictures, blind=Workaround.BLIND in workarounds)
        if calls := stored.get("tool_calls"):
            ids_to_come.subtract(call["id"] for call in calls)
            ids = {call["id"]: _call_id(call, author, position, reused=ids_to_come[call["id"]] > 0) for call in calls}
            message["tool_calls"] = [_with_replay(call, author) | {"id": ids[call["id"]]} for call in calls]
            if Workaround.NEEDS_SIGNATURE in workarounds:
                message["tool_calls"][0].setdefault("extra_content", UNSIGNED)
        if message["role"] == "assistant" and needs_reasoning:
            message.setdefault("reasoning_content", " ")
        if message.get("tool_call_id") in ids:
            message["tool_call_id"] = ids[message["tool_call_id"]]
        sent.append(message)
    return sent


def response_format(shape: Json) -> Json:
    """Return the request's field that holds an answer to a JSON schema."""
    return {"type": "json_schema", "json_schema": {"name": "step", "schema": shape}}


def _with_pictures(text: str, pictures: Sequence[Picture], *, blind: bool) -> str | list[Json]:
    """Return a message's content with its pictures. The text comes last, as the person's own words end a message."""
    if blind:
        return f"{UNSEEN.format(count=len(pictures))}\n{text}"
    parts: list[Json] = [{"type": "image_url", "image_url": {"url": picture.url}} for picture in pictures]
    return [*parts, {"type": "text", "text": text}] if text.strip() else parts


def _with_replay(stored: Json, author: str) -> Json:
    plain = dict(stored)
    plain.update(plain.pop("replay", {}).get(author, {}))
    return plain


def _call_id(call: Json, author: str, position: int, *, reused: bool) -> str:
    """Return the id under which a call is sent.

    Some servers number each answer's calls from 0, and others refuse a history in which an id comes twice.
    """
    given: str = call["id"]
    if author not in call.get("replay", {}):
        given = given.partition(SIGNED_ID)[0]
    return f"m{position}_{given}" if reused else given


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(f"{text} is not a number that JSON allows")
    return number


DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def storable_json(value: Any) -> Any:
    """Return a JSON value less the characters that no database takes, which JSON's escapes can spell."""
    if isinstance(value, dict):
        return {storable(key): storable_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable_json(item) for item in value]
    return storable(value) if isinstance(value, str) else value


def checked_call(call_id: str, name: str, arguments: object, *, cut_off: bool = False) -> Call:
    """Return a Call, with a `fault` if its name or arguments cannot be used.

    `arguments` is JSON text or a parsed value. `cut_off` says that the answer ended in this call, at the cap.
    """
    name = storable(name).strip()
    try:
        if isinstance(arguments, str):
            arguments = DECODER.decode(storable(arguments).strip() or "{}")
        value = storable_json(arguments)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict) or (cut_off and not value):
        return Call(call_id, name or "unknown", {}, CUT_OFF if cut_off else NOT_JSON)
    return Call(call_id, name, value) if name else Call(call_id, "unknown", {}, NOT_A_CALL)


def values_at(text: str, start: int) -> tuple[list[Any], int]:
    """Return the JSON objects and lists that follow one another from `start`, lists spread out, and their end."""
    values: list[Any] = []
    end = start
    while True:
        gap = BETWEEN_VALUES.match(text, end)
        after_gap = gap.end() if gap else end
        if not text.startswith(("{", "["), after_gap):
            return values, after_gap if values else end
        try:
            value, end = DECODER.raw_decode(text, after_gap)
        except (ValueError, RecursionError):
            return values, after_gap
        values += value if isinstance(value, list) else [value]


def call_from_json(value: Any) -> Call:
    """Return the call that a model wrote as JSON in its text."""
    match value:
        case {"function": dict(inner)}:
            return call_from_json(inner)
        case {"name": str(name), "arguments": arguments} | {"name": str(name), "parameters": arguments}:
            return checked_call("", name, arguments)
        case {"name": str(name)}:
            return Call("", storable(name), {}, "" if value.keys() <= CALL_KEYS else NOT_A_CALL)
    return Call("", "unknown", {}, NOT_A_CALL)


def unreadable_call(text: str) -> Call:
    """Return a faulty call for text that was meant as one, so that the model is told."""
    named = NAME.search(text)
    name = (named[1] or named[2]) if named else "unknown"
    return Call("", name, {}, NOT_A_CALL)


def bare_calls(text: str, tool_names: Collection[str]) -> list[Call]:
    """Return the calls of an answer that is nothing but calls of known tools, bare or fenced."""
    bare = re.fullmatch(r"\{(\w+)\}", text.strip())
    if bare and bare[1] in tool_names:
        return [Call("", bare[1], {})]
    loose = LOOSE_CALL.fullmatch(text.strip())
    if loose and loose[1] in tool_names:
        arguments, end = values_at(loose[2], 0)
        is_whole = len(arguments) == 1 and not loose[2][end:].strip("})]`; \n")
        return [checked_call("", loose[1], arguments[0]) if is_whole else Call("", loose[1], {}, NOT_JSON)]
    values, end = values_at(text, 0)
    calls = [call_from_json(value) for value in values]
    if rest := text[end:].strip():
        if not re.match(r'[\[\s]*\{\s*"(name|type|id|function)"', rest):
            return []
        calls.append(unreadable_call(rest))
    return calls if all(call.name in tool_names for call in calls) else []


def with_ids(calls: Iterable[Call]) -> list[Call]:
    """Give an id to each call that has none, or that of an earlier one."""
    named: dict[str, Call] = {}
    for call in calls:
        call_id = call.id if call.id and call.id not in named else f"call_{secrets.token_hex(8)}"
        named[call_id] = replace(call, id=call_id)
    return list(named.values())


def replay_of(author: str, fields: Json) -> Json:
    """Return the fields that a model wants back, filed under its name."""
    return {author: storable_json(fields)} if fields else {}
