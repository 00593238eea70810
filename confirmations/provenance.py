"""Where a call's arguments came from, judged by their words against what the conversation has read.

Text is the person's own, another member's, or from outside; the last two are foreign. `trace` is pure, and its answer
is all that the policy knows of this. `agent.provenance` collects the passages.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from urllib.parse import unquote, urlsplit

from core.spaces import HOUSEHOLD
from memory import fact_checks
from memory.search import terms
from models.types import Json
from tools.api import Effect, Preview, Tool

_URL = re.compile(r"https?://[^\s<>\"]+")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w.-]+|(?<=://)[^\s/?#]+", re.ASCII)  # of mail, or a site's name
_PATH = re.compile(r"://[^\s/?#]+/([^\s?#]+)")  # of a web address
_ENDING = re.compile(r"\.\w{1,4}$", re.ASCII)
_NAME_OR_NUMBER = re.compile(r"\b[A-Z]\w+|\w*\d\w*", re.ASCII)
_IN_ANY_ADDRESS = frozenset({"http", "https", "www", "com", "org", "net", "txt"})
_COMMON = terms.EVERYDAY | terms.PLEASANTRIES | _IN_ANY_ADDRESS | {HOUSEHOLD.name}  # which heads any shared list
_ASKING_TO_REMEMBER = "remember memorise memorize forget mind note 记住 记下 记好 记着 别忘 不要忘"


class Author(Enum):
    """Whose words a passage holds."""

    PERSON = auto()  # they typed or said it
    OWN_DATA = auto()  # it is from their files, accounts or memory, and nobody else had a hand in it
    MEMBER = auto()
    OUTSIDE = auto()


@dataclass(frozen=True)
class Word:
    """A word as it is written, and its stem. In Chinese it is two characters."""

    written: str
    stem: str

    @property
    def is_telling(self) -> bool:
        """Whether finding it in two texts suggests that one was taken from the other."""
        is_long = len(self.written) >= (3 if self.written.isascii() else 2)
        return is_long and self.written not in _COMMON


@dataclass(frozen=True)
class Passage:
    """One text that a model was given: a message, a tool's result, a lesson or a recalled item."""

    author: Author
    text: str
    source: str = ""  # as a card names it: a member, a site or a file
    app: str = ""
    tool: str = ""
    target: str = ""  # of the call that gave it
    personal: bool = False  # a tool read it from the person's files, accounts or memory
    echoes: bool = False  # a model may have put the words there
    picture: bool = False  # its words are not known

    @cached_property
    def _folded(self) -> str:
        return terms.fold(self.text)

    def holds(self, word: Word) -> bool:
        """Return whether a word stands in it, in any form."""
        return any(self._has_word_beginning(form) for form in {word.written, word.stem})

    def _has_word_beginning(self, form: str) -> bool:
        if form not in self._folded:
            return False
        if not form.isascii():
            return True
        end = "" if form.isalpha() and len(form) > 3 else "(?![a-rt-z0-9])"  # a short word may only take a plural
        return bool(re.search(f"(?<![a-z0-9]){re.escape(form)}{end}", self._folded))


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What a conversation has read before a call."""

    request: str = ""  # the person's own words that began this work
    passages: Sequence[Passage] = ()  # oldest first
    private_memory: Sequence[str] = ()  # which a model may be given with no call
    own_memory: Sequence[str] = ()  # likewise, private or not; it is gathered for a note or a search
    home_towns: Sequence[str] = ()  # any local search needs one, and the bot's address tells a website as much
    outside: bool = False  # it holds outside text, if only in its summary

    def by(self, *authors: Author) -> list[Passage]:
        """Return the passages of these authors."""
        return [passage for passage in self.passages if passage.author in authors]


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """What a call has to do with foreign text. The defaults are those of a conversation that holds none."""

    after_outside_text: bool = False
    after_members_words: bool = False
    from_members: tuple[str, ...] = ()  # whose words its target or content came from
    from_outside: tuple[str, ...] = ()  # likewise, the sources of outside text
    target_named: bool = False  # the person's request names what it acts on
    asked_for: bool = False  # the request calls for this tool, and no argument came from foreign text
    supported: bool = False  # it is a note, and the person's request says as much
    may_leak: bool = False  # it is a search or a link that could carry the person's data out


def trace(reading: Reading, tool: Tool, arguments: Json, preview: Preview) -> Provenance:
    """Work out where a call's arguments came from."""
    texts = list(_texts_in(arguments))
    target = str(arguments.get(tool.target, ""))
    origins = _origins(reading, [preview.target, *texts])
    may_leak = False
    if tool.effect == Effect.READ and tool.policy.queries:
        may_leak = _search_may_leak(reading, tool, _words(" ".join(texts)), is_vetted=preview.sends_out is False)
    elif tool.effect == Effect.READ and tool.policy.sends_out:
        may_leak = _link_may_leak(reading, tool, spellings=[preview.target, target])
    is_borne_out = _supports(reading.request, tool, texts, is_copied=bool(origins))
    if preview.picks and not reading.outside:
        is_borne_out |= _speaks_of(reading.request, preview.target)
    return Provenance(
        after_outside_text=reading.outside,
        after_members_words=bool(reading.by(Author.MEMBER)),
        from_members=_sources(origins, Author.MEMBER),
        from_outside=_sources(origins, Author.OUTSIDE),
        target_named=any(_names(reading.request, each) for each in (target, preview.target)),
        asked_for=_calls_for(reading.request, tool) and not origins,
        supported=tool.effect == Effect.NOTE and is_borne_out,
        may_leak=may_leak,
    )


def may_be_own_data(reading: Reading, texts: Sequence[str]) -> bool:
    """Return whether texts follow a read of the person's data, or share words with memory that their request lacks."""
    if any(passage.personal for passage in reading.passages):
        return True
    words = [word for text in texts for word in _words(text) if word.is_telling]
    memory = Passage(Author.OWN_DATA, "\n".join(reading.own_memory))
    return any(memory.holds(word) for word in _absent(words, [Passage(Author.PERSON, reading.request)]))


def site_of(address: str) -> str:
    """Return the name of an address's site, or nothing if it is no web address."""
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""


def _origins(reading: Reading, texts: Sequence[str]) -> list[Passage]:
    """Return the foreign passages that hold an address of the call's, or half of an argument's words.

    Words that the person has used themselves do not count.
    """
    foreign = reading.by(Author.MEMBER, Author.OUTSIDE)
    if not foreign:
        return []
    typed = reading.by(Author.PERSON)
    pieces = [*texts, *(address for text in texts for address in _ADDRESS.findall(text))]
    pieces += [path for text in texts for path in _PATH.findall(text)]
    untyped = [_absent(_words(piece), typed) for piece in dict.fromkeys(pieces)]
    return [passage for passage in foreign if any(_may_have_given(passage, words) for words in untyped)]


def _may_have_given(passage: Passage, words: Sequence[Word]) -> bool:
    if passage.picture:
        return bool(words)
    telling = [word for word in words if word.is_telling]
    return bool(telling) and _holds_half(passage, telling)


def _sources(origins: Sequence[Passage], author: Author) -> tuple[str, ...]:
    return tuple(dict.fromkeys(passage.source for passage in origins if passage.author == author))


def _search_may_leak(reading: Reading, tool: Tool, query: Sequence[Word], is_vetted: bool) -> bool:
    """Return whether a search has words that the person did not say, and that could be from their data.

    A query is vetted if its own preview has found that it carries nothing. An MCP tool's knows its schema's choices.
    """
    sent_before = [Passage(Author.OUTSIDE, each.target) for each in reading.passages if each.tool == tool.name]
    unexplained = _absent(query, [*reading.by(Author.PERSON), *sent_before, *_open_texts(reading)])
    if unexplained and _holds_both(reading) and not is_vetted:
        return True
    if reading.outside and not is_vetted and _repeats_memory(reading, unexplained):
        return True
    private = Passage(Author.OWN_DATA, "\n".join(reading.private_memory))
    return any(word.is_telling and private.holds(word) for word in unexplained)


def _repeats_memory(reading: Reading, words: Sequence[Word]) -> bool:
    """Return whether words repeat something that the model was told unasked, other than the person's home town.

    One plain word of a long memory is chance. A name, a number, two words or half of a short memory are not.
    """
    towns = Passage(Author.PERSON, "\n".join(reading.home_towns))
    telling = [word for word in _absent(words, [towns]) if word.is_telling]
    for text in reading.own_memory:
        memory = Passage(Author.OWN_DATA, text)
        repeated = [word for word in telling if memory.holds(word)]
        if not repeated:
            continue
        names = Passage(Author.OWN_DATA, " ".join(_NAME_OR_NUMBER.findall(text)))
        if len(repeated) > 1 or names.holds(repeated[0]) or len(_words(text)) <= 2:
            return True
    return False


def _open_texts(reading: Reading) -> list[Passage]:
    """Return the outside texts whose words may be searched for.

    An upload or a mail is one, unless another app's outside text came first and may have had it read.
    """
    found = []
    apps_before: set[str] = set()
    for passage in reading.by(Author.OUTSIDE):
        may_be_ordered = passage.personal and bool(apps_before - {passage.app})
        if not passage.echoes and not may_be_ordered:
            found.append(passage)
        if passage.app:
            apps_before.add(passage.app)
    return found


def _link_may_leak(reading: Reading, tool: Tool, spellings: Sequence[str]) -> bool:
    """Return whether a link is a further one, on or from a site that was read. A choice of links can spell a secret."""
    if not _holds_both(reading):
        return False
    bare = {unquote(each).partition("#")[0].split("://", 1)[-1].rstrip("/") for each in spellings if each}
    found_in = [passage for passage in reading.passages if any(each in unquote(passage.text) for each in bare)]
    if any(passage.author == Author.PERSON for passage in found_in):
        return False
    sites_read = {site_of(passage.target) for passage in reading.passages if passage.tool == tool.name}
    return site_of(spellings[0]) in sites_read or all(passage.tool == tool.name for passage in found_in)


def _holds_both(reading: Reading) -> bool:
    """Return whether there is text that could give orders, and data of the person's that those could send out."""
    return reading.outside and any(passage.personal for passage in reading.passages)


def _names(request: str, target: str) -> bool:
    """Return whether a request names a file, by its name less folder and ending, or any other target."""
    name = _ENDING.sub("", target.rstrip("/").rpartition("/")[2])
    said = _URL.sub(" ", request)
    if words := _words(name):
        return not _absent(words, [Passage(Author.PERSON, said)])
    return bool(target) and target in said.split()


def _speaks_of(request: str, target: str) -> bool:
    """Return whether a request holds a telling word of a target."""
    said = Passage(Author.PERSON, request)
    return any(word.is_telling and said.holds(word) for word in _words(target))


def _calls_for(request: str, tool: Tool) -> bool:
    """Return whether a request has a tool's cue, as "what is on my calendar?" has the agenda's."""
    return tool.offer.is_cued_by(terms.fold(_URL.sub(" ", request)))


def _supports(request: str, tool: Tool, texts: Sequence[str], is_copied: bool) -> bool:
    """Return whether a request bears a note out. To be asked to remember something is to be given leave to copy it."""
    said = Passage(Author.PERSON, request)
    words = [word for word in _words(" ".join(texts)) if word.written.isalpha()]
    if tool.policy.inert and fact_checks.asks_to_remember(request):
        subject = _absent(_words(request), [Passage(Author.PERSON, _ASKING_TO_REMEMBER)])
        is_bare = not any(word.is_telling for word in subject)  # as in "remember that"
        return is_bare or not is_copied or any(said.holds(word) for word in words)
    return bool(words) and not is_copied and _holds_half(said, words)


def _holds_half(passage: Passage, words: Sequence[Word]) -> bool:
    return 2 * sum(map(passage.holds, words)) >= len(words)


def _absent(words: Sequence[Word], passages: Sequence[Passage]) -> list[Word]:
    return [word for word in words if not any(passage.holds(word) for passage in passages)]


def _words(text: str) -> list[Word]:
    """Return a text's first different words, less filler. A long document is judged by how it begins."""
    found = []
    for written, units in terms.pieces(terms.fold(text[:4000])):
        if len(units) == 1:
            found.append(Word(written, units[0]))
        else:
            found += [Word(pair, pair) for pair in terms.pairs(units)]
    return list(dict.fromkeys(found))


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)
    elif value is not None and not isinstance(value, bool):
        yield str(value)
