"""Markdown as Notion's blocks, in requests that keep within its limits."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from core.texts import Refusal
from models.types import Json

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

LONGEST, MOST_BLOCKS = 100_000, 2000  # ours, for one call
TEXT, ITEMS, BLOCKS, BYTES = 2000, 100, 1000, 450_000  # Notion's: a text, an array, and a request
_STYLES = {"strong": "bold", "em": "italic", "s": "strikethrough", "code_inline": "code"}
_LANGUAGES = "bash c c++ css go html java javascript json markdown python rust shell sql typescript xml yaml"


def requests_for(markdown: str) -> list[list[Json]]:
    """The children of each request."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    too_long = Refusal(
        "I write up to {length} characters and {count} blocks at a time.", length=f"{LONGEST:,}", count=MOST_BLOCKS
    )
    if len(markdown) > LONGEST:
        raise too_long
    # A definition of a link would be on the card and not on the page.
    parser = MarkdownIt("js-default", {"html": False}).disable("reference")
    blocks = list(_blocks(SyntaxTreeNode(parser.parse(markdown)).children, nested=False))
    if _count(blocks) > MOST_BLOCKS:
        raise too_long
    return list(_batches(blocks))


def texts(text: str, styles: Sequence[str] = (), link: str = "") -> list[Json]:
    """Notion counts in UTF-16, where a character may take two."""
    size = TEXT if max(text, default="") <= "\uffff" else TEXT // 2
    return [
        {
            "text": {"content": text[start : start + size]} | ({"link": {"url": link}} if link else {}),
            **({"annotations": dict.fromkeys(styles, True)} if styles else {}),
        }
        for start in range(0, len(text), size)
    ]


def _blocks(nodes: Sequence["Node"], nested: bool) -> Iterator[Json]:
    for node in nodes:
        match node.type:
            case "heading":
                yield from _text_blocks(f"heading_{min(int(node.tag[1]), 3)}", _runs(node))
            case "bullet_list" | "ordered_list":
                kind = "bulleted_list_item" if node.type == "bullet_list" else "numbered_list_item"
                for item in node.children:
                    yield from _holder(kind, item.children, nested)
            case "blockquote":
                yield from _holder("quote", node.children, nested)
            case "fence" | "code_block":
                language = node.info.strip() if node.info.strip() in _LANGUAGES.split() else "plain text"
                yield from _text_blocks("code", texts(node.content.removesuffix("\n")), language=language)
            case "hr":
                yield {"divider": {}}
            case "table":
                yield from _tables(node)
            case _:
                yield from _text_blocks("paragraph", _runs(node))


def _holder(kind: str, nodes: Sequence["Node"], nested: bool) -> Iterator[Json]:
    """A request takes two levels of blocks. What would lie deeper, or not fit, follows its parent."""
    has_text = bool(nodes) and nodes[0].type == "paragraph"
    runs, fields = _runs(nodes[0]) if has_text else [], {}
    if kind == "bulleted_list_item" and runs and (box := re.match(r"\[([ xX])\] ", runs[0]["text"]["content"])):
        runs[0]["text"]["content"] = runs[0]["text"]["content"][4:]
        kind, fields = "to_do", {"checked": box[1] != " "}
    own, inside = _text_blocks(kind, runs, **fields), list(_blocks(nodes[has_text:], nested=True))
    if inside and not nested and _count(inside) == len(inside) <= ITEMS and _size([*own, *inside]) < BYTES:
        own[-1][kind]["children"], inside = inside, []
    yield from own + inside


def _tables(table: "Node") -> Iterator[Json]:
    head, *rows = [
        {"table_row": {"cells": [_runs(cell) for cell in row.children]}}
        for part in table.children
        for row in part.children
    ]
    width, cells = len(head["table_row"]["cells"]), (c for row in (head, *rows) for c in row["table_row"]["cells"])
    if width > ITEMS or any(len(cell) > ITEMS for cell in cells):
        raise Refusal("A table there is too wide, or a cell too elaborate, for Notion.")
    for some in list(_batches(rows, ITEMS - 1, BYTES - _size(head))) or [[]]:
        yield {"table": {"table_width": width, "has_column_header": True, "children": [head, *some]}}


def _text_blocks(kind: str, runs: list[Json], **fields: object) -> list[Json]:
    return [{kind: {"rich_text": some, **fields}} for some in list(_batches(runs)) or [[]]]


def _runs(node: "Node", styles: tuple[str, ...] = (), link: str = "") -> list[Json]:
    styles += (_STYLES[node.type],) if node.type in _STYLES else ()
    if node.type in ("link", "image"):  # an image becomes a link: Notion would fetch it, and so send data out
        url = str(node.attrs.get("href") or node.attrs.get("src") or "")
        fits = len(url) <= TEXT and bool(re.match(r"https?://[\w-]|mailto:.", url))
        label = [run for child in node.children for run in _runs(child, styles, url if fits else "")]
        return label if label and fits else label + texts(f" ({url})" if label else url, styles)
    if node.children:
        return [run for child in node.children for run in _runs(child, styles, link)]
    return texts("\n" if node.type.endswith("break") else node.token.content if node.token else "", styles, link)


def _batches(items: list[Json], most: int = ITEMS, room: int = BYTES) -> Iterator[list[Json]]:
    batch, size, count = list[Json](), 0, 0
    for item in items:
        more, blocks = _size(item), _count([item])
        if batch and (len(batch) == most or size + more > room or count + blocks > BLOCKS):
            yield batch
            batch, size, count = [], 0, 0
        batch.append(item)
        size, count = size + more, count + blocks
    if batch:
        yield batch


def _count(blocks: list[Json]) -> int:
    return sum(1 + _count(next(iter(block.values())).get("children", [])) for block in blocks)


def _size(value: object) -> int:
    return len(json.dumps(value))
