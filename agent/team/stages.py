"""Beginning and watching a stage of work or of approval.

Work is a child turn of one of the lead's own agents, with no history but its hand-over. An approval is the lead's
button on the result of the stage before.
"""

import re
from collections.abc import Sequence
from datetime import timedelta

from agent import personas, privacy, turns
from agent.context import TurnRecord, read_records
from agent.team import artefacts, handover, messages, tasks, titles, types
from agent.team.messages import Subject
from agent.team.tasks import Stage, StageKind, StageState, Task
from agent.team.types import Snapshot
from agent.team.workflow_files import VARIABLE
from agent.turns import BEAT, MISSED_BEATS, Step, Trigger, Turn, TurnState
from confirmations import actions, receipts
from confirmations.actions import Action, ActionState, CallOrigin, Purpose
from core import agent_titles
from core.clock import now
from core.db.database import Transaction
from core.i18n import clip, translatable
from core.labels import Label
from core.people import Person
from models import routing
from tools.api import Effect

TRIES = 3
USUAL_TIME = timedelta(minutes=30)
AGAIN = translatable("Missing or in the wrong form: {outputs}. Answer again, in full.")


def begin_work(tx: Transaction, task: Task, stage: Stage, agent: str, parent: Turn | None = None) -> Turn:
    lead, stages = tx.fetch(Person, task.person_id), tasks.stages(tx, task)
    needed, steers = handover.needed(stage, stages), messages.steering(tx, task)
    stage.agent, stage.progress, stage.started = agent, StageState.RUNNING, now()
    stage.path = [*(stage.path if parent else [task.workflow]), messages.address(lead, agent)]
    stage.inherit(Label(task.scope).joined(*(each.label for each in (*needed, *steers))))
    words = stage.spec.worded(lead.language) if parent else filled(tx, task, stage, stages)
    context = [f"[{stage.path[-2]} gives you this work. Your answer goes back there, not to the person.]"]
    if handed := "\n".join(f"[From the stage {each.name}]\n{each.snapshot}" for each in needed):
        told = "\n".join(f"{titles.of_stage(each.name, lead.t)}\n{each.snapshot.told(lead.t)}" for each in needed)
        messages.to_stage(tx, task, stage, Subject.SYNC, told, mirror=False)  # each was mirrored as a result
        context += [handed, "read_artefact with a stage's name gives its full text."]
    context += [f"[{memo.sender} adds] {memo.text}" for memo in steers]
    context += [types.snapshot_form(stage.spec.outputs)] if stage.part == StageKind.WORK and not parent else []
    assigned = words if parent else _assignment(stage, words, lead)
    messages.to_stage(tx, task, stage, Subject.ASSIGN, assigned)
    conversation = turns.workplace(tx, lead, task.place, agent)
    turn = turns.begin(
        tx, conversation, Trigger.TRIAL if stage.parent_id else Trigger.TASK, parent or tx.fetch(Turn, task.turn_id)
    )
    if stage.parent_id and stage.part == StageKind.WORK:
        stage.model = _rival_model(tx, personas.of_person(tx, lead.id).agents[agent].model or lead.model, stage)
    turn.model = stage.model
    handover.instruct(tx, turn, stage, words=words, context=context, steers=steers)
    return turn


def _assignment(stage: Stage, words: str, lead: Person) -> str:
    """Return a stage's work as people read it. A ballot's own words are for a model."""
    if stage.part == StageKind.VOTE:
        return lead.t("Vote for the best candidate.")
    return lead.t("{label}: {value}", label=titles.of_stage(stage.name, lead.t), value=clip(words, 300))


def _rival_model(tx: Transaction, own: str, candidate: Stage) -> str:
    """Only one that its agent could fall back to anyway, so that no contest makes a task less private."""
    models = routing.fallback_order(tx.settings, sorted(tx.settings.usable_models, key=lambda name: name != own))
    return models[(int(candidate.name.rpartition("#")[2]) - 1) % len(models)] if len(models) > 1 else ""


def filled(tx: Transaction, task: Task, stage: Stage, stages: Sequence[Stage]) -> str:
    """Values are put in once, so one that looks like a variable stays as it is."""
    needed = {each.name: each for each in handover.needed(stage, stages)}

    def value(found: re.Match[str]) -> str:
        if not (source := needed.get(found[1])):
            return task.inputs.get(found[1], found[0])
        if found[2] == "text":
            return handover.full_text(tx, task, source)
        return source.snapshot.outputs.get(found[2], "") if found[2] else f"the stage {source.name} (above)"

    return VARIABLE.sub(value, stage.spec.worded(tx.fetch(Person, stage.person_id).language))


def watch_work(tx: Transaction, task: Task, stage: Stage, _: Sequence[Stage]) -> None:
    t = tx.fetch(Person, task.person_id).t
    turn = tx.fetch(Turn, stage.turn_id) if stage.progress == StageState.RUNNING else None
    if turn and turn.phase == TurnState.DONE:
        _take(tx, task, stage, turn)
    elif turn and turn.phase not in turns.LIVE:
        hand_on_draft(tx, task, stage, turn.reason or t("it was stopped"))
    elif stage.is_late and not (stage.spec.deadline or stage.asker_id or (turn and turn.phase == TurnState.RUNNING)):
        stage.deadline = now() + USUAL_TIME  # which is for work, and not for waiting on an agent or a person
    elif stage.is_late:
        hand_on_draft(tx, task, stage, t("its time ran out"))
    elif turn and turn.phase == TurnState.RUNNING and turn.beat and now() - turn.beat > MISSED_BEATS * BEAT:
        lost = t("{agent} showed no life", agent=agent_titles.of_agent(stage.agent, t))
        if stage.asker_id or stage.part == StageKind.VOTE or stage.tries + 1 >= TRIES:
            hand_on_draft(tx, task, stage, lost)
            return
        handover.halt(tx, stage)
        messages.from_stage(
            tx,
            task,
            stage,
            Subject.FEEDBACK,
            t("{stage} is back in the pool: {reason}.", stage=titles.of_stage(stage.name, t), reason=lost),
        )
        stage.progress, stage.tries, stage.turn_id = StageState.POOLED, stage.tries + 1, None


def _take(tx: Transaction, task: Task, stage: Stage, turn: Turn) -> None:
    [record], outputs = read_records(tx, [turn]), stage.spec.outputs
    snapshot, _ = types.read_snapshot(record.answer, outputs)
    t = tx.fetch(Person, task.person_id).t
    if not (wrong := types.snapshot_faults(snapshot, outputs)):
        finish(tx, task, stage, StageState.DONE, record, [])
    elif stage.tries + 1 < TRIES:
        messages.to_stage(tx, task, stage, Subject.FEEDBACK, t(AGAIN, outputs=", ".join(wrong)))
        again = AGAIN.format(outputs=", ".join(wrong))
        stage.tries += 1
        tx.add(Step(turn_id=turn.id, from_model=False, text=again, **stage.label.columns()))
        turns.reopen(tx, turn)
    else:
        hand_on_draft(tx, task, stage, t("it gave no valid {outputs}", outputs=", ".join(wrong)))


def hand_on_draft(tx: Transaction, task: Task, stage: Stage, reason: str) -> None:
    t = tx.fetch(Person, task.person_id).t
    record = read_records(tx, [tx.fetch(Turn, stage.turn_id)])[0] if stage.turn_id else None
    gap = t("{stage} is an unfinished draft: {reason}", stage=titles.of_stage(stage.name, t), reason=reason)
    finish(tx, task, stage, StageState.DRAFT, record, [gap])


def finish(
    tx: Transaction, task: Task, stage: Stage, progress: StageState, record: TurnRecord | None, gaps: list[str]
) -> None:
    labels, answer = [record.label] if record else [], record.answer if record else ""
    read = [a for a in record.actions if a.effect == Effect.READ and a.state == ActionState.DONE] if record else []
    read = [] if record and record.reasons_to_ask and privacy.is_withheld(tx.settings, record) else read
    data = "\n".join(f"{action.tool} {clip(action.target, 80)}: {action.result}" for action in read)
    if data and not stage.asker_id:
        artefacts.write(tx, task, f"{stage.name}/data", data, Label(task.scope).joined(*labels), f"stage:{stage.id}")
    snapshot, full = types.read_snapshot(answer or data, stage.spec.outputs)
    sources = list(dict.fromkeys(clip(action.public_target, 60) for action in read if action.target))
    inherited = handover.gaps_of(handover.needed(stage, tasks.stages(tx, task)))
    if task.workflow:  # otherwise the reply that ends the turn says them
        gaps = [*gaps, *receipts.open_doubts(read)]
    handed = Snapshot(parts=snapshot.parts, outputs=snapshot.outputs, sources=sources, gaps=[*inherited, *gaps])
    handover.end(tx, task, stage, progress, handed, answer or data if stage.asker_id else full, *labels)


def report(tx: Transaction, task: Task, stage: Stage) -> str:
    """A stage's full text, with what is missing from it."""
    return "\n\n".join(
        filter(None, [handover.full_text(tx, task, stage), "\n".join(f"⚠️ {gap}" for gap in stage.snapshot.gaps)])
    )


def begin_approval(tx: Transaction, task: Task, stage: Stage, stages: Sequence[Stage]) -> None:
    [source], lead = handover.needed(stage, stages), tx.fetch(Person, task.person_id)
    stage.inherit(source.label)
    cause = CallOrigin(lead, task.place, stage.label, tasks.batch(task, stage), Purpose.TASK, task.title)
    stage.action_id = actions.propose(tx, cause, "accept_result", {"text": report(tx, task, source)}).id
    stage.progress, stage.path = StageState.DECIDING, [task.workflow, lead.name]


def watch_approval(tx: Transaction, task: Task, stage: Stage, stages: Sequence[Stage]) -> None:
    """Only an approval lets later stages run. Silence does not."""
    action, [source] = tx.fetch(Action, stage.action_id), handover.needed(stage, stages)
    if action.is_open and not stage.is_late:
        return
    t = tx.fetch(Person, task.person_id).t
    progress, told = {
        ActionState.DONE: (StageState.DONE, t("✅ Approved.")),
        ActionState.DENIED: (StageState.DECLINED, t("❌ Denied.")),
    }.get(action.state, (StageState.SILENT, t("It was not approved in time.")))
    messages.from_stage(
        tx, task, stage, Subject.DECISION, f"{titles.of_stage(source.name, t)}: {told}", mirror=False
    )  # the card shows it
    handover.end(tx, task, stage, progress, source.snapshot, handover.full_text(tx, task, source))
