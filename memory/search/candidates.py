"""The part of a scope's memory that a query may see. Every row that a search returns is read here."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select
from sqlmodel import col

from core.db.among import among
from core.db.database import Transaction
from memory import episodes
from memory.episodes import Episode
from memory.search import index, terms
from memory.search.query import Query

if TYPE_CHECKING:
    from memory.search.vectors import Vector


class Candidate(NamedTuple):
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


_FIRST, _LAST = datetime(1, 1, 2, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)
_SHELVES = "SELECT id, app, speaker, outside, size FROM shelf WHERE scope = :scope"
_IN_SCOPE = col(Episode.scope) == bindparam("scope")
_AT_PLACES = _IN_SCOPE, among(Episode.place, "places")
_CARDS = select(*(getattr(Episode, name) for name in Candidate._fields))
_CARDS_AT = _CARDS.where(*_AT_PLACES)
_EPISODES_AT = select(Episode).where(*_AT_PLACES)


def speakers(tx: Transaction, scope: str) -> set[str]:
    return Shelves(tx, scope, Query("", ZoneInfo("UTC"))).speakers


class Shelves:
    def __init__(self, tx: Transaction, scope: str, query: Query) -> None:
        self._tx, self._scope, self._query = tx, scope, query
        self._since, self._until, self._unless = query.since or _FIRST, query.until or _LAST, set(query.unless)
        every = index.run_sql(tx, _SHELVES, scope=scope)
        shelves = {id: size for id, app, speaker, outside, size in every if self._open(app, speaker, outside)}
        self._open_to = {(app, speaker, bool(outside)) for id, app, speaker, outside, _ in every if id in shelves}
        # An agent's name is an ordinary word, such as "main" or "writer".
        self.speakers = {speaker for app, speaker, _ in self._open_to if app != episodes.AGENT}
        self.size: int = sum(shelves.values())
        self.reader = index.PostingReader(tx, scope, None if len(shelves) == len(every) else shelves)
        self._cards: dict[int, Candidate | None] = {}
        self._first_to_say: dict[tuple[str, str], int] = {}

    def unwanted(self) -> list[int]:
        return index.places_of(self._tx, self._scope, self._unless) if self._unless else []

    def cosines(self, vector: "Vector", places: Collection[int]) -> dict[int, float]:
        return vector.cosines(self._tx, self._scope, places)

    def cards(self, places: Collection[int]) -> dict[int, Candidate]:
        """Those that may be seen. Of the same words from the same speaker, that is the one asked for first."""
        if new := [place for place in places if place not in self._cards]:
            rows = self._tx.connection().execute(_CARDS_AT, {"scope": self._scope, "places": new})
            found = {row[0]: Candidate._make(row) for row in rows.all()}
            self._cards |= {place: self._admitted(found.get(place)) for place in new}
        return {place: card for place in places if (card := self._cards[place])}

    def leading(self, ranked: Sequence[int], most: int) -> list[int]:
        """The first so many that may be seen."""
        found: list[int] = []
        start, step = 0, most
        while len(found) < most and start < len(ranked):
            found += self.cards(ranked[start : start + step])
            start, step = start + step, step * 2
        return found[:most]

    def newest(self, since: datetime | None, until: datetime | None, speakers: Collection[str], most: int) -> list[int]:
        at, query = col(Episode.at), self._query
        wanted = [at >= max(since or _FIRST, self._since), at < min(until or _LAST, self._until)]
        wanted += [col(Episode.terms) != b"", col(Episode.key).not_in(self._unless)]
        if speakers or query.speaker:
            wanted += [col(Episode.speaker).in_(speakers or {speaker for _, speaker, _ in self._open_to})]
        wanted += [col(Episode.app).in_(list(query.apps))] if query.apps else []
        wanted += [] if query.outside else [~col(Episode.outside)]
        wanted += [] if query.archived else [~col(Episode.archived)]
        found = select(col(Episode.place)).where(_IN_SCOPE, *wanted).order_by(at.desc(), col(Episode.id).desc())
        places = self._tx.connection().execute(found.limit(4 * most + 100), {"scope": self._scope}).scalars()
        return self.leading([place for place in places if place is not None], most)

    def episodes(self, places: Sequence[int]) -> list[Episode]:
        if not places:
            return []
        values = {"scope": self._scope, "places": places}
        found = {episode.place: episode for episode in self._tx.scalars(_EPISODES_AT, values)}
        return [found[place] for place in places]

    def _open(self, app: str, speaker: str, outside: bool) -> bool:
        query = self._query
        if query.speaker and f" {terms.fold(query.speaker).strip()} " not in f" {terms.fold(speaker)} ":
            return False
        return (not query.apps or app in query.apps) and (query.outside or not outside)

    def _admitted(self, card: Candidate | None) -> Candidate | None:
        if not card or (card.app, card.speaker, card.outside) not in self._open_to or card.key in self._unless:
            return None
        if (card.archived and not self._query.archived) or not self._since <= card.at < self._until:
            return None
        if self._query.admits and not self._query.admits(card.key):
            return None
        said = card.speaker, card.text.casefold().strip(" \n.!。！")
        return card if self._first_to_say.setdefault(said, card.place) == card.place else None
