"""What every HTTP client here shares: the proxy, TLS, a deadline, a cap on size, and what a failure tells.

Most use httpx, and a few httpx2. Neither is imported before it is needed.
"""

import asyncio
import ipaddress
import logging
import ssl
import zlib
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from core.i18n import Refusal, scrubbed
from core.settings import Tier

if TYPE_CHECKING:
    import httpx

CONNECT_SECONDS = 8.0
CALL_SECONDS = 20.0  # for a call to a chat platform that carries no file
SLOWEST_TRANSFER = 50_000  # bytes a second
LOCAL_SUFFIXES = (".local", ".lan", ".internal", ".home.arpa", ".ts.net")
ACCEPTED_ENCODING = {"Accept-Encoding": "gzip"}  # what `capped_body` can unpack


def offline() -> Refusal:
    """Return the refusal for whatever would need the network."""
    return Refusal("That needs the network, and offline = true forbids it.")


def host_of(url: str) -> str:
    """Return a URL's host and port, without the name and password."""
    return urlsplit(url).netloc.rpartition("@")[2]


def tier_of(url: str) -> Tier:
    """Return whether a server is on this machine, in the local network or in the cloud, as far as its address tells."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "device"
        return "edge" if "." not in host or host.endswith(LOCAL_SUFFIXES) else "cloud"
    if address.is_loopback or address.is_unspecified:
        return "device"
    return "cloud" if address.is_global else "edge"


def proxy_for(url: str, configured: str | None) -> str | None:
    """Return the proxy for a URL: the configured one, else the system's, which cannot reach this machine's servers."""
    if configured or tier_of(url) == "device":
        return configured
    proxies = getproxies()
    found = proxies.get(urlsplit(url).scheme) or proxies.get("all")
    if not found or proxy_bypass(host_of(url)):
        return None
    # Desktops write these two forms, and the HTTP clients take neither.
    return found.replace("socks://", "socks5://") if "://" in found else f"http://{found}"


def verification(url: str) -> ssl.SSLContext | bool:
    """Return a client's `verify` option. Plain HTTP gets a context that trusts nobody, and so loads no certificates."""
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if urlsplit(url).scheme == "http" else True


def tls_context(url: str) -> ssl.SSLContext:
    """Return a TLS context for a URL, for connections that share one."""
    verify = verification(url)
    return verify if isinstance(verify, ssl.SSLContext) else _certificates()


@cache
def _certificates() -> ssl.SSLContext:
    """Load the authorities once, since that takes tens of milliseconds."""
    import httpx

    return httpx.create_ssl_context()


def system_tls_context(url: str) -> ssl.SSLContext:
    """Return a TLS context that trusts the system's authorities, as a company's own model server may need."""
    verify = verification(url)
    if isinstance(verify, ssl.SSLContext):
        return verify
    import httpcore2

    return httpcore2.default_ssl_context()


def transport_options(url: str, proxy: str | None) -> dict[str, Any]:
    """Return the TLS and proxy options of a transport to one server, and silence the HTTP libraries' logs."""
    silence_logs()
    return {"verify": verification(url), "proxy": proxy_for(url, proxy)}


def silence_logs(*other_libraries: str) -> None:
    """Turn off the logs of the HTTP libraries and of any others named. They hold keys and people's words."""
    for library in ("httpx", "httpcore", "httpx2", "httpcore2", *other_libraries):
        logger = logging.getLogger(library)
        if logger.level != logging.CRITICAL:  # setting it goes through every logger of the process
            logger.setLevel(logging.CRITICAL)


def transfer_seconds(size: int) -> float:
    """Return how long a call that carries `size` bytes may take."""
    return CALL_SECONDS + size / SLOWEST_TRANSFER


class Deadline:
    """One time limit for a whole call, from now. httpx has none for a SOCKS handshake or an answer that trickles."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._end = None if seconds is None else asyncio.get_running_loop().time() + seconds

    @asynccontextmanager
    async def enforced(self) -> AsyncIterator[None]:
        """Run one part of the call, and raise `httpx.ReadTimeout` when the time is up."""
        import httpx

        try:
            async with asyncio.timeout_at(self._end):
                yield
        except TimeoutError:
            raise httpx.ReadTimeout(f"timed out after {self._seconds or 0:.0f} s") from None


class BodyTooLarge(Exception):
    """An answer's body is over its cap."""


async def capped_body(response: "httpx.Response", max_bytes: int) -> AsyncIterator[bytes]:
    """Yield a streamed body, unpacked, and raise BodyTooLarge once it passes `max_bytes`.

    It is unpacked here because httpx would unpack a bomb whole before its size could be seen.
    """
    import httpx

    declared = response.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > max_bytes and response.request.method != "HEAD":
        raise BodyTooLarge
    is_packed = response.headers.get("Content-Encoding", "").strip().lower() in ("gzip", "x-gzip", "deflate")
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    room = max_bytes
    async for raw in response.aiter_raw():
        try:
            chunk = unpacker.decompress(raw, room + 1) if is_packed else raw
        except zlib.error as error:
            raise httpx.DecodingError(str(error)) from None
        room -= len(chunk)
        if room < 0:
            raise BodyTooLarge
        yield chunk
        if unpacker.eof:
            return


def was_sent(error: Exception) -> bool:
    """Return whether a failed request may have reached the server, which may then have acted on it."""
    import httpx

    return not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)


def blank_secrets(text: str, secrets: Iterable[str], proxy: str | None) -> str:
    """Return an error's text with *** in place of a client's secrets and its proxy's password."""
    password = urlsplit(proxy or "").password or ""
    return scrubbed(text, [*secrets, password, unquote(password)], shortest=4)
