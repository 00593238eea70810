"""The tool that gives people tasks. Where a platform has no tasks, each owner gets a reminder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, ConfigDict, Field

from core import people, schedules
from core.channel import PlatformTask, TaskBoard
from core.clock import now
from core.db.database import Transaction
from core.i18n import ArgumentError, Refusal, clip, translatable
from core.people import Chat
from core.schedules import Schedule
from tools import platform_tasks, reminder_drafts
from tools.api import Context, Effect, OutcomeUnknown, Preview, Result, tool
from tools.apps.assignments import store
from tools.apps.assignments.lookups import board_of, find_owners, read_due
from tools.apps.assignments.store import AssignedTask

if TYPE_CHECKING:
    from core.colleagues import Colleague

MOST_TASKS = 20  # on one card
KEY_HOLDS = timedelta(minutes=4)  # Feishu knows a repeated request for five
REMINDED_AT = time(9)
_CUE = (
    r"\b(assign\w*|action items?|minutes of|(the|these|meeting) minutes)\b|纪要|会议记录|分工|指派|[派建成个].{0,6}任务"
)


class TaskDraft(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    title: str = Field(min_length=1, max_length=300)
    owner: str = Field(description="names or @mentions, or me")
    due: str = Field(default="", description="ISO date or time, if one was said")


@dataclass(frozen=True)
class _Plan:
    """A draft, with its people and its date as they were read."""

    title: str
    owners: "Sequence[Colleague]"
    due: date | None

    def line(self, ctx: Context) -> str:
        return (
            f"{self.title} → {', '.join(each.name for each in self.owners)} · {platform_tasks.say_due(ctx, self.due)}"
        )


def _platform(tx: Transaction, ctx: Context) -> str:
    return tx.fetch(Chat, ctx.place.chat_id).channel


def _plans(tx: Transaction, ctx: Context, drafts: Sequence[TaskDraft]) -> list[_Plan]:
    """Read every draft. One error names all that is wrong, so that the person is asked once."""
    plans = []
    faults = []
    for draft in drafts:
        title = clip(draft.title, 300)
        try:
            plans.append(_Plan(title, find_owners(tx, ctx, draft.owner, _platform(tx, ctx)), read_due(ctx, draft.due)))
        except Refusal as refusal:
            faults.append(f"“{clip(title, 40)}”: {refusal.told(ctx.t)}")
    if faults:
        raise ArgumentError("{reason}\nNo task was made. Ask about these, and do not guess.", reason="\n".join(faults))
    return plans


def _part(ctx: Context, *numbers: int) -> Context:
    """Return the context for one of the things that an action makes, which has a key of its own."""
    return replace(ctx, key=":".join([ctx.key, *map(str, numbers)]))


def _reminder_time(ctx: Context, due: date | None) -> datetime:
    """Return the due time, the morning of the due day, or now."""
    if due and not isinstance(due, datetime):
        due = datetime.combine(due, REMINDED_AT, ctx.person.tz)
    return max(due, ctx.asked_at) if isinstance(due, datetime) else ctx.asked_at


def _reminders(tx: Transaction, ctx: Context, plans: Sequence[_Plan]) -> list[Schedule]:
    drafted: list[Schedule] = []
    for plan in plans:
        text = (
            ctx.t("{task} (due {due})", task=plan.title, due=platform_tasks.say_due(ctx, plan.due))
            if plan.due
            else plan.title
        )
        for owner in plan.owners:
            schedule = reminder_drafts.for_colleague(tx, _part(ctx, len(drafted)), owner, text)
            schedule.due = _reminder_time(ctx, plan.due)
            drafted.append(schedule)
    return drafted


async def _preview_assign(ctx: Context, tasks: Sequence[TaskDraft]) -> Preview:
    def look(tx: Transaction) -> Preview:
        plans = _plans(tx, ctx, tasks)
        lines = [f"{number}. {plan.line(ctx)}" for number, plan in enumerate(plans, 1)]
        title = ctx.t("Create Feishu tasks")
        if not platform_tasks.of_platform(ctx, _platform(tx, ctx)):
            _reminders(tx, ctx, plans)  # it refuses for someone who cannot be reminded
            title = ctx.t("Remind people of their tasks")
            lines.append(
                ctx.t("Each is reminded when it is due: at 09:00 if it has no time, and now if it has no date.")
            )
        owners = {each.handle: each.name for plan in plans for each in plan.owners}
        version = str([([each.handle for each in plan.owners], str(plan.due)) for plan in plans])
        return Preview(", ".join(owners.values()), "\n".join(lines), version, title=title, leaves=True, only_adds=True)

    return await ctx.db.run(look)


async def _unassign(ctx: Context, **_: object) -> str:
    for number in range(MOST_TASKS):
        row = await ctx.db.run(store.by_key, _part(ctx, number).key)
        if row and row.task:
            await platform_tasks.tried(partial(board_of(ctx, row).delete, row.task))
        if row:
            await ctx.db.run(store.note, row.id, None)
    number = 0
    while await ctx.db.run(schedules.by_key, _part(ctx, number).key):
        await reminder_drafts.unset(_part(ctx, number))
        number += 1
    return ctx.t("Undone: those tasks are gone.")


@tool(
    effect=Effect.WRITE,
    title=translatable("Give people tasks"),
    sends_out=True,
    personal=False,
    preview=_preview_assign,
    seconds=180,
    repeatable=True,
    undo=_unassign,
    cue=_CUE,
    keywords="todo deadline owner feishu lark meeting 飞书 任务 待办 负责人 截止 行动项",
)
async def assign_tasks(
    ctx: Context, tasks: Annotated[list[TaskDraft], Field(min_length=1, max_length=MOST_TASKS)]
) -> Result:
    """Give people tasks with owners and due dates, as from meeting minutes. Put all in one call.
    On Feishu they become Feishu Tasks; elsewhere, reminders for the owners."""
    plans = await ctx.db.run(_plans, ctx, tasks)
    platform = await ctx.db.run(_platform, ctx)
    tasks_there = platform_tasks.of_platform(ctx, platform)
    if not tasks_there:
        return await ctx.db.run(_remind, ctx, plans)
    lines: list[str] = []
    for number, plan in enumerate(plans):
        try:
            made = await _create(_part(ctx, number), tasks_there, platform, plan)
        except (Refusal, OutcomeUnknown) as trouble:
            if not lines:
                raise
            return _cut_short(ctx, lines, plans[number:], trouble)
        lines.append(f"#{made} {plan.line(ctx)}")
    return Result("\n".join([ctx.t("These are now in Feishu Tasks:"), *lines]))


def _cut_short(ctx: Context, made: list[str], rest: Sequence[_Plan], trouble: Refusal | OutcomeUnknown) -> Result:
    """Return the result of a call that made only its first tasks. Code names the others under the reply."""
    doubts = []
    if isinstance(trouble, OutcomeUnknown):
        doubts.append(ctx.t("Feishu did not say whether it made this task: {task}", task=rest[0].title))
        rest = rest[1:]
    if rest:
        doubts.append(ctx.t("These tasks were not made: {tasks}", tasks=", ".join(clip(p.title, 30) for p in rest)))
    reason = trouble.told(ctx.t) if isinstance(trouble, Refusal) else str(trouble)
    text = "\n".join([ctx.t("These are now in Feishu Tasks:"), *made, *doubts, reason])
    return Result(text, outside=True, doubts={ctx.key: doubts})


def _remind(tx: Transaction, ctx: Context, plans: Sequence[_Plan]) -> Result:
    if not schedules.by_key(tx, _part(ctx, 0).key):
        for schedule in _reminders(tx, ctx, plans):
            schedules.arm(tx, schedule, schedule.due)
    heading = ctx.t("This platform has no tasks, so each owner gets a reminder:")
    return Result("\n".join([heading, *(plan.line(ctx) for plan in plans)]))


async def _create(ctx: Context, tasks: TaskBoard, platform: str, plan: _Plan) -> int:
    """Make one task, at most once, and return its number. Whoever asked follows it, and so sees it on the platform."""

    def begin(tx: Transaction) -> AssignedTask:
        group = ctx.place.chat_id if ctx.place.group else None
        row = AssignedTask(person_id=ctx.person.id, key=ctx.key, channel=platform, group_id=group)
        return store.by_key(tx, ctx.key) or tx.insert(row)

    row = await ctx.db.run(begin)
    if row.task:
        return row.id
    if now() - row.at > KEY_HOLDS:
        raise OutcomeUnknown(ctx.t("Feishu did not say whether it made this task: {task}", task=plan.title))
    owners = {each.accounts[platform]: each.name for each in plan.owners}
    accounts = await ctx.db.run(people.accounts, ctx.person)
    followers = [each.address for each in accounts if each.channel == platform and each.address not in owners]
    note = ctx.t("Assigned by {name}", name=ctx.person.name)
    try:
        made = await platform_tasks.tried(
            partial(tasks.create, PlatformTask(plan.title, owners, plan.due), note, followers, ctx.key)
        )
    except Refusal:
        await ctx.db.run(store.note, row.id, None)
        raise
    await ctx.db.run(store.note, row.id, made)
    return row.id
