"""What is kept of a CalDAV account or an ICS feed."""

from pydantic import Field

from core.texts import mark
from tools.connections import Attempt, Login, Service

GUIDE = mark(
    "Send the provider (iCloud, Fastmail, DingTalk, WeCom, QQ), the user name and an app password. "
    "For Nextcloud or another CalDAV server, give its address in place of the provider.\n"
    "For Google, Outlook or any other feed, send only the calendar's secret ICS address. That is read-only.\n"
    "For Feishu, use /connect feishu."
)


class CalendarLogin(Login):
    feed: str = Field(default="", repr=False)  # whoever has its address can read the calendar
    server: str = ""
    user: str = ""
    password: str = Field(default="", repr=False)
    home: str = ""  # the collection of its calendars
    addresses: tuple[str, ...] = ()  # the person's own, as events name them
    invites: bool = False


async def _connect(attempt: Attempt) -> CalendarLogin:
    from tools.calendar.connecting import connect  # on use, so that a start does not pay for it

    return await connect(attempt)


SERVICE = Service("calendar", mark("Calendar"), GUIDE, CalendarLogin, _connect)
