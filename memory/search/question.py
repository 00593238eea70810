"""A query's words, understood: the terms to look for, and the period and speakers that they name."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from core.clock import now
from memory import index, terms, vocabulary
from memory.search import periods
from memory.search.periods import Period
from memory.search.query import Query

LONGEST = 1000  # characters; of a longer message, the two ends are read
MOST_TERMS = 200
EVERYDAY = 0.5
CHARACTER = 0.5


@dataclass(frozen=True)
class Term:
    word: str  # as the question has it
    weight: float  # in the ranking
    telling: float  # as a sign of relevance: 1 for an ordinary word


@dataclass(frozen=True)
class Question:
    terms: dict[int, Term]  # by digest
    sentences: list[set[int]]
    period: Period | None
    speakers: frozenset[str]
    subject: bool  # whether it names more than a time or a speaker


def understand(query: Query, speakers: Collection[str]) -> Question:
    words = query.words
    if len(words) > LONGEST:
        words = f"{words[: LONGEST // 2]}\n{words[-LONGEST // 2 :]}"
    folded = terms.fold(re.sub(r"[^\S\n]+", " ", words.replace("\0", " ")))
    period = periods.find(folded, now(), query.zone)
    named = {speaker: mention for speaker in speakers if (mention := _mention(speaker, folded))}
    rest = folded.replace(period.words, " ") if period else folded
    for name in named.values():
        rest = name.sub(" ", rest)
    wanted = f"{rest} {period.words}" if period and period.dated else rest
    names = {name.lower() for name in re.findall(r"(?<=[^.!?\n] )[A-Z][a-z]+", words)}
    sentences = [found for sentence in re.split(r"[?!。\n]|\. ", wanted) if (found := _terms(sentence, names))]
    # The end of a message is where its question usually is.
    every = dict([item for sentence in sentences for item in sentence.items()][-MOST_TERMS:])
    subject = not terms.says_only(rest, vocabulary.ASKING)
    if query.sure and terms.says_only(rest, vocabulary.PLEASANTRIES) and not terms.says_only(rest, vocabulary.ASKING):
        return Question({}, [], None, frozenset(), subject=True)
    return Question(every, [every.keys() & sentence for sentence in sentences], period, frozenset(named), subject)


def _mention(speaker: str, folded: str) -> re.Pattern[str] | None:
    """How the question names a speaker, in full or by the first name."""
    full = terms.fold(speaker).strip()
    for name in full, full.partition(" ")[0]:
        if len(name) > 1 and name in folded and name not in vocabulary.FILLER:
            pattern = re.compile(f"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])")
            if pattern.search(folded):
                return pattern
    return None


def _terms(sentence: str, names: Collection[str]) -> dict[int, Term]:
    found: dict[str, Term] = {}
    for piece, units in terms.pieces(sentence):
        if len(units) == 1:
            found[units[0]] = _term(piece, units[0], 2 if piece in names or re.search(r"\d.{3}", piece) else 1)
            continue
        for character in units:
            found.setdefault(character, Term(character, 1 if character.isdigit() else CHARACTER, 0))
        # Two characters make the usual word, whichever way the pairs fall.
        found |= {pair: _term(pair, pair, len(units) / 2 / (len(units) - 1)) for pair in terms.pairs(units)}
    return {index.digest(term): value for term, value in found.items()}


def _term(word: str, term: str, telling: float) -> Term:
    return Term(word, EVERYDAY, telling / 4) if term in _everyday() else Term(word, 1, telling)


@cache
def _everyday() -> frozenset[str]:
    return frozenset(map(terms.stem, vocabulary.EVERYDAY | vocabulary.ASKING))
