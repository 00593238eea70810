import json

import pytest

from bot.cli.admin import verify_audit
from confirmations import audit
from core.i18n import Translator
from core.labels import RowSet
from core.people import Person
from tests.harness import write
from tests.standins.model import call
from tests.standins.telegram import ALICE, BOB, GROUP


@pytest.fixture
async def history(chat):
    await chat.approve(write("kept.txt"), word="Always")
    await chat.approve(write("no/refused.txt"), word="Deny")


async def test_the_record_says_who_why_where_and_what_came_of_it(chat, history):
    shown = (await chat.say("/audit")).text
    assert "denied: write_file no/refused.txt" in shown and "granted: write_file /" in shown
    details = "done: write_file kept.txt · direct chat · by your button · “see to it” · /trace 1"
    assert f"2027-01-04 10:00 Write a file\n{details}" in shown
    assert "kept.txt" not in (await chat.say("/audit", BOB)).text


async def test_it_filters_by_outcome_tool_and_target(chat, history):
    assert "kept" not in (await chat.say("/audit denied")).text
    assert "refused.txt" not in (await chat.say("/audit write_file KEPT")).text
    assert "Nothing on record" in (await chat.say("/audit 100%")).text


async def test_it_pages_in_place_and_keeps_the_filter(chat):
    await chat.propose(*(call("read_file", path=f"f{n:02}") for n in range(12)))
    board = await chat.say("/audit read_file")
    first = board.text
    await chat.press(board, "More")
    assert (first.count("read_file"), board.text.count("read_file"), board.button("More")) == (10, 2, None)
    await chat.press(board, "Back")
    assert board.text == first


async def test_the_export_holds_all_of_ones_own_entries(chat, history, monkeypatch):
    await chat.propose(write("bobs.txt"), user=BOB)
    monkeypatch.setattr("confirmations.audit.queries.ENTRIES_AT_ONCE", 3)
    await chat.say("/audit export")
    rows = [json.loads(line) for line in chat.new[0].document.splitlines()]
    kinds = [row["kind"] for row in rows if row["tool"] not in ("", "export_audit")]
    assert kinds == ["asked", "approved", "granted", "started", "done", "asked", "denied"]
    assert "bobs.txt" not in str(rows)


async def test_what_a_read_returned_is_not_logged(chat):
    (chat.folder() / "a.txt").write_text("marmalade")
    await chat.result_of(call("read_file", path="a.txt"))
    logged = str(chat.sql("SELECT payload FROM audit"))
    assert "a.txt" in logged and "marmalade" not in logged


@pytest.mark.parametrize(
    "command", ["/audit", "/audit export", "/trace", "/permissions", "/revoke", "/status", "/reminders", "/people"]
)
async def test_a_personal_command_leaves_only_a_stub_in_a_group(chat, history, command):
    await chat.say(command, chat=GROUP, topic=7)
    stub, answer = sorted(chat.new, key=lambda message: message.chat)
    assert (stub.topic, answer.chat) == (7, ALICE) and "direct chat" in stub.text


async def test_an_untouched_chain_verifies_while_the_bot_runs(chat, history, capsys):
    assert verify_audit(chat.home, Translator()) and "intact" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE audit SET payload = replace(payload, 'kept', 'else') WHERE id = 5", "Entry 5 was altered"),
        ("UPDATE audit SET payload = NULL WHERE id = 5", "Entry 5 was altered"),
        ("UPDATE audit SET kind = 'approved' WHERE kind = 'denied'", "was altered"),
        ("UPDATE audit SET person_id = 2 WHERE id = 5", "Entry 5 was altered"),
        ("UPDATE audit SET at = '2020-01-01 00:00:00.000000' WHERE id = 5", "Entry 5 was altered"),
        ("UPDATE audit SET signature = (SELECT signature FROM audit WHERE id = 4) WHERE id = 5", "Entry 5 was altered"),
        ("UPDATE audit SET kind = 'nonsense' WHERE person_id = 2", "cannot be read"),
        ("UPDATE audit SET position = -5 WHERE id = 5", "before 5 were removed"),
        ("UPDATE audit SET chain = 1 WHERE id = 5", "before 6 were removed"),
        ("DELETE FROM audit WHERE person_id = 2", "before 4 were removed"),
        ("DELETE FROM audit WHERE id = 5", "before 6 were removed"),
        ("DELETE FROM audit WHERE id = 1", "before 2 were removed"),
        ("DELETE FROM audit WHERE id > 6", "after 6 were removed"),
        ("DELETE FROM audit", "after 0 were removed"),
    ],
)
async def test_a_tampered_row_is_found_and_stays_found(chat, history, capsys, tampering, fault):
    chat.sql(tampering)
    assert not verify_audit(chat.home, Translator()) and fault in capsys.readouterr().err
    await chat.restart()
    assert "audit log has been altered" in chat.tg.texts(ALICE)[-1]
    await chat.result_of(write())
    assert not verify_audit(chat.home, Translator())
    assert "do not rely on it" in (await chat.say("/audit kept")).text


async def test_removing_the_head_does_not_hide_a_cut(chat, history):
    chat.sql("DELETE FROM audit WHERE id > 6")
    (chat.home.path / "audit-head.json").unlink()
    assert not verify_audit(chat.home, Translator())
    await chat.restart()
    await chat.result_of(write())
    assert not verify_audit(chat.home, Translator())


@pytest.mark.logs_errors
@pytest.mark.parametrize("while_running", [False, True])
async def test_a_log_that_is_wiped_with_its_head_is_noticed_and_the_owner_told_once(chat, while_running):
    await chat.idle()  # or the first start's own check could see the wiping too
    chat.sql("DELETE FROM audit")
    chat.home.audit_head.unlink()
    assert not verify_audit(chat.home, Translator())
    if while_running:
        await chat.approve(write())
        assert "do not rely on it" in (await chat.say("/audit")).text
    await chat.restart()
    await chat.restart()
    assert sum("audit log has been altered" in text for text in chat.tg.texts(ALICE)) == 1
    assert "do not rely on it" in (await chat.say("/audit", BOB)).text


async def test_an_edit_shows_at_once_and_the_warning_ends_when_it_is_mended(chat, history):
    chat.sql("UPDATE audit SET payload = replace(payload, 'kept', 'else')")
    assert "do not rely on it" in (await chat.say("/audit")).text
    await chat.restart()
    chat.sql("UPDATE audit SET payload = replace(payload, 'else', 'kept')")
    await chat.restart()
    assert "do not rely on it" not in (await chat.say("/audit")).text


async def test_each_of_many_entries_made_together_is_checked_alone(chat):
    await chat.bot.db.run(audit.record_many, audit.AuditKind.INVITED, [(1, {"target": name}) for name in "abc"])
    assert "do not rely on it" not in (await chat.say("/audit invited")).text
    chat.sql("UPDATE audit SET signature = hash WHERE payload = ?", '{"target": "b"}')
    assert "do not rely on it" in (await chat.say("/audit invited")).text


async def test_a_search_that_read_ahead_also_drops_what_came_after(chat):
    def note(tx, target, action):
        audit.record(tx, 1, audit.AuditKind.DONE, "write_file", target=target, action=action)

    await chat.say("hello")
    db = chat.bot.db
    search = audit.PayloadSearch(await db.run(lambda tx: tx.fetch(Person, 1)), lambda words: "zebra" in words)
    for target, action in ("zebra", 1), ("a", 120), ("kept", 121):
        await db.run(note, target, action)
    await db.read(search.read)
    for target, action in ("zebra", 2), ("b", 120):
        await db.run(note, target, action)
    await db.run(search.drop, RowSet(frozenset({"action:120"})))
    [(left,)] = chat.sql("SELECT payload FROM audit WHERE tool = 'write_file' AND payload IS NOT NULL")
    assert "kept" in left


async def test_a_chinese_reader_gets_our_own_names_in_chinese(chat):
    await chat.say("/language zh")
    assert "/connect 邮箱" in await chat.result_of(call("search_mail"))
    await chat.say("/privacy calendar")
    await chat.press(await chat.say("/permissions 日历"), "🚫")
    shown = (await chat.say("/audit")).text
    assert "send_to_cloud" in shown
    assert shown.count("日历") == 2
    assert "calendar" not in shown


async def test_a_card_and_its_receipt_call_a_tool_by_its_chinese_title(chat):
    await chat.say("/language zh")
    card = await chat.propose(call("share_lesson", text="先备份", about="write_file"))
    assert "write_file" not in card.text
    receipt = await chat.press(card, "批准")
    assert Translator("zh")("Write a file") in receipt.text
