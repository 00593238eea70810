"""What happens to each table's rows as time passes, and when their person is linked, removed or forgotten.

A table says so itself, and what its declaration cannot say is a hook, which is a decorated function:

    class Recipe(Labelled, table=True):
        __tablename__ = "recipe"
        lifecycle = Lifecycle(kept="for a year", holds="memory", words=("title", "text"))

    @Recipe.lifecycle.when_tidied
    def expire(tx: Transaction) -> None: ...

Each event goes through `tables()` in order. For each table it runs the hooks, and then applies the declared rule.
A table or a hook counts once its module is imported, and `bot.app` imports them all.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Protocol, TypeVar, get_args

from sqlalchemy import ColumnElement, event
from sqlalchemy.orm import Mapper, class_mapper
from sqlmodel import Session, SQLModel, delete, update

Order = Literal["first", "usual", "last"]
Hook = TypeVar("Hook", bound=Callable[..., None])


class Hooks:
    """The functions that one table has for one event. Used as a decorator, it adds one."""

    def __init__(self) -> None:
        self.functions: list[Callable[..., None]] = []

    def __call__(self, function: Hook) -> Hook:
        self.functions.append(function)
        return function

    def run(self, tx: Session, *arguments: object) -> None:
        """Call each function with the transaction and the event's arguments."""
        for function in self.functions:
            function(tx, *arguments)


@dataclass(frozen=True)
class CardLine:
    """How the card of /forget names a row: by a message, with one of the row's attributes as its {text}."""

    message: str
    attribute: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Lifecycle:
    """One table's rules. A row is a person's if its `person_id` or its `scope` is theirs."""

    # For how long rows stay, in words, and why if that is for good.
    kept: str
    # When two people turn out to be one, the rows of the second move to the first.
    on_link: Literal["move", "keep"] = "move"
    # A member who is removed may come back, so only what acts in their name should go.
    on_removal: Literal["keep", "delete"] = "keep"
    # For the labelled rows that /forget reaches, and for all of a person's rows when their account is deleted.
    on_forget: Literal["delete", "keep"] = "delete"
    # Its place among the tables. Those of one place go by their names.
    order: Order = "usual"
    # Whose lock a transaction needs to write a row on PostgreSQL. See `core.db.locks`.
    #   owner     that of its person, scope, conversation, action or chat, whichever it has first, or else everyone's
    #   chat      its chat's
    #   itself    its own, for people and chats
    #   table     one with the table's name, for rows that have nothing to do with any others
    #   everyone  for what several people act on, each by what the others have done
    #   none      for rows with one writer, or that change only with a guarded row, or by a condition of their own
    lock: Literal["owner", "chat", "itself", "table", "everyone", "none"] = "owner"

    # What a labelled table holds:
    #   conversation  what was said and done. It is erased when a talk off the record ends.
    #   memory        what the bot drew from that by itself. It is forgotten with its source.
    #   notes         what a person counts on. One message can give rise to several, so a source alone erases none.
    #   labels        only the label of something that is outside the database. /forget passes it over.
    holds: Literal["conversation", "memory", "notes", "labels"] | None = None
    words: tuple[str, ...] | None = None  # the columns in which /forget looks
    card_line: CardLine | None = None  # for notes
    notes_where: ColumnElement[bool] | None = None  # the rows that are notes, in a table of something else
    turns_private: bool = True  # when the conversation that a row came from is marked private

    # The hooks, each with the arguments that follow `tx`.
    when_tidied: Hooks = field(default_factory=Hooks)  # none
    when_linked: Hooks = field(default_factory=Hooks)  # gone: Person, kept: Person
    when_removed: Hooks = field(default_factory=Hooks)  # person: Person
    when_account_deleted: Hooks = field(default_factory=Hooks)  # person: Person
    when_erased: Hooks = field(default_factory=Hooks)  # found: RowSet
    # These two are for words in a table without labels. They run on either side of the erasing of labelled rows.
    before_forgetting: Hooks = field(default_factory=Hooks)  # person: Person, matches: Matches
    after_forgetting: Hooks = field(default_factory=Hooks)  # person: Person, matches: Matches, found: RowSet


class Stored(SQLModel):
    """The base of every table. One that declares no `lifecycle` fails at import."""

    lifecycle: ClassVar[Lifecycle]


class RowOwner(Protocol):
    """A person, as far as their rows go."""

    id: int

    @property
    def scope(self) -> str:
        """The scope of their own labelled rows."""


_registry: dict[str, type[Stored]] = {}
_is_complete = False


def mark_complete() -> None:
    """Record that every module with a table or a hook has been imported."""
    global _is_complete
    _is_complete = True


def tables() -> list[type[Stored]]:
    """Return every table, by its declared order and then by name.

    It fails where only part of the program is imported, since forgetting would then pass over tables unnoticed.
    """
    if not _is_complete:
        raise RuntimeError("Import bot.app before walking the tables, so that all of them are declared.")
    by_name = [_registry[name] for name in sorted(_registry)]
    return sorted(by_name, key=lambda table: get_args(Order).index(table.lifecycle.order))


def link(tx: Session, gone: RowOwner, kept: RowOwner) -> None:
    """Give one person's rows to another."""
    for table in tables():
        table.lifecycle.when_linked.run(tx, gone, kept)
        if table.lifecycle.on_link == "move":
            new = _owner_columns(table, kept)
            for name, old in _owner_columns(table, gone).items():
                tx.exec(update(table).filter_by(**{name: old}).values({name: new[name]}))


def remove(tx: Session, person: RowOwner) -> None:
    """End or delete the rows that act in the name of a person who is leaving."""
    for table in tables():
        table.lifecycle.when_removed.run(tx, person)
        if table.lifecycle.on_removal == "delete":
            _delete_rows(tx, table, person)


def delete_account(tx: Session, person: RowOwner) -> None:
    """Delete a person's rows from the tables without labels. The caller forgets the labelled ones."""
    for table in tables():
        table.lifecycle.when_account_deleted.run(tx, person)
        if table.lifecycle.on_forget == "delete" and not table.lifecycle.holds:
            _delete_rows(tx, table, person)


def _delete_rows(tx: Session, table: type[Stored], person: RowOwner) -> None:
    for name, value in _owner_columns(table, person).items():
        tx.exec(delete(table).filter_by(**{name: value}))


def _owner_columns(table: type[Stored], person: RowOwner) -> dict[str, object]:
    """Return the columns that say whose a row is, with the values that they have for this person."""
    values = {"person_id": person.id, "scope": person.scope}
    return {name: value for name, value in values.items() if name in class_mapper(table).c}


@event.listens_for(Stored, "after_mapper_constructed", propagate=True)
def _register(mapper: Mapper[Any], table: type[Stored]) -> None:
    if fault := _fault_of(vars(table).get("lifecycle"), set(mapper.c.keys())):
        raise TypeError(f"The table {table.__name__} {fault}. See core/db/lifecycle.py.")
    _registry[str(table.__tablename__)] = table


def _fault_of(declared: Lifecycle | None, columns: set[str]) -> str:
    """Return what is wrong with a declaration, or nothing."""
    if declared is None:
        return "declares no lifecycle"
    if "sources" not in columns:
        return "must be Labelled to declare `holds` or `words`" if declared.holds or declared.words else ""
    if declared.holds is None or declared.words is None:
        return "is Labelled, so its lifecycle needs `holds` and `words`"
    if unknown := set(declared.words) - columns:
        return f"has no column {min(unknown)}, which its `words` name"
    if declared.holds == "notes" and not declared.card_line:
        return "holds notes, so its lifecycle needs a `card_line`"
    return ""
