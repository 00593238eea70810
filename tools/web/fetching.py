"""Getting a page, and reading it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from core.apart import Apart
from core.texts import Refusal, Translator, clip
from tools import guarded
from tools.documents import reading
from tools.documents.formats import opening
from tools.spec import Context
from tools.web import parsing
from tools.web.parsing import Page

SECONDS = 30  # to get a page, and as long again to read it
_MARKUP = re.compile(rb"\W*<(!doctype html|html|head|body)", re.IGNORECASE)


def headers(t: Translator) -> dict[str, str]:
    return {
        "User-Agent": "Mozilla/5.0 (compatible; Nodbot)",
        "Accept": "text/html,*/*;q=0.8",
        "Accept-Language": f"{t.language},*;q=0.5",
    }


async def read(ctx: Context, url: httpx.URL) -> tuple[Page, httpx.URL]:
    """The page, and where it was found in the end."""
    settings = ctx.db.settings
    async with guarded.client(settings, max_mb=settings.limits.file_mb, seconds=SECONDS) as client:
        with explained(url):
            async with client.stream("GET", url, headers=headers(ctx.t)) as response:
                kind = response.headers.get("Content-Type", "").lower()
                if not response.is_success:
                    raise failure(response)
                if kind.startswith(("image/", "audio/", "video/")):
                    raise Refusal("That address leads to a picture, a sound or a video, and not to a page.")
                data = await response.aread()
    if opening.needs_parsing(data):
        return Page("", await reading.text_of(ctx, data, clip(str(url), 100))), response.url
    is_html = "html" in kind or bool(_MARKUP.match(data[:1000]))
    apart = Apart(ctx.person.scope, SECONDS)
    return await apart.call(parsing.page, data, response.charset_encoding, is_html, str(response.url)), response.url


def failure(response: httpx.Response) -> Refusal:
    status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}".strip()
    return Refusal("The site answered {status}.", status=status)


@contextmanager
def explained(url: httpx.URL) -> Iterator[None]:
    """In our own words, since an error's text can quote the server or a proxy's password."""
    own = url.host, url.raw_host.decode()
    try:
        yield
    except Refusal as refusal:
        # A refusal is not marked as outside text, so it must not name an address that a server chose.
        chosen = {name: "…" for name in ("host", "url") if refusal.values.get(name, url.host) not in own}
        raise Refusal(refusal.message, **refusal.values | chosen) from None
    except httpx.TimeoutException:
        raise Refusal("{host} did not answer in time.", host=url.host) from None
    except httpx.TooManyRedirects:
        raise Refusal("{host} redirects without end.", host=url.host) from None
    except httpx.ProxyError:
        raise Refusal("The proxy would not connect to {host}.", host=url.host) from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise Refusal("The certificate of {host} is not valid.", host=url.host) from None
        raise Refusal("{host} cannot be reached ({reason}).", host=url.host, reason=type(error).__name__) from None
