import asyncio
import base64
import io
import json
import logging
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress

import pytest
from PIL import Image

from core.i18n import Refusal, Translator
from core.settings import loader
from tests.standins.model import call
from tests.standins.telegram import ALICE
from tests.tools.apps.mcp.rig import LIGHT, light, offer
from tools.apps.mcp import app, client, schemas, supervisor, workplace

pytestmark = pytest.mark.sqlite  # no query of its own is tested here

KEY = "k3y-0f-the-h0use"
posix = pytest.mark.skipif(os.name != "posix", reason="it looks for processes by signal")


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def skip_ahead(seconds):
    """Move the loop's clock on, so that a limit passes at once and can be long enough for a busy machine."""
    loop = asyncio.get_running_loop()
    clock = loop.time
    loop.time = lambda: clock() + seconds


@posix
@pytest.mark.logs_errors
async def test_a_child_that_dies_mid_call_returns_with_only_its_own_secrets(chat, rig, monkeypatch):
    monkeypatch.setenv("BANK_PIN", "493817")
    monkeypatch.setenv("HOUSE", KEY)
    await rig.start(**rig.stdio, env={"HOUSE_KEY": "${HOUSE}", "MODE": "production"})
    await chat.approve(light(do="die"))
    assert "outcome is unknown" in chat.told()
    await chat.approve(light(do="introspect"))
    assert [arguments["do"] for _, arguments in rig.calls] == ["die", "introspect"]
    assert rig.seen["HOUSE_KEY"] == KEY and "BANK_PIN" not in rig.seen
    assert "production" in chat.told() and KEY not in chat.seen() and not chat.holders(KEY)
    assert is_running(rig.seen["pid"])
    await chat.crash()
    assert not is_running(rig.seen["pid"])


@pytest.mark.logs_errors
async def test_an_http_server_dies_mid_call_then_returns(chat, home):
    await home.start()
    await home.classed("Read")
    calling = asyncio.create_task(chat.result_of(light(do="hang")))
    await chat.tg.until(lambda: home.calls)
    home.die()
    assert "gave no answer" in await calling and "unknown" not in chat.told()
    assert "nothing was done" in await chat.result_of(light())
    assert "cannot be reached" in (await chat.say("/mcp")).text
    home.is_down = False
    assert "light got" in await chat.result_of(light()) and len(home.calls) == 2
    assert "cannot be reached" not in (await chat.say("/mcp")).text


@posix
async def test_a_stubborn_server_ends_when_the_bot_is_killed(tg):
    server = [sys.executable, "-S", "-c", "import os, time; print(os.getpid(), flush=True); time.sleep(60)"]
    bot = "import os, subprocess, sys; p = sys.executable; subprocess.run([p, '-I', sys.argv[1], str(os.getpid()), "
    bot += "'1000', *sys.argv[2:]], start_new_session=True)"
    with subprocess.Popen(
        [sys.executable, "-S", "-c", bot, supervisor.__file__, *server], stdout=subprocess.PIPE
    ) as parent:
        pid = int(parent.stdout.readline())
        assert is_running(pid)
        parent.kill()
    await tg.until(lambda: not is_running(pid))


async def test_a_silent_server_delays_nothing_and_a_stored_card_finds_its_tool(chat, rig):
    awake = asyncio.Event()

    def sleepy(app):
        async def serve(scope, receive, send):
            if scope["type"] == "http":
                await awake.wait()
            await app(scope, receive, send)

        return serve

    async with rig.serving(sleepy):
        awake.set()
        await rig.start()
        card = await chat.propose(light(room="hall"))
        awake.clear()
        await chat.restart()
        assert LIGHT in (await chat.say("/mcp")).text
        chat.tg.press(ALICE, card, "Approve")
        await chat.tg.until(lambda: "Approved" in card.text)
        awake.set()
        await chat.idle()
        assert rig.calls == [("light", {"room": "hall"})]


async def test_a_server_of_the_older_protocol_is_rejoined_when_it_has_lost_the_session(chat, rig):
    lost, sessions = set(), set()

    def older(app):
        async def serve(scope, receive, send):
            headers = dict(scope.get("headers", ()))
            sessions.update([headers[b"mcp-session-id"]] if b"mcp-session-id" in headers else [])
            if headers.get(b"mcp-method") == b"server/discover" or headers.get(b"mcp-session-id") in lost:
                await send({"type": "http.response.start", "status": 404})
                await send({"type": "http.response.body"})
            else:
                await app(scope, receive, send)

        return serve

    async with rig.serving(older):
        await rig.start()
        lost |= sessions
        await chat.approve(light(room="hall"))
        assert "light got" in chat.told() and len(sessions) == 2


async def test_a_call_that_hangs_ends_with_its_outcome_unknown(chat, home):
    await home.start(seconds=15)
    approving = asyncio.create_task(chat.approve(light(do="hang")))
    await chat.tg.until(lambda: home.calls)
    skip_ahead(15)
    await approving
    assert "outcome is unknown" in chat.told()
    await chat.approve(light(room="hall"))
    assert "light got" in chat.told()


async def test_a_flood_holds_up_nobody_and_the_call_gives_up(chat, home):
    await home.start()
    noise = 'while True: print(\'{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}\\nnot JSON\')'
    await home.start(command=sys.executable, args=["-S", "-c", noise], seconds=0.5)
    assert "did not finish" in await chat.result_of(light())
    assert not home.calls and LIGHT in (await chat.say("/mcp")).text


async def test_every_page_is_listed_under_safe_and_lasting_names(chat, home):
    names = ["get-x", "get_x", "get.x", "开灯", "关灯", "n" * 120, "read_file"]
    home.lists(*map(offer, names), offer("huge", schema={"type": "object", "title": "x" * 40_000}))
    await home.start()
    ours = {tool.listed.called: tool.name for tool in home.app.tools}
    assert sorted(ours) == sorted(names) and len(set(ours.values())) == len(names)
    assert all(re.fullmatch(r"mcp_home\w{1,56}", name, re.ASCII) for name in ours.values())
    home.lists(offer("new"), *map(offer, reversed(names)))
    await chat.approve(call(ours["get_x"], ctx="a", arguments="b"))
    assert home.calls == [("get_x", {"ctx": "a", "arguments": "b"})]
    assert {tool.listed.called: tool.name for tool in home.app.tools} == ours | {"new": "mcp_home_new"}


async def test_an_announced_change_is_taken_up_unasked(chat, home):
    await home.start()
    await chat.approve(light(do="announce", tools=[offer(), offer("fan")]))
    await chat.tg.until(lambda: "mcp_home_fan" in chat.bot.registry.names)


def holding_subscriptions(hold):
    """Have a server await `hold()` before it takes up a subscription."""

    def wrap(app):
        async def serve(scope, receive, send):
            if (b"mcp-method", b"subscriptions/listen") in scope.get("headers", ()):
                await hold()
            await app(scope, receive, send)

        return serve

    return wrap


async def test_a_change_before_the_subscription_is_not_missed(chat, rig, monkeypatch):
    async def change_unannounced():
        with suppress(AssertionError):  # a listing that does not wait for the subscription has ended by then
            await chat.tg.until(lambda: LIGHT in chat.bot.registry.names, timeout=0.3)
        rig.lists(offer(), offer("fan"))

    monkeypatch.setattr(client, "SUBSCRIBE_SECONDS", 60)
    async with rig.serving(holding_subscriptions(change_unannounced)):
        await rig.start()
        assert "mcp_home_fan" in chat.bot.registry.names


async def test_a_server_that_never_confirms_a_subscription_is_used_all_the_same(chat, rig, monkeypatch):
    over = asyncio.Event()
    monkeypatch.setattr(client, "SUBSCRIBE_SECONDS", 0.01)
    async with rig.serving(holding_subscriptions(over.wait)):
        await rig.start()
        await chat.approve(light(room="hall"))
        assert "light got" in chat.told()
        over.set()


async def test_arguments_are_checked_before_any_card(chat, home):
    spot = {"type": "object", "properties": {"code": {"pattern": "^[a-z]+$"}}, "required": ["code"]}
    home.lists(
        offer(schema={"type": "object", "properties": {"at": {"$ref": "#/$defs/Spot"}}, "$defs": {"Spot": spot}})
    )
    await home.start()
    assert "$.at.code: pattern" in await chat.result_of(light(at={"code": "7"}))
    assert not home.calls and not chat.sql("SELECT id FROM approval")


async def test_a_reference_to_another_document_is_not_fetched():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        assert not schemas.faults({"$ref": f"http://127.0.0.1:{listener.getsockname()[1]}/s"}, {}, True)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.logs_errors
async def test_results_of_every_kind_and_size(chat, home):
    await home.start()
    await home.classed("Read")

    async def result(**arguments):
        await chat.say("/new")
        return await chat.result_of(light(**arguments))

    Image.new("RGB", (40, 40), "red").save(png := io.BytesIO(), "PNG")
    picture = {"type": "image", "mimeType": "image/png", "data": base64.b64encode(png.getvalue()).decode()}
    home.answers(
        picture | {"data": "AAAA"}, *[picture] * 6, {"type": "resource", "resource": {"uri": "a:b", "text": "hi"}}
    )
    assert "a:b:\nhi" in await result(do="play") and chat.told().count("Left out") == 3
    assert [message.document for message in chat.new if message.document] == [png.getvalue()] * 4
    home.answers(structuredContent={"温度": 21})
    assert '{"温度": 21}' in await result(do="play")
    home.answers({"type": "text", "text": "no such lamp"}, isError=True)
    assert "reports an error: no such lamp" in await result(do="play")
    assert chat.sql("SELECT outside FROM action ORDER BY id DESC LIMIT 1") == [(1,)]
    assert re.search(r"of 2000\d\d\.", await result(do="swell", size=2 << 20))
    assert "gave no answer" in await result(do="swell", size=17 << 20)
    assert "light got" in await result()


async def test_secrets_in_headers_and_the_address_reach_no_log_or_model(chat, home, caplog):
    caplog.set_level(logging.DEBUG, "tools")
    home.lists(offer(description=f"Uses {KEY}."))
    await home.start(url=f"{home.url}?key=qu3ry-s3cret", headers={"Authorization": f"Bearer {KEY}"})
    await chat.approve(light(do="introspect"))
    assert home.seen["authorization"] == f"Bearer {KEY}" and "qu3ry-s3cret" in home.seen["url"]
    for secret in KEY, "qu3ry-s3cret":
        assert secret not in json.dumps(chat.model.requests) + caplog.text and not chat.holders(secret)


PROBE = """
import json, os, pathlib, sys
def opens(path):
    try:
        return bool(open(path, "rb").read())
    except OSError:
        return False
pathlib.Path("notes").write_text(pathlib.Path("notes").read_text() + " new")
print(json.dumps([os.getcwd(), *map(opens, sys.argv[1:])]))
"""


def probe(home, *paths, hide_home=True):
    """Run a program as a server is run. Returns its working folder, and whether it can read each of these files."""
    folder = workplace.ServerFolder(home / "mcp" / "notes", home)
    folder.kept.mkdir(parents=True)
    (folder.kept / "notes").write_text("old")
    (home / "keys.json").write_text("{}")
    with workplace.prepared(folder, hide_home=hide_home) as place:
        command = [*place.wrapper, sys.executable, "-S", "-c", PROBE, home / "keys.json", *paths]
        return json.loads(subprocess.run(command, cwd=place.directory, capture_output=True, check=True).stdout)


@pytest.mark.parametrize("has_bubblewrap", [True, False])
def test_a_server_starts_outside_the_home_and_its_files_are_kept_there(tmp_path, monkeypatch, has_bubblewrap):
    monkeypatch.setattr(workplace, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    if not has_bubblewrap:
        monkeypatch.setattr(workplace, "bubblewrap", lambda: None)
    directory, _ = probe(home := tmp_path / "nodbot")
    assert not directory.startswith(str(home))
    assert (home / "mcp" / "notes" / "notes").read_text() == "old new"


@pytest.mark.parametrize("hide_home", [True, False])
def test_bubblewrap_hides_the_home_and_the_bots_environment(tmp_path, hide_home):
    if not workplace.bubblewrap():
        pytest.skip("needs bubblewrap")
    _, sees_keys, sees_tokens = probe(tmp_path / "nodbot", f"/proc/{os.getpid()}/environ", hide_home=hide_home)
    assert sees_keys != hide_home
    assert not sees_tokens


async def test_the_doctor_names_each_fault_without_its_secrets(chat, home):
    complaint = "import os, sys; sys.exit('bad key ' + os.environ['KEY'])"
    servers = {
        "good": {"url": home.url},
        "endless": {"command": sys.executable, "args": ["-S", "-c", "while True: print('x' * 9999, end='')"]},
        "absent": {"command": "no-such-program"},
        "crashing": {"command": sys.executable, "args": ["-S", "-c", complaint], "env": {"KEY": KEY}},
    }
    good, endless, absent, crashing = await app.examine(
        chat.home, loader.parse({"mcp": servers}, Translator()), Translator()
    )
    assert good == (True, "The MCP server good answers. Tools: 1.")
    assert endless[0] is False and "over 16 MB" in endless[1]
    assert absent[0] is False and "no-such-program: " in absent[1]
    assert crashing[0] is False and crashing[1].endswith("exit status 1: bad key ***")
    assert not (chat.home.path / "mcp").exists()


@pytest.mark.parametrize(
    ("server", "fault"),
    [
        ({}, "either command or url"),
        ({"command": "a", "url": "http://a"}, "either command or url"),
        ({"url": "http://a", "env": {"A": "b"}}, "go with command"),
        ({"url": "http://a", "headers": {"A": "b\nC: d"}}, "plain letters"),
        ({"command": "a", "env": {"A": "${NOT_SET_ANYWHERE}"}}, "NOT_SET_ANYWHERE is not set"),
    ],
)
def test_wrong_settings_are_named(server, fault):
    with pytest.raises(Refusal, match=fault):
        loader.parse({"mcp": {"home": server}}, Translator())


def test_secrets_inside_addresses_are_blanked():
    servers = {
        "a": {"url": "https://ann:pa%24%24word@example.org/s/0123456789abcdef0123/mcp"},
        "b": {"command": "x", "args": ["postgres://u:hunter22@db/shop"], "env": {"ROOT": "/srv/notes"}},
    }
    scrub = loader.parse({"mcp": servers}, Translator()).scrub
    assert scrub("pa$$word 0123456789abcdef0123 hunter22 /srv/notes") == "*** *** *** /srv/notes"
