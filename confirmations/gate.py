"""The gate: takes each batch of proposed calls as far as it can go without a button.

It works from rows alone, so a press, a restart and a new proposal all enter the same way.
"""

import asyncio
from collections.abc import Sequence
from itertools import takewhile
from weakref import WeakValueDictionary

from sqlmodel import bindparam, col, select

from confirmations import actions, executor, rulings
from confirmations.actions import Action, Doubt, State
from confirmations.rulings import Review
from core.database import Database, Transaction
from core.labels import Label
from core.lanes import Lanes, Tasks
from core.people import Person
from core.texts import Refusal
from tools.spec import App, Context, Effect, Result, Tool
from tools.toolbox import Toolbox


class Gate:
    def __init__(self, db: Database, tasks: Tasks, toolbox: Toolbox, window: int) -> None:
        self._db, self._toolbox, self._window = db, toolbox, window
        self._lanes = Lanes(tasks, self._work)
        self._locks: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()
        db.on(actions.READY, self._lanes.poke)

    async def resume(self) -> None:
        for action in await self._db.run(actions.unfinished, Action.state != State.PENDING):
            self._lanes.poke(action.batch)

    async def settle(self, batch: str) -> None:
        """Wait until the batch is finished or needs a button. A stopped turn does not cut a tool short."""
        await asyncio.shield(self._lanes.poke(batch))

    async def _work(self, batch: str) -> None:
        while found := await self._db.run(_load, batch):
            person, unfinished = found
            first = unfinished[0]
            if proposed := [action for action in unfinished if action.state == State.PROPOSED]:
                reviews = await asyncio.gather(*(self._review(person, action) for action in proposed))
                await self._db.run(rulings.rule, person, reviews)
            elif first.state == State.PENDING:
                return
            else:
                together = list(takewhile(_is_free_read, unfinished)) or [first]
                await asyncio.gather(*(self._perform(person, action) for action in together))

    async def _review(self, person: Person, action: Action) -> Review:
        tool = app = None
        try:
            tool, app = self._toolbox.get(action.tool)
            return Review(
                action.id, await executor.preview(tool, self._context(person, action), action.arguments), tool, app
            )
        except Refusal as refusal:
            return Review(action.id, refusal, tool, app)

    async def _perform(self, person: Person, action: Action) -> None:
        ctx = self._context(person, action)
        try:
            tool, app = self._toolbox.get(action.tool)
            # Between checking a target's version and changing it, none of the person's other changes may run.
            lock = (
                asyncio.Lock()
                if tool.effect == Effect.READ
                else self._locks.setdefault((person.id, app.name), asyncio.Lock())
            )
            async with lock:
                await (self._recover if action.state == State.RUNNING else self._run)(action, app, tool, ctx)
        except Refusal as refusal:
            await self._db.run(rulings.finish, action.id, State.FAILED, Result(refusal.told(person.t)))

    async def _run(self, action: Action, app: App, tool: Tool, ctx: Context) -> None:
        version = (await executor.preview(tool, ctx, action.arguments)).version if action.approval_id else None
        if not (token := await self._db.run(rulings.start, action.id, version)):
            return
        state = State.DONE
        try:
            result = await executor.execute(token, app, tool, ctx, action.arguments)
        except executor.Interrupted as interruption:
            state, result = State.FAILED, Result(interruption.told(ctx.t))
            if tool.effect != Effect.READ or tool.sends_out:
                doubt = ctx.t("The outcome is unknown: check before trying again.")
                state, result = State.UNKNOWN, Result(f"{result.text} {doubt}")
        await self._db.run(rulings.finish, action.id, state, result, self._window)

    async def _recover(self, action: Action, app: App, tool: Tool, ctx: Context) -> None:
        """An action found running was cut short by a crash. It must not take effect twice."""
        repeatable = tool.repeatable or action.undoes or (tool.effect == Effect.READ and not tool.sends_out)
        match False if repeatable else await executor.happened(tool, ctx, action.arguments):
            case True:
                await self._db.run(rulings.finish, action.id, State.DONE, Result(ctx.t("Done.")))
            case False:
                await self._db.run(rulings.reconsider, action.id, State.APPROVED)
            case None:
                await self._db.run(rulings.reconsider, action.id, State.PROPOSED, Doubt.UNKNOWN)

    def _context(self, person: Person, action: Action) -> Context:
        label = Label(action.scope, action.outside, action.private, tuple(action.sources))
        return Context(action.key, person, action.place, label, self._db, action.at, action.conversation_id)


_UNFINISHED = (
    select(Person, Action)
    .join(Action)
    .where(Action.batch == bindparam("batch"), col(Action.state).in_(actions.OPEN))
    .order_by(col(Action.id))
)


def _load(tx: Transaction, batch: str) -> tuple[Person, Sequence[Action]] | None:
    rows = tx.exec(_UNFINISHED, params={"batch": batch}).all()
    return (rows[0][0], [action for _, action in rows]) if rows else None


def _is_free_read(action: Action) -> bool:
    return action.effect == Effect.READ and action.state == State.APPROVED
