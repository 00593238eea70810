"""Encrypting what goes to an edge worker, and what comes back.

A request's body is a sealed box for the worker's key. It begins with a fresh key for the answer, so only that worker
can answer. The answer is lines of Base64, each an encrypted piece that is tied to its place. An empty piece ends it.
"""

import base64
from collections.abc import AsyncIterable, AsyncIterator

import httpx
from nacl.exceptions import CryptoError
from nacl.public import PrivateKey, PublicKey, SealedBox
from nacl.secret import Aead
from nacl.utils import random

from models import request_signing

MEDIA_TYPE = "application/x-nodbot-encrypted"


def open_request(key: PrivateKey, body: bytes) -> tuple[bytes, Aead]:
    """Return a request's plain body, and the key for its answer. Raises CryptoError."""
    plain = SealedBox(key).decrypt(body)
    return plain[Aead.KEY_SIZE :], Aead(plain[: Aead.KEY_SIZE])


async def encrypted(key: Aead, pieces: AsyncIterable[str]) -> AsyncIterator[bytes]:
    """Yield the lines of an answer."""

    def line(piece: str) -> bytes:
        return base64.b64encode(key.encrypt(piece.encode(), b"%d" % place)) + b"\n"

    place = 0
    async for piece in pieces:
        if piece:
            yield line(piece)
            place += 1
    yield line("")


class _Decrypted(httpx.AsyncByteStream):
    def __init__(self, response: httpx.Response, key: Aead) -> None:
        self._response = response
        self._key = key

    async def __aiter__(self) -> AsyncIterator[bytes]:
        place = 0
        has_ended = False
        async for line in self._response.aiter_lines():
            try:
                piece = self._key.decrypt(base64.b64decode(line), b"%d" % place)
            except (CryptoError, ValueError):
                raise httpx.ReadError("the answer is not the worker's, or was altered") from None
            place += 1
            has_ended = not piece
            yield piece
        if not has_ended:
            raise httpx.ReadError("the answer was cut short")

    async def aclose(self) -> None:
        await self._response.aclose()


class EncryptedTransport(httpx.AsyncBaseTransport):
    """Encrypts each request to a worker's public key, which is given in hex, and decrypts its answer."""

    def __init__(self, inner: httpx.AsyncBaseTransport, key: str) -> None:
        self._inner = inner
        self._box = SealedBox(PublicKey(bytes.fromhex(key)))

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        """Send a request. Its passport is made anew, since a hash of the plain body would confirm a guess at it."""
        answer_key = random(Aead.KEY_SIZE)
        body = self._box.encrypt(answer_key + await request.aread())
        headers = request.headers.copy()
        headers.update({"Content-Type": MEDIA_TYPE, "Content-Length": str(len(body))})
        headers.update(request_signing.headers(request.url.path, body))
        sealed = httpx.Request(
            request.method, request.url, headers=headers, content=body, extensions=request.extensions
        )
        response = await self._inner.handle_async_request(sealed)
        if not response.is_success and response.headers.get("content-type") != MEDIA_TYPE:
            return response  # it was refused unopened
        response.request = sealed
        return httpx.Response(response.status_code, stream=_Decrypted(response, Aead(answer_key)))

    async def aclose(self) -> None:
        """Close the connections."""
        await self._inner.aclose()
