"""Finds out whether the audit log has been tampered with: in full, or quickly for the entries that are shown."""

from collections.abc import Iterable, Iterator

from sqlmodel import col, select

from confirmations.audit import heads
from confirmations.audit.entries import NOBODY, AuditEntry, AuditKind
from confirmations.audit.heads import Head, Heads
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


def warning(tx: Transaction, shown: Iterable[AuditEntry], t: Translator, filed: Heads | None = None) -> str:
    """Return the line that goes above these entries if the log has been tampered with, or else nothing.

    It checks them, the chains' lengths and their heads. For the other entries it relies on the last full check.
    A transaction that sees the log as it was at its first statement gives as `filed` what the heads' file held before
    that, since a later head would look like a cut.
    """
    if filed is None:
        filed = heads.in_file(tx.home, tx.keys)
    is_complete = filed and not _cut_chains(filed, heads.in_table(tx)) and not heads.count_missing(tx)
    last = _last_check(tx)
    was_sound = not last or (last.payload == "{}" and last.is_genuine(tx.keys))
    if is_complete and was_sound and all(entry.is_genuine(tx.keys) for entry in shown):
        return ""
    return t("⚠️ This record has been altered or cut, so do not rely on it. The owner can run `nodbot audit verify`.")


def _cut_chains(filed: Heads, found: Heads) -> list[int]:
    """Return the chains that end before their heads in the file."""
    return [chain for chain, head in filed.items() if head.position > found.get(chain, Head(chain)).position]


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
    filed = heads.in_file(home, keys)
    reached: Heads = {}
    last_ids: dict[int, int] = {}  # by chain
    count = 0
    faults = []
    blank = set()  # entries without a payload, until a later one accounts for them
    for entry in entries:
        count += 1
        last = reached.get(entry.chain, Head(entry.chain))
        if entry.position != last.position + 1 or entry.previous != last.hash:
            faults.append(t("Entries before {id} were removed or replaced.", id=entry.id))
        head = filed.get(entry.chain)
        differs_from_head = head and head.position == entry.position and head.hash != entry.hash
        if not entry.is_genuine(keys) or differs_from_head:
            faults.append(t("Entry {id} was altered.", id=entry.id))
        elif entry.payload is None:
            blank.add(entry.id)
        elif entry.kind == AuditKind.ERASED:
            blank -= set(entry.facts.get("entries", ()))
        if entry.kind == AuditKind.HEADLESS:
            faults.append(t("The chain's head was lost before entry {id}, so entries may be gone.", id=entry.id))
        reached[entry.chain] = Head(entry.chain, entry.position, entry.hash)
        last_ids[entry.chain] = entry.id
    faults += [t("Entry {id} was altered.", id=number) for number in sorted(blank)]
    cut_after = {last_ids.get(chain, 0) for chain in _cut_chains(filed, reached)}
    faults += [t("Entries after {id} were removed.", id=number) for number in sorted(cut_after)]
    if not filed:
        faults.append(t("{path} is missing or altered, so the newest entries may be gone.", path=home.audit_head))
    return count, faults
