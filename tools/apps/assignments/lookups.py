"""What the assignment tools look up: a task's owners, its due date, and the platform's board that holds it."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from core import colleagues, dates
from core.channel import TaskBoard
from core.db.database import Transaction
from core.i18n import Refusal, clip
from tools import platform_tasks
from tools.api import Context
from tools.apps.assignments.store import AssignedTask

if TYPE_CHECKING:
    from core.colleagues import Colleague

MOST_OWNERS = 50  # Feishu's limit


def find_owners(tx: Transaction, ctx: Context, words: str, platform: str) -> "Sequence[Colleague]":
    """Return the people whom the words name, or refuse if they are too many or one lacks an account there."""
    found = colleagues.find(tx, ctx.person, ctx.place, words)
    if found.unseen or len(found.known) > MOST_OWNERS:
        raise Refusal("“{words}” are more people than I can give a task to. Name them.", words=clip(words, 60))
    for each in found.known:
        if platform_tasks.of_platform(ctx, platform) and platform not in each.accounts:
            raise Refusal("I know no Feishu account of {name}'s.", name=each.name)
    return found.known


def read_due(ctx: Context, words: str) -> date | None:
    """Return the due date or time that the words give, or None if there are no words."""
    return dates.deadline(words, ctx.asked_at, ctx.person.tz) if words.strip() else None


def board_of(ctx: Context, row: AssignedTask) -> TaskBoard:
    """Return the task board of a row's platform, or refuse if that is not set up."""
    tasks = platform_tasks.of_platform(ctx, row.channel)
    if not tasks:
        raise Refusal("The owner has not set up a Feishu app. It goes under [feishu] in config.toml.")
    return tasks
