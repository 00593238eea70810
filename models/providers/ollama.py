"""Ollama, by its own protocol. Through /v1 it takes no window, and drops what overflows in silence."""

import asyncio
import json
import os
from collections.abc import AsyncGenerator, AsyncIterator, Collection
from contextlib import suppress

from core import http
from core.settings import ModelSettings
from models import discovery
from models.errors import AttemptFailed, FailureKind, Workaround
from models.providers.batches import in_batches
from models.providers.openai import parsed
from models.providers.transport import client_for, posted
from models.types import Json, Prompt

KEEP_WARM = "24h"  # after each request; left to itself, it unloads a model after five minutes


class OllamaProvider:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings, self._root = settings, (settings.api_base or discovery.ollama_address()).removesuffix("/v1")
        is_official = http.host_of(self._root) == "ollama.com"
        key = settings.api_key or (os.environ.get("OLLAMA_API_KEY") if is_official else None)
        self._client = client_for(self._root, settings.proxy, {"Authorization": key and f"Bearer {key}"})
        # Ollama loads the model again whenever these differ from the last request's.
        self._options = {"num_ctx": settings.window} | ({"num_thread": settings.threads} if settings.threads else {})
        self._named: Json = {"model": settings.model.partition("/")[2]}
        self._started = settings.tier == "cloud"

    async def start(self) -> None:
        """Make sure that the model runs where its tier says, since any name can stand for a remote one. Load it."""
        if self._started:
            return
        facts = await self._ask("show", self._named)
        if facts.get("remote_host") or facts.get("remote_model"):
            raise AttemptFailed(FailureKind.FORWARDED)
        self._started = True
        with suppress(AttemptFailed):  # the first request will tell
            load = self._named | {"options": self._options, "keep_alive": KEEP_WARM}
            await self._ask("generate", self._settings.with_extra_body(load))

    async def stream(self, prompt: Prompt, workarounds: Collection[Workaround]) -> AsyncGenerator[Json, None]:
        async with posted(self._client, self._url("chat"), self._body(prompt)) as response:
            async for line in _lines(in_batches(response, self._settings.silence)):
                yield _chunk(parsed(line))

    async def close(self) -> None:
        await self._client.close()

    async def _ask(self, what: str, body: Json) -> Json:
        try:
            async with asyncio.timeout(self._settings.silence), posted(self._client, self._url(what), body) as response:
                return parsed((await response.aread()).decode())
        except TimeoutError:
            raise AttemptFailed(FailureKind.SILENT) from None

    def _url(self, what: str) -> str:
        return f"{self._root}/api/{what}"

    def _body(self, prompt: Prompt) -> Json:
        options: Json = self._options | {"num_predict": prompt.most or self._settings.answer_tokens}
        if prompt.temperature is not None:
            options["temperature"] = prompt.temperature
        if prompt.shape:  # its usual penalty works against copying the person's words
            options["repeat_penalty"] = 1
        body = self._named | {"messages": _messages(prompt), "options": options, "keep_alive": KEEP_WARM}
        body |= {"stream": True, "truncate": False}
        if prompt.tools:
            body["tools"] = list(prompt.tools)
        if prompt.shape:
            body |= {"format": prompt.shape, "think": False}
        elif effort := self._settings.reasoning_effort:
            body["think"] = False if effort == "none" else effort
        return self._settings.with_extra_body(body)


async def _lines(pieces: AsyncIterator[bytes]) -> AsyncGenerator[str, None]:
    """`aiter_lines` would also split at U+0085, which JSON leaves as it is."""
    rest = b""
    async for data in pieces:
        *lines, rest = (rest + data).split(b"\n")
        for line in filter(bytes.strip, lines):
            yield line.decode(errors="replace")
    if rest.strip().endswith(b"}"):
        yield rest.decode(errors="replace")


def _messages(prompt: Prompt) -> list[Json]:
    names: dict[str, str] = {}
    sent = []
    for given in prompt.messages:
        content = given.get("content") or ""
        parts: list[Json] = content if isinstance(content, list) else [{"text": content}]
        names |= {call["id"]: call["function"]["name"] for call in given.get("tool_calls") or ()}
        more = {
            "images": [part["image_url"]["url"].partition(",")[2] for part in parts if "image_url" in part],
            "thinking": given.get("reasoning_content"),
            "tool_calls": [_call(call["function"]) for call in given.get("tool_calls") or ()],
            "tool_name": names.get(given.get("tool_call_id", "")),
        }
        message = {"role": given["role"], "content": "".join(part.get("text", "") for part in parts)}
        sent.append(message | {name: value for name, value in more.items() if value})
    return sent


def _call(function: Json) -> Json:
    return {"function": {"name": function["name"], "arguments": json.loads(function["arguments"])}}


def _chunk(event: Json) -> Json:
    message = event.get("message") or {}
    calls = [
        {"function": call["function"] | {"arguments": call["function"].get("arguments") or {}}}
        for call in message.get("tool_calls") or ()
    ]
    delta = {"content": message.get("content"), "reasoning_content": message.get("thinking"), "tool_calls": calls}
    if not event.get("done"):
        return {"choices": [{"delta": delta}]}
    usage = {"prompt_tokens": event.get("prompt_eval_count"), "completion_tokens": event.get("eval_count")}
    return {"choices": [{"delta": delta, "finish_reason": event.get("done_reason") or "stop"}], "usage": usage}
