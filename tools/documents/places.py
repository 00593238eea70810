"""Which files a search looks through."""

from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from os import stat_result
from pathlib import Path

from core.labels import Label
from core.texts import storable
from tools.files import access, origins
from tools.files.folder import MOUNTS, SHARED, Folder, digest, mount_in
from tools.spec import Context

MOST_FILES = 50_000  # of one folder


@dataclass(frozen=True)
class File:
    folder: Folder
    name: str  # as the tools take it
    facts: stat_result

    @property
    def key(self) -> str:
        return digest(f"{self.folder.scope} {self.name}".encode())


@dataclass(frozen=True)
class Place:
    folder: Folder
    files: Sequence[File]
    is_cut: bool
    is_whole: bool  # the folder has no other files
    is_missing: bool = False  # a mount whose disk is not there


def is_everywhere(path: str) -> bool:
    return path.strip() in ("", ".", "./", "/", "~")


async def under(ctx: Context, path: str) -> list[Place]:
    """With no path: the person's files, the mounts that are open to them and, in a group, the group's."""
    if not is_everywhere(path) and mount_in(path) != "":
        folder = await access.folder_of(ctx, path)
        return [await to_thread(_walk, folder, await to_thread(folder.existing, path))]
    folders = list((await access.mounts(ctx)).values())
    if mount_in(path) is None:
        folders[:0] = [await access.folder_of(ctx, root) for root in (".", SHARED)[: 1 + ctx.place.group]]
    return [await to_thread(_walk, folder, folder.root) for folder in folders]


async def label_of_names(ctx: Context, files: Sequence[File]) -> Label:
    """Someone else may have chosen the name of an upload, and any name in another folder."""
    parts = {part for file in files for part in file.name.split("/")}
    foreign = any(file.name.startswith((SHARED, MOUNTS)) for file in files)
    outside = foreign or await ctx.db.run(origins.names_an_upload, ctx.person.scope, parts)
    return Label(ctx.person.scope, outside).joined(await access.label_of_names(ctx, (file.name for file in files)))


def caveats(ctx: Context, places: Sequence[Place]) -> list[str]:
    return [
        ctx.t("[I looked at the first {limit} files of {path}. Name a folder in it.]", limit=MOST_FILES, path=root)
        for root in (place.folder.prefix or "." for place in places if place.is_cut)
    ] + [
        ctx.t("The folder behind {path} is missing. Is its disk connected?", path=place.folder.prefix)
        for place in places
        if place.is_missing
    ]


def _walk(folder: Folder, top: Path) -> Place:
    if folder.is_mount and not folder.root.is_dir():
        return Place(folder, [], False, False, is_missing=True)
    files, paths = [], list(islice(folder.walk(top, hidden=False), MOST_FILES + 1))
    for path in paths[:MOST_FILES]:
        with suppress(OSError):  # it has just gone
            files.append(File(folder, storable(folder.name(path)), path.lstat()))
    is_cut = len(paths) > MOST_FILES
    return Place(folder, files, is_cut, top == folder.root and not is_cut)
