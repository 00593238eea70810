"""OpenAI and every server that speaks its protocol, with no litellm: that saves seconds and 200 MB."""

import os
from collections.abc import AsyncGenerator, Collection
from typing import Any

import httpx2
import openai
from pydantic_core import to_json

from core.settings import ModelSettings
from models import failures, network
from models.failures import AttemptFailed, Cause
from models.quirks import Quirk
from models.types import Json, Prompt

OPENAI = "https://api.openai.com/v1"


def endpoint(settings: ModelSettings) -> tuple[str, str | None]:
    """The address and the key. The environment's key goes only to OpenAI, or to the environment's own address."""
    if settings.api_key:
        return settings.api_base or OPENAI, settings.api_key
    usual = os.environ.get("OPENAI_BASE_URL", "").strip().rstrip("/") or OPENAI
    url = settings.api_base or usual
    return url, os.environ.get("OPENAI_API_KEY", "").strip() or None if url == usual else None


class OpenAiProvider:
    def __init__(self, settings: ModelSettings) -> None:
        network.silence_logs("openai", "httpx2", "httpcore2")
        url, key = endpoint(settings)
        self._settings, self._host = settings, network.host_of(url)
        self._official = self._host == "api.openai.com" or self._host.endswith(".api.openai.com")
        if self._official and not key:
            raise AttemptFailed(Cause.KEY)
        key = key or "none"  # the SDK insists on one
        transport = httpx2.AsyncHTTPTransport(
            verify=network.verification(url),
            proxy=network.proxy_for(url, settings.proxy),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
        )
        self._client = openai.AsyncOpenAI(
            base_url=url,
            api_key=key,
            default_headers={"Authorization": f"Bearer {key}"},  # outranks OPENAI_CUSTOM_HEADERS
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=network.CONNECT_SECONDS),
            http_client=httpx2.AsyncClient(transport=transport),
        )
        if not self._official:
            self._client.organization = self._client.project = None

    async def stream(self, prompt: Prompt, quirks: Collection[Quirk]) -> AsyncGenerator[Json, None]:
        begun = False
        try:
            # The typed method, and a body that is not yet bytes, would walk the whole history in Python.
            chunks: openai.AsyncStream[Any] = await self._client.post(
                "/chat/completions",
                content=to_json(self._body(prompt, quirks)),
                cast_to=object,
                stream=True,
                stream_cls=openai.AsyncStream[object],
            )
            begun = True
            async with chunks:
                if chunks.response.headers.get("content-type", "").startswith("text/html"):
                    raise AttemptFailed(Cause.UNKNOWN, "text/html")
                async for chunk in chunks:
                    yield chunk
        except openai.APIStatusError as error:
            raise failures.of_response(error.status_code, error.body, error.response.headers) from None
        except openai.APIConnectionError as error:
            cause = error.__cause__ or error
            raise (AttemptFailed(Cause.BROKEN) if begun else failures.of_connection(cause, self._host)) from None
        except openai.APIError as error:
            raise failures.of_response(200, error.body, {}) from None

    async def close(self) -> None:
        await self._client.close()

    def _body(self, prompt: Prompt, quirks: Collection[Quirk]) -> Json:
        cap = "max_completion_tokens" if self._official or Quirk.COMPLETION_TOKENS in quirks else "max_tokens"
        body: Json = {"model": self._settings.model.removeprefix("openai/"), "messages": prompt.messages}
        body |= {"stream": True, cap: self._settings.answer_tokens}
        if prompt.temperature is not None:
            body["temperature"] = prompt.temperature
        if prompt.tools:
            body["tools"] = list(prompt.tools)
        if Quirk.NO_STREAM_OPTIONS not in quirks:
            body["stream_options"] = {"include_usage": True}
        return body
