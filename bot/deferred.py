"""The modules that a start leaves for their first use, which saves time and memory.

Import one as `from package import module`, and use it only inside functions, with its types in quotes.
A module that declares a table, a hook, a command or a button cannot be here, since only its import registers those.
"""

from core import lazy

_BY_PACKAGE = {
    "agent": "consent difficulty job_runs",
    "agent.forget": "files make_private search",
    "agent.team": (
        "answer_drafts availability collection handover plan_steps questions results runner slot_proposals "
        "stages voting workflow_files"
    ),
    "agent.upkeep": "extraction nightly",
    "confirmations": "policy transitions",
    "core": "colleagues isolation second_forms",
    "core.dates": "moments occurrences parser periods recurrences",
    "memory.search": "semantic",
    "memory.transfer": "export",
    "models": "edge_encryption embeddings queue small tool_schemas",
    "models.media": "edge local ocr speech",
    "tools": "differences http platform_tasks reminder_search web_addresses",
    "tools.apps.calendar": "dav ical_read ical_write times",
    "tools.apps.documents": "archives index search",
    "tools.apps.feishu": "bitable docs sheets",
    "tools.apps.mail": "client compose mailbox mailboxes providers send",
    "tools.apps.mcp": "adapter workplace",
    "tools.apps.notion": "blocks",
    "tools.apps.skills": "cards drafts links packages scripts",
    "tools.apps.web": "fetch parser search",
    "tools.formats": "detect extract mail",
    "tools.queries": "child runner",
    "tools.sandbox": "bubblewrap changes sandbox",
    "tools.storage": "edits loose_names previews",
}
MODULES = [f"{package}.{name}" for package, names in _BY_PACKAGE.items() for name in names.split()]


def defer_modules() -> None:
    """Have each of them imported on first use. Call this before `bot.app` is imported."""
    for module in MODULES:
        lazy.defer(module)
