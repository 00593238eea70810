"""SQLModel's session, with inserts and look-ups by id as prepared statements."""

from functools import cache
from typing import TypeVar

from sqlalchemy import bindparam, insert
from sqlalchemy.orm.attributes import instance_state
from sqlmodel import Field, Session, SQLModel, select
from sqlmodel._compat import SQLModelConfig

from core.prepared import Prepared, adopt

R = TypeVar("R", bound="Row")


class Row(SQLModel):
    """Buttons and labels name rows by id, so the migrations make sure that no id is used twice."""

    # Rows are never validated, and building the validators would slow the start.
    model_config = SQLModelConfig(defer_build=True)

    id: int = Field(default=None, primary_key=True)


class QuickSession(Session):
    def insert(self, row: R) -> R:
        """Store a row now, which gives it its id. This skips the session's unit of work, which costs far more."""
        if not instance_state(row).transient:
            self.add(row)
            self.flush()
        else:
            values = {name: vars(row).get(name) for name in type(row).model_fields if name != "id" or row.id}
            vars(row).update(values, id=_inserting(type(row), tuple(values)).first(self, **values))
            adopt(self, row)
        return row

    def fetch(self, table: type[R], row_id: int | None, lock: bool = False) -> R:
        """Like `get_one`, which builds its statement anew each time."""
        known: R | None = None if lock else self.identity_map.get(self.identity_key(table, row_id))
        if not (row := known or _fetching(table, lock).first(self, id=row_id)):
            raise LookupError(f"there is no {table.__name__} {row_id}")
        return row


@cache
def _inserting(table: type[Row], names: tuple[str, ...]) -> Prepared[int]:
    stored = SQLModel.metadata.tables[str(table.__tablename__)]
    return Prepared(insert(stored).values({name: bindparam(name) for name in names}).returning(stored.c.id))


@cache
def _fetching(table: type[R], lock: bool) -> Prepared[R]:
    query = select(table).where(table.id == bindparam("id"))
    return Prepared(query.with_for_update() if lock else query)
