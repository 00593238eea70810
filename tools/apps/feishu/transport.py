"""One request to Feishu, and its answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import httpx

from core.feishu import FeishuAnswer
from core.http import was_sent
from core.i18n import Refusal
from core.settings import Settings
from core.settings.apps import FeishuAppSettings
from tools import http
from tools.api import OutcomeUnknown


class NotSent(Exception):
    """A request never left, so it is safe to send again."""


def unreachable(trouble: NotSent | OutcomeUnknown) -> Refusal:
    """Return the refusal for a request that got no answer and cannot have changed anything."""
    return Refusal("Feishu cannot be reached: {reason}", reason=str(trouble))


@dataclass(frozen=True)
class Wire:
    app: FeishuAppSettings
    http: httpx.AsyncClient

    @classmethod
    @asynccontextmanager
    async def opened(cls, settings: Settings) -> AsyncIterator["Wire"]:
        if not (app := settings.platform(FeishuAppSettings)):
            raise Refusal("The owner has not set up a Feishu app. It goes under [feishu] in config.toml.")
        routed = settings.model_copy(update={"web": settings.web.model_copy(update={"proxy": app.proxy})})
        async with http.client(routed, trusted=True, base_url=app.api_base, follow_redirects=False) as client:
            yield cls(app, client)

    async def send(self, verb: str, address: str, token: str = "", **parts: Any) -> FeishuAnswer:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            response = await self.http.request(verb, address, headers=headers, **parts)
        except httpx.HTTPError as error:
            trouble = OutcomeUnknown if was_sent(error) else NotSent
            raise trouble(type(error).__name__) from None
        answer = FeishuAnswer.of(response)
        if response.is_server_error or not (answer.is_json or response.is_client_error):
            raise OutcomeUnknown(f"HTTP {response.status_code}")
        return answer

    async def download(self, address: str, token: str) -> bytes:
        """Return a file's content, or raise Refusal."""
        try:
            response = await self.http.get(address, headers={"Authorization": f"Bearer {token}"})
        except httpx.HTTPError as error:
            raise unreachable(NotSent(type(error).__name__)) from None
        if not response.is_success or response.headers.get("content-type", "").startswith("application/json"):
            raise FeishuAnswer.of(response).refusal()
        return response.content

    async def grant(self, **form: str) -> FeishuAnswer:
        """Ask for a person's tokens."""
        form |= {"client_id": self.app.app_id, "client_secret": self.app.app_secret}
        return await self.send("POST", "/open-apis/authen/v2/oauth/token", data=form)
