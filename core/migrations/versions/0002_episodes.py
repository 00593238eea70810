"""Episodes and their index."""

from alembic import op
from sqlalchemy import (
    String,
    UniqueConstraint,
)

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
        required("summary", String),
        required("text", String),
        UniqueConstraint("scope", "key"),
    )
    op.execute("CREATE VIRTUAL TABLE episode_terms USING fts5(terms, tokenize='porter unicode61')")
