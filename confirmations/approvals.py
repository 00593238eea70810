"""Cards that wait for a button: asking, answering, withdrawing and expiring them.

Every Approve and Deny in the chat is a row here, so /pending shows it and /stop withdraws it. The card goes when it is
closed, and the row 90 days later.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import bindparam
from sqlmodel import Field, Index, col, delete, select

from confirmations import actions, cards, grants
from confirmations.actions import Action, ActionState, ReaskReason
from confirmations.audit import AuditKind
from confirmations.cards import Answerer, CallList, Card, CardCall, CardLesson, CardOption, Confirmation
from confirmations.provenance import Provenance
from core import invisible, outbox
from core.clock import now
from core.db.database import Transaction
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.i18n import Refusal, translatable
from core.labels import Matches, RowSet
from core.messages import Block, Outgoing
from core.people import Chat, Person, Place, Placed, placed
from memory.lessons import Lesson
from tools.api import Preview

LASTS = timedelta(hours=24)  # a card about calls
NO_LIMIT = timedelta(days=36_500)
KEPT = timedelta(days=90)
APPROVED = translatable("✅ Approved.")
DENIED = translatable("❌ Denied.")
EDITED = translatable("Edited.")
WITHDRAWN = translatable("Withdrawn. Nothing more will be done.")
Choice = Literal["approve", "always", "deny"]


class Approval(Placed, table=True):
    """A card, and what came of it. It is open until it is answered, withdrawn or expired, and never opens again."""

    __tablename__ = "approval"
    __table_args__ = (Index("ix_approval_waiting", "is_open", "expires"),)
    lifecycle = Lifecycle(kept="for 90 days once it is answered", on_forget="keep")

    card: bytes | None = Field(description="a Card, encrypted; None once it is closed")
    private: bool = Field(description="a group must not see the card")
    offers_always: bool = False
    is_open: bool = True
    outcome: str = ""
    expires: datetime

    @property
    def about(self) -> str:
        """The name by which the outbox finds every copy of the card."""
        return f"approval:{self.id}"


@dataclass(frozen=True)
class CallToApprove:
    """A call that needs a button, with what its card is made from."""

    action: Action
    preview: Preview
    suspended: bool  # the person has a grant for it, which does not count this time
    lessons: Sequence[Lesson]
    provenance: Provenance


@dataclass(frozen=True)
class PressOutcome:
    """What a press on a card came to."""

    notice: str  # for the presser
    confirmation: Confirmation | None = None  # that this press has answered, whose handler must now run


def ask(tx: Transaction, person: Person, calls: Sequence[CallToApprove]) -> None:
    """Put the calls of one batch before their person, on one card. A call with options has a card to itself."""
    if plain := [call for call in calls if not call.preview.options]:
        _ask_on_one_card(tx, person, plain)
    for call in calls:
        if call.preview.options:
            _ask_on_one_card(tx, person, [call])


def _ask_on_one_card(tx: Transaction, person: Person, calls: Sequence[CallToApprove]) -> None:
    place = calls[0].action.place
    listed = _call_list(person, calls)
    approval = Approval(
        card=_sealed(tx, Card(calls=listed, group=_group_title(tx, place))),
        private=any(call.preview.private for call in calls),
        offers_always=bool(listed.always_in),
        expires=now() + LASTS,
        **placed(person, place),
    )
    tx.insert(approval)
    for call in calls:
        call.action.state = ActionState.PENDING
        call.action.approval_id = approval.id
        actions.log(tx, call.action, AuditKind.ASKED)
    show(tx, person, place, approval)


def confirm(tx: Transaction, person: Person, place: Place, confirmation: Confirmation) -> None:
    """Put a question that no tool stands behind before a person. A group sees it only if the group may answer."""
    withdraw_about(tx, confirmation.subject)
    is_public = confirmation.answerer == Answerer.GROUP
    card = Card(confirmation=confirmation, group=_group_title(tx, place) if is_public else None)
    lasts = NO_LIMIT if confirmation.lasts is None else confirmation.lasts
    approval = Approval(card=_sealed(tx, card), private=not is_public, expires=now() + lasts, **placed(person, place))
    show(tx, person, place, tx.insert(approval))


def show(tx: Transaction, person: Person, place: Place, approval: Approval) -> None:
    """Send the card, or a copy. Only the group that it arose in may see it."""
    shareable = not approval.private and place.chat_id == approval.chat_id
    where = place if shareable else outbox.aside(tx, person, place)
    outbox.send(tx, person, where, drawn(tx, approval), about=approval.about)


def card_of(tx: Transaction, approval: Approval) -> Card:
    """Return what an open approval asks."""
    assert approval.card
    return Card.parse(tx.keys.unseal(approval.card))


def drawn(tx: Transaction, approval: Approval) -> Outgoing:
    """Return an open approval's card as a message."""
    return cards.draw(card_of(tx, approval), approval.id, tx.fetch(Person, approval.person_id))


def waiting(tx: Transaction, person_id: int) -> Sequence[Approval]:
    """Return a person's open cards, oldest first."""
    query = select(Approval).where(Approval.is_open, Approval.expires > now(), Approval.person_id == person_id)
    return tx.exec(query.order_by(col(Approval.id))).all()


def open_confirmations(tx: Transaction) -> list[tuple[Approval, Confirmation]]:
    """Return everyone's open cards that no tool stands behind."""
    of_calls = select(Action.id).where(Action.approval_id == Approval.id).exists()
    found = tx.exec(select(Approval).where(Approval.is_open, ~of_calls)).all()
    asked = [(approval, card_of(tx, approval).confirmation) for approval in found]
    return [(approval, confirmation) for approval, confirmation in asked if confirmation]


def answer(
    tx: Transaction, person: Person, place: Place, approval_id: int, choice: Choice, *, option: int = 0
) -> PressOutcome:
    """Count a press, if it is the right person's, the first, and in time. `option` counts on a card that has some."""
    approval = tx.get(Approval, approval_id)
    confirmation = card_of(tx, approval).confirmation if approval and approval.is_open else None
    answerer = confirmation.answerer if confirmation else Answerer.PERSON
    if not approval or not _may_answer(approval, answerer, person, place):
        raise Refusal("This is for someone else to answer.")
    if approval.is_open and approval.expires <= now():
        _expire(tx, approval)
    if not approval.is_open:
        return PressOutcome(person.t.known(approval.outcome))
    if choice == "always" and not approval.offers_always:
        raise Refusal("This one has to be approved each time.")
    if choice == "deny":
        _deny(tx, approval)
    else:
        _take_option(tx, approval, option)
        _approve(tx, approval, always=choice == "always")
    return PressOutcome(person.t.known(approval.outcome), confirmation)


def withdraw(
    tx: Transaction,
    unfinished: Sequence[Action],
    state: ActionState = ActionState.WITHDRAWN,
    result: str = "",
    *,
    outcome: str = WITHDRAWN,
) -> None:
    """End these actions unless they are running already, and close their cards with the words `outcome`."""
    for action in unfinished:
        if action.state == ActionState.PENDING:
            _close(tx, tx.fetch(Approval, action.approval_id), outcome)
        if action.state == ActionState.RUNNING:
            action.doubt = ReaskReason.STOPPED
            tx.signal(actions.STOPPED, action.id)
        else:
            actions.close(tx, action, state, _unless_unknown(action, result or "Withdrawn. It was not done."))


def withdraw_cards(tx: Transaction, approvals: Iterable[Approval]) -> None:
    """Close these cards, and end the actions that wait on them."""
    for approval in approvals:
        withdraw(tx, actions.unfinished(tx, Action.approval_id == approval.id))
        _close(tx, approval, WITHDRAWN)


def withdraw_about(tx: Transaction, subject: str) -> None:
    """Close the confirmations on a subject, whoever was asked."""
    withdraw_cards(tx, [approval for approval, asked in open_confirmations(tx) if asked.subject == subject])


def withdraw_later_changes(tx: Transaction, failed: Action) -> None:
    """End the changes that follow, in its batch, one that was not made. A delete may count on the copy before it."""
    if not failed.is_change or failed.undoes:
        return
    later = actions.unfinished(tx, Action.batch == failed.batch, col(Action.id) > failed.id)
    dependent = [action for action in later if action.is_change or action.approval_id]
    withdraw(tx, dependent, ActionState.REFUSED, f"Not run, because the {failed.tool} before it was not done.")


def ask_again(
    tx: Transaction, action: Action, tool: str, arguments: dict[str, object], *, outcome: str = EDITED
) -> None:
    """Close an action's card, and put it before the person anew as another call."""
    _close(tx, tx.fetch(Approval, action.approval_id), outcome)
    action.tool = tool
    action.arguments = arguments
    action.state = ActionState.PROPOSED
    tx.signal(actions.READY, action.batch)


def strike(tx: Transaction, lesson: Lesson) -> None:
    """Take a forgotten lesson off every stored card, whoever's it is, and off the outbox's copies."""
    for approval in tx.exec(select(Approval).where(Approval.is_open)):
        approval.card = _sealed(tx, card_of(tx, approval).without(lesson))
    outbox.amend(tx, "approval", lambda message: cards.message_without(message, lesson))


@Lesson.lifecycle.when_erased
def _strike_found(tx: Transaction, found: RowSet) -> None:
    for lesson in found.load(tx, Lesson):
        strike(tx, lesson)


@Approval.lifecycle.after_forgetting
def _withdraw_matching(tx: Transaction, person: Person, matches: Matches, found: RowSet) -> None:
    for approval in waiting(tx, person.id):
        if matches(outbox.texts_of(drawn(tx, approval))):
            withdraw_cards(tx, [approval])


def mark_from_backup(tx: Transaction, approval: Approval) -> None:
    """Have a restored card warn that it may have been approved once already."""
    approval.card = _sealed(tx, card_of(tx, approval).model_copy(update={"from_backup": True}))


def close_silently(approval: Approval, outcome: str) -> None:
    """Close a card, and leave its messages in the chat as they are."""
    approval.is_open = False
    approval.outcome = outcome
    approval.card = None
    if approval.expires > now() + LASTS:  # the row is dropped by this date, which must come
        approval.expires = now()


_EXPIRED = Prepared(select(Approval).where(Approval.is_open, col(Approval.expires) <= bindparam("now")))


def expire(tx: Transaction) -> None:
    """Close the cards whose time is up."""
    for approval in _EXPIRED.all(tx, now=now()):
        if approval.is_open:  # it may have gone with another of its batch
            _expire(tx, approval)


@Approval.lifecycle.when_tidied
def drop_answered(tx: Transaction) -> None:
    """Delete the rows of cards that were closed long ago."""
    tx.exec(delete(Approval).where(col(Approval.is_open).is_(False), col(Approval.expires) < now() - KEPT))


def _call_list(person: Person, calls: Sequence[CallToApprove]) -> CallList:
    first = calls[0].action
    lessons = {lesson.id: _card_lesson(person, lesson) for call in calls for lesson in call.lessons}
    return CallList(
        calls=tuple(_card_call(call) for call in calls),
        lessons=tuple(lessons.values())[: cards.MOST_LESSONS],
        agent=first.agent,
        purpose=first.purpose,
        note=first.note,
        always_in=cards.always_areas([call.action.area for call in calls], person.t),
        for_job=bool(first.job),
        choices=dict(calls[0].preview.choices),
        options=tuple(CardOption(**asdict(option)) for option in calls[0].preview.options),
        is_question=len(calls) == 1 and calls[0].preview.is_question,
    )


def _card_call(call: CallToApprove) -> CardCall:
    return CardCall(
        title=call.action.title,
        target=invisible.spelled_out(call.preview.target_name or call.action.target),
        detail=invisible.spelled_out(call.preview.detail),
        change=tuple(Block(text=invisible.spelled_out(each.text), style=each.style) for each in call.preview.change),
        reask=call.action.doubt,
        suspended=call.suspended,
        from_members=call.provenance.from_members,
        from_outside=tuple(map(invisible.spelled_out, call.provenance.from_outside)),
        may_leak=call.provenance.may_leak,
    )


def _card_lesson(reader: Person, lesson: Lesson) -> CardLesson:
    author = None if lesson.person_id == reader.id else lesson.author
    return CardLesson(id=lesson.id, text=lesson.text, author=author)


def _group_title(tx: Transaction, place: Place) -> str | None:
    return tx.fetch(Chat, place.chat_id).title if place.group else None


def _sealed(tx: Transaction, card: Card) -> bytes:
    return tx.keys.seal(card.model_dump_json())


def _may_answer(approval: Approval, answerer: Answerer, person: Person, place: Place) -> bool:
    if answerer == Answerer.OWNER:
        return person.is_owner
    if answerer == Answerer.GROUP and place.chat_id == approval.chat_id:
        return True
    return person.id == approval.person_id


def _take_option(tx: Transaction, approval: Approval, number: int) -> None:
    """Make a card's call the form of it that was chosen."""
    listed = card_of(tx, approval).calls
    if not listed or not listed.options:
        return
    if number >= len(listed.options):
        raise Refusal("That button no longer works.")
    for action in _pending(tx, approval):
        action.arguments = action.arguments | listed.options[number].arguments
        action.version = listed.options[number].version


def _approve(tx: Transaction, approval: Approval, always: bool) -> None:
    for action in _pending(tx, approval):
        action.state = ActionState.APPROVED
        actions.log(tx, action, AuditKind.APPROVED)
        if always:
            grants.make(tx, action)
        tx.signal(actions.READY, action.batch)
    for_good = translatable("✅ Approved, from now on too. /revoke takes that back.")
    _close(tx, approval, for_good if always else APPROVED)


def _deny(tx: Transaction, approval: Approval) -> None:
    pending = _pending(tx, approval)
    _end_unrun(tx, pending, ActionState.DENIED, "The person pressed Deny. Do not try it again.")
    for action in pending:
        withdraw_later_changes(tx, action)
    _close(tx, approval, DENIED)


def _expire(tx: Transaction, approval: Approval) -> None:
    pending = _pending(tx, approval)
    if not pending:
        _close(tx, approval, translatable("⌛ Expired. Ask again if you still want it."))
        return
    _end_unrun(tx, pending, ActionState.EXPIRED, "The card expired unanswered. It was not done.")
    _close(tx, approval, translatable("⌛ Expired after 24 hours. Ask again if you still want it."))
    # Calls that stood behind it must not run a day late.
    withdraw(tx, actions.unfinished(tx, Action.batch == pending[0].batch))


def _end_unrun(tx: Transaction, pending: Sequence[Action], state: ActionState, result: str) -> None:
    for action in pending:
        actions.close(tx, action, state, _unless_unknown(action, result))
        tx.signal(actions.READY, action.batch)


def _unless_unknown(action: Action, result: str) -> str:
    if action.doubt == ReaskReason.UNKNOWN:
        return "It was interrupted, its outcome is unknown, and it was not run again."
    return result


def _close(tx: Transaction, approval: Approval, outcome: str) -> None:
    """Close a card that is still open, and show the outcome on every copy."""
    if approval.is_open:
        close_silently(approval, outcome)
        outbox.conclude(tx, approval.about, tx.fetch(Person, approval.person_id).t.known(outcome))


def _pending(tx: Transaction, approval: Approval) -> Sequence[Action]:
    return actions.unfinished(tx, Action.approval_id == approval.id, Action.state == ActionState.PENDING)
