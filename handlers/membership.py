"""The owner's commands: /invite, /admit and /people."""

from sqlmodel import col, select

from confirmations import audit
from confirmations.audit import Kind
from core import invitations
from core.chats import Chat
from core.messages import Button, Outgoing, Payload, button, title
from core.people import Person, Standing
from core.texts import Refusal, clip, mark
from handlers import joining, preferences, roster
from handlers.paging import paged
from handlers.request import Request, command, press

_STANDINGS = {
    Standing.OWNER: mark("owner"),
    Standing.MEMBER: mark("member"),
    Standing.ASKING: mark("asks to join"),
    Standing.REMOVED: mark("removed"),
}


@command("invite", mark("Make a one-time link for a new member"), for_owner=True)
def invite(request: Request, _: str) -> None:
    code = invitations.make(request.tx)
    if not (links := [link for channel in request.channels.values() if (link := channel.join_link(code))]):
        raise Refusal("An invitation needs a chat platform. Add one to config.toml first.")
    audit.record(request.tx, request.person.id, Kind.INVITED)
    told = request.t("This link lets one person join, within 7 days:")
    request.show(Outgoing.of(told, "\n".join(links), preferences.disclosure(request.person)))


@command("admit", mark("Let in everyone in this group"), for_owner=True)
def admit(request: Request, _: str) -> None:
    if not request.chat.is_group:
        raise Refusal("Send /admit in the group that you want to let in.")
    t = request.t
    question = t(
        "Let in everyone who speaks to me in “{group}”, now or later? Each gets an agent of their own, on your models.",
        group=request.chat.title,
    )
    request.show(Outgoing.of(question, buttons=_confirm(request, "admit_group", request.chat.id)))


@press("admit_group", "close_group")
def set_group(request: Request, payload: Payload) -> None:
    request.require_owner()
    tx, chat, wanted = request.tx, request.tx.get(Chat, payload.ref), payload.verb == "admit_group"
    if not chat or not chat.is_group or chat.admitted == wanted:
        raise Refusal("That button no longer works.")
    chat.admitted = wanted
    audit.record(tx, request.person.id, Kind.ADMITTED if wanted else Kind.REMOVED, target=chat.title, chat=chat.id)
    if not wanted:
        for person in tx.exec(select(Person).where(Person.via == f"group:{chat.id}")).all():
            roster.dismiss(tx, person, Standing.STRANGER)
    _show_page(request, 0)


@command("people", mark("List and remove members"), for_owner=True)
def show(request: Request, _: str) -> None:
    _show_page(request, 0)


@press("people")
def turn_page(request: Request, payload: Payload) -> None:
    request.require_owner()
    _show_page(request, payload.ref)


@press("ask_remove")
def ask_to_remove(request: Request, payload: Payload) -> None:
    who = roster.introduce(request.tx, _person(request, payload, Standing.MEMBER))
    question = request.t("Remove {who}? Their turns, permissions and reminders end. Their files are kept.", who=who)
    request.show(Outgoing.of(question, buttons=_confirm(request, "remove", payload.ref)))


@press("ask_close")
def ask_to_close(request: Request, payload: Payload) -> None:
    request.require_owner()
    question = request.t("Remove this group, and everyone who came in through it?")
    request.show(Outgoing.of(question, buttons=_confirm(request, "close_group", payload.ref)))


@press("remove")
def remove(request: Request, payload: Payload) -> None:
    roster.dismiss(request.tx, _person(request, payload, Standing.MEMBER))
    _show_page(request, 0)


@press("readmit")
def readmit(request: Request, payload: Payload) -> None:
    joining.let_in(request.tx, _person(request, payload, Standing.ASKING, Standing.REMOVED))
    _show_page(request, 0)


def _person(request: Request, payload: Payload, *standings: Standing) -> Person:
    request.require_owner()
    if not (person := request.tx.get(Person, payload.ref)) or person.standing not in standings:
        raise Refusal("That button no longer works.")
    return person


def _confirm(request: Request, verb: str, ref: int) -> list[list[Button]]:
    return [[button(request.t("✅ Approve"), verb, ref), button(request.t("❌ Deny"), "people")]]


def _show_page(request: Request, page: int) -> None:
    tx, t = request.tx, request.t
    known = tx.exec(select(Person).where(Person.standing != Standing.STRANGER).order_by(col(Person.id))).all()
    groups = tx.exec(select(Chat).where(Chat.admitted)).all()
    everyone: list[Person | Chat] = [
        *groups,
        *sorted(known, key=lambda person: list(_STANDINGS).index(person.standing)),
    ]
    shown, turners = paged(everyone, page, "people", t)
    entries = [_entry(request, number, item) for number, item in shown]
    rows = [buttons for _, buttons in entries]
    request.show(Outgoing.of(title(t("People")), "\n".join(line for line, _ in entries), buttons=[*rows, turners]))


def _entry(request: Request, number: int, item: Person | Chat) -> tuple[str, list[Button]]:
    t = request.t
    if isinstance(item, Chat):
        label = t("Remove {number}: {name}", number=number, name=clip(item.title, 24))
        return f"{number}. " + t("everyone in “{group}”", group=item.title), [button(label, "ask_close", item.id)]
    line, name = (
        f"{number}. {roster.introduce(request.tx, item)} – {t.known(_STANDINGS[item.standing])}",
        clip(item.name, 24),
    )
    if item.standing == Standing.MEMBER:
        return line, [button(t("Remove {number}: {name}", number=number, name=name), "ask_remove", item.id)]
    return line, [] if item.is_owner else [
        button(t("Let in {number}: {name}", number=number, name=name), "readmit", item.id)
    ]
