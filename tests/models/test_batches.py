"""A long answer is read in batches. The clock is the test's own, so nothing here waits."""

from types import SimpleNamespace

import pytest

from core.connections import PAUSE_READING
from models.providers import batches


class TimedResponse:
    """A body whose pieces arrive at given times. It notes when each was read, and how often the reader had to wait."""

    def __init__(self, times, is_direct):
        self.now = 0.0
        self.waits = 0
        self.read_at = []
        self.extensions = {PAUSE_READING: self._pause_reading} if is_direct else {}
        self._unread = list(times)

    async def sleep(self, seconds):
        self.now += seconds
        self.waits += 1

    async def aiter_bytes(self):
        while self._unread:
            if self._unread[0] > self.now:
                self.now = self._unread[0]
                self.waits += 1
            count = sum(at <= self.now for at in self._unread) if self.extensions else 1
            del self._unread[:count]
            self.read_at += [self.now] * count
            yield b"piece" * count

    async def _pause_reading(self, seconds):
        if self._unread:
            await self.sleep(seconds)


@pytest.fixture(params=["direct", "through a proxy"])
def read(request, monkeypatch):
    async def read(times, silence=60):
        response = TimedResponse(times, is_direct=request.param == "direct")
        monkeypatch.setattr(batches, "time", SimpleNamespace(monotonic=lambda: response.now))
        monkeypatch.setattr(batches, "asyncio", SimpleNamespace(sleep=response.sleep))
        body = b"".join([piece async for piece in batches.in_batches(response, silence)])
        assert body == b"piece" * len(times)
        return response

    return read


@pytest.mark.parametrize(
    ("thinking", "pieces", "silence", "latest"),
    [(0, 1000, 60, 0.25), (0, 1000, 0.6, 0.15), (0, 25, 60, 0.075), (30, 25, 60, 0.075)],
)
async def test_reading_is_never_far_behind_and_least_in_a_short_answer(read, thinking, pieces, silence, latest):
    times = [0, *(thinking + 0.02 * number for number in range(pieces))]
    response = await read(times, silence)
    assert max(late - at for late, at in zip(response.read_at, times, strict=True)) <= latest + 1e-9


async def test_a_long_answer_takes_few_waits(read):
    response = await read([0.02 * number for number in range(1000)])
    assert response.waits < 200


@pytest.mark.parametrize(
    "times",
    [[0, 3, 3, 3], [0, 3, 3.01, 3.02, 3.03], [0.2 * number for number in range(50)]],
    ids=["at once after thinking", "in a few bursts", "slowly"],
)
async def test_an_answer_that_batches_would_not_make_cheaper_is_read_as_it_arrives(read, times):
    response = await read(times)
    assert response.read_at == times
