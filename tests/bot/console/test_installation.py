"""The console beside the rest of an installation: its commands, its backups, linked accounts and a second process."""

import asyncio
import re
import signal

import pytest

from tests.bot.backups.conftest import cheap_keys, vault
from tests.bot.console.test_chat import LIVE, until_line
from tests.bot.test_machines import leader, url, worker
from tests.bot.test_program import program
from tests.console import Consoles, WebBrowser
from tests.ports import free_port
from tests.standins.model import Raw
from tests.standins.telegram import BOB

__all__ = ["cheap_keys", "leader", "program", "url", "vault"]


async def test_with_no_platform_the_owner_gets_a_link_at_the_start_and_from_the_command(program):
    port = free_port()
    program.configure(http={"console": True, "port": port})
    process = await program.start("run")
    printed = (await process.stdout.readuntil(b"/sign-in/") + await process.stdout.readline()).decode()
    _, asked_for = await program.run("console")
    browser = WebBrowser(f"http://127.0.0.1:{port}", idle=lambda: asyncio.sleep(0))
    async with browser.http:
        await browser.wait_for_server()
        for output in printed, asked_for:
            assert (await browser.sign_in(re.search(r"http\S+/sign-in/\S+", output)[0])).status == 200
        assert "owner" in (await browser.get("/members")).text
        async with browser.http.stream("GET", "/", headers=LIVE) as stream:
            lines = stream.aiter_lines()
            await browser.say("hello")
            await until_line(lines, "<p>ok</p>")
            process.send_signal(signal.SIGTERM)
            rest, _ = await process.communicate()
    assert process.returncode == 0
    assert b"ERROR" not in rest


@pytest.mark.sqlite
async def test_a_restore_revives_no_sign_in_and_no_link(web, consoles, vault):
    link = await consoles.link()
    await vault.back_up()
    await web.post("/do", press="sign_out:0:")
    await vault.go_back(lose_home=True)
    assert (await web.get("/")).status == 401
    assert (await web.sign_in(link)).status == 403


async def test_a_restore_brings_no_forgotten_words_back_to_the_chat(web, consoles, chat, vault):
    await web.say("/remind tomorrow at 9 heron5521")
    await vault.back_up()
    await chat.press(await chat.say("/forget heron5521"), "Approve")
    await vault.go_back()
    assert "heron5521" not in (await (await consoles.signed_in()).get("/")).html


async def test_linking_and_unlinking_end_the_sign_ins_that_the_other_account_may_have_made(consoles, chat):
    as_bob = await consoles.signed_in(BOB)
    code = re.search(r"/link \S+", (await chat.say("/link")).text)[0]
    await chat.press(await chat.say(code, BOB), "Approve", user=BOB)
    await chat.press(next(message for message in chat.new if message.buttons), "Approve")
    assert (await as_bob.get("/")).status == 401
    as_alice = await consoles.signed_in(BOB)
    assert (await as_alice.get("/members")).status == 200
    await chat.press(await chat.say("/unlink"), "bob")
    assert (await as_alice.get("/")).status == 401


async def test_an_answer_streams_from_a_worker_on_postgresql(leader, model):
    consoles = Consoles(leader)
    await consoles.start()
    web = await consoles.signed_in()
    go_on = asyncio.Event()
    model.plays(Raw("The first half is here. " * 5, go_on, "And the rest."))
    async with worker(leader), web.http.stream("GET", "/", headers=LIVE) as stream:
        lines = stream.aiter_lines()
        await web.http.post("/say", data={"text": "hello"})
        await until_line(lines, "first half")
        go_on.set()
        await until_line(lines, "And the rest")
    await consoles.close()
