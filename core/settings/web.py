"""The settings of the web app."""

from pydantic import Field

from core.settings.kinds import Proxy, Section


class WebSettings(Section):
    allow: list[str] = Field(default=[], description="Private hosts or networks that tools may reach.")
    proxy: Proxy | None = Field(default=None, repr=False, description="An HTTP or SOCKS5 proxy for all tools.")
