"""A plug-in for the fault run, whose tool cannot tell afterwards whether it ran. Each run leaves a line."""

import asyncio

from nodbot import App, Context, Effect, tool


@tool(effect=Effect.IRREVERSIBLE, target="name")
async def stamp(ctx: Context, name: str) -> str:
    """Stamp a form."""
    with (ctx.db.home.path / "stamps" / name).open("a") as form:
        form.write("line\n")
    await asyncio.sleep(0.2)  # as if for a server's answer, which is when a crash leaves the outcome unknown
    return "Stamped."


APP = App("stamps", "Stamps", [stamp])
