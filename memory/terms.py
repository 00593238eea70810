"""Text as search terms. Chinese has no spaces, so it is indexed by characters and pairs of them."""

import re
import unicodedata

_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff"
_RUNS = re.compile(f"([{_CJK}]+)|([^\\W_{_CJK}]+)")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an and are at be did do does for from had has have how i in is it me my of on or s that the this to "
        "was were what when where which who why with you your 的 了 是 我 你 吗 呢 在 什么",
    )
)


def of_text(text: str) -> list[str]:
    terms: list[str] = []
    for run, word in _RUNS.findall(unicodedata.normalize("NFKC", text).casefold()):
        terms += [word] if word else [*run, *(run[i : i + 2] for i in range(len(run) - 1))]
    return terms


def of_query(query: str) -> list[str]:
    terms = list(dict.fromkeys(of_text(query)))
    return ([term for term in terms if term not in _FILLER] or terms)[:64]
