"""Agents, tasks and what passes between them."""

from sqlalchemy import ForeignKey, Integer, String, UniqueConstraint

from core.migrations.parts import required, table

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    table(
        "mute",
        required("person_id", Integer, ForeignKey("person.id")),
        required("other_id", Integer, ForeignKey("person.id")),
        required("what", String),
        UniqueConstraint("person_id", "other_id", "what"),
    )
