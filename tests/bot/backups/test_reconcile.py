"""The world goes on after a backup. A restore must not do again, or bring back, what was done or ended since."""

import asyncio
from uuid import uuid4

import pytest

from confirmations.audit import writer
from core import people
from tests.handlers.test_group_memory import chatter
from tests.harness import STRANGER, write
from tests.standins.model import Silence, call
from tests.standins.telegram import ALICE, BOB, GROUP, ApiError
from tests.team import command, last, run
from tests.upkeep import fact, later, tell

pytestmark = pytest.mark.sqlite  # test_postgres.py has the rest
WORD = "quokka9182"
both_ways = pytest.mark.parametrize("lose_home", [False, True])


def holders(chat, words):
    """Outside what a restore sets aside for a week."""
    for copy in list(chat.home.copies.glob("*")):
        copy.rename(chat.home.path.parent / f"{copy.name}-{uuid4()}")  # two restores may share a second
    return chat.holders(words)


async def test_what_was_forgotten_since_stays_forgotten(chat, vault, clock, model):
    await tell(chat, clock, f"my safe word is {WORD}", fact("safe word", WORD, f"my safe word is {WORD}"))
    await chat.propose(call("set_reminder", when="in 9 days", text=f"say {WORD}"))
    await chat.say("/new")
    await chat.say("the printer needs toner")
    await vault.back_up()
    await command(chat, f"/forget {WORD}")
    for _ in range(2):  # the restored database knows it in its turn
        assert "do that again" not in await vault.go_back()
        assert holders(chat, WORD) == [] and chat.holders("toner")


async def test_a_deleted_account_stays_deleted_with_its_files(chat, vault):
    await chat.say(f"my safe word is {WORD}", BOB)
    (chat.folder(BOB) / "diary.txt").write_text(WORD)
    await vault.back_up()
    await command(chat, "/deleteaccount", BOB)
    await vault.go_back()
    assert holders(chat, WORD) == []


async def test_a_confirmation_that_was_denied_since_cannot_be_approved(chat, vault):
    card = await chat.press(await chat.say("/people"), "Remove")
    approve = card.button("Approve")
    await vault.back_up()
    await chat.press(card, "Deny")
    await vault.go_back()
    await chat.press(card, data=approve)
    assert not chat.sql("SELECT 1 FROM person WHERE standing = 'removed'")


async def test_another_installations_tombstones_erase_nothing(chat, vault):
    await chat.say("the printer needs toner")
    await vault.back_up()
    await command(chat, "/forget toner")
    await chat.crash()
    chat.home.keys.write_text("{}")
    chat.sql("UPDATE audit SET hash = 'of another chain'")
    assert "do that again" in await vault.go_back()
    assert holders(chat, "toner")


async def test_every_chain_of_the_later_audit_log_is_kept(chat, vault, monkeypatch):
    await vault.back_up()
    reserve = writer._reserve
    with monkeypatch.context() as patch:  # as in the copy of a database on PostgreSQL
        patch.setattr(writer, "_reserve", lambda tx, count: (1, reserve(tx, count)[1]))
        await chat.approve()
    await vault.go_back()
    assert chat.sql("SELECT chain FROM audit WHERE kind = 'done'") == [(1,)]


async def test_a_later_audit_log_from_before_there_were_chains_is_kept(chat, vault):
    await vault.back_up()
    await chat.approve()
    await chat.crash()
    chat.sql("DROP INDEX ix_audit_chain_position")
    chat.sql("ALTER TABLE audit DROP COLUMN chain")
    chat.sql("ALTER TABLE audit DROP COLUMN position")
    await vault.go_back()
    assert chat.sql("SELECT chain FROM audit WHERE kind = 'done'") == [(0,)]


async def test_a_database_that_is_rubbish_is_no_obstacle(chat, vault):
    await chat.say("the printer needs toner")
    await vault.back_up()
    await chat.crash()
    chat.home.database.write_bytes(b"rubbish" * 1000)
    assert "do that again" in await vault.go_back()
    assert "toner" in await chat.result_of(call("recall", query="printer"))


async def test_what_was_taken_away_since_stays_away_and_on_record(chat, vault):
    await chat.approve(word="Always")
    await vault.back_up()
    await chat.press(await chat.say("/revoke"), "Revoke")
    await chat.press(await chat.press(await chat.say("/people"), "Remove"), "Approve")
    await vault.go_back()
    assert (await chat.propose()).button("Approve") and chat.sql("SELECT 1 FROM person WHERE standing = 'removed'")
    assert "revoked: write_file" in (await chat.say("/audit revoked")).text


async def test_what_was_made_private_since_stays_from_the_cloud(chat, vault, cloud):
    await chat.say(f"my safe word is {WORD}")
    await vault.back_up()
    await chat.press(await chat.say("/privacy"), "Make private: this conversation")
    await chat.say("/privacy mail")
    await vault.go_back()
    cloud.requests.clear()
    await chat.say("and what else?")
    await chat.say("/new")
    await chat.say("what is my safe word?")
    assert WORD not in str(cloud.requests) and "the app mail" in (await chat.say("/privacy")).text


async def test_a_groups_memory_that_was_turned_off_since_stays_off(chat, vault):
    await chat.press(await chat.say("/groupmemory", chat=GROUP), "Approve")
    await chatter(chat, BOB, f"dinner with the {WORD}")
    await vault.back_up()
    await chat.press(await chat.say("/groupmemory off", chat=GROUP), "Approve")
    await vault.go_back()
    await chatter(chat, BOB, f"lunch with the {WORD}")
    assert not chat.sql("SELECT 1 FROM episode")


async def test_a_card_that_was_answered_since_is_closed(chat, vault, post):
    card = await chat.propose(call("mail", to="ann"))
    approve = card.button("Approve")
    await vault.back_up()
    await chat.press(card, "Approve")
    asked = len(chat.model.requests)
    await vault.go_back()
    await chat.press(card, data=approve)
    assert post.mailed == ["ann"] and not (await chat.say("/pending")).button("Approve")
    assert len(chat.model.requests) == asked


async def test_a_card_of_unknown_fate_warns(chat, vault, post):
    card = await chat.propose(call("mail", to="ann"))
    await vault.back_up()
    await chat.press(card, "Approve")
    await vault.go_back(lose_home=True)
    assert "Approve does it again" in (await chat.say("/pending")).text and post.mailed == ["ann"]


@both_ways
async def test_approved_but_unfinished_actions_are_unknown(chat, vault, post, lose_home):
    card = await chat.propose(call("mail", to="ann"), call("mail", to="ben"))
    post.release.clear()
    chat.tg.press(ALICE, card, "Approve")
    await post.entered.wait()
    await vault.back_up()
    post.release.set()
    await chat.idle()
    assert "the outcome is unknown" in await vault.go_back(lose_home)
    assert post.mailed == ["ann", "ben"] and len(chat.sql("SELECT 1 FROM audit WHERE kind = 'unknown'")) == 2
    await chat.press(last(chat, ALICE, "unknown", "Approve"), "Approve")
    assert post.mailed == ["ann", "ben"] * 2


@both_ways
async def test_a_later_button_never_comes_to_mean_another_action(chat, vault, post, lose_home):
    await vault.back_up()
    stale = await chat.propose(call("mail", to="ann"))
    await vault.go_back(lose_home)
    await chat.propose(call("mail", to="ben"))
    await chat.press(stale, "Approve")
    assert post.mailed == []


async def test_a_turn_under_way_waits_for_retry(chat, vault, model):
    await chat.approve(word="Always")
    asked = len(model.requests)
    model.plays(Silence())
    chat.tg.say(ALICE, "once more")
    while len(model.requests) == asked:
        await asyncio.sleep(0.01)
    await vault.back_up()
    model.plays(write())
    assert "may have been done since" in await vault.go_back(lose_home=True) and chat.file("a.txt") == "x"
    await chat.press(last(chat, ALICE, button="Retry"), "Retry")
    assert chat.file("a.txt") == "xx"


async def test_a_running_task_is_paused(chat, vault):
    await run(chat, "stages:\n a: {role: writer, prompt: A.}\n ok: {approve: lead, needs: a}")
    await vault.back_up()
    assert "I paused task 1" in await vault.go_back(lose_home=True)
    assert chat.sql("SELECT course FROM task") == [("paused",)]


@both_ways
async def test_a_reminder_repeats_only_if_nothing_says_that_it_came(chat, vault, clock, lose_home):
    await chat.say("/remind in 1 hour stretch")
    await chat.say("/remind in 5 hours water the fern")
    await vault.back_up()
    assert "stretch" in (await later(chat, clock, hours=2))[0].text
    sent = await vault.go_back(lose_home)
    assert ("stretch" in sent, "Late" in sent, "fern" in sent) == (lose_home, lose_home, False)
    assert "fern" in (await later(chat, clock, hours=4))[0].text


async def test_a_job_that_came_due_since_is_skipped_once(chat, vault, clock, model):
    await chat.approve(call("schedule_job", when="every day at 11:00", task="tell the news"))
    await vault.back_up()
    await later(chat, clock, hours=2)
    model.default = "All quiet."
    sent = await vault.go_back(lose_home=True)
    assert "I skipped a run of “tell the news”" in sent and "All quiet." not in sent
    assert "All quiet." in "".join(message.text for message in await later(chat, clock, hours=24))


@both_ways
async def test_a_waiting_letter_repeats_only_if_nothing_says_that_it_went(chat, vault, model, lose_home):
    chat.tg.fault = lambda method, _: (
        ApiError(403, "Forbidden: bot was blocked by the user") if "send" in method else None
    )
    model.plays("Held back.")
    await chat.say("hello")
    await vault.back_up()
    chat.tg.fault = lambda *_: None
    await chat.say("hello again")
    await vault.go_back(lose_home)
    await chat.say("and again")
    assert chat.tg.texts(ALICE).count("Held back.") == 1 + lose_home


async def test_an_erasure_after_a_restore_leaves_nothing_readable_and_the_way_back_open(chat, vault):
    await chat.say(f"my safe word is {WORD}", BOB)
    (chat.folder(BOB) / "diary.txt").write_text(WORD)
    await vault.back_up()
    await chat.say("the printer needs toner")
    await vault.go_back()
    await command(chat, "/deleteaccount", BOB)
    assert chat.holders(WORD) == []
    [vault.file] = chat.home.copies.iterdir()
    await vault.go_back()
    assert chat.holders(WORD) == []
    assert chat.sql("SELECT 1 FROM step WHERE text LIKE '%toner'")


@pytest.mark.parametrize("linked_before", [True, False])
async def test_an_account_that_was_unlinked_since_stays_unlinked(chat, vault, linked_before):
    def add_account(tx):
        people.ensure(tx, "telegram", str(STRANGER), people.find(tx, "telegram", str(BOB))[0])

    if linked_before:
        await chat.bot.db.run(add_account)
    await vault.back_up()
    await chat.bot.db.run(add_account)
    await chat.press(await chat.say("/unlink", STRANGER), str(BOB), STRANGER)
    await vault.go_back()
    assert chat.sql("SELECT address FROM account WHERE person_id = 2") == [(str(STRANGER),)]
