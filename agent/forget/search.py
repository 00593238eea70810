"""Finding what is to be forgotten: a person's rows that hold some words, and all that names those as a source."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

from sqlalchemy import ColumnElement, RowMapping, String, cast, false, func, or_, select
from sqlalchemy.orm import class_mapper
from sqlmodel import col

from agent.forget import names
from agent.turns import Step, Trigger, Turn
from confirmations.actions import Action
from confirmations.results import LongResult
from core import lazy, people
from core.db import lifecycle
from core.db.database import Transaction
from core.i18n import Refusal
from core.labels import MEMBER, Labelled, RowSet, ids_in
from core.people import Person
from memory import documents
from memory.episodes import Episode
from memory.search import terms

_SPACE_BY_CHINESE = lazy.pattern(r"(?<=[\u3400-\u9fff]) +| +(?=[\u3400-\u9fff])")
_CLAUSE_END = lazy.pattern(r"\n|[.!?;,] |。|[,;!?](?!\d)")
_CODE = lazy.pattern(r"(?<![a-z0-9])(?!(?:19|20)\d\d(?![a-z0-9]))(?=[a-z-]*\d)[a-z0-9][a-z0-9-]{2,}[a-z0-9]")  # no year
_TIME = lazy.pattern(r"\d+(?:am|pm|st|nd|rd|th)")
_STATED = lazy.pattern(r"(?:\b(?:is|are|was)\b|[:=是为])\s*(.+)")
LONGEST_VALUE = 3  # words
STILL_CHANGING = 200  # the newest rows of a table, which a second reading goes over again


def tables_holding(*contents: str) -> list[type[Labelled]]:
    """Return the labelled tables whose lifecycle says that they hold one of these."""
    return [table for table in lifecycle.tables() if issubclass(table, Labelled) and table.lifecycle.holds in contents]


class ForgetQuery:
    """Tests whether a value has all of some words in one sentence, in any case, width or script."""

    def __init__(self, words: str) -> None:
        parts = [part.strip("\"'“”‘’「」,.!?。、") for part in terms.fold(words).split()]
        if len("".join(parts)) < 2 and "".join(parts).isascii():
            raise Refusal("Say which words to forget, such as: /forget my locker code")
        self._patterns = [re.compile(_bounded(part)) for part in parts if part]
        self._phrase = _flat(" ".join(terms.fold(words).split()))
        self.codes: set[str] = set()  # that the person gave along with the words

    def __call__(self, value: object) -> bool:
        """Return whether a value has the words, or one of the codes."""
        return self.is_in(value) or _has_any(self.codes, value)

    def is_in(self, value: object) -> bool:
        """Return whether a value has the words themselves."""
        text = _flat(terms.fold(text_of(value)))
        if not self._all_in(text):
            return False
        return self._phrase in " ".join(text.split()) or any(map(self._all_in, re.split(r"\n|[.!?;] |。", text)))

    def gist(self, value: object) -> set[str]:
        """Return the terms of the clauses that hold the words."""
        clauses = _CLAUSE_END.split(_flat(terms.fold(text_of(value))))
        holding = [each for each in clauses if any(pattern.search(each) for pattern in self._patterns)]
        return telling_terms(" ".join(holding))

    def values_in(self, text: str) -> tuple[set[str], set[str]]:
        """Return what the words stand for in a text: the codes beside them, and the few words that they "are"."""
        codes: set[str] = set()
        stated = set()
        for clause in filter(self._all_in, _CLAUSE_END.split(_flat(terms.fold(text)))):
            codes.update(code for code in _CODE.findall(clause) if not _TIME.fullmatch(code))
            end = max(found.end() for pattern in self._patterns if (found := pattern.search(clause)))
            if said := _STATED.search(clause, end):
                value = said[1].strip(" .\"'“”‘’「」")
                if len(value.split()) <= LONGEST_VALUE and telling_terms(value):
                    stated.add(value)
        return codes, stated

    def _all_in(self, text: str) -> bool:
        return all(pattern.search(text) for pattern in self._patterns)


def _has_any(phrases: Collection[str], value: object) -> bool:
    """Return whether a value has one of some folded phrases, as whole words."""
    if not phrases:
        return False
    pattern = "|".join(map(re.escape, phrases))
    return bool(re.search(f"(?<![a-z0-9])(?:{pattern})(?![a-z0-9])", _flat(terms.fold(text_of(value)))))


def telling_terms(text: str) -> set[str]:
    """Return the terms that set a text apart. One Chinese character is shared by too much to tell anything."""
    return {term for term in terms.of_text(text) if len(term) > 1}


def text_of(value: object) -> str:
    """Return all the words in a column's value, which may be JSON."""
    return "\n".join(_strings(value))


def _flat(text: str) -> str:
    return text if text.isascii() else _SPACE_BY_CHINESE.sub("", text)


def _bounded(part: str) -> str:
    """Return the pattern of one word. A short one must stand alone, or "Ann" would take "planning" with it."""
    if part.isascii() and len(part) < 7:
        if part.isalpha():
            return f"(?<![a-z]){part}(?![a-z])"
        if part.isdecimal():
            return rf"(?<!\d){part}(?!\d)"
    return re.escape(part)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        # Our own names for things, such as a tool's, are nobody's words.
        own: tuple[str, ...] = ()
        if "arguments" in value:
            own = "id", "name", "fault"
        elif "text" in value:
            own = "style", "kind"
        yield from _strings([each for key, each in value.items() if key not in own])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _strings(each)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


class SourceGraph:
    """What a person's rows and the shared ones were drawn from. The long first reading needs no write lock."""

    def __init__(self, person: Person, query: ForgetQuery | None = None) -> None:
        self._person = person
        self._query = query
        self._children: dict[str, set[str]] = defaultdict(set)
        self._notes: dict[str, str | None] = {}  # each with its words, if it is the person's own
        self._own: set[str] = set()
        self._gists: dict[str, set[str]] = {}  # of the rows that hold the words
        self._repeats: set[str] = set()  # those of them that only repeat what the words stood for
        self._repeats_read = 0
        self._last_read: dict[type[Labelled], int] = defaultdict(int)

    def read(self, tx: Transaction) -> "SourceGraph":
        """Read the rows that have come or may have changed since the last reading, and return this graph."""
        ids = people.ids(tx, self._person.id)
        self._own |= {f"person:{each}" for each in ids}
        self._read_long_results(tx, ids)
        for table in tables_holding("conversation", "memory", "notes"):
            self._read_table(tx, table, ids)
        self._read_questions(tx, ids)
        for name, words in names.of_person(tx, self._person).items():
            self._own.add(name)
            self._match(name, words)
        if self._query:
            self._read_repeats(tx, self._query)
        return self

    def everything(self) -> RowSet:
        """Return all of the person's rows. In a group, only what came from them is theirs to forget."""
        return RowSet(_descendants(self._children, self._own, lambda name: self._notes.get(name, "") is not None))

    def of_query(self) -> RowSet:
        """Return the person's rows that hold the words, and what was drawn from them."""
        holding = self.everything().rows & self._gists.keys()
        return self.of_rows(holding, {term for name in holding for term in self._gists[name]})

    def of_rows(self, rows: Collection[str], gist: set[str]) -> RowSet:
        """Return these rows and what was drawn from them.

        A note goes only if it is the person's own and shares a word with the gist.
        """

        def goes(name: str) -> bool:
            return name not in self._notes or not gist.isdisjoint(telling_terms(self._notes[name] or ""))

        return RowSet(_descendants(self._children, rows, goes))

    def _read_long_results(self, tx: Transaction, ids: list[int]) -> None:
        """A long result has no label, and counts as words of its action."""
        results = select(col(LongResult.action_id), col(LongResult.text)).join(Action)
        results = results.where(col(Action.person_id).in_(ids), self._is_unread(Action), col(LongResult.length) > 0)
        for action_id, text in tx.connection().execute(results):
            self._match(f"action:{action_id}", text)

    def _read_table(self, tx: Transaction, table: type[Labelled], ids: list[int]) -> None:
        scope = self._person.scope
        selves = {f"person:{each}" for each in ids}
        own_scopes = {scope, *(documents.scope_of(each) for each in selves)}
        is_shared = ~col(table.scope).startswith("person:")
        words = table.lifecycle.words or ()
        for name, row in _rows(tx, table, words, col(table.scope).in_(own_scopes) | is_shared, self._is_unread(table)):
            self._last_read[table] = max(self._last_read[table], row["id"])
            values = [row[each] for each in words]
            for source in row["sources"]:
                self._children[source].add(name)
            if row["scope"] in own_scopes:
                self._own.add(name)
            if table.lifecycle.holds == "notes" or row["is_note"]:
                is_own = row["scope"] == scope or row.get("person_id") in ids or selves & set(row["sources"][:1])
                self._notes[name] = text_of(values) if is_own else None
            self._match(name, values)

    def _read_questions(self, tx: Transaction, ids: list[int]) -> None:
        """Follow the person's questions into the conversations of those whom they asked, and look at no words there."""
        asked = select(col(Turn.id)).filter_by(trigger=Trigger.QUESTION).where(col(Turn.payer_id).in_(ids))
        if not tx.scalar(asked.limit(1)):
            return
        children = defaultdict(set)
        for table in tables_holding("conversation", "memory"):
            has_words = or_(*(cast(table.sources, String).contains(f'"{MEMBER}:{each}"') for each in ids))
            is_others = col(table.scope).startswith("person:") & (col(table.scope) != self._person.scope)
            for name, row in _rows(tx, table, (), is_others, has_words):
                if not row["is_note"]:
                    for source in row["sources"]:
                        children[source].add(name)
        questions = [source for source in children if source.startswith("memo:")]
        for name in _descendants(children, questions, lambda _: True):
            self._children[name] |= children.get(name, set())

    def _read_repeats(self, tx: Transaction, query: ForgetQuery) -> None:
        """Find the later messages that repeat a code which the words stood for, and the answers that repeat a word."""
        holding = RowSet(frozenset(self.everything().rows & (self._gists.keys() - self._repeats)))
        stated: set[str] = set()
        said = [step for step in holding.load(tx, Step) if not step.from_model]
        for step in said:
            codes, words = query.values_in(step.text)
            query.codes |= codes
            stated |= words
        if not query.codes and not stated:
            return
        is_visible = (col(Step.scope) == self._person.scope) | ~col(Step.scope).startswith("person:")
        since = max(said[0].id, self._repeats_read - STILL_CHANGING)
        for name, row in _rows(tx, Step, ("text", "calls", "from_model"), is_visible, col(Step.id) > since):
            self._repeats_read = max(self._repeats_read, row["id"])
            wanted = query.codes | stated if row["from_model"] else query.codes
            if name not in self._gists and _has_any(wanted, [row["text"], row["calls"]]):
                self._repeats.add(name)
                self._gists[name] = telling_terms(" ".join(wanted))

    def _is_unread(self, table: type[Labelled]) -> ColumnElement[bool]:
        return col(table.id) > self._last_read[table] - STILL_CHANGING

    def _match(self, name: str, values: object) -> None:
        if self._query and self._query.is_in(values):
            self._gists[name] = self._query.gist(values)


def is_small(tx: Transaction) -> bool:
    """Return whether reading a SourceGraph takes no more than a moment."""
    some = (select(col(table.id)).limit(5000).subquery() for table in (Step, Episode))
    return sum(tx.scalar(select(func.count()).select_from(rows)) or 0 for rows in some) < 5000


def within(tx: Transaction, scope: str, rows: Collection[str], tables: Collection[type[Labelled]]) -> RowSet:
    """Return these rows, and what was drawn from them in some tables of one scope."""
    children = defaultdict(set)
    steps = ids_in(rows, "step")
    oldest_step = min(steps, default=0) if len(steps) == len(rows) else 0  # no step rests on a later one
    for table in tables:
        oldest = oldest_step if table is Step else 0
        for name, row in _rows(tx, table, (), col(table.scope) == scope, col(table.id) >= oldest):
            for source in row["sources"]:
                children[source].add(name)
    return RowSet(_descendants(children, rows, lambda _: True))


def _rows(
    tx: Transaction, table: type[Labelled], words: Iterable[str], *which: ColumnElement[Any]
) -> Iterator[tuple[str, RowMapping]]:
    columns = class_mapper(table).c
    wanted = [columns[name] for name in ("id", "scope", "sources", "person_id", *words) if name in columns]
    is_note = false() if table.lifecycle.notes_where is None else table.lifecycle.notes_where
    for row in tx.connection().execute(select(*wanted, is_note.label("is_note")).where(*which)).mappings():
        yield f"{table.__tablename__}:{row['id']}", row


def _descendants(children: Mapping[str, set[str]], roots: Iterable[str], goes: Callable[[str], bool]) -> frozenset[str]:
    found = set(roots)
    generation = found
    while generation:
        reached = set[str]().union(*(children[name] for name in children.keys() & generation))
        generation = set(filter(goes, reached - found))
        found |= generation
    return frozenset(found)
