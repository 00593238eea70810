"""The client of one configured model: it sends a request, reads the stream, and tries again where that helps."""

import asyncio
import logging
import math
import re
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import urlsplit

from core.metrics import metrics
from core.settings import Settings
from core.settings.models import OLLAMA_PORT
from models import (
    call_ids,
    catalogue,
    errors,
    messages,
    providers,
    queue,
    small,
    stream,
    tool_schemas,
    xml_calls,
)
from models.errors import OUTAGES, TRANSIENT, AttemptFailed, FailureKind, ModelFailed, Workaround
from models.repairs import RepairKind, Repairs
from models.stream import PreviewTimer, Streamed
from models.types import Call, Json, ModelAnswer, Prompt
from models.usage import ModelAttempt, prompt_size, token_count

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # the first run and the doctor keep no log, and tell the outcome themselves

BACKOFF: tuple[float, ...] = (0.5, 2.0)  # seconds before each retry
RETRY_SECONDS = 30.0  # for all the attempts on a model that writes nothing
PATIENT_SECONDS = 70.0  # the same, where the server names a wait and there is no other model: a minute's quota renews
REPAIRS = 8  # of one request
SMALL_PLAN = 16_000  # tokens a minute, which two requests with the everyday tools and a full cap would use up
ANSWER_SHARE = 5  # an answer's cap is at most a window that the server has shown, divided by this
LEAST_WINDOW = 2048  # no server has less, and one that cuts a prompt keeps half its window or more
TOOLS_SET_ASIDE = "\nThe provider refuses these tools, so they cannot be used: {names}. Say so if it matters."
NO_PARAMETERS = {"type": "object", "properties": {}}
MAY_BE_A_PICTURE = (FailureKind.REJECTED, FailureKind.SCREENED)
FILTERED_ENDINGS = ("content_filter", "sensitive", "refusal")  # Gemini adds its reason to the first
SHRINKS = 3  # how often a prompt that overflows is made smaller
SHRINK_TO = 0.6  # the share of the refused prompt that is kept
SILENCES_PER_ANSWER = 15  # a whole answer may take so many times the model's timeout
USAGE_SECONDS = 3.0  # the wait for token counts after the answer has ended
CHARACTERS_PER_ANSWER = 300_000  # for a server that ignores the token cap
# Their chat templates put the opening <think> in the prompt.
OMITS_OPENING_TAG = re.compile(r"\br1\b|qwq|think|reason|glm-z1|nemotron|qwen3\.[5-9]|minimax-m", re.IGNORECASE)
# Each of these takes a token or more, with any tokenizer.
WORD = re.compile(r"[A-Za-z]+|[0-9]{1,3}|[\u4e00-\u9fff]{1,3}")


@dataclass(frozen=True)
class ModelRequest:
    """What the gateway asks of one model: a way to build the prompt, and callbacks for what then happens."""

    compose: Callable[[int], Prompt]
    previews: PreviewTimer
    tool_names: Collection[str]
    record: Callable[[ModelAttempt], Awaitable[None]]
    asker: int = 0  # the person, for taking turns
    is_live: bool = True  # someone waits for it, unlike upkeep
    on_wait: Callable[[int], Awaitable[None]] | None = None  # gets how many requests are ahead, if it has to queue
    permit: Callable[[], Awaitable[int]] | None = None  # before each attempt: the tokens that its answer may have
    is_last: bool = False  # no other model is left to ask
    schema_of: Callable[[str], Json | None] = lambda name: None  # of a tool that may be called, though not on offer


@dataclass
class _Plan:
    """How one request is to be sent, which each refusal may change."""

    room: int
    prompt: Prompt
    shrinks: int = SHRINKS
    workarounds: set[Workaround] = field(default_factory=set)  # beside those that the model always gets
    more_tools: list[Json] = field(default_factory=list)


class Model:
    """One table under `[models]`, with its connection and what has been learned of its server."""

    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self.settings = catalogue.within_limits(settings.models[name])
        self.facts = catalogue.facts_of(self.settings)
        self.omits_opening_tag = False  # it has been seen to
        self._all_settings = settings
        self.author = f"{name}:{self.settings.model}"
        self.repairs = Repairs(self.settings)
        self._is_blind = not self.facts.sees
        self._provider: providers.Provider | None = None
        self._connecting = asyncio.Lock()
        self._queue = queue.of_server(self.settings) if self.settings.queued else None

    @property
    def sees(self) -> bool:
        """Whether the model takes pictures, as far as is known."""
        return not self._is_blind

    @property
    def window(self) -> int:
        """The tokens that a prompt and its answer may have, which the server may have shown to be fewer than set."""
        return self.repairs.limit(RepairKind.WINDOW, self.settings.window)

    @property
    def answer_tokens(self) -> int:
        """The cap on an answer, within what the server has shown to take."""
        cap = self.repairs.limit(RepairKind.CAP, self.settings.answer_tokens)
        return min(cap, self.window // ANSWER_SHARE) if self.window < self.settings.window else cap

    @property
    def room(self) -> int:
        """The tokens that a prompt may have."""
        return self.window - self.answer_tokens

    @property
    def _workarounds(self) -> set[Workaround]:
        learned = self.repairs.of(RepairKind.WORKAROUND)
        workarounds = {workaround for workaround in Workaround if workaround.name in learned}
        return workarounds | {Workaround.BLIND} if self._is_blind else workarounds

    async def connect(self) -> providers.Provider:
        """Return the model's provider, which is started at first use. Raises AttemptFailed."""
        async with self._connecting:
            try:
                self._provider = self._provider or await asyncio.to_thread(providers.connect, self.settings)
                await self._provider.start()
            except AttemptFailed:
                raise
            except Exception as error:  # noqa: BLE001 (a broken install, certificate file or proxy variable)
                raise AttemptFailed(FailureKind.SET_UP, f"{type(error).__name__}: {error}") from None
            return self._provider

    async def close(self) -> None:
        """Close the connection. The next request opens another."""
        provider = self._provider
        self._provider = None
        if provider:
            await provider.close()

    async def ask(self, request: ModelRequest) -> ModelAnswer:
        """Return the model's answer. Raises NoAnswer once asking again is of no use."""
        if not self.settings.aided:
            return await self._ask_in_queue(request)

        async def ask(compose: Callable[[int], Prompt], previews: PreviewTimer) -> ModelAnswer:
            return await self._ask_in_queue(replace(request, compose=compose, previews=previews))

        return await small.ask(ask, request.compose, request.previews, request.tool_names)

    async def _ask_in_queue(self, request: ModelRequest) -> ModelAnswer:
        """Ask when the server is free, and keep it through the retries. So no limit on time counts the wait."""
        if not self._queue:
            return await self._ask_with_retries(request)
        work = partial(self._ask_with_retries, request)
        return await self._queue.run(work, request.asker, request.is_live, request.on_wait)

    async def _ask_with_retries(self, request: ModelRequest) -> ModelAnswer:
        plan = _Plan(self.room, request.compose(self.room))
        pauses = list(BACKOFF)
        repairs = REPAIRS
        began = time.monotonic()
        while True:
            workarounds = self._workarounds | plan.workarounds
            prompt = self._prompt(plan, workarounds, permitted=await request.permit() if request.permit else None)
            attempt = ModelAttempt()
            try:
                return await self._attempt(prompt, workarounds, request, attempt)
            except AttemptFailed as failure:
                request.previews.show("")
                log.warning("model %s: %s", self.name, failure.for_log)
                if repairs and self._repair(failure, plan, prompt, request, used=workarounds):
                    repairs -= 1
                    continue
                pause = pause_after(failure, attempt, pauses, began, is_last=request.is_last)
                if pause is None:
                    raise ModelFailed(failure, self.name, self._all_settings) from None
                await asyncio.sleep(pause)

    def _prompt(self, plan: _Plan, workarounds: set[Workaround], permitted: int | None) -> Prompt:
        """Return the next attempt's prompt, with the tools and the cap that the server takes."""
        tools = [*plan.prompt.tools, *plan.more_tools]
        if Workaround.PLAIN_SCHEMAS in workarounds:
            tools = [tool_schemas.plain(tool) for tool in tools]
        most = min(cap for cap in (self.answer_tokens, plan.prompt.most, permitted) if cap)
        return _without_tools(replace(plan.prompt, tools=tools, most=most), self.repairs.of(RepairKind.TOOL))

    def _repair(
        self, failure: AttemptFailed, plan: _Plan, sent: Prompt, request: ModelRequest, *, used: set[Workaround]
    ) -> bool:
        """Change what the server has refused, for later requests too where it lasts. Returns whether anything did.

        Text that a content filter refuses takes a search, which `content_filter` makes around this.
        """
        offered = _tool_names(sent)
        untried = [workaround for workaround in errors.workarounds_for(failure) if workaround not in used]
        shows_small_plan = failure.window is not None and LEAST_WINDOW <= failure.window < min(self.window, SMALL_PLAN)
        if failure.cause == FailureKind.OVERFLOW or (failure.cause == FailureKind.BUSY and shows_small_plan):
            return self._make_smaller(failure, plan, request)
        if untried:
            self._adopt(untried[0], plan)
        elif cap := errors.stated_cap(failure, sent.most or 0):
            self.repairs.add(RepairKind.CAP, str(cap))
        elif cap := errors.affordable_cap(failure, sent.most or 0):  # not kept, since the account may be topped up
            plan.prompt = replace(plan.prompt, most=cap)
        elif refused := errors.refused_tool(failure, offered):
            self.repairs.add(RepairKind.TOOL, refused)
        elif (called := errors.tool_not_offered(failure)) and offered and called not in offered:
            # One that may not be called is offered by name alone, so that the gate can tell the model why not.
            by_name = {"type": "function", "function": {"name": called, "parameters": NO_PARAMETERS}}
            plan.more_tools.append(request.schema_of(called) or by_name)
        elif failure.cause in MAY_BE_A_PICTURE and Workaround.BLIND not in used and _has_pictures(sent):
            plan.workarounds.add(Workaround.BLIND)  # it may be only this picture that it will not take
        else:
            return False
        return True

    def _adopt(self, workaround: Workaround, plan: _Plan) -> None:
        if workaround == Workaround.BLIND:
            self._is_blind = True
        elif workaround == Workaround.NO_THINKING_BLOCKS:  # a bad signature is the fault of one history
            plan.workarounds.add(workaround)
        else:
            self.repairs.add(RepairKind.WORKAROUND, workaround.name)

    def _make_smaller(self, failure: AttemptFailed, plan: _Plan, request: ModelRequest) -> bool:
        """Fit the request into the window that the server has shown, or else cut it by a share."""
        if failure.window and LEAST_WINDOW <= failure.window < self.window:
            self.repairs.add(RepairKind.WINDOW, str(failure.window))
        if self.room < plan.room:
            plan.room = self.room
        elif plan.shrinks:
            plan.shrinks -= 1
            plan.room = int(min(plan.room, prompt_size(plan.prompt)) * SHRINK_TO)
        else:
            return False
        plan.prompt = request.compose(plan.room)
        return True

    async def _attempt(
        self, prompt: Prompt, workarounds: set[Workaround], request: ModelRequest, attempt: ModelAttempt
    ) -> ModelAnswer:
        streamed = Streamed()
        began = time.monotonic()
        try:
            await self._receive(prompt, workarounds, request, streamed)
            self._check_uncut(prompt, streamed)
            answer = self._answer(streamed, prompt, request.tool_names)
            attempt.outcome = "ok"
            metrics.report("model", self.name, works=True)
            return answer
        except AttemptFailed as failure:
            attempt.outcome = failure.cause.value
            if failure.cause in OUTAGES:
                metrics.report("model", self.name, works=False)
            raise
        finally:
            request.previews.stop()
            attempt.ms = round((time.monotonic() - began) * 1000)
            if streamed.size or streamed.finish:
                attempt.count_tokens(prompt, streamed)
            metrics.count("model_calls", self.name, attempt.outcome)
            metrics.count("model_tokens", self.name, by=attempt.tokens_in + attempt.tokens_out)
            await request.record(attempt)

    async def _receive(
        self, prompt: Prompt, workarounds: set[Workaround], request: ModelRequest, streamed: Streamed
    ) -> None:
        """Read one attempt's stream into `streamed`. Raises AttemptFailed."""
        provider = await self.connect()
        sent = Prompt(
            messages=call_ids.fitted(messages.for_model(prompt.messages, self.author, workarounds), self.facts.call_id),
            tools=prompt.tools,
            temperature=None if Workaround.NO_TEMPERATURE in workarounds else prompt.temperature,
            shape=None if Workaround.NO_SHAPE in workarounds else prompt.shape,
            most=prompt.most,
        )
        clock = asyncio.get_running_loop().time
        silence = self.settings.silence
        end = clock() + silence * SILENCES_PER_ANSWER
        most_characters = max(CHARACTERS_PER_ANSWER, 32 * self.settings.answer_tokens)
        visible = partial(self._visible, streamed, prompt, request.tool_names)
        try:
            async with asyncio.timeout(silence) as timer, aclosing(provider.stream(sent, workarounds)) as chunks:

                def wait_up_to(seconds: float) -> None:
                    # Rounded up, so that the chunks of one batch set the timer once.
                    due = min(math.ceil((clock() + seconds) * 100) / 100, end)
                    if due != timer.when() and not timer.expired():
                        timer.reschedule(due)

                def on_ping() -> None:
                    if not streamed.finish:
                        wait_up_to(silence)

                stream.ON_PING.set(on_ping)
                async for chunk in chunks:
                    before = streamed.size, streamed.finish
                    streamed.add(chunk)
                    if streamed.size > most_characters:
                        raise AttemptFailed(FailureKind.ENDLESS)
                    if (streamed.size, streamed.finish) != before:
                        wait_up_to(USAGE_SECONDS if streamed.finish else silence)
                        request.previews.soon(visible)
        except TimeoutError:
            if streamed.finish:
                return
            if timer.when() != end:
                raise AttemptFailed(FailureKind.SILENT) from None
            if not stream.final_text(streamed.text, request.tool_names).text:
                raise AttemptFailed(FailureKind.ENDLESS) from None
            streamed.finish = "length"  # what it has written is kept, as when it runs out of tokens
        except AttemptFailed as failure:
            if not (streamed.finish and failure.cause == FailureKind.BROKEN):
                raise
        except Exception as error:  # noqa: BLE001 (a server or a proxy can send anything)
            raise AttemptFailed(FailureKind.SERVER, f"{type(error).__name__}: {error}") from None
        finally:
            stream.ON_PING.set(None)

    def _check_uncut(self, prompt: Prompt, streamed: Streamed) -> None:
        """Raise AttemptFailed if the server read far less than it was sent.

        Ollama's /v1 and some other local servers drop what overflows their own window, and answer all the same.
        """
        is_local = self.settings.tier != "cloud" or urlsplit(self.settings.api_base or "").port == OLLAMA_PORT
        read = token_count(streamed.usage, "prompt_tokens")
        if not (is_local and self.settings.model.startswith("openai/")) or read < LEAST_WINDOW // 2:
            return
        texts = [message.get("content") or "" for message in prompt.messages]
        texts += [tool["function"].get("description", "") for tool in prompt.tools]
        if read < len(WORD.findall(" ".join(texts))) or read < prompt_size(prompt) // 3:
            window = 1 << (read - 1).bit_length()  # windows are powers of two
            raise AttemptFailed(FailureKind.OVERFLOW, window=max(window, LEAST_WINDOW))

    def _visible(self, streamed: Streamed, prompt: Prompt, tool_names: Collection[str]) -> str:
        if prompt.shape:
            return streamed.text
        may_think = self.settings.thinks is None and bool(OMITS_OPENING_TAG.search(self.settings.model))
        hold = self._thinks or may_think
        return stream.preview_text(streamed.text, tool_names, hold=hold and not streamed.reasons_apart)

    @property
    def _thinks(self) -> bool:
        return self.omits_opening_tag if self.settings.thinks is None else self.settings.thinks

    def _answer(self, streamed: Streamed, prompt: Prompt, tool_names: Collection[str]) -> ModelAnswer:
        """Turn a finished stream into an answer. Raises AttemptFailed if it is broken or empty."""
        if streamed.finish in ("", "error", "network_error", "insufficient_system_resource"):
            raise AttemptFailed(FailureKind.BROKEN)
        if streamed.finish.startswith(FILTERED_ENDINGS):  # what came before the cut would pass for the whole answer
            raise AttemptFailed(FailureKind.FILTERED)
        is_raw = bool(prompt.shape)
        cut_off = streamed.finish == "length"
        parsed = stream.ParsedText(streamed.text.strip()) if is_raw else stream.final_text(streamed.text, tool_names)
        if self.settings.aids is False:  # not even a call that was written as text is taken
            parsed.calls = [Call("", call.name, {}, messages.NOT_A_CALL) for call in parsed.calls]
        self.omits_opening_tag |= parsed.unopened
        if cut_off and self._thinks and not (is_raw or parsed.thought or streamed.reasons_apart):
            raise AttemptFailed(FailureKind.SPENT)
        calls = streamed.calls(self.author)
        # A server that parses calls out of the text may leave them in it as well.
        from_server = [(call.name, call.arguments) for call in calls]
        written = [xml_calls.with_types(call, prompt.tools) for call in parsed.calls]
        calls += [call for call in written if (call.name, call.arguments) not in from_server]
        if not calls and not parsed.text:
            raise AttemptFailed(FailureKind.SPENT if cut_off else FailureKind.EMPTY)
        thought = parsed.reasoning if self.facts.rereads_thoughts else ""
        return ModelAnswer(
            text=parsed.text,
            calls=messages.with_ids(calls),
            cut_off=cut_off,
            replay=streamed.replay(self.author, thought),
            model=self.name,
        )


def pause_after(
    failure: AttemptFailed, attempt: ModelAttempt, pauses: list[float], began: float, *, is_last: bool = False
) -> float | None:
    """Return the seconds until the next attempt, or None if none is worth making.

    It uses up one of `pauses`. A model that wrote something is alive, however slow. `is_last` says that no other
    model is left to ask.
    """
    if failure.cause not in TRANSIENT or not pauses:
        return None
    pause = max(pauses.pop(0), failure.wait)
    expected = time.monotonic() - began + pause + attempt.ms / 1000
    patience = PATIENT_SECONDS if is_last and failure.wait else RETRY_SECONDS
    return pause if attempt.tokens_out or expected < patience else None


def _tool_names(prompt: Prompt) -> list[str]:
    return [tool["function"]["name"] for tool in prompt.tools]


def _without_tools(prompt: Prompt, refused: set[str]) -> Prompt:
    """Return a prompt without these tools, and with a line that tells the model of those that it had."""
    names = sorted(refused.intersection(_tool_names(prompt)))
    if not names:
        return prompt
    first, *rest = prompt.messages
    told = first | {"content": first["content"] + TOOLS_SET_ASIDE.format(names=", ".join(names))}
    tools = [tool for tool in prompt.tools if tool["function"]["name"] not in refused]
    return replace(prompt, messages=[told, *rest], tools=tools)


def _has_pictures(prompt: Prompt) -> bool:
    return any(message.get("pictures") for message in prompt.messages)
