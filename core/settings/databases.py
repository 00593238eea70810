"""The settings of a database that agents may query."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote, urlsplit

from pydantic import Field

from core.settings.kinds import Section, checked
from core.texts import Refusal

_DIALECTS = {"sqlite": "sqlite", "postgresql": "postgres", "postgres": "postgres", "mysql": "mysql", "mariadb": "mysql"}
# A password runs to the last @, since people paste one without escaping its signs.
_PASSWORD = re.compile(r"(?<=://)([^:/]*):(.*)@(?=[^@]*$)")


def _url(value: str) -> str:
    scheme, _, rest = _PASSWORD.sub(r"\1@", value, count=1).partition("://")
    if scheme == "sqlite":
        valid = rest.startswith("/") and rest.strip("/") != ""
    else:
        try:
            parts = urlsplit(f"//{rest}")
            valid = scheme in _DIALECTS and parts.port != 0 and parts.path.strip("/") != ""
            valid = valid and not re.search(r"\s|password=", rest) and not (parts.query and scheme[0] == "m")
        except ValueError:
            valid = False
    if not valid:
        raise Refusal("write it as sqlite:///PATH, or as postgresql:// or mysql:// and USER:PASSWORD@HOST/DATABASE")
    return value


def _server(value: str) -> str:
    with suppress(Refusal):
        if value.startswith(("postgresql://", "postgres://")):
            return _url(value)
    raise Refusal("write it as postgresql://USER:PASSWORD@HOST/DATABASE, or leave it out to use SQLite")


Server = Annotated[str, checked(_server)]


class DatabaseSettings(Section):
    url: Annotated[str, checked(_url)] = Field(
        repr=False,
        description="`sqlite:///PATH`, or `postgresql://` or `mysql://` and `USER:PASSWORD@HOST:PORT/DATABASE`.",
    )

    @property
    def dialect(self) -> str:
        return _DIALECTS[self.url.partition(":")[0]]

    @property
    def address(self) -> str:
        """A file's path, or a server's URL less its password."""
        if self.dialect == "sqlite":
            written = self.url.removeprefix("sqlite://").lstrip("/")
            return str(Path(written if re.match(r"~|[A-Za-z]:", written) else f"/{written}").expanduser())
        return _PASSWORD.sub(r"\1@", self.url, count=1)

    @property
    def is_remote(self) -> bool:
        """Whether it may be on another machine."""
        parts = urlsplit(self.address)
        is_here = re.fullmatch(r"localhost|127(\.\d+){3}|::1|", parts.hostname or "")
        return self.dialect != "sqlite" and (not is_here or bool(re.search("host|service", parts.query)))

    @property
    def place(self) -> tuple[str, str | None, int, str]:
        """Which database of which server, whoever logs in."""
        parts = urlsplit(self.address)
        return self.dialect, parts.hostname, parts.port or 5432, parts.path.strip("/")

    @property
    def password(self) -> str:
        return unquote(found[2]) if (found := _PASSWORD.search(self.url)) else ""

    def secrets(self) -> Iterator[str]:
        yield from filter(None, (self.url, self.password))
