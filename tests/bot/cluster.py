"""A leader and its workers on one PostgreSQL database, all on the test's loop."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from bot import app
from bot.channels import parse_settings
from bot.channels.telegram.channel import TelegramChannel
from bot.ops import cluster
from bot.process import menus
from core.db.shards import SHARDS
from core.home import Home
from core.i18n import Translator
from tests.harness import Chat
from tests.plug_in import Post


@pytest.fixture
def url(databases):
    with databases.new() as made:
        yield made


@pytest.fixture
async def leader(new_home, url, tg, model, monkeypatch):
    monkeypatch.setattr(cluster, "RESCAN", 0.05)
    monkeypatch.setattr(cluster, "PULSE", 0.05)
    Home(new_home).database.unlink()
    chat = Chat(new_home, tg, model)
    chat.config["database"], chat.post = url, Post()
    await chat.restart(chat.post.app)
    yield chat
    await chat.crash()


@asynccontextmanager
async def worker(leader, shards=2 * SHARDS):
    """It has connections of its own, as a process has. The block begins once it has so many shards."""
    settings, post = parse_settings(leader.config, Translator()), Post()
    channels = [TelegramChannel(settings.telegram, menus())]

    async with app.opened(leader.home, settings, channels, [post.app], as_worker=True) as bot:
        stop = asyncio.Event()
        serving = asyncio.create_task(bot.serve(stop, as_worker=True))
        try:
            await leader.tg.until(lambda: len(bot.db.shards.numbers) == shards)
            yield SimpleNamespace(bot=bot, post=post, stop=stop, serving=serving)
        finally:
            serving.cancel()
            await asyncio.gather(serving, return_exceptions=True)
