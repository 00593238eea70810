"""A platform's monthly quota of API calls. One row for each platform and month, kept for good."""

import asyncio
import logging
from zoneinfo import ZoneInfo

from sqlmodel import Field, UniqueConstraint, select

from core import outbox, people
from core.clock import now
from core.db import locks
from core.db.database import UNAVAILABLE, Database, Row, Transaction
from core.db.lifecycle import Lifecycle
from core.people import Place

WARN_AT = 0.8
SAVE_EVERY = 5.0  # seconds of counting that a crash can lose
log = logging.getLogger(__name__)


class Quota(Row, table=True):
    """How many API calls were made on one platform in one month, and what the owner was told of that."""

    __tablename__ = "quota"
    __table_args__ = (UniqueConstraint("channel", "month"),)
    lifecycle = Lifecycle(kept="for good: twelve small rows a year", lock="table")

    channel: str
    month: str
    calls: int = 0
    warned: bool = False
    spent: bool = Field(default=False, description="the platform has said so, and the owner was told")


class Meter:
    """What a channel reports its calls to. It counts in memory, so that a call costs no transaction."""

    def __init__(self, channel: str, limit: int) -> None:
        self._channel = channel
        self._limit = limit
        self._calls = 0
        self._spent = False
        self._news = asyncio.Event()

    def count(self) -> None:
        """Count one API call."""
        self._calls += 1
        self._news.set()

    def report_spent(self) -> None:
        """Note that the platform says that the quota is used up."""
        self._spent = True
        self._news.set()

    async def keep(self, db: Database) -> None:
        """Save the count and tell the owner what is due, until cancelled."""
        try:
            while True:
                await self._news.wait()
                await self._save(db)
                await asyncio.sleep(SAVE_EVERY)
        finally:
            if self._news.is_set():
                await self._save(db)

    async def _save(self, db: Database) -> None:
        calls = self._calls
        spent = self._spent
        self._calls = 0
        self._spent = False
        self._news.clear()
        try:
            with locks.taking("quota"):
                await asyncio.shield(db.run(record, self._channel, self._limit, calls=calls, spent=spent))
        except UNAVAILABLE:
            log.warning("the count of API calls could not be saved, and will be tried again")
            self._calls += calls
            self._spent |= spent
            self._news.set()


def record(tx: Transaction, channel: str, limit: int, calls: int, spent: bool) -> None:
    """Add to this month's count, and warn the owner if that is due.

    Tools, whose calls are few, report here directly.
    """
    tx.lock("quota")
    month = f"{now().astimezone(ZoneInfo(tx.settings.timezone)):%Y-%m}"
    quota = tx.exec(select(Quota).where(Quota.channel == channel, Quota.month == month)).first()
    quota = quota or tx.insert(Quota(channel=channel, month=month))
    quota.calls += calls
    is_low = bool(limit) and quota.calls >= limit * WARN_AT and not quota.warned
    is_news = is_low or (spent and not quota.spent)
    owner = people.owner(tx) if is_news else None
    if not owner:
        return
    t = owner.t
    platform = channel.capitalize()
    quota.warned = True
    quota.spent |= spent
    if not spent:
        warning = t(
            "I have used {calls} of this month's {limit} API calls on {platform}. "
            "When they run out, I cannot answer there until next month.",
            calls=quota.calls,
            limit=limit,
            platform=platform,
        )
        outbox.send(tx, owner, people.direct(owner), warning)
        return
    notice = t(
        "{platform} says that the API calls for {month} are used up. "
        "My messages there wait until the quota is renewed or raised.",
        platform=platform,
        month=month,
    )
    # On the platform itself this can only arrive afterwards, so it goes wherever the owner has an account.
    for account in people.accounts(tx, owner):
        outbox.send(tx, owner, Place(account.chat_id), notice)
