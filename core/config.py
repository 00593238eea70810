"""Reading config.toml, with errors that name the setting."""

import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from core.decoding import decode
from core.settings import Section, Settings
from core.texts import Refusal, Translator


def load(path: Path, t: Translator) -> Settings:
    try:
        text = decode(path.read_bytes(), path.name).text
        return parse(tomllib.loads(text), t)
    except FileNotFoundError:
        raise Refusal("There is no {path} yet. Run `nodbot` to set it up.", path=path) from None
    except OSError as error:
        raise Refusal("{path} cannot be read: {reason}", path=path, reason=error.strerror) from None
    except tomllib.TOMLDecodeError as error:
        hint = t(' Use straight quotes (") in place of curly ones.') if {"“", "”"} & set(text) else ""
        raise Refusal("{path} is not valid TOML: {reason}.{hint}", path=path, reason=error, hint=hint) from None


def parse(values: dict[str, Any], t: Translator) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        faults = "\n".join(f"  {'.'.join(map(str, fault['loc']))}: {_explain(fault, t)}" for fault in error.errors())
        raise Refusal("config.toml has wrong settings:\n{faults}", faults=faults) from None


def _explain(fault: ErrorDetails, t: Translator) -> str:
    if fault["type"] == "extra_forbidden":
        name = str(fault["loc"][-1])
        near = get_close_matches(name, set(_names()), n=1)
        if near == [name]:
            return t("this setting belongs in another table, or above the first one")
        return t("no such setting; did you mean {name}?", name=near[0]) if near else t("no such setting")
    if fault["type"] == "missing":
        return t("this setting is required")
    match fault.get("ctx", {}).get("error"):
        case ValueError(args=(Refusal() as refusal,)):
            return refusal.told(t)
    return fault["msg"]


def _names() -> Iterator[str]:
    for section in Section.__subclasses__():
        yield from section.model_fields
