"""A plan's step: a child turn that counts as done only if its tool has run, and else tries the next route."""

from collections.abc import Sequence

from agent import turns
from agent.scene import Exchange, exchanges
from agent.team import ending, memos, working
from agent.team.memos import Subject
from agent.team.tasks import Progress, Stage, Task
from agent.turns import Phase, Step, Trigger, Turn
from confirmations.actions import State
from core.clock import now
from core.database import Transaction
from core.labels import Label
from core.people import Person
from core.texts import Translator, clip
from tools.toolbox import Toolbox

HANDED_WHOLE = 4000  # characters; a longer result is handed on as its snapshot


def begin(tx: Transaction, task: Task, stage: Stage, stages: Sequence[Stage], toolbox: Toolbox) -> None:
    needed, steers, root = ending.needed(stage, stages), memos.steering(tx, task), tx.fetch(Turn, task.turn_id)
    if any(each.progress != Progress.DONE for each in needed):
        ending.cancel(tx, [stage])
        return
    stage.agent, stage.progress, stage.started = stage.spec.role, Progress.RUNNING, now()
    stage.inherit(Label(task.scope).joined(*(each.label for each in (*needed, *steers))))
    context = [f"[Do only this one step of your plan for: {stage.plan['goal']}]"]
    context += [_handed(tx, task, each) for each in needed]
    context += [f"[{memo.sender} adds] {memo.text}" for memo in steers]
    context += [f"Do it with the tool {route}." for route in stage.routes[:1]]
    words = stage.spec.worded("en")
    memos.to_stage(tx, task, stage, Subject.ASSIGN, " ".join([words, *stage.routes[:1]]), mirror=False)
    place = turns.workplace(tx, tx.fetch(Person, task.person_id), task.place, stage.agent)
    turn = turns.begin(tx, place, Trigger.TASK, root)
    if others := set(stage.plan["routes"]) - set(stage.routes[:1]):
        turn.rights = [name for name in (toolbox.names if root.rights is None else root.rights) if name not in others]
    stage.turn_id = turn.id
    turn.released &= not any(memo.private for memo in steers)
    tx.add(Step(turn_id=turn.id, from_model=False, text=words, context="\n".join(context), **stage.label.columns()))


def _handed(tx: Transaction, task: Task, step: Stage) -> str:
    if len(full := ending.full_text(tx, task, step)) > HANDED_WHOLE:
        full = f"{step.snapshot}\nread_artefact with the name {step.name} gives all of it."
    return f"[From step {step.name}]\n{full}"


def watch(tx: Transaction, task: Task, stage: Stage, _: Sequence[Stage]) -> None:
    turn, t = tx.fetch(Turn, stage.turn_id), tx.fetch(Person, task.person_id).t
    if turn.phase in turns.LIVE and not (stage.is_late and turn.phase == Phase.RUNNING):
        stage.deadline = now() + working.USUAL_TIME if stage.is_late else stage.deadline
        return
    [exchange] = exchanges(tx, [turn])
    states = {action.state for action in exchange.actions if action.tool in stage.routes[:1]}
    if states & {State.DONE, State.UNDONE} or (
        not stage.routes and turn.phase == Phase.DONE and not _is_denied(exchange)
    ):
        working.finish(tx, task, stage, Progress.DONE, exchange, [])
    elif _is_denied(exchange) or turn.phase == Phase.STOPPED:
        working.finish(tx, task, stage, Progress.DECLINED, exchange, [])
    elif states & {State.UNKNOWN, State.RUNNING}:  # another route might do it a second time
        working.hand_on_draft(tx, task, stage, t("The outcome is unknown: check before trying again."))
    elif len(stage.routes) > 1:
        ending.halt(tx, stage)
        memos.from_stage(tx, task, stage, Subject.FEEDBACK, _failure(stage, exchange, t), mirror=False)
        stage.progress, stage.tries, stage.turn_id = Progress.WAITING, stage.tries + 1, None
    else:
        working.hand_on_draft(tx, task, stage, _failure(stage, exchange, t))


def _is_denied(exchange: Exchange) -> bool:
    return any(action.state in (State.DENIED, State.EXPIRED) for action in exchange.actions)


def _failure(stage: Stage, exchange: Exchange, t: Translator) -> str:
    tried = [action for action in exchange.actions if action.tool in stage.routes[:1]]
    if tried:
        return f"{tried[-1].tool}: {clip(tried[-1].result, 300)}"
    return exchange.turn.reason or (
        t("{tool} was not called", tool=stage.routes[0]) if stage.routes else t("its time ran out")
    )
