"""What a person has allowed: the /permissions board, and /revoke."""

from confirmations import actions, cards, grants
from confirmations.grants import Grant
from core.clock import stamp
from core.messages import Block, Button, Outgoing, Payload, button, title
from core.texts import Refusal, clip, mark
from handlers.paging import paged
from handlers.request import Request, command, press
from tools import bans
from tools.spec import App, Effect, Tool

_HABITS = {
    Effect.READ: mark("runs"),
    Effect.NOTE: mark("runs, with Undo"),
    Effect.WRITE: mark("asks"),
    Effect.IRREVERSIBLE: mark("asks every time"),
}


@command("permissions", mark("See what your agent may do, and block an app"), in_menu=True)
def permissions(request: Request, _: str) -> None:
    tx, t = request.tx, request.t
    held, banned = grants.of_person(tx, request.person.id), bans.of_person(tx, request.person.id)
    used = actions.last_uses(tx, request.person.id)
    blocks: list[Block | str] = []
    rows: list[list[Button]] = []
    for app in (app for app in request.toolbox.apps if app.blockable):
        lines = []
        for tool in app.tools:
            habit = t("blocked") if bans.covers(banned, app, tool) else _habit(request, tool)
            last = t(" · last used {at}", at=stamp(used[tool.name], request.person.tz)) if tool.name in used else ""
            lines.append(f"{t.known(tool.title) or tool.name}: {habit}{last}")
            lines += [f"   ↳ {_terms(request, grant)}" for grant in held if grant.tool == tool.name][:5]
        blocks += [title(t.known(app.title)), "\n".join(lines)]
        rows.append(
            [
                _switch(request, app, data, any((b.app, b.data) == (app.name, data) for b in banned))
                for data in _kinds(app)
            ]
        )
    rows.append([button(t("Revoke… ({count})", count=len(held)), "grants")] if held else [])
    request.show(Outgoing.of(*blocks, buttons=rows))


def _habit(request: Request, tool: Tool) -> str:
    if tool.effect == Effect.READ and tool.personal and not tool.sends_out:
        return request.t("runs; asks in a group")
    return request.t.known(
        _HABITS[Effect.WRITE if tool.sends_out and tool.effect != Effect.IRREVERSIBLE else tool.effect]
    )


def _kinds(app: App) -> list[str]:
    return list(dict.fromkeys(["", *(tool.data for tool in app.tools)]))


def _switch(request: Request, app: App, data: str, blocked: bool) -> Button:
    t, what = request.t, request.t.known(data or app.title)
    label = t("Unblock {what}", what=what) if blocked else t("🚫 Block {what}", what=what)
    return button(label, "unblock" if blocked else "block", _kinds(app).index(data), app.name)


@press("block", "unblock")
def switch(request: Request, payload: Payload) -> None:
    app = next((app for app in request.toolbox.apps if app.name == payload.detail and app.blockable), None)
    if not app or payload.ref >= len(_kinds(app)):
        raise Refusal("That button no longer works.")
    grants.set_ban(request.tx, request.person.id, app.name, _kinds(app)[payload.ref], payload.verb == "block")
    permissions(request, "")


@command("revoke", mark("Take back a standing permission"), in_menu=True)
def revoke(request: Request, _: str) -> None:
    _show_grants(request, 0)


@press("grants")
def turn_page(request: Request, payload: Payload) -> None:
    _show_grants(request, payload.ref)


@press("revoke", "revoke_all")
def revoke_some(request: Request, payload: Payload) -> str:
    for grant in grants.of_person(request.tx, request.person.id):
        if payload.verb == "revoke_all" or grant.id == payload.ref:
            grants.revoke(request.tx, grant)
    _show_grants(request, 0)
    return request.t("Revoked.")


def _show_grants(request: Request, page: int) -> None:
    t = request.t
    if not (held := grants.of_person(request.tx, request.person.id)):
        request.show(t("You have no standing permissions. I ask before every change."))
        return
    shown, turners = paged(held, page, "grants", t)
    titles = {tool.name: t.known(tool.title) for tool in request.toolbox}
    lines = [
        f"{n}. {titles.get(grant.tool) or grant.tool} ({grant.tool}): {_terms(request, grant)}" for n, grant in shown
    ]
    rows = [
        [
            button(
                t("Revoke {number}: {area}", number=n, area=clip(cards.area_name(grant.area, t), 30)),
                "revoke",
                grant.id,
            )
        ]
        for n, grant in shown
    ]
    rows += [[button(t("Revoke all"), "revoke_all")], turners]
    request.show(
        Outgoing.of(
            title(t("Standing permissions")), "\n".join(lines), t("Each lapses after 30 days unused."), buttons=rows
        )
    )


def _terms(request: Request, grant: Grant) -> str:
    t = request.t
    area, context = cards.area_name(grant.area, t), request.context_name(grant.context)
    at = stamp(grant.used, request.person.tz)
    words = t("always in {area}, {context} · last used {at}", area=area, context=context, at=at)
    return f"{words} · /trace {grant.used_in}" if grant.used_in else words
