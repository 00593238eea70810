"""An answer as it stands in a history, and a history as one model may be sent it.

Some providers want their own fields back unchanged (reasoning, signatures) and others refuse fields that they do not
know. So a history keeps such fields under "replay", filed by the model that wrote them, and only that model gets them.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from models.types import Call, Json


def assistant_message(text: str, calls: Sequence[Call], replay: Mapping[str, Any]) -> Json:
    message: Json = {"role": "assistant", "content": text}
    if calls:
        message |= {"content": text or None, "tool_calls": [_call(call) for call in calls]}
    return message | ({"replay": dict(replay)} if replay else {})


def _call(call: Call) -> Json:
    function = {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
    return {"id": call.id, "type": "function", "function": function} | ({"replay": call.replay} if call.replay else {})
