"""How what a person sends gets into a turn, and into memory."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from sqlmodel import bindparam, col, select

from agent import personas, turns
from agent.turns import Conversation, Medium, Step, Trigger, Turn, TurnState
from core.clock import now
from core.db.database import Transaction
from core.db.prepared import Prepared
from core.labels import Label
from core.people import Person, Place
from memory import episodes, safety
from models.types import estimate_tokens
from privacy import rules
from tools.storage import labels

# How many waiting messages one turn answers.
JOINED_AT_MOST = 100
JOINED_SHARE = 0.3  # of a model's window
TOKENS_AROUND = 10  # a message's own cost, beside its words

# How a quote is compared with private messages.
LEAST_QUOTE = 6  # letters in a line
QUOTED_LINES = 50
QUOTABLE = 500  # the newest private messages


@dataclass(frozen=True)
class UserMessage:
    """What a person sent: their own words, and what came with them."""

    message: str  # the platform's id
    words: str
    context: str = ""
    outside: bool = False
    media: Sequence[Medium] = ()
    has_photo: bool = False
    files: Sequence[str] = ()  # the digests of what came with it
    quotes: Sequence[str] = ()


_QUEUED = Prepared(
    select(Turn)
    .where(
        Turn.phase == TurnState.QUEUED, Turn.conversation_id == bindparam("conversation"), Turn.era == bindparam("era")
    )
    .order_by(col(Turn.id).desc())
)


def add_message(tx: Transaction, person: Person, place: Place, sent: UserMessage) -> None:
    """Store a message in a turn and in memory. Those that wait for a turn are answered together, as many as fit."""
    conversation = turns.conversation_at(tx, person, place)
    queued = _QUEUED.first(tx, conversation=conversation.id, era=conversation.era)
    turn = queued if queued and _fits(tx, queued, sent) else turns.begin(tx, conversation, Trigger.MESSAGE)
    step = Step(
        turn_id=turn.id,
        from_model=False,
        message=sent.message,
        text=sent.words,
        context=sent.context,
        media=list(sent.media),
        **place.label(person, sent.outside).columns(),
    )
    subjects = [rules.PHOTOS] if sent.has_photo else []
    if _quotes_private(tx, place, sent.quotes):
        subjects.append(rules.EARLIER)
    _mark_if_private(tx, person, conversation, step, subjects=subjects)
    remember(tx, person, conversation, tx.insert(step))
    private = any(reason != rules.PHOTOS for reason in step.reasons)  # a picture's file follows that rule by itself
    for digest in sent.files:
        labels.note(tx, digest, Label(person.scope, private=private, sources=step.label.sources))


def _fits(tx: Transaction, turn: Turn, sent: UserMessage) -> bool:
    """Return whether a turn that also took this message would leave every model room to work."""
    texts = [sent.context + sent.words, *(step.context + step.text for step in turns.steps(tx, [turn.id]))]
    tokens = sum(estimate_tokens(text) + TOKENS_AROUND for text in texts)
    rooms = [model.window - model.answer_tokens for model in tx.settings.models.values()]
    return len(texts) <= JOINED_AT_MOST and all(tokens <= room * JOINED_SHARE for room in rooms)


def _mark_if_private(
    tx: Transaction, person: Person, conversation: Conversation, step: Step, subjects: Sequence[str] = ()
) -> None:
    found = [*subjects, *rules.subjects_in(f"{step.context}\n{step.text}", secrets=bool(tx.settings.local_models))]
    if conversation.private or personas.is_kept_local(tx, person.id, conversation.agent):
        found.append(rules.CONVERSATION)
    if reasons := rules.reasons(tx, person.id, found):
        step.private = True
        step.reasons = list(dict.fromkeys([*step.reasons, *reasons]))
        rules.explain(tx, person, reasons)


def _quotes_private(tx: Transaction, place: Place, quotes: Sequence[str]) -> bool:
    """Return whether a quote is of a private message.

    It goes by the words, since a platform gives a quote without its markup, and may give only a part.
    """
    lines = [_bare(line) for quote in quotes for line in quote.splitlines()]
    lines = [line for line in lines if len(line) >= LEAST_QUOTE]
    if not lines:
        return False
    said = select(Step.text).join(Turn).join(Conversation).where(Conversation.chat_id == place.chat_id)
    newest = tx.exec(said.where(col(Step.private)).order_by(col(Step.id).desc()).limit(QUOTABLE))
    private = " ".join(map(_bare, newest))
    return any(line in private for line in lines[:QUOTED_LINES])


def _bare(text: str) -> str:
    return re.sub(r"\]\([^()\s]*\)|[\W_]+", "", text)


def find(tx: Transaction, conversation: Conversation, message: str) -> tuple[Step, Turn] | None:
    """Return the step that holds a platform's message, with its turn."""
    query = select(Step, Turn).join(Turn).where(Turn.conversation_id == conversation.id, Step.message == message)
    return tx.exec(query.order_by(col(Step.id).desc())).first()


def amend(tx: Transaction, person: Person, conversation: Conversation, step: Step, words: str, context: str) -> None:
    """Replace a message's words and context, in its step and in memory."""
    step.text = words
    step.context = context
    _mark_if_private(tx, person, conversation, step)
    for key in step.key, f"{step.key}:context":
        episodes.remove(tx, step.scope, key)
    remember(tx, person, conversation, step)


def remember(tx: Transaction, person: Person, conversation: Conversation, step: Step, request: str = "") -> None:
    """Store a step as episodes.

    A person's own words are an episode apart from what came with them, which may be from outside.
    """
    if conversation.off_record or conversation.for_tasks:
        return
    label = conversation.place.label(person).joined(step.label)
    tags = [episodes.IGNORE] if episodes.says_ignore(request or step.text) else []
    add = partial(episodes.add, tx, thread=conversation.thread, tags=tags)
    if step.from_model and step.text.strip():
        add(label, step.key, conversation.agent, step.text, app=episodes.AGENT)
    elif step.text.strip():
        is_warning = not conversation.in_group and safety.states_an_allergy(step.text)
        add(replace(label, outside=False), step.key, person.name, step.text, pinned=is_warning)
    if quotations := _quotations(step.context):
        add(label, f"{step.key}:context", person.name, quotations)


def _quotations(context: str) -> str:
    """Return what a message quotes or forwards, each under its heading. The rest is our own notes for the model."""
    lines = pairwise([*context.splitlines(), ""])
    return "\n".join(line for line, following in lines if line.startswith(">") or following.startswith(">"))


def note(
    tx: Transaction, person: Person, place: Place, trigger: Trigger, text: str, label: Label, released: bool = False
) -> None:
    """Put a delivered reminder or report in the history, as a turn that needed no model."""
    turn = turns.begin(tx, turns.conversation_at(tx, person, place), trigger)
    turn.phase = TurnState.DONE
    turn.ended = now()
    turn.released = released
    label = rules.judged(tx, label, text)
    tx.add(Step(turn_id=turn.id, from_model=True, text=text, **label.columns()))
