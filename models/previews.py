"""Showing an answer while it grows."""

import asyncio
from collections.abc import Callable

from models.types import OnText

INTERVAL = 0.05


class Previews:
    """Cleaning reads the whole text, so it runs on a timer and not for each chunk. A quick answer costs nothing."""

    def __init__(self, on_text: OnText) -> None:
        self._on_text = on_text
        self._shown = ""
        self._timer: asyncio.TimerHandle | None = None

    def soon(self, visible: Callable[[], str]) -> None:
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(INTERVAL, lambda: self.show(visible()))

    def show(self, text: str) -> None:
        self.stop()
        if text != self._shown:
            self._shown = text
            self._on_text(text)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
