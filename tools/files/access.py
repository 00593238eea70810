"""How the tools of any app reach a person's files: with their labels, and so that a change can be undone."""

from asyncio import to_thread
from dataclasses import replace

from core import outbox
from core.labels import Label, ids_in
from core.messages import Document, Outgoing
from core.people import Place
from tools.files import in_flight, origins
from tools.files.changes import Change
from tools.files.folder import Folder, digest, is_shared
from tools.spec import Context


async def read(ctx: Context, path: str) -> tuple[bytes, Label]:
    folder = await folder_of(ctx, path)
    data = await to_thread(folder.read, path)
    return data, await ctx.db.run(origins.label_for, ctx.person, folder.scope, await to_thread(digest, data))


async def send(ctx: Context, file: Document, number: int = 0) -> None:
    """To the chat of the call, and once however often the call is run. Its files are numbered."""
    await ctx.db.run(outbox.send_once, ctx.person, ctx.place, Outgoing.of(file=file), f"action:{ctx.key}:{number}")


async def folder_of(ctx: Context, path: str) -> Folder:
    home, limits = ctx.db.home, ctx.db.settings.limits
    if ctx.place.group and is_shared(path):
        folder = Folder.of_group(home, ctx.place.chat_id, limits)
    else:
        folder = Folder.of(home, ctx.person.id, limits)
    await in_flight.settled(folder)
    return folder


async def change_of(ctx: Context, path: str, to: str | None = None) -> Change:
    folder, onto = await folder_of(ctx, path), await folder_of(ctx, path if to is None else to)
    return Change(folder, ctx.key, None if onto == folder else onto)


def label_in(ctx: Context, folder: Folder) -> Label:
    """For what a call puts there. A group's folder knows who that was."""
    return Label(folder.scope, sources=(ctx.person.scope,) if folder.is_shared else ()).joined(ctx.label)


async def happened(ctx: Context, path: str, to: str | None = None, **_: object) -> bool:
    return await to_thread((await change_of(ctx, path, to)).happened)


async def undo(ctx: Context, path: str, to: str | None = None, **_: object) -> str:
    # /undo answers in the direct chat. The change's label says in which group it was made.
    for chat_id in ids_in([ctx.label.scope], "group"):
        ctx = replace(ctx, place=Place(chat_id, group=True))
    change, t = await change_of(ctx, path, to), ctx.t
    undone = await in_flight.run(change, change.undo, path)
    if undone.back_as:
        said = t(
            "Undone: the earlier {path} is back as {name}. Something newer has its place, and I left that alone.",
            path=undone.name,
            name=undone.back_as,
        )
    else:
        said = t("Undone: the last change to {path}.", path=undone.name)
    return said + (t(" It has changed since the move, and keeps those changes.") if undone.changed else "")
