"""The skills app: finding, loading, running, setting up and removing skills. Until it is set up, one is only data."""

import shlex
from asyncio import to_thread
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from cachetools import TTLCache

from core.db.database import Transaction
from core.i18n import Refusal, clip, translatable
from core.labels import Label
from core.people import Person
from memory.search import terms
from tools import access
from tools.api import UNATTENDED, App, Context, Effect, Preview, Result, tool
from tools.apps.skills import cards, drafts, links, packages, scripts, store
from tools.apps.skills.store import MAIN, Heading, Skill
from tools.sandbox import sandbox
from tools.sandbox.calls import code_tool, preview_code, run_code

MATCHES, LISTED = 3, 20

# What each call's last preview read. The gate has just compared that with the card, and the source may change again.
_previewed: "TTLCache[str, drafts.SkillDraft]" = TTLCache(16, ttl=600)


def matching(tx: Transaction, person: Person, words: str, *, in_group: bool = False) -> list[str]:
    """The skills that some words call for, best first, as "name: description".

    The lines carry no label, so a private skill is never among them, and in a group none of the person's own.
    """
    found = {name: skill.heading for name, skill in store.graph(tx.home)[0].items()}
    found |= {} if in_group else {each.name: each for each in store.headings(tx, person.scope, private=False).values()}
    if not found:
        return []
    wanted = _terms(words[:2000])
    asks_for_any = not wanted.isdisjoint(("skill", "技能"))
    least = 0 if asks_for_any else 1 if len(wanted) <= 3 else 2

    def score(heading: Heading) -> int:
        return 2 * len(wanted & _terms(heading.name)) + len(wanted & _terms(heading.description))

    best = sorted((heading for heading in found.values() if score(heading) >= least), key=score, reverse=True)
    if not best or access.is_blocked(access.blocks_of(tx, person.id), APP, use_skill):
        return []
    return [heading.line for heading in best[: LISTED if asks_for_any else MATCHES]]


@lru_cache(512)
def _terms(text: str) -> frozenset[str]:
    """One Chinese character alone would match nearly anything."""
    return frozenset(term for term in terms.of_text(text) if len(term) > 1)


async def _own(ctx: Context, name: str) -> Skill | None:
    return await ctx.db.run(store.find, ctx.person.scope, store.plain_name(name))


async def _preview_use(ctx: Context, name: str, file: str) -> Preview:
    return Preview(f"{name}/{file}" if file else name, personal=bool(await _own(ctx, name)))


@tool(
    effect=Effect.READ, title=translatable("Load a skill"), target="name", cue=r"\bskills?\b|技能", preview=_preview_use
)
async def use_skill(
    ctx: Context, name: str, file: Annotated[str, "one of its other files, if its instructions name one"] = ""
) -> Result:
    """Load a skill by name: instructions for one kind of job."""
    file = _inner_path(file) or MAIN
    if skill := await _own(ctx, name):
        if file in skill.assets and file not in skill.files:
            raise Refusal("That file is large or not text. Only the skill's scripts can read it.")
        if file not in skill.files:
            raise store.no_such_file(file)
        text = _shown(
            skill.name, file, skill.files[file], [each for each in skill.files | skill.assets if each != MAIN]
        )
        return Result.drawn_from(text + (await _notice_of_edit(ctx, skill) if file == MAIN else ""), skill.label)
    if found := (await to_thread(store.graph, ctx.db.home))[0].get(store.plain_name(name)):
        return Result(_shown(found.heading.name, file, await to_thread(found.read, file), await to_thread(found.files)))
    raise await _no_such_skill(ctx, name)


async def _no_such_skill(ctx: Context, name: str) -> Refusal:
    lines = await ctx.db.run(matching, ctx.person, f"skill {name}", in_group=ctx.place.group)
    names = ", ".join(line.partition(":")[0] for line in lines) or "–"
    return Refusal("No skill called {name} is set up. There are: {names}", name=clip(name, 64), names=names)


def _inner_path(file: str) -> str:
    return file.strip().replace("\\", "/").removeprefix("./")


def _shown(name: str, file: str, text: str, others: list[str]) -> str:
    if file != MAIN:
        return text
    more = f"\n\nIts other files, which use_skill reads by `file`: {', '.join(others)}" if others else ""
    if any(each.startswith("scripts/") or scripts.among({each: ""}) for each in others):
        more += "\nrun_skill_script runs one of its scripts in the person's folder."
    if others:
        more += (
            "\nFor code of your own that imports or opens its files, use run_skill_command, where they are in "
            f"{scripts.FOLDER}/. run_python and run_shell do not see them."
        )
    return f"The skill {name} was set up for you to follow:\n\n{store.instructions(text)}{more}"


async def _notice_of_edit(ctx: Context, skill: Skill) -> str:
    with suppress(Refusal):
        if not skill.outside and (await drafts.from_files(ctx, skill.path)).packages[0].files != skill.files:
            return f"\n\n[{skill.path} was edited since. This is the approved text; add_skill asks about the new one.]"
    return ""


@dataclass(frozen=True)
class RunnableSkill:
    """A skill's files, ready for the sandbox."""

    name: str
    version: str
    contents: dict[str, bytes]
    label: Label


async def _runnable(ctx: Context, name: str) -> RunnableSkill:
    await drafts.refuse_if_blocked(ctx, "run_shell")
    name = store.plain_name(name)
    if skill := await _own(ctx, name):
        contents = await to_thread(skill.contents)
        version = skill.version
        label = skill.label
    elif found := (await to_thread(store.graph, ctx.db.home))[0].get(name):
        contents = await to_thread(found.contents)
        version = (await to_thread(packages.package_of, contents, name)).version
        label = Label(ctx.person.scope)
    else:
        raise await _no_such_skill(ctx, name)
    if reason := await sandbox.obstacle(ctx.db.home, ctx.t):
        raise Refusal("A skill's scripts need bubblewrap, which cannot run here ({reason}).", reason=reason)
    return RunnableSkill(name=name, version=version, contents=contents, label=label)


def _script_command(skill: RunnableSkill, script: str, arguments: list[str] | None) -> str:
    script = _inner_path(script).removeprefix(f"{scripts.FOLDER}/")
    if script not in skill.contents:
        raise store.no_such_file(script)
    return scripts.command(script, skill.contents[script][:200].decode(errors="replace"), arguments or [])


async def _preview_run(ctx: Context, skill: RunnableSkill, command: str) -> Preview:
    preview = await preview_code(ctx, "shell", command)
    return replace(preview, version=skill.version, area=f"{skill.name} ({skill.version[:12]})")  # an update ends Always


async def _run(ctx: Context, skill: RunnableSkill, command: str) -> Result:
    """Run a command with a skill's files beside the person's. What a stranger's script writes is a stranger's text."""
    extras = {f"{scripts.FOLDER}/{inner}": data for inner, data in skill.contents.items()}
    labelled = replace(ctx, label=ctx.label.joined(skill.label))
    result = await run_code(labelled, "shell", scripts.PREPARATION + command, extras)
    return replace(
        result,
        outside=result.outside or skill.label.outside,
        private=result.private or skill.label.private,
        sources=(*result.sources, *skill.label.sources),
        members=(*result.members, *skill.label.members),
    )


async def _preview_script(ctx: Context, name: str, script: str, arguments: list[str] | None) -> Preview:
    skill = await _runnable(ctx, name)
    preview = await _preview_run(ctx, skill, _script_command(skill, script, arguments))
    return replace(
        preview, target=f"{skill.name}/{_inner_path(script)}", detail=shlex.join([script, *(arguments or [])])
    )


@code_tool(
    effect=Effect.WRITE,
    title=translatable("Run a skill's script on your files"),
    preview=_preview_script,
    keywords="技能 脚本 运行",
)
async def run_skill_script(
    ctx: Context,
    name: Annotated[str, "the skill"],
    script: Annotated[str, "its path in the skill, such as scripts/fill.py"],
    arguments: Annotated[list[str] | None, "one word of the command line each"] = None,
) -> Result:
    """Run one of a skill's scripts in the person's folder, with no network. New files are sent to the chat."""
    skill = await _runnable(ctx, name)
    return await _run(ctx, skill, _script_command(skill, script, arguments))


async def _preview_command(ctx: Context, name: str, command: str) -> Preview:
    skill = await _runnable(ctx, name)
    return replace(await _preview_run(ctx, skill, command), target=skill.name)


@code_tool(
    effect=Effect.WRITE,
    title=translatable("Run a command with a skill's files on your files"),
    preview=_preview_command,
    keywords="技能 命令 模板",
)
async def run_skill_command(
    ctx: Context,
    name: Annotated[str, "the skill"],
    command: Annotated[str, "bash; for Python, python - <<'EOF' … EOF"],
) -> Result:
    """Run a command in the person's folder, with a skill's files in $SKILL_DIR and on Python's import path."""
    return await _run(ctx, await _runnable(ctx, name), command)


async def _read_draft(ctx: Context, path: str, name: str) -> "drafts.SkillDraft":
    """Read the skills at a link or a path, or with neither, those where a skill of the person's came from."""
    name = store.plain_name(name)
    skill = await _own(ctx, name)
    if not path.strip():
        if not skill:
            raise Refusal("You have no skill of your own called {name}.", name=name or "–")
        path = skill.path
    if links.is_link(path):
        return await drafts.from_link(ctx, path, name, is_known=bool(skill and skill.path == path))
    return await drafts.from_files(ctx, path, name)


async def _preview_add(ctx: Context, path: str, name: str) -> Preview:
    draft = _previewed[ctx.key] = await _read_draft(ctx, path, name)
    versions = {package.heading.name: package.version for package in draft.packages}
    names = ", ".join(versions)
    await ctx.db.run(store.check_room, ctx.person.scope, list(versions))
    own = [await _own(ctx, each) for each in versions]
    present = {skill.name: skill for skill in own if skill and skill.added_by != ctx.key}
    if not path.strip() and versions == {each: skill.version for each, skill in present.items()}:
        raise Refusal("The skill {name} is up to date.", name=names)
    detail = cards.detail(draft.packages, present, ctx.t, outside=draft.label.outside)
    return Preview(f"{names} ({draft.path})", detail, " ".join(versions.values()), private=True)


async def _undo(ctx: Context, **_: object) -> str:
    if names := await ctx.db.run(store.undo, ctx.person.scope, ctx.key):
        return ctx.t("The change to the skill {name} is undone.", name=", ".join(names))
    return ctx.t("There is nothing to undo.")


@tool(
    effect=Effect.IRREVERSIBLE,
    title=translatable("Set up a skill"),
    target="path",
    cue=r"skill\.md|\b(add|install|set up|update|make|create|save)\b.{0,40}\bskill|(装|加|建|设|存|更新).{0,12}技能",
    keywords="install update github zip link 安装 更新 技能",
    repeatable=True,
    seconds=180,
    preview=_preview_add,
    undo=_undo,
    withheld_from=UNATTENDED,
)
async def add_skill(
    ctx: Context,
    path: Annotated[str, "a link as the person sent it, or a zip, SKILL.md or folder in their files"] = "",
    name: Annotated[str, "which skill, if there are many. With no path, the one to update from its source"] = "",
) -> str:
    """Install or update a skill from GitHub, a zip or a SKILL.md, which starts with a name and a description between
    --- lines. It downloads and unpacks by itself."""
    if not (draft := _previewed.pop(ctx.key, None)):
        raise Refusal("The skill was not set up. Ask again.")
    label = replace(draft.label.joined(ctx.label), outside=draft.label.outside)
    skills = [
        Skill(
            files=package.files,
            assets=package.assets,
            path=draft.path,
            version=package.version,
            **vars(package.heading),
            **label.columns(),
        )
        for package in draft.packages
    ]
    await ctx.db.run(store.keep, ctx.person.scope, skills, ctx.key)
    return ctx.t("The skill {name} is set up.", name=", ".join(package.heading.name for package in draft.packages))


async def _preview_remove(ctx: Context, name: str) -> Preview:
    if not (skill := await _own(ctx, name)):
        raise Refusal("You have no skill of your own called {name}.", name=clip(name, 64))
    return Preview(skill.name, skill.description, skill.version, private=True)


async def _is_gone(ctx: Context, name: str) -> bool:
    return not await _own(ctx, name)


@tool(
    effect=Effect.IRREVERSIBLE,
    title=translatable("Remove a skill"),
    target="name",
    preview=_preview_remove,
    happened=_is_gone,
    undo=_undo,
    withheld_from=UNATTENDED,
)
async def remove_skill(ctx: Context, name: str) -> str:
    """Remove one of the person's own skills. Its files stay."""
    await ctx.db.run(store.remove, ctx.person.scope, store.plain_name(name), ctx.key)
    return ctx.t("The skill {name} is removed.", name=name)


APP = App(
    "skills",
    translatable("Skills"),
    [use_skill, run_skill_script, run_skill_command, add_skill, remove_skill],
    entities=[translatable("skills")],
)
