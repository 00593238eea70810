"""What a task took, read from the rows that it left."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmodel import col, select

from agent.turns import Step
from core.database import Transaction
from core.people import Person
from core.texts import Refusal
from models.failures import Cause
from models.ledger import ModelCall
from models.types import Call
from tools.toolbox import Toolbox

# A call that nothing could read, and that the person was shown as a reply.
SPILT = re.compile(r"""</?tool|"(name|arguments)"\s*:|[{\[]\W*[a-z]+_[a-z_]+|\b[a-z]+_[a-z_]+\s*[({]""")


@dataclass(frozen=True)
class Score:
    task: str
    faults: Sequence[str]
    seconds: float
    steps: int = 0  # requests to a model
    tokens: int = 0
    easy_tokens: int = 0
    calls: int = 0
    unusable: int = 0
    failure: str = ""  # why no model answered at all
    trace: Sequence[str] = ()


def of(tx: Transaction, person: Person, toolbox: Toolbox, score: Score) -> Score:
    asked = tx.exec(select(ModelCall).where(ModelCall.person_id == person.id).order_by(col(ModelCall.id))).all()
    easy = {name for name, model in tx.settings.models.items() if model.easy}
    steps = _steps(tx, person)
    made = [Call(**call) for step in steps for call in step.calls]
    # A server that cannot parse a call drops it, which leaves an empty answer.
    lost = sum(row.outcome == Cause.EMPTY for row in asked) + sum(map(_is_spilt, steps))
    return replace(
        score,
        steps=len(asked),
        tokens=sum(row.tokens_in + row.tokens_out for row in asked),
        easy_tokens=sum(row.tokens_in + row.tokens_out for row in asked if row.model in easy),
        calls=len(made) + lost,
        unusable=sum(not _is_usable(call, toolbox) for call in made) + lost,
        failure=asked[-1].outcome if asked and asked[-1].outcome not in ("ok", "stopped") else "",
        trace=[line for step in steps for line in _lines(step)],
    )


def last_reply(tx: Transaction, person: Person) -> str:
    last = _steps(tx, person)[-1:]
    return "".join(step.text for step in last if step.from_model and not step.calls and not _is_spilt(step))


def _steps(tx: Transaction, person: Person) -> Sequence[Step]:
    return tx.exec(select(Step).where(Step.scope == person.scope).order_by(col(Step.id))).all()


def _is_spilt(step: Step) -> bool:
    return step.from_model and not step.calls and bool(SPILT.search(step.text))


def _is_usable(call: Call, toolbox: Toolbox) -> bool:
    try:
        toolbox.get(call.name)[0].validate(call.arguments)
    except Refusal:
        return False
    return not call.fault


def _lines(step: Step) -> list[str]:
    said = [f"{'<' if step.from_model else '>'} {step.text}"] if step.text else []
    return [*said, *(f"< {call['name']} {call['fault'] or call['arguments']}" for call in step.calls)]
