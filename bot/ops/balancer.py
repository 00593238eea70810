"""Keeps one process's part of the shards, as other processes come and go.

A shard is an advisory lock on the balancer's connection. So a dead process loses its shards at once, and a frozen one
when the server ends its silent session. No process hands them out: each sees who is there, and works out its own part.
"""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import psycopg

from core.db.shards import SHARDS, OwnShards, Work

_SPACE = 0x6E6F6462  # the first key of these locks. The second is a shard, or one of the signs below
_TAKES_TURNS = 1000  # shared by the processes that take work off the leader
# To these two a process adds a code for its channels. One with other channels than the leader's takes no chats, since
# it would leave their events waiting, and send their messages elsewhere.
_CODES = 2**28
_OFFERS_CHATS = _CODES  # held by a leader all of whose channels can be used from other processes
_TAKES_CHATS = 2 * _CODES  # shared by the processes that can use them
_HOLDERS = f"""
    SELECT objid::int, pid, pid = pg_backend_pid() FROM pg_locks
    WHERE locktype = 'advisory' AND classid = {_SPACE} AND objsubid = 2
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) ORDER BY pid
"""


@dataclass(frozen=True)
class Helpers:
    """The processes that take one kind of work off the leader."""

    count: int
    rank: int | None  # this process's place, if it is among them

    def quota(self, leads: bool) -> int:
        """Return how many shards this process should have. The leader keeps only what nobody else can do."""
        if not self.count:
            return SHARDS if leads else 0
        if self.rank is None:
            return 0
        return len(range(self.rank, SHARDS, self.count))


@dataclass(frozen=True)
class Census:
    """Who takes part in the work, and which locks are held, at one moment."""

    helpers: Mapping[Work, Helpers]
    taken: Collection[int]


class Balancer:
    """Takes free shards up to this process's quota, and gives up those beyond it."""

    def __init__(
        self, own: OwnShards, connection: psycopg.AsyncConnection[Any], grace: float, channels: Collection[str]
    ) -> None:
        self._own = own
        self._connection = connection
        self._grace = grace
        self._channels_code = crc32(" ".join(sorted(channels)).encode()) % _CODES
        self._signs: set[int] = set()
        self._leaving: dict[int, float] = {}  # shards that begin no new work, with when the old is cut short
        self.is_settled = False  # it has its quota, and no more

    async def balance(self, *, leads: bool, is_willing: bool, offers_chats: bool) -> bool:
        """Take one step towards this process's quota, and return whether it has gained a shard."""
        helps = is_willing and not leads
        await self._show(_OFFERS_CHATS + self._channels_code, leads and offers_chats)
        await self._show(_TAKES_CHATS + self._channels_code, helps and offers_chats)
        await self._show(_TAKES_TURNS, helps)
        census = await self._count()
        gained: list[int] = []
        is_short = False
        for work in Work:
            own = sorted(self._own.numbers.intersection(work.shards))
            quota = census.helpers[work].quota(leads)
            for shard in own[quota:]:
                self._own.numbers.remove(shard)
                self._leaving[shard] = time.monotonic() + self._grace
            lacking = max(quota - len(own), 0)
            free = [shard for shard in work.shards if shard not in census.taken]
            taken = await self._call("pg_try_advisory_lock", free[:lacking])
            is_short |= len(taken) < lacking
            gained += taken
        self._own.numbers.update(gained)
        await self._let_go()
        self.is_settled = not (is_short or self._leaving or gained)
        return bool(gained)

    async def _let_go(self) -> None:
        """Unlock the leaving shards whose work has ended, and cancel what has outlasted the grace."""
        idle = []
        for shard, deadline in self._leaving.items():
            tasks = self._own.tasks_in([shard])
            if not tasks:
                idle.append(shard)
            elif time.monotonic() > deadline:
                for task in tasks:
                    task.cancel()
        for shard in await self._call("pg_advisory_unlock", idle):
            del self._leaving[shard]

    async def _show(self, sign: int, is_due: bool) -> None:
        if is_due != (sign in self._signs):
            await self._call("pg_try_advisory_lock_shared" if is_due else "pg_advisory_unlock_shared", [sign])
            self._signs ^= {sign}

    async def _count(self) -> Census:
        holders = await (await self._connection.execute(_HOLDERS)).fetchall()
        taken = {key for key, _, _ in holders}
        offered_codes = [key - _OFFERS_CHATS for key in taken if _OFFERS_CHATS <= key < _TAKES_CHATS]
        signs = {Work.TURNS: [_TAKES_TURNS], Work.CHATS: [_TAKES_CHATS + code for code in offered_codes]}
        helpers = {}
        for work in Work:
            are_own = [is_own for key, _, is_own in holders if key in signs[work]]
            helpers[work] = Helpers(len(are_own), rank=are_own.index(True) if any(are_own) else None)
        return Census(helpers, taken)

    async def _call(self, function: str, keys: list[int]) -> list[int]:
        """Call a function on the lock of each key, and return the keys for which it succeeded."""
        if not keys:
            return []
        statement = f"SELECT key FROM unnest(%s::int[]) AS key WHERE {function}({_SPACE}, key)"
        return [key for (key,) in await (await self._connection.execute(statement, [keys])).fetchall()]
