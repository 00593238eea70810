"""What a person's models have cost, by day and by task."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from sqlmodel import col, func, select

from core import isolation
from core.db.database import Transaction
from core.i18n import Translator, clip, translatable
from core.messages import Document
from core.people import Person
from models import ledger
from models.ledger import DOLLARS, TOKENS, ModelCall, Sum
from tools.api import Context, Effect, tool
from tools.storage import access

DAYS, TASKS, PEOPLE = 14, 5, 20


@dataclass(frozen=True)
class Day:
    day: date
    cloud: Sum
    local: Sum


@tool(
    effect=Effect.READ,
    title=translatable("Show usage"),
    internal=True,
    seconds=30,
)
async def show_usage(ctx: Context) -> str:
    """For /usage."""
    from tools import charts

    t, days = ctx.t, await ctx.db.read(_days, ctx.person)
    if not any(day.cloud.tokens or day.local.tokens for day in days):
        return "\n".join(
            [t("No model has worked for you in {days} days.", days=DAYS), *await ctx.db.read(_everyone, ctx.person)]
        )
    series = {t("cloud"): [day.cloud.tokens for day in days], t("local"): [day.local.tokens for day in days]}
    labels = [day.day.isoformat() for day in days]
    child = isolation.Isolated(ctx.person.scope, 20)
    picture = await child.run(charts.draw, "bar", labels, series, t("Tokens by day"), t)
    await access.send(ctx, Document(name="usage.png", data=picture, picture=True))
    return "\n".join(await ctx.db.read(_lines, ctx.person, days))


def _days(tx: Transaction, person: Person) -> list[Day]:
    today, sums = ledger.midnight(person).astimezone(person.tz).date(), defaultdict[tuple[date, bool], Sum](Sum)
    calls = select(ModelCall.at, ModelCall.tier, ModelCall.tokens_in + ModelCall.tokens_out, ModelCall.dollars)
    for at, tier, tokens, dollars in tx.exec(calls.where(*_lately(person))):
        sums[at.astimezone(person.tz).date(), tier == "cloud"] += Sum(tokens, dollars or 0)
    return [
        Day(day, sums[day, True], sums[day, False])
        for day in (today - timedelta(back) for back in reversed(range(DAYS)))
    ]


def _lately(person: Person) -> list[Any]:
    return [ModelCall.person_id == person.id, ModelCall.at >= ledger.midnight(person) - timedelta(DAYS - 1)]


def _lines(tx: Transaction, person: Person, days: list[Day]) -> list[str]:
    t, budget, own = person.t, tx.settings.budget, _lately(person)
    spans = {t("Today"): days[-1:], t("{days} days", days=DAYS): days}
    lines = [
        t(
            "{span}: {cloud} in the cloud, {local} local",
            span=name,
            cloud=_told(sum((day.cloud for day in span), Sum()), t),
            local=_told(sum((day.local for day in span), Sum()), t),
        )
        for name, span in spans.items()
    ]
    caps = [t("{count} tokens", count=f"{budget.tokens_per_day:,}")] if budget.tokens_per_day is not None else []
    caps += [f"${budget.dollars_per_day:g}"] if budget.dollars_per_day is not None else []
    lines += [t("Daily cap in the cloud: {caps}", caps=", ".join(caps))] if caps else []
    if cached := tx.exec(select(func.sum(ModelCall.tokens_cached)).where(*own)).one():
        lines.append(t("Read from providers' caches: {count} tokens", count=f"{cached:,}"))
    if unpriced := tx.exec(select(ModelCall.model).where(*own, col(ModelCall.dollars).is_(None)).distinct()).all():
        lines.append(t("No price is known for {models}, so the money leaves it out.", models=", ".join(unpriced)))
    tasks = select(ModelCall.root_id, TOKENS, DOLLARS).where(*own).group_by(col(ModelCall.root_id))
    lines += ["", t("The costliest tasks:")]
    for root, tokens, dollars in tx.exec(tasks.order_by(DOLLARS.desc(), TOKENS.desc()).limit(TASKS)):
        lines.append(
            f"{f'/trace {root}' if root else t('memory and other upkeep')}: {_told(Sum(tokens, dollars or 0), t)}"
        )
    return [*lines, *_everyone(tx, person)]


def _everyone(tx: Transaction, person: Person) -> list[str]:
    """The owner sees each member's totals, and nothing of their tasks."""
    if not person.is_owner:
        return []
    totals = select(Person.name, TOKENS, DOLLARS).join(ModelCall).where(_lately(person)[1]).group_by(col(Person.id))
    rows = tx.exec(totals.order_by(DOLLARS.desc(), TOKENS.desc()).limit(PEOPLE)).all()
    lines = [f"{clip(name, 40)}: {_told(Sum(tokens, dollars or 0), person.t)}" for name, tokens, dollars in rows]
    return ["", person.t("Everyone, in {days} days:", days=DAYS), *lines] if lines else []


def _told(spent: Sum, t: Translator) -> str:
    return t("{count} tokens", count=f"{spent.tokens:,}") + (f" (${spent.dollars:.4f})" if spent.dollars else "")
