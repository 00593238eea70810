"""The limits on spending."""

from pydantic import Field

from core.settings.kinds import Section


class Budget(Section):
    tokens_per_day: int | None = Field(default=None, ge=0, description="For each person, on cloud models. Else no cap.")
