"""Everything that a turn's next step depends on, read in one transaction."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmodel import col, or_, select

from agent import turns
from agent.turns import Conversation, Phase, Step, Ticket, Turn
from confirmations import actions
from confirmations.actions import Action
from core.chats import Chat
from core.database import Transaction
from core.labels import Label
from core.people import Person

REMEMBERED_TURNS = 40
IDENTICAL_CALLS = 3


@dataclass(frozen=True)
class Exchange:
    """One turn with its steps. A step's actions are in the order of its calls."""

    turn: Turn
    steps: Sequence[Step]
    actions: Sequence[Action]

    def outcomes(self, step: Step) -> list[Action]:
        return [action for action in self.actions if action.batch == step.key]

    @property
    def label(self) -> Label:
        first, *rest = [*(step.label for step in self.steps), *(action.label for action in self.actions)]
        return first.joined(*rest)

    @property
    def counted(self) -> list[Step]:
        return [step for step in self.steps if step.from_model and step.id > self.turn.counted_after]

    def repeats(self) -> Counter[str]:
        return Counter(signature(call["name"], call["arguments"]) for step in self.counted for call in step.calls)

    @property
    def request(self) -> str:
        return " ".join(step.text for step in self.steps if not step.from_model)


@dataclass(frozen=True)
class Scene:
    person: Person
    conversation: Conversation
    chat: Chat
    earlier: Sequence[Exchange]
    current: Exchange
    complete: bool  # `earlier` reaches back to /new

    @property
    def label(self) -> Label:
        """The history decides how far an answer can be trusted. It is drawn from this turn's own rows."""
        own = self.current.label
        return replace(own.joined(*(exchange.label for exchange in self.earlier)), sources=own.sources)


def signature(tool: str, arguments: object) -> str:
    return json.dumps([tool, arguments], sort_keys=True)


def load(tx: Transaction, ticket: Ticket) -> Scene:
    turn = ticket.hold(tx)
    parties = select(Conversation, Person, Chat).join(Person, col(Person.id) == Conversation.person_id)
    parties = parties.join(Chat, col(Chat.id) == Conversation.chat_id).where(Conversation.id == turn.conversation_id)
    conversation, person, chat = tx.exec(parties).one()
    query = select(Turn).where(Turn.conversation_id == conversation.id, Turn.era == turn.era, Turn.id != turn.id)
    query = query.where(or_(Turn.id < turn.id, Turn.phase != Phase.QUEUED))
    others = tx.exec(query.order_by(col(Turn.id).desc()).limit(REMEMBERED_TURNS)).all()
    *earlier, current = exchanges(tx, [*reversed(others), turn])
    return Scene(person, conversation, chat, earlier, current, complete=len(others) < REMEMBERED_TURNS)


def exchanges(tx: Transaction, some: Sequence[Turn]) -> list[Exchange]:
    steps: dict[int, list[Step]] = defaultdict(list)
    acts: dict[int | None, list[Action]] = defaultdict(list)
    for step in turns.steps(tx, [turn.id for turn in some]):
        steps[step.turn_id].append(step)
    if calling := [turn_id for turn_id, own in steps.items() if any(step.calls for step in own)]:
        for action in actions.of_turns(tx, calling):
            acts[action.turn_id].append(action)
    return [Exchange(turn, steps[turn.id], acts[turn.id]) for turn in some]
