"""A crash leaves no half-written answer in a chat."""

import pytest

from tests.standins.telegram import GROUP


@pytest.mark.sqlite
async def test_a_start_deletes_the_preview_that_a_turn_has_on_record(chat):
    left = await chat.say("hello", chat=GROUP)
    await chat.crash()
    chat.sql(f"UPDATE turn SET preview = '{left.id}'")
    await chat.start()
    await chat.idle()
    assert [str(each["message_id"]) for each in chat.tg.calls("deleteMessage")] == [str(left.id)]
    assert chat.sql("SELECT preview FROM turn") == [("",)]
