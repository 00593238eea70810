"""The store that keeps the rows in one SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import OperationalError

from core.db import free_space
from core.db.locks import HeldLocks, LockNames
from core.db.store import ENGINE_OPTIONS, DatabaseOutage, Signal

SWEPT_AT_ONCE = 4 * 2**20  # bytes of the file
LONG_LOG = 16 * 2**20  # bytes. SQLite starts the log anew at 4 MB, unless a reader keeps it from that
CACHED_STATEMENTS = 512  # a turn with a tool and the timer's duties outgrow the usual 128


class Sqlite:
    """A `Store` for one process."""

    def __init__(self, path: Path) -> None:
        if not path.exists():  # closing any descriptor of the file would drop this process's locks on it
            path.touch(mode=0o600)
        self.name = str(path)
        self.round_trip = 0.0
        self._path = path
        self._log = Path(f"{path.resolve()}-wal")  # SQLite keeps it beside the file that a link leads to
        self._file: BinaryIO | None = None  # once open it stays so, for the same reason
        # A reader that later writes fails at once if another process wrote meanwhile, so writers lock first.
        self.writer = _engine(path, "BEGIN IMMEDIATE")
        self.reader = _engine(path, "BEGIN")

    def open(self, read_only: bool) -> Connection:
        """Return a new connection to the file."""
        return (self.reader if read_only else self.writer).connect()

    def writing(self, connection: Connection, durable: bool, locks: HeldLocks) -> AbstractContextManager[None]:
        """Return the context of a transaction. One that is not `durable` commits without waiting for the disk."""
        if connection.info.get("is_durable", True) != durable:
            connection.connection.cursor().execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
            connection.info["is_durable"] = durable
        return self.reading(connection)

    def try_locks(self, connection: Connection, held: LockNames, more: LockNames) -> bool:
        """Return True, since a writer has the whole file."""
        return True

    def settle(self, connection: Connection) -> None:
        """Do nothing, since with one writer the ids are committed in their order."""

    @contextmanager
    def reading(self, connection: Connection) -> Iterator[None]:
        """Raise DatabaseOutage from the block if the file is locked or the disk is full."""
        try:
            yield
        except (sqlite3.OperationalError, OperationalError) as error:
            cause = getattr(error, "orig", error)
            primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
            if primary_code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL):
                raise DatabaseOutage(cause) from error
            raise

    @contextmanager
    def altering(self, connection: Connection) -> Iterator[None]:
        """Turn foreign keys off for a block that changes tables."""
        # SQLite alters a table by rebuilding it, which foreign keys would refuse. The switch needs no transaction.
        connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        try:
            yield
        finally:
            connection.connection.cursor().execute("PRAGMA foreign_keys=ON")

    def keep_processes_out(self, connection: Connection) -> None:
        """Do nothing, since the home's lock sees to that."""

    def publish(self, connection: Connection, signals: Sequence[Signal]) -> None:
        """Do nothing, since only one process runs the bot."""

    def exclusive(self, name: str) -> AbstractAsyncContextManager[None]:
        """Return a context that waits for nothing, since only one process runs the bot."""
        return nullcontext()

    def trim_log(self, connection: Connection) -> None:
        """Empty the log if it has grown long. Raises DatabaseOutage while a reader prevents that."""
        if self._log_size() > LONG_LOG:
            self.empty_log(connection)

    def empty_log(self, connection: Connection) -> None:
        """Move all that the log holds into the file. Raises DatabaseOutage at once while a reader prevents that."""
        cursor = connection.connection.cursor()
        cursor.execute("PRAGMA busy_timeout")
        [(patience,)] = cursor.fetchall()
        cursor.execute("PRAGMA busy_timeout=0")  # all transactions would wait with it
        try:
            with self.reading(connection):
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                [(is_busy, _, _)] = cursor.fetchall()
        finally:
            cursor.execute(f"PRAGMA busy_timeout={patience}")
        if is_busy:
            raise DatabaseOutage(sqlite3.OperationalError("another program is reading the database"))

    def sweep(self, connection: Connection, piece: int) -> bool:
        """Empty the log, and zero the free space in one piece of the file. Returns whether more pieces follow."""
        self.empty_log(connection)
        self._file = self._file or self._path.open("r+b", buffering=0)
        with self.reading(connection), connection.begin():
            if self._log_size():
                raise DatabaseOutage(sqlite3.OperationalError("another program is writing to the database"))
            has_more = free_space.wipe(self._file, piece * SWEPT_AT_ONCE, SWEPT_AT_ONCE)
        # A page in the cache still has the old bytes, and its next change would write them back.
        connection.connection.cursor().execute("PRAGMA shrink_memory")
        return has_more

    def _log_size(self) -> int:
        return self._log.stat().st_size if self._log.exists() else 0

    def close(self) -> None:
        """Close the file, if it was swept. A connection is closed by whoever opened it, and there is no pool."""
        if self._file:
            self._file.close()


def _engine(path: Path, begin: str) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        poolclass=NullPool,
        **ENGINE_OPTIONS,
        connect_args={"check_same_thread": False, "cached_statements": CACHED_STATEMENTS},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None
        for pragma in "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON":
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.connection.cursor().execute(begin)

    return engine
