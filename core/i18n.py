"""The bot's own words. English stands in the source, and each other language is a gettext catalogue."""

import json
import locale
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from core.home import Home

LANGUAGES = {"en": "English", "zh": "简体中文"}
FORGOTTEN = "(forgotten)"  # stands where erased words stood
_JOINED = re.compile(r"[\d A-Za-z_+/-]")
_BEGUN = re.compile(r"(?:[\dA-Za-z_+/-]|(?<=\d) (?=\d|\Z))+\Z")
_NO_KEY = "none", "null", "empty", "dummy", "true", "false"  # what people enter where a server wants no key
_GIVEN_AS_SECRET = (
    r"(?:pass(?:word)?|pwd|pin|key|token|secret)[\"']?(?: ?[:=] ?| is | (?=[\"']))[\"']?|bearer |://[^\s/:]*:"
)
_OF_NO_LANGUAGE = re.compile(r"```.*?```|`[^`]*`|@\S+|[!-~]*[/\\=_][!-~]*", re.DOTALL)  # code, mentions, links, paths
_PO_ENTRY = re.compile(r'^msgid (".*")\nmsgstr (".*")', re.MULTILINE)
LOCALES = Path(__file__).with_name("locales")


@dataclass(frozen=True)
class Translator:
    """Translates a message and fills in its values.

    It is always bound to the name `t`, which is how its messages are found for the catalogue.
    """

    language: str = "en"

    def __call__(self, message: str, /, **values: object) -> str:
        return self.known(message).format(**values)

    def known(self, text: str) -> str:
        """Translate text that was marked elsewhere. Any other, such as a plug-in's, stays as it is."""
        return catalogue(self.language).get(text, text)


class Quoted(str):
    """Someone else's words, such as a server's error. A Refusal with one among its values is outside text."""


@dataclass(frozen=True)
class Worded:
    """A value of a Refusal whose words depend on the reader, such as the command that they would type."""

    told: Callable[[Translator], str]

    def __str__(self) -> str:
        return self.told(Translator())


class Refusal(Exception):
    """Something cannot be done, for a reason that a person or a model can act on."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message.format(**values) if values else message)
        self.message = message
        self.values = values

    @property
    def quotes(self) -> bool:
        """Whether it holds someone else's words."""
        return any(isinstance(each, Quoted) or getattr(each, "quotes", False) for each in self.values.values())

    def told(self, t: Translator) -> str:
        """Return the reason in a reader's language."""
        values = {
            name: each.told(t) if isinstance(each, Refusal | Worded) else each for name, each in self.values.items()
        }
        text = t(self.message, **values) if values else t.known(self.message)
        return Quoted(text) if self.quotes else text


class ArgumentError(Refusal):
    """A refusal that is only about the words that were given, such as a time that cannot be read.

    It tells nothing of a person's data, so it always reaches the model, in a group too.
    """


def translatable(message: str) -> str:
    """Put a message in the catalogue now, to be translated when its reader is known."""
    return message


def english_for(word: str, keywords: Iterable[str]) -> str:
    """Return the keyword that a word is in any language, such as "remove" for 移除. Any other word stays as it is."""
    for keyword in keywords:
        if any(word.casefold() == Translator(language).known(keyword).casefold() for language in _spelling(word)):
            return keyword
    return word


def _spelling(word: str) -> Iterable[str]:
    """Return the languages that a word could be of. An English one then loads no catalogue."""
    return ["en"] if word.isascii() else LANGUAGES


def language_of(hint: str | None) -> str:
    """Return our nearest language to a platform's or a locale's tag, such as zh-hans or zh_CN.UTF-8."""
    return "zh" if (hint or "").lower().startswith(("zh", "chinese")) else "en"


def language_written(text: str) -> str | None:
    """Return the language that a message is written in, or None where it does not show, as in "OK" or "/new".

    A command's words are mostly names, so it takes more of them to count as English.
    """
    prose = _OF_NO_LANGUAGE.sub(" ", text[:500]).strip()
    characters = len(re.findall("[一-鿿]", prose))
    words = len(re.findall("[A-Za-z]+", prose))
    if characters >= max(2 * words, 1) or re.match("[一-鿿]{4}", prose):
        return "zh"
    fewest_words = 5 if text.startswith("/") else 2
    return "en" if words >= fewest_words and not characters else None


def language_named(words: str) -> str:
    """Return the language that a person names, or refuse one that we do not speak."""
    if language_of(words) == "zh" or "中文" in words:
        return "zh"
    if words.lower().startswith(("en", "英")):
        return "en"
    raise ArgumentError("I speak English (en) and Simplified Chinese (zh).")


def terminal_translator() -> Translator:
    """Return the translator into the config's language, else into that of this terminal's locale."""
    if configured := _configured_language():
        return Translator(configured)
    stated = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return Translator(language_of(next(filter(None, stated), None) or locale.getlocale()[0]))


def _configured_language() -> str | None:
    """Return the `language` setting. It is read from its line alone, since a broken config must be explained in it."""
    try:
        config = Home.find().config.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return None
    found = re.search(r"""^language\s*=\s*["'](\w+)["']""", config, re.MULTILINE)
    return found[1] if found and found[1] in LANGUAGES else None


def storable(text: str) -> str:
    """Replace what JSON can carry and a database cannot: NUL, and half of a surrogate pair."""
    if not re.search("[\0\ud800-\udfff]", text):
        return text
    return text.replace("\0", "\ufffd").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def safe_cut(text: str, at: int) -> int:
    """Return a place at or just before `at` that splits no number or key.

    Half of one would not be known for what it is.
    """
    if at >= len(text) or not _JOINED.fullmatch(text, at, at + 1):
        return at
    window = text[max(at - 80, 0) : at]
    begun = _BEGUN.search(window) if any(map(str.isdigit, window)) else None
    if begun and sum(map(str.isdigit, begun[0])) >= 2 and 6 <= len(begun[0]) < min(at, 80):
        return at - len(begun[0])
    return at


def clip(text: str, limit: int) -> str:
    """Return one line of at most `limit` characters, marked where it was shortened."""
    line = " ".join(text[: limit * 8].split())
    if len(line) <= limit and len(text) <= limit * 8:
        return line
    return line[: safe_cut(line, limit - 1)] + "…"


def abridged(text: str, limit: int) -> str:
    """Return the first `limit` characters with their line breaks, marked where there were more."""
    return text if len(text) <= limit else text[:limit] + "…"


def read_catalogue(language: str) -> dict[str, str]:
    """Return the translations of a language, by their English messages.

    Every start reads them, for the menus, and Babel would take 4 MB and a tenth of the start. A test compares the two.
    """
    if language == "en":
        return {}
    source = (LOCALES / f"{language}.po").read_text(encoding="utf-8")
    joined = source.replace('"\n"', "")  # a long string goes on in the next line
    members = ",".join(map(":".join, _PO_ENTRY.findall(joined)))  # their quoting is JSON's
    entries: dict[str, str] = json.loads(f"{{{members}}}")
    return {english: translated for english, translated in entries.items() if english and translated}


catalogue = cache(read_catalogue)


def blanked(value: Any) -> Any:
    """Return JSON of the same shape, with no words or numbers of its own."""
    if isinstance(value, dict):
        return {name: blanked(each) for name, each in value.items()}
    return value if isinstance(value, bool) else FORGOTTEN


def scrubbed(text: str, secrets: Iterable[str], shortest: int = 6) -> str:
    """Return text with each secret replaced by stars, also where it is URL-encoded.

    One below `shortest` may be part of other words by chance, so it goes where it stands alone. One that any text may
    hold, such as "x" or "none", goes where it is given as a password or a key.
    """
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        for spelling in secret, quote(secret, safe=""):
            if len(secret) >= shortest:
                text = text.replace(spelling, "***")
            elif spelling in text:
                is_common = len(secret) < 4 or secret.lower() in _NO_KEY
                lead = _GIVEN_AS_SECRET if is_common else "(?<![0-9a-z])"
                text = re.sub(rf"(?i:({lead})){re.escape(spelling)}(?![0-9A-Za-z])", r"\1***", text)
    return text
