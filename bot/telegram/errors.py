"""What a failed answer of the Bot API means, in the channel's own exceptions."""

import json

from core.channel import Moved, Rejected, TryLater, Unreachable
from core.texts import Refusal, clip


class TokenRefused(TryLater):
    """Letters wait, since they can still be sent once the token is mended."""


class Conflict(TryLater):
    """A webhook or another poller takes this bot's updates."""


def failure(status: int, body: str) -> Exception:
    try:
        answer = json.loads(body)
        reason, hints = clip(answer["description"], 300), dict(answer.get("parameters") or {})
    except (ValueError, KeyError, TypeError):
        # A gateway's or a firewall's own page. Its 403 or 404 says nothing about the chat or the token.
        if status == 413:
            return Rejected("the request is too large")
        return TryLater(f"HTTP {status} from something that is not the Bot API")
    if chat := hints.get("migrate_to_chat_id"):
        return Moved(str(chat))
    if status == 401:
        return TokenRefused(reason)
    if status == 409:
        return Conflict(reason)
    if status == 403 or "chat not found" in reason.lower():
        return Unreachable(reason)
    if status in (400, 404, 413):
        return Rejected(reason)
    return TryLater(reason, hints.get("retry_after"))


def says(error: Exception, *phrases: str) -> bool:
    """Telegram has no error codes, and the case of its wording varies."""
    return any(phrase in str(error).lower() for phrase in phrases)


def token_refusal() -> Refusal:
    return Refusal(
        "Telegram refused the bot token: it is mistyped or was revoked. Send /token to @BotFather for the current one."
    )
