"""The audit log, and the trace of one turn."""

from agent.team import tasks
from agent.turns import Turn
from bot.console.page import NotFound, Visit, page
from confirmations import audit
from confirmations.audit import AuditEntry
from core.i18n import clip, translatable
from handlers import trace
from handlers.audit import AUTHORITIES, KINDS, search_words, target_of, title_of
from memory import episodes, facts

MOST_WORDS = 8


@page("/audit", translatable("Audit log"), section="data", order=70)
def log(visit: Visit) -> str:
    """Show the person's entries. Only those on the page are verified here, so its time does not grow with the log."""
    words = search_words(visit.query.get("q", ""), visit.t)[:MOST_WORDS]
    paged = visit.paged(audit.matching(visit.tx, visit.person.id, words))
    warning = audit.warning(visit.tx, paged.items, visit.t, visit.audit_heads)
    return visit.render(
        "audit.html",
        paged=paged,
        warning=warning,
        kinds=KINDS,
        authorities=AUTHORITIES,
        target_of=target_of,
        title_of=title_of,
        memory_of=_memory_of,
    )


def _memory_of(visit: Visit, entry: AuditEntry) -> str:
    """Return the present words of the memory that an entry is about. The log itself holds only its number."""
    scope = visit.person.scope
    if "fact" in entry.facts:
        fact = facts.get(visit.tx, scope, entry.facts["fact"])
        return clip(fact.statement, 80) if fact else ""
    if "episode" in entry.facts:
        episode = episodes.get(visit.tx, scope, entry.facts["episode"])
        return clip(episode.text, 80) if episode else ""
    return ""


@page("/trace/{turn_id:int}")
def turn_trace(visit: Visit, turn_id: int) -> str:
    """Show what /trace shows."""
    turn = visit.tx.get(Turn, turn_id)
    nodes = trace.trees(visit.request, turn) if turn else []
    if not turn or not nodes:
        raise NotFound
    task = tasks.of_turn(visit.tx, turn.root_id or turn.id)
    own_task = task if task and task.person_id == visit.person.id else None
    return visit.render("trace.html", turn=turn, nodes=nodes, task=own_task)
