"""Importing litellm so that it fetches nothing, logs nothing and leaves answers alone.

Three of its internals are replaced here. Its minor version is pinned, and the tests run it for real.
"""

import os
import warnings
from functools import cache
from typing import Any

import httpx

from models import network
from models.providers.lite_transport import Switchboard
from models.types import Json

# Else it downloads a price list, and reads any .env file that it finds.
ENVIRONMENT = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_OFFLINE_MODE": "true", "LITELLM_MODE": "PRODUCTION"}


@cache
def load() -> Any:
    os.environ.update(ENVIRONMENT)
    network.silence_logs("LiteLLM", "openai", "httpx", "httpcore")
    warnings.filterwarnings("ignore", message=".*`ReadOnly` qualifier", module="pydantic")
    import litellm
    from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler
    from litellm.llms.ollama.chat.transformation import OllamaChatCompletionResponseIterator
    from litellm.llms.ollama.common_utils import OllamaModelInfo

    litellm.suppress_debug_info = True
    _route_requests(litellm, AsyncHTTPHandler)
    _keep_tags(OllamaChatCompletionResponseIterator)
    _ask_nothing(OllamaModelInfo)
    return litellm


def register_ollama(model: str, window: int) -> None:
    """Tell litellm what it would otherwise ask the server."""
    facts = {"litellm_provider": "ollama_chat", "mode": "chat", "supports_function_calling": True}
    free = {"input_cost_per_token": 0, "output_cost_per_token": 0}
    load().register_model({model: facts | free | {"max_input_tokens": window}})


def _route_requests(litellm: Any, handler: Any) -> None:
    handler.create_async_transport = staticmethod(lambda *_, **__: Switchboard())
    litellm.aclient_session = httpx.AsyncClient(transport=Switchboard(), follow_redirects=True)


def _ask_nothing(ollama_facts: Any) -> None:
    """If an answer names the model otherwise than it was registered, litellm asks /api/show: blocking, unproxied."""
    ollama_facts._is_static_ollama_model = staticmethod(lambda _: True)


def _keep_tags(ollama_stream: Any) -> None:
    """litellm takes any `<think>` from Ollama for reasoning, even one in backticks, and hides all that follows."""
    parse = ollama_stream.chunk_parser

    def parse_around_text(stream: Any, chunk: Json) -> Any:
        text = chunk.get("message", {}).pop("content", None)
        parsed = parse(stream, chunk)
        parsed.choices[0].delta.content = text or None
        return parsed

    ollama_stream.chunk_parser = parse_around_text
