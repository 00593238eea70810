"""The calendar app: CalDAV accounts, ICS feeds and Feishu, in the person's own time zone."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from core.texts import Refusal, clip, mark
from tools.calendar import agenda, times
from tools.calendar.account import SERVICE
from tools.calendar.diary import Diary
from tools.calendar.events import Calendar, Draft, Event, Span
from tools.feishu.account import SERVICE as FEISHU
from tools.spec import App, Context, Effect, Preview, Result, tool

Window = Annotated[str, "a day, week, month or time in the person's words (tomorrow, next week), or ISO"]
Days = Annotated[int, Field(ge=0, le=times.MOST_DAYS), "to cover this many days from then"]
Title = Annotated[str, Field(pattern=r"\S", max_length=200)]
On = Annotated[str, "the day that it is on now, with the time if several fit"]
End = Annotated[str, "a time or a length"]
Name = Annotated[str, "only if the person names one"]
Series = Annotated[bool, "every occurrence, not only this one"]

_EVENT = r"calendar|meeting|appointment|\bevents?\b|日历|日程|会议|开会|[例周晨早]会|行程"
_events = {"data": mark("events"), "seconds": 150}


def _cue(verbs: str) -> str:
    return rf"(?s)^(?=.*({_EVENT})).*({verbs})"


def _window(ctx: Context, words: str, days: int = 0) -> Span:
    return times.window(words, days, ctx.asked_at, ctx.person.tz)


def _told(ctx: Context, span: Span) -> str:
    return times.with_zone(span, ctx.person.tz, ctx.t)


@tool(
    effect=Effect.READ,
    title=mark("Read your calendar"),
    target="when",
    cue=rf"{_EVENT}|agenda|my schedule|什么安排|哪些安排",
    **_events,
)
async def show_agenda(
    ctx: Context,
    when: Window = "today",
    days: Days = 0,
    containing: Annotated[str, "to list only events with these words"] = "",
    calendar: Name = "",
) -> Result:
    """List the events (meetings, appointments) in the person's calendars."""
    window = _window(ctx, when, days)
    async with Diary.opened(ctx) as diary:
        return Result(await agenda.whole(diary, window, calendar, containing), outside=True)


@tool(
    effect=Effect.READ,
    title=mark("See when you are free"),
    target="when",
    data=mark("free/busy"),
    seconds=150,
    cue=r"\b(am|is|are|when)\b.{0,40}\b(free|busy|available)\b|free (time|slot)|有空|空闲|有时间|忙不忙|忙吗",
)
async def free_busy(ctx: Context, when: Window = "today", days: Days = 0) -> str:
    """Say when the person is free or busy by their calendars, with no titles."""
    window = _window(ctx, when, days)
    async with Diary.opened(ctx) as diary:
        return await agenda.free_and_busy(diary, window)


def _draft(ctx: Context, title: str, start: str, end: str, location: str, notes: str, attendees: str) -> Draft:
    guests = list(dict.fromkeys(filter(None, re.split(r"[\s,;，；、]+", attendees))))
    if odd := [each for each in guests if not re.fullmatch(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", each, re.ASCII)]:
        raise Refusal("An attendee must be a mail address, and {words} is none.", words=clip(odd[0], 60))
    span, rule = times.new(start, end, ctx.asked_at, ctx.person.tz)
    return Draft(" ".join(title.split()), span, rule, location, notes, guests)


def _guests(diary: Diary, calendar: Calendar, guests: Sequence[str]) -> str:
    if not guests:
        return ""
    if diary.writer(calendar).invites:
        return diary.ctx.t("A message goes to: {guests}", guests=", ".join(guests))
    return diary.ctx.t("Attendees, whom this server may not tell: {guests}", guests=", ".join(guests))


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


async def _preview_create(ctx: Context, calendar: str, **said: str) -> Preview:
    draft, t = _draft(ctx, **said), ctx.t
    async with Diary.opened(ctx) as diary:
        into = await diary.destination(calendar)
    detail = _lines(
        _told(ctx, draft.span),
        draft.rule and t("Repeats: {words}", words=clip(said["start"], 100)),
        t("Calendar: {name}", name=into),
        _guests(diary, into, draft.guests),
        draft.location and t("Place: {place}", place=draft.location),
        draft.notes,
    )
    # Others read a shared calendar, so after outside text no standing permission may write there.
    leaves = bool(draft.guests) or (into.shared and ctx.tainted)
    return Preview(draft.title, detail, f"{into.id} {draft.span}", str(into), private=True, leaves=leaves)


async def _uncreate(ctx: Context, **_: object) -> str:
    async with Diary.opened(ctx) as diary:
        await diary.uncreate()
    return ctx.t("Undone: that event is removed.")


@tool(
    effect=Effect.WRITE,
    title=mark("Add to your calendar"),
    target="title",
    cue=_cue(r"\b(add|put|create|book|schedule|set up|new|invite)\b|加|建|约|安排|记到")
    + r"|(meeting|appointment) at\b",
    repeatable=True,
    preview=_preview_create,
    undo=_uncreate,
    **_events,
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
    attendees: Annotated[str, Field(max_length=3000), "mail addresses to invite, if the person asks"] = "",
    calendar: Name = "",
) -> str:
    """Add an event (meeting, appointment) to the person's calendar."""
    draft = _draft(ctx, title, start, end, location, notes, attendees)
    async with Diary.opened(ctx) as diary:
        into = await diary.destination(calendar)
        shortfall = await diary.writer(into).create(into, draft)
    added = ctx.t("Added “{title}”: {when}", title=draft.title, when=_told(ctx, draft.span))
    return _lines(added, shortfall or _guests(diary, into, draft.guests))


def _card(diary: Diary, event: Event, series: bool, when: str) -> Preview:
    t = diary.ctx.t
    detail = _lines(
        when,
        event.series and (t("Every occurrence of the series") if series else t("Only this occurrence")),
        t("Calendar: {name}", name=event.calendar),
        _guests(diary, event.calendar, event.guests),
    )
    version = f"{event.id} {event.version} {when}"
    return Preview(event.title, detail, version, str(event.calendar), private=True, leaves=bool(event.guests))


async def _planned(diary: Diary, title: str, on: str, to: str, end: str, calendar: str) -> tuple[Event, Span]:
    ctx = diary.ctx
    event = await diary.one(title, _window(ctx, on), calendar)
    if event.invited:
        raise Refusal("Someone else organises that event, so only they can move it.")
    if event.odd_zone:
        raise Refusal("That event is in a time zone that I do not know. Move it in your calendar app.")
    return event, times.moved(event.span, to, end, ctx.asked_at, ctx.person.tz)


async def _preview_move(ctx: Context, series: bool, **said: str) -> Preview:
    async with Diary.opened(ctx) as diary:
        event, to = await _planned(diary, **said)
        if series:  # a rule that cannot be moved is refused before the card
            await diary.writer(event.calendar).moving(event, to, series)
    return _card(diary, event, series, f"{times.told(event.span, ctx.person.tz, ctx.t)}\n→ {_told(ctx, to)}")


@tool(
    effect=Effect.WRITE,
    title=mark("Move an event"),
    target="title",
    cue=_cue(r"\b(move|postpone|push|shift|change)\b|改|挪|推迟|提前|延|调") + "|reschedul",
    preview=_preview_move,
    **_events,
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
    async with Diary.opened(ctx) as diary:
        event, span = await _planned(diary, title, on, to, end, calendar)
        change = await diary.writer(event.calendar).moving(event, span, series)
        await change()
    was = times.told(event.span, ctx.person.tz, ctx.t)
    return Result(
        ctx.t("Moved “{title}” from {was} to {when}", title=event.title, was=was, when=_told(ctx, span)), True
    )


async def _preview_cancel(ctx: Context, title: str, on: str, series: bool, calendar: str) -> Preview:
    async with Diary.opened(ctx) as diary:
        event = await diary.one(title, _window(ctx, on), calendar)
    return _card(diary, event, series, _told(ctx, event.span))


@tool(
    effect=Effect.IRREVERSIBLE,
    title=mark("Cancel an event"),
    target="title",
    cue=_cue(r"\b(cancel|delete|remove|call off)\b|取消|删"),
    preview=_preview_cancel,
    **_events,
)
async def cancel_event(ctx: Context, title: Title, on: On, series: Series = False, calendar: Name = "") -> Result:
    """Cancel (delete) an event in the person's calendar."""
    async with Diary.opened(ctx) as diary:
        event = await diary.one(title, _window(ctx, on), calendar)
        await diary.writer(event.calendar).cancel(event, series)
    return Result(ctx.t("Cancelled “{title}”: {when}", title=event.title, when=_told(ctx, event.span)), outside=True)


APP = App(
    "calendar",
    mark("Calendar"),
    [show_agenda, free_busy, create_event, move_event, cancel_event],
    entities=[mark("events"), mark("free/busy")],
    needs=[SERVICE, FEISHU],
)
