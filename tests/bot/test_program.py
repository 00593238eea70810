"""The installed command, as a process of its own."""

import asyncio
import os
import re
import shutil
import signal
import sys
import sysconfig
from asyncio.subprocess import PIPE, STDOUT

import pytest
import tomlkit

from bot import deferred
from tests.harness import write
from tests.standins.model import call
from tests.standins.telegram import ALICE, TOKEN, ApiError

HEAVY_LIBRARIES = """anyio authlib babel chardet cryptography email.mime filelock.asyncio httpcore httpx2 jinja2
jsonschema lark_oapi litellm lxml mcp numpy opencc PIL psycopg rich starlette telegram.ext xml.etree yaml"""


class Program:
    def __init__(self, home, tg, model):
        self.home, self.started = home, []
        self.env = os.environ | {
            "NODBOT_HOME": str(home),
            "OLLAMA_HOST": model.url.removesuffix("/v1"),
            "TELEGRAM_API_BASE": tg.url,
        }
        self.telegram = {"token": TOKEN, "api_base": tg.url}
        self.models = {"main": {"model": "openai/scripted", "api_base": model.url, "api_key": "sk-private"}}

    def configure(self, **settings):
        self.home.mkdir(exist_ok=True)
        (self.home / "config.toml").write_text(tomlkit.dumps(settings | {"models": self.models}))

    async def start(self, *arguments):
        command = shutil.which("nodbot", path=sysconfig.get_path("scripts"))
        process = await asyncio.create_subprocess_exec(
            command, *arguments, env=self.env, stdin=PIPE, stdout=PIPE, stderr=STDOUT
        )
        self.started.append(process)
        return process

    async def run(self, *arguments, typed=""):
        process = await self.start(*arguments)
        output, _ = await process.communicate(typed.encode())
        assert b"Traceback" not in output
        return process.returncode, output.decode()

    def file(self, name):
        return next((path.read_text() for path in self.home.glob(f"people/*/files/{name}")), None)


@pytest.fixture
async def program(tmp_path, tg, model):
    """Its home is empty. A test that also uses `new_home` spares the first start its migrations."""
    yield (program := Program(tmp_path / "home", tg, model))
    for process in program.started:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def test_a_new_user_goes_from_nothing_to_an_approved_action_in_telegram(program, tg, model):
    process = await program.start()
    process.stdin.write(f"{TOKEN}\n2\n{model.url}\n\n\n\n".encode())
    output = (await process.stdout.readuntil(b"listening")).decode()
    tg.say(ALICE, "/start " + re.search(r"\?start=(\S+)", output)[1])
    await tg.wait(ALICE, "your own agent")
    model.plays(write(), "Saved.")
    tg.say(ALICE, "note x")
    card = await tg.wait(ALICE, button="Approve")
    process.kill()
    await process.communicate()
    tg.press(ALICE, card, "Approve")
    process = await program.start("run")
    await tg.wait(ALICE, "Saved.", since=tg.messages.index(card) + 1)
    assert program.file("a.txt") == "x" and b"?start=" not in await process.stdout.readuntil(b"listening")
    assert (await program.run("audit", "verify"))[0] == 0
    assert await program.run("run") == (1, f"Nodbot is already running on {program.home}. Stop that one first.\n")


async def test_a_start_and_a_plain_reply_import_nothing_that_can_wait(program, tg, model):
    program.configure(owner=f"telegram:{ALICE}", telegram=program.telegram)
    program.env["PYTHONVERBOSE"] = "1"
    process = await program.start("run")
    output = asyncio.create_task(process.stdout.read())
    model.plays("Hello.")
    tg.say(ALICE, "hi")
    await tg.wait(ALICE, "Hello.")
    process.kill()
    imported = set(re.findall(r"^import '([\w.]+)'", (await output).decode(), re.MULTILINE))
    assert "agent.engine" in imported
    assert imported & {*deferred.MODULES, *HEAVY_LIBRARIES.split()} == set()


@pytest.mark.usefixtures("new_home")
async def test_the_terminal_has_the_same_agent_and_cards(program, model, tmp_path):
    program.configure()
    (tmp_path / "in.txt").write_text("from \x1b[2J disk")
    model.plays(write(content="\x1b[1Aforged"), "Saved.", call("send_file", path="in.txt"), "Sent.")
    lines = ["note it", "yes", "/3", "/3", f"/attach {tmp_path / 'in.txt'}", "/attach /no/such", "/audit"]
    code, output = await program.run(typed="\n".join(lines) + "\n")
    assert code == 0 and "[/3] ✅ Approve" in output and "Saved a.txt." in output and "\x1b" not in output
    assert "done: write_file a.txt" in output and "no such file" in output
    assert program.file("a.txt") == "\x1b[1Aforged"


@pytest.mark.usefixtures("new_home")
async def test_a_number_from_an_earlier_run_presses_nothing(program, model):
    program.configure()
    model.plays(write("old.txt"))
    old = re.search(r"\[(/\d+)\] ✅ Approve", (await program.run(typed="note it\n"))[1])[1]
    _, output = await program.run(typed=f"/pending\n{old}\n/attach ~notes.txt\n/attach\n")
    assert "✅ Approve" in output and f"[{old}]" not in output and f"There is no button {old} now" in output
    assert "~notes.txt: there is no such file" in output and "Name a file" in output
    assert program.file("*.txt") is None and len(model.requests) == 1


@pytest.mark.usefixtures("new_home")
async def test_a_terminal_with_no_emoji_still_shows_every_message(program, model):
    program.configure()
    program.env["PYTHONIOENCODING"] = "gbk"
    model.plays(write(content="茶🍵"))
    output = (await (await program.start()).communicate(b"note it\n"))[0].decode("gbk")
    assert "? Approve" in output and "茶\\U0001f375" in output


@pytest.mark.usefixtures("new_home")
async def test_the_terminal_is_the_telegram_owners_own_agent(program, tg, model):
    program.configure(owner=f"telegram:{ALICE}", telegram=program.telegram)
    process = await program.start("chat")
    tg.say(ALICE, "my locker is 5821")
    await tg.wait(ALICE, "ok")
    model.plays(call("recall", query="locker"))
    await process.communicate(b"which one?\n")
    assert "5821" in model.requests[-1]["messages"][-1]["content"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and modes")
@pytest.mark.parametrize("command", ["run", "chat"])
async def test_secrets_stay_private_and_a_signal_stops_it_cleanly(program, tg, command):
    program.configure(owner=f"telegram:{ALICE}", telegram=program.telegram)
    faults = [ApiError(502, f"Bad Gateway for /bot{TOKEN}")]
    tg.fault = lambda method, _: faults.pop() if method == "sendMessage" and faults else None
    process = await program.start(command, "--debug")
    tg.say(ALICE, "my own words")
    await tg.wait(ALICE, "ok")
    process.send_signal(signal.SIGTERM)
    assert await process.wait() == 0
    logged = (await process.communicate())[0].decode() + "".join(p.read_text() for p in program.home.glob("*.log"))
    assert "sending again" in logged and not re.search("TEST-token|sk-private|my own words|Fatal", logged)
    assert [
        (program.home / name).stat().st_mode & 0o077 for name in (".", "config.toml", "keys.json", "nodbot.db")
    ] == [0] * 4


async def test_what_stops_it_from_starting_is_said_in_a_line(program):
    assert "no database" in (await program.run("audit", "verify"))[1]
    program.configure(timezon="UTC")
    assert await program.run("run") == (
        1,
        "config.toml has wrong settings:\n  timezon: no such setting; did you mean timezone?\n",
    )
    program.configure(telegram=program.telegram | {"token": "42:wrong"})
    program.env["LC_ALL"] = "zh_CN.UTF-8"
    code, output = await program.run("run")
    assert code == 1 and "@BotFather" in output and "拒绝" in output
