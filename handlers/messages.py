"""A message for the agent, an edit of one, and the files that come with it, which are saved in the sender's folder."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass

from agent import intake, turns
from agent.intake import UserMessage
from agent.turns import Medium, Turn, TurnState
from confirmations import approvals, audit
from confirmations.audit import AuditKind
from core.background import backoff
from core.channel import Channel, Rejected, TryLater, WorksAnywhere
from core.clock import now
from core.db.database import Database
from core.i18n import Refusal, clip
from core.messages import Attachment, Incoming
from core.metrics import metrics
from core.people import Person
from handlers import member_messages, undo
from handlers.request import Request
from tools.formats import detect
from tools.storage import labels
from tools.storage.folder import MB, Folder, digest
from tools.tables.types import TABLE_SUFFIXES

DOWNLOAD_TRIES = 4
_HINTS = {"document": " Use read_file to read it.", "video": " You cannot watch it."}
_YES = re.compile(
    r"(y|yes|yep|yeah|ok|okay|sure|approved?|confirm(ed)?|go ahead|do it|please|👍|"
    r"是的?|好的?|好啊|行|可以|对|嗯|同意|批准|确认|確認|[\s,，.。!！])+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Upload:
    """An attachment, with the name that it was saved under or the reason that it was not."""

    attachment: Attachment
    saved_as: str = ""
    failure: Refusal | None = None
    digest: str = ""

    @property
    def is_spoken(self) -> bool:
        """Whether it is a voice note of the sender's own, which counts as their words."""
        return self.attachment.kind == "voice" and self.attachment.own and not self.failure

    @property
    def is_photo(self) -> bool:
        """Whether it is a photo that was saved."""
        return self.attachment.kind == "photo" and not self.failure

    def medium(self) -> Medium | None:
        """Return it as a picture or a recording for the turn to read, if it is one."""
        if self.failure or self.attachment.kind not in ("photo", "voice", "audio"):
            return None
        return Medium(path=self.saved_as, kind=self.attachment.kind, spoken=self.is_spoken, read=False)

    def for_agent(self) -> str:
        """Return the line that tells the model of it."""
        kind = self.attachment.kind
        if self.failure:
            return f"[An attached {kind} could not be saved: {self.failure}]"
        hint = _HINTS.get(kind, "")
        if self.saved_as.lower().endswith(TABLE_SUFFIXES):
            hint = " query_table with no sql shows its columns and first rows, and read_file its text."
        return f'[An attached {kind} is saved as "{self.saved_as}".{hint}]'


async def fetch_uploads(db: Database, channel: Channel, person: Person, incoming: Incoming) -> list[Upload]:
    """Download a message's attachments into the person's folder. One that fails does not stop the others."""
    return [await _fetch_upload(db, channel, person, attachment) for attachment in incoming.attachments]


async def _fetch_upload(db: Database, channel: Channel, person: Person, attachment: Attachment) -> Upload:
    name = clip(attachment.name, 100)
    try:
        folder = Folder.of(db.home, person.id, db.settings.limits)
        folder.check_size(name, attachment.size)
        data = await _download(db, channel, attachment, folder.limits.file_mb * MB)
        saved_as = await asyncio.to_thread(folder.keep, attachment.name, data)
        if attachment.kind == "document" and detect.is_picture(data):  # sent as a file, to keep its quality
            attachment = attachment.model_copy(update={"kind": "photo"})
        upload = Upload(attachment, saved_as, digest=digest(data))
        await db.run(labels.note_upload, person.scope, saved_as, upload.digest)
        return upload
    except Refusal as refusal:
        return Upload(attachment, failure=refusal)
    except Rejected as error:
        reason = error.told(person.t)
    except (TryLater, OSError) as error:
        reason = getattr(error, "strerror", None) or str(error)
    return Upload(attachment, failure=Refusal("I could not save {name}: {reason}", name=name, reason=reason))


def missed_uploads(edit: Incoming) -> list[Upload]:
    """Return an edit's attachments as failures, since nothing is downloaded for an edit."""
    return [
        Upload(file, failure=Refusal("An edit does not bring me {name}. Send it again.", name=clip(file.name, 100)))
        for file in edit.attachments
    ]


def report_uploads(request: Request, uploads: Sequence[Upload]) -> None:
    """Put the saved files on record, and tell the person of the others."""
    for upload in uploads:
        if upload.saved_as:
            audit.record(
                request.tx,
                request.person.id,
                AuditKind.DONE,
                "upload",
                target=upload.saved_as,
                where=request.place.context,
            )
    if failures := [upload.failure.told(request.t) for upload in uploads if upload.failure]:
        request.reply("\n".join(failures))


async def _download(db: Database, channel: Channel, attachment: Attachment, limit: int) -> bytes:
    """Fetch a file. A try counts only while the platform itself answers, so that an outage drops nothing."""
    failures = 0
    counted = 0
    while True:
        try:
            return await channel.download(attachment, limit)
        except TryLater as delay:
            failures += 1
            if await _is_up(db, channel):
                counted += 1
            if counted >= DOWNLOAD_TRIES:
                raise
            await asyncio.sleep(min(delay.seconds or backoff(failures), 30))


async def _is_up(db: Database, channel: Channel) -> bool:
    """Return whether a platform answers. The leader knows from listening, and any other process asks."""
    if db.leads or not isinstance(channel, WorksAnywhere):
        return not metrics.is_down("intake", channel.name)
    try:
        await channel.identify()
    except TryLater:
        return False
    return True


def on_message(request: Request, uploads: Sequence[Upload]) -> None:
    """Hand a message to the person's agent, unless it is empty, a reply to a member, a typed yes or a bare "undo"."""
    if member_messages.pass_on_reply(request):
        return
    incoming = request.incoming
    is_yes = len(incoming.text) < 24 and _YES.fullmatch(incoming.text)
    if is_yes and not uploads and _bring_back_card(request):
        return
    if undo.means_undo(request):
        undo.undo_last(request, "")
        return
    if uploads and not incoming.text and all(upload.failure for upload in uploads):
        return  # they have been told why
    if incoming.text or incoming.asides or uploads:
        intake.add_message(request.tx, request.person, request.place, _user_message(incoming, uploads))
    else:
        request.reply(request.t("I am here. What can I do for you?"))


def _user_message(incoming: Incoming, uploads: Sequence[Upload]) -> UserMessage:
    files = [upload for upload in uploads if not upload.is_spoken]
    context = [aside.quoted() for aside in incoming.asides] + [upload.for_agent() for upload in files]
    media = [upload.medium() for upload in uploads]
    return UserMessage(
        message=incoming.message,
        words=incoming.text,
        context="\n".join(context),
        outside=bool(files) or any(aside.outside for aside in incoming.asides),
        media=[medium for medium in media if medium],
        has_photo=any(upload.is_photo for upload in uploads),
        files=[upload.digest for upload in uploads if upload.digest],
        quotes=[aside.text for aside in incoming.asides],
    )


def on_edit(request: Request) -> None:
    """Apply an edit to a message whose turn has not begun, or else say that it came too late."""
    tx = request.tx
    words = request.incoming.text
    conversation = request.conversation
    found = intake.find(tx, conversation, request.incoming.message)
    if not found:
        if request.place.group and words:  # it was edited to name the bot
            missed = missed_uploads(request.incoming)
            report_uploads(request, missed)
            on_message(request, missed)
        return
    step, turn = found
    if not words or words == step.text:
        return
    if turn.phase == TurnState.QUEUED:
        intake.amend(tx, request.person, conversation, step, words=words, context=step.context)
    elif turn.phase in turns.LIVE or turns.latest(tx, Turn.conversation_id == conversation.id) is turn:
        request.reply(request.t("I had begun on that message before your edit. Send the change as a new one."))


def _bring_back_card(request: Request) -> bool:
    """Show the newest card here again, as a typed yes approves nothing. Returns whether it can only have meant that."""
    cards = [
        card
        for card in approvals.waiting(request.tx, request.person.id)
        # One with no time limit, such as a request to join, would come back at every "ok" for good.
        if card.place == request.place and card.expires <= now() + approvals.LASTS
    ]
    if not cards:
        return False
    request.reply(request.t("Typing does not approve anything. Use the button:"))
    approvals.show(request.tx, request.person, request.place, cards[-1])
    last = turns.latest(request.tx, Turn.conversation_id == request.conversation.id)
    return not last or last.phase != TurnState.DONE
