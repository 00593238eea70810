"""The database: every transaction is a plain function. SQLite's run on one thread, and PostgreSQL's on a few."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any, Concatenate, ParamSpec, TypeVar

from cachetools import TTLCache
from sqlalchemy import Connection, event, inspect
from sqlalchemy.exc import OperationalError
from sqlmodel import SQLModel

from core.crypto import Keys
from core.db import locks
from core.db.columns import choice
from core.db.locks import ALONE, HeldLocks, LockNames, LocksMissing
from core.db.rows import Row, make_new
from core.db.session import QuickSession
from core.db.shards import OwnShards, Work
from core.db.sqlite import Sqlite
from core.db.store import Conflict, DatabaseOutage, Signal, Store
from core.db.transaction_queue import TransactionQueue
from core.home import Home
from core.i18n import Refusal
from core.settings import Settings

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=Row)
K = TypeVar("K", bound=Hashable)
__all__ = [
    "UNAVAILABLE",
    "Audience",
    "Database",
    "Row",
    "Transaction",
    "choice",
    "refuse_two_databases",
    "store_of",
]
UNAVAILABLE = sqlite3.OperationalError, OperationalError  # locked, out of reach, or the disk is full
SHORTEST_PAUSE = 0.02  # seconds between looks at whether the store is free
LONGEST_PAUSE = 2
CONNECTIONS = 8  # to a server, for transactions. Each is opened when first needed
LOCKS_KEPT = 600  # seconds for which a process remembers whose locks some work takes
log = logging.getLogger(__name__)

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


class Audience(Enum):
    """Which of an installation's processes a listener works in. With a `Work`, it is whichever has the key's shard."""

    BY_LEADER = auto()
    BY_SENDER = auto()
    BY_ALL = auto()


def store_of(home: Home, settings: Settings) -> Store:
    """Return the store that the settings name."""
    if not settings.server:
        return Sqlite(home.database)
    from core.db.postgres import Postgres

    return Postgres(settings.server)


def refuse_two_databases(home: Home, settings: Settings) -> None:
    """Raise a Refusal if the config names a server while the data is still in the SQLite file."""
    if settings.database and home.database.exists():
        raise Refusal("`database` is set, but the data is still in {path}. Run `nodbot migrate`.", path=home.database)


class Transaction(QuickSession):
    """One transaction's session, with the home, the keys and the settings at hand."""

    def __init__(self, db: "Database", connection: Connection | None = None, held: HeldLocks | None = None) -> None:
        super().__init__(connection or db.connection, expire_on_commit=False)
        self.home = db.home
        self.keys = db.keys
        self.settings = db.settings
        self.signals: dict[Signal, None] = {}
        self._store = db.store
        self._held = held or HeldLocks()
        self.inserted: list[Row] = []

    def signal(self, topic: str, key: Hashable = None) -> None:
        """Wake whoever listens to a topic, once this transaction has committed."""
        self.signals[topic, key] = None

    @property
    def is_alone(self) -> bool:
        """Whether no other transaction writes while this one runs, so that it needs no further lock."""
        return self._held.names == ALONE

    def lock(self, *names: str) -> None:
        """Make sure of these locks, or have the transaction run again with them. See `core.db.locks`.

        Call it before reading what they guard, and before anything that a rollback would not undo.
        """
        held = self._held
        more = frozenset(names) - held.names
        if self.is_alone or not more:
            return
        can_add = held.names and locks.EVERYONE not in more
        if can_add and self._store.try_locks(self.connection(), held.names, more):
            held.names |= more
            return
        held.missing |= more
        raise LocksMissing

    def insert(self, row: R) -> R:
        """Store a row now, which gives it its id."""
        if row.lifecycle.lock in ("everyone", "itself"):  # sooner than the guard, which spares an id that people see
            self.lock(locks.EVERYONE)
        self.inserted.append(row)
        return super().insert(row)

    @contextmanager
    def repeatable(self) -> Iterator[None]:
        """Fail a block that has lacked a lock. After any failure, its rows stay readable, and can be stored again."""
        try:
            yield
            self.flush()
            if self._held.missing:
                raise LocksMissing
        except BaseException:
            for row in self.inserted:
                make_new(row)
            self.expunge_all()
            raise


@event.listens_for(Transaction, "pending_to_persistent")
def _note_inserted(tx: Transaction, row: Row) -> None:
    tx.inserted.append(row)


class Database:
    """Runs transactions, and passes their signals to listeners."""

    def __init__(self, home: Home, settings: Settings, *, read_only: bool = False) -> None:
        self.home = home
        self.settings = settings
        self.is_shared = bool(settings.database)  # other processes may use it too
        self.leads = not self.is_shared  # this process does the work that only one may do
        self.shards = OwnShards(has_all=not self.is_shared)
        self.outages = 0  # how many transactions have found it locked, full or out of reach
        refuse_two_databases(home, settings)
        keys = None if self.is_shared else Keys.load(home)  # before there is a file that would need them
        self.store = store_of(home, settings)
        self.connection = self.store.open(read_only)
        try:
            self.keys = keys or self._shared_keys()
        except BaseException:
            self.connection.close()
            raise
        self._threads = ThreadPoolExecutor(CONNECTIONS if self.is_shared else 1, "database")
        self._queue = TransactionQueue(self._threads, CONNECTIONS, self.store.round_trip)
        self._idle_connections = [self.connection]
        self._known_locks: TTLCache[Hashable, Collection[str]] = TTLCache(20_000, LOCKS_KEPT)
        self._listeners: dict[str, list[tuple[Callable[[Any], object], Audience | Work]]] = defaultdict(list)

    def on(
        self, topic: str, listener: Callable[[Any], object], audience: Audience | Work = Audience.BY_LEADER
    ) -> Callable[[], None]:
        """Call `listener` with the key of each signal on a topic, and return a function that ends this.

        A key that comes from another process has been through JSON.
        """
        listeners = self._listeners[topic]
        listeners.append((listener, audience))
        return lambda: listeners.remove((listener, audience))

    async def run(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `work` in a transaction of its own. Its signals are sent even if the caller is cancelled."""
        return await self._transact(True, lambda tx: work(tx, *args, **kwargs))

    async def run_unsynced(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `run`, without waiting for the disk. It survives kill -9, and a power cut once a later `run` has.

        For work on the strength of which nothing leaves the process.
        """
        return await self._transact(False, lambda tx: work(tx, *args, **kwargs))

    async def look(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `run`, with no lock. It is for short work that only reads, or that seldom finds anything to change."""
        with locks.taking():
            return await self.run(work, *args, **kwargs)

    async def locks_for(self, find: Callable[[Transaction, K], Collection[str]], key: K) -> Collection[str]:
        """Return the locks that `find` names for the work on a key, as of the last few minutes.

        A stale answer costs a transaction no more than a second run.
        """
        if not self.is_shared:
            return ALONE
        names = self._known_locks.get((find, key))
        if not names:
            names = await self.look(find, key)
            self._known_locks[find, key] = names
        return names

    async def _transact(self, durable: bool, work: Callable[[Transaction], T]) -> T:
        loop = asyncio.get_running_loop()
        names = locks.expected() if self.is_shared else ALONE

        def transact() -> T:
            with self._borrowed_connection() as connection:
                result, signals = self._commit(connection, durable, names, work)
            if signals:
                loop.call_soon_threadsafe(self.hear, signals, True)
            return result

        try:
            if self.is_shared:
                return await self._queue.run(names, transact)
            return await loop.run_in_executor(self._threads, transact)
        except DatabaseOutage:
            self.outages += 1
            raise

    @contextmanager
    def _borrowed_connection(self) -> Iterator[Connection]:
        try:
            connection = self._idle_connections.pop()
        except IndexError:
            connection = self._another_connection()
        try:
            yield connection
        finally:
            self._idle_connections.append(connection)

    def _another_connection(self) -> Connection:
        try:
            return self.connection.engine.connect()
        except OperationalError as error:
            raise DatabaseOutage(error.orig or error) from None

    def _commit(
        self, connection: Connection, durable: bool, names: LockNames, work: Callable[[Transaction], T]
    ) -> tuple[T, list[Signal]]:
        """Run work until it has had all the locks that it needs, and return its result and its signals."""
        for _ in range(locks.MOST_RUNS - 1):
            if names == ALONE:
                break
            held = HeldLocks(names)
            try:
                return self._run_once(connection, durable, held, work)
            except (LocksMissing, Exception) as error:
                # A run that lacked a lock may have failed only for that.
                if not (held.missing or isinstance(error, Conflict)):
                    raise
            names = locks.bounded(held.names | held.missing)
            log.debug("a transaction runs again, with the locks %s", sorted(names))
        return self._run_once(connection, durable, HeldLocks(), work)

    def _run_once(
        self, connection: Connection, durable: bool, held: HeldLocks, work: Callable[[Transaction], T]
    ) -> tuple[T, list[Signal]]:
        with (
            self.store.writing(connection, durable, held),
            connection.begin(),  # which waits for the locks
            Transaction(self, connection, held) as tx,
        ):
            if not self.is_shared:
                result = work(tx)
                tx.flush()
                return result, list(tx.signals)
            with tx.repeatable():
                result = work(tx)
            if for_others := [signal for signal in tx.signals if self._is_for_others(*signal)]:
                self.store.publish(connection, for_others)
            return result, list(tx.signals)

    def _is_for_others(self, topic: str, key: Hashable) -> bool:
        """Return whether another process may want a signal, going by who listens to its topic here."""
        audiences = {audience for _, audience in self._listeners.get(topic, ())}
        match list(audiences):
            case [Audience.BY_SENDER]:
                return False
            case [Work() as work]:  # the console's pages follow these too, in whichever process serves them
                return self.settings.http.console or not self.shards.include(work, key)
        return True

    async def read(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a long read on a connection and a thread of its own, so that nobody waits for it."""
        return await asyncio.to_thread(self._read, lambda tx: work(tx, *args, **kwargs), is_settled=False)

    async def read_settled(self, work: Callable[[Transaction], T]) -> T:
        """Like `read`, at a moment when nobody is writing, so that every row stored later has a higher id.

        Ids are drawn before a commit, so at any other moment a lower one may be yet to come.
        """
        return await asyncio.to_thread(self._read, work, is_settled=True)

    def _read(self, work: Callable[[Transaction], T], is_settled: bool) -> T:
        with self.store.reader.connect() as connection, self.store.reading(connection):
            if is_settled:
                self.store.settle(connection)
            with Transaction(self, connection) as tx:
                return work(tx)

    async def compact(self) -> None:
        """Clear away what deleted rows have left, in pieces between which transactions go on."""
        piece = 0
        while await self._once_free(self.store.sweep, self.connection, piece):
            piece += 1

    async def wait_for_room(self) -> None:
        """Wait until the log is short and the disk has room. A long work calls it before each piece that it writes."""
        await self._once_free(self._check_room)

    def _check_room(self) -> None:
        self.store.trim_log(self.connection)
        if not self.home.has_room():
            raise DatabaseOutage(OSError("the disk is nearly full"))

    async def _once_free(self, work: Callable[..., T], *args: object) -> T:
        """Run work on the store between transactions, as soon as nothing is in its way. Waiting writes nothing."""
        thread = None if self.is_shared else self._threads
        pause = SHORTEST_PAUSE
        while True:
            try:
                return await asyncio.get_running_loop().run_in_executor(thread, work, *args)
            except DatabaseOutage as outage:
                if pause < LONGEST_PAUSE <= 2 * pause:
                    log.warning("erasing waits: %s", outage.orig)
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)

    async def drain(self) -> None:
        """Wait for the transactions that have been asked for, such as those that outlive a cancelled turn."""
        await self._queue.drain()

    def close(self) -> None:
        """Wait for the transactions that are under way, and close the connections."""
        self._listeners.clear()
        self._threads.shutdown()
        for connection in self._idle_connections:
            connection.close()
        self.store.close()

    def hear(self, signals: Sequence[Signal], is_own: bool) -> None:
        """Pass signals to the listeners that work in this process. `is_own` says that it sent them itself."""
        for topic, key in signals:
            for listener, audience in self._listeners[topic]:
                try:
                    if self._is_here(audience, key, is_own):
                        listener(key)
                except Exception:
                    log.exception("a listener to %s failed", topic)

    def _is_here(self, audience: Audience | Work, key: Hashable, is_own: bool) -> bool:
        if isinstance(audience, Work):
            return self.shards.include(audience, key)
        if audience == Audience.BY_SENDER:
            return is_own
        return self.leads or audience == Audience.BY_ALL

    def _shared_keys(self) -> Keys:
        """Load the keys in a transaction, so that of the processes that start together, one makes them."""
        with self.connection.begin():
            return Keys.load(self.home, needed=inspect(self.connection).has_table("alembic_version"))
