"""The settings of a database that agents may query."""

from pydantic import Field

from core.settings.kinds import Section


class DatabaseSettings(Section):
    url: str = Field(min_length=1, repr=False, description="Its address.")
