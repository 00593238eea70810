"""Long polling that confirms an update only once it is stored."""

import asyncio
import logging
import time

from bot.telegram.api import Api, Json
from bot.telegram.errors import Conflict, TokenRefused, says, token_refusal
from bot.telegram.updates import KINDS, Identity, is_update, read_update
from core.channel import Accept, Rejected, TryLater, Unreachable
from core.lanes import backoff
from core.vitals import vitals

POLL_SECONDS = 25
GRACE_SECONDS = 10.0  # a dead connection looks idle, so one that outlasts the poll by this much is dropped
IDLE_PAUSE = 0.3
log = logging.getLogger(__name__)


async def connect(api: Api) -> Identity:
    """Wait until Telegram answers, as the network may come up after the program."""
    failures = 0
    while True:
        try:
            me = await api.identify()
            return Identity(me["id"], me["username"])
        except TryLater as delay:
            failures += 1
            vitals.report("intake", "telegram", works=False)
            log.warning("cannot connect to Telegram: %s; trying again. Behind a firewall, set a proxy", delay)
            await asyncio.sleep(delay.seconds or backoff(failures))


class Poller:
    def __init__(self, api: Api, me: Identity, accept: Accept) -> None:
        self._api, self._me, self._accept = api, me, accept
        self._stored: set[int] = set()  # the ids of the last batch

    async def run(self) -> None:
        failures = 0
        while True:
            wish = None
            try:
                if await self._poll():
                    failures = 0
                    continue
            except TokenRefused:
                raise token_refusal() from None
            except Conflict as conflict:
                vitals.report("intake", "telegram", works=False)
                await self._contest(conflict)
            except (TryLater, Rejected, Unreachable) as error:
                vitals.report("intake", "telegram", works=False)
                log.warning("polling Telegram failed: %s; connecting again", error)
                wish = error.seconds if isinstance(error, TryLater) else None
            failures += 1
            await asyncio.sleep(wish or backoff(failures))

    async def _poll(self) -> bool:
        """Fetch one batch, and say whether it is stored."""
        # The offset comes from the last batch alone: after a silent week, ids start again from anywhere.
        offset = max(self._stored) + 1 if self._stored else None
        params = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": KINDS}
        began = time.monotonic()
        batch = _numbered(await self._api.call("getUpdates", params, POLL_SECONDS + GRACE_SECONDS))
        vitals.report("intake", "telegram", works=True)
        fresh = [update for number, update in batch.items() if number not in self._stored]
        if events := [event for update in fresh if (event := read_update(update, self._me))]:
            try:
                await self._accept(events)
            except Exception:
                log.exception("%d updates could not be stored; Telegram keeps them for the next try", len(events))
                return False
        self._stored = set(batch)
        if not fresh:  # a server that ignores the offset or the timeout answers at once, for ever
            await asyncio.sleep(IDLE_PAUSE - (time.monotonic() - began))
        return True

    async def _contest(self, conflict: Conflict) -> None:
        if not says(conflict, "webhook"):
            log.error("another program is polling with this bot's token; stop it, or give each a bot of its own")
            return
        log.warning("this bot has a webhook, which rules out polling; removing it and keeping its updates")
        try:
            await self._api.call("deleteWebhook", {"drop_pending_updates": False})
        except (TryLater, Rejected, Unreachable) as error:
            log.warning("the webhook could not be removed: %s", error)


def _numbered(answer: object) -> dict[int, Json]:
    if not isinstance(answer, list):
        raise TryLater("the answer is not the Bot API's")
    return {update["update_id"]: update for update in answer if is_update(update)}
