"""Getting a bot token that works."""

import asyncio
import os
from typing import Literal

import click

from bot.first_run.questions import Table, ask, ask_proxy, ask_valid, choose, settings_of, with_scheme
from bot.telegram.channel import probe
from core.channel import TryLater
from core.settings import TOKEN_VARIABLE
from core.texts import Refusal, Translator

ADDRESS_VARIABLE = "TELEGRAM_API_BASE"
Next = Literal["again", "proxy", "address", "keep", "terminal"]


def set_up(t: Translator) -> Table | None:
    """The [telegram] table, or None for a chat in the terminal."""
    click.echo()
    table: Table = {"token": _from_environment(t), "api_base": os.environ.get(ADDRESS_VARIABLE, "").strip() or None}
    while True:
        table["token"] = table["token"] or _ask_token(t)
        if not table["token"]:
            return None
        try:
            settings = settings_of({"telegram": table}, t).telegram
            assert settings
            click.echo(t("The token works: your bot is @{username}.", username=asyncio.run(probe(settings)).username))
            return table
        except Refusal as refusal:
            click.echo(refusal.told(t))
            table["token"] = ""
        except TryLater as trouble:
            click.echo(t("Telegram cannot be reached: {reason}", reason=trouble))
            step = _mend(table, t)
            if step in ("keep", "terminal"):
                return table if step == "keep" else None


def _from_environment(t: Translator) -> str:
    if not os.environ.get(TOKEN_VARIABLE, "").strip():
        return ""
    use = t("Use the bot token in {variable}", variable=TOKEN_VARIABLE)
    return choose([(use, f"${{{TOKEN_VARIABLE}}}"), (t("Paste another token, or chat in this terminal"), "")], t)


def _ask_token(t: Translator) -> str:
    click.echo(t("To get a bot token, send /newbot to https://t.me/BotFather"))
    return ask(t("Paste the token, or press Enter to chat in this terminal"), secret=True).removeprefix("bot")


def _mend(table: Table, t: Translator) -> Next:
    options: list[tuple[str, Next]] = [
        (t("Use a proxy"), "proxy"),
        (t("Use another Bot API address"), "address"),
        (t("Try again"), "again"),
        (t("Keep it untested"), "keep"),
        (t("Chat in this terminal"), "terminal"),
    ]
    step = choose(options, t)
    if step == "proxy":
        table["proxy"] = ask_proxy(t)
    elif step == "address" and (
        address := ask_valid(
            t("The address of the Bot API server"),
            lambda address: settings_of({"telegram": table | {"api_base": with_scheme(address, "https")}}, t),
            t,
        )
    ):
        table["api_base"] = with_scheme(address, "https")
    return step
