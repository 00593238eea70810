import asyncio

import pytest

from bot.channels.telegram import progress
from core.channel import Draft
from core.messages import Address
from tests.standins.telegram import ALICE, GROUP, ApiError

DIRECT = Address(chat=str(ALICE))
TOPIC = Address(chat=str(GROUP), topic="7", group=True)


@pytest.fixture
async def show(channel, monkeypatch):
    for name in ("TYPING_EVERY", "DRAFT_EVERY", "EDIT_EVERY", "GROUP_EDIT_EVERY"):
        monkeypatch.setattr(progress, name, 0.01)
    tasks = []

    def show(to, text=""):
        draft = Draft(text)
        tasks.append(asyncio.create_task(channel.show_progress(to, draft)))
        return draft, tasks[-1]

    yield show
    for task in tasks:
        task.cancel()
    ends = await asyncio.gather(*tasks, return_exceptions=True)
    assert all(isinstance(end, asyncio.CancelledError) for end in ends), "it ends only by being cancelled"


def failing(name, error):
    return lambda method, params: error if method == name else None


async def a_while(tg):
    """Several typing signs, in which time a preview would have been sent."""
    signs = len(tg.calls("sendChatAction"))
    await tg.until(lambda: len(tg.calls("sendChatAction")) > signs + 4)


async def test_with_no_draft_there_is_only_the_typing_sign(tg, show):
    show(TOPIC)
    await a_while(tg)
    assert {(r.method, r.params["message_thread_id"]) for r in tg.requests} == {("sendChatAction", "7")}


async def test_a_direct_chat_gets_one_draft_for_each_change(tg, show):
    draft, _ = show(DIRECT, "**One**")
    await tg.until(lambda: tg.drafts)
    await a_while(tg)
    draft.text += " two"
    await tg.until(lambda: len(tg.drafts) == 2)
    draft.text = ""
    await tg.until(lambda: len(tg.drafts) == 3)
    assert [shown.text for shown in tg.drafts] == ["One", "One two", ""] and not tg.messages
    assert len({call["draft_id"] for call in tg.calls("sendMessageDraft")}) == 1


async def test_an_unchanged_draft_is_renewed_before_it_fades(tg, show, monkeypatch):
    monkeypatch.setattr(progress, "DRAFT_RENEWAL", 0.01)
    show(DIRECT, "Thinking")
    await tg.until(lambda: len(tg.drafts) > 1)


@pytest.mark.parametrize("filler", ["😀" * 9000, "**a** " * 900], ids=["emoji", "styles"])
async def test_a_long_draft_shows_its_tail(tg, show, filler):
    show(DIRECT, f"{filler} the end")
    [shown] = await tg.until(lambda: tg.drafts)
    assert shown.text.endswith("the end")


@pytest.mark.parametrize("to", [TOPIC, DIRECT])
async def test_without_drafts_one_silent_message_is_edited_then_deleted(tg, show, to):
    tg.fault = failing("sendMessageDraft", ApiError(404, "Not Found: method not found"))
    draft, task = show(to, "One")
    message = await tg.wait(int(to.chat), "One")
    draft.text += " https://example.org/?locker=5821"
    await tg.wait(int(to.chat), "locker")
    task.cancel()
    await tg.until(lambda: message.deleted)
    assert tg.messages == [message] and message.silent and str(message.topic or "") == to.topic


async def test_a_preview_cancelled_while_it_is_being_sent_is_still_deleted(tg, channel, show):
    release = asyncio.Event()
    tg.fault = lambda method, params: release.wait() if method == "sendMessage" else None
    _, task = show(TOPIC, "One")
    await tg.until(lambda: tg.calls("sendMessage"))
    task.cancel()
    await asyncio.wait([task])
    release.set()
    await tg.until(lambda: tg.messages and tg.messages[0].deleted)


async def test_closing_leaves_no_preview_behind(tg, channel, show):
    _, task = show(TOPIC, "One")
    message = await tg.wait(GROUP, "One")
    task.cancel()
    await channel.close()
    assert message.deleted


async def test_a_draft_that_is_taken_back_takes_its_message_along(tg, show):
    draft, _ = show(TOPIC, "One")
    message = await tg.wait(GROUP, "One")
    draft.text = ""
    await tg.until(lambda: message.deleted)
    draft.text = "Two"
    await tg.wait(GROUP, "Two")


async def test_deleting_outlasts_an_outage(tg, show):
    _, task = show(TOPIC, "One")
    message = await tg.wait(GROUP, "One")
    tg.fault = lambda method, params: ApiError(502, "Bad Gateway") if len(tg.calls("deleteMessage")) == 1 else None
    task.cancel()
    await tg.until(lambda: message.deleted)


async def test_turns_in_one_group_share_its_pace(tg, show, monkeypatch):
    monkeypatch.setattr(progress, "GROUP_EDIT_EVERY", 600)
    show(TOPIC, "One")
    show(Address(chat=str(GROUP), group=True), "Two")
    await tg.wait(GROUP)
    await a_while(tg)
    assert len(tg.messages) == 1


@pytest.mark.parametrize(
    ("to", "method", "error"),
    [
        (DIRECT, "sendMessageDraft", ApiError(429, "Too Many Requests", retry_after=600)),
        (TOPIC, "sendMessage", ApiError(429, "Too Many Requests", retry_after=600)),
        (TOPIC, "sendMessage", ApiError(504, "Gateway Timeout")),
    ],
)
async def test_a_preview_is_not_repeated_against_a_limit_or_when_it_may_have_arrived(tg, show, to, method, error):
    tg.fault = failing(method, error)
    show(to, "One")
    await tg.until(lambda: tg.calls(method))
    await a_while(tg)
    assert len(tg.calls(method)) == 1


async def test_a_blocked_chat_raises_nothing(tg, show):
    tg.blocked.add(ALICE)
    _, task = show(DIRECT, "One")
    await tg.until(lambda: tg.calls("sendMessageDraft") and tg.calls("sendChatAction"))
    await asyncio.wait([task], timeout=0.1)
    assert not task.done()


def test_drafts_and_typing_signs_share_a_chats_limit(monkeypatch):
    pace = progress.Pace()
    assert sum(pace.take_sign("1") for _ in range(60)) <= 40
    assert pace.take_sign("2")
    monkeypatch.setattr(progress, "SIGNS_WINDOW", 0)
    assert pace.take_sign("1")


async def test_a_previews_message_is_on_record_for_as_long_as_it_shows(tg, show):
    recorded = asyncio.Queue()
    draft, task = show(TOPIC, "One")
    draft.shown_in = recorded.put
    message = await tg.wait(GROUP, "One")
    assert await recorded.get() == str(message.id)
    task.cancel()
    assert await recorded.get() == ""
    assert message.deleted
