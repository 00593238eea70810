"""The text of a PowerPoint file: each slide's title, then its shapes from the top down, then its notes."""

import io
from collections.abc import Iterator
from typing import Any

from pptx import Presentation
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture

from tools.documents.formats import cells
from tools.documents.formats.pages import Kind, Page, Reading, Spans, gathered, is_among, row


def read(data: bytes, name: str, spans: Spans) -> Reading:
    slides = Presentation(io.BytesIO(data)).slides
    pages = (Page(number, _text(slide)) for number, slide in enumerate(slides, 1) if is_among(number, spans))
    return gathered(Kind.SLIDES, pages, len(slides))


def _text(slide: Any) -> str:
    title = slide.shapes.title
    lines = [f"# {title.text}"] if title is not None and title.text else []
    lines += _lines([shape for shape in slide.shapes if shape != title])
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) and notes.text.strip():
        lines.append(f"[notes] {notes.text}")
    return "\n".join(lines).replace("\v", "\n")


def _lines(shapes: Any) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _lines(shape.shapes)
        elif isinstance(shape, Picture):
            yield "[picture]"
        elif shape.has_text_frame:
            yield from ("  " * each.level + each.text for each in shape.text_frame.paragraphs if each.text.strip())
        elif getattr(shape, "has_table", False):
            yield from (row(cell.text for cell in each.cells) for each in shape.table.rows)
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart)


def _chart(chart: Any) -> list[str]:
    lines = []
    try:
        for plot in chart.plots:
            lines.append(row(["[chart]", *plot.categories]))
            lines += [row([series.name, *map(cells.shown, series.values)]) for series in plot.series]
    except (ValueError, NotImplementedError):  # a kind of chart that the library does not know
        return ["[chart]"]
    return lines
