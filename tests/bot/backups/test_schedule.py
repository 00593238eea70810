import pytest

from tests.standins.telegram import ALICE
from tests.upkeep import later

pytestmark = pytest.mark.sqlite  # test_postgres.py has the rest


async def test_backups_come_by_the_clock_and_only_the_newest_stay(chat, vault, clock, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    others = {folder / "mine.backup", folder / "nodbot-00000000-20200101T000000Z.backup"}
    for other in others:
        other.write_text("not this installation's")

    def days():
        return sorted(path.name.split("-")[2][6:8] for path in set(folder.iterdir()) - others)

    await chat.restart(backup={"folder": str(folder), "passphrase": vault.passphrase, "keep": 2})
    await later(chat, clock, hours=23)
    await chat.restart()
    await chat.tick()
    assert days() == ["04"]
    await later(chat, clock, hours=2)
    (chat.folder() / "a.txt").write_text("kept")
    await later(chat, clock, days=5)
    assert days() == ["05", "10"] and all(other.exists() for other in others)
    vault.file = max(folder.glob("nodbot-*-2027*"), key=lambda path: path.name)
    await vault.go_back(lose_home=True)
    assert chat.file("a.txt") == "kept"


@pytest.mark.logs_errors
async def test_the_owner_hears_of_a_failure_once_a_day_and_it_is_tried_again(chat, clock, tmp_path):
    await chat.restart(backup={"folder": str(tmp_path / "disk/backups"), "passphrase": "correct horse"})
    await later(chat, clock, hours=2)
    [notice] = chat.tg.messages
    assert notice.chat == ALICE and "backups failed" in notice.text and "horse" not in notice.text
    assert "backups failed" in (await later(chat, clock, days=1))[0].text
    (tmp_path / "disk").mkdir()
    await later(chat, clock, hours=2)
    assert len(list(tmp_path.glob("disk/backups/*.backup"))) == 1
