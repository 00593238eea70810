"""The names by which other installations know items of memory."""

from sqlalchemy import Integer, String

from core.migrations.parts import required, table

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    table(
        "synced",
        required("name", String, unique=True),
        required("item", String, index=True),
        required("digest", String),
        required("version", Integer),
        required("fate", String),
    )
