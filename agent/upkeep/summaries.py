"""Folding a conversation's older turns into its summary. They stay in the history until a summary is stored."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from cachetools import LRUCache
from sqlmodel import col, select

from agent import personas, privacy, turns
from agent.context import REMEMBERED_TURNS, TurnContext, TurnRecord, read_records
from agent.turns import Conversation, Step, Summary, Trigger, Turn
from agent.upkeep import chores
from core.background import BackgroundTasks, KeyedWorkers
from core.clock import now, stamp
from core.db import locks
from core.db.database import Database, Transaction
from core.i18n import clip, storable
from core.labels import Label
from core.people import Person
from memory.search import terms
from models import redact, types
from models.gateway import CallInfo, ModelGateway
from models.types import NoAnswer

LONG, KEPT = 0.4, 0.15  # shares of the window: where folding begins, and what it leaves
KEPT_TURNS = 16
WITHHELD = "(Something private.)"
REST = timedelta(minutes=5)  # after a failure, and twice as long after each further one
INSTRUCTIONS = """Update the summary of a conversation between a person and their assistant with the new turns.
Keep names, numbers, dates, file names, decisions, and who said what.
Write in the person's language, in at most {words} words, under exactly these headings:
Task: what the person is working on now
State: what is known, decided and done
Open items: what is still to be done or answered"""
_HEADING = re.compile(r"^.{0,12}?(task|state|open|任务|状态|现状|进展|待|未)", re.MULTILINE)
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backlog:
    person: Person
    conversation: Conversation
    summary: Summary | None
    old: Sequence[TurnRecord]
    model: str  # its agent's own


class Summaries:
    def __init__(self, db: Database, tasks: BackgroundTasks, gateway: ModelGateway) -> None:
        self._db, self._gateway = db, gateway
        self._workers = KeyedWorkers(tasks, self._work)
        self._failed: LRUCache[int, tuple[int, datetime]] = LRUCache(10_000)  # how often, and when last

    async def after_turn(self, ctx: TurnContext) -> None:
        """Start a summary in the background, if the history has grown long."""
        size = sum(record.tokens for record in (*ctx.earlier, ctx.current))
        is_long = not ctx.complete or size > LONG * self._gateway.window
        if (
            is_long
            and not (ctx.conversation.off_record or ctx.conversation.for_tasks)
            and not self._rests(ctx.conversation.id)
        ):
            self._workers.wake(ctx.conversation.id)

    async def _work(self, conversation_id: int) -> None:
        with locks.taking(*await self._db.locks_for(turns.locks_of, conversation_id)):
            await self._fold(conversation_id)

    async def _fold(self, conversation_id: int) -> None:
        while not self._rests(conversation_id):
            if not (backlog := await self._db.run(_backlog, conversation_id, self._gateway.window)).old:
                return
            try:
                await self._summarise(backlog)
                self._failed.pop(conversation_id, None)
            except NoAnswer:
                log.warning("conversation %s was not summarised, and keeps its turns", conversation_id)
                self._failed[conversation_id] = self._failed.get(conversation_id, (0,))[0] + 1, now()

    def _rests(self, conversation_id: int) -> bool:
        failures, at = self._failed.get(conversation_id, (0, now()))
        return bool(failures) and now() < at + REST * 2 ** min(failures - 1, 8)

    async def _summarise(self, backlog: Backlog) -> None:
        longest, room = min(self._gateway.window // 12, 1500), chores.request_tokens(self._gateway)
        settings, is_cloud_only = self._db.settings, self._db.settings.is_cloud_only
        told = (
            WITHHELD if privacy.is_withheld(settings, each) else _transcript(backlog.person, each, room // 3)
            for each in backlog.old
        )
        folded = backlog.old[: len(lines := chores.lines_that_fit(told, room))]
        before = None if is_cloud_only and backlog.summary and backlog.summary.private else backlog.summary
        label = folded[0].label.joined(*(each.label for each in folded), *([before.label] if before else []))
        label = replace(label, private=label.private and not is_cloud_only)  # the rest has left by a button
        text = await chores.ask_model(
            self._gateway,
            CallInfo(backlog.person, "summary", label, model=backlog.model, easy=True),
            INSTRUCTIONS.format(words=longest // 2),
            [f"Summary so far:\n{before.text if before else '(none)'}\n\nNew turns:", *lines],
        )
        if len(set(_HEADING.findall(terms.fold(text)))) < 2:
            raise NoAnswer("The answer was no summary.")
        await self._db.run(_store, backlog, folded, types.first_tokens(storable(text), longest), label)


def _backlog(tx: Transaction, conversation_id: int, window: int) -> Backlog:
    conversation = tx.fetch(Conversation, conversation_id)
    unfolded = select(Turn).filter_by(conversation_id=conversation_id, era=conversation.era, folded=False)
    newest = read_records(tx, tx.exec(unfolded.order_by(col(Turn.id).desc()).limit(KEPT_TURNS)).all())
    room, first_kept = KEPT * window, newest[0].turn.id if newest else 0
    for record in newest:
        if (room := room - record.tokens) < 0:
            break
        first_kept = record.turn.id
    older = unfolded.where(Turn.id < first_kept, col(Turn.phase).not_in(turns.LIVE)).order_by(col(Turn.id))
    old = read_records(tx, tx.exec(older.limit(2 * REMEMBERED_TURNS)).all())
    person = tx.fetch(Person, conversation.person_id)
    agent = personas.of_person(tx, person.id).agents.get(conversation.agent)
    return Backlog(person, conversation, turns.summary_of(tx, conversation), old, agent.model if agent else "")


def _transcript(person: Person, record: TurnRecord, room: int) -> str:
    lines = [f"[{stamp(record.turn.at, person.tz)}]"]
    for step in record.steps:
        if said := f"{step.context}\n{step.text}".strip():
            lines.append(f"{_speaker(record, step)}: {types.first_tokens(said, room)}")
        for action in record.outcomes(step):
            result = clip(action.result_for_model, 300)
            lines.append(f"({action.tool} {clip(action.public_target, 80)}: {action.state}. {result})")
    told = "\n".join(lines)
    for secret, _ in (each for step in record.steps for each in step.replay.get(redact.SECRETS, ())):
        told = told.replace(secret, WITHHELD)
    return told


def _speaker(record: TurnRecord, step: Step) -> str:
    if step.label.members and record.turn.trigger in (Trigger.RELAY, Trigger.REMINDER):
        return "Another member"
    return "Assistant" if step.from_model else "Person"


def _store(tx: Transaction, backlog: Backlog, folded: Sequence[TurnRecord], text: str, label: Label) -> None:
    """Unless /new, /forget or Retry has come in between."""
    conversation = tx.fetch(Conversation, backlog.conversation.id)
    before = turns.summary_of(tx, conversation)
    rows = [(tx.fetch(Turn, record.turn.id), record.turn.epoch) for record in folded]
    unchanged = conversation.era == backlog.conversation.era and (before and before.id) == (
        backlog.summary and backlog.summary.id
    )
    if unchanged and all(turn.epoch == epoch and turn.phase not in turns.LIVE for turn, epoch in rows):
        turns.drop_summary(tx, conversation.id)
        columns = replace(label, sources=()).columns()
        tx.add(Summary(conversation_id=conversation.id, era=conversation.era, text=text, **columns))
        for turn, _ in rows:
            turn.folded = True
