"""What was said, kept for good and found by its words. Every query names its scope."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import text as sql
from sqlmodel import Field, UniqueConstraint, col, select

from core.clock import now
from core.database import Transaction
from core.labels import Label, Labelled
from core.texts import clip
from memory import terms


class Episode(Labelled, table=True):
    __table_args__ = (UniqueConstraint("scope", "key"),)

    key: str = Field(description="what it was made from, so that it is stored once")
    at: datetime = Field(default_factory=now)
    app: str = Field(description="chat, or remember for what a person asked to be kept")
    speaker: str
    summary: str
    text: str


def add(tx: Transaction, label: Label, key: str, speaker: str, text: str, app: str = "chat") -> None:
    episode = tx.insert(
        Episode(key=key, app=app, speaker=speaker, summary=clip(text, 50), text=text, **label.columns())
    )
    indexed = " ".join(_scoped(label.scope, terms.of_text(text)))
    tx.connection().execute(
        sql("INSERT INTO episode_terms (rowid, terms) VALUES (:id, :terms)"), {"id": episode.id, "terms": indexed}
    )


def by_key(tx: Transaction, scope: str, key: str) -> Episode | None:
    return tx.exec(select(Episode).where(Episode.scope == scope, Episode.key == key)).first()


def remove(tx: Transaction, scope: str, key: str) -> None:
    if episode := by_key(tx, scope, key):
        tx.connection().execute(sql("DELETE FROM episode_terms WHERE rowid = :id"), {"id": episode.id})
        tx.delete(episode)


def search(tx: Transaction, scope: str, query: str, limit: int, unless: Collection[str] = ()) -> list[Episode]:
    """The best matches, best first, less those whose key is in `unless`."""
    if not (wanted := terms.of_query(query)):
        return []
    ranked = sql("SELECT rowid FROM episode_terms WHERE episode_terms MATCH :any ORDER BY rank, rowid DESC LIMIT :most")
    match = " OR ".join(f'"{term}"' for term in _scoped(scope, wanted))
    ids = list(tx.connection().execute(ranked, {"any": match, "most": limit + len(unless)}).scalars())
    found = tx.exec(select(Episode).where(Episode.scope == scope, col(Episode.id).in_(ids)))
    return sorted((e for e in found if e.key not in unless), key=lambda episode: ids.index(episode.id))[:limit]


def _scoped(scope: str, words: list[str]) -> list[str]:
    """Each scope has its own vocabulary in the index, so nobody's words slow or sway another's search."""
    kind, _, number = scope.partition(":")
    return [f"{kind[0]}{number}x{word}" for word in words]
