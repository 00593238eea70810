"""The words and files of an incoming rich message. Its tree is read by field, so new kinds of node keep their text."""

from collections.abc import Container, Iterator
from typing import Any

LINES = ("summary", "text", "expression", "alternative_text", "button", "blocks", "items", "buttons", "cells")
FOOTERS = ("location", "caption", "credit")


def flatten(node: Any) -> str:
    if isinstance(node, list):
        return "".join(map(flatten, node))
    if not isinstance(node, dict):
        return node if isinstance(node, str) else ""
    if "latitude" in node:
        return f"latitude {node['latitude']}, longitude {node['longitude']}"
    text = "\n".join(filter(None, (_field(key, node[key]) for key in LINES + FOOTERS if key in node)))
    if node.get("has_checkbox"):
        text = f"[{'x' if node.get('is_checked') else ' '}] {text}"
    if label := node.get("label"):
        text = f"{label} {text}"
    return f"{text} ({node['url']})" if node.get("url", text) != text else text


def files(node: Any, kinds: Container[str]) -> Iterator[tuple[str, Any]]:
    """Each file in the tree, with the name of the field that holds it."""
    if isinstance(node, list):
        for child in node:
            yield from files(child, kinds)
    elif isinstance(node, dict):
        for key, child in node.items():
            yield from [(key, child)] if key in kinds else files(child, kinds)


def _field(key: str, value: Any) -> str:
    if key == "cells":
        return "\n".join(" | ".join(map(flatten, row)) for row in value)
    if key in ("blocks", "items", "buttons"):
        return "\n".join(filter(None, map(flatten, value)))
    return flatten(value)
