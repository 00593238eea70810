"""The preview of an answer, on a streaming card. It may fail, and it never holds up the answer.

A recalled message leaves a line in the chat, so the answer takes over its preview's card where it can.
"""

import asyncio
import itertools
import logging
import secrets
from contextlib import suppress

from bot.channels.feishu import render
from bot.channels.feishu.client import FAILURES, Api, Json, packed, required_field, route
from bot.channels.feishu.render import Page, Sending
from bot.channels.waits import wait_at_most
from core.background import BackgroundTasks, backoff
from core.channel import Draft, Rejected, TryLater, Unreachable
from core.messages import Address

UPDATE_EVERY = 1.5  # each is a call of the quota, and Feishu types the text out in between
LINGER = 2.0  # for the answer to pass through the outbox
TAKE_OVER_SECONDS = 3.0
LIKENESS = 60  # characters with which an answer begins as its preview did
ELEMENT = "answer"
log = logging.getLogger(__name__)


class StreamingCard:
    def __init__(self, api: Api, sending: Sending, to: Address, draft: Draft) -> None:
        self.to, self.over = to, asyncio.Event()
        self._api, self._sending, self._draft = api, sending, draft
        self._card = self._message = self._text = self._drawn = ""
        self._sequence = itertools.count(1)  # Feishu drops an update that a later one has overtaken
        self._key, self._unsure = secrets.token_hex(12), False
        self._claimed, self._kept = asyncio.Event(), False
        self._claiming = asyncio.Lock()

    def foretells(self, answer: str) -> bool:
        is_free = self.over.is_set() and not self._claimed.is_set()
        return is_free and bool(self._message) and answer.strip().startswith(self._text[:LIKENESS])

    async def become(self, page: Page) -> str | None:
        """Show the final text, and give the message's id. With None the preview goes away."""
        self.end()
        body = {"card": _spec(page.card(), streaming=False), "sequence": next(self._sequence)}
        async with self._claiming:
            await self._draft.shown_in("")  # first, or a restart could recall the answer itself
            with suppress(*FAILURES, TimeoutError):
                async with asyncio.timeout(TAKE_OVER_SECONDS):
                    await self._api.call("PUT", route("cardkit/v1/cards", self._card), body)
                self._kept = True
        return self._message if self._kept else None

    def end(self) -> None:
        self._claimed.set()
        self.stop_following()

    def stop_following(self) -> None:
        """Show no more of the draft."""
        self.over.set()
        self._draft.changed.set()  # `_follow` may be waiting for that

    async def run(self) -> None:
        try:
            await self._follow()
        except FAILURES as error:
            log.warning("the preview ends early: %s", error)
        except Exception:
            log.exception("the preview failed")
        await self.over.wait()
        await wait_at_most(self._claimed, LINGER if self._message else 0)
        self._claimed.set()
        async with self._claiming:
            if not self._kept:
                await self._remove()

    async def _follow(self) -> None:
        while not self.over.is_set():
            self._draft.changed.clear()
            text = self._draft.text.strip()
            if not text or text == self._text:
                await self._draft.changed.wait()
                continue
            self._text = text
            if (drawn := render.preview(text)) != self._drawn:
                await (self._update(drawn) if self._card else self._open(drawn))
                self._drawn = drawn
            await wait_at_most(self.over, UPDATE_EVERY)

    async def _open(self, drawn: str) -> None:
        card = Page(elements=[{"tag": "markdown", "element_id": ELEMENT, "content": drawn}]).card()
        self._card = required_field(
            await self._api.call("POST", "cardkit/v1/cards", _spec(card, streaming=True)), "card_id"
        )
        if not self.over.is_set():
            await self._post()

    async def _post(self) -> None:
        try:
            content = {"type": "card", "data": {"card_id": self._card}}
            self._message = await self._sending.post(self.to, "interactive", content, self._key)
            await self._draft.shown_in(self._message)
        except TryLater as delay:
            self._unsure = self._unsure or not delay.seconds  # with no answer, it may have arrived
            raise

    async def _update(self, drawn: str) -> None:
        path = route("cardkit/v1/cards", self._card, "elements", ELEMENT, "content")
        await self._api.call("PUT", path, {"content": drawn, "sequence": next(self._sequence)})

    async def _remove(self) -> None:
        for failures in range(1, 9):
            try:
                if self._unsure and not self._message:
                    await self._post()  # the same key gives the id of a message that did arrive
                if self._message:
                    await self._api.call("DELETE", route("im/v1/messages", self._message))
                    await self._draft.shown_in("")
                return
            except TryLater as delay:
                await asyncio.sleep(delay.seconds or backoff(failures))
            except (Rejected, Unreachable):
                break
        log.warning("a preview could not be recalled and stays in its chat")


class Previews:
    def __init__(self, api: Api, sending: Sending) -> None:
        self._api, self._sending = api, sending
        self._tasks = BackgroundTasks()
        self._live: set[StreamingCard] = set()

    async def show(self, to: Address, draft: Draft) -> None:
        preview = StreamingCard(self._api, self._sending, to, draft)
        self._live.add(preview)
        # It is told to end, not cancelled: a send cut short would leave a message whose id nobody knows.
        self._tasks.spawn(preview.run()).add_done_callback(lambda _: self._live.discard(preview))
        try:
            await asyncio.Event().wait()
        finally:
            preview.stop_following()

    async def take_over(self, to: Address, answer: str, page: Page) -> str | None:
        """Several people's answers may be on their way to one group, so a preview is known by its words."""
        found = next((preview for preview in self._live if preview.to == to and preview.foretells(answer)), None)
        return await found.become(page) if found else None

    async def close(self) -> None:
        for preview in self._live:
            preview.end()
        await self._tasks.drain(2)
        await self._tasks.close()


def _spec(card: Json, streaming: bool) -> Json:
    return {"type": "card_json", "data": packed(card | {"config": card["config"] | {"streaming_mode": streaming}})}
