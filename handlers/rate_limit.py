"""The limit on how many messages one sender may have handled in a minute."""

import threading

from cachetools import TTLCache

from core.messages import Incoming


class RateLimit:
    """Counts each sender's messages by the minute in which they were sent, so that a backlog is no flood."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        # By lane and minute: for each event's id, which message of that minute it is.
        self._places: TTLCache[tuple[str, int], dict[str, int]] = TTLCache(100_000, 120)
        self._lock = threading.Lock()  # it is asked within transactions too

    def excess(self, lane: str, incoming: Incoming) -> int:
        """Return how far past the limit a message is. It counts once, however often this is asked."""
        if incoming.press or not incoming.addressed or incoming.text == "/stop":
            return 0
        minute = int(incoming.at.timestamp()) // 60
        with self._lock:
            places = self._places.get((lane, minute), {})
            place = places.setdefault(incoming.id, len(places) + 1)
            self._places[lane, minute] = places
        return max(place - self._per_minute, 0)
