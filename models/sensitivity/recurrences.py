"""Values that were found once, where they come again with no telling word."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from models.sensitivity.detector import MOMENT
from models.sensitivity.findings import Finding, Kind
from models.sensitivity.plain import Plain, blanked, pattern

_SEPARATORS = " \t\r\n.()/-"
_TOKEN = r"[a-z0-9]+|[^ \t\r\n.()/-]"
_LONGEST = 1024
_SHORT = 7  # below this a value must recur exactly: the PIN 1234 is not the price 12.34
_FEW = 64


def _squeezed(lower: str) -> str:
    for separator in _SEPARATORS:
        lower = lower.replace(separator, "")
    return lower


class Known:
    def __init__(self) -> None:
        self._kinds: dict[str, Kind] = {}  # by the squeezed value
        self._spellings: set[str] = set()
        self._sorted: list[str] = []

    def add(self, spelling: str, kind: Kind) -> None:
        spelling = Plain(spelling).text
        for form in spelling, spelling.rstrip("!"):  # the mark may have been the sentence's
            value = _squeezed(form.lower())
            if (4 if value.isascii() else 2) <= len(value) <= _LONGEST or (kind is Kind.NAME and len(value) == 3):
                self._kinds.setdefault(value, kind)
                self._spellings.add(form.strip(_SEPARATORS))

    def _beginnings(self, probe: str) -> Iterator[str]:
        """The values that the probe starts with, longest first."""
        while len(probe) > 1 and (place := bisect_right(self._sorted, probe)):
            value = self._sorted[place - 1]
            if probe.startswith(value):
                yield value
                probe = value[:-1]
            else:
                probe = probe[: next(n for n, sign in enumerate(value) if sign != probe[n])]

    def recurrences(self, text: str) -> Iterator[Finding]:
        if not self._kinds:
            return
        plain = Plain(text)
        lower = plain.text.lower()
        squeezed = _squeezed(lower)
        if len(self._kinds) <= _FEW and not any(value in squeezed for value in self._kinds):
            return
        if len(self._sorted) != len(self._kinds):
            self._sorted = sorted(self._kinds)
        undated = blanked(MOMENT, plain.text)
        tokens = list(pattern(_TOKEN).finditer(lower))
        places = [0, *accumulate(len(token[0]) for token in tokens)]
        ends = {place: token.end() for place, token in zip(places[1:], tokens, strict=True)}
        done = 0
        for place, token in zip(places, tokens, strict=False):
            for value in self._beginnings(squeezed[place : place + _LONGEST]) if place >= done else ():
                end = ends.get(place + len(value))
                # A year in a date stays: to hide it there would tell what the PIN is.
                if end and (len(value) >= _SHORT or undated[token.start() : end] in self._spellings):
                    done = place + len(value)
                    yield plain.in_original(Finding(token.start(), end, self._kinds[value]))
                    break
