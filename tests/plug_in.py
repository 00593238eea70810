"""A plug-in, written as a third party would, whose tools a test can watch and hold up."""

import asyncio

from nodbot import App, Context, Effect, Result, tool


class Post:
    def __init__(self):
        self.mailed, self.shredded, self.looking = [], [], 0
        self.entered, self.release = asyncio.Event(), asyncio.Event()
        self.release.set()

        @tool(effect=Effect.WRITE, title="Mail a letter", target="to", sends_out=True)
        async def mail(ctx: Context, to: str, body: str = "") -> str:
            """Mail a letter."""
            self.mailed.append(to)
            self.entered.set()
            await self.release.wait()
            return "Mailed."

        @tool(effect=Effect.IRREVERSIBLE, target="what", seconds=0.05)
        async def shred(ctx: Context, what: str) -> str:
            """Shred a letter."""
            self.shredded.append(what)
            await self.release.wait()
            return "Shredded."

        @tool(effect=Effect.READ, target="box")
        async def look(ctx: Context, box: str) -> Result:
            """Look in a letter box. It answers only once two looks are under way."""
            self.looking += 1
            if self.looking == 2:
                self.entered.set()
            await self.entered.wait()
            return Result(f"a letter in {box}", outside=True)

        @tool(effect=Effect.READ)
        async def jam(ctx: Context) -> str:
            """Break."""
            raise RuntimeError("paper jam")

        self.app = App("post", "Post", [mail, shred, look, jam])
