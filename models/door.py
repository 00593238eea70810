"""The one way to a model: which may be asked, in what order, and the record of it."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import get_args

from core.database import Database, Transaction
from core.labels import Label
from core.people import Person
from core.settings import Settings, Tier
from models import ledger
from models.failures import AllFailed, AttemptFailed
from models.model import Attempt, Model, Request
from models.previews import Previews
from models.senses import OnPage, Senses
from models.types import Answer, NoAnswer, OnText, Prompt

TIERS: tuple[Tier, ...] = get_args(Tier)  # the most private first


@dataclass(frozen=True)
class Errand:
    """For whom a model is asked, why, and with what kind of data."""

    person: Person
    purpose: str
    label: Label
    turn_id: int | None = None
    model: str = ""  # to ask first, in place of the default
    on_wait: Callable[[int], Awaitable[None]] | None = None


class Door:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._models = {name: Model(name, db.settings) for name in db.settings.models}
        self._senses = Senses(db.settings)
        self.window = db.settings.window

    async def ask(
        self,
        errand: Errand,
        compose: Callable[[int], Prompt],
        on_text: OnText = lambda _: None,
        tool_names: Collection[str] = (),
    ) -> Answer:
        """Ask each model in turn until one answers, or raise NoAnswer.

        `compose` builds a prompt of at most so many tokens, or raises NoAnswer. `on_text` gets all the visible text so
        far. A call written as bare JSON counts as one if it names one of `tool_names`.
        """
        previews = Previews(on_text)
        reasons: list[NoAnswer] = []
        for name in self._route(errand.label, errand.model):
            model = self._models[name]
            try:
                await self._check_budget(errand.person, model.settings.tier)
                record = partial(self._record, errand, name, model.settings.tier)
                return await model.ask(
                    Request(
                        compose,
                        previews,
                        tool_names,
                        record,
                        errand.person.id,
                        errand.purpose == "turn",
                        errand.on_wait,
                    )
                )
            except NoAnswer as reason:
                reasons.append(reason)
        raise reasons[0] if len(reasons) == 1 else AllFailed(reasons)

    def sees(self, label: Label, first: str = "") -> bool:
        """Whether the first model that would be asked takes pictures."""
        try:
            return self._models[self._route(label, first)[0]].sees
        except NoAnswer:
            return False

    async def transcribe(self, errand: Errand, data: bytes, name: str) -> str:
        """The words of a recording, or nothing for silence. Raises NoAnswer."""
        tier = self._senses.speech_tier
        if errand.label.private and tier == "cloud":
            raise NoAnswer("This is private, so it goes to no cloud endpoint. Type it, or transcribe on this machine.")
        await self._check_budget(errand.person, tier)
        return await self._senses.transcribe(data, name, partial(self._record, errand, "speech", tier))

    async def read_picture(self, errand: Errand, data: bytes) -> str:
        """The text in a picture, if there is any, read on this machine. Raises NoAnswer."""
        return await self._senses.read(data, partial(self._record, errand, "ocr", "device"))

    async def read_scan(self, errand: Errand, pdf: bytes, pages: Sequence[int], on_page: OnPage) -> list[str]:
        """The text on these pages of a PDF, counted from 1. `on_page` gets how many are read. Raises NoAnswer."""
        return await self._senses.read_scan(pdf, pages, on_page, partial(self._record, errand, "ocr", "device"))

    async def warm_up(self) -> None:
        """Import the first model's library. Whatever is wrong with it is reported when it is asked."""
        if first := next(iter(self._models.values()), None):
            with suppress(AttemptFailed):
                await first.connect()

    async def close(self) -> None:
        for model in self._models.values():
            await model.close()

    def _route(self, label: Label, first: str) -> list[str]:
        if not self._models:
            raise NoAnswer("No model is set up. Add one to config.toml; commands such as /remind work without it.")
        allowed = [name for name, model in self._models.items() if not label.private or model.settings.tier != "cloud"]
        if not allowed:
            raise NoAnswer("This is private, so it goes to no cloud model. Add a device or edge model to config.toml.")
        return fallback_order(self._db.settings, sorted(allowed, key=lambda name: name != first))

    async def _check_budget(self, person: Person, tier: Tier) -> None:
        cap = self._db.settings.budget.tokens_per_day
        if cap is not None and tier == "cloud" and await self._db.run(ledger.spent_today, person) >= cap:
            raise NoAnswer(
                "Your budget of {tokens} tokens for today is spent. It renews at midnight, "
                "or the owner can raise budget.tokens_per_day.",
                tokens=cap,
            )

    async def _record(self, errand: Errand, name: str, tier: Tier, attempt: Attempt) -> None:
        row = ledger.ModelCall(
            person_id=errand.person.id,
            turn_id=errand.turn_id,
            purpose=errand.purpose,
            model=name,
            tier=tier,
            scope=errand.label.scope,
            outside=errand.label.outside,
            private=errand.label.private,
            **vars(attempt),
        )
        # Tokens are spent even if the turn is stopped now.
        await asyncio.shield(self._db.jot(Transaction.insert, row))


def fallback_order(settings: Settings, names: Iterable[str]) -> list[str]:
    """Those of these models that can come to be asked: never a less private one after a more private one."""
    order: list[str] = []
    for name in names:
        if not order or TIERS.index(settings.models[name].tier) <= TIERS.index(settings.models[order[-1]].tier):
            order.append(name)
    return order
