"""The phone app: notifications that a forwarder on the person's phone posts to us.

Each of the phone's apps has one name here, however a forwarder or a person spells it.
"""

import hashlib
import json
import re
import secrets
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Annotated
from urllib.parse import parse_qsl

from pydantic import Field
from sqlmodel import select

from core import lazy
from core.clock import now, stamp
from core.db.database import Transaction
from core.i18n import Refusal, clip, storable, translatable
from core.labels import Label
from core.messages import Aside
from core.people import Person
from core.text_files import decode
from memory import episodes
from memory.search import terms
from tools.accounts import Attempt, Connection, Login, LoginField, Service
from tools.api import App, Context, Effect, Result, tool

_SPELLINGS = {
    "wechat": "微信 weixin com.tencent.mm com.tencent.xin",
    "wecom": "企业微信 com.tencent.wework",
    "qq": "com.tencent.mobileqq",
    "dingtalk": "钉钉 com.alibaba.android.rimet",
    "feishu": "飞书 lark com.ss.android.lark com.larksuite.suite",
    "alipay": "支付宝 com.eg.android.alipaygphone",
    "whatsapp": "com.whatsapp",
    "telegram": "org.telegram.messenger",
    "signal": "org.thoughtcrime.securesms",
    "sms": "短信 信息 messages com.android.mms com.google.android.apps.messaging com.samsung.android.messaging",
}
_NAMES = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings.split()}
MOST = 300
NAME, ANY = "phone", "*"
LONGEST, OLDEST = 4000, timedelta(days=3)
_PACKAGE = lazy.pattern(r"[a-z]\w*(\.\w+)+", re.IGNORECASE)
# SmsForwarder's own template puts the SIM or the app's user id, the time and the device below the text.
_TRAILER = lazy.pattern(r"\n(?:SIM\d|UID[:：]|SubId[:：]|卡槽).*", re.DOTALL)
_IN_A_GROUP = lazy.pattern(r"(?:\[\d+\s?(?:条|條|messages?)?\]\s*)?(?:([^:：\n]{1,30})(?:: |：))?(.*)", re.DOTALL)
_CHAT_APPS = "wechat", "wecom", "qq", "dingtalk", "feishu", "whatsapp", "telegram", "signal"
_CODE_WORDS = lazy.pattern(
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
_NOT_A_SECRET = lazy.pattern(
    r"\b(?:zip|post(?:al)?|area|promo|coupon|discount|pick-?up|door|error|dress) code|(?:股票|基金|错误|錯誤)代[码碼]",
    re.IGNORECASE,
)
_CODE = lazy.pattern(
    r"(?<!\d)(?:\d{4,8}|\d{3}[- ]\d{3})(?!\d)|(?<![A-Za-z\d])(?=[A-Za-z]*\d)[A-Za-z\d]{4,10}(?![A-Za-z\d])"
)


def named(spelling: str) -> str:
    plain = unicodedata.normalize("NFKC", spelling).strip().casefold()[:100]
    return _NAMES.get(plain, plain)


class Phone(Login):
    token: str = Field(repr=False)
    apps: list[str]


async def _connect(attempt: Attempt) -> Phone:
    """Connecting again changes the apps, and keeps the token."""
    t, http = attempt.person.t, attempt.db.settings.http
    if not http.phone:
        raise Refusal("The owner has to set phone = true under [http] in config.toml first.")
    allowed = list(dict.fromkeys(named(word) for word in re.split(r"[\s,，、;；]+", attempt.words) if word))
    if not 0 < len(allowed) <= 50:
        raise Refusal("Name 1 to 50 apps.")
    known = await attempt.db.run(PHONE.all, attempt.person.id)
    token = known[0].token if known else secrets.token_urlsafe(24)
    await attempt.tell(
        t(
            "I take notifications from: {apps}.\nHave the forwarder POST to /webhooks/phone at the bot's address, "
            "over HTTPS, with this header:\nAuthorization: Bearer {token}",
            apps=", ".join(allowed),
            token=token,
        )
    )
    return Phone(name=_name(token), token=token, apps=allowed)


def _name(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:12]


def bearer(tx: Transaction, token: str) -> tuple[Person, Phone] | None:
    holders = select(Person).join(Connection).where(Connection.service == PHONE.name, Connection.name == _name(token))
    for person in tx.exec(holders).all():
        phone = PHONE.one(tx, person.id)
        if person.admitted and secrets.compare_digest(phone.token.encode(), token.encode()):
            return person, phone
    return None


PHONE = Service(
    "phone",
    translatable("Phone notifications"),
    translatable(
        "Name the apps whose notifications I may keep, such as: wechat sms. Package names work too, and * is all."
    ),
    Phone,
    _connect,
    secret=False,
    fields=(LoginField(translatable("Names of apps")),),
)


@tool(
    effect=Effect.READ,
    title=translatable("Read phone notifications"),
    target="words",
    any_target=True,
    cue=r"wechat|\bsms\b|notification|while i was|微信|短信|通知|群里",
    everyday=True,
)
async def read_notifications(
    ctx: Context,
    hours: Annotated[float, Field(gt=0, le=24 * 366), "how far back"] = 24,
    words: Annotated[str, "an app, a group's name or a sender"] = "",
) -> Result:
    """Read what came to the person's phone, such as WeChat groups and SMS, oldest first."""

    def read(tx: Transaction) -> Result:
        wanted = [terms.fold(named(word)) for word in words.split()]
        came = episodes.between(tx, ctx.person.scope, now() - timedelta(hours=hours), now(), [NAME], 10 * MOST)
        found = [each for each in came if all(word in terms.fold(f"{each.speaker} {each.text}") for word in wanted)]
        lines = [f"[{stamp(each.at, ctx.person.tz)}] {each.speaker}: {each.text}" for each in found[-MOST:]]
        if len(found) > MOST or len(came) == 10 * MOST:
            lines.insert(0, "[Only the newest. Use recall for older ones.]")
        label = Label(ctx.label.scope).joined(*(each.label for each in found[-MOST:]))
        return Result.drawn_from("\n".join(lines) or ctx.t("Nothing was found."), label)

    return await ctx.db.run(read)


APP = App(NAME, translatable("Phone"), [read_notifications], entities=[translatable("notifications")], needs=[PHONE])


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
    app = named(first("app", "package", "package_name") or (origin if is_package else "sms" if origin else ""))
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
