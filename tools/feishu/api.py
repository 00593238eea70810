"""Feishu's Open API in one person's name: tokens, rate limits, paging, the quota, and errors in words."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from uuid import UUID

from core import quotas
from core.texts import Refusal, mark
from models.types import Json
from tools.feishu import account
from tools.feishu.endpoints import Again, Endpoint
from tools.feishu.wire import Answer, Unanswered, Wire
from tools.spec import Context

TRIES, PAUSE, LONGEST_PAUSE = 3, 0.5, 15  # seconds
BAD_TOKEN = {99991661, 99991663, 99991668, 99991669, 99991677}
TOO_FAST = {99991400, 190004, 190005, 190010, 1254290, 1254291, 1254607}  # also a table that is busy
FORBIDDEN = {131006, 191002, 193002, 1254302, 1770032, 91403}
MISSING = {131005, 191000, 193001, 193003, 1254040, 1254041, 1254043, 1770002, 1770003, 91402}
APP_LACKS, PERSON_LACKS, QUOTA_SPENT = 99991672, 99991679, 99991403
REPEATED = 1254608  # Bitable has seen this request's key


class Unfinished(Exception):
    """A part of the change was made."""


class Missing(Refusal):
    """It never was there, or has been deleted."""


@dataclass(frozen=True)
class Page:
    items: list[Json]
    rest: str  # the token of what follows, if anything does


@dataclass(frozen=True)
class Api:
    ctx: Context
    wire: Wire

    @classmethod
    @asynccontextmanager
    async def opened(cls, ctx: Context) -> AsyncIterator["Api"]:
        async with Wire.opened(ctx.db.settings) as wire:
            yield cls(ctx, wire)

    def key(self, part: int = 0) -> str:
        """The same whenever this action runs. Bitable insists on the form of a random UUID."""
        return str(UUID(bytes=hashlib.sha256(f"{self.ctx.key}:{part}".encode()).digest()[:16], version=4))

    async def call(self, endpoint: Endpoint, *ids: str, body: Json | None = None, **query: str | int) -> Json:
        """Raises Refusal if nothing was changed, and Unanswered if something may have been."""
        doubt: Unanswered | None = None
        try:
            for tries_left in reversed(range(TRIES)):
                pause = PAUSE * (TRIES - tries_left)
                try:
                    answer = await self._authorised(endpoint, ids, body, query)
                except Unanswered as trouble:
                    doubt = trouble if trouble.sent and endpoint.again != Again.HARMLESS else doubt
                    if not tries_left or (doubt and endpoint.again == Again.TWICE):
                        raise trouble.refusal() from None
                else:
                    pause = answer.wait or pause
                    if not (_is_too_fast(answer) and tries_left and pause <= LONGEST_PAUSE):
                        break
                await asyncio.sleep(pause)
            return _data(answer, endpoint)
        except Refusal:
            if doubt:
                raise doubt from None
            raise

    async def pages(
        self,
        endpoint: Endpoint,
        *ids: str,
        most: int,
        under: str = "items",
        body: Json | None = None,
        **query: str | int,
    ) -> Page:
        """Whole pages until there are `most` items. A page may be empty though more follow."""
        items: list[Json] = []
        for _ in range(20):
            data = await self.call(endpoint, *ids, body=body, **query)
            items += data.get(under) or []
            query["page_token"] = rest = data.get("page_token", "") if data.get("has_more") else ""
            if not rest or len(items) >= most:
                break
        return Page(items, rest)

    async def _authorised(self, endpoint: Endpoint, ids: tuple[str, ...], body: Json | None, query: Json) -> Answer:
        db, token = self.ctx.db, ""
        params = {name: value for name, value in query.items() if value != ""}
        for _ in range(2):
            token = await account.token(db, self.ctx.person.id, stale=token)
            spent = False
            try:
                answer = await self.wire.send(endpoint.verb, endpoint.at(*ids), token, params=params, json=body)
                spent = answer.code == QUOTA_SPENT
            finally:
                await db.jot(quotas.record, "feishu", self.wire.app.monthly_calls, 1, spent)
            if answer.code not in BAD_TOKEN:
                return answer
        raise account.connect_again()


def _is_too_fast(answer: Answer) -> bool:
    return answer.code in TOO_FAST or (answer.status == 429 and answer.code != QUOTA_SPENT)


def _data(answer: Answer, endpoint: Endpoint) -> Json:
    if _is_too_fast(answer):
        raise Refusal("Feishu is limiting requests. Try again in a minute.")
    if answer.code in (0, REPEATED):
        return answer.data
    if answer.code == QUOTA_SPENT:
        raise Refusal("This month's quota of Feishu API calls is used up.")
    if answer.code == APP_LACKS:
        raise Refusal(
            "The Feishu app lacks the user scope {scope}. The owner must add it in the console and publish a version. "
            "Then send /connect feishu again.",
            scope=endpoint.scope,
        )
    if answer.code == PERSON_LACKS:
        raise Refusal(
            "You have not granted the Feishu scope {scope}. Send /connect feishu again.", scope=endpoint.scope
        )
    if answer.code in FORBIDDEN:
        raise Refusal("Your Feishu account has no permission for that. Ask whoever owns it.")
    if answer.code in MISSING:
        raise Missing(mark("Feishu has no such item. It may have been deleted."))
    raise answer.refusal()
