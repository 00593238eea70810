"""Appends entries to the audit log, and has the heads' file follow them."""

import json
import logging
import secrets
from collections.abc import Iterable, Sequence

from sqlalchemy import bindparam, insert, text
from sqlmodel import col, func, select

from confirmations.audit import heads
from confirmations.audit.entries import MOST_CHAINS, NOBODY, AuditEntry, AuditKind, chained_hash
from confirmations.audit.heads import Head
from confirmations.audit.signatures import is_signed, keyed_hash, sha256, sign
from core.clock import now
from core.db.database import Audience, Database, Transaction
from core.db.prepared import Prepared
from core.db.store import DatabaseOutage
from core.i18n import Refusal
from core.people import Person

APPENDED = "audit"  # a signal, with the heads of all chains as its transaction saw them
Deed = tuple[int, dict[str, object]]  # a person's id, and the facts to record
_to_json = json.JSONEncoder(ensure_ascii=False).encode
log = logging.getLogger(__name__)

_INSERT: Prepared[None] = Prepared(
    insert(AuditEntry).values({name: bindparam(name) for name in AuditEntry.model_fields})
)
_LAST_ID = Prepared(select(func.max(AuditEntry.id)))
# The ids are drawn once the lock is held, so that they rise along each chain.
_TAKE_FREE_CHAIN = text(f"""
    WITH free AS MATERIALIZED (
        SELECT chain FROM generate_series(0, {MOST_CHAINS - 1}) AS chain
        WHERE pg_try_advisory_xact_lock(hashtext('nodbot audit chain'), chain) LIMIT 1
    )
    SELECT chain, nextval(pg_get_serial_sequence('audit', 'id')) FROM free, generate_series(1, CAST(:count AS int))
""")


def record(tx: Transaction, person_id: int, kind: AuditKind, tool: str = "", **facts: object) -> None:
    """Append a signed entry. Facts that are empty are left out."""
    [entry] = _next_entries(tx, kind, tool, [(person_id, facts)])
    _INSERT.run(tx, **entry)


def record_many(tx: Transaction, kind: AuditKind, deeds: Sequence[Deed]) -> None:
    """Append an entry for each deed. For thousands, it is far quicker than `record`."""
    if deeds:
        _INSERT.run_for_each(tx, _next_entries(tx, kind, "", deeds))


def _next_entries(tx: Transaction, kind: AuditKind, tool: str, deeds: Sequence[Deed]) -> list[dict[str, object]]:
    """Return the columns of entries that continue a free chain, and have its head go in the file after the commit.

    The last is signed, which covers the others through the chain. Signing each would take most of the time, so they
    get a keyed hash, by which one can still be checked alone.
    """
    chain, ids = _reserve(tx, len(deeds))
    # Where entries were removed the file's head is further, and following that keeps the gap in sight.
    known = heads.furthest([*heads.in_table(tx).values(), *heads.in_file(tx.home, tx.keys).values()])
    head = known.get(chain, Head(chain))
    at = now()
    entries: list[dict[str, object]] = []
    for entry_id, (person_id, facts) in zip(ids, deeds, strict=True):
        payload = _to_json({name: value for name, value in facts.items() if value})
        salt = secrets.token_hex(16)
        digest = sha256(salt + payload)
        previous = head.hash
        entry_hash = chained_hash(
            previous=previous, entry_id=entry_id, at=at, person_id=person_id, kind=kind, tool=tool, digest=digest
        )
        head = Head(chain, head.position + 1, entry_hash)
        prove = sign if entry_id == ids[-1] else keyed_hash
        entry: dict[str, object] = {
            "id": entry_id,
            "chain": chain,
            "position": head.position,
            "at": at,
            "person_id": person_id,
            "kind": kind,
            "tool": tool,
            "payload": payload,
            "salt": salt,
            "digest": digest,
            "previous": previous,
            "hash": entry_hash,
            "signature": prove(tx.keys, f"entry {entry_hash}"),
        }
        entries.append(entry)
    known[chain] = head
    tx.signal(APPENDED, tuple(known.values()))
    return entries


def _reserve(tx: Transaction, count: int) -> tuple[int, Sequence[int]]:
    """Take a chain that no other transaction is adding to, until this one ends. Return it, with `count` new ids."""
    connection = tx.connection()
    if connection.dialect.name == "sqlite":  # which has one writer at a time
        first_id = (_LAST_ID.first(tx) or 0) + 1
        return 0, range(first_id, first_id + count)
    rows = connection.execute(_TAKE_FREE_CHAIN, {"count": count}).all()
    if not rows:
        raise DatabaseOutage(Exception("every chain of the audit log is in use"))
    return rows[0].chain, sorted(row.nextval for row in rows)


async def keep_head(db: Database) -> None:
    """From now on, have the heads' file follow each commit."""

    def follow(committed: Iterable[Head]) -> None:
        # Should two processes write at once, the next entry of any chain makes up for the write that is lost.
        stored = heads.in_file(db.home, db.keys)
        if stored or is_starting:
            heads.write_file(db.home, db.keys, heads.furthest([*stored.values(), *committed]))
        else:  # a new file would hide whatever was cut along with the old one
            log.error("%s is missing or altered; the next start puts that on record", db.home.audit_head)

    def begin(tx: Transaction) -> None:
        first = tx.exec(select(AuditEntry).order_by(col(AuditEntry.id)).limit(1)).first()
        newest = tx.exec(select(AuditEntry).order_by(col(AuditEntry.id).desc()).limit(1)).first()
        signed = (is_signed(db.keys, f"entry {each.hash}", each.signature) for each in (first, newest) if each)
        if db.is_shared and first and not any(signed):
            raise Refusal(
                "{path} is not the one that this database was made with. Every machine needs the same home.",
                path=db.home.keys,
            )
        if not heads.in_file(db.home, db.keys):
            # The file is made before anyone comes in, so an empty log beside people has been wiped.
            if first or tx.exec(select(Person.id).limit(1)).first():
                record(tx, NOBODY, AuditKind.HEADLESS)
            else:
                heads.write_file(db.home, db.keys, {})

    is_starting = True
    db.on(APPENDED, follow, Audience.BY_SENDER)
    await db.run(begin)
    is_starting = False
