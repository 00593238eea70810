"""The mail app: a person's own accounts, and how their mail is shown to a model."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from core import dates
from core.clock import now, stamp
from core.i18n import Refusal, clip, translatable
from core.labels import Label
from core.people import Person
from tools.accounts import Login
from tools.api import App, Context, Effect, Preview, Result, tool
from tools.apps.mail import mailbox, mailboxes, send
from tools.apps.mail.account import SERVICE
from tools.formats import extract
from tools.formats import mail as mail_format
from tools.oauth.google import GOOGLE
from tools.oauth.microsoft import MICROSOFT
from tools.storage import access, previews

MAIL = translatable("mail")
Id = Annotated[str, "its id from search_mail"]
Paths = Annotated[str, "paths of the person's files, one a line"]
Addresses = Annotated[str, "addresses, with commas"]
Sender = Annotated[str, "the person's own address, if they have several"]
_CUE = r"(?<![a-z])(e-?|g)?mail|inbox|邮件|邮箱|收件箱"


def list_text(person: Person, found: Sequence["mailbox.Found"]) -> str:
    t, mails = person.t, [stored for each in found for stored in each.mails]
    mails.sort(key=_order)
    lines = [_entry(person, stored) for stored in mails[::-1][: mailbox.SHOWN]]
    if len(mails) > mailbox.SHOWN:
        lines.append(t("These are the newest {count}. Narrow the search for others.", count=mailbox.SHOWN))
    lines.append(t("Open one with read_mail.") if mails else t("No mail matches."))
    if any(each.partial for each in found):
        lines.append(t("Only the newest mail was searched. For older mail, give a time or a folder."))
    names = dict.fromkeys(name for each in found for name in each.folders)
    return "\n".join([*lines, t("Folders: {names}", names=clip(", ".join(names), 300))])


def _order(stored: "mailbox.Stored") -> tuple[float, str]:
    """Sort by arrival, and within a second by number."""
    return stored.received.timestamp() if stored.received else 0, str(stored.reference.uid).zfill(10)


def mail_text(person: Person, stored: "mailbox.Stored") -> str:
    t, mail = person.t, stored.mail
    lines = [
        f"id: {stored.reference} | {_when(person, stored)}",
        t("From: {address}", address=mail.sender),
        t("To: {addresses}", addresses=clip(", ".join(mail.to), 1000)),
        t("Cc: {addresses}", addresses=clip(", ".join(mail.cc), 1000)) if mail.cc else "",
        t("Subject: {subject}", subject=mail.subject),
    ]
    for number, file in enumerate(mail.attachments[:100] if stored.whole else (), 1):
        lines.append(t("Attached: {name} ({size} bytes)", name=f"{number}. {file.name}", size=f"{file.size:,}"))
    if not stored.whole:
        lines.append(t("That mail is over {limit} MB. Open it in a mail app.", limit=mailbox.LARGEST_MB))
    elif mail.attachments:
        lines.append(t("[Give read_mail or save_attachment an attachment's number.]"))
    lines.append(t("[An automatic mail.]") if mail.automatic else t("[reply_mail answers it.]"))
    rest = t("\n[The rest is left out.]") if len(mail.text) > mail_format.LONGEST else ""
    return "\n".join(filter(None, lines)) + f"\n\n{mail.text}{rest}"


def _entry(person: Person, stored: "mailbox.Stored") -> str:
    mail, unread = stored.mail, person.t("unread") if stored.unread else ""
    files = "📎 " + clip(", ".join(each.name for each in mail.attachments), 100) if mail.attachments else ""
    sent_to = "→ " + clip(", ".join(mail.to), 80) if stored.reference.folder.upper() != "INBOX" else ""
    parts = (
        f"id: {stored.reference}",
        _when(person, stored),
        unread,
        mail.sender,
        sent_to,
        clip(mail.subject, 120),
        files,
    )
    return " | ".join(filter(None, parts)) + f"\n  {clip(mail.text, 140)}"


def _when(person: Person, stored: "mailbox.Stored") -> str:
    return stamp(stored.received, person.tz) if stored.received else ""


@tool(
    effect=Effect.READ,
    title=translatable("Search mail"),
    target="words",
    any_target=True,
    data=MAIL,
    cue=_CUE,
    seconds=200,
    everyday=True,
    keywords="check messages 邮箱 收件箱 查收",
)
async def search_mail(
    ctx: Context,
    words: str = "",
    sender: Annotated[str, "a name or an address"] = "",
    when: Annotated[str, "like last week, 2026-03 or since 2026-03-01"] = "",
    unread: bool = False,
    folder: Annotated[str, "inbox, sent, all or a folder's name"] = "",
    account: Sender = "",
) -> Result:
    """Search the person's email, or with no arguments list the newest in the inbox."""
    if len(words) + len(sender) + len(when) + len(folder) > 500:
        raise Refusal("That search is too long. Give a few words.")
    asked = tuple(re.findall(r'[^\s"“”,，、]+', words))
    period = dates.period(when, ctx.asked_at, ctx.person.tz) if when.strip() else None
    query = mailbox.MailQuery(asked, re.sub('[<>"]', " ", sender), period, unread, folder)
    failures: list[Refusal] = []
    accounts = [await mailboxes.named(ctx, account)] if account else await mailboxes.every(ctx)

    async def search(each: mailboxes.Mailbox) -> mailbox.Found | None:
        try:
            return await each.search(query)
        except Refusal as refusal:
            failures.append(Refusal("{account}: {reason}", account=each.name, reason=refusal.told(ctx.t)))
            return None

    if not (found := [each for each in await asyncio.gather(*map(search, accounts)) if each]):
        raise failures[0]
    lines = [f"⚠️ {failure.told(ctx.t)}" for failure in failures]
    lines += [f"{each.tag}/… = {each.name}" for each in accounts if len(accounts) > 1]
    return Result("\n".join([*lines, list_text(ctx.person, found)]), outside=True)


async def _attachment(ctx: Context, mail: str, wanted: str) -> tuple[str, bytes]:
    account = await mailboxes.holding(ctx, mail)
    return await account.attachment(mail, wanted)


async def _preview_read(ctx: Context, mail: str, attachment: str) -> Preview:
    """Name the mail by its subject and sender. Only a group's request is worth that second fetch."""
    detail = ctx.t("Attachment {number}", number=attachment) if attachment else ""
    if not ctx.place.group:
        return Preview(mail, detail)
    account = await mailboxes.holding(ctx, mail)
    stored = await account.read(mail)
    name = f"{clip(stored.mail.subject, 120)} ({clip(stored.mail.sender, 120)})"
    return Preview(mail, detail, private=True, target_name=name)


@tool(
    effect=Effect.READ,
    title=translatable("Read a mail"),
    preview=_preview_read,
    target="mail",
    any_target=True,
    data=MAIL,
    seconds=300,
    everyday=True,
)
async def read_mail(ctx: Context, mail: Id, attachment: Annotated[str, "its number, to read that"] = "") -> Result:
    """Read an email, or one of its attachments. It stays unread."""
    if attachment:
        name, data = await _attachment(ctx, mail, attachment)
        # A refusal has no label, so of a name that a stranger chose it may show only the ending.
        ending = "".join(re.findall(r"\.\w{1,8}$", name, re.ASCII))
        label = Label(ctx.label.scope, outside=True)
        result = await extract.result_of(ctx, data, f"attachment{ending}", label, ocr=False)
        return replace(result, text=f"{name}\n{result.text}")
    account = await mailboxes.holding(ctx, mail)
    stored = await account.read(mail)
    return Result(mail_text(ctx.person, stored), outside=True)


@access.naming_audience
async def _preview_save(ctx: Context, mail: str, attachment: str, path: str) -> Preview:
    await access.check_blocks(ctx, access.CONTENTS)
    folder, (name, data) = await access.folder_of(ctx, path), await _attachment(ctx, mail, attachment)
    plan = await asyncio.to_thread(previews.writing, folder, path, data)
    if plan.old is not None:
        raise Refusal("{path} exists already. Choose another name, or delete it first.", path=path)
    detail = ctx.t("Attached: {name} ({size} bytes)", name=name, size=f"{len(data):,}")
    return Preview(
        folder.name(plan.path),
        detail,
        area=folder.area(plan.path),
        private=True,
        leaves=folder.is_shared,
        only_adds=True,
    )


@tool(
    effect=Effect.WRITE,
    title=translatable("Save a mail's attachment"),
    target="path",
    data=MAIL,
    preview=_preview_save,
    happened=access.happened,
    undo=access.undo,
    seconds=120,
    keywords="keep download 附件 保存 下载",
)
async def save_attachment(
    ctx: Context, mail: Id, attachment: Annotated[str, "its number"], path: Annotated[str, "a new file's name"]
) -> str:
    """Save an email's attachment in the person's files."""
    _, data = await _attachment(ctx, mail, attachment)
    return ctx.t("Saved {path}.", path=await access.save(ctx, path, data, Label(ctx.label.scope, outside=True)))


async def _preview_draft(ctx: Context, **arguments: Any) -> Preview:
    account, letter = await send.write(ctx, **arguments)
    return replace(await send.preview(ctx, letter), area=account.name, only_adds=True)


@tool(
    effect=Effect.WRITE,
    title=translatable("Save a mail as a draft"),
    target="to",
    data=MAIL,
    preview=_preview_draft,
    repeatable=True,
    cue=rf"(?s)^(?=.*(draft|草稿|起草))(?=.*({_CUE}|reply|回复))",
    seconds=200,
    keywords="prepare unsent 草稿 起草",
)
async def draft_mail(
    ctx: Context,
    body: str,
    to: Addresses = "",
    subject: str = "",
    cc: Addresses = "",
    attachments: Paths = "",
    mail: Annotated[str, "the id of an email that this answers"] = "",
    account: Sender = "",
) -> str:
    """Save an email in the person's Drafts folder, without sending it."""
    writer, letter = await send.write(
        ctx, body, to=to, subject=subject, cc=cc, attachments=attachments, mail=mail, account=account
    )
    try:
        await writer.save_draft(letter, now().astimezone(ctx.person.tz))
    except Refusal as refusal:
        raise Refusal("The draft may not have been saved. {reason}", reason=refusal.told(ctx.t)) from None
    return ctx.t("Saved in the drafts of {account}. It was not sent.", account=writer.name)


async def _preview_send(ctx: Context, **arguments: Any) -> Preview:
    account, letter = await send.write(ctx, **arguments)
    if not letter.everyone:
        raise Refusal("A mail needs a recipient.")
    await account.check(letter)
    return await send.preview(ctx, letter)


async def _was_sent(ctx: Context, **arguments: Any) -> bool:
    return await send.was_sent(ctx, **arguments)


_send_tool = partial(tool, data=MAIL, sends_out=True, preview=_preview_send, happened=_was_sent, seconds=450)


@_send_tool(
    effect=Effect.IRREVERSIBLE,
    title=translatable("Send a mail"),
    target="to",
    cue=_CUE,
    everyday=True,
    keywords="write compose 写信 发信",
)
async def send_mail(
    ctx: Context,
    to: Addresses,
    subject: str,
    body: str,
    cc: Addresses = "",
    bcc: Addresses = "",
    attachments: Paths = "",
    account: Sender = "",
) -> Result:
    """Send a new email. If you do not know an address, find it with search_mail or ask."""
    written = send.write(ctx, body, to=to, subject=subject, cc=cc, bcc=bcc, attachments=attachments, account=account)
    return await send.send(ctx, *await written)


@_send_tool(
    effect=Effect.IRREVERSIBLE,
    title=translatable("Reply to a mail"),
    target="mail",
    everyday=True,
    keywords="answer respond 回信",
)
async def reply_mail(ctx: Context, mail: Id, body: str, everyone: bool = False, attachments: Paths = "") -> Result:
    """Reply to an email: to its sender, or with everyone to all who got it."""
    written = send.write(ctx, body, mail=mail, everyone=everyone, attachments=attachments)
    return await send.send(ctx, *await written)


async def _read_account(ctx: Context, login: Login) -> bool:
    """List the newest mail of one account."""
    for account in await mailboxes.every(ctx):
        if account.name == login.name:
            await account.search(mailbox.MailQuery())
            return True
    return False


APP = App(
    "mail",
    translatable("Mail"),
    [search_mail, read_mail, save_attachment, draft_mail, send_mail, reply_mail],
    entities=[MAIL, translatable("attachments"), translatable("drafts")],
    needs=[SERVICE, GOOGLE.service, MICROSOFT.service],
    online=True,
    read_account=_read_account,
)
