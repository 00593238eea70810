"""Reading config.toml, with errors that name the setting."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import ValidationError, create_model
from pydantic_core import ErrorDetails

from core.channel import Platform
from core.i18n import Refusal, Translator, translatable
from core.settings import ModelSettings, Section, Settings
from core.settings.types import account_matching
from core.text_files import decode

S = TypeVar("S", bound=Section)
Platforms = tuple[Platform[Any], ...]
_TABLE = translatable("this is a table: write [{table}] on a line of its own, with its settings below it")
_NUMBER = translatable("write a number with no quotes, like {name} = 2.5")
_EMPTY = translatable("this cannot be empty")
# By pydantic's type of error. None repeats text that was given, which may be a secret.
_ADVICE = {
    "missing": translatable("this setting is required"),
    "model_type": _TABLE,
    "dict_type": _TABLE,
    "list_type": translatable("write a list in square brackets, like {name} = [{example}]"),
    "string_type": translatable("write it in quotes, like {example}"),
    "bool_type": translatable("write true or false with no quotes, like {name} = true"),
    "int_type": translatable("write a whole number with no quotes, like {name} = {number}"),
    "float_type": _NUMBER,
    "finite_number": _NUMBER,
    "literal_error": translatable("write one of {choices}"),
    "greater_than": translatable("write a number above {gt:g}"),
    "greater_than_equal": translatable("write a number of at least {ge}"),
    "less_than": translatable("write a number below {lt:g}"),
    "less_than_equal": translatable("write a number of at most {le}"),
    "string_too_short": _EMPTY,
    "too_short": _EMPTY,
}
# By how tomllib's error begins.
_TOML_CAUSES = {
    "Cannot|Duplicate": translatable("a setting or a table is given a second time"),
    "Invalid (value|date)": translatable("the value is missing, or is text that lacks its quotes"),
    r"Unterminated|(Found invalid|Illegal) character '\\n'|Expected \"'": translatable("a closing quote is missing"),
    "Unescaped|Invalid hex|Escaped": translatable("a backslash must be doubled, or the text put in single quotes"),
    "Unclosed|Expected ']": translatable("a closing bracket or a comma is missing"),
    "Expected newline": translatable("more follows the value, which may lack its quotes"),
}
_EXAMPLES = {"owner": "telegram:1001", "members": "telegram:1001", "timezone": "Asia/Shanghai"}


@cache
def schema(platforms: Platforms) -> type[Settings]:
    """Return `Settings` with a table for each platform. The owner and the members must have accounts on one of them."""
    pattern = "|".join(f"{platform.name}:(?:{platform.account_pattern})" for platform in platforms)
    account: Any = Annotated[str, account_matching(pattern)]
    fields: dict[str, Any] = {platform.name: (platform.settings | None, None) for platform in platforms}
    fields["owner"] = (account | None, Settings.model_fields["owner"])
    fields["members"] = (list[account], Settings.model_fields["members"])
    return create_model("Settings", __base__=Settings, **fields)


def load(path: Path, t: Translator, platforms: Platforms = (), *, only: str | None = None) -> Settings:
    """Read and check a config file. Raises Refusal, which names each wrong setting.

    `only` is for a command that needs one setting, and may lack the variables that the others name.
    """
    try:
        data = path.read_bytes()
        charset = "ascii" if data.isascii() else None  # which spares most starts chardet's 35 MB of models
        text = decode(data, path.name, charset).text
        return parse({name: value for name, value in tomllib.loads(text).items() if only in (None, name)}, t, platforms)
    except FileNotFoundError:
        raise Refusal("There is no {path} yet. Run `nodbot` to set it up.", path=path) from None
    except OSError as error:
        raise Refusal("{path} cannot be read: {reason}", path=path, reason=error.strerror) from None
    except tomllib.TOMLDecodeError as error:
        hint = _hint(text, str(error), t)
        raise Refusal(
            "{path} is not valid TOML: {reason}.{hint}", path=path, reason=_fault(text, str(error), t), hint=hint
        ) from None


def parse(values: dict[str, Any], t: Translator, platforms: Platforms = ()) -> Settings:
    """Check the values of a whole config. Raises Refusal, which names each wrong setting."""
    return parse_table(schema(platforms), values, t)


def parse_table(section: type[S], values: dict[str, Any], t: Translator, name: str = "") -> S:
    """Check the values of one table. `name` is what the table is called in the Refusal."""
    try:
        return section.model_validate(values)
    except ValidationError as error:
        lines = []
        for fault in error.errors():
            if name:
                fault["loc"] = (name, *fault["loc"])
            setting = ".".join(map(str, fault["loc"]))
            lines.append(f"  {setting}: {_explain(fault, t)}")
        raise Refusal("config.toml has wrong settings:\n{faults}", faults="\n".join(lines)) from None


def _explain(fault: ErrorDetails, t: Translator) -> str:
    if fault["type"] == "extra_forbidden":
        name = str(fault["loc"][-1])
        known = set(_names())
        if name in known:
            return t("this setting belongs in another table, or above the first one")
        from difflib import get_close_matches

        near = get_close_matches(name, known, n=1)
        return t("no such setting; did you mean {name}?", name=near[0]) if near else t("no such setting")
    match fault.get("ctx", {}).get("error"):
        case ValueError(args=(Refusal() as refusal,)):
            return refusal.told(t)
    return _advise(fault, t)


def _advise(fault: ErrorDetails, t: Translator) -> str:
    path, facts = [part for part in fault["loc"] if isinstance(part, str)] or [""], fault.get("ctx", {})
    if fault["type"] == "string_too_short" and facts["min_length"] > 1:
        return t("write at least {least} characters", least=facts["min_length"])
    # Each model has a table of its own, whose name is easily left out.
    is_unnamed = path[0] == "models" and (len(path) == 1 or path[1] in ModelSettings.model_fields)
    return t(
        _ADVICE.get(fault["type"], translatable("this setting cannot have that value")),
        name=path[-1],
        number=fault["input"] if re.fullmatch(r"\d{1,6}", str(fault["input"])) else 10,
        table="models.main" if is_unnamed else ".".join(path),
        example=f'"{_EXAMPLES.get(path[-1], "…")}"',
        choices=", ".join(f'"{choice}"' for choice in re.findall("'(.*?)'", facts.get("expected", ""))),
        **facts,
    )


def _fault(text: str, error: str, t: Translator) -> str:
    """Return the line and the cause of one of tomllib's errors, which are in English and in its own terms."""
    place = re.search(r"at line (\d+)", error)
    line = place[1] if place else len(text.splitlines())
    causes = (cause for words, cause in _TOML_CAUSES.items() if re.match(words, error))
    cause = next(causes, translatable("it must be name = value, a [table] or a # comment"))
    return t("in line {line}, {cause}", line=line, cause=t.known(cause))


def _hint(text: str, error: str, t: Translator) -> str:
    """Name what a web page or an input method put on the faulty line, and the eye does not catch."""
    place = re.search(r"at line (\d+), column (\d+)", error)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    found = line[int(place[2]) - 1 :][:1] if place else ""
    if found in ("\xa0", "\u2007", "\u202f"):
        return t(" There is a non-breaking space there. Type an ordinary space in its place.")
    if found and unicodedata.category(found) in ("Zs", "Cf") and found != " ":
        return t(" There is an invisible character there ({code}). Delete it.", code=f"U+{ord(found):04X}")
    if set("“”‘’") & set(line or text):
        return t(' Use straight quotes (") in place of curly ones.')
    if "\uff01" <= found <= "\uff5e":
        return t(
            " Type {plain} in place of the full-width {wide}.", plain=unicodedata.normalize("NFKC", found), wide=found
        )
    return ""


def _names(section: type[Section] = Section) -> Iterator[str]:
    """Yield the name of every setting, in any table."""
    yield from section.model_fields
    for derived in section.__subclasses__():
        yield from _names(derived)
