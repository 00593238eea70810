"""What a forwarding app posts, as one notification."""

import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from urllib.parse import parse_qsl

from core.clock import now
from core.decoding import decode
from core.messages import Aside
from core.texts import Refusal, clip, storable
from tools.phone import sources

LONGEST, OLDEST = 4000, timedelta(days=3)
_PACKAGE = re.compile(r"[a-z]\w*(\.\w+)+", re.IGNORECASE)
# SmsForwarder's own template puts the SIM or the app's user id, the time and the device below the text.
_TRAILER = re.compile(r"\n(?:SIM\d|UID[:：]|SubId[:：]|卡槽).*", re.DOTALL)
_IN_A_GROUP = re.compile(r"(?:\[\d+\s?(?:条|條|messages?)?\]\s*)?(?:([^:：\n]{1,30})(?:: |：))?(.*)", re.DOTALL)
_CHAT_APPS = "wechat", "wecom", "qq", "dingtalk", "feishu", "whatsapp", "telegram", "signal"
_CODE_WORDS = re.compile(
    r"[验驗校][证證验驗]代?[码碼]|[动動][态態](?:密?[码碼]|口令)"
    r"|(?:确认|確認|登[录陆入錄]|安全|授[权權]|短信密?|随机密?|认证|認證|激活)代?[码碼]"
    r"|代[码碼] ?[为為是:]"
    r"|一次性密[码碼]|\b(?:otp|2fa|tan|passcode|one[- ]time)\b|\b(?:do not|don't|never) share\b"
    r"|\b(?:verif\w+|security|log-?in|sign-? ?in|confirm\w*|auth\w*|access|reset|your|the)\b"
    r"[\w' ]{0,30}\b(?:code|pin)\b"
    r"|\b(?:code|pin)(?: is|:| \d)|\b(?:reset|log-?in|security) token\b"
    r"|\b(?:use|enter) [\d -]{4,9}\b[\w' -]{0,30}\b(?:log|sign|verif|confirm|authenticat|reset)",
    re.IGNORECASE,
)
_NOT_A_SECRET = re.compile(
    r"\b(?:zip|post(?:al)?|area|promo|coupon|discount|pick-?up|door|error|dress) code|(?:股票|基金|错误|錯誤)代[码碼]",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"(?<!\d)(?:\d{4,8}|\d{3}[- ]\d{3})(?!\d)|(?<![A-Za-z\d])(?=[A-Za-z]*\d)[A-Za-z\d]{4,10}(?![A-Za-z\d])"
)


@dataclass(frozen=True)
class Notification:
    app: str
    title: str  # the chat, or the sender
    speaker: str
    text: str
    at: datetime

    @property
    def place(self) -> str:
        return self.app if self.title in ("", self.speaker) else f"{self.app} · {self.title}"

    @property
    def aside(self) -> Aside:
        return Aside(kind="A phone notification", text=f"{self.place}\n{self.speaker}: {self.text}", outside=True)

    @property
    def holds_a_code(self) -> bool:
        title, speaker, text = (
            _NOT_A_SECRET.sub("", unicodedata.normalize("NFKC", each)) for each in (self.title, self.speaker, self.text)
        )
        # A title is often the sender's number, so its digits count only beside the words.
        numbers = f"{title if _CODE_WORDS.search(title) else ''} {speaker if speaker != title else ''} {text}"
        return bool(_CODE_WORDS.search(f"{title} {speaker} {text}") and _CODE.search(numbers))


def read(body: bytes, zone: tzinfo) -> Notification:
    """JSON or a form, whatever its header says."""
    fields = _fields(decode(body, "The body").text.strip())

    def first(*names: str) -> str:
        return next((storable(fields[name]).strip() for name in names if fields.get(name, "").strip()), "")

    origin, text = first("from"), first("text", "content", "msg", "message", "body")
    is_package = bool(_PACKAGE.fullmatch(origin))
    app = sources.named(first("app", "package", "package_name") or (origin if is_package else "sms" if origin else ""))
    if origin and text.startswith(f"{origin}\n"):
        text = _TRAILER.sub("", text.removeprefix(origin)).strip()
    if not app or not text:
        raise Refusal("A notification needs the fields app and text.")
    title = clip(first("title", "sender") or ("" if is_package else origin), 100)
    parts = _IN_A_GROUP.fullmatch(text) if app in _CHAT_APPS else None
    speaker, text = (parts[1] or title, parts[2]) if parts else (title, text)
    return Notification(app, title, speaker, text[:LONGEST], _moment(first("timestamp", "time"), zone))


def _fields(body: str) -> Mapping[str, str]:
    try:
        # Templates put line breaks into JSON strings unescaped.
        pairs = json.loads(body, strict=False).items() if body[:1] == "{" else parse_qsl(body, max_num_fields=100)
    except (ValueError, RecursionError):
        raise Refusal("The body is neither JSON nor a form.") from None
    return {name.lower(): str(value) for name, value in pairs if isinstance(value, str | int | float)}


def _moment(stated: str, zone: tzinfo) -> datetime:
    moment = now()
    with suppress(ValueError, OverflowError, OSError):
        if re.fullmatch(r"\d{9,}(\.\d+)?", stated):
            moment = datetime.fromtimestamp(float(stated) / (1000 if float(stated) > 1e11 else 1), UTC)
        elif stated:
            given = datetime.fromisoformat(stated)
            moment = (given if given.tzinfo else given.replace(tzinfo=zone)).astimezone(UTC)
    if moment < now() - OLDEST:
        raise Refusal("The notification is over {days} days old.", days=OLDEST.days)
    return min(moment, now())
