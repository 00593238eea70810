import pytest

from tests.standins.model import call
from tests.standins.telegram import BOB, GROUP


@pytest.mark.parametrize(
    ("said", "query"),
    [
        ("我每天早上喝绿茶", "绿茶"),
        ("我的猫叫豆豆", "猫"),
        ("I am running a marathon", "what's the RUN?"),
        ("ＷｉＦｉ密码是abc", 'wifi" OR ('),
    ],
)
async def test_what_was_said_is_found_by_its_words(chat, said, query):
    await chat.say(said)
    await chat.say("something else")
    await chat.restart()
    found = await chat.result_of(call("recall", query=query))
    assert "2027-01-04" in found and found.splitlines()[0].endswith(said)


async def test_a_question_does_not_find_itself(chat):
    assert "Nothing was found." in await chat.result_of(call("recall", query="see"))


async def test_memory_stays_in_its_scope(chat):
    await chat.say("my locker is 5821")
    await chat.say("the team locker is 1100", chat=GROUP)
    found = call("recall", query="locker")
    assert "locker" not in await chat.result_of(found, user=BOB)
    in_group = await chat.result_of(found, chat=GROUP, user=BOB)
    assert "1100" in in_group and "5821" not in in_group + await chat.result_of(found, chat=GROUP)


async def test_undo_rides_on_the_reply_and_removes_the_note(chat, tg, model):
    model.plays(call("remember", text="Alice is allergic to nuts."), "Noted.")
    reply = await chat.say("keep that in mind")
    assert reply.text == "Noted.\n\n✓ Remembered: Alice is allergic to nuts."
    await chat.press(reply, "Undo", BOB)
    assert "nuts" in await chat.result_of(call("recall", query="allergic"))
    assert "Undone" in (await chat.press(reply, "Undo")).text
    assert "nuts" not in await chat.result_of(call("recall", query="allergic"))
    await chat.press(reply, "Undo")
    assert tg.toasts[-1] == "That is undone already."
