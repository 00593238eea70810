"""`nodbot backup`, `restore` and `sync`. The work is imported on use, so that other commands start quickly."""

import os
import sys
from pathlib import Path

import click

from core.home import Home
from core.texts import Refusal, Translator, terminal_translator

VARIABLE = "NODBOT_PASSPHRASE"


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Write an encrypted copy of the database, files, keys and config. Works while the bot runs."""
    from bot.backups.making import back_up
    from core import config

    home, t = Home.find(), terminal_translator()
    for path in back_up(home, config.load(home.config, t, only="database"), file, _passphrase(t, is_new=True)):
        click.echo(t("Left out, as it is a link or a device: {path}", path=click.format_filename(path)), err=True)
    click.echo(t("Backed up to {path}.", path=click.format_filename(file)))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Check a backup, and put it in the place of the present data, which is kept for a week. Stop the bot first."""
    from bot.backups import restoring

    t = terminal_translator()
    done = restoring.restore(Home.find(), file, lambda: _passphrase(t), t)
    click.echo(t("Restored the backup of {at}.", at=f"{done.made.astimezone():%Y-%m-%d %H:%M %Z}"))
    if not done.since.is_known:
        click.echo(t("What was forgotten, revoked or removed since then could not be looked up, and may be back."))
    if done.replaced:
        click.echo(t("What it replaced stays in {path} for a week.", path=done.replaced))
    if done.other_config:
        click.echo(t("Your config.toml stays. The backup's differs, and is in {path}.", path=done.other_config))
    for fault in done.faults:
        click.echo(t("The audit log has a fault: {fault}", fault=fault), err=True)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def sync(folder: Path) -> None:
    """Merge the owner's memory with that of other installations, through a shared folder. Works while the bot runs."""
    from bot import syncing

    t = terminal_translator()
    passphrase = _passphrase(t, is_new=not syncing.files(folder))
    sys.exit(0 if syncing.sync(Home.find(), t, folder, passphrase) else 1)


def _passphrase(t: Translator, is_new: bool = False) -> str:
    from core.settings.backups import long_enough

    if not (given := os.environ.get(VARIABLE)):
        if not sys.stdin.isatty():
            raise Refusal("Set {name}, or run this in a terminal to be asked for the passphrase.", name=VARIABLE)
        again = is_new and t("The same again")
        given = click.prompt(t("Passphrase"), hide_input=True, confirmation_prompt=again, err=True)
    # The config's is stripped too, and a file of variables may end its lines with a carriage return.
    return long_enough(given.strip()) if is_new else given.strip()
