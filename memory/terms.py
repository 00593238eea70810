"""Text as search terms: stems of words, and for Chinese, which has no spaces, characters and pairs of them."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import pairwise

from Stemmer import Stemmer

from core.texts import storable
from memory import vocabulary

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff"
_DAY_OF_MONTH = re.compile(r"(?:(?<=月\d)|(?<=月\d\d))号")
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """One spelling: lower case, half width, no accents, simplified script."""
    if text.isascii():
        return text.lower()
    plain = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).casefold()
    return _simplifier()(storable(plain)) if re.search("[\u3400-\u9fff]", plain) else plain


def pieces(folded: str) -> Iterator[tuple[str, list[str]]]:
    """Each word with its stem, and each unspaced run with its characters. A short number in a run is one character."""
    for run, word in _pattern().findall(folded if folded.isascii() else _any_of(vocabulary.FILLER).sub(" ", folded)):
        if run:
            yield run, re.findall(r"0*(\d+|.)", _DAY_OF_MONTH.sub("日", run))
        elif word not in vocabulary.FILLER:
            yield word, [stem(word)]


def pairs(characters: list[str]) -> list[str]:
    return [first + second for first, second in pairwise(characters)]


def of_text(text: str) -> list[str]:
    return of_folded(fold(text))


def of_query(query: str) -> list[str]:
    return list(dict.fromkeys(of_text(query)))[:64]


def of_folded(folded: str) -> list[str]:
    terms: list[str] = []
    for _, units in pieces(folded):
        terms += units if len(units) == 1 else units + pairs(units)
    return terms


def says_only(folded: str, words: frozenset[str]) -> bool:
    """Whether there is nothing here but these words and filler."""
    rest = folded if folded.isascii() else _any_of(words | vocabulary.FILLER).sub(" ", folded)
    return all(piece in words or units[0] in words for piece, units in pieces(rest))


@lru_cache(4096)
def stem(word: str) -> str:
    # A stemmer has state, so threads cannot share one. Making one takes a microsecond.
    return str(Stemmer("english", 0).stemWord(vocabulary.BASES.get(word, word)))


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(rf"((?:[{_UNSPACED}]|(?<!\d)\d{{1,4}}(?=[{_UNSPACED}]))+)|([^\W_{_UNSPACED}]+)")


@cache
def _any_of(words: frozenset[str]) -> re.Pattern[str]:
    return re.compile("|".join(sorted((word for word in words if not word.isascii()), key=len, reverse=True)))


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
