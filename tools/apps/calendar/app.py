"""The calendar app: CalDAV accounts, ICS feeds, Feishu, Google and Outlook, in the person's own time zone."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Annotated

from pydantic import Field

from core.dates.format import say_date
from core.i18n import clip, translatable
from tools.accounts import Login
from tools.api import App, Context, Effect, Preview, Result, tool
from tools.apps.calendar import calendars, entries, event_changes, invitations, times
from tools.apps.calendar.calendars import Calendars, told, window_of
from tools.apps.calendar.events import MOST_DAYS, CalendarEvent, Span

MOST = 300
WITH_NOTES = 15  # events; a longer list leaves their notes out
Window = Annotated[str, "a day, week, month or time in the person's words (tomorrow, next week), or ISO"]
Days = Annotated[int, Field(ge=0, le=MOST_DAYS), "to cover this many days from then"]
Title = Annotated[str, Field(pattern=r"\S", max_length=200)]
On = Annotated[str, "the day that it is on now, with the time if several fit"]
End = Annotated[str, "a time or a length"]
Name = Annotated[str, "only if the person names one"]
Series = Annotated[bool, "every occurrence, not only this one"]
_EVENT = r"calendar|meeting|appointment|\bevents?\b|日历|日程|会议|开会|[例周晨早]会|行程"
_calendar_tool = partial(tool, data=translatable("events"), seconds=150)


async def agenda_text(diary: Calendars, window: Span, calendar: str, words: str) -> str:
    t, zone = diary.ctx.t, diary.ctx.person.tz
    calendars = await diary.calendars(calendar)
    events = await diary.events(calendars, window)
    wanted = words.casefold().split()
    events = [e for e in events if all(word in f"{e.title} {e.location} {e.notes}".casefold() for word in wanted)]
    lines = [times.with_zone(window, zone, t)]
    for gap in diary.gaps:
        name = f"{gap.calendar} ({gap.account})" if gap.calendar not in ("", gap.account) else gap.account
        lines.append("⚠️ " + t("Could not read {name}: {reason}", name=name, reason=gap.reason.told(t)))
    lines += [_line(diary, event, len(calendars) > 1, len(events) <= WITH_NOTES) for event in events[:MOST]]
    if len(events) > MOST:
        lines.append(t("There are over {most} events. Ask for fewer days.", most=MOST))
    if calendars and not events:
        lines.append(t("No events in what could be read.") if diary.gaps else t("No events."))
    if calendars:
        names = (f"{each}{'' if each.writable else ' ' + t('(read-only)')}" for each in calendars)
        lines.append(t("Calendars: {names}", names=", ".join(names)))
    return "\n".join(lines)


def _line(diary: Calendars, event: CalendarEvent, with_calendar: bool, with_notes: bool) -> str:
    t = diary.ctx.t
    parts = [
        f"- {times.told(event.span, diary.ctx.person.tz, t)}: {event.title or t('(no title)')}",
        event.location,
        event.series and t("repeats"),
        t("with {guests}", guests=clip(", ".join(event.guests), 200)) if event.guests else "",
        event.odd_zone and t("the time is in the unknown zone {zone}", zone=event.odd_zone),
        event.calendar.name if with_calendar else "",
        event.notes if with_notes else "",
    ]
    return " · ".join(filter(None, parts))


async def free_and_busy(diary: Calendars, window: Span) -> str:
    """Only times. A stretch is called free only if every calendar could be read."""
    t, zone = diary.ctx.t, diary.ctx.person.tz
    events = [event for event in await diary.events(await diary.calendars(), window) if event.busy]
    first, last = window.moments(zone)
    unread = [gap.account for gap in diary.gaps] + [event.calendar.account for event in events if event.odd_zone]
    free = t("unknown") if unread else t("free")
    stretches, since = [], first
    for start, end in _merged([event.span.moments(zone) for event in events]):
        stretches += [(since, start, free), (max(start, first), since := min(end, last), t("busy"))]
    stretches.append((since, last, free))
    lines = [times.with_zone(window, zone, t)]
    if unread:
        lines.append("⚠️ " + t("Not all could be read of: {names}", names=", ".join(dict.fromkeys(unread))))
    lines += [f"- {times.told(Span(start, end), zone, t)}: {state}" for start, end, state in stretches if start < end]
    return "\n".join(lines)


def _merged(stretches: Sequence[tuple[datetime, datetime]]) -> list[tuple[datetime, datetime]]:
    merged: list[tuple[datetime, datetime]] = []
    for start, end in sorted(stretches):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif start < end:
            merged.append((start, end))
    return merged


def _cue(verbs: str) -> str:
    return rf"(?s)^(?=.*({_EVENT})).*({verbs})"


def _days_asked(ctx: Context, when: str, days: int) -> str:
    span = window_of(ctx, when, days)
    if not span.all_day:
        return times.told(span, ctx.person.tz, ctx.t)
    return " – ".join(say_date(day, ctx.t) for day in dict.fromkeys((span.start, span.end - timedelta(1))))


async def _of_agenda(ctx: Context, when: str, days: int, containing: str, calendar: str) -> Preview:
    """Only a group's request has a card."""
    t = ctx.t
    question = calendars.lines(
        t(
            "{name}, may I show your events for {when} in this group?",
            name=ctx.person.name,
            when=_days_asked(ctx, when, days),
        ),
        containing and t("Only those with “{words}”.", words=containing),
        calendar and t("Calendar: {name}", name=calendar),
    )
    return Preview(when, question, is_question=True)


async def _of_free_busy(ctx: Context, when: str, days: int) -> Preview:
    question = ctx.t(
        "{name}, may I show in this group when you are free on {when}?",
        name=ctx.person.name,
        when=_days_asked(ctx, when, days),
    )
    return Preview(when, question, is_question=True)


@_calendar_tool(
    preview=_of_agenda,
    effect=Effect.READ,
    title=translatable("Read your calendar"),
    target="when",
    any_target=True,
    cue=rf"{_EVENT}|agenda|my schedule|什么安排|哪些安排",
    everyday=True,
    keywords="schedule plans diary 日历 安排 行程",
)
async def show_agenda(
    ctx: Context,
    when: Window = "today",
    days: Days = 0,
    containing: Annotated[str, "to list only events with these words"] = "",
    calendar: Name = "",
) -> Result:
    """List the events (meetings, appointments) in the person's calendars."""
    window = window_of(ctx, when, days)
    async with Calendars.opened(ctx) as diary:
        return Result(await agenda_text(diary, window, calendar, containing), outside=True)


@tool(
    effect=Effect.READ,
    title=translatable("See when you are free"),
    target="when",
    any_target=True,
    data=translatable("free/busy"),
    preview=_of_free_busy,
    seconds=150,
    cue=r"\b(am|is|are|when)\b.{0,40}\b(free|busy|available)\b|free (time|slot)|有空|空闲|有时间|忙不忙|忙吗",
    everyday=True,
    keywords="available 有空 空闲",
)
async def free_busy(ctx: Context, when: Window = "today", days: Days = 0) -> str:
    """Say when the person is free or busy by their calendars, with no titles."""
    window = window_of(ctx, when, days)
    async with Calendars.opened(ctx) as diary:
        return await free_and_busy(diary, window)


@_calendar_tool(
    effect=Effect.WRITE,
    title=translatable("Add to your calendar"),
    target="title",
    cue=_cue(r"\b(add|put|create|book|schedule|set up|new|invite)\b|加|建|约|安排|记到")
    + r"|(meeting|appointment) at\b",
    repeatable=True,
    preview=invitations.of_creating,
    undo=invitations.unbook,
    everyday=True,
    keywords="book schedule invite 预约 约时间 会议 日历",
)
async def create_event(
    ctx: Context,
    title: Title,
    start: Annotated[
        str, "the person's own words (Friday 3pm, every Monday at 9) or local ISO; a day alone is all day"
    ],
    end: End = "",
    location: Annotated[str, Field(max_length=500)] = "",
    notes: Annotated[str, Field(max_length=10_000)] = "",
    attendees: Annotated[str, Field(max_length=3000), "names or mail addresses to invite, if the person asks"] = "",
    calendar: Name = "",
) -> Result:
    """Add an event (meeting, appointment) to the person's calendar."""
    draft, found = await invitations.drafted(
        ctx, title=title, start=start, end=end, location=location, notes=notes, attendees=attendees
    )
    async with Calendars.opened(ctx) as diary:
        into = await diary.destination(calendar)
        return await invitations.book(diary, into, draft, await invitations.guest_list(diary, into, found))


@_calendar_tool(
    effect=Effect.WRITE,
    title=translatable("Move an event"),
    target="title",
    cue=_cue(r"\b(move|postpone|push|shift|change)\b|改|挪|推迟|提前|延|调") + "|reschedul",
    preview=event_changes.of_moving,
    happened=event_changes.has_moved,
    undo=event_changes.move_back,
    everyday=True,
    keywords="postpone change 改期 推迟 会议",
)
async def move_event(
    ctx: Context,
    title: Title,
    on: On,
    to: Annotated[str, "the new time, day, or both"],
    end: End = "",
    series: Series = False,
    calendar: Name = "",
) -> Result:
    """Move (reschedule) an event in the person's calendar."""
    async with Calendars.opened(ctx) as diary:
        event, span = await event_changes.planned(diary, title, on, to, end, series, calendar)
        return Result(await event_changes.move(diary, event, span, series=series), outside=True)


@_calendar_tool(
    effect=Effect.IRREVERSIBLE,
    title=translatable("Cancel an event"),
    target="title",
    cue=_cue(r"\b(cancel|delete|remove|call off)\b|取消|删"),
    preview=event_changes.of_cancelling,
    happened=event_changes.is_gone,
    everyday=True,
    keywords="call off 会议 预约",
)
async def cancel_event(ctx: Context, title: Title, on: On, series: Series = False, calendar: Name = "") -> Result:
    """Cancel (delete) an event in the person's calendar."""
    async with Calendars.opened(ctx) as diary:
        event = await diary.one(title, window_of(ctx, on), calendar)
        await ctx.db.run(partial(entries.begin_change, to=None, whole=series), ctx.person, ctx.key, event)
        await diary.writer(event.calendar).cancel(event, series)
    await ctx.db.run(entries.finish_change, ctx.person, ctx.key)
    return Result(ctx.t("Cancelled “{title}”: {when}", title=event.title, when=told(ctx, event.span)), outside=True)


async def _read_account(ctx: Context, login: Login) -> bool:
    """List today's events of one account."""
    async with Calendars.opened(ctx) as diary:
        account = diary.accounts.get(login.name)
        if not account:
            return False
        listing = await account.events(await account.calendars(), window_of(ctx, "today"))
    if listing.gaps:
        raise listing.gaps[0].reason
    return True


APP = App(
    "calendar",
    translatable("Calendar"),
    [show_agenda, free_busy, create_event, move_event, cancel_event],
    entities=[translatable("events"), translatable("free/busy")],
    needs=calendars.SERVICES,
    works_unconnected=lambda tx, person: bool(entries.kept_for(tx, person.id)),
    online=True,
    read_account=_read_account,
)
