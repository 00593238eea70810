"""Takes events from the inbox, each sender's in order, and gives each to its handler once.

`Router` does the waiting: look-ups, downloads and the rate limit. `dispatch` then picks the handler, inside the
transaction that marks the event handled. A lone message that needs no waiting is handled as soon as it is read, and
on SQLite as it is stored. If that fails it is rolled back and goes the long way, so a handler may run more than once.
"""

import asyncio
import errno
import logging
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from weakref import WeakValueDictionary

from cachetools import TTLCache

from core import inbox, outbox, people, sign_ins
from core.background import BackgroundTasks, ShardedWorkers, run_or_else
from core.channel import Channel, Rejected, TryLater
from core.clock import now
from core.db import locks
from core.db.database import UNAVAILABLE, Database, Transaction
from core.db.shards import Work
from core.i18n import Refusal
from core.inbox import Arrival
from core.messages import Incoming, Payload
from core.metrics import metrics
from core.people import Person
from handlers import (
    answers,
    arrivals,
    connect,
    conversation,
    forget,
    group_memory,
    help,
    link,
    messages,
    rosters,
    spaces,
    tasks,
)
from handlers.messages import Upload
from handlers.rate_limit import RateLimit
from handlers.request import CLAIMS, COMMANDS, PRESSES, Request, command_in
from handlers.stop_words import says_stop
from tools.accounts import redirect_in
from tools.registry import ToolRegistry

CLAIM_LASTS = timedelta(minutes=10)
SLOW_DOWNLOAD = 1.0  # seconds after which presses and /stop go ahead of it
log = logging.getLogger(__name__)


def dispatch(request: Request, uploads: Sequence[Upload]) -> str | None:
    """Run the handler that an admitted person's event is for. Returns a passing notice for a button's presser."""
    incoming = request.incoming
    claim = _take_claim(request)
    if incoming.press:
        return _press(request, incoming.press.payload)
    messages.report_uploads(request, uploads)
    name, words = command_in(incoming.text)
    if redirect_in(incoming.text):
        connect.take_redirect(request)
    elif incoming.edited:
        if name not in COMMANDS:  # a command has run already
            messages.on_edit(request)
    elif command := COMMANDS.get(name):
        command.run(request, words)
    elif suggestion := _suggest_command(name, words):
        raise Refusal("I do not know /{name}. Try /{near}.", name=name[:32], near=suggestion)
    elif claim and incoming.text and not uploads:
        CLAIMS[claim.verb].handle(request, claim)
    elif says_stop(incoming.text) and not uploads and conversation.has_work_to_stop(request):
        conversation.stop(request, "")
    else:
        messages.on_message(request, uploads)
    return None


def _suggest_command(name: str, words: str) -> str | None:
    """Return the command to try in place of an unknown one, or None for a sentence such as "/tmp is full"."""
    if not name:
        return None
    from difflib import get_close_matches

    if near := get_close_matches(name, COMMANDS, n=1, cutoff=0.75):
        return near[0]
    return None if words else "help"


def _press(request: Request, payload: Payload) -> str | None:
    if not request.chat.is_group and request.chat.id != request.account.chat_id:
        raise Refusal("This is for someone else to answer.")
    if payload.verb not in PRESSES:
        raise Refusal("That button no longer works.")
    return PRESSES[payload.verb](request, payload)


def _take_claim(request: Request) -> Payload | None:
    """Return the claim on the person's next message, and end it. Anything but an edit in a direct chat does that.

    A lasting claim outlasts a press too, or a password sent after pressing some card would reach a model.
    """
    person = request.person
    if not person.claimed or request.place.group or request.incoming.edited:
        return None
    payload = Payload.unpack(person.claim)
    claim = CLAIMS.get(payload.verb)
    is_for_other_chat = payload.ref not in (0, request.chat.id)
    if claim and claim.lasting and (request.incoming.press or is_for_other_chat):
        return None
    is_fresh = now() - person.claimed < CLAIM_LASTS
    request.end_claim()
    return payload if claim and (is_fresh or claim.lasting) else None


class Router:
    """Stores the events that the channels bring, and handles them. A lane, one sender's queue, has one worker."""

    def __init__(
        self, db: Database, tasks: BackgroundTasks, registry: ToolRegistry, channels: Mapping[str, Channel]
    ) -> None:
        self._db = db
        self._tasks = tasks
        self._registry = registry
        self._channels = channels
        self._workers = ShardedWorkers(db, tasks, Work.CHATS, self._work)
        self._rate_limit = RateLimit(db.settings.limits.messages_per_minute)
        self._storing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # by lane
        self._turned_away: TTLCache[int, bool] = TTLCache(10_000, 3600)
        self._workers.wake_on(inbox.ARRIVED)

    async def accept(self, events: Sequence[Incoming]) -> None:
        """Store events in the inbox. Once this returns they outlast a crash, and the platform may be told so."""
        if not events:
            return
        if not self._db.home.has_room():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(self._db.home.path))
        store = partial(inbox.store, events=events)
        with locks.taking(locks.INBOX):
            if len(events) == 1 and not self._db.is_shared:  # else another process may have the sender's lane
                # The sender's next event must not come between a try that fails and the storing that follows it.
                async with self._storing.setdefault(inbox.lane_of(events[0]), asyncio.Lock()):
                    await run_or_else(self._db.run, partial(self._store_and_take, events=events), store)
            else:
                await self._db.run(store)
        metrics.count("events", events[0].channel, by=len(events))

    async def resume(self) -> None:
        """Take up the events that were stored and not handled."""
        for lane in await self._workers.find_unattended(inbox.lanes):
            self._workers.wake(lane)

    async def _work(self, lane: str) -> None:
        channel, _, _ = lane.partition(":")
        if channel not in self._channels:
            return  # its events wait until it runs
        senders = await self._db.locks_for(inbox.locks_of, lane)
        with locks.taking(*senders or [lane]):
            await self._drain(lane)

    async def _drain(self, lane: str) -> None:
        take = partial(self._take_waiting, lane=lane)
        for arrival in await run_or_else(self._db.run, take, partial(inbox.waiting, lane=lane)):
            if arrival.ripe_in:
                await asyncio.sleep(arrival.ripe_in)
            else:
                await self._handle(lane, arrival)
            if arrival.ripe_in or arrival.incoming.attachments or arrival.incoming.unread:
                self._workers.wake(lane)  # the lane has changed meanwhile
                return

    def _store_and_take(self, tx: Transaction, events: Sequence[Incoming]) -> None:
        """Store one event, and wake its lane's worker only if anything is left to wait."""
        inbox.store(tx, events)
        lane = inbox.lane_of(events[0])
        if not self._take_waiting(tx, lane):
            del tx.signals[inbox.ARRIVED, lane]

    def _take_waiting(self, tx: Transaction, lane: str) -> list[Arrival]:
        """Return a lane's events, unless there is just one that needs no waiting. That is handled here and now."""
        waiting = inbox.waiting(tx, lane)
        if len(waiting) != 1 or not self._needs_no_waiting(tx, lane, waiting[0]):
            return waiting
        self._handle_once(tx, self._without_codes(waiting[0]), partial(dispatch, uploads=()))
        return []

    def _needs_no_waiting(self, tx: Transaction, lane: str, arrival: Arrival) -> bool:
        """Return whether an event is a plain message, for which `_handle` would ask the platform nothing."""
        incoming = arrival.incoming
        has_name = incoming.sender and incoming.sender.name
        if not has_name or incoming.unread or arrival.ripe_in:
            return False
        if incoming.press or incoming.attachments or incoming.text.startswith("/"):
            return False
        channel = self._channels[incoming.channel]
        people.lock_group(tx, incoming.channel, incoming.address)
        if rosters.are_stale(tx, channel, incoming) or spaces.needs_count(tx, channel, incoming):
            return False
        return not self._rate_limit.excess(lane, incoming)

    def _without_codes(self, arrival: Arrival) -> Arrival:
        """Return an event with no code that would sign someone in to the console."""
        return replace(arrival, incoming=sign_ins.without_codes(arrival.incoming, self._db.settings))

    async def _handle(self, lane: str, arrival: Arrival) -> None:
        try:
            if excess := self._rate_limit.excess(lane, arrival.incoming):
                await self._db.run(self._handle_once, arrival, _slow_down if excess == 1 else _skip)
                return
            complete = await self._complete(arrival.incoming)
            arrival = self._without_codes(replace(arrival, incoming=complete))
            channel = self._channels[arrival.incoming.channel]
            await rosters.refresh(self._db, channel, arrival.incoming)
            await spaces.count_group(self._db, channel, arrival.incoming)
            uploads = await self._download(lane, arrival.incoming)
            notice = await self._db.run(self._handle_once, arrival, partial(dispatch, uploads=uploads))
        except UNAVAILABLE:
            raise  # the event is not at fault, and stays in the inbox
        except Refusal as refusal:
            notice = await self._db.run(self._handle_once, arrival, partial(_refuse, reason=refusal))
        except Exception:
            log.exception("the event %s could not be handled", arrival.incoming.id)
            apology = Refusal("Something went wrong on my side. It is in the log.")
            notice = await self._db.run(self._handle_once, arrival, partial(_refuse, reason=apology))
        if arrival.incoming.press:
            self._tasks.spawn(self._acknowledge(arrival.incoming, notice or ""))

    async def _complete(self, incoming: Incoming) -> Incoming:
        """Have the channel look up what an event lacks. That may cost an API call, so only for one that is used."""
        if not incoming.sender:
            return incoming
        lacks_name = not incoming.press and not incoming.sender.name
        if not incoming.unread and not lacks_name:
            return incoming
        if incoming.unread and not await self._db.run(_is_from_member, incoming):
            incoming = incoming.model_copy(update={"unread": ""})
        if incoming.addressed or incoming.unread or await self._db.run(_is_kept, incoming):
            return await self._channels[incoming.channel].complete(incoming)
        return incoming

    async def _download(self, lane: str, incoming: Incoming) -> list[Upload]:
        """Save an admitted person's attachments. Their presses and /stop go ahead of a slow download."""
        if not incoming.attachments or not incoming.addressed or incoming.edited:
            return []
        person = await self._db.run(self._uploader, incoming)
        if not person:
            return []
        channel = self._channels[incoming.channel]
        download = self._tasks.spawn(messages.fetch_uploads(self._db, channel, person, incoming))
        while True:
            done, _ = await asyncio.wait([download], timeout=SLOW_DOWNLOAD)
            if done:
                return download.result()
            for later in await self._db.run(inbox.waiting, lane):
                if later.incoming.press or (_is_stop(later.incoming) and not later.incoming.attachments):
                    await self._handle(lane, later)

    def _uploader(self, tx: Transaction, incoming: Incoming) -> Person | None:
        request = self._request(tx, incoming)
        return request.person if request and request.person.admitted else None

    def _handle_once(self, tx: Transaction, arrival: Arrival, handle: Callable[[Request], str | None]) -> str | None:
        """Mark an event handled, and act on it. Only what a person may ask of the bot reaches `handle`."""
        incoming = arrival.incoming
        people.lock_group(tx, incoming.channel, incoming.address)
        if not inbox.finish(tx, arrival):
            return None
        rosters.observe(tx, incoming)
        if incoming.bot_joined:
            help.introduce(tx, incoming)
        elif incoming.moved_to or incoming.left:
            arrivals.group_changed(tx, incoming)
        elif answers.take(tx, incoming) or tasks.steer(tx, incoming):
            pass
        elif not incoming.addressed:
            group_memory.overhear(tx, incoming)
        elif request := self._request(tx, incoming):
            if request.person.admitted or forget.is_open_to_former_member(request):
                outbox.release(tx, request.chat)
                return handle(request)
            self._meet_stranger(request)
        return None

    def _request(self, tx: Transaction, incoming: Incoming) -> Request | None:
        """Return the request that an event makes, or None if it is not meant for this bot."""
        name, _ = command_in(incoming.text)
        if not incoming.sender or not incoming.addressed or not (incoming.named or name in COMMANDS):
            return None
        chat = people.ensure_chat(tx, incoming.channel, incoming.address, incoming.title)
        person, account = people.ensure(tx, incoming.channel, incoming.sender.account)
        request = Request(
            tx=tx,
            person=person,
            account=account,
            chat=chat,
            incoming=incoming,
            registry=self._registry,
            channels=self._channels,
        )
        return arrivals.enter(request)

    def _meet_stranger(self, request: Request) -> None:
        """Take a stranger's link code, or turn them away, which is said once an hour and at each /start."""
        if request.incoming.press or request.incoming.edited:
            return
        name, words = command_in(request.incoming.text)
        if name == "link" and words:
            link.take_code(request, words)
        elif name == "start" or request.person.id not in self._turned_away:
            request.tx.lock(locks.EVERYONE)
            self._turned_away[request.person.id] = True
            arrivals.turn_away(request)

    async def _acknowledge(self, incoming: Incoming, notice: str) -> None:
        assert incoming.press
        # The card shows the outcome too, and the platform soon stops waiting for this.
        with suppress(TryLater, Rejected):
            await self._channels[incoming.channel].acknowledge(incoming.press, notice)


def _is_stop(incoming: Incoming) -> bool:
    return incoming.text == "/stop" or says_stop(incoming.text)


def _is_from_member(tx: Transaction, incoming: Incoming) -> bool:
    """Return whether the sender is admitted, or speaks in a group that is."""
    assert incoming.sender
    found = people.find(tx, incoming.channel, incoming.sender.account)
    if found and found[0].admitted:
        return True
    chat = people.find_chat(tx, incoming.channel, incoming.address.chat)
    return bool(chat and chat.admitted)


def _is_kept(tx: Transaction, incoming: Incoming) -> bool:
    """Return whether this chat's talk goes into the group's memory."""
    chat = people.find_chat(tx, incoming.channel, incoming.address.chat)
    return bool(chat and chat.keeps_days)


def _refuse(request: Request, reason: Refusal) -> str | None:
    if request.incoming.press:
        return reason.told(request.t)
    request.reply(reason.told(request.t))
    return None


def _slow_down(request: Request) -> None:
    told = request.t(
        "That is over {limit} messages in a minute. I skip the rest of this minute's: send them again after it.",
        limit=request.tx.settings.limits.messages_per_minute,
    )
    request.reply(told)


def _skip(_: Request) -> None:
    """Answer nothing: the person has been told to slow down."""
