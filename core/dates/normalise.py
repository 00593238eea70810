"""One spelling for each character and one value for each number, so that the phrase tables stay small."""

import re
import unicodedata
from functools import cache

_SIMPLIFIED = dict(
    zip(
        "點時鐘鍾後週禮個號兩過這從開舊農曆歷陰臘間東國準備頭裡裏幫請記煩們訴連續爲為內來當節幾數兒現樓線門會廳檯臺與〇’–—−〜",
        "点时钟钟后周礼个号两过这从开旧农历历阴腊间东国准备头里里帮请记烦们诉连续为为内来当节几数儿现楼线门会厅台台与零'---~",
        strict=True,
    )
)
_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split(), 1)}
_WORDS |= {word: value * 10 for value, word in enumerate(_TENS.split(), 2)} | {"a": 1, "an": 1}
_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_POWERS = {"十": 10, "百": 100, "千": 1000}

ONE_TO_NINE = f"(?:{'|'.join(_UNITS.split())})"
TEN_AND_UP = f"(?:(?:{'|'.join(_TENS.split())})(?:(?:-| ){ONE_TO_NINE})?|{'|'.join(_TEENS.split())})"
MONTH = (
    "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b\.?"
)


def fold(text: str) -> str:
    """Lower case, half width and simplified script. Every character keeps its place, so spans fit the original."""
    return "".join(map(_folded, text))


def _folded(character: str) -> str:
    if character.isspace():
        return "\n" if character == "\n" else " "
    plain = unicodedata.normalize("NFKC", character).lower()
    return _SIMPLIFIED.get(plain, plain) if len(plain) == 1 else character


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compile on first use. A space stands for a few, and `\\b` sees a boundary between Chinese and Latin."""
    return re.compile(source.replace(" ?", r"\x20{0,8}").replace(" ", r"\x20{1,8}"), re.ASCII)


def uncaptured(source: str) -> str:
    """The same pattern without its groups, to be repeated inside another."""
    return source.replace("(", "(?:").replace("(?:?", "(?")


def amount(words: str) -> float:
    """The value of "1.5", "twenty-five" or "二十五"."""
    words = words.strip()
    if words[0].isascii():
        return float(words) if words[0].isdigit() else sum(_WORDS[word] for word in re.split("[ -]+", words))
    total = digits = 0
    for character in words:
        if character in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[character], 0
        else:
            digits = digits * 10 + _DIGITS[character]
    if len(words) > 2 and words[-2] in "百千":  # 一百五 is 150
        digits *= _POWERS[words[-2]] // 10
    return total + digits


def number(words: str | None) -> int:
    return int(amount(words)) if words else 0
