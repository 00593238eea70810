"""Drafting a reminder for oneself or another, and taking it back, for every app that sets one."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from core import colleagues, dates, job_memory, preferences, schedule_changes, schedules
from core.db.database import Transaction
from core.i18n import Refusal, clip
from core.people import Person, Place, placed
from core.preferences import Muted
from core.schedules import Schedule, ScheduleState
from tools.api import Context

if TYPE_CHECKING:
    from core.colleagues import Colleague

MOST = 500
LONGEST = 3000


def drafted(tx: Transaction, ctx: Context, place: Place, when: str, text: str, until_done: bool) -> Schedule:
    """Return a reminder that is checked and not yet stored."""
    if not 0 < len(text.strip()) <= LONGEST:
        raise Refusal("A reminder needs a text, of at most {most} characters.", most=LONGEST)
    if len(schedules.active(tx, ctx.person.id)) >= MOST:
        raise Refusal("You have {most} reminders, which is the limit. Cancel some in /reminders.", most=MOST)
    asked = dates.parse(when, ctx.asked_at, ctx.person.tz, text)
    if ctx.job and asked.rule:
        raise Refusal("This job repeats already, so it sets nothing that repeats. Just give the message.")
    columns = placed(ctx.person, place) | replace(ctx.label, scope=place.scope(ctx.person)).columns()
    return Schedule(
        key=ctx.key, text=text, rule=asked.rule, zone=ctx.person.zone, due=asked.first, until_done=until_done, **columns
    )


def other_member(tx: Transaction, ctx: Context, who: str) -> Person:
    """Return the member whom a model names. Its error tells the model to ask."""
    try:
        return colleagues.member(tx, ctx.person, ctx.place, who)
    except Refusal as refusal:
        raise Refusal("{reason} Ask who is meant, and do not guess.", reason=refusal.told(ctx.t)) from None


def guest_named(tx: Transaction, ctx: Context, who: str) -> "Colleague | None":
    """Return who is named, if they are in this group and are no member. Only a mention here can reach them."""
    with suppress(Refusal):  # `other_member` says what is wrong
        named = colleagues.one(tx, ctx.person, ctx.place, who)
        if not named.member:
            return colleagues.at_account(tx, ctx.place, *named.accounts.values())
    return None


def for_another(tx: Transaction, ctx: Context, who: str, when: str, text: str, until_done: bool) -> Schedule:
    """Draft a reminder for someone other than the speaker."""
    if guest := guest_named(tx, ctx, who):
        schedule = drafted(tx, ctx, ctx.place, when, text, until_done)
        [schedule.mention] = guest.accounts.values()
        return schedule
    receiver = other_member(tx, ctx, who)
    if receiver.id == ctx.person.id:
        raise Refusal("That is the speaker. Use set_reminder.")
    if preferences.is_muted(tx, receiver.id, ctx.person.id, Muted.REMINDERS):
        raise Refusal("{name} does not take reminders from you.", name=clip(receiver.name, 40))
    schedule = drafted(tx, ctx, ctx.place, when, text, until_done)
    schedule.receiver_id = receiver.id
    return schedule


def for_colleague(tx: Transaction, ctx: Context, who: "Colleague", text: str) -> Schedule:
    """Draft a reminder for anyone who can be reached, the speaker included. The caller sets when it is due."""
    if who.member and who.member.id == ctx.person.id:
        return drafted(tx, ctx, ctx.place, "in 1 minute", text, until_done=False)
    return for_another(tx, ctx, who.handle, "in 1 minute", text, until_done=False)


def cancel(tx: Transaction, schedule: Schedule, key: str) -> None:
    """End a schedule. With a whole series go those of its times that were moved or snoozed."""
    others = schedules.of_series(tx, schedule.series) if schedule.key == schedule.series else []
    coming = [each for each in others if each is not schedule and each.status == ScheduleState.ACTIVE]
    for each in schedule, *coming:
        schedule_changes.remember(each, key)
        schedules.end(each)
    job_memory.drop(tx, schedule.key)
    schedules.stop_nudging(tx, schedule.series)


async def unset(ctx: Context, **_: object) -> str:
    """Undo the call that set a reminder or a job."""

    def end(tx: Transaction) -> None:
        if schedule := schedules.by_key(tx, ctx.key):
            cancel(tx, schedule, f"undo:{ctx.key}")

    await ctx.db.run(end)
    return ctx.t("Undone: that is cancelled.")
