"""Episodes: what was said and done, each with the app that it came from. Every query names its scope."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import JSON, BigInteger, Index, bindparam, column, delete, func, update
from sqlmodel import Field, UniqueConstraint, col, select

from core.clock import now
from core.db.among import among, json_list
from core.db.database import Transaction
from core.db.lifecycle import Lifecycle
from core.i18n import clip, storable
from core.labels import Label, Labelled, RowSet
from core.people import Person
from memory.search import index, terms
from memory.search.index import stored_time

INDEXED = "episode indexed"  # a signal, with the episode's id
IGNORE = "ignore"
SUMMARY = 50
UNUSED = timedelta(days=90)
SEARCHED = 100_000  # characters at the start of a text
_IGNORED = re.compile(r"#(?:ignore(?![a-z0-9_-])|忽略)")
CHAT = "chat"  # what a person sent
AGENT = "agent"  # what their agent answered
REMEMBER = "remember"  # what they asked to be kept
FACT = "fact"
INSIGHT = "insight"
LESSON = "lesson"
GROUP = "group"  # what a group's members said to each other
TEAM = "team"  # the results of workflows


class Episode(Labelled, table=True):
    __tablename__ = "episode"
    __table_args__ = (
        UniqueConstraint("scope", "key"),
        UniqueConstraint("scope", "place"),
        Index(None, "scope", "at"),
        Index(None, "scope", "thread", "at"),
        Index(None, "scope", "pinned"),
    )
    lifecycle = Lifecycle(
        kept="until it is forgotten; a group's talk, for the days that /groupmemory names",
        on_link="keep",
        on_forget="keep",
        holds="memory",
        words=("text", "tags"),
        notes_where=column("app") == REMEMBER,
    )

    key: str = Field(description="what it was made from, so that it is stored once")
    at: datetime
    app: str
    speaker: str
    thread: str = Field(description="its conversation; one with none has no neighbours")
    used: datetime = Field(description="when it arrived or was last recalled")
    archived: bool = False
    pinned: bool = False
    place: int | None = Field(sa_type=BigInteger, description="in the index; none for what is never recalled")
    tags: list[str] = Field(sa_type=JSON)
    summary: str
    text: str
    terms: bytes = Field(description="the digests it is indexed by, so that erasing does not rest on the stemmer")


# Adding nothing keeps the planner off the scope's indexes, which it would walk from end to end.
_THESE = among(Episode.id, "ids"), col(Episode.scope) + "" == bindparam("in_scope")
_COLUMNS = [name for name in Episode.model_fields if name != "id"]
_INSERT = f"INSERT INTO episode ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)}) RETURNING id"
_LATEST = """SELECT place FROM episode WHERE scope = :scope AND thread = :thread AND at BETWEEN :since AND :until
    AND length(terms) > 0 ORDER BY at DESC, id DESC LIMIT 1"""
_RENEW = (
    update(Episode)
    .where(*_THESE, col(Episode.archived) | (col(Episode.used) < bindparam("stale")))
    .values(used=bindparam("moment"), archived=False)
)


def add(
    tx: Transaction,
    label: Label,
    key: str,
    speaker: str,
    text: str,
    *,
    app: str = "chat",
    at: datetime | None = None,
    tags: Collection[str] = (),
    thread: str = "",
    pinned: bool = False,
) -> None:
    """Keep an episode, unless its scope has one with this key."""
    scope, arrived, text = label.scope, now(), storable(text)
    if holds(tx, scope, key):
        return
    at, weights = at or arrived, _weights(text, tags, pinned)
    place = _place(tx, scope, thread, at) if weights else None
    row = label.columns() | {"key": key, "app": app, "speaker": speaker, "thread": thread, "pinned": pinned}
    row |= {
        "at": stored_time(at),
        "used": stored_time(arrived),
        "sources": json_list(label.columns()["sources"]),
        "tags": json_list(tags),
    }
    row |= {"summary": clip(text, SUMMARY), "text": text, "place": place, "terms": index.packed(weights)}
    [(added,)] = index.run_sql(tx, _INSERT, archived=False, **row)
    if place is not None:
        index.add_postings(tx, scope, place, index.shelve(tx, scope, app, speaker, label.outside, 1), weights)
        _tell_embedder(tx, added)


def _tell_embedder(tx: Transaction, episode_id: int) -> None:
    if tx.settings.embedder:  # on PostgreSQL a signal costs a statement, and wakes every process
        tx.signal(INDEXED, episode_id)


def holds(tx: Transaction, scope: str, key: str, text: str | None = None) -> bool:
    """Whether there is an episode with this key, and with this text if one is given."""
    stored = index.run_sql(tx, "SELECT text FROM episode WHERE scope = :scope AND key = :key", scope=scope, key=key)
    return bool(stored) and text in (None, stored[0][0])


def by_key(tx: Transaction, scope: str, key: str) -> Episode | None:
    return tx.exec(select(Episode).where(Episode.scope == scope, Episode.key == key)).first()


def get(tx: Transaction, scope: str, id: int) -> Episode | None:
    return tx.exec(select(Episode).where(Episode.scope == scope, Episode.id == id)).first()


def remove(tx: Transaction, scope: str, key: str) -> None:
    if episode := by_key(tx, scope, key):
        erase(tx, scope, [episode.id])


def erase(tx: Transaction, scope: str, ids: Collection[int]) -> None:
    """Delete episodes with their terms and vectors."""
    these = {"in_scope": scope, "ids": ids}
    for episode in tx.exec(select(Episode).where(*_THESE), params=these).all():
        _unindex(tx, episode)
        tx.expunge(episode)
    tx.connection().execute(delete(Episode).where(*_THESE), these)


def erase_scope(tx: Transaction, scope: str) -> None:
    for table in index.Posting, index.Embedding, index.Shelf, Episode:
        tx.exec(delete(table).filter_by(scope=scope))


def move(tx: Transaction, episode: Episode, scope: str) -> None:
    _unindex(tx, episode)
    episode.scope, episode.place = scope, None
    rewrite(tx, episode, episode.text)


@Episode.lifecycle.when_linked
def _move_all(tx: Transaction, gone: Person, kept: Person) -> None:
    for episode in tx.exec(select(Episode).where(Episode.scope == gone.scope).order_by(col(Episode.at))).all():
        if not by_key(tx, kept.scope, episode.key):
            move(tx, episode, kept.scope)


@Episode.lifecycle.when_erased
def _erase_found(tx: Transaction, found: RowSet) -> None:
    by_scope = defaultdict(list)
    for episode in found.load(tx, Episode):
        by_scope[episode.scope].append(episode.id)
    for scope, ids in by_scope.items():
        erase(tx, scope, ids)


@Episode.lifecycle.when_account_deleted
def _erase_all(tx: Transaction, person: Person) -> None:
    erase_scope(tx, person.scope)


def tag(episode: Episode, name: str) -> None:
    """Mark an episode for code. The tag is not searched for."""
    episode.tags = list(dict.fromkeys([*episode.tags, name]))


def says_ignore(text: str) -> bool:
    return bool(re.search("[#＃]", text) and _IGNORED.search(terms.fold(text[:SEARCHED])))


def rewrite(tx: Transaction, episode: Episode, text: str) -> None:
    """Change the words. Call it too after changing the tags, since they decide whether it is recalled."""
    scope, text = episode.scope, storable(text)
    _unindex(tx, episode)
    if weights := _weights(text, episode.tags, episode.pinned):
        if episode.place is None:
            episode.place = _place(tx, scope, episode.thread, episode.at)
        shelf = index.shelve(tx, scope, episode.app, episode.speaker, episode.outside, 1)
        index.add_postings(tx, scope, episode.place, shelf, weights)
        _tell_embedder(tx, episode.id)
    else:
        episode.place = None
    episode.text, episode.summary, episode.terms = text, clip(text, SUMMARY), index.packed(weights)
    tx.insert(episode)


def renew(tx: Transaction, scope: str, ids: Collection[int]) -> None:
    """Note that these were of use, which also brings them back from the archive."""
    if ids:
        moment = now()
        values = {"in_scope": scope, "ids": ids, "moment": moment, "stale": moment - timedelta(days=1)}
        tx.connection().execute(_RENEW, values)


def archive_unused(tx: Transaction, scope: str) -> int:
    unused = col(Episode.used) < now() - UNUSED, ~col(Episode.pinned), ~col(Episode.archived)
    return tx.exec(update(Episode).where(col(Episode.scope) == scope, *unused).values(archived=True)).rowcount


def between(
    tx: Transaction, scope: str, since: datetime, until: datetime, apps: Collection[str] = (), limit: int | None = None
) -> Sequence[Episode]:
    """What can be recalled from `since` to just before `until`, oldest first. A limit keeps the newest."""
    query = select(Episode).where(Episode.scope == scope, Episode.at >= since, Episode.at < until, Episode.terms != b"")
    if apps:
        query = query.where(col(Episode.app).in_(apps))
    return tx.exec(query.order_by(col(Episode.at).desc(), col(Episode.id).desc()).limit(limit)).all()[::-1]


def counts(tx: Transaction, scope: str) -> dict[str, int]:
    """How many episodes of each app can be recalled, archived ones too."""
    sizes = select(index.Shelf.app, func.sum(index.Shelf.size)).where(index.Shelf.scope == scope)
    return dict(tx.exec(sizes.group_by(index.Shelf.app)).all())


def _weights(text: str, tags: Collection[str], pinned: bool) -> dict[int, int]:
    folded = terms.fold(text[:SEARCHED])
    if {IGNORE, "忽略"} & {tag.lower().lstrip("#") for tag in tags} or says_ignore(folded):
        return {}
    if not pinned and len(folded) < 80 and terms.says_only(folded, terms.PLEASANTRIES):
        return {}
    return index.weigh(terms.of_folded(" ".join([folded, *map(terms.fold, tags)])))


def _place(tx: Transaction, scope: str, thread: str, at: datetime) -> int:
    recent = {"since": stored_time(at - index.PAUSE), "until": stored_time(at)}
    latest = index.run_sql(tx, _LATEST, scope=scope, thread=thread, **recent) if thread else []
    return index.next_place(tx, scope, at, latest[0][0] if latest else None)


def _unindex(tx: Transaction, episode: Episode) -> None:
    if episode.place is not None:
        index.drop(tx, episode.scope, episode.place, episode.terms)
        index.shelve(tx, episode.scope, episode.app, episode.speaker, episode.outside, -1)
