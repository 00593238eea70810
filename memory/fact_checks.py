"""From a model's proposal to a fact. How far it is believed depends on what code finds in its source."""

import hashlib
import re
from dataclasses import replace
from datetime import timedelta

from core import lazy
from core.clock import now
from core.db.database import Transaction
from core.labels import ids_in
from core.people import Person
from memory import episodes, facts
from memory.episodes import Episode
from memory.facts import ME, TRUE, WITNESSED_WITHIN, Cardinality, Fact, FactState, spell, squash
from memory.search import terms

ASKED, STATED, WORTH_ASKING, MOST_GUESSED = 1.0, 0.85, 0.7, 0.8
WITNESSES = 3
ECHO = timedelta(minutes=10)
UNASKED, OUTDATED, UNDONE = "unasked", "outdated", "undone"  # tags of episodes
_REMEMBER = lazy.pattern(
    r"(?<!\bi )(?<!you )(?<!n't )(?<!not )\b(remember|memori[sz]e)\b(?! (when|how|what|where|who|why)\b[^.!]*\?)"
    r"|\b(can|could|will|would) you (please )?remember (that|this)|\b(don'?t|never|do not) forget|keep in mind"
    r"|\b(take|make) a note|\bnote (that|this|down)|(记住|记下|记好)(?!.{0,3}[吗没])|记一下|记着|别忘|不要忘"
)
_QUESTION = lazy.pattern(r"[^.!。,;\n]*(\?|[吗么呢](\W|$))")  # the rest of a clause


def asks_to_remember(words: str) -> bool:
    return bool(_REMEMBER.search(terms.fold(words).replace("’", "'")))


def propose(tx: Transaction, fact: Fact, source: Episode, ended: bool = False) -> None:
    """Weigh a new fact, or with `ended` the end of an old one, against the episode that it is said to come from."""
    if not _is_stated(fact, source):
        fact.confidence, fact.quote = min(fact.confidence, MOST_GUESSED), ""
    elif source.app == episodes.REMEMBER or asks_to_remember(source.text):
        fact.confidence, fact.pinned = ASKED, True
    else:
        fact.confidence = STATED
    fact.since = source.at
    fact.inherit(source.label)
    known = _same(tx, spell(fact))
    if ended:
        if known and known.hold in TRUE and fact.confidence >= STATED and fact.since >= known.since:
            _supersede(tx, known, fact)
    elif known and known.hold in (*TRUE, FactState.DISPUTED):
        _repeat(tx, known, fact)
    elif fact.confidence >= STATED:
        facts.erase(tx, [known] if known else [])
        _anchor(tx, fact)
    elif not known or known.hold != FactState.REJECTED:
        _witness(tx, known or fact, fact, source)


def offer(tx: Transaction, fact: Fact) -> None:
    """Put a guess before the person, unless they have had it."""
    if not _same(tx, spell(fact)):
        facts.put(tx, fact, FactState.PROPOSED)


def confirm(tx: Transaction, fact: Fact) -> None:
    """The person's own button or edit, which also makes it their word and no outsider's."""
    fact.confidence, fact.outside, fact.since, fact.used, fact.until = ASKED, False, now(), now(), None
    if (known := _same(tx, spell(fact))) and known.hold in TRUE:
        facts.erase(tx, [known])
    _anchor(tx, fact)


def correct(tx: Transaction, old: Fact, words: str) -> Fact:
    """The person's edit is a newer fact, so the history stays."""
    kept = old.model_dump(include={"scope", "private", "subject", "relation", "span", "priority", "pinned"})
    new = Fact(object=words, confidence=ASKED, **kept)
    if old.hold in TRUE:
        _supersede(tx, old, new)
    confirm(tx, new)
    return new


def restore(tx: Transaction, fact: Fact) -> bool:
    """Take in a fact from an export or a linked account. Returns whether it was new."""
    if twin(tx, fact):
        facts.erase(tx, [fact] if fact.id else [])
        return False
    if fact.hold == FactState.CURRENT:
        _anchor(tx, fact)
    else:
        facts.put(tx, fact, fact.hold)
    return True


@Fact.lifecycle.when_linked
def _move_all(tx: Transaction, gone: Person, kept: Person) -> None:
    """Move facts, oldest first, checking each against those that the other person has."""
    for fact in sorted(facts.held(tx, gone.scope, list(FactState)), key=lambda fact: fact.since):
        episodes.remove(tx, gone.scope, fact.key)
        fact.scope = kept.scope
        restore(tx, fact)


def twin(tx: Transaction, fact: Fact) -> Fact | None:
    """The stored fact that says the same of the same time."""
    same = (other for other in facts.in_slot(tx, spell(fact)) if other.target == fact.target)
    return next((other for other in same if other.since == fact.since or {other.hold, fact.hold} <= {*TRUE}), None)


def retract(tx: Transaction, source: Episode, unless_in: str = "") -> None:
    """Take back what rested on this episode alone, and bring back what that had replaced."""
    for fact in facts.held(tx, source.scope, list(FactState)):
        if source.label.sources[0] not in fact.sources or _names(unless_in, fact.object):
            continue
        fact.sources = [each for each in fact.sources if each not in source.label.sources]
        if not fact.own_label.sources:
            replaced = [other for other in facts.in_slot(tx, fact) if other.until == fact.since]
            facts.erase(tx, [fact])
            for other in replaced:
                other.until = None
                facts.put(tx, other, FactState.CURRENT)


def rivals(tx: Transaction, fact: Fact) -> list[Fact]:
    others = (other for other in facts.in_slot(tx, fact) if other.hold in TRUE and other.target != fact.target)
    return [other for other in others if fact.span != Cardinality.MANY]


def _is_stated(fact: Fact, source: Episode) -> bool:
    """The person said it themselves, in the quoted words, and not as a question."""
    typed = source.app == episodes.CHAT and re.fullmatch(r"step:\d+", source.key)
    if source.outside or not (typed or (source.app == episodes.REMEMBER and UNASKED not in source.tags)):
        return False
    text = terms.fold(source.text)
    if not squash(fact.quote) or not (found := re.search(r"[\W_]*".join(map(re.escape, squash(fact.quote))), text)):
        return False
    is_question = _QUESTION.match(text, found.end()) or found[0].endswith(("吗", "么", "呢"))
    about = spell(fact).subject == ME or _names(source.text, fact.subject)
    return about and _names(fact.quote, fact.object) and (not is_question or asks_to_remember(text))


def _names(text: str, thing: str) -> bool:
    wanted = set(terms.of_text(thing))
    digits_agree = set(re.findall(r"\d+", thing)) <= set(re.findall(r"\d+", terms.fold(text)))
    mostly = bool(wanted) and len(wanted.intersection(terms.of_text(text))) >= 0.7 * len(wanted)
    return digits_agree and (mostly or bool(squash(thing) and squash(thing) in squash(text)))


def _same(tx: Transaction, fact: Fact) -> Fact | None:
    same = (other for other in facts.in_slot(tx, fact) if other.target == fact.target)
    return next((other for other in same if other.hold != FactState.SUPERSEDED), None)


def _repeat(tx: Transaction, known: Fact, again: Fact) -> None:
    if again.confidence < STATED:
        return
    known.inherit(again.own_label)
    known.confidence, known.priority = max(known.confidence, again.confidence), min(known.priority, again.priority)
    known.pinned, known.used = known.pinned or again.pinned, now()
    _anchor(tx, known)


def _witness(tx: Transaction, fact: Fact, guess: Fact, source: Episode) -> None:
    """All outside text is one witness, however often and wherever it says a thing. So are the same words again."""
    if not _names(source.text, guess.object):
        witnesses = {}
    elif source.outside:
        witnesses = {"outside": source.at.timestamp()}
    elif source.app == episodes.REMEMBER:
        witnesses = {}  # the model's own wording is no second source
    else:
        witnesses = {hashlib.sha256(squash(source.text).encode()).hexdigest()[:8]: source.at.timestamp()}
    earliest = (source.at - WITNESSED_WITHIN).timestamp()
    fact.witnesses = {name: at for name, at in (fact.witnesses | witnesses).items() if at >= earliest}
    fact.confidence, fact.used = max(fact.confidence, guess.confidence), now()
    fact.inherit(replace(guess.own_label, outside=False))
    if len(fact.witnesses) >= WITNESSES:
        fact.confidence, fact.outside, fact.since, fact.witnesses = STATED, False, source.at, {}
        _anchor(tx, fact)
    else:
        facts.put(tx, fact, FactState.PROPOSED if fact.confidence >= WORTH_ASKING else FactState.HUNCH)


def _anchor(tx: Transaction, fact: Fact) -> None:
    """A thing that can change has changed. A thing that cannot, or a guess against a statement, is a contradiction."""
    others = rivals(tx, fact)
    guessed = not fact.quote and any(other.quote or other.confidence == ASKED for other in others)
    fixed = any(Cardinality.FIXED in (fact.span, other.span) for other in others)
    if fact.confidence < ASKED and (guessed or fixed):
        facts.put(tx, fact, FactState.DISPUTED)
    elif newer := next((other for other in others if other.since > fact.since), None):
        fact.until = newer.since
        facts.put(tx, fact, FactState.SUPERSEDED)
    else:
        for other in others:
            fact.priority, fact.pinned = min(fact.priority, other.priority), fact.pinned or other.pinned
            _supersede(tx, other, fact)
        facts.put(tx, fact, FactState.CURRENT)


def _supersede(tx: Transaction, old: Fact, new: Fact) -> None:
    old.until = new.since
    facts.put(tx, old, FactState.SUPERSEDED)
    for source in filter(None, (episodes.get(tx, old.scope, number) for number in ids_in(old.sources, "episode"))):
        # The agent's answer and its note say the same as the message.
        for echo in episodes.between(
            tx, old.scope, source.at, source.at + ECHO, [episodes.CHAT, episodes.AGENT, episodes.REMEMBER]
        ):
            if echo.at < new.since and (echo is source or _names(echo.text, old.object)):
                episodes.tag(echo, OUTDATED)
