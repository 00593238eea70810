"""Turning a recording or a picture into text."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from core.i18n import storable
from core.settings import Settings, SpeechSettings
from models import client, types
from models.errors import AttemptFailed
from models.media import local, speech
from models.types import NoAnswer
from models.usage import ModelAttempt

if TYPE_CHECKING:
    from models.media.edge import OnPage

PAGE_MINUTES = 0.5
Record = Callable[[ModelAttempt], Awaitable[None]]
log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())


class MediaReader:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._speech = settings, settings.speech or SpeechSettings()
        self._machine = asyncio.Lock()  # a local job takes every core
        self._scanner = asyncio.Lock()  # a scan takes minutes, which nobody's voice note or photo should wait

    async def transcribe(self, data: bytes, name: str, record: Record) -> str:
        if self._speech.api_base:
            text = await self._by_endpoint(data, speech.container_of(data, name), record)
        else:
            local.VOICE.require()
            container = speech.container_of(data, name)  # refused here, it waits for no other job
            async with self._machine:
                text = await recorded(self._by_whisper(data, container), ModelAttempt(), record)
        return await speech.simplified(text)

    async def read(self, data: bytes, record: Record) -> str:
        local.OCR.require()
        async with self._machine:
            return await recorded(local.OCR.run("read", data), ModelAttempt(), record)

    async def read_scan(self, pdf: bytes, pages: Sequence[int], on_page: "OnPage", record: Record) -> str:
        """The pages are parted by NEXT_PAGE."""
        local.OCR.require()
        ocr = replace(local.OCR, minutes=local.OCR.minutes + len(pages) * PAGE_MINUTES)
        async with self._scanner:
            return await recorded(ocr.run("read_scan", pdf, list(pages), on_progress=on_page), ModelAttempt(), record)

    async def _by_whisper(self, data: bytes, container: "speech.Container") -> str:
        samples = await local.SOUND.run("samples", data, container.demuxer)
        return str(await local.VOICE.run("transcribe", samples, self._speech.chosen))

    async def _by_endpoint(self, data: bytes, container: "speech.Container", record: Record) -> str:
        pauses, began = list(client.BACKOFF), time.monotonic()
        while True:
            attempt = ModelAttempt()
            try:
                return await recorded(speech.ask_endpoint(self._speech, data, container), attempt, record)
            except AttemptFailed as failure:
                reason = speech.refusal_for(failure, self._settings)
                log.warning("speech: %s", failure.for_log)
                if (pause := client.pause_after(failure, attempt, pauses, began)) is None:
                    raise reason from None
                await asyncio.sleep(pause)


async def unrecorded(_: ModelAttempt) -> None:
    """Where there is no ledger: in a trial, and on an edge machine."""


async def recorded(job: Awaitable[str], attempt: ModelAttempt, record: Record) -> str:
    began = time.monotonic()
    try:
        text = storable(await job).strip(" \t\r\n")
        attempt.outcome, attempt.tokens_out = "ok", types.estimate_tokens(text)
        return text
    except (AttemptFailed, NoAnswer) as failure:
        attempt.outcome = failure.cause.value if isinstance(failure, AttemptFailed) else "failed"
        raise
    finally:
        attempt.ms = round((time.monotonic() - began) * 1000)
        await record(attempt)
