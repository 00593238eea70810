"""litellm has no proxy for each model, so all its clients share a transport that asks whose request it carries."""

import asyncio
from contextvars import ContextVar
from dataclasses import dataclass

import httpx

from models import network, passports


class Pools:
    """One model's connections."""

    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._pools: dict[str, httpx.AsyncHTTPTransport] = {}

    async def to(self, url: httpx.URL) -> httpx.AsyncHTTPTransport:
        origin = f"{url.scheme}://{url.netloc.decode()}"
        if origin not in self._pools:
            self._pools.setdefault(origin, await asyncio.to_thread(self._open, origin))
        return self._pools[origin]

    async def close(self) -> None:
        while self._pools:
            await self._pools.popitem()[1].aclose()

    def _open(self, origin: str) -> httpx.AsyncHTTPTransport:
        return httpx.AsyncHTTPTransport(
            verify=network.verification(origin),
            proxy=network.proxy_for(origin, self._proxy),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=20),
        )


@dataclass
class Exchange:
    """One attempt, and what came of it on the wire."""

    pools: Pools
    host: str = ""
    response: httpx.Response | None = None
    error: Exception | None = None

    async def close(self) -> None:
        """Hang up, so that a model that was stopped or given up writes no more."""
        if self.response:
            await self.response.aclose()


EXCHANGE: ContextVar[Exchange] = ContextVar("exchange")


class Switchboard(httpx.AsyncBaseTransport):
    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        exchange = EXCHANGE.get()
        exchange.host, exchange.response, exchange.error = request.url.netloc.decode(), None, None
        # Silence is timed by the caller, the same for every provider.
        request.extensions["timeout"] = httpx.Timeout(None, connect=network.CONNECT_SECONDS).as_dict()
        request.headers.update(passports.headers(request.url.path, await request.aread()))
        try:
            response = await (await exchange.pools.to(request.url)).handle_async_request(request)
            if not response.is_success:
                await response.aread()
        except Exception as error:
            exchange.error = error
            raise
        exchange.response = response
        return response
