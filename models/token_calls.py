"""Tool calls that a model wrote between its special tokens, where its server should have taken them out.

Kimi and DeepSeek mark a section, each call in it, and the start of a call's JSON arguments. Only the spelling differs.
"""

from core import lazy
from models import messages
from models.types import Call


def _token(words: str) -> str:
    """Return the pattern of a special token, in Kimi's plain characters or in DeepSeek's wide ones."""
    return f"<[|｜]tool[_▁](?:{words.replace(' ', '[_▁]')})[|｜]>"


OPENING = _token("calls section begin|calls? begin")
_SEPARATOR = _token("sep|call argument begin")
_HEAD = lazy.pattern(
    rf"(?:\s*{OPENING})+\s*(?:function{_SEPARATOR}|functions\.)?(?P<name>[\w.-]++)(?::\d+)?\s*"
    rf"(?:{_SEPARATOR}|(?=[{{`<]|\Z))"
)
_END = lazy.pattern(rf"(?:\s*{_token('calls section end|calls? end')})+")


def calls_at(text: str, start: int) -> tuple[list[Call], int]:
    """Return the calls that follow one another from `start`, and their end. One that is not whole has a fault."""
    calls: list[Call] = []
    at = start
    while head := _HEAD.match(text, at):
        arguments, at = messages.values_at(text, head.end())
        end = _END.match(text, at)
        if not end or len(arguments) > 1:
            return [*calls, Call("", head["name"], {}, messages.NOT_JSON)], len(text)
        calls.append(messages.checked_call("", head["name"], arguments[0] if arguments else {}))
        at = end.end()
    return calls, at
