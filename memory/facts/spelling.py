"""One spelling for each part of a fact, so that two statements of it meet."""

import re

from memory import terms
from memory.facts.graph import ME, Fact, Span

_SELF = re.compile(r"(the )?(i|me|my|myself|user|person|speaker)|我|本人|自己|用户")
# Whatever a model calls these relations, and however many objects it thinks they have.
_KNOWN = (
    ("live", Span.ONE, r"(currently )?(lives?|living|moved?|resides?|based)( in| to| at)?|home( city)?|residence"),
    ("live", Span.ONE, r"居?住[在地]?|搬[到去]了?|现居"),
    ("employer", Span.ONE, r"works? (at|for)|employer|company|workplace|公司|就职于|工作单位"),
    ("manager", Span.ONE, r"(has )?(manager|boss)( is)?|reports to|经理|上司|老板"),
    ("zone", Span.ONE, r"time ?zone|时区"),
    ("birthday", Span.FIXED, r"(has )?birthday( is| on)?|born on|birth ?date|date of birth|生日|出生日期"),
    ("birthplace", Span.FIXED, r"born in|birthplace|出生地"),
    ("blood", Span.FIXED, r"blood (type|group)|血型"),
    ("allergy", Span.MANY, r"(is |has )?allerg(y|ies|ic)( to)?|过敏原?"),
    ("like", Span.MANY, r"likes?|loves?|enjoys?|喜欢|爱好"),
)


def squash(text: str) -> str:
    """Only the letters and digits."""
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
