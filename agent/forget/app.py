"""The tools behind /forget and the Forget button. The agent calls the first when it is asked in words."""

import json
from asyncio import to_thread
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from sqlmodel import col, select

from agent.forget import files, names, search
from agent.forget.erase import finish, is_done
from agent.forget.erase import forget as forget_rows
from agent.team.export import export_agent, export_task
from agent.turns import Step
from confirmations import audit
from core import outbox, transcript
from core.db import locks
from core.db.database import Transaction
from core.i18n import Refusal, clip, translatable
from core.labels import RowSet, ids_in, matches_nothing
from core.messages import Document, Outgoing
from memory import documents, episodes, facts, shared
from memory.episodes import Episode
from memory.facts import Fact
from tools.api import UNATTENDED, App, Context, Effect, Number, Preview, tool
from tools.apps.memory import export_memory, in_parts

SAMPLES = 6
WITH_FILES = "forget_files"  # the verb of the button that approves, and takes the files too
AUDIT_PART = 4 * 2**20  # bytes. Others wait while a file is put in the outbox
Kind = Literal["episode", "fact"]
Choose = Callable[["search.SourceGraph"], RowSet]


def _outline(tx: Transaction, ctx: Context, found: RowSet) -> str:
    """Return the card's text. What a person counts on is listed whole, and the rest as counts with a few samples."""
    t = ctx.t
    is_found = col(Episode.id).in_(found.of(Episode)[:5000])
    own = select(Episode.app, Episode.summary).where(is_found, Episode.scope == ctx.person.scope)
    said = tx.exec(own.where(Episode.app != episodes.FACT).order_by(col(Episode.id))).all()
    notes = [summary for app, summary in said if app == episodes.REMEMBER]
    notes += [note.summary for note in shared.by_author(tx, ctx.person) if f"episode:{note.id}" in found.rows]
    samples = list(dict.fromkeys(summary for app, summary in said if app != episodes.REMEMBER))[:SAMPLES]
    is_passage = col(Episode.scope).endswith(documents.scope_of(""))
    passages = len(tx.exec(select(Episode.id).where(is_found, is_passage)).all())
    others = len(found.of(Episode)) - len(found.of(Fact)) - passages - len(notes)

    lines = [t("These go for good:")]
    for table in search.tables_holding("notes"):
        if line := table.lifecycle.card_line:
            texts = dict.fromkeys(getattr(row, line.attribute) for row in found.load(tx, table))
            lines += [t(line.message, text=clip(text, 80)) for text in texts]
    lines += names.card_lines(tx, found, t)
    lines += [t("Note: {text}", text=clip(text, 80)) for text in dict.fromkeys(notes)]
    if messages := len(found.of(Step)):
        lines.append(t("1 message") if messages == 1 else t("{count} messages", count=messages))
    if others > 0:
        lines.append(t("1 thing that I remember") if others == 1 else t("{count} things that I remember", count=others))
    lines += [f"· {sample}" for sample in samples]
    if passages:
        lines.append(t("Passages in the index of your documents: {count}", count=passages))
    lines.append(t("So does whatever else holds these words or rests on them: summaries, cards and my records."))
    lines.append(
        t("What stays: your files and their bin, backups, the chat platform's copy, and what a model was sent.")
    )
    return "\n".join(lines)


async def _show(ctx: Context, target: str, graph: "search.SourceGraph", choose: Choose) -> Preview:
    return Preview(
        target, await ctx.db.read_settled(lambda tx: _outline(tx, ctx, choose(graph.read(tx)))), private=True
    )


async def _erase(
    ctx: Context, graph: "search.SourceGraph", choose: Choose, query: "search.ForgetQuery | None" = None
) -> str:
    matches = query or matches_nothing
    codes = query.codes if query else set()  # they grow as the graph reads
    payloads = audit.PayloadSearch(ctx.person, matches)

    def erase(tx: Transaction, chat_searched: int) -> None:
        tx.lock(locks.EVERYONE)  # before the graph notes how far it has read
        rows = choose(graph.read(tx)).rows | {f"action:{ctx.action_id}"}
        read_ahead = payloads if codes == codes_searched else None
        forget_rows(tx, ctx.person, ctx.key, RowSet(rows), matches=matches, payloads=read_ahead)
        transcript.remove_matching_now(tx, ctx.person, matches, after=chat_searched)

    await ctx.db.read_settled(graph.read)
    codes_searched = set(codes)
    await ctx.db.read(payloads.read)
    await ctx.db.run(erase, await transcript.remove_matching(ctx.db, ctx.person, matches))
    if codes != codes_searched:
        await transcript.remove_matching(ctx.db, ctx.person, matches)
    await finish(ctx.db)
    return ctx.t("Forgotten.")


async def _happened(ctx: Context, **_: object) -> bool:
    return await ctx.db.run(is_done, ctx.key)


async def _preview(ctx: Context, words: str) -> Preview:
    t = ctx.t
    graph = search.SourceGraph(ctx.person, search.ForgetQuery(words))
    shown = await _show(ctx, words, graph, search.SourceGraph.of_query)
    in_files = await files.holding(ctx, search.ForgetQuery(words))
    found = in_files.erasable
    shown = replace(shown, detail="\n".join([shown.detail, *in_files.caveats(t)]))
    if not found.lines(t):
        return shown
    detail = "\n".join([shown.detail, t("These files hold the words too. Approve leaves them:"), *found.lines(t)])
    choices = {WITH_FILES: t("Forget, and erase these files")}
    return replace(shown, detail=detail, version=found.version, choices=choices)


_erasing_tool = partial(tool, effect=Effect.IRREVERSIBLE, title=translatable("Forget"), seconds=600)


@_erasing_tool(
    preview=_preview,
    happened=_happened,
    cue=r"forget|erase|wipe|忘|抹|删|记忆",
    withheld_from=UNATTENDED,
    everyday=True,
    keywords="delete remove memory 删除 记忆 忘记",
)
async def forget(ctx: Context, words: Annotated[str, "a few words exactly as they were said"]) -> str:
    """Erase for good every message, note and fact that holds some words, when the person asks you to forget."""
    query = search.ForgetQuery(words)
    return await _erase(ctx, search.SourceGraph(ctx.person, query), search.SourceGraph.of_query, query)


@_erasing_tool(preview=_preview, happened=_happened, internal=True)
async def forget_with_files(ctx: Context, words: str) -> str:
    """Erase the files that a card for `forget` has named, and then all else that holds the words."""
    query = search.ForgetQuery(words)
    in_files = await files.holding(ctx, query)
    await to_thread(in_files.erasable.erase)
    await ctx.db.run(transcript.remove_files, ctx.person.id)  # its copy of an Office file or a PDF cannot be searched
    return await _erase(ctx, search.SourceGraph(ctx.person, query), search.SourceGraph.of_query, query)


async def _shared_files(ctx: Context) -> "files.FoundFiles":
    return await to_thread(files.in_spaces, ctx.db.home, await ctx.db.read(files.sole_contents, ctx.person))


async def _preview_shared(ctx: Context) -> Preview:
    t = ctx.t
    found = await _shared_files(ctx)
    if not found.lines(t):
        raise Refusal("No file in a shared folder is yours alone.")
    detail = "\n".join([t("These go for good:"), *found.lines(t), t("A file that another member has changed stays.")])
    return Preview(t("your files in shared folders"), detail, version=found.version, private=True)


@_erasing_tool(preview=_preview_shared, internal=True)
async def erase_shared_files(ctx: Context) -> str:
    """Erase for good the files in shared folders that are the person's alone."""
    found = await _shared_files(ctx)
    await to_thread(found.erase)
    return ctx.t("Forgotten.")


def _item(tx: Transaction, ctx: Context, number: int, kind: Kind) -> tuple[str, Choose]:
    """Return an item's words, and how to reach it with the messages that it came from."""
    scope = ctx.person.scope
    item = facts.get(tx, scope, number) if kind == "fact" else episodes.get(tx, scope, number)
    if not item and kind == "episode":
        item = shared.get(tx, ctx.person, scope, number)
        if item and not shared.is_by(item, ctx.person):
            raise Refusal("{name} shared that, and only they can take it back.", name=item.speaker)
    if not item:
        raise Refusal("There is no such item in memory.")
    if isinstance(item, Fact):
        words = item.statement
        said = [episodes.get(tx, scope, each) for each in ids_in(item.sources, "episode")]
        gist = search.telling_terms(f"{item.object} {item.quote}")
    else:
        words = item.text
        said = [item]
        gist = search.telling_terms(item.text)
    steps = (f"step:{step}" for each in said if each for step in ids_in(each.sources, "step"))
    rows = {*item.label.sources, *(source for each in said if each for source in each.label.sources), *steps}
    return words, lambda graph: graph.of_rows(rows, gist)


async def _preview_item(ctx: Context, number: int, kind: Kind) -> Preview:
    words, choose = await ctx.db.run(_item, ctx, number, kind)
    return await _show(ctx, clip(words, 100), search.SourceGraph(ctx.person), choose)


@_erasing_tool(preview=_preview_item, happened=_happened, withheld_from=UNATTENDED)
async def forget_item(ctx: Context, number: Annotated[Number, "as recall gives it"], kind: Kind = "episode") -> str:
    """Erase for good one item of memory, with the message that it came from."""
    words, choose = await ctx.db.run(_item, ctx, number, kind)
    await transcript.remove_quoting(ctx.db, ctx.person, words)
    return await _erase(ctx, search.SourceGraph(ctx.person), choose)


@tool(effect=Effect.READ, title=translatable("Export"), seconds=600, internal=True)
async def export_audit(ctx: Context) -> str:
    """Send the person their part of the audit log in their direct chat, as JSON Lines. The file is the answer."""
    lines: list[str] = []
    last = 0
    warning = ""
    while piece := await ctx.db.read(audit.of_person, ctx.person.id, last):
        for entry in piece:
            row = entry.model_dump(mode="json") | {"payload": entry.facts}
            lines.append(json.dumps(row, ensure_ascii=False) + "\n")
        last = piece[-1].id
        warning = warning or await ctx.db.read(audit.warning, piece, ctx.t)
    for number, data in enumerate(await to_thread(list, in_parts(lines, AUDIT_PART)), 1):
        file = Document(name="audit.jsonl" if number == 1 else f"audit-{number}.jsonl", data=data)
        message = Outgoing.of(warning, file=file)
        await ctx.db.run(outbox.send_once, ctx.person, ctx.place, message, f"action:{ctx.key}:{file.name}")
    return ""


# No block may keep a person from taking their data out, or erasing it.
APP = App(
    "data",
    translatable("Your data"),
    [
        forget,
        forget_with_files,
        erase_shared_files,
        forget_item,
        export_memory,
        export_audit,
        export_task,
        export_agent,
    ],
    blockable=False,
    entities=[translatable("all that is kept of you")],
    remembered=False,
)
