"""The store that keeps the rows on a PostgreSQL server.

Its writers take the advisory locks that `core.db.locks` describes. The adapters make it hold and return values as
SQLite does, so that one set of statements serves both.
"""

import asyncio
import logging
import re
import secrets
import time
import timeit
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    asynccontextmanager,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import lru_cache, partial
from hashlib import blake2b
from typing import Any

import psycopg
from psycopg import pq, sql
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.types.json import set_json_dumps, set_json_loads
from pydantic_core import to_json
from sqlalchemy import Connection, Engine, ForeignKeyConstraint, Integer, NullPool, String, create_engine, event
from sqlalchemy.exc import DatabaseError, DBAPIError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.schema import CreateColumn
from sqlalchemy.sql.functions import Function

from core.db import guard
from core.db.locks import ALONE, HeldLocks, LockNames
from core.db.store import ENGINE_OPTIONS, Conflict, DatabaseOutage, Signal
from core.i18n import Refusal
from core.settings.apps import DatabaseSettings

FIRST_PAUSE = 0.005  # seconds between tries for a lock
LONGEST_PAUSE = 0.25
CHANNEL = "nodbot"
FROZEN = 15  # seconds of silence after which a process loses a transaction's locks, its shards and the lead
PREPARED = 300  # statements that a connection keeps planned
# A process notices that it is cut off well before the server gives its locks to another.
_CLIENT_OPTIONS = {
    "connect_timeout": 5,
    "keepalives_idle": 4,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
_SERVER_OPTIONS = """SET TIME ZONE 'UTC'; SET jit = off; SET tcp_user_timeout = '25s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"""
log = logging.getLogger(__name__)


class _TextDumper(Dumper):
    def dump(self, obj: str) -> bytes:
        """Encode text, replacing NUL, which PostgreSQL cannot hold."""
        return obj.replace("\0", "\ufffd").encode()


class _SumLoader(Loader):
    def load(self, data: Buffer) -> int | float:
        """Read a decimal as a plain number, since that is how a sum of integers comes."""
        written = bytes(data)
        return float(written) if b"." in written else int(written)


def adapt(connection: psycopg.Connection[Any]) -> None:
    """Make a connection take and return text, sums and JSON as SQLite does."""
    connection.adapters.register_dumper(str, _TextDumper)
    connection.adapters.register_loader("numeric", _SumLoader)
    set_json_dumps(ENGINE_OPTIONS["json_serializer"], connection)
    set_json_loads(ENGINE_OPTIONS["json_deserializer"], connection)


@compiles(Integer, "postgresql")
def _wide(*_: object, **__: object) -> str:
    return "BIGINT"


@compiles(Function, "postgresql")
def _narrow(element: Function[Any], compiler: Any, **options: object) -> str:
    """Reading the schema, as a migration may, calls two functions that take no BIGINT."""
    if element.name in ("generate_subscripts", "pg_get_indexdef") and len(element.clauses) > 1:
        first, number, *rest = (compiler.process(each, **options) for each in element.clauses)
        return f"pg_catalog.{element.name}({', '.join([first, f'CAST({number} AS int)', *rest])})"
    return str(compiler.visit_function(element, **options))


@compiles(CreateColumn, "postgresql")
def _column(element: CreateColumn, compiler: Any, **options: object) -> str:
    """Text is ordered by its bytes, whatever the server's locale."""
    written: str = compiler.visit_create_column(element, **options)
    if isinstance(element.element.type, String):
        return re.sub(r" VARCHAR(\(\d+\))?", r'\g<0> COLLATE "C"', written, count=1)
    return written.replace(" SERIAL", " BIGSERIAL", 1)


@compiles(ForeignKeyConstraint, "postgresql")
def _deferrable(element: ForeignKeyConstraint, compiler: Any, **options: object) -> str:
    """So that a copy can bring rows in any order."""
    return f"{compiler.visit_foreign_key_constraint(element, **options)} DEFERRABLE"


def lock_number(name: str) -> int:
    """Return the number by which PostgreSQL knows the advisory lock of this name."""
    return int.from_bytes(blake2b(f"nodbot {name}".encode(), digest_size=7).digest())


class Locks:
    """Named locks between processes.

    They last as long as their connection, so a dead process holds none. A frozen process keeps its own: it may wake in
    the middle of an action, which must not have run again meanwhile.
    """

    def __init__(self, connect: Callable[[], psycopg.Connection[Any]]) -> None:
        self._connect = connect
        self._connection: psycopg.Connection[Any] | None = None
        # One thread keeps a release behind its try, however the caller is cancelled.
        self._thread = ThreadPoolExecutor(1, "locks")

    @asynccontextmanager
    async def hold(self, name: str) -> AsyncIterator[None]:
        """Wait for a lock, and hold it until the block ends."""
        key = lock_number(name)
        pause = FIRST_PAUSE
        held_on: list[psycopg.Connection[Any]] = []

        def take() -> None:
            if self._ask(f"SELECT pg_try_advisory_lock({key})") and self._connection:
                held_on.append(self._connection)

        def release() -> None:
            for connection in held_on:
                with suppress(psycopg.Error):  # it went with the connection
                    connection.execute(f"SELECT pg_advisory_unlock({key})")

        try:
            await asyncio.wrap_future(self._thread.submit(take))
            while not held_on:
                pause = min(pause * 2, LONGEST_PAUSE)
                await asyncio.sleep(pause)
                await asyncio.wrap_future(self._thread.submit(take))
            yield
        finally:
            with suppress(RuntimeError):  # closed
                self._thread.submit(release)

    async def check(self) -> None:
        """Raise if the locks are lost, and go on doing so until `renew`."""
        await asyncio.wrap_future(self._thread.submit(self._ask, "SELECT true"))

    def renew(self) -> None:
        """Drop the connection, so that the next lock opens a new one. All work under a lock must have been given up."""
        self._thread.submit(self._drop)

    def close(self) -> None:
        """Release every lock, for good."""
        self.renew()
        self._thread.shutdown()

    def _ask(self, statement: str) -> bool:
        try:
            self._connection = self._connection or self._connect()
            return bool(self._connection.execute(statement).fetchall()[0][0])
        except psycopg.Error as error:
            raise DatabaseOutage(error) from None

    def _drop(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


RUNNING = lock_number("running")  # every process shares it, which keeps a restore and an upgrade out
_EVERYONE = lock_number("write")  # whoever takes other locks shares this one
_WRITE = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({_EVERYONE})"
_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
# The read's first query fixes what it sees. It is all one message, so that no frozen process can keep the lock.
_SETTLED_READ = f"BEGIN; SELECT pg_advisory_lock({_EVERYONE}); COMMIT; {_READ}; SELECT pg_advisory_unlock({_EVERYONE})"
_LIMITED = f"; SET LOCAL idle_in_transaction_session_timeout = '{FROZEN}s'"
_CONFLICTS = psycopg.errors.SerializationFailure, psycopg.errors.DeadlockDetected, psycopg.errors.LockNotAvailable


@lru_cache(4096)
def _begin_with(names: LockNames) -> str:
    """Return the statements that begin a transaction with these locks. Taken in one order, they cannot deadlock."""
    if names == ALONE:
        return _WRITE
    if not names:
        return f"BEGIN ISOLATION LEVEL REPEATABLE READ; {_note_held(names)}"
    taken = ", ".join(f"pg_advisory_xact_lock({lock_number(name)})" for name in sorted(names))
    shared = f"pg_advisory_xact_lock_shared({_EVERYONE})"
    return f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT {shared}, {taken}; {_note_held(names)}"


def _note_held(names: LockNames) -> str:
    return f"SET LOCAL {guard.HELD} = {sql.quote('|' + '|'.join(names) + '|')}"


class Postgres:
    """A `Store` that several processes can share."""

    def __init__(self, server: DatabaseSettings) -> None:
        self.name = server.address
        self.round_trip = 0.0
        self.process = secrets.token_hex(4)  # by which it knows its own signals
        try:
            stated = conninfo_to_dict(server.address, password=server.password or None, client_encoding="UTF8")
        except psycopg.ProgrammingError as error:
            raise Refusal(
                "The database {name} cannot be reached: {reason}", name=self.name, reason=reason(error)
            ) from None
        self.conninfo = make_conninfo(make_conninfo("", application_name="nodbot", **_CLIENT_OPTIONS), **stated)
        self.writer = self._engine(_WRITE)
        self.reader = self._engine(_READ)
        self.locks = Locks(self.connect)

    def connect(self) -> psycopg.Connection[Any]:
        """Open a connection of the driver's, outside SQLAlchemy."""
        connection = psycopg.connect(self.conninfo, autocommit=True)
        connection.execute(_SERVER_OPTIONS)
        return connection

    async def connect_async(self) -> psycopg.AsyncConnection[Any]:
        """Open an asynchronous connection of the driver's."""
        connection = await psycopg.AsyncConnection.connect(self.conninfo, autocommit=True)
        await connection.execute(_SERVER_OPTIONS)
        return connection

    def wait_until_up(self) -> None:
        """Wait for a server that starts after the program. One that answers and refuses us is not waited for."""
        while pq.PGconn.ping(self.conninfo.encode()) in (pq.Ping.NO_RESPONSE, pq.Ping.REJECT):
            log.warning("the database %s does not answer; trying again", self.name)
            time.sleep(2)

    def open(self, read_only: bool) -> Connection:
        """Return a new connection. Raises Refusal if the server is out of reach, too old or not in UTF8."""
        try:
            connection = (self.reader if read_only else self.writer).connect()
        except DBAPIError as error:
            raise Refusal(
                "The database {name} cannot be reached: {reason}", name=self.name, reason=reason(error.orig or error)
            ) from None
        server = _driver(connection).info
        if server.server_version < 140000 or server.parameter_status("server_encoding") != "UTF8":
            connection.close()
            raise Refusal(
                "The database {name} must be on PostgreSQL 14 or later, with the encoding UTF8.", name=self.name
            )
        with self.reading(connection):
            self.round_trip = min(timeit.repeat(partial(_driver(connection).execute, "SELECT 1"), repeat=5, number=1))
        return connection

    @contextmanager
    def writing(self, connection: Connection, durable: bool, locks: HeldLocks) -> Iterator[None]:
        """Run a transaction, reconnecting first if need be. One that is not `durable` does not wait for the disk.

        The locks that the guard finds missing are added to `locks.missing`.
        """

        def note(notice: psycopg.errors.Diagnostic) -> None:
            if notice.sqlstate == guard.MISSING:
                locks.missing.add(str(notice.message_primary))

        with self.reading(connection):
            if not connection.invalidated and _was_closed(_driver(connection)):
                connection.invalidate()
            driver = _driver(connection)
            unsynced = "" if durable else "; SET LOCAL synchronous_commit = off"
            begin = _READ if connection.engine is self.reader else _begin_with(locks.names)
            connection.info["begin"] = begin + _LIMITED + unsynced
            driver.add_notice_handler(note)
            try:
                yield
            finally:
                driver.remove_notice_handler(note)
                if not connection.invalidated:
                    del connection.info["begin"]

    def try_locks(self, connection: Connection, held: LockNames, more: LockNames) -> bool:
        """Take more locks if they are free. Waiting for them out of their order could deadlock."""
        tries = " AND ".join(f"pg_try_advisory_xact_lock({lock_number(name)})" for name in more)
        cursor = _driver(connection).execute(f"SELECT {tries}; {_note_held(held | more)}", prepare=False)
        return bool(cursor.fetchone()[0])

    def settle(self, connection: Connection) -> None:
        """Have a reader's next transaction wait for the writers that are under way, and begin before any other."""
        connection.info["begin"] = _SETTLED_READ

    @contextmanager
    def reading(self, connection: Connection) -> Iterator[None]:
        """Give the driver's errors their common form, since prepared statements bypass SQLAlchemy."""
        try:
            yield
        except (psycopg.Error, DBAPIError) as error:
            cause = getattr(error, "orig", error)
            if isinstance(cause, psycopg.errors.ProgramLimitExceeded):
                raise Refusal("A name there is too long for the database.") from None
            # The server's details quote rows, so only its first line is kept.
            plain = Exception(reason(cause))
            if isinstance(cause, _CONFLICTS):
                raise Conflict(plain).with_traceback(error.__traceback__) from None
            if not (connection.invalidated or _is_outage(cause)):
                raise DatabaseError(None, None, plain).with_traceback(error.__traceback__) from None
            connection.invalidate()
            with suppress(DBAPIError):
                connection.rollback()
            raise DatabaseOutage(plain).with_traceback(error.__traceback__) from None

    def altering(self, connection: Connection) -> AbstractContextManager[None]:
        """Return a context that does nothing, since PostgreSQL alters a table in place."""
        return nullcontext()

    def keep_processes_out(self, connection: Connection) -> None:
        """Take the lock that running processes share, until the transaction ends. Raises Refusal if one has it."""
        if not connection.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock({RUNNING})").scalar():
            raise Refusal("Nodbot is running on {name}. Stop every process first.", name=self.name)

    def publish(self, connection: Connection, signals: Sequence[Signal]) -> None:
        """Send signals to the other processes by NOTIFY, which delivers them at the commit."""
        notes = [to_json([self.process, *signal]).decode() for signal in signals]
        connection.connection.cursor().execute(
            f"SELECT pg_notify('{CHANNEL}', note) FROM unnest(%s::text[]) AS note", [notes]
        )

    def exclusive(self, name: str) -> AbstractAsyncContextManager[None]:
        """Return a context that holds the advisory lock of this name."""
        return self.locks.hold(name)

    def trim_log(self, connection: Connection) -> None:
        """Do nothing, since the server sees to its log."""

    def sweep(self, connection: Connection, piece: int) -> bool:
        """Free the space of deleted rows. Only VACUUM FULL overwrites it, and that would stop every process."""
        with self.writer.connect() as own, self.reading(own):
            own.connection.cursor().execute("VACUUM (SKIP_LOCKED, TRUNCATE false)")
        return False

    def close(self) -> None:
        """Release this process's locks."""
        self.locks.close()

    def _engine(self, begin: str) -> Engine:
        engine = create_engine(
            "postgresql+psycopg://", creator=self.connect, poolclass=NullPool, use_native_hstore=False, **ENGINE_OPTIONS
        )

        @event.listens_for(engine, "connect")
        def configure(connection: psycopg.Connection[Any], _: object) -> None:
            adapt(connection)
            connection.prepared_max = PREPARED

        @event.listens_for(engine, "begin")
        def start(connection: Connection) -> None:
            _driver(connection).execute(connection.info.get("begin", begin), prepare=False)

        return engine


def reason(error: BaseException) -> str:
    """Return the first line of an error. The later ones may quote rows."""
    return str(error).strip().partition("\n")[0]


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection


def _was_closed(driver: psycopg.Connection[Any]) -> bool:
    """Return whether the server has hung up.

    Found with no round trip, so that the first transaction after a restart need not fail.
    """
    try:
        driver.pgconn.consume_input()  # the server's farewell
        driver.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False


def _is_outage(error: BaseException) -> bool:
    """Return whether an error means that the server is away.

    A server that has become a replica counts, since a new connection may find the primary.
    """
    errors = psycopg.errors
    gone = errors.ReadOnlySqlTransaction, errors.IdleInTransactionSessionTimeout
    return isinstance(error, (psycopg.OperationalError, psycopg.InterfaceError, *gone))
