"""BM25 over the index, at a cost that does not grow with the memory.

Rare terms are read in full until a budget is spent. Of the common ones only the newest postings are read, and then
each is looked up for the episodes that lead so far.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from heapq import nlargest
from math import log, sqrt

from memory.index import FULL_WEIGHT
from memory.postings import Reader, Span

BUDGET = 2500  # postings
COUNTED = 2500  # past this, a term is merely very common
NEWEST = 100

Scores = dict[int, float]  # by place


class Matches:
    def __init__(self, reader: Reader, size: int, terms: Collection[int]) -> None:
        self._reader, self.size = reader, size
        self.counts = {term: count for term, count in reader.count(terms, COUNTED).items() if count}
        self.weights: dict[int, dict[int, int]] = {}

    def read(self, asked: Mapping[int, float], spans: Sequence[Span], budget: int = BUDGET) -> None:
        """Fetch the postings of these terms in the first span, with more care for those in the others."""
        rare, common, left = [], [], budget
        for term in sorted(asked.keys() & self.counts, key=self.counts.__getitem__):
            if self.counts[term] < min(left, COUNTED):
                rare.append(term)
                left -= self.counts[term]
            else:
                common.append(term)
        self.weights |= self._reader.newest(rare, budget, spans[0])
        if not common:
            return
        for span in spans:
            self._merge(self._reader.newest(common[:1], max(left, NEWEST), span))
            self._merge(self._reader.newest(common[1:9], NEWEST, span))
        leading = best(self.scores(asked), max(budget // len(common), NEWEST))
        self._merge(self._reader.at(common, leading))

    def rarity(self, term: int) -> float:
        count: float = self.counts[term]
        if count == COUNTED:
            count = sqrt(count * self.size)
        return log(1 + (self.size - count + 0.5) / (count + 0.5))

    def scores(self, asked: Mapping[int, float]) -> Scores:
        scores: Scores = defaultdict(float)
        for term in asked.keys() & self.weights:
            worth = asked[term] * self.rarity(term) / FULL_WEIGHT
            for place, weight in self.weights[term].items():
                scores[place] += worth * weight
        return dict(scores)

    def terms_at(self, place: int) -> list[int]:
        return [term for term, weights in self.weights.items() if place in weights]

    def _merge(self, more: dict[int, dict[int, int]]) -> None:
        for term, weights in more.items():
            self.weights.setdefault(term, {}).update(weights)


def best(scores: Scores, most: int) -> list[int]:
    """The places that score highest, and of equals the newest."""
    return [place for _, place in nlargest(most, zip(scores.values(), scores, strict=True))]
