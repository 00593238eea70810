"""MCP tools and skills."""

from sqlalchemy import JSON, Boolean, Column, Index, String, UniqueConstraint

from core.migrations.parts import labelled, required, table

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    table(
        "mcp_tool",
        required("server", String),
        required("called", String),
        required("name", String, unique=True),
        required("description", String),
        required("parameters", JSON),
        required("fingerprint", String),
        required("listed", Boolean),
        Column("effect", String),
        UniqueConstraint("server", "called"),
    )
    table(
        "skill",
        *labelled(),
        required("name", String),
        required("description", String),
        required("files", JSON),
        required("path", String),
        required("version", String),
        Index("ix_skill_scope", "scope"),
    )
