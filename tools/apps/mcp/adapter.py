"""An MCP server's tool as one of ours, whose result becomes text for the model and pictures for the chat."""

import base64
import binascii
import json
import re
from asyncio import to_thread
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from pydantic import BaseModel, ConfigDict

from core.i18n import Refusal, clip
from core.isolation import Isolated
from core.messages import Document
from core.settings import Settings
from memory.search import terms
from models.types import Json, ToolSchema
from tools.api import Context, Effect, Preview, Result, Tool
from tools.apps.mcp import schemas
from tools.apps.mcp.catalogue import Listed, Lost, reworded
from tools.arguments import worded
from tools.storage import access
from tools.types import Offer, Policy

if TYPE_CHECKING:
    from mcp_types import CallToolResult, ContentBlock

TEXT = 200_000  # characters
PICTURES = 4
_KINDS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"GIF8": "gif", b"RIFF": "webp"}
CHECK_SECONDS = 10


@dataclass(frozen=True)
class McpAnswer:
    text: str
    pictures: list[Document]


def read_answer(result: "CallToolResult", settings: Settings) -> McpAnswer:
    parts, pictures = [], list[Document]()
    for block in result.content:
        if len(pictures) < PICTURES and (picture := _picture(block, len(pictures) + 1, settings.limits.file_mb)):
            pictures.append(picture)
            parts.append("[A picture was sent to the chat.]")
        else:
            parts.append(_text(block))
    if result.structured_content is not None and not _text_says_it_all(result):
        parts.append(json.dumps(reworded(result.structured_content, settings.scrub), ensure_ascii=False))
    text = settings.scrub("\n".join(parts)).strip()
    if len(text) > TEXT:
        text = f"{text[:TEXT]}\n[Cut off after {TEXT} of {len(text)} characters.]"
    return McpAnswer(text, pictures)


def _text_says_it_all(result: "CallToolResult") -> bool:
    """Return whether a result's text repeats its structured content, as it should. Some servers only sum that up."""
    texts = [block.text for block in result.content if block.type == "text"]
    if not texts:
        return False
    values = [_json_or_text(text) for text in texts]
    # Python's SDK puts what is no object under "result", and gives each item of a list a block.
    wrapped = [{"result": each} for each in (*texts, *values, texts, values)]
    return result.structured_content in ({}, *values, *wrapped)


def _json_or_text(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _text(block: "ContentBlock") -> str:
    if block.type == "text":
        return block.text
    if block.type == "resource_link":
        return f"{block.name}: {block.uri}"
    if block.type == "resource" and (text := getattr(block.resource, "text", None)) is not None:
        return f"{block.resource.uri}:\n{text}"
    return f"[Left out: {block.type} that cannot be shown.]"


def _picture(block: "ContentBlock", number: int, most_mb: int) -> Document | None:
    """Its bytes say what it is, whatever the server calls it."""
    encoded = block.data if block.type == "image" else getattr(getattr(block, "resource", None), "blob", "")
    try:
        data = base64.b64decode(encoded)
    except (binascii.Error, ValueError):
        return None
    kind = next((kind for start, kind in _KINDS.items() if data.startswith(start)), None)
    if not kind or len(data) > most_mb << 20 or (kind == "webp" and data[8:12] != b"WEBP"):
        return None
    return Document(name=f"picture-{number}.{kind}", data=data, picture=kind in ("png", "jpg"))


class Source(Protocol):
    async def current(self, name: str, person_id: int) -> Listed:
        """The tool as the server lists it for this person at this moment. Raises Refusal."""

    async def call(self, called: str, arguments: Json, person_id: int) -> "CallToolResult": ...


class Arguments(BaseModel):
    """The arguments under one name, since a server may call its own anything."""

    model_config = ConfigDict(defer_build=True)

    arguments: Json


@dataclass(frozen=True, kw_only=True, eq=False)
class ServerTool(Tool):
    """Until the owner has read and classed it, its words reach a model only through a search, as outside text."""

    listed: Listed

    @property
    def name(self) -> str:
        return self.listed.name

    @property
    def description(self) -> str:
        about = self.listed.description or self.listed.called
        parts = schemas.properties(self.listed.parameters).items() if self.outside else ()
        notes = [f"{name}: {part['description']}" for name, part in parts if part.get("description")]
        return f"{clip(about, 500)} ({clip('; '.join(notes), 500)})" if notes else clip(about, 500)

    @cached_property
    def schema(self) -> Json:
        """A schema is offered whenever its tool is named, with no label to say whose words it holds."""
        about, parameters = self.listed.description, self.listed.parameters
        if self.outside:
            about, parameters = "A tool of an MCP server. find_tools says what it does.", schemas.bare(parameters)
        # Some providers refuse a schema with no properties, or one that names its dialect.
        parameters = {"properties": {}} | {key: parameters[key] for key in parameters if key != "$schema"}
        function = {"name": self.name, "description": about, "parameters": parameters | {"type": "object"}}
        return ToolSchema(type="function", function=function)

    def validate(self, arguments: Json) -> BaseModel:
        """The check against the schema may be slow, so the preview makes it, off the loop."""
        return Arguments(arguments=schemas.unpadded(self.listed.parameters, arguments))


def make_tool(listed: Listed, source: Source, settings: Settings) -> ServerTool:
    async def preview(ctx: Context, arguments: Json) -> Preview:
        current = await source.current(listed.name, ctx.person.id)
        await _check(ctx, current, arguments)
        about = ctx.t("The server's own description: {text}", text=clip(current.description, 300) or "–")
        return Preview(
            listed.server,
            f"{worded(arguments, ctx.t)}\n\n{about}".strip(),
            version=f"{current.server}:{current.fingerprint}",
            leaves=(current.fingerprint, current.effect) != (listed.fingerprint, listed.effect),
            sends_out=listed.effect != Effect.READ or _could_leak(ctx, listed, arguments),
        )

    async def function(ctx: Context, arguments: Json) -> Result:
        if (await source.current(listed.name, ctx.person.id)).fingerprint != listed.fingerprint:
            raise Refusal("{tool} has just changed, so it was not run. Call it again.", tool=listed.name)
        return await _run(ctx, listed, source.call, arguments)

    return ServerTool(
        listed=listed,
        function=function,
        preview=preview,
        effect=listed.effect or Effect.IRREVERSIBLE,
        outside=not listed.effect,
        policy=Policy(sends_out=listed.effect != Effect.READ, queries=True),  # what a change writes, others may read
        offer=Offer(cue=rf"(?<![a-z0-9_]){re.escape(terms.fold(listed.name))}(?![a-z0-9_])"),
        seconds=settings.mcp[listed.server].seconds,
    )


def _could_leak(ctx: Context, listed: Listed, arguments: Json) -> bool:
    """A read's arguments go to the server too, and a fetch or a search passes them on."""
    if not ctx.tainted and not ctx.label.private:
        return False
    said = terms.fold(ctx.request)  # not ctx.given(), which holds recalled memory and private results too
    return any(terms.fold(value) not in said for value in schemas.free_values(listed.parameters, arguments))


async def _check(ctx: Context, listed: Listed, arguments: Json) -> None:
    schema, quoting = listed.parameters, bool(listed.effect)
    if schemas.may_be_endless(schema):
        faults = await Isolated(ctx.person.scope, CHECK_SECONDS).run(schemas.faults, schema, arguments, quoting)
    else:
        faults = await to_thread(schemas.faults, schema, arguments, quoting)
    if faults:
        usage = f"{listed.name}({', '.join(schemas.properties(schemas.bare(schema)))})"
        raise Refusal("Wrong arguments: {faults}. Call it again as {usage}.", faults="; ".join(faults), usage=usage)


async def _run(
    ctx: Context, listed: Listed, call: Callable[[str, Json, int], Awaitable["CallToolResult"]], arguments: Json
) -> Result:
    try:
        result = await call(listed.called, arguments, ctx.person.id)
    except Lost:
        told = ctx.t("the server {server} gave no answer to the call.", server=listed.server)
        raise ConnectionError(None, told) from None
    answer = await to_thread(read_answer, result, ctx.db.settings)
    for number, picture in enumerate(answer.pictures):
        await access.send(ctx, picture, number)
    # A Refusal would pass the server's words off as ours.
    text = ctx.t("⚠️ The server reports an error: {text}", text=answer.text) if result.is_error else answer.text
    return Result(text or ctx.t("Done."), outside=True, failed=result.is_error)
