"""The files app: a person's own folder, and those of their spaces. Mounted folders are only read."""

from asyncio import to_thread
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

from core.clock import stamp
from core.home import write_whole
from core.i18n import Refusal, storable, translatable
from core.labels import Label
from core.messages import Document
from tools import differences
from tools.api import LOOKING_ONLY, App, Context, Effect, Preview, Result, tool
from tools.formats import extract
from tools.storage import access, changes, edits, labels, loose_names, previews
from tools.storage.access import CONTENTS, NAMES
from tools.storage.folder import Folder, digest, files_in, version
from tools.tables.preview import heading_for

FOLDER_SECONDS = 600  # a folder's version is the hash of all that it holds
Name = Annotated[str, "relative, like notes.txt"]
NewName = Annotated[str, "a new name, or a folder ending in /"]


async def _preview_read(ctx: Context, path: str, **_: object) -> Preview:
    folder = await access.folder_of(ctx, path)
    target = folder.locate(path)
    return Preview(folder.name(target), area=folder.area(target), personal=not folder.is_shared)


async def _preview_loose_read(ctx: Context, path: str, **_: object) -> Preview:
    return await _preview_read(ctx, await loose_names.resolve(ctx, path))


@access.naming_audience
async def _preview_edit(ctx: Context, path: str, old: str, new: str) -> Preview:
    folder = await access.folder_of(ctx, path)
    edit, plan = await _plan_edit(ctx, path, old, new)
    preview = Preview(
        folder.name(plan.path),
        version=digest(plan.old or b""),
        area=folder.area(plan.path),
        private=not folder.is_shared,
        title=ctx.t("Edit a file"),
    )
    return await to_thread(differences.with_change, preview, edit.before, edit.after, ctx.t)


async def _plan_edit(ctx: Context, path: str, old: str, new: str) -> "tuple[edits.Edit, previews.Writing]":
    """Return an edit, and the write that makes it."""
    await loose_names.require_exact(ctx, path)
    data, label = await access.read(ctx, path)
    folder = await access.folder_of(ctx, path)
    name = folder.name(folder.locate(path))
    edit = await to_thread(edits.apply, data, name, old=old, new=new, outside=label.outside)
    plan = await to_thread(previews.writing, folder, path, edit.data)
    return edit, replace(plan, old=data)


@access.naming_audience
async def _preview_write(ctx: Context, path: str, content: str, append: bool) -> Preview:
    if path.strip().lower().endswith((".docx", ".xlsx", ".pptx")):
        raise Refusal("{path} would not open if it were plain text. Use write_document.", path=path)
    return await to_thread(previews.of_write, await access.folder_of(ctx, path), ctx.t, path, content, append)


@access.naming_audience
async def _preview_move(ctx: Context, path: str, to: str) -> Preview:
    return await to_thread(
        previews.of_move, await access.folder_of(ctx, path), await access.folder_of(ctx, to), ctx.t, path, to
    )


@access.naming_audience
async def _preview_copy(ctx: Context, path: str, to: str) -> Preview:
    return await to_thread(
        previews.of_move, await access.folder_of(ctx, path), await access.folder_of(ctx, to), ctx.t, path, to, True
    )


async def _preview_delete(ctx: Context, path: str) -> Preview:
    return await to_thread(previews.of_delete, await access.folder_of(ctx, path), ctx.t, path)


_change_tool = partial(tool, target="path", happened=access.happened, undo=access.undo)
# A copy changes only the folder that it goes to.
_copy_tool = partial(
    tool,
    target="path",
    happened=lambda ctx, path, to: access.happened(ctx, to),
    undo=lambda ctx, path, to: access.undo(ctx, to),
)


@tool(
    effect=Effect.READ,
    title=translatable("List files"),
    target="path",
    data=NAMES,
    preview=_preview_read,
    always_offered=True,
    keywords="folder directory uploads 文件夹 目录",
)
async def list_files(ctx: Context, path: str = ".") -> Result:
    """List the person's files, or those in one folder. shared/ is the family's folder, or in a group the group's."""
    folder = await access.folder_of(ctx, path)
    lines = await to_thread(_listing, ctx, folder, path)
    # Someone else may have chosen any name in a group's folder or a mounted one.
    outside = bool(lines) if folder.prefix else await ctx.db.run(labels.names_an_upload, folder.scope, lines)
    label = Label(folder.scope, outside).joined(await access.label_of_names(ctx, [folder.name(folder.locate(path))]))
    if not folder.prefix and folder.locate(path) == folder.root:
        others = [*await access.shared_folders(ctx), *(await access.mounts(ctx)).values()]
        lines |= {other.prefix: other.prefix for other in others}
    return Result.drawn_from("\n".join(lines.values()) or ctx.t("There are no files here."), label)


def _listing(ctx: Context, folder: Folder, path: str) -> dict[str, str]:
    found = folder.existing(path)
    lines = {}
    for entry in sorted(found.iterdir()) if found.is_dir() else [found]:
        facts, name = entry.lstat(), storable(folder.name(entry))
        changed = stamp(datetime.fromtimestamp(facts.st_mtime, UTC), ctx.person.tz)
        lines[entry.name] = f"{name}/" if entry.is_dir() else f"{name} ({facts.st_size:,} bytes, {changed})"
    return lines


@tool(
    effect=Effect.READ,
    title=translatable("Read a file"),
    target="path",
    data=CONTENTS,
    preview=_preview_loose_read,
    always_offered=True,
    seconds=1800,  # OCR takes seconds a page
    keywords="open view photo 打开 查看 照片",
)
async def read_file(ctx: Context, path: Name, pages: Annotated[str, "like 2-5"] = "") -> Result:
    """Read one of the person's files: text, PDF, Office or a picture. A loose name finds it."""
    asked_for = path
    path = await loose_names.resolve(ctx, path)
    data, label = await access.read(ctx, path)
    result = await extract.result_of(ctx, data, path, label, pages=pages)
    found_as = "" if path == asked_for else f"[There is no {asked_for}. This is {path}.]\n"
    return replace(result, text=found_as + await heading_for(ctx.person, path, data) + result.text)


@_change_tool(
    effect=Effect.WRITE,
    title=translatable("Write a file"),
    data=CONTENTS,
    preview=_preview_write,
    always_offered=True,
    keywords="create note jot 保存 笔记 记录",
)
async def write_file(ctx: Context, path: Name, content: str, append: bool = False) -> str:
    """Save text in one of the person's files. With append, add it to the end."""
    change = await access.change_of(ctx, path)
    plan = await to_thread(previews.writing, change.folder, path, content, append)
    label = access.label_in(ctx, change.folder)
    if append and plan.old:
        label = label.joined(await ctx.db.run(labels.label_for, ctx.person, label.scope, digest(plan.old)))
    await ctx.db.run(labels.note, digest(plan.new), label)
    await changes.run_in_flight(change, change.write, plan.path, plan.old, plan.new)
    saved = ctx.t("Saved {path}.", path=change.folder.name(plan.path))
    if plan.text != content:
        saved += " " + ctx.t("Cells that would run as formulas got an apostrophe, so they stay text.")
    return saved


@_change_tool(
    effect=Effect.WRITE,
    title=translatable("Edit a file"),
    data=CONTENTS,
    preview=_preview_edit,
    everyday=True,
    cue=r"(?s)^(?=.*(\b(notes?|file|line)\b|\.(txt|md|csv)\b|文件|笔记)).*(\b(edit|change|replace|fix)\b|改[成为]|修改|替换)",
    keywords="change replace correct update line note 修改 改成 替换 笔记",
)
async def edit_file(ctx: Context, path: Name, old: Annotated[str, "exact, and found once"], new: str) -> str:
    """Change part of a text file, keeping the rest."""
    change = await access.change_of(ctx, path)
    _, plan = await _plan_edit(ctx, path, old, new)
    label = access.label_in(ctx, change.folder)
    label = label.joined(await ctx.db.run(labels.label_for, ctx.person, label.scope, digest(plan.old or b"")))
    await ctx.db.run(labels.note, digest(plan.new), label)
    await changes.run_in_flight(change, change.write, plan.path, plan.old, plan.new)
    return ctx.t("Saved {path}.", path=change.folder.name(plan.path))


@_change_tool(
    effect=Effect.WRITE,
    title=translatable("Move or rename a file"),
    data=NAMES,
    preview=_preview_move,
    cue=r"\b(move|rename)\b|移[动到]|改名|重命名",
    seconds=FOLDER_SECONDS,
    keywords="organise put another folder 挪 改名 重命名 整理",
)
async def move_file(ctx: Context, path: Name, to: NewName) -> str:
    """Move or rename a file or a folder. To share it with the family or this group, move it to shared/."""
    change = await access.change_of(ctx, path, to)
    onto = change.onto or change.folder
    source, destination = await to_thread(previews.moving, change.folder, onto, path, to)
    paths, stays = await access.marked(ctx), not change.onto

    def is_relabelled(file: Path) -> bool:
        was, will_be = change.folder.name(file), onto.name(destination / file.relative_to(source))
        return not file.is_symlink() and (not stays or bool(paths.folders(was) and not paths.folders(will_be)))

    digests = await to_thread(_digests, source, is_relabelled)
    await access.carry(ctx, change.folder, source, digests, onto)
    await changes.run_in_flight(change, change.move, source, destination)
    return ctx.t("Moved {path} to {to}.", path=path, to=onto.name(destination))


def _digests(path: Path, wanted: Callable[[Path], bool]) -> dict[str, str]:
    return {file.relative_to(path.parent).as_posix(): version(file) for file in files_in(path) if wanted(file)}


@_copy_tool(
    effect=Effect.WRITE,
    title=translatable("Copy a file"),
    data=CONTENTS,
    preview=_preview_copy,
    cue=r"\b(copy|duplicate)\b|复制|拷贝",
    seconds=FOLDER_SECONDS,
    keywords="duplicate 一份 拷贝 副本",
)
async def copy_file(ctx: Context, path: Name, to: NewName) -> str:
    """Copy a file or a folder. To share it with the family or this group, copy it to shared/."""
    folder, change = await access.folder_of(ctx, path), await access.change_of(ctx, to)
    source, destination = await to_thread(previews.moving, folder, change.folder, path, to, True)
    async with access.building(change, destination) as staged:
        digests = await changes.run_in_flight(change, _copy, folder, source, staged)
        await access.carry(ctx, folder, source, digests, change.folder)
    return ctx.t("Copied {path} to {to}.", path=path, to=change.folder.name(destination))


def _copy(folder: Folder, source: Path, staged: Path) -> dict[str, str]:
    digests = {}
    if source.is_dir():
        staged.mkdir()
    for file in previews.bounded(folder, source):
        (copy := staged / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        write_whole(copy, data := folder.read(folder.name(file)))
        digests[file.relative_to(source.parent).as_posix()] = digest(data)
    return digests


@_change_tool(
    effect=Effect.IRREVERSIBLE,
    title=translatable("Delete a file"),
    data=CONTENTS,
    preview=_preview_delete,
    cue=r"\b(delete|remove|trash|rid of)\b|删",
    seconds=FOLDER_SECONDS,
    everyday=True,
    keywords="erase discard trash document note 删掉 清除 扔掉 文档 笔记",
)
async def delete_file(ctx: Context, path: Name) -> str:
    """Delete (remove) a file or a folder. It goes to the bin."""
    change = await access.change_of(ctx, path)
    await changes.run_in_flight(change, change.delete, previews.removing(change.folder, path))
    return ctx.t("Moved {path} to the bin. /undo brings it back.", path=path)


@tool(
    effect=Effect.READ,
    title=translatable("Send a file to this chat"),
    target="path",
    data=CONTENTS,
    preview=_preview_read,
    cue=r"\bsend me\b|发给?我",
    withheld_from=LOOKING_ONLY,
    everyday=True,
    keywords="share attachment give 下载 发给我 附件",
)
async def send_file(ctx: Context, path: Name) -> str:
    """Send one of the person's files to this chat, as a document to download."""
    folder = await access.folder_of(ctx, path)
    if not (data := await to_thread(folder.read, path)):
        raise Refusal("{path} is empty.", path=path)
    await access.send(ctx, Document(name=folder.locate(path).name, data=data))
    return ctx.t("Sent {path} to the chat.", path=path)


APP = App(
    "files",
    translatable("Files"),
    [list_files, read_file, write_file, edit_file, move_file, copy_file, delete_file, send_file],
    entities=[translatable("files"), translatable("folders")],
)
