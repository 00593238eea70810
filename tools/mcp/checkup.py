"""The MCP servers, for `nodbot doctor`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from core.home import Home
from core.settings import Settings
from core.texts import Translator, clip
from tools.mcp import listing
from tools.mcp.listing import Lost
from tools.mcp.server import folder_of, session_class

Verdict = tuple[bool | None, str]  # whether it works, or None for advice


async def examine(home: Home, settings: Settings, t: Translator) -> list[Verdict]:
    """Start or reach each server and list its tools. Nothing is called or stored."""
    return await asyncio.gather(*(_examine(name, home, settings, t) for name in settings.mcp))


async def _examine(name: str, home: Home, settings: Settings, t: Translator) -> Verdict:
    with TemporaryDirectory() as spare:
        folder = folder_of(home, name)
        session = (await session_class())(settings.mcp[name], folder if folder.exists() else Path(spare), lambda: None)
        try:
            offers = await session.tools()
        except Lost as lost:
            reason = clip(settings.scrub(str(lost)), 300)
            return False, t("The MCP server {server} cannot be reached: {reason}", server=name, reason=reason)
        finally:
            await session.close()
    count = len(listing.usable(offers, settings.scrub))
    told = t("The MCP server {server} answers. Tools: {count}.", server=name, count=count)
    if count < len(offers):
        return None, f"{told} " + t("Others are left out: too many, too large or named twice.")
    return bool(count) or None, told
