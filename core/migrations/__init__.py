"""Numbered schema changes. Alembic is imported only when one is due."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from core.db.database import Database
from core.i18n import Refusal

HERE = Path(__file__).parent
VERSIONS = "alembic_version"


def version(connection: Connection) -> str | None:
    if not inspect(connection).has_table(VERSIONS):
        return None
    return connection.exec_driver_sql(f"SELECT version_num FROM {VERSIONS}").scalar()


def formats() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in HERE.glob("versions/[0-9]*.py"))


def is_current(db: Database) -> bool:
    known = formats()
    with db.connection.begin():
        stored = version(db.connection)
    if stored and stored not in known:
        raise Refusal("{path} was written by a newer Nodbot. Upgrade to open it.", path=db.store.name)
    return stored == known[-1]


def upgrade(db: Database) -> None:
    """Bring the database to the newest format, or raise Refusal if an older release is still running on it.

    Processes that start together take turns, as writers do, and the later ones find nothing to do.
    """
    if is_current(db):
        return
    with db.store.altering(db.connection), db.connection.begin():
        if version(db.connection) != formats()[-1]:
            db.store.keep_processes_out(db.connection)
            apply(db.connection, "head")


def apply(connection: Connection, revision: str) -> None:
    """Within the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(HERE).replace("%", "%%"))
    command.upgrade(config, revision)
