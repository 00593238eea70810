"""The audit log: append-only, hash-chained and signed."""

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
