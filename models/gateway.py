"""The gateway that every model call goes through: routing, placeholders, budget and record."""

import asyncio
import hmac
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from core.db.database import Database, Transaction
from core.i18n import Refusal, clip, storable
from models import redact, routing, types
from models.budgets import CallSize, MeteredCalls
from models.client import Model, ModelRequest
from models.content_filter import FilteredCall
from models.errors import AllFailed, AttemptFailed, ModelFailed
from models.media import edge, local, ocr, speech
from models.media.picture_cache import PictureCache
from models.media.reader import MediaReader, Record, recorded
from models.stream import PreviewTimer
from models.types import CallInfo, ModelAnswer, NoAnswer, OnText, Prompt, Reply
from models.usage import ModelAttempt
from privacy import Redactor

if TYPE_CHECKING:
    from models.media.edge import Kind, OnPage

__all__ = ["CallInfo", "ModelGateway"]
Compose = Callable[[int], Prompt]
log = logging.getLogger(__name__)


class SecretFound(Exception):
    """The request holds a secret, and there is a local model that can take it."""


class ModelGateway:
    """The one way to ask a model, to transcribe speech, or to read a picture."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._settings = db.settings
        self._calls = MeteredCalls(db)
        self._models = {name: Model(name, db.settings) for name in db.settings.usable_models}
        self._media = MediaReader(db.settings)
        self.pictures = PictureCache()
        self._last_requests = redact.LastRequests()
        self._secret = bytes(db.keys.box)

    @property
    def window(self) -> int:
        """The tokens that every model can take, as far as is known."""
        return min([self._settings.window, *(model.window for model in self._models.values())])

    async def ask(
        self, info: CallInfo, compose: Compose, on_text: OnText = lambda _: None, tool_names: Collection[str] = ()
    ) -> Reply:
        """Ask each model in turn until one answers, or raise NoAnswer.

        `compose` builds a prompt of at most so many tokens, or raises NoAnswer. `on_text` gets all the visible text so
        far. A call written as bare JSON counts as one if it names one of `tool_names`.
        """
        reasons: list[NoAnswer] = []
        least_private = len(routing.TIERS)
        names = routing.route(self._settings, info)
        for name in names:
            rank = routing.rank(self._settings, name)
            if rank > least_private:
                break
            try:
                return await self._ask(
                    self._models[name], info, compose, on_text=on_text, tool_names=tool_names, is_last=name == names[-1]
                )
            except SecretFound:
                as_private = replace(info, label=replace(info.label, private=True))
                reply = await self.ask(as_private, compose, on_text, tool_names)
                return replace(reply, private=True)
            except NoAnswer as reason:
                reasons.append(reason)
                # One whose window is too small cannot serve. One that is down is no reason to go further out.
                if info.label.private and isinstance(reason, ModelFailed):
                    least_private = rank
        raise reasons[0] if len(reasons) == 1 else AllFailed(reasons)

    async def ask_only(self, name: str, info: CallInfo, compose: Compose, tool_names: Collection[str]) -> Reply:
        """Ask one model, with no routing and no fallback, to test it. The prompt must hold nobody's data."""
        return await self._ask(
            self._models[name], info, compose, on_text=lambda _: None, tool_names=tool_names, is_last=True
        )

    async def _ask(
        self,
        model: Model,
        info: CallInfo,
        compose: Compose,
        *,
        on_text: OnText,
        tool_names: Collection[str],
        is_last: bool,
    ) -> Reply:
        """Ask one model, with placeholders for sensitive values if it is in the cloud."""
        if not model.repairs.are_loaded:
            await self._db.run(model.repairs.load)
        settings = model.settings
        redactor = self._redactor(info)
        size = CallSize(model.name, settings.tier, max_out=model.answer_tokens, price=model.facts.price)
        if settings.tier == "cloud":
            room = model.room
            redactor, first = await self._redacted(info, compose(room - redact.ROOM))
            if redact.found_secret(redactor) and self._settings.local_models:
                raise SecretFound
            size = replace(
                size,
                tokens=types.count_tokens([*first.messages, *first.tools]),
                hidden={str(kind): count for kind, count in redactor.kinds.items()},
            )
        async with self._calls.open(info, size) as call:

            def prompt(given: int) -> Prompt:
                if settings.tier != "cloud":
                    return compose(given)
                return first if given == room else redact.redact_prompt(redactor, compose(given - redact.ROOM))

            previews = PreviewTimer(lambda text: on_text(redactor.restore(text, partial=True)))
            request = ModelRequest(
                compose=prompt,
                previews=previews,
                tool_names=tool_names,
                record=call.record,
                asker=info.person.id,
                is_live=info.purpose == "turn",
                on_wait=info.on_wait,
                permit=call.permit,
                is_last=is_last,
                schema_of=info.schema_of,
            )
            answer = await self._ask_with_repairs(model, request, info)
        if redactor.kinds:
            return redact.restore(redactor, self._redactor(info), answer)
        return Reply(**vars(answer), tier=settings.tier, redacted_text=answer.text)

    async def _ask_with_repairs(self, model: Model, request: ModelRequest, info: CallInfo) -> ModelAnswer:
        """Ask without what the model's server is known to refuse, and store whatever more it is found to."""
        key = hmac.digest(self._secret, b"content filter", "sha256")
        try:
            return await FilteredCall(model, request, info, key).ask()
        finally:
            for row in model.repairs.take_unstored():
                await asyncio.shield(self._db.run_unsynced(Transaction.insert, row))

    def _redactor(self, info: CallInfo) -> Redactor:
        """Return a new redactor for the call's scope.

        Each scope has placeholders of its own, so that a provider cannot tell that two people know one number.
        """
        # "veil " feeds the key, so other words here would change every placeholder.
        key = hmac.digest(self._secret, f"veil {info.label.scope}".encode(), "sha256")
        return Redactor(key, names=self._settings.hide_names)

    async def _redacted(self, info: CallInfo, prompt: Prompt) -> tuple[Redactor, Prompt]:
        talk = info.label.scope, info.person.id, info.purpose
        try:
            return await self._last_requests.redact(talk, partial(self._redactor, info), prompt)
        except Refusal as refusal:  # such as a missing extra
            raise NoAnswer(refusal.message, **refusal.values) from None

    def may_reach_cloud(self, info: CallInfo) -> bool:
        """Return whether any model that would be asked is in the cloud."""
        with suppress(NoAnswer):
            names = routing.route(self._settings, info)
            return any(self._models[name].settings.tier == "cloud" for name in names)
        return False

    def sees(self, info: CallInfo) -> bool:
        """Return whether the first model that would be asked takes pictures."""
        with suppress(NoAnswer):
            names = routing.route(self._settings, replace(info, released=True))
            return self._models[names[0]].sees
        return False

    async def transcribe(self, info: CallInfo, data: bytes, name: str) -> str:
        """Return the words of a recording, or nothing for silence. Raises NoAnswer."""
        transcribe_here = partial(self._media.transcribe, data, name)
        if not (self._settings.speech and self._settings.speech.api_base):
            speech.container_of(data, name)
            return await self._read_media(info, "speech", edge.EdgeJob(data=data, name=name), transcribe_here)
        if info.label.private and self._settings.speech.tier == "cloud":
            raise NoAnswer("This is private, so it goes to no cloud endpoint. Type it, or transcribe on this machine.")
        async with self._calls.open(info, CallSize("speech", self._settings.speech.tier)) as call:
            return await transcribe_here(call.record)

    async def read_picture(self, info: CallInfo, data: bytes) -> str:
        """Return the text in a picture, if there is any. Raises NoAnswer."""
        return await self._read_media(info, "picture", edge.EdgeJob(data=data), partial(self._media.read, data))

    async def read_scan(self, info: CallInfo, pdf: bytes, pages: Sequence[int], on_page: "OnPage") -> list[str]:
        """Return the text on these pages of a PDF, counted from 1.

        `on_page` gets how many are read. Raises NoAnswer.
        """
        run_here = partial(self._media.read_scan, pdf, pages, on_page)
        text = await self._read_media(info, "scan", edge.EdgeJob(data=pdf, pages=pages), run_here, on_page=on_page)
        return text.split(ocr.NEXT_PAGE) if pages else []

    @property
    def reads_pictures(self) -> bool:
        """Whether this machine or an edge machine can do OCR."""
        return bool(self._settings.edge) or local.OCR.installed

    async def _read_media(
        self,
        info: CallInfo,
        kind: "Kind",
        job: "edge.EdgeJob",
        run_here: Callable[[Record], Awaitable[str]],
        on_page: "OnPage | None" = None,
    ) -> str:
        """Run a job on the edge machine if there is one, unless it is private and this machine can do it."""
        extra = local.VOICE if kind == "speech" else local.OCR
        name = "speech" if kind == "speech" else "ocr"
        edge_machine = self._settings.edge
        if edge_machine and not (info.label.private and extra.installed):
            try:
                async with self._calls.open(info, CallSize(name, "edge")) as call:
                    return await recorded(edge.ask(edge_machine, kind, job, on_page), ModelAttempt(), call.record)
            except AttemptFailed as failure:
                detail = clip(storable(self._settings.scrub(failure.detail)), 200) or failure.cause.value
                log.warning("edge: %s", failure.for_log)
                if not extra.installed:
                    raise NoAnswer(
                        "The edge machine could not do it ({detail}), and this one lacks the extra `{extra}`.",
                        detail=detail,
                        extra=extra.name,
                    ) from None
        async with self._calls.open(info, CallSize(name, "device")) as call:
            return await run_here(call.record)

    async def warm_up(self) -> None:
        """Load the repairs, and import the first model's library. What is wrong with it is told when it is asked."""
        for model in self._models.values():
            await self._db.run(model.repairs.load)
        if first := next(iter(self._models.values()), None):
            with suppress(AttemptFailed):
                await first.connect()

    async def close(self) -> None:
        """Close every model's connection."""
        for model in self._models.values():
            await model.close()
