"""SQLModel's session, with prepared statements for inserts, changes and look-ups by id."""

import weakref
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Table, bindparam, event, insert, inspect, update
from sqlalchemy.orm import ORMExecuteState, SessionTransaction
from sqlmodel import Session, SQLModel, select

from core.db.prepared import Prepared
from core.db.rows import UNWATCHED, Row, watch

R = TypeVar("R", bound=Row)


class QuickSession(Session):
    """A session on one connection, which inserts, changes and fetches by prepared statements.

    Most of their rows are only read, and having SQLAlchemy watch a row costs more than reading it. So a row joins the
    session proper only once a field of it is set, it is added or deleted, or a query is run in the usual way.
    Call `watch` on a row before `refresh`, `expire` or `expunge`, and before pickling it.
    """

    def __init__(self, connection: Connection, **options: Any) -> None:
        super().__init__(connection, **options)
        self.dialect = connection.dialect
        self.unwatched: dict[tuple[type, object], Any] = {}  # by table and id
        self._connection = connection
        self._cursors: dict[str, Any] = connection.info.setdefault("cursors", {})
        self._reference = weakref.ref(self)

    def cursor_for(self, sql: str) -> Any:
        """Return the driver's cursor for a statement, within the transaction.

        Each statement keeps its own, since psycopg then keeps how to convert its values.
        """
        if not self._connection.in_transaction():
            self.connection()  # which begins one
        if sql not in self._cursors:
            self._cursors[sql] = self._connection.connection.cursor()
        return self._cursors[sql]

    def insert(self, row: R) -> R:
        """Store a row now, which gives it its id. This skips the session's unit of work, which costs far more."""
        if UNWATCHED in vars(row) or not inspect(row, raiseerr=True).transient:
            self.add(row)
            self.flush()
        else:
            values = _values_of(row)
            row_id = _inserting(type(row), tuple(values)).first(self, **values)
            vars(row).update(values, id=row_id)
            self._keep(row)
        return row

    def change(self, row: Row, **values: object) -> None:
        """Store new values in one of this session's rows. Setting its fields costs several times as much."""
        if self.in_nested_transaction():  # a rollback takes back only the fields that were set
            row.sqlmodel_update(values)
            self.flush()
            return
        _changing(type(row), tuple(values)).run(self, row=row.id, **{f"new_{name}": values[name] for name in values})
        vars(row).update(values)

    def fetch(self, table: type[R], row_id: int | None, lock: bool = False) -> R:
        """Return the row with this id, or raise LookupError. Unlike `get_one`, it builds no statement anew."""
        known = None if lock else self._known(table, row_id)
        row = known or _fetching(table, lock).first(self, id=row_id)
        if not row:
            raise LookupError(f"there is no {table.__name__} {row_id}")
        return row

    def row_of(self, table: type[R], columns: Iterable[tuple[str, Any]]) -> R:
        """Return this session's object for a row, making it from these columns if there is none yet."""
        values = dict(columns)
        row = self._known(table, values["id"]) or self._keep(table(**values))
        if self.in_nested_transaction():  # else a rollback would drop it, and a later change with it
            watch(row)
        return row

    def _known(self, table: type[R], row_id: int | None) -> R | None:
        row: R | None = self.unwatched.get((table, row_id))
        if row is None and self.identity_map:
            return self.identity_map.get(self.identity_key(table, row_id))
        return row

    def _keep(self, row: R) -> R:
        fields = vars(row)
        fields[UNWATCHED] = self._reference
        self.unwatched[type(row), fields["id"]] = row
        return row

    def watch_all(self) -> None:
        """Have every row join the session proper."""
        for row in list(self.unwatched.values()):
            watch(row)

    def add(self, instance: object, **options: Any) -> None:
        """Have a row stored, or its changes if it has been."""
        watch(instance)
        super().add(instance, **options)

    def delete(self, instance: object) -> None:
        """Have a row deleted."""
        watch(instance)
        super().delete(instance)

    def begin_nested(self) -> SessionTransaction:
        """Begin a savepoint."""
        self.watch_all()
        savepoint = super().begin_nested()
        self.connection()  # else it would be set only at the next statement that is not prepared
        return savepoint

    def close(self) -> None:
        """Let go of every row. Mostly the session proper was never used, and has nothing to close."""
        self.unwatched.clear()
        if self.in_transaction() or self.identity_map:
            super().close()

    def expunge_all(self) -> None:
        """Let go of every row."""
        self.unwatched.clear()
        super().expunge_all()


@event.listens_for(QuickSession, "do_orm_execute")
def _watch_before_query(state: ORMExecuteState) -> None:
    cast(QuickSession, state.session).watch_all()


@event.listens_for(QuickSession, "after_soft_rollback")
def _drop_rolled_back(session: QuickSession, _: object) -> None:
    session.unwatched.clear()


def _values_of(row: Row) -> dict[str, Any]:
    """Return the columns of a new row, less an id that the database is to give."""
    fields = vars(row)
    return {name: fields.get(name) for name in type(row).model_fields if name != "id" or row.id}


def _table_of(kind: type[Row]) -> Table:
    return SQLModel.metadata.tables[str(kind.__tablename__)]


@cache
def _inserting(table: type[Row], names: tuple[str, ...]) -> Prepared[int]:
    stored = _table_of(table)
    return Prepared(insert(stored).values({name: bindparam(name) for name in names}).returning(stored.c.id))


@cache
def _changing(table: type[Row], names: tuple[str, ...]) -> Prepared[None]:
    stored = _table_of(table)
    values: dict[str, Any] = {name: bindparam(f"new_{name}") for name in names}
    return Prepared(update(stored).where(stored.c.id == bindparam("row")).values(values))


@cache
def _fetching(table: type[R], lock: bool) -> Prepared[R]:
    query = select(table).where(table.id == bindparam("id"))
    return Prepared(query.with_for_update() if lock else query)
