"""The commands, as processes of their own beside a running bot."""

import sqlite3
from contextlib import closing

import pytest

from tests.bot.test_program import program  # noqa: F401
from tests.standins.telegram import ALICE


@pytest.mark.usefixtures("new_home")
async def test_beside_a_running_bot_only_backup_and_sync_work(program, tg, tmp_path):  # noqa: F811
    file, home = str(tmp_path / "bot.backup"), program.home
    program.configure(owner=f"telegram:{ALICE}", telegram=program.telegram)
    bot = await program.start("run")
    tg.say(ALICE, "my locker is 5821")
    await tg.wait(ALICE, "ok")
    assert "Set NODBOT_PASSPHRASE" in (await program.run("backup", file))[1]
    program.env["NODBOT_PASSPHRASE"] = "horse"
    assert await program.run("backup", file) == (1, "A passphrase needs at least 8 characters.\n")
    program.env["NODBOT_PASSPHRASE"] = "caf\u00e9 horse"
    assert await program.run("backup", file) == (0, f"Backed up to {file}.\n")
    assert (await program.run("sync", str(tmp_path)))[0] == 0
    for second in ["run"], ["restore", file]:
        assert await program.run(*second) == (1, f"Nodbot is already running on {home}. Stop that one first.\n")
    bot.kill()
    await bot.communicate()

    with closing(sqlite3.connect(home / "nodbot.db")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    assert await program.run("run") == (1, f"{home / 'nodbot.db'} was written by a newer Nodbot. Upgrade to open it.\n")
    program.env["NODBOT_PASSPHRASE"] = "cafe\u0301 horse"
    code, output = await program.run("restore", file)
    assert code == 0 and "Restored the backup of" in output

    # As a restore leaves the home when it is killed half way. Any command finishes it.
    (arriving := home / "restoring/arriving").mkdir(parents=True)
    (home / "nodbot.db").rename(arriving / "nodbot.db")
    assert "5821" in (await program.run("memory", "search", "locker"))[1]
