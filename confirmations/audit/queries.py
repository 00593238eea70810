"""Reads the audit log: a person's entries, a search of them, and all of it."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta

from sqlmodel import Session, col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from confirmations.audit.entries import ENTRIES_AT_ONCE, AuditEntry, AuditKind
from core import people
from core.db.database import Transaction


def of_person(tx: Transaction, person_id: int, after: int) -> Sequence[AuditEntry]:
    """Return a piece of a person's entries, oldest first, from the one whose id follows `after`."""
    query = select(AuditEntry).where(col(AuditEntry.person_id).in_(people.ids(tx, person_id)), AuditEntry.id > after)
    return tx.exec(query.order_by(col(AuditEntry.id)).limit(ENTRIES_AT_ONCE)).all()


def page(tx: Transaction, person_id: int, words: Sequence[str], offset: int, limit: int) -> Sequence[AuditEntry]:
    """Return some of a person's entries that hold every word, newest first."""
    return tx.exec(matching(tx, person_id, words).offset(offset).limit(limit)).all()


def matching(tx: Transaction, person_id: int, words: Sequence[str]) -> SelectOfScalar[AuditEntry]:
    """Return the query for a person's entries that hold every word. A start shows in its outcome, and is left out."""
    query = select(AuditEntry).where(
        col(AuditEntry.person_id).in_(people.ids(tx, person_id)), AuditEntry.kind != AuditKind.STARTED
    )
    text = col(AuditEntry.tool).concat(" ").concat(func.coalesce(AuditEntry.payload, ""))
    for word in words:
        if word in list(AuditKind):
            query = query.where(AuditEntry.kind == word)
        else:
            query = query.where(text.icontains(word, autoescape=True))
    return query.order_by(col(AuditEntry.id).desc())


def files_changed(tx: Transaction, person_id: int, action_ids: Collection[int], since: datetime) -> list[str]:
    """Return a line for each file that these actions changed, with the tool that did it."""
    query = select(AuditEntry).where(
        AuditEntry.person_id == person_id, AuditEntry.kind == AuditKind.DONE, AuditEntry.at > since - timedelta(hours=1)
    )
    changes = []
    for entry in tx.exec(query.order_by(col(AuditEntry.id))):
        facts = entry.facts
        if facts.get("app") == "files" and facts.get("action") in action_ids:
            how = f"↩ {entry.tool}" if "undoes" in facts else entry.tool
            changes.append(f"{facts.get('target', '')} ({how})")
    return list(dict.fromkeys(changes))


def everything(tx: Session) -> Iterator[AuditEntry]:
    """Yield every entry in order, without loading all at once."""
    yield from tx.exec(select(AuditEntry).order_by(col(AuditEntry.id)).execution_options(yield_per=1000))
