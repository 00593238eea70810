"""Letting people in and out, whoever decided it: the owner, a link or the config."""

from collections.abc import Collection, Sequence

from sqlmodel import col, select, update

from agent import outcomes, turns
from agent.turns import Conversation
from confirmations import actions, approvals, audit, grants
from confirmations.actions import Action
from confirmations.audit import AuditKind
from core import invitations, outbox, people, schedule_changes
from core.db import lifecycle, locks
from core.db.database import Transaction
from core.people import CONSOLE, Account, Person, PersonState
from handlers import listed_accounts

NOT_YET_IN = PersonState.STRANGER, PersonState.ASKING
TERMINAL = "terminal", "owner"  # whoever can run the program can read its disk, so its terminal is the owner's


def admit(tx: Transaction, person: Person, via: str) -> None:
    """Make someone a member. One who was invited by name also joins the household."""
    person.become(PersonState.MEMBER, via)
    person.in_household = via in ("config", "link")
    approvals.withdraw_about(tx, person.scope)
    _record(tx, person, AuditKind.ADMITTED)
    if resumed := schedule_changes.resume(tx, person.id):
        told = person.t(
            "Your reminders were paused while you were away. They run again: {count} in /reminders.", count=len(resumed)
        )
        outbox.send(tx, person, people.direct(person), told)


def remove_member(tx: Transaction, person: Person, standing: PersonState = PersonState.REMOVED) -> None:
    """End everything that acts in a person's name. Their files and memory stay, should they come back."""
    tx.lock(locks.EVERYONE)
    person.become(standing)
    approvals.withdraw_about(tx, person.scope)
    end_work(tx, person)
    lifecycle.remove(tx, person)
    _record(tx, person, AuditKind.REMOVED)


def end_work(tx: Transaction, person: Person) -> None:
    for turn in turns.live(tx, Conversation.person_id == person.id):
        outcomes.stop(tx, turn)
    approvals.withdraw(tx, actions.unfinished(tx, Action.person_id == person.id))
    approvals.withdraw_cards(tx, approvals.waiting(tx, person.id))
    grants.revoke_all(tx, person.id)


def make_owner(tx: Transaction, person: Person, account: Account, via: str) -> Person:
    """Make an account the owner's, and return the owner."""
    invitations.void_owner_codes(tx)
    approvals.withdraw_about(tx, person.scope)
    if (before := people.owner(tx)) and before is not person:
        if not person.admitted and not chat_accounts(tx, before):
            # The owner began in the terminal, and keeps that agent and its memory.
            account.person_id, before.chat_id, before.via = before.id, account.chat_id, via
            person.become(PersonState.STRANGER)
            return before
        before.standing = PersonState.MEMBER
    if not person.is_owner:
        person.become(PersonState.OWNER, via)
        _record(tx, person, AuditKind.ADMITTED)
    if terminal := people.find(tx, *TERMINAL):
        if terminal[0] is not person and (others := chat_accounts(tx, terminal[0])):
            move_notices(tx, terminal[0], terminal[1], others)
        terminal[1].person_id = person.id
    return person


def follow_config(tx: Transaction) -> None:
    """Admit whom the config lists and dismiss whom it no longer does. A removal by the owner outranks it."""
    settings = tx.settings
    listed = set()
    in_default_zone = update(Person).where(col(Person.zone_chosen).is_(False), col(Person.zone) != settings.timezone)
    tx.exec(in_default_zone.values(zone=settings.timezone))
    if settings.owner:
        channel, address = settings.owner.split(":")
        listed.add(make_owner(tx, *people.ensure(tx, channel, address), "config").id)
    listed_accounts.admit_unseen(tx, settings.members)
    holders = listed_accounts.holders(tx)
    for name in settings.members:
        person_id, standing = holders.get(name, (0, PersonState.STRANGER))
        if standing in NOT_YET_IN:
            channel, address = name.split(":")
            person, _ = people.ensure(tx, channel, address)
            person_id = person.id
            if person.standing in NOT_YET_IN:  # else another of their accounts has just let them in
                admit(tx, person, "config")
        listed.add(person_id)
    by_config = select(Person.id, Person.via).where(col(Person.via).startswith("config"))
    for person_id, via in tx.exec(by_config.where(Person.standing == PersonState.MEMBER)).all():
        if person_id not in listed and via.removeprefix("config:") not in settings.members:
            remove_member(tx, tx.fetch(Person, person_id), PersonState.STRANGER)
    if settings.language:
        in_default_language = update(Person).filter_by(language_chosen=False, language_hinted=False)
        tx.exec(in_default_language.where(col(Person.language) != settings.language).values(language=settings.language))


def keep_listing(tx: Transaction, person: Person, unlinked: Account) -> None:
    """A member stays for as long as the config lists the account that let them in, though it is no longer theirs."""
    if person.via.startswith("config") and not person.is_owner and unlinked.name in tx.settings.members:
        person.via = f"config:{unlinked.name}"


def seat_at_terminal(tx: Transaction, name: str) -> bool:
    """Give the terminal to the owner. Returns whether this is the first time."""
    if people.find(tx, *TERMINAL):
        return False
    person = people.owner(tx) or tx.insert(people.newcomer(tx, name))
    make_owner(tx, *people.ensure(tx, *TERMINAL, person), "terminal")
    return True


def seat_at_console(tx: Transaction, name: str, language: str) -> Person:
    """Return the owner. If there is none yet, make one who has only the console, as a bot with no platform needs."""
    if owner := people.owner(tx):
        return owner
    person = tx.insert(Person(name=name, language=language, zone=tx.settings.timezone))
    return make_owner(tx, *people.ensure(tx, CONSOLE, str(person.id), person), CONSOLE)


def owner_code(tx: Transaction) -> str | None:
    """A new code that makes its bearer the owner, as long as the owner has no chat account."""
    if (owner := people.owner(tx)) and chat_accounts(tx, owner):
        return None
    invitations.void_owner_codes(tx)
    return invitations.make(tx, for_owner=True)


def follow_channels(tx: Transaction, running: Collection[str]) -> None:
    """Nobody's notices may wait on a channel that is off, such as the terminal, if they have another."""
    for idle in tx.exec(select(Account).where(col(Account.channel).not_in(running))).all():
        person = tx.fetch(Person, idle.person_id)
        reachable = [account for account in people.accounts(tx, person) if account.channel in running]
        if others := [account for account in reachable if account.channel != CONSOLE] or reachable:
            move_notices(tx, person, idle, others)


def move_notices(tx: Transaction, person: Person, away: Account, others: Sequence[Account]) -> None:
    """Send what waits for an account, and the notices to come, to one of the others."""
    if person.chat_id not in [account.chat_id for account in others]:
        person.chat_id = others[0].chat_id
    outbox.forward(tx, away.chat_id, person)


def introduce(tx: Transaction, person: Person) -> str:
    """Anyone can take any name, so the account goes with it."""
    return f"{person.name} ({people.handles(tx, person)})"


def chat_accounts(tx: Transaction, person: Person) -> list[Account]:
    """Return a person's accounts on chat platforms, which leaves out the terminal and the console."""
    return [account for account in people.accounts(tx, person) if account.channel not in (TERMINAL[0], CONSOLE)]


def _record(tx: Transaction, person: Person, kind: AuditKind) -> None:
    owner = people.owner(tx)
    for reader in {person.id, (owner or person).id}:
        audit.record(tx, reader, kind, target=person.name, person=person.id, via=person.via)
