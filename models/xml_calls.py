"""Tool calls that a model wrote as XML in its text, where its server should have taken them out.

DeepSeek, MiniMax and Claude write `<invoke name="tool">`, Qwen `<function=tool>`, and GLM a name with `<arg_key>`.
It is not real XML, since values are not escaped, so no XML parser reads it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core import lazy
from models import messages
from models.types import Call, Json

_PREFIX = r"(?:[|｜‖]{1,2}DSML[|｜‖]{1,2} ?|\w{1,12}:)?"
WRAPPER = rf"{_PREFIX}(?:tool_calls?|function_calls)|[|｜‖]{{1,2}}DSML[|｜‖]{{1,2}} ?calls"
OPENING = rf"<(?:{_PREFIX}invoke name=|function=)"
_CALL = lazy.pattern(rf"""\s*(?:{OPENING}["']?(?P<name>[\w.-]+)["']?\s*>|(?P<bare>[\w.-]+)\s*(?=<arg_key>))""")
_ARGUMENT = lazy.pattern(
    rf"""\s*(?:<(?:{_PREFIX}parameter name=|parameter=)["']?(?P<name>[\w.-]+)["']?(?P<attributes>[^<>]*)>"""
    r"|<arg_key>(?P<key>[\w.-]+)</arg_key>\s*<arg_value>)"
    rf"(?P<value>.*?)</(?:{_PREFIX}parameter|arg_value)>",
    re.DOTALL,
)
_END = lazy.pattern(rf"\s*(?:</(?:{_PREFIX}invoke|function)>|(?=</tool_call>))")


def calls_at(text: str, start: int) -> tuple[list[Call], int]:
    """Return the calls that follow one another from `start`, and their end. One that is not whole has a fault."""
    calls: list[Call] = []
    at = start
    while opening := _CALL.match(text, at):
        name = opening["name"] or opening["bare"]
        arguments = {}
        at = opening.end()
        while argument := _ARGUMENT.match(text, at):
            value = argument["value"].removeprefix("\n").removesuffix("\n")
            is_json = 'string="false"' in (argument["attributes"] or "")
            arguments[argument["name"] or argument["key"]] = _decoded(value) if is_json else value
            at = argument.end()
        end = _END.match(text, at)
        if not end:
            return [*calls, Call("", name, {}, messages.NOT_A_CALL)], len(text)
        calls.append(messages.checked_call("", name, arguments))
        at = end.end()
    return calls, at


def with_types(call: Call, tools: Sequence[Json]) -> Call:
    """Return a call with its texts read as JSON wherever its tool takes no text. XML does not tell the two apart."""
    schemas = {tool["function"]["name"]: tool["function"].get("parameters") or {} for tool in tools}
    properties = schemas.get(call.name, {}).get("properties") or {}
    arguments = {
        name: _decoded(value) if isinstance(value, str) and _takes_no_text(properties.get(name)) else value
        for name, value in call.arguments.items()
    }
    return replace(call, arguments=arguments)


def _takes_no_text(schema: object) -> bool:
    match schema:
        case {"anyOf": list(kinds)}:
            return all(map(_takes_no_text, kinds))
        case {"type": str(kinds) | list(kinds)}:
            return "string" not in kinds
        case {"$ref": _}:
            return True
    return False


def _decoded(value: str) -> object:
    with suppress(ValueError, RecursionError):
        return messages.storable_json(messages.DECODER.decode(value))
    return value
