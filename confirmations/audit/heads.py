"""The chain's head, in the table and in a signed file beside the database.

A chain alone cannot show that its newest rows were removed.
"""

import json
from dataclasses import dataclass

from sqlmodel import col, select

from confirmations.audit.entries import AuditEntry
from confirmations.audit.signatures import is_signed
from core.crypto import Keys
from core.db.session import Prepared
from core.home import Home


@dataclass(frozen=True)
class Head:
    """The newest entry of the chain."""

    id: int = 0
    hash: str = ""


NEWEST = Prepared(select(AuditEntry.id, AuditEntry.hash).order_by(col(AuditEntry.id).desc()).limit(1))


def read_head(home: Home, keys: Keys) -> Head | None:
    try:
        stored = json.loads(home.audit_head.read_bytes())
        head = Head(int(stored["id"]), stored["hash"])
        return head if is_signed(keys, f"head {head.id} {head.hash}", stored["signature"]) else None
    except (OSError, ValueError, KeyError, TypeError):
        return None
