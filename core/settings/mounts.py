"""The settings of a mounted folder."""

from pydantic import Field

from core.settings.kinds import Section


class MountSettings(Section):
    path: str = Field(min_length=1, description="A folder of this machine, which is only ever read.")
