import asyncio
import json
from datetime import timedelta

import pytest
from sqlalchemy import event, update
from sqlmodel import SQLModel

from agent import context, outcomes, responder, turns
from agent.recall import recall_for
from core.people import Person
from models.types import ModelAnswer
from tests.harness import write
from tests.standins.model import Raw, call
from tests.standins.telegram import ALICE, BOB, GROUP


def newest(request):
    return next(message["content"] for message in reversed(request["messages"]) if message["role"] == "user")


def offered(request):
    return [tool["function"]["name"] for tool in request["tools"]]


async def held(chat, /, *pieces, **where):
    """Start a turn whose answer is not finished until the returned event is set."""
    release, asked = asyncio.Event(), len(chat.model.requests)
    chat.model.plays(Raw(*pieces, release, "first answer"))
    chat.tg.say(ALICE, ("@nod_test_bot " if where else "") + "first", **where)
    await chat.tg.until(lambda: len(chat.model.requests) > asked)
    return release


async def test_the_request_is_small_and_stable_and_ends_with_the_persons_words(chat, model):
    await chat.say("hi")
    await chat.say("again")
    first, second = model.requests
    assert len(json.dumps(first)) < 4000 and second["messages"][:2] == first["messages"]
    assert newest(first) == "[Mon 2027-01-04 10:00 Asia/Shanghai · from Alice]\nhi"


async def test_new_clears_the_history(chat, model):
    await chat.say("marmalade")
    await chat.say("/new")
    await chat.say("hello")
    assert "marmalade" not in str(model.requests[-1])


async def test_each_chat_topic_and_person_has_its_own_conversation(chat, model):
    await chat.say("marmalade")
    await chat.say("porridge", chat=GROUP, topic=7)
    for where in {"chat": GROUP, "topic": 8}, {"chat": GROUP, "topic": 7, "user": BOB}, {"user": BOB}:
        await chat.say("hello", **where)
        assert len(model.requests[-1]["messages"]) == 2


async def test_messages_that_arrive_during_a_turn_are_answered_together(chat, tg, model):
    release = await held(chat)
    for words in "second", "third", "/status":
        tg.say(ALICE, words)
    await tg.wait(ALICE, "Requests that I am working on: 2")
    release.set()
    await chat.idle()
    assert len(model.requests) == 2 and newest(model.requests[1]).endswith("second\nthird")
    assert tg.texts(ALICE)[1:] == ["first answer", "ok"]


async def test_a_slow_turn_holds_up_no_press_and_no_other_conversation(chat, tg):
    card = await chat.propose()
    await held(chat)
    tg.press(ALICE, card, "Approve")
    tg.say(BOB, "hello")
    await tg.wait(BOB, "ok")
    await tg.until(lambda: chat.file("a.txt") == "x")
    assert "first answer" not in tg.texts(ALICE)


async def test_stop_ends_a_turn_at_once(chat, tg):
    await held(chat)
    await chat.say("/stop")
    await chat.say("hello")
    assert tg.texts(ALICE) == ["Stopped.", "ok"]


async def test_a_worker_that_was_overtaken_cannot_write(chat, tg):
    await held(chat)
    stalled = await chat.bot.db.run(context.enter, 1, context.new_cache())
    recollection = await chat.bot.db.run(recall_for, stalled, chat.bot.registry, chat.bot.gateway.window)
    await chat.bot.engine.advance(1)
    with pytest.raises(turns.LeaseLost):
        await chat.bot.db.run(outcomes.store_reply, stalled, recollection, ModelAnswer("too late"))
    await tg.wait(ALICE, "ok")


async def test_a_slow_answer_shows_typing_and_a_preview(chat, tg):
    release = await held(chat, "So far, ")
    await tg.until(lambda: tg.drafts and tg.calls("sendChatAction"))
    release.set()
    await chat.idle()
    assert tg.drafts[0].text.startswith("So far,") and tg.texts(ALICE) == ["So far, first answer"]


async def test_a_groups_preview_gives_way_to_the_answer(chat, tg):
    release = await held(chat, "So far, ", chat=GROUP, topic=7)
    assert (await tg.wait(GROUP, "So far,")).topic == 7
    release.set()
    await tg.until(lambda: tg.texts(GROUP) == ["So far, first answer"])


async def test_a_later_turn_sees_the_waiting_one_and_can_withdraw_its_card(chat, model):
    card = await chat.propose()
    model.plays(call("withdraw_card", card=1), "Taken back.")
    await chat.say("I no longer need that file")
    assert "withdraw_card" in offered(model.requests[1]) and "waits for the person's button" in str(model.requests[1])
    assert "Withdrawn" in card.text and not card.buttons and chat.new[-1].text == "Taken back."
    assert len(model.requests) == 3


async def test_nobody_elses_card_can_be_withdrawn(chat):
    card = await chat.propose()
    assert "No card" in await chat.result_of(call("withdraw_card", card=1), user=BOB)
    assert card.button("Approve")


async def test_a_resumed_turn_goes_on_from_its_own_result(chat, model):
    card = await chat.propose()
    await chat.say("meanwhile")
    await chat.press(card, "Approve")
    assert chat.told() == "Saved a.txt." and "meanwhile" in str(model.requests[-1])


async def test_the_step_limit_gives_what_was_found_and_continue(chat, model):
    (chat.folder() / "f0").write_text("marmalade")
    model.plays(*(call("read_file", path=f"f{n}") for n in range(16)), "Finished.")
    paused = await chat.say("search")
    assert len(model.requests) == 15 and "15 steps" in paused.text and "marmalade" in paused.text
    go_on = paused.button("Continue")
    await chat.press(paused, "Continue", BOB)
    assert len(model.requests) == 15
    assert (await chat.press(paused, "Continue")).text == "Finished." and not paused.buttons
    assert await chat.press(paused, data=go_on) is None


async def test_the_third_identical_call_stops_the_turn(chat, model):
    model.default = call("remember", text="again")
    paused = await chat.say("loop")
    assert len(model.requests) == 3 and "same call" in paused.text and paused.button("Continue")
    assert paused.text.count("✓ Remembered") == 2


async def test_an_idle_day_costs_no_model_call(chat, model, clock):
    await chat.say("/remind in 3 days tea")
    for _ in range(24):
        clock.shift(timedelta(hours=1))
        await chat.tick()
    assert not model.requests


async def test_an_answer_cut_at_the_token_cap_can_be_continued(chat, model):
    model.plays(Raw("Once upon", finish="length"), " a time.")
    cut = await chat.say("a story")
    assert cut.text.startswith("Once upon") and model.requests[0]["max_tokens"] == 2048
    assert (await chat.press(cut, "Continue")).text == "a time." and "Continue" in newest(model.requests[1])


async def test_independent_reads_run_in_parallel(chat, model, post):
    await chat.propose(call("look", box="A"), call("look", box="B"))
    assert [message["content"] for message in model.requests[-1]["messages"][-2:]] == ["a letter in A", "a letter in B"]


async def test_wrong_calls_are_explained_to_the_model(chat):
    assert "delete_file" in await chat.result_of(call("remove_file", path="a"))
    assert "content: Field required" in await chat.result_of(call("write_file", path="a"))
    assert "write_file(path, content, append)" in await chat.result_of(
        call("write_file", path="a", content="", mode="a")
    )


async def test_a_list_of_lines_is_taken_for_a_text(chat):
    card = await chat.approve(write(content=["milk", "eggs"]))
    assert "milk\neggs" in card.text and chat.file("a.txt") == "milk\neggs"


async def test_empty_padding_in_a_call_is_passed_over(chat):
    assert "Reminder set" in await chat.result_of(
        call("set_reminder", when="in 1 hour", text="tea", only_me=None, append=False)
    )


@pytest.mark.logs_errors
async def test_a_tool_that_breaks_does_not_end_the_turn(chat, post):
    assert "paper jam" in await chat.result_of(call("jam")) and chat.new[-1].text == "ok"


@pytest.mark.parametrize("query", ["delete a file", "remove", "删除文件"])
async def test_tools_beyond_the_core_are_found_on_demand(chat, model, query):
    await chat.say("/language zh")
    await chat.result_of(call("find_tools", query=query))
    before, after = map(offered, model.requests)
    assert "delete_file" in after and "delete_file" not in before


async def test_a_long_result_is_stored_and_paged(chat, model):
    text = "".join(f"line {n}\n" for n in range(1500))
    (chat.folder() / "log.txt").write_text(text)
    pages = [await chat.result_of(call("read_file", path="log.txt"))]
    assert "read_result" in offered(model.requests[-1])
    while "start=" in pages[-1]:
        pages.append(await chat.result_of(call("read_result", result=1, start=int(pages[-1].split("start=")[1][:-3]))))
    assert len(pages) > 2 and "".join(page.rpartition("\n[")[0] for page in pages) == text
    for where in {"user": BOB}, {"chat": GROUP}:
        assert "no stored result" in await chat.result_of(call("read_result", result=1, start=0), **where)


async def test_words_beside_a_call_are_not_lost(chat):
    await chat.propose("Paris is the capital.", write())
    assert chat.new[0].text == "Paris is the capital."


async def test_the_trace_is_a_tree_of_calls_decisions_times_and_tokens(chat):
    await chat.approve(write(), call("read_file", path="none.txt"))
    lines = (await chat.say("/trace")).text.splitlines()
    assert lines[0].startswith("Turn 1 · 2027-01-04 10:00 · done") and lines[0].endswith("240 tokens")
    starts = (
        "├ “see to it”",
        "├ model main",
        "│ ├ write_file a.txt",
        "│ │ └ done · by your button",
        "│ └ read_file none.txt",
        "│   └ failed",
        "└ model main",
    )
    assert [line[: len(start)] for line, start in zip(lines[1:], starts, strict=True)] == list(starts)
    assert "no turn 1" in (await chat.say("/trace 1", BOB)).text


@pytest.mark.sqlite
async def test_a_plain_turn_takes_six_transactions(chat, only_cloud):
    begun = []
    event.listen(chat.bot.db.connection, "begin", begun.append)
    counts = []
    for _ in range(3):  # the timer may add its own to one of them
        begun.clear()
        await chat.say("hello")
        counts.append(len(begun))
    assert min(counts) == 6


async def test_an_answer_that_comes_too_late_to_be_stored_is_still_paid_for(chat, only_cloud):
    release = await held(chat)
    chat.sql("UPDATE turn SET epoch = epoch + 1, phase = 'stopped'")
    release.set()
    await chat.idle()
    assert chat.sql("SELECT outcome FROM modelcall") == [("ok",)]
    assert chat.sql("SELECT id FROM step WHERE from_model") == []


@pytest.mark.logs_errors
async def test_a_statement_that_fails_in_recall_fails_the_turn_and_offers_retry(chat, monkeypatch):
    monkeypatch.setattr(responder, "recall_for", lambda tx, *_, **__: tx.exec(update(Person).values(name=None)))
    reply = await chat.say("hello")
    assert reply.button("Retry")


@pytest.mark.sqlite
async def test_a_plain_turn_reads_no_table_whole(chat, only_cloud):
    statements = []
    chat.bot.db.connection.connection.driver_connection.set_trace_callback(statements.append)
    in_every_turn = {f"SCAN {table}" for table in SQLModel.metadata.tables}
    for _ in range(3):  # the timer may add its own to one of them
        statements.clear()
        await chat.say("hello")
        # The first members of a list are found at once, however long it is.
        queries = [each for each in statements if each.startswith("SELECT") and "LIMIT 21" not in each]
        in_every_turn &= {step for query in queries for *_, step in chat.sql(f"EXPLAIN QUERY PLAN {query}")}
        assert len(queries) > 20
    assert in_every_turn == set()
