"""Talking to the agent, and steering the conversation: /new, /stop, /status, /help, Retry and Continue."""

import re
import textwrap
from collections.abc import Sequence

from agent import outcomes, turns
from agent.turns import Conversation, Phase, Turn
from confirmations import actions, approvals, grants
from confirmations.actions import Action, State
from core import outbox, schedules
from core.messages import Aside, Outgoing, Payload, title
from core.texts import LANGUAGES, Refusal, mark
from handlers.request import COMMANDS, Request, command, press
from handlers.uploads import Upload
from models import ledger

_YES = re.compile(
    r"(y|yes|yep|yeah|ok|okay|sure|approved?|confirm(ed)?|go ahead|do it|please|👍|"
    r"是的?|好的?|好啊|行|可以|对|嗯|同意|批准|确认|確認|[\s,，.。!！])+",
    re.IGNORECASE,
)


def on_message(request: Request, uploads: Sequence[Upload]) -> None:
    incoming = request.incoming
    if not uploads and len(incoming.text) < 24 and _YES.fullmatch(incoming.text) and _bring_back_cards(request):
        return
    if uploads and not incoming.text and all(upload.failure for upload in uploads):
        return  # they have been told why
    context = "\n".join([*map(_quoted, incoming.asides), *(upload.for_agent() for upload in uploads)])
    if not incoming.text and not context:
        request.reply(request.t("I am here. What can I do for you?"))
        return
    outside = bool(uploads) or any(aside.outside for aside in incoming.asides)
    turns.hear(request.tx, request.person, request.place, incoming.text, context, outside)


def _quoted(aside: Aside) -> str:
    return f"[{aside.kind}]\n{textwrap.indent(aside.text, '> ', lambda _: True)}".rstrip()


def _bring_back_cards(request: Request) -> bool:
    """A typed yes approves nothing. Returns whether it can only have meant the card."""
    cards = [card for card in approvals.waiting(request.tx, request.person.id) if card.place == request.place]
    if not cards:
        return False
    request.reply(request.t("Typing does not approve anything. Use the button:"))
    approvals.show(request.tx, request.person, request.place, cards[-1])
    last = turns.latest(request.tx, Turn.conversation_id == _here(request).id)
    return not last or last.phase != Phase.DONE


def _here(request: Request) -> Conversation:
    return turns.conversation_at(request.tx, request.person, request.place)


@command("new", mark("Start a fresh conversation"), in_menu=True)
def new(request: Request, _: str) -> None:
    _here(request).era += 1
    request.reply(request.t("A fresh start. I can still look up what we said before, if you ask."))


@command("stop", mark("Stop, and withdraw open cards"), in_menu=True)
def stop(request: Request, _: str) -> None:
    """In a group it stops the speaker's work there. In their direct chat it stops all of theirs."""
    tx, person, place = request.tx, request.person, request.place
    running = turns.live(
        tx, Conversation.id == _here(request).id if place.group else Conversation.person_id == person.id
    )
    for turn in running:
        outcomes.stop(tx, turn)
    asked = actions.unfinished(tx, Action.person_id == person.id, Action.state == State.PENDING)
    approvals.withdraw(tx, asked := [action for action in asked if action.place == place])
    request.reply(request.t("Stopped.") if running or asked else request.t("Nothing is running."))


@press("resume")
def resume(request: Request, payload: Payload) -> None:
    if not (turn := turns.of_person(request.tx, request.person, payload.ref)):
        raise Refusal("This is for someone else to answer.")
    if turn.phase not in (Phase.PAUSED, Phase.FAILED) or str(turn.epoch) != payload.detail:
        raise Refusal("That button no longer works.")
    outbox.drop_button(request.tx, turn.about, payload)
    turns.reopen(request.tx, turn)


@command("status", mark("See the model, your settings and what is waiting"))
def status(request: Request, _: str) -> None:
    tx, t, person = request.tx, request.t, request.person
    models = [f"{model.model} ({t.known(_TIERS[model.tier])})" for model in tx.settings.models.values()]
    working = [turn for turn in turns.live(tx, Conversation.person_id == person.id) if turn.phase != Phase.WAITING]
    spent, cap = ledger.spent_today(tx, person), tx.settings.budget.tokens_per_day
    lines = [
        t("Model: {models}", models=" → ".join(models) or t("none; commands still work")),
        t("Cloud tokens today: {spent}", spent=f"{spent:,}" + ("" if cap is None else f" / {cap:,}")),
        t("Turns at work: {count}", count=len(working)),
        t("Cards waiting for you: {count} (/pending)", count=len(approvals.waiting(tx, person.id))),
        t("Standing permissions: {count} (/revoke)", count=len(grants.of_person(tx, person.id))),
        t("Reminders: {count} (/reminders)", count=len(schedules.active(tx, person.id))),
        t("Time zone: {zone} (/timezone)", zone=person.zone_name),
        t("Language: {language} (/language)", language=LANGUAGES[person.language]),
    ]
    request.show(Outgoing.of(title(person.name), "\n".join(lines)))


_TIERS = {"device": mark("on this machine"), "edge": mark("on a private machine"), "cloud": mark("in the cloud")}


@command("help", mark("See every command"), in_menu=True)
def help_(request: Request, _: str) -> None:
    t = request.t
    listed = [known for known in COMMANDS.values() if request.person.is_owner or not known.for_owner]
    lines = [f"/{known.name} {t.known(known.arguments)}".rstrip() + f" – {t.known(known.summary)}" for known in listed]
    about = t("Write to me in your own words, or send a file. I change nothing until you press a button.")
    request.reply(Outgoing.of(about, "\n".join(lines)))
