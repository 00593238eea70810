"""How far a long call has got, said seldom enough for a platform's limits."""

import time

from tools.spec import Context

EVERY = 5  # seconds; a call that is quicker says nothing


class Progress:
    """A group may see it, so it names no file."""

    def __init__(self, ctx: Context) -> None:
        self._ctx, self._last, self._has_spoken = ctx, time.monotonic(), False

    async def tell(self, text: str, *, last: bool = False) -> None:
        if self._has_spoken if last else time.monotonic() - self._last >= EVERY:
            self._last, self._has_spoken = time.monotonic(), True
            await self._ctx.report(text)
