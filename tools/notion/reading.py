"""Notion's pages, blocks and rows as Markdown."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING, Any

from core.texts import Refusal, clip
from models.types import Json
from tools.notion.workspaces import NotFound, ask, every, is_trashed

if TYPE_CHECKING:
    from notion_client import AsyncClient

LINES, NESTED, SECONDS = 2000, 100, 90  # for one reading; each block with children costs a request
_PREFIXES = {"bulleted_list_item": "- ", "numbered_list_item": "1. ", "toggle": "- ", "quote": "> ", "callout": "> "}
_PREFIXES |= {f"heading_{level}": "#" * level + " " for level in range(1, 5)}
_FRAMES = "column_list", "column", "synced_block", "table"  # they only hold other blocks


def id_in(text: str) -> str:
    """From an id or a link. A link's `v` names a view, and its `p` a page that is open in front of it."""
    path, _, query = text[:2000].lower().partition("#")[0].partition("?")
    peeked = re.search(r"(?:^|&)p=([^&]+)", query)
    found = re.findall(r"[\da-f]{32}(?![\da-f])", (peeked[1] if peeked else path).replace("-", ""), re.ASCII)
    if not found:
        raise Refusal("That is no Notion id or link. Find the page with search_notion.")
    return str(found[-1])


async def find(client: "AsyncClient", text: str) -> Json:
    """A page, a data source or a database, for an id does not say which it is."""
    wanted = id_in(text)
    for endpoint in client.pages, client.data_sources:
        with suppress(NotFound):
            return _living(await ask(endpoint.retrieve(wanted)))
    return _living(await ask(client.databases.retrieve(wanted)))


def _living(item: Json) -> Json:
    if is_trashed(item):
        raise Refusal("That page is archived or in Notion's trash. Restore it there first.")
    return item


def title(item: Json) -> str:
    if item["object"] != "page":
        return clip(_plain(item.get("title", [])), 200)
    named = (each["title"] for each in item.get("properties", {}).values() if each.get("type") == "title")
    return clip(_plain(next(named, [])), 200)


def heading(item: Json) -> str:
    return f"{title(item) or '—'} (id: {item['id'].replace('-', '')})"


def properties(page: Json) -> list[str]:
    values = {name: _value(each) for name, each in page.get("properties", {}).items() if each.get("type") != "title"}
    return [f"{name}: {value}" for name, value in values.items() if value]


@dataclass
class Reading:
    client: "AsyncClient"
    lines: list[str] = field(default_factory=list)
    cut: bool = False
    _nested: int = 0
    _began: float = field(default_factory=monotonic)

    async def add(self, item: Json) -> None:
        if item["object"] == "database":
            for source in item.get("data_sources", []):
                await self.add(await ask(self.client.data_sources.retrieve(source["id"])))
            return
        self.lines += [f"# {heading(item)}", *filter(None, [item.get("url")])]
        if item["object"] == "page":
            self.lines += [*properties(item), ""]
            await self._blocks(item["id"], "")
            return
        newest = [{"timestamp": "last_edited_time", "direction": "descending"}]
        async for row in every(self.client.data_sources.query, data_source_id=item["id"], sorts=newest):
            if not self._has_room():
                return
            self.lines.append(" | ".join([f"- {heading(row)}", *(properties(row) if row["object"] == "page" else ())]))

    async def _blocks(self, parent: str, indent: str) -> None:
        async for block in every(self.client.blocks.children.list, block_id=parent):
            if not self._has_room():
                return
            kind = block.get("type", "unsupported")
            self.lines += [indent + line for line in _line(kind, block).splitlines()]
            if block.get("has_children") and kind not in ("child_page", "child_database"):
                await self._children(block["id"], indent if kind in _FRAMES else indent + "  ")

    async def _children(self, parent: str, indent: str) -> None:
        self._nested += 1
        if self._nested <= NESTED:
            with suppress(NotFound):  # a synced block's source may not be shared
                return await self._blocks(parent, indent)
        self.cut = True
        return self.lines.append(f"{indent}…")

    def _has_room(self) -> bool:
        has_room = len(self.lines) < LINES and monotonic() - self._began < SECONDS
        self.cut |= not has_room
        return has_room


def _line(kind: str, block: Json) -> str:
    body = block.get(kind) or {}
    text = _linked(body.get("rich_text", []))
    match kind:
        case "to_do":
            return f"- [{'x' if body.get('checked') else ' '}] {text}"
        case "code":
            return f"```{body.get('language', '')}\n{text}\n```"
        case "divider":
            return "---"
        case "equation":
            return f"$${body['expression']}$$"
        case "table_row":
            return f"| {' | '.join(map(_linked, body['cells']))} |"
        case "child_page" | "child_database":
            return f"[{kind.removeprefix('child_')}: {body['title']} (id: {block['id'].replace('-', '')})]"
        case "link_to_page":
            return f"[page (id: {body[body['type']]})]"
    if "rich_text" in body or kind in _FRAMES:
        return _PREFIXES.get(kind, "") + text
    # The address of a file that Notion hosts is a signed key to it, so that stays out.
    about = body.get("name"), _plain(body.get("caption", [])), body.get("url") or body.get("external", {}).get("url")
    return f"[{' '.join(filter(None, (kind, *about)))}]"


def _plain(runs: list[Json]) -> str:
    return "".join(run.get("plain_text", "") for run in runs)


def _linked(runs: list[Json]) -> str:
    def spelt(run: Json) -> str:
        text, link = run.get("plain_text", ""), run.get("href")
        text = f"~~{text}~~" if run.get("annotations", {}).get("strikethrough") else text
        return f"[{text}]({link})" if link and link != text else text

    return "".join(map(spelt, runs))


def _value(value: Any) -> str:
    """A property of any type. Each holds its value under its type's name, and so may the value."""
    match value:
        case None:
            return ""
        case bool():
            return "☑" if value else "☐"
        case [{"plain_text": _}, *_]:
            return _plain(value)
        case list():
            return ", ".join(filter(None, map(_value, value)))
        case {"name": str(name)}:
            return name
        case {"type": kind} if kind in value:
            return _value(value[kind]) + ", …" * bool(value.get("has_more"))
        case {"start": start}:
            return " → ".join(filter(None, (start, value.get("end"))))
        case {"prefix": prefix, "number": number}:
            return f"{prefix}-{number}" if prefix else _value(number)
        case dict():
            return str(value.get("id") or value.get("state") or "")
    return str(value)
