"""Pictures that are ready for a model. Each is decoded once, in a child process under a cap on memory.

A file of 200 KB can unpack to hundreds of megabytes, and a picture goes with every request for some turns.
"""

import asyncio
import hashlib

from cachetools import TTLCache

from core import isolation
from core.i18n import Refusal
from models.media import pictures
from models.media.pictures import Picture

SECONDS = 60
MEMORY_MB = 512
CACHE_BYTES = 16_000_000
CACHE_SECONDS = 24 * 3600


class PictureCache:
    """The outcomes of recent pictures, by their owner and content."""

    def __init__(self) -> None:
        self._known: TTLCache[tuple[str, bytes], Picture | Refusal] = TTLCache(
            CACHE_BYTES, CACHE_SECONDS, getsizeof=_size
        )
        self._decoder = asyncio.Lock()  # one at a time, since a small machine has room for no more

    async def prepare(self, owner: str, data: bytes, *, retry: bool = False) -> Picture:
        """Return a picture for a model, or raise Refusal. With `retry`, one that failed before is tried again."""
        key = owner, (await asyncio.to_thread(hashlib.sha256, data)).digest()
        outcome = self._known.get(key)
        if outcome is None or (retry and isinstance(outcome, Refusal)):
            async with self._decoder:
                outcome = await _decoded(owner, data)
            self._known[key] = outcome
        if isinstance(outcome, Refusal):
            raise Refusal(outcome.message, **outcome.values)
        return outcome


async def _decoded(owner: str, data: bytes) -> Picture | Refusal:
    try:
        return await isolation.Isolated(f"pictures of {owner}", SECONDS, MEMORY_MB).run(pictures.prepare, data)
    except Refusal as refusal:
        return Refusal(refusal.message, **refusal.values)  # without the traceback, which holds the file


def _size(outcome: Picture | Refusal) -> int:
    return 1000 + (len(outcome.jpeg) if isinstance(outcome, Picture) else 0)
