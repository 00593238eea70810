"""Downloading the built-in model, and running it in a child process."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest

from bot.setup.model import fetch_missing
from core.i18n import Refusal, Translator
from core.settings import Settings
from models.providers import builtin, builtin_download
from models.providers.builtin import COMMAND, GB
from models.types import NoAnswer
from tests.models.llama import TINY, admit_children, install
from tests.models.servers import Hub

REAL = os.environ.get("NODBOT_TEST_GGUF", "")


@pytest.fixture
def weights(monkeypatch, tmp_path):
    return install(monkeypatch, tmp_path)


@pytest.fixture
async def hub():
    async with Hub(TINY) as server:
        yield server


@pytest.fixture
def own(weights, tmp_path):
    (path := tmp_path / "own.gguf").write_bytes(TINY)
    return path


async def fetch(weights, hub):
    await asyncio.to_thread(builtin_download.fetch, weights, hub.root, None, (seen := []).append)
    return seen


@pytest.mark.parametrize(("memory", "name"), [(2, None), (4, "qwen3-1.7b"), (8, "qwen3-4b"), (64, "qwen3-4b")])
def test_the_model_suits_the_memory(memory, name):
    assert getattr(builtin.weights_suiting(memory * GB), "name", None) == name


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such containers")
def test_a_containers_limit_is_its_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(builtin, "CONTAINER_LIMIT", limit := tmp_path / "memory.max")
    limit.write_text("max\n")
    assert builtin.machine_memory() > 10**8
    limit.write_text("1000\n")
    assert builtin.machine_memory() == 1000


async def test_a_broken_download_goes_on_where_it_stopped(weights, hub):
    hub.cuts.extend([1000, 2000, 0, 0, 0])
    with pytest.raises(Refusal, match="What has arrived is kept"):
        await fetch(weights, hub)
    assert not weights.path.exists()
    progress = await fetch(weights, hub)
    assert hub.ranges == [0, 1000, 3000, 3000, 3000, 3000] and weights.path.read_bytes() == TINY
    assert progress[0] > 3000 and progress[-1] == len(TINY)
    assert not await fetch(weights, hub)


async def test_a_mirror_that_takes_no_range_starts_again(weights, hub):
    hub.takes_ranges = False
    hub.cuts.append(1000)
    await fetch(weights, hub)
    assert weights.path.read_bytes() == TINY


@pytest.mark.parametrize("data", [TINY[:-1] + b"x", TINY + b"x"], ids=["altered", "longer"])
async def test_a_wrong_file_is_never_kept(weights, hub, data):
    hub.data = data
    with pytest.raises(Refusal, match="checksum"):
        await fetch(weights, hub)
    assert not any(path.stat().st_size for path in weights.path.parent.iterdir())


async def test_a_full_disk_is_named_before_the_download(weights, hub, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=10))
    with pytest.raises(Refusal, match="are free"):
        await fetch(weights, hub)
    assert not hub.ranges


async def test_a_model_named_in_the_config_is_fetched_at_the_start(open_gateway, weights, hub):
    main = {"model": "builtin/tiny", "mirror": hub.root}
    rig = await open_gateway(main=main)
    with pytest.raises(NoAnswer, match="not downloaded"):
        await rig.ask()
    await asyncio.to_thread(fetch_missing, Settings.model_validate({"models": {"main": main}}), Translator())
    assert (await rig.ask(private=True)).text.isdigit()


@pytest.mark.skipif(sys.platform == "win32", reason="it looks at processes by signal")
async def test_one_child_serves_and_is_replaced_if_it_dies(open_gateway, own):
    rig = await open_gateway(main={"model": f"builtin/{own}"})
    first = int((await rig.ask()).text)
    assert int((await rig.ask()).text) == first != os.getpid()
    os.kill(first, signal.SIGKILL)
    with pytest.raises(ProcessLookupError):
        while True:
            await asyncio.sleep(0.02)
            os.kill(first, 0)
    await asyncio.sleep(0.02)
    second = int((await rig.ask()).text)
    await rig.gateway.close()
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


def test_the_child_ends_when_its_parents_pipe_closes(own):
    orders = {"path": str(own), "key": "k", "window": 2048, "threads": 1, "thinks": False}
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        print(json.dumps(orders), file=child.stdin, flush=True)
        assert child.stdout.readline().startswith("http://127.0.0.1:")
        child.stdin.close()
        assert child.wait() == 0


@pytest.mark.parametrize(
    ("data", "told"), [(None, "No such file"), (b"<html>", "not a GGUF file"), (b"GGUF", "failed to load model")]
)
async def test_a_bad_file_is_explained(open_gateway, own, data, told):
    own.write_bytes(data) if data else own.unlink()
    with pytest.raises(NoAnswer, match=told):
        await (await open_gateway(main={"model": f"builtin/{own}"})).ask()


async def test_an_unknown_name_and_a_missing_extra_are_explained(open_gateway, own, monkeypatch):
    with pytest.raises(NoAnswer, match="builtin/tiny"):
        await (await open_gateway(main={"model": "builtin/huge"})).ask()
    monkeypatch.setattr(builtin, "can_run", lambda: False)
    with pytest.raises(NoAnswer, match="extra `builtin`"):
        await (await open_gateway(main={"model": f"builtin/{own}"})).ask()


@pytest.mark.skipif(not (REAL and builtin.can_run()), reason="needs the extra builtin, and a model in NODBOT_TEST_GGUF")
async def test_a_real_model_answers_and_only_to_its_key(open_gateway, monkeypatch):
    admit_children(monkeypatch)
    rig = await open_gateway(main={"model": f"builtin/{Path(REAL).absolute()}", "threads": 1, "max_tokens": 60})
    answer = await rig.ask()
    assert answer.text or answer.calls
    url = rig.gateway._models["main"]._provider._client._address + "/chat/completions"
    async with httpx2.AsyncClient(trust_env=False) as client:
        assert (await client.post(url, json={"messages": []})).status_code == 401
