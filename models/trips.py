"""Each use of a model, of any kind: held against the budget, given a passport, and put on record."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlmodel import bindparam, col, update

from core.database import Database, Transaction
from core.prepared import Prepared
from core.settings import Tier
from models import budgets, passports
from models.budgets import Budgets
from models.errands import Errand
from models.failures import Cause
from models.ledger import SENT, ModelCall
from models.model import Attempt
from models.passports import Issuer
from models.prices import FREE, Price
from models.types import NoAnswer

_UNHEARD = Attempt.outcome, Cause.SILENT.value  # we hung up, and the provider may well charge for the prompt


@dataclass(frozen=True)
class Load:
    """What goes where."""

    model: str
    tier: Tier
    tokens: int = 0
    most_out: int = 1
    price: Price | None = FREE
    hidden: Mapping[str, int] = field(default_factory=dict)


@dataclass
class Trip:
    db: Database
    budgets: Budgets
    errand: Errand
    load: Load
    most_out: int
    issuer: Issuer | None = None
    announced: int | None = None  # the row that was written before anything left
    holding: AsyncExitStack = field(default_factory=AsyncExitStack)
    is_covered: bool = False  # by a hold on the budget that no attempt has drawn on

    async def permit(self, waits: bool = False) -> int:
        """Before each attempt. A later one does not wait for room, as it may hold a queue that the others need."""
        load = self.load
        if load.tier == "cloud" and not self.is_covered:
            await self.holding.aclose()
            hold = self.budgets.hold(self.errand.person, load.tokens, load.most_out, load.price, waits)
            self.most_out, self.is_covered = await self.holding.enter_async_context(hold), True
        if load.tier != "device" and not self.announced:
            cost = load.price.of(load.tokens, 0) if load.price else None
            announcing = self.row(outcome=SENT, tokens_in=load.tokens, dollars=cost)
            self.announced = (await self.db.jot(Transaction.insert, announcing)).id
        return self.most_out

    def row(self, **more: Any) -> ModelCall:
        errand, label = self.errand, self.errand.label
        return ModelCall(
            person_id=errand.person.id,
            turn_id=errand.turn_id,
            root_id=errand.root_id or errand.turn_id,
            purpose=errand.purpose,
            model=self.load.model,
            tier=self.load.tier,
            scope=label.scope,
            outside=label.outside,
            private=label.private,
            hidden=dict(self.load.hidden),
            **more,
        )

    async def record(self, attempt: Attempt) -> None:
        row = self.row(passport=self.issuer.last if self.issuer else "", **vars(attempt))
        if row.outcome in _UNHEARD:
            row.tokens_in = row.tokens_in or self.load.tokens
        price, self.is_covered = self.load.price, self.is_covered and not row.tokens_in
        row.dollars = price.of(row.tokens_in, row.tokens_out, row.tokens_cached) if price else None
        announced, self.announced = self.announced, None
        # Tokens are spent even if the turn is stopped now.
        await asyncio.shield(self.db.jot(_keep, row, announced))


class Trips:
    def __init__(self, db: Database) -> None:
        self._db, self._budgets = db, Budgets(db)

    @asynccontextmanager
    async def make(self, errand: Errand, load: Load) -> AsyncIterator[Trip]:
        if load.tier == "cloud" and self._db.settings.offline:
            raise NoAnswer("offline = true allows no cloud model. Add a device or edge model to config.toml.")
        trip = Trip(self._db, self._budgets, errand, load, load.most_out)
        async with trip.holding, AsyncExitStack() as stack:
            if load.tier != "device":
                about = errand.purpose, errand.person.id, errand.label.scope, load.tier == "edge"
                trip.issuer = Issuer(self._db.keys.signing, *about)
                stack.enter_context(passports.issuing(trip.issuer))
            await trip.permit(waits=True)
            yield trip


_SETTLED = "ms", "tokens_in", "tokens_out", "tokens_cached", "dollars", "outcome", "passport"
_SETTLE: Prepared[None] = Prepared(
    update(ModelCall)
    .where(col(ModelCall.id) == bindparam("row"))
    .values({name: bindparam(f"new_{name}") for name in _SETTLED})
)


def _keep(tx: Transaction, row: ModelCall, announced: int | None) -> None:
    if announced:
        _SETTLE.run(tx, row=announced, **{f"new_{name}": getattr(row, name) for name in _SETTLED})
    else:
        tx.insert(row)
    budgets.warn(tx, row)
