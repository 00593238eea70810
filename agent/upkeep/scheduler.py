"""Runs each person's chores as they come due."""

import asyncio
import logging

from agent.context import TurnContext
from agent.upkeep import chores, extraction, nightly
from agent.upkeep.chores import Chore, ChoreKind
from core.background import BackgroundTasks, KeyedWorkers
from core.db import locks
from core.db.database import Audience, Database, Transaction
from core.people import Person
from models.gateway import ModelGateway
from models.types import NoAnswer
from tools import access

SPOKE = "spoke"  # a signal to the leader, with a person's id
PLANNED = "planned"  # a signal, with the ids of those who had spoken
AT_ONCE = 2  # people, so that everyone's 04:00 does not crowd out a reply
log = logging.getLogger(__name__)


def _tell_leader(tx: Transaction, spoke: set[int]) -> None:
    for person_id in spoke:
        tx.signal(SPOKE, person_id)


class UpkeepScheduler:
    def __init__(self, db: Database, tasks: BackgroundTasks, gateway: ModelGateway) -> None:
        self._db, self._gateway = db, gateway
        self._spoke: set[int] = set()
        self._slots = asyncio.Semaphore(AT_ONCE)
        db.on(chores.DUE, KeyedWorkers(tasks, self._work).wake)
        db.on(SPOKE, lambda person_id: self._spoke.add(person_id))
        db.on(PLANNED, lambda person_ids: self._spoke.difference_update(person_ids), Audience.BY_SENDER)

    async def after_turn(self, ctx: TurnContext) -> None:
        """Note that the person has spoken, so that the leader plans their chores."""
        self._spoke.add(ctx.person.id)

    async def resume(self) -> None:
        """In a process that does not lead, tell the leader who has spoken since the last time."""
        if self._spoke and not self._db.leads:
            spoke = self._spoke
            self._spoke = set()
            await self._db.look(_tell_leader, spoke)

    def plan(self, tx: Transaction) -> None:
        """A duty of the timer. Who has spoken is crossed off only after the commit, since it may run again."""
        spoke = tuple(self._spoke)
        chores.plan(tx, spoke)
        if spoke:
            tx.signal(PLANNED, spoke)

    async def _work(self, person_id: int) -> None:
        async with self._slots:
            with locks.taking(locks.of_person(person_id)):
                await self._do_chores(person_id)

    async def _do_chores(self, person_id: int) -> None:
        person, due = await self._db.run(chores.due, person_id)
        blocked = "memory" in await self._db.run(access.blocked_apps, person_id)
        for chore in due:
            try:
                if not blocked:
                    await self._do(person, chore)
            except NoAnswer:
                log.info("the %s chore of person %s got no answer, and waits", chore.job, person_id)
            except Exception:
                log.exception("the %s chore of person %s failed", chore.job, person_id)
            await self._db.run(chores.put_off, chore, person)

    async def _do(self, person: Person, chore: Chore) -> None:
        match chore.job:
            case ChoreKind.FACTS:
                await extraction.read_for_facts(self._db, self._gateway, person, chore)
            case ChoreKind.NIGHT:
                await nightly.draw_insights(self._db, self._gateway, person, chore)
            case ChoreKind.WEEK:
                await nightly.reflect(self._db, self._gateway, person, chore)
            case ChoreKind.DIGEST:
                await self._db.run(nightly.send_digest, person)
