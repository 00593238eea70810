"""The memories that keep people safe: allergies, diets, conditions and medicines.

They go with every request, since "dinner for the kids?" shares no word with "Teo is allergic to peanuts". They are
told by their words when they are read, so a note of any age or origin counts.
"""

import threading
from collections.abc import Collection, Sequence
from enum import IntEnum

from cachetools import LRUCache
from sqlmodel import col, select

import privacy
from core.db.among import among
from core.db.database import Transaction
from core.db.prepared import Prepared
from core.labels import RowSet, ids_in
from memory import episodes
from memory.episodes import Episode
from memory.fact_checks import OUTDATED, UNDONE
from memory.facts import Fact
from memory.search import terms
from privacy.normalise import pattern

LONGEST_STATEMENT = 300  # characters; a longer message is about more than the allergy in it
_FOODS = (
    r"(?:pea|tree |wal|hazel)?nuts?|cashews?|almonds?|sesame|gluten|wheat|dairy|milk|lactose|eggs?|soya?|(?:shell|sea)?"
    r"(?:fish|food)|prawns?|shrimps?|kiwis?|strawberr\w+|grapefruit|alcohol|sugar|latex|aspirin"
)
_ALLERGY = (
    r"allerg|anaphyla|intoleran|epi-?pen|co?eliac|g6pd|\bhives\b|\bswells?\b|\bchok(?:es?|ing)\b|life.threatening"
    r"|\breact(?:s|ion|ions)? (?:\w+ )?to\b|\bmakes? \w+ (?:\w+ )?(?:ill|sick|vomit|wheeze|itch)|\bcould (?:kill|die)"
    r"|(?:can.?t|cannot|can not|must.?n.?t|should.?n.?t|(?:must|should|may) not|never|not allowed to)"
    r" (?:have|eat|drink|take|touch|tolerate|give|feed|be given)"
    rf"|\b(?:no|avoids?|without|away from|sensitive to) (?:{_FOODS})\b|\b(?:{_FOODS})[- ]free\b"
    rf"|\b(?:{_FOODS}) (?:is|are) (?:\w+ )?(?:dangerous|unsafe|off)"
    r"|[过過]敏|不耐受|忌口|禁忌|蚕豆病|休克|起疹|荨麻疹|(?:不能|不可以?|不许|别给.{1,6}|不要给.{1,6})[吃喝碰用]|[吃喝碰沾]不[了得]"
)
_MEDICINE = r"\b(?:medicines?|pills?|tablets|doses?|pacemaker)\b|\d ?(?:mg|mcg)\b|[药藥](?![店房])|毫克|起搏器"
_MEALS_AND_REMEDIES = (
    r"\b(?:breakfast|lunch\w*|dinner|supper|meals?|menu|snacks?|desserts?|recipes?|cook\w*|bak(?:e|ing)|eat\w*|food|feed"
    rf"|cakes?|restaurants?|takeaway|picnic|groceries|painkillers?|{_FOODS})\b|[吃喝饭餐菜]|食谱|零食|外卖|蛋糕|甜点"
)
_QUESTION = r"\?|[吗么呢]\W*$|^\W*(?:is|are|am|do|does|can|could|what|who|which|how|why|if)\b|是不是|是否|如果|什么"


class Danger(IntEnum):
    """What a memory warns of. Where not all fit in a window, the greater go first."""

    NONE = 0
    CONDITION = 1  # or a medicine
    ALLERGY = 2  # or anything else that somebody must not have


_dangers: LRUCache[int, Danger] = LRUCache(20_000)  # by the text's hash, so that no text is kept
_dangers_lock = threading.Lock()  # on PostgreSQL, transactions run on several threads
_PINNED = Prepared(
    select(Episode.id, Episode.text).where(among(Episode.scope, "scopes"), col(Episode.pinned).is_(True))
)


def danger_in(text: str) -> Danger:
    """Return what a note warns of. It errs towards a warning, which costs only a line of the request."""
    folded = terms.fold(text)
    if pattern(_ALLERGY).search(folded):
        return Danger.ALLERGY
    if pattern(_MEDICINE).search(folded) or privacy.names_a_condition(text) or privacy.is_about_health(text):
        return Danger.CONDITION
    return Danger.NONE


def states_an_allergy(message: str) -> bool:
    """Return whether a message says that somebody has an allergy. It is then kept in mind with no note taken."""
    if len(message) > LONGEST_STATEMENT or not pattern(_ALLERGY).search(terms.fold(message)):
        return False
    sentences = pattern(r"[^.!?。\n]+\??").findall(terms.fold(message))
    statements = (sentence for sentence in sentences if not pattern(_QUESTION).search(sentence))
    return any(pattern(_ALLERGY).search(each) and privacy.is_about_health(each) for each in statements)


def may_bear_on(request: str) -> bool:
    """Return whether a request is plainly about food or medicine."""
    return bool(pattern(_MEALS_AND_REMEDIES).search(terms.fold(request)) or danger_in(request))


def notes(tx: Transaction, scopes: Collection[str]) -> list[Episode]:
    """Return the pinned memories of some scopes that warn of something and still hold: the gravest, then the newest."""
    dangers = {}
    for number, text in _PINNED.all(tx, scopes=list(scopes)):
        digest = hash(text)
        with _dangers_lock:
            if digest not in _dangers:
                _dangers[digest] = danger_in(text)
            danger = _dangers[digest]
        if danger:
            dangers[number] = danger
    found = RowSet(frozenset(f"episode:{number}" for number in dangers)).load(tx, Episode)
    holding = [each for each in found if each.terms and {OUTDATED, UNDONE}.isdisjoint(each.tags)]
    return sorted(_once_each(tx, holding), key=lambda each: (dangers[each.id], each.id), reverse=True)


def _once_each(tx: Transaction, found: Sequence[Episode]) -> list[Episode]:
    """Leave out a message that a note was taken of, and a fact that was drawn from a message or a note that stays."""
    noted = {source for each in found if each.app == episodes.REMEMBER for source in each.sources}
    worded = {each.id for each in found if each.app != episodes.FACT}
    drawn = RowSet(frozenset(each.key for each in found if each.app == episodes.FACT)).load(tx, Fact)
    repeats = {fact.key for fact in drawn if worded.intersection(ids_in(fact.sources, "episode"))}
    return [each for each in found if each.key not in repeats and not (each.app == episodes.CHAT and each.key in noted)]
