"""A test of whether a column's value is in a list, by a statement that is the same for a list of any length."""

from collections.abc import Callable, Collection
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Dialect, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import UserDefinedType


class _List(UserDefinedType[Collection[object]]):
    """A list of numbers or of texts: an array on PostgreSQL, and JSON on SQLite."""

    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], object]:
        return list if dialect.name == "postgresql" else json_list


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among)
def _written(element: _Among, compiler: Any, **options: object) -> str:
    column, values = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "postgresql":
        return f"{column} = ANY({values})"
    return f"{column} IN (SELECT value FROM json_each({values}))"


def among(column: Any, name: str) -> FunctionElement[bool]:
    """Return the condition that a column's value is in the list that is given under this name."""
    return _Among(column, bindparam(name, type_=_List()))


def json_list(values: Collection[object]) -> str:
    """Return values as a JSON list."""
    return to_json(list(values)).decode()
