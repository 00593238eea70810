import asyncio
import logging

import pytest

from bot.channels.telegram import listener
from bot.channels.telegram.channel import BotFacts, probe
from bot.channels.telegram.settings import TelegramSettings
from core.channel import TryLater
from core.i18n import Refusal
from tests.standins.proxy import Proxy
from tests.standins.telegram import ALICE, TOKEN, ApiError, TelegramServer


def first_calls(name, *faults):
    """A fault that meets the first calls of one method, one each."""
    left = list(faults)
    return lambda method, params: left.pop(0)() if method == name and left else None


async def test_connecting_gives_join_links_and_menus(tg, channel, inbox):
    await channel.connected.wait()
    assert channel.join_link("abc") == "https://t.me/nod_test_bot?start=abc"
    await tg.until(lambda: len(tg.menus) == 2)
    assert tg.menus == {"": {"help": "What I can do"}, "zh": {"help": "我能做什么"}}


async def test_there_is_no_join_link_before_connecting(channel):
    assert channel.join_link("abc") is None


@pytest.mark.parametrize("fault", [lambda: ApiError(500, "Internal Server Error"), asyncio.Future])
async def test_a_menu_that_fails_or_hangs_holds_up_nothing(tg, inbox, fault):
    tg.fault = lambda method, params: fault() if method == "setMyCommands" else None
    assert await inbox.read(tg.say(ALICE, "hello"))


async def test_a_malformed_update_is_skipped_and_logged_without_its_content(tg, inbox, caplog):
    tg.say(ALICE, "seven")
    broken = tg.push({"message": {"message_id": 1, "date": 1, "chat": "not a chat", "text": "my secret"}})
    tg.push({"kind_from_the_future": {}})
    last = tg.say(ALICE, "nine")
    await inbox.read(last)
    assert [event.text for event in inbox.events] == ["seven", "nine"]
    assert tg.calls("getUpdates")[-1]["offset"] == last["update_id"] + 1
    assert f"update {broken['update_id']}" in caplog.text and "my secret" not in caplog.text


async def test_an_update_is_not_confirmed_until_it_is_stored(tg, inbox):
    inbox.failures = 3
    await inbox.read(tg.say(ALICE, "keep me"))
    assert [event.text for event in inbox.events] == ["keep me"]
    assert not any("offset" in poll for poll in tg.calls("getUpdates")[:4])


async def test_a_silent_connection_times_out_and_is_made_again(tg, inbox, monkeypatch, caplog):
    monkeypatch.setattr(listener, "POLL_SECONDS", 0)
    monkeypatch.setattr(listener, "GRACE_SECONDS", 0.3)
    tg.fault = lambda method, params: asyncio.Future() if method == "getUpdates" else None
    await tg.until(lambda: "timed out" in caplog.text)
    tg.fault = None
    assert await inbox.read(tg.say(ALICE, "still there?"))


async def test_a_webhook_is_removed_and_its_updates_are_kept(tg, inbox):
    tg.webhook = "https://example.org/hook"
    assert await inbox.read(tg.say(ALICE, "sent earlier"))
    assert not tg.webhook


async def test_another_poller_is_named_in_the_log(tg, inbox, caplog):
    tg.fault = first_calls("getUpdates", lambda: ApiError(409, "Conflict: terminated by other getUpdates request"))
    assert await inbox.read(tg.say(ALICE, "hello"))
    assert "another program" in caplog.text and not tg.calls("deleteWebhook")


async def test_an_outage_at_the_start_is_waited_out(tg, inbox):
    tg.fault = first_calls("getMe", *[lambda: ApiError(502, "Bad Gateway")] * 3)
    assert await inbox.read(tg.say(ALICE, "hello"))


async def test_a_refused_token_ends_listening_with_the_cure(make_channel):
    with pytest.raises(Refusal, match="BotFather"):
        await make_channel(token="42:wrong").listen(None)


async def test_a_token_revoked_later_ends_listening_too(tg, inbox):
    tg.fault = first_calls("getUpdates", lambda: ApiError(401, "Unauthorized"))
    tg.say(ALICE, "hello")
    with pytest.raises(Refusal, match="BotFather"):
        await inbox.listening


async def test_a_server_that_repeats_updates_is_not_hammered(tg, inbox, monkeypatch):
    monkeypatch.setattr(listener, "IDLE_PAUSE", 600)
    tg.fault = lambda method, params: params.pop("offset", None)
    tg.say(ALICE, "once")
    await tg.until(lambda: len(tg.calls("getUpdates")) >= 2)
    await asyncio.sleep(0.1)
    assert (len(tg.calls("getUpdates")), len(inbox.events)) == (2, 1)


async def test_ids_may_start_lower_after_a_silence(tg, inbox, monkeypatch):
    monkeypatch.setattr(listener, "POLL_SECONDS", 0)
    message = tg.say(ALICE, "before")
    await inbox.read(message)
    await tg.until(lambda: "offset" not in tg.calls("getUpdates")[-1])
    assert await inbox.read(tg.push(message | {"update_id": 7}))


async def test_polls_and_calls_both_take_the_proxy(tg, make_channel):
    async with Proxy() as proxy:
        listening = asyncio.create_task(make_channel(proxy=proxy.url).listen(None))
        await tg.until(lambda: tg.calls("getUpdates") and len(tg.menus) == 2)
        listening.cancel()
        assert {line.rpartition("/")[2] for line in proxy.seen} == {"getMe", "getUpdates", "setMyCommands"}


async def test_a_server_on_loopback_ignores_the_proxy_of_the_environment(tg, monkeypatch):
    async with Proxy() as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        monkeypatch.setenv("no_proxy", "")
        await probe(TelegramSettings(token=TOKEN, api_base=tg.url))
        assert not proxy.seen


async def test_an_unusable_proxy_in_the_environment_is_named(make_channel, monkeypatch):
    monkeypatch.setenv("all_proxy", "socks://127.0.0.1:1")  # as desktops write it
    monkeypatch.setenv("no_proxy", "")
    make_channel(api_base="http://bot-api.invalid")
    monkeypatch.setenv("all_proxy", "ftp://127.0.0.1:1")
    with pytest.raises(Refusal, match="ALL_PROXY"):
        make_channel(api_base="http://bot-api.invalid")


async def test_probe_reports_and_changes_nothing(tg):
    tg.webhook, tg.reads_all = "https://example.org/hook", False
    facts = await probe(TelegramSettings(token=TOKEN, api_base=tg.url))
    assert facts == BotFacts("nod_test_bot", False, "https://example.org/hook")
    assert [request.method for request in tg.requests] == ["getMe", "getWebhookInfo"]


async def test_probe_tells_a_wrong_token_from_a_wrong_or_dead_server(caplog):
    caplog.set_level(logging.DEBUG)
    async with TelegramServer() as tg:
        with pytest.raises(Refusal, match="BotFather"):
            await probe(TelegramSettings(token="42:TEST-wrong", api_base=tg.url))
        with pytest.raises(TryLater, match="not the Bot API"):
            await probe(TelegramSettings(token=TOKEN, api_base=f"{tg.url}/elsewhere"))
    with pytest.raises(TryLater):
        await probe(TelegramSettings(token=TOKEN, api_base=tg.url))
    assert "TEST-" not in caplog.text
