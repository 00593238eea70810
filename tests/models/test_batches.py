"""A long answer is read in batches. The clock is the test's own, so nothing here waits."""

from types import SimpleNamespace

import pytest

from models.providers import batches


@pytest.fixture
def read(monkeypatch):
    """Reads pieces that arrive at given times. Returns when each was read, and how often the reader had to wait."""
    state = SimpleNamespace(now=0.0, waits=0)

    async def sleep(seconds):
        state.now += seconds
        state.waits += 1

    monkeypatch.setattr(batches, "time", SimpleNamespace(monotonic=lambda: state.now))
    monkeypatch.setattr(batches, "asyncio", SimpleNamespace(sleep=sleep))

    async def arriving(times):
        for at in times:
            if at > state.now:
                await sleep(at - state.now)
            yield b"piece"

    async def read(times, silence=60):
        return [state.now async for _ in batches.in_batches(arriving(times), silence)], state.waits

    return read


async def test_a_short_answer_is_read_as_it_arrives(read):
    times = [0.02 * number for number in range(45)]
    read_at, _ = await read(times)
    assert read_at == pytest.approx(times)


@pytest.mark.parametrize(("silence", "latest"), [(60, 0.25), (0.6, 0.15)])
async def test_a_long_answer_takes_few_waits_and_is_never_far_behind(read, silence, latest):
    times = [0.02 * number for number in range(1000)]
    read_at, waits = await read(times, silence)
    assert waits < len(times) / 3
    assert max(late - at for late, at in zip(read_at, times, strict=True)) <= latest


@pytest.mark.parametrize(
    "times",
    [[0, 3, 3, 3], [0, 3, 3.01, 3.02, 3.03], [0.2 * number for number in range(50)]],
    ids=["at once after thinking", "in a few bursts", "slowly"],
)
async def test_an_answer_that_batches_would_not_make_cheaper_is_read_as_it_arrives(read, times):
    read_at, _ = await read(times)
    assert read_at == pytest.approx(times)
