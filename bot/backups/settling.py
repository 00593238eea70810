"""Making a restored database safe to run: the world went on after the backup, and nothing may be done to it twice."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlmodel import col, delete, select

from agent import outcomes, turns
from agent.forgetting import erasing
from agent.forgetting.erasing import Tombstone
from agent.forgetting.reach import Survey
from agent.team import conducting
from agent.team.tasks import Course, Task
from agent.turns import Phase, Ticket, Turn
from bot.backups.since import Since
from confirmations import actions, approvals, audit, rulings
from confirmations.actions import Action, Doubt, State
from confirmations.approvals import Approval
from confirmations.audit import Kind
from core import inbox, outbox, people, schedules
from core import when as times
from core.clock import now, stamp
from core.database import Transaction
from core.invitations import Invitation
from core.links import Link
from core.messages import Outgoing
from core.people import Person, Standing
from core.schedules import Schedule, Status
from core.texts import Refusal, clip
from handlers import forgetting, overhearing, roster


def settle(tx: Transaction, made: datetime, since: Since) -> None:
    for number, standing in since.gone.items():
        roster.dismiss(tx, tx.fetch(Person, number), Standing(standing))
    for person in people.admitted(tx):
        _tell(tx, person, made, since.is_known)
    for codes in Invitation, Link:  # each works once, and may have
        tx.exec(delete(codes))
    _drop_presses(tx)
    _settle_cards(tx, since)
    _forget_again(tx, since)
    overhearing.expire(tx)
    _doubt_actions(tx)
    _halt_work(tx)
    _skip_jobs(tx)
    if owner := people.owner(tx):
        audit.record(tx, owner.id, Kind.RESTORED, target=stamp(made, owner.tz))


def _forget_again(tx: Transaction, since: Since) -> None:
    surveys: dict[int, Survey] = {}
    for number, key, rows in since.tombstones:
        if not (person := tx.get(Person, number)):
            # They came after the backup. A later one that holds them may yet be restored.
            tx.add(Tombstone(person_id=tx.exec(select(Person.id).limit(1)).one(), key=key, rows=rows))
        elif key.startswith(forgetting.ACCOUNT):
            forgetting.erase_account(tx, person, key)
        else:
            surveys[number] = surveys.get(number) or Survey(person).read(tx)
            erasing.forget(tx, person, key, surveys[number].of_rows(rows, set()))


def _tell(tx: Transaction, person: Person, made: datetime, is_known: bool) -> None:
    t = person.t
    told = t("I was restored from a backup of {at}, and lack what was said and saved since.", at=stamp(made, person.tz))
    unknown = t("If you have revoked a permission or had me forget something since, do that again.")
    outbox.send(tx, person, people.direct(person), Outgoing.of(told, "" if is_known else unknown))


def _drop_presses(tx: Transaction) -> None:
    for lane in inbox.lanes(tx):
        for arrival in inbox.waiting(tx, lane):
            if arrival.incoming.press:
                inbox.finish(tx, arrival)


def _settle_cards(tx: Transaction, since: Since) -> None:
    for approval in tx.exec(select(Approval).where(Approval.is_open)).all():
        if approval.id in since.answered:
            approval.is_open, approval.outcome, approval.card = False, since.answered[approval.id], None
            for action in actions.unfinished(tx, Action.approval_id == approval.id):
                _give_up(tx, action, "Its card was answered after the backup. It was not run again.")
        elif approval.is_open and approval.id not in since.still_open:
            card, t = outbox.unseal(tx, approval.card), tx.fetch(Person, approval.person_id).t
            warning = Outgoing.of(t("⚠️ This is from a backup. If you have approved it once, Approve does it again."))
            card = card.model_copy(update={"blocks": card.blocks + warning.blocks})
            approval.card = tx.keys.seal(card.model_dump_json())


def _give_up(tx: Transaction, action: Action, why: str) -> None:
    if action.is_open:
        actions.close(tx, action, State.UNKNOWN, why)
    if action.turn_id:
        outcomes.stop(tx, tx.fetch(Turn, action.turn_id))
    elif not action.undoes:
        approvals.withdraw(tx, actions.unfinished(tx, Action.batch == action.batch))


def _doubt_actions(tx: Transaction) -> None:
    """What was approved is put before its person again, as after a crash that hid its outcome."""
    for action in actions.unfinished(tx, col(Action.state).in_((State.PROPOSED, State.APPROVED, State.RUNNING))):
        if action.undoes or action.doubt == Doubt.STOPPED:
            _give_up(tx, action, "It was under way at a backup, and its outcome is unknown.")
        elif action.is_open and (action.is_change or action.authority != "policy" or action.state == State.PROPOSED):
            rulings.reconsider(tx, action.id, State.PROPOSED, Doubt.UNKNOWN)


def _halt_work(tx: Transaction) -> None:
    """Left to go on, it could repeat by a standing permission what it went on to do the first time."""
    for task in tx.exec(select(Task).where(Task.course == Course.RUNNING)).all():
        conducting.pause(tx, task)
        lead = tx.fetch(Person, task.person_id)
        told = lead.t("I paused task {number}, which may have gone on after the backup. See /tasks.", number=task.id)
        outbox.send(tx, lead, task.place, told)
    reason = Refusal("This was under way at the backup, and may have been done since.")
    for turn in turns.live(tx, Turn.phase != Phase.HELD, col(Turn.root_id).is_(None)):
        if not actions.unfinished(tx, Action.turn_id == turn.id):
            outcomes.fail(tx, Ticket(turn.id, turn.epoch), reason)


def _skip_jobs(tx: Transaction) -> None:
    """A reminder that comes twice does less harm than one that is lost. With a job it is the other way round."""
    for job in tx.exec(select(Schedule).where(Schedule.status == Status.ACTIVE, Schedule.due <= now())).all():
        if not job.job:
            continue
        if job.rule and (later := times.following(job.rule, job.due, now(), ZoneInfo(job.zone))):
            job.due = later
        else:
            schedules.end(job)
        person = tx.fetch(Person, job.person_id)
        told = person.t(
            "I skipped a run of “{job}”, as it may have been made after the backup.", job=clip(job.text, 200)
        )
        outbox.send(tx, person, job.place, told)
