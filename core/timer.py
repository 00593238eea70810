"""The one loop that watches the time."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

from core.clock import now
from core.database import Database, Transaction

RESET = "timer"
# A sleeping machine stops the event loop's clock, so the wall clock is read again at least this often.
LONGEST_NAP = 15.0

Duty = Callable[[Transaction], datetime | None]
log = logging.getLogger(__name__)


async def keep_time(db: Database, duties: Sequence[Duty]) -> None:
    """Run each duty again and again. A duty does what is due, and may say when it next has work."""
    reset = asyncio.Event()
    stop_listening = db.on(RESET, lambda _: reset.set())
    try:
        await _keep(db, duties, reset)
    finally:
        stop_listening()


async def _keep(db: Database, duties: Sequence[Duty], reset: asyncio.Event) -> None:
    while True:
        reset.clear()
        nap = LONGEST_NAP
        for duty in duties:
            try:
                if upcoming := await db.run(duty):
                    nap = min(nap, (upcoming - now()).total_seconds())
            except Exception:
                log.exception("a timed duty failed and will be tried again")
        with suppress(TimeoutError):
            async with asyncio.timeout(max(nap, 0)):
                await reset.wait()
