"""A person's, a space's or a mounted folder: which paths lie inside it, and how much it may hold."""

import hashlib
import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath

from core.home import Home, write_whole
from core.i18n import Refusal
from core.people import Place
from core.settings import Limits
from core.spaces import Space

MB = 1024 * 1024
# These would let a name pass for another on a card: controls, line breaks and changes of writing direction.
_DISGUISES = re.compile("[\0-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]")
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
_NAME_BYTES = 240
SHARED = "shared/"  # leads into a group's folder there, and into the household's in a direct chat
_IN_SHARED = re.compile(r"\s*(?:[~.][/\\])?shared(?::([^/\\]+))?(?:[/\\]+|\s*$)", re.IGNORECASE)
MOUNTS = "mounts/"  # and then a name: a folder of the machine, which is only read
_IN_MOUNT = re.compile(r"\s*(?:[~.][/\\])?mounts(?:[/\\]+([^/\\]*)[/\\]*|\s*$)", re.IGNORECASE)


@dataclass(frozen=True)
class Folder:
    root: Path
    limits: Limits
    scope: str
    prefix: str = ""  # of the paths that lead here
    home: Path | None = None  # the bot's own, which stays out of reach if a mount holds it
    seen_by: Space | None = None  # its space, if that is not the chat that it is reached from

    @classmethod
    def of(cls, home: Home, person_id: int, limits: Limits) -> "Folder":
        return cls(_made(home.people / str(person_id)), limits, f"person:{person_id}")

    @classmethod
    def of_space(cls, home: Home, space: Space, place: Place, limits: Limits) -> "Folder":
        """Return a space's folder, as it is reached from a chat."""
        seen_by = None if space.scope == place.context else space
        return cls(_made(base_of(home, space)), limits, space.scope, prefix_of(space, place), seen_by=seen_by)

    @classmethod
    def of_mount(cls, home: Home, name: str, path: str, limits: Limits) -> "Folder":
        root, own = (Path(os.path.realpath(each)) for each in (path, home.path))
        return cls(root, limits, f"mount:{name}", f"{MOUNTS}{name}/", own)

    @property
    def is_mount(self) -> bool:
        return self.scope.startswith("mount:")

    @property
    def is_shared(self) -> bool:
        return is_shared(self.prefix)

    def locate(self, path: str) -> Path:
        """Where a path really leads, links followed. That must be inside the folder."""
        prefix = self.prefix and (_IN_MOUNT if self.is_mount else _IN_SHARED).match(path)
        inner = path[prefix.end() :] if prefix else path
        relative = PurePosixPath(inner.strip().replace("\\", "/").removeprefix("~/"))
        if _DISGUISES.search(path) or (os.name == "nt" and any(map(_is_unfit_for_windows, relative.parts))):
            raise Refusal("That name has a character that a file name cannot have.")
        if len(path) > 1000 or any(len(part.encode()) > _NAME_BYTES for part in relative.parts):
            raise Refusal("That name is too long for a file.")
        found = Path(os.path.realpath(self.root / relative))
        if relative.is_absolute() or PureWindowsPath(relative).drive or not self.holds(found):
            raise Refusal("{path} is outside your files. Use a plain name, such as notes.txt.", path=path)
        own_name = "" if self.prefix else self.name(found)
        if own_name and is_shared(own_name):  # or a card could show one folder for the other
            raise Refusal("shared/ is the folder that you share. Name it first in the path.")
        if own_name and mount_in(own_name) is not None:
            raise Refusal("mounts/ holds the mounted folders. Name it first in the path.")
        if found.is_symlink() or (found.exists() and not found.is_file() and not found.is_dir()):
            raise Refusal("{path} is not an ordinary file.", path=path)
        return found

    def holds(self, real: Path) -> bool:
        return real.is_relative_to(self.root) and not (self.home and _is_within(real, self.home))

    def walk(self, top: Path, hidden: bool = True) -> Iterator[Path]:
        """The ordinary files at or below a path, in order. No link is followed."""
        if not self.holds(top):
            return
        if top.is_file():
            yield top
        for at, folders, names in os.walk(top):
            folders[:] = sorted(n for n in folders if _is_listed(n, hidden) and self._is_plain(Path(at, n)))
            for name in sorted(names):
                if _is_listed(name, hidden) and _is_ordinary(path := Path(at, name)):
                    yield path

    def _is_plain(self, folder: Path) -> bool:
        return Path(os.path.realpath(folder)) == folder and self.holds(folder)

    def existing(self, path: str) -> Path:
        if not (found := self.locate(path)).exists():
            if self.is_shared:
                raise Refusal("There is no {path} in the shared folder.", path=path)
            raise Refusal("There is no {path} in your files.", path=path)
        return found

    def read(self, path: str) -> bytes:
        if (found := self.existing(path)).is_dir():
            raise Refusal("{path} is a folder, not a file.", path=path or ".")
        self.check_size(path, found.stat().st_size)
        try:
            return found.read_bytes()
        except PermissionError:
            raise Refusal("This machine does not let me read {path}.", path=path) from None

    def name(self, path: Path) -> str:
        return PurePosixPath(self.prefix, *path.relative_to(self.root).parts).as_posix()

    def area(self, path: Path) -> str:
        """The folder that a grant for this path covers. Its subfolders are not covered."""
        if self.root in (path, path.parent):
            return self.prefix or "/"
        return self.name(path.parent) + "/"

    def check_writable(self) -> None:
        if self.is_mount:
            raise Refusal("{path} can only be read. Copy what you need into your own files.", path=self.prefix)

    def check_size(self, name: str, size: int) -> None:
        if size > self.limits.file_mb * MB:
            raise Refusal("{name} is over the limit of {limit} MB for a file.", name=name, limit=self.limits.file_mb)

    def check_room(self, more: int) -> None:
        if more > 0 and size(self.root) + more > self.limits.storage_mb * MB:
            limit = self.limits.storage_mb
            if self.is_shared:
                raise Refusal("The shared folder would pass its limit of {limit} MB. Delete some first.", limit=limit)
            raise Refusal("Your files would pass your limit of {limit} MB. Delete some first.", limit=limit)

    def keep(self, name: str, data: bytes) -> str:
        """Save an upload under its own name, or a numbered one if another file has that. Repeatable."""
        for path in numbered(self.root / safe_name(name)):
            if not os.path.lexists(path) and not is_shared(path.name) and mount_in(path.name) is None:
                break
            if path.is_file() and not path.is_symlink() and version(path) == digest(data):
                return path.name
        self.check_room(len(data))
        write_whole(path, data)
        return path.name


def base_of(home: Home, space: Space) -> Path:
    """Return the folder that holds a space's files and their bin. It is made when it is first used."""
    return home.groups / (space.name if space.is_household else space.scope.removeprefix("group:"))


def prefix_of(space: Space, place: Place) -> str:
    """Return how the paths into a space's folder begin in a chat: shared/, or shared:NAME/."""
    is_nearest = space.scope == place.context if place.group else space.is_household
    return SHARED if is_nearest else f"shared:{space.name}/"


def is_shared(path: str) -> bool:
    return bool(_IN_SHARED.match(path))


def space_in(path: str) -> str:
    """Return the name that a path gives after "shared:", if any."""
    found = _IN_SHARED.match(path)
    return (found[1] or "").strip() if found else ""


def mount_in(path: str) -> str | None:
    """The name of the mount that a path leads into, if it begins as such a path does."""
    return (found[1] or "").strip() if (found := _IN_MOUNT.match(path)) else None


def files_in(path: Path) -> list[Path]:
    """The file itself, or all that a folder holds."""
    return sorted(each for each in path.rglob("*") if not each.is_dir()) if path.is_dir() else [path]


def numbered(path: Path) -> Iterator[Path]:
    """a.txt, then a (2).txt, a (3).txt and so on."""
    yield path
    for number in count(2):
        yield path.with_name(_fitted(path.name, f" ({number})"))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def version(path: Path) -> str:
    """Changes when a file's content does, or anything in a folder."""
    if path.is_dir():
        inside = (f"{p.relative_to(path)} {'link' if p.is_symlink() else version(p)}" for p in sorted(path.iterdir()))
        return digest("\n".join(inside).encode(errors="replace"))
    if not path.is_file():
        return "absent"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stamp_of(facts: os.stat_result) -> str:
    """A program can set the time of a change back, but not the time at which it did that."""
    return f"{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"


def size(folder: Path) -> int:
    return sum(os.lstat(Path(at, name)).st_size for at, _, names in os.walk(folder) for name in names)


def _is_within(path: Path, folder: Path) -> bool:
    """By identity, since a file system may ignore case."""
    return any(os.path.exists(each) and folder.samefile(each) for each in (path, *path.parents))  # noqa: PTH110


def _is_listed(name: str, hidden: bool) -> bool:
    return hidden or not (name.startswith((".", "~$")) or name == "node_modules" or _DISGUISES.search(name))


def _is_ordinary(path: Path) -> bool:
    try:
        return stat.S_ISREG(path.lstat().st_mode)
    except OSError:
        return False


def _made(base: Path) -> Path:
    (root := base / "files").mkdir(parents=True, exist_ok=True)
    return root.resolve()


def _is_unfit_for_windows(part: str) -> bool:
    return part != ".." and bool(_NOT_ON_WINDOWS.search(part))


def safe_name(name: str) -> str:
    last = _DISGUISES.sub("", unicodedata.normalize("NFC", name)).replace("\\", "/").rpartition("/")[2].strip()
    return _fitted(_NOT_ON_WINDOWS.sub(lambda unfit: f"{unfit[1] or ''}_{unfit[2] or ''}", last) or "file")


def _fitted(name: str, number: str = "") -> str:
    plain = PurePosixPath(name)
    stem, suffix = (plain.stem, plain.suffix) if len(plain.suffix) <= 12 else (plain.name, "")
    return stem.encode()[: _NAME_BYTES - 60].decode(errors="ignore") + number + suffix
