"""Episodes and their index."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, LargeBinary, String, UniqueConstraint

from core.migrations.parts import Moment, labelled, required, table

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    table(
        "episode",
        *labelled(),
        required("key", String),
        required("at", Moment),
        required("app", String),
        required("speaker", String),
        required("thread", String),
        required("used", Moment),
        required("archived", Boolean),
        required("pinned", Boolean),
        Column("place", BigInteger),
        required("tags", JSON),
        required("summary", String),
        required("text", String),
        required("terms", LargeBinary),
        UniqueConstraint("scope", "key"),
        UniqueConstraint("scope", "place"),
        Index("ix_episode_scope_at", "scope", "at"),
        Index("ix_episode_scope_thread_at", "scope", "thread", "at"),
    )
    _index()


def _index() -> None:
    table(
        "shelf",
        required("scope", String),
        required("app", String),
        required("speaker", String),
        required("outside", Boolean),
        required("size", Integer),
        UniqueConstraint("scope", "app", "speaker", "outside"),
    )
    op.create_table(
        "posting",
        Column("scope", String, primary_key=True),
        Column("term", BigInteger, primary_key=True),
        Column("place", BigInteger, primary_key=True),
        required("shelf", Integer),
        required("weight", Integer),
        sqlite_with_rowid=False,
    )
    table(
        "embedding",
        required("scope", String, index=True),
        required("place", BigInteger),
        required("model", String),
        required("vector", LargeBinary),
        UniqueConstraint("scope", "place"),
    )
