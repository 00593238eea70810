"""Mail as its reader would see it, with the addresses of its links.

It serves a mailbox's mail, a mail inside another, and an .eml file.
Mail may arrive in GBK under another name, with raw or broken headers, or as HTML alone.
"""

import binascii
import mimetypes
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import getaddresses
from functools import lru_cache

from core import strikeout
from core.i18n import Refusal, clip, storable
from core.text_files import decode
from tools.formats import detect, html
from tools.formats.detect import DocumentPage, DocumentText, FileKind, Spans, capped_text, is_among

LONGEST = 200_000  # characters of a mail's text
DEEPEST = 5  # mails inside mails
_SHOWN_HEADERS = "From", "To", "Cc", "Date", "Subject"
_WORD = r"=\?[^?\s]+\?[bq]\?[^?]*\?="
_WORDS = rf"(?i){_WORD}(?:\s*{_WORD})*"


_ROBOT = r"(?i)(mailer-daemon|postmaster|.*no[-_.]?reply|do[-_.]?not[-_.]?reply|bounces?)([-+_.].*)?@"
_AUTO_SUBJECT = r"(?i)\W*(auto(matic)?[- ]?reply|out of (the )?office ?[:：]|(qq ?)?(自动回复|自動回覆))"


@dataclass(frozen=True)
class MailAttachment:
    name: str
    size: int


@dataclass(frozen=True)
class Mail:
    subject: str
    sender: str  # the name and the address
    author: str  # the address alone, like those below
    to: tuple[str, ...]
    cc: tuple[str, ...]
    reply_to: tuple[str, ...]
    lists: tuple[str, ...]  # where the mailing list that it came through takes posts
    thread: tuple[str, ...]  # Message-IDs, ending with its own
    automatic: bool  # an auto-reply, a bounce or bulk mail
    text: str
    attachments: tuple[MailAttachment, ...]


class _Raw(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        return _unfolded(value[:20_000])


@lru_cache(maxsize=32)
def _unfolded(raw_header: str) -> str:
    """Return a header as one line of text. It is cached, since the parser asks for a part's type again and again."""
    return re.sub(r"[\r\n]", "", _text(raw_header.encode("ascii", "surrogateescape")))


def parse(data: bytes) -> Mail:
    message = _message(data)
    name, author = next((pair for pair in getaddresses([message.get("From", "")]) if "@" in pair[1]), ("", ""))
    sender = f"{_header(name)} <{author}>".strip() if author else _header(message.get("From", ""))
    subject, ids = _header(message.get("Subject", "")), r"<[!-;=?-~]{1,250}>"
    own = re.findall(ids, message.get("Message-ID", ""))[:1]
    earlier = re.findall(ids, message.get("References") or message.get("In-Reply-To", "")) if own else []
    lists = re.findall(r"mailto:([^>?\s]+)", message.get("List-Post", "").lower())
    return Mail(
        subject=subject,
        sender=clip(sender, 200),
        author=author.lower(),
        to=_addresses(message, "To"),
        cc=_addresses(message, "Cc"),
        reply_to=_addresses(message, "Reply-To"),
        lists=(*lists, *_addresses(message, "X-BeenThere")),
        thread=(*earlier[:1], *earlier[1:][-18:], *own),
        automatic=_is_automatic(message, bool(lists))
        or bool(re.match(_ROBOT, author) or re.match(_AUTO_SUBJECT, subject)),
        text=_plain_body(message)[: LONGEST + 1],
        attachments=tuple(MailAttachment(name, len(content)) for name, content in _files(message)),
    )


def attachment(data: bytes, wanted: str) -> tuple[str, bytes]:
    """By its name, or its number in the list."""
    files, wanted = list(_files(_message(data))), wanted.strip()
    found = [file for file in files if file[0].casefold() == wanted.casefold()]
    found = found or [file for number, file in enumerate(files, 1) if str(number) == wanted]
    if len(found) != 1:
        # The names are a stranger's words, which a refusal would carry with no label.
        raise Refusal("Give the attachment's number, as read_mail lists it. That mail has {count}.", count=len(files))
    return found[0]


def read(data: bytes, name: str, spans: Spans, depth: int = 0) -> DocumentText:
    """Return a mail as a document. Its own text is the first page, and each attachment is a further one."""
    message = _message(data)
    files = list(_files(message))
    lines = [f"{header}: {_header(message[header])}" for header in _SHOWN_HEADERS if header in message]
    lines += [f"Attached: {file} ({len(content):,} bytes)" for file, content in files]
    text = _plain_body(message)

    def pages() -> Iterator[DocumentPage]:
        if is_among(1, spans):
            yield DocumentPage(1, "\n".join([*lines, "", text]).strip())
        for number, (file, content) in enumerate(files, 2):
            if is_among(number, spans):
                yield DocumentPage(number, _attached_text(file, content, depth + 1), file)

    return capped_text(FileKind.MAIL, pages(), 1 + len(files))


def _attached_text(name: str, data: bytes, depth: int) -> str:
    """Return an attachment's text, or say why it was not read."""
    if detect.is_picture(data):
        return "[picture, not read]"
    if depth > DEEPEST:
        return "[not read: it lies too deep in other mails]"
    try:
        if not detect.needs_parsing(data):
            return decode(data, name).text
        document = read(data, name, (), depth) if detect.is_mail(data) else detect.read(data, name, ())
    except Refusal as refusal:
        return f"[not read: {refusal}]"
    return "\n".join(f"{page.text}\n[scanned page, not read]" if page.unread else page.text for page in document.pages)


def _plain_body(message: Message) -> str:
    return storable(re.sub(r"\r\n?", "\n", _body(message)).strip())


def _message(data: bytes) -> Message:
    try:
        return message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=_Raw())
    except RecursionError:  # one such mail must not break every search of its folder
        return message_from_bytes(re.split(rb"\r?\n\r?\n", data, maxsplit=1)[0], policy=_Raw())


def _is_automatic(message: Message, takes_posts: bool) -> bool:
    precedence = message.get("Precedence", "").strip().lower()
    return (
        not message.get("Auto-Submitted", "no").strip().lower().startswith("no")
        or any(name in message for name in ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients"))
        or message.get("Return-Path", "").strip() == "<>"
        or message.get_content_type() == "multipart/report"
        or precedence in ("auto_reply", "junk")
        or (precedence in ("bulk", "list") and not takes_posts)
    )


def _addresses(message: Message, header: str) -> tuple[str, ...]:
    listed = [value.replace(";", ",").strip(", ") for value in message.get_all(header, [])]
    return tuple(address.lower() for _, address in getaddresses(listed) if "@" in address)


def _header(value: str) -> str:
    def decoded(words: re.Match[str]) -> str:
        try:  # a run is taken whole, since a character may be split between two words
            parts = decode_header(words[0])
        except HeaderParseError:
            return words[0]
        return "".join(part if isinstance(part, str) else _text(part, charset) for part, charset in parts)

    return clip(storable(re.sub(_WORDS, decoded, value)), 500)


def _text(data: bytes, charset: str | None = None) -> str:
    try:
        return decode(data, "", charset).text
    except Refusal:  # one odd part must not keep a mail from being listed
        return data.decode("utf-8", "replace")


def _parts(part: Message) -> list[Message]:
    inside = part.get_payload() if part.is_multipart() and part.get_content_maintype() == "multipart" else []
    return [each for each in inside if isinstance(each, Message)]


def _is_body(part: Message) -> bool:
    kind = part.get_content_type()
    is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")  # one that lost its boundary
    return is_text and part.get_content_disposition() != "attachment" and not part.get_filename()


def _body(part: Message) -> str:
    if parts := _parts(part):
        texts = [text for text in map(_body, parts) if text.strip()]
        if part.get_content_subtype() != "alternative":
            return "\n\n".join(texts)
        if texts and strikeout.MARK in texts[-1]:  # the plain form has those words as if they stood
            return texts[-1]
        # The plain form comes first, and is sometimes only a plea to look at the other.
        return next((text for text in texts if len(text) * 5 > len(texts[-1])), "")
    if not _is_body(part):
        return ""
    content = _content(part)
    text = _text(content[: LONGEST * 10], part.get_content_charset())
    if part.get_content_subtype() == "html":
        text = html.to_text(text)
    return f"{text}\n[The rest is left out.]" if len(content) > LONGEST * 10 else text


def _files(part: Message) -> Iterator[tuple[str, bytes]]:
    if parts := _parts(part):
        for each in parts:
            yield from _files(each)
    elif not _is_body(part):
        given = part.get_param("filename", header="Content-Disposition") or part.get_param("name") or ""
        name = _text(given[2].encode("latin-1", "replace"), given[0]) if isinstance(given, tuple) else given
        fallback = "attachment" + (mimetypes.guess_extension(part.get_content_type()) or ".txt")
        yield _header(name) or fallback, _content(part)


def _content(part: Message) -> bytes:
    if part.is_multipart():  # an enclosed mail, or a report
        inside = [each for each in part.get_payload() if isinstance(each, Message)]
        enclosed = b"".join(each.as_bytes(policy=Compat32(max_line_length=0)) for each in inside)
        is_encoded = "base64" in part.get("Content-Transfer-Encoding", "").lower()  # forbidden, but Outlook does it
        if is_encoded and b":" not in enclosed:
            with suppress(binascii.Error):
                return binascii.a2b_base64(enclosed)
        return enclosed
    if encoding := part.get("Content-Transfer-Encoding"):
        part.replace_header("Content-Transfer-Encoding", encoding.strip(' ;"'))
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""
