"""Whether an episode is clearly what a message is about: by the words matched, since scores drift with size."""

from collections.abc import Collection

from memory.search.matches import Matches
from memory.search.question import Question, Sentence

CLOSE = 0.5  # a cosine that needs no word in common
COMMON_SHARE, COMMON_COUNT = 0.02, 20  # a term in more episodes than both of these tells half as much


def has_subject(question: Question) -> bool:
    return not question.small_talk and any(sum(sentence.units) >= 1 for sentence in question.sentences)


def is_clear(question: Question, matches: Matches, matched: Collection[int]) -> bool:
    """One telling word will do if it is half of what a sentence says, and two if they are a quarter."""
    for sentence in question.sentences:
        told = _told(sentence, matches, matched)
        if told >= 1 and told >= sum(sentence.units) / (2 if told < 2 else 4):
            return True
    return False


def _told(sentence: Sentence, matches: Matches, matched: Collection[int]) -> float:
    covered: dict[int, float] = {}
    for term in sentence.terms.keys() & matched:
        share = 0.5 if matches.count_of(term) > max(COMMON_COUNT, COMMON_SHARE * matches.size) else 1
        covered |= {unit: max(share, covered.get(unit, 0)) for unit in sentence.terms[term].covers}
    return sum(sentence.units[unit] * share for unit, share in covered.items())
