"""Importing litellm so that it fetches nothing and logs nothing.

One of its internals is replaced here. Its minor version is pinned, and the tests run it for real.
"""

import os
import warnings
from functools import cache
from typing import Any

import httpx

from models import network
from models.providers.lite_transport import Switchboard

# Else it downloads a price list, and reads any .env file that it finds.
ENVIRONMENT = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_OFFLINE_MODE": "true", "LITELLM_MODE": "PRODUCTION"}


@cache
def load() -> Any:
    os.environ.update(ENVIRONMENT)
    network.silence_logs("LiteLLM", "openai", "httpx", "httpcore")
    warnings.filterwarnings("ignore", message=".*`ReadOnly` qualifier", module="pydantic")
    import litellm
    from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler

    litellm.suppress_debug_info = True
    _route_requests(litellm, AsyncHTTPHandler)
    return litellm


def _route_requests(litellm: Any, handler: Any) -> None:
    handler.create_async_transport = staticmethod(lambda *_, **__: Switchboard())
    litellm.aclient_session = httpx.AsyncClient(transport=Switchboard(), follow_redirects=True)
