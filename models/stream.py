"""A streamed answer: its chunks joined, its visible text told from reasoning and calls, and its previews."""

import asyncio
import json
import re
from collections.abc import Callable, Collection
from contextvars import ContextVar
from dataclasses import dataclass, field, replace

from core.i18n import storable
from models import messages, token_calls, xml_calls
from models.messages import SIGNED_ID
from models.types import Call, Json, OnText

CALL_REPLAY = ("extra_content", "provider_specific_fields", "thought_signature")
THOUGHT = r"(?:\w{1,12}:)?think(?:ing)?|thought|reasoning"
ANSWER = "final|answer"
UNFINISHED_TAG = re.compile(r"</?(?:[\w:|｜‖▁]{0,30}|[|｜‖]+DSML[|｜‖]+ \w*|(?:\S{0,12}invoke|final) [^<>\n]{0,80})\Z")
# Code comes first, so that a tag inside it is passed over.
LANDMARK = re.compile(
    rf"""(?P<code>
          ^[ \t]*(?P<fence>`{{3,}}|~{{3,}})[^`\n]*\n (?s:.*?) (?:(?P=fence)|\Z)
        | (?<!`)(?P<ticks>`++) [^\n]+? (?<!`)(?P=ticks)(?!`))
      | (?P<open_code>(?<!`)`++[^\n]*\Z)
      | <(?P<closes>/)?(?-x:(?P<thought>{THOUGHT})|(?P<answer>{ANSWER})(?: \w+="[^"<>]*")*|{xml_calls.WRAPPER})>
      | (?P<token_call>{token_calls.OPENING})
      | (?P<xml_call>(?-x:{xml_calls.OPENING}))""",
    re.MULTILINE | re.VERBOSE,
)
START_OF_ANSWER = re.compile(rf"(?<!`)<(?:{ANSWER})>")
END_OF_CALL = re.compile(rf"</(?:{xml_calls.WRAPPER})>|(?=<tool_call>)")
START_OF_CALL = re.compile(r"\s*(?:[{\[<`]|\Z)")
MAY_BE_JSON = re.compile(r"(?:`{1,3}\w*\s*)?\[?\s*(?:\{|\Z)")
INTERVAL = 0.3  # seconds between two previews; no channel shows them faster
# A provider calls it when its server says, outside any chunk, that the model is at work.
ON_PING: ContextVar[Callable[[], None] | None] = ContextVar("on_ping", default=None)


@dataclass
class _PartialCall:
    index: object
    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    replay: Json = field(default_factory=dict)


class Streamed:
    """An answer as it arrives, joined from chunks in the OpenAI format."""

    def __init__(self) -> None:
        self.finish = ""
        self.usage: Json = {}
        self.size = 0  # characters of every kind; it grows whenever the model makes progress
        self.reasons_apart = False  # the server sends reasoning in a field of its own
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._calls: list[_PartialCall] = []
        self._replay: Json = {}

    @property
    def text(self) -> str:
        """The content so far, with any reasoning and calls that were written into it."""
        return storable("".join(self._text))

    @property
    def written(self) -> str:
        """All that the model wrote, for counting tokens."""
        return "".join([*self._text, *self._reasoning, *(part for call in self._calls for part in call.arguments)])

    def calls(self, author: str) -> list[Call]:
        """Return the tool calls that the server sent as such."""
        calls = []
        for partial in self._calls:
            cut_off = self.finish == "length" and partial is self._calls[-1]
            call = messages.checked_call(
                storable(partial.id), partial.name, "".join(partial.arguments), cut_off=cut_off
            )
            signed = partial.replay or SIGNED_ID in partial.id
            calls.append(replace(call, replay={author: messages.storable_json(partial.replay)}) if signed else call)
        return calls

    def replay(self, author: str, thought: str = "") -> Json:
        """Return the reasoning and signatures to send back to this model with the message.

        `thought` is reasoning that goes back where the model wrote it, in tags before the text.
        """
        reasoning = {"reasoning_content": "".join(self._reasoning)} if self._reasoning else {}
        if thought:
            reasoning["thought"] = thought
        return messages.replay_of(author, reasoning | self._replay)

    def add(self, chunk: Json) -> None:
        """Take in one chunk."""
        self.usage = chunk.get("usage") or self.usage
        for choice in (chunk.get("choices") or ())[:1]:
            delta = choice.get("delta") or {}
            self.finish = str(choice.get("finish_reason") or self.finish)
            self.usage = self.usage or choice.get("usage") or {}  # where Kimi puts it
            if text := _text_of(delta.get("content") or delta.get("refusal")):
                self._text.append(text)
                self.size += len(text)
            for call in delta.get("tool_calls") or ():
                self._add_call(call)
            self._add_reasoning(delta)

    def _add_call(self, delta: Json) -> None:
        function = delta.get("function") or {}
        call_id = str(delta.get("id") or "")
        name = function.get("name") or ""
        arguments = function.get("arguments")
        call = self._call_for(delta.get("index"), call_id, name)
        call.id = call.id or call_id
        call.name = name if name.startswith(call.name) else call.name + name
        if arguments is not None:
            call.arguments.append(arguments if isinstance(arguments, str) else json.dumps(arguments))
        call.replay |= {key: delta[key] for key in CALL_REPLAY if delta.get(key)}
        self.size += len(name) + len(str(arguments or ""))

    def _call_for(self, index: object, call_id: str, name: str) -> _PartialCall:
        """Return the call that a chunk continues, or a new one.

        Some servers give no index, or 0 for every call. A name after whole arguments then starts the next call.
        """
        same = [call for call in self._calls if index is None or call.index == index]
        if same and not name:
            return next((call for call in reversed(same) if call.id == call_id), same[-1])
        if same and not (call_id and same[-1].id and call_id != same[-1].id):
            repeated = call_id and call_id == same[-1].id and index is not None
            if repeated or not (same[-1].name and _is_whole(same[-1].arguments)):
                return same[-1]
        self._calls.append(_PartialCall(index))
        return self._calls[-1]

    def _add_reasoning(self, delta: Json) -> None:
        before = self.size
        reasoning = delta.get("reasoning_content")
        if isinstance(reasoning, str) and reasoning:
            self._reasoning.append(reasoning)
        self.size += len(str(reasoning or delta.get("reasoning") or ""))
        for key in "reasoning_details", "thinking_blocks":
            for block in delta.get(key) or ():
                _join_block(self._replay.setdefault(key, []), block)
                self.size += 1
        self.reasons_apart |= self.size > before
        if extra := delta.get("extra_content"):
            self._replay["extra_content"] = extra
        if signatures := (delta.get("provider_specific_fields") or {}).get("thought_signatures"):
            self._replay["provider_specific_fields"] = {"thought_signatures": signatures}


def as_chunk(completion: Json) -> Json:
    """Return a whole chat completion as a stream's only chunk. Some servers send one though a stream was asked for."""
    choices = []
    for choice in completion.get("choices") or ():
        message = choice.get("message") or choice.get("delta") or {}
        calls = [call | {"index": index} for index, call in enumerate(message.get("tool_calls") or ())]
        finish = choice.get("finish_reason") or "stop"
        choices.append({"index": 0, "delta": message | {"tool_calls": calls or None}, "finish_reason": finish})
    return completion | {"object": "chat.completion.chunk", "choices": choices}


def _text_of(content: str | list[Json] | None) -> str:
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content if part.get("type") == "text")
    return content or ""


def _is_whole(arguments: list[str]) -> bool:
    return bool(messages.values_at("".join(arguments), 0)[0])


def _join_block(blocks: list[Json], piece: Json) -> None:
    """Add a piece to the blocks of reasoning. A block comes in pieces, and its signature ends it."""
    last = blocks[-1] if blocks else {}
    key = next((key for key in ("text", "summary", "thinking") if key in last), None)
    if not key or last.get("signature") or any(last.get(name) != piece.get(name) for name in ("type", "index")):
        blocks.append(dict(piece))
        return
    so_far = last[key] or ""
    more = piece.get(key) or ""
    # litellm repeats the whole text beside the signature.
    text = so_far if piece.get("signature") and more == so_far else so_far + more
    last.update({name: value for name, value in piece.items() if value} | {key: text})


@dataclass
class ParsedText:
    """A model's text, split into what a person may see and the calls that were written in it."""

    text: str = ""
    calls: list[Call] = field(default_factory=list)
    thought: bool = False  # reasoning has ended
    unopened: bool = False  # and had no opening tag
    reasoning: str = ""  # what stood between its tags


def final_text(text: str, tool_names: Collection[str]) -> ParsedText:
    """Split a finished answer into its visible text and its calls, and drop its reasoning."""
    # Before the tags are looked for, since the arguments may hold some.
    if found := messages.bare_calls(text, tool_names):
        return ParsedText(calls=found)
    parsed = _parse(text, growing=False)
    if found := messages.bare_calls(parsed.text, tool_names):
        parsed.text = ""
        parsed.calls += found
    return parsed


def preview_text(text: str, tool_names: Collection[str], *, hold: bool) -> str:
    """Return what is safe to show of an unfinished answer. With `hold`, all is reasoning until a `</think>`."""
    if unfinished := UNFINISHED_TAG.search(text, max(text.rfind("<"), 0)):
        text = text[: unfinished.start()]
    parsed = _parse(text, growing=True)
    if (hold and not parsed.thought) or (tool_names and MAY_BE_JSON.match(parsed.text)):
        return ""
    return parsed.text


def _parse(text: str, *, growing: bool) -> ParsedText:
    parsed = ParsedText()
    kept: list[str] = []
    in_answer = False
    at = 0
    while found := LANDMARK.search(text, at):
        kept.append(text[at : found.start()])
        at = found.end()
        if found["code"]:
            kept.append(found[0])
        elif found["open_code"]:
            if not growing:  # the backtick never closed, so what follows it is no code
                kept.append("`")
                at = found.start() + 1
        elif found["answer"]:
            # Only tags around the whole answer are the model's own. Any others are part of what it says.
            is_wrapper = in_answer if found["closes"] else not "".join(kept).strip()
            if is_wrapper:
                in_answer = not found["closes"]
            else:
                kept.append(found[0])
        elif found["thought"] and not _is_reasoning(found, kept):
            kept.append(found[0])
        elif found["thought"] and found["closes"]:
            if not parsed.thought:
                parsed = ParsedText(thought=True, unopened=True, reasoning="".join(kept))
                kept = []
        elif not found["closes"]:
            skip = _skip_thought if found["thought"] else _skip_call
            if end := skip(text, found, parsed):
                at = end
            elif growing:
                at = len(text)
            else:  # a tag that is only mentioned
                kept.append(found[0])
    parsed.text = re.sub(r"\A\s*\n|\A (?! )", "", "".join([*kept, text[at:]])).rstrip()
    return parsed


def _is_reasoning(tag: re.Match[str], kept: list[str]) -> bool:
    """Return whether a tag marks reasoning. An answer may itself use a word like `<reasoning>`, but not to begin."""
    return "think" in tag["thought"] or not (tag["closes"] or "".join(kept).strip())


def _skip_thought(text: str, tag: re.Match[str], parsed: ParsedText) -> int | None:
    """Return where the reasoning that this tag opens ends, or None if the tag is only mentioned."""
    closing = f"</{tag['thought']}>"
    nearest = text.find(closing, tag.end())  # far faster than the pattern, for a text that repeats the tag
    end = re.compile(f"(?<!`){closing}|{closing}(?!`)").search(text, nearest) if nearest >= 0 else None
    if end:
        parsed.thought = True
        parsed.reasoning += text[tag.end() : end.start()]
        return end.end()
    line_start = text.rfind("\n", 0, tag.start()) + 1
    begins_line = not text[line_start : tag.start()].strip()
    if not begins_line:
        return None
    answer = START_OF_ANSWER.search(text, tag.end())  # Gemini may go on to it without closing its thought
    parsed.thought |= bool(answer)
    return answer.start() if answer else len(text)


def _skip_call(text: str, tag: re.Match[str], parsed: ParsedText) -> int | None:
    """Add the calls that this tag opens to `parsed`, and return their end. None if the tag is only mentioned."""
    is_wrapper = not (tag["xml_call"] or tag["token_call"])
    calls_at = token_calls.calls_at if tag["token_call"] else xml_calls.calls_at
    written, at = calls_at(text, tag.end() if is_wrapper else tag.start())
    parsed.calls += written
    if written or not is_wrapper:
        return at if written else None
    values, at = messages.values_at(text, tag.end())
    parsed.calls += map(messages.call_from_json, values)
    end = END_OF_CALL.search(text, at)
    rest = text[at : end.start() if end else len(text)]
    if values and not rest.startswith(("{", "[")):
        return end.end() if end and end[0] else at
    if not (end and end[0]) and not START_OF_CALL.match(rest):
        return None
    parsed.calls.append(messages.unreadable_call(rest))
    return end.end() if end else len(text)


class PreviewTimer:
    """Shows an answer while it grows.

    Parsing reads the whole text, so it runs on a timer and not for each chunk. A quick answer gets no preview,
    and neither does the end of any, since the reply itself is about to be sent.
    """

    def __init__(self, on_text: OnText) -> None:
        self._on_text = on_text
        self._shown = ""
        self._timer: asyncio.TimerHandle | None = None

    def soon(self, visible: Callable[[], str]) -> None:
        """Show what `visible` returns in a moment, unless a preview is due already."""
        if not self._timer:
            delay = INTERVAL if self._shown else INTERVAL / 6  # the first words show at once
            self._timer = asyncio.get_running_loop().call_later(delay, lambda: self.show(visible()))

    def show(self, text: str) -> None:
        """Show this text now, if it has changed."""
        self.stop()
        if text != self._shown:
            self._shown = text
            self._on_text(text)

    def stop(self) -> None:
        """Cancel the preview that is due."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
