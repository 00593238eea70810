"""Triggers by which PostgreSQL tells a transaction that it has written a row without the lock of the row's owner.

They see every write, whichever way its statement was made. They follow from the tables' declarations and hold no data,
so each start brings them up to date, and no migration knows of them.
"""

from sqlalchemy import Connection, text
from sqlalchemy.orm import class_mapper

from core.db import lifecycle
from core.db.lifecycle import Stored
from core.db.locks import EVERYONE

HELD = "nodbot.locks"  # a setting, with the names of a transaction's locks between bars. It is empty for everyone's
MISSING = "NB001"  # the code of the notice that names a missing lock
# The name of a row's lock, by the first of these columns that has a value.
_OWNER_BY_COLUMN = {
    "person_id": "'person:' || {row}.person_id",
    "scope": "replace(split_part({row}.scope, '/', 1), 'group:', 'chat:')",
    "conversation_id": "(SELECT 'person:' || person_id FROM conversation WHERE id = {row}.conversation_id)",
    "action_id": "(SELECT 'person:' || person_id FROM action WHERE id = {row}.action_id)",
    "chat_id": "'chat:' || {row}.chat_id",
}
# A write that lacks its lock goes on, so that one run finds all that are missing. It no longer waits long for a row,
# since whoever has that row by right must not be the one to lose in a deadlock.
_CHECK = f"""
    IF TG_OP <> '{{unless}}' THEN
        wanted := {{owner}};
        IF strpos(held, '|' || wanted || '|') = 0 THEN
            RAISE INFO USING ERRCODE = '{MISSING}', MESSAGE = wanted;
            SET LOCAL lock_timeout = '50ms';
        END IF;
    END IF;"""
_FUNCTION = f"""
DECLARE
    held text := current_setting('{HELD}', true);
    wanted text;
BEGIN
    IF held <> '' THEN {{checks}}
    END IF;
    RETURN coalesce(NEW, OLD);
END"""
_INSTALLED = text("""
    SELECT relname, prosrc FROM pg_class
    LEFT JOIN pg_trigger ON tgrelid = pg_class.oid AND tgname = 'guard' LEFT JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE relkind = 'r' AND pg_table_is_visible(pg_class.oid)
""")


def install(connection: Connection) -> None:
    """Give each table its trigger, unless it has that very one."""
    installed: dict[str, str | None] = dict(connection.execute(_INSTALLED).all())
    cursor = connection.connection.cursor()
    for table in lifecycle.tables():
        name = str(table.__tablename__)
        source = _source_for(table)
        if name in installed and table.lifecycle.lock != "none" and installed[name] != source:
            cursor.execute(f"""
                CREATE OR REPLACE FUNCTION "guard_{name}"() RETURNS trigger LANGUAGE plpgsql AS $${source}$$;
                CREATE OR REPLACE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE ON "{name}"
                FOR EACH ROW EXECUTE FUNCTION "guard_{name}"()
            """)


def _source_for(table: type[Stored]) -> str:
    owner = _owner_of(table)
    before = _CHECK.format(unless="INSERT", owner=owner.format(row="OLD"))
    after = _CHECK.format(unless="DELETE", owner=owner.format(row="NEW"))
    return _FUNCTION.format(checks=before + after)


def _owner_of(table: type[Stored]) -> str:
    """Return the SQL for the name of the lock that a {row} of this table needs."""
    match table.lifecycle.lock:
        case "everyone":
            return f"'{EVERYONE}'"
        case "chat":
            return _OWNER_BY_COLUMN["chat_id"]
        case "table":
            return f"'{table.__tablename__}'"
        case "itself":
            return f"'{table.__tablename__}:' || {{row}}.id"
    owners = [owner for column, owner in _OWNER_BY_COLUMN.items() if column in class_mapper(table).c]
    return f"coalesce({', '.join([*owners, repr(EVERYONE)])})"
