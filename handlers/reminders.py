"""/remind, /reminders, /quiet and /mute: setting reminders, and when and from whom they come. None needs a model."""

import re
import secrets
from typing import TYPE_CHECKING

from agent.team import member_messages
from confirmations import actions, audit
from confirmations.actions import ActionState, CallOrigin, Purpose
from confirmations.audit import AuditKind
from core import colleagues, dates, lazy, people, preferences, schedules
from core.clock import now
from core.i18n import Refusal, clip, translatable
from core.messages import Outgoing, Payload, button, title
from core.people import Person
from core.preferences import Mute, Muted
from handlers import messages
from handlers.request import Request, command, paged, press
from handlers.undo import change_setting, mark_final
from tools.api import App
from tools.apps import reminders
from tools.types import Tool

if TYPE_CHECKING:
    from core.colleagues import Colleague

# Only where it cannot be the reminder's own text, as it is in "stir until done".
_UNTIL_DONE = lazy.pattern(
    r"^{0}[\s,，]*|[\s,，]{{0,3}}{0}(?=\s*[:：])|[,，]\s*{0}[.。]?$".format("(?:until done|直到完成)"), re.IGNORECASE
)
_AT_ONCE = lazy.pattern(r"(?:现在|马上|立刻|(?:right )?now)[\s,，:：]+(\S.*)", re.IGNORECASE | re.DOTALL)
_WHAT = {
    Muted.QUESTIONS: translatable("questions from {name}"),
    Muted.REMINDERS: translatable("messages and reminders from {name}"),
}


@command("remind", translatable("Set a reminder"), translatable("[@name] when what"))
def remind(request: Request, said: str) -> None:
    if not said:
        raise Refusal("Say when and what, such as: /remind tomorrow at 9 call the dentist")
    who, words = _addressed(request, said)
    words, until_done = _UNTIL_DONE.subn("", re.sub(r"^us\s+", "", words, flags=re.IGNORECASE), count=1)
    receiver = colleagues.one(request.tx, request.person, request.place, who) if who else None
    for_another = receiver and receiver.member != request.person
    try:
        _, text = dates.split(words, now(), request.person.tz)
    except dates.TimeNotRead:
        at_once = _AT_ONCE.fullmatch(words)
        if at_once and receiver and for_another and _is_named_in_full(receiver, who) and not until_done:
            message: dict[str, object] = {"who": who, "text": at_once[1]}
            _send_to_another(request, said, message, app=member_messages.APP, tool=member_messages.tell_person)
            return
        if not request.tx.settings.models:
            raise
        messages.on_message(request, uploads=[])  # a model reads times better than the grammar does
        return
    arguments: dict[str, object] = {"when": words, "text": text, "until_done": bool(until_done)}
    if for_another:
        _send_to_another(request, said, arguments | {"who": who}, app=reminders.APP, tool=reminders.remind_person)
        return
    only_me = bool(who or re.match(r"me\b", words, re.IGNORECASE) or re.search("提醒我(?![们們])", words))
    arguments["only_me"] = only_me and request.place.group
    actions.command(
        request.tx, request.person, request.place, f"/remind {said}", "set_reminder", request.label, **arguments
    )


def _addressed(request: Request, words: str) -> tuple[str, str]:
    """Whom the words begin by naming, and the rest. A bare name does not count: "May 5" is a date."""
    if not (mention := re.match(r"@|提醒\s*(?![我\s]|大家)@?", words)):
        return "", words
    rest, marked = words[mention.end() :], mention[0].endswith("@")
    tx = request.tx
    members = people.admitted(tx)
    here = colleagues.in_group(tx, request.chat.id).known if request.place.group else ()
    # A name may hold spaces, or be followed by none. Usernames go first, since anyone can call themselves "bob at".
    usernames = [account.username for person in members for account in people.accounts(tx, person)]
    full_names = [person.name for person in members] + [colleague.name for colleague in here]
    names = [*usernames, *sorted(full_names, key=len, reverse=True)]
    patterns = [rf"{re.escape(name)}(?![A-Za-z0-9_])" for name in names if name]
    if found := re.match("|".join([*patterns, r"[A-Za-z0-9_]+|\S*" if marked else "(?!)"]), rest, re.IGNORECASE):
        return found[0] or "@", rest[found.end() :].lstrip(" ,，:：")
    return "", words


def _is_named_in_full(colleague: "Colleague", who: str) -> bool:
    """Return whether a word is a member's whole name or username. For any other, tell_person may guess and must ask."""
    return bool(colleague.member) and who.casefold() in map(str.casefold, (colleague.name, *colleague.usernames))


def _send_to_another(request: Request, said: str, arguments: dict[str, object], *, app: App, tool: Tool) -> None:
    """Run a call with no card. The person typed the receiver and the exact words, so their command is the approval."""
    batch = f"command:{secrets.token_hex(8)}"
    cause = CallOrigin(request.person, request.place, request.label, batch, Purpose.COMMAND, f"/remind {said}")
    action = actions.propose(request.tx, cause, tool.name, arguments)
    action.app = app.name
    action.effect = tool.effect
    action.title = request.t.known(tool.title)
    action.target = str(arguments["who"])
    action.undoable = tool.recovery.undo is not None
    action.state = ActionState.APPROVED


@command("reminders", translatable("List and cancel your reminders"))
def list_reminders(request: Request, _: str) -> None:
    _show_reminders(request, 0)


@press("reminders")
def turn_reminders_page(request: Request, payload: Payload) -> None:
    _show_reminders(request, payload.ref)


@press("unremind")
def cancel_reminder(request: Request, payload: Payload) -> None:
    if payload.ref not in {schedule.id for schedule in schedules.in_sight(request.tx, request.person.id)}:
        raise Refusal("That button no longer works.")
    actions.command(request.tx, request.person, request.aside(), "/reminders", "cancel_reminder", number=payload.ref)
    _show_reminders(request, 0, without=payload.ref)


def _show_reminders(request: Request, page: int, without: int = 0) -> None:
    t = request.t
    if not (coming := [s for s in schedules.in_sight(request.tx, request.person.id) if s.id != without]):
        request.show(t("You have no reminders."))
        return
    shown, turners = paged(coming, page, "reminders", t)
    lines = [
        f"{n}. {reminders.describe_to(request.tx, s, request.person)}"
        + (f" ({request.context_name(s.place.context)})" if s.in_group and s.person_id == request.person.id else "")
        for n, s in shown
    ]
    rows = [[button(t("Cancel {number}: {text}", number=n, text=clip(s.text, 24)), "unremind", s.id)] for n, s in shown]
    request.show(Outgoing.of(title(t("Reminders")), "\n".join(lines), buttons=[*rows, turners]))


@command("quiet", translatable("Set the hours in which no reminder is sent again"), translatable("[22:00-08:00 | off]"))
def set_quiet(request: Request, words: str) -> None:
    tx, t, person = request.tx, request.t, request.person
    if words:
        change_setting(request, quiet_hours=words)
    if span := preferences.quiet_hours_of(tx, person).span:
        said = t(
            "Your quiet hours are {span} ({zone}). No reminder is sent again in them.", span=span, zone=person.zone_name
        )
        request.show(said)
    else:
        request.show(t("You have no quiet hours. /quiet 22:00-08:00 sets some."))


@command("mute", translatable("Refuse what a member sends you, or take it again"), translatable("[@name]"))
def mute(request: Request, words: str) -> None:
    for what in Muted if words else ():
        refuse_sender(request, colleagues.member(request.tx, request.person, request.place, words), what)
    turn_mute_page(request, Payload(verb="mutes"))


def refuse_sender(request: Request, other: Person, what: Muted) -> None:
    if other.id == request.person.id:
        raise Refusal("That is you.")
    preferences.mute(request.tx, request.person.id, other.id, what)
    mark_final(request, "mute")
    audit.record(request.tx, request.person.id, AuditKind.BLOCKED, target=request.t(_WHAT[what], name=other.name))


@press("unmute")
def unmute(request: Request, payload: Payload) -> None:
    for each in preferences.mutes_of(request.tx, request.person.id):
        if each.id == payload.ref:
            audit.record(request.tx, request.person.id, AuditKind.UNBLOCKED, target=_mute_line(request, each))
            request.tx.delete(each)
            mark_final(request, "mute")
    turn_mute_page(request, Payload(verb="mutes"))


@press("mutes")
def turn_mute_page(request: Request, payload: Payload) -> None:
    t = request.t
    if not (muted := preferences.mutes_of(request.tx, request.person.id)):
        request.show(t("You have muted nobody. /mute @name does that."))
        return
    shown, turners = paged(muted, payload.ref, "mutes", t)
    lines = "\n".join(f"{number}. {_mute_line(request, each)}" for number, each in shown)
    rows = [[button(t("Unmute {number}", number=number), "unmute", each.id)] for number, each in shown]
    request.show(Outgoing.of(title(t("Muted")), lines, buttons=[*rows, turners]))


def _mute_line(request: Request, muted: Mute) -> str:
    return request.t(_WHAT[muted.what], name=clip(request.tx.fetch(Person, muted.other_id).name, 40))
