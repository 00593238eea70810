"""The order in which one process begins its transactions on PostgreSQL."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

from core.db.locks import ALONE, EVERYONE, LockNames

T = TypeVar("T")
STATEMENT_SECONDS = 0.000_3  # of our own work for a statement, roughly
HELD_UP_AFTER = 0.1  # seconds
_READS = ""  # where those with no lock are listed


class TransactionQueue:
    """Gives a transaction a thread once the earlier ones that want any of its locks have ended.

    The server would make it wait as well, but then one busy person could take up every thread, and theirs would begin
    in no certain order.

    Threads pass Python's lock back and forth at each statement, and eight busy ones take twice the CPU of two. So only
    as many run as it takes to fill the time of a round trip. The other threads are for when one of those is held up.
    """

    def __init__(self, threads: Executor, size: int, round_trip: float) -> None:
        self._threads = threads
        self._free = asyncio.Semaphore(size)
        self._busy = asyncio.Semaphore(min(2 + int(round_trip / STATEMENT_SECONDS), size))
        self._unfinished: dict[str, set[asyncio.Future[None]]] = {}  # by the name of each lock that they want

    async def run(self, names: LockNames, transact: Callable[[], T]) -> T:
        """Run a transaction in its turn. Once it has begun, it runs to its end even if the caller is cancelled."""
        ahead = self._ahead_of(names)
        ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        listed = names or [_READS]
        for name in listed:
            self._unfinished.setdefault(name, set()).add(ended)

        def leave(_: object = None) -> None:
            ended.set_result(None)
            for name in listed:
                self._unfinished[name].remove(ended)
                if not self._unfinished[name]:
                    del self._unfinished[name]

        try:
            if ahead:
                await asyncio.wait(ahead)
            running = await self._begin(transact)
        except BaseException:
            leave()
            raise
        running.add_done_callback(leave)
        await asyncio.wait([running])
        return running.result()

    async def _begin(self, transact: Callable[[], T]) -> asyncio.Future[T]:
        """Wait for a thread, and begin the transaction on it."""
        loop = asyncio.get_running_loop()
        await self._free.acquire()
        try:
            await self._busy.acquire()
        except BaseException:
            self._free.release()
            raise

        def count_as_idle() -> None:
            if not timer.cancelled():
                timer.cancel()
                self._busy.release()

        def finish(running: asyncio.Future[T]) -> None:
            running.exception()  # else asyncio logs a failure that a cancelled caller has no use for
            count_as_idle()
            self._free.release()

        timer = loop.call_later(HELD_UP_AFTER, count_as_idle)
        running = loop.run_in_executor(self._threads, transact)
        running.add_done_callback(finish)
        return running

    async def drain(self) -> None:
        """Wait until no transaction is waiting or running."""
        while self._unfinished:
            await asyncio.wait(self._ahead_of(ALONE))

    def _ahead_of(self, names: LockNames) -> set[asyncio.Future[None]]:
        if not names:
            return set()
        in_the_way = self._unfinished if names == ALONE else [*names, EVERYONE]
        return {earlier for name in in_the_way for earlier in self._unfinished.get(name, ())}
