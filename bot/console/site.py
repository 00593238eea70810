"""The console's routes: signing in, the pages and their live streams, and the two addresses that take forms."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from bot import http
from bot.console import events, forms, guard, pages  # noqa: F401 (the pages register as they are imported)
from bot.console.events import FormFile, Submitted
from bot.console.page import PAGES, NotFound, Page, Visit, render
from confirmations import audit
from confirmations.audit import AuditKind, heads
from core import outbox, people, sign_ins, transcript
from core.channel import Channel
from core.db.database import UNAVAILABLE, Audience, Database, Transaction
from core.i18n import Refusal, Translator, language_of, storable
from core.messages import Payload
from core.people import Person
from core.sign_ins import ConsoleSignIn
from handlers.request import COMMANDS
from tools.registry import ToolRegistry
from tools.storage.folder import MB

STATIC = Path(__file__).with_name("static")
STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
MOST_FILES = 10
REFRESH_SECONDS = 1.5  # between two looks at a live page, unless a signal comes sooner
SHORTEST_PAUSE = 0.1
Endpoint = Callable[[Request], Awaitable[Response]]
log = logging.getLogger(__name__)


class SignedOut(Exception):
    """The request has no cookie that is still good."""


class ConsoleSite:
    """Answers the console's requests."""

    def __init__(self, db: Database, registry: ToolRegistry, channels: Mapping[str, Channel]) -> None:
        self._db = db
        self._registry = registry
        self._channels = channels
        self._guard = guard.RequestGuard(db.settings.http)
        self._cookie = f"nodbot_{db.settings.http.port}"  # a browser shares cookies between a host's ports
        self._is_closed = False
        self._streams: set[asyncio.Event] = set()  # each wakes one live stream

    def routes(self) -> list[Route]:
        """Return every route, each behind the guard."""
        endpoints: list[tuple[str, str, Endpoint]] = [
            *(("GET", page.path, partial(self._page, page)) for page in PAGES),
            *(("GET", f"/static/{file.name}", partial(_static, file)) for file in STATIC.iterdir()),
            ("GET", "/sign-in/{code}", _offer_sign_in),
            ("POST", "/sign-in/{code}", self._sign_in),
            ("POST", "/do", self._do),
            ("POST", "/say", self._say),
            ("GET", "/{other:path}", _no_such_page),
        ]
        return [Route(path, partial(self._guarded, answer), methods=[verb]) for verb, path, answer in endpoints]

    def end_streams(self) -> None:
        """End the live streams, for which a server that stops would wait."""
        self._is_closed = True
        for changed in self._streams:
            changed.set()

    async def _guarded(self, endpoint: Endpoint, request: Request) -> Response:
        try:
            self._guard.check(request)
            response = await endpoint(request)
        except SignedOut:
            response = HTMLResponse(render("signed_out.html", _translator(request)), 401)
        except UNAVAILABLE:
            t = _translator(request)
            response = _problem(t, t("The database is out of reach. Try again in a moment."), 503)
        except (NotFound, Refusal, HTTPException) as error:
            response = self._explain(error, await self._reader(request))
        except Exception:
            log.exception("a request to the console failed")
            t = await self._reader(request)
            response = _problem(t, t("Something went wrong on my side. It is in the log."), 500)
        response.headers.update(guard.HEADERS)
        return response

    def _explain(self, error: NotFound | Refusal | HTTPException, t: Translator) -> Response:
        """Return the page that says why a request was turned down."""
        if isinstance(error, NotFound):
            return _problem(t, t("There is no such page."), 404)
        if isinstance(error, Refusal):
            return _problem(t, error.told(t), 403)
        too_big = t("That is too much at once. The limit is {limit} MB.", limit=self._db.settings.limits.file_mb)
        reason = too_big if error.status_code == 413 else t("That form could not be read.")
        response = _problem(t, reason, error.status_code)
        response.headers.update(error.headers or {})
        return response

    async def _reader(self, request: Request) -> Translator:
        """Return the translator into the language of whoever is signed in, or else the browser's."""
        if self._cookie in request.cookies:
            with suppress(SignedOut, *UNAVAILABLE):
                person, _ = await self._db.read(self._signed_in, request)
                return person.t
        return _translator(request)

    async def _sign_in(self, request: Request) -> Response:
        t = await self._reader(request)
        if not self._guard.may_try(request):
            return _problem(t, t("Too many links have failed. Wait a minute, then try again."), 429)
        cookie = await self._db.run(_redeem, request.path_params["code"], guard.browser_of(request))
        if not cookie:
            self._guard.count_failure(request)
            return _problem(t, t("That link is used up or out of date. Send /console for a new one."), 403)
        response = RedirectResponse("/", 303)
        response.set_cookie(
            self._cookie,
            cookie,
            max_age=int(sign_ins.LASTS.total_seconds()),
            httponly=True,
            samesite="lax",
            secure=request.headers["origin"].startswith("https:"),
        )
        return response

    def _signed_in(self, tx: Transaction, request: Request) -> tuple[Person, ConsoleSignIn]:
        sign_in = sign_ins.by_cookie(tx, request.cookies.get(self._cookie, ""))
        if not sign_in:
            raise SignedOut
        return tx.fetch(Person, sign_in.person_id), sign_in

    def _view(self, tx: Transaction, page: Page, request: Request) -> str | Response:
        audit_heads = heads.in_file(tx.home, tx.keys)
        person, sign_in = self._signed_in(tx, request)
        if page.for_owner and not person.is_owner:
            raise Refusal("Only the owner can do that.")
        if any(isinstance(value, int) and value >= 2**31 for value in request.path_params.values()):
            raise NotFound
        visit = Visit(
            tx=tx,
            person=person,
            sign_in=sign_in,
            page=page,
            path=request.scope["path"],
            query={name: storable(value) for name, value in request.query_params.items()},
            registry=self._registry,
            channels=self._channels,
            audit_heads=audit_heads,
        )
        return page.view(visit, **request.path_params)

    async def _page(self, page: Page, request: Request) -> Response:
        shown = await self._db.read(self._view, page, request)
        if isinstance(shown, Response):
            return shown
        if request.headers.get("accept") != "text/event-stream":
            return HTMLResponse(shown)
        person, _ = await self._db.read(self._signed_in, request)
        stream = self._stream(page, request, person)
        unbuffered = {"X-Accel-Buffering": "no"}  # for nginx
        return StreamingResponse(stream, media_type="text/event-stream", headers=unbuffered)

    async def _stream(self, page: Page, request: Request, person: Person) -> AsyncIterator[str]:
        """Send the page again whenever it has changed. It is drawn from the rows, whichever process wrote them."""
        chat_ids = [account.chat_id for account in await self._db.read(people.accounts, person)]
        changed = asyncio.Event()

        def wake(wanted: Collection[int], key: int) -> None:
            if key in wanted:
                changed.set()

        listeners = [
            self._db.on(transcript.CHANGED, partial(wake, [person.id]), Audience.BY_ALL),
            self._db.on(outbox.QUEUED, partial(wake, chat_ids), Audience.BY_ALL),
        ]
        self._streams.add(changed)
        sent = None
        try:
            while not self._is_closed:
                changed.clear()
                shown = str(await self._db.read(self._view, page, request))
                yield ":\n\n" if shown == sent else _event(shown)  # a comment keeps a proxy from closing it
                sent = shown
                await asyncio.sleep(SHORTEST_PAUSE)
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), REFRESH_SECONDS)
        except (SignedOut, NotFound, Refusal):
            yield "event: gone\ndata:\n\n"
        except UNAVAILABLE:
            return  # the browser connects again
        finally:
            self._streams.discard(changed)
            for stop_listening in listeners:
                stop_listening()

    async def _do(self, request: Request) -> Response:
        """Take a page's button or form, wait for its answer, and go back to the page."""
        await self._db.read(self._signed_in, request)  # a visitor's form is not even read
        form = await forms.read(request, http.MAX_BODY)
        name = forms.field(form, "command")
        if forms.field(form, "press"):
            payload = Payload.unpack(forms.field(form, "press"))
            act = partial(events.press, payload=payload, message=forms.field(form, "message") or transcript.PAGE)
        elif name in COMMANDS:
            words = [word.strip() for word in form.getlist("words") if isinstance(word, str)]
            text = " ".join(filter(None, [f"/{name}", *words])).replace("\r\n", "\n")
            act = partial(events.command, text=text)
        else:
            raise HTTPException(400)
        submitted = await self._submit(request, act)
        return RedirectResponse(forms.way_back(forms.field(form, "back"), submitted.since), 303)

    async def _say(self, request: Request) -> Response:
        """Take a message for the chat."""
        await self._db.read(self._signed_in, request)
        form = await forms.read(request, self._db.settings.limits.file_mb * MB + http.MAX_BODY)
        files = [
            FormFile(storable(file.filename), file.content_type or "", await file.read())
            for file in form.getlist("files")
            if isinstance(file, UploadFile) and file.filename
        ]
        await form.close()
        if len(files) > MOST_FILES:
            raise Refusal("Send at most {most} files at once.", most=MOST_FILES)
        text = forms.field(form, "text").replace("\r\n", "\n").strip()
        if text or files:
            await self._submit(request, partial(events.say, text=text, uploads=files))
        return RedirectResponse("/", 303)

    async def _submit(self, request: Request, act: Callable[[Transaction, Person], Submitted]) -> Submitted:
        """Store an event, and wait for its answer. The sign-in may have ended while the form was on its way."""

        def store(tx: Transaction) -> Submitted:
            person, _ = self._signed_in(tx, request)
            return act(tx, person)

        submitted = await self._db.run(store)
        await events.wait_for_answer(self._db, submitted.incoming)
        return submitted


def _redeem(tx: Transaction, code: str, browser: str) -> str | None:
    redeemed = sign_ins.redeem(tx, code, browser)
    if not redeemed:
        return None
    sign_in, cookie = redeemed
    person = tx.fetch(Person, sign_in.person_id)
    events.account_of(tx, person)
    audit.record(tx, person.id, AuditKind.SIGNED_IN, target=browser)
    return cookie


async def _offer_sign_in(request: Request) -> Response:
    """Show the button that signs in. Opening a link spends nothing, since a chat app may fetch it."""
    return HTMLResponse(render("sign_in.html", _translator(request)))


async def _no_such_page(_: Request) -> Response:
    raise NotFound


async def _static(file: Path, _: Request) -> Response:
    return Response(await asyncio.to_thread(file.read_bytes), media_type=STATIC_TYPES[file.suffix])


def _event(html: str) -> str:
    return "".join(f"data: {line}\n" for line in re.split(r"\r\n|\r|\n", html)) + "\n"


def _translator(request: Request) -> Translator:
    """Return the translator into the browser's language, for a page that is shown to anyone."""
    return Translator(language_of(request.headers.get("accept-language")))


def _problem(t: Translator, reason: str, status: int) -> Response:
    return HTMLResponse(render("problem.html", t, reason=reason), status)
