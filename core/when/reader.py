"""Find the stretches of a text that are made of time phrases, in any language."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.when import chinese, english, notation, refusals
from core.when.parts import Parts
from core.when.spelling import fold, pattern

LONGEST = 400
_PHRASES = (*notation.PHRASES, *english.PHRASES, *chinese.PHRASES)
# "and" and "or" join phrases so that a second time clashes with the first, and is not taken for text.
_BETWEEN = r"(?:[\x20,、的在于]|\b(?:and|or)\b|和|或者?){0,12}"
_INSIDE_A_WORD = r"(?<=[a-z0-9])[a-z0-9]|(?<=[0-9][.:])[0-9]|(?<=[零一二两三四五六七八九十百千])[十百千]"


@dataclass(frozen=True)
class Run:
    start: int
    end: int
    parts: Parts


def whole(words: str) -> Parts:
    """Read words of which every one must be part of the time."""
    if len(words) > LONGEST:
        raise refusals.too_long(LONGEST)
    words = " ".join(words.split()).strip("\"'`“”").rstrip(".!。！ ")
    text = fold(words)
    run = _run_at(text, skip(_BETWEEN, text, 0))
    if run is None:
        raise refusals.unread(words) if words else refusals.no_time()
    if run.end < len(text):
        run.parts.check()
        raise refusals.unread(words[run.end :])
    return run.parts


def runs(text: str, position: int) -> Iterator[Run]:
    while position < len(text):
        run = None if pattern(r"[\s,]|" + _INSIDE_A_WORD).match(text, position) else _run_at(text, position)
        if run and run.parts.said:
            yield run
        position = run.end if run else position + 1


def skip(source: str, text: str, position: int) -> int:
    match = pattern(source).match(text, position)
    return match.end() if match else position


def _run_at(text: str, start: int) -> Run | None:
    run = last = _phrase_at(text, start, None)
    while run and last and (last := _phrase_at(text, skip(_BETWEEN, text, run.end), last.parts)):
        run = Run(start, last.end, run.parts | last.parts)
    return run


def _phrase_at(text: str, start: int, previous: Parts | None) -> Run | None:
    """The longest phrase that starts here, or of equals the first in the tables."""
    best = None
    for phrase in _PHRASES:
        match = pattern(phrase.source).match(text, start)
        if not match or (best and match.end() <= best.end) or not phrase.after(previous):
            continue
        if not pattern("(?<=[a-z0-9])[a-z0-9]").match(text, match.end()) and (parts := phrase.read(match)):
            best = Run(start, match.end(), parts)
    return best
