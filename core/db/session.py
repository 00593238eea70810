"""SQLModel's session, with prepared statements for inserts, changes, look-ups by id and the path of a reply.

Run the usual way, a statement costs SQLAlchemy several times what it costs the database. A prepared one is compiled
once, and from then on goes straight to the driver. It is the quicker way for a few rows, and `exec` for many.
"""

import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Generic, TypeVar, TypeVarTuple, cast, overload

from sqlalchemy import Connection, Dialect, Insert, Table, TextClause, Update, bindparam, event, insert, inspect, update
from sqlalchemy import Select as AnySelect
from sqlalchemy.orm import ORMExecuteState, SessionTransaction, class_mapper, make_transient, make_transient_to_detached
from sqlmodel import Field, Session, SQLModel, select
from sqlmodel.sql.expression import Select, SelectOfScalar

from core.db.lifecycle import Stored

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
R = TypeVar("R", bound="Row")
Convert = Callable[[Any], Any]
_UNWATCHED = "_unwatched_in"  # among a row's attributes, until `watch`: a weak reference to the session that has it


class Prepared(Generic[T]):
    """A statement that is compiled once.

    Its `bindparam`s are given by keyword, and rows of a table join the session, as with `exec`. For a list of values
    that varies, use `core.db.among`. An UPDATE leaves the rows that the transaction has read as they were: to change
    one of those, use `QuickSession.change`.
    """

    @overload
    def __init__(self, statement: SelectOfScalar[T] | Insert | Update | TextClause) -> None: ...

    @overload
    def __init__(self: "Prepared[tuple[*Ts]]", statement: Select[*Ts]) -> None: ...

    def __init__(self, statement: Any) -> None:
        self._statement = statement
        self._compiled: dict[str, _Compiled] = {}  # by the kind of database

    def all(self, tx: "QuickSession", /, **values: object) -> list[T]:
        """Run the statement, and return all its rows."""
        compiled, cursor = self._execute(tx, values)
        rows = cursor.fetchall()
        return compiled.read(tx, rows, cursor) if rows else []

    def first(self, tx: "QuickSession", /, **values: object) -> T | None:
        """Run the statement, and return its first row, if it has any."""
        rows = self.all(tx, **values)
        return rows[0] if rows else None

    def run(self, tx: "QuickSession", /, **values: object) -> int:
        """Run the statement, and return how many rows it changed."""
        _, cursor = self._execute(tx, values)
        return int(cursor.rowcount)

    def run_for_each(self, tx: "QuickSession", rows: Sequence[dict[str, object]]) -> None:
        """Run the statement once for each set of values, in one call of the driver."""
        if rows:
            tx.flush()
            compiled = self._compiled_for(tx, rows[0])
            tx.cursor_for(compiled.sql).executemany(compiled.sql, map(compiled.parameters, rows))

    def _execute(self, tx: "QuickSession", values: dict[str, object]) -> tuple["_Compiled", Any]:
        tx.flush()
        compiled = self._compiled_for(tx, values)
        return compiled, tx.cursor_for(compiled.sql).execute(compiled.sql, compiled.parameters(values))

    def _compiled_for(self, tx: "QuickSession", values: dict[str, object]) -> "_Compiled":
        compiled = self._compiled.get(tx.dialect.name)
        if not compiled:
            compiled = _Compiled(self._statement, tx.dialect, values)
            self._compiled[tx.dialect.name] = compiled
        return compiled


@dataclass(frozen=True)
class _Selected:
    """One thing that a statement returns, and where it begins among the columns. With no table it is a plain value."""

    start: int
    table: "type[Row] | None" = None
    names: Sequence[str] = ()


class _Compiled:
    """A statement as one kind of database takes it, with the conversions of the values that go in and come out."""

    def __init__(self, statement: Any, dialect: Dialect, values: dict[str, Any]) -> None:
        self._selected: list[_Selected] = []
        columns: list[Any] = []
        if isinstance(statement, AnySelect):
            for description in statement.column_descriptions:
                selected = description["expr"]
                if isinstance(selected, type):
                    its_columns = class_mapper(selected).c
                    self._selected.append(_Selected(len(columns), selected, its_columns.keys()))
                    columns += its_columns
                else:
                    self._selected.append(_Selected(len(columns)))
                    columns.append(selected)
            statement = statement.with_only_columns(*columns, maintain_column_froms=True)
        elif not isinstance(statement, TextClause):
            columns = list(statement.exported_columns)
            self._selected = [_Selected(position) for position in range(len(columns))]
        self._dialect = dialect
        self._types = [column.type.dialect_impl(dialect) for column in columns]
        self._from_driver: list[tuple[int, Convert]] | None = None
        self._plan_parameters(statement.compile(dialect=dialect), values)

    def _plan_parameters(self, compiled: Any, values: dict[str, Any]) -> None:
        """Convert the statement's own constants now, and note where each given value goes."""
        if any(bind.expanding for name, bind in compiled.binds.items() if name in values):
            raise TypeError("the length of a list would change the statement: use core.db.among")
        state = compiled.construct_expanded_state(values)
        converters = {
            name: bind.type.dialect_impl(self._dialect).bind_processor(self._dialect)
            for name, bind in compiled.binds.items()
        }
        converters.update(state.processors)
        self.sql: str = state.statement
        self._is_positional = state.positiontup is not None
        self._constants: dict[Any, object] = {}  # by position, or by name where the driver takes names
        self._given: list[tuple[Any, str, Convert | None]] = []
        for position, name in enumerate(state.positiontup or state.parameters):
            slot = position if self._is_positional else name
            convert = converters.get(name)
            if name in values:
                self._constants[slot] = None
                self._given.append((slot, name, convert))
            else:
                self._constants[slot] = convert(state.parameters[name]) if convert else state.parameters[name]

    def parameters(self, values: Mapping[str, object]) -> Any:
        """Return all the parameters, as the driver takes them."""
        parameters = self._constants.copy()
        for slot, name, convert in self._given:
            parameters[slot] = convert(values[name]) if convert else values[name]
        return tuple(parameters.values()) if self._is_positional else parameters

    def read(self, tx: "QuickSession", rows: Sequence[Sequence[object]], cursor: Any) -> list[Any]:
        """Return what was selected, made from the driver's rows."""
        if self._from_driver is None:  # a number's conversion depends on the type that the server names
            described = zip(self._types, cursor.description, strict=True)
            converters = [kind.result_processor(self._dialect, column[1]) for kind, column in described]
            self._from_driver = [(position, convert) for position, convert in enumerate(converters) if convert]
        if not self._from_driver and not any(selected.table for selected in self._selected):
            return [row[0] for row in rows] if len(self._selected) == 1 else list(rows)
        found = []
        for row in rows:
            values = list(row)
            for position, convert in self._from_driver:
                values[position] = convert(values[position])
            parts: list[object] = []
            for selected in self._selected:
                if selected.table:
                    parts.append(tx.row_of(selected.table, zip(selected.names, values[selected.start :], strict=False)))
                else:
                    parts.append(values[selected.start])
            found.append(parts[0] if len(parts) == 1 else tuple(parts))
        return found


class Row(Stored):
    """The base of a table with ids.

    Buttons and labels name rows by id, so the migrations make sure that no id is used twice.
    """

    # Rows are never validated, and building the validators would slow the start.
    model_config = Stored.model_config | {"defer_build": True}

    id: int = Field(default=None, primary_key=True)

    def __init__(self, **values: Any) -> None:
        """Make a row from these values and the defaults.

        SQLModel's own constructor announces each field to pydantic and to SQLAlchemy, which costs more than storing it.
        """
        fields = vars(self)
        for name, make_default in _default_makers(type(self)).items():
            if name in values:
                fields[name] = values[name]
            elif make_default:
                fields[name] = make_default()

    def __setattr__(self, name: str, value: Any) -> None:
        """Set a field, unless it has this value already. That would cost the session a flush which stores nothing."""
        fields = vars(self)
        if name not in fields or fields[name] != value:
            watch(self)
            super().__setattr__(name, value)


@cache
def _default_makers(table: type[Row]) -> dict[str, Callable[..., Any] | None]:
    """Return, for each of a table's fields, the function that gives its default, or None if it has none."""
    return {
        name: None if field.is_required() else field.default_factory or _maker_of(field.default)
        for name, field in table.model_fields.items()
    }


def _maker_of(default: object) -> Callable[[], object]:
    return partial(copy, default) if isinstance(default, list | dict) else lambda: default


def watch(row: object) -> None:
    """Tell SQLAlchemy of a row that a prepared statement has read or stored, so that it notes what is changed."""
    if reference := vars(row).pop(_UNWATCHED, None):
        make_transient_to_detached(row)
        session = reference()
        key = type(row), vars(row)["id"]
        if session and session.unwatched.get(key) is row:  # after a rollback, another row may have its id
            del session.unwatched[key]
            session.add(row)


def make_new(row: Row) -> None:
    """Have a row whose insert was rolled back count as never stored."""
    vars(row).pop(_UNWATCHED, None)
    make_transient(row)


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
        if _UNWATCHED in vars(row) or not inspect(row, raiseerr=True).transient:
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
        fields[_UNWATCHED] = self._reference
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
