"""The configured MCP servers, each as an app, and their check for `nodbot doctor`.

A server's session is made anew after each fault, and its app is kept in step with what it lists.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from core.background import BackgroundTasks, KeyedWorkers
from core.db.database import Audience, Database
from core.home import Home
from core.i18n import Refusal, Translator, clip
from core.settings import Settings
from models.types import Json
from tools import accounts
from tools.api import App
from tools.apps.mcp import adapter, catalogue, workplace
from tools.apps.mcp.catalogue import Listed, Lost, OfferedTool, SignedOut
from tools.apps.mcp.sign_in import McpSignIn
from tools.oauth.errors import sign_in_again
from tools.registry import ToolRegistry

if TYPE_CHECKING:
    from mcp_types import CallToolResult

    from tools.apps.mcp.client import Session

LOOK_EVERY = 600  # seconds; not every server announces a change
REST = 1  # after each look, as a server may announce changes without end
log = logging.getLogger(__name__)
Verdict = tuple[bool | None, str]  # whether it works, or None for advice


class McpServers:
    def __init__(self, db: Database, tasks: BackgroundTasks, registry: ToolRegistry) -> None:
        self._db, self._registry = db, registry
        self._servers: dict[str, McpServer] = {}
        self._watching = BackgroundTasks()  # endless, so a stop must not wait for them
        db.on(catalogue.CLASSED, KeyedWorkers(tasks, self._reload).wake, Audience.BY_ALL)
        db.on(accounts.CHANGED, self._signed_in, Audience.BY_ALL)

    async def resume(self) -> None:
        """Before the gate's, so that a stored card finds its tool. No server is waited for."""
        if not self._db.settings.mcp or self._db.settings.offline:
            return
        if self._servers:  # the database is back
            await asyncio.gather(*map(self._reload, self._servers))
            return

        await self._db.run(catalogue.drop_unconfigured)
        self._servers = {name: McpServer(name, self._db, self._registry) for name in self._db.settings.mcp}
        try:
            await asyncio.gather(*map(self._reload, self._servers))
        finally:
            for server in self._servers.values():
                self._watching.spawn(server.watch())

    async def close(self) -> None:
        await self._watching.close()
        await asyncio.gather(*(server.close() for server in self._servers.values()))

    def _signed_in(self, service: str) -> None:
        for server in self._servers.values():
            if server.sign_in and server.sign_in.service.name == service:
                server.look_soon()

    async def _reload(self, name: str) -> None:
        if server := self._servers.get(name):
            await server.reload()


@dataclass(frozen=True, kw_only=True)
class ServerApp(App):
    trouble: str  # why the server cannot be reached, for the owner


def folder_of(home: Home, name: str) -> "workplace.ServerFolder":
    return workplace.ServerFolder(home.path / "mcp" / name, home.path)


async def session_class() -> "type[Session]":
    """Importing the SDK takes about a second."""
    found: type[Session] = (await asyncio.to_thread(import_module, "tools.apps.mcp.client")).Session
    return found


class McpServer:
    def __init__(self, name: str, db: Database, registry: ToolRegistry) -> None:
        self._name, self._db, self._registry = name, db, registry
        self._session: Session | None = None
        self._offers: list[OfferedTool] | None = None  # as last stored
        self._listed: dict[str, Listed] = {}
        self._trouble = ""
        self._looking, self._changed = asyncio.Lock(), asyncio.Event()
        self.sign_in = McpSignIn(name) if db.settings.mcp[name].oauth else None

    def look_soon(self) -> None:
        """Have the tools listed anew."""
        self._changed.set()

    async def reload(self) -> None:
        """Put the stored tools into the registry."""
        rows = await self._db.run(catalogue.of_server, self._name)
        name, others = f"mcp.{self._name}", set(self._registry.names) - set(self._listed)
        self._listed = {row.name: row for row in rows if row.name not in others}  # a plug-in's since
        tools = [adapter.make_tool(row, self, self._db.settings) for row in self._listed.values()]
        needs = [self.sign_in.service] if self.sign_in else []
        app = ServerApp(name, f"MCP: {self._name}", tools, needs=needs, resource=name, trouble=self._trouble)
        self._registry.put(app)

    async def watch(self) -> None:
        failures = 0
        while True:
            self._changed.clear()
            try:
                await self._look()
                failures = 0
            except Lost:
                failures += 1
            except Exception:
                log.exception("the tools of the MCP server %s could not be stored", self._name)
            await asyncio.sleep(REST)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(5 * failures**2, LOOK_EVERY) or LOOK_EVERY):
                    await self._changed.wait()

    async def current(self, name: str, person_id: int) -> Listed:
        """Return a tool as the server lists it now. Raises Refusal."""
        try:
            if self.sign_in:
                await self._check_own_listing(self.sign_in, name, person_id)
            else:
                await self._look()
        except Lost:
            raise Refusal(
                "The server {server} cannot be reached, so nothing was done. The owner sees why in /mcp.",
                server=self._name,
            ) from None
        if name not in self._listed:
            raise Refusal("The server {server} no longer has {tool}.", server=self._name, tool=name)
        return self._listed[name]

    async def call(self, called: str, arguments: Json, person_id: int) -> "CallToolResult":
        """Never made twice."""
        try:
            if self.sign_in:
                async with self._session_of(self.sign_in, person_id) as session:
                    return await session.call(called, arguments)
            assert self._session, "a call follows a look"
            return await self._session.call(called, arguments)
        except Lost:
            log.warning("the MCP server %s broke off a call", self._name)  # its reason may quote the call
            raise

    async def list_apart(self, person_id: int) -> list[OfferedTool]:
        """Return the tools that one person is offered, in a session of its own. Nothing is stored. Raises Refusal."""
        try:
            if not self.sign_in:
                return await _list_once(self._name, self._db.home, self._db.settings)
            async with self._session_of(self.sign_in, person_id) as session:
                return await session.tools()
        except Lost as lost:
            raise Refusal(
                "The MCP server {server} cannot be reached: {reason}", server=self._name, reason=self._reason(lost)
            ) from None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _look(self) -> None:
        async with self._looking:
            try:
                offers = await self._list()
            except Lost as lost:
                if (trouble := self._reason(lost)) != self._trouble:
                    log.warning("the MCP server %s cannot be reached: %s", self._name, trouble)
                    self._trouble = trouble
                    await self.reload()
                raise
            if offers != self._offers or self._trouble:
                self._offers, self._trouble = None, ""  # in case this is cut short
                fit = await asyncio.to_thread(catalogue.usable, offers, self._db.settings.scrub)
                await self._db.run(catalogue.follow, self._name, fit, self._registry.names)
                await self.reload()
                self._offers = offers

    async def _list(self) -> list[OfferedTool]:
        """A session may have gone stale unnoticed, so a failure on an old one is tried again on a new one."""
        if self.sign_in:
            return await self._list_signed_in(self.sign_in)
        if self._session and not self._session.is_over:
            is_old = self._session.is_ready
            try:
                return await self._session.tools()
            except Lost:
                if not is_old:
                    raise
        await self.close()
        settings, folder = self._db.settings.mcp[self._name], folder_of(self._db.home, self._name)
        self._session = (await session_class())(settings, folder, on_change=self._changed.set)
        return await self._session.tools()

    @asynccontextmanager
    async def _session_of(self, sign_in: McpSignIn, person_id: int) -> AsyncIterator["Session"]:
        """Give a session with one person's token. It is closed after use, so nothing in it can reach another."""
        auth = await (await sign_in.authoriser(self._db.settings)).auth_of(self._db, person_id)
        settings = self._db.settings.mcp[self._name]
        session = (await session_class())(settings, folder_of(self._db.home, self._name), auth=auth)
        try:
            yield session
        except SignedOut:
            raise sign_in_again(self._name, sign_in.service.name) from None
        finally:
            await session.close()

    async def _list_signed_in(self, sign_in: McpSignIn) -> list[OfferedTool]:
        """Return the tools that the server offers the first person whose sign-in works, the owner before all."""
        reason = f"nobody is signed in (/connect {sign_in.service.name})"
        for person_id in await self._db.run(sign_in.people):
            try:
                async with self._session_of(sign_in, person_id) as session:
                    return await session.tools()
            except Refusal as refusal:
                reason = str(refusal)
        raise Lost(reason)

    async def _check_own_listing(self, sign_in: McpSignIn, name: str, person_id: int) -> None:
        """Refuse unless the server offers this person the very tool that is stored, and may be classed."""
        async with self._session_of(sign_in, person_id) as session:
            offers = await session.tools()
        own = {each.fingerprint for each in await asyncio.to_thread(catalogue.usable, offers, self._db.settings.scrub)}
        if name not in self._listed or self._listed[name].fingerprint not in own:
            await self._look()
        if name in self._listed and self._listed[name].fingerprint not in own:
            raise Refusal("The server {server} does not offer {tool} to your account.", server=self._name, tool=name)

    def _reason(self, lost: Lost) -> str:
        return clip(self._db.settings.scrub(str(lost)), 300)


async def examine(home: Home, settings: Settings, t: Translator) -> list[Verdict]:
    """Start or reach each server and list its tools. Nothing is called or stored."""
    return await asyncio.gather(*(_examine(name, home, settings, t) for name in settings.mcp))


async def _list_once(name: str, home: Home, settings: Settings) -> list[OfferedTool]:
    """Start or reach a server that needs no sign-in, and return its tools. Raises Lost."""
    with TemporaryDirectory() as spare:
        folder = folder_of(home, name)
        if not folder.kept.exists():
            folder = workplace.ServerFolder(Path(spare), home.path)
        session = (await session_class())(settings.mcp[name], folder)
        try:
            return await session.tools()
        finally:
            await session.close()


async def _examine(name: str, home: Home, settings: Settings, t: Translator) -> Verdict:
    if settings.mcp[name].oauth:
        return await _examine_sign_in(McpSignIn(name), settings, t)
    try:
        offers = await _list_once(name, home, settings)
    except Lost as lost:
        reason = clip(settings.scrub(str(lost)), 300)
        return False, t("The MCP server {server} cannot be reached: {reason}", server=name, reason=reason)
    count = len(catalogue.usable(offers, settings.scrub))
    told = t("The MCP server {server} answers. Tools: {count}.", server=name, count=count)
    if count < len(offers):
        return None, f"{told} " + t("Others are left out: too many, too large or named twice.")
    return bool(count) or None, told


async def _examine_sign_in(sign_in: McpSignIn, settings: Settings, t: Translator) -> Verdict:
    try:
        await (await sign_in.authoriser(settings)).check()
    except Refusal as refusal:
        return False, t(
            "The MCP server {server} cannot be reached: {reason}", server=sign_in.server, reason=refusal.told(t)
        )
    told = t(
        "The MCP server {server} answers. Each person signs in with /connect {service}.",
        server=sign_in.server,
        service=sign_in.service.name,
    )
    return True, told
