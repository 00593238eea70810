"""The client of the Open API: raw dicts in and out, and failures as the channel's exceptions, free of secrets."""

import asyncio
import json
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from urllib.parse import quote

import httpx

from bot.channels.feishu.settings import FeishuSettings
from core import feishu, http
from core.channel import Rejected, Screened, TooBig, TryLater, Unreachable
from core.connections import ApiClient, transport_for
from core.feishu import FeishuAnswer
from core.i18n import Refusal, clip
from core.quotas import Meter

FAILURES = TryLater, Rejected, Unreachable
QUOTA_PAUSE = 3600.0
T = TypeVar("T")
Json = dict[str, Any]
TOKEN_MARGIN = 600


class CredentialsRefused(TryLater):
    """Messages wait, since they can still be sent once the secret is mended."""


class QuotaSpent(TryLater):
    """Messages wait for the next month, or for a larger plan."""


class BadCard(Rejected): ...


class NoSuchThread(Rejected): ...


class NoSuchTask(Rejected):
    """Feishu finds no such task."""


class NoSuchEvent(Rejected):
    """Feishu finds no such calendar event."""


class LacksScope(Rejected):
    """The app lacks a permission that the call needs."""


def failure(answer: FeishuAnswer, reason: str) -> Exception:
    """Return the channel's exception for a failed answer. `reason` is its message, free of secrets."""
    code = answer.code
    reason = f"{reason} (code {code})"
    if code == feishu.QUOTA_SPENT:
        return QuotaSpent(f"this month's API calls are used up (code {code})", QUOTA_PAUSE)
    if answer.is_too_fast:
        return TryLater(reason, 1 if answer.wait is None else min(answer.wait, 3600)).answered(code)
    if code in feishu.CLOSED_CHAT:
        return Unreachable(reason).answered(code)
    if answer.status >= 500 or code == feishu.STILL_SENDING:
        return TryLater(reason).answered(code)
    if code == feishu.BAD_CARD:
        return BadCard(reason).answered(code)
    if code in feishu.SCREENED:
        return Screened(reason).answered(code)
    if code in feishu.NO_SUCH_THREAD:
        return NoSuchThread(reason).answered(code)
    if code in feishu.NO_SUCH_EVENT:
        return NoSuchEvent(reason).answered(code)
    if code == feishu.NO_SUCH_TASK:
        return NoSuchTask(reason).answered(code)
    if code in (feishu.APP_LACKS_SCOPE, feishu.LACKS_GROUP_SCOPE):
        return LacksScope(reason).answered(code)
    return Rejected(reason).answered(code)


def credentials_refusal() -> Refusal:
    return Refusal(
        "Feishu refused the app's id or secret. Copy both from the developer console. "
        'An app on Lark needs api_base = "https://open.larksuite.com".'
    )


class _StaleToken(TryLater): ...


class Api:
    def __init__(self, settings: FeishuSettings) -> None:
        http.silence_logs("websockets.client")
        self.settings = settings
        self.meter = Meter("feishu", settings.monthly_calls)
        self.proxy = http.proxy_for(settings.api_base, settings.proxy)
        self.tls = http.tls_context(settings.api_base)
        try:
            self._http = ApiClient(transport_for(self.tls, self.proxy))
        except (ValueError, httpx.InvalidURL):
            raise Refusal(
                "The proxy for Feishu cannot be used. Check HTTPS_PROXY and ALL_PROXY, or set feishu.proxy."
            ) from None
        self._token = ""
        self._token_ends = -math.inf
        self._signing_in = asyncio.Lock()

    async def call(self, verb: str, path: str, body: Json | None = None, **query: str) -> Json:
        """The answer's `data`, or all of an answer that has none."""
        return await self._authorised(verb, path, self._data, http.CALL_SECONDS, json=body, params=query)

    async def upload(self, name: str, data: bytes) -> str:
        form = {"data": {"file_type": "stream", "file_name": name}, "files": {"file": (name, data)}}
        answer = await self._authorised("POST", "im/v1/files", self._data, http.transfer_seconds(len(data)), **form)
        return required_field(answer, "file_key")

    async def upload_picture(self, data: bytes) -> str:
        form = {"data": {"image_type": "message"}, "files": {"image": ("picture", data)}}
        answer = await self._authorised("POST", "im/v1/images", self._data, http.transfer_seconds(len(data)), **form)
        return required_field(answer, "image_key")

    async def fetch(self, path: str, limit: int, **query: str) -> bytes:
        async def read(response: httpx.Response) -> bytes:
            if not response.is_success:  # a file may be JSON too, so only the status tells
                await self._data(response)
                raise TryLater(f"HTTP {response.status_code}")
            try:
                return b"".join([chunk async for chunk in http.capped_body(response, limit)])
            except http.BodyTooLarge:
                raise TooBig(limit) from None

        return await self._authorised("GET", path, read, http.transfer_seconds(limit), params=query)

    async def endpoint(self) -> Json:
        """Where the long connection is to be made, and how."""
        body = {"AppID": self.settings.app_id, "AppSecret": self.settings.app_secret}
        async with self._request("POST", "callback/ws/endpoint", http.CALL_SECONDS, json=body) as response:
            return await self._data(response)

    async def sign_in(self, stale: str | None = None) -> str:
        """The tenant's token: a new one if the last is `stale` or old."""
        async with self._signing_in:
            if self._token == stale or time.monotonic() > self._token_ends:
                body = {"app_id": self.settings.app_id, "app_secret": self.settings.app_secret}
                path = "open-apis/auth/v3/tenant_access_token/internal"
                async with self._request("POST", path, http.CALL_SECONDS, json=body) as response:
                    answer = await _parsed(response)
                if answer.code:
                    refused = answer.code in feishu.BAD_CREDENTIALS
                    raise (CredentialsRefused if refused else TryLater)(self._reason(answer))
                self._token = required_field(answer.body, "tenant_access_token")
                self._token_ends = time.monotonic() + answer.body.get("expire", 0) - TOKEN_MARGIN
            return self._token

    async def check_credentials(self) -> None:
        await self.sign_in(stale=self._token)

    async def close(self) -> None:
        await self._http.close()

    async def _authorised(
        self, verb: str, path: str, read: Callable[[httpx.Response], Awaitable[T]], seconds: float, **parts: Any
    ) -> T:
        async def attempt(token: str) -> T:
            headers = {"Authorization": f"Bearer {token}"}
            async with self._request(verb, f"open-apis/{path}", seconds, headers=headers, **parts) as response:
                self.meter.count()
                return await read(response)

        token = await self.sign_in()
        try:
            return await attempt(token)
        except _StaleToken:
            return await attempt(await self.sign_in(stale=token))

    @asynccontextmanager
    async def _request(self, verb: str, path: str, seconds: float, **parts: Any) -> AsyncIterator[httpx.Response]:
        url = f"{self.settings.api_base}/{path}"
        try:
            async with http.Deadline(seconds).enforced(), self._http.stream(verb, url, **parts) as response:
                yield response
        except httpx.HTTPError as error:
            raise TryLater(f"no answer from Feishu ({self._scrub(str(error)) or type(error).__name__})") from None

    async def _data(self, response: httpx.Response) -> Json:
        answer = await _parsed(response)
        if not answer.code:
            return answer.data or answer.body
        if answer.code in feishu.BAD_TOKEN:
            raise _StaleToken(self._reason(answer))
        if answer.code == feishu.QUOTA_SPENT:
            self.meter.report_spent()
        raise failure(answer, self._reason(answer))

    def _reason(self, answer: FeishuAnswer) -> str:
        return clip(self._scrub(answer.message), 300)

    def _scrub(self, text: str) -> str:
        return http.blank_secrets(text, [*self.settings.secrets(), self._token], self.proxy)


def route(*steps: str) -> str:
    """A path whose first step is ours. The others are ids, which stay one step each."""
    return "/".join([steps[0], *(quote(step, safe="") for step in steps[1:])])


def required_field(answer: Json, name: str) -> str:
    if not isinstance(value := answer.get(name), str) or not value:
        raise TryLater(f"Feishu's answer has no {name}")
    return value


def packed(content: object) -> str:
    """Contents travel as JSON inside JSON."""
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"))


async def _parsed(response: httpx.Response) -> FeishuAnswer:
    await response.aread()
    answer = FeishuAnswer.of(response)
    if isinstance(answer.body.get("code"), int):
        return answer
    # A gateway's or a firewall's own page. Its 403 or 404 says nothing about the chat or the app.
    if response.status_code == 413:
        raise Rejected("the request is too large")
    raise TryLater(f"HTTP {response.status_code} from something that is not Feishu's API")
