"""What a backup holds: a tar stream of a manifest and the parts of a home, with only plain files and folders."""

import io
import os
import stat
import tarfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from shutil import copyfileobj
from typing import IO

from pydantic import AwareDatetime, BaseModel

from core.home import sync_folder
from core.texts import Refusal, clip

MANIFEST = "backup.json"
CONFIG = "config.toml"
RECORDS = "nodbot.db", "audit-head.json", "keys.json"
FOLDERS = "people", "groups", "skills", "mcp"


class Manifest(BaseModel):
    made: AwareDatetime
    whole: bool  # or else it has the records alone

    @property
    def parts(self) -> tuple[str, ...]:
        """What a restore replaces, even where the backup has none of it."""
        return RECORDS + FOLDERS if self.whole else RECORDS


def pack(stream: IO[bytes], manifest: Manifest, parts: Mapping[str, Path]) -> list[Path]:
    """Returns what was left out for being neither a file nor a folder."""
    left_out = []
    with tarfile.open(fileobj=stream, mode="w|") as tar:
        first, text = tarfile.TarInfo(MANIFEST), manifest.model_dump_json().encode()
        first.size = len(text)
        tar.addfile(first, io.BytesIO(text))
        for part, root in parts.items():
            for name, path in _tree(part, root.resolve()):
                with suppress(FileNotFoundError):  # the bot is running, and may have deleted it since
                    left_out += [] if _add(tar, name, path) else [path]
    return left_out


def _tree(name: str, path: Path) -> Iterator[tuple[str, Path]]:
    yield name, path
    if path.is_dir() and not path.is_symlink():
        with suppress(FileNotFoundError):
            for inner in sorted(path.iterdir()):
                yield from _tree(f"{name}/{inner.name}", inner)


def _add(tar: tarfile.TarFile, name: str, path: Path) -> bool:
    entry, facts = tarfile.TarInfo(name), path.lstat()
    entry.mtime, entry.mode = int(facts.st_mtime), facts.st_mode & 0o700
    if stat.S_ISDIR(facts.st_mode):
        entry.type = tarfile.DIRTYPE
        tar.addfile(entry)
    elif stat.S_ISREG(facts.st_mode):
        with path.open("rb") as file:
            # Of the file that is open: the bot replaces files whole, so its name may lead to another by now.
            entry.size = os.fstat(file.fileno()).st_size
            tar.addfile(entry, file)
    else:
        return False
    return True


def unpack(stream: IO[bytes], into: Path) -> None:
    """Into a new folder, and onto the disk."""
    into.mkdir(mode=0o700)
    times = {}
    with tarfile.open(fileobj=stream, mode="r|") as tar:
        for entry in tar:
            times[path := _place(entry, into)] = entry.mtime
            if not (content := tar.extractfile(entry)):
                path.mkdir(mode=0o700)
                continue
            with path.open("xb") as file:
                copyfileobj(content, file)
                file.flush()
                os.fsync(file.fileno())
            path.chmod(entry.mode & 0o100 | 0o600)
    for path, moment in times.items():  # the bin empties by its folders' times
        os.utime(path, (moment, moment))
        if path.is_dir():
            sync_folder(path)
    sync_folder(into)


def manifest_in(folder: Path) -> Manifest:
    return Manifest.model_validate_json((folder / MANIFEST).read_bytes())


def _place(entry: tarfile.TarInfo, into: Path) -> Path:
    names = entry.name.split("/")
    is_part = names[0] in FOLDERS or (entry.name in (MANIFEST, CONFIG, *RECORDS) and entry.isreg())
    # On Windows a name can also hold a drive or a backslash, and end in dots that are dropped.
    is_plain = all(Path(name).name == name and name not in ("", "..") and "\0" not in name for name in names) and (
        os.name != "nt" or not any(":" in name or not name.strip(". ") for name in names)
    )
    if not (is_part and is_plain and (entry.isreg() or entry.isdir())):
        raise Refusal("The backup holds {name}, which is not safe to unpack.", name=ascii(clip(entry.name, 100)))
    return into.joinpath(*names)
