"""The webhook server on a free port of loopback."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

from bot import http
from core.settings import HttpSettings


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@asynccontextmanager
async def serving(webhooks):
    port = free_port()
    task = asyncio.create_task(http.serve(HttpSettings(port=port), webhooks))
    await asyncio.sleep(0)  # it binds in its first step
    assert not task.done(), task.exception()
    try:
        yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}/webhooks")
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
