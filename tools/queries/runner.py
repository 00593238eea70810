"""Runs a query in a child process, and makes a tool's result of its answer."""

from dataclasses import replace
from pathlib import Path

from core import isolation
from core.confinement import Rights
from core.i18n import Refusal
from core.labels import Label
from tools.api import Context, Result
from tools.queries import child
from tools.queries.types import CHILD_SECONDS, MEMORY_MB, DatabaseSource, TableAnswer
from tools.tables.types import Files


async def answer(ctx: Context, source: Files | DatabaseSource, sql: str, label: Label) -> Result:
    """Run a query and return its result. With no SQL, describe the source."""
    try:
        return _result(source, await isolated(ctx, source).run(child.tell, source, sql, ctx.t), label)
    except Refusal as refusal:
        return failure(ctx, refusal, label)


def _result(source: Files | DatabaseSource, told: TableAnswer, label: Label) -> Result:
    """Return an answer with its doubts, each under the name of its file."""
    doubts = {}
    if isinstance(source, Files):
        names = ", ".join(Path(path).name for path in source.contents)
        for subject, notes in told.doubts.items():
            doubts[f"{list(source.contents)} {subject}"] = [f"{note} ({names})" for note in notes]
    return replace(Result.drawn_from(told.text, label), doubts=doubts)


def failure(ctx: Context, refusal: Refusal, label: Label) -> Result:
    """Return a failed result. An error may quote headings and cells, so it is labelled as an answer is."""
    return replace(Result.drawn_from(refusal.told(ctx.t), label), failed=True)


def isolated(ctx: Context, source: Files | DatabaseSource) -> "isolation.Isolated":
    """Return the limits of a query. The owner's database is nobody's upload, and its driver needs files and sockets."""
    rights = None if isinstance(source, DatabaseSource) else Rights()
    return isolation.Isolated(ctx.person.scope, CHILD_SECONDS, MEMORY_MB, rights=rights)
