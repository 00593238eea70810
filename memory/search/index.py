"""The search index: its plain tables, and the statements that use them. It holds digests of terms and never words.

A place is a number that orders a scope's episodes: the second at which their talk began, which of that second's
talks it is, and the turn within it. So neighbours are found by adding one, and a period is a range of places.

A statement takes its lists as JSON, and walks one scope's part of a primary key, so other people's rows cost nothing.
"""

import re
import struct
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from functools import cache
from hashlib import blake2b
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import BigInteger
from sqlmodel import Field, UniqueConstraint

from core.db.among import json_list
from core.db.database import Row, Transaction
from core.db.lifecycle import Lifecycle, Stored

Span = tuple[int, int]
EVER: Span = 0, 2**63 - 1
_OF_TERM = """posting WHERE scope = :scope AND term = asked.value AND place BETWEEN :first AND :last
    AND (:shelves IS NULL OR shelf IN (SELECT value FROM json_each(:shelves)))"""
_ADD = """INSERT INTO posting (scope, term, place, shelf, weight)
    SELECT :scope, CAST(key AS INTEGER), :place, :shelf, value FROM json_each(:weights)"""
_DROP = "DELETE FROM posting WHERE scope = :scope AND term IN (SELECT value FROM json_each(:terms)) AND place = :place"
_COUNT = f"""SELECT asked.value, (SELECT count(*) FROM (SELECT 1 FROM {_OF_TERM} LIMIT :most) AS found)
    FROM json_each(:terms) AS asked"""
_NEWEST = f"""SELECT asked.value, (
        SELECT json_array(json_group_array(place), json_group_array(weight))
        FROM (SELECT place, weight FROM {_OF_TERM} ORDER BY place DESC LIMIT :most) AS found
    ) FROM json_each(:terms) AS asked"""
_AT = """SELECT term, json_array(json_group_array(place), json_group_array(weight)) FROM posting
    WHERE scope = :scope AND term IN (SELECT value FROM json_each(:terms))
    AND place IN (SELECT value FROM json_each(:places)) GROUP BY term"""
_PLACES = """SELECT place FROM episode
    WHERE scope = :scope AND key IN (SELECT value FROM json_each(:keys)) AND length(terms) > 0"""
_THREADS = """SELECT thread FROM posting CROSS JOIN episode USING (scope, place)
    WHERE scope = :scope AND term IN (SELECT value FROM json_each(:terms))
    GROUP BY thread HAVING count(DISTINCT term) = json_array_length(:terms)"""
_VECTORS = """SELECT place, vector FROM embedding
    WHERE scope = :scope AND place IN (SELECT value FROM json_each(:places)) AND model = :model"""
# How PostgreSQL says each thing, in order. An array, unlike a subquery, lets it go down an index.
_IN_POSTGRES = {
    r"json_array_length\(:terms\)": "json_array_length(:terms::json)",
    r"json_each\(:weights\)": "(SELECT key, value::int FROM json_each_text(:weights::json)) AS weights",
    r"AS INTEGER": "AS BIGINT",
    r"IN \(SELECT value FROM json_each\(:keys\)\)": "= ANY(ARRAY(SELECT json_array_elements_text(:keys::json)))",
    r"IN \(SELECT value FROM json_each\((:\w+)\)\)": r"= ANY(translate(\1, '[]', '{}')::bigint[])",
    r"json_each\((:\w+)\) AS asked": r"unnest(translate(\1, '[]', '{}')::bigint[]) AS asked (value)",
    r"json_group_array\((\w+)\)": r"coalesce(array_agg(\1), '{}')",
    r"json_array\((.*)\)": r"json_build_array(\1)::text",
    r":shelves IS NULL": ":shelves::text IS NULL",
    r"CROSS JOIN": "JOIN",
    r"(?<!:):(\w+)": r"%(\1)s",
}
TURN_BITS, TALK_BITS = 8, 20
PAUSE = timedelta(minutes=30)  # a longer one ends a talk
LONGEST_TALK = timedelta(hours=6)
FULL_WEIGHT = 100
# BM25's constants. The usual length is fixed, so that a weight never has to be written again.
SATURATION, LENGTH_SHARE, USUAL_LENGTH = 0.9, 0.3, 25


def add_postings(tx: Transaction, scope: str, place: int, shelf: int, weights: Mapping[int, int]) -> None:
    run_sql(tx, _ADD, scope=scope, place=place, shelf=shelf, weights=to_json(weights).decode())


def drop_postings(tx: Transaction, scope: str, place: int, terms: Collection[int]) -> None:
    run_sql(tx, _DROP, scope=scope, place=place, terms=json_list(terms))


def places_of(tx: Transaction, scope: str, keys: Collection[str]) -> list[int]:
    return [place for (place,) in run_sql(tx, _PLACES, scope=scope, keys=json_list(keys))]


def threads_with(tx: Transaction, scope: str, terms: Collection[int]) -> list[str]:
    return [thread for (thread,) in run_sql(tx, _THREADS, scope=scope, terms=json_list(terms))]


def vectors_at(tx: Transaction, scope: str, model: str, places: Collection[int]) -> dict[int, bytes]:
    return dict(run_sql(tx, _VECTORS, scope=scope, model=model, places=json_list(places)))


class PostingReader:
    """One scope's postings, of some shelves or of all."""

    def __init__(self, tx: Transaction, scope: str, shelves: Collection[int] | None) -> None:
        self._tx = tx
        self._where = {"scope": scope, "shelves": None if shelves is None else json_list(shelves)}

    def count(self, terms: Collection[int], most: int) -> dict[int, int]:
        return dict(self._read(_COUNT, terms, most=most, first=EVER[0], last=EVER[1]))

    def newest(self, terms: Collection[int], most: int, span: Span) -> dict[int, dict[int, int]]:
        """For each term, its weight by place."""
        return _weights(self._read(_NEWEST, terms, most=most, first=span[0], last=span[1]))

    def at(self, terms: Collection[int], places: Collection[int]) -> dict[int, dict[int, int]]:
        return _weights(self._read(_AT, terms, places=json_list(places)))

    def _read(self, statement: str, terms: Collection[int], **values: object) -> list[Any]:
        return run_sql(self._tx, statement, terms=json_list(terms), **self._where, **values) if terms else []


def stored_time(moment: datetime) -> str:
    """Spell a moment as SQLAlchemy stores it, for a statement that goes straight to the driver."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


def run_sql(tx: Transaction, statement: str, **values: object) -> list[Any]:
    """Straight to the driver: SQLAlchemy's work on a statement is several times the database's."""
    sql = _for_postgres(statement) if tx.dialect.name == "postgresql" else statement
    cursor = tx.cursor_for(sql).execute(sql, values)
    return list(cursor.fetchall()) if cursor.description else []


@cache
def _for_postgres(statement: str) -> str:
    for ours, theirs in _IN_POSTGRES.items():
        statement = re.sub(ours, theirs, statement)
    return statement


def _weights(rows: list[Any]) -> dict[int, dict[int, int]]:
    return {term: dict(zip(*from_json(columns), strict=True)) for term, columns in rows}


class Shelf(Row, table=True):
    """Episodes that every filter treats alike, and how many of them can be recalled."""

    __tablename__ = "shelf"
    __table_args__ = (UniqueConstraint("scope", "app", "speaker", "outside"),)
    lifecycle = Lifecycle(kept="as long as its episodes", on_link="keep")

    scope: str
    app: str
    speaker: str
    outside: bool
    size: int


class Posting(Stored, table=True):
    __tablename__ = "posting"
    __table_args__ = ({"sqlite_with_rowid": False},)
    lifecycle = Lifecycle(kept="as long as its episode", on_link="keep", lock="none")

    scope: str = Field(primary_key=True)
    term: int = Field(primary_key=True, sa_type=BigInteger)
    place: int = Field(primary_key=True, sa_type=BigInteger)
    shelf: int
    weight: int


class Embedding(Row, table=True):
    __tablename__ = "embedding"
    __table_args__ = (UniqueConstraint("scope", "place"),)
    lifecycle = Lifecycle(kept="as long as its episode", on_link="keep")

    scope: str = Field(index=True)
    place: int = Field(sa_type=BigInteger)
    model: str
    vector: bytes = Field(description="a signed byte for each dimension")


_SHELVE = """INSERT INTO shelf (scope, app, speaker, outside, size) VALUES (:scope, :app, :speaker, :outside, :more)
    ON CONFLICT (scope, app, speaker, outside) DO UPDATE SET size = shelf.size + :more RETURNING id, size"""
_LAST_PLACE = "SELECT max(place) FROM episode WHERE scope = :scope AND place BETWEEN :first AND :last"


def digest(term: str) -> int:
    return int.from_bytes(blake2b(term.encode(), digest_size=6).digest(), signed=True)


def weigh(terms: list[str]) -> dict[int, int]:
    damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * len(terms) / USUAL_LENGTH)
    return {digest(term): max(1, round(FULL_WEIGHT * n / (n + damping))) for term, n in Counter(terms).items()}


def packed(digests: Iterable[int]) -> bytes:
    values = list(digests)
    return struct.pack(f"<{len(values)}q", *values)


def unpacked(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 8}q", data)


def shelve(tx: Transaction, scope: str, app: str, speaker: str, outside: bool, more: int) -> int:
    """Change the count of the shelf that such episodes belong to, and return its id."""
    [(shelf, size)] = run_sql(tx, _SHELVE, scope=scope, app=app, speaker=speaker, outside=outside, more=more)
    if not size:
        run_sql(tx, "DELETE FROM shelf WHERE id = :id", id=shelf)
    return int(shelf)


def drop(tx: Transaction, scope: str, place: int, terms: bytes) -> None:
    drop_postings(tx, scope, place, unpacked(terms))
    run_sql(tx, "DELETE FROM embedding WHERE scope = :scope AND place = :place", scope=scope, place=place)


def next_place(tx: Transaction, scope: str, at: datetime, after: int | None) -> int:
    """The next turn of the talk that holds the place `after`, or else the first of a new talk."""
    if after is not None and after >= _start(at - LONGEST_TALK):
        end = after | (1 << TURN_BITS) - 1
        [(last,)] = run_sql(tx, _LAST_PLACE, scope=scope, first=after, last=end)
        if last < end - 4:  # the gap keeps two talks from being neighbours
            return int(last) + 1
    first = _start(at)
    [(last,)] = run_sql(tx, _LAST_PLACE, scope=scope, first=first, last=first | (1 << TALK_BITS + TURN_BITS) - 1)
    return first if last is None else talk(last) + 1 << TURN_BITS


def talk(place: int) -> int:
    return place >> TURN_BITS


def span(since: datetime | None, until: datetime | None) -> Span:
    """Places that take in all of a period."""
    first = max(0, _start(since) - (int(LONGEST_TALK.total_seconds()) << TALK_BITS + TURN_BITS)) if since else 0
    return first, _start(until) + (1 << TALK_BITS + TURN_BITS) if until else EVER[1]


def _start(at: datetime) -> int:
    return min(max(int(at.timestamp()), 0), 2**34) << TALK_BITS + TURN_BITS
