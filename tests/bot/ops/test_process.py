"""A real process, stopped by a signal or on a disk that fills."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from pathlib import Path

import pytest

from core.home import RESERVE
from tests.bot.test_program import program  # noqa: F401
from tests.standins.model import Raw
from tests.standins.telegram import ALICE, BOB

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and namespaces")
# ruff: noqa: F811


async def logged(process, words):
    async with asyncio.timeout(60):
        while words not in (line := (await process.stderr.readline()).decode()):
            assert json.loads(line)["level"]


@pytest.mark.usefixtures("new_home")
async def test_sigterm_finishes_a_quick_turn_and_leaves_a_slow_one_for_the_next_start(program, tg, model):
    program.configure(owner=f"telegram:{ALICE}", members=[f"telegram:{BOB}"], telegram=program.telegram)
    quick, slow = asyncio.Event(), asyncio.Event()
    model.plays(Raw(quick, "Quick."), Raw(slow, "Never."), "Slow.")
    process = await program.start("run")
    for asked, user in enumerate((ALICE, BOB), 1):
        tg.say(user, "hi")
        await tg.until(lambda: len(model.requests) == asked, timeout=60)  # noqa: B023
    process.send_signal(signal.SIGTERM)
    await asyncio.sleep(0.1)
    quick.set()
    assert await process.wait() == 0 and (tg.texts(ALICE), tg.texts(BOB)) == (["Quick."], [])
    await program.start("run")
    await tg.wait(BOB, "Slow.", timeout=60)
    assert tg.texts(ALICE) == ["Quick."]


@pytest.fixture
async def small_disk(program):
    """The running program, and its home: a file system of 48 MB that only it has mounted."""
    program.configure(owner=f"telegram:{ALICE}", members=[f"telegram:{BOB}"], telegram=program.telegram)
    unshare, mount = (
        ["unshare", "--map-root-user", "--mount", "sh", "-c"],
        'mount -t tmpfs -o size=48m none "$NODBOT_HOME"',
    )
    if (
        not shutil.which("unshare")
        or subprocess.run([*unshare, mount], env=program.env, capture_output=True).returncode
    ):
        pytest.skip("this system allows no mount namespace, for a small disk")
    script = f'cd "$NODBOT_HOME" && {mount} && cp config.toml "$NODBOT_HOME" && cd / && exec "$0" run'
    command = Path(sys.executable).with_name("nodbot")
    process = await asyncio.create_subprocess_exec(*unshare, script, command, env=program.env, stdout=PIPE, stderr=PIPE)
    program.started.append(process)
    await process.stdout.readuntil(b"listening")
    return process, Path(f"/proc/{process.pid}/root{program.home}")


async def test_a_nearly_full_disk_stops_intake_and_finishes_what_was_accepted(small_disk, tg, model):
    (process, home), go = small_disk, asyncio.Event()
    model.plays(Raw(go, "First."), "Second.")
    tg.say(BOB, "one")
    await tg.until(lambda: model.requests)
    (home / "filler").write_bytes(bytes(RESERVE))
    tg.say(BOB, "two")
    await logged(process, "No space left on device")
    go.set()
    await tg.wait(BOB, "First.")
    await tg.wait(ALICE, "disk is full")
    assert len(tg.updates) == len(model.requests) == 1
    (home / "filler").unlink()
    await tg.wait(BOB, "Second.", timeout=60)
    assert tg.texts(BOB) == ["First.", "Second."]


async def test_a_disk_with_no_byte_left_loses_and_repeats_nothing(small_disk, tg, model):
    (process, home), go, sending = small_disk, asyncio.Event(), []

    async def hold(method, params):
        if method == "sendMessage" and params["text"] == "For Alice.":
            sending.append(params)
            await go.wait()

    tg.fault = hold
    model.plays("For Alice.", Raw(go, "For Bob."), "For Bob.")
    tg.say(ALICE, "one")
    await tg.until(lambda: sending)
    tg.say(BOB, "two")
    await tg.until(lambda: len(model.requests) == 2)
    with (home / "filler").open("wb", buffering=0) as filler, suppress(OSError):
        while filler.write(bytes(2**20)):
            pass
    assert os.statvfs(home).f_bavail == 0
    go.set()
    for _ in range(4):
        await logged(process, "database or disk is full")
    assert not tg.texts(BOB)
    (home / "filler").unlink()
    await tg.wait(BOB, "For Bob.", timeout=60)
    await asyncio.sleep(1)
    assert tg.texts(BOB) == ["For Bob."] and len(sending) == 1
