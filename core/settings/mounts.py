"""The settings of a mounted folder."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import Field

from core.settings.kinds import Section, checked
from core.texts import Refusal


def _full_path(value: str) -> str:
    path = os.path.expanduser(value)  # noqa: PTH111 (pathlib raises for an unknown user)
    if "\0" in path or not Path(path).is_absolute():
        raise Refusal('write a folder\'s full path, like "/srv/papers" or "~/Documents"')
    return path


class MountSettings(Section):
    path: Annotated[str, checked(_full_path)] = Field(
        description="A folder of this machine, which is only ever read. In a chat it is mounts/NAME/."
    )
