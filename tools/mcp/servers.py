"""The configured MCP servers, each as an app."""

import asyncio
from typing import TYPE_CHECKING

from core.database import Database, Heard
from core.lanes import Lanes, Tasks
from tools.mcp import catalogue
from tools.toolbox import Toolbox

if TYPE_CHECKING:
    from tools.mcp.server import Server


class Servers:
    def __init__(self, db: Database, tasks: Tasks, toolbox: Toolbox) -> None:
        self._db, self._toolbox = db, toolbox
        self._servers: dict[str, Server] = {}
        self._watching = Tasks()  # endless, so a stop must not wait for them
        db.on(catalogue.CLASSED, Lanes(tasks, self._reload).poke, Heard.BY_ALL)

    async def resume(self) -> None:
        """Before the gate's, so that a stored card finds its tool. No server is waited for."""
        if not self._db.settings.mcp or self._db.settings.offline:
            return
        if self._servers:  # the database is back
            await asyncio.gather(*map(self._reload, self._servers))
            return
        from tools.mcp.server import Server

        await self._db.run(catalogue.drop_unconfigured)
        self._servers = {name: Server(name, self._db, self._toolbox) for name in self._db.settings.mcp}
        try:
            await asyncio.gather(*map(self._reload, self._servers))
        finally:
            for server in self._servers.values():
                self._watching.spawn(server.watch())

    async def close(self) -> None:
        await self._watching.close()
        await asyncio.gather(*(server.close() for server in self._servers.values()))

    async def _reload(self, name: str) -> None:
        if server := self._servers.get(name):
            await server.reload()
