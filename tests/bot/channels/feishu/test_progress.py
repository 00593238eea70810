"""The preview of an answer."""

import asyncio

import pytest

from bot.channels.feishu import progress
from core.channel import Draft
from core.messages import Address, Block, button
from tests.standins.feishu import ALICE, ApiError

ANSWER = Block(text="It is **sunny** today.", style="markdown")


@pytest.fixture
def channel(make_channel, monkeypatch):
    for name, seconds in {"UPDATE_EVERY": 0.01, "LINGER": 0.5, "TAKE_OVER_SECONDS": 0.5}.items():
        monkeypatch.setattr(progress, name, seconds)
    return make_channel(streaming=True)


class Showing:
    def __init__(self, channel, text):
        self.draft = Draft(text)
        self._task = asyncio.create_task(channel.show_progress(Address(chat=ALICE), self.draft))

    async def end(self):
        self._task.cancel()
        await asyncio.wait([self._task])


async def streamed(fs, channel, text="It is"):
    showing = Showing(channel, text[:-1])
    await fs.wait(ALICE, text[:-1])
    showing.draft.text = text
    await fs.until(lambda: text in fs.drafts)
    return showing


async def test_without_the_setting_progress_costs_nothing(fs, make_channel, send):
    showing = Showing(plain := make_channel(), "It is")
    await send(ANSWER, by=plain)
    await showing.end()
    assert fs.metered() == ["send"]


async def test_the_answer_takes_over_its_own_preview(fs, channel, send):
    showings = await streamed(fs, channel, "Bob's answer"), await streamed(fs, channel)
    for showing in showings:
        await showing.end()
    [sent] = await send(ANSWER)
    await channel.close()
    other, own = fs.messages
    assert (own.id, own.text, own.streaming, other.deleted) == (sent.message, "It is sunny today.", False, True)


async def test_an_answer_with_buttons_is_a_new_card_and_the_preview_goes(fs, channel, send):
    await (await streamed(fs, channel)).end()
    await send(ANSWER, buttons=[[button("Undo", "undo")]])
    await fs.until(lambda: fs.texts(ALICE) == ["It is sunny today."])
    assert fs.messages[1].button("Undo")


@pytest.mark.parametrize("method", ["create_card", "send", "stream", "update_card"])
@pytest.mark.parametrize("hangs", [True, False])
async def test_a_failing_or_slow_preview_neither_delays_nor_doubles_the_answer(fs, channel, send, method, hangs):
    release, struck = asyncio.Event(), []

    async def fault(called, _):
        if called == method and not struck:
            struck.append(called)
            return await release.wait() if hangs else ApiError(1, "down", 503)
        return None

    fs.fault = fault
    showing = Showing(channel, "It")
    await fs.until(lambda: struck or fs.messages)
    showing.draft.text = "It is"
    await fs.until(lambda: struck or "It is" in fs.drafts)
    await showing.end()
    await send(ANSWER)
    assert "It is sunny today." in fs.texts(ALICE)
    release.set()
    await channel.close()
    assert fs.texts(ALICE) == ["It is sunny today."] and struck
