"""All of a person's calendars as one."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar, cast

from core.texts import Refusal, clip
from core.when.spelling import fold
from tools.calendar import times
from tools.calendar.account import SERVICE
from tools.calendar.events import Account, Calendar, Event, Gap, Listing, Span, Writer, moment
from tools.connections import unconnected
from tools.feishu.account import SERVICE as FEISHU
from tools.spec import Context

T = TypeVar("T")
PATIENCE = 45  # seconds, for one step of one account
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Diary:
    ctx: Context
    accounts: dict[str, Account]
    gaps: list[Gap] = field(default_factory=list)

    @classmethod
    @asynccontextmanager
    async def opened(cls, ctx: Context) -> AsyncIterator["Diary"]:
        # Imported on use, so that a start does not pay for them.
        from tools.calendar.caldav import CalDav
        from tools.calendar.connecting import client
        from tools.calendar.feed import Feed
        from tools.calendar.feishu import Feishu
        from tools.feishu.api import Api

        logins, feishus = await ctx.db.run(lambda tx: (SERVICE.all(tx, ctx.person.id), FEISHU.all(tx, ctx.person.id)))
        async with AsyncExitStack() as stack:
            accounts: list[Account] = []
            for login in logins:  # a client each, so that no cookie passes from one to another
                http = await stack.enter_async_context(client(ctx.db.settings, ctx.person))
                accounts.append(Feed(ctx, http, login) if login.feed else CalDav(ctx, http, login))
            if feishus and ctx.db.settings.feishu:
                accounts.append(Feishu(await stack.enter_async_context(Api.opened(ctx)), feishus[0].name))
            if not accounts:
                raise unconnected([SERVICE, FEISHU])
            yield cls(ctx, {account.name: account for account in accounts})

    async def _tried(self, account: str, work: Awaitable[T]) -> T | None:
        """One failing account must not hide the others."""
        try:
            async with asyncio.timeout(PATIENCE):
                return await work
        except Refusal as refusal:
            self.gaps.append(Gap(account, refusal))
        except Exception as error:
            log.warning("a calendar account failed", exc_info=not isinstance(error, TimeoutError))
            reason = Refusal("The calendar server cannot be reached ({reason}).", reason=type(error).__name__)
            self.gaps.append(Gap(account, reason))
        return None

    async def calendars(self, name: str = "") -> list[Calendar]:
        """Those that a name fits, or all."""
        lists = await asyncio.gather(*(self._tried(each.name, each.calendars()) for each in self.accounts.values()))
        found, seen = [], Counter[str]()
        for calendar in (each for some in lists for each in some or ()):
            seen[str(calendar)] += 1  # a standing permission goes by the name, so no two may share one
            count = seen[str(calendar)]
            found.append(calendar if count == 1 else replace(calendar, name=f"{calendar.name} {count}"))
        if not (wanted := fold(name).strip()):
            return found
        exact = [each for each in found if wanted in (fold(each.name), fold(str(each)))]
        if fitting := exact or [each for each in found if wanted in fold(str(each))]:
            return fitting
        self.check_whole()
        raise Refusal("There is no calendar {name}. show_agenda names those that there are.", name=clip(name, 60))

    async def events(self, calendars: Sequence[Calendar], window: Span) -> list[Event]:
        held = {name: [each for each in calendars if each.account == name] for name in self.accounts}
        asked = (self._tried(name, self.accounts[name].events(own, window)) for name, own in held.items() if own)
        listings = [each or Listing() for each in await asyncio.gather(*asked)]
        self.gaps.extend(gap for each in listings for gap in each.gaps)
        events = (event for each in listings for event in each.events)
        return sorted(events, key=lambda event: (moment(event.span.start, self.ctx.person.tz), event.title))

    def writer(self, calendar: Calendar) -> Writer:
        if not calendar.writable:
            raise Refusal("The calendar {name} is read-only.", name=calendar)
        return cast(Writer, self.accounts[calendar.account])

    async def destination(self, name: str) -> Calendar:
        """Where a new event goes. If an account is down, it does not go to another instead."""
        fitting = await self.calendars(name)
        writable = [each for each in fitting if each.writable]
        if not name.strip():
            order = list(self.accounts)
            self.check_whole(order[: order.index(writable[0].account)] if writable else order)
        if not writable:
            raise Refusal("No calendar can take the event: feeds and some shared calendars are read-only.")
        if name.strip() and len({each.account for each in writable}) > 1:
            raise Refusal("Several calendars fit: {names}. Name one in full.", names=", ".join(map(str, writable)))
        return writable[0]

    async def uncreate(self) -> None:
        """Remove what this action made. Its calendar may since have been renamed, or be the default no longer."""
        for calendar in await self.calendars():
            if calendar.writable and await self.writer(calendar).uncreate(calendar):
                return
        self.check_whole()
        raise Refusal("I cannot find that event any more. If it is still there, ask me to cancel it.")

    async def named(self, title: str, window: Span, calendar: str) -> list[Event]:
        """The events with those words in their title. If a time is given, those under way then."""
        wanted, zone = fold(title).strip(), self.ctx.person.tz
        events = await self.events(await self.calendars(calendar), window)
        events = [each for each in events if all(word in fold(each.title) for word in wanted.split())]
        for is_better in (
            lambda event: fold(event.title) == wanted,
            lambda event: event.calendar.writable,
            lambda event: not window.all_day and moment(event.span.start, zone) == window.start,
        ):
            events = list(filter(is_better, events)) or events
        return events

    async def one(self, title: str, window: Span, calendar: str) -> Event:
        """A refusal quotes no title, since it does not count as outside text."""
        found, zone, t = await self.named(title, window, calendar), self.ctx.person.tz, self.ctx.t
        if not found:
            self.check_whole()
            when = times.with_zone(window, zone, t)
            raise Refusal("No event is called “{title}” on {when}. Look with show_agenda.", title=title, when=when)
        if len({(each.title, each.span, each.calendar) for each in found}) > 1:
            when = "; ".join(times.told(each.span, zone, t) for each in found[:10])
            raise Refusal("Several events fit: {when}. Give the time, the calendar or the whole title.", when=when)
        return await self.writer(found[0].calendar).examine(found[0])

    def check_whole(self, among: Sequence[str] | None = None) -> None:
        """Refuse if anything of those accounts could not be read."""
        for gap in self.gaps:
            if among is None or gap.account in among:
                raise Refusal("Could not read {name}: {reason}", name=gap.account, reason=gap.reason.told(self.ctx.t))
