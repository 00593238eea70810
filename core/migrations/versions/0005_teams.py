"""Agents, tasks and what passes between them."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, String, UniqueConstraint

from core.migrations.parts import Moment, labelled, placed, required, table

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    table(
        "agent",
        *labelled(),
        required("person_id", Integer, ForeignKey("person.id")),
        required("name", String),
        required("persona", String),
        required("skills", JSON),
        Column("tools", JSON),
        required("model", String),
        required("preset", String),
        required("removed", Boolean),
        UniqueConstraint("person_id", "name"),
    )
    table(
        "mute",
        required("person_id", Integer, ForeignKey("person.id")),
        required("other_id", Integer, ForeignKey("person.id")),
        required("what", String),
        UniqueConstraint("person_id", "other_id", "what"),
    )
    table(
        "task",
        *labelled(),
        *placed(),
        required("turn_id", Integer, ForeignKey("turn.id"), unique=True),
        Column("key", String, unique=True),
        required("title", String),
        required("workflow", String),
        required("inputs", JSON),
        required("strategy", String),
        required("course", String),
        required("own_topic", Boolean),
        Column("paused", Moment),
        required("at", Moment),
        Column("ended", Moment),
        Index("ix_task_course_chat_id", "course", "chat_id"),
    )
    table(
        "artefact",
        *labelled(),
        required("task_id", Integer, ForeignKey("task.id")),
        required("name", String),
        required("version", Integer),
        required("key", String),
        required("text", String),
        required("at", Moment),
        UniqueConstraint("task_id", "name", "version"),
    )
    table(
        "memo",
        *labelled(),
        required("task_id", Integer, ForeignKey("task.id"), index=True),
        Column("stage_id", Integer),
        required("subject", String),
        required("sender", String),
        required("receiver", String),
        required("path", JSON),
        required("party_id", Integer),
        required("text", String),
        required("at", Moment),
    )
    table(
        "stage",
        *labelled(),
        required("task_id", Integer, ForeignKey("task.id"), index=True),
        Column("parent_id", Integer),
        required("name", String),
        required("part", String),
        required("plan", JSON),
        required("progress", String),
        required("person_id", Integer, ForeignKey("person.id"), index=True),
        required("agent", String),
        required("model", String),
        required("path", JSON),
        Column("asker_id", Integer),
        Column("turn_id", Integer, index=True),
        Column("action_id", Integer),
        required("refused", JSON),
        required("tries", Integer),
        required("result", JSON),
        required("at", Moment),
        Column("started", Moment),
        Column("deadline", Moment),
        Index("ix_stage_progress_person_id", "progress", "person_id"),
    )
