"""One process on one home: its lock, its channels, the owner's link and the signals that stop it."""

import asyncio
import gc
import getpass
import signal
from collections.abc import Callable

import click
from filelock import FileLock, Timeout

from bot import app
from bot.telegram.channel import TelegramChannel
from bot.terminal.channel import TerminalChannel
from core.channel import Channel
from core.home import Home
from core.settings import Settings
from core.texts import LANGUAGES, Refusal, Translator
from handlers import roster
from handlers.request import COMMANDS
from tools.toolbox import plug_ins


def run(home: Home, settings: Settings, t: Translator, *, in_terminal: bool) -> None:
    try:
        with FileLock(home.path / "nodbot.lock", blocking=False, mode=0o600):
            asyncio.run(_serve(home, settings, t, in_terminal))
    except Timeout:
        raise Refusal("Nodbot is already running on {path}. Stop that one first.", path=home.path) from None


def menus() -> dict[str, list[tuple[str, str]]]:
    listed = [command for command in COMMANDS.values() if command.in_menu]
    return {code: [(command.name, Translator(code).known(command.summary)) for command in listed] for code in LANGUAGES}


async def _serve(home: Home, settings: Settings, t: Translator, in_terminal: bool) -> None:
    stop = asyncio.Event()
    _on_signals(stop.set)
    telegram = TelegramChannel(settings.telegram, menus()) if settings.telegram else None
    terminal = TerminalChannel(home, t) if in_terminal else None
    channels: list[Channel] = [channel for channel in (telegram, terminal) if channel]
    async with app.opened(home, settings, channels, list(plug_ins())) as nodbot:
        if terminal:
            terminal.attach(
                *roster.TERMINAL[1:],
                nodbot.tasks.drain,
                greet=await nodbot.db.run(roster.seat_at_terminal, _user_name()),
            )
        announcing = (
            asyncio.create_task(_announce(telegram, await nodbot.db.run(roster.owner_code), t)) if telegram else None
        )
        # What exists by now lives as long as the process, and need not be searched for cycles again and again.
        gc.freeze()
        try:
            await nodbot.serve(stop)
        finally:
            if announcing:
                announcing.cancel()


async def _announce(telegram: TelegramChannel, code: str | None, t: Translator) -> None:
    await telegram.connected.wait()
    if code:
        click.echo(t("Open this link to become the owner. It works once:\n\n  {link}\n", link=telegram.join_link(code)))
    click.echo(t("Nodbot is listening on Telegram. Ctrl-C stops it."))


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
