"""The skills for everyone. Only whoever runs the machine can put a folder there, so they need no card."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from core.decoding import decode
from core.home import Home
from core.texts import Refusal, clip
from tools.skills import format
from tools.skills.format import MAIN, Heading

FILE_KB, FILES = 300, 200


@dataclass(frozen=True)
class Installed:
    heading: Heading
    main: Path

    def files(self) -> list[str]:
        return list(islice(others(self.main), FILES))

    def read(self, file: str) -> str:
        if file == MAIN:
            return _text(self.main)
        if file not in self.files():
            raise no_such_file(file)
        return _text(self.main.parent / file)


def others(main: Path) -> Iterator[str]:
    """The files beside a SKILL.md. Not hidden ones, which may hold keys, nor links that lead out of the folder."""
    root = main.parent.resolve()
    for at, folders, names in os.walk(root):
        folders[:] = sorted(filter(_is_content, folders))
        for path in (Path(at, name) for name in sorted(filter(_is_content, names))):
            if (name := path.relative_to(root).as_posix()).lower() != MAIN.lower() and path.is_file():
                yield from [name] if path.resolve().is_relative_to(root) else []


def _is_content(name: str) -> bool:
    return not name.startswith(".") and name not in ("node_modules", "__pycache__", "__MACOSX")


def no_such_file(file: str) -> Refusal:
    return Refusal("That skill has no file {file}. Load it without `file` to see its files.", file=clip(file, 100))


def main_of(folder: Path) -> Path | None:
    if (folder / MAIN).is_file():
        return folder / MAIN
    return next((path for path in folder.glob("[sS][kK][iI][lL][lL].[mM][dD]") if path.is_file()), None)


def survey(home: Home) -> tuple[dict[str, Installed], dict[str, Refusal]]:
    """The skills by name, and what is wrong with each other folder. A file is read again only when it has changed."""
    skills, faults = dict[str, Installed](), dict[str, Refusal]()
    for folder in sorted((home.path / "skills").glob("[!.]*")):
        try:
            if not (main := main_of(folder)):
                continue
            status = main.stat()
            found = _heading(main, status.st_mtime_ns, status.st_size)
        except OSError as error:
            found = Refusal("{path} cannot be read: {reason}", path=MAIN, reason=error.strerror)
        if isinstance(found, Refusal):
            faults[folder.name] = found
        elif found.name in skills:
            faults[folder.name] = Refusal("Another skill is called {name} too.", name=found.name)
        elif main:
            skills[found.name] = Installed(found, main)
    return skills, faults


@lru_cache(1024)
def _heading(main: Path, *_version: int) -> Heading | Refusal:
    try:
        return format.heading(_text(main), main.parent.name)
    except Refusal as refusal:
        return refusal.with_traceback(None)


def _text(path: Path) -> str:
    if path.stat().st_size > FILE_KB * 1024:
        raise Refusal("{name} is over the limit of {limit} KB for a skill.", name=path.name, limit=FILE_KB)
    return decode(path.read_bytes(), path.name).text
