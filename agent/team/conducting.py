"""Taking a task from wherever its rows stand as far as it can go. Every wake-up is the same call."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from agent import hearing, outcomes, turns
from agent.team import approving, contests, ending, inquiries, memos, pool, status, tasks, working
from agent.team.memos import Subject
from agent.team.specs import LONGEST_WAIT
from agent.team.tasks import UNDER_WAY, Course, Part, Progress, Stage, Task
from agent.turns import Phase, Step, Trigger, Turn
from confirmations.actions import Action
from core import outbox
from core.clock import now
from core.database import Transaction
from core.labels import Label
from core.messages import Block, Outgoing, title
from core.people import Person
from memory import apps, episodes
from tools.toolbox import Toolbox

WATCHES: dict[Part, Callable[[Transaction, Task, Stage, Sequence[Stage]], None]] = {
    Part.WORK: working.watch,
    Part.VOTE: working.watch,
    Part.CONTEST: contests.watch,
    Part.ASK: inquiries.watch,
    Part.GATHER: inquiries.gather,
    Part.APPROVE: approving.watch,
}


def conduct(tx: Transaction, root_id: int, toolbox: Toolbox) -> None:
    if not (task := tasks.of_turn(tx, root_id)) or task.course not in UNDER_WAY:
        return
    lead, before = tx.fetch(Person, task.person_id), None
    if tx.fetch(Turn, root_id).phase == Phase.STOPPED:
        close(tx, task, Course.CANCELLED)
    while task.course == Course.RUNNING and (stages := tasks.stages(tx, task)):
        if before == (before := [(stage.progress, stage.deadline) for stage in stages]):
            break
        if any(
            stage.part == Part.APPROVE and stage.progress in (Progress.DECLINED, Progress.SILENT) for stage in stages
        ):
            close(tx, task, Course.DECLINED)
        elif all(stage.is_over for stage in stages):
            close(tx, task, Course.DONE)
        else:
            _step(tx, task, stages)
    pool.hand_out(tx, lead, toolbox)
    status.show(tx, task)


def _step(tx: Transaction, task: Task, stages: Sequence[Stage]) -> None:
    # What a stage needs is judged as it stood before this step, so that a refused approval is seen first.
    ready = [s for s in stages if s.progress == Progress.WAITING and all(n.is_over for n in ending.needed(s, stages))]
    for stage in stages:
        if stage.asker_id and not tx.fetch(Action, stage.asker_id).is_open:
            ending.cancel(tx, [stage])
        elif not stage.is_over and stage.progress != Progress.WAITING:
            WATCHES[stage.part](tx, task, stage, stages)
    for stage in ready:
        _begin(tx, task, stage, stages)


def _begin(tx: Transaction, task: Task, stage: Stage, stages: Sequence[Stage]) -> None:
    usual = working.USUAL_TIME if stage.part in (Part.WORK, Part.CONTEST) else LONGEST_WAIT
    stage.deadline = now() + (timedelta(seconds=seconds) if (seconds := stage.spec.deadline) else usual)
    match stage.part:
        case Part.ASK:
            inquiries.begin(tx, task, stage, stages)
        case Part.GATHER:
            question = working.filled(tx, task, stage, stages)
            memos.post(tx, task, None, Subject.INQUIRY, [task.workflow, stage.spec.ask], question, stage.label)
            stage.progress, stage.deadline = Progress.RUNNING, None
        case Part.APPROVE:
            approving.begin(tx, task, stage, stages)
        case Part.CONTEST:
            contests.begin(tx, task, stage)
        case _:
            stage.progress = Progress.POOLED


def close(tx: Transaction, task: Task, course: Course) -> None:
    root, stages = tx.fetch(Turn, task.turn_id), tasks.stages(tx, task)
    ending.cancel(tx, stages)
    task.course, task.ended = course, now()
    if course == Course.CANCELLED:
        outcomes.stop(tx, root)
    elif task.workflow:
        root.phase, root.ended = Phase.DONE, now()
    if course == Course.DONE and task.workflow:
        _deliver(tx, task, stages)
    status.show(tx, task)


def _deliver(tx: Transaction, task: Task, stages: Sequence[Stage]) -> None:
    """The stages that no other needs are the result, and only that leaves the task's memory."""
    lead, needed = (
        tx.fetch(Person, task.person_id),
        {name for stage in stages for name in stage.plan.get("needs", ())},
    )
    last = [stage for stage in stages if not (stage.parent_id or stage.asker_id) and stage.name not in needed]
    text = "\n\n".join(approving.report(tx, task, stage) for stage in last)
    label = task.place.label(lead).joined(*(stage.label for stage in last))
    outbox.send(tx, lead, task.place, Outgoing.of(title(task.title), Block(text=text, style="markdown")))
    hearing.note(tx, lead, task.place, Trigger.REPORT, text, label)
    episodes.add(tx, label, task.about, task.workflow, f"{task.title}\n{text}", app=apps.TEAM)


def pause(tx: Transaction, task: Task) -> None:
    """A turn that waits for a button is held when it next wakes."""
    task.course, task.paused = Course.PAUSED, now()
    for turn in turns.family(tx, tx.fetch(Turn, task.turn_id)):
        if turn.phase in (Phase.QUEUED, Phase.RUNNING):
            turns.interrupt(tx, turn)
            turn.phase = Phase.HELD


def resume(tx: Transaction, task: Task) -> None:
    lost = now() - (task.paused or now())
    task.course, task.paused = Course.RUNNING, None
    for stage in tasks.stages(tx, task):
        stage.deadline = stage.deadline and stage.deadline + lost
    for turn in turns.family(tx, tx.fetch(Turn, task.turn_id)):
        if turn.phase == Phase.HELD and turn.trigger != Trigger.WORKFLOW:
            turn.phase = Phase.RUNNING
            turns.interrupt(tx, turn)


def steer(tx: Transaction, task: Task, person: Person, words: str, label: Label) -> None:
    """The lead's agents hear it at once, or when their stage begins. Other people's agents never do."""
    memo = memos.post(
        tx, task, None, Subject.FEEDBACK, [person.name, task.workflow or "task"], words, label, mirror=False
    )
    for turn in turns.family(tx, tx.fetch(Turn, task.turn_id)):
        if turn.phase in turns.LIVE and turn.trigger in (Trigger.MESSAGE, Trigger.TASK):
            tx.add(
                Step(
                    turn_id=turn.id,
                    from_model=False,
                    text=words,
                    context=f"[{person.name} adds]",
                    **memo.label.columns(),
                )
            )
            turns.interrupt(tx, turn)
