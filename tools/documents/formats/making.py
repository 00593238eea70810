"""A new document, in the format that its name asks for."""

import re
from importlib import import_module

MAKERS = {".docx": "new_word", ".xlsx": "new_sheets", ".pptx": "new_slides"}
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def make(suffix: str, content: str) -> bytes:
    plain = _NOT_IN_XML.sub("\ufffd", re.sub("\r\n?", "\n", content.removeprefix("\ufeff")))
    made: bytes = import_module(f"{__package__}.{MAKERS[suffix]}").make(plain)
    return made
