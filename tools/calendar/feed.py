"""An ICS feed: one calendar, read-only."""

from collections.abc import Sequence
from dataclasses import dataclass

import httpx

from tools.calendar import reading
from tools.calendar.account import CalendarLogin
from tools.calendar.connecting import apart, download
from tools.calendar.events import Calendar, Listing, Span
from tools.spec import Context


@dataclass(frozen=True)
class Feed:
    ctx: Context
    http: httpx.AsyncClient
    login: CalendarLogin

    @property
    def name(self) -> str:
        return self.login.name

    async def calendars(self) -> list[Calendar]:
        return [Calendar(self.name, self.name, self.name)]

    async def events(self, calendars: Sequence[Calendar], window: Span) -> Listing:
        document = reading.Document(calendars[0], "", await download(self.http, self.login.feed))
        return await apart(self.ctx.person).call(reading.occurrences, [document], window, self.ctx.person.tz, ())
