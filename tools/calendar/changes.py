"""What a call would change in a calendar: its card, and whether an interrupted one took effect."""

import re
from collections.abc import Sequence
from datetime import timedelta

from core.texts import Refusal, clip
from tools.calendar import times
from tools.calendar.diary import Diary
from tools.calendar.events import Calendar, Draft, Event, Span, day_of
from tools.spec import Context, Preview


def window_of(ctx: Context, words: str, days: int = 0) -> Span:
    return times.window(words, days, ctx.asked_at, ctx.person.tz)


def told(ctx: Context, span: Span) -> str:
    return times.with_zone(span, ctx.person.tz, ctx.t)


def drafted(ctx: Context, title: str, start: str, end: str, location: str, notes: str, attendees: str) -> Draft:
    guests = list(dict.fromkeys(filter(None, re.split(r"[\s,;，；、]+", attendees))))
    if odd := [each for each in guests if not re.fullmatch(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", each, re.ASCII)]:
        raise Refusal("An attendee must be a mail address, and {words} is none.", words=clip(odd[0], 60))
    span, rule = times.new(start, end, ctx.asked_at, ctx.person.tz)
    return Draft(" ".join(title.split()), span, rule, location, notes, guests)


def guests_line(diary: Diary, calendar: Calendar, guests: Sequence[str]) -> str:
    if not guests:
        return ""
    if diary.writer(calendar).invites:
        return diary.ctx.t("A message goes to: {guests}", guests=", ".join(guests))
    return diary.ctx.t("Attendees, whom this server may not tell: {guests}", guests=", ".join(guests))


def lines(*some: str) -> str:
    return "\n".join(filter(None, some))


async def of_creating(ctx: Context, calendar: str, **said: str) -> Preview:
    draft, t = drafted(ctx, **said), ctx.t
    async with Diary.opened(ctx) as diary:
        into = await diary.destination(calendar)
    detail = lines(
        told(ctx, draft.span),
        draft.rule and t("Repeats: {words}", words=clip(said["start"], 100)),
        t("Calendar: {name}", name=into),
        guests_line(diary, into, draft.guests),
        draft.location and t("Place: {place}", place=draft.location),
        draft.notes,
    )
    # Others read a shared calendar, so no standing permission may write there after outside text or private data.
    leaves = bool(draft.guests) or (into.shared and (ctx.tainted or ctx.label.private))
    return Preview(draft.title, detail, f"{into.id} {draft.span}", str(into), private=True, leaves=leaves)


def _card(diary: Diary, event: Event, series: bool, when: str) -> Preview:
    t = diary.ctx.t
    detail = lines(
        when,
        event.series and (t("Every occurrence of the series") if series else t("Only this occurrence")),
        t("Calendar: {name}", name=event.calendar),
        guests_line(diary, event.calendar, event.guests),
    )
    version = f"{event.id} {event.version} {when}"
    return Preview(event.title, detail, version, str(event.calendar), private=True, leaves=bool(event.guests))


async def planned(
    diary: Diary, title: str, on: str, to: str, end: str, series: bool, calendar: str
) -> tuple[Event, Span]:
    ctx = diary.ctx
    event = await diary.one(title, window_of(ctx, on), calendar)
    if event.invited:
        raise Refusal("Someone else organises that event, so only they can move it.")
    if event.odd_zone:
        raise Refusal("That event is in a time zone that I do not know. Move it in your calendar app.")
    if series and event.series and event.due != event.span.start:
        raise Refusal("That occurrence was changed singly. Name another one to move the series.")
    return event, times.moved(event.span, to, end, ctx.asked_at, ctx.person.tz)


async def of_moving(ctx: Context, series: bool, **said: str) -> Preview:
    async with Diary.opened(ctx) as diary:
        event, to = await planned(diary, series=series, **said)
        if series:  # a rule that cannot be moved is refused before the card
            await diary.writer(event.calendar).moving(event, to, series)
    return _card(diary, event, series, f"{times.told(event.span, ctx.person.tz, ctx.t)}\n→ {told(ctx, to)}")


async def has_moved(ctx: Context, title: str, on: str, to: str, end: str, calendar: str, **_: object) -> bool:
    def moved(span: Span) -> Span:
        return times.moved(span, to, end, ctx.asked_at, ctx.person.tz)

    source = window_of(ctx, on)
    day = day_of(times.moved(source, to, "", ctx.asked_at, ctx.person.tz).start, ctx.person.tz)
    async with Diary.opened(ctx) as diary:
        before, after = [await diary.named(title, each, calendar) for each in (source, Span(day, day + timedelta(1)))]
        diary.check_whole()
    arrived = any(moved(event.span) == event.span for event in after)
    if arrived == any(moved(event.span) != event.span for event in before):
        raise Refusal("The outcome is unknown: check before trying again.")
    return arrived


async def of_cancelling(ctx: Context, title: str, on: str, series: bool, calendar: str) -> Preview:
    async with Diary.opened(ctx) as diary:
        event = await diary.one(title, window_of(ctx, on), calendar)
    return _card(diary, event, series, told(ctx, event.span))


async def is_gone(ctx: Context, title: str, on: str, series: bool, calendar: str) -> bool:
    """What is left may be another event of a like name, and a series may be gone in part. Neither proves anything."""
    async with Diary.opened(ctx) as diary:
        if series or await diary.named(title, window_of(ctx, on), calendar) or diary.gaps:
            raise Refusal("The outcome is unknown: check before trying again.")
    return True
