"""How the processes of one installation share its work: each key falls in a shard, and each shard has one process."""

import asyncio
from collections.abc import Callable, Collection, Hashable
from enum import Enum
from typing import Any
from zlib import crc32

SHARDS = 64  # of each kind of work, which is the most processes that can have a part in it


class Work(Enum):
    """A kind of work that is split into shards. Its value is the number of its first."""

    TURNS = 0  # by conversation
    CHATS = SHARDS  # handling events, by sender, and sending, by chat

    @property
    def shards(self) -> range:
        """The numbers of all its shards."""
        return range(self.value, self.value + SHARDS)

    def shard_of(self, key: Hashable) -> int:
        """Return the shard that a key falls in, which is the same in every process."""
        number = key if isinstance(key, int) else crc32(str(key).encode())
        return self.value + number % SHARDS


class OwnShards:
    """The shards in which this process may begin work. On PostgreSQL, `bot.ops.balancer` hands them out."""

    def __init__(self, *, has_all: bool) -> None:
        self.numbers = {number for work in Work for number in work.shards} if has_all else set()
        self.task_finders: list[Callable[[Collection[int]], list[asyncio.Task[Any]]]] = []

    def include(self, work: Work, key: Hashable) -> bool:
        """Return whether the work on this key is for this process."""
        return work.shard_of(key) in self.numbers

    def have_part_in(self, work: Work) -> bool:
        """Return whether any work of this kind is for this process."""
        return not self.numbers.isdisjoint(work.shards)

    def tasks_in(self, shards: Collection[int]) -> list[asyncio.Task[Any]]:
        """Return the tasks that are at work in these shards."""
        return [task for find in self.task_finders for task in find(shards)]
