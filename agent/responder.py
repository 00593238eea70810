"""A turn's model calls: what the model is given, which models may see it, and storing the reply."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from agent import briefings, difficulty, outcomes, privacy, prompt, provenance, topic_history
from agent.briefings import Briefing
from agent.context import TurnContext
from agent.media import MediaStep, Pictures
from agent.recall import recall_for, warning_line
from agent.recollection import Recollection
from agent.turns import Trigger
from core import outbox, receipt_marks
from core.channel import Draft
from core.db.database import Database, Transaction
from core.messages import Outgoing
from memory import safety
from models.gateway import CallInfo, ModelGateway
from models.types import Json, Reply
from tools.registry import ToolRegistry

if TYPE_CHECKING:
    from memory.search.semantic import SemanticSearch
    from memory.search.vectors import Vector


class Responder:
    """Gets the model's replies for one advance of one turn. Call `enter`, `prepare`, then `respond` for each step.

    Memory and the pictures that were sent are read once, and go with every step.
    """

    def __init__(
        self, db: Database, gateway: ModelGateway, registry: ToolRegistry, meaning: "SemanticSearch | None"
    ) -> None:
        self._db = db
        self._gateway = gateway
        self._registry = registry
        self._meaning = meaning
        self._recollection: Recollection | None = None
        self._briefing: Briefing | None = None
        self._pictures: Pictures = {}

    def enter(self, tx: Transaction, ctx: TurnContext, *, may_recall: bool) -> TurnContext:
        """Return the context with just the history that a model may see, in the transaction that enters the turn.

        Memory is recalled here too, which saves a transaction, unless that must wait for a vector or a recording.
        """
        ctx = privacy.without_withheld(tx.settings, ctx)
        if posts := topic_history.posts_for(tx, ctx, self._gateway.window):
            ctx = replace(ctx, posts=posts)
        has_media = any(step.media for step in ctx.current.steps)
        self._recollection = None  # of a run of this transaction that was rolled back
        if may_recall and not self._meaning and not has_media:
            self._recall(tx, ctx)
        return ctx

    async def prepare(self, ctx: TurnContext) -> TurnContext:
        """Read the turn's recordings and pictures, recall memory, and return the context with their words in it."""
        media = MediaStep(self._db, self._gateway)
        ctx = await media.read_new(ctx)
        self._pictures = await media.pictures(ctx)
        if not self._recollection:
            vector = await self._meaning.vector(ctx.label.scope, ctx.current.request) if self._meaning else None
            await self._db.run(self._recall, ctx, vector)
        return ctx

    async def respond(self, ctx: TurnContext, draft: Draft) -> str | None:
        """Ask the model and store its reply. Returns the batch of its calls, or None where it ended the turn."""
        assert self._recollection
        ctx = privacy.without_withheld(self._db.settings, ctx)  # a waiting turn may have got a private result
        recollection = self._recollection
        info = self._call_info(ctx, recollection)
        for_cloud = self._gateway.may_reach_cloud(info)
        if for_cloud:
            recollection = recollection.for_cloud()
        if recollection.large_room:
            self._briefing = prompt.extend(self._briefing, ctx, self._registry, recollection, for_cloud=for_cloud)
        compose = partial(
            prompt.compose,
            ctx=ctx,
            registry=self._registry,
            recollection=recollection,
            briefing=self._briefing,
            pictures=await MediaStep(self._db, self._gateway).with_read_pictures(ctx, self._pictures),
        )
        try:
            reply = await self._gateway.ask(info, compose, partial(_show, draft), self._registry.names)
            batch = await self._db.run(self._store, ctx, info, recollection, reply)
        except BaseException:
            if info.records:  # tokens are spent even if the turn is stopped now
                await asyncio.shield(self._db.run_unsynced(_store_records, info))
            raise
        if batch:
            draft.text = ""
        return batch

    def _recall(self, tx: Transaction, ctx: TurnContext, vector: "Vector | None" = None) -> None:
        recollection = recall_for(tx, ctx, self._registry, window=self._gateway.window, vector=vector)
        if recollection.large_room and not ctx.conversation.for_tasks:  # tasks share a conversation, and no history
            self._briefing = briefings.load(tx, ctx.conversation)
        due = self._due_tools(tx, ctx, is_large=bool(recollection.large_room))
        self._recollection = replace(recollection, needed={*recollection.needed, *due})

    def _due_tools(self, tx: Transaction, ctx: TurnContext, *, is_large: bool) -> list[str]:
        """Return the names of the tools that a group, or the state of an app, calls for in a talk with a person."""
        due: list[str] = []
        if ctx.conversation.for_tasks:
            return due
        if ctx.conversation.in_group and is_large:
            due += [tool.name for tool in self._registry if tool.offer.in_groups]
        for app in self._registry.apps:
            if app.due_tools:
                due += app.due_tools(tx, *ctx.party)
        return due

    def _store(
        self, tx: Transaction, ctx: TurnContext, info: CallInfo, recollection: Recollection, reply: Reply
    ) -> str | None:
        _store_records(tx, info)
        if self._briefing:
            briefings.save(tx, ctx.conversation, self._briefing)
        if reply.set_aside:
            _tell_of_filter(tx, ctx)
        text = provenance.with_composed_links_shown(tx, ctx, self._registry, reply.text)
        return outcomes.store_reply(tx, ctx, recollection, replace(reply, text=text))

    def _call_info(self, ctx: TurnContext, recollection: Recollection) -> CallInfo:
        turn = ctx.current.turn
        settings = self._db.settings
        private = ctx.label.private or (recollection.recalls_private and not settings.is_cloud_only)
        has_small_model = any(model.easy for model in settings.models.values())
        return CallInfo(
            ctx.payer,
            "turn",
            label=replace(ctx.label, private=private),
            turn_id=turn.id,
            model=turn.model or recollection.agent.model or ctx.person.model,
            on_wait=lambda ahead: self._db.run(outcomes.tell_of_wait, ctx, ahead),
            root_id=turn.root_id,
            easy=has_small_model and difficulty.is_easy(ctx.current),
            released=settings.is_cloud_only,  # the check `privacy.private_data` has let it through
            records=[],
            request=ctx.current.request,
            is_vital=partial(_is_vital, recollection),
            schema_of=partial(self._schema_of, recollection),
        )

    def _schema_of(self, recollection: Recollection, name: str) -> Json | None:
        if name not in self._registry.names or name in recollection.withheld:
            return None
        tool, _ = self._registry.get(name)
        return tool.schema


def _store_records(tx: Transaction, info: CallInfo) -> None:
    for store in info.records or ():
        store(tx)


def _is_vital(recollection: Recollection, line: str) -> bool:
    """Return whether a line of a request keeps someone safe."""
    return line in map(warning_line, recollection.warnings) or safety.states_an_allergy(line)


def _tell_of_filter(tx: Transaction, ctx: TurnContext) -> None:
    """Tell the person, once in a turn, that the model answers without something that its provider refuses."""
    told = ctx.person.t("⚠️ The model's provider refuses some of what I read or recalled, so I am going on without it.")
    message = Outgoing.of(told).model_copy(update={"quiet": True})
    if ctx.current.turn.trigger != Trigger.QUESTION:  # its chat may be the asker's, who is told nothing of this memory
        outbox.send_once(tx, *ctx.party, message, f"filtered:{ctx.current.turn.root_id or ctx.lease.turn_id}")


def _show(draft: Draft, text: str) -> None:
    draft.text = receipt_marks.replaced_in_markdown(text)
