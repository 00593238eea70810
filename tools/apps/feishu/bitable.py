"""A Bitable's tables, records and cells, to and from text. A value that its field could misread is refused."""

import csv
import io
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Any
from zoneinfo import ZoneInfo

from core.i18n import Quoted, Refusal, clip
from models.types import Json
from tools.apps.feishu import client, endpoints
from tools.apps.feishu.client import Api
from tools.apps.feishu.endpoints import CellValue

_TICKS = dict.fromkeys(("true", "yes", "1", "是"), True) | dict.fromkeys(("false", "no", "0", "否"), False)
RECORDS_AT_ONCE = 200


class FieldKind(IntEnum):
    """Those that can be written."""

    TEXT = 1
    NUMBER = 2
    CHOICE = 3
    CHOICES = 4
    DATE = 5
    CHECKBOX = 7
    PEOPLE = 11
    PHONE = 13
    LINK = 15


_DATES = FieldKind.DATE, 1001, 1002  # and the times of creation and of the last change


@dataclass(frozen=True)
class BitableColumn:
    name: str
    kind: int
    kind_name: str
    options: tuple[str, ...]
    takes_several: bool = True  # of people

    @classmethod
    def of(cls, field: Json) -> "BitableColumn":
        about = field.get("property") or {}
        return cls(
            name=field["field_name"],
            kind=field["type"],
            kind_name=field.get("ui_type", ""),
            options=tuple(each["name"] for each in about.get("options") or []),
            takes_several=about.get("multiple", True),
        )

    def __str__(self) -> str:
        return f"{self.name} ({self.kind_name}{': ' * bool(self.options)}{clip(' / '.join(self.options), 300)})"

    def shown(self, cell: Any, zone: ZoneInfo) -> str:
        return _text(cell, self.kind, zone)

    def cell(self, value: CellValue, zone: ZoneInfo) -> Any:
        if self.kind not in list(FieldKind):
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

    def _read(self, value: CellValue, zone: ZoneInfo) -> Any:
        words = _text(value, FieldKind.TEXT, zone)
        # Feishu would add an unknown option to the field, for everyone.
        options = {option.casefold(): option for option in self.options}
        match self.kind:
            case FieldKind.NUMBER:
                grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", words.strip())
                if not math.isfinite(number := float(words.replace(",", "") if grouped else words)):
                    raise ValueError(words)
                return number
            case FieldKind.CHOICE:
                return options[words.strip().casefold()]
            case FieldKind.CHOICES:
                parts = value if isinstance(value, list) else re.split("[,，、]", words)
                return [options[each.strip().casefold()] for each in ([words] if words in self.options else parts)]
            case FieldKind.DATE:
                moment = datetime.fromisoformat(words.strip())
                return int(moment.replace(tzinfo=moment.tzinfo or zone).timestamp() * 1000)
            case FieldKind.CHECKBOX:
                return _TICKS[words.strip().casefold()]
            case FieldKind.LINK:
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
            return _text(next(known, None), FieldKind.TEXT, zone)
        case list():
            are_runs = all(isinstance(each, dict) and "text" in each for each in cell)
            return ("" if are_runs else ", ").join(_text(each, kind, zone) for each in cell)
    return str(cell)


@dataclass(frozen=True)
class Bitable:
    api: Api
    base: str
    id: str
    name: str
    columns: list[BitableColumn]
    others: list[str]  # the names of the Bitable's other tables

    @classmethod
    async def at(cls, api: Api, link: str, name: str, *, or_first: bool = False) -> "Bitable":
        item = await client.follow_link(api, link, "bitable")
        tables = (await api.pages(endpoints.TABLES, item.token, most=300, page_size=100)).items
        wanted = (name.strip() or item.table).casefold()
        found = [each for each in tables if wanted in ("", each["name"].casefold(), each["table_id"].casefold())]
        if not found or (len(found) > 1 and not or_first):
            raise Refusal("Name one of the Bitable's tables. read_bitable with no table lists them.")
        table = found[0]
        fields = await api.pages(endpoints.FIELDS, item.token, table["table_id"], most=300, page_size=100)
        others = [each["name"] for each in tables if each is not table]
        return cls(api, item.token, table["table_id"], table["name"], list(map(BitableColumn.of, fields.items)), others)

    @property
    def link(self) -> str:
        return f"{client.link_to(self.api, 'base', self.base)}?table={self.id}"

    async def title(self) -> str:
        return f"{clip((await self.api.call(endpoints.BASE, self.base))['app']['name'], 60)} / {clip(self.name, 60)}"

    def column(self, name: str) -> BitableColumn:
        exact = [each for each in self.columns if each.name == name]
        if found := exact or [each for each in self.columns if each.name.casefold() == name.strip().casefold()]:
            return found[0]
        raise Refusal("The table has no field {name}. read_bitable lists its fields.", name=clip(name, 60))

    async def cells(self, values: Mapping[str, CellValue]) -> Json:
        """Return the cells for some values, each person with their name, which a card shows."""
        if not values:
            raise Refusal("Give at least one field.")
        return {self.column(name).name: await self._cell(self.column(name), value) for name, value in values.items()}

    async def _cell(self, column: BitableColumn, value: CellValue) -> Any:
        if column.kind != FieldKind.PEOPLE:
            return column.cell(value, self.api.ctx.person.tz)
        if not value:
            return None
        found = await self.api.ctx.colleagues(value if isinstance(value, list) else str(value))
        if found.unseen:
            raise Refusal("I cannot see all of those people. Name them.")
        if len(found.known) > 1 and not column.takes_several:
            raise Refusal("Name just one person: {names}", names=", ".join(each.name for each in found.known))
        for each in found.known:
            if "feishu" not in each.accounts:
                raise Refusal("I know no Feishu account of {name}'s.", name=each.name)
        return [{"id": each.accounts["feishu"], "name": each.name} for each in found.known]

    async def _written(self, values: Mapping[str, CellValue]) -> Json:
        """Return a request's body. Feishu takes a person by their id alone."""
        cells = await self.cells(values)
        for name, cell in cells.items():
            if cell and self.column(name).kind == FieldKind.PEOPLE:
                cells[name] = [{"id": each["id"]} for each in cell]
        return {"fields": cells}

    def shown(self, name: str, cells: Json) -> str:
        return self.column(name).shown(cells.get(name), self.api.ctx.person.tz)

    async def read(self, field: str, value: str, page: str) -> str:
        t = self.api.ctx.t
        body = await self._filter(field, value) if field else {}
        found = await self.api.pages(
            endpoints.RECORDS,
            self.base,
            self.id,
            most=RECORDS_AT_ONCE,
            body=body,
            page_size=RECORDS_AT_ONCE,
            page_token=page,
        )
        names, rows = [column.name for column in self.columns], io.StringIO()
        writer = csv.writer(rows, lineterminator="\n")
        writer.writerow(["record", *names])
        writer.writerows([each["record_id"], *(self.shown(n, each["fields"]) for n in names)] for each in found.items)
        lines = [t("Table {name}. Fields: {fields}", name=self.name, fields=", ".join(map(str, self.columns)))]
        if self.others:
            lines.append(t("Other tables: {names}", names=", ".join(self.others)))
        if found.rest:  # before the rows, since a long result is read from its start
            lines.append(t("These are not all the records. For the next ones, give page={page}", page=found.rest))
        return "\n".join([*lines, rows.getvalue()])

    async def _filter(self, field: str, value: str) -> Json:
        column, operator = self.column(field), "is"
        if not value:
            operator, values = "isEmpty", []
        elif column.kind == FieldKind.DATE:
            values = ["ExactDate", str(column.cell(value, self.api.ctx.person.tz))]
        elif column.kind in (FieldKind.NUMBER, FieldKind.CHOICE, FieldKind.CHECKBOX):
            values = [self.shown(column.name, await self.cells({field: value}))]
        elif column.kind == FieldKind.PEOPLE:
            operator = "contains"
            values = [each["id"] for each in await self._cell(column, value)]
        else:
            operator, values = "contains", [value]
        condition = {"field_name": column.name, "operator": operator, "value": values}
        return {"filter": {"conjunction": "and", "conditions": [condition]}}

    async def record(self, record: str) -> Json:
        found = await self.api.call(endpoints.RECORD, self.base, self.id, body={"record_ids": [record]})
        if not found.get("records"):
            raise Refusal("The table has no record {record} that you can see.", record=clip(record, 40))
        cells: Json = found["records"][0]["fields"]
        return cells

    async def add(self, values: Mapping[str, CellValue]) -> str:
        body = await self._written(values)
        made = await self.api.call(endpoints.NEW_RECORD, self.base, self.id, body=body, client_token=self.api.key())
        return str(made.get("record", {}).get("record_id", ""))

    async def update(self, record: str, values: Mapping[str, CellValue]) -> None:
        await self.api.call(endpoints.SET_RECORD, self.base, self.id, record, body=await self._written(values))
