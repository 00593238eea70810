"""The audit log's table. Rows are kept for good.

A chain holds a salted hash of each payload, not the payload, so that a payload can be erased.
"""

import json
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Index
from sqlmodel import Field

from confirmations.audit.signatures import is_signed, sha256
from core.crypto import Keys
from core.db.database import Row, choice
from core.db.lifecycle import Lifecycle

ENTRIES_AT_ONCE = 250  # in one piece of an export or an erasing
MOST_CHAINS = 32  # and so, transactions that can add entries at one time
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
    """One link of a chain. Its payload can be erased, and the chain still verifies.

    Ids order the whole log. They may have gaps, and only within a chain are they committed in order.
    """

    __tablename__ = "audit"
    __table_args__ = (Index(None, "chain", "position", unique=True),)
    lifecycle = Lifecycle(
        kept="for good: a chain that lost entries would look tampered with",
        on_link="keep",
        on_forget="keep",
        order="last",  # the other tables' hooks write entries
    )

    chain: int
    position: int  # in its chain, from 1 and with no gaps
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

    def is_genuine(self, keys: Keys) -> bool:
        """Return whether it is as it was signed, but for a payload that is gone."""
        is_whole = self.payload is None or sha256(self.salt + self.payload) == self.digest
        expected = chained_hash(
            previous=self.previous,
            entry_id=self.id,
            at=self.at,
            person_id=self.person_id,
            kind=self.kind,
            tool=self.tool,
            digest=self.digest,
        )
        return is_whole and self.hash == expected and is_signed(keys, f"entry {self.hash}", self.signature)


def chained_hash(
    *, previous: str, entry_id: int, at: datetime, person_id: int, kind: AuditKind, tool: str, digest: str
) -> str:
    """Return an entry's hash, which ties it to the one before it in its chain."""
    return sha256(json.dumps([previous, entry_id, at.isoformat(), person_id, kind, tool, digest]))
