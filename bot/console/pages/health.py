"""The owner's view of whether the bot works. It holds counts and states, and nobody's words."""

import shutil
from importlib.metadata import version

from bot.console.page import Visit, page
from bot.ops import monitor
from confirmations import audit
from core.i18n import translatable
from core.metrics import Component, metrics
from core.people import CONSOLE

GB = 2**30


@page("/health", translatable("Health"), section="owner", order=95, live=True)
def health(visit: Visit) -> str:
    """Show what is waiting, and how each platform and model did when this process last tried it."""
    tx = visit.tx
    t = visit.t
    parts = {}
    for name in sorted(visit.channels.keys() - {CONSOLE, "terminal"}):
        platform = t.known(name.capitalize())
        parts[t("Receiving from {platform}", platform=platform)] = Component("intake", name)
        parts[t("Sending to {platform}", platform=platform)] = Component("delivery", name)
    for name in tx.settings.usable_models:
        parts[t("Model {name} ({model})", name=name, model=tx.settings.models[name].model)] = Component("model", name)
    return visit.render(
        "health.html",
        parts=parts,
        outages=dict(metrics.parts),
        backlog=monitor.backlog_of(tx),
        free_gb=shutil.disk_usage(tx.home.path).free / GB,
        has_room=tx.home.has_room(),
        audit_warning=audit.warning(tx, [], t, visit.audit_heads),
        backup=tx.settings.backup,
        database="PostgreSQL" if tx.settings.database else "SQLite",
        version=version("nodbot"),
    )
