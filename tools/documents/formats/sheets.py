"""The cells of an Excel workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from core.texts import Refusal
from tools.documents.formats import cells
from tools.documents.formats.pages import Kind, Page, Reading, Spans, gathered, is_among

MOST_ROWS, MOST_CELLS = 1_048_576, 20_000_000  # of a sheet, the empty ones between others too
_UNWORKED = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)(?!\s*<(?:\w+:)?v>[^<])")


def read(data: bytes, name: str, spans: Spans) -> Reading:
    warnings.simplefilter("ignore")  # of what would be lost in saving
    package = ZipFile(io.BytesIO(data))
    values = _sheets(data, results=True)
    # A formula that no program has worked out has no result. Only a second reading gives the formula.
    unworked = any(_UNWORKED.search(package.read(part)) for part in package.namelist() if "worksheets/" in part)
    formulas = _sheets(data, results=False) if unworked else [None] * len(values)
    pages = (
        Page(
            number, cells.table(_rows(sheet, twin, name)), sheet.title + " (hidden)" * (sheet.sheet_state != "visible")
        )
        for number, (sheet, twin) in enumerate(zip(values, formulas, strict=True), 1)
        if is_among(number, spans)
    )
    return gathered(Kind.SHEETS, pages, len(values))


def _sheets(data: bytes, results: bool) -> list[Any]:
    sheets: list[Any] = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # what a sheet says of its size may be far too much, or too little
    return sheets


def _rows(sheet: Any, twin: Any, name: str) -> Iterator[dict[int, str]]:
    seen, formulas = 0, twin.iter_rows(values_only=True) if twin else repeat(())
    for number, (found, written) in enumerate(zip(sheet.iter_rows(), formulas, strict=False), 1):
        if (seen := seen + len(found)) > MOST_CELLS or number > MOST_ROWS:
            raise Refusal(
                "A sheet of {name} spans over {limit} cells, which is the limit.", name=name, limit=MOST_CELLS
            )
        texts = {}
        for column, cell in enumerate(found):
            if cell.value is not None:
                texts[column] = cells.shown(cell.value, cell.number_format or "")
            elif written and written[column] and cell.data_type != "str":  # else its result is an empty text
                texts[column] = f"{getattr(written[column], 'text', written[column])} (not calculated)"
        yield texts
