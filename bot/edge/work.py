"""What a worker does with a request that it has admitted."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from typing import get_args

from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from bot.edge.border import Border
from core.settings import Settings
from models import edge, local
from models.edge import Job, OnPage
from models.failures import AttemptFailed, Cause
from models.model import Model
from models.quirks import Quirk
from models.senses import Senses, unrecorded
from models.types import Json, NoAnswer, Prompt

_STATUS = {Cause.OVERFLOW: 413, Cause.REJECTED: 400, Cause.BUSY: 429}


class _Completion(BaseModel):
    model: str
    messages: list[Json]
    tools: list[Json] = []
    temperature: float | None = None
    stream_options: Json | None = None
    most: int | None = Field(default=None, validation_alias=AliasChoices("max_tokens", "max_completion_tokens"))
    shape: Json | None = Field(default=None, validation_alias=AliasPath("response_format", "json_schema", "schema"))


class Worker:
    """It uses only what runs on its own machine, so nothing travels further than the bot's record says."""

    def __init__(self, settings: Settings, border: Border) -> None:
        speech = settings.speech
        is_here = speech and (not speech.api_base or speech.tier == "device")
        self._hears = local.VOICE.installed or bool(speech and is_here and speech.api_base)
        self._senses = Senses(settings if is_here else settings.model_copy(update={"speech": None}))
        self._models = {name: Model(name, settings) for name, each in settings.models.items() if each.tier == "device"}
        self._settings, self._border = settings, border

    def offers(self) -> list[str]:
        return ["ocr"] * local.OCR.installed + ["speech"] * self._hears + [f"openai/{name}" for name in self._models]

    def routes(self) -> list[Route]:
        return [
            Route("/jobs/{kind}", self._job, methods=["POST"]),
            Route("/v1/chat/completions", self._complete, methods=["POST"]),
        ]

    async def close(self) -> None:
        for model in self._models.values():
            await model.close()

    async def _job(self, request: Request) -> Response:
        body = await self._border.admit(request)
        if (kind := request.path_params["kind"]) not in get_args(edge.Kind):
            raise HTTPException(404)
        try:
            job = Job.model_validate_json(body)
        except ValidationError:
            raise HTTPException(400, "that is not a job") from None
        events = _events(lambda on_page: self._do(kind, job, on_page))
        return StreamingResponse(
            (json.dumps(each, default=str) + "\n" async for each in events), media_type="application/x-ndjson"
        )

    async def _do(self, kind: edge.Kind, job: Job, on_page: OnPage) -> str:
        match kind:
            case "hello":
                return ", ".join(self.offers())
            case "speech":
                return await self._senses.transcribe(job.data, job.name, unrecorded)
            case "picture":
                return await self._senses.read(job.data, unrecorded)
            case "scan":
                return await self._senses.read_scan(job.data, job.pages, on_page, unrecorded)

    async def _complete(self, request: Request) -> Response:
        try:
            asked = _Completion.model_validate_json(await self._border.admit(request))
        except ValidationError:
            raise HTTPException(400, "that is not a chat completion") from None
        if not (model := self._models.get(asked.model)):
            raise HTTPException(404, f"this worker's device models are: {', '.join(self._models) or 'none'}")
        most = min(asked.most or model.settings.answer_tokens, model.settings.answer_tokens)
        prompt = Prompt(asked.messages, asked.tools, asked.temperature, asked.shape, most)
        try:
            # The bot learns a server's quirks from its complaints, so those are passed on, not mended here.
            chunks = (await model.connect()).stream(prompt, [] if asked.stream_options else [Quirk.NO_STREAM_OPTIONS])
            first: Json = await anext(chunks, {})
        except AttemptFailed as failure:
            raise HTTPException(_STATUS.get(failure.cause, 502), self._told(failure)) from None

        async def relayed() -> AsyncIterator[str]:
            async with aclosing(chunks):
                yield _event(first)
                try:
                    async for chunk in chunks:
                        yield _event(chunk)
                except AttemptFailed as failure:
                    yield _event({"error": self._told(failure)})

        return StreamingResponse(relayed(), media_type="text/event-stream")

    def _told(self, failure: AttemptFailed) -> str:
        return self._settings.scrub(failure.detail) or failure.cause.value


async def _events(work: Callable[[OnPage], Awaitable[str]]) -> AsyncIterator[Json]:
    """Progress, or an empty sign of life, and then the outcome. The work ends if the bot hangs up."""
    events: asyncio.Queue[Json] = asyncio.Queue()

    async def outcome() -> None:
        try:
            await events.put({"text": await work(lambda done: events.put({"pages": done}))})
        except local.Unable as unable:
            await events.put({"failure": str(unable)})
        except NoAnswer as refusal:
            await events.put({"refusal": refusal.message, "values": refusal.values})

    working = asyncio.create_task(outcome())
    try:
        while not (working.done() and events.empty()):
            try:
                yield await asyncio.wait_for(events.get(), edge.BEAT)
            except TimeoutError:
                yield {}
        working.result()
    finally:
        working.cancel()


def _event(chunk: Json) -> str:
    return f"data: {json.dumps(chunk)}\n\n"
