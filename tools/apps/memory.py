"""The memory app: recall, notes, lessons and /export.

In a group, it sees the group's memory and nobody's own. Anywhere, it sees the notes of the spaces that are open there.
"""

from asyncio import to_thread
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated

from core import outbox, people, spaces
from core.clock import now
from core.db.database import Transaction
from core.i18n import Refusal, clip, translatable
from core.labels import Label, ids_in
from core.messages import Document, Outgoing
from core.spaces import Space
from memory import episodes, fact_checks, lessons, shared
from memory.episodes import Episode
from memory.lessons import EVERYONE, Lesson, Severity
from memory.recall import find, label_for, line, renew
from memory.search.query import Query
from memory.transfer import export
from models import types
from tools import access, names
from tools.api import UNATTENDED, App, Context, Effect, Number, Preview, Result, tool
from tools.spaces import card_for, require_button
from tools.storage import labels
from tools.storage.folder import digest

CORRECTION = (
    r"\b(no|not|wrong|don.?t|never|always|stop|instead|should\w*|next time|from now on|lesson|mistake)\b"
    r"|不|别|错|应该|下次|以后|教训|经验"
)
About = Annotated[str, "a tool's name, or a topic in a word or two"]
HITS, HIT_LENGTH, INDEX_TOKENS, LONGEST_NOTE = 8, 500, 100, 4000
EVER = datetime.min.replace(year=1900, tzinfo=UTC)
PART = 20 * 2**20  # bytes, which every platform takes


def _draft(ctx: Context, scope: str, text: str, about: str, severity: Severity = Severity.NORMAL) -> Lesson:
    label = replace(ctx.place.label(ctx.person).joined(ctx.label), scope=scope)
    return lessons.draft(ctx.person, label, text, about, severity=severity)


async def _unlearn(ctx: Context, text: str, **_: object) -> str:
    await ctx.db.run(lessons.drop, ctx.person.id, ctx.label.scope, text)
    return ctx.t("Undone: that lesson is gone.")


@tool(
    effect=Effect.NOTE,
    title=translatable("Keep a lesson"),
    target="text",
    repeatable=True,
    undo=_unlearn,
    cue=CORRECTION,
    everyday=True,
)
async def keep_lesson(ctx: Context, text: str, about: About, grave: bool = False) -> str:
    """When the person corrects you, keep the rule for next time. share_lesson tells everyone."""
    draft = _draft(ctx, ctx.label.scope, text, about, Severity.HIGH if grave else Severity.NORMAL)
    return ctx.t("Lesson kept: {text}", text=(await ctx.db.run(lessons.keep, draft)).text)


async def _preview_share(ctx: Context, text: str, about: str, grave: bool) -> Preview:
    lesson = _draft(ctx, EVERYONE, text, about)
    detail = f"{lesson.text}\n{ctx.t('Very important')}" if grave else lesson.text
    topic = names.word_for(lesson.about, ctx.registry.title_of(lesson.about), ctx.t)  # it may be a tool's name
    return Preview(lesson.about, detail, target_name=topic)


@tool(
    effect=Effect.IRREVERSIBLE,
    title=translatable("Share a lesson with everyone"),
    repeatable=True,
    preview=_preview_share,
)
async def share_lesson(
    ctx: Context, text: str, about: About, grave: Annotated[bool, "it must be heeded in every request"] = False
) -> str:
    """Share a lesson with the agents of everyone who uses this bot."""
    own = [
        lesson for lesson in await ctx.db.run(lessons.in_force, ctx.person.id, ctx.label.scope) if lesson.text == text
    ]
    severity = own[0].severity if own else Severity.NORMAL
    await ctx.db.run(lessons.keep, _draft(ctx, EVERYONE, text, about, Severity.HIGH if grave else severity))
    return ctx.t("Shared with everyone. /lessons takes it back.")


@tool(
    effect=Effect.READ,
    title=translatable("Search memory"),
    target="query",
    personal=False,
    always_offered=True,
    keywords="memory know about me history 记得 回忆 以前",
)
async def recall(
    ctx: Context,
    query: Annotated[str, "keywords, and a time such as last week; empty for an index"],
    app: Annotated[str, "only this source from the index"] = "",
    speaker: str = "",
    archived: bool = False,
) -> Result:
    """Search earlier conversations, notes and facts."""
    if not (query.strip() or app or speaker):
        return await ctx.db.run(_index, ctx)
    # The question being answered is an episode too, and would be its own best match.
    asked = Query(
        query, ctx.person.tz, HITS, [app] if app else (), speaker, unless=ctx.label.sources, archived=archived
    )
    vector = await ctx.search.vector(ctx.label.scope, query) if ctx.search else None

    def search(tx: Transaction) -> Result:
        blocked = access.blocked_apps(tx, ctx.person.id)
        found = find(tx, ctx.person, ctx.label.scope, asked, HIT_LENGTH, vector)
        items = [item for item in found if not item.episode or item.episode.app not in blocked]
        if not items:
            return Result(ctx.t("Nothing was found.") + ("" if archived else " (archived=true searches older memory.)"))
        renew(tx, ctx.label.scope, [source for item in items if item.is_match for source in item.label.sources])
        return _drawn(
            ctx, [*(item.line for item in items), "read_memory gives one in full."], [item.label for item in items]
        )

    return await ctx.db.run(search)


def _index(tx: Transaction, ctx: Context) -> Result:
    sizes = {name: size for name, size in episodes.counts(tx, ctx.label.scope).items() if size}
    beyond = [space.scope for space in shared.spaces_beyond(tx, ctx.person, ctx.label.scope)]
    if in_spaces := len(shared.notes(tx, beyond)):
        sizes[episodes.REMEMBER] = sizes.get(episodes.REMEMBER, 0) + in_spaces
    insights = episodes.between(tx, ctx.label.scope, EVER, now(), [episodes.INSIGHT], 4)[::-1]
    lines = ["Sources: " + ", ".join(f"{name} {size}" for name, size in sizes.items())]
    lines += [f"#{each.id} {each.at.astimezone(ctx.person.tz):%m-%d} {each.summary}" for each in insights]
    text = types.first_tokens("\n".join(lines), INDEX_TOKENS) + ("\nread_memory opens an insight." if insights else "")
    return Result.drawn_from(text, Label(ctx.label.scope).joined(*(each.label for each in insights)))


@tool(effect=Effect.READ, title=translatable("Read a memory in full"), target="number", personal=False)
async def read_memory(ctx: Context, number: Number) -> Result:
    """Read one item of memory in full. An insight also lists the episodes behind it."""

    def read(tx: Transaction) -> Result:
        blocked = access.blocked_apps(tx, ctx.person.id)
        scope = ctx.label.scope
        episode = episodes.get(tx, scope, number) or shared.get(tx, ctx.person, scope, number)
        if not episode or episode.app in blocked or not episode.terms:
            raise Refusal("There is no such item in memory.")
        behind = _behind(tx, episode, blocked)
        lines = [line(ctx.person, episode, 1).removesuffix("…"), episode.text]
        lines += [line(ctx.person, each, episodes.SUMMARY) for each in behind]
        labels = [label_for(ctx.person, each) for each in (episode, *behind)]
        renew(tx, episode.scope, labels[0].sources)
        return _drawn(ctx, lines, labels)

    return await ctx.db.run(read)


def _behind(tx: Transaction, episode: Episode, blocked: Collection[str]) -> list[Episode]:
    numbers = ids_in(episode.sources, "episode") if episode.app == episodes.INSIGHT else []
    found = (episodes.get(tx, episode.scope, number) for number in numbers)
    return [each for each in found if each and each.app not in blocked]


def _drawn(ctx: Context, lines: Sequence[str], labels: Sequence[Label]) -> Result:
    return Result.drawn_from("\n".join(lines), Label(ctx.label.scope).joined(*labels))


def _space_for(tx: Transaction, ctx: Context, name: str) -> Space | None:
    """Return the space that a note is for, or None where it stays in the chat's own memory."""
    if not name.strip() or (spaces.means_own(name) and not ctx.place.group):
        return None
    space = spaces.named(spaces.open_in(tx, ctx.person, ctx.place), name)
    return None if space.scope == ctx.place.context else space


async def _preview_note(ctx: Context, text: str, space: str) -> Preview:
    if not 0 < len(text.strip()) <= LONGEST_NOTE:
        raise Refusal("Say what to remember, in at most {most} characters.", most=LONGEST_NOTE)
    if onto := await ctx.db.run(_space_for, ctx, space):
        if kept := await ctx.db.run(shared.already_shared, onto, ctx.label.sources, ctx.key):
            return Preview(kept.text)
        return await card_for(ctx, onto, Preview(text, title=ctx.t("Keep a note")))
    return Preview(text)


def _take_over(tx: Transaction, ctx: Context, space: Space) -> str:
    """Return the words that the person has just shared by a button, and make them this call's note, for its Undo."""
    note = shared.already_shared(tx, space, ctx.label.sources, ctx.key)
    if not note:
        return ""
    note.key = ctx.key
    return note.text


async def _drop(ctx: Context, **_: object) -> str:
    def drop(tx: Transaction) -> None:
        in_spaces = (note for note in shared.by_author(tx, ctx.person) if note.key == ctx.key)
        if note := episodes.by_key(tx, ctx.label.scope, ctx.key) or next(in_spaces, None):
            # The request says the same, and would bring the fact back.
            for asked in filter(None, (episodes.by_key(tx, ctx.label.scope, source) for source in note.sources)):
                episodes.tag(asked, fact_checks.UNDONE)
                fact_checks.retract(tx, asked)
            fact_checks.retract(tx, note)
            episodes.erase(tx, note.scope, [note.id])

    await ctx.db.run(drop)
    return ctx.t("Undone: that note is gone.")


@tool(
    effect=Effect.NOTE,
    title=translatable("Keep a note"),
    target="text",
    preview=_preview_note,
    inert=True,
    repeatable=True,
    undo=_drop,
    always_offered=True,
)
async def remember(ctx: Context, text: str, space: Annotated[str, "to share it: household, or a group"] = "") -> str:
    """Keep something that the person wants remembered, as one full sentence."""
    label = ctx.place.label(ctx.person).joined(ctx.label)
    said = ctx.t("Remembered: {text}", text=clip(text, 200))
    if onto := await ctx.db.run(_space_for, ctx, space):
        if not ctx.approved and (words := await ctx.db.run(_take_over, ctx, onto)):
            who = await ctx.db.run(spaces.audience, onto, ctx.t)
            return ctx.t("{done} · shared with {who}", done=ctx.t("Remembered: {text}", text=words), who=who)
        require_button(ctx)
        # The person has read it on its card, so it is their word.
        label = replace(onto.label(ctx.person).joined(ctx.label), outside=False, members=())
        said = ctx.t("{done} · shared with {who}", done=said, who=await ctx.db.run(spaces.audience, onto, ctx.t))
    tags = [] if fact_checks.asks_to_remember(ctx.request) else [fact_checks.UNASKED]
    await ctx.db.run(episodes.add, label, ctx.key, ctx.person.name, text, app=episodes.REMEMBER, tags=tags, pinned=True)
    return said


@tool(
    effect=Effect.READ,
    title=translatable("Export memory"),
    seconds=600,
    withheld_from=UNATTENDED,
    keywords="download everything data takeout 导出 下载 数据",
)
async def export_memory(ctx: Context) -> str:
    """Send the person all of their memory in their direct chat, as Markdown and JSON Lines."""
    memory = await ctx.db.read(export.read, ctx.person)
    if not (memory.facts or memory.lessons or memory.episodes):
        raise Refusal("I remember nothing of you yet.")
    await send_export(ctx, memory, "memory")
    return ctx.t("Your memory is exported. `nodbot memory import` takes the .jsonl file again.")


async def send_export(ctx: Context, memory: "export.Memory", name: str) -> None:
    """Send some memory to the person's direct chat, as files whose names begin with `name`."""
    place = people.direct(ctx.person) if ctx.place.group else ctx.place
    for suffix, lines in ("md", export.markdown(memory)), ("jsonl", export.json_lines(memory)):
        for number, data in enumerate(await to_thread(list, in_parts(lines)), 1):
            file = Document(name=f"{name}{f'-{number}' if number > 1 else ''}.{suffix}", data=data)
            if any(each.private for each in (*memory.facts, *memory.lessons, *memory.episodes)):
                await ctx.db.run(labels.make_private, ctx.person.scope, [digest(data)])  # in case it is sent back
            await ctx.db.run(
                outbox.send_once, ctx.person, place, Outgoing.of(file=file), f"action:{ctx.key}:{file.name}"
            )


def in_parts(lines: Iterable[str], size: int = PART) -> Iterator[bytes]:
    """Join lines into files that a chat can take."""
    part = bytearray()
    for encoded in map(str.encode, lines):
        if part and len(part) + len(encoded) > size:
            yield bytes(part)
            part.clear()
        part += encoded
    yield bytes(part)


APP = App(
    "memory",
    translatable("Memory"),
    [recall, read_memory, remember, keep_lesson, share_lesson],
    entities=[translatable("episodes"), translatable("facts"), translatable("lessons")],
    echoes=True,
    remembered=False,
)
