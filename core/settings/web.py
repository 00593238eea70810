"""The settings of the web app."""

from typing import Literal, Self

from pydantic import Field, model_validator

from core.settings.kinds import Proxy, Secret, Section, Url
from core.texts import Refusal

Engine = Literal["duckduckgo", "bing", "baidu", "searxng", "brave", "tavily", "bocha"]
KEYED = "brave", "tavily", "bocha"


class WebSettings(Section):
    allow: list[str] = Field(default=[], description="Private hosts or networks that tools may reach.")
    proxy: Proxy | None = Field(default=None, repr=False, description="An HTTP or SOCKS5 proxy for all tools.")
    search: list[Engine] = Field(
        default=["duckduckgo", "bing"],
        description="Engines to try in turn: `duckduckgo`, `bing`, `baidu`, `searxng`, `brave`, `tavily`, `bocha`.",
    )
    search_key: Secret | None = Field(default=None, repr=False, description="The key for Brave, Tavily or Bocha.")
    searxng_url: Url | None = Field(default=None, description="Your SearXNG server.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        # A setting that did nothing would send searches to an engine that the owner meant to leave.
        if ("searxng" in self.search) != bool(self.searxng_url):
            raise ValueError(Refusal('searxng_url and search = ["searxng"] go together'))
        if sum(engine in self.search for engine in KEYED) != bool(self.search_key):
            raise ValueError(Refusal("search_key goes together with exactly one of brave, tavily and bocha in search"))
        return self
