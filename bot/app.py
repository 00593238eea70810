"""Wiring: lists the apps that ship, builds the parts, resumes what was unfinished, and runs until told to stop."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from agent import checks, jobs, privacy, provenance, tools, watches
from agent.engine import Engine
from agent.forget import app as forgetting
from agent.forget import cloud_companies
from agent.forget.erase import Sweeper
from agent.responder import Responder
from agent.team import app as team
from agent.team import limits, meetings, member_messages, workflow_runs
from agent.upkeep.scheduler import UpkeepScheduler
from agent.upkeep.summaries import Summaries
from bot.backups import automatic
from bot.backups.automatic import Backups
from bot.backups.copies import PlainCopies
from bot.ops.audit_check import AuditCheck
from bot.ops.notices import OutageNotices
from bot.ops.retention import cleanups
from confirmations import approvals, audit
from confirmations.gate import Gate
from core.background import BackgroundTasks, Duty, Occasion, Resumable, Timer, first_of
from core.channel import Channel, Webhook
from core.clock import now
from core.db import lifecycle
from core.db.database import Database
from core.delivery import OutboxSender
from core.home import Home
from core.people import CONSOLE
from core.settings import Settings
from handlers import admission, command_tools, reminder_delivery
from handlers.catch_up import catch_up
from handlers.member_names import NameLookup
from handlers.revocations import Revoker
from handlers.router import Router
from memory.search import semantic
from models import embeddings
from models.gateway import ModelGateway
from tools.api import App
from tools.apps import connect, files, lists, manual, memory, phone, reminders
from tools.apps import settings as own_settings
from tools.apps.assignments import app as assignments
from tools.apps.calendar import app as calendar
from tools.apps.calendar import entries
from tools.apps.code import app as code
from tools.apps.documents import app as documents
from tools.apps.feishu import app as feishu
from tools.apps.mail import app as mail
from tools.apps.mcp.app import McpServers
from tools.apps.notion import app as notion
from tools.apps.skills import app as skills
from tools.apps.tables import app as tables
from tools.apps.web import app as web
from tools.registry import ToolRegistry

if TYPE_CHECKING:
    from bot.ops.cluster import ClusterMember

# Tools are offered to a model in this order.
APPS = [
    files.APP,
    reminders.APP,
    assignments.APP,
    member_messages.APP,
    lists.APP,
    replace(memory.APP, tools=[*memory.APP.tools, catch_up]),  # it can send a command's card, so it is a handler
    forgetting.APP,
    documents.APP,
    tables.APP,
    code.APP,
    web.APP,
    mail.APP,
    calendar.APP,
    meetings.APP,
    feishu.APP,
    notion.APP,
    phone.APP,
    skills.APP,
    own_settings.APP,
    manual.APP,
    command_tools.APP,
    tools.APP,
    tools.AGENTS,
    team.APP,
    team.PLANS,
    team.TASK,
    jobs.APP,
    watches.APP,
    privacy.APP,
    connect.APP,
]
GRACE = 3  # seconds for replies and tools in flight at a stop

lifecycle.mark_complete()  # the imports above reach every table and every hook


def build_registry(plug_ins: Iterable[App] = ()) -> ToolRegistry:
    """Return the apps that ship, and after them the plug-ins."""
    registry = ToolRegistry(APPS)
    registry.add_plug_ins(plug_ins)
    return registry


class Nodbot:
    """The running program: all its parts, wired together."""

    def __init__(self, db: Database, channels: Sequence[Channel], apps: Sequence[App] = ()) -> None:
        self.db = db
        self.tasks = tasks = BackgroundTasks()
        self.gateway = ModelGateway(db)
        self.watch = OutageNotices(db)
        self.channels = {channel.name: channel for channel in channels}
        if db.settings.http.console:
            from bot.console.channel import ConsoleChannel

            self.channels[CONSOLE] = ConsoleChannel(db)
        self.registry = build_registry(apps)
        self.router = Router(db, tasks, self.registry, self.channels)
        self.servers = McpServers(db, tasks, self.registry)
        self._upkeep = UpkeepScheduler(db, tasks, self.gateway)
        self._backups = Backups(db, tasks, db.settings.backup) if db.settings.backup else None
        search = None
        if db.settings.embedder:
            search = semantic.SemanticSearch(db, tasks, embeddings.Embedder(db.settings.embedder))
        gate = Gate(
            db,
            tasks,
            self.registry,
            gateway=self.gateway,
            search=search,
            channels=self.channels,
            given=provenance.given_before,
            reading=provenance.reading_before,
        )
        self.engine = Engine(
            db,
            tasks,
            gate,
            channels=self.channels,
            new_responder=partial(Responder, db, self.gateway, self.registry, search),
            checks=[
                checks.card_withdrawn,
                privacy.consent_denied,
                partial(checks.tools_replied, self.registry),
                checks.repeated_call,
                checks.step_limit,
                partial(limits.chain_budget, self.registry),
                privacy.private_data,
            ],
            after_turn=[Summaries(db, tasks, self.gateway).after_turn, self._upkeep.after_turn],
        )
        # In the order that they resume. The MCP servers come before the gate, so that a stored card finds its tool.
        self._background: list[tuple[Resumable | None, Occasion]] = [
            (self.servers, Occasion.CONNECTED),
            (search, Occasion.CONNECTED),
            (gate.reads, Occasion.CONNECTED),
            (team.TaskRunner(db, tasks, self.registry, self.channels), Occasion.ELECTED),
            (Revoker(db, tasks, self.registry), Occasion.ELECTED),  # before the sweeper erases what it reads
            (Sweeper(db, tasks), Occasion.ELECTED),
            (OutboxSender(db, tasks, self.channels), Occasion.ASSIGNED),
            (gate, Occasion.ASSIGNED),
            (self.router, Occasion.ASSIGNED),
            (self.engine, Occasion.ASSIGNED),
            (self._upkeep, Occasion.ASSIGNED),
            (NameLookup(db, tasks, self.channels), Occasion.ELECTED),
            (PlainCopies(db, tasks), Occasion.ELECTED),
            (AuditCheck(db, tasks), Occasion.ELECTED),
        ]
        self.member: ClusterMember | None = None
        if db.is_shared:
            from bot.ops import cluster

            self.member = cluster.ClusterMember(db, tasks, self.channels.values())

    async def serve(self, stop: asyncio.Event, *, as_worker: bool = False) -> None:
        """Run until `stop` is set or a channel ends. Whatever is unfinished then is in the database."""
        webhooks = {name: channel.webhook for name, channel in self.channels.items() if channel.webhook}
        if self.db.settings.http.phone:
            from handlers.phone import Forwarded

            webhooks["phone"] = Forwarded(self.db)
        beside = [self.watch.keep()]
        if (webhooks or self.db.settings.http.console) and not as_worker:
            beside.append(self._serve_http(webhooks))
        if address := self.db.settings.http.monitored_at:
            from bot.ops import monitor

            beside.append(monitor.serve(self.db, *address))
        self.tasks.spawn(self.gateway.warm_up())
        if self.member:
            from bot.ops.cluster import ProcessRole

            role = ProcessRole(
                resume=self._resume, lead=None if as_worker else self._lead, can_wait="terminal" not in self.channels
            )
            await first_of(self.member.serve(role, stop, GRACE), *beside)
        else:
            await first_of(self._run_alone(), *beside, stop.wait())
            await self.tasks.drain(GRACE)

    async def idle(self) -> None:
        """Wait until there is nothing more to do."""
        await self.tasks.drain()
        while self.member and (await self.member.is_busy() or self.tasks.are_busy):
            await asyncio.sleep(0.01)
            await self.tasks.drain()

    async def close(self) -> None:
        """Cancel what still runs, and close every connection but the database's."""
        await self.tasks.close()
        closing = [channel.close() for channel in self.channels.values()]
        await asyncio.gather(self.gateway.close(), self.servers.close(), *closing)

    async def _serve_http(self, webhooks: Mapping[str, Webhook]) -> None:
        from bot import http

        site = None
        if self.db.settings.http.console:
            from bot.console.site import ConsoleSite

            site = ConsoleSite(self.db, self.registry, self.channels)
        await http.serve(self.db.settings.http, webhooks, site)

    async def _resume(self, occasion: Occasion) -> None:
        for part, occasions in self._background:
            if part and occasion & occasions:
                await part.resume()

    async def _run_alone(self) -> None:
        await self._resume(Occasion.CONNECTED)
        await self._lead(Occasion.ELECTED | Occasion.ASSIGNED)

    async def _lead(self, occasion: Occasion = Occasion.ELECTED) -> None:
        """Do what one process does for the whole installation: listen to the channels, and keep time."""
        await self._resume(occasion)
        timer = Timer(self.db, self._duties(), cleanups(self.db))
        listening = [channel.listen(self.router.accept) for channel in self.channels.values()]
        await first_of(*listening, timer.run())

    def _duties(self) -> list[Duty]:
        start_job = partial(workflow_runs.start_job, self.registry)
        deliver = partial(reminder_delivery.deliver_due, now(), start_job)
        duties: list[Duty] = [deliver, approvals.expire, self._upkeep.plan, team.watch_time, entries.alert_due]
        if self._backups:
            duties.append(self._backups.watch_time)
        return duties


@asynccontextmanager
async def opened(
    home: Home, settings: Settings, channels: Sequence[Channel], apps: Sequence[App] = (), *, as_worker: bool = False
) -> AsyncIterator[Nodbot]:
    """Open and upgrade the database, bring its people in line with the config, and yield the program."""
    db = Database(home, settings)
    try:
        automatic.upgrade_with_copy(db)
        await audit.keep_head(db)
        if not as_worker:
            await db.run(admission.follow_config)
            running = [channel.name for channel in channels]
            if settings.http.console:
                running.append(CONSOLE)
            await db.run(admission.follow_channels, running)
            await db.run(cloud_companies.follow_config)
        nodbot = Nodbot(db, channels, apps)
        try:
            if nodbot.member:
                await nodbot.member.install()
            yield nodbot
        finally:
            await nodbot.close()
            await db.drain()
    finally:
        db.close()
