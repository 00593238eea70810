"""A person's repeated reads, answered from memory. The gate has let each one through before this is asked."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from cachetools import TLRUCache

from confirmations import capabilities
from core.clock import now
from core.database import UNAVAILABLE, Database, Heard, Transaction
from tools.spec import Context, Effect, Result, Tool

OUTDATED = "reads"
CHARACTERS = 4_000_000
Key = tuple[int, str, str, str]


class Reads:
    def __init__(self, db: Database) -> None:
        self._kept: TLRUCache[Key, tuple[Result, float]] = TLRUCache(
            CHARACTERS,
            ttu=lambda _, kept, at: at + kept[1],
            timer=lambda: now().timestamp(),
            getsizeof=lambda kept: len(kept[0].text) + 500,
        )
        self._changes = 0
        db.on(OUTDATED, self._drop, Heard.BY_ALL)

    async def through(
        self, tool: Tool, ctx: Context, arguments: dict[str, Any], run: Callable[[], Awaitable[Result]]
    ) -> Result:
        if tool.effect != Effect.READ or tool.internal:
            try:
                return await run()
            finally:
                self._drop(ctx.person.id)
                if ctx.db.is_shared:
                    with suppress(*UNAVAILABLE):  # each process then clears all, as it connects again
                        await ctx.db.jot(Transaction.signal, OUTDATED, ctx.person.id)
        if not tool.cached:
            return await run()
        key, changes = (ctx.person.id, ctx.label.scope, tool.name, capabilities.fingerprint(arguments)), self._changes
        if kept := self._kept.get(key):
            return kept[0]
        result = await run()
        if changes == self._changes and not result.failed and len(result.text) < CHARACTERS // 4:
            self._kept[key] = result, tool.cached
        return result

    def clear(self) -> None:
        self._kept.clear()

    def _drop(self, person_id: int) -> None:
        """Any change may outdate what they read, and /forget must leave none of it."""
        self._changes += 1
        for key in [key for key in self._kept if key[0] == person_id]:
            self._kept.pop(key, None)
