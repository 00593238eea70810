"""OpenAI and every server that speaks its protocol, over plain HTTP.

Importing litellm would cost seconds and 200 MB, and the openai SDK a third of the start, for one kind of request.
"""

import json
import os
from collections.abc import AsyncGenerator, Collection

import httpx2
from pydantic_core import to_json

from core.settings import ModelSettings
from models import failures, network
from models.failures import AttemptFailed, Cause
from models.quirks import Quirk
from models.types import Json, Prompt

OPENAI = "https://api.openai.com/v1"
ACCOUNT = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}


def endpoint(settings: ModelSettings) -> tuple[str, str | None]:
    """The address and the key. The environment's key goes only to OpenAI, or to the environment's own address."""
    if settings.api_key:
        return settings.api_base or OPENAI, settings.api_key
    usual = os.environ.get("OPENAI_BASE_URL", "").strip().rstrip("/") or OPENAI
    url = settings.api_base or usual
    return url, os.environ.get("OPENAI_API_KEY", "").strip() or None if url == usual else None


class OpenAiProvider:
    def __init__(self, settings: ModelSettings) -> None:
        network.silence_logs("httpx2", "httpcore2")
        url, key = endpoint(settings)
        self._settings, self._host = settings, network.host_of(url)
        self._official = self._host == "api.openai.com" or self._host.endswith(".api.openai.com")
        if self._official and not key:
            raise AttemptFailed(Cause.KEY)
        transport = httpx2.AsyncHTTPTransport(
            verify=network.verification(url),
            proxy=network.proxy_for(url, settings.proxy),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
        )
        account = {name: os.environ.get(variable) for name, variable in ACCOUNT.items() if self._official}
        headers = {"Authorization": f"Bearer {key or 'none'}", "Content-Type": "application/json"} | account
        self._url = httpx2.URL(f"{url}/chat/completions")
        self._client = httpx2.AsyncClient(
            transport=transport,
            headers={name: value for name, value in headers.items() if value},
            timeout=httpx2.Timeout(None, connect=network.CONNECT_SECONDS),
        )

    async def stream(self, prompt: Prompt, quirks: Collection[Quirk]) -> AsyncGenerator[Json, None]:
        response = None
        try:
            async with self._client.stream("POST", self._url, content=to_json(self._body(prompt, quirks))) as response:
                if not response.is_success:
                    raise failures.of_response(response.status_code, await _error_of(response), response.headers)
                if response.headers.get("content-type", "").startswith("text/html"):
                    raise AttemptFailed(Cause.UNKNOWN, "text/html")
                response.headers["content-type"] = "text/event-stream"  # some servers call their streams otherwise
                async for event in httpx2.EventSource(response):
                    # Reading on past [DONE] leaves the connection fit for the next request.
                    if event.data and not event.data.startswith("[DONE]"):
                        yield _chunk(event.data)
        except httpx2.HTTPError as error:
            raise (AttemptFailed(Cause.BROKEN) if response else failures.of_connection(error, self._host)) from None

    async def close(self) -> None:
        await self._client.aclose()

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


def _chunk(data: str) -> Json:
    chunk: Json = json.loads(data)
    if isinstance(chunk, dict) and chunk.get("error"):
        raise failures.of_response(200, chunk["error"], {})
    return chunk


async def _error_of(response: httpx2.Response) -> object:
    await response.aread()
    try:
        return response.json()
    except ValueError:
        return response.text
