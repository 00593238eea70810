"""One process among several on PostgreSQL. Each runs turns, and one leads: it polls, sends and keeps the time.

A process that loses the database gives up all its work as if it had crashed, and starts again from the rows.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from procrastinate.exceptions import ConnectorException

from agent import workers
from agent.workers import Workers
from core.database import UNAVAILABLE, Database
from core.lanes import Tasks, backoff, first_of
from core.stores import line
from core.stores.line import Line
from core.stores.postgres import Postgres, reason
from core.texts import Refusal

RESCAN = 3  # seconds
LONGEST_PAUSE = 3  # seconds between tries to connect
log = logging.getLogger(__name__)

Step = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Part:
    """What a process does beside running turns."""

    joining: Sequence[Step]  # each time that it connects
    lead: Callable[[], Coroutine[Any, Any, None]] | None  # once it is elected; a worker never is
    rescans: Sequence[Step]  # again and again while it leads, for what a dead process has left
    can_wait: bool  # to be elected


class Member:
    def __init__(self, db: Database, tasks: Tasks, converse: Callable[[int], asyncio.Task[None]]) -> None:
        assert isinstance(db.store, Postgres)
        self._db, self._store, self._tasks = db, db.store, tasks
        self.workers = Workers(db, db.store, converse)

    async def install(self) -> None:
        await self._db.run(workers.install)

    async def serve(self, part: Part, stop: asyncio.Event, grace: float) -> None:
        """Until `stop` is set, or the leader's work ends."""
        failures = 0
        while not stop.is_set():
            try:
                async with line.opened(self._db, self._store) as ours:
                    await ours.pulse(for_lead=bool(part.lead))
                    failures = 0
                    try:
                        await first_of(self._hold(ours, part), self._take_part(ours, part, stop, grace))
                        return
                    finally:
                        await self._tasks.cancel()
            except (*UNAVAILABLE, ConnectorException) as error:
                failures += 1
                cause = getattr(error, "orig", None) or error.__cause__ or error
                log.warning("the database is out of reach: %s; connecting again", reason(cause))
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), min(backoff(failures), LONGEST_PAUSE))

    async def _hold(self, ours: Line, part: Part) -> None:
        try:
            await ours.keep(for_lead=bool(part.lead))
        finally:
            # At once, since another process may be given the locks.
            self._db.leads = False
            await self._tasks.cancel()

    async def _take_part(self, ours: Line, part: Part, stop: asyncio.Event, grace: float) -> None:
        for step in part.joining:
            await step()
        await first_of(self.workers.work(grace), self._lead(ours, part), stop.wait())
        await self._tasks.drain(grace)

    async def _lead(self, ours: Line, part: Part) -> None:
        if not ours.elected.is_set():
            if not part.can_wait:
                raise Refusal("Another Nodbot leads on this database. Stop that one to chat in the terminal.")
            log.info("running turns%s", ", and standing by while another process leads" if part.lead else "")
        await ours.elected.wait()
        assert part.lead
        log.info("this process leads")
        self._db.leads = True
        await first_of(part.lead(), self._rescan(part))

    async def _rescan(self, part: Part) -> None:
        while True:
            await self.workers.rescue()
            await asyncio.sleep(RESCAN)
            for step in part.rescans:
                await step()
