"""Statements that are compiled once, and from then on go straight to the driver.

Run the usual way, a statement costs SQLAlchemy several times what it costs the database. A prepared one is the quicker
way for a few rows, and `exec` for many.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, TypeVarTuple, overload

from sqlalchemy import Dialect, Insert, TextClause, Update
from sqlalchemy import Select as AnySelect
from sqlalchemy.orm import class_mapper
from sqlmodel.sql.expression import Select, SelectOfScalar

from core.db.rows import Row

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Convert = Callable[[Any], Any]


class Runner(Protocol):
    """What a prepared statement needs of a transaction. `core.db.session` has it."""

    dialect: Dialect

    def flush(self) -> None:
        """Store the changes that are still only in memory."""

    def cursor_for(self, sql: str) -> Any:
        """Return the driver's cursor for a statement."""

    def row_of(self, table: type[Row], columns: Iterable[tuple[str, Any]]) -> Row:
        """Return the transaction's one object for a row with these columns."""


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

    def all(self, tx: Runner, /, **values: object) -> list[T]:
        """Run the statement, and return all its rows."""
        compiled, cursor = self._execute(tx, values)
        rows = cursor.fetchall()
        return compiled.read(tx, rows, cursor) if rows else []

    def first(self, tx: Runner, /, **values: object) -> T | None:
        """Run the statement, and return its first row, if it has any."""
        rows = self.all(tx, **values)
        return rows[0] if rows else None

    def run(self, tx: Runner, /, **values: object) -> int:
        """Run the statement, and return how many rows it changed."""
        _, cursor = self._execute(tx, values)
        return int(cursor.rowcount)

    def run_for_each(self, tx: Runner, rows: Sequence[dict[str, object]]) -> None:
        """Run the statement once for each set of values, in one call of the driver."""
        if rows:
            tx.flush()
            compiled = self._compiled_for(tx, rows[0])
            tx.cursor_for(compiled.sql).executemany(compiled.sql, map(compiled.parameters, rows))

    def _execute(self, tx: Runner, values: dict[str, object]) -> tuple["_Compiled", Any]:
        tx.flush()
        compiled = self._compiled_for(tx, values)
        return compiled, tx.cursor_for(compiled.sql).execute(compiled.sql, compiled.parameters(values))

    def _compiled_for(self, tx: Runner, values: dict[str, object]) -> "_Compiled":
        compiled = self._compiled.get(tx.dialect.name)
        if not compiled:
            compiled = _Compiled(self._statement, tx.dialect, values)
            self._compiled[tx.dialect.name] = compiled
        return compiled


@dataclass(frozen=True)
class _Selected:
    """One thing that a statement returns, and where it begins among the columns. With no table it is a plain value."""

    start: int
    table: type[Row] | None = None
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

    def read(self, tx: Runner, rows: Sequence[Sequence[object]], cursor: Any) -> list[Any]:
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
