"""Reading a long answer in batches. A model sends some 50 pieces a second, and waking for each costs the most."""

import asyncio
import time
from collections.abc import AsyncIterator

import httpx

from core.connections import PAUSE_READING

LONGEST_PAUSE = 0.25  # seconds in which pieces gather in the socket, and the most by which an answer's end is late
PAUSE_SHARE = 0.15  # of the time for which the answer has been flowing, so that a short one is hardly delayed
FIRST_WAITS = 10  # come with no pause, so an answer that arrives whole or in a few bursts is never held up
AT_HAND = 0.002  # seconds. A piece that comes sooner than this had arrived already
DENSE = 0.1  # seconds. Pieces that come further apart than this are not worth gathering


async def in_batches(response: httpx.Response, silence: float) -> AsyncIterator[bytes]:
    """Yield the pieces of a body, with a pause whenever the reading has caught up with the server.

    Our own transport gives all that has arrived as one piece. With any other, only a wait shows that it has caught up.
    A pause is well short of `silence`, the seconds after which the model is given up.
    """
    pause_reading = response.extensions.get(PAUSE_READING)
    waits = 0
    flowing_since = 0.0
    asked = time.monotonic()
    async for piece in response.aiter_bytes():
        arrived = time.monotonic()
        yield piece
        is_dense = arrived - asked < DENSE
        had_to_wait = arrived - asked > AT_HAND
        if is_dense and had_to_wait:
            waits += 1
            flowing_since = flowing_since or arrived
        if waits > FIRST_WAITS and is_dense:
            seconds = min(LONGEST_PAUSE, PAUSE_SHARE * (arrived - flowing_since), silence / 4)
            if pause_reading:
                await pause_reading(seconds)
            elif had_to_wait:
                await asyncio.sleep(seconds)
        asked = time.monotonic()
