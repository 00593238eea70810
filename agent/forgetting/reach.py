"""Which rows a wish to forget reaches: those of the person's that hold the words, and what names them as a source."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import class_mapper
from sqlmodel import col

from agent.turns import Step, Summary
from confirmations.actions import Action
from confirmations.results import LongResult
from core import people
from core.database import Transaction
from core.labels import Labelled, ids_in
from core.people import Person
from core.schedules import Schedule
from core.texts import Refusal
from memory import terms
from memory.episodes import Episode
from memory.facts.graph import Fact
from memory.lessons import Lesson

# Each labelled table, with its columns that can hold a person's words.
WORDS: Mapping[type[Labelled], tuple[str, ...]] = {
    Step: ("text", "context", "calls", "replay", "media"),
    Summary: ("text",),
    Action: ("arguments", "note", "target", "area", "result"),
    Schedule: ("text",),
    Episode: ("text", "tags"),
    Fact: ("subject", "relation", "object", "quote"),
    Lesson: ("text", "about"),
}
Test = Callable[[object], bool]


@dataclass(frozen=True)
class Reach:
    rows: frozenset[str]  # such as "step:7"

    def of(self, table: type[Labelled]) -> list[int]:
        return sorted(ids_in(self.rows, str(table.__tablename__)))


def holding(words: str) -> Test:
    """Whether a value has these words in one sentence, in any case, width or script."""
    parts = [part.strip("\"'“”‘’「」,.!?。、") for part in terms.fold(words).split()]
    if len("".join(parts)) < 2 and "".join(parts).isascii():
        raise Refusal("Say which words to forget, such as: /forget my locker code")
    patterns, phrase = [re.compile(_bounded(part)) for part in parts if part], " ".join(terms.fold(words).split())

    def test(value: object) -> bool:
        text = terms.fold("\n".join(_strings(value)))
        if not all(pattern.search(text) for pattern in patterns):
            return False
        sentences = re.split(r"\n|[.!?;] |。", text)
        return phrase in " ".join(text.split()) or any(all(p.search(each) for p in patterns) for each in sentences)

    return test


def _bounded(part: str) -> str:
    """A short word must stand alone, or "Ann" would take "planning" with it."""
    alike = "[a-z]" if part.isalpha() else r"\d" if part.isdecimal() else ""
    return f"(?<!{alike}){part}(?!{alike})" if alike and part.isascii() and len(part) < 7 else re.escape(part)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from _strings(list(value.values()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _strings(each)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


def of_words(tx: Transaction, person: Person, test: Test) -> Reach:
    """In a group, a person can forget only what came from them."""
    children, own, matches = defaultdict(list), set(), set()
    for table, columns in WORDS.items():
        for name, scope, sources, values in _rows(tx, table, person.scope, columns):
            for source in sources:
                children[source].append(name)
            if scope == person.scope:
                own.add(name)
            if test(values):
                matches.add(name)
    long = (
        select(col(LongResult.action_id), col(LongResult.text)).join(Action).where(col(Action.person_id) == person.id)
    )
    matches |= {f"action:{action}" for action, text in tx.connection().execute(long) if test(text)}
    own = _descendants(children, own | {f"person:{each}" for each in people.ids(tx, person.id)})
    return Reach(frozenset(_descendants(children, own & matches)))


def of_rows(tx: Transaction, scope: str, rows: Collection[str], within: Collection[type[Labelled]]) -> Reach:
    """These rows, and what was drawn from them in some tables."""
    children = defaultdict(list)
    for table in within:
        for name, _, sources, _ in _rows(tx, table, scope, (), shared=False):
            for source in sources:
                children[source].append(name)
    return Reach(frozenset(_descendants(children, rows)))


def _rows(
    tx: Transaction, table: type[Labelled], scope: str, words: Iterable[str], shared: bool = True
) -> Iterator[tuple[str, str, list[str], tuple[object, ...]]]:
    columns = class_mapper(table).c
    within = (columns.scope == scope) | ~columns.scope.startswith("person:") if shared else columns.scope == scope
    query = select(columns.id, columns.scope, columns.sources, *(columns[name] for name in words)).where(within)
    for number, its_scope, sources, *values in tx.connection().execute(query):
        yield f"{table.__tablename__}:{number}", its_scope, sources, tuple(values)


def _descendants(children: Mapping[str, list[str]], roots: Iterable[str]) -> set[str]:
    found = set(pending := list(roots))
    while pending:
        fresh = set(children.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return found
