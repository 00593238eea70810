"""Several chains in the audit log. The entries that there are become chain 0."""

from alembic import op
from sqlalchemy import Integer

from core.migrations.parts import required

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    _audit_chains()


def _audit_chains() -> None:
    op.add_column("audit", required("chain", Integer, server_default="0"))
    op.add_column("audit", required("position", Integer, server_default="0"))
    op.execute("UPDATE audit SET position = id")
    op.create_index("ix_audit_chain_position", "audit", ["chain", "position"], unique=True)
    if op.get_bind().dialect.name == "postgresql":  # ids come from the sequence now, which entries never advanced
        op.execute("SELECT setval(pg_get_serial_sequence('audit', 'id'), max(id)) FROM audit")
