"""Several processes on one PostgreSQL database."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import text

from agent import engine
from bot import app
from bot.channels import parse_settings
from confirmations import actions
from core import migrations
from core.db import copy, postgres
from core.db.database import Database, store_of
from core.db.locks import HeldLocks
from core.db.shards import SHARDS, Work
from core.db.sqlite import Sqlite
from core.i18n import Refusal, Translator
from core.settings import Settings
from handlers import messages
from tests.bot.cluster import leader, url, worker
from tests.bot.test_program import program
from tests.harness import write
from tests.ports import free_port
from tests.servers import postgres_rows
from tests.standins.model import Raw, Silence, call
from tests.standins.telegram import ALICE, BOB, ApiError

__all__ = ["leader", "program", "url"]


@pytest.fixture
def empty(databases):
    with databases.new(like="template0") as made:
        yield made


async def start_mailing(leader, post):
    post.release.clear()
    leader.model.plays(call("mail", to="ann"), "It went.")
    leader.tg.say(ALICE, "again")
    await asyncio.wait_for(post.entered.wait(), 20)


async def test_the_action_of_a_live_worker_is_left_alone_by_a_new_leader_and_by_whoever_gets_its_shard(leader, tg):
    await leader.approve(call("mail", to="ann"), word="Always")
    async with worker(leader) as helper:
        await start_mailing(leader, helper.post)
        await leader.crash()
        await leader.start()
        tg.say(BOB, "/help")
        await tg.wait(BOB)
        async with worker(leader, SHARDS) as second:
            [(batch,)] = leader.sql("SELECT batch FROM action WHERE state = 'running'")
            second.bot.db.hear([(actions.READY, batch)], is_own=True)
            await asyncio.sleep(0.3)
            assert leader.sql("SELECT state FROM action ORDER BY id") == [("done",), ("running",)]
            helper.post.release.set()
            await tg.wait(ALICE, "It went.")
    assert not second.post.mailed
    assert leader.post.mailed == helper.post.mailed == ["ann"]


async def test_the_action_of_a_dead_worker_is_asked_about_and_not_repeated(leader, tg):
    await leader.approve(call("mail", to="ann"), word="Always")
    async with worker(leader) as helper:
        await start_mailing(leader, helper.post)
        since = len(tg.messages)
    card = await tg.wait(ALICE, button="Approve", since=since)
    assert "unknown" in card.text.lower() or "not know" in card.text
    assert leader.post.mailed == helper.post.mailed == ["ann"]


async def test_a_worker_does_all_but_take_the_message(leader, tg, monkeypatch):
    async with worker(leader):
        monkeypatch.setattr(leader.bot.channels["telegram"], "send", None)
        monkeypatch.setattr(leader.bot.router, "_handle_once", None)
        monkeypatch.setattr(leader.bot.engine, "advance", None)
        tg.say(ALICE, "hello")
        await tg.wait(ALICE, "ok")
        tg.say(ALICE, "/invite")
        await tg.wait(ALICE, "https://t.me/nod_test_bot?start=")


async def test_a_turn_that_outlasts_the_grace_passes_to_a_new_worker(leader, tg, model, monkeypatch):
    monkeypatch.setattr(app, "GRACE", 0)
    await leader.restart()
    model.plays(Silence(), "Passed on.")
    tg.say(ALICE, "think")
    await tg.until(lambda: model.requests)
    async with worker(leader):
        await tg.wait(ALICE, "Passed on.")
    assert len(model.requests) == 2


async def test_a_worker_that_is_stopping_ends_its_turn_and_begins_no_other(leader, tg, model, monkeypatch):
    monkeypatch.setattr(app, "GRACE", 60)
    await leader.approve(call("mail", to="ann"), word="Always")
    async with worker(leader) as helper:
        await start_mailing(leader, helper.post)
        helper.stop.set()
        await tg.until(lambda: not helper.bot.db.shards.numbers, "it takes no more work", timeout=5)
        tg.say(BOB, "/help")
        await tg.until(lambda: leader.sql("SELECT 1 FROM event WHERE NOT handled"))
        helper.post.release.set()
        await helper.serving
    await tg.wait(ALICE, "It went.", since=0)
    await tg.wait(BOB, since=0)
    assert helper.post.mailed == ["ann"]


async def test_a_worker_that_lacks_one_of_the_leaders_channels_takes_turns_only(leader, tg):
    await leader.restart(http={"console": True, "port": free_port()})
    del leader.config["http"]  # as if the worker had been started before the config was changed
    async with worker(leader, SHARDS) as helper:
        tg.say(ALICE, "hello")
        await tg.wait(ALICE, "ok")
        assert helper.bot.db.shards.numbers == set(Work.TURNS.shards)
        assert leader.bot.db.shards.numbers == set(Work.CHATS.shards)


async def test_the_database_is_not_upgraded_under_a_running_process(leader):
    await leader.say("hello")
    leader.sql("UPDATE alembic_version SET version_num = '0010'")
    with closing(Database(leader.home, leader.bot.db.settings)) as db, pytest.raises(Refusal, match="Stop every"):
        migrations.upgrade(db)


async def test_a_download_in_a_worker_outlasts_an_outage_of_the_platform(leader, tg, monkeypatch):
    monkeypatch.setattr(messages, "backoff", lambda _: 0)
    refused = []

    def refuse(method, *_):
        if method in ("getFile", "getMe") and refused.count("getFile") <= 2 * messages.DOWNLOAD_TRIES:
            refused.append(method)
            return ApiError(502, "Bad Gateway")
        return None

    async with worker(leader):
        tg.fault = refuse
        tg.upload(ALICE, "notes.txt", b"kept")
        await tg.wait(ALICE, "ok")
    assert leader.file("notes.txt") == "kept"


async def test_stop_reaches_a_turn_in_another_process(leader, tg, model, monkeypatch):
    monkeypatch.setattr(leader.bot.member, "_offers_chats", False)  # as with Feishu: the leader handles the /stop
    async with worker(leader, SHARDS):
        model.plays(Silence())
        tg.say(ALICE, "think")
        await tg.until(lambda: model.requests)
        tg.say(ALICE, "/stop")
        await tg.wait(ALICE, "Stopped", since=0)
        tg.say(ALICE, "hello")
        await tg.wait(ALICE, "ok", since=0)


async def test_a_turn_that_kills_worker_after_worker_is_given_up(leader, tg, model):
    async with worker(leader):
        model.plays(Silence())
        tg.say(ALICE, "think")
        await tg.until(lambda: model.requests)
        leader.sql("UPDATE turn SET restarts = ?", engine.RESTARTS)
    await tg.wait(ALICE, button="Retry", since=0)


async def test_nothing_is_lost_when_the_database_restarts(leader, databases, tg, model):
    model.plays(Raw("Half", asyncio.Event()), "Whole.", "Yours too.")
    tg.say(ALICE, "think")
    await tg.until(lambda: model.requests)
    await asyncio.to_thread(databases.server.stop)
    await tg.until(lambda: not leader.bot.db.leads)
    await asyncio.to_thread(databases.server.start)
    await tg.until(lambda: leader.bot.db.leads, timeout=40)
    await tg.wait(ALICE, "Whole.", timeout=40)
    assert (await leader.say("hello", user=BOB)).text == "Yours too."


async def test_a_frozen_writer_is_cut_off(leader, monkeypatch):
    monkeypatch.setattr(postgres, "_LIMITED", postgres._LIMITED.replace(f"'{postgres.FROZEN}s'", "'100ms'"))
    with closing(store_of(leader.home, leader.bot.db.settings)) as store, store.open(read_only=False) as connection:
        with (
            pytest.raises(Exception, match=r"idle-in-transaction|closed"),
            store.writing(connection, True, HeldLocks()),
        ):
            connection.execute(text("UPDATE person SET name = 'frozen'"))
            monkeypatch.undo()
            assert (await leader.say("hello")).text == "ok"
            connection.commit()
        assert not leader.sql("SELECT 1 FROM person WHERE name = 'frozen'")


async def test_a_machine_without_the_shared_home_is_refused(leader, tmp_path):
    await leader.approve(write())
    await leader.crash()
    leader.home.keys.unlink()
    with pytest.raises(Refusal, match=r"keys\.json is missing"):
        await leader.start()
    leader.home.keys.write_text(f'{{"signing": "{"1" * 64}", "box": "{"2" * 64}"}}')
    with pytest.raises(Refusal, match="same home"):
        await leader.start()


async def test_after_kill_9_another_process_polls_and_takes_over_the_turn(program, empty, tg, model):
    program.models["main"] |= {"api_key": "${WHO}", "tier": "device"}
    program.configure(owner=f"telegram:{ALICE}", database=empty, telegram=program.telegram)

    async def start(who, command, sign):
        program.env["WHO"] = who
        process = await program.start(command)
        return process, await process.stdout.readuntil(sign)

    first, _ = await start("first", "run", b"listening")
    model.plays(Silence(), "Taken over.")
    tg.say(ALICE, "think")
    await tg.until(lambda: model.requests, timeout=60)
    second, said = await start("second", "run", b"standing by")
    third, _ = await start("third", "worker", b"running turns")
    assert b"leads" not in said
    first.kill()
    await first.communicate()
    await tg.wait(ALICE, "Taken over.", timeout=60)
    for _ in range(40):
        if model.headers[-1]["Authorization"] == "Bearer third":
            break
        since = len(tg.messages)
        tg.say(ALICE, "hello")
        await tg.wait(ALICE, "ok", since=since, timeout=60)
    assert model.headers[-1]["Authorization"] == "Bearer third" and tg.texts(ALICE).count("Taken over.") == 1
    for process in second, third:
        process.terminate()
        output, _ = await process.communicate()
        assert process.returncode == 0 and b"Traceback" not in output and b"hunter" not in output


@pytest.mark.sqlite
async def test_migrate_carries_a_home_over_whole(chat, program, empty, model):
    await chat.approve(write("kept.txt"))
    await chat.say("my quokka is called 豆豆")
    card = await chat.propose(write("later.txt"))
    await chat.crash()
    chat.sql("DELETE FROM event")
    [(last,)] = chat.sql("SELECT seq FROM sqlite_sequence WHERE name = 'event'")
    program.configure(owner=f"telegram:{ALICE}", database=empty)
    assert "Run `nodbot migrate`" in (await program.run("worker"))[1]
    code, output = await program.run("migrate")
    assert code == 0 and "before-migrate.db" in output and "hunter" not in output, output
    await chat.restart(database=empty)
    await chat.press(card, "Approve")
    assert chat.file("later.txt") == "x" and chat.sql("SELECT min(id) FROM event") == [(last + 1,)]
    assert "豆豆" in (await program.run("memory", "search", "quokka"))[1]
    assert "intact" in (await program.run("audit", "verify"))[1]
    assert "The database is sound" in (await program.run("doctor"))[1]


async def test_a_copy_goes_there_and_back_and_replaces_nothing_unasked(leader, empty, tmp_path):
    await leader.approve(write())
    await leader.say("a NUL \0 and an emoji 🙂")
    await leader.crash()
    file = Sqlite(tmp_path / "copy.db")
    old, new = (store_of(leader.home, Settings(database=url)) for url in (leader.config["database"], empty))
    with closing(old), closing(new):
        assert copy.copy(old, file) == copy.copy(file, new) > 20
        postgres_rows(empty, "UPDATE person SET name = 'changed'")
        with pytest.raises(Refusal, match="not empty"):
            copy.copy(file, new)
        assert postgres_rows(empty, "SELECT DISTINCT name FROM person") == [("changed",)]
        copy.copy(file, new, replace=True)
    for table in "person", "turn", "step", "audit", "letter":
        everything = f"SELECT * FROM {table} ORDER BY id"
        assert postgres_rows(empty, everything) == leader.sql(everything) != []


def test_the_password_is_a_secret_and_a_wrong_address_is_explained():
    settings = parse_settings({"database": "postgresql://u:hunter%4022@h/d"}, Translator())
    assert settings.scrub("hunter@22 hunter%4022") == "*** ***" and "hunter" not in repr(settings)
    with pytest.raises(Refusal, match="database: write it as postgresql://"):
        parse_settings({"database": "mysql://u:p@h/d"}, Translator())
