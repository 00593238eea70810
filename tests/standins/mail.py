"""Real mail servers on loopback: pymap or Dovecot for IMAP, and aiosmtpd for SMTP.

Import the `office` fixture, and `await office.connect(chat)`. The servers have a thread of their own, so their
methods can be called from any test.
"""

import asyncio
import getpass
import os
import re
import shutil
import ssl
import subprocess
import tempfile
import threading
import time
from argparse import Namespace
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from itertools import count
from pathlib import Path

import pytest
import trustme
from aiosmtpd.smtp import SMTP, AuthResult
from imapclient import IMAPClient
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, DictBackend, Login
from pymap.imap import IMAPServer
from pysasl import SASLAuth
from pysasl.hashing import Cleartext

from core.people import Person
from tests.ports import free_port
from tests.standins.telegram import ALICE
from tools.accounts import Attempt
from tools.apps.mail.account import SERVICE
from tools.apps.mail.client import MailServer

ME, LI, PASSWORD = "alice@example.com", "li@example.org", "tr0ub4dor-code"
HOST = "127.0.0.1"
_numbers = count(1)


def mail(subject="Hello", body="How are you?", sender=f"Li Wei <{LI}>", files=None, **headers):
    message = EmailMessage(policy.SMTP)
    usual = {"From": sender, "To": ME, "Subject": subject, "Message_ID": f"<{next(_numbers)}@example.org>"}
    for name, value in (usual | headers).items():
        message[name.replace("_", "-")] = value
    message.set_content(body)
    for name, data in (files or {}).items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message.as_bytes()


@dataclass(frozen=True)
class Posted:
    recipients: list[str]
    data: bytes

    @property
    def message(self):
        return message_from_bytes(self.data, policy=policy.default)

    @property
    def body(self):
        return self.message.get_body().get_content()

    @property
    def files(self):
        return {part.get_filename(): part.get_payload(decode=True) for part in self.message.iter_attachments()}


class _ImapConfig(Config):
    """For each connection, pymap's own looks up this machine's name and reads every package's entry points."""

    greeting = b"Server ready"
    tls_auth = SASLAuth.defaults()


class Office:
    """One account's two servers. Each listens in three ways: "tls", "starttls" and "plain"."""

    def __init__(self, tls, address=ME):
        self.address, self.tls = address, tls
        self.sent: list[Posted] = []
        self.logins = 0  # times that a password arrived, other than the test's own
        self.demands_id = False  # as NetEase does
        self.search = ""  # its answer to any words: "everything" (QQ), "nothing" (163) or "error" (Exchange)
        self.listing = b""  # if set, the numbers with which it answers a search for all mail
        self.unknown: set[str] = set()  # recipients that it refuses
        self.size_limit = 2**26
        self.files_sent = False  # it puts a copy in Sent itself
        self.after_data = "250 OK"  # an answer; or it takes the mail and then does "drop" or "hang"
        self.ports = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._listeners = []

    def __enter__(self):
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def words(self, way="plain", password=PASSWORD):
        """What a person would send to /connect."""
        s = "s" * (way == "tls")
        imap, smtp = (f"{protocol}{s}://{HOST}:{self.ports[protocol, way]}" for protocol in ("imap", "smtp"))
        return f"{self.address} {password} {imap} {smtp}"

    def server(self, protocol="imap", way="plain"):
        return MailServer(HOST, (HOST,), self.ports[protocol, way], way == "tls", True, self.address, PASSWORD)

    async def connect(self, chat, user=ALICE, way="plain", password=PASSWORD):
        [(person_id,)] = chat.sql("SELECT person_id FROM account WHERE address = ?", str(user))
        db = chat.bot.db
        person = await db.run(lambda tx: tx.fetch(Person, person_id))
        account = await SERVICE.connect(Attempt(db, person, self.words(way, password), None))
        await db.run(SERVICE.add, person_id, account)

    @contextmanager
    def client(self):
        with IMAPClient(HOST, self.ports["imap", "own"], ssl=False, timeout=20) as client:
            client.login(self.address, PASSWORD)
            yield client

    def deliver(self, *mails, folder="INBOX", at=None, seen=False):
        with self.client() as client:
            if not client.folder_exists(folder):
                client.create_folder(folder)
            for data in mails:
                client.append(folder, data, ["\\Seen"] * seen, at)

    def held(self, folder="INBOX", which="ALL"):
        with self.client() as client:
            if not client.folder_exists(folder):
                return []
            client.select_folder(folder, readonly=True)
            found = client.fetch(client.search(which), ["BODY.PEEK[]"])
            return [Posted([], item[b"BODY[]"]) for item in found.values()]

    async def _listen(self):
        shared = {"host": HOST, "port": 0, "ssl_context": self.tls, "hash_context": Cleartext()}
        shared |= {"demo_data": False, "demo_user": self.address, "demo_password": PASSWORD}
        config, with_tls = (
            _ImapConfig(Namespace(proxy_protocol=None), tls_enabled=on, **shared) for on in (False, True)
        )
        login = Login(config)
        await DictBackend._add_demo_user(config, login)
        for way in "tls", "starttls", "plain", "own":
            server, tls = IMAPServer(login, with_tls if way == "starttls" else config), way == "tls" and self.tls

            async def serve(reader, writer, server=server, way=way):
                with suppress(OSError, asyncio.CancelledError):
                    quirky = reader if way == "own" else _Quirks(self, reader, writer)
                    await server(quirky, writer, SocketInfoLocal(writer))

            self._note("imap", way, await asyncio.start_server(serve, HOST, 0, ssl=tls or None))
            self._note("smtp", way, await self._loop.create_server(self._smtp(way), HOST, 0, ssl=tls or None))

    def _note(self, protocol, way, listener):
        self._listeners.append(listener)
        self.ports[protocol, way] = listener.sockets[0].getsockname()[1]

    async def _stop(self):
        for listener in self._listeners:
            listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    def _smtp(self, way):
        return lambda: SMTP(
            self,
            hostname="mail.example.com",
            data_size_limit=self.size_limit,
            tls_context=self.tls if way == "starttls" else None,
            auth_require_tls=way == "starttls",
            authenticator=self._authenticate,
            loop=self._loop,
        )

    def _authenticate(self, server, session, envelope, mechanism, given):
        self.logins += 1
        return AuthResult(success=given == (self.address.encode(), PASSWORD.encode()), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not session.authenticated or address in self.unknown:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.after_data[0] in "45":
            return self.after_data
        if self.files_sent:
            await asyncio.to_thread(self.deliver, envelope.content, folder="Sent")
        self.sent.append(Posted(envelope.rcpt_tos, envelope.content))
        if self.after_data == "drop":
            server.transport.abort()
        elif self.after_data == "hang":
            await asyncio.Event().wait()
        return self.after_data


class _Quirks:
    """Stands between the socket and the IMAP server, and misbehaves as providers do."""

    def __init__(self, office, reader, writer):
        self._office, self._reader, self._writer, self._named = office, reader, writer, False
        self.readexactly = reader.readexactly

    async def readline(self):
        line, office = await self._reader.readline(), self._office
        tag, _, command = line.partition(b" ")
        self._named |= command.startswith(b"ID (")
        office.logins += command.startswith(b"LOGIN")
        if office.demands_id and not self._named and command.startswith((b"SELECT", b"EXAMINE")):
            return await self._answer(tag + b" NO SELECT Unsafe Login")
        if office.listing and command.strip() == b"UID SEARCH ALL":
            return await self._answer(b"* SEARCH " + office.listing + b"\r\n" + tag + b" OK done")
        if not office.search or not re.match(rb"UID SEARCH .*(TEXT|FROM)", command):
            return line
        while literal := re.search(rb"\{(\d+)\+\}\r\n$", line):
            await self._reader.readexactly(int(literal[1]))
            line = await self._reader.readline()
        if office.search == "everything":
            return tag + b" UID SEARCH ALL\r\n"
        nothing = b"* SEARCH\r\n" + tag + b" OK done"
        return await self._answer(nothing if office.search == "nothing" else tag + b" NO [BADCHARSET (US-ASCII)] no")

    async def _answer(self, answer):
        self._writer.write(answer + b"\r\n")
        return await self.readline()


@pytest.fixture
def certified(tmp_path, monkeypatch):
    """A server's TLS context, from an authority that the program trusts."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(HOST).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return context


@pytest.fixture
def office(certified):
    with Office(certified) as servers:
        yield servers


_DOVECOT = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
listen = 127.0.0.1
protocols = imap
ssl = no
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_location = maildir:{root}/mail/box
mail_fsync = never
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/mail
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
namespace inbox {{
  inbox = yes
  mailbox Gesendet {{
    auto = create
    special_use = \\Sent
  }}
}}
"""


@pytest.fixture
def dovecot(office):
    """The office, with Dovecot as its plain IMAP server. Its folder for sent mail is Gesendet."""
    program = shutil.which("dovecot", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if not program or not subprocess.check_output([program, "--version"]).startswith(b"2.3"):
        pytest.skip("Dovecot 2.3 is not installed (Debian's dovecot-imapd)")
    import grp
    import pwd

    user = pwd.getpwnam(getpass.getuser() if os.getuid() else "nobody")
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:  # pytest's own is closed to other users, and too long for a socket
        root, group = Path(folder), grp.getgrgid(user.pw_gid).gr_name
        root.chmod(0o755)
        (root / "mail").mkdir()
        os.chown(root / "mail", user.pw_uid, user.pw_gid)
        settings = _DOVECOT.format(root=root, user=user.pw_name, group=group, password=PASSWORD, port=port)
        (root / "conf").write_text(settings)
        with subprocess.Popen([program, "-F", "-c", root / "conf"]) as process:
            try:
                while not (root / "run" / "master.pid").exists():
                    assert process.poll() is None
                    time.sleep(0.02)
                office.ports["imap", "plain"] = office.ports["imap", "own"] = port
                yield office
            finally:
                process.terminate()
