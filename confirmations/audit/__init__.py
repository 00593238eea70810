"""The audit log: append-only, hash-chained and signed.

Only one transaction at a time can add to a chain, so there are several. A transaction takes the first that is free,
whoever its entry is about, and so waits for no other. SQLite has one writer at a time, and needs only chain 0.
"""

from confirmations.audit.checks import CHECK_ASKED, note_faults, verify, warning
from confirmations.audit.entries import AuditEntry, AuditKind
from confirmations.audit.erasure import PayloadSearch, drop_some_payloads
from confirmations.audit.queries import everything, files_changed, matching, of_person, page
from confirmations.audit.writer import keep_head, record, record_many

__all__ = [
    "CHECK_ASKED",
    "AuditEntry",
    "AuditKind",
    "PayloadSearch",
    "drop_some_payloads",
    "everything",
    "files_changed",
    "keep_head",
    "matching",
    "note_faults",
    "of_person",
    "page",
    "record",
    "record_many",
    "verify",
    "warning",
]
