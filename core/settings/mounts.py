"""The settings of a mounted folder."""

from pydantic import Field

from core.settings.kinds import FullPath, Section


class MountSettings(Section):
    path: FullPath = Field(
        description="A folder of this machine, which is only ever read. In a chat it is mounts/NAME/."
    )
