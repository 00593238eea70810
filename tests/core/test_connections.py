"""The client of the platforms and the models, against a server that answers with the bytes that a test gives it."""

import asyncio
import gzip
import re
import socket
import ssl
from contextlib import AsyncExitStack, suppress

import httpx
import pytest
import trustme

from core import connections, http
from core.connections import ApiClient, transport_for
from tests.models.servers import Socks
from tests.standins.proxy import Proxy

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"
CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
PACKED = gzip.compress(b"ok")
HANG_UP = None


class ScriptedServer:
    """Answers each request with its next script: bytes to send, events to wait for, and HANG_UP."""

    def __init__(self):
        self.scripts = []
        self.requests = []
        self.connections = []
        self.sockets = []
        self.url = ""

    def accept(self, reader, writer):
        task = asyncio.create_task(self._serve(reader, writer))
        task.add_done_callback(lambda _: writer.close())
        self.connections.append(task)
        self.sockets.append(writer.get_extra_info("socket"))

    async def _serve(self, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                length = re.search(rb"Content-Length: (\d+)", head)
                self.requests.append(head + await reader.readexactly(int(length[1]) if length else 0))
                for step in self.scripts.pop(0) if self.scripts else [OK]:
                    if step is HANG_UP:
                        return
                    if isinstance(step, bytes):
                        writer.write(step)
                        await writer.drain()
                    else:
                        await step.wait()


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
async def stack():
    async with AsyncExitStack() as made:
        yield made


@pytest.fixture
def serve(stack, authority):
    async def serve(scheme, certified="127.0.0.1"):
        tls = None
        if scheme == "https":
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            authority.issue_cert(certified).configure_cert(tls)
        server = ScriptedServer()
        listener = await asyncio.start_server(server.accept, "127.0.0.1", 0, ssl=tls)
        server.url = f"{scheme}://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        stack.callback(listener.close)
        stack.callback(lambda: [task.cancel() for task in server.connections])
        return server

    return serve


@pytest.fixture(params=["http", "https"])
async def server(request, serve):
    return await serve(request.param)


@pytest.fixture
def connect(stack, authority):
    def connect(proxy=None, tls=None):
        if not tls:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            authority.configure_trust(tls)
        client = ApiClient(transport_for(tls, proxy))
        stack.push_async_callback(client.close)
        return client

    return connect


@pytest.fixture
def client(connect):
    return connect()


async def post(client, url, **parts):
    async with client.stream("POST", url, **parts) as response:
        return await response.aread()


@pytest.mark.parametrize(
    "script",
    [
        [OK],
        [CHUNKED, b"1\r\no\r\n", b"1\r\nk\r\n0\r\n\r\n"],
        [b"HTTP/1.1 103 Early Hints\r\n\r\n", OK],
        [b"HTTP/1.0 200 OK\r\n\r\nok", HANG_UP],
        [b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 2\r\n\r\nok"],
        [b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: %d\r\n\r\n" % len(PACKED), PACKED],
        [OK + b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nstray"],
    ],
    ids=["sized", "chunked", "hints", "unsized", "last", "packed", "stray"],
)
async def test_each_form_of_response_is_read_and_so_is_the_next(server, client, script):
    server.scripts.append(script)
    assert await post(client, server.url) == b"ok"
    assert await post(client, server.url) == b"ok"


async def test_megabytes_go_both_ways(server, client):
    data = bytes(range(256)) * 12_000
    server.scripts.append([b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % len(data), data])
    assert await post(client, f"{server.url}/up?a=1", content=data) == data
    assert server.requests[0].startswith(b"POST /up?a=1 HTTP/1.1\r\n")
    assert server.requests[0].endswith(data)


async def test_a_connection_is_used_again_until_it_is_old(server, client, monkeypatch):
    await post(client, server.url)
    await post(client, server.url)
    assert len(server.connections) == 1
    monkeypatch.setattr(connections, "KEEP_SECONDS", 0)
    await post(client, server.url)
    assert len(server.connections) == 2


@pytest.mark.parametrize("last", [HANG_UP, b"HTTP/1.1 408 Request Timeout\r\nContent-Length: 0\r\n\r\n"])
async def test_an_idle_connection_that_the_server_gave_up_is_not_used(server, client, connect, last):
    later = asyncio.Event()
    server.scripts.append([OK, later, last, HANG_UP])
    await post(client, server.url)
    later.set()
    await server.connections[0]
    await post(connect(), server.url)  # a round trip, in which the news arrives
    assert await post(client, server.url) == b"ok"


async def test_a_connection_that_the_server_closed_while_the_loop_was_busy_is_not_used(server, client):
    await post(client, server.url)
    server.sockets[0].shutdown(socket.SHUT_RDWR)
    assert await post(client, server.url) == b"ok"


async def test_no_request_waits_for_another(serve, client):
    server = await serve("http")
    server.scripts += [[asyncio.Barrier(50), OK]] * 50
    assert await asyncio.gather(*(post(client, server.url) for _ in range(50))) == [b"ok"] * 50


async def test_a_response_that_is_left_unread_closes_its_connection(server, client):
    server.scripts.append([CHUNKED, b"1\r\na\r\n"])
    async with client.stream("POST", server.url):
        pass
    await server.connections[0]
    assert await post(client, server.url) == b"ok"


async def test_the_answer_to_a_cancelled_request_is_not_taken_for_the_next(server, client):
    asked = asyncio.Barrier(2)
    server.scripts.append([asked])
    waiting = asyncio.create_task(post(client, server.url))
    await asked.wait()
    waiting.cancel()
    await server.connections[0]
    assert await post(client, server.url) == b"ok"


async def test_closing_fails_the_request_under_way_and_any_later_one(server, client):
    asked = asyncio.Barrier(2)
    server.scripts.append([asked])
    waiting = asyncio.create_task(post(client, server.url))
    await asked.wait()
    await client.close()
    with pytest.raises(httpx.ReadError):
        await waiting
    with pytest.raises(httpx.ConnectError):
        await post(client, server.url)


@pytest.mark.parametrize(
    ("script", "read"),
    [
        ([HANG_UP], b""),
        ([b"not HTTP\r\n\r\n"], b""),
        ([b"HTTP/1.1 200 OK\r\nEndless: " + b"a" * 200_000], b""),
        ([b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nso far", HANG_UP], b"so far"),
        ([CHUNKED + b"6\r\nso far\r\n", HANG_UP], b"so far"),
        ([CHUNKED + b"6\r\nso far\r\nnonsense\r\n"], b"so far"),
    ],
    ids=["unanswered", "nonsense", "endless", "short", "unfinished", "spoilt"],
)
async def test_a_broken_response_fails_after_what_came_of_it(server, client, script, read):
    server.scripts.append(script)
    pieces = []
    with pytest.raises(httpx.TransportError) as raised:
        async with client.stream("POST", server.url) as response:
            async for piece in response.aiter_bytes():
                pieces.append(piece)
    assert b"".join(pieces) == read
    assert http.was_sent(raised.value)


async def test_a_body_that_nobody_reads_does_not_fill_the_memory(server, client):
    size = 30_000_000
    server.scripts.append([b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % size + bytes(size)])
    async with client.stream("GET", server.url) as response:
        for _ in range(100):
            await asyncio.sleep(0)
        assert len(await anext(response.aiter_raw())) < 1_000_000


async def test_reading_goes_on_after_a_pause_and_does_not_pause_at_the_end(server, client):
    later = asyncio.Event()
    server.scripts.append([CHUNKED + b"1\r\na\r\n", later, b"1\r\nb\r\n1\r\nc\r\n0\r\n\r\n"])
    async with client.stream("POST", server.url) as response:
        pause_reading = response.extensions[connections.PAUSE_READING]
        pieces = response.aiter_bytes()
        assert await anext(pieces) == b"a"
        later.set()
        await pause_reading(0.01)
        assert await anext(pieces) == b"bc"
        await pause_reading(3600)
    await post(client, server.url)
    assert len(server.connections) == 1


async def test_a_refused_connection_is_known_to_have_sent_nothing(client):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises((httpx.ConnectError, httpx.ConnectTimeout)):  # macOS does not answer at all
            await post(client, f"http://127.0.0.1:{deaf.getsockname()[1]}")


async def test_a_handshake_that_gets_no_answer_times_out(stack, client, monkeypatch):
    monkeypatch.setattr(http, "CONNECT_SECONDS", 0.02)
    silent = await asyncio.start_server(lambda _, writer: stack.callback(writer.close), "127.0.0.1", 0)
    stack.callback(silent.close)
    with pytest.raises(httpx.ConnectTimeout):
        await post(client, f"https://127.0.0.1:{silent.sockets[0].getsockname()[1]}")


@pytest.mark.parametrize("context", [http.tls_context, http.system_tls_context])
async def test_an_unknown_authority_is_refused(serve, connect, context):
    server = await serve("https")
    with pytest.raises(httpx.ConnectError, match="certificate"):
        await post(connect(tls=context(server.url)), server.url)
    assert not server.requests


async def test_the_certificate_of_another_host_is_refused(serve, client):
    server = await serve("https", certified="other.test")
    with pytest.raises(httpx.ConnectError, match="mismatch"):
        await post(client, server.url)


async def test_a_models_authority_can_be_named_in_the_environment(serve, connect, authority, tmp_path, monkeypatch):
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    server = await serve("https")
    assert await post(connect(tls=http.system_tls_context(server.url)), server.url) == b"ok"


@pytest.mark.parametrize("kind", [Proxy, Socks])
async def test_a_proxy_carries_the_request(server, connect, kind):
    async with kind() as proxy:
        client = connect(proxy.url)
        assert await post(client, server.url) == b"ok"
        assert len(proxy.seen) == 1
        await client.close()


async def test_a_login_in_the_address_is_sent(serve, client):
    server = await serve("http")
    await post(client, server.url.replace("//", "//me:p%40ss@"))
    assert b"Authorization: Basic bWU6cEBzcw==\r\n" in server.requests[0]


async def test_a_bad_header_or_scheme_sends_nothing(serve, client):
    server = await serve("http")
    with pytest.raises(httpx.LocalProtocolError) as raised:
        await post(client, server.url, headers={"Authorization": "secret\r\nMore: 1"})
    assert "secret" not in str(raised.value)
    with pytest.raises(httpx.UnsupportedProtocol):
        await post(client, server.url.replace("http", "ftp"))
    assert not server.requests
