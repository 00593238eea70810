"""How a request reaches a model's server, and how its failures are told."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from urllib.parse import unquote, urlsplit

import httpx
from pydantic_core import to_json

from core import http
from core.connections import ApiClient, transport_for
from models import edge_encryption, errors, request_signing
from models.errors import AttemptFailed, FailureKind
from models.types import Json


def transport_to(url: str, proxy: str | None, edge_key: str | None) -> httpx.AsyncBaseTransport:
    """Return the transport to a server, which encrypts for an edge worker. It loads certificates, so it blocks."""
    transport = transport_for(http.system_tls_context(url), http.proxy_for(url, proxy))
    return edge_encryption.EncryptedTransport(transport, edge_key) if edge_key else transport


def client_for(
    url: str, proxy: str | None, headers: Mapping[str, str | None], edge_key: str | None = None
) -> ApiClient:
    """Return a client that posts JSON. Silence is timed by the caller, the same for every provider."""
    given = {name: value for name, value in headers.items() if value}
    return ApiClient(transport_to(url, proxy, edge_key), {"Content-Type": "application/json"} | given)


@asynccontextmanager
async def posted(client: ApiClient, url: str, body: Json) -> AsyncIterator[httpx.Response]:
    """Give a successful response, still to be read. Raises AttemptFailed, also while it is read."""
    content = to_json(body)
    signature = request_signing.headers(unquote(urlsplit(url).path), content)
    response = None
    try:
        async with client.stream("POST", url, signature, content=content) as response:
            if not response.is_success:
                raise errors.of_response(response.status_code, await _error_of(response), response.headers)
            if response.headers.get("content-type", "").startswith("text/html"):
                raise AttemptFailed(FailureKind.UNKNOWN, "text/html")
            yield response
    except httpx.HTTPError as error:
        if response:
            raise AttemptFailed(FailureKind.BROKEN) from None
        raise errors.of_connection(error, http.host_of(url)) from None


async def _error_of(response: httpx.Response) -> object:
    await response.aread()
    try:
        return response.json()
    except ValueError:
        return response.text
