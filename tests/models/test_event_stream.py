"""Reading server-sent events, however the network cuts them."""

import pytest

from models.errors import AttemptFailed
from models.providers.openai import MAX_EVENT_BYTES, event_data


async def read(body, size):
    async def pieces():
        for at in range(size, len(body), size):
            yield body[at : at + size]

    return [data async for data in event_data(body[:size], pieces())]


@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("data: one\n\ndata:二\u2028\x85\n\n", ["one", "二\u2028\x85"]),
        ("event: delta\nid: 1\ndata: {\ndata: }\n\n", ["{\n}"]),
        (": waiting\n\n\n\ndata: one\n\n", ["one"]),
        ("event: ping\n\n", [""]),
        ("data: one\n\ndata: cut sh", ["one"]),
    ],
)
async def test_each_whole_event_gives_its_data(body, expected, newline, size):
    assert await read(body.replace("\n", newline).encode(), size) == expected


async def test_an_event_without_end_is_given_up():
    with pytest.raises(AttemptFailed):
        await read(b"data: " + bytes(MAX_EVENT_BYTES), size=200_000)
