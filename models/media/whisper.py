"""The program that transcribes a recording, with Whisper on CTranslate2."""

import os
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.vad import get_speech_timestamps

from core.i18n import Refusal
from models.media import thread_limit, whisper_download


def transcribe(samples: bytes, model: str) -> str:
    """Return the words in a recording, from the samples that `models.media.sound` gives."""
    sound = np.frombuffer(samples, np.float32).copy()
    # Given silence or noise, Whisper makes words up.
    if not len(sound) or not get_speech_timestamps(sound):
        return ""
    # `multilingual` finds each passage's language from the encoding that it makes anyway. The language given here is
    # overridden, and only spares encoding the first passage twice.
    segments, _ = _load(whisper_download.fetch(model)).transcribe(
        sound, language="en", multilingual=True, vad_filter=True, condition_on_previous_text=False
    )
    return "".join(segment.text for segment in segments)


def check(_: bytes, model: str) -> str:
    """Load the model if it is downloaded, and otherwise check its name."""
    if folder := whisper_download.at_hand(model):
        _load(folder)
    else:
        whisper_download.check_name(model)
    return ""


def _load(folder: Path) -> WhisperModel:
    threads = thread_limit() or min(os.cpu_count() or 1, 4)
    try:
        return WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads)
    except (RuntimeError, ValueError):
        raise Refusal("The speech model in {path} is damaged. Delete it, and fetch it again.", path=folder) from None
