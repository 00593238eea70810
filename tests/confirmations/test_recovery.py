"""An action that a crash cut short."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from confirmations import executor
from core import schedules
from tests.harness import write
from tests.standins.model import call
from tests.standins.telegram import ALICE
from tools.apps import reminders as reminder_tools

CHANGES = [
    (write(content="+"), {"a.txt": "x+"}),
    (call("move_file", path="a.txt", to="b.txt"), {"b.txt": "x"}),
    (call("delete_file", path="a.txt"), {}),
]


async def crash_around(chat, monkeypatch, deed, *, ran):
    """Crash once an action is marked as started: just before its tool runs, or just after."""
    reached, execute = asyncio.Event(), executor.execute

    async def cut_short(*arguments, **keywords):
        if ran:
            await execute(*arguments, **keywords)
        reached.set()
        await asyncio.Future()

    with monkeypatch.context() as patch:
        patch.setattr(executor, "execute", cut_short)
        deed()
        await reached.wait()
        # A message that is on its way at a crash comes again, and whether one is would be left to chance.
        await chat.tg.until(lambda: not chat.sql("SELECT id FROM letter WHERE stage = 'queued'"), "all is sent")
        await chat.crash()
    await chat.restart()


def files(chat):
    return {path.name: path.read_text() for path in chat.folder().iterdir()}


@pytest.mark.parametrize("ran", [False, True])
@pytest.mark.parametrize(("made", "after"), CHANGES)
async def test_a_change_to_a_file_and_its_undoing_finish_exactly_once(chat, tg, monkeypatch, made, after, ran):
    (chat.folder() / "a.txt").write_text("x")
    card = await chat.propose(made)
    await crash_around(chat, monkeypatch, lambda: tg.press(ALICE, card, "Approve"), ran=ran)
    assert files(chat) == after
    assert re.fullmatch(r"ok\n\n✓ [^\n]*a\.txt[^\n]*", tg.messages[-1].text)
    await crash_around(chat, monkeypatch, lambda: tg.say(ALICE, "/undo"), ran=ran)
    assert files(chat) == {"a.txt": "x"} and "Undone" in tg.messages[-1].text


@pytest.mark.parametrize("ran", [False, True])
async def test_a_note_is_made_once(chat, tg, monkeypatch, ran):
    await crash_around(chat, monkeypatch, lambda: tg.say(ALICE, "/remind in 1 hour tea"), ran=ran)
    assert (await chat.say("/reminders")).text.count("tea") == 1


@pytest.mark.parametrize(("answer", "times"), [("Deny", 1), ("Approve", 2)])
async def test_where_a_tool_cannot_tell_the_person_is_told_and_asked(chat, tg, monkeypatch, post, answer, times):
    card = await chat.propose(call("mail", to="Ann"))
    await crash_around(chat, monkeypatch, lambda: tg.press(ALICE, card, "Always"), ran=True)
    again = tg.messages[-1]
    assert post.mailed == ["Ann"] and "outcome is unknown" in again.text
    await chat.press(again, answer)
    assert len(post.mailed) == times and ("unknown" in chat.told()) == (answer == "Deny")


async def test_a_tool_that_runs_out_of_time_is_not_run_again(chat, post):
    post.release.clear()
    card = await chat.approve(call("shred", what="bill"))
    assert "did not finish in 0.05 s" in chat.told() and "unknown" in card.text and post.shredded == ["bill"]


async def test_stop_lets_a_running_tool_finish_and_be_recorded(chat, tg, post):
    post.release.clear()
    card = await chat.propose(call("mail", to="Ann"), call("mail", to="Ben"))
    tg.press(ALICE, card, "Approve")
    await post.entered.wait()
    tg.say(ALICE, "/stop")
    await tg.wait(ALICE, "Stopped.")
    post.release.set()
    await chat.idle()
    assert post.mailed == ["Ann"] and "done: mail Ann" in (await chat.say("/audit")).text


async def test_stop_cuts_a_running_read_short(chat, tg, monkeypatch):
    reached = asyncio.Event()

    async def endless(*_, **__):
        reached.set()
        await asyncio.Future()

    monkeypatch.setattr(executor, "execute", endless)
    chat.model.plays(call("list_files"))
    tg.say(ALICE, "what files do I have?")
    await reached.wait()
    await chat.say("/stop")
    assert chat.sql("SELECT state FROM action") == [("withdrawn",)]


@pytest.mark.logs_errors
@pytest.mark.parametrize(("code", "reminders"), [(sqlite3.SQLITE_BUSY, [("tea",)]), (sqlite3.SQLITE_ERROR, [])])
@pytest.mark.sqlite
async def test_a_tool_waits_out_a_locked_database_but_not_a_wrong_statement(chat, monkeypatch, code, reminders):
    arm = schedules.arm

    def fail_once(*_):
        monkeypatch.setattr(schedules, "arm", arm)
        error = sqlite3.OperationalError()
        error.sqlite_errorcode = code
        raise error

    monkeypatch.setattr(schedules, "arm", fail_once)
    told = await chat.result_of(call("set_reminder", when="in 2 hours", text="tea"))
    assert chat.sql("SELECT text FROM schedule") == reminders and ("Reminder set" in told) == bool(reminders)


@pytest.mark.sqlite
@pytest.mark.logs_errors
async def test_a_tool_whose_time_runs_out_in_the_queue_for_a_locked_database_is_run_again(chat, monkeypatch):
    await chat.restart(limits={"tool_seconds": 0.5})
    db = chat.bot.db
    db.connection.connection.driver_connection.execute("PRAGMA busy_timeout=100")
    set_now = reminder_tools._set

    async def hold_up_others():
        with closing(sqlite3.connect(chat.home.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            await asyncio.gather(*(db.run(lambda tx: None) for _ in range(10)), return_exceptions=True)

    async def set_behind_others(*arguments):
        monkeypatch.setattr(reminder_tools, "_set", set_now)
        chat.bot.tasks.spawn(hold_up_others())
        await asyncio.sleep(0.01)
        return await set_now(*arguments)

    monkeypatch.setattr(reminder_tools, "_set", set_behind_others)
    assert "Reminder set" in await chat.result_of(call("set_reminder", when="in 2 hours", text="tea"))
    assert chat.sql("SELECT text FROM schedule") == [("tea",)]
