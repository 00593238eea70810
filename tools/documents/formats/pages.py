"""What is read from a document of any format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

MOST_TEXT = 2_000_000  # characters from one reading of a file that has pages


class Kind(StrEnum):
    TEXT = "text"
    PICTURE = "picture"
    PDF = "pdf"
    WORD = "word"
    SHEETS = "sheets"
    SLIDES = "slides"


@dataclass(frozen=True)
class Page:
    """Or a sheet, or a slide."""

    number: int
    text: str
    title: str = ""
    unread: bool = False  # it is a picture, whose words are not in `text`


@dataclass(frozen=True)
class Reading:
    kind: Kind
    pages: Sequence[Page]
    count: int = 1  # of the whole document
    cut: bool = False  # it stops in its last page, at MOST_TEXT
    guess: str = ""  # the encoding, where that is in doubt

    @property
    def unread(self) -> list[int]:
        return [page.number for page in self.pages if page.unread]


Spans = Sequence[range]  # of pages; none means all


def is_among(number: int, spans: Spans) -> bool:
    return not spans or any(number in span for span in spans)


def gathered(kind: Kind, pages: Iterable[Page], count: int) -> Reading:
    kept, room = [], MOST_TEXT
    for page in pages:
        kept.append(Page(page.number, page.text[:room], page.title, page.unread))
        if (room := room - len(page.text)) < 0:
            break
    return Reading(kind, kept, count, cut=room < 0)


def row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"
