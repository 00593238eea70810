"""One connection to a server, from its start to its first fault. Importing this imports the SDK.

The SDK's two transports, with limits on what a server can send. Importing this imports the SDK.
"""

import asyncio
import math
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, TypeVar, cast

import anyio
import httpx2
import mcp_types as types
from mcp import Client
from mcp.client.oauth import AuthorizationRequiredError
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.client.subscriptions import ListenNotSupportedError, SubscriptionLost
from mcp.shared.exceptions import MCPError
from mcp.shared.message import SessionMessage

from core import http
from core.http import silence_logs
from core.settings.apps import McpSettings
from tools.apps.mcp import workplace
from tools.apps.mcp.catalogue import MOST_TOOLS, Lost, OfferedTool, SignedOut
from tools.apps.mcp.workplace import ServerFolder

if TYPE_CHECKING:
    from mcp.client._transport import TransportStreams

MESSAGE_MB = 16
PAUSE = 0.002  # seconds after each message, so that a flood leaves the loop free
Note = Callable[[str], None]  # takes what went wrong, which the SDK's errors do not say
T = TypeVar("T")
START_SECONDS = 120  # a first start may download the server
SUBSCRIBE_SECONDS = 3  # for a server to confirm that it will announce changes; after that it is used all the same
# With these the SDK stands in for an answer that never came, so the server may have acted.
_NO_ANSWER = (
    types.CONNECTION_CLOSED,
    types.INTERNAL_ERROR,
    types.INVALID_REQUEST,
    types.PARSE_ERROR,
    types.REQUEST_TIMEOUT,
)


@asynccontextmanager
async def opened(
    settings: McpSettings, folder: ServerFolder, note: Note, on_end: Callable[[], None], *, auth: httpx2.Auth | None
) -> AsyncIterator["TransportStreams"]:
    transport = _http(settings.url, settings, note, auth) if settings.url else _stdio(settings, folder, note)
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
async def _stdio(settings: McpSettings, folder: ServerFolder, note: Note) -> AsyncIterator["TransportStreams"]:
    """The SDK adds only PATH, HOME and the like to `env`."""
    supervisor = ["-I", "-S", str(Path(__file__).with_name("supervisor.py")), str(os.getpid()), str(MESSAGE_MB << 20)]
    async with _workplace(settings, folder) as place:
        args = [*supervisor, *place.wrapper, settings.command or "", *settings.args]
        program = StdioServerParameters(command=sys.executable, args=args, env=settings.env, cwd=place.directory)
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as last_words:
            try:
                async with stdio_client(program, cast("TextIO", last_words)) as streams:
                    yield streams
            finally:
                last_words.seek(0)
                note(last_words.readline().strip())


@asynccontextmanager
async def _workplace(settings: McpSettings, folder: ServerFolder) -> AsyncIterator[workplace.Workplace]:
    stack = ExitStack()
    try:
        yield await asyncio.to_thread(stack.enter_context, workplace.prepared(folder, hide_home=settings.hide_home))
    finally:
        with anyio.CancelScope(shield=True):
            await asyncio.to_thread(stack.close)


@asynccontextmanager
async def _http(
    url: str, settings: McpSettings, note: Note, auth: httpx2.Auth | None
) -> AsyncIterator["TransportStreams"]:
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
        timeout=httpx2.Timeout(None, connect=http.CONNECT_SECONDS),
        proxy=http.proxy_for(url, None) if http.tier_of(url) == "cloud" else None,
        verify=http.verification(url),
        trust_env=False,
        auth=auth,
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


class Session:
    """The SDK's contexts must be left by the task that entered them, so one task holds them."""

    def __init__(
        self,
        settings: McpSettings,
        folder: ServerFolder,
        *,
        on_change: Callable[[], None] | None = None,
        auth: httpx2.Auth | None = None,
    ) -> None:
        silence_logs("mcp", "client")
        self._settings, self._folder, self._on_change = settings, folder, on_change
        self._client: asyncio.Future[Client] = asyncio.Future()
        # Unlike a task's own cancelling, this lets the SDK end the server's process.
        self._scope = anyio.CancelScope(deadline=anyio.current_time() + START_SECONDS)
        self._reason = ""
        self._auth = auth
        self._is_signed_out = False
        self._holder = asyncio.create_task(self._hold())

    @property
    def is_ready(self) -> bool:
        return self._client.done()

    @property
    def is_over(self) -> bool:
        return self._scope.cancel_called or self._holder.done()

    async def tools(self) -> list[OfferedTool]:
        return await self._ask(_every_page)

    async def call(self, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        return await self._ask(lambda client: _call(client, name, arguments))

    async def close(self) -> None:
        self._scope.cancel()
        await asyncio.wait([self._holder])

    async def _ask(self, work: Callable[[Client], Coroutine[Any, Any, T]]) -> T:
        """A request that fails or is given up ends the session, as its server may be stuck. Raises Lost."""
        await self._unless_over(self._client)
        if self.is_ready and not self.is_over:
            request = asyncio.create_task(asyncio.wait_for(work(self._client.result()), self._settings.seconds))
            try:
                await self._unless_over(request)
            finally:
                if request.cancel():
                    self._scope.cancel()
            if request.done():
                if not (error := request.exception()):
                    return request.result()
                await self.close()
                self._note_error(error)
        await self.close()
        kind = SignedOut if self._is_signed_out else Lost
        raise kind(self._reason or ("the connection was closed" if self.is_ready else "no answer"))

    async def _unless_over(self, awaited: asyncio.Future[Any]) -> None:
        await asyncio.wait([awaited, self._holder], return_when=asyncio.FIRST_COMPLETED)

    async def _hold(self) -> None:
        transport = opened(self._settings, self._folder, self._note, self._scope.cancel, auth=self._auth)
        try:
            with self._scope:
                # No callback is given, so a server cannot use our models, ask the person or learn of folders.
                async with Client(
                    transport, message_handler=self._hear, cache=None, validate_tool_results=False
                ) as client:
                    self._scope.deadline = math.inf
                    if self._on_change:
                        await self._follow_changes(client, self._on_change)
                    self._make_ready(client)
                    await anyio.sleep_forever()
        except Exception as error:  # noqa: BLE001 (the boundary to a server: whoever asks next is told)
            self._note_error(error)

    async def _follow_changes(self, client: Client, on_change: Callable[[], None]) -> None:
        """Pass on the changes that the server announces, until it ends the subscription or refuses one.

        The session is ready once the subscription stands. A listing made before that could miss a change.
        """
        overdue = asyncio.get_running_loop().call_later(SUBSCRIBE_SECONDS, self._make_ready, client)
        try:
            with suppress(ListenNotSupportedError, MCPError, SubscriptionLost):
                async with client.listen(tools_list_changed=True) as changes:
                    self._make_ready(client)
                    async for _ in changes:
                        on_change()
        finally:
            overdue.cancel()

    def _make_ready(self, client: Client) -> None:
        if not self.is_ready:
            self._client.set_result(client)

    async def _hear(self, message: object) -> None:
        """Before the protocol of 2026, a change came with no subscription."""
        if self._on_change and isinstance(message, types.ToolListChangedNotification):
            self._on_change()

    def _note_error(self, error: BaseException) -> None:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        self._is_signed_out |= isinstance(error, AuthorizationRequiredError)
        self._note("no answer" if isinstance(error, TimeoutError) else f"{type(error).__name__}: {error}")

    def _note(self, reason: str) -> None:
        # A server that we end because of a fault exits cleanly, which explains nothing.
        self._reason = self._reason or ("" if reason.startswith("exit status 0") else reason)


async def _every_page(client: Client) -> list[OfferedTool]:
    offers: list[OfferedTool] = []
    cursors: list[str | None] = [None]
    while client.server_capabilities.tools and max(len(offers), len(cursors)) <= MOST_TOOLS:
        page = await client.list_tools(cursor=cursors[-1])
        offers += [OfferedTool(tool.name, tool.description or "", tool.input_schema) for tool in page.tools]
        if not page.next_cursor or page.next_cursor in cursors:
            break
        cursors.append(page.next_cursor)
    return offers


async def _call(client: Client, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
    try:
        return await client.call_tool(name, arguments)
    except MCPError as error:
        if error.code in _NO_ANSWER:
            raise
        return types.CallToolResult(content=[types.TextContent(text=error.message)], is_error=True)
