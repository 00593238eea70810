"""The month's API calls."""

from datetime import timedelta

import pytest
from sqlmodel import select

from core import people, quotas
from core.outbox import OutboxMessage
from core.quotas import Quota
from tests.standins.feishu import ALICE, BOB, ApiError


@pytest.fixture(autouse=True)
def saved_at_once(monkeypatch):
    monkeypatch.setattr(quotas, "SAVE_EVERY", 0)


async def talk(bot, fs, times):
    for _ in range(times):
        fs.say(BOB, "hi")
        await bot.idle()


async def test_a_plain_reply_costs_one_call(bot, fs):
    await talk(bot, fs, 1)
    since = len(fs.requests)
    await talk(bot, fs, 2)
    assert fs.metered(since) == ["send", "send"]


async def test_the_count_outlives_a_restart_before_it_is_due_to_be_saved(bot, fs, monkeypatch):
    monkeypatch.setattr(quotas, "SAVE_EVERY", 999)
    await talk(bot, fs, 3)
    made = len(fs.metered())
    await bot.start()
    assert await bot.app.db.run(lambda tx: tx.exec(select(Quota.calls)).one()) in (made, made + 1)


async def test_the_owner_is_warned_once_a_month(bot, fs, clock):
    await bot.idle()  # else the restart may cut short the look-up of a name, which counts too
    await bot.start(monthly_calls=10)
    await talk(bot, fs, 3)
    assert len(fs.metered()) == 7
    assert not fs.texts(ALICE)
    await talk(bot, fs, 1)
    await fs.wait(ALICE, "8 of this month's 10")
    await bot.start()
    await talk(bot, fs, 2)
    assert len(fs.texts(ALICE)) == 1
    clock.shift(timedelta(days=31))
    await talk(bot, fs, 8)
    await fs.until(lambda: len(fs.texts(ALICE)) == 2)


async def test_a_spent_quota_is_told_on_each_account_and_no_reply_is_lost(bot, fs):
    owner, _ = await bot.app.db.run(lambda tx: people.ensure(tx, "telegram", "1001", people.owner(tx)))
    fs.fault = lambda method, _: ApiError(99991403, "quota", 429) if method == "send" else None
    fs.say(BOB, "hi")
    await fs.until(lambda: len(fs.calls("send")) == 2, "the reply and the notice are both tried")
    assert (
        len(await bot.app.db.run(lambda tx: tx.exec(select(OutboxMessage.id).filter_by(person_id=owner.id)).all())) == 2
    )
    fs.fault = None
    await bot.start()
    await fs.wait(BOB, "ok")
    await fs.wait(ALICE, "used up")
