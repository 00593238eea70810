"""A tool's call that runs code: its card, its run, what it changed, and its Undo."""

import re
from asyncio import to_thread
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from core.db.database import Transaction
from core.i18n import Refusal, Translator, clip, translatable
from core.labels import Label
from core.messages import Document
from core.settings.apps import MOST_SECONDS
from tools.api import Context, Preview, Result, tool
from tools.sandbox import changes as run_changes
from tools.sandbox import sandbox
from tools.storage import access, changes, labels
from tools.storage.folder import MB, Folder, digest

if TYPE_CHECKING:
    from tools.sandbox.sandbox import Kind

MOST_CODE, MOST_SENT, MOST_NAMED = 100_000, 5, 20
_MISSING = re.compile(
    r"(?:No module named|Cannot find (?:module|package)) '([\w@/.-]{1,60})'|([\w.-]{1,60}): command not found"
)
_PICTURES = b"\x89PNG", b"\xff\xd8\xff"


async def _kind(ctx: Context, wanted: "Kind") -> "Kind":
    if not (reason := await sandbox.obstacle(ctx.db.home, ctx.t)):
        return wanted
    if not sandbox.has_monty():
        raise Refusal("No code can run. Install bubblewrap ({reason}) or pydantic-monty.", reason=reason)
    if wanted == "shell":
        raise Refusal("There is no shell here, as bubblewrap cannot run ({reason}). Use run_python.", reason=reason)
    return "monty"


async def preview_code(ctx: Context, wanted: "Kind", code: str) -> Preview:
    """Return the card for running some code, or refuse it if it cannot run here."""
    if not code.strip() or len(code) > MOST_CODE:
        raise Refusal("Give the code to run, in at most {limit} characters.", limit=MOST_CODE)
    await access.check_blocks(ctx, access.NAMES, access.CONTENTS)
    await _kind(ctx, wanted)
    # Code can rewrite every file and print any. So outside text suspends a grant, and a group never has one.
    area = ctx.t("all your files")
    return Preview(clip(code, 40), code, area=area, sends_out=ctx.tainted, leaves=ctx.place.group)


async def _keeping(ctx: Context) -> "run_changes.Keeping":
    return run_changes.Keeping(await access.folder_of(ctx, "."), ctx.key)


async def run_code(ctx: Context, wanted: "Kind", code: str, extras: Mapping[str, bytes] | None = None) -> Result:
    """Run code on copies of the person's files, with any `extras` beside them, and keep what it changes.

    A failure is a result too, since a Refusal would carry no label for what was printed before it.
    """
    keeping, settings, t = await _keeping(ctx), ctx.db.settings, ctx.t
    chosen = await to_thread(
        sandbox.choose_copies, keeping.folder, code, settings.code.disk_mb * MB // 2, await access.marked(ctx)
    )
    kind = await _kind(ctx, wanted)
    run = sandbox.SandboxRun(kind, code, settings, ctx.db.home, keeping.scratch, chosen, str(ctx.person.tz))
    run.extras = extras or {}
    read = None
    try:
        await run.go()
        read = await _label_of(ctx, keeping.folder, run)
        # The action names each file that could be read, so the new files need only name the action.
        label = access.label_in(ctx, keeping.folder).joined(replace(read, sources=(f"action:{ctx.action_id}",)))
        await ctx.db.run(_note_origins, run, label)
        plan = await changes.run_in_flight(keeping.whole, keeping.keep, run)
    except Refusal as refusal:
        await changes.run_in_flight(keeping.whole, keeping.finish)
        notes = [f"{refusal.told(t)} {t('No file was changed.')}"]
        if run.kind == "monty":
            notes.append(t("This Python is Monty: it has part of the standard library, and no packages."))
        elif missing := _MISSING.search(run.output):
            name = missing[1] or missing[2]
            notes.append(t("That needs {name}, which is not installed. Only the owner can install it.", name=name))
    else:
        notes = [*_changes(plan, t), *await _send_new(ctx, keeping, plan)] if plan else []
    if count := chosen.left_out:
        notes.append(t("Files left out of the sandbox: {count}. Those that the code names go in first.", count=count))
    text = "\n".join(filter(None, [*notes, run.output])) or t("It printed nothing.")
    return Result.drawn_from(text, read or await _label_of(ctx, keeping.folder, run))


async def _label_of(ctx: Context, folder: Folder, run: "sandbox.SandboxRun") -> Label:
    """Of all that the code could read, names included."""
    chosen_by_another = await ctx.db.run(labels.names_an_upload, folder.scope, _parts(run.copies.paths))
    names = await access.label_of_names(ctx, run.copies.paths)
    return (await access.label_of(ctx, folder, run.seen)).joined(Label(folder.scope, chosen_by_another), names)


def _note_origins(tx: Transaction, run: "sandbox.SandboxRun", label: Label) -> None:
    for content in set(run.written.values()):
        labels.note(tx, content, label)
    if label.outside:
        labels.note_names(tx, label.scope, _parts(run.written) - _parts(run.copies.paths))


def _parts(paths: Iterable[str]) -> set[str]:
    return {part for path in paths for part in path.split("/")}


def _changes(plan: "run_changes.Plan", t: Translator) -> list[str]:
    def listed(names: list[str]) -> str:
        return ", ".join(names[:MOST_NAMED]) + (f" … ({len(names)})" if len(names) > MOST_NAMED else "")

    new = [step.name for step in plan.steps if step.before == run_changes.ABSENT]
    changed = [step.name for step in plan.steps if run_changes.ABSENT not in (step.before, step.after)]
    gone = [step.name for step in plan.steps if step.after == run_changes.ABSENT]
    lines = (
        (translatable("Moved to the bin: {names}"), gone),
        (translatable("Changed: {names}"), changed),
        (translatable("New: {names}"), new),
    )
    return [t(line, names=listed(names)) for line, names in lines if names]


async def _send_new(ctx: Context, keeping: "run_changes.Keeping", plan: "run_changes.Plan") -> list[str]:
    stale = {step.before for step in plan.steps} | {digest(b"")}  # one that was only moved, or is empty
    new = [step.name for step in plan.steps if step.before == run_changes.ABSENT and step.after not in stale]
    sent = []
    for number, name in enumerate(new[:MOST_SENT]):
        with suppress(Refusal):  # it was moved just now
            data = await to_thread(keeping.folder.read, name)
            file = Document(name=name.rpartition("/")[2], data=data, picture=data.startswith(_PICTURES))
            await access.send(ctx, file, number)
            sent.append(name)
    return [ctx.t("Sent {path} to the chat.", path=", ".join(sent))] if sent else []


async def _happened(ctx: Context, **_: object) -> bool:
    keeping = await _keeping(ctx)
    if plan := await changes.run_in_flight(keeping.whole, keeping.finish):
        await _send_new(ctx, keeping, plan)
    return bool(plan)


async def _undo(ctx: Context, **_: object) -> str:
    keeping, t = await _keeping(ctx), ctx.t
    outcomes = await changes.run_in_flight(keeping.whole, keeping.undo)
    notes = [
        each.told(t)
        if isinstance(each, Refusal)
        else t("The earlier {path} is back as {name}.", path=each.name, name=each.back_as)
        for each in outcomes
        if isinstance(each, Refusal) or each.back_as
    ]
    undone = sum(not isinstance(each, Refusal) for each in outcomes)
    said = t("Undone: {undone} of the {count} changes that the code made.", undone=undone, count=len(outcomes))
    return "\n".join([said, *notes[:MOST_NAMED]])


code_tool = partial(tool, happened=_happened, undo=_undo, seconds=MOST_SECONDS + 120)
