"""Work in the background: tasks that end with the program, a worker for each key, resuming, and the timer."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine, Hashable, Sequence
from datetime import UTC, datetime, timedelta
from enum import Flag, auto
from typing import Any, Generic, Protocol, TypeVar

from core.clock import now
from core.db import locks
from core.db.database import UNAVAILABLE, Database, Transaction
from core.db.shards import Work
from core.db.store import DatabaseOutage

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
log = logging.getLogger(__name__)

RESET = "timer"  # the signal that has the timer run its duties at once
DUTIES_EVERY = timedelta(seconds=15)  # at the least
TIDY_EVERY = timedelta(hours=1)
TIDY_DELAY = 60  # seconds, so that a machine that has just started or woken sees to people first
Duty = Callable[[Transaction], datetime | None]  # does what is due, and may say when it next has work
Cleanup = Callable[[], Awaitable[object]]


class Resumable(Protocol):
    """A part that works in the background, on what the database says is to be done."""

    async def resume(self) -> None:
        """Take up whatever was left unfinished."""


class Occasion(Flag):
    """When a part is resumed. The one process on SQLite connects, is elected and is assigned as it starts."""

    CONNECTED = auto()  # in every process, each time that it reaches the database
    ELECTED = auto()  # in the process that has become the leader
    ASSIGNED = auto()  # in every process, when it gains shards, and every few seconds for what a dead one has left


def backoff(failures: int) -> float:
    """Return the seconds to wait after so many failures in a row."""
    return min(0.5 * 2.0 ** min(failures - 1, 6), 30)


async def retry_until_stored(store: Callable[[], Awaitable[T]]) -> T:
    """Put on record something that has happened outside, waiting for the database. Else it might be done again."""
    failures = itertools.count(1)
    while True:
        try:
            return await store()
        except UNAVAILABLE:
            log.exception("an outcome could not be stored, and is held until it can be")
            await asyncio.sleep(backoff(next(failures)))


async def run_or_else(
    run: Callable[[Callable[[Transaction], T]], Awaitable[T]],
    with_more: Callable[[Transaction], T],
    plain: Callable[[Transaction], T],
) -> T:
    """Run a transaction that does some later work too, to save another. If it fails, run the plain one.

    The later work then meets the error again in its own place, where that can be told and holds up nothing else.
    """
    try:
        return await run(with_more)
    except DatabaseOutage:
        raise
    except Exception:  # noqa: BLE001
        return await run(plain)


async def first_of(*works: Coroutine[Any, Any, object]) -> None:
    """Run them side by side until one ends, and raise what it raised once the others are cancelled."""
    running = [asyncio.create_task(work) for work in works]
    try:
        done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
    for task in done:
        task.result()


class BackgroundTasks:
    """A set of running tasks, which can be waited for or cancelled together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    @property
    def are_busy(self) -> bool:
        """Whether any task is running."""
        return bool(self._running)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start a task. After `close` it is cancelled at once."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        if self._closed:
            task.cancel()
        return task

    async def drain(self, seconds: float | None = None) -> None:
        """Wait until nothing is running, or the time is up."""
        try:
            async with asyncio.timeout(seconds):
                while self._running:
                    await asyncio.wait(self._running)
        except TimeoutError:
            log.info("%d tasks are unfinished; they resume at the next start", len(self._running))

    async def close(self) -> None:
        """Cancel the running tasks, and all later ones."""
        self._closed = True
        await self.cancel()

    async def cancel(self) -> None:
        """Cancel the running tasks, and wait until they have ended."""
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


class KeyedWorkers(Generic[K]):
    """Runs `work(key)` one at a time for each key, and in parallel across keys. Work that fails is tried again.

    The work finds what is to be done in the database, so a wake-up carries nothing that a crash could lose.
    """

    def __init__(self, tasks: BackgroundTasks, work: Callable[[K], Awaitable[None]]) -> None:
        self._tasks = tasks
        self._work = work
        self._workers: dict[K, asyncio.Task[None]] = {}
        self._woken: set[K] = set()

    def wake(self, key: K) -> asyncio.Task[None]:
        """Have the work run once more, from the start. The task ends when that is done."""
        self._woken.add(key)
        if not self._is_running(key):
            self._workers[key] = self._tasks.spawn(self._run(key))
        return self._workers[key]

    def current(self, key: K) -> asyncio.Task[None]:
        """Return the run that a signal has begun already, or else a new one."""
        return self._workers[key] if self._is_running(key) else self.wake(key)

    def _is_running(self, key: K) -> bool:
        # A worker that was cancelled before it began is still listed.
        return key in self._workers and not self._workers[key].done()

    async def _run(self, key: K) -> None:
        failures = 0
        try:
            while key in self._woken:
                self._woken.discard(key)
                try:
                    with locks.taking(locks.EVERYONE):  # and not those of whoever woke it
                        await self._work(key)
                except Exception:
                    # Such as a full disk. The rows are still there, so nothing is given up.
                    failures += 1
                    log.exception("work on %s failed and will be tried again", key)
                    self._woken.add(key)
                    await asyncio.sleep(backoff(failures))
        finally:
            del self._workers[key]


class ShardedWorkers(KeyedWorkers[K]):
    """Workers for just the keys in this process's shards, so that no two processes work on one key."""

    def __init__(self, db: Database, tasks: BackgroundTasks, kind: Work, work: Callable[[K], Awaitable[None]]) -> None:
        super().__init__(tasks, self._work_if_own)
        self._db = db
        self._kind = kind
        self._own_work = work
        db.shards.task_finders.append(self._tasks_in)

    def wake_on(self, topic: str) -> None:
        """Have each signal on a topic wake the worker for its key, in whichever process that is."""
        self._db.on(topic, self.wake, self._kind)

    async def find_unattended(self, find: Callable[[Transaction], Sequence[K]]) -> list[K]:
        """Return those of the keys with work to do that are this process's, and have no worker running."""
        shards = self._db.shards
        if not shards.have_part_in(self._kind):
            return []
        attended = set(self._workers)  # theirs may end before the answer is here
        found = [key for key in await self._db.look(find) if key not in attended]
        return [key for key in found if shards.include(self._kind, key) and not self._is_running(key)]

    async def _work_if_own(self, key: K) -> None:
        if self._db.shards.include(self._kind, key):
            await self._own_work(key)

    def _tasks_in(self, shards: Collection[int]) -> list[asyncio.Task[Any]]:
        return [task for key, task in self._workers.items() if self._kind.shard_of(key) in shards and not task.done()]


class Timer:
    """Runs each duty when it next has work, or else every 15 seconds, and the cleanups every hour, by APScheduler.

    What is due stays in our tables, so the scheduler stores nothing. Each run books the next as a one-off job, since
    an interval trigger walks through every time that it has missed, which takes minutes after a large clock jump.
    """

    def __init__(self, db: Database, duties: Sequence[Duty], cleanups: Sequence[Cleanup]) -> None:
        from apscheduler.executors.debug import DebugExecutor
        from apscheduler.schedulers.asyncio import AsyncIOScheduler

        self._db = db
        self._duties = duties
        self._cleanups = cleanups
        self._tasks = BackgroundTasks()
        self._duty_workers = KeyedWorkers(self._tasks, self._do_duty)
        self._tidy_worker = KeyedWorkers(self._tasks, self._tidy)
        # A job only wakes a worker, and this executor calls it on the spot. The asyncio one drops a run that comes
        # due during the last, and logs a job that is cancelled at shutdown as an error.
        self._scheduler = AsyncIOScheduler(
            timezone=UTC,
            executors={"default": DebugExecutor()},
            job_defaults={"misfire_grace_time": None},  # however late, as after a sleep
        )

    async def run(self) -> None:
        """Keep time until cancelled. Nothing of the timer's runs after that."""
        self._scheduler.start()
        stop_listening = self._db.on(RESET, self._wake_duties)
        try:
            self._wake_duties()
            self._tidy_worker.wake(None)
            while True:
                await asyncio.sleep(DUTIES_EVERY.total_seconds())
                self._follow_clock_back()
        finally:
            stop_listening()
            self._scheduler.shutdown()  # only at the loop's next round, so the tasks are closed too
            await self._tasks.close()

    def _wake_duties(self, _: object = None) -> None:
        for number in range(len(self._duties)):
            self._duty_workers.wake(number)

    async def _do_duty(self, number: int) -> None:
        upcoming = None
        try:
            upcoming = await self._db.look(self._duties[number])
        except Exception:
            log.exception("a timed duty failed and will be tried again")
        latest = now() + DUTIES_EVERY
        self._book(f"duty {number}", min(upcoming or latest, latest), self._duty_workers, number)

    async def _tidy(self, _: None) -> None:
        await asyncio.sleep(TIDY_DELAY)
        for cleanup in self._cleanups:
            try:
                await cleanup()
            except Exception:
                log.exception("tidying failed and will be tried again")
        self._book("tidy", now() + TIDY_EVERY, self._tidy_worker, None)

    def _book(self, job_id: str, at: datetime, workers: KeyedWorkers[K], key: K) -> None:
        self._scheduler.add_job(workers.wake, "date", run_date=at, args=[key], id=job_id, replace_existing=True)

    def _follow_clock_back(self) -> None:
        """Run the jobs that are further off than any is booked. The scheduler would wait out a clock set back."""
        for job in self._scheduler.get_jobs():
            longest = TIDY_EVERY if job.id == "tidy" else DUTIES_EVERY
            if job.next_run_time > now() + longest:
                job.modify(next_run_time=now())
