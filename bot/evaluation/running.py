"""The whole program in a home that is thrown away, with a new person for each task."""

import asyncio
import tempfile
import time
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from bot import app
from bot.evaluation import judging, scores
from bot.evaluation.channel import NAME, Approver
from bot.evaluation.judging import Effects, Task
from bot.evaluation.scores import Score
from core import people, schedules
from core.clock import now
from core.database import Transaction
from core.home import Home
from core.people import Person
from core.settings import Settings
from core.settings.channels import HttpSettings
from core.texts import mark
from handlers import roster
from memory import apps, episodes
from tools.lists import rows

# Named, so that a new setting or app stays out until it is known to reach nothing of the user's.
KEPT_SETTINGS = {"models", "limits", "offline", "hide_names"}
KEPT_APPS = {"files", "reminders", "lists", "memory", "data", "tables", "agent"}
SECONDS = 240.0  # for one task


async def run(settings: Settings, tasks: Sequence[Task]) -> AsyncGenerator[Score, None]:
    kept = {name: value for name, value in settings if name in KEPT_SETTINGS}
    # Where it is about noon, so that "tomorrow" has one meaning from the first task to the last.
    zone, no_ports = f"Etc/GMT{now().hour - 12:+d}", HttpSettings.model_construct()  # whatever the environment says
    settings, channel = Settings(**kept, timezone=zone, http=no_ports), Approver()
    with tempfile.TemporaryDirectory(prefix="nodbot-eval-", ignore_cleanup_errors=True) as folder:
        async with app.opened(Home(Path(folder)), settings, [channel]) as bot:
            for other in [each for each in bot.toolbox.apps if each.name not in KEPT_APPS]:
                bot.toolbox.put(replace(other, tools=()))
            serving = asyncio.create_task(bot.serve(stop := asyncio.Event()))
            try:
                await channel.listening.wait()
                await bot.tasks.drain()  # loading the model is no part of a task
                for task in tasks:
                    yield await _attempt(bot, channel, task)
            finally:
                stop.set()
                await serving


async def _attempt(bot: app.Nodbot, channel: Approver, task: Task) -> Score:
    person = await bot.db.run(_seat, task)
    began, clock, in_time = now(), time.monotonic(), False
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS):
            for text in task.says:
                await channel.say(task.name, text)
                await bot.tasks.drain()
            in_time = True
    seconds = time.monotonic() - clock
    faults = list(judging.faults(task, await bot.db.run(_effects, person, began))) if in_time else [mark("too slow")]
    # That ends whatever still runs, and their upkeep and reminders cannot disturb a later task.
    await bot.db.run(lambda tx: roster.dismiss(tx, tx.fetch(Person, person.id)))
    await bot.tasks.drain(app.GRACE)
    return await bot.db.run(scores.of, person, bot.toolbox, Score(task.name, faults, seconds))


def _seat(tx: Transaction, task: Task) -> Person:
    person, _ = people.ensure(tx, Approver.name, task.name)
    person.name, person.language = NAME, task.language
    roster.admit(tx, person, "eval")
    _folder(tx, person).mkdir(parents=True)
    for name, text in task.files.items():
        (_folder(tx, person) / name).write_bytes(text.encode())
    return person


def _folder(tx: Transaction, person: Person) -> Path:
    return tx.home.people / str(person.id) / "files"


def _effects(tx: Transaction, person: Person, began: datetime) -> Effects:
    folder = _folder(tx, person)
    files = (path for path in folder.rglob("*") if path.is_file())
    return Effects(
        began.astimezone(person.tz),
        now(),
        {path.relative_to(folder).as_posix(): path.read_bytes().decode(errors="replace") for path in files},
        schedules.active(tx, person.id),
        [item.text for item in rows.of_scope(tx, person.scope)],
        [note.text for note in episodes.between(tx, person.scope, began, now(), [apps.REMEMBER])],
        scores.last_reply(tx, person),
    )
