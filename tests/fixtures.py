"""The fixtures that every test may use. `conftest.py` loads them in each process that runs tests."""

import asyncio
import logging
import os
import shutil
from contextlib import closing

import pytest
import time_machine

from core import migrations
from core.db.database import Database
from core.home import Home
from core.metrics import metrics
from core.settings import Settings
from tests.harness import Chat
from tests.plug_in import Post
from tests.servers import postgres_databases
from tests.standins.model import ModelServer
from tests.standins.telegram import TelegramServer

MONDAY_MORNING = "2027-01-04T02:00:00+00:00"


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith(("_API_KEY", "_PROXY", "_BOT_TOKEN")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    metrics.reset()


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
    with time_machine.travel(MONDAY_MORNING) as traveller:
        yield traveller


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("migrated"))
    with closing(Database(home, Settings())) as db:
        migrations.upgrade(db)
    return home.path


@pytest.fixture(scope="session")
def started_once(migrated, tmp_path_factory):
    """A home as the bot's first start leaves it, with Alice and Bob let in, so that `chat` need not do that again."""
    home = shutil.copytree(migrated, tmp_path_factory.mktemp("started") / "home")

    async def start_and_stop():
        async with TelegramServer() as tg, ModelServer() as model:
            running = Chat(home, tg, model)
            await running.restart()
            await running.crash()

    with time_machine.travel(MONDAY_MORNING, tick=False), asyncio.Runner(loop_factory=asyncio.new_event_loop) as loop:
        loop.run(start_and_stop())
    return home


@pytest.fixture
def new_home(migrated, tmp_path):
    """Copying an empty database is much quicker than making one."""
    return shutil.copytree(migrated, tmp_path / "home")


@pytest.fixture(scope="session")
def databases(request):
    try:
        with postgres_databases() as made:
            yield made
    except pytest.skip.Exception as missing:
        if request.config.option.postgres:
            pytest.fail(f"--postgres cannot run: {missing}")
        raise


@pytest.fixture
def database(request, new_home):
    """The setting that puts `new_home` on PostgreSQL, in a run with --postgres."""
    if not request.config.option.postgres:
        yield {}
        return
    Home(new_home).database.unlink()
    with request.getfixturevalue("databases").new() as url:
        Home(new_home).config.write_text(f'database = "{url}"\n')  # for the commands that read it
        yield {"database": url}


@pytest.fixture
async def chat(request, started_once, new_home, database, tg, model, clock, caplog):
    if not database:
        shutil.copytree(started_once, new_home, dirs_exist_ok=True)
    running = Chat(new_home, tg, model)
    running.config |= database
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


@pytest.fixture
async def cloud(chat):
    """A second model, in the cloud and first in the order. `chat.model` stays on the device."""
    async with ModelServer() as server:
        server.upkeep = ModelServer()
        await chat.restart(models={"big": {"model": "openai/big", "api_base": server.url}} | chat.config["models"])
        yield server
    assert not server.violations


@pytest.fixture
async def only_cloud(chat):
    """`chat.model` is in the cloud, and there is no other."""
    await chat.restart(models={"main": chat.config["models"]["main"] | {"tier": "cloud"}})
    return chat.model
