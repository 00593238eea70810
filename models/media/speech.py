"""Recordings: their format, their transcription by an OpenAI-compatible endpoint, and the transcript's script."""

import asyncio
import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from core import http
from core.i18n import clip, storable, translatable
from core.settings import Settings, SpeechSettings
from models import errors, request_signing
from models.errors import AttemptFailed, FailureKind
from models.types import NoAnswer

if TYPE_CHECKING:
    import httpx
    from opencc import OpenCC

MAX_MB = 25  # OpenAI's limit
SECONDS = 180.0
HAN, KANA = re.compile("[\u4e00-\u9fff]"), re.compile("[\u3041-\u30fa]")
MESSAGES = {
    FailureKind.UNREACHABLE: translatable(
        "The speech endpoint cannot be reached ({detail}). Check that it is running, or set speech.proxy."
    ),
    FailureKind.SILENT: translatable(
        "The speech endpoint did not answer in {seconds} s. Try again, or send a shorter recording."
    ),
    FailureKind.KEY: translatable("The key for the speech endpoint is missing or was refused. Check speech.api_key."),
    FailureKind.UNKNOWN: translatable(
        "The speech endpoint gave no transcript ({detail}). Check speech.api_base and speech.model."
    ),
}
OTHERWISE = translatable("The speech endpoint could not transcribe it ({detail}).")


@dataclass(frozen=True)
class Container:
    start: bytes  # a pattern
    suffix: str  # as endpoints know it
    media_type: str
    demuxer: str  # FFmpeg's name for it


CONTAINERS = (
    Container(rb"OggS", "ogg", "audio/ogg", "ogg"),
    Container(rb"RIFF....WAVE", "wav", "audio/wav", "wav"),
    Container(rb"....ftyp", "m4a", "audio/mp4", "mp4"),
    Container(rb"fLaC", "flac", "audio/flac", "flac"),
    Container(rb"\x1a\x45\xdf\xa3", "webm", "audio/webm", "matroska"),
    Container(rb"#!AMR", "amr", "audio/amr", "amr"),
    Container(rb"\xff[\xf0\xf1\xf8\xf9]", "aac", "audio/aac", "aac"),
    Container(rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]", "mp3", "audio/mpeg", "mp3"),
)


def container_of(data: bytes, name: str) -> Container:
    """Return a recording's format, by its first bytes: platforms name the same Ogg file .oga, .opus or nothing."""
    if len(data) > MAX_MB * 2**20:
        raise NoAnswer("The recording is too big: the limit is {limit} MB. Send it in parts.", limit=MAX_MB)
    for container in CONTAINERS:
        if re.match(container.start, data, re.DOTALL):
            return container
    raise NoAnswer("{name} is not audio that I can read. Send it as Ogg, MP3, M4A or WAV.", name=clip(name, 80))


async def ask_endpoint(speech: SpeechSettings, data: bytes, container: Container) -> str:
    """One attempt. Raises AttemptFailed."""
    url = f"{speech.api_base}/audio/transcriptions"
    client = await asyncio.to_thread(client_for, url, speech.proxy, speech.api_key)
    import httpx

    file = f"voice.{container.suffix}", data, container.media_type
    try:
        async with asyncio.timeout(SECONDS), client:
            request = client.build_request("POST", url, data={"model": speech.chosen}, files={"file": file})
            request.headers.update(request_signing.headers(request.url.path, request.read()))
            response = await client.send(request)
    except TimeoutError:
        raise AttemptFailed(FailureKind.SILENT) from None
    except httpx.HTTPError as error:
        raise errors.of_connection(error, http.host_of(url)) from None
    try:
        body = response.json()
    except (ValueError, RecursionError):
        body = response.text
    if not response.is_success:
        raise errors.of_response(response.status_code, body, response.headers)
    if not isinstance(body, dict) or not isinstance(text := body.get("text"), str):
        raise AttemptFailed(FailureKind.UNKNOWN, response.headers.get("content-type", "HTTP 200"))
    return text


def refusal_for(failure: AttemptFailed, settings: Settings) -> NoAnswer:
    """Return what to tell the person when the endpoint has failed for good."""
    detail = clip(storable(settings.scrub(failure.detail)), 200)
    return NoAnswer(MESSAGES.get(failure.cause, OTHERWISE), detail=detail, seconds=f"{SECONDS:g}")


async def simplified(text: str) -> str:
    """Whisper writes Mandarin in either script, at random. Japanese shares the characters, and is left alone."""
    if not HAN.search(text) or KANA.search(text):
        return text
    return await asyncio.to_thread(lambda: str(_converter().convert(text)))


@cache
def _converter() -> "OpenCC":
    from opencc import OpenCC

    return OpenCC("t2s")


def client_for(url: str, proxy: str | None, key: str | None = None, edge_key: str | None = None) -> "httpx.AsyncClient":
    import httpx

    from models.providers.transport import transport_to

    try:
        transport = transport_to(url, proxy, edge_key)
    except (ValueError, OSError, httpx.InvalidURL) as error:  # a proxy variable or a certificate file
        raise AttemptFailed(FailureKind.SET_UP, type(error).__name__) from None
    return httpx.AsyncClient(
        transport=transport,
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=httpx.Timeout(None, connect=http.CONNECT_SECONDS),
    )
