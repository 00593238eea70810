"""The webhook server on a free port of loopback."""

import asyncio
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

from bot import http
from core.settings import HttpSettings
from tests.ports import free_port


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
