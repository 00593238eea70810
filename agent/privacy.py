"""Consent to a cloud model. With only cloud models, nothing private leaves without its person's button."""

from collections.abc import Sequence
from dataclasses import replace

from agent import consent, outcomes
from agent.checks import Hold
from agent.context import TurnContext, TurnRecord
from agent.turns import Trigger, Turn
from confirmations import actions
from confirmations.actions import CONSENT_BATCH, Action, ActionState
from core import outbox, spaces
from core.db.database import Database, Transaction
from core.i18n import translatable
from core.messages import Outgoing
from core.settings import Settings
from memory import safety
from models import catalogue
from privacy import rules
from tools.api import App, Context, Effect, Preview, tool
from tools.apps.usage import show_usage

SHARE = "share_warning"  # the verb of the button that approves, and tells the household
_HOLDS = {
    rules.HEALTH: translatable("This is about health."),
    rules.PHOTOS: translatable("This has a photo in it."),
    rules.CONVERSATION: translatable("You have marked this conversation private."),
}


def warning_to_share(tx: Transaction, card: Action) -> str:
    """Return the message that a card of consent asks about, if it states an allergy to tell the household of."""
    turn = tx.get(Turn, card.turn_id) if card.turn_id else None
    if not turn or turn.trigger != Trigger.MESSAGE or card.in_group or not safety.states_an_allergy(card.note):
        return ""
    if card.note.endswith("…"):
        return ""  # a card keeps only how a long message began
    household = [member.id for member in spaces.members(tx, spaces.HOUSEHOLD)]
    return card.note if card.person_id in household and len(household) > 1 else ""


async def _preview(ctx: Context, reasons: list[str]) -> Preview:
    t = ctx.t
    company = catalogue.companies_in_use(ctx.db.settings)
    lines = [
        t.known(_HOLDS[reason]) if reason in _HOLDS else t("This draws on {what}.", what=rules.name(reason, t))
        for reason in reasons
    ]
    if rules.PHOTOS in reasons:
        lines.append(t("A picture goes as it is: I cannot hide the numbers or names in it."))
    lines.append(t("May I send it to {company}, which writes my answers?", company=company))
    lines.append("")
    lines.append(t("Approve covers this conversation, and what I remember from it."))
    choices = {}
    if lasting := changeable(reasons):
        what = ", ".join(rules.name(reason, t) for reason in lasting)
        lines.append(t("Always covers {what} from now on, and what is stored. /revoke takes that back.", what=what))
        choices["declassify"] = t("Always send {what}", what=what)
    if words := await ctx.db.run(lambda tx: warning_to_share(tx, tx.fetch(Action, ctx.action_id))):
        who = await ctx.db.run(spaces.audience, spaces.HOUSEHOLD, t)
        lines.append(t("I can also keep this in mind for {who}: “{text}”", who=who, text=words))
        choices[SHARE] = t("Send, and share at home")
    return Preview(company, "\n".join(lines), private=True, choices=choices, is_question=True)


@tool(
    effect=Effect.IRREVERSIBLE,
    title=translatable("Send private data to"),
    repeatable=True,
    preview=_preview,
    internal=True,
)
async def send_to_cloud(ctx: Context, reasons: list[str]) -> str:
    """Let a turn go on to a cloud model with what it holds so far."""
    return ctx.t("Done.")


APP = App("privacy", translatable("Privacy"), [send_to_cloud, show_usage], blockable=False, remembered=False)


def changeable(reasons: Sequence[str]) -> list[str]:
    """Return the reasons for privacy that a person can switch off for good."""
    return [reason for reason in reasons if reason not in (rules.CONVERSATION, rules.SECRET, rules.EARLIER)]


def is_withheld(settings: Settings, record: TurnRecord) -> bool:
    """Return whether no model may see this earlier turn."""
    return record.lacks_consent and settings.is_cloud_only


def without_withheld(settings: Settings, ctx: TurnContext) -> TurnContext:
    """Return the context without the earlier turns and the summary that no model may see."""
    if not settings.is_cloud_only:
        return ctx
    earlier = [record for record in ctx.earlier if not is_withheld(settings, record)]
    summary = None if ctx.summary and ctx.summary.private else ctx.summary
    is_whole = len(earlier) == len(ctx.earlier) and summary is ctx.summary
    return ctx if is_whole else replace(ctx, earlier=earlier, summary=summary)


async def consent_denied(db: Database, ctx: TurnContext) -> Hold | None:
    """End a turn that its person would not let go to the cloud."""
    states = {card.state for card in ctx.current.consent_cards}
    if ActionState.DENIED in states:
        return _say_what_is_left
    if states - {ActionState.DONE, *actions.OPEN}:
        return outcomes.abandon
    return None


def _say_what_is_left(tx: Transaction, ctx: TurnContext) -> None:
    outcomes.abandon(tx, ctx)
    if not ctx.conversation.for_tasks:
        told = ctx.person.t(
            "I have not sent it to {company}, so I cannot answer it. You can ask again without the private part. "
            "/remind and /list work with no model, and /privacy shows what stays here.",
            company=catalogue.companies_in_use(tx.settings),
        )
        outbox.send(tx, *ctx.party, Outgoing.of(told))


async def private_data(db: Database, ctx: TurnContext) -> Hold | None:
    """Ask for consent where a turn holds something private and there is no local model.

    Once it is given, it also covers the notes that the turn goes on to make.
    """
    if not db.settings.is_cloud_only:
        return None
    if ctx.current.reasons_to_ask:
        return _ask_for_consent
    if ctx.current.consent_cards:
        await db.run(consent.apply_to_notes, ctx)
    return None


def _ask_for_consent(tx: Transaction, ctx: TurnContext) -> str:
    """Propose sending the turn. Where an earlier button covers it, that goes on record and no card is shown."""
    turn = ctx.lease.check(tx)
    batch = f"{CONSENT_BATCH}{turn.id}:{len(ctx.current.actions)}"
    kinds = consent.unanswered(tx, ctx)
    origin = outcomes.origin_of(ctx, turn, batch, ctx.label)
    action = actions.propose(tx, origin, send_to_cloud.name, {"reasons": kinds})
    if not kinds:
        actions.close(tx, action, ActionState.DONE, "Covered by an earlier Approve or Always.")
    return batch
