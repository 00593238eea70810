"""What a person's models have cost, and what has left this machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import pairwise
from typing import Any

from sqlalchemy import Select, bindparam, literal_column
from sqlmodel import col, func, select

from agent import turns
from agent.team import tasks
from agent.turns import Step
from bot.console.page import Visit, page
from core.clock import now
from core.db.prepared import Prepared
from core.i18n import clip, translatable
from handlers.privacy import PURPOSES, TIERS
from models import ledger
from models.ledger import DOLLARS, TOKENS, ModelCall

SPANS = 7, 30, 90  # days
USUAL_SPAN = 30
MOST_ROWS = 10
_READ = func.coalesce(func.sum(ModelCall.tokens_in), 0)
_CACHED = func.coalesce(func.sum(ModelCall.tokens_cached), 0)
_SUMS = TOKENS, _READ, _CACHED, DOLLARS
_OF_DAY = Prepared(
    select(*_SUMS).where(
        ModelCall.person_id == bindparam("person"), ModelCall.at >= bindparam("start"), ModelCall.at < bindparam("end")
    )
)
# Adding nothing keeps the planner off the column's index, which it would walk from end to end.
_ROOT = col(ModelCall.root_id) + literal_column("0")


@dataclass(frozen=True, kw_only=True)
class SpendingRow:
    """The sums of a day, a model or a task."""

    name: str
    link: str = ""
    tokens: int
    read: int  # of those tokens
    cached: int  # of those read
    dollars: float


@page("/spending", translatable("Spending"), section="data", order=80)
def spending(visit: Visit) -> str:
    """Show the tokens and the money that the person has paid for, by day, by model and by task."""
    span = visit.number("days") if visit.number("days") in SPANS else USUAL_SPAN
    zone = visit.person.tz
    today = now().astimezone(zone).date()
    days = [today - timedelta(back) for back in reversed(range(span))]
    midnights = [datetime.combine(day, time(), zone).astimezone(UTC) for day in (*days, today + timedelta(1))]
    own = col(ModelCall.person_id) == visit.person.id
    by_day = []
    for day, (start, end) in zip(days, pairwise(midnights), strict=True):
        sums = _OF_DAY.all(visit.tx, person=visit.person.id, start=start, end=end)[0]
        by_day.append(_row(day.isoformat(), "", sums))
    lately = own & (col(ModelCall.at) >= midnights[0])
    has_cost = any(day.dollars for day in by_day)
    measure = "dollars" if has_cost and visit.query.get("by") != "tokens" else "tokens"
    unpriced = select(ModelCall.model).where(lately, col(ModelCall.dollars).is_(None)).distinct()
    return visit.render(
        "spending.html",
        spans=SPANS,
        span=span,
        measure=measure,
        has_cost=has_cost,
        by_day=by_day,
        by_model=[_row(name, "", sums) for name, *sums in _largest(visit, ModelCall.model, lately, measure)],
        by_task=[_row(*_task_of(visit, root), sums) for root, *sums in _largest(visit, _ROOT, lately, measure)],
        unpriced=visit.tx.exec(unpriced).all(),
    )


@page("/departures", translatable("What has left"), section="data", order=90)
def departures(visit: Visit) -> str:
    """Show each model call that took the person's data off this machine."""
    paged = visit.paged(ledger.all_departures(visit.person))
    return visit.render("departures.html", paged=paged, tiers=TIERS, purposes=PURPOSES)


def _row(name: str, link: str, sums: Sequence[Any]) -> SpendingRow:
    tokens, read, cached, dollars = sums
    return SpendingRow(name=name, link=link, tokens=int(tokens), read=int(read), cached=int(cached), dollars=dollars)


def _largest(visit: Visit, column: Any, which: Any, measure: str) -> Sequence[Any]:
    """Return the values of a column that have cost most, each with its sums."""
    first = DOLLARS if measure == "dollars" else TOKENS
    query = Select[Any](column, *_SUMS).where(which).group_by(column).order_by(first.desc(), TOKENS.desc(), column)
    return visit.tx.connection().execute(query.limit(MOST_ROWS)).all()


def _task_of(visit: Visit, root_id: int | None) -> tuple[str, str]:
    """Return the name of the work that a turn began, and its page. One may pay for a turn that is not one's own."""
    t = visit.t
    if not root_id:
        return t("memory and other upkeep"), ""
    if not turns.of_person(visit.tx, visit.person, root_id):
        return t("Turn {number}", number=root_id), ""
    if task := tasks.of_turn(visit.tx, root_id):
        return clip(task.title, 50), f"/team/tasks/{task.id}"
    asked = visit.tx.exec(select(Step.text).filter_by(turn_id=root_id).order_by(col(Step.id)).limit(1)).first()
    return clip(asked or "", 50) or t("Turn {number}", number=root_id), f"/trace/{root_id}"
