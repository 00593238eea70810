"""The turn loop. A new message, a press and a restart all go on by calling `Engine.advance`."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from weakref import WeakValueDictionary

from agent import context, outcomes, previews, turns
from agent.checks import Check, Hold
from agent.context import TurnContext
from agent.responder import Responder
from agent.turns import LeaseLost, Turn, TurnLease
from confirmations import actions, approvals
from confirmations.actions import Action
from confirmations.gate import Gate
from core.background import BackgroundTasks, ShardedWorkers, run_or_else
from core.channel import Channel, Draft
from core.db import locks
from core.db.database import UNAVAILABLE, Audience, Database, Transaction
from core.db.shards import Work
from core.i18n import Refusal
from core.metrics import metrics
from models.types import NoAnswer

SECONDS_BEFORE_PROGRESS = 0.3  # a quicker turn never shows that it is working
RESTARTS = 7  # of the process on one turn, after which that turn is taken to be the cause
SUSPECT_AFTER = 2  # restarts. Suspects run one at a time, so that none is blamed for another
AfterTurn = Callable[[TurnContext], Awaitable[None]]
log = logging.getLogger(__name__)


class Engine:
    """Moves turns on: runs their calls, asks the model, and goes round until the turn ends or has to wait.

    Each step is stored before the next begins, so the process may be killed at any line. Features are handed in:
    `checks` run in order before each model call, and `after_turn` whenever a turn has got as far as it can.
    """

    def __init__(
        self,
        db: Database,
        tasks: BackgroundTasks,
        gate: Gate,
        *,
        channels: Mapping[str, Channel],
        new_responder: Callable[[], Responder],
        checks: Sequence[Check],
        after_turn: Sequence[AfterTurn],
    ) -> None:
        self._db = db
        self._tasks = tasks
        self._gate = gate
        self._channels = channels
        self._new_responder = new_responder
        self._checks = checks
        self._after_turn = after_turn
        self._workers = ShardedWorkers(db, tasks, Work.TURNS, self._run_next)
        self._advancing: WeakValueDictionary[int, asyncio.Task[object]] = WeakValueDictionary()  # by turn
        self._inherited: dict[int, set[int]] = {}  # by conversation, the turns that another process left unfinished
        self._one_suspect = asyncio.Lock()
        # In a crowd, a turn that is under way would else queue for SQLite behind all that have yet to begin.
        self._one_entering = nullcontext() if db.is_shared else asyncio.Lock()
        self._cache = context.new_cache()
        db.on(turns.HALTED, self._halt, Audience.BY_ALL)
        self._workers.wake_on(turns.RUNNABLE)
        self._workers.wake_on(actions.CLOSED)

    async def resume(self) -> None:
        """Take up the unfinished turns that are this process's, and that it is not at work on."""
        if not self._db.is_shared:
            await self._remove_previews()
        unattended = dict.fromkeys(await self._workers.find_unattended(turns.with_work))
        if not unattended:
            return
        for turn in await self._db.look(turns.live):
            if turn.conversation_id in unattended:
                self._inherited.setdefault(turn.conversation_id, set()).add(turn.id)
        for conversation_id in unattended:
            self.wake(conversation_id)

    def wake(self, conversation_id: int) -> asyncio.Task[None]:
        """Have a conversation's turns advanced. The task ends when none of them can go further."""
        return self._workers.wake(conversation_id)

    async def advance(self, conversation_id: int) -> bool:
        """Take a conversation's next turn from wherever its rows stand until it ends or has to wait.

        Returns whether other turns were waiting behind it.
        """
        began = time.monotonic()
        responder = self._new_responder()
        enter = partial(self._enter, conversation_id=conversation_id, responder=responder, task=asyncio.current_task())
        async with self._one_entering:
            # If recalling fails here, `prepare` meets the error again, where it fails this turn alone.
            ctx, has_more = await run_or_else(self._db.run_unsynced, enter, partial(enter, may_recall=False))
        if not ctx:
            return False
        with suppress(LeaseLost):
            if self._db.is_shared and ctx.current.turn.preview:
                await self._remove_previews(ctx.lease.turn_id)
            try:
                with _stray_cancellation_as_error(), self._progress(ctx) as draft:
                    await self._loop(await responder.prepare(ctx), responder, draft)
                for hook in self._after_turn:
                    await hook(ctx)
            except NoAnswer as reason:
                await self._db.run(outcomes.fail, ctx.lease, reason)
            except (LeaseLost, *UNAVAILABLE):
                raise  # the turn is not at fault
            except Exception:
                log.exception("turn %s failed", ctx.lease.turn_id)
                apology = Refusal("Something went wrong on my side. It is in the log.")
                await self._db.run(outcomes.fail, ctx.lease, apology)
            metrics.time_turn(time.monotonic() - began)
        return has_more

    async def _loop(self, ctx: TurnContext, responder: Responder, draft: Draft) -> None:
        batch = ctx.current.open_batch  # a crash may have left the last step's calls unfinished
        while True:
            if batch:
                ctx = await self._run_calls(ctx, batch)
            if ctx.current.open_batch:
                return await self._db.run(outcomes.wait_for_approval, ctx)
            if hold := await self._first_hold(ctx):
                batch = await self._db.run(hold, ctx)
            else:
                batch = await responder.respond(ctx, draft)
            if not batch:
                return None

    def _enter(
        self,
        tx: Transaction,
        *,
        conversation_id: int,
        responder: Responder,
        task: asyncio.Task[object] | None,
        may_recall: bool = True,
    ) -> tuple[TurnContext | None, bool]:
        """Enter the oldest turn that can go on, if there is one, and say whether there are others."""
        runnable = turns.runnable(tx, conversation_id)
        if not runnable:
            return None, False
        turn_id, *others = runnable
        if task:  # before the commit, so that no halt is missed
            self._advancing[turn_id] = task
        ctx = context.enter(tx, turn_id, self._cache)
        return responder.enter(tx, ctx, may_recall=may_recall), bool(others)

    async def _run_calls(self, ctx: TurnContext, batch: str) -> TurnContext:
        """Run a batch as far as it goes without a button, and return the context with its results."""
        await self._gate.settle(batch)
        return await self._db.run(context.refresh, ctx)

    async def _first_hold(self, ctx: TurnContext) -> Hold | None:
        for check in self._checks:
            if hold := await check(self._db, ctx):
                return hold
        return None

    @contextmanager
    def _progress(self, ctx: TurnContext) -> Iterator[Draft]:
        """Show that the turn is at work: to its person by a draft, or by a heartbeat where nobody watches."""
        draft = Draft(shown_in=partial(previews.record, self._db, ctx.current.turn.id))
        showing = self._tasks.spawn(self._beat(ctx) if ctx.conversation.for_tasks else self._show(ctx, draft))
        try:
            yield draft
        finally:
            showing.cancel()

    async def _remove_previews(self, turn_id: int | None = None) -> None:
        if leftovers := await self._db.run_unsynced(previews.take_leftovers, turn_id):
            self._tasks.spawn(previews.remove(self._channels, leftovers))

    async def _show(self, ctx: TurnContext, draft: Draft) -> None:
        await asyncio.sleep(SECONDS_BEFORE_PROGRESS)
        if channel := self._channels.get(ctx.chat.channel):
            await channel.show_progress(ctx.chat.at(ctx.conversation.topic), draft)

    async def _beat(self, ctx: TurnContext) -> None:
        with suppress(LeaseLost):
            while True:
                await asyncio.sleep(turns.BEAT.total_seconds())
                await self._db.run_unsynced(turns.beat, ctx.lease)

    async def _run_next(self, conversation_id: int) -> None:
        """Advance a conversation's next turn in a task of its own, which a halt cancels, and go on if more may wait."""
        advance = self._advance_inherited if self._inherited.get(conversation_id) else self.advance
        with locks.taking(*await self._db.locks_for(turns.locks_of, conversation_id)):
            task = self._tasks.spawn(advance(conversation_id))
        try:
            await asyncio.wait([task])
        finally:
            task.cancel()  # if the conversation is passing to another process
        if task.cancelled() or task.result():
            self.wake(conversation_id)

    async def _advance_inherited(self, conversation_id: int) -> bool:
        """Advance a turn that may have outlived a process, and count that first, since it may be what kills each."""
        runnable = await self._db.run(turns.runnable, conversation_id)
        if not runnable or runnable[0] not in self._inherited[conversation_id]:
            return await self.advance(conversation_id)
        turn_id = runnable[0]
        restarts = await self._db.run(lambda tx: tx.fetch(Turn, turn_id).restarts)
        if restarts >= RESTARTS:
            await self._db.run(give_up, turn_id)
            return True
        async with self._one_suspect if restarts >= SUSPECT_AFTER else nullcontext():
            await self._db.run_unsynced(_set_restarts, turn_id, restarts + 1)
            self._inherited[conversation_id].discard(turn_id)
            has_more = await self.advance(conversation_id)
        await self._db.run_unsynced(_set_restarts, turn_id, 0)
        return has_more

    def _halt(self, turn_id: int) -> None:
        if task := self._advancing.get(turn_id):
            task.cancel()


@contextmanager
def _stray_cancellation_as_error() -> Iterator[None]:
    """Raise an error if something that the block awaits is cancelled, as in a faulty tool, while this task is not.

    It would pass for a halt, after which the turn is advanced again at once, and so for ever.
    """
    try:
        yield
    except asyncio.CancelledError as error:
        task = asyncio.current_task()
        if not task or task.cancelling():
            raise
        raise RuntimeError("something that the turn waited for was cancelled") from error


def give_up(tx: Transaction, turn_id: int) -> None:
    """End a turn on which one process after another has died, and offer Retry."""
    turn = tx.fetch(Turn, turn_id)
    if turn.phase not in turns.LIVE:
        return
    log.warning("turn %s is given up, since processes keep dying on it", turn_id)
    turn.restarts = 0
    approvals.withdraw(tx, [each for each in actions.unfinished(tx, Action.turn_id == turn_id) if not each.is_change])
    reason = Refusal("I went down each time that I worked on this request, so I have given it up.")
    outcomes.fail(tx, TurnLease(turn.id, turn.epoch), reason)


def _set_restarts(tx: Transaction, turn_id: int, restarts: int) -> None:
    tx.fetch(Turn, turn_id).restarts = restarts
