"""The HTTP client of every tool. It keeps to the addresses that `addresses.resolve` passes, and to its limits."""

import asyncio
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from ipaddress import ip_address
from ssl import SSLContext
from typing import Any

import httpx

from core.settings import Settings
from core.texts import Refusal, clip
from models.network import CONNECT_SECONDS, proxy_for, silence_logs, verification
from tools import addresses

MB = 1024 * 1024
_CHANGING = "POST", "PUT", "PATCH", "DELETE"


def client(
    settings: Settings, *, trusted: bool = False, max_mb: float = 20, seconds: float | None = 30, **options: Any
) -> httpx.AsyncClient:
    """Use it with `async with`. The options are those of httpx, such as `base_url`, `headers` and `auth`.

    `trusted` holds for the host of each request, and not for another that it redirects to. `seconds` is for one
    request with its redirects and its body, and `max_mb` for one body, unpacked. A barred address raises Refusal, and
    so does a body over the limit unless the request was a change. Any other failure is an `httpx.HTTPError`.
    """
    silence_logs("httpx", "httpcore")
    timeout = httpx.Timeout(seconds, connect=CONNECT_SECONDS)
    options = {"follow_redirects": True, "max_redirects": 8, "timeout": timeout, **options}
    guard = _Guard(settings, trusted, max_mb, seconds)
    made = httpx.AsyncClient(transport=guard, trust_env=False, **options)
    made.headers["Accept-Encoding"] = "gzip"
    return made


@dataclass
class _Guard(httpx.AsyncBaseTransport):
    settings: Settings
    trusted: bool
    max_mb: float
    seconds: float | None
    # One for each name, or a connection whose certificate is good for one would serve another at the same address.
    _pools: dict[tuple[str, str, str | None], httpx.AsyncHTTPTransport] = field(default_factory=dict)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if request.url.scheme not in ("http", "https") or not request.url.host or (request.url.port or 0) > 65535:
            raise Refusal("{url} is not a web address.", url=clip(str(request.url.copy_with(userinfo=b"")), 100))
        # A redirect inherits the extensions, and with them what was noted of the first request.
        deadline = self.seconds and asyncio.get_running_loop().time() + self.seconds
        first_host, deadline = request.extensions.setdefault("first", (request.url.host, deadline))
        async with _until(deadline):
            response = await self._send(request, self.trusted and request.url.host == first_host)
        packing = response.headers.pop("Content-Encoding", "").strip().lower()
        body = _Body(request, response, packing in ("gzip", "x-gzip", "deflate"), self.max_mb, deadline)
        return httpx.Response(
            response.status_code, headers=response.headers, stream=body, extensions=response.extensions
        )

    async def _send(self, request: httpx.Request, trusted: bool) -> httpx.Response:
        name = request.url.raw_host.decode()
        proxy, hosts = await self._route(request.url, trusted)
        pool, failure = await self._pool(request.url, proxy), None
        for host in hosts:
            pinned = httpx.Request(
                request.method,
                request.url.copy_with(host=host),
                headers=request.headers,
                stream=request.stream,
                extensions={**request.extensions, "sni_hostname": name},
            )
            try:
                return await pool.handle_async_request(pinned)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                failure = error
        assert failure
        raise failure

    async def _route(self, url: httpx.URL, trusted: bool) -> tuple[str | None, list[str]]:
        """Through which proxy to go, and to which hosts in turn."""
        name, tls = url.raw_host.decode(), url.scheme == "https"
        proxy = proxy_for(str(url), self.settings.web.proxy)
        try:
            found = await addresses.resolve(self.settings, name, trusted=trusted, tls=tls)
        except addresses.UnknownHost:
            if not proxy or not addresses.is_public_name(name):
                raise
            if not tls and not trusted:
                raise addresses.hidden(name) from None
            return proxy, [name]
        if not any(addresses.is_public(each) or addresses.is_stand_in(each) for each in map(ip_address, found)):
            proxy = None
        # Where a proxy is needed, local answers are often false, so it gets the name if a certificate will vouch for
        # that. An HTTP proxy must always get it, since it writes the Host header anew.
        if proxy and (tls or proxy.startswith("http")):
            return proxy, [name]
        return proxy, sorted(found, key=lambda each: ":" in each)  # IPv6 is the likelier to be a dead end

    async def _pool(self, url: httpx.URL, proxy: str | None) -> httpx.AsyncHTTPTransport:
        verify = await asyncio.to_thread(_certificates) if url.scheme == "https" else verification(str(url))
        if (key := (url.scheme, url.host, proxy)) not in self._pools:
            try:
                self._pools[key] = httpx.AsyncHTTPTransport(verify=verify, proxy=proxy)
            except (ValueError, httpx.InvalidURL):
                raise Refusal("The proxy cannot be used. Check HTTPS_PROXY and ALL_PROXY, or set web.proxy.") from None
        return self._pools[key]

    async def aclose(self) -> None:
        for pool in self._pools.values():
            await pool.aclose()


@dataclass
class _Body(httpx.AsyncByteStream):
    """Unpacked here, because httpx would unpack a bomb whole before its size could be seen."""

    request: httpx.Request
    response: httpx.Response
    packed: bool
    max_mb: float
    deadline: float | None

    async def __aiter__(self) -> AsyncIterator[bytes]:
        room, declared = int(self.max_mb * MB), self.response.headers.get("Content-Length", "")
        if declared.isdecimal() and int(declared) > room and self.request.method != "HEAD":
            raise self._too_large()
        chunks, unpacker = self.response.aiter_raw(), zlib.decompressobj(zlib.MAX_WBITS | 32)
        while not unpacker.eof:
            async with _until(self.deadline):
                if (chunk := await anext(chunks, None)) is None:
                    return
            try:
                chunk = unpacker.decompress(chunk, room + 1) if self.packed else chunk
            except zlib.error as error:
                raise httpx.DecodingError(str(error)) from None
            if (room := room - len(chunk)) < 0:
                raise self._too_large()
            yield chunk

    def _too_large(self) -> Exception:
        host, limit = clip(self.request.url.host, 100), f"{self.max_mb:g}"
        refusal = Refusal("The answer from {host} is over the limit of {limit} MB.", host=host, limit=limit)
        return httpx.ReadError(str(refusal)) if self.request.method in _CHANGING else refusal

    async def aclose(self) -> None:
        await self.response.aclose()


@asynccontextmanager
async def _until(deadline: float | None) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout_at(deadline):
            yield
    except TimeoutError:
        raise httpx.ReadTimeout("the time limit passed") from None


@cache
def _certificates() -> SSLContext:
    return httpx.create_ssl_context()
