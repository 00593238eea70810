"""One person on several accounts: /link and /unlink.

A link merges two people: all that was the second's becomes the first's.
"""

import unicodedata
from itertools import count

from sqlmodel import col, select, update

from agent import outcomes, turns
from agent.turns import Conversation, Turn, TurnState
from confirmations import actions, approvals, audit
from confirmations.actions import Action
from confirmations.audit import AuditKind
from confirmations.cards import Confirmation
from core import invitations, outbox, people, schedules, sign_ins, spaces
from core.clock import now
from core.db import lifecycle, locks
from core.db.database import Transaction
from core.i18n import Refusal, translatable
from core.invitations import Link
from core.messages import Outgoing, Payload, button, code, title
from core.people import Account, Person, PersonState, Place
from handlers import admission
from handlers.request import Request, command, confirmed, denied, press
from handlers.undo import mark_final
from models.types import Json
from privacy import rules
from tools.storage.folder import Folder


def merge(tx: Transaction, gone: Person, kept: Person, channel: str) -> str:
    """Returns the folder that its files are in now, if it had any. Its signed audit entries stay as they are."""
    tx.lock(locks.EVERYONE)
    admission.end_work(tx, gone)
    approvals.withdraw_about(tx, gone.scope)
    lifecycle.link(tx, gone, kept)
    if gone.is_owner or (gone.admitted and kept.via.startswith("group:")):
        kept.become(gone.standing, gone.via)
    gone.become(PersonState.STRANGER)
    tx.exec(
        update(Person)
        .where((col(Person.id) == gone.id) | (col(Person.merged_into) == gone.id))
        .values(merged_into=kept.id)
    )
    moved = _move_files(tx, gone, kept, channel)
    _move_privacy_rules(tx, gone, kept, moved or channel)  # after a crash the files may be there already
    return moved


def _move_privacy_rules(tx: Transaction, gone: Person, kept: Person, top: str) -> None:
    for subject in rules.of_person(tx, gone.id) - {*rules.AT_FIRST}:
        below = f"{rules.FOLDER}{top}/{subject.removeprefix(rules.FOLDER).lstrip('/')}"
        rules.choose(tx, kept.id, below if rules.is_own_folder(subject) else subject, True)


def _move_files(tx: Transaction, gone: Person, kept: Person, channel: str) -> str:
    """One rename, so that handling the press again after a crash finds it done or not begun."""
    source, root = (Folder.of(tx.home, person.id, tx.settings.limits).root for person in (gone, kept))
    if not any(source.iterdir()):
        return ""
    name = next(name for n in count(1) if not (root / (name := channel if n == 1 else f"{channel}-{n}")).exists())
    source.rename(root / name)
    return name


@command("link", translatable("Use the same agent from another account"), translatable("[code]"))
def link(request: Request, words: str) -> None:
    if words:
        take_code(request, words)
        return
    place = request.aside()
    told = request.t("Within 10 minutes, send me this from your other account, in a direct chat. Give it to nobody:")
    message = Outgoing.of(told, code(f"/link {invitations.make_link_code(request.tx, request.person, place.chat_id)}"))
    outbox.send(request.tx, request.person, place, message)


def take_code(request: Request, words: str) -> None:
    """The one command that a stranger may use too, since a second account usually is one."""
    tx, t, person = request.tx, request.t, request.person
    link = invitations.link_by_code(tx, unicodedata.normalize("NFKC", words))
    if not link or _is_barred(person) or link.person_id == person.id or request.place.group:
        if link and request.place.group:
            tx.delete(link)
        request.reply(t("That code does not work here. Get a new one with /link, and send it from your other account."))
        return
    link.account_id, link.at = request.account.id, now()
    if person.admitted:
        # Whoever made the code may have talked this person into sending it.
        question = t(
            "Become one person with {who}? That account will read all your memory and files, and act as you. "
            "This cannot be undone, so approve only if it is your own.",
            who=admission.introduce(tx, tx.fetch(Person, link.person_id)),
        )
        request.confirm(_confirmation(link, question))
    else:
        _ask_first_account(request, link)


def _ask_first_account(request: Request, link: Link) -> None:
    tx, first = request.tx, request.tx.fetch(Person, link.person_id)
    link.agreed = True
    question = first.t(
        "Link {who} to you? It will share your agent, memory and files, and can press your buttons.",
        who=f"{request.person.name} ({request.account.handle})",
    )
    approvals.confirm(tx, first, Place(link.chat_id), _confirmation(link, question))
    request.reply(request.t("Now press Approve on your first account."))


def _is_barred(person: Person) -> bool:
    """A link undoes no removal, and takes no former member's data, since they have no button to refuse it with."""
    return not person.admitted and (person.was_member or person.standing == PersonState.REMOVED)


def _confirmation(link: Link, question: str) -> Confirmation:
    """Return a link's card. Both accounts' cards end when the link does."""
    time_left = link.at + invitations.LINK_LASTS - now()
    return Confirmation(
        kind="link", subject=f"link:{link.id}", text=(question,), lasts=time_left, data={"link": link.id}
    )


@confirmed("link")
def approve_link(request: Request, data: Json) -> None:
    """Take the second account's approval on to the first, or, at the first's, merge the two."""
    tx = request.tx
    t = request.t
    link = invitations.link_by_id(tx, data["link"])
    if not link:
        raise Refusal("That button no longer works.")
    account = tx.fetch(Account, link.account_id)
    first = tx.fetch(Person, link.person_id)
    second = tx.fetch(Person, account.person_id)
    if request.person is not (first if link.agreed else second):
        raise Refusal("This is for someone else to answer.")
    # An account that was let in after it sent the code has data of its own now, and was never asked about it.
    unasked = second.admitted and second.since > link.at
    if first is second or unasked or _is_barred(second) or not first.admitted:
        raise Refusal("That button no longer works.")
    if not link.agreed:
        _ask_first_account(request, link)
        return
    tx.delete(link)
    moved = merge(tx, second, first, account.channel)
    audit.record(tx, first.id, AuditKind.LINKED, target=account.name)
    mark_final(request, "link")
    files = t("This account's files are now in the folder {folder}.", folder=moved) if moved else ""
    linked = Outgoing.of(t("Linked. You have one agent and one memory on both accounts."), files)
    outbox.send(tx, first, Place(account.chat_id), linked)


@denied("link")
def deny_link(request: Request, data: Json) -> None:
    """End the link, and tell the second account if it was waiting for the first."""
    tx = request.tx
    link = invitations.link_by_id(tx, data["link"])
    if not link:
        return
    tx.delete(link)
    if link.agreed:
        account = tx.fetch(Account, link.account_id)
        second = tx.fetch(Person, account.person_id)
        outbox.send(tx, second, Place(account.chat_id), second.t("That was denied, so the accounts are not linked."))


@command("unlink", translatable("Take one of your accounts away"))
def unlink(request: Request, _: str) -> None:
    t, accounts = request.t, admission.chat_accounts(request.tx, request.person)
    if len(accounts) < 2:
        request.show(t("You have only one account. /link adds another."))
        return
    rows = [[button(t("Unlink {account}", account=account.handle), "unlink", account.id)] for account in accounts]
    told = t("An unlinked account becomes a stranger. Your memory, files and reminders stay with the others.")
    request.show(Outgoing.of(title(t("Your accounts")), told, buttons=rows))


@press("unlink")
def unlink_account(request: Request, payload: Payload) -> None:
    tx, person, accounts = request.tx, request.person, admission.chat_accounts(request.tx, request.person)
    account = next((account for account in accounts if account.id == payload.ref), None)
    if not account or len(accounts) < 2:
        raise Refusal("That button no longer works.")
    if account.name == tx.settings.owner:
        raise Refusal("config.toml names that account as the owner. Name your other one there first.")
    take_away(tx, person, account)
    mark_final(request, "unlink")
    request.show(request.t("{account} is unlinked.", account=account.handle))


def take_away(tx: Transaction, person: Person, account: Account) -> None:
    """Make a stranger of one of a person's accounts. They must have another."""
    others = [other for other in admission.chat_accounts(tx, person) if other is not account]
    _end_work(tx, account.chat_id)
    admission.move_notices(tx, person, account, others)
    admission.keep_listing(tx, person, account)
    _cut_off(tx, person, account)
    audit.record(tx, person.id, AuditKind.UNLINKED, target=account.name)


def _end_work(tx: Transaction, chat_id: int) -> None:
    for turn in turns.live(tx, Conversation.chat_id == chat_id):
        outcomes.stop(tx, turn)
    # Retry or Continue, pressed on another account, would have these answer here.
    resumable = select(Turn).join(Conversation).where(col(Turn.phase).in_((TurnState.PAUSED, TurnState.FAILED)))
    for turn in tx.exec(resumable.where(Conversation.chat_id == chat_id)).all():
        turn.phase = TurnState.STOPPED
    approvals.withdraw(tx, actions.unfinished(tx, Action.chat_id == chat_id))
    invitations.void_links(tx, chat_id)


def _cut_off(tx: Transaction, person: Person, account: Account) -> None:
    """Nothing of the person's may reach that account's direct chat again."""
    chat_id = account.chat_id
    for schedule in schedules.standing(tx, person.id):
        if schedule.chat_id == chat_id:
            schedule.sqlmodel_update(people.placed(person, people.direct(person)))
    outbox.disown(tx, chat_id)
    spaces.forget_groups(tx, account)
    sign_ins.end_all(tx, person.id)  # that account may have signed a browser in
    stranger = people.newcomer(tx, account.address)
    stranger.chat_id = chat_id
    account.person_id = tx.insert(stranger).id
