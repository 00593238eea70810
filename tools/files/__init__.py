"""The files app: a person's own folder, and nothing beyond it."""

from asyncio import to_thread
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated

from core import outbox
from core.clock import stamp
from core.decoding import Decoded, decode
from core.messages import Document, Outgoing
from core.texts import Refusal, mark, storable
from tools.files import in_flight, origins, previews
from tools.files.changes import Change
from tools.files.folder import Folder, digest
from tools.spec import App, Context, Effect, Preview, Result, tool

NAMES, CONTENTS = mark("file names"), mark("file contents")
Name = Annotated[str, "relative, like notes.txt"]


async def _folder(ctx: Context) -> Folder:
    folder = Folder.of(ctx.db.home, ctx.person.id, ctx.db.settings.limits)
    await in_flight.settled(folder)
    return folder


async def _change(ctx: Context) -> Change:
    return Change(await _folder(ctx), ctx.key)


async def _happened(ctx: Context, **_: object) -> bool:
    return await to_thread((await _change(ctx)).happened)


async def _undo(ctx: Context, path: str, **_: object) -> str:
    change, t = await _change(ctx), ctx.t
    undone = await in_flight.run(change.folder, change.undo, path)
    if undone.back_as:
        said = t(
            "Undone: the earlier {path} is back as {name}. Something newer has its place, and I left that alone.",
            path=undone.name,
            name=undone.back_as,
        )
    else:
        said = t("Undone: the last change to {path}.", path=undone.name)
    return said + (t(" It has changed since the move, and keeps those changes.") if undone.changed else "")


async def _preview_read(ctx: Context, path: str) -> Preview:
    folder = await _folder(ctx)
    target = folder.locate(path)
    return Preview(folder.name(target), area=folder.area(target))


async def _preview_write(ctx: Context, path: str, content: str, append: bool) -> Preview:
    return await to_thread(previews.of_write, await _folder(ctx), ctx.t, path, content, append)


async def _preview_move(ctx: Context, path: str, to: str) -> Preview:
    return await to_thread(previews.of_move, await _folder(ctx), path, to)


async def _preview_delete(ctx: Context, path: str) -> Preview:
    return await to_thread(previews.of_delete, await _folder(ctx), ctx.t, path)


_changes = {"target": "path", "happened": _happened, "undo": _undo}


@tool(effect=Effect.READ, title=mark("List files"), target="path", data=NAMES, preview=_preview_read, core=True)
async def list_files(ctx: Context, path: str = ".") -> Result:
    """List the person's files, or those in one folder."""
    lines = await to_thread(_listing, ctx, await _folder(ctx), path)
    outside = await ctx.db.run(origins.names_an_upload, ctx.person.scope, lines)
    return Result("\n".join(lines.values()) or ctx.t("There are no files here."), outside=outside)


def _listing(ctx: Context, folder: Folder, path: str) -> dict[str, str]:
    found = folder.existing(path)
    lines = {}
    for entry in sorted(found.iterdir()) if found.is_dir() else [found]:
        facts, name = entry.lstat(), storable(folder.name(entry))
        changed = stamp(datetime.fromtimestamp(facts.st_mtime, UTC), ctx.person.tz)
        lines[entry.name] = f"{name}/" if entry.is_dir() else f"{name} ({facts.st_size:,} bytes, {changed})"
    return lines


@tool(effect=Effect.READ, title=mark("Read a file"), target="path", data=CONTENTS, preview=_preview_read, core=True)
async def read_file(ctx: Context, path: Name) -> Result:
    """Read one of the person's text files."""
    folder = await _folder(ctx)

    def read() -> tuple[Decoded, str]:
        data = folder.read(path)
        return decode(data, path), digest(data)

    saved, content = await to_thread(read)
    label = await ctx.db.run(origins.label, ctx.person.scope, content)
    text = saved.text or ctx.t("{path} is empty.", path=path)
    if saved.in_doubt:
        doubt = ctx.t("[Read as {encoding}, which is a guess. Some characters may be wrong.]", encoding=saved.encoding)
        text = f"{doubt}\n{text}"
    return Result.drawn_from(text, label)


@tool(effect=Effect.WRITE, title=mark("Write a file"), data=CONTENTS, preview=_preview_write, core=True, **_changes)
async def write_file(ctx: Context, path: Name, content: str, append: bool = False) -> str:
    """Save text in one of the person's files. With append, add it to the end."""
    change = await _change(ctx)
    plan = await to_thread(previews.writing, change.folder, path, content, append)
    label = replace(ctx.label, scope=ctx.person.scope)
    if append and plan.old:
        label = label.joined(await ctx.db.run(origins.label, label.scope, digest(plan.old)))
    await ctx.db.run(origins.note, digest(plan.new), label)
    await in_flight.run(change.folder, change.write, plan.path, plan.new)
    return ctx.t("Saved {path}.", path=change.folder.name(plan.path))


@tool(effect=Effect.WRITE, title=mark("Move or rename a file"), data=NAMES, preview=_preview_move, **_changes)
async def move_file(ctx: Context, path: Name, to: Annotated[str, "a new name, or a folder ending in /"]) -> str:
    """Move or rename a file or a folder."""
    change = await _change(ctx)
    source, destination = previews.moving(change.folder, path, to)
    await in_flight.run(change.folder, change.move, source, destination)
    return ctx.t("Moved {path} to {to}.", path=path, to=change.folder.name(destination))


@tool(effect=Effect.IRREVERSIBLE, title=mark("Delete a file"), data=CONTENTS, preview=_preview_delete, **_changes)
async def delete_file(ctx: Context, path: Name) -> str:
    """Delete (remove) a file or a folder. It goes to the bin."""
    change = await _change(ctx)
    await in_flight.run(change.folder, change.delete, previews.removing(change.folder, path))
    return ctx.t("Moved {path} to the bin. /undo brings it back.", path=path)


@tool(effect=Effect.READ, title=mark("Send a file to this chat"), target="path", data=CONTENTS, preview=_preview_read)
async def send_file(ctx: Context, path: Name) -> str:
    """Send one of the person's files to this chat, as a document to download."""
    folder = await _folder(ctx)
    if not (data := await to_thread(folder.read, path)):
        raise Refusal("{path} is empty.", path=path)
    message = Outgoing.of(file=Document(name=folder.locate(path).name, data=data))
    await ctx.db.run(outbox.send_once, ctx.person, ctx.place, message, f"action:{ctx.key}")
    return ctx.t("Sent {path} to the chat.", path=path)


APP = App("files", mark("Files"), [list_files, read_file, write_file, move_file, delete_file, send_file])
