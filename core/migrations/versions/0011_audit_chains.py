"""Several chains in the audit log. The entries that there are become chain 0. The job queue on PostgreSQL goes.

Three indexes spare each turn a read of every person, chat and task.
"""

from alembic import op
from sqlalchemy import Integer

from core.migrations.parts import required

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    _audit_chains()
    op.create_index("ix_person_merged_into", "person", ["merged_into"])
    op.create_index("ix_chat_is_group", "chat", ["is_group"])
    op.create_index("ix_task_ended", "task", ["ended"])
    if op.get_bind().dialect.name == "postgresql":
        _drop_job_queue()


def _audit_chains() -> None:
    op.add_column("audit", required("chain", Integer, server_default="0"))
    op.add_column("audit", required("position", Integer, server_default="0"))
    op.execute("UPDATE audit SET position = id")
    op.create_index("ix_audit_chain_position", "audit", ["chain", "position"], unique=True)
    if op.get_bind().dialect.name == "postgresql":  # ids come from the sequence now, which entries never advanced
        op.execute("SELECT setval(pg_get_serial_sequence('audit', 'id'), max(id)) FROM audit")


def _drop_job_queue() -> None:
    """Its jobs only named the conversations that have work, which the turns' own rows say too."""
    op.execute("""
        DROP TABLE IF EXISTS
            procrastinate_events, procrastinate_periodic_defers, procrastinate_jobs, procrastinate_workers CASCADE
    """)
    op.execute("""
        DROP TYPE IF EXISTS
            procrastinate_job_to_defer_v1, procrastinate_job_event_type, procrastinate_job_status CASCADE
    """)
    functions = op.get_bind().exec_driver_sql("""
        SELECT oid::regprocedure::text FROM pg_proc
        WHERE starts_with(proname, 'procrastinate_') AND pg_function_is_visible(oid)
    """)
    for function in functions.scalars().all():
        op.execute(f"DROP FUNCTION {function}")
