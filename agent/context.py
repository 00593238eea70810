"""Loading a turn and its history: everything that its next step depends on, read in one transaction."""

import json
import threading
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cachetools import LRUCache
from sqlmodel import bindparam, col, select

from agent import turns
from agent.turns import Conversation, Step, Summary, Trigger, Turn, TurnLease, TurnState
from confirmations import actions, results
from confirmations.actions import CONSENT_BATCH, Action, ActionState
from core.db.among import among
from core.db.database import Transaction
from core.db.prepared import Prepared
from core.labels import Label
from core.people import Chat, Person, Place
from models import types
from models.types import Json
from privacy import rules

REMEMBERED_TURNS = 40
IDENTICAL_CALLS = 3
CACHE_BYTES = 8_000_000
LARGEST_CACHED = 100_000  # bytes

_TURN_AND_OWNERS = Prepared(
    select(Turn, Conversation, Person, Chat)
    .join(Conversation, col(Conversation.id) == Turn.conversation_id)
    .join(Person, col(Person.id) == Conversation.person_id)
    .join(Chat, col(Chat.id) == Conversation.chat_id)
    .where(Turn.id == bindparam("turn"))
    .with_for_update(of=Turn)
)
_SUMMARY = Prepared(select(Summary).filter_by(conversation_id=bindparam("conversation"), era=bindparam("era")))
_BY_IDS = Prepared(select(Turn).where(among(Turn.id, "turns")))
_HISTORY = Prepared(
    select(Turn.id, Turn.epoch)
    .where(Turn.conversation_id == bindparam("conversation"), Turn.era == bindparam("era"))
    .where(Turn.id != bindparam("turn"), Turn.phase != TurnState.QUEUED, col(Turn.folded).is_(False))
    .order_by(col(Turn.id).desc())
    .limit(REMEMBERED_TURNS)
)


@dataclass(frozen=True)
class TurnRecord:
    """One turn with its steps and actions. A step's actions are in the order of its calls."""

    turn: Turn
    steps: Sequence[Step]
    actions: Sequence[Action]
    written: dict[Hashable, tuple[list[Json], int]] = field(default_factory=dict)  # as messages, with their tokens

    def outcomes(self, step: Step) -> list[Action]:
        """Return the actions that a step's calls became."""
        return [action for action in self.actions if action.batch == step.key]

    @property
    def open_batch(self) -> str | None:
        """The first batch of calls that has not finished, if any."""
        return next((action.batch for action in self.actions if action.is_open), None)

    @cached_property
    def label(self) -> Label:
        """The labels of all its steps and actions, joined."""
        first, *rest = [*(step.label for step in self.steps), *(action.label for action in self.actions)]
        return first.joined(*rest)

    @property
    def consent_cards(self) -> list[Action]:
        """The cards that asked to send it to the cloud."""
        return [action for action in self.actions if action.batch.startswith(CONSENT_BATCH)]

    @property
    def reasons_to_ask(self) -> list[str]:
        """Why what has come into it since the last consent is private."""
        consent = next((card for card in reversed(self.consent_cards) if card.state == ActionState.DONE), None)
        steps = self.steps
        if self.turn.released and self.turn.trigger in (Trigger.TASK, Trigger.TRIAL):
            steps = steps[1:]  # the first was worded by the cloud model that its parent had consent for
        reasons: list[str] = []
        for step in steps:
            is_new = not consent or step.at > consent.at
            if is_new and step.private and not step.from_model:
                reasons += step.reasons or [rules.EARLIER]
        for action in self.actions:
            if not consent or action.id > consent.id:
                reasons += results.new_reasons(action, self.actions)
        return list(dict.fromkeys(reasons))

    @cached_property
    def lacks_consent(self) -> bool:
        """Whether it holds something private that no button has let go to the cloud."""
        return self.label.private and (not self.turn.released or bool(self.reasons_to_ask))

    @property
    def is_settled(self) -> bool:
        """Whether it is done, with nothing that Undo could still change."""
        return self.turn.phase == TurnState.DONE and not any(action.undoable for action in self.actions)

    @cached_property
    def keys(self) -> list[str]:
        """The names of its steps and actions, as they stand in a label's sources."""
        return [*(step.key for step in self.steps), *(f"action:{action.id}" for action in self.actions)]

    @cached_property
    def tokens(self) -> int:
        """Roughly what it takes of a model's window."""
        said = "".join(f"{step.context}{step.text}{step.calls or ''}" for step in self.steps)
        returned = "".join(action.result for action in self.actions)
        return 30 + types.estimate_tokens(said + returned)

    @property
    def size(self) -> int:
        """Roughly the bytes that it takes in the cache."""
        characters = sum(len(f"{step.text}{step.context}{step.calls}{step.replay}") for step in self.steps)
        characters += sum(len(action.result) for action in self.actions)
        rows = 1 + len(self.steps) + len(self.actions)
        return 2 * characters + 2500 * rows

    @property
    def counted(self) -> list[Step]:
        """The model's steps that count towards the limits: those since the last Continue or Retry."""
        return [step for step in self.steps if step.from_model and step.id > self.turn.counted_after]

    def repeats(self) -> Counter[str]:
        """Count how often each call, by its `signature`, was made in the counted steps."""
        return Counter(signature(call["name"], call["arguments"]) for step in self.counted for call in step.calls)

    @property
    def answer(self) -> str:
        """The last thing that the model said."""
        return next((step.text for step in reversed(self.steps) if step.from_model and step.text.strip()), "")

    @property
    def request(self) -> str:
        """All that the person said."""
        return " ".join(step.text for step in self.steps if not step.from_model)


@dataclass(frozen=True)
class Post:
    """A message or an answer from another conversation in the same group topic."""

    line: str  # as a model reads it, with its time and speaker
    words: str
    label: Label


@dataclass(frozen=True)
class TurnContext:
    """The turn that is being advanced, with whose it is, where it is, and what came before it."""

    lease: TurnLease
    person: Person
    payer: Person
    conversation: Conversation
    chat: Chat
    summary: Summary | None
    earlier: Sequence[TurnRecord]
    current: TurnRecord
    complete: bool  # `earlier` reaches back to the summary, or to /new
    posts: Sequence[Post] = ()  # in a group, the rest of the topic's history

    @property
    def party(self) -> tuple[Person, Place]:
        """To whom, and where, its messages go."""
        return self.person, self.conversation.place

    @cached_property
    def label(self) -> Label:
        """The label of its next reply. The sources are this turn's own, but the whole history decides on trust."""
        latest = [self.current.label, *(post.label for post in self.posts)]
        if self.summary:
            latest.append(self.summary.label)
        outside = any(label.outside for label in latest) or any(record.label.outside for record in self.earlier)
        # What a cloud model has had by a button does not make all later talk private.
        private = any(label.private for label in latest) or any(record.lacks_consent for record in self.earlier)
        return replace(self.current.label, outside=outside, private=private)


def signature(tool: str, arguments: object) -> str:
    """Return a text that is the same for identical calls."""
    return json.dumps([tool, arguments], sort_keys=True)


TurnCache = LRUCache[tuple[int, int], TurnRecord]
_cache_lock = threading.Lock()  # on PostgreSQL, transactions run on several threads


def new_cache() -> TurnCache:
    """Return a cache of finished turns by id and epoch, which spares reading a whole history for each message.

    Whatever rewrites a finished turn must raise its epoch.
    """
    return LRUCache(CACHE_BYTES, getsizeof=lambda record: record.size)


def enter(tx: Transaction, turn_id: int, cache: TurnCache) -> TurnContext:
    """Take a turn over from whoever had it, and read its context."""
    turn, conversation, person, chat = _TURN_AND_OWNERS.all(tx, turn=turn_id)[0]
    lease = turns.enter(tx, turn)
    since_new = {"conversation": conversation.id, "era": turn.era}
    history = [] if conversation.for_tasks else _HISTORY.all(tx, turn=turn.id, **since_new)
    with _cache_lock:
        known = {other: cache[other, epoch] for other, epoch in history if (other, epoch) in cache}
    missing = _BY_IDS.all(tx, turns=[other for other, _ in history if other not in known])
    *read, current = read_records(tx, [*missing, turn])
    for record in read:
        known[record.turn.id] = record
        if record.is_settled and record.size < LARGEST_CACHED:
            with _cache_lock:
                cache[record.turn.id, record.turn.epoch] = record
    return TurnContext(
        lease=lease,
        person=person,
        payer=tx.fetch(Person, turn.payer_id or person.id),
        conversation=conversation,
        chat=chat,
        summary=_SUMMARY.first(tx, **since_new),
        earlier=[known[other] for other, _ in reversed(history)],
        current=current,
        complete=len(history) < REMEMBERED_TURNS,
    )


def refresh(tx: Transaction, ctx: TurnContext) -> TurnContext:
    """Read again what can have changed while the turn ran: its own rows, and those of turns that wait."""
    waiting = [record.turn for record in ctx.earlier if record.turn.phase == TurnState.WAITING]
    *fresh, current = read_records(tx, [*waiting, ctx.lease.check(tx)])
    by_id = {record.turn.id: record for record in fresh}
    return replace(ctx, earlier=[by_id.get(old.turn.id, old) for old in ctx.earlier], current=current)


def read_records(tx: Transaction, some: Sequence[Turn]) -> list[TurnRecord]:
    """Return these turns with their steps and actions, in two queries at most."""
    steps: dict[int, list[Step]] = defaultdict(list)
    for step in turns.steps(tx, [turn.id for turn in some]):
        steps[step.turn_id].append(step)
    actions_of: dict[int | None, list[Action]] = defaultdict(list)
    may_have_actions = [turn_id for turn_id, own in steps.items() if any(step.calls or step.private for step in own)]
    if may_have_actions:
        for action in actions.of_turns(tx, may_have_actions):
            actions_of[action.turn_id].append(action)
    return [TurnRecord(turn, steps[turn.id], actions_of[turn.id]) for turn in some]
