"""A channel in front of the loopback server. Every test fails if the server saw a rule broken."""

import asyncio

import pytest

from bot.channels.telegram import listener, progress
from bot.channels.telegram.channel import TelegramChannel
from bot.channels.telegram.settings import TelegramSettings
from core.messages import Address, Outgoing
from tests.bot.channels.inbox import Inbox
from tests.standins.telegram import ALICE, TOKEN

MENUS = {"en": [("help", "What I can do")], "zh": [("help", "我能做什么")]}


@pytest.fixture(autouse=True)
def no_long_waits(monkeypatch):
    for module in (listener, progress):
        monkeypatch.setattr(module, "backoff", lambda failures: 0.01)


@pytest.fixture
async def make_channel(tg):
    made = []

    def make(**settings):
        made.append(TelegramChannel(TelegramSettings(**{"token": TOKEN, "api_base": tg.url} | settings), MENUS))
        return made[-1]

    yield make
    for channel in made:
        await channel.close()


class TelegramInbox(Inbox):
    def _is_of(self, event, update):
        return event.id == f"42:{update['update_id']}"


@pytest.fixture
async def inbox(tg, channel):
    made = TelegramInbox(tg, channel)
    yield made
    made.listening.cancel()
    await asyncio.gather(made.listening, return_exceptions=True)


@pytest.fixture
def send(channel):
    async def send(*blocks, to=None, skip=0, **more):
        message = Outgoing.of(*blocks, **more)
        return [sent async for sent in channel.send(to or Address(chat=str(ALICE)), message, "key", skip)]

    return send
