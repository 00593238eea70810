import os
from datetime import timedelta

import pytest

from tests.harness import write
from tests.standins.model import call
from tests.standins.telegram import BOB
from tools.files.changes import empty_bins

BILL = "品名,数量\n绿茶,2\n"


def tree(chat):
    return {p.relative_to(chat.folder()).as_posix(): p.read_text() for p in chat.folder().rglob("*") if p.is_file()}


async def test_no_path_leads_out_of_the_folder(chat, model):
    (secret := chat.folder(BOB) / "diary.txt").write_text("marmalade")
    (chat.folder() / "mine.txt").write_text("x")
    paths = [str(secret), "../../2/files/diary.txt", "..\\..\\2\\files\\diary.txt", "C:\\diary.txt", "../bin/x"]
    if os.name == "posix":
        (chat.folder() / "link").symlink_to(secret)
        (chat.folder() / "door").symlink_to(secret.parent)
        (chat.folder() / "dangling").symlink_to(secret.with_name("new.txt"))
        paths += ["link", "door/diary.txt", "door/new.txt", "dangling"]
    for path in paths:
        readers = [call(name, path=path) for name in ("read_file", "list_files", "send_file", "delete_file")]
        calls = [
            *readers,
            write(path),
            call("move_file", path=path, to="b"),
            call("move_file", path="mine.txt", to=path),
        ]
        await chat.propose(*calls)
        assert all("outside your files" in told["content"] for told in model.requests[-1]["messages"][-len(calls) :]), (
            path
        )
    assert "marmalade" not in str(model.requests)


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
async def test_a_folder_that_became_a_link_since_the_card_is_not_followed(chat):
    card = await chat.propose(write("notes/a.txt"))
    (chat.folder() / "notes").symlink_to(chat.folder(BOB))
    await chat.press(card, "Approve")
    assert chat.file("a.txt", BOB) is None


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        (write("a\u202eb"), "character"),
        (write("a.txt\nApprove"), "character"),
        (write("x" * 300), "too long"),
        (write(""), "is a folder"),
        (write("new/"), "is a folder"),
        (write("a.txt/b"), "a.txt is a file"),
        (call("delete_file", path="."), "inside your files"),
        (call("delete_file", path="none"), "There is no none"),
        (call("move_file", path="a.txt", to="pdf"), "exists already"),
        (call("move_file", path="dir", to="dir/in"), "into itself"),
        (call("read_file", path="dir"), "is a folder"),
        (call("read_file", path="pdf"), "not a text file"),
    ],
)
async def test_a_bad_call_names_its_cause_and_draws_no_card(chat, made, cause):
    (chat.folder() / "a.txt").write_text("x")
    (chat.folder() / "pdf").write_bytes(b"%PDF-1.7 stream")
    (chat.folder() / "dir").mkdir()
    assert cause in await chat.result_of(made)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le", "utf-16-be"])
async def test_a_file_is_read_and_added_to_as_it_was_saved(chat, encoding):
    await chat.upload("账单.csv", BILL.replace("\n", "\r\n").encode(encoding))
    assert await chat.result_of(call("read_file", path="账单.csv")) == BILL
    await chat.approve(write("账单.csv", "红茶,1\n"))
    assert (chat.folder() / "账单.csv").read_bytes().decode(encoding) == f"{BILL}红茶,1\n".replace("\n", "\r\n")


async def test_undo_goes_back_through_writes_moves_and_deletes(chat):
    changes = [
        write(content="one"),
        write(content=" more"),
        write(content="two", append=False),
        call("move_file", path="a.txt", to="old/"),
        call("delete_file", path="old"),
    ]
    states = []
    for change in changes:
        states.append(tree(chat))
        await chat.approve(change)
    assert [*states[1:], tree(chat)] == [
        {"a.txt": "one"},
        {"a.txt": "one more"},
        {"a.txt": "two"},
        {"old/a.txt": "two"},
        {},
    ]
    assert "nothing to undo" in (await chat.say("/undo", BOB)).text
    await chat.restart()
    for state in reversed(states):
        assert "Undone" in (await chat.say("/undo")).text and tree(chat) == state
    assert "nothing to undo" in (await chat.say("/undo")).text
    assert (await chat.say("/audit undone")).text.count("undone") == 5


@pytest.mark.parametrize("made", [write(), call("delete_file", path="a.txt")])
async def test_undo_does_not_lose_a_newer_version(chat, made):
    (chat.folder() / "a.txt").write_text("old")
    await chat.approve(made)
    (chat.folder() / "a.txt").write_text("edited by hand")
    assert "changed since" in (await chat.say("/undo")).text and chat.file("a.txt") == "edited by hand"


async def test_the_bin_is_emptied_after_30_days(chat, clock):
    await chat.approve()
    await chat.approve(call("delete_file", path="a.txt"))
    slots = list((chat.folder().parent / "bin").iterdir())
    clock.move_to(slots[0].stat().st_mtime)
    clock.shift(timedelta(days=29))
    empty_bins(chat.home, chat.bot.db.settings.limits)
    assert all(slot.exists() for slot in slots)
    clock.shift(timedelta(days=2))
    empty_bins(chat.home, chat.bot.db.settings.limits)
    assert "too old" in (await chat.say("/undo")).text


async def test_a_document_goes_in_and_comes_out_unchanged(chat, model):
    data = bytes(range(256))
    await chat.upload("报告.bin", data, "keep this")
    assert model.requests[0]["messages"][-1]["content"].endswith('"报告.bin". Use read_file to read it.]\nkeep this')
    await chat.propose(call("send_file", path="报告.bin"))
    assert (chat.new[0].document_name, chat.new[0].document) == ("报告.bin", data)


async def test_uploads_with_one_name_are_all_kept_inside_the_folder(chat):
    for name, text in (
        ("a.txt", "1"),
        ("a.txt", "2"),
        ("a.txt", "2"),
        ("../../a.txt", "3"),
        ("..", "4"),
        ("con.txt", "5"),
    ):
        await chat.upload(name, text.encode())
    assert tree(chat) == {"a.txt": "1", "a (2).txt": "2", "a (3).txt": "3", "._": "4", "con_.txt": "5"}


async def test_the_limits_on_a_file_and_on_storage_are_named(chat, tg):
    await chat.restart(limits={"file_mb": 1, "storage_mb": 2})
    assert "limit of 1 MB" in (await chat.upload("big", b"x" * 1_100_000)).text and not tg.calls("getFile")
    for name in "ab":
        await chat.upload(name, name.encode() * 1_000_000)
    assert "limit of 2 MB" in (await chat.upload("c", b"c" * 200_000)).text
    assert "limit of 2 MB" in await chat.result_of(write(content="x" * 200_000))
