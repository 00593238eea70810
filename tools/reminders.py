"""The reminders app. A reminder is delivered word for word, with no model."""

from dataclasses import replace
from typing import Annotated
from zoneinfo import ZoneInfo

from core import schedules
from core import when as times
from core.clock import now
from core.database import Transaction
from core.labels import Label
from core.people import direct, placed
from core.schedules import Schedule, Status
from core.texts import Refusal, Translator, clip, mark
from tools.spec import App, Context, Effect, Preview, Result, tool

MOST, LONGEST = 500, 3000


def describe(schedule: Schedule, t: Translator) -> str:
    return f"{times.describe(schedule.rule, schedule.due, ZoneInfo(schedule.zone), t)}: {clip(schedule.text, 200)}"


async def _unset(ctx: Context, **_: object) -> str:
    def end(tx: Transaction) -> None:
        if schedule := schedules.by_key(tx, ctx.key):
            schedule.status = Status.ENDED

    await ctx.db.run(end)
    return ctx.t("Undone: that reminder is cancelled.")


@tool(
    effect=Effect.NOTE, title=mark("Set a reminder"), target="text", inert=True, repeatable=True, undo=_unset, core=True
)
async def set_reminder(
    ctx: Context,
    when: Annotated[str, "the person's own words (tomorrow 8am, every weekday at 9), or local ISO time"],
    text: str,
    only_me: Annotated[bool, "in a group: remind the speaker alone"] = False,
) -> str:
    """Set a reminder, once or repeating. Its text is sent word for word."""
    if not 0 < len(text.strip()) <= LONGEST:
        raise Refusal("A reminder needs a text, of at most {most} characters.", most=LONGEST)
    place = direct(ctx.person) if only_me else ctx.place
    label = replace(ctx.label, scope=place.scope(ctx.person))

    def add(tx: Transaction) -> Schedule:
        if len(schedules.active(tx, ctx.person.id)) >= MOST:
            raise Refusal("You have {most} reminders, which is the limit. Cancel some in /reminders.", most=MOST)
        asked = times.parse(when, ctx.asked_at, ctx.person.tz, text)
        columns = placed(ctx.person, place) | label.columns()
        schedule = Schedule(key=ctx.key, text=text, rule=asked.rule, zone=ctx.person.zone, due=asked.first, **columns)
        schedules.arm(tx, schedule, asked.first)
        return schedule

    schedule = await ctx.db.run(lambda tx: schedules.by_key(tx, ctx.key) or add(tx))
    return ctx.t("Reminder set for {reminder}", reminder=describe(schedule, ctx.t))


@tool(effect=Effect.READ, title=mark("List reminders"), personal=False)
async def list_reminders(ctx: Context) -> Result:
    """List the person's coming reminders, each with its number."""
    found = await ctx.db.run(schedules.active, ctx.person.id, ctx.place.chat_id if ctx.place.group else None)
    text = "\n".join(f"#{schedule.id} {describe(schedule, ctx.t)}" for schedule in found)
    label = Label(ctx.label.scope).joined(*(schedule.label for schedule in found))
    return Result.drawn_from(text or ctx.t("You have no reminders."), label)


def _own(tx: Transaction, ctx: Context, number: int) -> Schedule:
    schedule = tx.get(Schedule, number) if 0 < number < 2**63 else None
    if not schedule or schedule.person_id != ctx.person.id or (ctx.place.group and schedule.scope != ctx.label.scope):
        raise Refusal("You have no reminder number {number}.", number=number)
    return schedule


async def _preview_cancel(ctx: Context, number: int) -> Preview:
    return Preview(describe(await ctx.db.run(_own, ctx, number), ctx.t))


async def _restore(ctx: Context, number: int) -> str:
    def restore(tx: Transaction) -> Schedule:
        schedule = _own(tx, ctx, number)
        missed = schedule.rule and schedule.due <= now()
        later = times.following(schedule.rule, schedule.due, now(), ZoneInfo(schedule.zone)) if missed else None
        schedules.arm(tx, schedule, later or schedule.due)
        return schedule

    return ctx.t("Reminder set for {reminder}", reminder=describe(await ctx.db.run(restore), ctx.t))


@tool(effect=Effect.NOTE, title=mark("Cancel a reminder"), repeatable=True, preview=_preview_cancel, undo=_restore)
async def cancel_reminder(ctx: Context, number: Annotated[int, "from list_reminders"]) -> Result:
    """Cancel (stop, delete) a reminder."""

    def end(tx: Transaction) -> Schedule:
        schedule = _own(tx, ctx, number)
        schedule.status = Status.ENDED
        return schedule

    ended = await ctx.db.run(end)
    return Result.drawn_from(
        ctx.t("Cancelled the reminder for {reminder}", reminder=describe(ended, ctx.t)), ended.label
    )


APP = App("reminders", mark("Reminders"), [set_reminder, list_reminders, cancel_reminder])
