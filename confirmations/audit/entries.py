"""The audit log's table. Rows are kept for good.

The chain holds a salted hash of each payload, not the payload, so that a payload can be erased.
"""

import json
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlmodel import Field

from confirmations.audit.signatures import is_signed, sha256
from core.crypto import Keys
from core.db.database import Row, choice
from core.db.lifecycle import Lifecycle

ENTRIES_AT_ONCE = 250  # in one piece of an export or an erasing
NOBODY = 0  # in place of a person, in the entries about the log itself


class AuditKind(StrEnum):
    """What an entry records."""

    ASKED = "asked"
    APPROVED = "approved"
    DENIED = "denied"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"
    REFUSED = "refused"
    STARTED = "started"
    DONE = "done"
    FAILED = "failed"
    UNKNOWN = "unknown"
    UNDONE = "undone"
    GRANTED = "granted"
    REVOKED = "revoked"
    BLOCKED = "blocked"
    UNBLOCKED = "unblocked"
    INVITED = "invited"
    ADMITTED = "admitted"
    REMOVED = "removed"
    LINKED = "linked"
    UNLINKED = "unlinked"
    SIGNED_IN = "signed_in"  # to the web console
    SIGNED_OUT = "signed_out"
    RESTORED = "restored"  # from a backup
    ERASED = "erased"  # names the entries whose payloads are gone
    HEADLESS = "headless"  # the head's file was found missing; belongs to nobody
    CHECKED = "checked"  # a check found other faults than the last one, or none any more; belongs to nobody


class AuditEntry(Row, table=True):
    """One link of the chain. Its payload can be erased, and the chain still verifies."""

    __tablename__ = "audit"
    lifecycle = Lifecycle(
        kept="for good: a chain that lost entries would look tampered with",
        on_link="keep",
        on_forget="keep",
        order="last",  # the other tables' hooks write entries
    )

    at: datetime
    person_id: int = Field(index=True)
    kind: AuditKind = Field(sa_type=choice(AuditKind))
    tool: str
    payload: str | None
    salt: str
    digest: str
    previous: str
    hash: str
    signature: str

    @property
    def facts(self) -> dict[str, Any]:
        """The payload, which is empty once erased."""
        return dict(json.loads(self.payload or "{}"))

    def chained(self) -> str:
        """Return the hash that ties this entry to the one before."""
        header = [self.previous, self.id, self.at.isoformat(), self.person_id, self.kind, self.tool, self.digest]
        return sha256(json.dumps(header))

    def is_genuine(self, keys: Keys) -> bool:
        """Return whether it is as it was signed, but for a payload that is gone."""
        is_whole = self.payload is None or sha256(self.salt + self.payload) == self.digest
        return is_whole and self.hash == self.chained() and is_signed(keys, f"entry {self.hash}", self.signature)
