"""Facts about a person, with their history: a graph whose edges are checked by code and never written by a model.

Each part of a fact has one spelling, so that two statements of it meet. A fact that holds is also an episode, which is
how search finds it. A row stays until it is forgotten; only an unconfirmed guess expires.
"""

import re
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum

from sqlalchemy import JSON
from sqlalchemy.orm import aliased
from sqlmodel import Field, Index, bindparam, col, delete, select

from core.clock import now
from core.db.database import Transaction, choice
from core.db.lifecycle import CardLine, Lifecycle
from core.db.prepared import Prepared
from core.i18n import translatable
from core.labels import Labelled, RowSet
from memory import episodes
from memory.search import terms

ME = "me"
PROFILE_LINES = 120
WITNESSED_WITHIN = timedelta(hours=24)
OFFERED_FOR = timedelta(days=30)
_SELF = re.compile(r"(the )?(i|me|my|myself|user|person|speaker)|我|本人|自己|用户")


class Priority(IntEnum):
    PROFILE = 0  # the agent would get things wrong without it
    USEFUL = 1
    PASSING = 2


LIVES = {Priority.USEFUL: timedelta(days=90), Priority.PASSING: timedelta(days=30)}


class Cardinality(StrEnum):
    """How many objects a relation has."""

    MANY = "many"  # likes
    ONE = "one"  # at a time: lives in
    FIXED = "fixed"  # for ever: born on


class FactState(StrEnum):
    HUNCH = "hunch"  # too weak to ask about; it waits a day for more witnesses
    PROPOSED = "proposed"
    DISPUTED = "disputed"  # it contradicts a current fact
    REJECTED = "rejected"
    CURRENT = "current"
    ARCHIVED = "archived"  # still true, but long unused
    SUPERSEDED = "superseded"


TRUE = FactState.CURRENT, FactState.ARCHIVED
UNSETTLED = FactState.PROPOSED, FactState.DISPUTED


class Fact(Labelled, table=True):
    __tablename__ = "fact"
    __table_args__ = (Index(None, "scope", "node"), Index(None, "scope", "hold", "priority"))
    lifecycle = Lifecycle(
        kept="until it is forgotten",
        on_link="keep",
        order="first",  # before the episodes, among which each fact has one of its own
        holds="notes",
        words=("subject", "relation", "object", "quote"),
        card_line=CardLine(translatable("Fact: {text}"), "statement"),
    )

    subject: str
    relation: str
    object: str
    quote: str = Field(default="", description="the words it rests on, checked by code")
    node: str = Field(default="", description="the subject in one spelling")
    edge: str = Field(default="", description="the relation in one spelling")
    target: str = Field(default="", description="the object in one spelling")
    cues: str = Field(default="", description="the terms by which a question names its relation")
    span: Cardinality = Field(default=Cardinality.MANY, sa_type=choice(Cardinality))
    priority: int = Priority.USEFUL
    confidence: float
    hold: FactState = Field(default=FactState.HUNCH, sa_type=choice(FactState))
    pinned: bool = False
    offered: bool = Field(default=False, description="it has been in a digest")
    witnesses: dict[str, float] = Field(default={}, sa_type=JSON, description="each source, with its time")
    since: datetime = Field(default_factory=now)
    until: datetime | None = None
    used: datetime = Field(default_factory=now)

    @property
    def key(self) -> str:
        return f"fact:{self.id}"

    @property
    def statement(self) -> str:
        return f"{self.subject} · {self.relation}: {self.object}" if self.relation else self.object


def get(tx: Transaction, scope: str, fact_id: int) -> Fact | None:
    return tx.exec(select(Fact).where(Fact.scope == scope, Fact.id == fact_id)).first()


def held(tx: Transaction, scope: str, holds: Collection[FactState]) -> Sequence[Fact]:
    """The most important first, and the newest among equals."""
    query = select(Fact).where(Fact.scope == scope, col(Fact.hold).in_(holds))
    return tx.exec(query.order_by(col(Fact.priority), col(Fact.since).desc(), col(Fact.id).desc())).all()


def in_slot(tx: Transaction, fact: Fact) -> Sequence[Fact]:
    """The others with this subject and relation, oldest first. A free note has no relation, and so no rivals."""
    query = select(Fact).where(Fact.scope == fact.scope, Fact.node == fact.node, Fact.edge == fact.edge)
    query = query if fact.edge else query.where(Fact.target == fact.target)
    return [other for other in tx.exec(query.order_by(col(Fact.since), col(Fact.id))) if other is not fact]


_PROFILE = Prepared(
    select(Fact)
    .where(Fact.scope == bindparam("scope"), Fact.hold == FactState.CURRENT, Fact.priority == Priority.PROFILE)
    .order_by(col(Fact.pinned).desc(), col(Fact.id).desc())
    .limit(PROFILE_LINES)
)


def profile(tx: Transaction, scope: str) -> Sequence[Fact]:
    """What the person pinned comes first, then the newest."""
    return _PROFILE.all(tx, scope=scope)


_FIRST, _SECOND = aliased(Fact), aliased(Fact)
_PATHS = Prepared(
    select(_FIRST.id, _FIRST.cues, _SECOND.id, _SECOND.cues).where(
        _FIRST.scope == bindparam("scope"),
        _FIRST.hold == FactState.CURRENT,
        _FIRST.target != ME,
        _SECOND.scope == _FIRST.scope,
        _SECOND.node == _FIRST.target,
        (col(_SECOND.hold) == FactState.CURRENT) | (col(_SECOND.hold) == FactState.ARCHIVED),
    )
)


def paths(tx: Transaction, scope: str, question: str, limit: int = 3) -> list[tuple[Fact, Fact]]:
    """Two facts that join, where the question names both relations, as "my manager's birthday" does."""
    if not (joined := _PATHS.all(tx, scope=scope)):
        return []
    asked, scored = set(terms.of_text(question)), []
    for first, first_cues, second, second_cues in joined:
        one, two = asked.intersection(first_cues.split()), asked.intersection(second_cues.split())
        if one and two and len(one | two) > 1:
            scored.append((len(one | two), first, second))
    return [(tx.fetch(Fact, first), tx.fetch(Fact, second)) for _, first, second in sorted(scored)[::-1][:limit]]


def put(tx: Transaction, fact: Fact, hold: FactState) -> None:
    """Give a fact its standing, and keep the index in step."""
    fact.hold = hold
    episodes.remove(tx, fact.scope, tx.insert(fact).key)
    if hold in TRUE:
        text = f"{fact.statement} (“{fact.quote}”)" if fact.quote and fact.relation else fact.statement
        episodes.add(tx, fact.label, fact.key, "", text, app=episodes.FACT, at=fact.since, pinned=True)
    if hold == FactState.ARCHIVED and (episode := episodes.by_key(tx, fact.scope, fact.key)):
        episode.archived = True


def renew(tx: Transaction, scope: str, ids: Collection[int]) -> None:
    for fact in tx.exec(select(Fact).where(Fact.scope == scope, col(Fact.id).in_(ids))).all() if ids else ():
        if now() - fact.used > timedelta(days=1):
            fact.used = now()
        if fact.hold == FactState.ARCHIVED:
            put(tx, fact, FactState.CURRENT)


def archive_unused(tx: Transaction, scope: str) -> None:
    for fact in held(tx, scope, [FactState.CURRENT]):
        if not fact.pinned and (life := LIVES.get(Priority(fact.priority))) and now() - fact.used > life:
            put(tx, fact, FactState.ARCHIVED)
    for hold, life in (FactState.HUNCH, WITNESSED_WITHIN), (FactState.PROPOSED, OFFERED_FOR):
        tx.exec(delete(Fact).filter_by(scope=scope, hold=hold).where(col(Fact.used) < now() - life))


def erase(tx: Transaction, facts: Sequence[Fact]) -> None:
    for fact in facts:
        episodes.remove(tx, fact.scope, fact.key)
        tx.delete(fact)


@Fact.lifecycle.when_erased
def _erase_found(tx: Transaction, found: RowSet) -> None:
    erase(tx, found.load(tx, Fact))


# Whatever a model calls these relations, and however many objects it thinks they have.
_KNOWN = (
    (
        "live",
        Cardinality.ONE,
        r"(currently )?(lives?|living|moved?|resides?|based)( in| to| at)?|home( city)?|residence",
    ),
    ("live", Cardinality.ONE, r"居?住[在地]?|搬[到去]了?|现居"),
    ("employer", Cardinality.ONE, r"works? (at|for)|employer|company|workplace|公司|就职于|工作单位"),
    ("manager", Cardinality.ONE, r"(has )?(manager|boss)( is)?|reports to|经理|上司|老板"),
    ("zone", Cardinality.ONE, r"time ?zone|时区"),
    ("birthday", Cardinality.FIXED, r"(has )?birthday( is| on)?|born on|birth ?date|date of birth|生日|出生日期"),
    ("birthplace", Cardinality.FIXED, r"born in|birthplace|出生地"),
    ("blood", Cardinality.FIXED, r"blood (type|group)|血型"),
    ("allergy", Cardinality.MANY, r"(is |has )?allerg(y|ies|ic)( to)?|过敏原?"),
    ("like", Cardinality.MANY, r"likes?|loves?|enjoys?|喜欢|爱好"),
)


def squash(text: str) -> str:
    """Return only the letters and digits of a text, folded, so that two spellings compare equal."""
    return "".join(filter(str.isalnum, terms.fold(text)))


def spell(fact: Fact) -> Fact:
    """Fill in what a fact is looked up by."""
    relation = " ".join(terms.fold(fact.relation).replace("_", " ").split())
    fact.subject = ME if _SELF.fullmatch(terms.fold(fact.subject)) else fact.subject
    fact.relation, fact.node, fact.target = fact.relation.replace("_", " "), _name(fact.subject), _name(fact.object)
    known = next(((edge, span) for edge, span, pattern in _KNOWN if re.fullmatch(pattern, relation)), None)
    fact.edge, fact.span = known or (_name(relation), fact.span)
    # The quote has the relation in the person's own language.
    named = set(terms.of_text(f"{fact.subject} {fact.object}"))
    quoted = [term for term in terms.of_text(fact.quote) if len(term) > 1 and term not in named]
    own = terms.of_text(relation)
    fact.cues = " ".join(dict.fromkeys([*([term for term in own if len(term) > 1] or own), *quoted]))
    return fact


def _name(text: str) -> str:
    words = re.sub(r"\b(the|an?|is|are|has)\b(?=.*\w)", " ", terms.fold(text))
    return "".join(terms.stem(word) for word in re.findall(r"\w+|[+#]|-(?=\d|$)|(?<=\d)[.:](?=\d)", words)) or text
