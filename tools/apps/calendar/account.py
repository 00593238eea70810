"""Connecting a CalDAV account or an ICS feed: reading what the person sent, trying it, and what is kept of it."""

import hashlib
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address

import httpx
from pydantic import Field

from core import isolation
from core.i18n import Refusal, clip, translatable
from core.people import Person
from core.settings import Settings
from tools import http
from tools.accounts import Attempt, Login, LoginField, Service
from tools.apps.calendar import dav, ical_read

GUIDE = translatable(
    "Send the provider (iCloud, Fastmail, DingTalk, WeCom, QQ), the user name and an app password. "
    "For Nextcloud or another CalDAV server, give its address in place of the provider.\n"
    "For Google or Outlook, sign in below. For a feed, which is read-only, send only its secret ICS address.\n"
    "For Feishu, use /connect feishu."
)


class CalendarLogin(Login):
    feed: str = Field(default="", repr=False)  # whoever has its address can read the calendar
    server: str = ""
    user: str = ""
    password: str = Field(default="", repr=False)
    home: str = ""  # the collection of its calendars
    addresses: tuple[str, ...] = ()  # the person's own, as events name them
    invites: bool = False


async def _connect(attempt: Attempt) -> CalendarLogin:
    # on use, so that a start does not pay for it

    return await connect(attempt)


SERVICE = Service(
    "calendar",
    translatable("Calendar"),
    GUIDE,
    CalendarLogin,
    _connect,
    fields=(
        LoginField(translatable("Provider, server or feed")),
        LoginField(translatable("User name"), optional=True),
        LoginField(translatable("App password"), secret=True, optional=True),
    ),
)


@dataclass(frozen=True)
class CalendarPreset:
    server: str
    names: str  # a pattern for what people call it
    users: str = "(?!)"  # a pattern for the user names that give it away


PRESETS = (
    CalendarPreset("https://caldav.icloud.com/", "icloud|apple|苹果", r".*@(icloud|me|mac)\.com"),
    CalendarPreset("https://caldav.fastmail.com/dav/", "fastmail", r".*@fastmail\.(com|fm)"),
    CalendarPreset("https://calendar.dingtalk.com/dav/", "dingtalk|钉钉", r"u_\w+"),
    CalendarPreset("https://caldav.wecom.work/calendar/", "wecom|企业微信|企微"),
    CalendarPreset("https://dav.qq.com/calendar/", "qq|qq邮箱", r".*@(vip\.qq|qq|foxmail)\.com"),
)
_FEED_ONLY = r"google|gmail|谷歌|outlook|hotmail|microsoft|.*@(gmail|googlemail|outlook|hotmail|live)\.com"
_LABEL = (
    r"(?i)(?<!\S)(?:user(?: ?name)?|account|password|server|url|用户名|账号|帐号|密码|授权码|服务器(?:地址)?|地址) ?: *"
)
_BROWSER = (
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/146.0.0.0 Safari/537.36"
)
_HOST = r"(?i)[\w-]+(\.[\w-]+)+(:\d+)?(/\S*)?"


@dataclass(frozen=True)
class Said:
    """With no user, the address is a feed's."""

    address: str = field(repr=False)
    user: str = ""
    password: str = field(default="", repr=False)


def read_account(words: str) -> Said:
    parts = re.sub(_LABEL, "", unicodedata.normalize("NFKC", words)).split()
    link = next((each for each in parts if re.match("(?i)<?(https?|webcals?)://", each)), "")
    if link and (len(parts) <= 2 or re.search(r"(?i)^<?webcal|\.ics\b", link)):
        if len(parts) == 2 and not re.search(rf"(?i)^<?webcal|\.ics\b|^({_FEED_ONLY})$", f"{link}\n{parts[0]}", re.M):
            raise _incomplete()
        return Said(_checked(re.sub("(?i)^webcals?", "https", link.strip("<>"))))
    if is_nextcloud := bool(parts) and parts[0].casefold() == "nextcloud":
        del parts[0]
    if not parts:
        raise _incomplete()
    if not link and re.fullmatch(_FEED_ONLY, parts[0].casefold()):
        raise Refusal(
            "Google and Outlook take no password for calendars. Sign in with /connect google or /connect microsoft, "
            "or send the calendar's ICS address, which is read-only. "
            "Google: Settings, the calendar, Secret address in iCal format. "
            "Outlook: Settings, Calendar, Shared calendars, Publish a calendar."
        )
    server, is_preset = _server(parts, link)
    if len(parts) < 2:
        raise _incomplete()
    if is_nextcloud and "remote.php" not in server:
        server = server.rstrip("/") + "/remote.php/dav/"
    # These providers show an app password in groups, and none has a space in it.
    return Said(_for_a_password(_checked(server)), parts[0], ("" if is_preset else " ").join(parts[1:]))


def _server(parts: list[str], link: str) -> tuple[str, bool]:
    """Takes the words that name the server out of `parts`."""
    for preset in PRESETS:
        host = re.escape(httpx.URL(preset.server).host)
        named = [parts[0]] if re.fullmatch(preset.names, parts[0].casefold()) else []
        if named := named + [each for each in parts if re.fullmatch(f"(?i)(https://)?{host}/?", each)]:
            parts[:] = [each for each in parts if each not in (*named, link)]
            return (link if link and link not in named else preset.server), True
    if link or (len(parts) > 2 and re.fullmatch(_HOST, parts[0])):
        typed = parts.pop(parts.index(link or parts[0]))
        return typed.strip("<>") if link else f"https://{typed}", False
    for preset in PRESETS:
        if re.fullmatch(preset.users, parts[0].casefold()):
            return preset.server, True
    raise _incomplete()


def _checked(address: str) -> str:
    with suppress(httpx.InvalidURL, ValueError):
        if (url := httpx.URL(address)).host and not url.userinfo and (url.port or 0) < 65536:
            return address
    raise Refusal("That is not a web address, or it has a password in it.")


def _for_a_password(address: str) -> str:
    url = httpx.URL(address)
    is_public = http.is_public_name(url.host)
    with suppress(ValueError):
        is_public = http.is_public(ip_address(url.host))
    if url.scheme == "http" and is_public:
        raise Refusal("A password must not cross the internet unencrypted. Use the server's https address.")
    return address


def _incomplete() -> Refusal:
    return Refusal("Send the provider or the server's address, the user name and the password; or only an ICS address.")


def client(settings: Settings, person: Person) -> httpx.AsyncClient:
    return http.client(settings, trusted=person.is_owner, seconds=20)


def isolated(person: Person) -> "isolation.Isolated":
    return isolation.Isolated(person.scope, seconds=30, memory_mb=512)


async def download(http: httpx.AsyncClient, feed: str) -> bytes:
    """Return a feed's bytes. Some servers, Microsoft 365 among them, give one only to what calls itself a browser."""
    try:
        response = await http.get(feed)
        if response.is_error and response.status_code != 429:
            response = await http.get(feed, headers={"User-Agent": _BROWSER})
    except httpx.HTTPError as error:
        raise dav.unreachable(error) from None
    if response.status_code in (401, 403, 404, 410):
        raise Refusal("No feed is at that address. If it was reset, send /connect calendar with the new one.")
    if not response.is_success:
        raise dav.refused(response)
    return response.content


async def connect(attempt: Attempt) -> CalendarLogin:
    said = read_account(attempt.words)
    host = httpx.URL(said.address).host
    async with client(attempt.db.settings, attempt.person) as http:
        if not said.user:
            name = await isolated(attempt.person).run(ical_read.name_of, await download(http, said.address))
            mark_of_feed = hashlib.sha256(said.address.encode()).hexdigest()[:4]  # two feeds may share a name
            return CalendarLogin(name=f"{name or host} {mark_of_feed}", feed=said.address)
        remote = dav.Dav(http, said.address, dav.PasswordAuth(said.user, said.password))
        principal = await _principal(remote)
    own = [(each.text or "").strip().casefold() for each in principal.all("c:calendar-user-address-set/d:href")]
    own = [each.removeprefix("mailto:") for each in own if each.startswith("mailto:")]
    return CalendarLogin(
        name=clip(said.user if said.user.endswith(f"@{host}") else f"{said.user} · {host}", 100),
        server=said.address,
        user=said.user,
        password=said.password,
        home=principal.link("c:calendar-home-set"),
        addresses=tuple(dict.fromkeys(own + [said.user.casefold()] * ("@" in said.user))),
        invites=bool(principal.link("c:schedule-outbox-URL")),
    )


async def _principal(remote: "dav.Dav") -> "dav.Resource":
    """Tries the address as it was given, and then the one where servers announce CalDAV (RFC 6764)."""
    wanted = "d:current-user-principal c:calendar-home-set c:calendar-user-address-set c:schedule-outbox-URL"
    failure = None
    for start in remote.server, str(httpx.URL(remote.server).join("/.well-known/caldav")):
        try:
            found = await remote.properties(start, wanted)
            if found and (principal := found[0].link("d:current-user-principal")):
                found = await remote.properties(principal, wanted) + found
            if homed := [each for each in found if each.link("c:calendar-home-set")]:
                return homed[0]
        except dav.WrongPassword:
            raise Refusal("The server refused that name or password. Most providers need an app password.") from None
        except Refusal as refusal:
            failure = failure or refusal
    raise failure or Refusal("That server does not answer in CalDAV.")
