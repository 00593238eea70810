"""Waiting for something to happen on a platform's stand-in."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any


class Watched:
    messages: list[Any]
    violations: list[str]
    _changed: asyncio.Event

    async def until(self, probe: Callable[[], Any], what: str = "the condition", timeout: float = 20) -> Any:
        """The first true value of `probe`, which may also look at things outside this server."""
        deadline = time.perf_counter() + timeout
        while not (value := probe()):
            assert time.perf_counter() < deadline, f"never happened: {what}\n{self.messages[-5:]}\n{self.violations}"
            await self._change(0.02)
        return value

    async def wait(self, chat: int | str, text="", button: str | None = None, since=0, timeout: float = 20) -> Any:
        """The first message from `messages[since]` on that holds this text and such a button."""

        def found() -> Any:
            there = (m for m in self.messages[since:] if m.chat == chat and not m.deleted and text in m.text)
            return next((m for m in there if button is None or m.button(button)), None)

        return await self.until(found, f"a message in {chat} with text {text!r} and button {button!r}", timeout)

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _change(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()
