"""What a turn is told unasked: who its agent is, the profile, lessons, and memory that bears on the request."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from agent import consent, personas, product
from agent.context import TurnContext
from agent.personas import READY, Staff
from agent.recollection import Recollection
from agent.turns import Trigger
from core import spaces
from core.db.database import Transaction
from core.i18n import clip
from core.settings import Settings
from memory import episodes, facts, lessons, recall, safety
from memory.episodes import Episode
from memory.fact_checks import OUTDATED
from memory.lessons import Lesson, Severity
from memory.recall import RecalledItem
from memory.search import terms
from memory.search.query import Query
from models import redact, types
from privacy import rules
from tools import access, accounts
from tools.apps.skills import app as skills
from tools.registry import ToolRegistry

if TYPE_CHECKING:
    from memory.search.vectors import Vector

T = TypeVar("T")
LARGE_WINDOW = 32_768  # tokens
MOST_ITEMS = 5
ITEM_LENGTH = 400
OTHER_LESSONS = 20
OTHER_LESSONS_IF_SMALL = 3
# The window is divided by these.
SAFETY_SHARE = 6
PROFILE_SHARE = 8
RECALL_SHARE = 12
LESSON_SHARE = 16
HISTORY_SHARE = 3


def recall_for(
    tx: Transaction, ctx: TurnContext, registry: ToolRegistry, window: int, vector: "Vector | None" = None
) -> Recollection:
    """Return what a turn is told unasked, each part within its share of the window.

    A group's scope has no profile and no personal lesson, so nothing here needs to ask where it is.
    """
    blocked = access.blocked_apps(tx, ctx.person.id)
    bare = _agent_and_tools(tx, ctx, registry)
    if bare.large_room:
        limits = [*sorted(blocked), *sorted(rules.of_person(tx, ctx.person.id))]
        bare = replace(bare, product=_product(tx, ctx, registry), limits=limits)
    if ctx.conversation.in_group:
        bare = replace(bare, group=product.group_line(tx, ctx.conversation.place, most=product.MOST_IN_SMALL_WINDOW))
    if "memory" in blocked:
        return bare
    scope = ctx.label.scope
    bare = replace(bare, history_room=window // HISTORY_SHARE)
    in_history = _in_history(ctx, bare.history_room)
    bare = _with_warnings(tx, ctx, bare, room=window // SAFETY_SHARE, in_history=in_history)
    profile = _within(window // PROFILE_SHARE, facts.profile(tx, scope), lambda fact: fact.statement)
    ranked = _lessons(tx, ctx, registry, is_large=bare.large_room is not None)
    taught = _within(window // LESSON_SHARE, ranked, lambda lesson: lesson_line(lesson, ctx))
    in_sight = [*(fact.key for fact in profile), *(note.key for note in bare.warnings if not note.private), *in_history]
    query = Query(ctx.current.request, ctx.person.tz, limit=2 * MOST_ITEMS, unless=in_sight, outside=False, sure=True)
    found = []
    if "recall" not in bare.withheld:
        found = recall.find(tx, ctx.person, scope, query, longest=ITEM_LENGTH, vector=vector)
    asked = set(terms.of_text(ctx.current.request)) if found else set()
    items = [item for item in found if _comes_unasked(item, blocked, asked)]
    items = _within(window // RECALL_SHARE, items[:MOST_ITEMS], lambda item: item.line)
    return replace(bare, profile=profile, lessons=taught, items=items)


def _with_warnings(
    tx: Transaction, ctx: TurnContext, bare: Recollection, *, room: int, in_history: Collection[str]
) -> Recollection:
    """Add what keeps people safe: the person's own, and that of each space which is open in this chat.

    What came from outside text, or does not fit, is named by its number.
    """
    scopes = {ctx.label.scope}
    if ctx.current.turn.trigger != Trigger.QUESTION:
        scopes.update(space.scope for space in spaces.open_in(tx, ctx.person, ctx.conversation.place))
    notes = [
        note for note in safety.notes(tx, scopes) if note.scope == ctx.label.scope or note.app == episodes.REMEMBER
    ]
    said_lately = [note for note in notes if note.app == episodes.CHAT and note.key in in_history]
    bare = replace(bare, said_lately=_within(room, said_lately, warning_line))
    notes = [note for note in notes if note not in said_lately]
    if not notes:
        return bare
    consent.apply_to(tx, ctx.person, notes)
    shown = _within(room, (note for note in notes if not note.outside), warning_line)
    left_out = {note.id for note in notes} - {note.id for note in shown}
    return replace(
        bare,
        warnings=shown,
        unseen=[note.id for note in notes if note.id in left_out],
        is_at_stake=safety.may_bear_on(ctx.current.request),
        needed={*bare.needed, "read_memory"} if left_out or any(note.private for note in shown) else bare.needed,
    )


def warning_line(note: Episode) -> str:
    """Return a warning as a model reads it, with its date and who said it."""
    speaker = f", {note.speaker}" if note.speaker else ""
    return f"- ({note.at:%Y-%m-%d}{speaker}) {' '.join(note.text.split())}"


def _agent_and_tools(tx: Transaction, ctx: TurnContext, registry: ToolRegistry) -> Recollection:
    """Return the parts that are not memory."""
    staff = personas.of_person(tx, ctx.person.id)
    agent = staff.agents.get(ctx.conversation.agent)
    withheld = set(registry.names) - set(personas.rights_of(ctx.current.turn, agent, registry))
    withheld |= {tool.name for app in registry.apps if not access.sees(tx, ctx.person, app) for tool in app.tools}
    words = terms.fold(ctx.current.request)
    needed = _needed(ctx, staff, words)
    fitting = []
    if "use_skill" not in withheld:
        fitting = skills.matching(tx, ctx.person, ctx.current.request, in_group=ctx.conversation.in_group)
    if fitting:
        needed.add("use_skill")
    services = {row.service for row in accounts.of_person(tx, ctx.person.id)}
    unconnected = [app for app in registry.apps if app.needs and services.isdisjoint(each.name for each in app.needs)]
    unconnected = [app for app in unconnected if not app.works_unconnected(tx, ctx.person)]
    offers = [(app, tool.offer) for app in unconnected for tool in app.tools if tool.name not in withheld]
    cued_apps = {app.name for app, offer in offers if offer.is_cued_by(words)}
    asked_for = [app for app in unconnected if app.name in cued_apps]
    first_model = next(iter(tx.settings.models.values()), None)
    return Recollection(
        agent=agent or READY[0],
        principles=staff.principles,
        needed=needed,
        skills=fitting,
        withheld=withheld,
        is_small=first_model is not None and first_model.tier != "cloud",
        unconnected={tool.name for app in unconnected for tool in app.tools},
        everyday_here=_everyday_here(ctx),
        to_connect=[f"{app.title}: {accounts.connect_commands(app.needs, ctx.person.t)}" for app in asked_for],
        large_room=_large_room(tx.settings),
        posts=ctx.posts,
    )


def _needed(ctx: TurnContext, staff: Staff, words: str) -> set[str]:
    """Return the names of the tools that a turn's place, its parent or a named agent calls for."""
    needed = set()
    if any(name in words for name in staff.agents):
        needed.add("ask_agent")
    if ctx.conversation.for_tasks and ctx.current.steps:  # its instructions may name tools
        needed.update(re.findall(r"\w+", ctx.current.steps[0].context, re.ASCII))
    if ctx.chat.keeps_days:
        needed.add("catch_up")
    if ctx.current.turn.parent_id:
        needed.update(["ask_agent", "read_artefact", "write_artefact"])
    return needed


def _everyday_here(ctx: TurnContext) -> set[str]:
    """Return the names of the tools that are of everyday use only in a group, or only on Feishu."""
    names = set()
    if ctx.conversation.in_group:
        names.update(["catch_up", "assign_tasks"])
    if ctx.chat.channel == "feishu":
        names.update(["assign_tasks", "list_feishu_tasks", "change_feishu_task"])
    return names


def _large_room(settings: Settings) -> int | None:
    """Return the least room that a request to a large window has, or None if no room tells large from small.

    A model that gets the aids for small models counts as small, whatever its window.
    """
    large = []
    small = [0]
    for model in settings.models.values():
        room = model.window - model.answer_tokens
        if model.window >= LARGE_WINDOW and not model.aided:
            large.append(room - redact.ROOM)
        else:
            small.append(room)
    return min(large) if large and min(large) > max(small) else None


def _product(tx: Transaction, ctx: TurnContext, registry: ToolRegistry) -> list[str]:
    """Return the lines about the product. A turn that answers another member gets none, as they tell of its person."""
    if ctx.current.turn.trigger == Trigger.QUESTION:
        return []
    return product.describe(tx, ctx.person, ctx.conversation.place, registry)


def _comes_unasked(item: RecalledItem, blocked: set[str], asked: set[str]) -> bool:
    """Return whether an item may be recalled unasked.

    A small model copies its own old answers, mistakes and all, and learns nothing from an earlier same request.
    """
    if item.label.outside:
        return False
    episode = item.episode
    if not episode:
        return True
    if episode.app in {episodes.AGENT, episodes.INSIGHT, *blocked} or OUTDATED in episode.tags:
        return False
    return episode.app != episodes.CHAT or not asked.issuperset(terms.of_text(episode.text))


def _in_history(ctx: TurnContext, room: int) -> list[str]:
    """Return the keys of the steps that the request is sure to hold anyway."""
    keys = [step.key for step in ctx.current.steps]
    keys += [source for post in ctx.posts for source in post.label.sources]
    for record in reversed(ctx.earlier):
        room -= record.tokens
        if room < 0:
            break
        keys += record.keys
    return keys


def _lessons(tx: Transaction, ctx: TurnContext, registry: ToolRegistry, is_large: bool) -> list[Lesson]:
    """Return the grave lessons, then the others, those that are nearest to the request first.

    No comparison of words knows that a quotation is a customer's document, but a model does. So it is shown the
    nearest of the other lessons too. A small model is easily led astray, and gets few, and of the person's own only
    those that share a word with the request. A lesson about a tool is always a candidate, but that alone does not put
    it ahead of one that has the request's words.
    """
    known = lessons.in_force(tx, ctx.person.id, ctx.label.scope)
    if not known:
        return []
    words = set(terms.of_text(ctx.current.request))
    telling = {term for term in words if len(term) > 1} - terms.EVERYDAY - terms.PLEASANTRIES
    in_common = {each.id: len(telling.intersection(terms.of_text(f"{each.about} {each.text}"))) for each in known}
    names = {*registry.names, *(app.name for app in registry.apps)}
    grave = [lesson for lesson in known if lesson.severity == Severity.HIGH]
    nearest = sorted((each for each in known if each.severity != Severity.HIGH), key=lambda each: -in_common[each.id])
    bearing = [lesson for lesson in nearest if lesson.bears_on(names, words)]
    others = [
        lesson
        for lesson in nearest
        if not lesson.bears_on(names, words)
        and (in_common[lesson.id] or (not lesson.private and (is_large or lesson.is_shared)))
    ]
    candidates = [*bearing, *others[: OTHER_LESSONS if is_large else OTHER_LESSONS_IF_SMALL]]
    candidates.sort(key=lambda each: (not each.bears_on((), words), -in_common[each.id]))
    return [*grave, *candidates]


def lesson_line(lesson: Lesson, ctx: TurnContext) -> str:
    """Return a lesson as a model reads it. Another member's is marked as advice."""
    if lesson.person_id == ctx.person.id:
        return f"{lesson.about}: {lesson.text}"
    return f"{lesson.about}: another member, {clip(lesson.author, 40)}, advises “{lesson.text}”"


def _within(room: int, ranked: Iterable[T], line: Callable[[T], str]) -> list[T]:
    """Return those whose lines fit in so many tokens, the best first."""
    kept = []
    for each in ranked:
        cost = types.estimate_tokens(line(each)) + 1
        if cost <= room:
            kept.append(each)
            room -= cost
    return kept
