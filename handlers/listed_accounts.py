"""The accounts that the config lists as members, read and stored in bulk, since there may be thousands."""

from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy
from sqlalchemy import insert, literal, true
from sqlmodel import col, select

from confirmations import audit
from confirmations.audit import AuditKind
from core import people
from core.db.database import Transaction
from core.people import Account, Chat, Person, PersonState

VIA = "config"
AT_ONCE = 5000  # a statement takes only so many values


def admit_unseen(tx: Transaction, names: Iterable[str]) -> None:
    """Make members of those accounts, such as telegram:42, that the bot has never met.

    It leaves the rows that `people.ensure` and `admission.admit` would, which take milliseconds for each.
    """
    seen = {f"{channel}:{address}" for channel, address in tx.exec(select(Chat.channel, Chat.address))}
    seen.update(holders(tx))
    unseen = [name.split(":") for name in dict.fromkeys(names) if name not in seen]
    owner = people.owner(tx)
    deeds: list[tuple[int, dict[str, object]]] = []
    for start in range(0, len(unseen), AT_ONCE):
        for person_id, name in _insert_members(tx, unseen[start : start + AT_ONCE]):
            facts: dict[str, object] = {"target": name, "person": person_id, "via": VIA}
            if owner:
                deeds.append((owner.id, facts))
            deeds.append((person_id, facts))
    audit.record_many(tx, AuditKind.ADMITTED, deeds)


def holders(tx: Transaction) -> dict[str, tuple[int, PersonState]]:
    """Return the id and the standing of each account's person, by the account's name."""
    query = select(Account.channel, Account.address, Person.id, Person.standing)
    rows = tx.exec(query.join(Person, col(Person.id) == Account.person_id))
    return {
        f"{channel}:{address}": (person_id, PersonState(standing)) for channel, address, person_id, standing in rows
    }


def _insert_members(tx: Transaction, accounts: Sequence[Sequence[str]]) -> list[tuple[int, str]]:
    """Store a chat, a person and an account for each channel and address. Return the people's ids and names.

    The database makes the last two from the chats, in a fraction of the time that Python would take.
    """
    tx.flush()
    connection = tx.connection()
    chats = [{"channel": channel, "address": address} for channel, address in accounts]
    chat_ids = connection.scalars(insert(Chat).returning(col(Chat.id)), chats).all()
    is_new = col(Chat.id).in_(chat_ids)

    person: dict[str, Any] = {
        "name": col(Chat.address),
        "chat_id": col(Chat.id),
        "zone": literal(tx.settings.timezone),
        "standing": literal(PersonState.MEMBER.value),
        "via": literal(VIA),
        "was_member": true(),
        "in_household": true(),
    }
    members = sqlalchemy.select(*person.values()).where(is_new).order_by(col(Chat.id))
    connection.execute(insert(Person).from_select(list(person), members))

    owned = select(Person.id, Chat.id, Chat.channel, Chat.address).join(Chat, col(Chat.id) == Person.chat_id)
    columns = ["person_id", "chat_id", "channel", "address"]
    statement = insert(Account).from_select(columns, owned.where(is_new).order_by(col(Chat.id)))
    stored = connection.execute(statement.returning(col(Account.person_id), col(Account.address)))
    return sorted((person_id, address) for person_id, address in stored)
