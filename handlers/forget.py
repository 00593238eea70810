"""/forget, /offrecord and /deleteaccount."""

from datetime import timedelta

from sqlmodel import select

from agent import turns
from agent.forget import app, erase, files, search
from agent.team import member_messages
from agent.turns import Conversation, Step, Turn
from confirmations import actions, approvals
from confirmations.actions import Action, ActionState
from confirmations.cards import Confirmation
from core import transcript
from core.db import lifecycle
from core.db.database import Transaction
from core.i18n import translatable
from core.messages import Payload
from core.people import Person, PersonState
from handlers import admission
from handlers.request import Request, command, command_in, confirmed, press
from handlers.undo import mark_final
from models.types import Json

DELETE_WITHIN = timedelta(minutes=10)
ACCOUNT = "account:"  # begins the key of a deleted account's tombstone


@command("forget", translatable("Erase what holds some words, after a preview"), translatable("words"))
def forget(request: Request, words: str) -> None:
    # Asking would itself put the words on record. In a large memory, the search must not hold up this transaction.
    query = search.ForgetQuery(words)
    is_quick = search.is_small(request.tx) and transcript.is_small(request.tx, request.person)
    if is_quick and not _is_held(request.tx, request.person, query):
        # In the console, this very command holds them.
        transcript.remove_matching_now(request.tx, request.person, query)
        request.show(request.t("I hold nothing with those words."))
        return
    actions.command(request.tx, request.person, request.aside(), "/forget", "forget", words=words)


@press(app.WITH_FILES)
def forget_with_files(request: Request, payload: Payload) -> str:
    """Approve a card for forgetting, and have the files that it names go too."""
    pending = actions.unfinished(request.tx, Action.approval_id == payload.ref, Action.state == ActionState.PENDING)
    outcome = approvals.answer(request.tx, request.person, request.place, approval_id=payload.ref, choice="approve")
    for action in pending:
        if action.state == ActionState.APPROVED and action.tool == app.forget.name:
            action.tool = app.forget_with_files.name
    return outcome.notice


def _is_held(tx: Transaction, person: Person, query: "search.ForgetQuery") -> bool:
    """Return whether the words are in the person's rows or files, or in a message that they sent to another member."""
    if search.SourceGraph(person, query).read(tx).of_query().rows:
        return True
    if any(query(step.text) for step in member_messages.sent_by(tx, person)):
        return True
    return files.may_hold(tx, person, query)


@command("offrecord", translatable("Talk off the record, or end that"))
def off_record(request: Request, _: str) -> None:
    conversation, t = request.conversation, request.t
    mark_final(request, "offrecord")
    if conversation.off_record:
        start_afresh(request)
        request.reply(t("Back on the record. What we said meanwhile is erased."))
        return
    start_afresh(request)
    conversation.off_record = True
    told = t(
        "Off the record: nothing from here goes into memory, and /offrecord or /new erases this conversation. "
        "Files, reminders, notes and lessons that you ask for stay, and so do messages between members."
    )
    request.reply(told)


def start_afresh(request: Request) -> None:
    tx, conversation = request.tx, request.conversation
    if conversation.off_record:
        _erase_era(request, conversation)
    turns.begin_era(tx, conversation)


def _erase_era(request: Request, conversation: Conversation) -> None:
    tx, scope = request.tx, request.place.scope(request.person)
    steps = select(Step.id).join(Turn).filter_by(conversation_id=conversation.id, era=conversation.era)
    said = [f"step:{number}" for number in tx.exec(steps.where(~member_messages.IS_RECEIVED))]
    found = search.within(tx, scope, said, search.tables_holding("conversation"))
    if found.rows:
        erase.forget(tx, request.person, f"era:{conversation.id}:{conversation.era}", found)


@command("deleteaccount", translatable("Erase all that I hold of you"), translatable("[files]"))
def ask_to_delete_account(request: Request, words: str) -> None:
    """Ask whether to erase the account, or with "files" only what the person has put in shared folders."""
    person = request.person
    if person.admitted and words.lower() in ("files", "文件"):
        actions.command(request.tx, person, request.aside(), "/deleteaccount files", app.erase_shared_files.name)
        return
    question = request.t(
        "Erase all your conversations, memory, lessons, reminders, permissions and files, for good? "
        "/export gives you a copy of your memory first. Backups and the chat platform's copy stay."
    )
    text = [question]
    if files.sole_contents(request.tx, person):
        text.append(request.t("Files that you have put in shared folders stay with the others."))
        if person.admitted:
            text.append(request.t("To see and erase them, send /deleteaccount files before you approve this."))
    subject = f"delete:{person.id}"
    request.confirm(Confirmation(kind="delete_account", subject=subject, text=tuple(text), lasts=DELETE_WITHIN))


@confirmed("delete_account")
def delete_account(request: Request, _: Json) -> None:
    """End all that acts in the person's name, and have the rest erased in the background."""
    _dismiss(request.tx, request.person)
    erase.forget_account(request.tx, request.person, f"{ACCOUNT}{request.incoming.id}")


def is_open_to_former_member(request: Request) -> bool:
    """Return whether this is a former member who takes their data out or erases it, which nobody can deny them."""
    person = request.person
    if not person.was_member or request.chat.is_group:
        return False
    if not (pressed := request.incoming.press):
        return command_in(request.incoming.text)[0] in ("export", "deleteaccount")
    cards = [card.id for card, asked in approvals.open_confirmations(request.tx) if asked.kind == "delete_account"]
    return pressed.payload.verb in ("approve", "deny") and pressed.payload.ref in cards


def erase_account(tx: Transaction, person: Person, key: str) -> None:
    """Erase an account in one transaction, and say nothing. It is for a restore, where nobody waits."""
    _dismiss(tx, person)
    erase.close_account(tx, erase.forget_account(tx, person, key), search.SourceGraph(person))


def _dismiss(tx: Transaction, person: Person) -> None:
    if person.is_owner:  # somebody has to run the place
        admission.end_work(tx, person)
        lifecycle.remove(tx, person)
    elif person.admitted:
        admission.remove_member(tx, person, PersonState.STRANGER)
    else:  # erasing does not lift a removal
        approvals.withdraw_about(tx, person.scope)
        admission.end_work(tx, person)
