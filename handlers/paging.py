"""Boards that are longer than a screen."""

from collections.abc import Sequence
from typing import TypeVar

from core.messages import Button, button
from core.texts import Translator

T = TypeVar("T")
PAGE = 10


def paged(
    items: Sequence[T], page: int, verb: str, t: Translator, detail: str = ""
) -> tuple[list[tuple[int, T]], list[Button]]:
    """One page of numbered items, and the buttons that turn it."""
    page = min(page, max(len(items) - 1, 0) // PAGE)
    shown = list(enumerate(items, 1))[page * PAGE : (page + 1) * PAGE]
    return shown, turners(page, len(items) > (page + 1) * PAGE, verb, t, detail)


def in_rows(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    return [list(buttons[start : start + width]) for start in range(0, len(buttons), width)]


def turners(page: int, more: bool, verb: str, t: Translator, detail: str = "") -> list[Button]:
    back = [button(t("◀ Back"), verb, page - 1, detail)] if page else []
    return back + ([button(t("More ▶"), verb, page + 1, detail)] if more else [])
