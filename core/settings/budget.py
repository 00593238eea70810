"""The limits on spending."""

from pydantic import Field

from core.settings.kinds import Section


class Budget(Section):
    tokens_per_day: int | None = Field(default=None, ge=0, description="For each person, on cloud models. Else no cap.")
    dollars_per_day: float | None = Field(default=None, ge=0, allow_inf_nan=False, description="Likewise, in money.")
    warn_dollars: float = Field(
        default=0.05, ge=0, description="The payer is told when one task costs more. 0 is never."
    )
