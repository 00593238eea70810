"""A process's link to the others on PostgreSQL: it receives their signals, and tries to become the leader."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import psycopg
from pydantic_core import from_json

from core.db.database import Database
from core.db.postgres import CHANNEL, FROZEN, RUNNING, Postgres, lock_number, reason
from core.db.store import DatabaseOutage

PULSE = 1.0  # seconds between tries for the lead, and between signs of life


class Coordinator:
    """Works on one connection. Once `elected` is set, this process leads for as long as that connection lasts."""

    def __init__(self, db: Database, store: Postgres, connection: psycopg.AsyncConnection[Any]) -> None:
        self._db = db
        self._store = store
        self._connection = connection
        self.elected = asyncio.Event()

    async def pulse(self, for_lead: bool) -> None:
        """Give a sign of life, and with `for_lead` try for the lead.

        It raises if any of this process's locks may have passed to another.
        """
        await self._store.locks.check()
        if not for_lead or self.elected.is_set():
            await self._connection.execute("SELECT 1")
            return
        attempt = await self._connection.execute(f"SELECT 1 WHERE pg_try_advisory_lock({lock_number('lead')})")
        if await attempt.fetchone():
            self.elected.set()

    async def keep(self, for_lead: bool) -> None:
        """Pass on the other processes' signals, with a pulse every second. It ends only by raising."""
        while True:
            async for note in self._connection.notifies(timeout=PULSE):
                process, topic, key = from_json(note.payload)
                if process != self._store.process:
                    self._db.hear([(topic, key)], is_own=False)
            await self.pulse(for_lead)


@asynccontextmanager
async def opened(db: Database, store: Postgres) -> AsyncIterator[Coordinator]:
    """Connect, and give a Coordinator.

    Signals sent before this were missed, so the caller looks through the rows again.
    """
    try:
        async with watched_connection(store) as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            await connection.execute(f"SELECT pg_advisory_lock_shared({RUNNING})")
            yield Coordinator(db, store, connection)
    finally:
        store.locks.renew()


@asynccontextmanager
async def watched_connection(store: Postgres) -> AsyncIterator[psycopg.AsyncConnection[Any]]:
    """Give a connection that the server ends, with its locks, once it has been silent as long as a frozen process."""
    try:
        async with await store.connect_async() as connection:
            await connection.execute(f"SET idle_session_timeout = '{FROZEN}s'")
            yield connection
    except psycopg.Error as error:
        raise DatabaseOutage(Exception(reason(error))) from None
