"""Reading SKILL.md, and keeping the skills: those for everyone, and each person's own.

Only whoever runs the machine can add one for everyone, so those need no card. A person's own are copies of what they
approved, which no later write to their files can change.
"""

import os
import re
import unicodedata
from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import islice
from pathlib import Path

from sqlalchemy import JSON
from sqlmodel import Field, Index, bindparam, col, delete, select, update

from core.clock import now
from core.db.database import Transaction
from core.db.lifecycle import CardLine, Lifecycle
from core.db.prepared import Prepared
from core.home import Home
from core.i18n import Refusal, clip, translatable
from core.labels import Labelled
from core.text_files import decode

MAIN = "SKILL.md"
DESCRIPTION = 1024  # characters, as the format has it
_FRONT = re.compile(r"\A\s*(?:<!--.*?-->\s*)?-{3,}[^\S\n]*\n(.*?)^(?:-{3,}|\.\.\.)[^\S\n]*$", re.DOTALL | re.MULTILINE)
_FRONT_LENGTH = 8000
FILE_KB, FILES = 300, 200
MOST_MB = 8  # of all of one skill's files
MOST = 50  # for one person
KEPT = timedelta(days=30)  # for Undo, once it is removed or replaced


@dataclass(frozen=True)
class Heading:
    name: str
    description: str

    @property
    def line(self) -> str:
        return f"{self.name}: {clip(self.description, 300)}"


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", name).casefold()).strip("-")[:64]


def heading(text: str, folder: str) -> Heading:
    """Without a name it has its folder's, and without a description its first paragraph."""
    front, body = _split(text)
    fields = _fields(front)
    if not body.strip():
        raise Refusal("This skill has no instructions below its front matter.")
    if not (name := plain_name(fields.get("name", "")) or plain_name(folder)):
        raise Refusal("This skill has no name. Start it with three lines: ---, name: its-name and ---.")
    paragraphs = [part for part in re.sub(r"(?m)^#.*", "", body[:_FRONT_LENGTH]).split("\n\n") if part.strip()]
    return Heading(name, clip(fields.get("description", "").strip() or next(iter(paragraphs), name), DESCRIPTION))


def front_matter(text: str) -> dict[str, str]:
    """Return the fields at the top of a SKILL.md."""
    return _fields(_split(text)[0])


def check_size(name: str, sizes: Sequence[int]) -> None:
    """Refuse a skill whose files, SKILL.md among them, are too many or too large."""
    if len(sizes) > FILES + 1:
        raise Refusal("{path} has more than {limit} files, which is the limit for a skill.", path=name, limit=FILES)
    if sum(sizes) > MOST_MB << 20:
        raise Refusal("{name} is over the limit of {limit} KB for a skill.", name=name, limit=MOST_MB << 10)


def instructions(text: str) -> str:
    return _split(text)[1].strip()


def _split(text: str) -> tuple[str, str]:
    if found := _FRONT.match(text[:_FRONT_LENGTH]):
        return found[1], text[found.end() :]
    if re.match(r"\s*---\s*\n\w+\s*:", text):
        raise Refusal("This skill's front matter does not end. Close it with a line of ---.")
    return "", text


def _fields(front: str) -> dict[str, str]:
    """Many published skills are not valid YAML, mostly for a colon in the description. Those are read by line."""
    import yaml

    by_line = re.findall(r"(?m)^([\w-]+)[^\S\n]*[:：][^\S\n]*(?:[>|][+-]?$)?(.*(?:\n[^\S\n].*)*)", front)
    fields = {key.lower(): value.strip().strip("\"'“”") for key, value in by_line}
    try:
        loaded = yaml.load(front, yaml.BaseLoader)  # every value stays text
    except (yaml.YAMLError, RecursionError):
        return fields
    parsed = loaded.items() if isinstance(loaded, dict) else ()
    texts = {key.lower(): value for key, value in parsed if isinstance(value, str)}
    # To YAML, the rest of "Fix bug #3" is a comment.
    return fields | {
        key: text for key, text in texts.items() if not re.match(r" #\w", fields.get(key, "")[len(text) :])
    }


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

    def contents(self) -> dict[str, bytes]:
        """Return the bytes of each of its files."""
        paths = {MAIN: self.main} | {name: self.main.parent / name for name in self.files()}
        check_size(self.heading.name, [path.stat().st_size for path in paths.values()])
        return {name: path.read_bytes() for name, path in paths.items()}


def others(main: Path) -> Iterator[str]:
    """The files beside a SKILL.md. Not hidden ones, which may hold keys, nor links that lead out of the folder."""
    root = main.parent.resolve()
    for at, folders, names in os.walk(root):
        folders[:] = sorted(filter(is_content, folders))
        for path in (Path(at, name) for name in sorted(filter(is_content, names))):
            if (name := path.relative_to(root).as_posix()).lower() != MAIN.lower() and path.is_file():
                yield from [name] if path.resolve().is_relative_to(root) else []


def is_content(name: str) -> bool:
    """Return whether a file or folder of this name is part of a skill."""
    return not name.startswith(".") and name not in ("node_modules", "__pycache__", "__MACOSX")


def no_such_file(file: str) -> Refusal:
    return Refusal("That skill has no file {file}. Load it without `file` to see its files.", file=clip(file, 100))


def main_of(folder: Path) -> Path | None:
    if (folder / MAIN).is_file():
        return folder / MAIN
    return next((path for path in folder.glob("[sS][kK][iI][lL][lL].[mM][dD]") if path.is_file()), None)


def graph(home: Home) -> tuple[dict[str, Installed], dict[str, Refusal]]:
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
        return heading(_text(main), main.parent.name)
    except Refusal as refusal:
        return refusal.with_traceback(None)


def _text(path: Path) -> str:
    if path.stat().st_size > FILE_KB * 1024:
        raise Refusal("{name} is over the limit of {limit} KB for a skill.", name=path.name, limit=FILE_KB)
    return decode(path.read_bytes(), path.name).text


class Skill(Labelled, table=True):
    """A skill that a person has installed or written."""

    __tablename__ = "skill"
    __table_args__ = (Index("ix_skill_scope", "scope"),)
    lifecycle = Lifecycle(
        kept="until 30 days after its person removes or replaces it",
        holds="notes",
        words=("name", "path", "files"),
        card_line=CardLine(translatable("Skill: {text}"), "name"),
    )

    name: str
    description: str
    files: dict[str, str] = Field(sa_type=JSON, description="the text of each, by its path in the skill")
    assets: dict[str, str] = Field(default={}, sa_type=JSON, description="in Base64, each that is not plain UTF-8")
    path: str = Field(description="or link that it was copied from")
    version: str
    added_by: str = Field(default="", description="the key of the action")
    removed_by: str = Field(default="", description="the key of the action that removed or replaced it")
    removed: datetime | None = None

    def contents(self) -> dict[str, bytes]:
        """Return the bytes of each of its files."""
        texts = {name: text.encode() for name, text in self.files.items()}
        return texts | {name: b64decode(encoded) for name, encoded in self.assets.items()}


@Skill.lifecycle.when_tidied
def expire(tx: Transaction) -> None:
    """Delete the skills that were removed too long ago for Undo."""
    tx.exec(delete(Skill).where(col(Skill.removed) < now() - KEPT))


_HEADINGS = Prepared(
    select(Skill.id, Skill.name, Skill.description, Skill.private)
    .where(Skill.scope == bindparam("scope"), col(Skill.removed).is_(None))
    .order_by(col(Skill.id))
)


def headings(tx: Transaction, scope: str, *, private: bool = True) -> dict[int, Heading]:
    rows = _HEADINGS.all(tx, scope=scope)
    return {number: Heading(name, about) for number, name, about, is_private in rows if private or not is_private}


def find(tx: Transaction, scope: str, name: str) -> Skill | None:
    """Linking two people can leave two of one name. The newer counts."""
    return tx.exec(select(Skill).filter_by(scope=scope, name=name, removed=None).order_by(col(Skill.id).desc())).first()


def check_room(tx: Transaction, scope: str, names: Sequence[str]) -> None:
    """Refuse skills of these names if the person would have too many."""
    if len({heading.name for heading in headings(tx, scope).values()} | set(names)) > MOST:
        raise Refusal("You have {limit} skills, which is the limit. Remove one in /skills.", limit=MOST)


def keep(tx: Transaction, scope: str, skills: Sequence[Skill], key: str) -> None:
    """Store skills in place of those of their names, once for each action's key."""
    if tx.exec(select(Skill.id).filter_by(scope=scope, added_by=key)).first():
        return
    check_room(tx, scope, [skill.name for skill in skills])
    for skill in skills:
        remove(tx, scope, skill.name, key)
        skill.added_by = key
        tx.add(skill)


def remove(tx: Transaction, scope: str, name: str, key: str) -> None:
    """Set a skill aside, where Undo finds it by the action's key."""
    tx.exec(update(Skill).filter_by(scope=scope, name=name, removed=None).values(removed=now(), removed_by=key))


def undo(tx: Transaction, scope: str, key: str) -> list[str]:
    """Take away what an action added and bring back what it removed. Returns the names of those skills."""
    added = tx.exec(select(Skill).filter_by(scope=scope, added_by=key)).all()
    removed = tx.exec(select(Skill).filter_by(scope=scope, removed_by=key)).all()
    names = sorted({skill.name for skill in (*added, *removed)})
    for name in names:
        present = find(tx, scope, name)
        if present and present.added_by != key:
            raise Refusal("The skill {name} has been set up again since. Undo that first.", name=name)
    tx.exec(delete(Skill).filter_by(scope=scope, added_by=key))
    check_room(tx, scope, [skill.name for skill in removed])
    tx.exec(update(Skill).filter_by(scope=scope, removed_by=key).values(removed=None, removed_by=""))
    return names
