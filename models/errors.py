"""Why a model call failed: the kind of failure, what to tell the person, and how to change the request."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum, StrEnum

from core import lazy
from core.clock import now
from core.i18n import Translator, clip, storable, translatable
from core.settings import Settings
from models.types import NoAnswer

OVERFLOW = lazy.pattern(
    r"context_length_exceeded|maximum context length|prompt is too long|exceeds the maximum number of tokens"
    r"|exceeds? (the )?(available |model's )?context|ContextWindowExceeded|range of input length"
    r"|exceeded model token limit|prompt exceeds max length|context window exceeds"
    r"|greater than the context length|context length of only|request too large for|maximum (prompt|input) length"
    r"|maximum context limit|longer than the model's context|input tokens exceed|input (is )?too long"
    r"|current length is \d+ while limit|tokens \+ `max_new_tokens` must be|max_seq_len|exceed max message tokens",
    re.IGNORECASE,
)
NO_CREDIT = lazy.pattern(
    r"insufficient[_ ](account )?(quota|balance|credit)|balance is (insufficient|not enough)|credit balance|arrearage"
    r"|余额不足|exceeded_current_quota_error",
    re.IGNORECASE,
)
# In the words of DeepSeek, Kimi, Qwen, Zhipu, Doubao, MiniMax, Azure and OpenRouter.
SCREENED = lazy.pattern(
    r"content exists risk|considered high risk|data_?inspection_?failed|inappropriate content|敏感|sensitive ?content"
    r"|new_sensitive|content_filter|content[_ ](management[_ ])?policy|(input|prompt) was flagged",
    re.IGNORECASE,
)
WAIT = lazy.pattern(r"(?:retryDelay\W+|(?:retry|try again) (?:in|after) )(?:(\d+)m(?!s))?(\d+(?:\.\d+)?) ?(ms|s)", re.I)
STATED_WINDOW = lazy.pattern(
    r"(?:\(TPM\): Limit|maximum (?:context|prompt) length is|context length of only"
    r"|n_ctx\W*|context size \()\s*(\d{4,})",
    re.I,
)
ABOUT_CAP = lazy.pattern(r"max_?(completion_?|output_?|new_?)?tokens", re.IGNORECASE)
AFFORDABLE = lazy.pattern(r"fewer max_tokens.{0,80}can only afford (\d+)")  # OpenRouter reserves the whole cap
NOT_OFFERED = lazy.pattern(r"call tool \W*([\w-]{1,64})\W* which was not in request\.tools")
BAD_GENERATION = lazy.pattern(r"tool_use_failed|output_parse_failed")  # Groq's 400 for what its own model wrote
LEAST_CAP = 256  # a smaller number in a complaint about the cap is something else
BAD_KEY = lazy.pattern(r"API[_ ]key[_ ](not valid|invalid)|(invalid|incorrect|valid)[_ ]API[_ ]key", re.IGNORECASE)
NO_MODEL = lazy.pattern(r"model_not_found|model.{0,80}(not exist|not found)|(invalid|unknown) model|模型不存在", re.I)


class FailureKind(StrEnum):
    """Why an attempt failed. The value is the outcome in the ledger, which /trace shows."""

    UNREACHABLE = translatable("unreachable")
    BUSY = translatable("rate limit")
    SERVER = translatable("server error")
    BROKEN = translatable("broken stream")
    EMPTY = translatable("empty")
    SILENT = translatable("silent")
    ENDLESS = translatable("endless")
    KEY = translatable("key refused")
    FORBIDDEN = translatable("forbidden")
    CREDIT = translatable("no credit")
    UNKNOWN = translatable("not found")
    OVERFLOW = translatable("overflow")
    SPENT = translatable("token cap")
    FILTERED = translatable("filtered")  # the answer was
    SCREENED = translatable("request filtered")
    REJECTED = translatable("rejected")
    SET_UP = translatable("set-up")
    FORWARDED = translatable("forwarded")
    NO_RUNNER = translatable("not installed")
    NO_FILE = translatable("not downloaded")


TRANSIENT = {FailureKind.UNREACHABLE, FailureKind.BUSY, FailureKind.SERVER, FailureKind.BROKEN, FailureKind.EMPTY}
# The others come of one request, and say nothing of the next.
OUTAGES = set(FailureKind) - {
    FailureKind.EMPTY,
    FailureKind.ENDLESS,
    FailureKind.OVERFLOW,
    FailureKind.SPENT,
    FailureKind.FILTERED,
    FailureKind.SCREENED,
    FailureKind.REJECTED,
}
MESSAGES = {
    FailureKind.UNREACHABLE: translatable(
        "The model {name} cannot be reached ({detail}). Check that it is running, or set models.{name}.proxy."
    ),
    FailureKind.BUSY: translatable(
        "The model {name} is taking no more requests for now ({detail}). Try again in a while."
    ),
    FailureKind.SERVER: translatable("The server of the model {name} failed ({detail}). Try again in a while."),
    FailureKind.BROKEN: translatable("The answer of the model {name} broke off. Try again."),
    FailureKind.EMPTY: translatable("The model {name} gave an empty answer. Try again, or put it in other words."),
    FailureKind.SILENT: translatable(
        "The model {name} was silent for {seconds} s. If it is just slow, raise models.{name}.timeout."
    ),
    FailureKind.ENDLESS: translatable(
        "The model {name} did not finish its answer. Ask for less, or raise models.{name}.timeout."
    ),
    FailureKind.KEY: translatable(
        "The key for the model {name} is missing or was refused. Check models.{name}.api_key."
    ),
    FailureKind.FORBIDDEN: translatable(
        "The model {name} is closed to this key or region ({detail}). Check models.{name}.api_key, or set a proxy."
    ),
    FailureKind.CREDIT: translatable(
        "The account behind the model {name} is out of credit. Top it up with the provider."
    ),
    FailureKind.UNKNOWN: translatable(
        "The server does not know the model {model} ({detail}). Check models.{name}.model and models.{name}.api_base."
    ),
    FailureKind.OVERFLOW: translatable(
        "This is too long for the model {name}. Send less or use /new, and check models.{name}.context."
    ),
    FailureKind.SPENT: translatable(
        "The model {name} used up its tokens before it answered. Raise models.{name}.max_tokens."
    ),
    FailureKind.FILTERED: translatable("The provider of the model {name} withheld the answer. Put it in other words."),
    FailureKind.SCREENED: translatable(
        "The content filter of the model {name} refused this. Put it in other words; the conversation can go on."
    ),
    FailureKind.REJECTED: translatable("The model {name} refused the request: {detail}"),
    FailureKind.SET_UP: translatable(
        "The model {name} cannot be used ({detail}). Check the table models.{name} in config.toml."
    ),
    FailureKind.FORWARDED: translatable('Ollama runs the model {name} in its cloud. Set models.{name}.tier = "cloud".'),
    FailureKind.NO_RUNNER: translatable("The model {name} needs the extra `builtin`. Install Nodbot with it."),
    FailureKind.NO_FILE: translatable("The model {name} is not downloaded yet. Start Nodbot again, which fetches it."),
}


class AttemptFailed(Exception):
    """One attempt failed. `detail` is the server's own text, which may hold secrets.

    `wait` is the seconds that the server asks for, and `window` the tokens that it has shown to take at most.
    """

    def __init__(self, cause: FailureKind, detail: str = "", wait: float = 0, window: int | None = None) -> None:
        super().__init__(cause.value)
        self.cause = cause
        self.detail = detail
        self.wait = wait
        self.window = window

    @property
    def for_log(self) -> str:
        """The cause, with the status or what kept the request from going. A server's own text may quote the request."""
        if status := re.match(r"HTTP \d+", self.detail):
            return f"{self.cause} {status[0]}"
        return f"{self.cause} {self.detail}" if self.cause == FailureKind.UNREACHABLE else self.cause.value


class ModelFailed(NoAnswer):
    """One model has been given up, after its retries."""

    def __init__(self, failure: AttemptFailed, name: str, settings: Settings) -> None:
        model = settings.models[name]
        detail = clip(storable(settings.scrub(failure.detail)), 200)
        super().__init__(
            MESSAGES[failure.cause], name=name, model=model.model, detail=detail, seconds=f"{model.silence:g}"
        )
        self.cause = failure.cause


class AllFailed(NoAnswer):
    """Every model that was asked has failed."""

    def __init__(self, reasons: Sequence[NoAnswer]) -> None:
        self.reasons = reasons
        super().__init__(self.told(Translator()))

    def told(self, t: Translator) -> str:
        """Return a line for each distinct reason, in the person's language."""
        return "\n".join(dict.fromkeys(reason.told(t) for reason in self.reasons))


def of_chunk(chunk: object) -> AttemptFailed | None:
    """Return the failure that a piece of an answer reports, though its status was 200."""
    match chunk:
        case {"error": error} if error:
            return of_response(200, error, {})
        case {"base_resp": {"status_code": code} as error} if code:  # MiniMax's form
            return of_response(200, error, {})
    return None


def of_response(status: int, body: object, headers: Mapping[str, str]) -> AttemptFailed:
    """Return the failure that an HTTP error stands for.

    `body` is the parsed error, or its text. A status of 200 means that the error came inside the stream.
    """
    detail = _message(body) if status == 200 else f"HTTP {status}: {_message(body)}".rstrip(": ")
    text = str(body)
    if status == 200:
        status = _status_within(body)
    wait = _retry_after(headers.get("retry-after", "")) or _stated_wait(text)
    window = STATED_WINDOW.search(text)
    return AttemptFailed(_cause(status, text), detail, wait, int(window[1]) if window else None)


def of_connection(error: BaseException, host: str) -> AttemptFailed:
    """Return the failure that a connection's error stands for."""
    while not str(error) and error.__cause__:
        error = error.__cause__
    return AttemptFailed(FailureKind.UNREACHABLE, f"{host}: {str(error) or type(error).__name__}")


def _status_within(error: object) -> int:
    """Return the HTTP status that an error inside a stream gives as its code, as OpenRouter's do, or else 200."""
    match error:
        case {"code": int(status)} if 400 <= status < 600:
            return status
    return 200


def _cause(status: int, text: str) -> FailureKind:
    if status == 402 or NO_CREDIT.search(text):
        return FailureKind.CREDIT
    if status == 401 or BAD_KEY.search(text):
        return FailureKind.KEY
    if status == 429 and "Request too large" not in text:  # that is more than a minute's tokens, so no wait helps
        return FailureKind.BUSY
    if status == 413 or OVERFLOW.search(text):
        return FailureKind.OVERFLOW
    if BAD_GENERATION.search(text):
        return FailureKind.BROKEN
    if SCREENED.search(text):
        return FailureKind.SCREENED
    if status in (404, 405) or 300 <= status < 400 or NO_MODEL.search(text):
        return FailureKind.UNKNOWN
    if status in (200, 408, 409) or status >= 500:
        return FailureKind.SERVER
    return {403: FailureKind.FORBIDDEN, 407: FailureKind.UNREACHABLE}.get(status, FailureKind.REJECTED)


def _message(body: object) -> str:
    match body:
        case {"metadata": {"raw": str(raw)}}:  # OpenRouter's own message is only "Provider returned error"
            with suppress(ValueError):
                return _message(json.loads(raw))
            return raw
        case {"error": inner} | {"message": inner} | {"detail": inner} | {"status_msg": inner} | [inner]:
            return _message(inner)
        case str() if body.lstrip().startswith("<"):  # a gateway's error page
            title = re.search(r"<title>([^<]*)", body, re.IGNORECASE)
            return title[1] if title else ""
    return str(body or "")


def _stated_wait(text: str) -> float:
    """Return the longest wait that an error's body asks for, as Gemini's RetryInfo and Groq's message do."""
    waits = [
        60 * int(minutes or 0) + float(number) / (1000 if unit == "ms" else 1)
        for minutes, number, unit in WAIT.findall(text)
    ]
    return max(waits, default=0)


def stated_cap(failure: AttemptFailed, sent: int) -> int | None:
    """Return the cap on an answer that a server asks for in place of the one that was sent, if it does."""
    if failure.cause != FailureKind.REJECTED or not ABOUT_CAP.search(failure.detail):
        return None
    numbers = map(int, re.findall(r"(?<![\w.-])(?<!HTTP )\d{1,7}(?![\w-])", failure.detail))
    return max((number for number in numbers if LEAST_CAP <= number < sent), default=None)


def affordable_cap(failure: AttemptFailed, sent: int) -> int | None:
    """Return a lower cap on an answer that the account's credit still covers, if the server names one."""
    named = AFFORDABLE.search(failure.detail)
    return int(named[1]) if named and LEAST_CAP <= int(named[1]) < sent else None


def tool_not_offered(failure: AttemptFailed) -> str | None:
    """Return the name of the tool that a model called, where its server failed the request for not offering it."""
    named = NOT_OFFERED.search(failure.detail)
    return named[1] if named else None


def refused_tool(failure: AttemptFailed, offered: Sequence[str]) -> str | None:
    """Return the tool whose definition a server complains of, by its name or by its position."""
    if failure.cause != FailureKind.REJECTED or not re.search(Workaround.PLAIN_SCHEMAS.value, failure.detail, re.I):
        return None
    position = re.search(r"(?:declarations\[|tools[.\[](?!\d+\]\.function_?declarations))(\d+)", failure.detail)
    if position and int(position[1]) < len(offered):
        return offered[int(position[1])]
    quoted = re.findall(r"""['"`]([\w-]+)['"`]""", failure.detail)
    return next((name for name in quoted if name in offered), None)


def _retry_after(value: str) -> float:
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return max((parsedate_to_datetime(value) - now()).total_seconds(), 0)
    except (ValueError, TypeError):
        return 0


class Workaround(Enum):
    """A change to the request that some servers need, though they speak the same protocol.

    Each is learned from the server's own complaint, which the value matches.
    """

    # These come first, since their complaints may quote any word of the request.
    PLAIN_SCHEMAS = (
        r"schema for function|function\.parameters|input_schema|function_?declarations|flavored json schema"
        r"|tools[.\[]\d+|invalid (tool|function) (schema|parameters)"
    )
    DROP_STALE_THINKING = r"bound to a different conversation"
    NO_THINKING_BINDING = r"block_binding\W+extra inputs"
    NO_THINKING_BLOCKS = (
        r"signature.{0,10}thinking|encrypted.content.{0,80}(verified|decrypted)"
        r"|type .reasoning. was provided without"
    )
    NO_STREAM_OPTIONS = r"stream_options|include_usage"
    NO_TEMPERATURE = r"temperature"
    NO_SHAPE = r"response_format|json_schema|grammar"
    COMPLETION_TOKENS = r"use\W+max_completion_tokens"
    NEEDS_REASONING = r"reasoning_content.{0,80}(missing|passed back)|missing\W+reasoning_content"
    NEEDS_SIGNATURE = r"missing.{0,20}thought_signature"
    NO_REPLAY = r"reasoning_content|reasoning_details|thinking_blocks|extra_content"
    BLIND = (
        r"(not?|n't) support.{0,30}(image|vision|multi-?modal)(?![ _]?(format|type|size))|variant\W+image_url"
        r"|(images?|image_url|image inputs?|vision)\W+(is |are )?(not |only |un)supported|support image input"
        r"|required for image input|not a (multi-?modal|vision|VLM)|content\W+must be a string|不支持.{0,8}(图|多模态)"
    )


def workarounds_for(failure: AttemptFailed) -> list[Workaround]:
    """Return the changes to the request that a server's complaint asks for, in the order to try them."""
    # Local servers refuse a picture with a 500, and routers with a 404.
    possible = list(Workaround) if failure.cause == FailureKind.REJECTED else [Workaround.BLIND]
    matching = [workaround for workaround in possible if re.search(workaround.value, failure.detail, re.IGNORECASE)]
    return matching if Workaround.DROP_STALE_THINKING in matching else matching[:1]
