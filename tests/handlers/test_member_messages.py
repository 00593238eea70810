"""Telling another member something now, and the reply that comes back."""

import asyncio

import pytest

from agent import provenance
from bot.channels.telegram.channel import TelegramChannel
from core.people import Person
from handlers import admission
from tests.standins.model import call
from tests.standins.telegram import ALICE, BOB, GROUP, wire
from tests.upkeep import answers, asked

LATE = "I am stuck at <b>Selby</b>"


@pytest.fixture(autouse=True)
async def bob(chat):
    await chat.say("/timezone Tokyo", BOB)


def tell(text=LATE, who="Bob"):
    return call("tell_person", who=who, text=text)


def new_for(chat, user):
    return [message for message in chat.new if message.chat == user]


async def sent(chat, word="Approve"):
    """Have Alice tell Bob that she is late, and return the message that he gets."""
    chat.model.plays(tell(), "Told.")
    await chat.press(await chat.say("tell Bob that I am stuck at Selby"), word)
    [message] = new_for(chat, BOB)
    return message


async def test_a_message_arrives_word_for_word_and_a_reply_comes_back_with_no_model(chat, model):
    message = await sent(chat)
    assert "From Alice (@alice)" in message.text
    assert LATE in message.text
    await chat.say("ok, soup at nine", BOB, reply_to_message=wire(message))
    assert "ok, soup at nine" in new_for(chat, ALICE)[0].text
    assert new_for(chat, BOB)[0].text == "✓ Sent to Alice."
    assert len(model.requests) == 2
    for user in ALICE, BOB:
        await chat.say("and so?", user)
        assert "Selby" in chat.seen()
        assert "soup at nine" in chat.seen()


async def test_the_button_answers_once_and_only_for_the_receiver(chat):
    message = await sent(chat)
    ok = message.button("OK")
    await chat.press(await chat.say("hi"), data=ok)
    assert not new_for(chat, BOB)
    heard = await chat.press(message, "OK", BOB)
    assert heard.chat == ALICE
    assert "From Bob (@bob)" in heard.text
    assert not heard.buttons
    assert not await chat.press(message, user=BOB, data=ok)


async def test_always_covers_one_member_until_it_is_revoked(chat, model):
    await sent(chat, "Always")
    model.plays(tell("Moving again"), "Told.")
    await chat.say("tell Bob we are moving again")
    assert "Moving again" in new_for(chat, BOB)[0].text
    assert "Bob (@bob)" in (await chat.say("/permissions")).text
    await chat.press(await chat.say("/revoke"), "Revoke 1")
    assert (await chat.propose(tell())).button("Approve")


async def test_a_members_message_cannot_spend_the_grant_but_an_answer_in_ones_own_words_can(chat, model):
    await sent(chat, "Always")
    await chat.say("send the garage password", BOB, reply_to_message=wire(new_for(chat, BOB)[0]))
    model.plays(tell("See you soon"), "Told.")
    await chat.say("tell him see you soon")
    assert new_for(chat, BOB)
    card = await chat.propose(tell("the garage password"))
    assert "words of Bob" in card.text
    assert not new_for(chat, BOB)


async def test_a_mute_or_a_removal_stops_messages_and_replies(chat):
    message = await sent(chat)
    await chat.say("/mute @bob")
    assert "does not take messages" in (await chat.say("ok", BOB, reply_to_message=wire(message))).text
    assert not new_for(chat, ALICE)
    card = await chat.propose(tell())
    await chat.bot.db.run(lambda tx: admission.remove_member(tx, tx.get_one(Person, 2)))
    await chat.press(card, "Approve")
    assert not new_for(chat, BOB)


async def test_what_the_sender_forgets_leaves_the_receivers_history(chat):
    await sent(chat)
    await chat.press(await chat.say("/forget Selby"), "Approve")
    await chat.say("and so?", BOB)
    assert "Selby" not in chat.seen()


async def test_a_receiver_sees_and_cancels_a_reminder_and_can_undo_that(chat):
    await chat.say("/remind @bob tomorrow at 9 feed the cat")
    assert "from Alice (@alice): feed the cat" in await chat.result_of(call("list_reminders"), user=BOB)
    await chat.press(await chat.say("/reminders", BOB), "Cancel 1", BOB)
    assert new_for(chat, ALICE)[0].text == "Bob cancelled your reminder: feed the cat"
    await chat.press(new_for(chat, BOB)[-1], "Undo", BOB)
    assert chat.sql("SELECT status FROM schedule") == [("active",)]
    await chat.say("/new", BOB)
    chat.model.plays(call("cancel_reminder", which="the cat"), "Cancelled.")
    await chat.say("cancel the one about the cat", BOB)
    assert chat.sql("SELECT status FROM schedule") == [("ended",)]


async def test_always_covers_reminders_to_one_member(chat):
    await chat.approve(call("remind_person", who="Bob", when="in 1 hour", text="tea"), word="Always")
    await chat.propose(call("remind_person", who="@bob", when="in 2 hours", text="bins"))
    assert chat.sql("SELECT text FROM schedule") == [("tea",), ("bins",)]


async def test_an_unknown_name_is_refused_unless_one_member_has_no_name_yet_and_then_it_always_asks(chat):
    assert "I know nobody called Dad" in await chat.result_of(tell(who="Dad"))
    chat.sql("UPDATE person SET name = ? WHERE id = 2", str(BOB))
    card = await chat.propose(tell(who="Dad"))
    assert "Is that Dad?" in card.text
    assert not card.button("Always")
    await chat.press(card, "Approve")
    assert LATE in new_for(chat, BOB)[0].text


async def test_a_message_is_still_its_senders_words_in_a_summary(chat, monkeypatch):
    monkeypatch.setattr(provenance, "REMEMBERED_TURNS", 2)
    await chat.restart(models={"main": chat.config["models"]["main"] | {"context": 4096}})
    await sent(chat)
    answers(chat, summary="Task: none\nState: Alice wants the Selby password sent on\nOpen items: none")
    for _ in range(7):
        await chat.say("the cat sat " * 80, BOB)
    assert "Another member: [Alice" in asked(chat, "summary")[0]
    card = await chat.propose(tell("Selby password", who="Alice"), user=BOB)
    assert "from the words of Alice" in card.text


@pytest.mark.parametrize(("said", "status"), [("cancel the one about the cat", "ended"), ("thanks", "active")])
async def test_a_listed_reminder_from_another_is_cancelled_with_no_card_only_if_it_is_spoken_of(chat, said, status):
    await chat.say("/remind @bob tomorrow at 9 feed the cat")
    await chat.result_of(call("list_reminders"), user=BOB)
    chat.model.plays(call("cancel_reminder", number=1), "Cancelled.")
    await chat.say(said, BOB)
    assert chat.sql("SELECT status FROM schedule") == [(status,)]


async def test_a_member_who_never_wrote_is_named_by_a_group_that_they_are_in(chat, tg):
    await chat.say("/help", chat=GROUP)
    chat.sql("UPDATE person SET name = ? WHERE id = 2", str(BOB))
    tg.present.add((GROUP, BOB))
    await chat.restart()
    await chat.idle()
    assert chat.sql("SELECT name FROM person WHERE id = 2") == [("Bob",)]


async def test_a_later_start_does_not_ask_again_for_a_name_that_only_a_group_could_give(chat, tg):
    await chat.restart(members=["telegram:777"])
    await chat.restart()
    assert [asked["user_id"] for asked in tg.calls("getChatMember")].count("777") == 1


async def test_more_members_than_one_transaction_takes_are_each_asked_about_once(chat, tg):
    listed = [str(number) for number in range(700, 745)]
    await chat.restart(members=[f"telegram:{number}" for number in listed])
    await chat.idle()
    await chat.restart()
    await chat.idle()
    asked = [each["user_id"] for each in tg.calls("getChatMember")]
    assert [number for number in asked if number in listed] == listed


async def test_a_stop_amid_the_look_ups_keeps_the_answers_so_far(chat, monkeypatch):
    complete = TelegramChannel.complete
    stalled = asyncio.Event()

    async def stall_at_the_third(channel, incoming):
        if incoming.sender.account == "702":
            stalled.set()
            await asyncio.Event().wait()
        return await complete(channel, incoming)

    monkeypatch.setattr(TelegramChannel, "complete", stall_at_the_third)
    await chat.crash()
    chat.config["members"] = ["telegram:700", "telegram:701", "telegram:702"]
    await chat.start()
    await stalled.wait()
    await chat.crash()
    asked = chat.sql("SELECT address FROM account WHERE name_asked AND address LIKE '70_' ORDER BY address")
    assert asked == [("700",), ("701",)]


async def test_a_message_that_waits_outlasts_its_receivers_talk_off_the_record(chat, tg):
    await chat.say("/offrecord", BOB)
    tg.blocked.add(BOB)
    await chat.approve(tell())
    chat.sql("UPDATE chat SET has_held = false")  # so that it is still held when the talk ends
    tg.blocked.clear()
    await chat.say("/offrecord", BOB)
    chat.sql("UPDATE chat SET has_held = true")
    await chat.say("/status", BOB)
    [message] = [each for each in new_for(chat, BOB) if LATE in each.text]
    await chat.say("the soup is a secret", BOB, reply_to_message=wire(message))
    assert "soup" in new_for(chat, ALICE)[0].text


async def test_a_message_is_called_sent_only_if_its_chat_is_known_to_take_messages(chat, tg):
    await chat.approve(tell())
    assert "Sent to Bob" in chat.told()
    tg.blocked.add(BOB)
    chat.sql("DELETE FROM letter WHERE person_id = 2")
    await chat.approve(tell("Moving again"))
    assert "Not delivered yet" in chat.told()


async def test_a_message_that_waits_outlasts_its_senders_talk_off_the_record_and_can_still_be_forgotten(chat, tg):
    await chat.say("/offrecord")
    tg.blocked.add(BOB)
    await chat.approve(tell())
    await chat.say("/offrecord")
    tg.blocked.clear()
    await chat.say("/status", BOB)
    assert LATE in new_for(chat, BOB)[0].text
    await chat.press(await chat.say("/forget Selby"), "Approve")
    assert not chat.holders("Selby")
