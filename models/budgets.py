"""Metering: every use of a model is checked against the payer's daily caps, signed, and put on record.

A call in flight counts for the most that it can cost.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sqlmodel import bindparam, col, update

from core import outbox
from core.db.database import Database, Transaction
from core.db.prepared import Prepared
from core.messages import Outgoing
from core.people import Person, direct
from core.settings import Tier
from models import catalogue, ledger, request_signing
from models.catalogue import FREE, Price
from models.errors import FailureKind
from models.ledger import SENT, ModelCall, Sum
from models.request_signing import Issuer
from models.types import CallInfo, NoAnswer
from models.usage import ModelAttempt

MIN_ANSWER_TOKENS = 64  # with room for less, a call is not worth making
# The outcomes of an attempt on which we hung up. The provider may well charge for its prompt.
_HUNG_UP = ModelAttempt.outcome, FailureKind.SILENT.value


@dataclass(frozen=True)
class CallSize:
    """The model that a call goes to, and the most that the call can use."""

    model: str
    tier: Tier
    tokens: int = 0  # of the prompt
    max_out: int = 1  # tokens of the answer
    price: Price | None = FREE
    hidden: Mapping[str, int] = field(default_factory=dict)  # how many values of each kind have placeholders


class Budgets:
    """Each person's daily caps, and what their calls in flight have reserved."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._caps = db.settings.budget
        self.has_caps = self._caps.tokens_per_day is not None or self._caps.dollars_per_day is not None
        self._reserved: dict[int, list[Sum]] = defaultdict(list)
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def reserve(self, person: Person, size: CallSize, *, waits: bool) -> AsyncIterator[int]:
        """Reserve a call's highest cost while it runs, and yield how many tokens its answer may have.

        Raises NoAnswer if the budget is spent. With `waits`, it waits where only calls in flight are in the way.
        """
        if not self.has_caps:
            yield size.max_out
            return
        if not size.price and self._caps.dollars_per_day is not None:
            raise NoAnswer("A cap in dollars needs the model's price. The owner can set price_in and price_out.")
        # Calls in flight are counted in memory, so one person's are all in one process.
        async with (
            self._db.store.exclusive(f"budget {person.id}"),
            self._reserve(person, size, waits) as allowed,
        ):
            yield allowed

    @asynccontextmanager
    async def _reserve(self, person: Person, size: CallSize, waits: bool) -> AsyncIterator[int]:
        price = size.price or FREE
        reserved = self._reserved[person.id]
        async with self._changed:
            while True:
                # Read first: a call that ends in between is then counted twice, and never missed.
                in_flight = sum(reserved, Sum())
                spent = await self._db.run(ledger.spent_today, person)
                room = self._room(spent + in_flight, size.tokens, price)
                if room >= size.max_out or not (in_flight.tokens and waits):
                    break
                await self._changed.wait()
            allowed = min(room, size.max_out)
            if allowed < min(MIN_ANSWER_TOKENS, size.max_out):
                raise self._refusal(spent, size.tokens)
            worst_case = Sum(size.tokens + allowed, price.of(size.tokens, allowed))
            reserved.append(worst_case)
        try:
            yield allowed
        finally:
            reserved.remove(worst_case)
            await asyncio.shield(self._wake())

    async def _wake(self) -> None:
        async with self._changed:
            self._changed.notify_all()

    def _room(self, used: Sum, tokens_in: int, price: Price) -> int:
        """Return how many tokens of answer still fit under both caps. It is negative if the prompt does not fit."""
        room = 2**31
        if self._caps.tokens_per_day is not None:
            room = self._caps.tokens_per_day - used.tokens - tokens_in
        if self._caps.dollars_per_day is None:
            return room
        price = price.for_prompt(tokens_in)
        dollars_left = self._caps.dollars_per_day - used.dollars - price.of(tokens_in, 0)
        if dollars_left >= room * price.written:
            return room
        affordable = int(dollars_left / price.written) if price.written and dollars_left > 0 else -1
        return min(room, affordable)

    def _refusal(self, spent: Sum, tokens_in: int) -> NoAnswer:
        tokens = self._caps.tokens_per_day
        dollars = self._caps.dollars_per_day
        if dollars is None or (tokens is not None and spent.tokens + tokens_in + MIN_ANSWER_TOKENS > tokens):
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


def warn_of_cost(tx: Transaction, call: ModelCall) -> None:
    """Tell the payer, once, when a task's cost passes `budget.warn_dollars`."""
    threshold = tx.settings.budget.warn_dollars
    if not (threshold and call.dollars and call.root_id and call.person_id):
        return
    cost = ledger.total(tx, ModelCall.root_id == call.root_id).dollars
    if cost > threshold:
        person = tx.fetch(Person, call.person_id)
        text = person.t(
            "💰 One task has cost ${cost} so far. /trace {turn} shows it, and /stop ends it.",
            cost=f"{cost:.3f}",
            turn=call.root_id,
        )
        about = f"cost:{call.root_id}"
        outbox.send_once(tx, person, direct(person), Outgoing.of(text), about=about)


@dataclass
class MeteredCall:
    """One use of a model, through all of its attempts."""

    db: Database
    budgets: Budgets
    info: CallInfo
    size: CallSize
    max_out: int
    issuer: Issuer | None = None
    sent_row_id: int | None = None  # the row that was written before anything left
    reservation: AsyncExitStack = field(default_factory=AsyncExitStack)
    is_reserved: bool = False  # there is a reservation that no attempt has drawn on

    async def permit(self, waits: bool = False) -> int:
        """Reserve the budget for the next attempt, note that it is sent, and return its answer's token cap.

        Only the first attempt waits for room. A later one may hold a queue that the others need.
        """
        size = self.size
        if size.tier == "cloud" and not self.is_reserved:
            await self.reservation.aclose()
            reservation = self.budgets.reserve(self.info.person, size, waits=waits)
            self.max_out = await self.reservation.enter_async_context(reservation)
            self.is_reserved = True
        if size.tier != "device" and not self.sent_row_id:
            cost = size.price.of(size.tokens, 0) if size.price else None
            row = self._row(outcome=SENT, tokens_in=size.tokens, dollars=cost)
            stored = await self.db.run_unsynced(Transaction.insert, row)
            self.sent_row_id = stored.id
        return self.max_out

    def _row(self, **more: Any) -> ModelCall:
        info = self.info
        label = info.label
        model = self.db.settings.models.get(self.size.model)
        return ModelCall(
            person_id=info.person.id,
            turn_id=info.turn_id,
            root_id=info.root_id or info.turn_id,
            purpose=info.purpose,
            model=self.size.model,
            recipient=f"{catalogue.company_of(model)}, {model.model}" if model else "",
            tier=self.size.tier,
            scope=label.scope,
            outside=label.outside,
            private=label.private,
            hidden=dict(self.size.hidden),
            **more,
        )

    async def record(self, attempt: ModelAttempt) -> None:
        """Store what an attempt used and cost."""
        columns = dict(vars(attempt))
        newly_cached = columns.pop("tokens_newly_cached")
        row = self._row(passport=self.issuer.last if self.issuer else "", **columns)
        if row.outcome in _HUNG_UP:
            row.tokens_in = row.tokens_in or self.size.tokens
        if row.tokens_in:
            self.is_reserved = False
        price = self.size.price
        row.dollars = price.of(row.tokens_in, row.tokens_out, row.tokens_cached, newly_cached) if price else None
        store = partial(_store_attempt, row=row, sent_row_id=self.sent_row_id)
        # It can wait if storing it twice does no harm, and no reservation ends before it is counted.
        can_wait = self.sent_row_id and row.outcome == "ok" and not self.budgets.has_caps
        self.sent_row_id = None
        if can_wait and self.info.records is not None:
            self.info.records.append(store)
        else:  # tokens are spent even if the turn is stopped now
            await asyncio.shield(self.db.run_unsynced(store))


class MeteredCalls:
    """Opens metered calls, which all draw on the same budgets."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._budgets = Budgets(db)

    @asynccontextmanager
    async def open(self, info: CallInfo, size: CallSize) -> AsyncIterator[MeteredCall]:
        """Yield a call whose first attempt is permitted. Raises NoAnswer if it may not be made."""
        if size.tier == "cloud" and self._db.settings.offline:
            raise NoAnswer("offline = true allows no cloud model. Add a device or edge model to config.toml.")
        call = MeteredCall(db=self._db, budgets=self._budgets, info=info, size=size, max_out=size.max_out)
        async with call.reservation, AsyncExitStack() as stack:
            if size.tier != "device":
                call.issuer = Issuer(
                    key=self._db.keys.signing,
                    purpose=info.purpose,
                    person_id=info.person.id,
                    scope=info.label.scope,
                    is_for_edge=size.tier == "edge",
                )
                stack.enter_context(request_signing.issuing(call.issuer))
            await call.permit(waits=True)
            yield call


_SETTLED = "ms", "tokens_in", "tokens_out", "tokens_cached", "dollars", "outcome", "passport"
_SETTLE: Prepared[None] = Prepared(
    update(ModelCall)
    .where(col(ModelCall.id) == bindparam("row"))
    .values({name: bindparam(f"new_{name}") for name in _SETTLED})
)


def _store_attempt(tx: Transaction, row: ModelCall, sent_row_id: int | None) -> None:
    if sent_row_id:
        _SETTLE.run(tx, row=sent_row_id, **{f"new_{name}": getattr(row, name) for name in _SETTLED})
    else:
        tx.insert(row)
    warn_of_cost(tx, row)
