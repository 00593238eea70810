"""The settings of scheduled backups."""

from typing import Annotated

from pydantic import Field

from core.settings.kinds import FullPath, Section, checked
from core.texts import Refusal

SHORTEST = 8


def long_enough(passphrase: str) -> str:
    if len(passphrase) < SHORTEST:
        raise Refusal("A passphrase needs at least {least} characters.", least=SHORTEST)
    return passphrase


class BackupSettings(Section):
    folder: FullPath = Field(description="Where scheduled backups go, best on another disk.")
    passphrase: Annotated[str, checked(long_enough)] = Field(
        repr=False, description="That encrypts them. Keep a copy away from this machine."
    )
    every_hours: int = Field(default=24, ge=1, le=8760, description="Time between two backups.")
    keep: int = Field(default=7, ge=1, description="How many of the newest are kept.")
