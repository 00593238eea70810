"""One process among several on PostgreSQL. One leads: it takes events from the platforms, and keeps the time.

The others share the turns, and with them the handling of events and the sending, by shards. There is no queue: the rows
say what is to be done, a signal says when to look, and whoever gains a shard looks through all of it. A process that
loses the database gives up all its work as if it had crashed, and starts again from the rows.
"""

import asyncio
import itertools
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from agent import turns
from bot.ops.balancer import Balancer
from core import inbox, outbox
from core.background import BackgroundTasks, KeyedWorkers, Occasion, backoff, first_of
from core.channel import Channel, TryLater, WorksAnywhere
from core.db import coordination, guard
from core.db.coordination import PULSE, Coordinator
from core.db.database import UNAVAILABLE, Database, Transaction
from core.db.postgres import Postgres, reason
from core.db.shards import Work
from core.i18n import Refusal

RESCAN = 3  # seconds
QUICK_PULSE = 0.05  # seconds between the balancer's steps while shards are changing hands
LONGEST_PAUSE = 3  # seconds between tries to connect
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ProcessRole:
    """What a process does beside its part of the shards."""

    resume: Callable[[Occasion], Awaitable[None]]  # its background parts
    lead: Callable[[], Coroutine[Any, Any, None]] | None  # once it is elected; a worker never is
    can_wait: bool  # to be elected


class ClusterMember:
    """Takes part in an installation for as long as its database can be reached, and again when that is back."""

    def __init__(self, db: Database, tasks: BackgroundTasks, channels: Collection[Channel]) -> None:
        assert isinstance(db.store, Postgres)
        self._db = db
        self._store = db.store
        self._tasks = tasks
        self._portable = [channel for channel in channels if isinstance(channel, WorksAnywhere)]
        self._channel_names = [channel.name for channel in channels]
        self._offers_chats = len(self._portable) == len(channels)
        self._is_willing = False
        self._balancer: Balancer | None = None
        # Apart from the balancer, whose session would be ended if it waited as long as a busy database may make a scan.
        self._scans: KeyedWorkers[ProcessRole] = KeyedWorkers(tasks, lambda role: role.resume(Occasion.ASSIGNED))

    async def install(self) -> None:
        """Have the server check that each transaction holds the locks of what it writes."""
        await self._db.run(lambda tx: guard.install(tx.connection()))

    async def is_busy(self) -> bool:
        """Return whether shards are changing hands, or work waits that is another process's."""
        if not (self._balancer and self._balancer.is_settled):
            return True
        return await self._db.look(self._has_work_elsewhere)

    def _has_work_elsewhere(self, tx: Transaction) -> bool:
        for work, find in (Work.CHATS, inbox.lanes), (Work.TURNS, turns.with_work), (Work.CHATS, outbox.chats):
            if not all(self._db.shards.include(work, key) for key in find(tx)):
                return True
        return False

    async def serve(self, role: ProcessRole, stop: asyncio.Event, grace: float) -> None:
        """Run until `stop` is set, or the leader's work ends."""
        failures = 0
        while not stop.is_set():
            try:
                async with coordination.opened(self._db, self._store) as ours:
                    await ours.pulse(for_lead=bool(role.lead))
                    failures = 0
                    await first_of(self._hold(ours, role), self._take_part(ours, role, stop, grace))
                    return
            except UNAVAILABLE as error:
                failures += 1
                cause = getattr(error, "orig", None) or error
                log.warning("the database is out of reach: %s; connecting again", reason(cause))
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), min(backoff(failures), LONGEST_PAUSE))

    async def _hold(self, ours: Coordinator, role: ProcessRole) -> None:
        try:
            await ours.keep(for_lead=bool(role.lead))
        finally:
            await self._drop_work()  # at once, since another process may be given the locks

    async def _drop_work(self) -> None:
        self._db.leads = False
        self._db.shards.numbers.clear()
        self._balancer = None
        await self._tasks.cancel()

    async def _take_part(self, ours: Coordinator, role: ProcessRole, stop: asyncio.Event, grace: float) -> None:
        await role.resume(Occasion.CONNECTED)
        async with coordination.watched_connection(self._store) as connection:
            self._balancer = Balancer(self._db.shards, connection, grace, self._channel_names)
            try:
                await first_of(self._lead(ours, role), self._work_in_shards(self._balancer, ours, role), stop.wait())
                if not self._db.leads:  # work keeps coming from the leader, and more of it would only be cut short
                    self._db.shards.numbers.clear()
                await self._tasks.drain(grace)
            finally:
                await self._drop_work()

    async def _work_in_shards(self, balancer: Balancer, ours: Coordinator, role: ProcessRole) -> None:
        """Keep this process's part of the shards, and look through them when it gains some and every few seconds."""
        looked = time.monotonic()
        while True:
            has_gained = await balancer.balance(
                leads=ours.elected.is_set(), is_willing=self._is_willing, offers_chats=self._offers_chats
            )
            if has_gained or time.monotonic() - looked > RESCAN:
                looked = time.monotonic()
                self._scans.wake(role)
            if not has_gained:
                await asyncio.sleep(PULSE if balancer.is_settled else QUICK_PULSE)

    async def _lead(self, ours: Coordinator, role: ProcessRole) -> None:
        if not ours.elected.is_set():
            if not role.can_wait:
                raise Refusal("Another Nodbot leads on this database. Stop that one to chat in the terminal.")
            await first_of(self._get_ready(), ours.elected.wait())
            log.info("running turns%s", ", and standing by while another process leads" if role.lead else "")
        await ours.elected.wait()
        assert role.lead
        log.info("this process leads")
        self._db.leads = True
        await role.lead()

    async def _get_ready(self) -> None:
        """Learn from each platform what listening would have told this process, and then take work."""
        for channel in self._portable if self._offers_chats else ():
            for failures in itertools.count(1):
                try:
                    await channel.identify()
                    break
                except TryLater as delay:
                    log.warning("a platform does not answer: %s; trying again", delay)
                    await asyncio.sleep(backoff(failures))
        self._is_willing = True
