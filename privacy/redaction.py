"""Placeholders for the sensitive values of one request, and the way back."""

import hmac
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from privacy.detector import KnownValues, find
from privacy.normalise import PLACEHOLDER, Plain, narrow, pattern, visible
from privacy.numbers import compact
from privacy.types import ValueKind, without_overlaps

_OPEN, _CLOSE = r"\\?[\[【〔]|%5B", r"\\?[\]】〕]|%5D"
_MANGLED = (
    rf"(?i)(?:(?P<open>(?:{_OPEN}) ?)|(?<![0-9a-z]))(?P<kind>{'|'.join(ValueKind)})(?:\\{{0,2}}_|[ -])"
    rf"(?P<tag>[0-9a-f]{{4,8}})(?![0-9a-z])(?P<close> ?(?:{_CLOSE}))?"
)
_BEGUN = rf"(?i)(?:(?:{_OPEN}) ?|(?<![0-9a-z]))([a-z]*+)(?:\\{{0,2}}[_ -]?([0-9a-f]*+)) ?(?:\\|%5?)?\Z"


def _normalised(spelling: str, kind: ValueKind) -> str:
    if kind in (ValueKind.KEY, ValueKind.PASSWORD, ValueKind.CODE):
        return narrow(visible(spelling))  # what looks like an escape may be the secret's own
    text = Plain(spelling).text
    if kind is ValueKind.PHONE:
        return pattern(r"^(?:00)?86(?=1\d{10}$)").sub("", compact(text))
    return compact(text) if kind.is_secret else text.lower()


def _walk(value: Any, change: Callable[[str | int | float, str], Any], caption: str = "") -> Any:
    """A copy of a JSON value in which each key, text and number is changed. `change` is also told the key above."""
    if isinstance(value, str):
        return change(value, caption)
    if isinstance(value, dict):
        return {str(change(str(key), "")): _walk(inner, change, str(key)) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_walk(inner, change, caption) for inner in value]
    return change(value, caption) if isinstance(value, int | float) and not isinstance(value, bool) else value


def _written(leaf: str | int | float) -> str:
    return str(leaf).removesuffix(".0") if isinstance(leaf, float) else str(leaf)


class Redactor:
    """Replaces the sensitive values of one request by placeholders, and puts them back.

    With the same key a value gets the same placeholder in every request.
    """

    def __init__(self, key: bytes, *, names: bool = False) -> None:
        if not key:
            raise ValueError("A redactor needs a secret key: without one, a placeholder could be matched to its value.")
        self._key = key
        self.hides_names = names
        self._known = KnownValues()
        self._has_values = False  # until there is one to hide, texts need no second reading
        self._labels: dict[tuple[ValueKind, str], str] = {}  # a label is a placeholder without its brackets
        self._spellings: dict[str, str] = {}
        self._numbers: dict[str, int | float] = {}  # by placeholder, what was first seen as a JSON number
        self._foreign: set[str] = set()  # labels that stood in the texts already

    @property
    def kinds(self) -> Counter[ValueKind]:
        """How many different values of each kind were hidden."""
        return Counter(kind for kind, _ in self._labels)

    @property
    def knowledge(self) -> int:
        """A number that grows whenever it learns something by which an earlier text could be redacted otherwise."""
        return len(self._known) + len(self._foreign)

    def learn(self, texts: Iterable[Any]) -> None:
        """Read all texts and JSON values of the request first, so that a later one's find is hidden in an earlier."""
        _walk(list(texts), lambda leaf, caption: self._learn(_written(leaf), caption))

    def secrets_in(self, value: Any) -> list[tuple[str, ValueKind]]:
        """This request's secrets that stand in a text or JSON value."""
        hidden = str(self.redact_json(value))
        labels = ((kind, label) for (kind, _), label in self._labels.items() if kind.is_secret)
        return [(self._spellings[label], kind) for kind, label in labels if f"[{label}]" in hidden]

    def know(self, spelling: str, kind: ValueKind) -> None:
        """Hide a value that was found in this request or an earlier one."""
        self._known.add(spelling, kind)
        self._has_values = True

    def redact(self, text: str) -> str:
        self._learn(text, "")
        return self._hide(text, "")

    def redact_json(self, value: Any) -> Any:
        """A number that is hidden becomes a text."""
        self.learn([value])
        return _walk(value, self._hide_leaf if self._has_values else lambda leaf, _: leaf)

    def restore(self, text: str, *, partial: bool = False) -> str:
        """Put this request's values back. With `partial`, an end that may grow into a placeholder is held back."""
        if not self._spellings:
            return text
        folded = narrow(text)
        end = self._settled(folded) if partial else len(text)
        pieces, place = [], 0
        for match in pattern(_MANGLED).finditer(folded, 0, end):
            if (spelling := self._spellings.get(_label(match["kind"], match["tag"]))) is not None:
                start, stop = _extent(match)
                pieces += [text[place:start], spelling]
                place = stop
        return "".join([*pieces, text[place:end]])

    def restore_json(self, value: Any) -> Any:
        """What was first seen as a JSON number is one again."""
        return _walk(
            value, lambda leaf, _: self._numbers.get(leaf, self.restore(leaf)) if isinstance(leaf, str) else leaf
        )

    def _learn(self, text: str, caption: str) -> None:
        self._foreign.update(pattern(PLACEHOLDER).findall(text))
        for found in find(text, names=self.hides_names, caption=caption):
            self.know(text[found.start : found.end], found.kind)

    def _hide(self, text: str, caption: str) -> str:
        pieces, place = [], 0
        findings = [*find(text, names=self.hides_names, caption=caption), *self._known.recurrences(text)]
        for found in without_overlaps(findings):
            pieces += [text[place : found.start], f"[{self._label_for(text[found.start : found.end], found.kind)}]"]
            place = found.end
        return "".join([*pieces, text[place:]])

    def _hide_leaf(self, leaf: str | int | float, caption: str) -> str | int | float:
        before = len(self._labels)
        hidden = self._hide(_written(leaf), caption)
        if hidden == _written(leaf):
            return leaf
        if not isinstance(leaf, str) and len(self._labels) > before:
            self._numbers[hidden] = leaf
        return hidden

    def _label_for(self, spelling: str, kind: ValueKind) -> str:
        value = _normalised(spelling, kind)
        if (kind, value) not in self._labels:
            digest, length = f"{kind}:{value}".encode(errors="surrogatepass"), 4
            while True:
                digest = hmac.digest(self._key, digest, "sha256")
                label = _label(kind, digest.hex()[:length])
                if label not in self._spellings and label not in self._foreign:
                    break
                length = 8
            self._labels[kind, value], self._spellings[label] = label, spelling
        return self._labels[kind, value]

    def _settled(self, folded: str) -> int:
        """Where the unfinished end of a streamed text begins."""
        for start in range(max(0, len(folded) - 32), len(folded)):
            if (begun := pattern(_BEGUN).match(folded, start)) and (begun[1] or begun[0].strip(" _-")):
                label = _label(begun[1], begun[2]).rstrip("_")
                if any(known.startswith(label) for known in self._spellings):
                    return start
        return len(folded) - folded.endswith("\\")


def _label(kind: str, tag: str) -> str:
    return f"{kind.upper()}_{tag.lower()}"


def _extent(match: re.Match[str]) -> tuple[int, int]:
    """A bracket or a backslash that has no partner belongs to the text around."""
    if not (match["open"] and match["close"]):
        return match.start("kind"), match.end("tag")
    return match.start() + (match["open"][0] == "\\" and "\\" not in match["close"]), match.end()
