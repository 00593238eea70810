"""The chains' heads, in the table and in a signed file beside the database.

A chain alone cannot show that its newest entries were removed, or all of it. One signature covers all the heads in the
file, so none can be taken out.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, literal
from sqlalchemy.orm import aliased
from sqlmodel import col, func, select

from confirmations.audit.entries import MOST_CHAINS, AuditEntry
from confirmations.audit.signatures import is_signed, sign
from core.crypto import Keys
from core.db.database import Transaction
from core.db.prepared import Prepared
from core.home import Home

FILE_SIZE = 4096  # bytes, which hold the heads of `MOST_CHAINS`


class Head(NamedTuple):
    """The newest entry of a chain."""

    chain: int
    position: int = 0
    hash: str = ""


Heads = dict[int, Head]  # by chain


def _is_newest_of_its_chain() -> ColumnElement[bool]:
    """Return the condition that an entry is a head. It looks up each chain's end, since GROUP BY reads every row."""
    entry = aliased(AuditEntry)
    last_chain = select(func.max(entry.chain)).where(entry.chain < MOST_CHAINS).scalar_subquery()
    chains = select(literal(0).label("number")).cte("chains", recursive=True)
    chains = chains.union_all(select(chains.c.number + 1).where(chains.c.number < last_chain))
    newest = select(entry.id).where(entry.chain == chains.c.number).order_by(col(entry.position).desc()).limit(1)
    return col(AuditEntry.id).in_(select(newest.scalar_subquery()).select_from(chains))


_IS_HEAD = _is_newest_of_its_chain()
_HEADS = Prepared(select(AuditEntry.chain, AuditEntry.position, AuditEntry.hash).where(_IS_HEAD))


def in_table(tx: Transaction) -> Heads:
    """Return the head of each chain that has entries."""
    return {chain: Head(chain, position, newest) for chain, position, newest in _HEADS.all(tx)}


def count_missing(tx: Transaction) -> int:
    """Return how many fewer entries there are than the chains' lengths add up to.

    It is one statement, so that an entry which commits meanwhile is counted on both sides or on neither.
    """
    count = select(func.count()).select_from(aliased(AuditEntry)).scalar_subquery()
    return int(tx.exec(select(func.coalesce(func.sum(AuditEntry.position), 0) - count).where(_IS_HEAD)).one())


def furthest(heads: Iterable[Head]) -> Heads:
    """Return the furthest of these heads for each chain. Of two at one position, the first counts."""
    found: Heads = {}
    for head in heads:
        if head.chain not in found or found[head.chain].position < head.position:
            found[head.chain] = head
    return found


def in_file(home: Home, keys: Keys) -> Heads:
    """Return the heads that the file holds, or none if it is missing or altered. A sound file has chain 0's."""
    try:
        stored = json.loads(home.audit_head.read_bytes())
        first = Head(0, int(stored["id"]), stored["hash"])
        others = [Head(int(chain), int(position), newest) for chain, position, newest in stored.get("others", ())]
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    if not is_signed(keys, _statement(first, others), stored.get("signature")):
        return {}
    return {head.chain: head for head in (first, *others)}


def write_file(home: Home, keys: Keys, heads: Heads) -> None:
    """Sign these heads, and put them in the file."""
    first = heads.get(0, Head(0))
    others = [head for head in heads.values() if head.chain]
    signature = sign(keys, _statement(first, others))
    # Chain 0's position is called "id", as in the files of formats with one chain.
    signed = {"id": first.position, "hash": first.hash, "others": others, "signature": signature}
    # In place and of one length, so that a power cut leaves older heads and never an empty file.
    home.audit_head.touch(mode=0o600)
    with home.audit_head.open("r+b") as file:
        file.write(json.dumps(signed).encode().ljust(FILE_SIZE))


def _statement(first: Head, others: list[Head]) -> str:
    """Return what is signed. With no other chain it is what formats 0009 and 0010 signed, so their files verify."""
    lines = [f"head {first.position} {first.hash}"]
    lines += [json.dumps(head) for head in others]
    return "\n".join(lines)
