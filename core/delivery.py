"""Delivery of the outbox: in order for each chat, a few sends at a time, until the platform takes it.

An outage drops nothing, and a refused message is tried in its second forms. A message that keeps failing while a
notice about it gets through is given up.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from sqlmodel import bindparam, col, select, update

from core import outbox, people, second_forms
from core.background import BackgroundTasks, ShardedWorkers, backoff, retry_until_stored
from core.channel import Channel, Moved, Rejected, Sent, TryLater, Unreachable
from core.db import locks
from core.db.database import UNAVAILABLE, Database, Transaction
from core.db.prepared import Prepared
from core.db.shards import Work
from core.i18n import Refusal
from core.messages import Address, Block, Outgoing, button
from core.metrics import metrics
from core.outbox import OutboxMessage, SendState
from core.people import Chat, Person

SENDS_AT_ONCE = 8
TRIES = 5  # of one message, before a notice tests whether its chat takes others
RESEND = "resend"  # the verb of that notice's button
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Delivery:
    """A queued message, decrypted, with its chat. `is_last` says that none waits behind it."""

    row: OutboxMessage
    chat: Chat
    content: Outgoing
    is_last: bool
    may_repeat: bool  # a crash cut an earlier try short


class OutboxSender:
    """Sends what the outbox holds, with a worker for each chat."""

    def __init__(self, db: Database, tasks: BackgroundTasks, channels: Mapping[str, Channel]) -> None:
        self._db = db
        self._channels = channels
        self._workers = ShardedWorkers(db, tasks, Work.CHATS, self._send_queued)
        self._slots = asyncio.Semaphore(SENDS_AT_ONCE)
        self._workers.wake_on(outbox.QUEUED)

    async def resume(self) -> None:
        """Take up what was queued before this process had the chat."""
        for chat_id in await self._workers.find_unattended(outbox.chats):
            self._workers.wake(chat_id)

    async def _send_queued(self, chat_id: int) -> None:
        with locks.taking(locks.of_chat(chat_id)):
            while await self._send_first(chat_id):
                pass

    async def _send_first(self, chat_id: int) -> bool:
        """Send a chat's first message, however many tries that takes, and return whether others may wait."""
        failures = 0
        stuck = None  # the id of the message whose notice has got through
        while True:
            try:
                async with self._slots:
                    delivery = await self._db.run_unsynced(_take_next, chat_id)
                    if not delivery:
                        return False
                    return await self._try(delivery)
            except TryLater as delay:
                assert delivery
                metrics.report("delivery", delivery.chat.channel, works=False)
                log.warning("chat %s: %s; sending again soon", chat_id, delay)
                await self._settle(delivery)
                if delay.seconds:  # a rate limit says nothing of the message
                    await asyncio.sleep(delay.seconds)
                    continue
                if stuck == delivery.row.id:
                    await self._settle(delivery, _set_aside)
                    return True
                failures += 1
                if failures >= TRIES and await self._tell_of_trouble(delivery, delay):
                    stuck = delivery.row.id  # one more try, in case an outage has only just ended
                else:
                    await asyncio.sleep(backoff(failures))

    async def _try(self, delivery: Delivery) -> bool:
        """Make one try, and return whether other messages may wait. Raises TryLater."""
        if delivery.chat.channel not in self._channels:
            await self._settle(delivery, _divert)
            return False
        try:
            await self._deliver(delivery)
        except Moved as moved:
            await self._settle(delivery, partial(_follow, address=moved.chat))
        except Unreachable as reason:
            log.warning("chat %s cannot be reached: %s", delivery.chat.id, reason)
            await self._settle(delivery, _hold)
        except Rejected as reason:
            log.warning("chat %s refused a message: %s", delivery.chat.id, reason)
            await self._settle(delivery, partial(_recast, reason=reason))
        except (TryLater, *UNAVAILABLE):
            raise
        except Exception as error:
            log.exception("the message %s could not be sent", delivery.row.id)
            raise TryLater(type(error).__name__) from None
        else:
            metrics.report("delivery", delivery.chat.channel, works=True)
            metrics.count("letters", delivery.chat.channel)
            return not delivery.is_last  # whatever was queued meanwhile has woken this worker again
        return True

    async def _settle(self, delivery: Delivery, outcome: Callable[[Transaction, Delivery], None] | None = None) -> None:
        """Record that a try has ended with no crash, and what came of it."""

        def settle(tx: Transaction) -> None:
            # Where an earlier try was cut short, the next may still be a repeat.
            tx.fetch(OutboxMessage, delivery.row.id).in_flight = delivery.may_repeat
            if outcome:
                outcome(tx, delivery)

        await retry_until_stored(partial(self._db.run_unsynced, settle))

    async def _tell_of_trouble(self, delivery: Delivery, reason: TryLater) -> bool:
        """Send a notice past the queue, and return whether it arrived. If it does, there is no outage."""
        notice = await self._db.run(_trouble_notice, delivery, reason)
        channel = self._channels[delivery.chat.channel]
        try:
            async for _ in channel.send(delivery.chat.at(delivery.row.topic), notice, f"{delivery.row.key}n", 0):
                pass
        except (TryLater, Moved, Unreachable, Rejected):
            return False
        metrics.report("delivery", delivery.chat.channel, works=True)
        return True

    async def _deliver(self, delivery: Delivery) -> None:
        row = delivery.row
        channel = self._channels[delivery.chat.channel]
        to = delivery.chat.at(row.topic)
        if row.removes and await _removed(channel, to, row.removes):
            pass
        elif not row.is_edit:
            async for sent in channel.send(to, delivery.content, _key_of(row), row.parts_sent):
                is_still_due = await self._record(delivery, sent)
                if sent.last or not is_still_due:
                    return
        elif row.message:
            await channel.edit(to, row.message, delivery.content)
        else:
            raise Unreachable("the message to edit has not arrived")
        await self._record(delivery, Sent(row.message, last=True))

    async def _record(self, delivery: Delivery, sent: Sent) -> bool:
        return await retry_until_stored(partial(self._db.run_unsynced, _record_sent, delivery, sent))


def _key_of(row: OutboxMessage) -> str:
    """Return a key for each form of a message, or a platform would take a second form for a repeat of the first."""
    return f"{row.key}f{row.form}" if row.form else row.key


async def _removed(channel: Channel, to: Address, message: str) -> bool:
    try:
        await channel.delete(to, message)
    except (Rejected, Unreachable):
        return False
    return True


_QUEUED = Prepared(
    select(OutboxMessage, Chat)
    .join(Chat)
    .where(OutboxMessage.stage == SendState.QUEUED, OutboxMessage.chat_id == bindparam("chat"))
    .order_by(col(OutboxMessage.id))
    .limit(2)
)


_TAKE: Prepared[None] = Prepared(update(OutboxMessage).filter_by(id=bindparam("row")).values(in_flight=True))


def _take_next(tx: Transaction, chat_id: int) -> Delivery | None:
    """Return a chat's first message, and mark it as in flight. One that is so already says that it may be a repeat."""
    found = _QUEUED.all(tx, chat=chat_id)
    if not found:
        return None
    row, chat = found[0]
    original = tx.get(OutboxMessage, row.revises) if row.revises else None
    if original:
        row.message = original.message
    content = outbox.unseal(tx, row.payload)
    if row.in_flight and not row.is_edit:
        # At the end, so that a long message is split as before.
        warning = tx.fetch(Person, row.person_id).t("(I was restarted, so this may be a repeat.)")
        content = content.model_copy(update={"blocks": (*content.blocks, Block(text=warning))})
    delivery = Delivery(row, chat, content, is_last=len(found) == 1, may_repeat=row.in_flight)
    _TAKE.run(tx, row=row.id)
    return delivery


def _still_due(tx: Transaction, delivery: Delivery) -> OutboxMessage | None:
    """Return the message's row, unless it was forwarded or dropped while it was in flight."""
    row = tx.fetch(OutboxMessage, delivery.row.id)
    return row if (row.chat_id, row.stage) == (delivery.chat.id, SendState.QUEUED) else None


_DUE = update(OutboxMessage).filter_by(id=bindparam("row"), chat_id=bindparam("chat"), stage=SendState.QUEUED)
_COUNTED = _DUE.values(parts_sent=col(OutboxMessage.parts_sent) + 1)
_PART_SENT: Prepared[None] = Prepared(_COUNTED)
_SENT: Prepared[None] = Prepared(_COUNTED.values(stage=SendState.SENT, message=bindparam("sent"), payload=None))


def _record_sent(tx: Transaction, delivery: Delivery, sent: Sent) -> bool:
    """Note that a part has been sent, and return whether the message is still for this chat."""
    statement = _SENT if sent.last else _PART_SENT
    if not statement.run(tx, row=delivery.row.id, chat=delivery.chat.id, sent=sent.message):
        return False
    if sent.last and delivery.row.revises and not delivery.row.is_edit:  # later edits go to the new copy
        original = update(OutboxMessage).filter_by(id=delivery.row.revises, chat_id=delivery.chat.id)
        tx.exec(original.values(message=sent.message))
    if sent.last and delivery.chat.has_held and not delivery.row.is_edit:
        outbox.release(tx, tx.fetch(Chat, delivery.chat.id))
    return True


def _divert(tx: Transaction, delivery: Delivery) -> None:
    """Forward what waits for a channel that is off.

    A group's messages wait for it, and so do those of a person who has no other.
    """
    person = tx.fetch(Person, delivery.row.person_id)
    if not delivery.chat.is_group and person.chat_id != delivery.chat.id:
        outbox.forward(tx, delivery.chat.id, person)


def _follow(tx: Transaction, delivery: Delivery, address: str) -> None:
    chat = people.move_chat(tx, tx.fetch(Chat, delivery.chat.id), address)
    tx.fetch(OutboxMessage, delivery.row.id).chat_id = chat.id
    tx.signal(outbox.QUEUED, chat.id)


def _hold(tx: Transaction, delivery: Delivery) -> None:
    if row := _still_due(tx, delivery):
        row.stage = SendState.HELD
        tx.fetch(Chat, delivery.chat.id).has_held = True


def _trouble_notice(tx: Transaction, delivery: Delivery, reason: TryLater) -> Outgoing:
    t = tx.fetch(Person, delivery.row.person_id).t
    if document := delivery.content.document:
        told = t("The file {name} is not getting through: {reason}", name=document.name, reason=str(reason))
    else:
        told = t("One of my messages could not be delivered: {reason}", reason=str(reason))
    if delivery.row.is_edit:  # sent late, it could undo a newer one
        return Outgoing.of(told)
    return Outgoing.of(told, buttons=[[button(t("🔁 Retry"), RESEND, delivery.row.id)]])


def _set_aside(tx: Transaction, delivery: Delivery) -> None:
    """Take a message out of the queue. It keeps its payload, for Retry."""
    if row := _still_due(tx, delivery):
        row.stage = SendState.FAILED


def resend(tx: Transaction, person: Person, row_id: int) -> None:
    """Queue again a message of this person's that was set aside."""
    row = tx.get(OutboxMessage, row_id)
    if not row or row.person_id != person.id or row.stage != SendState.FAILED or row.is_edit or not row.payload:
        raise Refusal("That button no longer works.")
    row.stage = SendState.QUEUED
    tx.signal(outbox.QUEUED, row.chat_id)


def _recast(tx: Transaction, delivery: Delivery, reason: Rejected) -> None:
    """Queue a refused message in its next form, less the parts that have arrived, or give it up if it has none."""
    row = _still_due(tx, delivery)
    if not row:
        return
    refused = second_forms.Form(reason.unsent or outbox.unseal(tx, row.payload), is_edit=row.is_edit, step=row.form)
    form = second_forms.after(refused, reason, tx.fetch(Person, row.person_id).t)
    if not form:
        _give_up(tx, row, reason)
        return
    row.payload = tx.keys.seal(form.message.model_dump_json())
    row.is_edit = form.is_edit
    row.form = form.step
    row.parts_sent = 0  # it may be split in other places


def _give_up(tx: Transaction, row: OutboxMessage, reason: Rejected) -> None:
    row.stage = SendState.FAILED
    row.payload = None
    if not row.is_edit and row.about != "undelivered":
        person = tx.fetch(Person, row.person_id)
        notice = person.t("One of my messages could not be delivered: {reason}", reason=reason.told(person.t))
        outbox.send(tx, person, row.place, notice, about="undelivered")
