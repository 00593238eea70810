"""The models that a server lists, for the first run to offer."""

import os
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from core import http
from core.settings import Tier
from core.settings.models import OLLAMA_CLOUD, OLLAMA_PORT
from models.catalogue import USUAL_WINDOW

OLLAMA_CONTEXT = 8192  # Ollama sets memory aside for the whole window


@dataclass(frozen=True)
class Served:
    """A model that a server says it has."""

    name: str
    route: str  # the part of a litellm name before the slash
    api_base: str
    tier: Tier
    context: int | None = None
    tools: bool = True  # as far as the server says


def ollama_address() -> str:
    """Return OLLAMA_HOST as a URL. As for Ollama, the scheme, the host and the port may each be missing."""
    given = os.environ.get("OLLAMA_HOST", "").strip(" \"'").rstrip("/")
    if "://" not in given:
        host = f"127.0.0.1{given}" if given[:1] in ("", ":") else given
        has_port = ":" in host and host.rpartition(":")[2].isdigit()
        given = f"http://{host}" if has_port else f"http://{host}:{OLLAMA_PORT}"
    return given.replace("//0.0.0.0", "//127.0.0.1").replace("//[::]", "//[::1]")


def on_ollama(url: str, key: str = "") -> list[Served]:
    """Return an Ollama's chat models, first those that use tools and stay on the machine. Empty if none answers."""
    tags = _rows(_fetch(f"{url}/api/tags", key), "models", "name")
    described = (_ollama_chat_model(url, key, tag) for tag in tags)
    return sorted(filter(None, described), key=lambda served: (not served.tools, served.tier == "cloud"))


def _ollama_chat_model(url: str, key: str, tag: dict[str, Any]) -> Served | None:
    name = tag["name"]
    details = tag | _fetch(f"{url}/api/show", key, {"model": name})
    capabilities = details.get("capabilities") or ["completion", "tools"]
    if "completion" not in capabilities:
        return None
    is_remote = details.get("remote_host") or name.endswith(OLLAMA_CLOUD)
    model_info = details.get("model_info") or {}
    lengths = [size for what, size in model_info.items() if what.endswith(".context_length")]
    return Served(
        name=name.removesuffix(":latest"),
        route="ollama_chat",
        api_base=url,
        tier="cloud" if is_remote else http.tier_of(url),
        context=_context(lengths, USUAL_WINDOW if is_remote else OLLAMA_CONTEXT),
        tools="tools" in capabilities,
    )


def on_server(url: str, key: str = "") -> list[Served]:
    """Return the models of any server, whose address may lack its /v1. Empty if it lists none."""
    # Ollama's own protocol can set the window, and tells which models it forwards to the cloud.
    if found := on_ollama(url.removesuffix("/v1"), key):
        return found
    for base in dict.fromkeys([usual_base(url), url, url.removesuffix("/v1") + "/v1"]):
        for row in _rows(_fetch(f"{base}/models", key), "data", "id"):
            lengths = [row.get(name) for name in ("max_model_len", "context_length", "context_window")]
            if "embed" not in row["id"].lower():
                context = _context(lengths, USUAL_WINDOW)
                found.append(Served(row["id"], route="openai", api_base=base, tier=http.tier_of(url), context=context))
        if found:
            break
    return found


def usual_base(url: str) -> str:
    """Return the address with /v1 added, if it has no path."""
    return url if urlsplit(url).path else f"{url}/v1"


def _context(lengths: list[Any], most: int) -> int | None:
    return next((max(2048, min(length, most)) for length in lengths if isinstance(length, int) and length > 0), None)


def _rows(answer: dict[str, Any], key: str, name: str) -> list[dict[str, Any]]:
    rows = answer.get(key)
    return [row for row in rows if isinstance(row, dict) and row.get(name)] if isinstance(rows, list) else []


def _fetch(url: str, key: str, body: dict[str, str] | None = None) -> dict[str, Any]:
    """Return a JSON answer, which is empty after any failure. The test of the model that follows says what is wrong."""
    import httpx2

    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        transport = httpx2.HTTPTransport(**http.transport_options(url, None))
        with httpx2.Client(transport=transport, timeout=httpx2.Timeout(10, connect=3)) as client:
            response = client.request("POST" if body else "GET", url, headers=headers, json=body)
            answer = response.raise_for_status().json()
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, OSError):
        return {}
    return answer if isinstance(answer, dict) else {}
