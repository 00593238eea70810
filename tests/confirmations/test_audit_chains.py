"""On PostgreSQL, transactions that run at the same time add to different chains of the audit log."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import NullPool, create_engine

from confirmations import audit
from confirmations.audit import AuditKind, heads
from confirmations.audit.entries import MOST_CHAINS
from core import migrations
from core.db.copy import copy
from core.db.database import Database, Transaction, store_of
from core.db.sqlite import Sqlite
from core.home import Home
from core.i18n import Translator
from core.labels import RowSet
from core.people import Person
from core.settings import Settings
from tests.servers import postgres_rows

ANN = 1
BEN = 2


@pytest.fixture
async def db(databases, new_home):
    home = Home(new_home)
    home.database.unlink()
    with databases.new() as url, closing(Database(home, Settings(database=url))) as opened:
        await audit.keep_head(opened)
        yield opened


@contextmanager
def transaction(db):
    """A transaction that holds no lock of its own, and fails where it would wait for one."""
    url = db.settings.database.replace("postgresql:", "postgresql+psycopg:")
    engine = create_engine(url, poolclass=NullPool, connect_args={"options": "-c lock_timeout=2s"})
    with engine.connect() as connection, Transaction(db, connection) as tx, tx.begin():
        yield tx
    db.hear(list(tx.signals), is_own=True)


def note(tx, person_id, target):
    audit.record(tx, person_id, AuditKind.DONE, "write_file", target=target)


def sql(db, statement):
    return postgres_rows(db.settings.database, statement)


def verify(tx):
    return audit.verify(tx.home, tx.keys, audit.everything(tx), Translator())


def overlap(db, second_person=BEN):
    """Entry 1 is in chain 0, and commits after entries 2 and 3 in chain 1."""
    with transaction(db) as slow:
        note(slow, ANN, "slow")
        for target in "quick", "quicker":
            with transaction(db) as quick:
                note(quick, second_person, target)


async def test_an_entry_commits_while_another_persons_is_held_open(db):
    with transaction(db) as anns:
        note(anns, ANN, "slow")
        with transaction(db) as bens:
            note(bens, BEN, "quick")
        assert sql(db, "SELECT person_id FROM audit") == [(BEN,)]
        assert await db.read(verify) == (1, [])
    assert await db.read(verify) == (2, [])
    assert await db.read(audit.warning, [], Translator()) == ""


async def test_entries_about_one_person_need_no_lock_either(db):
    overlap(db, second_person=ANN)
    assert await db.read(verify) == (3, [])
    assert [entry.facts["target"] for entry in await db.read(audit.of_person, ANN, 0)] == ["slow", "quick", "quicker"]


async def test_a_transaction_that_is_rolled_back_leaves_no_fault(db):
    with pytest.raises(ZeroDivisionError), transaction(db) as failing:
        note(failing, ANN, "never")
        with transaction(db) as bens:
            note(bens, BEN, "quick")
        raise ZeroDivisionError
    await db.run(note, ANN, "again")
    assert await db.read(verify) == (2, [])
    assert await db.read(audit.warning, [], Translator()) == ""


@pytest.mark.parametrize(
    "tampering",
    [
        "DELETE FROM audit WHERE person_id = 2",
        "DELETE FROM audit WHERE id = 2",
        "DELETE FROM audit WHERE id = 3",
        "UPDATE audit SET chain = 2 WHERE chain = 1",
    ],
)
async def test_what_is_taken_from_a_second_chain_is_missed_and_stays_missed(db, tampering):
    overlap(db)
    sql(db, tampering)
    for _ in range(2):
        _, faults = await db.read(verify)
        assert "were removed" in faults[0]
        assert await db.read(audit.warning, [], Translator())
        overlap(db)


async def test_a_chain_cannot_be_taken_out_of_the_heads_file(db):
    overlap(db)
    sql(db, "DELETE FROM audit WHERE chain = 1")
    db.home.audit_head.write_text(json.dumps(json.loads(db.home.audit_head.read_text()) | {"others": []}))
    _, [fault] = await db.read(verify)
    assert "missing or altered" in fault


async def test_a_lost_write_of_the_heads_file_is_made_up_for_by_any_chain(db):
    older = db.home.audit_head.read_bytes()
    overlap(db)
    db.home.audit_head.write_bytes(older)
    await db.run(note, ANN, "in chain 0")
    sql(db, "DELETE FROM audit WHERE id = 3")
    assert await db.read(verify) == (3, ["Entries after 2 were removed."])


async def test_the_heads_file_keeps_its_length_with_every_chain_in_use(db):
    length = db.home.audit_head.stat().st_size
    heads.write_file(db.home, db.keys, {chain: heads.Head(chain, 2**63, "f" * 64) for chain in range(MOST_CHAINS)})
    assert db.home.audit_head.stat().st_size == length


async def test_a_search_that_read_ahead_finds_a_lower_id_that_committed_later(db):
    search = audit.PayloadSearch(Person(id=ANN), lambda words: "zebra" in words)
    with transaction(db) as slow:
        note(slow, ANN, "zebra")
        with transaction(db) as quick:
            note(quick, ANN, "kept")
        await db.read(search.read)
    await db.run(search.drop, RowSet(frozenset()))
    assert sql(db, "SELECT id FROM audit WHERE payload IS NULL") == [(1,)]
    assert await db.read(verify) == (3, [])


async def test_the_chains_go_on_in_sqlite(db):
    overlap(db)
    copy(db.store, Sqlite(db.home.database))
    with closing(Database(db.home, Settings())) as local:
        await local.run(note, BEN, "later")
        assert await local.read(verify) == (4, [])


async def test_a_log_of_format_0010_goes_on_after_the_upgrade(databases, tmp_path):
    home = Home(shutil.copytree(Path(__file__).parents[1] / "formats/0010", tmp_path / "old"))
    with closing(sqlite3.connect(home.database)) as old:
        old.executescript((home.path / "nodbot.sql").read_text(encoding="utf-8"))
    with databases.new("template0") as url:
        settings = Settings(database=url)
        copy(Sqlite(home.database), store_of(home, settings))
        home.database.unlink()
        with closing(Database(home, settings)) as db:
            sql(db, "ALTER SEQUENCE audit_id_seq RESTART")  # as in a log that was begun on PostgreSQL
            migrations.upgrade(db)
            overlap(db)
            assert await db.read(verify) == (48, [])
