"""What a model is told of Nodbot itself: what it can do, who uses it, and what the person has set up."""

from functools import lru_cache

from sqlmodel import col, select

from core import colleagues, preferences
from core.db.database import Transaction
from core.db.prepared import Prepared
from core.i18n import LANGUAGES, clip
from core.people import Person, PersonState, Place
from tools import access, accounts
from tools.registry import ToolRegistry

MOST_MEMBERS = 20
MOST_IN_GROUP = 50
MOST_IN_SMALL_WINDOW = 8
NAME_LENGTH = 40
ABILITIES = (
    "You can keep reminders, lists, notes and files; remember and forget; search the web and read links; read "
    "documents, photos and voice notes; work out tables and charts; pass things on to other members; run regular "
    "jobs; and use a connected mailbox, calendar, Notion or Feishu. Answer “what can you do?” from this. Call "
    "find_tools before you say that you cannot do something. Never guess at a command or a step: read_manual.\n"
    "Where a place matters and none is named, take the person's home town, else their time zone's city, and say which."
)
_FIRST_MEMBERS = Prepared(
    select(Person.name, Person.standing)
    .where(col(Person.standing).in_((PersonState.OWNER, PersonState.MEMBER)))
    .order_by(col(Person.id))
    .limit(MOST_MEMBERS + 1)
)


def describe(tx: Transaction, person: Person, place: Place, registry: ToolRegistry) -> list[str]:
    """Return the lines about the product, with the `prompt_line` of each app that the person may use."""
    lines = [ABILITIES, _members(tx)]
    if place.group:
        lines.append(group_line(tx, place, most=MOST_IN_GROUP))
    else:
        lines += [_settings(tx, person), _accounts(tx, person, registry)]
    blocked = access.blocked_apps(tx, person.id)
    for app in registry.apps:
        if app.prompt_line and app.name not in blocked and access.sees(tx, person, app):
            lines.append(app.prompt_line(tx, person, place))
    return [line for line in lines if line]


def _members(tx: Transaction) -> str:
    members = _FIRST_MEMBERS.all(tx)
    names = []
    for full_name, standing in members[:MOST_MEMBERS]:
        if name := _short(full_name):
            names.append(f"{name} (the owner)" if standing == PersonState.OWNER else name)
    if len(members) > MOST_MEMBERS:
        names.append("and others")
    return f"Members: {', '.join(names)}."


@lru_cache(maxsize=256)
def _short(name: str) -> str:
    return clip(" ".join(name.split()), NAME_LENGTH)


def group_line(tx: Transaction, place: Place, *, most: int) -> str:
    """Return who is in this group. People choose their own names, so each is quoted and kept short."""
    group = colleagues.in_group(tx, place.chat_id)
    names = []
    for colleague in group.known[:most]:
        name = f"“{_short(colleague.name)}”"
        names.append(name if colleague.member else f"{name} (not a member)")
    if len(group.known) > most:
        names.append(f"{len(group.known) - most} more whom tools find by name")
    if group.unseen:
        names.append(f"and {group.unseen} more whom I cannot see")
    return f"In this group: {', '.join(names)}." if names else ""


def _settings(tx: Transaction, person: Person) -> str:
    quiet_hours = preferences.quiet_hours_of(tx, person).span or "none"
    language = LANGUAGES[person.language]
    return f"The person's settings: time zone {person.zone_name}, language {language}, quiet hours {quiet_hours}."


def _accounts(tx: Transaction, person: Person, registry: ToolRegistry) -> str:
    """Return which services are connected. The accounts' names stay out, since they may be private."""
    connected = dict.fromkeys(row.service for row in accounts.of_person(tx, person.id))
    services = (service for app in registry.apps if app.needs and access.sees(tx, person, app) for service in app.needs)
    commands = dict.fromkeys(f"/connect {service.name}" for service in services if service.name not in connected)
    line = f"Connected accounts: {', '.join(connected) or 'none'}."
    if commands:
        line += f" The tools of the others come once the person sends: {', '.join(commands)}."
    return line
