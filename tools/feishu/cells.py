"""A Bitable's cells as text, and text as cells. A value that its field could misread is refused."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Any
from zoneinfo import ZoneInfo

from core.texts import Quoted, Refusal, clip
from models.types import Json

Value = str | float | bool | list[str] | None
_TICKS = dict.fromkeys(("true", "yes", "1", "是"), True) | dict.fromkeys(("false", "no", "0", "否"), False)


class Kind(IntEnum):
    """Those that can be written."""

    TEXT = 1
    NUMBER = 2
    CHOICE = 3
    CHOICES = 4
    DATE = 5
    CHECKBOX = 7
    PHONE = 13
    LINK = 15


_DATES = Kind.DATE, 1001, 1002  # and the times of creation and of the last change


@dataclass(frozen=True)
class Column:
    name: str
    kind: int
    kind_name: str
    options: tuple[str, ...]

    @classmethod
    def of(cls, field: Json) -> "Column":
        options = (field.get("property") or {}).get("options") or []
        return cls(
            field["field_name"], field["type"], field.get("ui_type", ""), tuple(each["name"] for each in options)
        )

    def __str__(self) -> str:
        return f"{self.name} ({self.kind_name}{': ' * bool(self.options)}{clip(' / '.join(self.options), 300)})"

    def shown(self, cell: Any, zone: ZoneInfo) -> str:
        return _text(cell, self.kind, zone)

    def cell(self, value: Value, zone: ZoneInfo) -> Any:
        if self.kind not in list(Kind):
            raise Refusal("The field {field} cannot be written from here.", field=Quoted(self))
        if value is None or value == "":
            return None
        with suppress(ValueError, KeyError, OverflowError):
            return self._read(value, zone)
        raise Refusal(
            "“{value}” does not fit the field {field}. Write numbers plainly, and dates as 2027-01-31 09:00.",
            value=clip(str(value), 60),
            field=Quoted(self),
        )

    def _read(self, value: Value, zone: ZoneInfo) -> Any:
        words = _text(value, Kind.TEXT, zone)
        # Feishu would add an unknown option to the field, for everyone.
        options = {option.casefold(): option for option in self.options}
        match self.kind:
            case Kind.NUMBER:
                grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", words.strip())
                if not math.isfinite(number := float(words.replace(",", "") if grouped else words)):
                    raise ValueError(words)
                return number
            case Kind.CHOICE:
                return options[words.strip().casefold()]
            case Kind.CHOICES:
                parts = value if isinstance(value, list) else re.split("[,，、]", words)
                return [options[each.strip().casefold()] for each in ([words] if words in self.options else parts)]
            case Kind.DATE:
                moment = datetime.fromisoformat(words.strip())
                return int(moment.replace(tzinfo=moment.tzinfo or zone).timestamp() * 1000)
            case Kind.CHECKBOX:
                return _TICKS[words.strip().casefold()]
            case Kind.LINK:
                return {"text": words, "link": words}
        return words


def _text(cell: Any, kind: int, zone: ZoneInfo) -> str:
    match cell:
        case None:
            return ""
        case bool():
            return str(cell).lower()
        case int() | float() if kind in _DATES:
            return f"{datetime.fromtimestamp(cell / 1000, zone):%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        case float():
            return str(cell).removesuffix(".0")
        case {"type": int(inner), "value": value}:  # a formula or a lookup
            return _text(value, inner, zone)
        case {"link": link, "text": text} if link != text:
            return f"{text} ({link})"
        case dict():
            known = (cell[name] for name in ("text", "name", "full_address", "link_record_ids") if name in cell)
            return _text(next(known, None), Kind.TEXT, zone)
        case list():
            are_runs = all(isinstance(each, dict) and "text" in each for each in cell)
            return ("" if are_runs else ", ").join(_text(each, kind, zone) for each in cell)
    return str(cell)
