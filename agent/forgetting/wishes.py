"""What counts as holding the words that a person wants forgotten."""

import re
from collections.abc import Iterator, Mapping

from core.texts import Refusal
from memory import terms

_SPACE_BY_CHINESE = re.compile(r"(?<=[\u3400-\u9fff]) +| +(?=[\u3400-\u9fff])")


class Wish:
    """All of the words in one sentence, in any case, width or script."""

    def __init__(self, words: str) -> None:
        parts = [part.strip("\"'“”‘’「」,.!?。、") for part in terms.fold(words).split()]
        if len("".join(parts)) < 2 and "".join(parts).isascii():
            raise Refusal("Say which words to forget, such as: /forget my locker code")
        self._patterns = [re.compile(_bounded(part)) for part in parts if part]
        self._phrase = _flat(" ".join(terms.fold(words).split()))

    def __call__(self, value: object) -> bool:
        text = _flat(terms.fold(text_of(value)))
        if not self._all_in(text):
            return False
        return self._phrase in " ".join(text.split()) or any(map(self._all_in, re.split(r"\n|[.!?;] |。", text)))

    def gist(self, value: object) -> set[str]:
        """The terms of the clauses that hold the words."""
        clauses = re.split(r"\n|[.!?;,] |。|[,;!?](?!\d)", _flat(terms.fold(text_of(value))))
        return telling(" ".join(each for each in clauses if any(pattern.search(each) for pattern in self._patterns)))

    def _all_in(self, text: str) -> bool:
        return all(pattern.search(text) for pattern in self._patterns)


def telling(text: str) -> set[str]:
    """One Chinese character is shared by too much to tell anything."""
    return {term for term in terms.of_text(text) if len(term) > 1}


def text_of(value: object) -> str:
    return "\n".join(_strings(value))


def _flat(text: str) -> str:
    return text if text.isascii() else _SPACE_BY_CHINESE.sub("", text)


def _bounded(part: str) -> str:
    """A short word must stand alone, or "Ann" would take "planning" with it."""
    alike = "[a-z]" if part.isalpha() else r"\d" if part.isdecimal() else ""
    return f"(?<!{alike}){part}(?!{alike})" if alike and part.isascii() and len(part) < 7 else re.escape(part)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        # Our own names for things, such as a tool's, are nobody's words.
        own = {"id", "name", "fault"} if "arguments" in value else {"style", "kind"} if "text" in value else set()
        yield from _strings([each for key, each in value.items() if key not in own])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _strings(each)
    elif value is not None and not isinstance(value, bool):
        yield str(value)
