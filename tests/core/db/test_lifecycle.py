import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import inspect
from sqlmodel import Field, SQLModel, delete

from bot.backups import reconcile
from bot.ops.retention import cleanups
from core.clock import now
from core.db import lifecycle
from core.db.database import Row
from core.db.lifecycle import CardLine, Lifecycle
from core.labels import Labelled
from core.people import find
from tests.standins.telegram import ALICE, BOB

pytestmark = pytest.mark.filterwarnings("ignore:This declarative base already contains")


@pytest.fixture
def own_tables(monkeypatch):
    """Take away the tables that a test declares, once it is over."""
    monkeypatch.setattr(lifecycle, "_registry", dict(lifecycle._registry))
    before = set(SQLModel.metadata.tables)
    yield
    for name in set(SQLModel.metadata.tables) - before:
        SQLModel.metadata.remove(SQLModel.metadata.tables[name])


@pytest.fixture
async def kitchen(chat, own_tables):
    """Tables that no other file names, with a row for each of Alice and Bob."""

    class Recipe(Labelled, table=True):
        __tablename__ = "recipe"
        lifecycle = Lifecycle(kept="for a year", holds="notes", words=("text",), card_line=CardLine("{text}", "text"))

        text: str
        at: float = Field(default_factory=lambda: now().timestamp())

    @Recipe.lifecycle.when_tidied
    def expire(tx):
        tx.exec(delete(Recipe).where(Recipe.at < (now() - timedelta(days=365)).timestamp()))

    class OvenKey(Row, table=True):
        __tablename__ = "oven_key"
        lifecycle = Lifecycle(kept="while its person is a member", on_removal="delete")

        person_id: int

    class Portion(Row, table=True):
        __tablename__ = "portion"
        lifecycle = Lifecycle(kept="for good")

        person_id: int

    def fill(tx):
        SQLModel.metadata.create_all(tx.connection(), [Recipe.__table__, OvenKey.__table__, Portion.__table__])
        ids = []
        for user, text in (ALICE, "plum jam"), (BOB, "quince pie"):
            person, _ = find(tx, "telegram", str(user))
            tx.add_all(
                [Recipe(scope=person.scope, text=text), OvenKey(person_id=person.id), Portion(person_id=person.id)]
            )
            ids.append(person.id)
        return ids

    return await chat.bot.db.run(fill)


async def test_a_new_table_is_forgotten_from(chat, kitchen):
    card = await chat.say("/forget quince", BOB)
    assert "quince pie" in card.text
    await chat.press(card, "Approve", BOB)
    assert chat.sql("SELECT text FROM recipe") == [("plum jam",)]


async def test_a_new_table_follows_a_link(chat, kitchen):
    alice, _ = kitchen
    code = (await chat.say("/link")).text.split()[-1]
    await chat.press(await chat.say(f"/link {code}", BOB), "Approve", BOB)
    [card] = [message for message in chat.new if message.chat == ALICE]
    await chat.press(card, "Approve")
    assert chat.sql("SELECT DISTINCT scope FROM recipe") == [(f"person:{alice}",)]
    assert chat.sql("SELECT DISTINCT person_id FROM portion") == [(alice,)]


async def test_a_new_table_says_what_a_removal_takes(chat, kitchen):
    alice, bob = kitchen
    await chat.restart(members=[])
    assert chat.sql("SELECT person_id FROM oven_key") == [(alice,)]
    assert chat.sql("SELECT person_id FROM portion ORDER BY id") == [(alice,), (bob,)]


async def test_a_new_table_goes_with_an_account_unless_it_says_otherwise(chat, kitchen):
    alice, _ = kitchen
    await chat.press(await chat.say("/deleteaccount", BOB), "Approve", BOB)
    assert chat.sql("SELECT text FROM recipe") == [("plum jam",)]
    assert chat.sql("SELECT person_id FROM portion") == [(alice,)]


async def test_a_new_table_is_tidied(chat, kitchen, clock):
    clock.shift(timedelta(days=366))
    for cleanup in cleanups(chat.bot.db):
        await cleanup()
    assert not chat.sql("SELECT id FROM recipe")


@pytest.mark.parametrize(
    ("base", "declared", "fault"),
    [
        (Row, None, "declares no lifecycle"),
        (Row, Lifecycle(kept="", words=("text",)), "must be Labelled"),
        (Labelled, Lifecycle(kept=""), "needs `holds` and `words`"),
        (Labelled, Lifecycle(kept="", holds="memory", words=("txet",)), "has no column txet"),
        (Labelled, Lifecycle(kept="", holds="notes", words=("text",)), "needs a `card_line`"),
    ],
)
def test_a_wrong_declaration_fails_at_import(own_tables, base, declared, fault):
    with pytest.raises(TypeError, match=f"Draft .*{fault}"):

        class Draft(base, table=True):
            if declared:
                lifecycle = declared
            text: str


@pytest.mark.sqlite
async def test_the_wiring_alone_imports_every_table_and_hook(chat):
    script = """
import sys, bot.deferred
bot.deferred.defer_modules()
import bot.app
from core.db import lifecycle
print(*(table.__tablename__ for table in lifecycle.tables()))
print(*(getattr(module, "__file__", "") for module in list(sys.modules.values())), sep="\\n")
"""
    tables, *imported = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    stored = await chat.bot.db.run(lambda tx: inspect(tx.connection()).get_table_names())
    assert set(tables.split()) == set(stored) - {"alembic_version"}

    root = Path(lifecycle.__file__).parents[2]
    packages = [marker.parent for marker in root.glob("*/__init__.py") if marker.parent.name != "tests"]
    sources = [path for package in packages for path in package.rglob("*.py")]
    with_hooks = {str(path) for path in sources if re.search(rb"@\w+\.lifecycle\.", path.read_bytes())}
    assert with_hooks
    assert with_hooks <= set(imported)


def test_tables_are_not_walked_with_part_of_the_program(monkeypatch):
    monkeypatch.setattr(lifecycle, "_is_complete", False)
    with pytest.raises(RuntimeError, match=r"Import bot\.app"):
        lifecycle.tables()


def test_a_restore_carries_each_table_over_or_says_why_not():
    carried = set(re.findall(r"old\.(\w+)", " ".join(reconcile.STATEMENTS))) - {"sqlite_sequence"}
    left = [name for names in reconcile.NOT_CARRIED.values() for name in names.split()]
    assert sorted([*carried, *left]) == sorted(table.__tablename__ for table in lifecycle.tables())
