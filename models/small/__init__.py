"""Help for a small model: a turn's request is put in a form that it can follow, and its answer is put back.

Such a model is given no tools in its server's own way. Each answer of its is one JSON object that names a tool or the
reply, and the server's grammar holds it to that: first to a name, then to the arguments of that name. Where the server
has no grammar, the answer can be anything.
"""

import json
import re
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace

from core.i18n import storable
from models import messages, stream
from models.small import prompt
from models.small.prompt import Script
from models.small.schemas import REPLY, CompactTool
from models.stream import PreviewTimer
from models.types import Call, Json, ModelAnswer, Prompt

LONGEST = 20_000  # characters; mending runs on the event loop
QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
PIECE = re.compile(QUOTED + r"""|[{}\[\]"']""", re.DOTALL)
ATOM = re.compile(QUOTED + r"|[\w.+-]+", re.DOTALL)
REPLYING = re.compile(
    rf'\s*\{{\s*"name"\s*:\s*"{REPLY}"\s*,\s*"arguments"\s*:\s*\{{\s*"text"\s*:\s*'
    r'"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*+)'
)
THOUGHT = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
Compose = Callable[[int], Prompt]
Ask = Callable[[Compose, PreviewTimer], Awaitable[ModelAnswer]]


def repaired_json(text: str) -> Json | None:
    """Return the JSON object with which the text begins, mended, if it is closed and each name and value survives.

    The library alone would also close what was cut off, and drop what it cannot place.
    """
    if not (whole := _closed(text[:LONGEST])) or re.search("""[{}"']""", text[len(whole) :]):
        return None
    import json_repair

    try:
        value = json_repair.loads(whole)
        is_whole = _atoms(json.dumps(value, ensure_ascii=False, allow_nan=False)) == _atoms(whole)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) and is_whole else None


def _atoms(text: str) -> list[str]:
    """The names and values in order, less what quoting and escaping may change."""
    return ["null" if atom == "None" else re.sub(r"""\\.|["'\s]""", "", atom).lower() for atom in ATOM.findall(text)]


def _closed(text: str) -> str:
    depth = 0
    for piece in PIECE.finditer(text):
        if piece[0] in ('"', "'"):
            break
        depth += (piece[0] in ("{", "[")) - (piece[0] in ("}", "]"))
        if not depth:
            return text[: piece.end()]
    return ""


def reply_so_far(text: str) -> str:
    """Return the words of a reply that is still being written."""
    with suppress(ValueError):
        if begun := REPLYING.match(THOUGHT.sub("", text)):
            return storable(messages.DECODER.decode(f'"{begun[1]}"')).rstrip("\ufffd")  # half of a pair
    return ""


def read_answer(answer: ModelAnswer, tool_names: Collection[str]) -> ModelAnswer:
    """Return what a small model wrote, as a reply or as calls."""
    if answer.cut_off and (text := reply_so_far(answer.text)):
        return replace(answer, text=text)
    names = {*tool_names, REPLY}
    parsed = stream.final_text(answer.text, names)
    is_unread = all(call.fault for call in parsed.calls)
    if is_unread and (found := _among_words(THOUGHT.sub("", answer.text), names, answer.cut_off)):
        parsed = stream.ParsedText(calls=[found])
    made = [*answer.calls, *parsed.calls]
    said = [str(call.arguments.get("text") or "").strip() for call in made if call.name == REPLY]
    text = "\n\n".join(filter(None, [parsed.text, *said]))
    made = [call for call in made if call.name != REPLY]
    if not text and not made:
        made = [Call("", "unknown", {}, messages.NOT_A_CALL)]
    return replace(answer, text=text, calls=messages.with_ids(made))


def _among_words(text: str, names: Collection[str], cut_off: bool) -> Call | None:
    """One call, with talk or tags around it or flaws in its JSON: an object that names a tool, or follows its name."""
    before, brace, rest = text.partition("{")
    outer = re.search(r"""\bname["']?\s*:\s*["']?([\w.-]+)""", rest)
    leading = re.search(r"([\w.-]+)\W{0,4}\Z", before[-80:])
    first = None if before.strip() else re.match(r"\W*([\w.-]+)", rest)
    name = next((found[1] for found in (leading, outer, first) if found and found[1] in names), None)
    if not name or not brace:
        return None
    if cut_off or (value := repaired_json(brace + rest)) is None or name in value:
        return Call("", name, {}, messages.CUT_OFF if cut_off else messages.NOT_JSON)
    return messages.call_from_json(value) if value.get("name") == name else messages.checked_call("", name, value)


async def ask(plainly: Ask, compose: Compose, previews: PreviewTimer, tool_names: Collection[str]) -> ModelAnswer:
    """One request, and a second where the first gave a call that should not be made."""
    scripts: list[Script] = []  # none for a request that offers no tools, which goes as it is

    def show(text: str) -> None:
        previews.show(reply_so_far(text) if scripts else text)

    async def step(objection: str = "", *, asks: bool = False) -> ModelAnswer:
        def recompose(room: int) -> Prompt:
            if not (given := compose(room)).tools:
                return given
            scripts.append(Script.of(given))
            return scripts[-1].prompt(room, objection, asks=asks)

        answer = await plainly(recompose, PreviewTimer(show))
        return read_answer(answer, tool_names) if scripts else answer

    answer = await step()
    if not scripts:
        return answer
    for call in (call for call in answer.calls if not call.fault):
        if missing := _missing(call, scripts[-1].offers):
            return await step(prompt.MISSING.format(tool=call.name, missing=" and ".join(missing)), asks=True)
        if scripts[-1].has_made(call):
            return await step(prompt.MADE)
    return replace(answer, calls=[replace(call, arguments=_given(call)) for call in answer.calls])


def _missing(call: Call, offers: Collection[CompactTool]) -> list[str]:
    required = [name for offer in offers if offer.name == call.name for name in offer.required]
    return [name for name in required if call.arguments.get(name) is None]


def _given(call: Call) -> dict[str, object]:
    return {name: value for name, value in call.arguments.items() if value is not None}
