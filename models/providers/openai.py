"""OpenAI and every server that speaks its protocol, over plain HTTP.

It is our own because litellm's import costs seconds and 200 MB, and the openai SDK's a third of the start.
"""

import asyncio
import json
import os
import re
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Collection
from contextlib import AbstractAsyncContextManager, AsyncExitStack

import httpx

from core import http
from core.settings import ModelSettings
from models import catalogue, errors, messages, stream
from models.errors import AttemptFailed, FailureKind, Workaround
from models.providers import responses
from models.providers.batches import in_batches
from models.providers.transport import client_for, posted
from models.types import Json, Prompt

ASKS_FOR_RESPONSES = re.compile(r"(use|only supported in)\W+v1/responses", re.IGNORECASE)
END_OF_EVENT = re.compile(rb"\n\r?\n|\r\r")
MAX_EVENT_BYTES = 2**20
ACCOUNT = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}


def endpoint(settings: ModelSettings) -> tuple[str, str | None]:
    """The address and the key. The environment's key goes only to OpenAI, or to the environment's own address."""
    url = catalogue.address_of(settings) or catalogue.OPENAI_ADDRESS
    if settings.api_key or url != catalogue.usual_openai_address():
        return url, settings.api_key
    return url, os.environ.get("OPENAI_API_KEY", "").strip() or None


class OpenAiProvider:
    """A connection to a server of chat completions, or of the Responses API where the model needs that."""

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._facts = catalogue.facts_of(settings)
        self._address, key = endpoint(settings)
        host = http.host_of(self._address)
        self._official = host == "api.openai.com" or host.endswith(".api.openai.com")
        if self._official and not key:
            raise AttemptFailed(FailureKind.KEY)
        account = {name: os.environ.get(variable) for name, variable in ACCOUNT.items() if self._official}
        headers = {"Authorization": f"Bearer {key or 'none'}"} | account
        self._client = client_for(self._address, settings.proxy, headers, settings.edge_key)
        self._by_responses = self._facts.wire == "responses"

    async def start(self) -> None:
        pass

    async def stream(self, prompt: Prompt, workarounds: Collection[Workaround]) -> AsyncGenerator[Json, None]:
        async with AsyncExitStack() as stack:
            by_responses = self._by_responses
            try:
                response = await stack.enter_async_context(self._post(prompt, workarounds, by_responses))
            except AttemptFailed as failure:
                if not self._wants_other_api(failure, by_responses):
                    raise
                by_responses = not by_responses
                self._by_responses = by_responses
                response = await stack.enter_async_context(self._post(prompt, workarounds, by_responses))
            pieces = in_batches(response, self._settings.silence)
            start = await _start_of(pieces)
            if start.startswith(b"{"):  # some servers answer with one JSON body, though a stream was asked for
                rest = b"".join([piece async for piece in pieces])
                whole = parsed((start + rest).decode(errors="replace"))
                for chunk in responses.chunks_of(whole) if by_responses else [stream.as_chunk(whole)]:
                    yield chunk
                return
            events = responses.ResponseEvents()
            on_ping = stream.ON_PING.get()
            if by_responses and on_ping:
                stack.callback(asyncio.create_task(self._ping_while_reasoning(events, on_ping)).cancel)
            async for data in event_data(start, pieces):
                if by_responses and on_ping:  # any event shows life, while the model's reasoning is not sent
                    on_ping()
                # Reading on past [DONE] leaves the connection fit for the next request.
                if data and not data.startswith("[DONE]"):
                    yield events.chunk(json.loads(data)) if by_responses else parsed(data)

    async def close(self) -> None:
        await self._client.close()

    async def _ping_while_reasoning(self, events: responses.ResponseEvents, on_ping: Callable[[], None]) -> None:
        """Keep unseen reasoning from counting as silence. The limit on a whole answer's time still holds."""
        while True:
            await asyncio.sleep(self._settings.silence / 4)
            if events.is_reasoning:
                on_ping()

    def _wants_other_api(self, failure: AttemptFailed, by_responses: bool) -> bool:
        """Return whether the catalogue guessed wrong. A relay may lack /responses, or rename a model that needs it."""
        if by_responses:
            return failure.cause == FailureKind.UNKNOWN and not self._official
        return bool(ASKS_FOR_RESPONSES.search(failure.detail)) and not self._settings.edge_key

    def _post(
        self, prompt: Prompt, workarounds: Collection[Workaround], by_responses: bool
    ) -> AbstractAsyncContextManager[httpx.Response]:
        path = "responses" if by_responses else "chat/completions"
        body = responses.body(prompt, self._settings, self._facts) if by_responses else self._body(prompt, workarounds)
        return posted(self._client, f"{self._address}/{path}", self._settings.with_extra_body(body))

    def _body(self, prompt: Prompt, workarounds: Collection[Workaround]) -> Json:
        """Return the request for a chat completion."""
        history = [responses.without_kept(message) for message in prompt.messages]
        if self._facts.cache_marks and prompt.tools:  # writing to the cache costs more, and upkeep never reads it again
            history[0] = _with_cache_mark(history[0])
            history[-1] = _with_cache_mark(history[-1])
        cap = "max_completion_tokens" if self._official or Workaround.COMPLETION_TOKENS in workarounds else "max_tokens"
        body: Json = {"model": self._facts.name, "messages": history}
        body |= {"stream": True, cap: prompt.most or self._settings.answer_tokens}
        if prompt.temperature is not None:
            body["temperature"] = prompt.temperature
        if self._settings.reasoning_effort:
            body["reasoning_effort"] = self._settings.reasoning_effort
        if prompt.tools:
            body["tools"] = list(prompt.tools)
        if prompt.shape:
            body["response_format"] = messages.response_format(prompt.shape)
        if Workaround.NO_STREAM_OPTIONS not in workarounds:
            body["stream_options"] = {"include_usage": True}
        return body


async def _start_of(pieces: AsyncIterator[bytes]) -> bytes:
    """Read and return how a body begins, since its content type cannot be trusted."""
    async for piece in pieces:
        if piece.strip():
            return piece.lstrip()
    return b""


async def event_data(start: bytes, pieces: AsyncIterator[bytes]) -> AsyncIterator[str]:
    """Yield the data of each server-sent event in a body, whose `start` has been read. A comment is no event."""
    unread = start
    while True:
        *events, unread = END_OF_EVENT.split(unread)
        for event in events:
            lines = event.splitlines()
            if any(line and not line.startswith(b":") for line in lines):
                data = [line.removeprefix(b"data:").lstrip() for line in lines if line.startswith(b"data:")]
                yield b"\n".join(data).decode(errors="replace")
        if len(unread) > MAX_EVENT_BYTES:
            raise AttemptFailed(FailureKind.BROKEN)
        piece = await anext(pieces, None)
        if piece is None:
            return
        unread += piece


def _with_cache_mark(message: Json) -> Json:
    """Return a message up to whose end Claude caches the prompt. Only a part of its content can bear the mark."""
    content = message.get("content")
    if not content:
        return message
    *parts, last = [{"type": "text", "text": content}] if isinstance(content, str) else content
    return message | {"content": [*parts, last | {"cache_control": {"type": "ephemeral"}}]}


def parsed(data: str) -> Json:
    """Return the chunk that a JSON text holds. Raises AttemptFailed if it holds an error."""
    chunk: Json = json.loads(data)
    if failure := errors.of_chunk(chunk):
        raise failure
    return chunk
