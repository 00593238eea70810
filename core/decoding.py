"""Text files as people really save them: with a byte-order mark, in UTF-16, in GBK."""

import codecs
from contextlib import suppress
from dataclasses import dataclass

from core.texts import Refusal

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_BINARY = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"OggS", b"\xd0\xcf\x11\xe0")
_SAMPLE = 64_000


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    newline: str


def decode(data: bytes, name: str) -> Decoded:
    """The text, with plain newlines, and what it takes to add more in the same form."""
    if not data.startswith(_BINARY) and (encoding := _encoding(data)):
        text = data.decode(encoding, "replace").removeprefix("\ufeff")
        if "\0" not in text:
            newline = "\r\n" if "\r\n" in text else "\r" if "\r" in text else "\n"
            return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), encoding, newline)
    raise Refusal("{name} is not a text file, so I cannot read it.", name=name)


def _encoding(data: bytes) -> str | None:
    for start, encoding in _MARKS.items():
        if data.startswith(start):
            return encoding
    if b"\0" in data[:_SAMPLE]:
        return _detected(data, ["utf_16_le", "utf_16_be"])
    # A few damaged bytes, as at the end of a cut-off log, do not make it another encoding.
    lenient = data.decode("utf-8", "ignore").encode()
    if len(data) - len(lenient) <= (len(lenient) - len(lenient.decode().encode("ascii", "ignore"))) // 10:
        return "utf-8"
    return "gb18030" if _is_common_chinese(data) else _detected(data, ["gb18030", "big5", "cp1252"])


def _is_common_chinese(data: bytes) -> bool:
    """Detectors guess badly on short files. Everyday simplified characters are a sure sign of GBK."""
    with suppress(UnicodeDecodeError):
        wide = [character for character in data.decode("gb18030")[:_SAMPLE] if not character.isascii()]
        return len("".join(wide).encode("gb2312", "ignore")) // 2 >= 0.9 * len(wide)
    return False


def _detected(data: bytes, candidates: list[str]) -> str | None:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=candidates, threshold=0.5).best()
    return best.encoding if best else None
