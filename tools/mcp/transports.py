"""The SDK's two transports, with limits on what a server can send. Importing this imports the SDK."""

import asyncio
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, cast

import anyio
import httpx2
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage

from core.settings.mcp import McpSettings
from models import network

if TYPE_CHECKING:
    from mcp.client._transport import TransportStreams

MESSAGE_MB = 16
PAUSE = 0.002  # seconds after each message, so that a flood leaves the loop free
Note = Callable[[str], None]  # takes what went wrong, which the SDK's errors do not say


@asynccontextmanager
async def opened(
    settings: McpSettings, folder: Path, note: Note, on_end: Callable[[], None]
) -> AsyncIterator["TransportStreams"]:
    transport = _http(settings.url, settings, note) if settings.url else _stdio(settings, folder, note)
    passed, received = anyio.create_memory_object_stream[SessionMessage | Exception]()
    async with transport as (read, write), anyio.create_task_group() as group, passed, received:

        async def pace() -> None:
            try:
                async for message in read:
                    await passed.send(message)
                    await anyio.sleep(PAUSE)
            except (anyio.BrokenResourceError, anyio.ClosedResourceError):
                pass
            on_end()

        group.start_soon(pace)
        try:
            yield received, write
        finally:
            group.cancel_scope.cancel()


@asynccontextmanager
async def _stdio(settings: McpSettings, folder: Path, note: Note) -> AsyncIterator["TransportStreams"]:
    """The SDK adds only PATH, HOME and the like to `env`."""
    await asyncio.to_thread(folder.mkdir, parents=True, exist_ok=True)
    leash = ["-I", "-S", str(Path(__file__).with_name("leash.py")), str(os.getpid()), str(MESSAGE_MB << 20)]
    args = [*leash, settings.command or "", *settings.args]
    program = StdioServerParameters(command=sys.executable, args=args, env=settings.env, cwd=folder)
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as last_words:
        try:
            async with stdio_client(program, cast("TextIO", last_words)) as streams:
                yield streams
        finally:
            last_words.seek(0)
            note(last_words.readline().strip())


@asynccontextmanager
async def _http(url: str, settings: McpSettings, note: Note) -> AsyncIterator["TransportStreams"]:
    async def limit(response: httpx2.Response) -> None:
        if response.request.method == "POST" and response.status_code in (401, 403):
            note(f"HTTP {response.status_code} {httpx2.codes.get_reason_phrase(response.status_code)}")
        if response.headers.get("content-encoding", "identity") != "identity":
            raise httpx2.DecodingError("a compressed answer, which was not asked for")
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Capped(response.stream, note)

    client = await asyncio.to_thread(
        httpx2.AsyncClient,
        headers={"Accept-Encoding": "identity"} | settings.headers,
        timeout=httpx2.Timeout(None, connect=network.CONNECT_SECONDS),
        proxy=network.proxy_for(url, None) if network.tier_of(url) == "cloud" else None,
        verify=network.verification(url),
        trust_env=False,
        event_hooks={"response": [limit]},
    )
    async with client, streamable_http_client(url, http_client=client, max_sse_event_size=None) as streams:
        yield streams


class _Capped(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, note: Note) -> None:
        self._stream, self._note = stream, note

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > MESSAGE_MB << 20:
                self._note(reason := f"a message of over {MESSAGE_MB} MB")
                raise httpx2.ReadError(reason)
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
