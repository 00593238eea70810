"""Transcription by an OpenAI-compatible endpoint, and the script in which a transcript is written."""

import asyncio
import re
from functools import cache
from typing import TYPE_CHECKING

from core.settings import Settings, SpeechSettings
from core.texts import clip, mark, storable
from models import failures, network, passports
from models.failures import AttemptFailed, Cause
from models.recordings import Container
from models.types import NoAnswer

if TYPE_CHECKING:
    import httpx2
    from opencc import OpenCC

SECONDS = 180.0
HAN, KANA = re.compile("[\u4e00-\u9fff]"), re.compile("[\u3041-\u30fa]")
WORDS = {
    Cause.UNREACHABLE: mark(
        "The speech endpoint cannot be reached ({detail}). Check that it is running, or set speech.proxy."
    ),
    Cause.SILENT: mark("The speech endpoint did not answer in {seconds} s. Try again, or send a shorter recording."),
    Cause.KEY: mark("The key for the speech endpoint is missing or was refused. Check speech.api_key."),
    Cause.UNKNOWN: mark("The speech endpoint gave no transcript ({detail}). Check speech.api_base and speech.model."),
}
OTHERWISE = mark("The speech endpoint could not transcribe it ({detail}).")


async def ask_endpoint(speech: SpeechSettings, data: bytes, container: Container) -> str:
    """One attempt. Raises AttemptFailed."""
    url = f"{speech.api_base}/audio/transcriptions"
    client = await asyncio.to_thread(client_for, url, speech.proxy, speech.api_key)
    import httpx2

    file = f"voice.{container.suffix}", data, container.media_type
    try:
        async with asyncio.timeout(SECONDS), client:
            request = client.build_request("POST", url, data={"model": speech.chosen}, files={"file": file})
            request.headers.update(passports.headers(request.url.path, request.read()))
            response = await client.send(request)
    except TimeoutError:
        raise AttemptFailed(Cause.SILENT) from None
    except httpx2.HTTPError as error:
        raise failures.of_connection(error, network.host_of(url)) from None
    try:
        body = response.json()
    except (ValueError, RecursionError):
        body = response.text
    if not response.is_success:
        raise failures.of_response(response.status_code, body, response.headers)
    if not isinstance(body, dict) or not isinstance(text := body.get("text"), str):
        raise AttemptFailed(Cause.UNKNOWN, response.headers.get("content-type", "HTTP 200"))
    return text


def given_up(failure: AttemptFailed, settings: Settings) -> NoAnswer:
    detail = clip(storable(settings.scrub(failure.detail)), 200)
    return NoAnswer(WORDS.get(failure.cause, OTHERWISE), detail=detail, seconds=f"{SECONDS:g}")


async def simplified(text: str) -> str:
    """Whisper writes Mandarin in either script, at random. Japanese shares the characters, and is left alone."""
    if not HAN.search(text) or KANA.search(text):
        return text
    return await asyncio.to_thread(lambda: str(_converter().convert(text)))


@cache
def _converter() -> "OpenCC":
    from opencc import OpenCC

    return OpenCC("t2s")


def client_for(url: str, proxy: str | None, key: str | None = None) -> "httpx2.AsyncClient":
    import httpx2

    network.silence_logs("httpx2", "httpcore2")
    try:
        transport = httpx2.AsyncHTTPTransport(verify=network.verification(url), proxy=network.proxy_for(url, proxy))
    except (ValueError, OSError, httpx2.InvalidURL) as error:  # a proxy variable or a certificate file
        raise AttemptFailed(Cause.SET_UP, type(error).__name__) from None
    return httpx2.AsyncClient(
        transport=transport,
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=httpx2.Timeout(None, connect=network.CONNECT_SECONDS),
    )
