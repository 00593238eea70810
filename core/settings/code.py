"""The settings of the sandbox."""

from pydantic import Field

from core.settings.kinds import Section

MOST_SECONDS = 600


class CodeSettings(Section):
    seconds: float = Field(default=60, gt=0, le=MOST_SECONDS, description="Time for one run of code.")
    memory_mb: int = Field(default=1024, ge=128, description="Memory for all the processes of one run.")
    disk_mb: int = Field(default=256, ge=2, description="Room for one run. Half is for copies of the person's files.")
