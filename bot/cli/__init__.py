"""The command line. Each command imports what it needs, so that the others start quickly."""

import gc
import os
import sys
from typing import TYPE_CHECKING

import click

from bot import deferred
from bot.cli import admin, language
from core.home import Home
from core.i18n import Refusal, Translator, terminal_translator

if TYPE_CHECKING:
    from core.settings import Settings

_debug = click.option("--debug", is_flag=True, help="Log more. Secrets and messages are still left out.")


def main() -> None:
    # By default a search for cycles follows every 700 new objects, which takes a sixth of the start.
    gc.set_threshold(20_000, 20, 20)
    # httpx loads its own command line, and rich and pygments with it, unless that fails.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    # Else pydantic searches every installed package for plug-ins, which would see all that it validates.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    language.translate(nodbot, terminal_translator())
    try:
        nodbot()
    except Refusal as refusal:
        sys.exit(refusal.told(terminal_translator()))
    except OSError as error:
        sys.exit(f"{error.filename or 'nodbot'}: {error.strerror or error}")


@click.group(invoke_without_command=True)
@click.version_option(package_name="nodbot")
@click.pass_context
def nodbot(context: click.Context) -> None:
    """Personal agents in your chat app that change nothing without a nod. With no command, it runs."""
    if (home := Home.find()).restoring.exists():
        from bot.backups.restore import recover

        recover(home, terminal_translator())
    if not context.invoked_subcommand:
        context.invoke(run)


@nodbot.command()
@_debug
def run(debug: bool) -> None:
    """Run the bot, after setting it up if there is no config. With no platform or console, chat in the terminal."""
    _start(debug, in_terminal=False)


@nodbot.command()
@_debug
def chat(debug: bool) -> None:
    """Run the bot, and chat with it in this terminal as the owner."""
    _start(debug, in_terminal=True)


@nodbot.command()
@_debug
def worker(debug: bool) -> None:
    """Run turns for a bot whose `database` is PostgreSQL. Start as many as you need, beside `nodbot run`."""
    gc.disable()  # until `_run` has imported the rest
    from bot import channels, logs

    home, t = Home.find(), terminal_translator()
    settings = channels.load_settings(home.config, t)
    if not settings.database:
        raise Refusal('First set database = "postgresql://…" at the top of {path}.', path=home.config)
    logs.start(settings, debug=debug, file=None)
    _run(home, settings, t, in_terminal=False, as_worker=True)


@nodbot.command()
def migrate() -> None:
    """Carry the SQLite database over to the empty PostgreSQL one that `database` names. Stop the bot first."""
    admin.migrate(Home.find(), terminal_translator())


@nodbot.command("doctor")
@click.option("--live", is_flag=True, help="Use each real service once instead, and print a report for a bug report.")
def doctor_command(live: bool) -> None:
    """Check the config, the data, the chat platform and each model, and say how to mend what is wrong."""
    from bot.cli.doctor import examine

    check = _examine_live if live else examine
    sys.exit(0 if check(Home.find(), terminal_translator()) else 1)


@nodbot.command()
@click.argument("service")
def connect(service: str) -> None:
    """Connect an account of the owner's, with no chat platform to see it. The details may be piped in."""
    admin.connect_owner(Home.find(), terminal_translator(), service)


@nodbot.command()
def console() -> None:
    """Print a link that signs the owner in to the web console, once, within 10 minutes."""
    admin.print_console_link(Home.find(), terminal_translator())


@nodbot.command()
@click.option("--trust", metavar="KEY", multiple=True, required=True, help="A bot's public key, from `nodbot doctor`.")
@click.option("--host", default="127.0.0.1", help="Where to listen, such as this machine's address at home.")
@click.option("--port", default=8419, type=click.IntRange(1, 65535), help="Else 8419.")
def edge(trust: tuple[str, ...], host: str, port: int) -> None:
    """Work for a bot on another machine: OCR, speech and this machine's models. It keeps none of the work."""
    from bot.ops.edge import serve_until_stopped

    serve_until_stopped(Home.find(), terminal_translator(), trusted=trust, host=host, port=port)


@nodbot.group()
def audit() -> None:
    """The audit log."""


@audit.command()
def verify() -> None:
    """Check that no entry was altered or removed. Works while the bot runs."""
    sys.exit(0 if admin.verify_audit(Home.find(), terminal_translator()) else 1)


@nodbot.group("service")
def service_commands() -> None:
    """Running in the background."""


@service_commands.command()
def install() -> None:
    """Run the bot as a service from now on, under systemd or launchd. Repeat it to pass on a changed variable."""
    from bot.cli.service import install

    install(Home.find(), terminal_translator())


nodbot.add_command(admin.backup)
nodbot.add_command(admin.restore)
nodbot.add_command(admin.sync)
nodbot.add_command(admin.oauth)
nodbot.add_command(admin.memory)
nodbot.add_command(admin.evaluate)


def _examine_live(home: Home, t: Translator) -> bool:
    import asyncio
    import logging

    from bot import channels
    from bot.cli.doctor import live
    from bot.ops.offline import OfflineGuard

    settings = channels.load_settings(home.config, t)
    if settings.offline:
        OfflineGuard(settings).put_up()
    logging.disable()  # a log line names hosts, and would be copied with the report
    return asyncio.run(live.examine(home, t))


def _start(debug: bool, in_terminal: bool) -> None:
    home, t = Home.find(), terminal_translator()
    home.make_private()
    if not home.config.exists():
        from bot.setup.first_run import set_up

        set_up(home, t)
    gc.disable()  # until `_run` has imported the rest
    from bot import channels, logs

    settings = channels.load_settings(home.config, t)
    in_terminal = in_terminal or not (settings.platforms or settings.http.console)
    logs.start(settings, debug=debug, file=home.path / "nodbot.log" if in_terminal else None)
    _run(home, settings, t, in_terminal=in_terminal, as_worker=False)


def _run(home: Home, settings: "Settings", t: Translator, *, in_terminal: bool, as_worker: bool) -> None:
    if settings.offline:
        from bot.ops.offline import OfflineGuard

        OfflineGuard(settings).put_up()
    deferred.defer_modules()
    from bot import process

    gc.freeze()  # what the imports made lives as long as the process, so a search for cycles would find nothing
    gc.enable()
    process.run(home, settings, t, in_terminal=in_terminal, as_worker=as_worker)
