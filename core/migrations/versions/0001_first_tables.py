"""The first format."""

from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    UniqueConstraint,
)

revision = "0001"
down_revision = None

Moment = DateTime(timezone=True)


def _required(*definition: Any, **options: Any) -> Column[Any]:
    return Column(*definition, nullable=False, **options)


def _placed() -> list[Column[Any]]:
    return [
        _required("person_id", Integer, ForeignKey("person.id"), index=True),
        _required("chat_id", Integer, ForeignKey("chat.id")),
        _required("topic", String),
        _required("in_group", Boolean),
    ]


def _labelled() -> list[Column[Any]]:
    return [
        _required("scope", String),
        _required("outside", Boolean),
        _required("private", Boolean),
        _required("sources", JSON),
    ]


def _table(name: str, *parts: Any) -> None:
    op.create_table(name, Column("id", Integer, primary_key=True), *parts, sqlite_autoincrement=True)


def upgrade() -> None:
    _table(
        "audit",
        _required("at", Moment),
        _required("person_id", Integer, index=True),
        _required("kind", String),
        _required("tool", String),
        Column("payload", String),
        _required("salt", String),
        _required("digest", String),
        _required("previous", String),
        _required("hash", String),
        _required("signature", String),
    )
    _table(
        "chat",
        _required("channel", String),
        _required("address", String),
        _required("is_group", Boolean),
        _required("title", String),
        _required("admitted", Boolean),
        UniqueConstraint("channel", "address"),
    )
    _table(
        "episode",
        *_labelled(),
        _required("key", String),
        _required("at", Moment),
        _required("app", String),
        _required("speaker", String),
        _required("summary", String),
        _required("text", String),
        UniqueConstraint("scope", "key"),
    )
    _table(
        "event",
        _required("channel", String),
        _required("event", String),
        _required("lane", String),
        Column("payload", LargeBinary),
        _required("handled", Boolean),
        _required("at", Moment),
        UniqueConstraint("channel", "event"),
        Index("ix_event_waiting", "handled", "lane"),
    )
    _table(
        "invitation",
        _required("digest", String, unique=True),
        _required("for_owner", Boolean),
        _required("at", Moment),
    )
    _table(
        "origin",
        *_labelled(),
        _required("digest", String),
        UniqueConstraint("scope", "digest"),
    )
    _table(
        "person",
        _required("name", String),
        _required("standing", String),
        _required("via", String),
        _required("since", Moment),
        _required("language", String),
        _required("language_chosen", Boolean),
        _required("zone", String),
        _required("zone_chosen", Boolean),
        Column("chat_id", Integer, ForeignKey("chat.id")),
    )
    _table(
        "account",
        _required("person_id", Integer, ForeignKey("person.id"), index=True),
        _required("chat_id", Integer, ForeignKey("chat.id")),
        _required("channel", String),
        _required("address", String),
        _required("username", String),
        UniqueConstraint("channel", "address"),
    )
    _table(
        "action",
        *_placed(),
        *_labelled(),
        _required("key", String),
        _required("batch", String, index=True),
        Column("turn_id", Integer, index=True),
        Column("conversation_id", Integer),
        _required("agent", String),
        _required("purpose", String),
        _required("note", String),
        _required("tool", String),
        _required("arguments", JSON),
        Column("undoes", Integer),
        _required("state", String, index=True),
        Column("doubt", String),
        Column("effect", String),
        _required("title", String),
        _required("target", String),
        _required("version", String),
        _required("area", String),
        _required("undoable", Boolean),
        Column("approval_id", Integer, index=True),
        Column("grant_id", Integer),
        _required("result", String),
        _required("at", Moment),
        Column("started", Moment),
        Column("ended", Moment),
    )
    _table(
        "approval",
        *_placed(),
        Column("card", LargeBinary),
        _required("private", Boolean),
        _required("offers_always", Boolean),
        _required("is_open", Boolean),
        _required("outcome", String),
        _required("expires", Moment),
        Index("ix_approval_waiting", "is_open", "expires"),
    )
    _table(
        "ban",
        _required("person_id", Integer, ForeignKey("person.id")),
        _required("app", String),
        _required("data", String),
        UniqueConstraint("person_id", "app", "data"),
    )
    _table(
        "conversation",
        *_placed(),
        _required("agent", String),
        _required("era", Integer),
        UniqueConstraint("chat_id", "topic", "person_id", "agent"),
    )
    _table(
        "grants",
        _required("person_id", Integer, ForeignKey("person.id"), index=True),
        _required("tool", String),
        _required("area", String),
        _required("context", String),
        _required("used", Moment),
        Column("used_in", Integer),
        _required("revoked", Boolean),
    )
    _table(
        "letter",
        *_placed(),
        Column("payload", LargeBinary),
        _required("key", String),
        Column("about", String, index=True),
        Column("shown", LargeBinary),
        Column("revises", Integer),
        _required("message", String),
        _required("is_edit", Boolean),
        _required("parts_sent", Integer),
        _required("stage", String),
        _required("at", Moment),
        Index("ix_letter_waiting", "stage", "chat_id"),
    )
    _table(
        "modelcall",
        _required("person_id", Integer, ForeignKey("person.id")),
        Column("turn_id", Integer, index=True),
        _required("purpose", String),
        _required("model", String),
        _required("tier", String),
        _required("at", Moment),
        _required("ms", Integer),
        _required("tokens_in", Integer),
        _required("tokens_out", Integer),
        _required("outcome", String),
        _required("scope", String),
        _required("outside", Boolean),
        _required("private", Boolean),
        Index("ix_modelcall_person_id_at", "person_id", "at"),
    )
    _table(
        "schedule",
        *_placed(),
        *_labelled(),
        _required("key", String, unique=True),
        _required("text", String),
        _required("rule", String),
        _required("zone", String),
        _required("due", Moment),
        _required("status", String),
        Index("ix_schedule_due", "status", "due"),
    )
    _table(
        "long_result",
        _required("action_id", Integer, ForeignKey("action.id"), unique=True),
        _required("text", String),
        _required("length", Integer),
        _required("at", Moment, index=True),
    )
    _table(
        "turn",
        _required("conversation_id", Integer, ForeignKey("conversation.id"), index=True),
        _required("era", Integer),
        _required("trigger", String),
        Column("parent_id", Integer, ForeignKey("turn.id")),
        Column("root_id", Integer, ForeignKey("turn.id"), index=True),
        _required("phase", String),
        _required("epoch", Integer),
        _required("counted_after", Integer),
        _required("at", Moment),
        Column("ended", Moment),
        Index("ix_turn_live", "phase", "conversation_id"),
    )
    _table(
        "step",
        *_labelled(),
        _required("turn_id", Integer, ForeignKey("turn.id"), index=True),
        _required("from_model", Boolean),
        _required("text", String),
        _required("context", String),
        _required("calls", JSON),
        _required("replay", JSON),
        _required("at", Moment),
    )
    op.execute("CREATE VIRTUAL TABLE episode_terms USING fts5(terms, tokenize='porter unicode61')")
