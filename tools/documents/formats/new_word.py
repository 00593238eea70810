"""A Word file from Markdown."""

import io
from typing import Any

from docx import Document
from docx.oxml.ns import qn
from docx.shared import Mm

from tools.documents.formats import blocks
from tools.documents.formats.blocks import Block

CHINESE_FONT = "Microsoft YaHei"


def make(markdown: str) -> bytes:
    document: Any = Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.sections[0].page_width, document.sections[0].page_height = Mm(210), Mm(297)
    # The template would draw Chinese in a Japanese font.
    for name in "Normal", *(f"Heading {level}" for level in range(1, 7)):
        fonts = document.styles[name].element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.pop(qn("w:eastAsiaTheme"), None)
        fonts.set(qn("w:eastAsia"), CHINESE_FONT)
    for block in blocks.parse(markdown):
        (_table if block.kind == "table" else _paragraph)(document, block)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def _paragraph(document: Any, block: Block) -> None:
    paragraph = document.add_paragraph(style=_style(block))
    if block.number is not None:  # Word's own numbers would run on from the list before
        paragraph.add_run(f"{block.number}.\t")
    for run in block.runs:
        added = paragraph.add_run(run.text)
        added.bold, added.italic, added.font.name = (
            run.bold or None,
            run.italic or None,
            "Consolas" if run.code else None,
        )


def _style(block: Block) -> str | None:
    if block.kind == "item":
        return "List" + " Bullet" * (block.number is None) + ("", " 2", " 3")[min(block.level, 2)]
    return {"heading": f"Heading {block.level}", "quote": "Quote"}.get(block.kind)


def _table(document: Any, block: Block) -> None:
    table = document.add_table(0, len(block.rows[0]), "Table Grid")
    for number, row in enumerate(block.rows):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.paragraphs[0].add_run(text).bold = number == 0 or None
    document.add_paragraph()  # or two tables would become one
