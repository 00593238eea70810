"""Presses whose callback is still open. Its reply carries the toast, and undoes any update made before it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from core.messages import Incoming, Press

TOAST_SECONDS = 2.0  # of the 3 that Feishu allows
SETTLE_SECONDS = 0.3  # for the reply to get there


@dataclass(eq=False)
class Callback:
    press: Press | None
    message: str
    toast: str = ""
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    settled: asyncio.Event = field(default_factory=asyncio.Event)


class Callbacks:
    def __init__(self) -> None:
        self._open: set[Callback] = set()

    @contextmanager
    def opened(self, incoming: Incoming) -> Iterator[Callback]:
        """From before the press is stored until its reply is ready to leave."""
        callback, loop = Callback(incoming.press, incoming.message), asyncio.get_running_loop()
        self._open.add(callback)
        loop.call_later(TOAST_SECONDS, callback.answered.set)
        try:
            yield callback
        finally:
            loop.call_later(SETTLE_SECONDS, self._settle, callback)

    def answer(self, press: Press, toast: str) -> None:
        for callback in self._open:
            if callback.press and callback.press.id == press.id:
                callback.toast = toast
                callback.answered.set()

    async def settled(self, message: str) -> None:
        """Wait until this message may be updated."""
        while callback := next((callback for callback in self._open if callback.message == message), None):
            await callback.settled.wait()

    def _settle(self, callback: Callback) -> None:
        self._open.remove(callback)
        callback.settled.set()
