"""What config.toml may hold. The descriptions here are the reference page."""

import os
import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import quote, urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from core.texts import Refusal

Tier = Literal["device", "edge", "cloud"]
TOKEN_VARIABLE = "TELEGRAM_BOT_TOKEN"


def expand(value: str) -> str:
    """Fill in each ${NAME} from the environment."""

    def lookup(match: re.Match[str]) -> str:
        if not os.environ.get(match[1]):
            raise Refusal("the environment variable {name} is not set", name=match[1])
        return os.environ[match[1]]

    return re.sub(r"\$\{(\w+)\}", lookup, value).strip()


def _checked(check: Any) -> AfterValidator:
    """Hand a Refusal to pydantic, which collects only ValueErrors."""

    def validate(value: str) -> str:
        try:
            return str(check(expand(value)))
        except Refusal as refusal:
            raise ValueError(refusal) from None

    return AfterValidator(validate)


def _account(value: str) -> str:
    if not re.fullmatch(r"telegram:\d+", value):
        raise Refusal('write an account like "telegram:1001"')
    return value


def _zone(value: str) -> str:
    try:
        return ZoneInfo(value).key
    except (KeyError, ValueError, OSError):
        raise Refusal('{zone} is not a time zone; write one like "Asia/Shanghai"', zone=value) from None


def _address(*schemes: str) -> AfterValidator:
    def check(value: str) -> str:
        try:
            parts = urlsplit(value)
            valid = parts.scheme in schemes and parts.hostname and parts.port != 0 and not re.search(r"\s", value)
        except ValueError:
            valid = False
        if not valid:
            raise Refusal("write an address that starts with {starts}", starts=" / ".join(f"{s}://" for s in schemes))
        return value.rstrip("/")

    return _checked(check)


def _token(value: str) -> str:
    if not re.fullmatch(r"\d+:[\w-]+", value, re.ASCII):
        raise Refusal("a bot token looks like 123456:ABC-def and comes from @BotFather")
    return value


def _key(value: str) -> str:
    if not re.fullmatch(r"[ -~]*", value):
        raise Refusal("a key holds only plain letters, digits and signs; copy it again")
    return value


Account = Annotated[str, _checked(_account)]
Url = Annotated[str, _address("http", "https")]
Proxy = Annotated[str, _address("http", "https", "socks5", "socks5h")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, hide_input_in_errors=True)


class TelegramSettings(Section):
    token: Annotated[str, _checked(_token)] = Field(
        default=f"${{{TOKEN_VARIABLE}}}",
        validate_default=True,
        repr=False,
        description="The bot's token, from @BotFather.",
    )
    api_base: Url = Field(default="https://api.telegram.org", description="The Bot API server.")
    proxy: Proxy | None = Field(default=None, repr=False, description="An HTTP or SOCKS5 proxy for Telegram.")


class ModelSettings(Section):
    model: str = Field(min_length=1, description="A litellm model name, such as `deepseek/deepseek-chat`.")
    api_base: Url | None = Field(default=None, description="The server, where it is not the provider's own.")
    api_key: Annotated[str, _checked(_key)] | None = Field(
        default=None, repr=False, description="The key. Without it, the provider's usual environment variable is read."
    )
    proxy: Proxy | None = Field(default=None, repr=False, description="An HTTP or SOCKS5 proxy for this model.")
    tier: Tier = Field(default="cloud", description="Where it runs: `device`, `edge` (a machine of yours) or `cloud`.")
    context: int | None = Field(
        default=None, ge=2048, description="Its window in tokens. Else 32768 in the cloud, or 8192."
    )
    max_tokens: int | None = Field(
        default=None, ge=16, description="The cap on one answer. Else a quarter of the window, at most 8192."
    )
    timeout: float | None = Field(
        default=None, gt=0, description="Seconds that it may be silent. Else 40, or 300 for Ollama."
    )
    thinks: bool | None = Field(
        default=None, description="It reasons with no opening `<think>`, so previews wait for `</think>`. Else guessed."
    )

    @property
    def window(self) -> int:
        return self.context or (32768 if self.tier == "cloud" else 8192)

    @property
    def answer_tokens(self) -> int:
        return self.max_tokens or min(self.window // 4, 8192)

    @property
    def silence(self) -> float:
        # Ollama loads the model and reads the whole prompt before its first byte.
        ollama = self.model.startswith("ollama") or urlsplit(self.api_base or "").port == 11434
        return self.timeout or (300 if ollama else 40)

    @model_validator(mode="after")
    def _leaves_room(self) -> Self:
        if self.window - self.answer_tokens < 1024:
            raise ValueError(Refusal("max_tokens must be at least 1024 below context, to leave room for the prompt"))
        return self


class Budget(Section):
    tokens_per_day: int | None = Field(default=None, ge=0, description="For each person, on cloud models. Else no cap.")


class Limits(Section):
    steps: int = Field(default=15, ge=1, description="Model calls in a turn before it stops and offers Continue.")
    tool_seconds: float = Field(default=10, gt=0, description="Time for a tool that declares none.")
    messages_per_minute: int = Field(default=300, ge=1, description="Messages from one person.")
    file_mb: int = Field(default=20, ge=1, description="One file: received, read, written or sent.")
    storage_mb: int = Field(default=2000, ge=1, description="One person's files. Their bin may hold as much again.")


class Settings(Section):
    owner: Account | None = Field(
        default=None, description="The owner's account. Else a one-time link is printed at start."
    )
    members: list[Account] = Field(default=[], description="Accounts that need no invitation.")
    timezone: Annotated[str, _checked(_zone)] = Field(
        default="UTC", description="For those who have not set their own."
    )
    telegram: TelegramSettings | None = None
    models: dict[str, ModelSettings] = {}
    budget: Budget = Budget()
    limits: Limits = Limits()

    def scrub(self, text: str) -> str:
        """Blank every secret of these settings, and every key in the environment."""
        hidden = [value for name, value in os.environ.items() if name.endswith(("_API_KEY", "_TOKEN"))]
        proxies = [model.proxy for model in self.models.values()]
        hidden += [model.api_key or "" for model in self.models.values()]
        if self.telegram:
            hidden.append(self.telegram.token)
            proxies.append(self.telegram.proxy)
        hidden += [urlsplit(proxy).password or "" for proxy in proxies if proxy]
        for secret in sorted(hidden, key=len, reverse=True):
            if len(secret) >= 6:  # shorter ones are placeholders such as "none", and would blank ordinary words
                text = text.replace(secret, "***").replace(quote(secret, safe=""), "***")
        return text
