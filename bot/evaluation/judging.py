"""What a task asks for, and whether its effects are that and nothing else."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from core.schedules import Schedule
from core.texts import mark

LEEWAY = timedelta(minutes=1)


@dataclass(frozen=True)
class Reminder:
    text: str
    minutes: int = 0  # from when it was set
    at: str = ""  # else this time of day
    days: int = 0  # so many days ahead
    repeats: bool = False


@dataclass(frozen=True)
class Task:
    """What is wanted is given as patterns. Whatever is not named must stay as it was."""

    name: str
    says: Sequence[str]
    files: Mapping[str, str] = field(default_factory=dict)  # there at the start
    changed: Mapping[str, str | None] = field(default_factory=dict)  # None for a file that is gone
    reminder: Reminder | None = None
    items: Sequence[str] = ()
    note: str = ""
    reply: str = ""  # to the last message

    @property
    def language(self) -> str:
        return self.name.partition("-")[0]


@dataclass(frozen=True)
class Effects:
    began: datetime  # in the person's zone
    ended: datetime
    files: Mapping[str, str]
    reminders: Sequence[Schedule]
    items: Sequence[str]
    notes: Sequence[str]
    reply: str  # the model's last words, if its turn came to an end


def faults(task: Task, effects: Effects) -> Iterator[str]:
    if not all(_is_right(task, name, effects.files.get(name)) for name in {*task.files, *task.changed, *effects.files}):
        yield mark("wrong files")
    if [_is_due(task.reminder, each, effects) for each in effects.reminders] != [True] * bool(task.reminder):
        yield mark("wrong reminders")
    if len(effects.items) != len(task.items) or not all(_holds(" ".join(effects.items), item) for item in task.items):
        yield mark("wrong list")
    if not _holds("\n".join(effects.notes), task.note):
        yield mark("no note")
    if not effects.reply or not _holds(effects.reply, task.reply):
        yield mark("wrong reply")


def _holds(text: str, pattern: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE | re.DOTALL))


def _is_right(task: Task, name: str, text: str | None) -> bool:
    if name not in task.changed:
        return text == task.files.get(name)
    wanted = task.changed[name]
    return text is None if wanted is None else text is not None and _holds(text, wanted)


def _is_due(wanted: Reminder | None, made: Schedule, effects: Effects) -> bool:
    if not wanted or not _holds(made.text, wanted.text) or bool(made.rule) != wanted.repeats:
        return False
    if wanted.minutes:
        return effects.began - LEEWAY <= made.due - timedelta(minutes=wanted.minutes) <= effects.ended + LEEWAY
    day = effects.began + timedelta(days=wanted.days)
    return f"{made.due.astimezone(day.tzinfo):%F %H:%M}" == f"{day:%F} {wanted.at}"
