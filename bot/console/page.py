"""What a page is given, and how it registers. A page only reads: its transaction cannot write."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from sqlalchemy import Select
from sqlmodel import col
from starlette.responses import Response

from bot.console import events, markup
from confirmations import approvals
from confirmations.audit.heads import Heads
from core import transcript
from core.channel import Channel
from core.dates.format import say_minute
from core.db.database import Transaction
from core.i18n import Translator, translatable
from core.messages import Outgoing
from core.people import Chat, Person
from core.sign_ins import ConsoleSignIn
from core.transcript import EntryKind, TranscriptEntry
from handlers.request import Request
from tools.registry import ToolRegistry

TEMPLATES = Path(__file__).with_name("templates")
PAGE_SIZE = 30
MOST_ANSWERS = 5
T = TypeVar("T")
Section = Literal["now", "data", "you", "owner"]
SECTIONS: dict[Section, str] = {
    "now": "",
    "data": translatable("On record"),
    "you": translatable("Your set-up"),
    "owner": translatable("For the owner"),
}


class NotFound(Exception):
    """There is no such thing, or it is someone else's. A visitor is not told which."""


@dataclass(frozen=True)
class Paged(Generic[T]):
    """One page of a long list, with the addresses of its neighbours where it has them."""

    items: list[T]
    previous: str
    next: str


@dataclass(frozen=True)
class ShownMessage:
    """An entry of the transcript, decrypted."""

    entry: TranscriptEntry
    message: Outgoing


@dataclass(frozen=True, kw_only=True)
class Visit:
    """One signed-in person's look at one page."""

    tx: Transaction
    person: Person
    sign_in: ConsoleSignIn
    page: "Page"
    path: str
    query: Mapping[str, str]
    registry: ToolRegistry
    channels: Mapping[str, Channel]
    audit_heads: Heads  # read from their file before the moment that `tx` sees

    @property
    def t(self) -> Translator:
        """The translator into the person's language."""
        return self.person.t

    @cached_property
    def request(self) -> Request:
        """A request from the person's chat in the console, for the handlers' functions that read with one."""
        account = events.account_of(self.tx, self.person)
        return Request(
            tx=self.tx,
            person=self.person,
            account=account,
            chat=self.tx.fetch(Chat, account.chat_id),
            incoming=events.event_from(self.person),
            registry=self.registry,
            channels=self.channels,
        )

    def number(self, name: str) -> int:
        """Return a whole number from the query, or 0 if there is none of this name."""
        value = self.query.get(name, "")
        return int(value) if value.isascii() and value.isdecimal() and len(value) < 10 else 0

    def url(self, **changes: object) -> str:
        """Return this page's address with other values in its query. An empty value is left out."""
        query = {**self.query, "since": "", **changes}
        kept = urlencode({name: value for name, value in query.items() if value})
        return f"{quote(self.path)}?{kept}" if kept else quote(self.path)

    def paged(self, rows: Select[Any] | Sequence[Any], name: str = "page", size: int = PAGE_SIZE) -> Paged[Any]:
        """Return the page of an ordered query, or of a list, that the query's value `name` asks for."""
        number = self.number(name)
        start = number * size
        if isinstance(rows, Select):
            query: Any = rows.offset(start).limit(size + 1)
            found = list(self.tx.exec(query))
        else:
            found = list(rows[start : start + size + 1])
        return Paged(
            found[:size],
            previous=self.url(**{name: number - 1}) if number else "",
            next=self.url(**{name: number + 1}) if len(found) > size else "",
        )

    def when(self, moment: datetime) -> str:
        """Say a moment in the person's zone and language."""
        return say_minute(moment, self.person.tz, self.t)

    def shown(self, entries: Sequence[TranscriptEntry]) -> list[ShownMessage]:
        """Return entries that come newest first as messages, the oldest first."""
        return [ShownMessage(entry, transcript.message_of(self.tx, entry)) for entry in reversed(entries)]

    def answers(self, *kinds: EntryKind) -> list[ShownMessage]:
        """Return what the bot has said since the button or the form that led here."""
        if "since" not in self.query:
            return []
        later = transcript.of_person(self.person.id, *kinds).where(col(TranscriptEntry.id) > self.number("since"))
        first = later.order_by(None).order_by(col(TranscriptEntry.id)).limit(MOST_ANSWERS * 2)
        shown = self.shown(self.tx.exec(first).all()[::-1])
        return [each for each in shown if each.message.blocks or each.message.document][:MOST_ANSWERS]

    def render(self, template: str, /, **values: object) -> str:
        """Return a template as HTML, within the layout."""
        listed = [each for each in PAGES if each.section and (self.person.is_owner or not each.for_owner)]
        listed.sort(key=lambda each: each.order)
        layout = {
            "visit": self,
            "navigation": [(name, [each for each in listed if each.section == key]) for key, name in SECTIONS.items()],
            "waiting": len(approvals.waiting(self.tx, self.person.id)),
            "answers": self.answers(EntryKind.BOT, EntryKind.NOTICE),
        }
        return render(template, self.t, **layout | values)


View = Callable[..., str | Response]  # gets the Visit, and by keyword each value in its path


@dataclass(frozen=True, kw_only=True)
class Page:
    """An address of the console, and the function that answers it."""

    path: str
    title: str
    view: View
    section: Section | None
    order: int
    live: bool
    for_owner: bool


PAGES: list[Page] = []


def page(
    path: str, title: str = "", *, section: Section | None = None, order: int = 50, live: bool = False
) -> Callable[[View], View]:
    """Register a page. One with a `section` is in the navigation, and only the owner can open the owner's section."""

    def register(view: View) -> View:
        for_owner = section == "owner"
        PAGES.append(
            Page(path=path, title=title, view=view, section=section, order=order, live=live, for_owner=for_owner)
        )
        return view

    return register


def download(name: str, data: bytes, media_type: str = "application/octet-stream") -> Response:
    """Return a file as a download. Opened as a page, it could act as one of ours."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})


def render(template: str, t: Translator, /, **values: object) -> str:
    """Return a template as HTML, in a language."""
    return _environment().get_template(template).render(t=t, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(blocks=markup.blocks, markdown=markup.from_markdown)
    environment.globals.update(PAGE=transcript.PAGE, BOARD=transcript.BOARD)
    return environment
