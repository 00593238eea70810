"""What migrations build tables from. Released migrations rest on these, so they never change."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Integer, String

Moment = DateTime(timezone=True)


def required(*definition: Any, **options: Any) -> Column[Any]:
    return Column(*definition, nullable=False, **options)


def placed() -> list[Column[Any]]:
    return [
        required("person_id", Integer, ForeignKey("person.id"), index=True),
        required("chat_id", Integer, ForeignKey("chat.id")),
        required("topic", String),
        required("in_group", Boolean),
    ]


def labelled() -> list[Column[Any]]:
    return [
        required("scope", String),
        required("outside", Boolean),
        required("private", Boolean),
        required("sources", JSON),
    ]


def table(name: str, *parts: Any) -> None:
    op.create_table(name, Column("id", Integer, primary_key=True), *parts, sqlite_autoincrement=True)
