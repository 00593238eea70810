"""Each person's daily caps. A call in flight counts for the most that it can cost."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from core import outbox
from core.database import Database, Transaction
from core.messages import Outgoing
from core.people import Person, direct
from models import ledger
from models.ledger import ModelCall, Sum
from models.prices import FREE, Price
from models.types import NoAnswer

LEAST_ANSWER = 64  # tokens; with room for less, a call is not worth making


class Budgets:
    def __init__(self, db: Database) -> None:
        self._db, self._caps = db, db.settings.budget
        self._held: dict[int, list[Sum]] = defaultdict(list)
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def hold(
        self, person: Person, tokens_in: int, most_out: int, price: Price | None, waits: bool = True
    ) -> AsyncIterator[int]:
        """Yields how many tokens the answer may have. It waits where only calls in flight are in the way."""
        if self._caps.tokens_per_day is None and self._caps.dollars_per_day is None:
            yield most_out
            return
        if not price and self._caps.dollars_per_day is not None:
            raise NoAnswer("A cap in dollars needs the model's price. The owner can set price_in and price_out.")
        # Calls in flight are counted in memory, so one person's are all in one process.
        async with (
            self._db.store.apart(f"budget {person.id}"),
            self._holding(person, tokens_in, most_out, price or FREE, waits) as allowed,
        ):
            yield allowed

    @asynccontextmanager
    async def _holding(
        self, person: Person, tokens_in: int, most_out: int, price: Price, waits: bool
    ) -> AsyncIterator[int]:
        held = self._held[person.id]
        async with self._changed:
            while True:
                # Read first: a call that ends in between is then counted twice, and never missed.
                in_flight = sum(held, Sum())
                spent = await self._db.run(ledger.spent_today, person)
                room = self._room(spent + in_flight, tokens_in, price)
                if room >= most_out or not (in_flight.tokens and waits):
                    break
                await self._changed.wait()
            if (allowed := min(room, most_out)) < min(LEAST_ANSWER, most_out):
                raise self._refusal(spent, tokens_in)
            held.append(most := Sum(tokens_in + allowed, price.of(tokens_in, allowed)))
        try:
            yield allowed
        finally:
            held.remove(most)
            await asyncio.shield(self._wake())

    async def _wake(self) -> None:
        async with self._changed:
            self._changed.notify_all()

    def _room(self, used: Sum, tokens_in: int, price: Price) -> int:
        tokens, dollars = self._caps.tokens_per_day, self._caps.dollars_per_day
        room = 2**31 if tokens is None else tokens - used.tokens - tokens_in
        if dollars is not None and (left := dollars - used.dollars - price.of(tokens_in, 0)) < room * price.written:
            room = min(room, int(left / price.written) if price.written and left > 0 else -1)
        return room

    def _refusal(self, spent: Sum, tokens_in: int) -> NoAnswer:
        tokens, dollars = self._caps.tokens_per_day, self._caps.dollars_per_day
        if dollars is None or (tokens is not None and spent.tokens + tokens_in + LEAST_ANSWER > tokens):
            return NoAnswer(
                "Your budget of {tokens} tokens for today is spent. It renews at midnight, "
                "or the owner can raise budget.tokens_per_day.",
                tokens=tokens,
            )
        return NoAnswer(
            "Your budget of ${dollars} for today is spent. It renews at midnight, "
            "or the owner can raise budget.dollars_per_day.",
            dollars=f"{dollars:g}",
        )


def warn(tx: Transaction, call: ModelCall) -> None:
    """Tell the payer, once, when a task's cost passes the line."""
    if not (call.dollars and call.root_id and call.person_id and (line := tx.settings.budget.warn_dollars)):
        return
    if (cost := ledger.total(tx, ModelCall.root_id == call.root_id).dollars) > line:
        person = tx.fetch(Person, call.person_id)
        told = person.t(
            "💰 One task has cost ${cost} so far. /trace {turn} shows it, and /stop ends it.",
            cost=f"{cost:.3f}",
            turn=call.root_id,
        )
        outbox.send_once(tx, person, direct(person), Outgoing.of(told), f"cost:{call.root_id}")
