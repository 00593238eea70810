"""What a failed answer of the Open API means, in the channel's own exceptions."""

from core.channel import Rejected, TryLater, Unreachable
from core.texts import Refusal

FAILURES = TryLater, Rejected, Unreachable
BAD_CREDENTIALS = {10003, 10005, 10014, 10015}
BAD_TOKEN = {99991661, 99991663, 99991664}
TOO_FAST = {99991400, 230020}
STILL_SENDING = 230049  # an earlier try with the same uuid
QUOTA_SPENT = 99991403
# Not in the group, no bot feature, outside the app's audience, has left the tenant, muted, blocked, dissolved.
CLOSED_CHAT = {230002, 230006, 230013, 230029, 230035, 230053, 232009}
QUOTA_PAUSE = 3600.0


class CredentialsRefused(TryLater):
    """Letters wait, since they can still be sent once the secret is mended."""


class QuotaSpent(TryLater):
    """Letters wait for the next month, or for a larger plan."""


class BadCard(Rejected): ...


class NoSuchThread(Rejected): ...


REJECTIONS: dict[int, type[Rejected]] = {230099: BadCard} | dict.fromkeys((230011, 230019, 230071), NoSuchThread)


def failure(status: int, code: int, reason: str, reset: str) -> Exception:
    """`reset` is the header that says when a rate limit ends."""
    reason = f"{reason} (code {code})"
    if code == QUOTA_SPENT:
        return QuotaSpent(f"this month's API calls are used up (code {code})", QUOTA_PAUSE)
    if code in TOO_FAST or status == 429:
        return TryLater(reason, min(int(reset), 3600) if reset.isdecimal() else 1)
    if code in CLOSED_CHAT:
        return Unreachable(reason)
    if status >= 500 or code == STILL_SENDING:
        return TryLater(reason)
    return REJECTIONS.get(code, Rejected)(reason)


def credentials_refusal() -> Refusal:
    return Refusal(
        "Feishu refused the app's id or secret. Copy both from the developer console. "
        'An app on Lark needs api_base = "https://open.larksuite.com".'
    )
