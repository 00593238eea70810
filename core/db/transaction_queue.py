"""The order in which one process begins its transactions on PostgreSQL."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

from core.db.locks import ALONE, EVERYONE, LockNames

T = TypeVar("T")
_READS = ""  # where those with no lock are listed


class TransactionQueue:
    """Gives a transaction a thread once the earlier ones that want any of its locks have ended.

    The server would make it wait as well, but then one busy person could take up every thread, and theirs would begin
    in no certain order.
    """

    def __init__(self, threads: Executor, size: int) -> None:
        self._threads = threads
        self._free = asyncio.Semaphore(size)
        self._unfinished: dict[str, set[asyncio.Future[None]]] = {}  # by the name of each lock that they want

    async def run(self, names: LockNames, transact: Callable[[], T]) -> T:
        """Run a transaction in its turn. Once it has begun, it runs to its end even if the caller is cancelled."""
        loop = asyncio.get_running_loop()
        ahead = self._ahead_of(names)
        ended: asyncio.Future[None] = loop.create_future()
        listed = names or [_READS]
        for name in listed:
            self._unfinished.setdefault(name, set()).add(ended)

        def leave() -> None:
            ended.set_result(None)
            for name in listed:
                self._unfinished[name].remove(ended)
                if not self._unfinished[name]:
                    del self._unfinished[name]

        def finish(running: asyncio.Future[T]) -> None:
            running.exception()  # else asyncio logs a failure that a cancelled caller has no use for
            self._free.release()
            leave()

        try:
            if ahead:
                await asyncio.wait(ahead)
            await self._free.acquire()
        except BaseException:
            leave()
            raise
        running = loop.run_in_executor(self._threads, transact)
        running.add_done_callback(finish)
        await asyncio.wait([running])
        return running.result()

    async def drain(self) -> None:
        """Wait until no transaction is waiting or running."""
        while self._unfinished:
            await asyncio.wait(self._ahead_of(ALONE))

    def _ahead_of(self, names: LockNames) -> set[asyncio.Future[None]]:
        if not names:
            return set()
        in_the_way = self._unfinished if names == ALONE else [*names, EVERYONE]
        return {earlier for name in in_the_way for earlier in self._unfinished.get(name, ())}
