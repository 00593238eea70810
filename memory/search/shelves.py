"""The part of a scope's memory that a query may see. Every row that a search returns is read here."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlmodel import col

from core.database import Transaction
from memory import postings, terms
from memory.episodes import Episode
from memory.postings import among, listed
from memory.search.query import Query

_FIRST, _LAST = datetime(1, 1, 2, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)
_SHELVES = "SELECT id, app, speaker, outside, size FROM shelf WHERE scope = :scope"
_IN_SCOPE = col(Episode.scope) == bindparam("scope")
_AT_PLACES = _IN_SCOPE, col(Episode.place).in_(among("places"))
_EPISODES_AT = select(Episode).where(*_AT_PLACES)


class Card(NamedTuple):
    """As much of an episode as ranking needs. A mapped row takes several times as long to load."""

    place: int
    key: str
    at: datetime
    app: str
    speaker: str
    outside: bool
    archived: bool
    text: str
    terms: bytes


_CARDS = select(*(getattr(Episode, name) for name in Card._fields))
_CARDS_AT = _CARDS.where(*_AT_PLACES)


class Shelves:
    def __init__(self, tx: Transaction, scope: str, query: Query) -> None:
        self._tx, self._scope, self._query = tx, scope, query
        self._since, self._until, self._unless = query.since or _FIRST, query.until or _LAST, set(query.unless)
        every = postings.run(tx, _SHELVES, scope=scope)
        sizes = {id: (speaker, size) for id, app, speaker, outside, size in every if self._open(app, speaker, outside)}
        self.speakers = {speaker for speaker, _ in sizes.values()}
        self.size: int = sum(size for _, size in sizes.values())
        self.reader = postings.Reader(tx, scope, None if len(sizes) == len(every) else list(sizes))

    def cards(self, places: Collection[int]) -> list[Card]:
        rows = self._tx.connection().execute(_CARDS_AT, {"scope": self._scope, "places": listed(places)})
        return [card for card in map(Card._make, rows.all()) if self._allowed(card)]

    def newest(
        self, since: datetime | None, until: datetime | None, speakers: Collection[str], most: int
    ) -> list[Card]:
        at, query = col(Episode.at), self._query
        wanted = [at >= max(since or _FIRST, self._since), at < min(until or _LAST, self._until)]
        wanted += [col(Episode.terms) != b"", col(Episode.key).not_in(self._unless)]
        wanted += [col(Episode.speaker).in_(speakers or self.speakers)] if speakers or query.speaker else []
        wanted += [col(Episode.app).in_(query.apps)] if query.apps else []
        wanted += [] if query.outside else [~col(Episode.outside)]
        wanted += [] if query.archived else [~col(Episode.archived)]
        found = _CARDS.where(_IN_SCOPE, *wanted).order_by(at.desc(), col(Episode.id).desc()).limit(most)
        return list(map(Card._make, self._tx.connection().execute(found, {"scope": self._scope})))

    def episodes(self, places: Sequence[int]) -> list[Episode]:
        if not places:
            return []
        # Renewing and archiving go round the session, so what it holds may be out of date.
        values, fresh = {"scope": self._scope, "places": listed(places)}, {"populate_existing": True}
        found = {episode.place: episode for episode in self._tx.scalars(_EPISODES_AT, values, execution_options=fresh)}
        return [found[place] for place in places]

    def _open(self, app: str, speaker: str, outside: bool) -> bool:
        query = self._query
        if query.speaker and f" {terms.fold(query.speaker).strip()} " not in f" {terms.fold(speaker)} ":
            return False
        return (not query.apps or app in query.apps) and (query.outside or not outside)

    def _allowed(self, card: Card) -> bool:
        return (
            self._open(card.app, card.speaker, card.outside)
            and (self._query.archived or not card.archived)
            and self._since <= card.at < self._until
            and card.key not in self._unless
        )
