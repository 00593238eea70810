"""What a turn writes: a model's answer with the calls that it proposes, and each way of ending."""

from collections.abc import Collection, Sequence
from dataclasses import asdict

from sqlmodel import col, select

from agent import deed_claims, intake, job_runs, turns
from agent.context import IDENTICAL_CALLS, TurnContext, TurnRecord, read_records, signature
from agent.recollection import Recollection
from agent.turns import Conversation, Step, Trigger, Turn, TurnLease, TurnState
from confirmations import actions, approvals, receipts
from confirmations.actions import CONSENT_BATCH, Action, ActionState, CallOrigin, Purpose
from core import invisible, outbox, schedules
from core.clock import now
from core.db.database import Transaction
from core.i18n import Refusal, clip
from core.labels import Label
from core.messages import Block, Button, Outgoing, button, code, title
from core.outbox import OutboxMessage
from core.people import Person, Place, direct
from core.receipt_marks import model_text
from memory import episodes, recall
from models.types import Reply
from tools.api import Effect

CALLS_IN_A_STEP = 12
LINES_SO_FAR = 15  # the newest results that a paused turn shows
SILENCE = "NOTHING"  # a job's answer when it has nothing to tell
PURPOSES = {
    Trigger.JOB: Purpose.JOB,
    Trigger.TASK: Purpose.TASK,
    Trigger.TRIAL: Purpose.TASK,
    Trigger.QUESTION: Purpose.QUESTION,
}
Party = tuple[Person, Place]
Blocks = Sequence[Block | str]


def store_reply(tx: Transaction, ctx: TurnContext, recollection: Recollection, reply: Reply) -> str | None:
    """Store a model's reply. Returns the batch of its calls, or None where it ended the turn."""
    turn = ctx.lease.check(tx)
    calls = [asdict(call) for call in reply.calls]
    # What was recalled is a source of the answer alone. Forgetting it must not cancel a reminder set in the same turn.
    drawn_on = () if calls else recollection.sources_of(reply.text)
    private = reply.private or recollection.shows_in(f"{reply.text} {calls or ''}")
    label = ctx.label.joined(Label(ctx.label.scope, private=private))
    if label.private and reply.tier == "cloud":
        turn.released = True
    step = Step(
        turn_id=turn.id,
        from_model=True,
        text=reply.text,
        calls=calls,
        replay=dict(reply.replay),
        recalled=recollection.record,
        **label.joined(Label(label.scope, sources=drawn_on)).columns(),
    )
    tx.insert(step)
    recall.renew(tx, step.scope, drawn_on)
    intake.remember(tx, ctx.person, ctx.conversation, step, request=ctx.current.request)
    said = model_text(reply.text)
    if reply.calls:
        if reply.text.strip() and not ctx.conversation.for_tasks:
            outbox.send(tx, *ctx.party, Outgoing.of(said))
        _propose(tx, ctx, origin_of(ctx, turn, step.key, label), reply, withheld=recollection.withheld)
        return step.key
    if reply.cut_off:
        why = ctx.person.t("The answer reached its length limit.")
        _end(tx, turn, ctx.current, ctx.party, phase=TurnState.PAUSED, blocks=[said, _doubts(tx, ctx), why])
    elif _draws_nothing(reply.text):
        fail(tx, ctx.lease, Refusal("The model's answer was blank."))
    elif turn.trigger == Trigger.JOB:
        _report(tx, ctx, turn, step)
    else:
        blocks: Blocks = [said, _doubts(tx, ctx), _denial(tx, ctx, reply.text)]
        _end(tx, turn, ctx.current, ctx.party, phase=TurnState.DONE, blocks=blocks)
    return None


def reply_with_results(tx: Transaction, ctx: TurnContext) -> None:
    """End a turn with the results of its last calls as the reply.

    They are stored as the model's answer would be, since some providers refuse a history that has none after a result.
    """
    turn = ctx.lease.check(tx)
    record = ctx.current
    text = "\n".join(action.result for action in record.outcomes(record.steps[-1]))
    tx.insert(Step(turn_id=turn.id, from_model=True, text=text, **record.label.columns()))
    _end(tx, turn, record, ctx.party, phase=TurnState.DONE, blocks=[model_text(text), _doubts(tx, ctx)])


def _draws_nothing(answer: str) -> bool:
    """Return whether an answer has only invisible characters, and marks of Markdown that enclose nothing."""
    return not "".join(invisible.removed(answer).split()).strip("`#>")


def _doubts(tx: Transaction, ctx: TurnContext) -> str:
    """Return the doubts about what a turn has read, and what the person's other agents have read for it."""
    if ctx.current.turn.root_id or not ctx.current.actions:
        return ""
    started = [turn.id for turn in turns.family(tx, ctx.current.turn)]
    return receipts.doubts([action for action in actions.of_turns(tx, started) if action.person_id == ctx.person.id])


def _denial(tx: Transaction, ctx: TurnContext, answer: str) -> str:
    """Return a line that denies the deed which an answer claims, if the turn did none and has no receipt to say so."""
    own = ctx.current.actions
    if ctx.current.turn.root_id or any(map(receipts.is_deed, own)):
        return ""
    if not deed_claims.claims_a_deed(answer, ctx.current.request, looked_up=bool(own)):
        return ""
    started = [turn.id for turn in turns.family(tx, ctx.current.turn)]
    for action in actions.of_turns(tx, started):
        is_change = action.effect != Effect.READ and not action.batch.startswith(CONSENT_BATCH)
        if action.state in (ActionState.DONE, ActionState.UNDONE) and (is_change or _sent_a_file(tx, action)):
            return ""
    return receipts.nothing_done(ctx.person.t)


def _sent_a_file(tx: Transaction, action: Action) -> bool:
    its_own = col(OutboxMessage.about).between(f"action:{action.key}:", f"action:{action.key};")
    return tx.exec(select(OutboxMessage.id).where(its_own)).first() is not None


def _report(tx: Transaction, ctx: TurnContext, turn: Turn, step: Step) -> None:
    """End a job's turn. A job has no history, so what it tells goes into the chat's, and the person can ask on."""
    if step.text.strip(" .。*\n") == SILENCE:
        job_runs.finish(tx, turn.job, report=None)
        _end(tx, turn, ctx.current, ctx.party, phase=TurnState.DONE)
        return
    job_runs.finish(tx, turn.job, report=step)
    first_line = ctx.current.request.strip().partition("\n")[0]
    heading = title(f"⚙️ {clip(first_line, 60)}")
    said = model_text(step.text)
    _end(tx, turn, ctx.current, ctx.party, phase=TurnState.DONE, blocks=[heading, said, _doubts(tx, ctx)])
    label = ctx.conversation.place.label(ctx.person).joined(step.label)
    intake.note(tx, *ctx.party, Trigger.REPORT, text=step.text, label=label, released=turn.released)
    episodes.add(tx, label, step.key, speaker=ctx.conversation.agent, text=step.text, app=episodes.AGENT)


def origin_of(ctx: TurnContext, turn: Turn, batch: str, label: Label) -> CallOrigin:
    """Return who wants a batch of this turn's calls made, where and why."""
    return CallOrigin(
        person=ctx.person,
        place=ctx.conversation.place,
        label=label,
        batch=batch,
        purpose=PURPOSES.get(turn.trigger, Purpose.REQUEST),
        note=ctx.current.request,
        agent=ctx.conversation.agent,
        turn_id=turn.id,
        conversation_id=ctx.conversation.id,
        off_record=turn.off_record,
        job=turn.job,
    )


def _propose(tx: Transaction, ctx: TurnContext, origin: CallOrigin, reply: Reply, withheld: Collection[str]) -> None:
    """Make an action of each call, and refuse at once those that must not reach the gate."""
    repeats = ctx.current.repeats()
    denied = {signature(each.tool, each.arguments) for each in ctx.current.actions if each.state == ActionState.DENIED}
    for position, call in enumerate(reply.calls):
        action = actions.propose(tx, origin, call.name, call.arguments)
        if call.id in reply.restored:
            action.restored = True
        same = signature(call.name, call.arguments)
        repeats[same] += 1
        if call.fault:
            objection = call.fault
        elif call.name in withheld:
            objection = "You may not use that tool in this work."
        elif same in denied:
            objection = "The person denied exactly this. Do not try it again."
        elif repeats[same] >= IDENTICAL_CALLS:
            objection = "Not run: this very call has been made already."
        elif position >= CALLS_IN_A_STEP:
            objection = f"Not run: make at most {CALLS_IN_A_STEP} calls at once."
        else:
            continue
        actions.close(tx, action, ActionState.REFUSED, objection)


def tell_of_wait(tx: Transaction, ctx: TurnContext, ahead: int) -> None:
    """Tell the person, once in a turn, that their request is in a queue."""
    if not ctx.conversation.for_tasks:
        told = ctx.person.t("⏳ The model is busy. Requests ahead of yours: {count}.", count=ahead)
        message = Outgoing.of(told).model_copy(update={"quiet": True})
        outbox.send_once(tx, *ctx.party, message, f"wait:{ctx.lease.turn_id}")


def wait_for_approval(tx: Transaction, ctx: TurnContext) -> None:
    """Leave a turn waiting until its open calls have closed. The conversation goes on meanwhile."""
    turn = ctx.lease.check(tx)
    turn.phase = TurnState.WAITING
    if turn.root_id:
        tx.signal(turns.CHANGED, turn.root_id)
    _say(tx, ctx.current, ctx.party)


def pause(tx: Transaction, ctx: TurnContext, reason: str) -> None:
    """End a turn at a limit, with what it has found so far and a Continue button."""
    tried = (ActionState.DONE, ActionState.FAILED, ActionState.REFUSED)
    lines = dict.fromkeys(
        f"{action.title or action.tool} {clip(action.public_target, 60)}: {clip(action.public_result, 150)}"
        for action in ctx.current.actions
        if action.state in tried
    )
    blocks: list[Block | str] = [reason]
    if lines:
        blocks += [ctx.person.t("So far:"), code("\n".join(list(lines)[-LINES_SO_FAR:]))]
    _end(tx, ctx.lease.check(tx), ctx.current, ctx.party, phase=TurnState.PAUSED, blocks=blocks)


def fail(tx: Transaction, lease: TurnLease, reason: Refusal) -> None:
    """End a turn with the reason why it failed, and a Retry button. A watch tries again by itself."""
    [record] = read_records(tx, [lease.check(tx)])
    if record.turn.trigger == Trigger.JOB and job_runs.is_watch(schedules.by_key(tx, record.turn.job)):
        job_runs.watch_failed(tx, record.turn.job, reason)
        stop(tx, record.turn)
        return
    person, place = _party(tx, record.turn)
    _end(tx, record.turn, record, (person, place), phase=TurnState.FAILED, blocks=[f"⚠️ {reason.told(person.t)}"])


def abandon(tx: Transaction, ctx: TurnContext) -> None:
    """End a turn with no word of its own. Its card says why, and no model is needed."""
    stop(tx, ctx.lease.check(tx))


def stop(tx: Transaction, root: Turn) -> None:
    """End a turn, and all that it started, at once."""
    live = [turn for turn in turns.family(tx, root) if turn.phase in turns.LIVE]
    for record in read_records(tx, live):
        record.turn.epoch += 1
        tx.signal(turns.HALTED, record.turn.id)
        approvals.withdraw(tx, [action for action in record.actions if action.is_open])
        _end(tx, record.turn, record, _party(tx, record.turn), phase=TurnState.STOPPED)


def _party(tx: Transaction, turn: Turn) -> Party:
    conversation = tx.fetch(Conversation, turn.conversation_id)
    return tx.fetch(Person, conversation.person_id), conversation.place


def _end(
    tx: Transaction, turn: Turn, record: TurnRecord, party: Party, *, phase: TurnState, blocks: Blocks = ()
) -> None:
    """Put a turn in its last state, and say so with these blocks."""
    tx.change(turn, phase=phase, ended=now())
    if turn.root_id or phase == TurnState.STOPPED:
        tx.signal(turns.CHANGED, turn.root_id or turn.id)
    if turn.root_id:  # its task reads the outcome, and passes it on
        turn.reason = next((block.removeprefix("⚠️ ") for block in blocks if block and isinstance(block, str)), "")
        _say(tx, record, party)
        return
    person, _ = party
    if not blocks:
        receipts.show_routine(tx, person, record.actions)
    label = {TurnState.PAUSED: person.t("▶️ Continue"), TurnState.FAILED: person.t("🔁 Retry")}.get(phase)
    if label:
        onward = button(label, "resume", turn.id, str(turn.epoch))
        _say(tx, record, party, blocks=blocks, buttons=[onward], about=turn.about)
    else:
        _say(tx, record, party, blocks=blocks, with_failures=phase == TurnState.DONE)


def _say(
    tx: Transaction,
    record: TurnRecord,
    party: Party,
    *,
    blocks: Blocks = (),
    buttons: Sequence[Button] = (),
    about: str | None = None,
    with_failures: bool = False,
) -> None:
    """Send a turn's message, if it has anything to say. It ends with the receipts that are due, each with Undo.

    Failures are told only with the last word, since until then the model may put them right.
    """
    person, place = party
    due = [tx.fetch(Action, action.id) for action in receipts.due(record.actions, with_failures)]
    if not blocks:  # a card has shown its own outcome, and there is no reply to set right
        due = [action for action in due if not action.approval_id and not receipts.is_routine(action)]
    for action in due:
        action.told = True
    if not person.admitted:
        return
    private = [action for action in due if receipts.is_private(tx, action)]
    public = [action for action in due if action not in private]
    if private:
        apart = Outgoing.of(receipts.lines(private, person.t), buttons=receipts.undo_buttons(private, person.t))
        outbox.send(tx, person, direct(person), apart)
    rows = [*receipts.undo_buttons(public, person.t), list(buttons)]
    message = Outgoing.of(*blocks, receipts.lines(public, person.t), buttons=rows)
    if message.blocks:
        outbox.send(tx, person, place, message, about=about)
