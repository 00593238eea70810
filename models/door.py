"""The one way to a model: which may be asked, in what order, and the record of it."""

import asyncio
import hmac
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from core.database import Database
from core.texts import Refusal
from models import prices, routing, tokens, veiling
from models.errands import Errand, Reply
from models.failures import AllFailed, AttemptFailed, ModelFailed
from models.model import Model, Request
from models.previews import Previews
from models.routing import fallback_order
from models.senses import OnPage, Senses
from models.sensitivity import Veil
from models.trips import Load, Trips
from models.types import NoAnswer, OnText, Prompt

__all__ = ["Door", "Errand", "fallback_order"]
Compose = Callable[[int], Prompt]
QUICK_TO_READ = 8000  # tokens; a longer request is veiled off the event loop


class _Grave(Exception):
    """The request holds a secret, and there is a model here that can take it."""


class Door:
    def __init__(self, db: Database) -> None:
        self._settings, self._trips = db.settings, Trips(db)
        self._models = {name: Model(name, db.settings) for name in routing.usable(db.settings)}
        self._senses = Senses(db.settings)
        self._secret = bytes(db.keys.box)
        self.window = db.settings.window

    async def ask(
        self, errand: Errand, compose: Compose, on_text: OnText = lambda _: None, tool_names: Collection[str] = ()
    ) -> Reply:
        """Ask each model in turn until one answers, or raise NoAnswer.

        `compose` builds a prompt of at most so many tokens, or raises NoAnswer. `on_text` gets all the visible text so
        far. A call written as bare JSON counts as one if it names one of `tool_names`.
        """
        reasons: list[NoAnswer] = []
        least_private = len(routing.TIERS)
        for name in routing.route(self._settings, errand):
            if (rank := routing.rank(self._settings, name)) > least_private:
                break
            try:
                return await self._ask(self._models[name], errand, compose, on_text, tool_names)
            except _Grave:
                kept = replace(errand, label=replace(errand.label, private=True))
                return replace(await self.ask(kept, compose, on_text, tool_names), private=True)
            except NoAnswer as reason:
                reasons.append(reason)
                # One whose window is too small cannot serve. One that is down is no reason to go further out.
                if errand.label.private and isinstance(reason, ModelFailed):
                    least_private = rank
        raise reasons[0] if len(reasons) == 1 else AllFailed(reasons)

    async def _ask(
        self, model: Model, errand: Errand, compose: Compose, on_text: OnText, names: Collection[str]
    ) -> Reply:
        settings, veil = model.settings, self._veil(errand)
        load = Load(model.name, settings.tier, 0, settings.answer_tokens, prices.of(settings))
        if settings.tier == "cloud":
            room = settings.window - settings.answer_tokens
            first = await self._veiled(veil, compose(room - veiling.ROOM))
            if veiling.is_grave(veil) and routing.local(self._settings):
                raise _Grave
            load = replace(
                load,
                tokens=tokens.of([*first.messages, *first.tools]),
                hidden={str(kind): count for kind, count in veil.kinds.items()},
            )
        async with self._trips.make(errand, load) as trip:

            def prompt(given: int) -> Prompt:
                if settings.tier != "cloud":
                    return compose(given)
                return first if given == room else veiling.hide(veil, compose(given - veiling.ROOM))

            previews = Previews(lambda text: on_text(veil.restore(text, partial=True)))
            waiting = errand.person.id, errand.purpose == "turn", errand.on_wait
            answer = await model.ask(Request(prompt, previews, names, trip.record, *waiting))
        if veil.kinds:
            return veiling.restore(veil, self._veil(errand), answer)
        return Reply(**vars(answer), tier=settings.tier, veiled=answer.text)

    def _veil(self, errand: Errand) -> Veil:
        """Each scope has placeholders of its own, so that a provider cannot tell that two people know one number."""
        return Veil(
            hmac.digest(self._secret, f"veil {errand.label.scope}".encode(), "sha256"), names=self._settings.hide_names
        )

    async def _veiled(self, veil: Veil, prompt: Prompt) -> Prompt:
        size = sum(len(message.get("content") or "") for message in prompt.messages) // 3
        try:
            if self._settings.hide_names or size > QUICK_TO_READ:
                return await asyncio.to_thread(veiling.hide, veil, prompt)
            return veiling.hide(veil, prompt)
        except Refusal as refusal:  # such as a missing extra
            raise NoAnswer(refusal.message, **refusal.values) from None

    def may_reach_cloud(self, errand: Errand) -> bool:
        with suppress(NoAnswer):
            return any(self._models[name].settings.tier == "cloud" for name in routing.route(self._settings, errand))
        return False

    def sees(self, errand: Errand) -> bool:
        """Whether the first model that would be asked takes pictures."""
        with suppress(NoAnswer):
            return self._models[routing.route(self._settings, replace(errand, released=True))[0]].sees
        return False

    async def transcribe(self, errand: Errand, data: bytes, name: str) -> str:
        """The words of a recording, or nothing for silence. Raises NoAnswer."""
        tier = self._senses.speech_tier
        if errand.label.private and tier == "cloud":
            raise NoAnswer("This is private, so it goes to no cloud endpoint. Type it, or transcribe on this machine.")
        async with self._trips.make(errand, Load("speech", tier)) as trip:
            return await self._senses.transcribe(data, name, trip.record)

    async def read_picture(self, errand: Errand, data: bytes) -> str:
        """The text in a picture, if there is any. Raises NoAnswer."""
        async with self._trips.make(errand, Load("ocr", "device")) as trip:
            return await self._senses.read(data, trip.record)

    async def read_scan(self, errand: Errand, pdf: bytes, pages: Sequence[int], on_page: OnPage) -> list[str]:
        """The text on these pages of a PDF, counted from 1. `on_page` gets how many are read. Raises NoAnswer."""
        async with self._trips.make(errand, Load("ocr", "device")) as trip:
            return await self._senses.read_scan(pdf, pages, on_page, trip.record)

    async def warm_up(self) -> None:
        """Import the first model's library. Whatever is wrong with it is reported when it is asked."""
        if first := next(iter(self._models.values()), None):
            with suppress(AttemptFailed):
                await first.connect()

    async def close(self) -> None:
        for model in self._models.values():
            await model.close()
