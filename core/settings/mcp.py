"""The settings of an MCP server."""

import re
from collections.abc import Iterator
from typing import Annotated, Self
from urllib.parse import unquote

from pydantic import Field, model_validator

from core.settings.kinds import Endpoint, Secret, Section, checked
from core.texts import Refusal


class McpSettings(Section):
    command: str | None = Field(default=None, description="The program of a server that Nodbot starts, such as `uvx`.")
    args: list[str] = Field(default=[], repr=False, description="The program's arguments.")
    env: dict[str, Annotated[str, checked(str)]] = Field(
        default={}, repr=False, description="The program's environment variables. Its keys go here."
    )
    url: Endpoint | None = Field(default=None, repr=False, description="The address of a streamable HTTP server.")
    headers: dict[str, Secret] = Field(default={}, repr=False, description="Sent to it, such as `Authorization`.")
    seconds: float = Field(default=60, gt=0, le=1200, description="Time for one call.")

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError(Refusal("give either command or url"))
        if (self.args or self.env) if self.url else self.headers:
            raise ValueError(Refusal("args and env go with command, and headers with url"))
        if not all(re.fullmatch(r"[\w.-]+", name, re.ASCII) for name in (*self.env, *self.headers)):
            raise ValueError(Refusal("a name in env or headers holds only plain letters, digits and dashes"))
        return self

    def secrets(self) -> Iterator[str]:
        """A server may repeat a part of a value: the token without its "Bearer", or the password of an address."""
        for name, value in *self.env.items(), *self.headers.items():
            # Blanking a mode such as "production", or a folder, would garble the server's answers.
            is_plain = re.fullmatch(r"[A-Za-z]{1,11}|(~|\.|[A-Z]:)?([/\\][\w .-]{1,20})+[/\\]?", value)
            if not is_plain or re.search("key|token|secret|pass|pwd|auth|cred|cookie", name, re.IGNORECASE):
                yield from (value, *re.findall(r"(?:(?i:bearer|basic|token) |\w=)([^\s;\"']{6,})", value))
        for text in self.url or "", *self.args, *self.env.values():
            for address in re.findall(r"\w://\S+", text):
                parts = re.findall(r"//[^/:]*:([^/]+)@|[?&][^=&]+=([^&#]+)|/([\w%~+=-]{16,})(?=[/?#]|$)", address)
                for part in map("".join, parts):
                    yield from (part, unquote(part))
