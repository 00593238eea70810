"""The database: every transaction is a plain function, run on one thread."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from typing import Any, Concatenate, ParamSpec, TypeVar

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, String, TypeDecorator, event
from sqlalchemy.exc import OperationalError
from sqlmodel import SQLModel, create_engine

from core.home import Home
from core.keys import Keys
from core.session import QuickSession, Row
from core.settings import Settings

P = ParamSpec("P")
T = TypeVar("T")
__all__ = ["UNAVAILABLE", "Database", "Row", "Transaction", "choice"]
UNAVAILABLE = sqlite3.OperationalError, OperationalError  # locked, or the disk is full
log = logging.getLogger(__name__)

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


class _Choice(TypeDecorator[StrEnum]):
    impl = String
    cache_ok = True

    def __init__(self, among: type[StrEnum]) -> None:
        super().__init__()
        self.among = among

    def process_result_value(self, value: str | None, dialect: object) -> StrEnum | None:
        return None if value is None else self.among(value)


def choice(among: type[StrEnum]) -> Any:
    """A column's type for an enum. It is plain text, so a new member needs no migration."""
    return _Choice(among)


class Transaction(QuickSession):
    def __init__(self, db: "Database", connection: Connection | None = None) -> None:
        super().__init__(connection or db.connection, expire_on_commit=False)
        self.home, self.keys, self.settings = db.home, db.keys, db.settings
        self.signals: dict[tuple[str, Hashable], None] = {}

    def signal(self, topic: str, key: Hashable = None) -> None:
        """Wake whoever listens to a topic, once this transaction has committed."""
        self.signals[topic, key] = None


class Database:
    def __init__(self, home: Home, settings: Settings, *, read_only: bool = False) -> None:
        self.home, self.settings, self.keys = home, settings, Keys.load(home)
        self.engine = _engine(home, "BEGIN" if read_only else "BEGIN IMMEDIATE")
        self.connection = self.engine.connect()
        self._thread = ThreadPoolExecutor(1, "database")
        self._listeners: dict[str, list[Callable[[Any], object]]] = defaultdict(list)

    def on(self, topic: str, listener: Callable[[Any], object]) -> None:
        self._listeners[topic].append(listener)

    async def run(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `work` in a transaction of its own. Its signals are sent even if the caller is cancelled."""
        return await self._transact("FULL", lambda tx: work(tx, *args, **kwargs))

    async def jot(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `run`, without waiting for the disk. It survives kill -9, and a power cut once a later `run` has.

        For work on the strength of which nothing leaves the process.
        """
        return await self._transact("NORMAL", lambda tx: work(tx, *args, **kwargs))

    async def _transact(self, synchronous: str, work: Callable[[Transaction], T]) -> T:
        loop = asyncio.get_running_loop()

        def transact() -> T:
            self.connection.connection.cursor().execute(f"PRAGMA synchronous={synchronous}")
            with Transaction(self) as tx, tx.begin():
                result = work(tx)
            if tx.signals:
                loop.call_soon_threadsafe(self._notify, list(tx.signals))
            return result

        return await loop.run_in_executor(self._thread, transact)

    async def read(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a long read on a connection and a thread of its own, so that nobody waits for it."""

        def look() -> T:
            engine = _engine(self.home, "BEGIN")
            try:
                with engine.connect() as connection, Transaction(self, connection) as tx:
                    return work(tx, *args, **kwargs)
            finally:
                engine.dispose()

        return await asyncio.to_thread(look)

    async def compact(self) -> None:
        """Write the file anew and empty its log, so that neither holds what was deleted."""

        def rewrite() -> None:
            cursor = self.connection.connection.cursor()
            cursor.execute("PRAGMA synchronous=FULL")
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if cursor.fetchall()[0][0]:
                raise sqlite3.OperationalError("another process is reading the log")

        await asyncio.get_running_loop().run_in_executor(self._thread, rewrite)

    def close(self) -> None:
        self._listeners.clear()
        self._thread.shutdown()
        self.connection.close()
        self.engine.dispose()

    def _notify(self, signals: list[tuple[str, Hashable]]) -> None:
        for topic, key in signals:
            for listener in self._listeners[topic]:
                try:
                    listener(key)
                except Exception:
                    log.exception("a listener to %s failed", topic)


def _engine(home: Home, begin: str) -> Engine:
    if not home.database.exists():  # closing any descriptor of the file would drop this process's locks on it
        home.database.touch(mode=0o600)
    # Statements hold people's words, and errors are logged.
    engine = create_engine(
        URL.create("sqlite", database=str(home.database)),
        hide_parameters=True,
        json_serializer=lambda value: to_json(value).decode(),
        json_deserializer=from_json,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None
        for pragma in "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON":
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        # A reader that later writes fails at once if another process wrote meanwhile, so writers lock first.
        connection.connection.cursor().execute(begin)

    return engine
