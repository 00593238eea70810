"""Where the rows are: a SQLite file for one process, or a PostgreSQL server for many."""

from collections.abc import Hashable, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from typing import Any, Protocol

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError

from core.db.locks import HeldLocks, LockNames

Signal = tuple[str, Hashable]
# Statements hold people's words, and errors are logged.
ENGINE_OPTIONS: dict[str, Any] = {
    "hide_parameters": True,
    "json_serializer": lambda value: to_json(value).decode(),
    "json_deserializer": from_json,
}


class DatabaseOutage(OperationalError):
    """Our database is locked, full or out of reach, so the same work may succeed later.

    Each store raises it from `writing` and `reading`. A wrong statement, or a fault of another database, is not one.
    """

    def __init__(self, cause: BaseException) -> None:
        super().__init__(None, None, cause)


class Conflict(DatabaseOutage):
    """Another transaction was in this one's way, so that it was rolled back. It can run again at once."""


class Store(Protocol):
    """What differs between the two kinds of database."""

    name: str  # for messages; it holds no password
    round_trip: float  # the seconds that the link adds to a statement, known once a connection is open
    writer: Engine  # each transaction runs alone, unless `writing` says otherwise
    reader: Engine  # each transaction sees one moment, and waits for nobody

    def open(self, read_only: bool) -> Connection:
        """Return a process's first connection. A Refusal says why there is none."""

    def writing(self, connection: Connection, durable: bool, locks: HeldLocks) -> AbstractContextManager[None]:
        """Return the context that each of the program's transactions runs in."""

    def try_locks(self, connection: Connection, held: LockNames, more: LockNames) -> bool:
        """Add to the locks of a transaction that holds some, and return whether they were all free."""

    def reading(self, connection: Connection) -> AbstractContextManager[None]:
        """Return the context that each long read runs in."""

    def settle(self, connection: Connection) -> None:
        """Have a reader's next transaction see a moment at which nobody was writing."""

    def altering(self, connection: Connection) -> AbstractContextManager[None]:
        """Return the context for a transaction that changes tables."""

    def keep_processes_out(self, connection: Connection) -> None:
        """Have no process run on the store until this connection's transaction ends. Raises Refusal if one does."""

    def publish(self, connection: Connection, signals: Sequence[Signal]) -> None:
        """Send signals to the other processes, if the transaction commits."""

    def exclusive(self, name: str) -> AbstractAsyncContextManager[None]:
        """Wait until no other process is within a block of this name. This process may enter it many times over."""

    def trim_log(self, connection: Connection) -> None:
        """Keep the log short between the pieces of a long work. Raises DatabaseOutage if that has to wait."""

    def sweep(self, connection: Connection, piece: int) -> bool:
        """Clear away what deleted rows have left in one piece of the data, and return whether more pieces follow.

        Pieces count from 0. Raises DatabaseOutage if it has to wait.
        """

    def close(self) -> None:
        """Close what the store itself has opened."""
