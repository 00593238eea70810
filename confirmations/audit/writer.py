"""Appends entries to the audit log, and has the head's file follow them."""

import json
import logging
import secrets
from collections.abc import Iterable
from dataclasses import asdict

from sqlmodel import col, select

from confirmations.audit.entries import NOBODY, AuditEntry, AuditKind
from confirmations.audit.heads import NEWEST, Head, read_head
from confirmations.audit.signatures import is_signed, sha256, sign
from core.clock import now
from core.crypto import Keys
from core.db.database import Audience, Database, Transaction
from core.i18n import Refusal
from core.people import Person

APPENDED = "audit"  # a signal, with the new head
log = logging.getLogger(__name__)


def record(tx: Transaction, person_id: int, kind: AuditKind, tool: str = "", **facts: object) -> None:
    """Append a signed entry. Facts that are empty are left out."""
    entry = tx.insert(_entry_after(_head(tx), tx.keys, person_id=person_id, kind=kind, tool=tool, facts=facts))
    tx.signal(APPENDED, Head(entry.id, entry.hash))


def record_many(tx: Transaction, kind: AuditKind, entries: Iterable[tuple[int, dict[str, object]]]) -> None:
    """Append an entry for each person's id with its facts. For thousands, it is far quicker than `record`."""
    head = _head(tx)
    rows = []
    for person_id, facts in entries:
        entry = _entry_after(head, tx.keys, person_id=person_id, kind=kind, tool="", facts=facts)
        head = Head(entry.id, entry.hash)
        rows.append(entry)
    if rows:
        tx.insert_many(rows)
        tx.signal(APPENDED, head)


def _head(tx: Transaction) -> Head:
    """Return what the next entry follows. The file's head keeps a gap in sight where rows were removed."""
    newest = Head(*NEWEST.first(tx) or ())
    return max(newest, read_head(tx.home, tx.keys) or Head(), key=lambda head: head.id)


def _entry_after(
    head: Head, keys: Keys, *, person_id: int, kind: AuditKind, tool: str, facts: dict[str, object]
) -> AuditEntry:
    payload = json.dumps({name: value for name, value in facts.items() if value}, ensure_ascii=False)
    salt = secrets.token_hex(16)
    entry = AuditEntry(
        id=head.id + 1,
        at=now(),
        person_id=person_id,
        kind=kind,
        tool=tool,
        payload=payload,
        salt=salt,
        digest=sha256(salt + payload),
        previous=head.hash,
        hash="",
        signature="",
    )
    entry.hash = entry.chained()
    entry.signature = sign(keys, f"entry {entry.hash}")
    return entry


async def keep_head(db: Database) -> None:
    """From now on, have the head's file follow each commit."""

    def follow(head: Head) -> None:
        stored = read_head(db.home, db.keys)
        if not stored and not is_starting:  # a new file would hide whatever was cut along with the old one
            log.error("%s is missing or altered; the next start puts that on record", path)
        elif not stored or stored.id <= head.id:  # or else another process has got further
            write(head)

    def write(head: Head) -> None:
        signed = asdict(head) | {"signature": sign(db.keys, f"head {head.id} {head.hash}")}
        # In place and of one length, so that a power cut leaves an older head and never an empty file.
        path.touch(mode=0o600)
        with path.open("r+b") as file:
            file.write(json.dumps(signed).encode().ljust(256))

    def begin(tx: Transaction) -> None:
        first = tx.exec(select(AuditEntry).order_by(col(AuditEntry.id)).limit(1)).first()
        newest = tx.exec(select(AuditEntry).order_by(col(AuditEntry.id).desc()).limit(1)).first()
        signed = (is_signed(db.keys, f"entry {each.hash}", each.signature) for each in (first, newest) if each)
        if db.is_shared and first and not any(signed):
            raise Refusal(
                "{path} is not the one that this database was made with. Every machine needs the same home.",
                path=db.home.keys,
            )
        if not read_head(db.home, db.keys):
            # The head is made before anyone comes in, so an empty log beside people has been wiped.
            if first or tx.exec(select(Person.id).limit(1)).first():
                record(tx, NOBODY, AuditKind.HEADLESS)
            else:
                write(Head())

    path = db.home.audit_head
    is_starting = True
    db.on(APPENDED, follow, Audience.BY_SENDER)
    await db.run(begin)
    is_starting = False
