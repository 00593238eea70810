"""Erases the payloads of audit entries, when what they hold is forgotten. The entries stay, and still verify."""

import json
from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import ColumnElement, false
from sqlmodel import and_, col, or_, select, update

from confirmations.audit import heads
from confirmations.audit.entries import ENTRIES_AT_ONCE, AuditEntry, AuditKind
from confirmations.audit.writer import record
from core import people
from core.db.database import Transaction
from core.labels import Matches, RowSet, ids_in, matches_nothing
from core.people import Person

_WORDED = "target", "note", "outcome", "agent"  # the facts that can hold a person's words
_NAMING = AuditKind.ADMITTED, AuditKind.REMOVED  # the owner's copy of these holds the member's name


class PayloadSearch:
    """Finds the payloads that go with a forgetting: those about its actions, and the person's own that hold its words.

    Entries are only appended, so the long first reading needs no write lock, and the next takes only the new ones.
    It notes how far it has read in each chain, since an entry can commit after one with a higher id.
    """

    def __init__(self, person: Person, matches: Matches) -> None:
        self._person = person
        self._matches = matches
        self._own: list[int] = []
        self._read_up_to: dict[int, int] = {}  # a position, by chain
        self._with_words: set[int] = set()
        self._by_action: dict[int, set[int]] = defaultdict(set)

    def read(self, tx: Transaction, *narrowed: ColumnElement[bool]) -> None:
        """Read the entries that have come since the last reading."""
        own = people.ids(tx, self._person.id)
        if own != self._own:  # an account was linked meanwhile
            self._own = own
            self._read_up_to = {}
        newest = heads.in_table(tx)
        unread = [
            and_(AuditEntry.chain == chain, AuditEntry.position > self._read_up_to.get(chain, 0)) for chain in newest
        ]
        # In a group, or when asked a question, other people's actions can rest on a person's words.
        near = (
            col(AuditEntry.person_id).in_(own)
            | col(AuditEntry.payload).contains('"where": "group:')
            | col(AuditEntry.payload).contains('"why": "question"')
            | col(AuditEntry.kind).in_(_NAMING)
        )
        candidates = select(AuditEntry.id, AuditEntry.person_id, AuditEntry.payload).where(
            or_(false(), *unread),
            *narrowed,
            near,
            col(AuditEntry.payload).is_not(None),
            col(AuditEntry.kind).not_in((AuditKind.ERASED, AuditKind.HEADLESS)),
        )
        for number, whose, payload in tx.connection().execute(candidates):
            facts = json.loads(payload)
            if "action" in facts:
                self._by_action[facts["action"]].add(number)
            is_own = whose in own or facts.get("person") in own
            if is_own and self._matches([facts.get(name) for name in _WORDED]):
                self._with_words.add(number)
        self._read_up_to = {chain: head.position for chain, head in newest.items()}

    def drop(self, tx: Transaction, found: RowSet) -> None:
        """Drop the payloads that hold the words or are about the actions among these rows, and record that."""
        actions = ids_in(found.rows, "action")
        if self._matches is not matches_nothing or self._read_up_to:
            self.read(tx)
        elif actions:
            self.read(tx, _may_be_about(actions))
        numbers = self._with_words.union(*(self._by_action[action] for action in actions))
        _drop(tx, self._person, sorted(numbers))


def _may_be_about(action_ids: Iterable[int]) -> ColumnElement[bool]:
    """Return a quick test that every entry about these actions passes. It takes two digits, so that it stays short."""
    beginnings = {str(number)[:2] for number in action_ids}
    return or_(*(col(AuditEntry.payload).contains(f'"action": {digits}') for digits in sorted(beginnings)))


def drop_some_payloads(tx: Transaction, person: Person) -> bool:
    """Drop a piece of all of a person's payloads, and return whether there were any."""
    own = select(AuditEntry.id).where(
        col(AuditEntry.person_id).in_(people.ids(tx, person.id)),
        col(AuditEntry.payload).is_not(None),
        col(AuditEntry.kind).not_in((AuditKind.ERASED, AuditKind.HEADLESS)),
    )
    numbers = list(tx.exec(own.limit(ENTRIES_AT_ONCE)))
    if numbers:
        _drop(tx, person, numbers)
    return bool(numbers)


def _drop(tx: Transaction, person: Person, numbers: list[int]) -> None:
    for start in range(0, len(numbers), ENTRIES_AT_ONCE):
        these = col(AuditEntry.id).in_(numbers[start : start + ENTRIES_AT_ONCE])
        # Without its salt, the hash cannot confirm a guess at the payload.
        tx.exec(update(AuditEntry).where(these).values(payload=None, salt=""))
    record(tx, person.id, AuditKind.ERASED, entries=numbers)
