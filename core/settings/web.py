"""The settings of the web app."""

from pydantic import Field

from core.settings.kinds import Section


class WebSettings(Section):
    allow: list[str] = Field(default=[], description="Private hosts or networks that tools may reach.")
