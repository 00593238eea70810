"""A person's agents, and which tools a turn of each may call.

Everyone has the ready ones; a row changes or removes one, or adds another. A turn may call its agent's tools, and no
more than those of the agents that it came through.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, UniqueConstraint, bindparam, col, select

from agent.turns import Trigger, Turn
from core.db.database import Transaction, choice
from core.db.lifecycle import CardLine, Lifecycle
from core.db.prepared import Prepared
from core.i18n import Refusal, clip, translatable
from core.labels import Label, Labelled, RowSet
from core.people import FIRST_AGENT, Person
from tools.api import LOOKING_ONLY, App, Effect, Tool, TurnKind
from tools.registry import ToolRegistry

MOST = 20  # agents of one person
LONGEST = 1500  # characters in a persona
PRINCIPLES = "*"  # the row whose persona all of a person's agents share


# An agent's preset, which sets its model's temperature.
# A docstring here would go to the model, in the schema of set_agent.
# How freely an agent's model words its answers. A docstring here would enter the schema of set_agent.
class Preset(StrEnum):
    USUAL = "usual"  # the model's own
    PRECISE = "precise"
    CREATIVE = "creative"
    REVIEW = "review"


TEMPERATURES = {Preset.PRECISE: 0.2, Preset.CREATIVE: 0.7, Preset.REVIEW: 0.1}


class Agent(Labelled, table=True):
    """An agent that a person has added, changed or removed."""

    __tablename__ = "agent"
    __table_args__ = (UniqueConstraint("person_id", "name"),)
    lifecycle = Lifecycle(
        kept="until its person removes it",
        on_forget="keep",
        holds="notes",
        words=("persona", "skills"),
        card_line=CardLine(translatable("The persona of {text}"), "name"),
        turns_private=False,  # a persona is in every request, and a private one would keep them all from the cloud
    )

    person_id: int = Field(foreign_key="person.id")
    name: str
    persona: str
    skills: list[str] = Field(sa_type=JSON)
    tools: list[str] | None = Field(sa_type=JSON, description="names of tools and apps; null for all")
    model: str
    preset: Preset = Field(sa_type=choice(Preset))
    removed: bool = False


@dataclass(frozen=True)
class Persona:
    """An agent as a turn uses it, whether it is a ready one or a row."""

    name: str
    persona: str = ""
    skills: Sequence[str] = ()
    preset: Preset = Preset.USUAL
    tools: Sequence[str] | None = None
    model: str = ""
    private: bool = False  # its words are

    def has(self, skill: str) -> bool:
        """Return whether it has this skill. Its own name counts as one."""
        return skill == self.name or skill in self.skills

    def may_use(self, tool: Tool, app: App) -> bool:
        """Return whether its list of tools allows this one. An app that cannot be blocked is always allowed."""
        return self.tools is None or not app.blockable or tool.name in self.tools or app.name in self.tools


READY = (
    Persona(FIRST_AGENT),
    Persona(
        "researcher",
        translatable("Find out what is known. Prefer primary sources, name each one, and say what you could not find."),
        ("research",),
        Preset.PRECISE,
    ),
    Persona(
        "analyst",
        translatable("Work out what the material shows. Compare, use figures, and keep findings apart from guesses."),
        ("analysis",),
        Preset.PRECISE,
    ),
    Persona(
        "writer",
        translatable("Write clear, finished text for its reader. Lead with the point, and add no facts of your own."),
        ("writing",),
        Preset.CREATIVE,
    ),
    Persona(
        "reviewer",
        translatable("Check work for errors, gaps and claims without support. Say exactly what to change."),
        ("review",),
        Preset.REVIEW,
    ),
)


@dataclass(frozen=True)
class Staff:
    """All of one person's agents, and the principles that they share."""

    agents: dict[str, Persona]
    principles: Persona

    def named(self, name: str) -> Persona:
        """Return the agent of this name, or refuse with the names that there are."""
        found = self.agents.get(name.strip().casefold())
        if not found:
            raise Refusal(
                "There is no agent {name}. There are: {names}.", name=clip(name, 30), names=", ".join(self.agents)
            )
        return found


_OF_PERSON = Prepared(select(Agent).where(Agent.person_id == bindparam("person")).order_by(col(Agent.id)))


def of_person(tx: Transaction, person_id: int) -> Staff:
    """Return a person's agents: the ready ones, as their rows have changed them."""
    agents = {ready.name: ready for ready in READY}
    for row in _OF_PERSON.all(tx, person=person_id):
        agents[row.name] = Persona(
            name=row.name,
            persona=row.persona,
            skills=row.skills,
            preset=row.preset,
            tools=row.tools,
            model=row.model,
            private=row.private,
        )
        if row.removed:
            del agents[row.name]
    principles = agents.pop(PRINCIPLES, Persona(""))
    return Staff(agents, principles)


def is_kept_local(tx: Transaction, person_id: int, name: str) -> bool:
    """Return whether a person has given this agent a local model, where a cloud model could otherwise answer."""
    local = tx.settings.local_models
    if not local or len(local) == len(tx.settings.usable_models):
        return False
    agent = of_person(tx, person_id).agents.get(name)
    return agent is not None and agent.model in local


def checked_name(name: str) -> str:
    """Return an agent's name as it is stored, or refuse it."""
    name = name.strip().casefold()
    if not re.fullmatch(r"[^\W\d_][\w-]{0,23}", name):
        raise Refusal("An agent's name is one word of at most 24 letters, digits or dashes, starting with a letter.")
    return name


def save(tx: Transaction, person_id: int, label: Label, persona: Persona, removed: bool = False) -> None:
    """Store a persona, in place of the person's agent of that name."""
    row = tx.exec(select(Agent).filter_by(person_id=person_id, name=persona.name)).first()
    tools = None if persona.tools is None else list(persona.tools)
    values: dict[str, Any] = label.columns() | vars(persona)
    values |= {"skills": list(persona.skills), "tools": tools, "removed": removed}
    tx.add(row.sqlmodel_update(values) if row else Agent(person_id=person_id, **values))


@Agent.lifecycle.when_erased
def _blank_personas(tx: Transaction, found: RowSet) -> None:
    """Blank each agent's persona. Its limits stay, since forgetting must not widen what it may do."""
    for agent in found.load(tx, Agent):
        agent.persona = ""
        agent.skills = []
        agent.private = False


@Agent.lifecycle.when_linked
def _drop_doubles(tx: Transaction, gone: Person, kept: Person) -> None:
    """Of two agents with one name, keep the first account's."""
    taken = set(tx.exec(select(Agent.name).filter_by(person_id=kept.id)))
    for agent in tx.exec(select(Agent).filter_by(person_id=gone.id)).all():
        if agent.name in taken or agent.removed:
            tx.delete(agent)


def rights_of(turn: Turn, persona: Persona | None, registry: ToolRegistry) -> list[str]:
    """Return the names of the tools that a turn may call. An agent that has been removed has none."""
    if not persona:
        return []
    names = set(registry.for_models)
    if persona.tools is not None:
        names &= {tool.name for app in registry.apps for tool in app.tools if persona.may_use(tool, app)}
    if kinds := _kinds_of(turn):
        names &= {tool.name for tool in registry if _suits(tool, kinds)}
    if turn.rights is not None:
        names &= set(turn.rights)
    return [name for name in registry.for_models if name in names]


def _suits(tool: Tool, kinds: set[TurnKind]) -> bool:
    """Return whether a turn of these kinds may call a tool. Questions and trials only read; tasks start no more."""
    only_reads = tool.effect == Effect.READ and not tool.policy.sends_out
    if kinds.intersection(LOOKING_ONLY) and not only_reads:
        return False
    if TurnKind.QUESTION in kinds and tool.policy.queries:  # the policy would refuse it
        return False
    return kinds.isdisjoint(tool.offer.withheld_from)


def _kinds_of(turn: Turn) -> set[TurnKind]:
    applies = {
        TurnKind.JOB: turn.job,
        TurnKind.SUBTASK: turn.parent_id,
        TurnKind.QUESTION: turn.trigger == Trigger.QUESTION,
        TurnKind.TRIAL: turn.trigger == Trigger.TRIAL,
    }
    return {kind for kind, is_so in applies.items() if is_so}
