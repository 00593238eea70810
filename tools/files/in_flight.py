"""A change runs on a thread, which a time limit cannot stop. Whatever comes next in that folder waits for it."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from tools.files.folder import Folder

T = TypeVar("T")
_running: dict[Path, asyncio.Future[Any]] = {}


async def run(folder: Folder, change: Callable[..., T], *arguments: object) -> T:
    await settled(folder)
    _running[folder.root] = running = asyncio.get_running_loop().run_in_executor(None, change, *arguments)
    running.add_done_callback(lambda _: _running.pop(folder.root))
    return await asyncio.shield(running)


async def settled(folder: Folder) -> None:
    while running := _running.get(folder.root):
        await asyncio.wait([running])
