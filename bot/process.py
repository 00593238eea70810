"""One process on one home: its lock, its channels, the owner's link and the signals that stop it."""

import asyncio
import gc
import getpass
import signal
import textwrap
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache

import click

from bot import app, channels
from bot.lock import alone
from core import sign_ins
from core.background import BackgroundTasks
from core.channel import Channel, Menus
from core.db.database import Transaction
from core.home import Home
from core.i18n import LANGUAGES, Translator, read_catalogue
from core.settings import Settings
from handlers import admission
from handlers.help import everyday_commands
from tools.registry import plug_ins


def run(home: Home, settings: Settings, t: Translator, *, in_terminal: bool, as_worker: bool = False) -> None:
    """Run the bot until a signal stops it, or the person leaves the terminal's chat."""
    if settings.server and not in_terminal:
        from core.db.postgres import Postgres

        Postgres(settings.server).wait_until_up()
    lock = nullcontext() if settings.database else alone(home)  # on PostgreSQL, processes share the work
    with lock:
        asyncio.run(_serve(home, settings, t, in_terminal=in_terminal, as_worker=as_worker))


@cache
def menus() -> Menus:
    """Return the commands that a platform lists in its menu, in each language."""
    listed = everyday_commands()
    translated = {}
    for language in LANGUAGES:
        words = read_catalogue(language)  # which is not kept, since nobody may speak the language
        translated[language] = [(command.name, words.get(command.summary, command.summary)) for command in listed]
    return translated


async def _serve(home: Home, settings: Settings, t: Translator, *, in_terminal: bool, as_worker: bool) -> None:
    stop = asyncio.Event()
    _on_signals(stop.set)
    remote = [platform.open(table, menus()) for platform, table in channels.configured(settings)]
    terminal = None
    if in_terminal:
        from bot.channels.terminal import TerminalChannel

        terminal = TerminalChannel(home, t)
    every_channel: list[Channel] = [*remote, terminal] if terminal else remote
    async with app.opened(home, settings, every_channel, list(plug_ins()), as_worker=as_worker) as nodbot:
        if terminal:
            _, account = admission.TERMINAL
            is_new = await nodbot.db.run(admission.seat_at_terminal, _user_name())
            terminal.attach(account, nodbot.idle, greet=is_new)
        elif settings.http.console and not remote and not as_worker:
            click.echo(await nodbot.db.run(_console_greeting, t))
        owner_code = None
        if remote and not as_worker:
            owner_code = await nodbot.db.run(admission.owner_code)
        background = BackgroundTasks()
        for channel in remote:
            background.spawn(_announce(channel, owner_code, t))
            if channel.meter:
                background.spawn(channel.meter.keep(nodbot.db))
        if as_worker:
            click.echo(t("This worker is running turns. Ctrl-C stops it."))
        # What exists by now lives as long as the process, and need not be searched for cycles again and again.
        gc.freeze()
        try:
            await nodbot.serve(stop, as_worker=as_worker)
        finally:
            await background.close()


async def _announce(channel: Channel, owner_code: str | None, t: Translator) -> None:
    """Say when a channel is listening, and print the owner's link if there is no owner yet."""
    await channel.connected.wait()
    link = channel.join_link(owner_code) if owner_code else None
    if link:
        shown = textwrap.indent(link, "  ")
        if "\n" in link:
            words = t("To become the owner, open this link and send the line under it. It works once:")
        else:
            words = t("Open this link to become the owner. It works once:")
        click.echo(f"{words}\n\n{shown}\n")
    click.echo(t("Nodbot is listening on {platform}. Ctrl-C stops it.", platform=channel.name.capitalize()))


def _console_greeting(tx: Transaction, t: Translator) -> str:
    """Return where the owner of a bot with no platform chats: a sign-in link, unless they are signed in already."""
    owner = admission.seat_at_console(tx, _user_name(), t.language)
    if sign_ins.of_person(tx, owner.id):
        return t("The web console is at {address}. Ctrl-C stops it.", address=tx.settings.http.console_url)
    words = t("Open this link within 10 minutes to chat in your browser. `nodbot console` prints another:")
    return f"{words}\n\n  {sign_ins.make_link(tx, owner)}\n"


def _user_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have none
        return "Owner"


def _on_signals(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in signal.SIGINT, signal.SIGTERM:
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
