"""The tool behind /forget, which the agent calls too when it is asked in words."""

from typing import Annotated

from sqlmodel import col, select

from agent.forgetting import erasing, reach
from agent.forgetting.reach import Reach
from agent.turns import Step
from core.database import Transaction
from core.labels import Labelled
from core.schedules import Schedule
from core.texts import Translator, clip, mark
from memory import apps
from memory.episodes import Episode
from memory.facts.graph import Fact
from memory.lessons import Lesson
from tools.spec import App, Context, Effect, Preview, tool

SAMPLES = 6
KINDS: dict[type[Labelled], str] = {
    Step: mark("Messages and answers: {count}"),
    Episode: mark("Episodes and insights: {count}"),
    Fact: mark("Facts: {count}"),
    Lesson: mark("Lessons: {count}"),
    Schedule: mark("Reminders, which are cancelled: {count}"),
}


def what_stays(t: Translator) -> str:
    return t("What stays: your files and their bin, backups, the chat platform's copy, and what a model was sent.")


async def _preview(ctx: Context, words: str) -> Preview:
    def look(tx: Transaction) -> str:
        found, t = reach.of_words(tx, ctx.person, reach.holding(words)), ctx.t
        counts = [t(line, count=len(found.of(table))) for table, line in KINDS.items() if found.of(table)]
        also = t("So do the summaries, tool results, cards and audit details that hold these words or rest on them.")
        return "\n".join([t("These go for good:"), *counts, *_samples(tx, found, ctx), also, what_stays(t)])

    return Preview(words, await ctx.db.run(look), private=True)


def _samples(tx: Transaction, found: Reach, ctx: Context) -> list[str]:
    these = col(Episode.id).in_(found.of(Episode)[:500]), Episode.app != apps.FACT
    summaries = tx.exec(
        select(Episode.summary).where(*these, Episode.scope == ctx.person.scope).order_by(col(Episode.id))
    )
    return [f"· {clip(summary, 50)}" for summary in list(dict.fromkeys(summaries))[:SAMPLES]]


async def _happened(ctx: Context, words: str) -> bool:
    return await ctx.db.run(erasing.is_done, ctx.key)


@tool(effect=Effect.IRREVERSIBLE, title=mark("Forget"), preview=_preview, happened=_happened, seconds=600, core=True)
async def forget(ctx: Context, words: Annotated[str, "a few words exactly as they were said"]) -> str:
    """Erase for good every message, note and fact that holds some words, when the person asks you to forget."""
    test = reach.holding(words)
    await ctx.db.run(lambda tx: erasing.forget(tx, ctx.person, ctx.key, reach.of_words(tx, ctx.person, test), test))
    return ctx.t("Forgotten.")


APP = App("forgetting", mark("Forget"), [forget], blockable=False)
