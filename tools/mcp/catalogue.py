"""What each server last listed, and how the owner has classed it."""

import hashlib
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, UniqueConstraint, col, delete, select

from core.database import Row, Transaction, choice
from tools.mcp.listing import Offer
from tools.spec import Effect

CLASSED = "mcp"  # a tool of this server has another class now
NAME_LENGTH = 64  # the most that providers take


class Listed(Row, table=True):
    """It is nobody's data. A row goes with its server, or when its tool is neither listed nor classed."""

    __tablename__ = "mcp_tool"
    __table_args__ = (UniqueConstraint("server", "called"),)

    server: str
    called: str = Field(description="by the server")
    name: str = Field(unique=True, description="by us; grants and cards rest on it, so it never changes")
    description: str = ""
    parameters: dict[str, Any] = Field(default={}, sa_type=JSON)
    fingerprint: str = ""
    listed: bool = True
    effect: Effect | None = Field(default=None, sa_type=choice(Effect), description="None until the owner classes it")


# Called with the tools whose class a change has voided. Grants and the audit log belong to a higher layer.
ON_VOID: list[Callable[[Transaction, Sequence[Listed]], None]] = []


def of_server(tx: Transaction, server: str) -> Sequence[Listed]:
    return tx.exec(select(Listed).filter_by(server=server, listed=True).order_by(col(Listed.name))).all()


def follow(tx: Transaction, server: str, offers: Sequence[Offer], taken: Collection[str]) -> None:
    """Store a new listing. A tool that comes back unchanged keeps its class."""
    known = {row.called: row for row in tx.exec(select(Listed).filter_by(server=server))}
    names, voided = {*taken, *tx.exec(select(Listed.name))}, []
    for offer in offers:
        if not (row := known.pop(offer.called, None)):
            row = tx.insert(Listed(server=server, called=offer.called, name=_name(server, offer.called, names)))
            names.add(row.name)
        row.listed = True
        if row.fingerprint != offer.fingerprint:
            voided += [row] if row.effect else []
            row.description, row.parameters = offer.description, offer.parameters
            row.fingerprint, row.effect = offer.fingerprint, None
    for row in known.values():
        row.listed = False
        if not row.effect:
            tx.delete(row)
    for tell in ON_VOID if voided else ():
        tell(tx, voided)


def set_class(tx: Transaction, row: Listed, effect: Effect) -> None:
    row.effect = effect
    tx.signal(CLASSED, row.server)


def drop_unconfigured(tx: Transaction) -> None:
    tx.exec(delete(Listed).where(col(Listed.server).not_in(list(tx.settings.mcp))))


def _name(server: str, called: str, taken: Collection[str]) -> str:
    whole = f"mcp_{server}_{called}"
    name = re.sub("[^A-Za-z0-9]+", "_", whole)
    if name in taken or len(name) > NAME_LENGTH or not whole.isascii():
        digest = hashlib.sha256(f"{server}/{called}".encode()).hexdigest()[:8]
        return _name(server, f"{called}+", taken) if (name := f"{name[:55].rstrip('_')}_{digest}") in taken else name
    return name
