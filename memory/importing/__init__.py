"""Memory from files. All of it is read and checked before any of it is stored."""

import os
from collections.abc import Iterator
from pathlib import Path
from zoneinfo import ZoneInfo

from core.clock import now
from core.decoding import decode
from core.texts import Refusal, storable
from memory import apps
from memory.importing import lines, markdown
from memory.importing.records import Record, imported_id
from memory.importing.restoring import store

__all__ = ["Record", "files", "imported_id", "read", "store"]

LARGEST_MB = 200
_MARKDOWN = ".md", ".markdown"


def read(path: Path, zone: ZoneInfo) -> list[Record]:
    """The records of a file or a folder, oldest first."""
    found = files(path)
    if sum(file.stat().st_size for file in found) > LARGEST_MB * 2**20:
        raise Refusal("{path} has over {most} MB. Import it in parts.", path=path, most=LARGEST_MB)
    if not (records := [record for file in found for record in _read(file, zone)]):
        raise Refusal("{path} holds nothing to import: no JSON Lines, MEMORY.md or dated logs.", path=path)
    moment = now()
    return sorted(records, key=lambda record: record.at or moment)


def files(path: Path) -> list[Path]:
    """An agent's workspace also holds its instructions, skills and projects, which are not memory."""
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    for folder, folders, names in os.walk(root := path.resolve()):
        within = {part.lower() for part in Path(folder).relative_to(root.parent).parts}
        of_memory = bool(within & {"memory", "lessons"})
        folders[:] = [name for name in folders if name[0] != "." and (of_memory or _is_memory_folder(name))]
        found += [Path(folder, name) for name in names if name[0] != "." and _is_memory(name.lower(), of_memory)]
    return sorted(file for file in found if not file.is_symlink())


def _is_memory_folder(name: str) -> bool:
    return name.lower() in ("memory", "lessons", "workspace", "daily", "logs", "archive") or name[:4].isdigit()


def _is_memory(name: str, of_memory: bool) -> bool:
    if name.endswith(_MARKDOWN):
        return of_memory or name in (*markdown.LASTING, "history.md") or bool(markdown.DATE.search(name))
    return name.endswith(".jsonl")


def _read(file: Path, zone: ZoneInfo) -> Iterator[Record]:
    name = storable(file.name)
    text = decode(file.read_bytes(), name).text
    if file.suffix.lower() in _MARKDOWN:
        return markdown.read(text, name, zone)
    lessons = "lesson" in name.lower() or file.parent.name.lower() == "lessons"
    return lines.read(text, name, zone, apps.LESSON if lessons else apps.CHAT)
