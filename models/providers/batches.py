"""Reading a long answer in batches. A model sends some 50 pieces a second, and waking for each costs the most."""

import asyncio
import time
from collections.abc import AsyncIterator

UNBATCHED = 1.0  # seconds. An answer that ends within them is not delayed at all
PAUSE = 0.25  # seconds in which pieces gather in the socket, and the most by which an answer's end is late
DENSE = 0.1  # seconds. Pieces that come further apart than this are not worth gathering
FIRST_WAITS = 10  # for dense pieces, with no pause: an answer that comes in a few bursts is never held up
AT_HAND = 0.002  # seconds. A piece that comes sooner than this had arrived already


async def in_batches(pieces: AsyncIterator[bytes], silence: float) -> AsyncIterator[bytes]:
    """Yield the pieces of a body, with a pause whenever the reading has caught up with the server.

    A pause is well short of `silence`, the seconds after which the model is given up.
    """
    began = time.monotonic()
    asked = began
    waits = 0
    async for piece in pieces:
        arrived = time.monotonic()
        yield piece
        if AT_HAND < arrived - asked < DENSE:
            waits += 1
            if waits > FIRST_WAITS and arrived - began > UNBATCHED:
                await asyncio.sleep(min(PAUSE, silence / 4))
        asked = time.monotonic()
