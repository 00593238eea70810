"""/attach PATH, with the path as it is typed, quoted or dragged in, and any words after it."""

import mimetypes
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal

from core.messages import Attachment
from core.texts import Refusal, clip

_QUOTED = re.compile("[\"'“‘](.+?)[\"'”’](?=\\s|$)")
_MOST_WORDS, _LONGEST = 40, 4096
# Where the system's table of media types is silent, or names a kind that is really text.
_TYPES = dict.fromkeys((".amr", ".flac", ".m4a", ".oga", ".ogg"), "audio") | {".webp": "image", ".svg": "", ".m3u": ""}


def attached(words: str) -> tuple[Attachment, str]:
    """The file that the words begin with, and the rest of them. The longest path that exists wins."""
    if not words:
        raise Refusal("Name a file, as in /attach notes.txt. Words after it go with it.")
    ends = [word.end() for word in islice(re.finditer(r"\S+", words), _MOST_WORDS) if word.end() <= _LONGEST]
    for end in reversed(ends):
        for spelling in _spellings(words[:end]):
            if path := _file(spelling):
                return Attachment(ref=str(path), name=path.name, kind=_kind(path)), words[end:].strip()
    quoted = _QUOTED.match(words)
    raise Refusal("I cannot attach {path}: there is no such file.", path=clip(quoted[1] if quoted else words, 200))


def _spellings(typed: str) -> Iterator[str]:
    yield typed
    if quoted := _QUOTED.fullmatch(typed):
        yield quoted[1]  # with the backslashes of a Windows path
    with suppress(ValueError):  # a quote is left open
        if len(escaped := shlex.split(typed)) == 1:
            yield escaped[0]


def _file(spelling: str) -> Path | None:
    for expand in Path.absolute, Path.expanduser:
        with suppress(OSError, RuntimeError, ValueError):  # no file can have that name, or ~name is nobody's home
            if (path := expand(Path(spelling))).is_file():
                return path
    return None


def _kind(path: Path) -> Literal["photo", "voice", "document"]:
    suffix = path.suffix.lower()
    media = _TYPES.get(suffix, mimetypes.guess_type(f"file{suffix}")[0] or "").partition("/")[0]
    return "photo" if media == "image" else "voice" if media == "audio" else "document"
