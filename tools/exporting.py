"""The tool behind /export."""

from asyncio import to_thread
from collections.abc import Iterable, Iterator

from core import outbox, people
from core.messages import Document, Outgoing
from core.texts import Refusal, mark
from memory import exporting
from tools.files import origins
from tools.files.folder import digest
from tools.spec import Context, Effect, tool

PART = 20 * 2**20  # bytes, which every platform takes


@tool(effect=Effect.READ, title=mark("Export memory"), seconds=600)
async def export_memory(ctx: Context) -> str:
    """Send the person all of their memory in their direct chat, as Markdown and JSON Lines."""
    memory = await ctx.db.read(exporting.read, ctx.person)
    if not (memory.facts or memory.lessons or memory.episodes):
        raise Refusal("I remember nothing of you yet.")
    place = people.direct(ctx.person) if ctx.place.group else ctx.place
    for suffix, lines in ("md", exporting.markdown(memory)), ("jsonl", exporting.json_lines(memory)):
        for number, data in enumerate(await to_thread(list, _parts(lines)), 1):
            file = Document(name=f"memory{f'-{number}' if number > 1 else ''}.{suffix}", data=data)
            if any(each.private for each in (*memory.facts, *memory.lessons, *memory.episodes)):
                await ctx.db.run(origins.make_private, ctx.person.scope, [digest(data)])  # in case it is sent back
            await ctx.db.run(
                outbox.send_once, ctx.person, place, Outgoing.of(file=file), f"action:{ctx.key}:{file.name}"
            )
    return ctx.t("Your memory is exported. `nodbot memory import` takes the .jsonl file again.")


def _parts(lines: Iterable[str]) -> Iterator[bytes]:
    part = bytearray()
    for line in map(str.encode, lines):
        if part and len(part) + len(line) > PART:
            yield bytes(part)
            part.clear()
        part += line
    yield bytes(part)
