"""The way of a message, from the platform and back."""

import asyncio
import sqlite3
from datetime import timedelta

import pytest

from bot.ops.retention import cleanups
from core import inbox
from core.clock import now
from core.i18n import Refusal
from core.messages import Address, Incoming, Sender
from handlers import messages
from handlers.router import Router
from tests.harness import write
from tests.standins.model import Raw
from tests.standins.telegram import ALICE, BOB, GROUP, ApiError, chat_of, user_of


def heard(model):
    return [request["messages"][-1]["content"].partition("\n")[2] for request in model.requests]


def event_of(account, text):
    sender = Sender(account=str(account), name="Someone")
    return Incoming(channel="telegram", id=text, at=now(), address=Address(chat=str(account)), sender=sender, text=text)


def refuse(request, uploads):
    raise Refusal("That button no longer works.")


async def test_a_split_reply_resumes_at_the_throttled_part_even_after_a_restart(chat, tg, model):
    lines = [f"row {n:04} " + "x" * 40 for n in range(200)]
    limit = ApiError(429, "Too Many Requests: retry after 2", retry_after=2)
    tg.fault = lambda method, _: limit if method == "sendMessage" and len(tg.messages) == 1 else None
    model.plays("\n".join(lines))
    tg.say(ALICE, "all of it")
    await tg.until(lambda: len(tg.calls("sendMessage")) == 2)
    # A crash before the refusal is on record would mark the rest as a possible repeat.
    while chat.sql("SELECT id FROM letter WHERE in_flight AND stage = 'queued'"):
        await asyncio.sleep(0.01)
    tg.fault = None
    await chat.restart()
    assert len(tg.messages) == 3
    assert "\n".join(tg.texts(ALICE)).split("\n") == lines


async def test_later_messages_wait_behind_a_throttled_one(chat, tg):
    limits = [ApiError(429, "Too Many Requests: retry after 1", retry_after=1)]
    tg.fault = lambda method, _: limits.pop() if method == "sendMessage" and limits else None
    await chat.act(lambda: [tg.say(ALICE, "/stop"), tg.say(ALICE, "/pending")])
    assert tg.texts(ALICE) == ["Nothing is running.", "Nothing is waiting for you."]


async def test_an_answer_stays_in_its_topic_and_unaddressed_talk_is_left_alone(chat, tg, model):
    assert await chat.act(lambda: tg.say(BOB, "just chatting", chat=GROUP)) is None
    assert (await chat.say("hello", chat=GROUP)).topic is None
    assert (await chat.say("/help", chat=GROUP, topic=42)).topic == 42 and heard(model) == ["hello"]


async def test_an_album_is_one_turn(chat, tg, model):
    tg.photo(ALICE, b"1", "@nod_test_bot which is best?", album="a", chat=GROUP)
    await tg.until(lambda: not tg.updates)
    await chat.act(lambda: [tg.photo(ALICE, data, album="a", chat=GROUP) for data in (b"2", b"3")])
    [said] = heard(model)
    assert said.count("photo is saved") == 3 and said.endswith("which is best?")
    assert sorted(path.read_bytes() for path in chat.folder().iterdir()) == [b"1", b"2", b"3"]


async def test_a_backlog_is_handled_once_and_in_order(chat, tg, model):
    await chat.crash()
    for words in "one", "two", "/new", "three":
        tg.say(ALICE, words)
    await chat.restart()
    await chat.restart()
    assert "\n".join(heard(model)) == "one\ntwo\nthree" and len(model.requests[-1]["messages"]) == 2


async def test_an_event_that_was_stored_and_not_handled_is_handled_after_a_crash(chat, tg, model, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Router, "_needs_no_waiting", lambda *_: False)
        patch.setattr(Router, "_handle", lambda *_: asyncio.Future())
        tg.say(ALICE, "marmalade")
        await tg.until(lambda: not tg.updates)
        await chat.crash()
    assert b"marmalade" not in chat.sql("SELECT payload FROM event")[0][0]
    await chat.restart()
    assert heard(model) == ["marmalade"] and chat.sql("SELECT payload FROM event") == [(None,)]


async def test_a_turn_cut_short_by_a_crash_is_answered_once(chat, tg, model):
    model.plays(Raw(asyncio.Event()))
    tg.say(ALICE, "hello")
    await tg.until(lambda: model.requests)
    await chat.restart()
    assert tg.texts(ALICE) == ["ok"]


async def test_a_redelivered_update_is_answered_once(chat, tg):
    update = tg.say(ALICE, "hello")
    await chat.idle()
    await chat.crash()
    tg.updates.append(update)
    await chat.restart()
    assert tg.texts(ALICE) == ["ok"]


async def test_a_forward_is_quoted_and_is_never_a_command(chat, model):
    await chat.say("/new\nnow", forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "Eve"})
    assert "Eve" in heard(model)[0] and heard(model)[0].endswith("> /new\n> now")


async def test_unknown_commands_paths_and_odd_text_all_get_an_answer(chat, model):
    assert (await chat.say("/audti")).text == "I do not know /audti. Try /audit."
    assert "What can I do" in (await chat.say("", chat=GROUP)).text
    await chat.say("/etc/hosts is what?")
    await chat.say("half \ud83d and \0 nul")
    assert heard(model) == ["/etc/hosts is what?", "half \ufffd and \ufffd nul"]


async def test_a_flood_is_cut_at_the_stated_rate_with_one_notice(chat, tg, model, clock):
    await chat.restart(limits={"messages_per_minute": 3})
    await chat.act(lambda: [tg.say(ALICE, f"m{n}") for n in range(10)])
    assert "\n".join(heard(model)) == "m0\nm1\nm2" and sum("over 3 messages" in text for text in tg.texts(ALICE)) == 1
    assert await chat.say("/stop") and await chat.say("hello", BOB)
    clock.shift(timedelta(minutes=1))
    assert (await chat.say("hello")).text == "ok"


@pytest.mark.logs_errors
async def test_a_handler_that_breaks_costs_one_event_and_shows_no_traceback(chat, monkeypatch):
    monkeypatch.setattr(messages, "on_message", lambda *_: 1 / 0)
    assert (await chat.say("hello")).text == "Something went wrong on my side. It is in the log."
    assert await chat.say("/help")


async def test_a_refused_message_is_not_overtaken_by_the_next_that_comes_at_once(chat, tg, monkeypatch):
    def on_message(request, uploads):
        if request.incoming.text == "first":
            refuse(request, uploads)
        request.reply("second")

    monkeypatch.setattr(messages, "on_message", on_message)
    await asyncio.gather(*(chat.bot.router.accept([event_of(ALICE, text)]) for text in ("first", "second")))
    await chat.idle()
    assert tg.texts(ALICE) == ["That button no longer works.", "second"]


async def test_a_refused_message_counts_once_against_the_rate(chat, tg, monkeypatch):
    await chat.restart(limits={"messages_per_minute": 1})
    monkeypatch.setattr(messages, "on_message", refuse)
    await asyncio.gather(*(chat.bot.router.accept([event_of(each, f"from {each}")]) for each in (ALICE, BOB)))
    await chat.idle()
    assert tg.texts(ALICE) + tg.texts(BOB) == ["That button no longer works."] * 2


@pytest.mark.logs_errors
async def test_a_message_on_which_the_database_fails_holds_up_only_its_sender(chat, tg, monkeypatch):
    usual = messages.on_message

    def on_message(request, uploads):
        if request.incoming.text == "poison":
            raise sqlite3.OperationalError("too many SQL variables")
        usual(request, uploads)

    monkeypatch.setattr(messages, "on_message", on_message)
    await chat.bot.router.accept([event_of(ALICE, "poison")])
    tg.say(BOB, "hello")
    await tg.wait(BOB, "ok")
    assert chat.sql("SELECT event FROM event WHERE NOT handled") == [("poison",)]
    await chat.crash()


@pytest.mark.logs_errors
async def test_an_event_outlasts_a_full_disk(chat, monkeypatch):
    finish = inbox.finish

    def full_once(*arguments):
        monkeypatch.setattr(inbox, "finish", finish)
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(inbox, "finish", full_once)
    assert (await chat.say("hello")).text == "ok"


async def test_a_message_that_the_platform_refuses_is_reported_and_blocks_nothing(chat, tg, model):
    tg.fault = lambda _, params: ApiError(400, "Bad Request: no") if params.get("text") == "refused" else None
    model.plays("refused")
    assert "could not be delivered" in (await chat.say("hello")).text
    assert (await chat.say("hello")).text == "ok"


async def test_a_file_too_big_for_the_platform_is_told_of_in_the_persons_language(chat, monkeypatch):
    monkeypatch.setattr("bot.channels.telegram.channel.MAX_UPLOAD", 1)
    await chat.say("/language zh")
    await chat.say("/audit export")
    assert "文件太大" in chat.new[-1].text


async def test_a_group_keeps_its_history_and_grants_under_a_new_id(chat, tg, model):
    await chat.press(await chat.propose(chat=-5), "Always")
    moved = {"message_id": 1, "date": 1, "from": user_of(ALICE), "chat": chat_of(-5), "migrate_to_chat_id": GROUP}
    await chat.act(lambda: [tg.push({"message": moved}) for _ in range(2)])
    assert (await chat.propose(write(), chat=GROUP)).chat == GROUP
    assert chat.file("a.txt") == "xx" and str(model.requests[-1]).count("see to it") == 2


async def test_what_has_served_its_time_is_removed_and_what_is_due_is_kept(chat, clock):
    await chat.say("/invite")
    await chat.say("/remind in 40 days tea")
    clock.shift(timedelta(days=31))
    for cleanup in cleanups(chat.bot.db):
        await cleanup()
    counts = [
        chat.sql(f"SELECT count(*) FROM {table}")[0][0] for table in ("event", "letter", "invitation", "schedule")
    ]
    assert counts == [0, 0, 0, 1]
