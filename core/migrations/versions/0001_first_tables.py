"""People, chats, turns and the gate."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, String, UniqueConstraint

from core.migrations.parts import Moment, labelled, placed, required, table

revision = "0001"
down_revision = None


def upgrade() -> None:
    table(
        "audit",
        required("at", Moment),
        required("person_id", Integer, index=True),
        required("kind", String),
        required("tool", String),
        Column("payload", String),
        required("salt", String),
        required("digest", String),
        required("previous", String),
        required("hash", String),
        required("signature", String),
    )
    table(
        "chat",
        required("channel", String),
        required("address", String),
        required("is_group", Boolean),
        required("title", String),
        required("admitted", Boolean),
        required("has_held", Boolean),
        required("keeps_days", Integer),
        UniqueConstraint("channel", "address"),
    )
    table(
        "event",
        required("channel", String),
        required("event", String),
        required("lane", String),
        Column("payload", LargeBinary),
        required("handled", Boolean),
        required("at", Moment),
        UniqueConstraint("channel", "event"),
        Index("ix_event_waiting", "handled", "lane"),
    )
    table(
        "invitation",
        required("digest", String, unique=True),
        required("for_owner", Boolean),
        required("at", Moment),
    )
    table(
        "origin",
        *labelled(),
        required("digest", String),
        UniqueConstraint("scope", "digest"),
    )
    table(
        "person",
        required("name", String),
        required("standing", String),
        required("via", String),
        required("since", Moment),
        required("was_member", Boolean),
        required("language", String),
        required("language_chosen", Boolean),
        required("zone", String),
        required("zone_chosen", Boolean),
        Column("chat_id", Integer, ForeignKey("chat.id")),
        Column("merged_into", Integer, ForeignKey("person.id")),
        required("claim", String),
        Column("claimed", Moment),
    )
    table(
        "account",
        required("person_id", Integer, ForeignKey("person.id"), index=True),
        required("chat_id", Integer, ForeignKey("chat.id")),
        required("channel", String),
        required("address", String),
        required("username", String),
        UniqueConstraint("channel", "address"),
    )
    table(
        "action",
        *labelled(),
        *placed(),
        required("key", String),
        required("batch", String, index=True),
        Column("turn_id", Integer, index=True),
        Column("conversation_id", Integer),
        required("agent", String),
        required("purpose", String),
        required("note", String),
        required("tool", String),
        required("app", String),
        required("arguments", JSON),
        Column("undoes", Integer),
        required("state", String, index=True),
        Column("doubt", String),
        Column("effect", String),
        required("title", String),
        required("target", String),
        required("version", String),
        required("shown", String),
        required("area", String),
        required("undoable", Boolean),
        required("told", Boolean),
        required("off_record", Boolean),
        Column("approval_id", Integer, index=True),
        Column("grant_id", Integer),
        required("result", String),
        required("at", Moment),
        Column("started", Moment),
        Column("ended", Moment),
    )
    table(
        "approval",
        *placed(),
        Column("card", LargeBinary),
        required("private", Boolean),
        required("offers_always", Boolean),
        required("is_open", Boolean),
        required("outcome", String),
        required("expires", Moment),
        Index("ix_approval_waiting", "is_open", "expires"),
    )
    table(
        "ban",
        required("person_id", Integer, ForeignKey("person.id")),
        required("app", String),
        required("data", String),
        UniqueConstraint("person_id", "app", "data"),
    )
    table(
        "conversation",
        *placed(),
        required("agent", String),
        required("era", Integer),
        required("off_record", Boolean),
        UniqueConstraint("chat_id", "topic", "person_id", "agent"),
    )
    table(
        "grants",
        required("person_id", Integer, ForeignKey("person.id"), index=True),
        required("tool", String),
        required("area", String),
        required("context", String),
        required("used", Moment),
        Column("used_in", Integer),
        required("revoked", Boolean),
    )
    table(
        "letter",
        *placed(),
        Column("payload", LargeBinary),
        required("key", String),
        Column("about", String, index=True),
        Column("shown", LargeBinary),
        Column("revises", Integer, index=True),
        required("message", String),
        required("is_edit", Boolean),
        required("parts_sent", Integer),
        required("stage", String),
        required("at", Moment),
        Index("ix_letter_waiting", "stage", "chat_id"),
    )
    table(
        "modelcall",
        required("person_id", Integer, ForeignKey("person.id")),
        Column("turn_id", Integer, index=True),
        required("purpose", String),
        required("model", String),
        required("tier", String),
        required("at", Moment),
        required("ms", Integer),
        required("tokens_in", Integer),
        required("tokens_out", Integer),
        required("outcome", String),
        required("scope", String),
        required("outside", Boolean),
        required("private", Boolean),
        Index("ix_modelcall_person_id_at", "person_id", "at"),
    )
    table(
        "schedule",
        *labelled(),
        *placed(),
        required("key", String, unique=True),
        required("text", String),
        required("job", JSON),
        required("rule", String),
        required("zone", String),
        required("due", Moment),
        required("status", String),
        Index("ix_schedule_due", "status", "due"),
    )
    table(
        "link",
        required("person_id", Integer, ForeignKey("person.id")),
        required("chat_id", Integer, ForeignKey("chat.id")),
        required("digest", String, index=True),
        Column("account_id", Integer, ForeignKey("account.id")),
        required("agreed", Boolean),
        required("at", Moment),
    )
    table(
        "long_result",
        required("action_id", Integer, ForeignKey("action.id"), unique=True),
        required("text", String),
        required("length", Integer),
        required("at", Moment, index=True),
    )
    table(
        "turn",
        required("conversation_id", Integer, ForeignKey("conversation.id")),
        required("era", Integer),
        required("folded", Boolean),
        required("trigger", String),
        Column("parent_id", Integer, ForeignKey("turn.id")),
        Column("root_id", Integer, ForeignKey("turn.id"), index=True),
        required("phase", String),
        required("epoch", Integer),
        required("counted_after", Integer),
        required("at", Moment),
        Column("ended", Moment),
        Index("ix_turn_conversation_id_era_folded", "conversation_id", "era", "folded"),
        Index("ix_turn_live", "phase", "conversation_id"),
    )
    table(
        "step",
        *labelled(),
        required("turn_id", Integer, ForeignKey("turn.id"), index=True),
        required("from_model", Boolean),
        required("text", String),
        required("context", String),
        required("message", String),
        required("media", JSON),
        required("recalled", JSON),
        required("calls", JSON),
        required("replay", JSON),
        required("at", Moment),
    )
