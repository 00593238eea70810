"""The meetings app: finding a time that suits several people, and booking or moving to it with one press."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from agent.recall import LARGE_WINDOW
from agent.team import availability, slot_proposals
from agent.team.meeting_moves import movable, move_meeting
from confirmations.actions import Action
from core import colleagues, outbox
from core.db.database import Transaction
from core.i18n import Refusal, translatable
from core.people import Person, Place
from tools.api import LOOKING_ONLY, App, Context, Effect, Preview, Result, tool
from tools.apps.calendar import calendars, entries, invitations
from tools.apps.calendar.app import Title
from tools.apps.calendar.calendars import Calendars, lines, window_of
from tools.apps.calendar.entries import MeetingEntry, MeetingState
from tools.apps.calendar.events import BOOKED, Calendar, EventDraft, Span
from tools.apps.calendar.invitations import GuestList

if TYPE_CHECKING:
    from core.colleagues import Colleague


@dataclass(frozen=True)
class Gathering:
    """Who is to meet, in which calendar, and how each is invited."""

    everyone: "Sequence[Colleague]"  # the organiser first
    addresses: list[str]  # of guests from outside
    into: Calendar
    guests: GuestList


async def _gathering(diary: Calendars, people: str) -> Gathering:
    ctx = diary.ctx
    addresses, found = await invitations.read_attendees(ctx, people)
    [organiser] = (await ctx.colleagues("me")).known
    others = [each for each in found.known if not each.member or each.member.id != ctx.person.id]
    try:
        into = await diary.venue()
    except Refusal:
        if not ctx.place.group:
            raise
        raise Refusal("Your calendar cannot be reached. Ask in our direct chat to see why.") from None
    guests = await invitations.guest_list(diary, into, colleagues.Colleagues(others, found.unseen))
    if not diary.writer(into).invites:
        guests.left_out += addresses
        addresses = []
    return Gathering([organiser, *others], addresses, into, guests)


def _version_if_begun(tx: Transaction, ctx: Context) -> str:
    return tx.fetch(Action, ctx.action_id).version if entries.organised(tx, ctx.key) else ""


async def _preview(
    ctx: Context, *, title: str, people: str, when: str, minutes: int, location: str, notes: str, anyway: bool
) -> Preview:
    t = ctx.t
    await ctx.db.run(slot_proposals.check_not_blocked, ctx, ["book_meeting", "create_event"])
    if begun := await ctx.db.run(_version_if_begun, ctx):  # before a crash, so its own event may fill the slot
        return Preview(title, version=begun, leaves=True)
    length = timedelta(minutes=minutes)
    wanted = slot_proposals.wanted_span(ctx, when, length)
    async with Calendars.opened(ctx, to_book=True) as diary:
        gathering = await _gathering(diary, people)
    proposal = await slot_proposals.propose(
        ctx, gathering.everyone, strangers=gathering.addresses, wanted=wanted, length=length, anyway=anyway
    )
    detail = lines(
        proposal.text,
        gathering.guests.invited(t),
        calendars.guests_line(diary, gathering.into, gathering.addresses),
        _calendar_line(ctx, gathering.into),
        location and t("Place: {place}", place=location),
        notes,
        *(f"⚠️ {warning}" for warning in (*proposal.warnings, *gathering.guests.warnings(t))),
    )
    options = proposal.options(ctx, f"{gathering.into.id} {gathering.guests.version}")
    could_allow = await ctx.db.run(
        lambda tx: availability.who_could_allow(tx, ctx.registry, ctx.person, ctx.place, among=gathering.everyone)
    )
    choices = {"ask_times": t("Ask to see their times")} if could_allow else {}
    version = options[0].version if proposal.offered == [wanted] else ""
    return Preview(title, detail, version, leaves=True, only_adds=True, options=options, choices=choices)


def _calendar_line(ctx: Context, into: Calendar) -> str:
    """Name the calendar, unless a group would see its account."""
    return "" if ctx.place.group or into.account == BOOKED else ctx.t("Calendar: {name}", name=into)


def _due_tools(tx: Transaction, person: Person, place: Place) -> list[str]:
    """Offer moving while there is a meeting to move. Booking needs no account on Feishu, so it is always due there."""
    due = ["move_meeting"] if movable(tx, person, place) else []
    if tx.settings.window >= LARGE_WINDOW and calendars.open_id_of(tx, person):
        due.append("book_meeting")
    return due


@tool(
    effect=Effect.WRITE,
    title=translatable("Book a meeting"),
    target="title",
    personal=False,
    preview=_preview,
    seconds=200,
    repeatable=True,
    undo=invitations.unbook,
    withheld_from=LOOKING_ONLY,
    in_groups=True,
    cue=r"find (a |some )?(time|slot)|(meet|meeting|call) with|约.{0,30}(会|时间|聊)|找个?时间|[和跟].{1,30}开个?会",
    keywords="schedule slot invite colleagues availability free together 约会议 开会 找时间 有空 邀请 同事",
)
async def book_meeting(
    ctx: Context,
    title: Title,
    people: Annotated[str, Field(max_length=3000), "names or mentions, or everyone; the person is always in it"],
    when: Annotated[str, "the whole span to look in, in the person's words (下周二下午, next week), or one time"],
    minutes: Annotated[int, Field(ge=5, le=12 * 60)] = 60,
    location: Annotated[str, Field(max_length=500)] = "",
    notes: Annotated[str, Field(max_length=1000)] = "",
    anyway: Annotated[bool, "only if the person insists on a time that clashes"] = False,
) -> Result:
    """Find a time when colleagues are all free, book it and invite them. Call it at once: it checks everyone's
    calendar itself and needs no connected account, and the person picks a slot on a card."""
    start, _ = window_of(ctx, when).moments(ctx.person.tz)
    async with Calendars.opened(ctx, to_book=True) as diary:
        gathering = await _gathering(diary, people)
        draft = EventDraft(
            title=" ".join(title.split()),
            span=Span(start, start + timedelta(minutes=minutes)),
            rule="",
            location=location,
            notes=notes,
            guests=gathering.addresses,
            alerts=True,
        )
        return await invitations.book(diary, gathering.into, draft, gathering.guests)


@tool(effect=Effect.WRITE, title=translatable("Follow an invitation"), seconds=150, repeatable=True, internal=True)
async def follow_meeting(ctx: Context, entry: int) -> str:
    """Make a guest's own calendar agree with a meeting that they were invited to: add, move or remove their copy."""
    known = await ctx.db.run(lambda tx: tx.get(MeetingEntry, entry))
    if not known or known.person_id != ctx.person.id:
        raise Refusal("That button no longer works.")
    if known.copy_key not in ("", ctx.key):
        async with Calendars.opened(replace(ctx, key=known.copy_key)) as diary:
            if not await diary.remove_made():
                diary.check_whole()
    if known.state == MeetingState.CANCELLED:
        await ctx.db.run(_note_copy, known, "")
        return ctx.t("Cancelled “{title}”: {when}", title=known.title, when=calendars.told(ctx, known.span))
    async with Calendars.opened(ctx) as diary:
        into = await diary.destination("")
        await diary.writer(into).create(into, known.draft())
    await ctx.db.run(_note_copy, known, ctx.key)
    return ctx.t("Added “{title}”: {when}", title=known.title, when=calendars.told(ctx, known.span))


def _note_copy(tx: Transaction, followed: MeetingEntry, key: str) -> None:
    """Note which action made a guest's copy. The button goes, unless the meeting has changed again meanwhile."""
    entry = tx.get(MeetingEntry, followed.id)
    if not entry:
        return
    entry.copy_key = key
    entries.plan_alert(tx, entry)
    if (entry.span, entry.state) == (followed.span, followed.state):
        outbox.conclude(tx, entry.about)


APP = App(
    "meetings",
    translatable("Meetings"),
    [book_meeting, move_meeting, follow_meeting],
    entities=[translatable("events"), translatable("free/busy")],
    online=True,
    echoes=True,
    due_tools=_due_tools,
)
