"""Facts, lessons, summaries and their upkeep."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Index, Integer, String, UniqueConstraint

from core.migrations.parts import Moment, labelled, required, table

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    table(
        "fact",
        *labelled(),
        required("subject", String),
        required("relation", String),
        required("object", String),
        required("quote", String),
        required("node", String),
        required("edge", String),
        required("target", String),
        required("cues", String),
        required("span", String),
        required("priority", Integer),
        required("confidence", Float),
        required("hold", String),
        required("pinned", Boolean),
        required("offered", Boolean),
        required("witnesses", JSON),
        required("since", Moment),
        Column("until", Moment),
        required("used", Moment),
        Index("ix_fact_scope_hold_priority", "scope", "hold", "priority"),
        Index("ix_fact_scope_node", "scope", "node"),
    )
    table(
        "chore",
        required("person_id", Integer, ForeignKey("person.id")),
        required("job", String),
        required("due", Moment, index=True),
        required("zone", String),
        required("mark", Integer),
        required("failures", Integer),
        UniqueConstraint("person_id", "job"),
    )
    table(
        "lesson",
        *labelled(),
        required("person_id", Integer, ForeignKey("person.id")),
        required("author", String),
        required("text", String),
        required("about", String),
        required("category", String),
        required("severity", String),
        required("use", String),
        required("offered", Boolean),
        required("at", Moment),
        Index("ix_lesson_scope_use", "scope", "use"),
    )
    table(
        "tombstone",
        required("person_id", Integer, ForeignKey("person.id")),
        required("key", String, unique=True),
        required("rows", JSON),
        required("swept", Boolean),
        required("at", Moment),
    )
    table(
        "summary",
        *labelled(),
        required("conversation_id", Integer, ForeignKey("conversation.id"), unique=True),
        required("era", Integer),
        required("text", String),
    )
