"""Find the sensitive values in a text, and find them again where they recur with no telling word.

Every pattern is bounded or possessive, so the time grows with the text and no faster.
"""

import hashlib
import threading
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from cachetools import LRUCache

from privacy import credentials, keywords, numbers, one_time
from privacy.names import names_and_addresses
from privacy.normalise import Plain, blanked, pattern
from privacy.numbers import SlowChecks
from privacy.types import Finding, ValueKind, without_overlaps

MOMENT = r"[0-2](?<![\d.-].)(?:(?:(?<=1)9|(?<=2)0)\d\d([-/.])(?:0?[1-9]|1[0-2])\1[0-3]?\d(?![.-]?\d)|\d:[0-5]\d(?!\d))"
# Six digits close together, or the digits of an Indian, Italian or German number among their letters.
_NUMBER = r"\d(?:(?:[ .()-]{0,3}+\d){5,}+|\d{3}[A-Z]\b|\d[A-Z]\d\d|[A-Z]\w{3}\d)"
_REACH = 128  # of a telling word, and of the letters in a value
# By the text's digest, so that no text is kept. The size counts texts and findings.
_seen: LRUCache[bytes, tuple[Finding, ...]] = LRUCache(50_000, getsizeof=lambda found: 1 + min(len(found), 25_000))
_lock = threading.Lock()
_SEPARATORS = " \t\r\n.()/-"
_TOKEN = r"[a-z0-9]+|[^ \t\r\n.()/-]"
_LONGEST = 1024
_SHORT = 7  # below this a value must recur exactly: the PIN 1234 is not the price 12.34
_FEW = 64


def _around_numbers(text: str) -> list[tuple[int, int]]:
    stretches: list[tuple[int, int]] = []
    for number in pattern(_NUMBER).finditer(text):
        if len(number[0]) < 40 or not number[0].isdigit():
            start = max(0, number.start() - _REACH)
            if stretches and start <= stretches[-1][1]:
                start = stretches.pop()[0]
            stretches.append((start, number.end() + _REACH))
    return stretches


def _in_line(text: str, slow: SlowChecks) -> list[Finding]:
    lower = text.lower()
    found = [
        *credentials.find_keys(text, lower),
        *credentials.find_passwords(text, lower),
        *numbers.find_mail_addresses(text),
        *one_time.find_link_tokens(text, lower),
    ]
    undated = blanked(MOMENT, text)
    found += one_time.find_codes(undated, lower)
    for start, end in _around_numbers(undated):
        near = undated[start:end]
        for number in *numbers.find_numbers(near, slow), *keywords.find_numbers(near, lower[start:end], slow):
            found.append(Finding(start + number.start, start + number.end, number.kind))
    return found


def _under(caption: str, value: str, start: int, slow: SlowChecks) -> Iterator[Finding]:
    lead = f'{caption}: "'
    for found in _in_line(f'{lead}{value}"', slow):
        first, last = max(found.start - len(lead), 0), min(found.end - len(lead), len(value))
        if first < last:
            yield Finding(start + first, start + last, found.kind)


def _scan(text: str, caption: str) -> list[Finding]:
    slow = SlowChecks()
    found = list(_under(caption, text, 0, slow)) if caption else _in_line(text, slow)
    harmless = set()
    for cell in keywords.captioned(text.lower()):
        if keywords.is_harmless(cell.caption):
            harmless.add((cell.start, cell.start + len(text[cell.start : cell.end].removesuffix(".0"))))
        else:
            found += _under(cell.caption, text[cell.start : cell.end], cell.start, slow)
    return [
        each for each in found if (each.start, each.end) not in harmless or not text[each.start : each.end].isdigit()
    ]


def find(text: str, *, names: bool = False, caption: str = "") -> list[Finding]:
    """The sensitive values in a text, in order and without overlaps.

    `caption` is what the text is filed under, such as its key in a JSON object. `names` adds people's names and postal
    addresses: that blocks for seconds at first, and raises Refusal if the extra is missing.
    """
    caption = Plain(caption[-40:]).text if caption and len(text) <= keywords.LONGEST else ""
    digest = hashlib.blake2b(f"{names:d}{caption!r}{text}".encode(errors="surrogatepass"), digest_size=16).digest()
    with _lock:
        known = _seen.get(digest)
    if known is None:
        plain = Plain(text)
        found = _scan(plain.text, caption)
        if names:
            found += names_and_addresses(plain.text)
        known = tuple(map(plain.in_original, without_overlaps(found)))
        with _lock:
            _seen[digest] = known
    return list(known)


def _squeezed(lower: str) -> str:
    for separator in _SEPARATORS:
        lower = lower.replace(separator, "")
    return lower


class KnownValues:
    """Values that were found once, to be found again where no telling word comes with them."""

    def __init__(self) -> None:
        self._kinds: dict[str, ValueKind] = {}  # by the squeezed value
        self._spellings: set[str] = set()
        self._sorted: list[str] = []

    def __len__(self) -> int:
        return len(self._spellings)

    def add(self, spelling: str, kind: ValueKind) -> None:
        spelling = Plain(spelling).text
        for form in spelling, spelling.rstrip("!"):  # the mark may have been the sentence's
            value = _squeezed(form.lower())
            if (4 if value.isascii() else 2) <= len(value) <= _LONGEST or (kind is ValueKind.NAME and len(value) == 3):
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
