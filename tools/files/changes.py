"""Changes to a person's files that happen wholly or not at all, and can be undone.

Each is one rename: of new content into place, of a file to another name, or of a file into the bin. A record
written just before it says which, so whether it happened shows in whether its source is still there.
A record and what it displaced stay in the bin for 30 days, or less if the bin outgrows the storage limit.
"""

import json
import os
import shutil
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from core.clock import now
from core.home import Home, sync_folder, write_whole
from core.settings import Limits
from core.texts import Refusal
from tools.files.folder import MB, Folder, size, version

KEPT = timedelta(days=30)


@dataclass(frozen=True)
class Change:
    folder: Folder
    key: str

    @property
    def _slot(self) -> Path:
        return self.folder.root.parent / "bin" / self.key

    def write(self, path: Path, data: bytes) -> None:
        self._open()
        if path.exists():
            write_whole(self._slot / "replaced", path.read_bytes())
        write_whole(self._slot / "content", data)
        self._rename(self._slot / "content", path)

    def move(self, source: Path, destination: Path) -> None:
        self._open()
        self._rename(source, destination)

    def delete(self, path: Path) -> None:
        self.move(path, self._slot / "content")

    def happened(self) -> bool:
        return (record := self._record()) is not None and not record[0].exists()

    def undo(self) -> None:
        if not (record := self._record()):
            raise Refusal("That change is too old to undo.")
        source, destination, made = record
        replaced, begun = self._slot / "replaced", self._slot / "undoing"
        origin, back = (replaced, destination) if (self._slot / "replaces").exists() else (destination, source)
        if begun.exists() and not origin.exists():
            return
        if version(destination) != made or source.exists():
            raise Refusal("That file has changed since, and undoing would lose the newer version.")
        write_whole(begun, b"")
        _replace(origin, back)

    def _open(self) -> None:
        # What is here is from an attempt that was cut short before its rename. The record goes first.
        (self._slot / "record.json").unlink(missing_ok=True)
        shutil.rmtree(self._slot, ignore_errors=True)
        self._slot.mkdir(parents=True)

    def _rename(self, source: Path, destination: Path) -> None:
        if (self._slot / "replaced").exists():
            write_whole(self._slot / "replaces", b"")
        ends = [path.relative_to(self.folder.root.parent).as_posix() for path in (source, destination)]
        write_whole(self._slot / "record.json", json.dumps([*ends, version(source)]).encode())
        _replace(source, destination)

    def _record(self) -> tuple[Path, Path, str] | None:
        if not (path := self._slot / "record.json").exists():
            return None
        *ends, made = json.loads(path.read_bytes())
        source, destination = (self.folder.root.parent / end for end in ends)
        if any(Path(os.path.realpath(end)) != end for end in (source, destination)):
            raise Refusal("That file has changed since, and undoing would lose the newer version.")
        return source, destination, made


def empty_bins(home: Home, limits: Limits) -> None:
    oldest = (now() - KEPT).timestamp()
    for bin_ in home.people.glob("*/bin"):
        held = 0
        for slot in sorted(bin_.iterdir(), key=lambda slot: slot.stat().st_mtime, reverse=True):
            if held > limits.storage_mb * MB or slot.stat().st_mtime < oldest:
                shutil.rmtree(slot, ignore_errors=True)
            held += size(slot)


def _replace(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    source.replace(destination)
    sync_folder(destination.parent)
    sync_folder(source.parent)
