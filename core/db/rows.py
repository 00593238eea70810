"""The base of the tables with ids, and how a row that a prepared statement gave comes to be watched for changes."""

from collections.abc import Callable
from copy import copy
from functools import cache, partial
from typing import Any

from sqlalchemy.orm import make_transient, make_transient_to_detached
from sqlmodel import Field

from core.db.lifecycle import Stored

UNWATCHED = "_unwatched_in"  # among a row's attributes, until `watch`: a weak reference to the session that has it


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
    if reference := vars(row).pop(UNWATCHED, None):
        make_transient_to_detached(row)
        session = reference()
        key = type(row), vars(row)["id"]
        if session and session.unwatched.get(key) is row:  # after a rollback, another row may have its id
            del session.unwatched[key]
            session.add(row)


def make_new(row: Row) -> None:
    """Have a row whose insert was rolled back count as never stored."""
    vars(row).pop(UNWATCHED, None)
    make_transient(row)
