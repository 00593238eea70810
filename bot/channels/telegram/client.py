"""The client of the Bot API: raw dicts in and out, and failures as the channel's exceptions, free of secrets."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import quote

import httpx
from telegram import Bot
from telegram.error import NetworkError, TelegramError
from telegram.request import BaseRequest, RequestData

from bot.channels.telegram.settings import TelegramSettings
from core import http
from core.channel import Moved, Rejected, TryLater, Unreachable
from core.connections import ApiClient, transport_for
from core.i18n import Refusal, clip

Json = dict[str, Any]


class TokenRefused(TryLater):
    """Messages wait, since they can still be sent once the token is mended."""


class Conflict(TryLater):
    """A webhook or another poller takes this bot's updates."""


def failure(status: int, body: str) -> Exception:
    """Return the channel's exception for a failed answer."""
    try:
        answer = json.loads(body)
        reason, hints = clip(answer["description"], 300), dict(answer.get("parameters") or {})
    except (ValueError, KeyError, TypeError):
        # A gateway's or a firewall's own page. Its 403 or 404 says nothing about the chat or the token.
        if status == 413:
            return Rejected("the request is too large")
        return TryLater(f"HTTP {status} from something that is not the Bot API")
    if chat := hints.get("migrate_to_chat_id"):
        return Moved(str(chat))
    if status == 401:
        return TokenRefused(reason)
    if status == 409:
        return Conflict(reason)
    if status == 403 or "chat not found" in reason.lower():
        return Unreachable(reason).answered(status)
    if status in (400, 404, 413):
        return Rejected(reason).answered(status)
    return TryLater(reason, hints.get("retry_after")).answered(status)


def says(error: Exception, *phrases: str) -> bool:
    """Return whether an error holds one of these phrases.

    Telegram has no error codes, and the case of its wording varies.
    """
    return any(phrase in str(error).lower() for phrase in phrases)


def token_refusal() -> Refusal:
    """Return what to tell the owner when the token is refused."""
    return Refusal(
        "Telegram refused the bot token: it is mistyped or was revoked. Send /token to @BotFather for the current one."
    )


class _Failed(TelegramError):
    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"HTTP {status}")
        self.status = status
        self.body = body.decode(errors="replace")


class _Request(BaseRequest):
    """Carries the library's requests on our own connections. `Api` limits their time.

    A failure keeps its status and body. The library's exceptions can't tell 401 from 404, or 413 from an outage.
    """

    def __init__(self, client: ApiClient) -> None:
        self._client = client

    @property
    def read_timeout(self) -> None:
        return None

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        await self._client.close()

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **_timeouts: Any
    ) -> tuple[int, bytes]:
        try:
            async with self._client.stream(method, url, **_body_of(request_data)) as answer:
                body = await answer.aread()
        except httpx.HTTPError as error:
            raise NetworkError(str(error) or type(error).__name__) from None
        if answer.status_code >= 300:
            raise _Failed(answer.status_code, body)
        return answer.status_code, body


def _body_of(data: RequestData | None) -> dict[str, Any]:
    """Return httpx's arguments for a call's parameters: JSON, which is quick to write, or a form for a file."""
    if data and data.contains_files:
        return {"data": data.json_parameters, "files": data.multipart_data}
    return {"json": data.parameters if data else None}


class Api:
    """One bot's connection to the Bot API."""

    def __init__(self, settings: TelegramSettings) -> None:
        http.silence_logs("telegram")
        base = settings.api_base
        self._settings = settings
        request = _Request(_client_for(settings))
        self._bot = Bot(settings.token, f"{base}/bot", f"{base}/file/bot", request=request, get_updates_request=request)

    async def call(self, method: str, params: Json | None = None, seconds: float | None = None) -> Any:
        """Call a method and return its result. A parameter that is None is left out."""
        async with self._guarded(seconds or http.CALL_SECONDS):
            # The underscore is dropped on the way, and spares a warning to use the typed method instead.
            return await self._bot.do_api_request(f"{method}_", params)

    async def fetch(self, path: str, size: int) -> bytes:
        """Download a file, in the time that its size allows."""
        async with self._guarded(http.transfer_seconds(size)):
            return await self._bot.request.retrieve(f"{self._bot.base_file_url}/{quote(path)}")

    async def identify(self) -> Json:
        """The bot's own account. Raises Refusal or TryLater."""
        try:
            me = await self.call("getMe")
        except (TokenRefused, Rejected, Unreachable):
            raise token_refusal() from None
        if not isinstance(me, dict) or not {"id", "username"} <= me.keys():
            raise TryLater("the answer is not the Bot API's")
        return me

    async def close(self) -> None:
        await self._bot.request.shutdown()

    @asynccontextmanager
    async def _guarded(self, seconds: float) -> AsyncIterator[None]:
        try:
            async with http.Deadline(seconds).enforced():
                yield
        except _Failed as error:
            raise failure(error.status, self._scrub(error.body)) from None
        except (TelegramError, httpx.ReadTimeout) as error:
            raise TryLater(f"no answer from Telegram ({self._scrub(str(error))})") from None
        except (KeyError, TypeError):
            raise TryLater("the answer is not the Bot API's") from None

    def _scrub(self, text: str) -> str:
        secret = self._settings.token.partition(":")[2]
        return http.blank_secrets(text, [secret], self._settings.proxy)


def _client_for(settings: TelegramSettings) -> ApiClient:
    tls = http.tls_context(settings.api_base)
    try:
        return ApiClient(transport_for(tls, http.proxy_for(settings.api_base, settings.proxy)))
    except (ValueError, httpx.InvalidURL):
        raise Refusal(
            "The proxy for Telegram cannot be used. Check HTTPS_PROXY, ALL_PROXY and NO_PROXY, "
            'or set one like proxy = "socks5://127.0.0.1:1080" under [telegram].'
        ) from None
