"""The phone app: notifications that a forwarder on the person's phone posts to us."""

import hashlib
import re
import secrets
from datetime import timedelta
from typing import Annotated

from pydantic import Field
from sqlmodel import select

from core.clock import now, stamp
from core.database import Transaction
from core.labels import Label
from core.people import Person
from core.texts import Refusal, mark
from memory import episodes, terms
from tools.connections import Attempt, Connection, Login, Service
from tools.phone import sources
from tools.spec import App, Context, Effect, Result, tool

MOST = 300
NAME, ANY = "phone", "*"


class Phone(Login):
    token: str = Field(repr=False)
    apps: list[str]


async def _connect(attempt: Attempt) -> Phone:
    """Connecting again changes the apps, and keeps the token."""
    t, http = attempt.person.t, attempt.db.settings.http
    if not http.phone:
        raise Refusal("The owner has to set phone = true under [http] in config.toml first.")
    allowed = list(dict.fromkeys(sources.named(word) for word in re.split(r"[\s,，、;；]+", attempt.words) if word))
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
    mark("Phone notifications"),
    mark("Name the apps whose notifications I may keep, such as: wechat sms. Package names work too, and * is all."),
    Phone,
    _connect,
    secret=False,
)


@tool(
    effect=Effect.READ,
    title=mark("Read phone notifications"),
    target="words",
    cue=r"wechat|\bsms\b|notification|while i was|微信|短信|通知|群里",
)
async def read_notifications(
    ctx: Context,
    hours: Annotated[float, Field(gt=0, le=24 * 366), "how far back"] = 24,
    words: Annotated[str, "an app, a group's name or a sender"] = "",
) -> Result:
    """Read what came to the person's phone, such as WeChat groups and SMS, oldest first."""

    def read(tx: Transaction) -> Result:
        wanted = [terms.fold(sources.named(word)) for word in words.split()]
        came = episodes.between(tx, ctx.person.scope, now() - timedelta(hours=hours), now(), [NAME], 10 * MOST)
        found = [each for each in came if all(word in terms.fold(f"{each.speaker} {each.text}") for word in wanted)]
        lines = [f"[{stamp(each.at, ctx.person.tz)}] {each.speaker}: {each.text}" for each in found[-MOST:]]
        if len(found) > MOST or len(came) == 10 * MOST:
            lines.insert(0, "[Only the newest. Use recall for older ones.]")
        label = Label(ctx.label.scope).joined(*(each.label for each in found[-MOST:]))
        return Result.drawn_from("\n".join(lines) or ctx.t("Nothing was found."), label)

    return await ctx.db.run(read)


APP = App(NAME, mark("Phone"), [read_notifications], entities=[mark("notifications")], needs=[PHONE])
