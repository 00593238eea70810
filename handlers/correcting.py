"""One item of memory: where it came from, and the buttons that pin, edit and forget it."""

from collections.abc import Iterator

from agent.turns import Step
from confirmations import actions
from core.clock import now, stamp
from core.labels import ids_in
from core.messages import Button, Outgoing, Payload, button, code, title
from core.texts import Refusal, abridged, mark
from handlers.request import Request, claim, press
from memory import apps, episodes
from memory.episodes import Episode
from memory.facts import anchoring, graph
from memory.facts.graph import ME, Fact, Hold, Priority

LONGEST_FACT, SHOWN = 300, 2500  # characters
_LIVES = {
    Priority.PROFILE: mark("P0: in your profile, for good"),
    Priority.USEFUL: mark("P1: archived after 90 days unused"),
    Priority.PASSING: mark("P2: archived after 30 days unused"),
}
_KINDS = {
    apps.CHAT: mark("message"),
    apps.AGENT: mark("answer"),
    apps.REMEMBER: mark("saved note"),
    apps.INSIGHT: mark("insight"),
}
_TAGS = {
    anchoring.UNASKED: mark("the agent's own idea"),
    anchoring.OUTDATED: mark("partly no longer true"),
    anchoring.UNDONE: mark("undone"),
}


def _item(request: Request, payload: Payload) -> Episode | Fact:
    tx, scope = request.tx, request.person.scope
    item = graph.get(tx, scope, payload.ref) if payload.detail == "fact" else episodes.get(tx, scope, payload.ref)
    if isinstance(item, Episode) and item.app == apps.FACT:
        item = next((graph.get(tx, scope, number) for number in ids_in(item.sources, "fact")), item)
    if not item:
        raise Refusal("There is no such item in memory.")
    return item


@press("open")
def open_(request: Request, payload: Payload) -> None:
    _show(request, _item(request, payload))


def _show(request: Request, item: Episode | Fact) -> None:
    t = request.t

    def act(label: str, verb: str) -> Button:
        return button(label, verb, item.id, str(item.__tablename__))

    in_profile = isinstance(item, Fact) and item.priority == Priority.PROFILE and item.hold == Hold.CURRENT
    rows = [
        [
            act(t("Unpin") if item.pinned else t("📌 Pin"), "pin"),
            act(t("Out of profile") if in_profile else t("Into profile"), "profile"),
        ],
        [act(t("Edit"), "edit"), act(t("Forget"), "forget"), button(t("Overview"), "memory")],
    ]
    text = item.statement if isinstance(item, Fact) else item.text
    about = _about_fact(request, item) if isinstance(item, Fact) else _about_episode(request, item)
    lines = "\n".join([*about, *_sources(request, item)])
    request.show(Outgoing.of(title(t("Memory")), code(abridged(text, SHOWN)), lines, buttons=rows))


def _about_fact(request: Request, fact: Fact) -> Iterator[str]:
    t, zone = request.t, request.person.tz
    yield t(
        "Since {at}, with confidence {confidence}.", at=stamp(fact.since, zone), confidence=f"{fact.confidence:.2f}"
    )
    if fact.until:
        yield t("No longer true since {at}.", at=stamp(fact.until, zone))
    elif fact.hold == Hold.ARCHIVED:
        yield t("Archived: found only on request.")
    else:
        yield (
            t("Pinned: it never expires.")
            if fact.pinned and fact.priority
            else t.known(_LIVES[Priority(fact.priority)])
        )
    for other in graph.in_slot(request.tx, fact):
        if other.until:
            yield t("Until {at}: {object}", at=stamp(other.until, zone), object=other.object)


def _about_episode(request: Request, episode: Episode) -> Iterator[str]:
    t = request.t
    tags = (t.known(_TAGS.get(tag, tag)) for tag in episode.tags)
    yield " · ".join(
        filter(None, [stamp(episode.at, request.person.tz), _kind(request, episode), episode.speaker, *tags])
    )
    if episode.outside:
        yield t("It rests on text from outside, so it is never recalled unasked.")
    if episode.archived:
        yield t("Archived: found only on request.")


def _kind(request: Request, episode: Episode) -> str:
    titles = {app.name: app.title for app in request.toolbox.apps} | _KINDS
    return request.t.known(titles.get(episode.app, episode.app))


def _sources(request: Request, item: Episode | Fact) -> Iterator[str]:
    tx, t, found = request.tx, request.t, ids_in(item.sources, "episode")
    for number in found[:5]:
        if source := episodes.get(tx, item.scope, number):
            yield t(
                "From {at} ({app}): “{words}”",
                at=stamp(source.at, request.person.tz),
                app=_kind(request, source),
                words=source.summary,
            )
    if len(found) > 5:
        yield t("… and {count} more.", count=len(found) - 5)
    for number in ids_in(item.sources, "step")[:1]:
        yield t("From the conversation: /trace {turn}", turn=tx.fetch(Step, number).turn_id)
    if not item.sources:
        yield t("From an import, or your own edit.")


@press("pin")
def pin(request: Request, payload: Payload) -> None:
    item = _item(request, payload)
    item.pinned = not item.pinned
    if isinstance(item, Fact):
        graph.renew(request.tx, item.scope, [item.id])
    else:
        item.archived, item.used = False, now()
    _show(request, item)


@press("profile")
def set_profile(request: Request, payload: Payload) -> None:
    if isinstance(item := _item(request, payload), Episode):
        if len(item.text) > LONGEST_FACT:
            raise Refusal("That is over {most} characters. Edit it to be shorter first.", most=LONGEST_FACT)
        item = Fact(subject=ME, relation="", object=" ".join(item.text.split()), confidence=1, **item.label.columns())
    if item.hold == Hold.CURRENT and item.priority == Priority.PROFILE:
        item.priority, item.used = Priority.USEFUL, now()
    else:
        item.priority, item.pinned = Priority.PROFILE, True
        anchoring.confirm(request.tx, item)
    _show(request, item)


@press("edit")
def ask_for_words(request: Request, payload: Payload) -> None:
    item, t = _item(request, payload), request.t
    request.claim_next(payload)
    text = item.object if isinstance(item, Fact) else abridged(item.text, SHOWN)
    request.show(
        Outgoing.of(
            t("Send the words that should replace these:"), code(text), buttons=[[button(t("Cancel"), "memory")]]
        )
    )


@claim("edit")
def edit(request: Request, payload: Payload) -> None:
    tx, item, words = request.tx, _item(request, payload), request.incoming.text
    item.private |= request.label.private
    if isinstance(item, Episode):
        anchoring.retract(tx, item, unless_in=words)
        episodes.rewrite(tx, item, words)
    elif len(words) > LONGEST_FACT:
        raise Refusal("That is over {most} characters. Edit it to be shorter first.", most=LONGEST_FACT)
    else:
        item = anchoring.correct(tx, item, " ".join(words.split()))
    _show(request, item)


@press("forget")
def forget(request: Request, payload: Payload) -> None:
    item = _item(request, payload)
    arguments = {"number": item.id, "kind": item.__tablename__}
    actions.command(request.tx, request.person, request.aside(), "/memory", "forget_item", **arguments)
