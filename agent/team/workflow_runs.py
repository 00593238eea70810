"""Starting a workflow: finding its file, the card that shows what it will do, and the rows of a run."""

import hashlib
import re
from asyncio import to_thread
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field
from sqlmodel import col, select

from agent import job_runs, jobs, personas, turns, watches
from agent.team import collection, tasks, titles, voting, workflow_files
from agent.team.tasks import Stage, StageKind, Task, TaskState
from agent.team.types import EVERYONE, StageSpec, Strategy, Workflow
from agent.turns import Step, Trigger, Turn, TurnState
from confirmations.actions import Action
from core import agent_titles, colleagues, people, schedules
from core import dates as times
from core.db.database import Transaction
from core.i18n import ArgumentError, Refusal, Translator, clip, translatable
from core.labels import Label
from core.people import FIRST_AGENT, Person, Place, placed
from core.schedules import Schedule
from core.text_files import decode
from privacy import rules
from tools.api import UNATTENDED, Context, Effect, Preview, tool
from tools.registry import ToolRegistry
from tools.storage import labels
from tools.storage.folder import Folder, digest

SHIPPED = Path(__file__).with_name("workflows")
MOST_RUNS = 250
MOST_ASKED = 100
_PEOPLE = "people", "成员", "人员"  # the keys for whom to ask
OwnAnswer = Annotated[str, Field(max_length=1000), "the speaker's, only from what they have said here"]


class Guest(BaseModel):
    """Someone to ask who is no member."""

    channel: str
    address: str
    name: str


class Order(BaseModel):
    """All that the lead approved. A schedule keeps it, so that a later edit of the file changes no job."""

    key: str
    name: str
    text: str
    inputs: dict[str, str]
    title: str = ""  # in place of the workflow's own
    rights: list[str] | None = None  # of the agent that started it, if those are limited
    # Whom each stage asks.
    asked: dict[str, list[int]] = {}
    guests: dict[str, list[Guest]] = {}
    unseen: dict[str, int] = {}

    def add_people(self, stage: str, found: "colleagues.Colleagues") -> None:
        """Have a stage ask these people."""
        if len(found.known) > MOST_ASKED:
            raise Refusal("That is over {most} people. Name some with people=@a @b.", most=MOST_ASKED)
        self.asked[stage] = [each.member.id for each in found.known if each.member]
        self.guests[stage] = [_guest(each) for each in found.known if not each.member]
        self.unseen[stage] = found.unseen

    def names(self, tx: Transaction, stage: str, t: Translator) -> str:
        """Say whom a stage asks."""
        names = [tx.fetch(Person, number).name for number in self.asked.get(stage, ())]
        names += [guest.name for guest in self.guests.get(stage, ())]
        if unseen := self.unseen.get(stage):
            names.append(t("and {count} more whom I cannot see", count=unseen))
        return ", ".join(names)


def _guest(colleague: "colleagues.Colleague") -> Guest:
    [(channel, address)] = colleague.accounts.items()
    return Guest(channel=channel, address=address, name=clip(colleague.name, 64))


def listed(t: Translator) -> str:
    """Return the shipped workflows, by the names that a reader would type."""
    return ", ".join(_typed(name, t) for name in shipped())


def _typed(name: str, t: Translator) -> str:
    return name if t.language == "en" else titles.of_workflow(name, t)


def shipped() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.yaml"))


def _find(folder: Folder, words: str, t: Translator) -> tuple[str, bytes, bool]:
    """A file of the person's outranks a shipped workflow. Returns its name, its content and whether it is theirs."""
    name = titles.workflow_named(words)
    stems = [f"{place}{each}" for each in (words, name) for place in ("workflows/", "")]
    paths = (f"{stem}{suffix}" for stem in stems for suffix in (".yaml", ".yml", ""))
    if own := next((path for path in paths if folder.locate(path).is_file()), None):
        return Path(own).stem, folder.read(own), True
    if name not in shipped():
        raise Refusal(
            "There is no workflow {name}. Send me its YAML file, or run: {names}.",
            name=clip(name, 40),
            names=listed(t),
        )
    return name, (SHIPPED / f"{name}.yaml").read_bytes(), False


def _parse(tx: Transaction, person: Person, registry: ToolRegistry, name: str, text: str) -> Workflow:
    return workflow_files.parse(
        name, text, personas.of_person(tx, person.id), [*registry.names, *(a.name for a in registry.apps)]
    )


def pairs(words: str, names: Iterable[str]) -> tuple[str, dict[str, str]]:
    """The words before any NAME=value, and those pairs."""
    first, *rest = re.split(rf"(?:^|\s)({'|'.join(map(re.escape, names))})[=＝]", words)
    return first.strip(), {name: value.strip() for name, value in zip(rest[::2], rest[1::2], strict=True)}


def _inputs(workflow: Workflow, words: str) -> dict[str, str]:
    """Bare words are the first input, or the people to ask."""
    names = [*workflow.inputs, *_PEOPLE]
    first, given = pairs(words, names)
    for key in _PEOPLE:
        if key in given and key not in workflow.inputs:
            given["people"] = given.pop(key)
    if first and not workflow.inputs and not first.startswith("@"):
        raise Refusal("This workflow takes no subject. For a time, write when={words}", words=clip(first, 60))
    values = {name: ({names[0]: first} | given).get(name) or workflow.inputs.get(name, "") for name in names}
    if missing := [name for name in workflow.inputs if not values[name]]:
        if missing[0] in ("subject", "question") and missing[0] == names[0]:
            raise Refusal("This workflow needs a subject. Write it after the workflow's name.")
        raise Refusal("This workflow needs {name}. Add {name}=… to the command.", name=missing[0])
    return {name: value for name, value in values.items() if value}


def _asked(tx: Transaction, ctx: Context, ask: str, chosen: str) -> "colleagues.Colleagues":
    """Return the people to ask: those who are named, else everyone in this group, else all members."""
    words = chosen if ask == EVERYONE else ask
    if words.strip() or ctx.place.group:
        return colleagues.find(tx, ctx.person, ctx.place, words.strip() or EVERYONE)
    return colleagues.Colleagues([colleagues.Colleague(person.name, {}, person) for person in people.admitted(tx)])


def limited_rights(tx: Transaction, ctx: Context) -> list[str] | None:
    """Return the tools of the agent that makes a call, if those are limited."""
    action = tx.fetch(Action, ctx.action_id)
    caller = personas.of_person(tx, ctx.person.id).agents.get(action.agent)
    if not caller or caller.tools is None:
        return None
    return personas.rights_of(tx.fetch(Turn, action.turn_id), caller, ctx.registry)


def refuse_off_record(tx: Transaction, ctx: Context) -> None:
    """Raise a Refusal if a call was made off the record, since a task is kept."""
    if tx.fetch(Action, ctx.action_id).off_record:
        raise Refusal("A workflow is kept on record. End /offrecord first.")


def own_answer_lines(ctx: Context, order: Order, own_answer: str) -> list[str]:
    """Return the card's line about the lead's own answer, or none unless they gave one and are among those asked."""
    if own_answer.strip() and any(ctx.person.id in asked for asked in order.asked.values()):
        return [ctx.t("Your own answer, which goes in with this: {words}", words=own_answer)]
    return []


def start_now(tx: Transaction, ctx: Context, order: Order, label: Label, own_answer: str) -> Task:
    """Start the task that a call asks for, and put in the lead's own answer."""
    task = start(tx, lead=ctx.person, place=ctx.place, registry=ctx.registry, order=order, label=label, key=order.key)
    collection.record_own_answer(tx, task, own_answer, private=label.private)
    return task


async def _order(ctx: Context, name: str, words: str) -> tuple[Order, Workflow, Label]:
    folder = Folder.of(ctx.db.home, ctx.person.id, ctx.db.settings.limits)
    name, data, own = await to_thread(_find, folder, name.strip(), ctx.t)
    text = decode(data, name).text

    def make(tx: Transaction) -> tuple[Order, Workflow, Label]:
        refuse_off_record(tx, ctx)
        workflow = _parse(tx, ctx.person, ctx.registry, name, text)
        inputs = _inputs(workflow, words)
        order = Order(key=ctx.key, name=name, text=text, inputs=inputs, rights=limited_rights(tx, ctx))
        for key, spec in workflow.stages.items():
            if spec.ask:
                order.add_people(key, _asked(tx, ctx, spec.ask, inputs.get("people", "")))
        origin = [labels.label(tx, ctx.person.scope, digest(data))] if own else []
        label = rules.judged(tx, ctx.place.label(ctx.person).joined(ctx.label, *origin), words)
        return order, workflow, label

    return await ctx.db.run(make)


async def _preview(ctx: Context, name: str, inputs: str, when: str, own_answer: str) -> Preview:
    if when and own_answer.strip():
        raise ArgumentError(
            "own_answer cannot go with when: a scheduled run asks for the answer when it starts. Leave one of them out."
        )
    order, workflow, _ = await _order(ctx, name, inputs)
    lines = await ctx.db.run(_outline, ctx, order, workflow)
    if when:
        asked = times.parse(when, ctx.asked_at, ctx.person.tz, "")
        lines.insert(0, times.describe(asked.rule, asked.first, ctx.person.tz, ctx.t))
    else:
        lines += own_answer_lines(ctx, order, own_answer)
    version = hashlib.sha256(order.model_dump_json().encode()).hexdigest()
    return Preview(
        titles.of_workflow(order.name, ctx.t), "\n".join(lines), version, private=order.name not in shipped()
    )


@tool(
    effect=Effect.IRREVERSIBLE,
    title=translatable("Run a workflow"),
    personal=False,
    repeatable=True,
    preview=_preview,
    keywords="weekly report research recipe 周报 调研 工作流 流程",
    withheld_from=UNATTENDED,
)
async def run_workflow(
    ctx: Context,
    name: Annotated[str, "research_and_report, weekly_report, or a YAML file of the person's"],
    inputs: Annotated[str, "its subject, or NAME=value pairs"] = "",
    when: Annotated[str, "to run it later or regularly, in the person's words"] = "",
    own_answer: OwnAnswer = "",
) -> str:
    """Start a team workflow, now or on a schedule. It reports by itself."""
    order, _, label = await _order(ctx, name, inputs)
    if when:
        return await ctx.db.run(_schedule, ctx, order, label, when)
    task = await ctx.db.run(start_now, ctx, order, label, own_answer)
    return ctx.t("Task {number} has begun. /tasks shows it.", number=task.id)


def _outline(tx: Transaction, ctx: Context, order: Order, workflow: Workflow) -> list[str]:
    lines = []
    for name, spec in workflow.stages.items():
        who = " + ".join(agent_titles.of_agent(skill, ctx.t) for skill in spec.wanted) or ctx.t("your button")
        if spec.ask:
            who = ctx.t("asks {names}", names=order.names(tx, name, ctx.t))
        worded = spec.worded(ctx.person.language)
        words = workflow_files.VARIABLE.sub(lambda found: _stand_in(found[1], order, ctx.t), worded)
        lines.append(f"{titles.of_stage(name, ctx.t)} ({who}): {' '.join(words.split())}".removesuffix(": "))
    return lines


def _stand_in(variable: str, order: Order, t: Translator) -> str:
    """Return an input's value, or words for what an earlier stage has yet to give."""
    if variable in order.inputs:
        return order.inputs[variable]
    return t("(what “{stage}” gives)", stage=titles.of_stage(variable, t))


def _title(name: str, order: Order) -> str:
    return order.title or clip(" ".join([name, *list(order.inputs.values())[:1]]), 100)


def _schedule(tx: Transaction, ctx: Context, order: Order, label: Label, when: str) -> str:
    if not (schedule := schedules.by_key(tx, ctx.key)):
        jobs.check_room(tx, ctx.person)
        asked, columns = (
            times.parse(when, ctx.asked_at, ctx.person.tz, ""),
            placed(ctx.person, ctx.place) | label.columns(),
        )
        schedule = Schedule(
            key=ctx.key,
            text=f"/run {_title(_typed(order.name, ctx.t), order)}",
            job=order.model_dump(),
            rule=asked.rule,
            zone=ctx.person.zone,
            due=asked.first,
            **columns,
        )
        schedules.arm(tx, schedule, asked.first)
    at = times.describe(schedule.rule, schedule.due, ZoneInfo(schedule.zone), ctx.t)
    return ctx.t("It runs {when}. /reminders cancels it.", when=at)


def start_job(registry: ToolRegistry, tx: Transaction, schedule: Schedule) -> None:
    if job_runs.is_watch(schedule):
        watches.start(registry, tx, schedule)
        return
    if jobs.is_job(schedule):
        jobs.start(tx, schedule)
        return
    person, order = tx.fetch(Person, schedule.person_id), Order.model_validate(schedule.job)
    place = schedule.place if schedule.in_group else people.direct(person)
    if tasks.under_way(tx, col(Task.key).startswith(f"{order.key}@")):
        raise Refusal("Its last run has not ended.")
    start(tx, person, place, registry, order, schedule.own_label, f"{order.key}@{schedule.due.isoformat()}", order.key)


def start(
    tx: Transaction,
    lead: Person,
    place: Place,
    registry: ToolRegistry,
    order: Order,
    label: Label,
    key: str,
    job: str = "",
) -> Task:
    """One key starts one task."""
    if started := tx.exec(select(Task).where(Task.key == key)).first():
        return started
    workflow, lead = _parse(tx, lead, registry, order.name, order.text), tx.fetch(Person, lead.id)
    if len(tasks.under_way(tx, Task.person_id == lead.id)) >= MOST_RUNS:
        raise Refusal("You have {most} tasks under way, which is the limit.", most=MOST_RUNS)
    root = turns.begin(tx, turns.workplace(tx, lead, place, FIRST_AGENT), Trigger.WORKFLOW)
    root.phase, root.job, root.rights = TurnState.HELD, job, order.rights
    task = Task(
        key=key,
        turn_id=root.id,
        title=_title(titles.of_workflow(order.name, lead.t), order),
        workflow=order.name,
        inputs=order.inputs,
        strategy=workflow.strategy or Strategy(lead.strategy),
        course=TaskState.OPENING if place.group else TaskState.RUNNING,
        **placed(lead, place) | label.columns(),
    )
    tx.insert(task)
    tx.add(Step(turn_id=root.id, from_model=False, text=f"/run {_title(order.name, order)}", **task.label.columns()))
    for name, spec in workflow.stages.items():
        stage = _add_stage(tx, task, name, spec, contested=voting.is_due(name, workflow.stages, task.strategy))
        if spec.ask:
            _add_questions(tx, task, stage, order)
    tx.signal(turns.CHANGED, root.id)
    return task


def _add_stage(tx: Transaction, task: Task, name: str, spec: StageSpec, *, contested: bool) -> Stage:
    part = (
        StageKind.GATHER
        if spec.ask
        else StageKind.APPROVE
        if spec.approve
        else StageKind.CONTEST
        if contested
        else StageKind.WORK
    )
    common: dict[str, Any] = {
        "task_id": task.id,
        "plan": spec.model_dump(),
        "path": [task.workflow, name],
    } | task.label.columns()
    return tx.insert(Stage(name=name, part=part, person_id=task.person_id, **common))


def _add_questions(tx: Transaction, task: Task, gathering: Stage, order: Order) -> None:
    """Add a question for each person. A guest gets the row that any stranger has, which admits them to nothing."""
    asked = [tx.fetch(Person, number) for number in order.asked.get(gathering.name, ())]
    for guest in order.guests.get(gathering.name, ()):
        person, _ = people.ensure(tx, guest.channel, guest.address)
        if not person.admitted:
            person.name = guest.name
        asked.append(person)
    gathering.plan = gathering.plan | {"unseen": order.unseen.get(gathering.name, 0)}
    for number in dict.fromkeys(person.merged_into or person.id for person in asked):
        collection.add_question(tx, task, gathering, number)
