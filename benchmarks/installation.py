"""Real `nodbot` processes on a home of their own, between the stand-ins for Telegram and a model."""

import asyncio
import json
import os
import signal
import sqlite3
import sys
import tempfile
from collections import Counter, defaultdict, deque
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import replace
from pathlib import Path

import aiohttp
import psutil
import tomlkit

from tests.ports import free_port
from tests.servers import postgres_server
from tests.standins.model import ModelServer
from tests.standins.telegram import TOKEN, Message, TelegramServer

ROOT = Path(__file__).parents[1]
NODBOT = Path(sys.executable).with_name("nodbot")
FIRST_PERSON = 100_000  # a Telegram id, and the owner's


class Phones(TelegramServer):
    """Hands each person their messages as they were when sent, and keeps no list of requests."""

    def __init__(self):
        super().__init__()
        self.requests, self.drafts = deque(maxlen=0), deque(maxlen=0)
        self.phones = defaultdict(asyncio.Queue)

    def _send(self, call):
        before, answer = len(self.messages), super()._send(call)
        for message in self.messages[before:]:
            self.phones[message.chat].put_nowait(replace(message))
        return answer

    async def next(self, person) -> Message:
        return await self.phones[person].get()


class Process:
    def __init__(self, site, command):
        self.site, self.command, self.port, self.running = site, command, free_port(), None

    async def start(self):
        with self.site.log.open("ab") as log:
            env = self.site.env | {"NODBOT_MONITOR": f"127.0.0.1:{self.port}"}
            self.running = await asyncio.create_subprocess_exec(NODBOT, self.command, env=env, stdout=log, stderr=log)

    async def end(self, how):
        with suppress(ProcessLookupError):
            self.running.send_signal(how)
        return await self.running.wait()

    async def get(self, path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}{path}") as response:
            response.raise_for_status()
            return await response.text()

    async def ready(self):
        while True:
            assert self.running.returncode is None, f"it ended by itself:\n{self.site.log.read_text()[-3000:]}"
            with suppress(aiohttp.ClientError):
                return await self.get("/readyz")
            await asyncio.sleep(0.1)


class Installation:
    def __init__(self, folder, tg, model, postgres):
        self.home, self.log, self.tg, self.model, self.postgres = folder / "home", folder / "log", tg, model, postgres
        paths = [str(folder), str(ROOT)]
        self.env = os.environ | {"NODBOT_HOME": str(self.home), "PYTHONPATH": os.pathsep.join(paths)}
        self.processes = []

    def configure(self, people, database_port):
        accounts = [f"telegram:{FIRST_PERSON + number}" for number in range(people)]
        config = {"database": f"postgresql://boss@127.0.0.1:{database_port}/postgres"} if self.postgres else {}
        config |= {
            "owner": accounts[0],
            "members": accounts[1:],
            "telegram": {"token": TOKEN, "api_base": self.tg.url},
            "models": {"main": {"model": "openai/scripted", "api_base": self.model.url, "tier": "cloud"}},
        }
        self.home.mkdir()
        (self.home / "config.toml").write_text(tomlkit.dumps(config))

    def plug_in(self, app):
        (package := self.home.with_name("plug_in-1.dist-info")).mkdir()
        (package / "METADATA").write_text("Name: plug-in\nVersion: 1\n")
        (package / "entry_points.txt").write_text(f"[nodbot.apps]\nplug_in = {app}\n")

    async def start(self, *commands):
        """All at once, as a Compose file does."""
        for command in commands:
            self.processes.append(process := Process(self, command))
            await process.start()
        await self.ready()

    async def ready(self):
        for process in self.processes:
            await process.ready()

    async def backlog(self):
        """Events, turns and letters that are unfinished."""
        lines = (await self.processes[0].get("/metrics")).splitlines()
        counts = [
            float(line.split()[-1]) for line in lines if line.startswith("nodbot_backlog{") and "appr" not in line
        ]
        return len(self.tg.updates) + (sum(counts) if counts else 1)

    def megabytes(self):
        return [round(psutil.Process(each.running.pid).memory_info().rss / 2**20) for each in self.processes]

    async def database_outage(self, seconds):
        """PostgreSQL crashes and recovers. SQLite's file is locked by another program."""
        if self.postgres:
            await asyncio.to_thread(self.postgres.stop, signal.SIGQUIT)
            await asyncio.sleep(seconds)
            await asyncio.to_thread(self.postgres.start)
            return
        with closing(sqlite3.connect(self.home / "nodbot.db", timeout=60, check_same_thread=False)) as other:
            await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(5 + seconds)  # the bot waits 5 s for a lock before it fails

    async def chain_is_intact(self):
        verifying = await asyncio.create_subprocess_exec(NODBOT, "audit", "verify", env=self.env)
        return await verifying.wait() == 0

    def errors(self):
        """What was logged as an error, by kind."""
        records = (json.loads(line) for line in self.log.read_text().splitlines() if line.startswith('{"time"'))
        return Counter(f"{r['logger']}: {r.get('error') or r['message']}" for r in records if r["level"] == "error")


@asynccontextmanager
async def slow_link(port, milliseconds):
    """Give the port of a relay to this one. It is a process, so that a busy benchmark adds no delay of its own."""
    command = sys.executable, "-m", "benchmarks.relay", str(port), str(milliseconds)
    relay = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, cwd=ROOT)
    try:
        yield int(await relay.stdout.readline())
    finally:
        relay.kill()
        await relay.wait()


@asynccontextmanager
async def installed(people, on_postgres, delay=0):
    """`delay` is in milliseconds, for each round trip to PostgreSQL."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(postgres_server(durable=True)) if on_postgres else None
        tg, model = await stack.enter_async_context(Phones()), await stack.enter_async_context(ModelServer())
        model.upkeep = ModelServer()
        for server in model, model.upkeep:
            server.requests, server.headers = deque(maxlen=0), deque(maxlen=0)
        site = Installation(folder, tg, model, postgres)
        port = postgres.port if postgres else None
        if delay:
            port = await stack.enter_async_context(slow_link(port, delay))
        site.configure(people, port)
        try:
            yield site
        finally:
            for process in site.processes:
                await process.end(signal.SIGKILL)
