"""A sheet's cells as text."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, time, timedelta

from tools.documents.formats.pages import MOST_TEXT, row

WIDEST_GAP = 30  # empty cells in a row, past which the cells are given by their addresses


def shown(value: object, style: str = "") -> str:
    """With every digit that is stored, and the zeros or the percent sign that the cell's format adds."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case datetime():
            return str(value.date()) if value.time() == time() else value.isoformat(" ", "seconds")
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case int() | float() if "%" in re.sub(r'"[^"]*"|\\.', "", style):
            return f"{value * 100:.15g}%"
        case int() | float() if abs(value) < 1e21 and value == int(value):
            return str(int(value)).zfill(len(style) if re.fullmatch("0+", style) else 0)
        case float():
            return f"{value:.15g}"
    return str(value)


def table(rows: Iterable[Mapping[int, str]]) -> str:
    """Each row has its cells that are not empty, by their columns from 0."""
    lines, length = [], 0
    for number, cells in enumerate(rows, 1):
        if not cells:
            continue
        if max(cells) - len(cells) < WIDEST_GAP:
            lines.append(row(cells.get(column, "") for column in range(max(cells) + 1)))
        else:
            lines.append(row(f"{_letters(column)}{number}: {text}" for column, text in cells.items()))
        if (length := length + len(lines[-1])) > MOST_TEXT:
            break
    return "\n".join(lines)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
