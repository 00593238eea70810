"""What kind of recording a file is, by its first bytes: platforms name the same Ogg file .oga, .opus or nothing."""

import re
from dataclasses import dataclass

from core.texts import clip
from models.types import NoAnswer

MAX_MB = 25  # OpenAI's limit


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
    if len(data) > MAX_MB * 2**20:
        raise NoAnswer("The recording is too big: the limit is {limit} MB. Send it in parts.", limit=MAX_MB)
    for container in CONTAINERS:
        if re.match(container.start, data, re.DOTALL):
            return container
    raise NoAnswer("{name} is not audio that I can read. Send it as Ogg, MP3, M4A or WAV.", name=clip(name, 80))
