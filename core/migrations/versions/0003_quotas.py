"""The monthly count of API calls."""

from sqlalchemy import Boolean, Integer, String, UniqueConstraint

from core.migrations.parts import required, table

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    table(
        "quota",
        required("channel", String),
        required("month", String),
        required("calls", Integer),
        required("warned", Boolean),
        required("spent", Boolean),
        UniqueConstraint("channel", "month"),
    )
