"""Tells the owner when something stays down, and when it is back.

The outbox remembers what was last said of each part, so neither a restart nor a second worker says it again.
"""

import asyncio
import logging
from datetime import timedelta

from sqlmodel import col, select

from core import outbox, people
from core.clock import now, stamp
from core.db.database import UNAVAILABLE, Database, Transaction
from core.i18n import translatable
from core.metrics import Component, Outage, metrics
from core.outbox import OutboxMessage
from core.people import Person, Place

PATIENCE = timedelta(minutes=5)
AGAIN_AFTER = timedelta(days=1)
LOOK_EVERY = 5.0
WORDS = {
    "intake": (
        translatable("⚠️ I have been unable to fetch messages from {name} since {time}. `nodbot doctor` says why."),
        translatable("Messages from {name} reach me again."),
    ),
    "delivery": (
        translatable("⚠️ {name} has not taken my messages since {time}. They wait until it does."),
        translatable("{name} takes my messages again."),
    ),
    "model": (
        translatable("⚠️ The model {name} has been failing since {time}. `nodbot doctor` says why."),
        translatable("The model {name} answers again."),
    ),
    "disk": (
        translatable(
            "⚠️ My disk is full. I finish what I have begun, and take no new messages until you free some space."
        ),
        translatable("My disk has room again, and I am taking messages."),
    ),
}
log = logging.getLogger(__name__)


class OutageNotices:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._told: dict[Component, bool] = {}  # whether it was down

    async def keep(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY)
            try:
                await self.look()
            except UNAVAILABLE:
                log.warning("a notice to the owner could not be stored, and will be tried again")

    async def look(self) -> None:
        metrics.report("disk", works=self._db.home.has_room())
        for part, outage in list(metrics.parts.items()):
            is_brief = outage and outage.length < PATIENCE and part.kind != "disk"
            if part.kind in WORDS and not is_brief and self._told.get(part) != bool(outage):
                await self._db.look(_tell, part, outage)
                self._told[part] = bool(outage)


def _tell(tx: Transaction, part: Component, outage: Outage | None) -> None:
    down, back = (f"outage:{part.kind}:{part.name}:{state}" for state in ("down", "back"))
    last = tx.exec(
        select(OutboxMessage).where(col(OutboxMessage.about).in_((down, back))).order_by(col(OutboxMessage.id).desc())
    ).first()
    knows = last is not None and last.about == down and not (outage and now() - last.at > AGAIN_AFTER)
    if knows == bool(outage) or not (owner := people.owner(tx)):
        return
    log.warning("%s is %s", f"{part.kind} {part.name}".strip(), "down" if outage else "back")
    text = owner.t.known(WORDS[part.kind][not outage]).format(
        name=part.name if part.kind == "model" else part.name.capitalize(),
        time=stamp(outage.first, owner.tz) if outage else "",
    )
    for place in _places(tx, owner, part):
        outbox.send(tx, owner, place, text, down if outage else back)


def _places(tx: Transaction, owner: Person, part: Component) -> list[Place]:
    """News of a channel may not get through on that channel, so it goes wherever the owner has an account."""
    if part.kind not in ("intake", "delivery"):
        return [people.direct(owner)]
    accounts = people.accounts(tx, owner)
    return [Place(each.chat_id) for each in accounts if each.channel != "terminal" or each.chat_id == owner.chat_id]
