"""Copying every row from one database to another, of either kind. The search index is rows too, and comes along."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Any

from sqlalchemy import JSON, Column, Connection, MetaData, String, Table, cast, column, inspect, select, table, text
from sqlalchemy.types import NullType

from core import migrations
from core.db.store import Store
from core.i18n import Refusal

BATCH = 1000
Values = dict[str, Any]


def copy(source: Store, target: Store, *, replace: bool = False) -> int:
    """Copy one moment of `source`, in the format that it has, and return how many rows that was.

    The target gets all of it, checked, or stays as it was. One that holds rows is refused, unless `replace` is set.
    """
    with (
        source.open(read_only=True) as old,
        target.open(read_only=False) as new,
        target.altering(new),
        old.begin(),
        new.begin(),
    ):
        version = migrations.version(old)
        if not version:
            raise Refusal("There is no database in {path} yet.", path=source.name)
        _clear(new, target.name, replace)
        migrations.apply(new, version)
        if _is_postgres(new):
            new.execute(text("SET CONSTRAINTS ALL DEFERRED"))
        made = _tables(new).tables
        count = 0
        for name, original in _tables(old).tables.items():
            if name in made and name != migrations.VERSIONS:
                count += _copy_table(old, original, new, made[name])
        return count


def _tables(connection: Connection) -> MetaData:
    """Return a database's tables, less the job queue of formats before 0011, which the turns' rows make up for."""
    found = MetaData()
    # Columns alone: SQLAlchemy's queries for keys and indexes fail on PostgreSQL once its integers are wide.
    for (_, name), columns in inspect(connection).get_multi_columns().items():
        if not name.startswith("procrastinate_"):
            Table(name, found, *(Column(each["name"], each["type"]) for each in columns))
    return found


def _clear(new: Connection, name: str, replace: bool) -> None:
    found = _tables(new)
    used = (each for each in found.tables.values() if each.name != migrations.VERSIONS)
    is_ours = inspect(new).has_table(migrations.VERSIONS)
    if any(not is_ours or (not replace and new.execute(select(each).limit(1)).first()) for each in used):
        raise Refusal("{path} is not empty, so nothing was copied. Name a new database.", path=name)
    cascade = " CASCADE" if _is_postgres(new) else ""
    for quoted in map(new.dialect.identifier_preparer.quote, found.tables):
        new.exec_driver_sql(f"DROP TABLE {quoted}{cascade}")


def _copy_table(old: Connection, original: Table, new: Connection, made: Table) -> int:
    # JSON goes as the text that it is, which keeps its `null` apart from SQL's.
    plain = (column(each.name, NullType() if isinstance(each.type, JSON) else each.type) for each in made.c)
    insert = table(made.name, *plain).insert()
    count = digest = 0
    for rows in _batches(old, original):
        new.execute(insert, rows)
        count += len(rows)
        digest += _digest(rows)
    if digest != sum(map(_digest, _batches(new, made))):
        raise Refusal("The table {name} did not arrive as it was, so nothing was copied.", name=made.name)
    if "id" in made.c:
        _set_last_id(new, made.name, _last_id(old, original))
    return count


def _batches(connection: Connection, stored: Table) -> Iterator[list[Values]]:
    columns = (cast(each, String).label(each.name) if isinstance(each.type, JSON) else each for each in stored.c)
    for rows in connection.execute(select(*columns).execution_options(yield_per=BATCH)).mappings().partitions():
        yield [{name: _common(value) for name, value in row.items()} for row in rows]


def _common(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value


def _digest(rows: Sequence[Values]) -> int:
    """Return a checksum of rows. It is a sum, so that their order does not matter."""
    return sum(int.from_bytes(blake2b(ascii(sorted(row.items())).encode(), digest_size=16).digest()) for row in rows)


def _last_id(connection: Connection, stored: Table) -> int:
    """Return the highest id ever given out, since a button or a tombstone may name a row that is gone."""
    given = (
        "SELECT pg_sequence_last_value(pg_get_serial_sequence(quote_ident(:name), 'id')::regclass)"
        if _is_postgres(connection)
        else "SELECT seq FROM sqlite_sequence WHERE name = :name"
    )
    highest = connection.scalar(select(stored.c.id).order_by(stored.c.id.desc()).limit(1))
    return int(max(connection.scalar(text(given), {"name": stored.name}) or 0, highest or 0))


def _set_last_id(connection: Connection, name: str, last: int) -> None:
    if not last:
        return
    values = {"name": name, "last": last}
    if _is_postgres(connection):
        connection.execute(text("SELECT setval(pg_get_serial_sequence(quote_ident(:name), 'id'), :last)"), values)
    else:
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)


def _is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"
