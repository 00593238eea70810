import re
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from core import migrations
from core.database import Database
from core.texts import Refusal


async def test_the_migrations_make_the_tables_that_the_code_declares(chat):
    await chat.crash()
    options = {"include_name": lambda name, kind, _: kind != "table" or not re.search("_terms|procrastinate", name)}
    if chat.bot.db.is_shared:  # there integers are wide, text has a collation and foreign keys can be deferred
        options |= {"compare_type": False, "include_object": lambda _, __, kind, *___: kind != "foreign_key_constraint"}
    with closing(Database(chat.home, chat.bot.db.settings)) as db:
        assert compare_metadata(MigrationContext.configure(db.connection, opts=options), SQLModel.metadata) == []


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
