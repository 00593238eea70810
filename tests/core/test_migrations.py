import ast
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from core import migrations
from core.db.database import Database
from core.i18n import Refusal
from tests.core.test_i18n import LAYERS, ROOT


async def test_the_migrations_make_the_tables_that_the_code_declares(chat):
    await chat.crash()
    options = {"include_name": lambda name, kind, _: kind != "table" or "_terms" not in name}
    if chat.bot.db.is_shared:  # there integers are wide, text has a collation and foreign keys can be deferred
        options |= {"compare_type": False, "include_object": lambda _, __, kind, *___: kind != "foreign_key_constraint"}
    with closing(Database(chat.home, chat.bot.db.settings)) as db:
        assert compare_metadata(MigrationContext.configure(db.connection, opts=options), SQLModel.metadata) == []


def test_each_table_states_its_name():
    """Labels and tombstones hold a table's name, so renaming its class must not change it."""
    sources = [path.read_bytes() for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]
    trees = [ast.parse(source) for source in sources if b"table=" in source]
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    tables = [each for each in classes if "table" in [keyword.arg for keyword in each.keywords]]
    assert tables
    assert [table.name for table in tables if "__tablename__ = " not in ast.unparse(table)] == []


async def test_a_newer_database_is_refused(chat):
    await chat.crash()
    chat.sql("UPDATE alembic_version SET version_num = '9999'")
    with closing(Database(chat.home, chat.bot.db.settings)) as db, pytest.raises(Refusal, match="newer Nodbot"):
        migrations.upgrade(db)


async def test_lost_keys_are_not_quietly_replaced(chat):
    await chat.crash()
    chat.home.keys.unlink()
    with pytest.raises(Refusal, match=r"keys\.json is missing"):
        await chat.start()
