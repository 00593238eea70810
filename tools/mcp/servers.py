"""The configured MCP servers, each as an app."""

from core.database import Database
from core.lanes import Tasks
from tools.toolbox import Toolbox


class Servers:
    def __init__(self, db: Database, tasks: Tasks, toolbox: Toolbox) -> None:
        self._db, self._tasks, self._toolbox = db, tasks, toolbox

    async def resume(self) -> None:
        """Before the gate's, so that a stored card finds its tool."""

    async def close(self) -> None:
        pass
