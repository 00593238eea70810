"""The HTTP client for the servers that every turn calls: the chat platforms and the models.

It takes httpx's requests and gives its responses and errors, but puts h11 straight on asyncio's sockets. httpx's own
client and transport take three times the CPU for a request, and a tenth of a second to import.
"""

import asyncio
import base64
import selectors
import ssl
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any, cast

import h11
import httpx

from core import http

KEEP_SECONDS = 30.0  # longer than a model thinks, so that a reply seldom waits for a new TLS handshake
MOST_KEPT = 20  # idle connections to one server
NEXT_ADDRESS_SECONDS = 0.25  # after which a host's next address is tried too, as where IPv6 is broken
PORTS = {"http": 80, "https": 443}
HEADERS = {"User-Agent": "nodbot", "Accept": "*/*"} | http.ACCEPTED_ENCODING
TIMEOUTS = {"timeout": httpx.Timeout(None, connect=http.CONNECT_SECONDS).as_dict()}
PAUSE_READING = "pause_reading"  # the extension of a direct response that is its connection's method of this name

Origin = tuple[str, str, int]  # scheme, host and port
_parsed_url = lru_cache(httpx.URL)
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)  # Windows has only the second


class ApiClient:
    """Sends requests to an API. It keeps no cookies, follows no redirects, and limits only the time to connect."""

    def __init__(self, transport: httpx.AsyncBaseTransport, headers: Mapping[str, str] | None = None) -> None:
        self._transport = transport
        self._headers = httpx.Headers(HEADERS | dict(headers or {}))

    @asynccontextmanager
    async def stream(
        self, method: str, url: str, headers: Mapping[str, str] | None = None, **parts: Any
    ) -> AsyncIterator[httpx.Response]:
        """Send a request, and give the response with its body still to be read. `parts` are `httpx.Request`'s."""
        address = _parsed_url(url)
        request = httpx.Request(method, address, headers=self._headers, extensions=TIMEOUTS, **parts)
        for name, value in {**(headers or {}), **_login_in(address)}.items():
            request.headers[name] = value
        response = await self._transport.handle_async_request(request)
        response.request = request
        try:
            yield response
        finally:
            await response.aclose()

    async def close(self) -> None:
        """Close the connections."""
        await self._transport.aclose()


def _login_in(url: httpx.URL) -> dict[str, str]:
    """Return the header for the name and password that a URL holds, if it does."""
    if not url.userinfo:
        return {}
    login = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
    return {"Authorization": f"Basic {login}"}


def transport_for(tls: ssl.SSLContext, proxy: str | None) -> httpx.AsyncBaseTransport:
    """Return a transport, which is httpx's own where there is a proxy. A bad proxy raises ValueError or InvalidURL."""
    http.silence_logs()
    if not proxy:
        return DirectTransport(tls)
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=MOST_KEPT, keepalive_expiry=KEEP_SECONDS)
    return httpx.AsyncHTTPTransport(verify=tls, proxy=proxy, limits=limits)


class DirectTransport(httpx.AsyncBaseTransport):
    """HTTP/1.1 with no proxy. A request takes an idle connection or opens one, and so never waits for another."""

    def __init__(self, tls: ssl.SSLContext) -> None:
        self._tls = tls
        self._idle: dict[Origin, list[_Connection]] = {}
        self._busy: set[_Connection] = set()
        self._is_closed = False

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        """Send a request, and return once the response's headers have come."""
        if self._is_closed:
            raise httpx.ConnectError("the client is closed")
        origin = _origin_of(request.url)
        body = await request.aread()
        connection = self._take_idle(origin) or await self._connect(origin)
        self._busy.add(connection)
        try:
            head = await connection.ask(request, body)
        except BaseException:
            self.release(connection)
            raise
        return httpx.Response(
            head.status_code,
            headers=head.headers.raw_items(),
            stream=_ResponseBody(self, connection),
            extensions={PAUSE_READING: connection.pause_reading},
        )

    def release(self, connection: "_Connection") -> None:
        """Keep a connection for another request if its response was read whole, and else close it."""
        self._busy.discard(connection)
        idle = self._idle.setdefault(connection.origin, [])
        if not self._is_closed and len(idle) < MOST_KEPT and connection.rest():
            idle.append(connection)
        else:
            connection.close()

    async def aclose(self) -> None:
        """Close every connection. A request under way fails."""
        self._is_closed = True
        for connections in self._busy, *self._idle.values():
            for connection in connections:
                connection.close()

    def _take_idle(self, origin: Origin) -> "_Connection | None":
        idle = self._idle.get(origin)
        while idle:
            connection = idle.pop()
            if connection.is_fresh:
                return connection
            connection.close()
        return None

    async def _connect(self, origin: Origin) -> "_Connection":
        connection = _Connection(origin)
        try:
            async with asyncio.timeout(http.CONNECT_SECONDS):
                await connection.open(self._tls)
        except TimeoutError:
            raise httpx.ConnectTimeout("timed out while connecting") from None
        except (OSError, UnicodeError) as error:
            raise httpx.ConnectError(str(error) or type(error).__name__) from None
        return connection


def _origin_of(url: httpx.URL) -> Origin:
    if url.scheme not in PORTS or not url.raw_host:
        raise httpx.UnsupportedProtocol("the address must start with http:// or https:// and a host")
    return url.scheme, url.raw_host.decode(), url.port or PORTS[url.scheme]


class _ResponseBody(httpx.AsyncByteStream):
    """A body as it arrives. Closing it gives its connection back."""

    def __init__(self, transport: DirectTransport, connection: "_Connection") -> None:
        self._transport = transport
        self._connection = connection

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while piece := await self._connection.read():
            yield piece

    async def aclose(self) -> None:
        self._transport.release(self._connection)


class _Connection(asyncio.Protocol):
    """One connection to a server.

    Its socket is not read on while nobody waits for data, so a server cannot fill the memory.
    """

    _socket: asyncio.Transport
    _writer: asyncio.Transport  # the socket, or the TLS on it

    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self._http = h11.Connection(h11.CLIENT, max_incomplete_event_size=100 * 1024)
        self._arrival: asyncio.Future[None] | None = None
        self._idle_since = 0.0
        self._failure: httpx.TransportError | None = None  # why nothing more will come

    async def open(self, tls: ssl.SSLContext) -> None:
        """Connect. TLS is a second step, since that leaves the socket itself at hand to be paused."""
        scheme, host, port = self.origin
        loop = asyncio.get_running_loop()
        self._socket, _ = await loop.create_connection(
            lambda: self, host, port, happy_eyeballs_delay=NEXT_ADDRESS_SECONDS
        )
        if scheme == "https":
            secured = await loop.start_tls(self._socket, self, tls, server_hostname=host)
            if secured is None:
                raise ConnectionResetError("the server closed the connection")
            self._writer = secured

    async def ask(self, request: httpx.Request, body: bytes) -> h11.Response:
        """Send a request, and return the head of its response."""
        try:
            head = h11.Request(method=request.method, target=request.url.raw_path, headers=request.headers.raw)
            parts = [self._http.send(event) or b"" for event in (head, h11.Data(body), h11.EndOfMessage())]
        except h11.LocalProtocolError:
            raise httpx.LocalProtocolError("a header holds a character that HTTP does not allow") from None
        if not self._failure:
            self._writer.write(b"".join(parts))
        while True:
            event = self._next_event()
            if isinstance(event, h11.Response):
                return event
            if not isinstance(event, h11.InformationalResponse):
                await self._wait()

    async def read(self) -> bytes:
        """Return all of the body that has arrived, once there is any. At its end, return nothing."""
        pieces: list[bytes] = []
        while self._http.their_state not in (h11.DONE, h11.MUST_CLOSE):
            event = self._next_event()
            if isinstance(event, h11.Data):
                pieces.append(event.data)
            elif pieces or isinstance(event, h11.EndOfMessage):
                break
            else:
                await self._wait()
        return b"".join(pieces)

    async def pause_reading(self, seconds: float) -> None:
        """Let more of the body gather in the socket, without waking the loop. Return at once if no more will come."""
        if self._http.their_state is h11.SEND_BODY and not self._failure:
            self._socket.pause_reading()
            await asyncio.sleep(seconds)

    def rest(self) -> bool:
        """Get ready for another request, and return whether the connection is fit for one."""
        unread, _ = self._http.trailing_data
        if self._failure or unread or (self._http.our_state, self._http.their_state) != (h11.DONE, h11.DONE):
            return False
        self._http.start_next_cycle()
        self._idle_since = time.monotonic()
        self._socket.resume_reading()  # to see the server close it
        return True

    @property
    def is_fresh(self) -> bool:
        """Whether an idle connection is still open, and not so old that a router may have forgotten it."""
        if self._failure or self._socket.is_closing() or time.monotonic() - self._idle_since >= KEEP_SECONDS:
            return False
        with _Selector() as selector:  # a busy loop may not have seen the server close it
            selector.register(self._socket.get_extra_info("socket"), selectors.EVENT_READ)
            return not selector.select(timeout=0)

    def close(self) -> None:
        """Close the connection at once."""
        self._failure = httpx.ReadError("the connection was closed")
        self._writer.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._writer = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if self._http.our_state is h11.IDLE:  # it answers no request, and must not pass for the next one's answer
            self.close()
            return
        self._http.receive_data(data)
        if not self._wake():
            self._socket.pause_reading()

    def eof_received(self) -> None:
        self.connection_lost(None)

    def connection_lost(self, error: Exception | None) -> None:
        if error:
            self._failure = self._failure or httpx.ReadError(str(error) or type(error).__name__)
        elif not self._failure:
            self._http.receive_data(b"")  # a body of no stated length ends here
        self._failure = self._failure or httpx.RemoteProtocolError("the server closed the connection")
        self._wake()

    def _next_event(self) -> object:
        """Return what h11 reads next. A fault is raised by the next wait, so that what came before it is not lost."""
        try:
            return self._http.next_event()
        except h11.RemoteProtocolError as error:
            self._failure = self._failure or httpx.RemoteProtocolError(str(error))
            return h11.NEED_DATA

    async def _wait(self) -> None:
        """Wait until more has arrived, or the connection has ended."""
        if self._failure:
            raise self._failure
        self._arrival = asyncio.get_running_loop().create_future()
        self._socket.resume_reading()
        await self._arrival

    def _wake(self) -> bool:
        """Wake whoever waits, and return whether anyone did."""
        if not self._arrival or self._arrival.done():
            return False
        self._arrival.set_result(None)
        return True
