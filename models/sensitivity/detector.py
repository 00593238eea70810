"""Finding sensitive values. Every pattern is bounded or possessive, so the time grows with the text and no faster."""

import hashlib
import threading
from collections.abc import Iterator

from cachetools import LRUCache

from models.sensitivity import captions, keys, passwords, people, shapes, told
from models.sensitivity.checks import SlowChecks
from models.sensitivity.findings import Finding, without_overlaps
from models.sensitivity.plain import Plain, blanked, pattern

MOMENT = r"[0-2](?<![\d.-].)(?:(?:(?<=1)9|(?<=2)0)\d\d([-/.])(?:0?[1-9]|1[0-2])\1[0-3]?\d(?![.-]?\d)|\d:[0-5]\d(?!\d))"
# Six digits close together, or the digits of an Indian, Italian or German number among their letters.
_NUMBER = r"\d(?:(?:[ .()-]{0,3}+\d){5,}+|\d{3}[A-Z]\b|\d[A-Z]\d\d|[A-Z]\w{3}\d)"
_REACH = 128  # of a telling word, and of the letters in a value

# By the text's digest, so that no text is kept. The size counts texts and findings.
_seen: LRUCache[bytes, tuple[Finding, ...]] = LRUCache(50_000, getsizeof=lambda found: 1 + min(len(found), 25_000))
_lock = threading.Lock()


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
    found = [*keys.keys(text, lower), *passwords.passwords(text, lower), *shapes.mail_addresses(text)]
    undated = blanked(MOMENT, text)
    for start, end in _around_numbers(undated):
        near = undated[start:end]
        for number in *shapes.numbers(near, slow), *told.numbers(near, lower[start:end], slow):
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
    for cell in captions.captioned(text.lower()):
        if captions.is_harmless(cell.caption):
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
    caption = Plain(caption[-40:]).text if caption and len(text) <= captions.LONGEST else ""
    digest = hashlib.blake2b(f"{names:d}{caption!r}{text}".encode(errors="surrogatepass"), digest_size=16).digest()
    with _lock:
        known = _seen.get(digest)
    if known is None:
        plain = Plain(text)
        found = _scan(plain.text, caption)
        if names:
            found += people.names_and_addresses(plain.text)
        known = tuple(map(plain.in_original, without_overlaps(found)))
        with _lock:
            _seen[digest] = known
    return list(known)
