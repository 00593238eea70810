"""Getting a Feishu or Lark app that works: made by a scan, or named by its id and secret."""

import asyncio
import os
import sys
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import click
import httpx

from bot.channels.feishu import checks
from bot.channels.feishu.sdk import load_from_sdk
from bot.channels.feishu.settings import FeishuSettings
from bot.setup.prompts import Table, ask, ask_proxy, choose, table_of
from core import isolation_child
from core.channel import TryLater
from core.i18n import Refusal, Translator
from core.isolation import Isolated
from tools.apps.feishu.endpoints import SCOPES

ADDRESS_VARIABLE = "FEISHU_API_BASE"
SCAN_SECONDS = 3600  # far longer than Feishu keeps a code
Way = Literal["scan", "type", "terminal"]
Next = Literal["again", "proxy", "keep", "terminal"]


def set_up(api_base: str, t: Translator) -> Table | None:
    """The [feishu] table, or None for a chat in the terminal."""
    base = os.environ.get(ADDRESS_VARIABLE, "").strip() or api_base
    ways: list[tuple[str, Way]] = [
        (t("Scan a code to create the app"), "scan"),
        (t("Paste the id and secret of an app"), "type"),
        (t("Chat in this terminal"), "terminal"),
    ]
    while (way := choose(ways, t)) != "terminal":
        try:
            table = _scan(base, t) if way == "scan" else _ask_app(base, t)
            return table if _is_kept(table, t) else None
        except Refusal as refusal:
            click.echo(refusal.told(t))
    return None


def _ask_app(base: str, t: Translator) -> Table:
    click.echo(t("Create a custom app with the Bot feature at {link}", link=f"{base}/app"))
    return {"app_id": ask(t("Its App ID")), "app_secret": ask(t("Its App Secret"), secret=True), "api_base": base}


def _scan(base: str, t: Translator) -> Table:
    click.echo(t("Asking for a code…"))
    child = Isolated("set-up", SCAN_SECONDS, memory_mb=None, on_progress=partial(_show, t=t), downloads=True)
    made = asyncio.run(child.run(_register, base))
    # A Lark user may scan Feishu's code, and the app is then Lark's.
    on_lark = made.get("user_info", {}).get("tenant_brand") == "lark"
    home = _on_lark(base) if on_lark else base
    return {"app_id": made["client_id"], "app_secret": made["client_secret"], "api_base": home}


def _register(base: str) -> Any:
    """Create an app, and report the address that the person must open on the way.

    It runs in a child process, since the bot starts next and would never be rid of the libraries that this loads.
    """
    aregister_app = load_from_sdk("scene.registration", "aregister_app")
    registration_error = load_from_sdk("scene.registration", "RegisterAppError")
    addons = {
        "scopes": {"tenant": list(checks.REQUESTED), "user": list(SCOPES)},
        "events": {"items": {"tenant": list(checks.EVENTS)}},
        "callbacks": {"items": list(checks.CALLBACKS)},
    }
    accounts = base.replace("//open.", "//accounts.")
    registration = aregister_app(
        lambda code: isolation_child.report(code["url"]),
        domain=accounts,
        lark_domain=_on_lark(accounts),
        app_preset={"name": "Nodbot"},
        addons=addons,
    )
    try:
        return asyncio.run(registration)
    except (registration_error, httpx.HTTPError, ValueError, KeyError) as error:
        reason = str(error).strip(": ") or type(error).__name__
        raise Refusal("The app was not created ({reason}). Try again, or use the console.", reason=reason) from None


def _on_lark(address: str) -> str:
    return address.replace(".feishu.cn", ".larksuite.com")


async def _show(url: str, t: Translator) -> None:
    import segno

    click.echo(t("Scan this with Feishu or Lark on your phone, or open the link under it."))
    with suppress(UnicodeEncodeError, segno.DataOverflowError):  # the link does as well
        segno.make(url, error="l").terminal(sys.stdout, compact=True, border=2)
    click.echo(url)


def _is_kept(table: Table, t: Translator) -> bool:
    """Raises Refusal for credentials that will not do."""
    steps: list[tuple[str, Next]] = [
        (t("Use a proxy"), "proxy"),
        (t("Try again"), "again"),
        (t("Keep it untested"), "keep"),
        (t("Chat in this terminal"), "terminal"),
    ]
    while True:
        settings = table_of(FeishuSettings, table, t, name="feishu")
        try:
            facts = asyncio.run(checks.probe(settings))
        except TryLater as trouble:
            click.echo(t("Feishu cannot be reached: {reason}", reason=trouble))
            if (step := choose(steps, t)) in ("keep", "terminal"):
                return step == "keep"
            if step == "proxy":
                table["proxy"] = ask_proxy(t)
        else:
            # What the console still lacks can be added while the bot runs, and some of it only then.
            for finding in checks.report(facts, settings, t):
                click.echo(finding.text)
            return True
