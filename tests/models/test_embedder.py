"""With the real default model. It is downloaded on first use, and these skip where it cannot be."""

import asyncio

import pytest

from core.background import BackgroundTasks
from core.i18n import Refusal
from core.settings import EmbedderSettings
from memory import episodes
from memory.search.query import By
from memory.search.semantic import SemanticSearch
from models.embeddings import Embedder
from tests.memory.store import ALICE, BOB, store

__all__ = ["store"]
pytestmark = pytest.mark.timeout(600)
np = pytest.importorskip("numpy", reason="needs the embeddings extra")
TOYOTA = "I drive a Toyota"


@pytest.fixture(scope="module")
def embedder():
    loaded = Embedder(EmbedderSettings())
    try:
        asyncio.run(loaded.load())
    except Refusal as refusal:
        if refusal.__cause__ and not isinstance(refusal.__cause__, OSError):
            raise
        pytest.skip(str(refusal))
    return loaded


@pytest.fixture
async def tasks():
    running = BackgroundTasks()
    yield running
    await running.close()


@pytest.fixture
async def meaning(store, tasks, embedder):
    store.db.settings = store.db.settings.model_copy(update={"embedder": EmbedderSettings()})
    store.add(TOYOTA, "My sister teaches piano", "我对花生过敏")
    store.add("I drive a Honda", scope=BOB)
    started = SemanticSearch(store.db, tasks, embedder)
    assert await started.vector(ALICE, "car") is None
    await started.resume()
    await tasks.drain()
    return started


async def found(store, meaning, words, **options):
    return store.found(words, vector=await meaning.vector(ALICE, words), **options)


def test_a_text_has_the_same_vector_alone_and_among_others(embedder):
    texts = [TOYOTA, "", "很长的一段话。" * 5000, "half \ud83d"]
    for text, among in zip(texts, embedder.embed(texts), strict=True):
        alone = np.frombuffer(embedder.embed([text])[0], np.int8).astype(int)
        assert np.abs(alone - np.frombuffer(among, np.int8)).max() <= 1


async def test_car_finds_toyota_in_either_language(store, meaning):
    assert store.found("car") == []
    [hit] = store.hits("car", vector=await meaning.vector(ALICE, "car"))
    assert (hit.episode.text, hit.by) == (TOYOTA, {By.MEANING})
    assert await found(store, meaning, "我的汽车是什么牌子？", sure=True) == [TOYOTA]
    assert await found(store, meaning, "peanut allergy", sure=True) == ["我对花生过敏"]
    assert not await found(store, meaning, "hi", sure=True) + await found(store, meaning, "explain tides", sure=True)


async def test_vectors_follow_what_is_added_rewritten_and_erased(store, meaning, tasks):
    [hit] = store.hits("Toyota")
    await store.db.run(episodes.rewrite, hit.episode, "I keep a poodle")
    await store.db.run(episodes.add, hit.episode.label, "new", "Alice", "We ate spaghetti")
    await tasks.drain()
    assert await found(store, meaning, "dog", limit=1) == ["I keep a poodle"]
    assert await found(store, meaning, "pasta", limit=1) == ["We ate spaghetti"]
    await store.db.run(episodes.erase, ALICE, [hit.episode.id])
    assert "I keep a poodle" not in await found(store, meaning, "dog")
    assert store.rows("SELECT count(*) FROM embedding") == [(4,)]


async def test_what_is_erased_while_the_model_works_leaves_no_vector(store, tasks, embedder, monkeypatch):
    episode, embed, loop = store.add(TOYOTA), embedder.embed, asyncio.get_running_loop()

    def overtaken(texts):
        asyncio.run_coroutine_threadsafe(store.db.run(episodes.erase, ALICE, [episode.id]), loop).result()
        return embed(texts)

    monkeypatch.setattr(embedder, "embed", overtaken)
    await SemanticSearch(store.db, tasks, embedder).start()
    assert not store.rows("SELECT * FROM episode") + store.rows("SELECT * FROM embedding")


async def test_another_models_vectors_are_replaced(store, meaning, tasks, embedder):
    store.rows("UPDATE embedding SET model = 'older', vector = substr(vector, 1, 1) RETURNING id")
    restarted = SemanticSearch(store.db, tasks, embedder)
    await restarted.start()
    assert await found(store, restarted, "car") == [TOYOTA]
    assert store.rows("SELECT model, count(*) FROM embedding GROUP BY model") == [(embedder.name, 4)]


async def test_a_broken_model_leaves_search_to_words(store, tasks, tmp_path, caplog):
    (tmp_path / "config.json").write_text('{"model_type": "mpnet"}')
    broken = SemanticSearch(store.db, tasks, Embedder(EmbedderSettings(model=str(tmp_path))))
    await broken.resume()
    await tasks.drain()
    assert await broken.vector(ALICE, "car") is None and "words alone" in caplog.text


async def test_embeddings_are_on_record_like_any_use_of_a_model(store, meaning):
    await meaning.vector(ALICE, "car")
    used = store.rows("SELECT DISTINCT scope, tier FROM modelcall WHERE purpose = 'embedding' AND tokens_in > 0")
    assert set(used) == {(ALICE, "device"), (BOB, "device")}
