"""Work that is long, or that keeps failing, is done in pieces or given up, and holds up nothing else."""

import asyncio

import pytest

from agent import engine
from agent.forget import erase
from confirmations import audit
from confirmations.audit import erasure
from tests.standins.model import Raw, Silence, call
from tests.standins.telegram import ALICE, BOB
from tools.api import App, Context, Effect, tool


async def test_messages_that_waited_are_answered_in_parts(chat, tg, model):
    release = asyncio.Event()
    model.plays(Raw("Go on.", release))
    tg.say(ALICE, "one moment")
    await tg.until(lambda: model.requests)
    for number in range(12):
        tg.say(ALICE, f"Point {number}: " + "pack the blue tent and the stove. " * 50)
    tg.say(ALICE, "/status")
    await tg.wait(ALICE, "Time zone")
    await chat.act(release.set)
    assert not [text for text in tg.texts(ALICE) if "too long" in text]
    assert "Point 11:" in chat.newest()
    assert 2 < len(model.requests) < 13


@pytest.mark.sqlite
async def test_a_turn_on_which_each_process_dies_is_given_up(chat, tg, model, monkeypatch):
    monkeypatch.setattr(engine, "RESTARTS", 2)
    model.plays(Silence(), Silence(), Silence(), "At last.")
    tg.say(ALICE, "think")
    for starts in 1, 2, 3:
        await tg.until(lambda: len(model.requests) == starts)  # noqa: B023
        await chat.crash()
        await chat.start()
    notice = await tg.wait(ALICE, "given it up")
    assert (await chat.press(notice, "Retry")).text == "At last."


@pytest.mark.logs_errors
async def test_a_tool_that_awaits_something_cancelled_fails_its_turn_and_is_not_called_for_ever(chat, model):
    calls = []

    @tool(effect=Effect.READ, title="Feed")
    async def feed_cat(ctx: Context) -> str:
        """Feed the cat."""
        calls.append(ctx)
        if len(calls) < 20:
            raise asyncio.CancelledError
        return "Fed."

    await chat.restart(App("pets", "Pets", [feed_cat]))
    model.plays(call("feed_cat"))
    reply = await chat.say("feed the cat")
    assert len(calls) == 1
    assert "Something went wrong" in reply.text


@pytest.mark.parametrize("command", ["/deleteaccount", "/forget quokka"])
async def test_an_erasing_that_a_crash_cut_short_is_finished(chat, tg, monkeypatch, command):
    monkeypatch.setattr(erase, "ROWS_AT_ONCE", 2)
    for number in range(3):
        await chat.say(f"quokka number {number}", BOB)
    card = await chat.say(command, BOB)
    pieces = []

    async def room_for_two_pieces():
        pieces.append(None)
        if len(pieces) > 2:
            await asyncio.Event().wait()

    monkeypatch.setattr(chat.bot.db, "wait_for_room", room_for_two_pieces)
    tg.press(BOB, card, "Approve")
    await tg.until(lambda: len(pieces) > 2)
    assert chat.sql("SELECT id FROM step WHERE text LIKE 'quokka%'")
    await chat.restart()
    assert chat.holders("quokka") == []


async def test_a_sweep_that_waits_holds_up_no_later_erasing(chat, tg, monkeypatch):
    await chat.say("quokka")
    await chat.say("wombat", BOB)
    forgetting = await chat.say("/forget quokka")
    deleting = await chat.say("/deleteaccount", BOB)
    sweeps = []

    async def wait_for_another_program():
        sweeps.append(None)
        await asyncio.Event().wait()

    monkeypatch.setattr(chat.bot.db, "compact", wait_for_another_program)
    tg.press(ALICE, forgetting, "Approve")
    await tg.until(lambda: sweeps)
    tg.press(BOB, deleting, "Approve")
    await tg.wait(BOB, "is erased")
    assert not chat.sql("SELECT id FROM step WHERE text = 'wombat'")
    await chat.restart()
    assert chat.holders("wombat") == []


@pytest.mark.sqlite
async def test_an_erasing_adds_to_the_audit_log_only_what_outlasts_a_power_cut(chat, monkeypatch):
    await chat.approve()
    card = await chat.say("/deleteaccount")
    record = erasure.record
    modes = set()

    def note_mode(tx, *args, **facts):
        modes.add(tx.connection().exec_driver_sql("PRAGMA synchronous").scalar())
        record(tx, *args, **facts)

    monkeypatch.setattr(audit, "record", note_mode)
    monkeypatch.setattr(erasure, "record", note_mode)
    await chat.press(card, "Approve")
    assert modes == {2}  # FULL
