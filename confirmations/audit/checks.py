"""Finds out whether the audit log has been tampered with: in full, or quickly for the entries that are shown."""

from collections.abc import Iterable, Iterator

from sqlmodel import col, func, select

from confirmations.audit.entries import NOBODY, AuditEntry, AuditKind
from confirmations.audit.heads import NEWEST, Head, read_head
from confirmations.audit.writer import record
from core.crypto import Keys
from core.db.database import Transaction
from core.home import Home
from core.i18n import Translator

CHECK_ASKED = "audit check"  # a signal, with the person who wants a full check and where to tell them


def note_faults(tx: Transaction, faults: list[str]) -> bool:
    """Put a full check's faults on record unless the last check found the same, and return whether they are new."""
    last = _last_check(tx)
    is_known = last.is_genuine(tx.keys) and last.facts.get("faults", []) == faults if last else not faults
    if not is_known:
        record(tx, NOBODY, AuditKind.CHECKED, faults=faults)
    return not is_known


def warning(tx: Transaction, shown: Iterable[AuditEntry], t: Translator) -> str:
    """Return the line that goes above these entries if the log has been tampered with, or else nothing.

    It checks them, the log's length and its head. For the other entries it relies on the last full check.
    """
    head = read_head(tx.home, tx.keys)
    newest = Head(*NEWEST.first(tx) or ())
    count = tx.exec(select(func.count()).select_from(AuditEntry)).one()
    is_complete = head and head.id <= newest.id == count
    last = _last_check(tx)
    was_sound = not last or (last.payload == "{}" and last.is_genuine(tx.keys))
    if is_complete and was_sound and all(entry.is_genuine(tx.keys) for entry in shown):
        return ""
    return t("⚠️ This record has been altered or cut, so do not rely on it. The owner can run `nodbot audit verify`.")


def _last_check(tx: Transaction) -> AuditEntry | None:
    checks = select(AuditEntry).filter_by(person_id=NOBODY, kind=AuditKind.CHECKED)
    return tx.exec(checks.order_by(col(AuditEntry.id).desc()).limit(1)).first()


def verify(home: Home, keys: Keys, entries: Iterator[AuditEntry], t: Translator) -> tuple[int, list[str]]:
    """Return how many entries there are, and what is wrong with them. `entries` must not have been read yet."""
    try:
        return _walk(home, keys, entries, t)
    except (ValueError, TypeError):  # a row holds what no entry can, such as a time that is none
        return 0, [t("An entry was altered, and cannot be read.")]


def _walk(home: Home, keys: Keys, entries: Iterator[AuditEntry], t: Translator) -> tuple[int, list[str]]:
    head = read_head(home, keys)
    last = Head()
    count = 0
    faults = []
    blank = set()  # entries without a payload, until a later one accounts for them
    for entry in entries:
        count += 1
        if entry.id != last.id + 1 or entry.previous != last.hash:
            faults.append(t("Entries before {id} were removed or replaced.", id=entry.id))
        differs_from_head = head and head.id == entry.id and head.hash != entry.hash
        if not entry.is_genuine(keys) or differs_from_head:
            faults.append(t("Entry {id} was altered.", id=entry.id))
        elif entry.payload is None:
            blank.add(entry.id)
        elif entry.kind == AuditKind.ERASED:
            blank -= set(entry.facts.get("entries", ()))
        if entry.kind == AuditKind.HEADLESS:
            faults.append(t("The chain's head was lost before entry {id}, so entries may be gone.", id=entry.id))
        last = Head(entry.id, entry.hash)
    faults += [t("Entry {id} was altered.", id=number) for number in sorted(blank)]
    if head and head.id > last.id:
        faults.append(t("Entries after {id} were removed.", id=last.id))
    if not head:
        faults.append(t("{path} is missing or altered, so the newest entries may be gone.", path=home.audit_head))
    return count, faults
