"""The memory app: keeping and finding episodes. In a group, it sees the group's and nobody's own."""

from core.clock import stamp
from core.database import Transaction
from core.labels import Label
from core.texts import Refusal, clip, mark
from memory import episodes, search
from tools.spec import App, Context, Effect, Result, tool

HITS = 6


@tool(effect=Effect.READ, title=mark("Search memory"), target="query", personal=False, core=True)
async def recall(ctx: Context, query: str) -> Result:
    """Search earlier conversations and notes by keywords."""
    # The question being answered is an episode too, and would be its own best match.
    asked = search.Query(query, ctx.person.tz, HITS, unless=ctx.label.sources)
    found = [hit.episode for hit in await ctx.db.run(search.find, ctx.label.scope, asked)]
    lines = [f"[{stamp(e.at, ctx.person.tz)}] {e.speaker}: {clip(e.text, 1500)}" for e in found]
    label = Label(ctx.label.scope).joined(*(episode.label for episode in found))
    return Result.drawn_from("\n".join(lines) or ctx.t("Nothing was found."), label)


async def _drop(ctx: Context, text: str) -> str:
    await ctx.db.run(episodes.remove, ctx.label.scope, ctx.key)
    return ctx.t("Undone: that note is gone.")


@tool(effect=Effect.NOTE, title=mark("Keep a note"), target="text", inert=True, repeatable=True, undo=_drop, core=True)
async def remember(ctx: Context, text: str) -> str:
    """Keep something that the person wants remembered, as one full sentence."""
    if not text.strip():
        raise Refusal("Say what to remember.")

    def keep(tx: Transaction) -> None:
        if not episodes.by_key(tx, ctx.label.scope, ctx.key):
            episodes.add(tx, ctx.label, ctx.key, ctx.person.name, text, app="remember")

    await ctx.db.run(keep)
    return ctx.t("Remembered: {text}", text=clip(text, 200))


APP = App("memory", mark("Memory"), [recall, remember])
