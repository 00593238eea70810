"""The tools that keep and share lessons."""

from dataclasses import replace
from typing import Annotated

from core.texts import mark
from memory import lessons
from memory.lessons import EVERYONE, Lesson, Severity
from tools.spec import Context, Effect, Preview, tool

CORRECTION = (
    r"\b(no|not|wrong|don.?t|never|always|stop|instead|should\w*|next time|from now on|lesson|mistake)\b"
    r"|不|别|错|应该|下次|以后|教训"
)
About = Annotated[str, "a tool's name, or a topic in a word or two"]


def _draft(ctx: Context, scope: str, text: str, about: str, severity: Severity = Severity.NORMAL) -> Lesson:
    label = replace(ctx.place.label(ctx.person).joined(ctx.label), scope=scope)
    return lessons.draft(ctx.person, label, text, about, severity=severity)


async def _unlearn(ctx: Context, text: str, **_: object) -> str:
    await ctx.db.run(lessons.drop, ctx.person.id, ctx.label.scope, text)
    return ctx.t("Undone: that lesson is gone.")


@tool(effect=Effect.NOTE, title=mark("Keep a lesson"), target="text", repeatable=True, undo=_unlearn, cue=CORRECTION)
async def keep_lesson(ctx: Context, text: str, about: About, grave: bool = False) -> str:
    """When the person corrects you, keep the rule for next time. share_lesson tells everyone."""
    draft = _draft(ctx, ctx.label.scope, text, about, Severity.HIGH if grave else Severity.NORMAL)
    return ctx.t("Lesson kept: {text}", text=(await ctx.db.run(lessons.keep, draft)).text)


async def _preview_share(ctx: Context, text: str, about: str) -> Preview:
    lesson = _draft(ctx, EVERYONE, text, about)
    return Preview(lesson.about, lesson.text)


@tool(effect=Effect.IRREVERSIBLE, title=mark("Share a lesson with everyone"), repeatable=True, preview=_preview_share)
async def share_lesson(ctx: Context, text: str, about: About) -> str:
    """Share a lesson with the agents of everyone who uses this bot."""
    own = [
        lesson for lesson in await ctx.db.run(lessons.in_force, ctx.person.id, ctx.label.scope) if lesson.text == text
    ]
    await ctx.db.run(lessons.keep, _draft(ctx, EVERYONE, text, about, own[0].severity if own else Severity.NORMAL))
    return ctx.t("Shared with everyone. /lessons takes it back.")


TOOLS = keep_lesson, share_lesson
