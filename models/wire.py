"""An answer as it stands in a history, and a history as one model may be sent it.

Some providers want their own fields back unchanged (reasoning, signatures) and others refuse fields that they do not
know. So a history keeps such fields under "replay", filed by the model that wrote them, and only that model gets them.
"""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from models.pictures import Picture
from models.quirks import Quirk
from models.types import Call, Json

SIGNED_ID = "__thought__"  # litellm appends Gemini's signature to a call's id, after this
UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}  # Gemini's mark for others' calls
UNSEEN = "[{count} picture(s) came with this message and could not be shown to you. Say so, and do not guess at them.]"


def assistant_message(text: str, calls: Sequence[Call], replay: Mapping[str, Any]) -> Json:
    message: Json = {"role": "assistant", "content": text}
    if calls:
        message |= {"content": text or None, "tool_calls": [_stored(call) for call in calls]}
    return message | ({"replay": dict(replay)} if replay else {})


def _stored(call: Call) -> Json:
    # A name that the model made up must not get the whole history refused.
    name = re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "unknown"
    function = {"name": name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function} | ({"replay": call.replay} if call.replay else {})


def for_model(messages: Sequence[Json], author: str, quirks: Collection[Quirk] = ()) -> list[Json]:
    """A copy of the history with this author's replay fields in place, and nobody else's."""
    author = "" if Quirk.NO_REPLAY in quirks else author
    to_come = Counter(call["id"] for message in messages for call in message.get("tool_calls") or ())
    ids: dict[str, str] = {}
    sent = []
    for position, stored in enumerate(messages):
        message = _unfolded(stored, author)
        if pictures := message.pop("pictures", None):
            message["content"] = _illustrated(message["content"], pictures, blind=Quirk.BLIND in quirks)
        if calls := stored.get("tool_calls"):
            to_come.subtract(call["id"] for call in calls)
            ids = {call["id"]: _id(call, author, position, reused=to_come[call["id"]] > 0) for call in calls}
            message["tool_calls"] = [_unfolded(call, author) | {"id": ids[call["id"]]} for call in calls]
            if Quirk.NEEDS_SIGNATURE in quirks:
                message["tool_calls"][0].setdefault("extra_content", UNSIGNED)
        if message["role"] == "assistant" and Quirk.NEEDS_REASONING in quirks:
            message.setdefault("reasoning_content", " ")
        if message.get("tool_call_id") in ids:
            message["tool_call_id"] = ids[message["tool_call_id"]]
        sent.append(message)
    return sent


def response_format(shape: Json) -> Json:
    return {"type": "json_schema", "json_schema": {"name": "step", "schema": shape}}


def _illustrated(text: str, pictures: Sequence[Picture], *, blind: bool) -> str | list[Json]:
    """The text comes last either way, as the person's own words end a message."""
    if blind:
        return f"{UNSEEN.format(count=len(pictures))}\n{text}"
    parts: list[Json] = [{"type": "image_url", "image_url": {"url": picture.url}} for picture in pictures]
    return [*parts, {"type": "text", "text": text}] if text.strip() else parts


def _unfolded(stored: Json, author: str) -> Json:
    plain = dict(stored)
    plain.update(plain.pop("replay", {}).get(author, {}))
    return plain


def _id(call: Json, author: str, position: int, *, reused: bool) -> str:
    """Some servers number each answer's calls from 0, and others refuse a history in which an id comes twice."""
    given: str = call["id"]
    if author not in call.get("replay", {}):
        given = given.partition(SIGNED_ID)[0]
    return f"m{position}_{given}" if reused else given
