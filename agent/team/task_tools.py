"""The tools for tasks in words: collecting answers, giving one, asking how work is going, and using a result."""

import json
import math
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from functools import partial
from typing import Annotated, Any

from pydantic import Field
from sqlmodel import bindparam, col, or_, select

from agent.team import collection, questions, results, runner, tasks, workflow_runs
from agent.team.tasks import Stage, Task, TaskState
from agent.team.types import COLLECT, EVERYONE, LONGEST_ANSWER, LONGEST_COLLECTION, LONGEST_WAIT
from agent.team.workflow_runs import Order, OwnAnswer
from core import colleagues, spaces
from core import dates as times
from core.clock import now
from core.dates.fields import END_OF_WORK
from core.dates.format import say_minute
from core.db.database import Transaction
from core.db.prepared import Prepared
from core.i18n import ArgumentError, clip, translatable
from core.labels import Label, ids_in
from core.people import FIRST_AGENT, Person, Place
from privacy import rules
from tools.api import LOOKING_ONLY, UNATTENDED, Context, Effect, Number, Preview, Result, tool

RECENT = timedelta(days=3)  # for so long after its end, a task's tools are offered unasked
MOST_TOLD = 8  # tasks in one answer
Which = Annotated[Number, "its number, if there are several"]
ASKS_PROGRESS = (
    r"how(?: is|'s| are) (?:it|the .{1,30}|things) (?:going|coming)|^(?:any )?(?:progress|status)\W*$|"
    r"who (?:has|hasn't|has not|is still|is yet).{0,12}(?:answer|repl|missing)|"
    r"(?:进展|进度|收得|收的|做得|写得)(?:如何|怎么?样|咋样)|^(?:进展|进度)\W*$|还[差有剩]谁|谁还?没[交回填写报]|收齐了[吗没]"
)
_ANY_RECENT = Prepared(
    select(Task.id).where(or_(col(Task.ended).is_(None), col(Task.ended) > bindparam("since"))).limit(1)
)
_note_tool = partial(tool, effect=Effect.NOTE, personal=False, inert=True, repeatable=True, withheld_from=UNATTENDED)


def visible(tx: Transaction, person: Person, place: Place) -> Sequence[Task]:
    """Return the tasks that a person may be told of here, those under way first, then the newest.

    In a group, those are the group's. In a direct chat, they are the person's own and their groups'.
    """
    if place.group:
        entitled: Any = Task.chat_id == place.chat_id
    else:
        groups = ids_in([space.scope for space in spaces.of_person(tx, person)], "group")
        entitled = or_(Task.person_id == person.id, col(Task.chat_id).in_(groups))
    query = select(Task).where(entitled).order_by(col(Task.ended).is_not(None), col(Task.id).desc())
    return tx.exec(query.limit(100)).all()


def due_tools(tx: Transaction, person: Person, place: Place) -> list[str]:
    """Return the tools that the state of a person's tasks calls for, whatever their next words are."""
    if not _ANY_RECENT.first(tx, since=now() - RECENT):
        return []
    due = [answer_question.name] if _questions_here(tx, person, place) else []
    for task in visible(tx, person, place):
        if not task.ended:
            due.append(task_progress.name)
            if task.person_id == person.id and collection.open_in(tx, task):
                due.append(close_collection.name)
        elif results.exists(task) and now() - task.ended < RECENT:
            due += [task_progress.name, save_result.name]
            if task.person_id == person.id:
                due.append(edit_result.name)
    return due


def _one(fitting: Sequence[Task], number: int, *, or_newest: bool = False) -> Task:
    """Return the task with this number, or with none the only one that fits."""
    found = [task for task in fitting if number in (0, task.id)]
    if not found:
        raise ArgumentError("No task here fits that. task_progress lists them.")
    if len(found) > 1 and not or_newest:
        raise ArgumentError("Several tasks fit. Give the number of one: {numbers}", numbers=[task.id for task in found])
    return found[0]


def _deadline(ctx: Context, until: str) -> datetime:
    """Return when a collection ends. A day alone means the end of its work, or its last minute once that has passed."""
    if not until.strip():
        return now() + LONGEST_WAIT
    due = times.deadline(until, ctx.asked_at, ctx.person.tz)
    if isinstance(due, datetime):
        return due
    end_of_work = datetime.combine(due, time(END_OF_WORK), ctx.person.tz)
    return end_of_work if end_of_work > ctx.asked_at else end_of_work.replace(hour=23, minute=59)


def _order(
    tx: Transaction, ctx: Context, *, title: str, question: str, people: str, summary: str, draft: bool, until: str
) -> tuple[Order, datetime]:
    """Return the order for a collection, and its deadline."""
    workflow_runs.refuse_off_record(tx, ctx)
    due = _deadline(ctx, until)
    wait = due - now()
    if not timedelta(minutes=1) <= wait <= LONGEST_COLLECTION:
        raise ArgumentError("Answers can be awaited for a minute at least, and 14 days at most.")
    seconds = math.ceil(wait.total_seconds())
    asking = {"ask": EVERYONE, "prompt": "{question}", "draft": draft, "deadline": f"{seconds}s"}
    stages: dict[str, Any] = {"answers": asking}
    if summary.strip():
        prompt = ctx.t("Sum up the answers. Add nothing that nobody said.") + " {summary}"
        stages["merge"] = {"role": FIRST_AGENT, "needs": ["answers"], "prompt": prompt}
    order = Order(
        key=ctx.key,
        name=COLLECT,
        title=title,
        text=json.dumps({"inputs": ["question", "summary"], "stages": stages}, ensure_ascii=False),
        inputs={"question": question, "summary": summary},
        rights=workflow_runs.limited_rights(tx, ctx),
    )
    order.add_people("answers", colleagues.find(tx, ctx.person, ctx.place, people or EVERYONE))
    return order, due


async def _preview_collection(ctx: Context, own_answer: str, **arguments: Any) -> Preview:
    """Show the question, who gets it and until when. A model worded it, and it goes out in the lead's name."""

    def look(tx: Transaction) -> Preview:
        order, due = _order(tx, ctx, **arguments)
        names = order.names(tx, "answers", ctx.t)
        when = say_minute(due, ctx.person.tz, ctx.t)
        waiting = ctx.t("Asks {names}, and waits until {when}.", names=names, when=when)
        paragraphs = [arguments["question"], waiting, *workflow_runs.own_answer_lines(ctx, order, own_answer)]
        return Preview(order.title, "\n\n".join(paragraphs), version=names, leaves=True, only_adds=True)

    return await ctx.db.run(look)


async def _cancel_collection(ctx: Context, **_: Any) -> str:
    def cancel(tx: Transaction) -> None:
        for task in tasks.under_way(tx, Task.key == ctx.key):
            runner.close(tx, task, TaskState.CANCELLED)

    await ctx.db.run(cancel)
    return ctx.t("Stopped.")


@tool(
    effect=Effect.WRITE,
    title=translatable("Collect answers"),
    target="title",
    personal=False,
    repeatable=True,
    preview=_preview_collection,
    undo=_cancel_collection,
    in_groups=True,
    withheld_from=UNATTENDED,
    cue=r"\bcollect\b|weekly report|ask (everyone|everybody|the team)|who can (come|make)|[周日月]报|收一下|收集|接龙|"
    r"问.{0,2}大家|统计.{0,4}(大家|谁)",
    keywords="poll survey gather everyone weekly report orders attendance 周报 收集 统计 接龙 报名 点餐 大家",
)
async def collect_answers(
    ctx: Context,
    title: Annotated[str, Field(min_length=1, max_length=60), "such as Weekly report"],
    question: Annotated[str, Field(min_length=1, max_length=2000), "as each person will read it"],
    people: Annotated[str, "names; else everyone in the group"] = "",
    summary: Annotated[str, Field(max_length=2000), "how to merge the answers; else they are listed"] = "",
    draft: Annotated[bool, "for reports: the others' agents draft their answers"] = False,
    own_answer: OwnAnswer = "",
    until: Annotated[str, "the deadline, if one was said"] = "",
) -> str:
    """Collect an answer from each of several people: weekly reports, lunch orders, who can come. It mentions them,
    reminds them once, and posts the result by itself."""

    def start(tx: Transaction) -> str:
        order, _ = _order(
            tx, ctx, title=title, question=question, people=people, summary=summary, draft=draft, until=until
        )
        label = rules.judged(tx, ctx.place.label(ctx.person).joined(ctx.label), question)
        task = workflow_runs.start_now(tx, ctx, order, label, own_answer)
        return ctx.t("Task {number} asks {names}.", number=task.id, names=order.names(tx, "answers", ctx.t))

    return await ctx.db.run(start)


def _questions_here(tx: Transaction, person: Person, place: Place) -> list[tuple[Task, Stage]]:
    asked = collection.asked_of(tx, person)
    return [(task, part) for task, part in asked if not place.group or task.chat_id == place.chat_id]


def _question(tx: Transaction, ctx: Context, number: int) -> tuple[Task, Stage]:
    asked = _questions_here(tx, ctx.person, ctx.place)
    chosen = _one(list({task.id: task for task, _ in asked}.values()), number)
    return min((pair for pair in asked if pair[0] is chosen), key=lambda pair: pair[1].is_over)


async def _preview_answer(ctx: Context, text: str, task: int) -> Preview:
    """A model chose these words, so they take a card, unless the person has just said them in that very group."""

    def look(tx: Transaction) -> Preview:
        found, part = _question(tx, ctx, task)
        is_public = ctx.place.group and text in ctx.request
        target = f"{questions.audience(tx, found, ctx.person)} · {clip(found.title, 40)}"
        return Preview(target, text, version=str(part.id), leaves=not is_public)

    return await ctx.db.run(look)


@_note_tool(
    title=translatable("Send this answer to"),
    replies=True,
    preview=_preview_answer,
    keywords="reply weekly report order 回答 提交 交周报",
)
async def answer_question(
    ctx: Context,
    text: Annotated[str, Field(min_length=1, max_length=LONGEST_ANSWER), "all of it, in their own words"],
    task: Which = 0,
) -> str:
    """Give the person's answer to a question that someone is collecting answers to. It replaces any earlier one.
    Called alone, it ends your turn."""

    def answer(tx: Transaction) -> str:
        found, part = _question(tx, ctx, task)
        collection.record(tx, found, part, text, private=ctx.label.private, replaces=True)
        return ctx.t("Your answer is in: task {number}.", number=found.id)

    return await ctx.db.run(answer)


def _led(tx: Transaction, ctx: Context) -> list[Task]:
    return [task for task in visible(tx, ctx.person, ctx.place) if task.person_id == ctx.person.id]


def _collecting(tx: Transaction, ctx: Context, number: int) -> Task:
    return _one([task for task in _led(tx, ctx) if collection.open_in(tx, task)], number)


async def _preview_close(ctx: Context, task: int) -> Preview:
    found = await ctx.db.run(_collecting, ctx, task)
    return Preview(found.title, version=str(found.id), only_chooses=True)


@_note_tool(
    title=translatable("Stop waiting for answers"),
    replies=True,
    preview=_preview_close,
    keywords="end finish early collection 结束 截止 不等了 汇总",
)
async def close_collection(ctx: Context, task: Which = 0) -> str:
    """Stop waiting for answers that the person is collecting. The result is then posted by itself.
    Called alone, it ends your turn."""
    await ctx.db.run(lambda tx: collection.close(tx, _collecting(tx, ctx, task)))
    return ctx.t("No more waiting. I am going on with the answers that are in.")


@tool(
    effect=Effect.READ,
    title=translatable("See how tasks are going"),
    personal=False,
    withheld_from=LOOKING_ONLY,
    cue=ASKS_PROGRESS,
    keywords="status progress workflow collection answered waiting 进展 进度 任务 状态",
)
async def task_progress(ctx: Context, task: Annotated[Number, "for one task, with its result"] = 0) -> Result:
    """See how workflows, plans and collections stand: each stage, who has answered, and what waits for whom."""

    def look(tx: Transaction) -> Result:
        found = visible(tx, ctx.person, ctx.place)
        found = [_one(found, task)] if task else found
        texts = [runner.progress(tx, each, ctx.person) for each in found[:MOST_TOLD]]
        labels = [each.label.said_by(each.person_id) for each in found[:MOST_TOLD]]
        if len(found) > MOST_TOLD:
            texts.append(ctx.t("… and {count} more.", count=len(found) - MOST_TOLD))
        if task and results.exists(found[0]):
            text, label = results.read(tx, found[0])
            texts.append(text)
            labels.append(label)
        told = "\n\n".join(texts) or ctx.t("There are no tasks. /run starts one.")
        return Result.drawn_from(told, Label(ctx.label.scope).joined(*labels))

    return await ctx.db.run(look)


def _finished(fitting: Sequence[Task], number: int) -> Task:
    return _one([task for task in fitting if results.exists(task)], number, or_newest=True)


async def _preview_edit(ctx: Context, text: str, task: int) -> Preview:
    found = _finished(await ctx.db.run(_led, ctx), task)
    return Preview(found.title, text, version=str(found.id), leaves=found.in_group and not ctx.place.group)


@_note_tool(
    title=translatable("Change the result of"),
    preview=_preview_edit,
    keywords="rewrite correct shorten weekly report 修改 改写 周报 结果",
)
async def edit_result(
    ctx: Context,
    text: Annotated[str, Field(min_length=1, max_length=100_000), "the whole new text, without the title"],
    task: Annotated[Number, "else the newest"] = 0,
) -> str:
    """Change the posted result of a task that the person started, such as a weekly report."""

    def edit(tx: Transaction) -> int:
        found = _finished(_led(tx, ctx), task)
        results.edit(tx, found, text, label=ctx.label, key=ctx.key)
        return found.id

    return ctx.t("The result of task {number} is changed.", number=await ctx.db.run(edit))


@tool(
    effect=Effect.READ,
    title=translatable("Save as a document"),
    personal=False,
    withheld_from=(*UNATTENDED, *LOOKING_ONLY),
    keywords="result weekly report export 周报 结果 存档 存成文档",
)
async def save_result(ctx: Context, task: Annotated[Number, "else the newest"] = 0) -> str:
    """Save a task's result, such as a weekly report, as a Feishu document if that is connected, else as a file."""

    def propose(tx: Transaction) -> None:
        results.save(tx, _finished(visible(tx, ctx.person, ctx.place), task), ctx.person, ctx.place)

    await ctx.db.run(propose)
    return "Not saved yet. The person gets a card for it, which will show the outcome."


TOOLS = collect_answers, answer_question, close_collection, task_progress, edit_result, save_result
