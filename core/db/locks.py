"""Which locks a transaction takes on PostgreSQL, so that those of different people run side by side.

Every row has an owner: a person, a chat or a space, or else everyone. A transaction may write a row only under its
owner's lock, which `core.db.guard` has the server check. Code says which locks it expects to need:

    with locks.taking(locks.of_person(person.id)):
        await db.run(...)

- With nothing said, a transaction takes the lock of everyone, and runs alone.
- With some names, it runs beside all that have none of them.
- With no names, it takes no lock and sees one moment. That is for reads.

One that writes a row whose lock it lacks is rolled back, and runs again with that lock too. So too few names cost time
and lose nothing, provided that the work changes nothing outside the database before it calls `Transaction.lock`.
SQLite runs one transaction at a time, and ignores all this.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

LockNames = frozenset[str]
EVERYONE = "everyone"
INBOX = "inbox"  # storing events, so that their ids are in the order of their coming
ALONE: LockNames = frozenset([EVERYONE])
MOST_NAMES = 32  # with more, the server's table of locks is spared by taking everyone's
MOST_RUNS = 4  # of one transaction. The last is alone, where no lock can be missing

_expected: ContextVar[LockNames] = ContextVar("locks", default=ALONE)


class LocksMissing(BaseException):
    """A transaction has to run again with more locks. Like a cancellation, it passes by `except Exception`."""


@dataclass
class HeldLocks:
    """The locks of one run of a transaction, and those that it has turned out to lack."""

    names: LockNames = ALONE
    missing: set[str] = field(default_factory=set)


def of_person(person_id: int) -> str:
    """Return the name of the lock on a person's own rows."""
    return f"person:{person_id}"


def of_chat(chat_id: int) -> str:
    """Return the name of the lock on a chat's outgoing messages and, in a group, on all that the group holds."""
    return f"chat:{chat_id}"


def of_scope(scope: str) -> str:
    """Return the name of the lock on the rows whose labels have this scope."""
    owner, _, _ = scope.partition("/")
    return owner.replace("group:", "chat:")


@contextmanager
def taking(*names: str) -> Iterator[None]:
    """Have each transaction of this block take these locks. That goes for the tasks that the block starts too."""
    token = _expected.set(bounded(frozenset(names)))
    try:
        yield
    finally:
        _expected.reset(token)


def expected() -> LockNames:
    """Return the locks that a transaction takes if it begins here."""
    return _expected.get()


def bounded(names: LockNames) -> LockNames:
    """Return these names, or just everyone's where that is among them or they are too many."""
    return ALONE if EVERYONE in names or len(names) > MOST_NAMES else names
