"""What a call would do to the files: checked and worked out once, for the card and for the run alike."""

import difflib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.decoding import decode
from core.texts import Refusal, Translator
from tools.files.folder import Folder, size, version
from tools.spec import Preview

_DIFF_LINES = 4000  # difflib takes quadratic time


@dataclass(frozen=True)
class Writing:
    path: Path
    old: bytes | None
    new: bytes


def writing(folder: Folder, path: str, content: str, append: bool) -> Writing:
    target = folder.locate(path)
    _check_parents(folder, target)
    if path.rstrip().endswith(("/", "\\")):
        raise Refusal("{path} is a folder, not a file.", path=path)
    old = folder.read(path) if target.exists() else None
    new = _appended(old, content, path) if append and old else content.encode()
    folder.check_size(path, len(new))
    folder.check_room(len(new) - len(old or b""))
    return Writing(target, old, new)


def of_write(folder: Folder, t: Translator, path: str, content: str, append: bool) -> Preview:
    plan = writing(folder, path, content, append)
    name, area, current = folder.name(plan.path), folder.area(plan.path), version(plan.path)
    if plan.old is None or append:
        title = t("Create a file") if plan.old is None else t("Add to the end of a file")
        return Preview(name, content, current, area, title=title)
    title = t("Replace what is in a file") if content else t("Empty a file")
    return Preview(name, _difference(plan.old, content), current, area, private=True, title=title)


def moving(folder: Folder, path: str, to: str) -> tuple[Path, Path]:
    source, destination = removing(folder, path), folder.locate(to)
    if destination.is_dir() or to.rstrip().endswith("/"):
        destination = folder.locate(f"{folder.name(destination)}/{source.name}")
    if destination.exists():
        raise Refusal("{path} exists already. Choose another name, or delete it first.", path=folder.name(destination))
    if destination.is_relative_to(source):
        raise Refusal("{path} cannot be moved into itself.", path=path)
    _check_parents(folder, destination)
    return source, destination


def of_move(folder: Folder, path: str, to: str) -> Preview:
    source, destination = moving(folder, path, to)
    areas = dict.fromkeys((folder.area(source), folder.area(destination)))
    return Preview(f"{folder.name(source)} → {folder.name(destination)}", "", version(source), " → ".join(areas))


def removing(folder: Folder, path: str) -> Path:
    if (target := folder.existing(path)) == folder.root:
        raise Refusal("Name a file or a folder inside your files.")
    return target


def of_delete(folder: Folder, t: Translator, path: str) -> Preview:
    target = removing(folder, path)
    if not target.is_dir():
        return Preview(folder.name(target), "", version(target))
    inside = "\n".join(sorted(folder.name(file) for file in target.rglob("*") if not file.is_dir()))
    title = t("Delete a folder and all in it ({size} bytes)", size=f"{size(target):,}")
    return Preview(folder.name(target) + "/", inside, version(target), private=True, title=title)


def _check_parents(folder: Folder, path: Path) -> None:
    if blocker := next((parent for parent in path.parents if parent.is_file()), None):
        raise Refusal("{path} is a file, so nothing can go inside it.", path=folder.name(blocker))


def _appended(old: bytes, content: str, path: str) -> bytes:
    """More text in the file's own encoding and line endings. Nothing is written on the strength of a guess."""
    saved = decode(old, path)
    more = content.replace("\r\n", "\n").replace("\n", saved.newline)
    with suppress(UnicodeError):
        if len(forms := {more.encode(encoding) for encoding in (saved.encoding, *saved.rivals)}) == 1:
            return old + forms.pop()
    with suppress(UnicodeError):
        if not saved.in_doubt:
            return (old.decode(saved.encoding) + more).encode("utf-8-sig")
    raise Refusal(
        "I am not sure how {path} is encoded (perhaps {encoding}), and adding this could garble it. "
        "Save it as UTF-8, or have me write the whole file anew.",
        path=path,
        encoding=saved.encoding,
    )


def _difference(old: bytes, content: str) -> str:
    try:
        before, after = decode(old, "").text.splitlines(), content.splitlines()
    except Refusal:
        return content
    if len(before) + len(after) > _DIFF_LINES:
        return "\n".join([*(f"-{line}" for line in before), *(f"+{line}" for line in after)])
    return "\n".join(list(difflib.unified_diff(before, after, lineterm="", n=2))[2:]) or content
