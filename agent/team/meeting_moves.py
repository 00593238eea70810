"""Moving a meeting that the bot has booked to a time at which its guests are free."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from sqlmodel import bindparam, col, select

from agent.team import slot_proposals
from confirmations.actions import Action
from core.clock import now
from core.dates.normalise import fold
from core.db.database import Transaction
from core.db.prepared import Prepared
from core.i18n import ArgumentError, Refusal, translatable
from core.people import Person, Place
from tools.api import LOOKING_ONLY, Context, Effect, Preview, tool
from tools.apps.calendar import event_changes, times
from tools.apps.calendar.app import Title
from tools.apps.calendar.calendars import Calendars, lines, window_of
from tools.apps.calendar.entries import MeetingEntry, MeetingState
from tools.apps.calendar.events import CalendarEvent, Span, moment

if TYPE_CHECKING:
    from core.colleagues import Colleague

_BOOKED_BY = Prepared(
    select(MeetingEntry, Action.chat_id)
    .join(Action, col(Action.key) == MeetingEntry.key)
    .where(MeetingEntry.person_id == bindparam("person"), col(MeetingEntry.organises))
    .where(MeetingEntry.state == MeetingState.BOOKED, MeetingEntry.rule == "")
    .where(Action.person_id == MeetingEntry.person_id, Action.tool == "book_meeting")
)


def movable(tx: Transaction, person: Person, place: Place) -> list[MeetingEntry]:
    """Return the meetings that a person has had booked and that are not over. A group knows only of its own."""
    booked = _BOOKED_BY.all(tx, person=person.id)
    known_here = [meeting for meeting, chat_id in booked if not place.group or chat_id == place.chat_id]
    return [meeting for meeting in known_here if moment(meeting.span.end, person.tz) > now()]


async def _meeting_called(ctx: Context, title: str, on: str) -> MeetingEntry:
    zone = ctx.person.tz
    known = await ctx.db.run(movable, ctx.person, ctx.place)
    if on:
        known = [each for each in known if each.span.overlaps(window_of(ctx, on), zone)]
    exact = [each for each in known if fold(each.title) == fold(title).strip()]
    found = exact or [each for each in known if all(word in fold(each.title) for word in fold(title).split())]
    if not found:
        raise ArgumentError("I have booked no such meeting here. For any other event, use move_event.")
    if len(found) > 1:
        when = "; ".join(times.told(each.span, zone, ctx.t) for each in found[:10])
        raise ArgumentError("Several events fit: {when}. Give the time, the calendar or the whole title.", when=when)
    return found[0]


async def _attendees(ctx: Context, names: Sequence[str]) -> "tuple[list[Colleague], list[str]]":
    """Return the organiser with the guests of these names, and the names that no longer mean just one person."""
    everyone = list((await ctx.colleagues("me")).known)
    strangers = []
    for name in names:
        try:
            found = [each for each in (await ctx.colleagues(name)).known if each.name == name]
        except Refusal:
            found = []
        everyone += found
        if not found:
            strangers.append(name)
    return everyone, strangers


async def _event_of(diary: Calendars, meeting: MeetingEntry) -> CalendarEvent:
    """Find a meeting in its organiser's calendars. Why that fails may name an account, so a group is not told."""
    try:
        event = await diary.one(meeting.title, meeting.span, "")
    except Refusal:
        if not diary.ctx.place.group:
            raise
        event = None
    if not event or (event.title, event.span) != (meeting.title, meeting.span):
        raise ArgumentError("That meeting is no longer in the calendar as I booked it. Use move_event.")
    return event


async def _preview_move(ctx: Context, *, title: str, when: str, on: str, anyway: bool) -> Preview:
    t = ctx.t
    await ctx.db.run(slot_proposals.check_not_blocked, ctx, ["move_meeting", "move_event"])
    meeting = await _meeting_called(ctx, title, on)
    async with Calendars.opened(ctx) as diary:
        event = await _event_of(diary, meeting)
    guests = [*meeting.guests, *event.messaged]
    everyone, strangers = await _attendees(ctx, guests)
    length = meeting.span.end - meeting.span.start
    wanted = slot_proposals.wanted_span(ctx, when, length)
    is_one_time = wanted.end - wanted.start <= max(length, times.USUAL_LENGTH)
    proposal = await slot_proposals.propose(
        ctx,
        everyone,
        strangers=strangers,
        wanted=wanted,
        length=length,
        anyway=anyway,
        vacated=meeting.span if is_one_time else None,  # or its present time would be offered
    )
    detail = lines(
        t("Booked for: {when}", when=times.told(meeting.span, ctx.person.tz, t)),
        proposal.text,
        t("A message goes to: {guests}", guests=", ".join(guests)) if guests else "",
        *(f"⚠️ {warning}" for warning in proposal.warnings),
    )
    options = [  # Undo reads the two spans
        replace(option, version=json.dumps([meeting.span.in_iso(), slot.in_iso(), option.version]))
        for option, slot in zip(proposal.options(ctx, meeting.key), proposal.offered, strict=True)
    ]
    version = options[0].version if proposal.offered == [wanted] else ""
    return Preview(meeting.title, detail, version, leaves=True, options=options)


async def _has_moved(ctx: Context, *, title: str, when: str, on: str, **_: object) -> bool:
    meeting = await _meeting_called(ctx, title, on)
    was = slot_proposals.in_iso(meeting.span, ctx.person.tz)
    return await event_changes.has_moved(ctx, title=meeting.title, on=was, to=when, end="", calendar="")


async def _move_back(ctx: Context, *, title: str, **_: object) -> str:
    """Undo a move. Why that fails may name an account, so a group is not told."""
    try:
        return await event_changes.move_back(ctx, title=title, series=False, calendar="")
    except Refusal:
        if not ctx.place.group:
            raise
        raise Refusal("That meeting is no longer in the calendar as I booked it. Use move_event.") from None


@tool(
    effect=Effect.WRITE,
    title=translatable("Move a meeting"),
    target="title",
    personal=False,
    preview=_preview_move,
    happened=_has_moved,
    undo=_move_back,
    seconds=200,
    withheld_from=LOOKING_ONLY,
    keywords="reschedule postpone meeting another time 改期 改时间 推迟 会议",
)
async def move_meeting(
    ctx: Context,
    title: Title,
    when: Annotated[str, "the new span to look in, in the person's words, or one time, with its day"],
    on: Annotated[str, "the day that it is on now, if several have that title"] = "",
    anyway: Annotated[bool, "only if the person insists on a time that clashes"] = False,
) -> str:
    """Move a meeting that book_meeting booked. Unlike move_event, it finds a time when its guests are free."""
    meeting = await _meeting_called(ctx, title, on)
    start, _ = window_of(ctx, when).moments(ctx.person.tz)
    span = Span(start, start + (meeting.span.end - meeting.span.start))
    async with Calendars.opened(ctx) as diary:
        return await event_changes.move(diary, await _event_of(diary, meeting), span, series=False)
