"""The reminders app. A reminder is delivered word for word, with no model."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal
from zoneinfo import ZoneInfo

from core import colleagues, dates, outbox, people, schedule_changes, schedules
from core.dates import occurrences
from core.dates.format import say_moment, workdays_note
from core.dates.rules import RepeatRule
from core.db.database import Transaction
from core.i18n import Refusal, Translator, clip, translatable
from core.labels import Label
from core.people import Person, direct
from core.schedules import MOST_NUDGES, NUDGE_EVERY, Schedule, ScheduleState
from tools import reminder_drafts, reminder_search
from tools.api import App, Context, Effect, Number, Preview, Result, tool

if TYPE_CHECKING:
    from tools.reminder_search import Occurrence

LISTED_IN_AN_ERROR = 20
When = Annotated[str, "the person's words (tomorrow 8am; daily at 8 and 20 for 7 days), local ISO time, or RRULE"]
Which = Annotated[str, "words of its text, or its number"]


def describe(tx: Transaction, schedule: Schedule, t: Translator) -> str:
    reader = schedules.sender(tx, schedule).tz
    to = f" → {known_as(tx, schedules.receiver(tx, schedule))}" if schedule.receiver_id else ""
    return f"{'⚙️ ' * bool(schedule.job)}{timing(schedule, t, reader)}{to}: {clip(schedule.text, 200)}"


def describe_to(tx: Transaction, schedule: Schedule, reader: Person) -> str:
    """Describe a schedule to whoever set it, or to whom it was set for."""
    t = reader.t
    if schedule.person_id == reader.id:
        return describe(tx, schedule, t)
    return t(
        "{when}, from {name}: {text}",
        when=timing(schedule, t, reader.tz),
        name=known_as(tx, schedules.sender(tx, schedule)),
        text=clip(schedule.text, 200),
    )


def label_for(reader: Person, schedule: Schedule) -> Label:
    """Return the label for a text that quotes a schedule. One that another member set is in their words."""
    if schedule.person_id == reader.id:
        return schedule.label
    return Label(reader.scope, outside=schedule.outside, private=schedule.private).said_by(schedule.person_id)


def known_as(tx: Transaction, person: Person) -> str:
    """Anyone can take any name, so the @username goes with it."""
    handles = [f"({account.handle})" for account in people.accounts(tx, person) if account.username]
    return " ".join([clip(person.name, 40), *handles[:1]])


def timing(schedule: Schedule, t: Translator, reader: ZoneInfo | None = None) -> str:
    """Say when a schedule comes due. Its zone is named where it is not the reader's."""
    if schedule.cue:
        return t("on each phone notification ({which})", which=" · ".join(filter(None, schedule.cue.values())) or "*")
    when = dates.describe(schedule.rule, schedule.due, ZoneInfo(schedule.zone), t, reader)
    if not schedule.until_done:
        return when
    if schedule.ends_when_done:
        return t("{when}, until Done", when=when)
    minutes = NUDGE_EVERY.seconds // 60
    return t(
        "{when}, then every {minutes} min until Done, at most {most} times",
        when=when,
        minutes=minutes,
        most=MOST_NUDGES,
    )


async def _set(ctx: Context, when: str, draft: Callable[[Transaction], Schedule]) -> str:
    def add(tx: Transaction) -> str:
        if not (schedule := schedules.by_key(tx, ctx.key)):
            schedule = draft(tx)
            schedules.arm(tx, schedule, schedule.due)
        said = ctx.t("Reminder set for {reminder}", reminder=describe(tx, schedule, ctx.t))
        if guest := colleagues.at_account(tx, schedule.place, schedule.mention):
            said += f" → {guest.name}"
        if dates.parse(when, ctx.asked_at, ctx.person.tz, schedule.text).by_workdays:
            said += "\n" + workdays_note(schedule.due, bool(schedule.rule), ctx.t)
        return said

    return await ctx.db.run(add)


_reminder_tool = partial(tool, repeatable=True, undo=reminder_drafts.unset)


@_reminder_tool(
    effect=Effect.NOTE,
    title=translatable("Set a reminder"),
    target="text",
    inert=True,
    always_offered=True,
    keywords="alarm timer wake 闹钟 定时 叫我",
)
async def set_reminder(
    ctx: Context,
    when: When,
    text: str,
    only_me: Annotated[bool, "in a group: remind the speaker alone"] = False,
    until_done: bool = False,
) -> str:
    """Set a reminder, once or repeating. Its text is sent word for word. For someone else, find remind_person."""
    place = direct(ctx.person) if only_me else ctx.place
    return await _set(ctx, when, lambda tx: reminder_drafts.drafted(tx, ctx, place, when, text, until_done))


async def _preview_for_another(ctx: Context, who: str, when: str, text: str, until_done: bool) -> Preview:
    def look(tx: Transaction) -> Preview:
        schedule = reminder_drafts.for_another(tx, ctx, who, when, text, until_done)
        receiver = schedules.receiver(tx, schedule)
        detail = f"{timing(schedule, ctx.t, receiver.tz)}\n{text}"
        if guest := reminder_drafts.guest_named(tx, ctx, who):
            target = f"{guest.name} ({guest.handle})"
            shown = target if guest.usernames else guest.name  # an id tells a reader nothing
            return Preview(target, detail, version=schedule.mention, only_adds=True, target_name=shown)
        return Preview(known_as(tx, receiver), detail, version=receiver.scope, only_adds=True)

    return await ctx.db.run(look)


@_reminder_tool(
    effect=Effect.WRITE,
    title=translatable("Remind someone in your name"),
    target="who",
    sends_out=True,
    personal=False,
    preview=_preview_for_another,
    everyday=True,
)
async def remind_person(
    ctx: Context,
    who: Annotated[str, "a member's @username or name"],
    when: When,
    text: str,
    until_done: Annotated[bool, "send it again until they press Done"] = False,
) -> str:
    """Remind another person (a member, such as Dad or a colleague). They get the text word for word."""
    return await _set(ctx, when, lambda tx: reminder_drafts.for_another(tx, ctx, who, when, text, until_done))


_CANCEL = r"\b(cancel|stop|delete)\b.*\bremind|(取消|删|别再).*提醒"


@tool(
    effect=Effect.READ,
    title=translatable("List reminders"),
    personal=False,
    cue=r"\breminders\b|(哪些|什么)提醒|" + _CANCEL,
    everyday=True,
    keywords="alarms timers scheduled 闹钟 定时任务",
)
async def list_reminders(ctx: Context) -> Result:
    """List the person's coming reminders (also those from others), jobs and rules, each with its number."""

    def read(tx: Transaction) -> Result:
        if ctx.place.group:
            found = schedules.active(tx, ctx.person.id, ctx.place.chat_id)
        else:
            found = schedules.in_sight(tx, ctx.person.id)
        text = "\n".join(f"#{schedule.id} {describe_to(tx, schedule, ctx.person)}" for schedule in found)
        label = Label(ctx.label.scope).joined(*(label_for(ctx.person, schedule) for schedule in found))
        return Result.drawn_from(text or ctx.t("You have no reminders."), label)

    return await ctx.db.run(read)


def _own(tx: Transaction, ctx: Context, number: int) -> Schedule:
    schedule = tx.get(Schedule, number)
    if not schedule or schedule.person_id != ctx.person.id or (ctx.place.group and schedule.scope != ctx.label.scope):
        raise Refusal("You have no reminder number {number}.", number=number)
    return schedule


def _named(tx: Transaction, ctx: Context, which: str, received: bool = False) -> list[Schedule]:
    """Return the open schedules that words name. `received` adds those that others set, once they have come."""
    among = [each for each in schedules.standing(tx, ctx.person.id) if reminder_search.is_open(each)]
    if ctx.place.group:
        among = [each for each in among if each.scope == ctx.label.scope]
    own = list(among)
    if received and not ctx.place.group:
        come = [each for each in schedules.standing_for(tx, ctx.person.id) if each.status == ScheduleState.FIRED]
        among += filter(reminder_search.is_open, come)
    if found := reminder_search.matching(among, which):
        return found
    raise Refusal(
        "No reminder fits “{words}”. There are:\n{reminders}", words=clip(which, 60), reminders=_listed(tx, ctx, own)
    )


def _listed(tx: Transaction, ctx: Context, among: list[Schedule]) -> str:
    """Return the schedules as lines of an error, from which a model can choose."""
    shown = [each for each in among if each.person_id == ctx.person.id][:LISTED_IN_AN_ERROR]
    ctx.seen.extend(each.label for each in shown)
    lines = [f"#{each.id} {describe(tx, each, ctx.t)}" for each in shown]
    if len(shown) < len(among):
        lines.append(ctx.t("list_reminders shows the others."))
    return "\n".join(lines) or "–"


def _only_series(tx: Transaction, ctx: Context, found: list[Schedule]) -> Schedule:
    """Return the one reminder that these rows belong to: the repeating row, while it runs."""
    coming = [each for each in found if each.status == ScheduleState.ACTIVE] or found
    if len({each.series for each in coming}) > 1:
        raise _several(tx, ctx, coming)
    return min(coming, key=lambda each: (each.key != each.series, each.due))


def _several(tx: Transaction, ctx: Context, found: list[Schedule]) -> Refusal:
    return Refusal("Several reminders fit. Give the number of one:\n{reminders}", reminders=_listed(tx, ctx, found))


def _occurrence(tx: Transaction, ctx: Context, which: str, change: str, on: str) -> "Occurrence":
    """Return the one time that is meant. With no day, "done" is of the nearest, and the rest of the next."""
    named = _named(tx, ctx, which, received=change == "done")
    found = reminder_search.on([each for each in named if not each.cue], on, ctx.asked_at, ctx.person.tz)
    come = [each for each in found if each.has_come]
    coming = [each for each in found if not each.has_come]
    if not found:
        raise Refusal("It is not due then:\n{reminders}", reminders=_listed(tx, ctx, named))
    if change == "done" and come:
        return come[-1]
    if not on.strip() and len({each.schedule.text for each in coming}) > 1:
        raise _several(tx, ctx, named)
    if not coming:
        return come[-1]
    same_day = [each for each in coming if each.at - coming[0].at < timedelta(hours=18)]
    if on.strip() and len(same_day) > 1:
        times = ", ".join(say_moment(each.at, ctx.person.tz, ctx.t) for each in same_day[:LISTED_IN_AN_ERROR])
        if len({each.at for each in same_day}) == 1:
            raise _several(tx, ctx, named)
        raise Refusal("Several of its times fit: {times}. Give one.", times=times)
    return coming[0]


def _check_movable(ctx: Context, schedule: Schedule) -> None:
    """Refuse where a card approved the time, since a move has none."""
    if schedule.job or schedule.receiver_id or ctx.job:
        raise Refusal("That time was approved with a card. Cancel it, and set it anew.")


def _move(tx: Transaction, ctx: Context, occurrence: "Occurrence", to: str) -> str:
    schedule = occurrence.schedule
    _check_movable(ctx, schedule)
    due = occurrences.moved(occurrence.at, to, ctx.asked_at, ctx.person.tz)
    schedule_changes.remember(schedule, ctx.key)
    said = ctx.t(
        "Moved “{text}” from {was} to {when}.",
        text=clip(schedule.text, 200),
        was=say_moment(occurrence.at, ctx.person.tz, ctx.t),
        when=say_moment(due, ctx.person.tz, ctx.t),
    )
    if not schedule.rule:
        outbox.conclude(tx, schedule.about)
        schedules.arm(tx, schedule, due)
        return said
    copy = schedules.one_occurrence(schedule, ctx.key, ScheduleState.ENDED)
    schedule_changes.remember(copy, ctx.key)  # as ended, which is what Undo makes it
    schedules.arm(tx, copy, due)
    schedule_changes.leave_out(tx, schedule, occurrence.at)
    return said + _the_rest(ctx, schedule)


def _the_rest(ctx: Context, schedule: Schedule) -> str:
    if schedule.status != ScheduleState.ACTIVE:
        return ""
    return ctx.t(" The rest stay: {when}", when=timing(schedule, ctx.t, ctx.person.tz))


def _drop(tx: Transaction, ctx: Context, occurrence: "Occurrence", is_done: bool) -> str:
    schedule = occurrence.schedule
    schedule_changes.remember(schedule, ctx.key)
    if is_done and occurrence.has_come:
        schedules.mark_done(tx, schedule, ctx.person)
    else:
        outbox.conclude(tx, schedule.about)
        schedule_changes.leave_out(tx, schedule, occurrence.at)
    said = translatable("Done: “{text}”, due {when}.") if is_done else translatable("Skipped “{text}”, due {when}.")
    when = say_moment(occurrence.at, ctx.person.tz, ctx.t)
    return ctx.t(said, text=clip(schedule.text, 200), when=when) + _the_rest(ctx, schedule)


def _reschedule(tx: Transaction, ctx: Context, schedule: Schedule, to: str) -> str:
    """Give a reminder a whole new time. One that repeats keeps its end, unless another is said."""
    _check_movable(ctx, schedule)
    asked = dates.parse(to, ctx.asked_at, ctx.person.tz, schedule.text)
    if schedule.rule and not asked.rule:
        raise Refusal(
            "Give the whole repeat, as in “every day at 9am”. It is now {when}.", when=timing(schedule, ctx.t)
        )
    rule = asked.rule
    if schedule.rule and not RepeatRule.read(rule).until and (until := RepeatRule.read(schedule.rule).until):
        if until.date() < asked.first.astimezone(ctx.person.tz).date():
            raise dates.errors.never_due()
        rule = str(replace(RepeatRule.read(rule), until=datetime.combine(until, time(23, 59, 59))))
    schedule_changes.remember(schedule, ctx.key)
    schedule.rule = rule
    schedule.zone = ctx.person.zone
    schedules.arm(tx, schedule, asked.first)
    return ctx.t("Reminder set for {reminder}", reminder=describe(tx, schedule, ctx.t))


def _as_it_stands(tx: Transaction, ctx: Context, changed: list[Schedule]) -> Result:
    """Say how the changed schedules stand, for an Undo or a call that is run again after a crash."""
    coming = [each for each in changed if each.status == ScheduleState.ACTIVE]
    lines = [ctx.t("Reminder set for {reminder}", reminder=describe_to(tx, each, ctx.person)) for each in coming]
    label = Label(ctx.label.scope).joined(*(label_for(ctx.person, each) for each in coming))
    return Result.drawn_from("\n".join(lines) or ctx.t("No more of that reminder is to come."), label)


async def _change_back(ctx: Context, number: int = 0, **_: object) -> Result:
    def restore(tx: Transaction) -> Result:
        changed = schedule_changes.changed_by(tx, ctx.person.id, ctx.key)
        for schedule in changed:
            schedule_changes.undo(tx, schedule, ctx.key)
        if not changed and number:  # cancelled before changes were kept
            changed = [_own(tx, ctx, number)]
            if changed[0].status == ScheduleState.ENDED:
                schedule_changes.rearm(tx, changed[0])
        return _as_it_stands(tx, ctx, changed)

    return await ctx.db.run(restore)


@tool(
    effect=Effect.NOTE,
    title=translatable("Change a reminder"),
    target="which",
    repeatable=True,
    cue=r"\b(move|skip|postpone|snooze|took|taken)\b.*\b(remind|tonight|today|tomorrow)|(改到|推迟|跳过)|提醒.*改",
    undo=_change_back,
    everyday=True,
    keywords="postpone snooze reschedule 改到 推迟 提前 跳过 完成",
)
async def change_reminder(
    ctx: Context,
    which: Which,
    change: Literal["move", "skip", "done", "reschedule"],
    on: Annotated[str, "which of its times (tonight, Friday 8am); default the next"] = "",
    to: Annotated[str, "the new time; for reschedule, the whole repeat"] = "",
) -> Result:
    """Move, skip or mark done one time of a reminder, or reschedule all. No need to list first."""

    def apply(tx: Transaction) -> Result:
        if changed := schedule_changes.changed_by(tx, ctx.person.id, ctx.key):
            return _as_it_stands(tx, ctx, changed)
        if change == "reschedule":
            schedule = _only_series(tx, ctx, _named(tx, ctx, which))
            return Result.drawn_from(_reschedule(tx, ctx, schedule, to), schedule.label)
        occurrence = _occurrence(tx, ctx, which, change, on=on)
        said = _move(tx, ctx, occurrence, to) if change == "move" else _drop(tx, ctx, occurrence, change == "done")
        return Result.drawn_from(said, label_for(ctx.person, occurrence.schedule))

    return await ctx.db.run(apply)


def _to_cancel(tx: Transaction, ctx: Context, number: int, which: str) -> Schedule:
    """Return the schedule that is meant. In a direct chat, it may be one that another member set for the person."""
    if not number and not which.strip():
        raise Refusal("Say which reminder, by words of its text.")
    if not ctx.place.group:
        fitting = reminder_search.matching(schedules.in_sight(tx, ctx.person.id), str(number or which))
        if fitting and all(each.person_id != ctx.person.id for each in fitting):
            return _only_series(tx, ctx, fitting)
    if number:
        return _own(tx, ctx, number)
    return _only_series(tx, ctx, _named(tx, ctx, which))


async def _preview_cancel(ctx: Context, number: int, which: str) -> Preview:
    def look(tx: Transaction) -> Preview:
        changed = schedule_changes.changed_by(tx, ctx.person.id, ctx.key)
        schedule = changed[0] if changed else _to_cancel(tx, ctx, number, which)
        return Preview(describe_to(tx, schedule, ctx.person), picks=True)

    return await ctx.db.run(look)


@tool(
    effect=Effect.NOTE,
    title=translatable("Cancel a reminder"),
    repeatable=True,
    preview=_preview_cancel,
    cue=_CANCEL,
    undo=_change_back,
    everyday=True,
    keywords="alarm recurring off 停止 关掉 闹钟 定时任务",
)
async def cancel_reminder(
    ctx: Context, number: Number = 0, which: Annotated[str, "or words of its text"] = ""
) -> Result:
    """Cancel (stop, delete) a reminder, a job or a rule."""

    def end(tx: Transaction) -> Result:
        if changed := schedule_changes.changed_by(tx, ctx.person.id, ctx.key):
            schedule = changed[0]
        else:
            schedule = _to_cancel(tx, ctx, number, which)
            reminder_drafts.cancel(tx, schedule, ctx.key)
            if schedule.person_id != ctx.person.id:
                schedules.tell_sender(tx, schedule, translatable("{name} cancelled your reminder: {text}"))
        said = ctx.t("Cancelled the reminder for {reminder}", reminder=describe_to(tx, schedule, ctx.person))
        return Result.drawn_from(said, label_for(ctx.person, schedule))

    return await ctx.db.run(end)


APP = App(
    "reminders",
    translatable("Reminders"),
    [set_reminder, remind_person, list_reminders, change_reminder, cancel_reminder],
    entities=[translatable("reminders")],
    echoes=True,
)
