"""Restoring a backup. All of it is unpacked, checked and settled beside the home before any of the home is touched.

The home may be a mount point, so its parts are then swapped one by one, and a crash leaves that to be finished by the
next command. The name of the folder that holds the new parts says how far it has got. While it is DRAFT nothing has
changed, and from READY on there is no way but forward.

A backup holds a SQLite file, whichever kind of database it was made from. On PostgreSQL, the swap loads it.
"""

import asyncio
import os
import shutil
import sqlite3
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from gzip import BadGzipFile
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import inspect, text
from sqlalchemy.exc import DatabaseError, DBAPIError

import bot.app  # noqa: F401 (it declares every table, which forgetting again goes through)
from agent.forget import erase
from bot.backups import automatic, create, reconcile
from bot.backups.create import Manifest
from bot.backups.reconcile import Since
from bot.lock import alone
from confirmations import audit
from core import encrypted_files, migrations
from core.clock import now
from core.db import copy
from core.db.database import Database, store_of
from core.db.sqlite import Sqlite
from core.encrypted_files import Damaged, EncryptedKind
from core.home import Home, sync_folder, write_whole
from core.i18n import Refusal, Translator
from core.settings import Settings, loader

DRAFT, READY, ARRIVING, OLD = "draft", "ready", "arriving", "old"
_LOGS = "nodbot.db-wal", "nodbot.db-shm", "nodbot.db-journal"


def server_named_by(home: Home, t: Translator) -> Settings | None:
    """Return the database's settings, if a home's config names a PostgreSQL server."""
    settings = loader.load(home.config, t, only="database") if home.config.exists() else Settings()
    return settings if settings.database else None


@contextmanager
def claimed_server(home: Home, draft: Home, aside: Path, t: Translator) -> Iterator[Path]:
    """Keep every process off the database that is to be replaced, and give its rows as a file, which may not exist."""
    if not (settings := server_named_by(home if home.config.exists() else draft, t)):
        yield home.database
        return
    from core.db.postgres import RUNNING

    with closing(store_of(home, settings)) as store, store.open(read_only=True) as connection:
        with connection.begin():
            is_free = connection.scalar(text(f"SELECT pg_try_advisory_lock({RUNNING})"))
            version = migrations.version(connection)
            tables = inspect(connection).get_table_names()
        if not is_free:
            raise Refusal("Nodbot is running on {name}. Stop every process first.", name=store.name)
        if tables and not home.config.exists():
            raise Refusal(
                "The backup's config names {name}, which is not empty. "
                "To replace it, or to use another database, write {path} first.",
                name=store.name,
                path=home.config,
            )
        if tables and version not in migrations.formats():
            raise Refusal(
                "{name} holds something that this Nodbot cannot set aside. Name an empty database in {path}.",
                name=store.name,
                path=home.config,
            )
        if tables:
            aside.mkdir(mode=0o700)
            create.snapshot(home, settings, aside / "postgresql.db")
            sync_folder(aside)
        yield aside / "postgresql.db" if tables else home.database


def load_into_server(home: Home, settings: Settings, file: Path) -> None:
    """Replace the server's rows by a file's.

    In one transaction. The file goes only after that, so a crash has it loaded again.
    """
    try:
        with closing(store_of(home, settings)) as store:
            copy.copy(Sqlite(file), store, replace=True)
    except (DBAPIError, Refusal) as error:
        raise Refusal(
            "The restore is unfinished, and the next `nodbot` command goes on with it: {reason}",
            reason=create.reason(error),
        ) from None
    file.unlink()
    sync_folder(file.parent)


def draft_of(home: Home) -> Home:
    """Return the home in which a backup is unpacked and settled."""
    return Home(home.restoring / DRAFT)


def commit_swap(home: Home) -> None:
    """Pass the point of no return, by renaming the draft."""
    folder = draft_of(home).path
    for name in create.manifest_in(folder).parts:
        if os.path.ismount(path := home.path / name):
            raise Refusal("{path} is a mount point, which a restore cannot replace.", path=path)
    if home.config.exists():
        (folder / create.CONFIG).unlink(missing_ok=True)
    sync_folder(folder)
    _move(folder, home.restoring / READY)


def finish_swap(home: Home, t: Translator) -> Path | None:
    """Put a committed draft in place, or drop any other.

    It returns where the parts that were replaced are now, if there were any.
    """
    ready, arriving, old = (home.restoring / name for name in (READY, ARRIVING, OLD))
    if ready.exists():
        old.mkdir(mode=0o700, exist_ok=True)
        for name in *create.manifest_in(ready).parts, *_LOGS:
            if (path := home.path / name).exists() or path.is_symlink():
                _move(path, old / name)
        _move(ready, arriving)
    kept = None
    if arriving.exists():
        for path in sorted(arriving.iterdir()):  # the config comes before the database
            if path.name == home.database.name and (settings := server_named_by(home, t)):
                load_into_server(home, settings, path)
            elif not path.name.endswith((create.MANIFEST, *_LOGS)):
                _move(path, home.path / path.name)
        if old.exists() and any(old.iterdir()):
            kept = _free_name(home)
            _move(old, kept)
    shutil.rmtree(home.restoring)
    return kept


def recover(home: Home, t: Translator) -> None:
    """Finish a restore that was cut short, or drop one that had changed nothing yet."""
    with alone(home):
        if home.restoring.exists():
            finish_swap(home, t)


def _free_name(home: Home) -> Path:
    names = (automatic.copy_path(home, "before-restore" + "+" * count) for count in range(100))
    return next(name for name in names if not any(home.copies.glob(f"{name.name}*")))


def _move(source: Path, target: Path) -> None:
    source.rename(target)
    sync_folder(target.parent)
    sync_folder(source.parent)


@dataclass(frozen=True)
class Restored:
    """What a restore has to report."""

    made: datetime
    since: Since
    faults: list[str]  # of the audit log
    replaced: Path | None
    other_config: Path | None  # the backup's, where the home's own stays


def restore(home: Home, source: Path, passphrase: Callable[[], str], t: Translator) -> Restored:
    """Replace a home's data by a backup's, while no process runs on it."""
    home.make_private()
    with alone(home), ExitStack() as held:
        recover(home, t)
        home.restoring.mkdir(mode=0o700)
        try:
            manifest = _unpack(home, source, passphrase)
            old = held.enter_context(claimed_server(home, draft_of(home), home.restoring / OLD, t))
            later, faults = asyncio.run(_prepare(home, old, source, manifest, t))
            other_config = _keep_other_config(home)
            commit_swap(home)
        finally:
            replaced = finish_swap(home, t)
    return Restored(manifest.made, later, faults, replaced, other_config)


def _unpack(home: Home, source: Path, passphrase: Callable[[], str]) -> Manifest:
    draft = draft_of(home)
    try:
        with encrypted_files.reading(
            source, {EncryptedKind.BACKUP: passphrase, EncryptedKind.COPY: lambda: create.own_passphrase(home)}
        ) as stream:
            create.unpack(stream, draft.path)
        if not all(path.exists() for path in (draft.database, draft.keys, draft.path / create.MANIFEST)):
            raise Damaged(source)
        with closing(sqlite3.connect(draft.database)) as db:
            if (found := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(found)
        return create.manifest_in(draft.path)
    except (tarfile.TarError, BadGzipFile, zlib.error, EOFError, ValidationError):
        raise Damaged(source) from None
    except sqlite3.DatabaseError as error:
        raise Refusal("The database in {path} cannot be used: {reason}", path=source, reason=error) from None


async def _prepare(home: Home, old: Path, source: Path, manifest: Manifest, t: Translator) -> tuple[Since, list[str]]:
    draft = draft_of(home)
    try:
        with closing(Database(draft, Settings())) as db:
            try:
                migrations.upgrade(db)
            except Refusal:
                raise Refusal("{path} was written by a newer Nodbot. Upgrade to open it.", path=source) from None
            same_keys = home.keys.exists() and home.keys.read_bytes() == draft.keys.read_bytes()
            later = reconcile.carry_over(draft.database, old, same_keys, now() - manifest.made)
            await audit.keep_head(db)
            await db.run(reconcile.settle, manifest.made, later)
            await erase.finish(db)
            await db.compact()
            _, faults = await db.run(lambda tx: audit.verify(draft, db.keys, audit.everything(tx), t))
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise Refusal(
            "The database in {path} cannot be used: {reason}", path=source, reason=create.reason(error)
        ) from None
    return later, faults


def _keep_other_config(home: Home) -> Path | None:
    """Save the backup's config beside the home's, if they differ.

    The home's config is the newer word on who may come in, with which secrets, and on where the database is.
    """
    with suppress(FileNotFoundError):
        if (theirs := draft_of(home).config.read_bytes()) != home.config.read_bytes():
            beside = home.path / "config.restored.toml"
            write_whole(beside, theirs)
            return beside
    return None
