"""A person's accounts at other services, encrypted. A row goes when it is disconnected or its person is removed."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar
from urllib.parse import parse_qsl, urlsplit
from weakref import WeakValueDictionary

import filelock
from pydantic import BaseModel, ConfigDict
from sqlmodel import Field, UniqueConstraint, bindparam, col, select

from core.clock import now
from core.db.database import Database, Row, Transaction
from core.db.lifecycle import Lifecycle
from core.db.prepared import Prepared
from core.i18n import Refusal, Translator, Worded, clip
from core.people import Person
from core.settings import Settings
from tools import names

if TYPE_CHECKING:
    import httpx

# Where a service sends the browser after a sign-in. Nothing listens there: the person pastes the address in the chat.
REDIRECT = "http://localhost:8765/nodbot"
# Chinese may follow an address with no space between.
_REDIRECTED = re.compile(r"localhost:8765/nodbot([\w/]*\?(?:(?![<>\"\])])[!-~])+)")
CHANGED = "accounts"  # a signal: someone has connected an account at the service of this name
_renewals: WeakValueDictionary[tuple[Database, str], asyncio.Lock] = WeakValueDictionary()


class Login(BaseModel):
    """What a service keeps of an account. A text field with `repr=False` is a secret, blanked in all that tools say."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, defer_build=True)

    name: str  # such as the mail address; it is shown to the person and to models

    def secrets(self) -> Iterator[str]:
        """Yield the values that no model and no chat may see."""
        for name, declared in type(self).model_fields.items():
            value = getattr(self, name)
            if not declared.repr and isinstance(value, str) and value:
                yield value


L = TypeVar("L", bound=Login)


class SignInLink(BaseModel):
    """A link that a person was sent, and what is needed to finish the sign-in that it starts."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, defer_build=True)

    url: str
    state: str  # comes back in the address that they paste
    kept: dict[str, Any]  # secret, such as the PKCE verifier


def redirect_in(text: str) -> str:
    """Return the address that a sign-in led to, if a text holds one, or else an empty string."""
    found = _REDIRECTED.search(text)
    return REDIRECT + found[1] if found else ""


def answer_in(redirect: str) -> dict[str, str]:
    """Return what a service says in the address that a sign-in led to: `state`, and `code` or `error`."""
    return dict(parse_qsl(urlsplit(redirect).query))


@dataclass(frozen=True)
class Attempt:
    """A person's try at connecting, in a direct chat or at the command line."""

    db: Database
    person: Person
    words: str = field(repr=False)  # what they sent in answer to the guide
    tell: Callable[[str], Awaitable[None]]  # reaches them, and no model, history or log
    link: SignInLink | None = field(default=None, repr=False)  # the one that `words` answers, in a sign-in

    def http(self, **options: Any) -> "httpx.AsyncClient":
        """Return the guarded HTTP client, as `Context.http` does."""
        from tools.http import client

        return client(self.db.settings, **options)


class SignIn(Protocol):
    """How a service is connected by a link. Its `connect` then gets the address that the link led to."""

    @property
    def parts(self) -> Collection[str]:
        """What can be connected alone. A part with another service's name, such as mail, is offered there too."""

    @property
    def known_by(self) -> str:
        """A pattern for the words that lead here from such another service."""

    @property
    def permissions_page(self) -> str:
        """Where a person withdraws their consent by hand, if that is known."""

    def check(self, settings: Settings) -> None:
        """Refuse if the owner has yet to set something up."""

    async def start(self, attempt: Attempt) -> SignInLink:
        """Return a new link. The attempt's words are one of the parts, or empty for all."""

    async def revoke(self, attempt: Attempt, login: Any) -> bool:
        """Have the service void an account's tokens, and return whether it did."""


@dataclass(frozen=True)
class LoginField:
    """One of the details that a service asks for, as a field of its form in the web console."""

    label: str
    secret: bool = field(default=False, kw_only=True)  # it is masked
    optional: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Service(Generic[L]):
    """Something at which a person can connect an account with /connect."""

    name: str  # as in /connect NAME
    title: str
    guide: str  # what to send; empty where nothing has to be
    login: type[L]
    connect: Callable[[Attempt], Awaitable[L]]  # tries the account; its Refusal must not repeat the words
    secret: bool = True  # the words are, so their message is deleted
    sign_in: SignIn | None = None
    fields: Sequence[LoginField] = ()  # their values become the words, in this order and with spaces between

    def command(self, t: Translator) -> str:
        """Return the command that connects it, as this reader would type it."""
        return f"/connect {names.word_for(self.name, self.title, t)}"

    def all(self, tx: Transaction, person_id: int) -> list[L]:
        """Return a person's accounts, the oldest first."""
        rows = (row for row in of_person(tx, person_id) if row.service == self.name)
        return [self.login.model_validate_json(tx.keys.unseal(row.sealed)) for row in rows]

    def one(self, tx: Transaction, person_id: int, name: str = "") -> L:
        """Return the account of that name, or with no name the oldest. Raises Refusal if there is none."""
        logins = self.all(tx, person_id)
        if not logins:
            raise unconnected([self])
        wanted = name.strip().casefold()
        for login in logins:
            if wanted in ("", login.name.casefold()):
                return login
        names = ", ".join(login.name for login in logins)
        raise Refusal("There is no account {name}. There are: {names}.", name=clip(name, 60), names=names)

    def add(self, tx: Transaction, person_id: int, login: L) -> None:
        """Store an account, in place of any of the same name."""
        tx.signal(CHANGED, self.name)
        if not self.renew(tx, person_id, login):
            sealed = tx.keys.seal(login.model_dump_json())
            tx.add(Connection(person_id=person_id, service=self.name, name=login.name, sealed=sealed))

    def renew(self, tx: Transaction, person_id: int, login: L) -> bool:
        """Store a fresh token, and return whether the account was there. It may have been disconnected meanwhile."""
        row = tx.exec(select(Connection).filter_by(person_id=person_id, service=self.name, name=login.name)).first()
        if row:
            row.sealed = tx.keys.seal(login.model_dump_json())
        return row is not None


class Connection(Row, table=True):
    """One account of one person's: its Login, encrypted."""

    __tablename__ = "connection"
    __table_args__ = (UniqueConstraint("person_id", "service", "name"),)
    lifecycle = Lifecycle(kept="until it is disconnected", on_removal="delete")

    person_id: int = Field(foreign_key="person.id")
    service: str
    name: str = Field(index=True)
    sealed: bytes
    at: datetime = Field(default_factory=now)


@asynccontextmanager
async def sole_renewal(db: Database, service: str, person_id: int) -> AsyncIterator[None]:
    """Wait until nobody else is renewing a person's tokens at a service. A refresh token may work only once.

    The store keeps out a cluster's other processes, and the file a command that runs beside the bot.
    """
    name = f"{service}-{person_id}"
    async with (
        _renewals.setdefault((db, name), asyncio.Lock()),
        db.store.exclusive(f"token {name}"),
        filelock.AsyncFileLock(db.home.path / f"token-{name}.lock", mode=0o600, run_in_executor=False),
    ):
        yield


_OF_PERSON = Prepared(select(Connection).filter_by(person_id=bindparam("person")).order_by(col(Connection.id)))


def of_person(tx: Transaction, person_id: int) -> Sequence[Connection]:
    """Return a person's accounts at every service, the oldest first."""
    return _OF_PERSON.all(tx, person=person_id)


@Connection.lifecycle.when_linked
def _drop_doubles(tx: Transaction, gone: Person, kept: Person) -> None:
    """Of two connections with one name, keep the first account's."""
    taken = {(row.service, row.name) for row in of_person(tx, kept.id)}
    for row in of_person(tx, gone.id):
        if (row.service, row.name) in taken:
            tx.delete(row)


def connect_commands(services: Sequence[Service[Any]], t: Translator) -> str:
    """Return the commands, any one of which connects one of these services."""
    return " / ".join(service.command(t) for service in services)


def unconnected(services: Sequence[Service[Any]]) -> Refusal:
    """Return the refusal that says how to connect one of these services."""
    commands = Worded(partial(connect_commands, services))
    return Refusal("No account is connected for that. Send {commands} in our direct chat.", commands=commands)
