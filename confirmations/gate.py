"""The gate: takes each batch of proposed calls as far as it can go without a button.

It works from rows alone, so a press, a restart and a new proposal all enter the same way.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from sqlmodel import bindparam, col, select

from confirmations import actions, executor, policy, provenance, results, transitions
from confirmations.actions import Action, ActionState, Purpose, ReaskReason
from confirmations.executor import ReadCache
from confirmations.provenance import Provenance, Reading
from core.background import BackgroundTasks, KeyedWorkers, retry_until_stored
from core.channel import Channel
from core.db import locks
from core.db.database import Audience, Database, Transaction
from core.db.prepared import Prepared
from core.db.shards import Work
from core.i18n import ArgumentError, Refusal
from core.labels import Label
from core.people import Person, locks_in
from models.gateway import ModelGateway
from privacy import rules
from tools.api import LATER, App, Context, Effect, Given, Preview, Result, Tool
from tools.registry import ToolRegistry

if TYPE_CHECKING:
    from memory.search.semantic import SemanticSearch

QUICK_TO_SCAN = 4000  # characters; a longer result is scanned for private topics in a thread


@dataclass(frozen=True)
class CallOutcome:
    """How a call ended."""

    state: ActionState
    result: Result


class Gate:
    """Runs every tool call. A batch has one worker, which reviews its calls, applies the policy and runs them."""

    def __init__(
        self,
        db: Database,
        tasks: BackgroundTasks,
        registry: ToolRegistry,
        gateway: ModelGateway,
        search: "SemanticSearch | None",
        channels: Mapping[str, Channel],
        given: Callable[[Transaction, Context], Given],
        reading: Callable[[Transaction, Context], Reading],
    ) -> None:
        self._db = db
        self._registry = registry
        self._gateway = gateway
        self._search = search
        self._channels = channels
        self._given = given
        self._reading = reading
        self._workers = KeyedWorkers(tasks, self._work)
        self.reads = ReadCache(db)
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._stoppable: dict[int, asyncio.Timeout] = {}  # the reads that are running, by their ids
        db.on(actions.READY, self._workers.wake, Audience.BY_SENDER)
        db.on(actions.STOPPED, self._cut_short, Audience.BY_ALL)

    async def resume(self) -> None:
        """Take up this process's part of the batches that a restart may have left with work to do."""
        for batch in await self._db.look(actions.batches_with_work):
            if self._db.shards.include(Work.TURNS, batch):
                self._workers.current(batch)

    async def settle(self, batch: str) -> None:
        """Wait until the batch is finished or needs a button. The batch outlives a stopped turn."""
        await asyncio.shield(self._workers.current(batch))

    async def _work(self, batch: str) -> None:
        """Advance a batch under its lock, so an action that is found running has no live process at work on it."""
        with locks.taking(*await self._db.locks_for(_locks_of, batch)):
            async with self._db.store.exclusive(f"batch {batch}"):
                await self._advance(batch)

    async def _advance(self, batch: str) -> None:
        """Triage what is proposed and run what is approved, in order, until a button is needed or nothing is left."""
        while found := await self._db.run(_load, batch):
            person, unfinished = found
            tokens: dict[int, str] = {}
            if proposed := [action for action in unfinished if action.state == ActionState.PROPOSED]:
                reviews = await asyncio.gather(*(self._review(person, action) for action in proposed))
                unfinished, tokens = await self._db.run(_triage_and_start, person, batch, reviews)
            if not unfinished or unfinished[0].state == ActionState.PENDING:
                return
            together = _next_to_run(unfinished, started=len(tokens))
            rest = unfinished[len(together) :]
            runs = [self._perform(person, action, rest, tokens.get(action.id)) for action in together]
            ended = await asyncio.gather(*runs)
            if all(ended) and not rest:
                return

    async def _review(self, person: Person, action: Action) -> "transitions.Review":
        """Validate and preview a proposed call."""
        ctx = self._context(person, action)
        tool = None
        app = None
        revealing = False
        try:
            tool, app = self._registry.get(action.tool)
            tool.validate(action.arguments)
            revealing = tool.policy.personal and tool.effect != Effect.NOTE
            preview = await executor.preview(app, tool, ctx, action.arguments)
            traced = await self._trace(action, tool, ctx, preview)
            return transitions.Review(action.id, preview, tool=tool, app=app, provenance=traced)
        except ArgumentError as error:
            return transitions.Review(action.id, error, tool, app)
        except Refusal as refusal:
            subjects = []
            if revealing:
                if app and action.turn_id:
                    subjects.append(rules.APP + app.name)
                subjects += await self._subjects(action, refusal.told(person.t))
            subjects += _subjects_of_files_read(ctx)
            return transitions.Review(action.id, refusal, tool=tool, app=app, revealing=revealing, subjects=subjects)

    async def _trace(self, action: Action, tool: Tool, ctx: Context, preview: Preview) -> Provenance:
        """Work out where a call's arguments came from, unless it is a read whose result goes nowhere."""
        stays_here = policy.reach_of(tool, preview, online=False) == policy.Reach.LOCAL and not action.in_group
        if tool.effect == Effect.READ and stays_here:
            return Provenance(after_outside_text=action.outside)
        reading = await self._db.run(self._reading, ctx)
        return await asyncio.to_thread(provenance.trace, reading, tool, action.arguments, preview)

    async def _perform(self, person: Person, action: Action, rest: Sequence[Action], token: str | None) -> bool:
        """Run or recover an action, and store its outcome. Returns whether it has one."""
        ctx = self._context(person, action)
        try:
            tool, app = self._registry.get(action.tool)
            async with self._one_change_at_a_time(action, app):
                if action.state == ActionState.RUNNING and not token:
                    outcome = await self._recover(action, tool, ctx)
                else:
                    outcome = await self._run_until_stopped(action, app=app, tool=tool, ctx=ctx, token=token)
                if outcome and outcome.state == ActionState.DONE:
                    await self._carry_over(person, action, rest)
        except Refusal as refusal:
            outcome = CallOutcome(ActionState.FAILED, Result.refused(refusal, person.t))
        if not outcome:
            return False
        subjects = await self._subjects(action, outcome.result.text)
        if outcome.state != ActionState.DONE:
            subjects += _subjects_of_files_read(ctx)
        remembered = self._registry.app_named(action.app).remembered
        finish = partial(
            _finish,
            action_id=action.id,
            outcome=outcome,
            window=self._gateway.window,
            subjects=subjects,
            remembered=remembered,
        )
        await retry_until_stored(partial(self._db.run, finish))
        return True

    async def _subjects(self, action: Action, text: str) -> list[str]:
        """Return the private topics, such as health, that a result tells of.

        A public page is about nobody's health, and what a note reports was in the request already.
        """
        if action.effect == Effect.NOTE or self._registry.app_named(action.app).public or not action.turn_id:
            return []
        if results.is_later_page(action):
            return []  # it comes with its own, found with the text around it
        scan = partial(rules.subjects_in, text[: results.SCANNED_AT_ONCE], secrets=bool(self._db.settings.local_models))
        if len(text) > QUICK_TO_SCAN:
            return await asyncio.to_thread(scan)
        return scan()

    @asynccontextmanager
    async def _one_change_at_a_time(self, action: Action, app: App) -> AsyncIterator[None]:
        """Keep out other changes by this person or in this group, from the check of a target to its change."""
        async with AsyncExitStack() as held:
            if action.effect != Effect.READ:
                for scope in dict.fromkeys((f"person:{action.person_id}", action.scope)):
                    lock = self._locks.setdefault((scope, app.name), asyncio.Lock())
                    await held.enter_async_context(lock)
                    await held.enter_async_context(self._db.store.exclusive(f"change {scope} {app.name}"))
            yield

    async def _run_until_stopped(
        self, action: Action, app: App, tool: Tool, ctx: Context, token: str | None
    ) -> CallOutcome | None:
        """Run an action. /stop cuts a read short, but a change must finish, so that its outcome is known."""
        run = self._run(action, app=app, tool=tool, ctx=ctx, token=token)
        if tool.effect != Effect.READ or tool.offer.internal or tool.delegates:
            return await run
        stop = asyncio.timeout(None)
        self._stoppable[action.id] = stop
        try:
            async with stop:
                return await run
        except TimeoutError:
            if not stop.expired():
                raise
            return CallOutcome(ActionState.WITHDRAWN, Result(ctx.t("Stopped.")))
        finally:
            self._stoppable.pop(action.id, None)

    def _cut_short(self, action_id: int) -> None:
        if stop := self._stoppable.pop(action_id, None):
            stop.reschedule(0)

    async def _run(self, action: Action, app: App, tool: Tool, ctx: Context, token: str | None) -> CallOutcome | None:
        """Start and run an approved action. Returns None if its approval no longer fits, or it ends later."""
        version = None
        if action.approval_id or action.is_redo:
            preview = await executor.preview(app, tool, ctx, action.arguments)
            version = preview.version
        token = token or await self._db.run(transitions.start, action.id, version)
        if not token:
            return None
        try:
            result = await executor.execute(token, app, tool, ctx, arguments=action.arguments, reads=self.reads)
        except executor.Interrupted as interruption:
            return await _after_interruption(action, tool, ctx, Result.refused(interruption, ctx.t))
        if result is LATER:
            return None
        return CallOutcome(ActionState.FAILED if result.failed else ActionState.DONE, result)

    async def _recover(self, action: Action, tool: Tool, ctx: Context) -> CallOutcome | None:
        """Settle an action that a crash left running. It must not take effect twice, or after /stop."""
        stopped = action.doubt == ReaskReason.STOPPED
        repeatable = tool.recovery.repeatable or action.undoes or _is_harmless(tool)
        if repeatable and not stopped:
            await self._db.run(transitions.reconsider, action.id, ActionState.APPROVED)
            return None
        match await _happened(action, tool, ctx):
            case True:
                return CallOutcome(ActionState.DONE, Result(ctx.t("Done.")))
            case False if stopped:
                return CallOutcome(ActionState.WITHDRAWN, Result(ctx.t("Stopped.")))
            case None if stopped:
                unknown = ctx.t("The outcome is unknown: check before trying again.")
                return CallOutcome(ActionState.UNKNOWN, Result(unknown))
            case False:
                await self._db.run(transitions.reconsider, action.id, ActionState.APPROVED)
            case None:
                await self._db.run(transitions.reconsider, action.id, ActionState.PROPOSED, ReaskReason.UNKNOWN)
        return None

    async def _carry_over(self, person: Person, done: Action, rest: Sequence[Action]) -> None:
        """Preview again the later calls of the same card on the same target, which this one has changed."""
        if not done.approval_id:
            return
        for action in rest:
            if action.approval_id == done.approval_id and action.target == done.target:
                review = await self._review(person, action)
                if not isinstance(review.finding, Refusal):
                    await self._db.run(transitions.carry_over, action.id, review.finding)

    def _context(self, person: Person, action: Action) -> Context:
        return Context(
            key=action.key,
            person=person,
            place=action.place,
            label=action.own_label,
            db=self._db,
            gateway=self._gateway,
            search=self._search,
            registry=self._registry,
            channels=self._channels,
            asked_at=action.at,
            version=action.version,
            conversation_id=action.conversation_id,
            action_id=action.id,
            approved=action.approval_id is not None,
            request=action.note if action.purpose != Purpose.TASK else "",
            job=action.job,
            read_given=self._given,
            traces_to_own_data=self._traces_to_own_data,
        )

    def _traces_to_own_data(self, tx: Transaction, ctx: Context, texts: Sequence[str]) -> bool:
        return provenance.may_be_own_data(self._reading(tx, ctx), texts)


def _subjects_of_files_read(ctx: Context) -> list[str]:
    """Return why the files that a call has read are private. Its error may quote them, and is as private as they."""
    seen = Label(ctx.label.scope).joined(*ctx.seen)
    if seen.private and not seen.reasons:
        return [rules.EARLIER]
    return list(seen.reasons)


async def _after_interruption(action: Action, tool: Tool, ctx: Context, failure: Result) -> CallOutcome:
    """Return the outcome of a call that broke off, by asking its tool whether it took effect."""
    if _is_harmless(tool):
        return CallOutcome(ActionState.FAILED, failure)
    match await _happened(action, tool, ctx):
        case True:
            return CallOutcome(ActionState.DONE, Result(ctx.t("Done.")))
        case False:
            return CallOutcome(ActionState.FAILED, failure)
    unknown = ctx.t("The outcome is unknown: check before trying again.")
    return CallOutcome(ActionState.UNKNOWN, Result(f"{failure.text} {unknown}", failure.outside))


def _is_harmless(tool: Tool) -> bool:
    return tool.effect == Effect.READ and not tool.policy.sends_out


async def _happened(action: Action, tool: Tool, ctx: Context) -> bool | None:
    """Return whether an action took effect, or None if nobody can tell. A tool cannot tell that of an undo."""
    return None if action.undoes else await executor.happened(tool, ctx, action.arguments)


_UNFINISHED = Prepared(
    select(Person, Action)
    .join(Action)
    .where(Action.batch == bindparam("batch"), col(Action.state).in_(actions.AT_THE_GATE))
    .order_by(col(Action.id))
)


_OWNER = Prepared(select(Person, Action.chat_id).join(Action).where(Action.batch == bindparam("batch")).limit(1))


def _locks_of(tx: Transaction, batch: str) -> list[str]:
    owner = _OWNER.first(tx, batch=batch)
    return locks_in(*owner) if owner else []


def _load(tx: Transaction, batch: str) -> tuple[Person, Sequence[Action]] | None:
    rows = _UNFINISHED.all(tx, batch=batch)
    if not rows:
        return None
    person, _ = rows[0]
    return person, [action for _, action in rows]


def _triage_and_start(
    tx: Transaction, person: Person, batch: str, reviews: "Sequence[transitions.Review]"
) -> tuple[Sequence[Action], dict[int, str]]:
    """Triage a batch, and start the reads at its front that rest on no button or grant.

    Returns what is left of the batch, and the capabilities of those reads by their ids.
    """
    unfinished = transitions.triage(tx, person, batch, reviews)
    tokens = {}
    for action in unfinished:
        if not _is_approved_read(action) or action.authority != "policy":
            break
        if token := transitions.start(tx, action.id, None):
            tokens[action.id] = token
    return unfinished, tokens


def _next_to_run(unfinished: Sequence[Action], started: int) -> Sequence[Action]:
    """Return the actions at the front that may run together: several reads, or else one action alone."""
    if started:
        return unfinished[:started]
    reads = list(takewhile(_is_approved_read, unfinished))
    return reads or unfinished[:1]


def _finish(
    tx: Transaction, action_id: int, outcome: CallOutcome, window: int, subjects: Sequence[str], remembered: bool
) -> None:
    if tx.fetch(Action, action_id).is_open:  # a commit may have gone through though its connection broke
        transitions.finish(
            tx, action_id, outcome.state, outcome.result, window=window, subjects=subjects, remembered=remembered
        )


def _is_approved_read(action: Action) -> bool:
    return action.effect == Effect.READ and action.state == ActionState.APPROVED
