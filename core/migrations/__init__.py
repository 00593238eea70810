"""Numbered schema changes. Alembic is imported only when one is due."""

from pathlib import Path

from sqlalchemy import inspect

from core.database import Database
from core.texts import Refusal

HERE = Path(__file__).parent


def is_current(db: Database) -> bool:
    known = sorted(path.name.partition("_")[0] for path in HERE.glob("versions/[0-9]*.py"))
    with db.connection.begin():
        if not inspect(db.connection).has_table("alembic_version"):
            return False
        stored = db.connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if stored not in known:
        raise Refusal("{path} was written by a newer Nodbot. Upgrade to open it.", path=db.home.database)
    return bool(stored == known[-1])


def stored_format(db: Database) -> str | None:
    with db.connection.begin():
        if inspect(db.connection).has_table("alembic_version"):
            return db.connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return None


def upgrade(db: Database) -> None:
    if is_current(db):
        return
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db.connection})
    config.set_main_option("script_location", str(HERE).replace("%", "%%"))
    # SQLite alters a table by rebuilding it, which foreign keys would refuse. The switch needs no transaction.
    driver = db.connection.connection.cursor()
    driver.execute("PRAGMA foreign_keys=OFF")
    with db.connection.begin():
        command.upgrade(config, "head")
    driver.execute("PRAGMA foreign_keys=ON")
