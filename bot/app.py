"""Wiring: builds the parts, resumes what was unfinished, and runs until told to stop."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from agent import given, jobs, release
from agent.engine import Engine
from agent.forgetting.erasing import Sweeper
from agent.team import conductor, runs
from bot.apps import toolbox_of
from bot.backups import copies
from bot.backups.scheduled import Backups
from bot.operation.notices import Watch
from bot.operation.retention import EXPIRIES
from confirmations import approvals, audit
from confirmations.gate import Gate
from core.channel import Channel
from core.clock import now
from core.courier import Courier
from core.database import Database
from core.home import Home
from core.lanes import Tasks
from core.settings import Settings
from core.timer import Duty, keep_time
from handlers import reminding, roster
from handlers.forwarded import Forwarded
from handlers.router import Router
from memory.search import Meaning
from models.door import Door
from models.embedder import Embedder
from tools import connecting
from tools.files.changes import empty_bins
from tools.mcp.servers import Servers
from tools.spec import App

TIDY_EVERY = 3600
GRACE = 3  # seconds for replies and tools in flight at a stop
log = logging.getLogger(__name__)


class Nodbot:
    def __init__(self, db: Database, channels: Sequence[Channel], apps: Sequence[App] = ()) -> None:
        self.db, self.tasks, self.door = db, Tasks(), Door(db)
        self.watch = Watch(db)
        self.channels = {channel.name: channel for channel in channels}
        meaning = Meaning(db, self.tasks, Embedder(db.settings.embedder)) if db.settings.embedder else None
        self.toolbox = toolbox_of(self.door, meaning, apps)
        self.toolbox.add(jobs.APP)
        self.toolbox.add(release.APP)
        self.toolbox.add(connecting.app(self.toolbox))
        gate = Gate(db, self.tasks, self.toolbox, self.door.window, given.before)
        self.engine = Engine(db, self.tasks, self.door, gate, self.toolbox, self.channels, meaning)
        self.router = Router(db, self.tasks, self.toolbox, self.channels)
        courier, sweeper = Courier(db, self.tasks, self.channels), Sweeper(db, self.tasks)
        team = conductor.Conductor(db, self.tasks, self.toolbox, self.channels)
        self.servers = Servers(db, self.tasks, self.toolbox)
        parts = courier, self.servers, gate, team, self.engine, self.router, sweeper, meaning
        self._resumes = [part.resume for part in parts if part]

    async def serve(self, stop: asyncio.Event) -> None:
        """Run until `stop` is set or a channel ends. Whatever is unfinished then is in the database."""
        for resume in self._resumes:
            await resume()
        deliver = partial(reminding.deliver_due, now(), partial(runs.start_job, self.toolbox))
        duties: list[Duty] = [deliver, approvals.expire, self.engine.keeper.plan, conductor.watch_time]
        if plan := self.db.settings.backup:
            duties.append(Backups(self.db, self.tasks, plan).watch_time)
        listening = [channel.listen(self.router.accept) for channel in self.channels.values()]
        webhooks = {name: channel.webhook for name, channel in self.channels.items() if channel.webhook}
        if self.db.settings.http.phone:
            webhooks["phone"] = Forwarded(self.db)
        if webhooks:
            from bot import http

            listening.append(http.serve(self.db.settings.http, webhooks))
        if address := self.db.settings.http.monitored_at:
            from bot.operation import monitor

            listening.append(monitor.serve(self.db, *address))
        listening.append(self.watch.keep())
        loops = [
            asyncio.create_task(work) for work in (*listening, keep_time(self.db, duties), self._tidy(), stop.wait())
        ]
        self.tasks.spawn(self.door.warm_up())
        try:
            done, _ = await asyncio.wait(loops, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in loops:
                task.cancel()
            await asyncio.gather(*loops, return_exceptions=True)
        await self.tasks.drain(GRACE)
        for task in done:
            task.result()

    async def close(self) -> None:
        await self.tasks.close()
        await asyncio.gather(
            self.door.close(), self.servers.close(), *(channel.close() for channel in self.channels.values())
        )

    async def _tidy(self) -> None:
        while True:
            await asyncio.sleep(60)
            try:
                for expire in EXPIRIES:
                    await self.db.run(expire)
                await asyncio.to_thread(empty_bins, self.db.home, self.db.settings.limits)
                await asyncio.to_thread(copies.expire, self.db.home)
            except Exception:
                log.exception("tidying failed and will be tried again")
            await asyncio.sleep(TIDY_EVERY)


@asynccontextmanager
async def opened(
    home: Home, settings: Settings, channels: Sequence[Channel], apps: Sequence[App] = ()
) -> AsyncIterator[Nodbot]:
    db = Database(home, settings)
    try:
        copies.upgrade(db)
        await audit.keep_head(db)
        await db.run(roster.follow_config)
        await db.run(roster.follow_channels, [channel.name for channel in channels])
        nodbot = Nodbot(db, channels, apps)
        try:
            yield nodbot
        finally:
            await nodbot.close()
    finally:
        db.close()
