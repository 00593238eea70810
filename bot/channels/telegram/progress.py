"""The typing sign and the preview of an answer. Both may fail, and neither holds up the answer itself."""

import asyncio
import logging
import math
import random
import time
from collections import defaultdict, deque
from contextlib import suppress

from bot.channels.telegram import render
from bot.channels.telegram.client import Api, says
from bot.channels.waits import wait_at_most
from core.background import BackgroundTasks, backoff
from core.channel import Draft, Moved, Rejected, TryLater, Unreachable
from core.messages import Address

TYPING_EVERY = 4.0  # the sign lasts 5 s
DRAFT_EVERY = 1.0
SIGNS_WINDOW = 30.0
MOST_SIGNS = 38  # drafts and typing signs in that time; Telegram takes 40 in a chat
DRAFT_RENEWAL = 20.0  # a draft lasts 30 s
EDIT_EVERY = 1.5
GROUP_EDIT_EVERY = 4.0  # a group takes 20 messages a minute, and the answers need some
log = logging.getLogger(__name__)


class Pace:
    """When each chat may next get a preview. Turns in a group's topics share its limit."""

    def __init__(self) -> None:
        self._due: dict[str, float] = {}
        self._signs: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_SIGNS))

    def take_sign(self, chat: str) -> bool:
        """Count a draft or a typing sign, or return False if the chat has had all that it may for now."""
        times = self._signs[chat]
        if len(times) == MOST_SIGNS and time.monotonic() - times[0] < SIGNS_WINDOW:
            return False
        times.append(time.monotonic())
        return True

    def allows(self, chat: str) -> bool:
        return time.monotonic() >= self._due.get(chat, 0)

    def seconds_left(self, chat: str) -> float:
        """Return how long the chat has to wait for its next preview."""
        return self._due.get(chat, 0) - time.monotonic()

    def hold(self, chat: str, seconds: float) -> None:
        self._due[chat] = max(self._due.get(chat, 0), time.monotonic() + seconds)


class Progress:
    def __init__(self, api: Api, pace: Pace, to: Address, draft: Draft) -> None:
        self._api, self._pace, self._to, self._draft = api, pace, to, draft
        self._over = asyncio.Event()
        self._as_draft = not to.group
        self._draft_id = random.randrange(1, 2**31)
        self._message: int | None = None  # the one that is edited where there are no drafts
        self._shown, self._shown_at = "", 0.0

    async def show(self, tasks: BackgroundTasks) -> None:
        # The preview is told to end, not cancelled: a send cut short would leave a message whose id nobody knows.
        tasks.spawn(self._preview())
        try:
            await self._type()
            await self._over.wait()
        finally:
            self._over.set()
            self._draft.changed.set()  # the preview may be waiting for that

    async def _type(self) -> None:
        while True:
            pause = TYPING_EVERY
            try:
                if self._pace.take_sign(self._to.chat):
                    await self._api.call("sendChatAction", render.destination(self._to) | {"action": "typing"})
            except TryLater as delay:
                pause = max(pause, delay.seconds or 0)
            except (Rejected, Unreachable, Moved) as error:
                log.debug("no typing sign: %s", error)
                return
            await asyncio.sleep(pause)

    async def _preview(self) -> None:
        try:
            await self._follow()
        except (TryLater, Rejected, Unreachable, Moved) as error:
            log.debug("the preview ends early: %s", error)
        except Exception:
            log.exception("the preview failed")
        await self._over.wait()
        await self._remove()

    async def _follow(self) -> None:
        failures = 0
        while not self._over.is_set():
            self._draft.changed.clear()
            text = self._draft.text.strip()
            until_renewal = self._shown_at + DRAFT_RENEWAL - time.monotonic() if self._as_draft and text else math.inf
            if text == self._shown and until_renewal > 0:
                await wait_at_most(self._draft.changed, min(until_renewal, DRAFT_RENEWAL))
            elif not self._pace.allows(self._to.chat):
                await wait_at_most(self._over, self._pace.seconds_left(self._to.chat))
            else:
                try:
                    await (self._send_draft(text) if self._as_draft else self._send_message(text))
                    failures = 0
                except TryLater as delay:
                    if not (self._as_draft or self._message or delay.seconds):
                        raise  # the message may exist, and each new try could leave another
                    failures += 1
                    self._pace.hold(self._to.chat, delay.seconds or backoff(failures))

    async def _send_draft(self, text: str) -> None:
        self._pace.hold(self._to.chat, DRAFT_EVERY)
        if not self._pace.take_sign(self._to.chat):
            return
        place = render.destination(self._to) | {"draft_id": self._draft_id}
        try:
            await self._api.call("sendMessageDraft", place | render.body(render.preview(text)))
        except Rejected:
            if text:  # an older server takes drafts, but no empty one
                self._as_draft, self._shown = False, ""
                return
        self._shown, self._shown_at = text, time.monotonic()

    async def _send_message(self, text: str) -> None:
        self._pace.hold(self._to.chat, GROUP_EDIT_EVERY if self._to.group else EDIT_EVERY)
        body = render.body(render.preview(text, in_group=self._to.group)) | render.NO_LINK_PREVIEW
        if not text:
            await self._delete()
        elif self._message is None:
            place = render.destination(self._to) | {"disable_notification": True}
            self._message = (await self._api.call("sendMessage", place | body))["message_id"]
            await self._draft.shown_in(str(self._message))
        else:
            try:
                await self._api.call("editMessageText", {"chat_id": self._to.chat, "message_id": self._message} | body)
            except Rejected as error:
                if not says(error, "not modified"):
                    raise
        self._shown = text

    async def _delete(self) -> None:
        if self._message is not None:
            with suppress(Rejected, Unreachable, Moved):
                await self._api.call("deleteMessage", {"chat_id": self._to.chat, "message_id": self._message})
            self._message = None
            await self._draft.shown_in("")

    async def _remove(self) -> None:
        for failures in range(1, 9):
            try:
                return await self._delete()
            except TryLater as delay:
                await asyncio.sleep(delay.seconds or backoff(failures))
        return log.warning("a preview could not be deleted and stays in its chat")
