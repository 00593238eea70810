"""The only place where a tool's code is called.

A tool runs only with a capability: a signed statement (an EdDSA JWT) that one action may run now, which says who, why,
where and what. A repeated read may then be answered from `ReadCache`. The one exception is the doctor's `try_out`.
"""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from cachetools import TLRUCache
from nacl.signing import SigningKey, VerifyKey

from confirmations import results
from confirmations.actions import Action, ActionState
from confirmations.grants import ANYTHING, Grant
from core import crypto
from core.clock import now
from core.crypto import Capability
from core.db.database import UNAVAILABLE, Audience, Database, Transaction
from core.db.store import DatabaseOutage
from core.i18n import Quoted, Refusal, clip, scrubbed
from core.people import Person
from tools import access
from tools.api import App, Context, Effect, Function, OutcomeUnknown, Preview, Result, Tool
from tools.arguments import worded
from tools.formats import extract

CAPABILITY_SECONDS = 30 * 60
READS_OUTDATED = "reads"  # a signal: this person has changed something
CACHE_CHARACTERS = 4_000_000
ReadKey = tuple[int, str, str, str]  # person, scope, tool and arguments
T = TypeVar("T")
log = logging.getLogger(__name__)


def mint_capability(key: SigningKey, action: Action) -> str:
    """Sign a statement that this action may run now."""
    issued = int(now().timestamp())
    claims = Capability(
        jti=str(action.id),
        sub=str(action.person_id),
        why=action.purpose,
        note=action.note,
        where=action.place.context,
        tool=action.tool,
        args=fingerprint(action.arguments),
        undo=action.undoes is not None,
        iat=issued,
        exp=issued + CAPABILITY_SECONDS,
    )
    return crypto.sign(key, claims)


def read_capability(key: VerifyKey, token: str) -> Capability:
    """Return the claims of a token that is ours and in date, or refuse it."""
    try:
        return crypto.read_signed(key, token, Capability)
    except crypto.Forged:
        raise Refusal("The permission for this action is not genuine.") from None
    except crypto.Expired:
        raise Refusal("The permission for this action has expired.") from None


def fingerprint(arguments: dict[str, Any]) -> str:
    """Return a hash of a call's arguments."""
    return hashlib.sha256(json.dumps(arguments, sort_keys=True).encode()).hexdigest()


class ReadCache:
    """People's recent reads, for the tools that allow it. The gate has let each call through before this is asked."""

    def __init__(self, db: Database) -> None:
        self._kept: TLRUCache[ReadKey, tuple[Result, float]] = TLRUCache(
            CACHE_CHARACTERS,
            ttu=lambda _, kept, at: at + kept[1],
            timer=lambda: now().timestamp(),
            getsizeof=lambda kept: len(kept[0].text) + 500,
        )
        self._changes = 0
        db.on(READS_OUTDATED, self._drop, Audience.BY_ALL)

    async def through(
        self, tool: Tool, ctx: Context, arguments: dict[str, Any], run: Callable[[], Awaitable[Result]]
    ) -> Result:
        """Run a call, or return its kept result. Anything but a read drops what is kept for the person."""
        if tool.effect != Effect.READ or tool.offer.internal:
            try:
                return await run()
            finally:
                self._drop(ctx.person.id)
                if ctx.db.is_shared:
                    with suppress(*UNAVAILABLE):  # each process then clears all, as it connects again
                        await ctx.db.run_unsynced(Transaction.signal, READS_OUTDATED, ctx.person.id)
        if not tool.cached:
            return await run()
        key = ctx.person.id, ctx.label.scope, tool.name, fingerprint(arguments)
        changes = self._changes
        if kept := self._kept.get(key):
            return kept[0]
        result = await run()
        if changes == self._changes and not result.failed and len(result.text) < CACHE_CHARACTERS // 4:
            self._kept[key] = result, tool.cached
        return result

    async def resume(self) -> None:
        """Drop all that is kept, since a change may have gone unheard while the database was out of reach."""
        self._kept.clear()

    def _drop(self, person_id: int) -> None:
        """Drop a person's reads. Any change may outdate them, and /forget must leave none."""
        self._changes += 1
        for key in [key for key in self._kept if key[0] == person_id]:
            self._kept.pop(key, None)


class Interrupted(Refusal):
    """The tool broke off, and may or may not have taken effect."""


async def execute(
    token: str, app: App, tool: Tool, ctx: Context, arguments: dict[str, Any], reads: ReadCache
) -> Result:
    """Run a tool, or its undo, if the capability is for exactly this call and nothing has been revoked since."""
    capability = read_capability(ctx.db.keys.signing.verify_key, token)
    asked = str(ctx.person.id), ctx.place.context, tool.name, fingerprint(arguments)
    if asked != (capability.sub, capability.where, capability.tool, capability.args):
        raise Refusal("The permission is for another action.")
    await ctx.db.run(_check_still_allowed, capability, app, tool)
    function = tool.recovery.undo if capability.undo else tool.function
    if not function:
        raise Refusal("That cannot be undone.")
    return await reads.through(tool, ctx, arguments, partial(_run, function, app, tool, ctx=ctx, arguments=arguments))


def is_plain_read(tool: Tool) -> bool:
    """Return whether a tool only reads, and needs neither an argument nor a button."""
    needs_arguments = bool(tool.schema["function"]["parameters"].get("required"))
    return tool.effect == Effect.READ and not (needs_arguments or tool.policy.sends_out or tool.offer.internal)


async def try_out(tool: Tool, ctx: Context) -> str | Result:
    """Run a plain read outside any turn, for the doctor. It needs no capability, since nothing changes or leaves."""
    if not is_plain_read(tool):
        raise ValueError(f"{tool.name} needs a capability")
    return await tool.function(ctx, **dict(tool.validate({})))


async def _run(function: Function, app: App, tool: Tool, ctx: Context, arguments: dict[str, Any]) -> Result:
    try:
        result = await _call(function, tool, ctx, arguments)
    except Refusal as refusal:
        raise _reworded(refusal, await _scrubbed(ctx, app, refusal.told(ctx.t))) from None
    if not isinstance(result, Result):
        result = Result(str(result))
    if isinstance(result, extract.PictureResult):
        await ctx.db.run(results.keep_picture, ctx.action_id, result.picture)
    return replace(result, text=await _scrubbed(ctx, app, result.text)) if app.needs else result


def _reworded(refusal: Refusal, reason: str) -> Refusal:
    kind = Interrupted if isinstance(refusal, Interrupted) else Refusal
    return kind("{reason}", reason=Quoted(reason) if refusal.quotes else reason)


async def _scrubbed(ctx: Context, app: App, text: str) -> str:
    """Blank the person's secrets in a text. A server may repeat a password in its error, and a mail may quote one."""
    return scrubbed(text, await ctx.db.run(access.secrets, ctx.person, app)) if app.needs else text


async def preview(app: App, tool: Tool, ctx: Context, arguments: dict[str, Any]) -> Preview:
    """Validate a call and say what it would do, with the person's secrets blanked."""
    if not app.needs:
        return await _preview(tool, ctx, arguments)
    try:
        found = await _preview(tool, ctx, arguments)
    except Refusal as refusal:
        told = refusal.told(ctx.t)
        reason = await _scrubbed(ctx, app, told)
        if reason == told:
            raise
        raise _reworded(refusal, reason) from None
    blank = partial(scrubbed, secrets=await ctx.db.run(access.secrets, ctx.person, app))
    return replace(
        found,
        target=blank(found.target),
        target_name=blank(found.target_name),
        title=blank(found.title),
        detail=blank(found.detail),
        area=blank(found.area),
        change=[block.model_copy(update={"text": blank(block.text)}) for block in found.change],
    )


async def _preview(tool: Tool, ctx: Context, arguments: dict[str, Any]) -> Preview:
    if tool.preview:
        found = await _call(tool.preview, tool, ctx, arguments)
    else:
        found = _default_preview(tool, ctx, arguments)
    has_no_target = not (tool.target or found.target or found.area)
    return replace(found, area=ANYTHING) if tool.any_target or has_no_target else found


def _default_preview(tool: Tool, ctx: Context, arguments: dict[str, Any]) -> Preview:
    """Show the target, and in words each other argument that differs from its default."""
    validated = tool.validate(arguments)
    target = str(validated.model_dump(mode="json").get(tool.target, ""))
    others = validated.model_dump(mode="json", exclude={tool.target}, exclude_defaults=True)
    return Preview(target, worded(others, ctx.t))


async def happened(tool: Tool, ctx: Context, arguments: dict[str, Any]) -> bool | None:
    """Return whether an interrupted run took effect, or None if the tool cannot tell."""
    try:
        return await _call(tool.recovery.happened, tool, ctx, arguments) if tool.recovery.happened else None
    except Refusal:
        return None


def _check_still_allowed(tx: Transaction, capability: Capability, app: App, tool: Tool) -> None:
    revoked = Refusal("The permission for this action was revoked.")
    try:
        action = tx.fetch(Action, int(capability.jti))
    except LookupError:
        raise revoked from None
    if action.state != ActionState.RUNNING:
        raise revoked
    person = tx.fetch(Person, action.person_id)
    if not person.admitted and tool.name != "export_memory":  # a former member may take their data out
        raise revoked
    if action.grant_id and not tx.fetch(Grant, action.grant_id).holds:
        raise revoked
    if not capability.undo and access.obstacle(tx, person, access.blocks_of(tx, person.id), app=app, tool=tool):
        raise revoked


async def _call(function: Callable[..., Awaitable[T]], tool: Tool, ctx: Context, arguments: dict[str, Any]) -> T:
    """Call one of a tool's functions within its time limit. An unexpected error becomes `Interrupted`."""
    values = dict(tool.validate(arguments))
    what = ctx.t.known(tool.title) or tool.name
    seconds = tool.seconds or ctx.db.settings.limits.tool_seconds
    outages_before = ctx.db.outages
    try:
        async with asyncio.timeout(seconds):
            return await function(ctx, **values)
    except Refusal:
        raise
    except OutcomeUnknown as unknown:
        reason = clip(ctx.db.settings.scrub(str(unknown)), 300)
        raise Interrupted("{tool} failed: {reason}", tool=what, reason=Quoted(reason)) from None
    except TimeoutError:
        if ctx.db.outages > outages_before:  # it may only have queued behind others who waited for the database
            raise DatabaseOutage(TimeoutError("a tool's time ran out meanwhile")) from None
        raise Interrupted("{tool} did not finish in {seconds} s.", tool=what, seconds=f"{seconds:g}") from None
    except DatabaseOutage:
        raise  # the action stays as it is, and is taken up as after a crash
    except Exception as error:
        log.exception("the tool %s failed", tool.name)
        # An OSError's own text names a path on this machine.
        plain = getattr(error, "strerror", None)
        reason = clip(ctx.db.settings.scrub(plain or f"{type(error).__name__}: {error}"), 300)
        # Any other may quote what the tool was reading.
        raise Interrupted("{tool} failed: {reason}", tool=what, reason=reason if plain else Quoted(reason)) from None
