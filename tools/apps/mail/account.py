"""A person's mail accounts, and reading the words that connect one."""

import re
import unicodedata
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from pydantic import Field

from core import isolation
from core.i18n import Refusal, translatable
from core.people import Person
from core.settings import Settings
from tools import http
from tools.accounts import Attempt, Login, LoginField, Service
from tools.apps.mail import client, compose, providers

_LABEL = r"(?:^|(?<=[\s,;]))(?:e-?mail|address|(?:app )?password|imap|smtp|邮箱|账号|密码|授权码) ?:(?!//) *"
_SERVER = r"(?:(imaps?|smtps?)://)?([\w-]+(?:\.[\w-]+)+|localhost|\[[\da-f:]+\])(?::(\d{1,5}))?"
_TLS_PORTS = {"imap": (993,), "smtp": (465, 994)}


class MailAccount(Login):
    user: str
    password: str = Field(repr=False)
    imap: str  # imaps://host:port for implicit TLS, or imap://host:port for STARTTLS
    smtp: str  # likewise

    @property
    def tag(self) -> str:
        """Stands for the account in a mail's id."""
        return sha256(self.name.encode()).hexdigest()[:4]

    async def server(self, url: str, settings: Settings, person: Person) -> "client.MailServer":
        parts, trusted = urlsplit(url), person.is_owner
        assert parts.hostname and parts.port
        found = await http.resolve(settings, parts.hostname, parts.port, trusted=trusted, tls=True)
        on_loopback = all(ip_address(address).is_loopback for address in found)
        implicit_tls = parts.scheme.endswith("s")
        return client.MailServer(
            parts.hostname, tuple(found), parts.port, implicit_tls, on_loopback, self.user, self.password
        )


def read(words: str) -> MailAccount:
    """ADDRESS PASSWORD, then a provider's name or two servers where the address does not tell, then user=NAME."""
    text = re.sub(_LABEL, "", unicodedata.normalize("NFKC", words[:1000]), flags=re.IGNORECASE).strip()
    if not (match := re.fullmatch(r"<?([^\s,;<>]+@[\w.-]+)>?[\s,;:、]+(\S.*)", text, re.DOTALL)):
        raise Refusal("Send the mail address and then its app password.")
    address, rest = compose.recipients(match[1])[0].lower(), match[2].split()
    user = rest.pop()[5:] if len(rest) > 1 and rest[-1].lower().startswith("user=") else address
    if len(rest) > 2 and all(re.fullmatch(_SERVER, each.lower().rstrip(",;")) for each in rest[-2:]):
        smtp, imap = _url(rest.pop(), "smtp"), _url(rest.pop(), "imap")
    else:
        is_named = len(rest) > 1 and (providers.named(rest[-1]) or rest[-1].lower() in providers.NEED_OAUTH)
        provider = _provider(rest.pop().lower() if is_named else address.rpartition("@")[2])
        imap, smtp = provider.imap, provider.smtp
    # Google shows an app password as four groups of four.
    password = ("" if [len(group) for group in rest] == [4] * 4 else " ").join(rest)
    if not re.fullmatch("[ -~]+", password) or not re.fullmatch("[!-~]+", user):
        raise Refusal("A mail password or user name can hold only Latin letters, digits and signs.")
    return MailAccount(name=address, user=user, password=password, imap=imap, smtp=smtp)


def _provider(name: str) -> "providers.MailProvider":
    if name in providers.NEED_OAUTH:
        raise Refusal(
            "Outlook and Microsoft 365 take no password, only OAuth. Send /connect microsoft mail to sign in."
        )
    if not (provider := providers.named(name)):
        raise Refusal(
            "I do not know that address's servers. After the password, add the provider (feishu, exmail, aliyun, "
            "netease, gmail, fastmail) or the IMAP and the SMTP server."
        )
    return provider


def _url(word: str, protocol: str) -> str:
    match = re.fullmatch(_SERVER, word.lower().rstrip(",;"))
    assert match
    scheme, host, given = match.groups("")
    port = int(given or ({"imap": 143, "smtp": 587}[protocol] if scheme == protocol else _TLS_PORTS[protocol][0]))
    if not 0 < port < 65536 or not (scheme or protocol).startswith(protocol):
        raise Refusal("Give the IMAP server and then the SMTP server, like imap.example.com:993 smtp.example.com:465.")
    return f"{scheme or protocol + 's' * (port in _TLS_PORTS[protocol])}://{host}:{port}"


async def _connect(attempt: Attempt) -> MailAccount:
    account, person = read(attempt.words), attempt.person
    incoming, outgoing = [
        await account.server(url, attempt.db.settings, person) for url in (account.imap, account.smtp)
    ]
    try:
        await isolation.Isolated(person.scope, 45).run(client.check, incoming, outgoing)
    except Refusal as refusal:
        if provider := providers.serving(account.imap):
            raise Refusal(
                "{reason}\n{hint}", reason=refusal.told(person.t), hint=person.t.known(provider.hint)
            ) from None
        raise
    return account


GUIDE = translatable(
    "Send your mail address and its app password (QQ, 163 and 126 call it an authorisation code), not the password "
    "that you sign in with. For an address at your own domain, add the provider (feishu, exmail, aliyun, netease, "
    "gmail, fastmail) or the IMAP and the SMTP server."
)
SERVICE = Service(
    "mail",
    translatable("Mail"),
    GUIDE,
    MailAccount,
    _connect,
    fields=(
        LoginField(translatable("Mail address")),
        LoginField(translatable("App password"), secret=True),
        LoginField(translatable("Provider or servers"), optional=True),
    ),
)
