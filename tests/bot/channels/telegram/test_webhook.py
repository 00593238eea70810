"""Updates pushed by the stand-in, through the real server."""

import asyncio
import json

import aiohttp
import pytest

from bot.channels.telegram import listener
from bot.channels.telegram.channel import probe
from bot.channels.telegram.settings import TelegramSettings
from core.channel import Post
from core.i18n import Refusal
from tests.bot.channels.telegram.conftest import TelegramInbox
from tests.bot.webhooks import serving
from tests.standins.telegram import ALICE, TOKEN, ApiError

PUBLIC = "https://bot.example.org/webhooks/telegram"


@pytest.fixture
def channel(make_channel, monkeypatch):
    monkeypatch.setattr(listener, "backoff", lambda failures: 0.01)
    monkeypatch.setattr(listener, "CHECK_SECONDS", 0.05)
    return make_channel(webhook_url=PUBLIC)


@pytest.fixture
async def url(tg, channel, inbox):
    async with serving({"telegram": channel.webhook}) as server:
        await tg.until(lambda: tg.webhook)
        yield f"{server.url}/telegram"


async def post(url, body, secret):
    headers = {} if secret is None else {"X-Telegram-Bot-Api-Secret-Token": secret}
    async with aiohttp.request("POST", url, data=body, headers=headers) as response:
        return response.status


async def stop(inbox):
    inbox.listening.cancel()
    await asyncio.gather(inbox.listening, return_exceptions=True)


async def test_updates_arrive_in_order_and_nothing_polls(tg, inbox, url):
    said = [tg.say(ALICE, str(number)) for number in range(5)]
    tg.edit(said[0], "nought")
    assert await tg.deliver(url) == 200
    assert [event.text for event in inbox.events] == [*"01234", "nought"]
    [asked] = tg.calls("setWebhook")
    assert (asked["url"], asked["max_connections"]) == (PUBLIC, 1)
    assert not tg.calls("getUpdates")
    assert set(asked["allowed_updates"]) == {"message", "edited_message", "callback_query"}


async def test_without_the_secret_nothing_is_parsed(tg, inbox, url, caplog):
    for secret in (None, "", "wrong", "密码", tg.webhook_secret[:-1], TOKEN):
        for body in (json.dumps(tg.say(ALICE, "hi")), "{"):
            assert await post(url, body, secret) == 403
    assert not inbox.events and "skipped" not in caplog.text


async def test_an_update_that_could_not_be_stored_comes_again_and_the_trouble_is_told(tg, inbox, url, caplog):
    tg.say(ALICE, "one"), tg.say(ALICE, "two")
    settings = TelegramSettings(token=TOKEN, api_base=tg.url)
    inbox.failures = 1
    assert await tg.deliver(url) == 503
    await tg.until(lambda: "cannot deliver to the webhook: Wrong response" in caplog.text)
    assert "503" in (await probe(settings)).webhook_trouble
    assert await tg.deliver(url) == 200
    assert [event.text for event in inbox.events] == ["one", "two"] and not (await probe(settings)).webhook_trouble


@pytest.mark.parametrize("body", ["hush", "[" * 50_000, "[]", '{"update_id": 1, "message": {"text": "hush"}}'], ids=len)
async def test_a_malformed_update_is_logged_and_not_asked_for_again(tg, inbox, url, caplog, body):
    assert await post(url, body, tg.webhook_secret) == 200
    assert "skipped" in caplog.text and "hush" not in caplog.text and not inbox.events


async def test_between_runs_it_is_503_and_the_secret_outlives_a_restart(tg, make_channel, inbox, url):
    await stop(inbox)
    sent = Post({listener.SECRET_HEADER: tg.webhook_secret}, json.dumps(tg.say(ALICE, "held")).encode())
    assert await tg.deliver(url) == 503
    again = make_channel(webhook_url=PUBLIC)
    assert (await again.webhook(sent)).status == 503
    inbox = TelegramInbox(tg, again)
    await again.connected.wait()
    assert (await again.webhook(sent)).status == 200 and inbox.events[0].text == "held"
    await stop(inbox)


async def test_going_back_to_polling_keeps_what_was_waiting(tg, make_channel, inbox, url):
    await stop(inbox)
    waiting, polling = tg.say(ALICE, "waiting"), make_channel()
    inbox = TelegramInbox(tg, polling)
    assert (await inbox.read(waiting)).text == "waiting" and not tg.webhook and polling.webhook is None
    await stop(inbox)


async def test_a_removed_webhook_is_set_again_through_an_outage(tg, url):
    faults = [ApiError(502, "Bad Gateway"), ApiError(400, "Failed to resolve host: Temporary failure")]
    tg.fault = lambda method, _: faults.pop() if method == "setWebhook" and faults else None
    tg.webhook = ""
    await tg.until(lambda: tg.webhook == PUBLIC)
    assert not faults


async def test_a_revoked_token_ends_it(tg, inbox, url):
    tg.fault = lambda *_: ApiError(401, "Unauthorized")
    with pytest.raises(Refusal, match="bot token"):
        await inbox.listening


async def test_an_address_that_telegram_refuses_names_the_setting(tg, make_channel):
    with pytest.raises(Refusal, match=r"telegram\.webhook_url.*HTTPS"):
        await TelegramInbox(tg, make_channel(webhook_url="http://bot.example.org/hook")).listening
