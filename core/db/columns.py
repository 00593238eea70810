"""The types of the tables' columns."""

from enum import StrEnum
from typing import Any

from sqlalchemy import Column, String, Table, TypeDecorator, event
from sqlmodel import AutoString, UTCDateTime

_MOMENT = UTCDateTime()


class _Choice(TypeDecorator[StrEnum]):
    impl = String
    cache_ok = True

    def __init__(self, among: type[StrEnum]) -> None:
        super().__init__()
        self.among = among

    def process_result_value(self, value: str | None, dialect: object) -> StrEnum | None:
        return None if value is None else self.among(value)


def choice(among: type[StrEnum]) -> Any:
    """Return the column type for an enum. It is plain text, so a new member needs no migration."""
    return _Choice(among)


@event.listens_for(Column, "before_parent_attach")
def _share_column_types(column: Column[Any], table: Table) -> None:
    """Give each column of text the plain type, and all columns of times one type between them.

    SQLModel gives each such column a `TypeDecorator` of its own, for which SQLAlchemy makes a class: 1 MB in all.
    This acts on every table that is declared from here on.
    """
    if isinstance(column.type, AutoString):
        column.type = String(column.type.length)
    elif isinstance(column.type, UTCDateTime):
        column.type = _MOMENT
