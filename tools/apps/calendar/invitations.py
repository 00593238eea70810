"""Making an event with guests: how each is invited, who cannot be, and the card that says so."""

import re
from dataclasses import dataclass, field, replace

from core import colleagues, preferences
from core.db.database import Transaction
from core.i18n import Refusal, Translator, clip
from core.messages import Document
from core.people import Person
from core.preferences import Muted
from tools.api import Context, Preview, Result
from tools.apps.calendar import entries, ical_write, times
from tools.apps.calendar.account import isolated
from tools.apps.calendar.calendars import SERVICES, Calendars, guests_line, lines, told
from tools.apps.calendar.entries import MeetingState
from tools.apps.calendar.events import BOOKED, Calendar, EventDraft

MOST_GUESTS = 50
_ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII)


@dataclass
class GuestList:
    """The colleagues of an event, by the way in which each is invited.

    None is invited by mail. An event shows its addresses to all its guests, and a member's are theirs to give.
    """

    open_ids: dict[str, str] = field(default_factory=dict)  # on Feishu, each with its name
    by_message: list[Person] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    unseen: int = 0

    @property
    def names(self) -> list[str]:
        """Everyone who is invited."""
        return [*self.open_ids.values(), *(each.name for each in self.by_message)]

    @property
    def version(self) -> str:
        """What changes if the same words come to mean other people."""
        return f"{sorted(self.open_ids)} {[each.id for each in self.by_message]}"

    def invited(self, t: Translator) -> str:
        """Say who is invited."""
        return t("Invited: {names}", names=", ".join(self.names)) if self.names else ""

    def warnings(self, t: Translator) -> list[str]:
        """Say who is not."""
        found = []
        if self.left_out:
            found.append(t("I cannot invite {names}. Please tell them yourself.", names=", ".join(self.left_out)))
        if self.unseen:
            found.append(t("Not invited: {count} more in the group, whom I cannot see.", count=self.unseen))
        return found


def split_attendees(words: str) -> tuple[list[str], str]:
    """Return the mail addresses among some attendees, and the words that name the others."""
    addresses = list(dict.fromkeys(_ADDRESS.findall(words)))
    names = re.sub(r"[<>]", "", _ADDRESS.sub(",", words))
    if odd := re.search(r"[\w.+-]+@\S*\.\S*|[\w.+-]+@(?!\w)", names, re.ASCII):
        raise Refusal("{words} is neither a name nor a mail address.", words=clip(odd[0], 60))
    return addresses, names if re.search(r"\w", re.sub(r"\band\b|[和与]", "", names)) else ""


async def read_attendees(ctx: Context, words: str) -> "tuple[list[str], colleagues.Colleagues]":
    """Return the mail addresses and the colleagues among some attendees."""
    addresses, names = split_attendees(words)
    return addresses, await ctx.colleagues(names) if names else colleagues.Colleagues([])


async def guest_list(diary: Calendars, into: Calendar, found: "colleagues.Colleagues") -> GuestList:
    """Work out how each colleague is invited to an event in a calendar."""
    if len(found.known) > MOST_GUESTS:
        raise Refusal("I invite at most {most} people at once.", most=MOST_GUESTS)
    organiser = diary.ctx.person

    def sort(tx: Transaction) -> GuestList:
        guests = GuestList(unseen=found.unseen)
        for colleague in found.known:
            member = colleague.member
            if member and member.id == organiser.id:
                continue
            if member and preferences.is_muted(tx, member.id, organiser.id, Muted.REMINDERS):
                guests.left_out.append(colleague.name)
            elif into.on_feishu and "feishu" in colleague.accounts:
                guests.open_ids[colleague.accounts["feishu"]] = colleague.name
            elif member:
                guests.by_message.append(member)
            else:
                guests.left_out.append(colleague.name)
        return guests

    return await diary.ctx.db.run(sort)


def _has_writable_calendar(tx: Transaction, person: Person) -> bool:
    logins = [login for service in SERVICES for login in service.all(tx, person.id)]
    return any(not getattr(login, "feed", "") for login in logins)


async def book(diary: Calendars, into: Calendar, draft: EventDraft, guests: GuestList) -> Result:
    """Make an event and invite its guests, once for each action."""
    ctx = diary.ctx
    t = ctx.t
    whole = replace(draft, open_ids=guests.open_ids)
    is_meeting = draft.alerts or bool(guests.by_message)
    if is_meeting:
        await ctx.db.run(entries.begin, ctx.person, ctx.key, draft)
    try:
        shortfall = await diary.writer(into).create(into, whole)
    except Refusal:
        await ctx.db.run(entries.abandon, ctx.key)
        raise
    if is_meeting:
        await _invite_by_message(diary, into, draft, guests)
    warnings = [shortfall, *guests.warnings(t)] if shortfall else guests.warnings(t)
    text = lines(
        t("Added “{title}”: {when}", title=draft.title, when=told(ctx, draft.span)),
        _repeat_line(ctx, draft),
        *warnings,
        "" if shortfall else lines(guests.invited(t), guests_line(diary, into, draft.guests)),
    )
    return Result(text, doubts={ctx.key: warnings} if warnings else {})


def _repeat_line(ctx: Context, draft: EventDraft) -> str:
    t = ctx.t
    return draft.rule and t("Repeats: {words}", words=times.repeats(draft.span, draft.rule, ctx.person.tz, t))


async def _invite_by_message(diary: Calendars, into: Calendar, draft: EventDraft, guests: GuestList) -> None:
    ctx = diary.ctx
    event_id = ""
    if guests.by_message and into.account != BOOKED:  # by which a later move or cancellation finds the guests
        listed = await diary.events([into], draft.span)
        made = [each for each in listed if (each.title, each.span) == (draft.title, draft.span)]
        event_id = (made[0].series or made[0].id) if made else ""
    without_calendar = await ctx.db.run(
        lambda tx: [guest.id for guest in guests.by_message if not _has_writable_calendar(tx, guest)]
    )
    file = None
    if without_calendar:
        alone = replace(draft, guests=(), alerts=True)
        data = await isolated(ctx.person).run(ical_write.new, alone, ctx.key, "", ctx.person.tz, ctx.asked_at)
        file = Document(name="invitation.ics", data=data)

    def send(tx: Transaction) -> None:
        meeting = entries.organised(tx, ctx.key)
        if not meeting or meeting.state != MeetingState.BOOKING:
            return
        meeting.state = MeetingState.BOOKED
        meeting.guests = [*guests.open_ids.values(), *draft.guests]
        meeting.event_id = meeting.event_id or event_id
        entries.plan_alert(tx, meeting)
        for guest in guests.by_message:
            entries.invite(tx, meeting, guest, draft.notes, file=file if guest.id in without_calendar else None)

    await ctx.db.run(send)


async def unbook(ctx: Context, **_: object) -> str:
    """Remove the event that an action made, and tell its guests."""
    async with Calendars.opened(ctx, to_book=True) as diary:
        await diary.uncreate()
    await ctx.db.run(entries.tell_undone, ctx.key)
    return ctx.t("Undone: that event is removed.")


async def drafted(
    ctx: Context, *, title: str, start: str, end: str, location: str, notes: str, attendees: str
) -> "tuple[EventDraft, colleagues.Colleagues]":
    """Read create_event's arguments."""
    addresses, found = await read_attendees(ctx, attendees)
    span, rule = times.new(start, end, ctx.asked_at, ctx.person.tz)
    return EventDraft(" ".join(title.split()), span, rule, location=location, notes=notes, guests=addresses), found


async def of_creating(ctx: Context, calendar: str, **said: str) -> Preview:
    """Return create_event's card."""
    t = ctx.t
    draft, found = await drafted(ctx, **said)
    async with Calendars.opened(ctx) as diary:
        into = await diary.destination(calendar)
        guests = await guest_list(diary, into, found)
        diary.writer(into).check(draft)
    detail = lines(
        times.told(draft.span, ctx.person.tz, t),
        _repeat_line(ctx, draft),
        t("Calendar: {name}", name=into),
        guests.invited(t),
        guests_line(diary, into, draft.guests),
        *(f"⚠️ {warning}" for warning in guests.warnings(t)),
        draft.location and t("Place: {place}", place=draft.location),
        draft.notes,
    )
    # Others read a shared calendar, so no standing permission may write there after outside text or private data.
    leaves = bool(draft.guests or guests.names) or (into.shared and (ctx.tainted or ctx.label.private))
    version = f"{into.id} {draft.span} {guests.version}" if guests.names else f"{into.id} {draft.span}"
    return Preview(draft.title, detail, version, str(into), private=True, leaves=leaves, only_adds=True)
