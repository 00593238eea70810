"""From a question to its best episodes."""

from core.database import Transaction
from memory import index, terms
from memory.search.matches import Matches, best
from memory.search.query import By, Hit, Query
from memory.search.question import understand
from memory.search.shelves import Shelves


def find(tx: Transaction, scope: str, query: Query, vector: object = None) -> list[Hit]:
    shelves = Shelves(tx, scope, query)
    question = understand(query, shelves.speakers)
    if question.period and not question.subject:
        cards = shelves.newest(question.period.since, question.period.until, question.speakers, query.limit)
        return [Hit(e, 1, (), frozenset({By.TIME})) for e in shelves.episodes([card.place for card in cards])]
    asked = {digest: term.weight for digest, term in question.terms.items()}
    matches = Matches(shelves.reader, shelves.size, asked)
    matches.read(asked, [index.span(query.since, query.until)])
    scores = matches.scores(asked)
    cards = sorted(shelves.cards(best(scores, 100)), key=lambda card: (scores[card.place], card.place))
    found = {(card.speaker, terms.fold(card.text)): card.place for card in cards}
    matched = {place: [question.terms[term] for term in matches.terms_at(place)] for place in found.values()}
    needed = max(1, sum(term.telling for term in question.terms.values()) / 2) if query.sure else 0
    places = best({p: scores[p] for p in matched if sum(term.telling for term in matched[p]) >= needed}, query.limit)
    return [
        Hit(episode, scores[place], tuple(term.word for term in matched[place]), frozenset({By.WORDS}))
        for place, episode in zip(places, shelves.episodes(places), strict=True)
    ]
