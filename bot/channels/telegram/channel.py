"""The channel for Telegram: it joins the listener and the renderer, and can ask Telegram about the bot."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass

from telegram import InputFile

from bot.channels.telegram import contents, events, listener, render
from bot.channels.telegram.client import Api, Json, says
from bot.channels.telegram.listener import Receiver, trouble_in
from bot.channels.telegram.progress import Pace, Progress
from bot.channels.telegram.render import NO_LINK_PREVIEW, Part
from bot.channels.telegram.settings import TelegramSettings
from bot.channels.telegram.styled import Styled, units
from core.background import BackgroundTasks
from core.channel import Accept, Draft, Menus, Moved, Rejected, Roster, Sent, TooBig, TryLater, Unreachable, Webhook
from core.http import transfer_seconds
from core.i18n import clip, translatable
from core.messages import Address, Attachment, Block, Document, Incoming, Outgoing, Press, Sender
from core.quotas import Meter

MB = 1024 * 1024
MAX_UPLOAD = 50 * MB
MAX_TOAST = 200
MAX_TOPIC_NAME = 64  # characters, so that the limit of 128 holds however they are counted
log = logging.getLogger(__name__)


class TelegramChannel:
    name = "telegram"
    meter: Meter | None = None

    def __init__(self, settings: TelegramSettings, commands: Menus) -> None:
        """`commands` holds the menu's names and descriptions for each language. English is the default."""
        self.connected = asyncio.Event()
        self._api, self._commands = Api(settings), commands
        self._username = ""
        self._previews, self._pace = BackgroundTasks(), Pace()
        self._receiver = Receiver(self._api, settings.webhook_url, settings.token) if settings.webhook_url else None
        self.webhook: Webhook | None = self._receiver.receive if self._receiver else None

    async def listen(self, accept: Accept) -> None:
        me = await listener.connect(self._api)
        self._username = me.username
        self.connected.set()
        menus = asyncio.create_task(self._set_menus())
        try:
            await (self._receiver.run(me, accept) if self._receiver else listener.Poller(self._api, me, accept).run())
        finally:
            menus.cancel()

    async def identify(self) -> None:
        """Learn the bot's username, in a process that does not listen."""
        self._username = (await self._api.identify())["username"]

    async def complete(self, incoming: Incoming) -> Incoming:
        """Fetch a missing name. Telegram tells it only of someone who is in the chat."""
        sender = incoming.sender
        if not sender or sender.name:
            return incoming
        asked = {"chat_id": incoming.address.chat, "user_id": sender.account}
        try:
            user = (await self._api.call("getChatMember", asked))["user"]
        except (TryLater, Rejected, Unreachable, Moved):
            return incoming
        named = Sender(account=sender.account, name=contents.name_of(user), username=user.get("username", ""))
        return incoming.model_copy(update={"sender": named})

    async def send(self, to: Address, message: Outgoing, key: str, skip: int) -> AsyncIterator[Sent]:
        """Telegram has no idempotency key, so `key` is unused and a part in flight at a crash may repeat."""
        parts, place = render.parts(message, in_group=to.group), render.destination(to)
        for number, part in enumerate(parts[skip:], skip + 1):
            last = number == len(parts)
            options = (render.keyboard(message) if last else {}) | (
                {"disable_notification": True} if message.quiet else {}
            )
            try:
                sent = await self._send_part(part, place | options, to)
            except Rejected as error:
                if not (to.topic and says(error, "thread not found", "topic_deleted", "topic_closed")):
                    if number > 1:
                        error.unsent = _rest(message, parts, arrived=number - 1)
                    raise
                place = {"chat_id": to.chat}
                sent = await self._send_part(part, place | options, to)
            yield Sent(str(sent["message_id"]), last)

    async def edit(self, to: Address, sent: str, message: Outgoing) -> None:
        params = {"chat_id": to.chat, "message_id": sent} | render.keyboard(message)
        try:
            match render.parts(message, in_group=to.group):
                case [*_, Styled() as last]:
                    await self._write("editMessageText", last, params, to)
                case _:
                    await self._api.call("editMessageReplyMarkup", params)
        except Rejected as error:
            if not says(error, "not modified"):
                raise

    async def delete(self, to: Address, message: str) -> None:
        try:
            await self._api.call("deleteMessage", {"chat_id": to.chat, "message_id": message})
        except Rejected as error:
            if not says(error, "not found"):
                raise

    async def open_topic(self, to: Address, title: str, key: str) -> str:
        made = await self._api.call("createForumTopic", {"chat_id": to.chat, "name": clip(title, MAX_TOPIC_NAME)})
        return str(made["message_thread_id"])

    async def headcount(self, group: Address) -> int:
        with_bot: int = await self._api.call("getChatMemberCount", {"chat_id": group.chat})
        return with_bot - 1

    async def roster(self, group: Address) -> Roster:
        """Telegram names only the administrators, and counts the rest. An anonymous one stays unnamed."""
        admins = await self._api.call("getChatAdministrators", {"chat_id": group.chat})
        if not isinstance(admins, list):
            raise TryLater("the answer is not the Bot API's")
        users = [admin["user"] for admin in admins if not admin.get("is_anonymous")]
        other_bots = [user for user in users if user.get("is_bot") and user.get("username") != self._username]
        return Roster(events.people_among(users), size=await self.headcount(group) - len(other_bots))

    async def acknowledge(self, press: Press, text: str) -> None:
        limit = MAX_TOAST
        while units(toast := clip(text, limit)) > MAX_TOAST:
            limit -= 1
        try:
            await self._api.call("answerCallbackQuery", {"callback_query_id": press.id, "text": toast or None})
        except Rejected as error:
            if not says(error, "query is too old"):  # as after a restart; the button has long stopped spinning
                raise

    async def show_progress(self, to: Address, draft: Draft) -> None:
        await Progress(self._api, self._pace, to, draft).show(self._previews)

    async def remove_preview(self, to: Address, message: str) -> None:
        await self.delete(to, message)

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        _check_size(attachment.size, limit)
        file = await self._api.call("getFile", {"file_id": attachment.ref})
        _check_size(file.get("file_size", 0), limit)
        if not file.get("file_path"):
            raise Rejected(translatable("Telegram no longer has the file"))
        data = await self._api.fetch(file["file_path"], file.get("file_size", limit))
        _check_size(len(data), limit)
        return data

    def join_link(self, code: str) -> str | None:
        return f"https://t.me/{self._username}?start={code}" if self._username else None

    async def close(self) -> None:
        await self._previews.drain(2)  # time to delete those of the turns that were just cancelled
        await self._previews.close()
        await self._api.close()

    async def _send_part(self, part: Part, params: Json, to: Address) -> Json:
        if not isinstance(part, Document):
            return await self._write("sendMessage", part, params, to)
        _check_size(len(part.data), MAX_UPLOAD)
        if part.picture:
            with suppress(Rejected):  # too large or too narrow for a photo, it can still go as a file
                photo = params | {"photo": InputFile(part.data, part.name)}
                return dict(await self._api.call("sendPhoto", photo, transfer_seconds(len(part.data))))
        upload = params | {"document": InputFile(part.data, part.name)}
        return dict(await self._api.call("sendDocument", upload, transfer_seconds(len(part.data))))

    async def _write(self, method: str, part: Styled, params: Json, to: Address) -> Json:
        try:
            return dict(await self._api.call(method, params | NO_LINK_PREVIEW | render.body(part)))
        except Rejected as error:
            # Entities are refused in many wordings, so any refusal that is not about something else counts.
            if not part.spans or says(error, "not modified", "not found", "topic_"):
                raise
            log.info("Telegram refused a styled message (%s); sending it plain", error)
        return dict(await self._api.call(method, params | NO_LINK_PREVIEW | render.unstyled(part, to.group)))

    async def _set_menus(self) -> None:
        for language, commands in self._commands.items():
            menu = [{"command": name, "description": clip(description, 256)} for name, description in commands]
            params = {"commands": menu, "language_code": None if language == "en" else language}
            try:
                await self._api.call("setMyCommands", params)
            except (TryLater, Rejected, Unreachable) as error:
                log.warning("the command menu (%s) was not set: %s; typed commands still work", language, error)


def _rest(message: Outgoing, parts: list[Part], arrived: int) -> Outgoing:
    """Return a message less its first parts."""
    blocks = message.blocks
    if any(isinstance(part, Styled) for part in parts[:arrived]):
        blocks = tuple(Block(text=part.plain()) for part in parts[arrived:] if isinstance(part, Styled))
    return message.model_copy(update={"blocks": blocks, "document": None})


@dataclass(frozen=True)
class BotFacts:
    username: str
    reads_all_group_messages: bool  # if not, a mention reaches it only in groups where it is an admin
    webhook_url: str  # empty if it has none
    webhook_trouble: str = ""  # why Telegram cannot deliver to it, if updates are waiting


async def probe(settings: TelegramSettings) -> BotFacts:
    """Ask about the bot, changing nothing. Raises Refusal for a refused token, and TryLater for no answer."""
    api = Api(settings)
    try:
        me = await api.identify()
        webhook = await api.call("getWebhookInfo")
    except (Rejected, Unreachable) as error:
        raise TryLater(str(error)) from None
    finally:
        await api.close()
    reads_all = bool(me.get("can_read_all_group_messages"))
    return BotFacts(me["username"], reads_all, webhook.get("url", ""), trouble_in(webhook))


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooBig(limit)
