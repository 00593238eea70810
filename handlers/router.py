"""Takes events from the inbox, each sender's in order, and finds their handlers."""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches

from cachetools import TTLCache

from core import chats, inbox, people
from core.channel import Channel, Rejected, TryLater
from core.database import UNAVAILABLE, Database, Transaction
from core.inbox import Arrival
from core.lanes import Lanes, Tasks
from core.messages import Incoming
from core.texts import Refusal
from handlers import conversation, joining, uploads
from handlers.request import COMMANDS, PRESSES, Request
from tools.toolbox import Toolbox

_COMMAND = re.compile(r"[/／]([A-Za-z][A-Za-z0-9_]*)(?:\s+|$|(?=[\u3400-\u9fff]))(.*)", re.DOTALL)
log = logging.getLogger(__name__)


class Router:
    def __init__(self, db: Database, tasks: Tasks, toolbox: Toolbox, channels: Mapping[str, Channel]) -> None:
        self._db, self._tasks, self._toolbox, self._channels = db, tasks, toolbox, channels
        self._lanes = Lanes(tasks, self._empty)
        self._counts: TTLCache[tuple[str, int], int] = TTLCache(100_000, 120)
        self._strangers: TTLCache[int, bool] = TTLCache(10_000, 3600)
        db.on(inbox.ARRIVED, self._lanes.poke)

    async def accept(self, events: Sequence[Incoming]) -> None:
        if events:
            await self._db.run(inbox.store, events)

    async def resume(self) -> None:
        for lane in await self._db.run(inbox.lanes):
            self._lanes.poke(lane)

    async def _empty(self, lane: str) -> None:
        # A channel that is not running keeps its events until it is.
        for arrival in await self._db.run(inbox.waiting, lane) if lane.partition(":")[0] in self._channels else ():
            if arrival.ripe_in:
                await asyncio.sleep(arrival.ripe_in)
                self._lanes.poke(lane)
                return
            notice = await self._handle(arrival, self._excess(lane, arrival.incoming))
            if arrival.incoming.press:
                self._tasks.spawn(self._acknowledge(arrival.incoming, notice or ""))

    async def _handle(self, arrival: Arrival, excess: int) -> str | None:
        incoming = arrival.incoming
        try:
            if excess:
                return await self._db.run(self._within, arrival, _slow_down if excess == 1 else lambda _: None)
            saved = []
            if incoming.attachments and (request := await self._db.run(self._admit, incoming, quietly=True)):
                saved = await uploads.fetch(self._db, self._channels[incoming.channel], request.person, incoming)
            return await self._db.run(self._within, arrival, lambda request: _dispatch(request, saved))
        except UNAVAILABLE:
            raise  # the event is not at fault, and stays in the inbox
        except Refusal as refusal:
            reason = refusal
        except Exception:
            log.exception("the event %s could not be handled", incoming.id)
            reason = Refusal("Something went wrong on my side. It is in the log.")
        return await self._db.run(self._within, arrival, lambda request: _refuse(request, reason))

    def _within(self, tx: Transaction, arrival: Arrival, handle: Callable[[Request], str | None]) -> str | None:
        inbox.finish(tx, arrival)
        request = self._admit(tx, arrival.incoming)
        return handle(request) if request else None

    def _admit(self, tx: Transaction, incoming: Incoming, quietly: bool = False) -> Request | None:
        """The request of an admitted person who is addressing the bot. Anything else ends here."""
        if incoming.moved_to or incoming.left:
            joining.group_changed(tx, incoming)
            return None
        if not incoming.sender or not incoming.addressed:
            return None
        chat = chats.ensure(tx, incoming.channel, incoming.address, incoming.title)
        person, account = people.ensure(tx, incoming.channel, incoming.sender.account)
        request = joining.enter(Request(tx, person, chat, incoming, self._toolbox, self._channels), account)
        if request.person.admitted:
            return request
        if (
            not quietly
            and not incoming.press
            and (incoming.text.startswith("/start") or person.id not in self._strangers)
        ):
            self._strangers[person.id] = True
            joining.turn_away(request)
        return None

    def _excess(self, lane: str, incoming: Incoming) -> int:
        """How far past the rate limit a message is. Counted by when it was sent, so that a backlog is not a flood."""
        if incoming.press or not incoming.addressed or incoming.text == "/stop":
            return 0
        minute = lane, int(incoming.at.timestamp()) // 60
        self._counts[minute] = count = self._counts.get(minute, 0) + 1
        return max(count - self._db.settings.limits.messages_per_minute, 0)

    async def _acknowledge(self, incoming: Incoming, notice: str) -> None:
        assert incoming.press
        # The card shows the outcome too, and the platform soon stops waiting for this.
        with suppress(TryLater, Rejected):
            await self._channels[incoming.channel].acknowledge(incoming.press, notice)


def _dispatch(request: Request, saved: Sequence[uploads.Upload]) -> str | None:
    if press := request.incoming.press:
        if not request.chat.is_group and request.chat.id != request.person.chat_id:
            raise Refusal("This is for someone else to answer.")
        if press.payload.verb not in PRESSES:
            raise Refusal("That button no longer works.")
        return PRESSES[press.payload.verb](request, press.payload)
    uploads.report(request, saved)
    if not (match := _COMMAND.fullmatch(request.incoming.text.strip())):
        conversation.on_message(request, saved)
    elif known := COMMANDS.get(match[1].lower()):
        if known.for_owner:
            request.require_owner()
        known.handle(request, match[2])
    else:
        near = get_close_matches(match[1].lower(), COMMANDS, n=1) or ["help"]
        raise Refusal("I do not know /{name}. Try /{near}.", name=match[1][:32], near=near[0])
    return None


def _refuse(request: Request, reason: Refusal) -> str | None:
    if request.incoming.press:
        return reason.told(request.t)
    request.reply(reason.told(request.t))
    return None


def _slow_down(request: Request) -> None:
    limit = request.tx.settings.limits.messages_per_minute
    request.reply(
        request.t(
            "That is over {limit} messages in a minute. I skip the rest of this minute's: send them again after it.",
            limit=limit,
        )
    )
