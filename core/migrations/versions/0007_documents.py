"""The index of documents."""

from sqlalchemy import Boolean, Integer, String, UniqueConstraint

from core.migrations.parts import Moment, labelled, required, table

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    table(
        "document",
        *labelled(),
        required("key", String),
        required("folder", String),
        required("stamp", String),
        required("digest", String),
        required("kind", String),
        required("passages", Integer),
        required("unread", Integer),
        required("cut", Boolean),
        UniqueConstraint("scope", "key"),
    )
    table(
        "scan",
        *labelled(),
        required("digest", String),
        required("page", Integer),
        required("text", String),
        required("at", Moment, index=True),
        UniqueConstraint("scope", "digest", "page"),
    )
