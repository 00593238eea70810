"""Mending flawed JSON. The library would also close what was cut off, and drop what it cannot place: neither may be."""

import json
import re

from models.types import Json

LONGEST = 20_000  # characters; mending runs on the event loop
QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
PIECE = re.compile(QUOTED + r"""|[{}\[\]"']""", re.DOTALL)
ATOM = re.compile(QUOTED + r"|[\w.+-]+", re.DOTALL)


def repaired(text: str) -> Json | None:
    """The object with which the text begins, if the model closed it and each name and value survives."""
    if not (whole := _closed(text[:LONGEST])) or re.search("""[{}"']""", text[len(whole) :]):
        return None
    import json_repair

    try:
        value = json_repair.loads(whole)
        is_whole = _atoms(json.dumps(value, ensure_ascii=False, allow_nan=False)) == _atoms(whole)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) and is_whole else None


def _atoms(text: str) -> list[str]:
    """The names and values in order, less what quoting and escaping may change."""
    return ["null" if atom == "None" else re.sub(r"""\\.|["'\s]""", "", atom).lower() for atom in ATOM.findall(text)]


def _closed(text: str) -> str:
    depth = 0
    for piece in PIECE.finditer(text):
        if piece[0] in ('"', "'"):
            break
        depth += (piece[0] in ("{", "[")) - (piece[0] in ("}", "]"))
        if not depth:
            return text[: piece.end()]
    return ""
