"""Making a backup, whether or not the bot is running."""

import hashlib
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy.exc import DBAPIError

from bot.backups import archive
from bot.backups.archive import Manifest
from core import copying, sealed
from core.clock import now
from core.database import store_of
from core.home import Home
from core.keys import Keys
from core.sealed import Kind
from core.settings import Settings
from core.stores.sqlite import Sqlite
from core.texts import Refusal


def back_up(
    home: Home, settings: Settings, target: Path, passphrase: str, go_on: Callable[[], None] = lambda: None
) -> list[Path]:
    """Returns the links and devices that were left out."""
    if any(target.resolve().is_relative_to((home.path / name).resolve()) for name in archive.FOLDERS):
        raise Refusal("{path} is among the files that are backed up. Choose another place.", path=target)
    if target.is_dir():
        raise Refusal("{path} is a folder. Name a file in it.", path=target)
    if not target.parent.is_dir():
        raise Refusal("There is no folder {path}.", path=target.parent)
    if target.exists() and not (target.is_file() and sealed.is_of(target, Kind.BACKUP)):
        raise Refusal("{path} is there already, and is not a backup. Choose another name.", path=target)
    return _write(home, settings, target, Kind.BACKUP, passphrase, go_on)


def copy_records(home: Home, settings: Settings, target: Path) -> None:
    """A backup without the files, for which nobody is there to give a passphrase."""
    _write(home, settings, target, Kind.COPY, own_passphrase(home), lambda: None)


def own_passphrase(home: Home) -> str:
    if not home.keys.exists():
        raise Refusal("This copy opens only with the keys.json of the installation that made it.")
    return hashlib.blake2b(b"copies", key=bytes(Keys.load(home).box)).hexdigest()


def snapshot(home: Home, settings: Settings, target: Path) -> None:
    """The database at one instant, as a new SQLite file. Free space, where deleted rows linger, is left behind."""
    try:
        if settings.database:
            with closing(store_of(home, settings)) as server:
                copying.copy(server, Sqlite(target))
        else:
            with closing(sqlite3.connect(home.database)) as source:
                source.execute("VACUUM INTO ?", (str(target),))
    except (sqlite3.Error, DBAPIError) as error:
        raise Refusal("The database cannot be copied: {reason}", reason=reason(error)) from None


def reason(error: Exception) -> str:
    """The lines after the first quote rows."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def clear_leftovers(home: Home) -> None:
    """A backup that was killed has left its snapshot, which forgetting does not reach."""
    with suppress(Refusal), _workshop(home):
        pass


def _write(
    home: Home, settings: Settings, target: Path, kind: Kind, passphrase: str, go_on: Callable[[], None]
) -> list[Path]:
    if settings.database and home.database.exists():
        settings = Settings()  # `nodbot migrate` has yet to carry it over
    if not home.keys.exists() or not (settings.database or home.database.exists()):
        raise Refusal("There is no database in {path} yet.", path=home.path)
    Keys.load(home)  # with damaged keys, nothing could be restored
    manifest = Manifest(made=now(), whole=kind == Kind.BACKUP)
    parts = {name: home.path / name for name in (archive.CONFIG, *manifest.parts)}
    with _workshop(home) as still:
        # The head first: it may lag behind the log, but one that is ahead reads as entries removed.
        with suppress(FileNotFoundError):
            shutil.copyfile(home.audit_head, still.audit_head)
        snapshot(home, settings, still.database)
        parts |= {path.name: path for path in (still.database, still.audit_head)}
        with sealed.writing(target, kind, passphrase, go_on) as stream:
            return archive.pack(stream, manifest, parts)


@contextmanager
def _workshop(home: Home) -> Iterator[Home]:
    folder = home.backing_up
    try:
        with FileLock(home.path / "backup.lock", blocking=False, mode=0o600):
            shutil.rmtree(folder, ignore_errors=True)
            try:
                folder.mkdir(mode=0o700)
                yield Home(folder)
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    except Timeout:
        raise Refusal("Another backup of {path} is under way.", path=home.path) from None
