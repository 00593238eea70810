"""The statements that read and write the index. They pass lists as JSON, and are all that is SQLite's own.

Each is a walk of one scope's part of a primary key, so other people's rows cost nothing.
"""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, bindparam, column, func, select

from core.database import Transaction

Span = tuple[int, int]
EVER: Span = 0, 2**63 - 1

_OF_TERM = """posting WHERE scope = :scope AND term = asked.value AND place BETWEEN :first AND :last
    AND (:shelves IS NULL OR shelf IN (SELECT value FROM json_each(:shelves)))"""
_ADD = """INSERT INTO posting (scope, term, place, shelf, weight)
    SELECT :scope, CAST(key AS INTEGER), :place, :shelf, value FROM json_each(:weights)"""
_DROP = "DELETE FROM posting WHERE scope = :scope AND term IN (SELECT value FROM json_each(:terms)) AND place = :place"
_COUNT = f"""SELECT asked.value, (SELECT count(*) FROM (SELECT 1 FROM {_OF_TERM} LIMIT :most))
    FROM json_each(:terms) AS asked"""
_NEWEST = f"""SELECT asked.value, (
        SELECT json_array(json_group_array(place), json_group_array(weight))
        FROM (SELECT place, weight FROM {_OF_TERM} ORDER BY place DESC LIMIT :most)
    ) FROM json_each(:terms) AS asked"""
_AT = """SELECT term, json_array(json_group_array(place), json_group_array(weight)) FROM posting
    WHERE scope = :scope AND term IN (SELECT value FROM json_each(:terms))
    AND place IN (SELECT value FROM json_each(:places)) GROUP BY term"""
_PLACES = """SELECT place FROM episode
    WHERE scope = :scope AND key IN (SELECT value FROM json_each(:keys)) AND terms != x''"""
_THREADS = """SELECT thread FROM posting CROSS JOIN episode USING (scope, place)
    WHERE scope = :scope AND term IN (SELECT value FROM json_each(:terms))
    GROUP BY thread HAVING count(DISTINCT term) = json_array_length(:terms)"""
_VECTORS = """SELECT place, vector FROM embedding
    WHERE scope = :scope AND place IN (SELECT value FROM json_each(:places)) AND model = :model"""


def add(tx: Transaction, scope: str, place: int, shelf: int, weights: Mapping[int, int]) -> None:
    run(tx, _ADD, scope=scope, place=place, shelf=shelf, weights=to_json(weights).decode())


def drop(tx: Transaction, scope: str, place: int, terms: Collection[int]) -> None:
    run(tx, _DROP, scope=scope, place=place, terms=listed(terms))


def places(tx: Transaction, scope: str, keys: Collection[str]) -> list[int]:
    return [place for (place,) in run(tx, _PLACES, scope=scope, keys=listed(keys))]


def threads_with(tx: Transaction, scope: str, terms: Collection[int]) -> list[str]:
    return [thread for (thread,) in run(tx, _THREADS, scope=scope, terms=listed(terms))]


def vectors(tx: Transaction, scope: str, model: str, places: Collection[int]) -> dict[int, bytes]:
    return dict(run(tx, _VECTORS, scope=scope, model=model, places=listed(places)))


class Reader:
    """One scope's postings, of some shelves or of all."""

    def __init__(self, tx: Transaction, scope: str, shelves: Collection[int] | None) -> None:
        self._tx = tx
        self._where = {"scope": scope, "shelves": None if shelves is None else listed(shelves)}

    def count(self, terms: Collection[int], most: int) -> dict[int, int]:
        return dict(self._read(_COUNT, terms, most=most, first=EVER[0], last=EVER[1]))

    def newest(self, terms: Collection[int], most: int, span: Span) -> dict[int, dict[int, int]]:
        """For each term, its weight by place."""
        return _weights(self._read(_NEWEST, terms, most=most, first=span[0], last=span[1]))

    def at(self, terms: Collection[int], places: Collection[int]) -> dict[int, dict[int, int]]:
        return _weights(self._read(_AT, terms, places=listed(places)))

    def _read(self, statement: str, terms: Collection[int], **values: object) -> list[Any]:
        return run(self._tx, statement, terms=listed(terms), **self._where, **values) if terms else []


def among(name: str) -> Any:
    """The right side of an IN, for a parameter made by `listed`. The statement is the same for any length."""
    value: ColumnElement[Any] = column("value")
    return select(value).select_from(func.json_each(bindparam(name)))


def listed(values: Collection[object]) -> str:
    return to_json(list(values)).decode()


def dated(moment: datetime) -> str:
    """As SQLAlchemy stores it."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


def run(tx: Transaction, statement: str, **values: object) -> list[Any]:
    """Straight to the driver: SQLAlchemy's work on a statement is several times the database's."""
    cursor = tx.connection().connection.cursor()
    cursor.execute(statement, values)
    return list(cursor.fetchall())


def _weights(rows: list[Any]) -> dict[int, dict[int, int]]:
    return {term: dict(zip(*from_json(columns), strict=True)) for term, columns in rows}
