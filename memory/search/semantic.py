"""Embedding episodes behind the replies, and questions as they come."""

import asyncio
import logging
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from sqlmodel import col, delete, select

from core.background import BackgroundTasks, KeyedWorkers
from core.db import locks
from core.db.database import Database, Transaction
from core.i18n import Refusal
from memory.episodes import INDEXED, Episode
from memory.search import candidates, query, terms
from memory.search.index import Embedding
from models.embeddings import Embedder

if TYPE_CHECKING:
    from memory.search.vectors import Signs, Vector

BATCH = 8
WINDOW = 500  # rows that one transaction looks through
RETRY = 600  # seconds before a model that would not load is tried again
log = logging.getLogger(__name__)

Pending = tuple[int, str, int, str]  # an episode's id, scope, place and text


class SemanticSearch:
    def __init__(self, db: Database, tasks: BackgroundTasks, embedder: Embedder) -> None:
        self._db, self._tasks, self._embedder = db, tasks, embedder
        self._workers: KeyedWorkers[None] = KeyedWorkers(tasks, self._catch_up)
        self._ready = False
        self._done = 0  # every episode up to this id has its vector
        self._changes: list[int] = []
        self._signs: dict[str, Signs] = {}

    async def resume(self) -> None:
        """Start in the background. Until the model is there, search goes by words."""
        self._tasks.spawn(self._try())

    async def start(self) -> None:
        """Load the model and embed what lacks a vector. A Refusal says what is wrong with the model."""
        await self._embedder.load()
        await asyncio.to_thread(import_module, "memory.search.vectors")
        if not self._ready:
            self._db.on(INDEXED, self._changed)
        self._ready = True
        await self._workers.wake(None)

    async def vector(self, scope: str, words: str) -> "Vector | None":
        if not self._ready or not words.strip():
            return None
        from memory.search.vectors import Signs, Vector

        # Who spoke is matched exactly. In a vector, a name would draw the episodes that greet them.
        words = words[: query.LONGEST]
        named = query.mentions(await self._db.look(candidates.speakers, scope), terms.fold(words))
        subject = query.without(named.values(), words).strip() or words
        try:
            [values] = await self._embedder.ask(self._db, [(scope, subject)])
        except Exception:
            log.exception("the embedder failed, so this search goes by words")
            return None
        signs = self._signs.setdefault(scope, Signs())
        while rows := await self._db.look(_stored, scope, self._embedder.name, signs.last):
            signs.extend(rows)
        return Vector(self._embedder.name, values, signs.near(values))

    async def _try(self) -> None:
        try:
            await self.start()
        except Refusal as refusal:
            log.warning("search goes by words alone: %s", refusal)
            asyncio.get_running_loop().call_later(RETRY, lambda: self._tasks.spawn(self._try()))

    def _changed(self, episode: int) -> None:
        self._changes.append(episode)
        self._workers.wake(None)

    async def _catch_up(self, _: None) -> None:
        while True:
            after = min([self._done, *(id - 1 for id in self._changes)])
            self._done, self._changes = after, []
            pending, through = await self._db.look(_pending, self._embedder.name, after)
            if through == after:
                return
            if pending:
                with locks.taking(*(locks.of_scope(scope) for _, scope, _, _ in pending)):
                    vectors = await self._embedder.ask(self._db, [(scope, text) for _, scope, _, text in pending])
                    await self._db.run(_keep, self._embedder.name, pending, vectors)
            self._done = through


def _pending(tx: Transaction, model: str, after: int) -> tuple[list[Pending], int]:
    """The next episodes that lack a vector by this model, and the id up to which that is all of them."""
    window = tx.exec(select(Episode.id).where(Episode.id > after).order_by(col(Episode.id)).limit(WINDOW)).all()
    if not window:
        return [], after
    same = Embedding.scope == Episode.scope, Embedding.place == Episode.place, Embedding.model == model
    embedded = select(Embedding.id).where(*same).exists()
    lacking = select(Episode.id, Episode.scope, Episode.place, Episode.text).where(~embedded, Episode.terms != b"")
    rows = tx.exec(lacking.where(col(Episode.id).between(after + 1, window[-1])).order_by(col(Episode.id)).limit(BATCH))
    pending = [(id, scope, place, text) for id, scope, place, text in rows if place is not None]
    return pending, pending[-1][0] if pending else window[-1]


def _keep(tx: Transaction, model: str, pending: list[Pending], vectors: list[bytes]) -> None:
    for (id, scope, place, text), vector in zip(pending, vectors, strict=True):
        # It may have been erased or rewritten while the model was at work.
        if tx.exec(select(Episode.id).where(Episode.id == id, Episode.place == place, Episode.text == text)).first():
            tx.exec(delete(Embedding).where(col(Embedding.scope) == scope, col(Embedding.place) == place))
            tx.add(Embedding(scope=scope, place=place, model=model, vector=vector))


def _stored(tx: Transaction, scope: str, model: str, after: int) -> Sequence[tuple[int, int, bytes]]:
    newer = Embedding.scope == scope, Embedding.id > after, Embedding.model == model
    rows = select(Embedding.id, Embedding.place, Embedding.vector).where(*newer)
    return tx.exec(rows.order_by(col(Embedding.id)).limit(10 * WINDOW)).all()
