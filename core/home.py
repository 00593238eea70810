"""The folder that holds one installation, and writing to it so that a crash leaves whole files."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

RESERVE = 32 * 2**20  # bytes, for finishing what was accepted


@dataclass(frozen=True)
class Home:
    """The paths within one installation's folder."""

    path: Path

    @classmethod
    def find(cls) -> Self:
        """Return the home that NODBOT_HOME names, or else the user's usual one."""
        if named := os.environ.get("NODBOT_HOME"):
            return cls(Path(named).expanduser().resolve())
        from platformdirs import user_data_path

        return cls(user_data_path("nodbot", appauthor=False).resolve())

    @property
    def config(self) -> Path:
        """The file of settings."""
        return self.path / "config.toml"

    @property
    def database(self) -> Path:
        """The SQLite file."""
        return self.path / "nodbot.db"

    @property
    def keys(self) -> Path:
        """The file of this installation's secret keys."""
        return self.path / "keys.json"

    @property
    def people(self) -> Path:
        """The folder that holds a folder for each person."""
        return self.path / "people"

    @property
    def groups(self) -> Path:
        """The folder that holds a folder for each group."""
        return self.path / "groups"

    def has_room(self) -> bool:
        """Return whether the disk has room to finish what has been accepted."""
        return shutil.disk_usage(self.path).free >= RESERVE

    @property
    def audit_head(self) -> Path:
        """The file that names the audit log's last entry, by which a cut log is noticed."""
        return self.path / "audit-head.json"

    @property
    def copies(self) -> Path:
        """What was there before an upgrade, a restore or a move to PostgreSQL."""
        return self.path / "copies"

    @property
    def backing_up(self) -> Path:
        """The folder in which a backup is being made."""
        return self.path / "backing-up"

    @property
    def restoring(self) -> Path:
        """The folder in which a restore is being prepared."""
        return self.path / "restoring"

    def make_private(self) -> None:
        """Create the folder, and close it and its secrets to the machine's other users."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in self.path, self.config, self.keys, self.database:
            # A mounted or read-only file is its owner's business; `nodbot doctor` reports it.
            if path.exists() and path.stat().st_mode & 0o077 and os.access(path, os.W_OK):
                path.chmod(path.stat().st_mode & 0o700)


def write_whole(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace a file with these bytes, in one step."""
    with writing_whole(path, durable=durable) as file:
        file.write(data)


@contextmanager
def writing_whole(path: Path, *, durable: bool = True) -> Iterator[IO[bytes]]:
    """Replace a file in one step, when the block ends. Only this user can read it."""
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        if error.filename == str(partial):  # a name that nobody knows
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)
    if durable:
        sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows cannot open a folder for this."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
