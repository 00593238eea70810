import logging
import os

import pytest
import time_machine

from tests.harness import Chat
from tests.plug_in import Post
from tests.standins.model import ModelServer
from tests.standins.telegram import TelegramServer


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith(("_API_KEY", "_PROXY", "_BOT_TOKEN")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
async def tg():
    async with TelegramServer() as server:
        yield server
    assert not server.violations


@pytest.fixture
async def model():
    async with ModelServer() as server:
        yield server
    assert not server.violations


@pytest.fixture
def clock():
    """Starts on Monday 2027-01-04 at 10:00 in Shanghai, and runs."""
    with time_machine.travel("2027-01-04T02:00:00+00:00") as traveller:
        yield traveller


@pytest.fixture
async def chat(request, tmp_path, tg, model, clock, caplog):
    running = Chat(tmp_path / "home", tg, model)
    await running.start()
    yield running
    await running.crash()
    if not request.node.get_closest_marker("logs_errors"):
        errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
        assert not [record for record in errors if not record.name.startswith("aiohttp")]


@pytest.fixture
async def post(chat):
    plug_in = Post()
    await chat.restart(plug_in.app)
    return plug_in
