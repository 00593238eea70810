"""A long text as parts that Telegram takes. The same text always gives the same parts, so a retry can skip some."""

import re
import unicodedata
from bisect import bisect_right

from bot.telegram.styled import Styled, units

MAX_UNITS = 4096
MAX_ENTITIES = 100
# Best first: paragraph, line, sentence, clause in a script without spaces, word.
BOUNDARIES = [
    re.compile(pattern)
    for pattern in (r"\n[ \t]*\n", r"\n", r"[.!?…][\"'”’)]?\s|[。！？]+[”’」』）]?", r"[，；、：]", r"\s")
]
JOINER = "\u200d"


def split(styled: Styled) -> list[Styled]:
    parts, start = [], 0
    while start < len(styled.text):
        # One character more than can fit tells a last part from a full one.
        window = styled.cut(start, start + MAX_UNITS + 1)
        end = _reach(window)
        if end < len(window.text):
            end = _boundary(window.text, end)
        if (part := _trimmed(window.cut(0, end))).text:
            parts.append(part)
        start += end
    return parts


def _reach(window: Styled) -> int:
    """How many characters fit, leaving room to write the links out should the entities be refused."""
    links = [span for span in window.spans if span.url]

    def size(end: int) -> int:
        return units(window.text[:end]) + sum(units(link.spelled) for link in links if link.start < end)

    most = window.spans[MAX_ENTITIES].start if len(window.spans) > MAX_ENTITIES else len(window.text)
    return max(bisect_right(range(1, most + 1), MAX_UNITS, key=size), 1)


def _boundary(text: str, reach: int) -> int:
    """The best place to end, in the second half of what fits."""
    for boundary in BOUNDARIES:
        if ends := [found.end() for found in boundary.finditer(text, reach // 2, reach)]:
            return ends[-1]
    return next((end for end in range(reach, reach // 2, -1) if not _clings(text[end - 1], text[end])), reach)


def _clings(before: str, after: str) -> bool:
    """Whether the two are drawn as one: an accent, a skin tone, or a joined emoji."""
    return JOINER in (before, after) or unicodedata.category(after)[0] == "M" or "\U0001f3fb" <= after <= "\U0001f3ff"


def _trimmed(part: Styled) -> Styled:
    """Without blank lines around it. The first line keeps its indentation, which matters in code."""
    first = len(part.text) - len(part.text.lstrip())
    return part.cut(part.text.rfind("\n", 0, first) + 1, len(part.text.rstrip()))
