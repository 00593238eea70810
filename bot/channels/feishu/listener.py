"""How Feishu's events arrive: over the long connection, or at the webhook.

lark-oapi gives the frames' codec and the cipher. Its two clients are not used: they block the loop to fetch a token,
wait without a deadline and take no proxy, and the socket client can neither be stopped nor answer a card frame.
"""

import asyncio
import base64
import hashlib
import hmac
import json
import logging
import re
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from urllib.parse import parse_qs, urlsplit

from cachetools import TTLCache
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from bot.channels.feishu.client import FAILURES, Api, CredentialsRefused, Json, packed, required_field
from bot.channels.feishu.sdk import load_from_sdk
from core.background import BackgroundTasks, backoff
from core.channel import Post, Receipt, Rejected, TryLater
from core.clock import now
from core.messages import Incoming, Press
from core.metrics import metrics

Take = Callable[[bytes], Awaitable[Json | None]]
CONTROL, DATA = 0, 1
PING_SECONDS = 120  # unless the server wishes otherwise
GRACE_SECONDS = 10.0
STEADY_SECONDS = 30  # a connection that lasts less counts as a failure, so that a flapping one is not hammered
MAX_FRAME = 4 * 2**20
log = logging.getLogger(__name__)
# Feishu tries an event again for about seven hours, and the inbox knows a repeat for far longer than that.
FRESH_SECONDS = 8 * 3600
# The console's test of the address is the one request that Feishu does not sign.
UNSIGNED = re.compile(rb'\s{0,9}\{\s?"encrypt"\s?:\s?"([\w+/=]{1,512})"\s?\}\s{0,9}')
CHALLENGE = re.compile(r"[\w-]{1,128}", re.ASCII)
FORBIDDEN = Receipt(401)
TOAST_SECONDS = 2.0  # of the 3 that Feishu allows
SETTLE_SECONDS = 0.3  # for the reply to get there


class LongConnection:
    """The WebSocket that brings events. It is made again whenever it drops or falls silent."""

    def __init__(self, api: Api, take: Take, connected: asyncio.Event) -> None:
        """`take` gives the answer to an event, or None to have it delivered again."""
        self._api, self._take, self._connected = api, take, connected
        self._pieces: TTLCache[str, dict[int, bytes]] = TTLCache(100, 30)
        self._frame = load_from_sdk("ws.pb.pbbp2_pb2", "Frame")
        self._unreadable = load_from_sdk("ws.pb.google.protobuf.message", "DecodeError")

    async def run(self) -> None:
        """Ends only with CredentialsRefused at the start. Later, that must not stop the other channels."""
        failures = 0
        while True:
            began = time.monotonic()
            try:
                await self._hold(await self._endpoint())
            except CredentialsRefused:
                if not self._connected.is_set():
                    raise
                log.error("Feishu refuses the app's secret now. Put the new one in config.toml, and restart.")
            except FAILURES as error:
                log.warning("the connection to Feishu failed: %s; connecting again", error)
            except Exception as error:  # noqa: BLE001 - each proxy library has its own, and may quote an address
                log.warning("the connection to Feishu failed: %s; connecting again", _cause(error))
            metrics.report("intake", "feishu", works=False)
            failures = 1 if time.monotonic() - began > STEADY_SECONDS else failures + 1
            await asyncio.sleep(backoff(failures))

    async def _endpoint(self) -> Json:
        try:
            return await self._api.endpoint()
        except Rejected:
            await self._api.check_credentials()  # this request's codes are not documented, and that one's are
            raise

    async def _hold(self, endpoint: Json) -> None:
        url = required_field(endpoint, "URL")
        service = int(parse_qs(urlsplit(url).query)["service_id"][0])
        every = (endpoint.get("ClientConfig") or {}).get("PingInterval") or PING_SECONDS
        tls: Json = {"ssl": self._api.tls} if url.startswith("wss") else {}
        tasks = BackgroundTasks()
        # The library's own pings find a dead line within 40 s. Ours find a server that no longer attends to a live one.
        async with connect(url, proxy=self._api.proxy, max_size=MAX_FRAME, close_timeout=1, **tls) as socket:
            self._connected.set()
            metrics.report("intake", "feishu", works=True)
            tasks.spawn(self._ping(socket, service, every))
            try:
                while True:
                    data = await _next(socket, 2 * every + GRACE_SECONDS)
                    tasks.spawn(self._answer(socket, data))
            finally:
                await tasks.close()

    async def _ping(self, socket: ClientConnection, service: int, every: float) -> None:
        ping = self._frame(SeqID=0, LogID=0, service=service, method=CONTROL)
        ping.headers.add(key="type", value="ping")
        with suppress(ConnectionClosed):
            while True:
                await socket.send(ping.SerializeToString())
                await asyncio.sleep(every)

    async def _answer(self, socket: ClientConnection, data: bytes) -> None:
        began = time.monotonic()
        try:
            frame = self._frame.FromString(data)
            payload = self._whole(frame) if frame.method == DATA else None
        except (self._unreadable, ValueError, KeyError):
            log.warning("a frame from Feishu is unreadable and was skipped")
            return
        if payload is None:
            return
        answer = await self._take(payload)
        receipt: Json = {"code": 500 if answer is None else 200}
        if answer:
            receipt["data"] = base64.b64encode(packed(answer).encode()).decode()
        frame.payload = packed(receipt).encode()
        frame.headers.add(key="biz_rt", value=str(round((time.monotonic() - began) * 1000)))
        with suppress(ConnectionClosed):  # the event comes again, and the inbox knows it
            await socket.send(frame.SerializeToString())

    def _whole(self, frame: Any) -> bytes | None:
        """A large event comes in several frames, of which the last to arrive is answered."""
        headers = {header.key: header.value for header in frame.headers}
        if (count := int(headers.get("sum", 1))) <= 1:
            return bytes(frame.payload)
        pieces = self._pieces.setdefault(headers["message_id"], {})
        pieces[int(headers["seq"])] = frame.payload
        if len(pieces) < count:
            return None
        del self._pieces[headers["message_id"]]
        return b"".join(pieces[number] for number in range(count))


async def _next(socket: ClientConnection, seconds: float) -> bytes:
    try:
        async with asyncio.timeout(seconds):
            return await socket.recv(decode=False)
    except TimeoutError:
        raise TryLater(f"it was silent for {seconds:.0f} s") from None


def _cause(error: Exception) -> str:
    """Never the socket's address, which holds a ticket."""
    if isinstance(error, InvalidStatus):
        return error.response.headers.get("handshake-msg") or f"HTTP {error.response.status_code}"
    if isinstance(error, ConnectionClosed):
        return "it was closed"
    return getattr(error, "strerror", None) or type(error).__name__


class Hook:
    """The webhook, which takes the events that Feishu posts in place of the long connection."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._take: Take | None = None
        self._cipher = load_from_sdk("core.utils.decryptor", "AESCipher")(key)

    def point_at(self, take: Take | None) -> None:
        self._take = take

    async def __call__(self, post: Post) -> Receipt:
        if not (take := self._take):
            return Receipt(503)
        if "x-lark-signature" not in post.headers:
            return self._unsigned(post.body)
        if not (self._is_signed(post) and _is_fresh(post.headers)):
            return FORBIDDEN
        try:
            plain = self._cipher.decrypt_str(json.loads(post.body)["encrypt"])
            if challenge := _challenge(plain):
                return challenge
        except (ValueError, KeyError, TypeError):
            return Receipt(400)
        answer = await take(plain.encode())
        return Receipt(500) if answer is None else _receipt(answer)

    def _is_signed(self, post: Post) -> bool:
        stamp, nonce = (post.headers.get(f"x-lark-request-{name}", "") for name in ("timestamp", "nonce"))
        due = hashlib.sha256(f"{stamp}{nonce}{self._key}".encode(errors="replace") + post.body).hexdigest()
        return hmac.compare_digest(due.encode(), post.headers["x-lark-signature"].encode(errors="replace"))

    def _unsigned(self, body: bytes) -> Receipt:
        """Nothing is parsed that the key did not encrypt, and every failure looks alike."""
        if not (found := UNSIGNED.fullmatch(body)):
            return FORBIDDEN
        try:
            return _challenge(self._cipher.decrypt_str(found[1].decode())) or FORBIDDEN
        except (ValueError, KeyError, TypeError):
            return FORBIDDEN


def _challenge(plain: str) -> Receipt | None:
    match json.loads(plain):
        case {"type": "url_verification", "challenge": str(challenge)} if CHALLENGE.fullmatch(challenge):
            return _receipt({"challenge": challenge})
    return None


def _is_fresh(headers: Mapping[str, str]) -> bool:
    stamp = headers.get("x-lark-request-timestamp", "")
    # Seconds since 1970, or a time as Go prints it.
    printed = re.match(r"(\S+ [\d:]{8})\S* ([+-]\d{4})", stamp)
    try:
        sent = datetime.fromisoformat(printed[1] + printed[2]).timestamp() if printed else float(stamp)
    except ValueError:
        return False
    return abs(now().timestamp() - sent) <= FRESH_SECONDS


def _receipt(answer: Json) -> Receipt:
    return Receipt(body=packed(answer).encode())


@dataclass(eq=False)
class Callback:
    press: Press | None
    message: str
    toast: str = ""
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    settled: asyncio.Event = field(default_factory=asyncio.Event)


class Callbacks:
    """The presses whose callback is still open. Its reply carries the toast, and undoes any update made before it."""

    def __init__(self) -> None:
        self._open: set[Callback] = set()

    @contextmanager
    def opened(self, incoming: Incoming) -> Iterator[Callback]:
        """From before the press is stored until its reply is ready to leave."""
        callback, loop = Callback(incoming.press, incoming.message), asyncio.get_running_loop()
        self._open.add(callback)
        loop.call_later(TOAST_SECONDS, callback.answered.set)
        try:
            yield callback
        finally:
            loop.call_later(SETTLE_SECONDS, self._settle, callback)

    def answer(self, press: Press, toast: str) -> None:
        for callback in self._open:
            if callback.press and callback.press.id == press.id:
                callback.toast = toast
                callback.answered.set()

    async def settled(self, message: str) -> None:
        """Wait until this message may be updated."""
        while callback := next((callback for callback in self._open if callback.message == message), None):
            await callback.settled.wait()

    def _settle(self, callback: Callback) -> None:
        self._open.remove(callback)
        callback.settled.set()
