"""The program that reads the Chinese and English in a picture. RapidOCR's package holds its models."""

import math
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from core import child
from core.texts import Refusal
from models import pictures

if TYPE_CHECKING:
    from PIL.Image import Image

AREA, SIDE = 4_000_000, 8000  # a long screenshot stays legible
LEAST_SIDE = 736  # the detector would blow a narrower picture up to this, whatever its length
SCALE = 200 / 72  # a page is drawn at 200 dots to the inch, or less if it is large
NEXT_PAGE = "\f"


def read(data: bytes) -> str:
    return _text(pictures.decode(data, AREA, SIDE, LEAST_SIDE))


def read_scan(pdf: bytes, numbers: Sequence[int]) -> str:
    import pypdfium2 as pdfium
    from PIL import ImageOps

    texts = []
    try:
        document = pdfium.PdfDocument(pdf)
        for number in numbers:
            width, height = (page := document[number - 1]).get_size()
            scale = min(SCALE, math.sqrt(AREA / (width * height)), SIDE / max(width, height))
            drawn = page.render(scale=scale).to_pil().convert("RGB")
            page.close()
            margins = 0, 0, max(LEAST_SIDE - drawn.width, 0), max(LEAST_SIDE - drawn.height, 0)
            texts.append(_text(ImageOps.expand(drawn, margins, "white")).replace(NEXT_PAGE, " "))
            child.report(len(texts))
    except pdfium.PdfiumError:
        raise Refusal("The PDF is damaged, so its pages cannot be drawn.") from None
    return NEXT_PAGE.join(texts)


@cache
def _reader() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Global.max_side_len": SIDE})


def _text(picture: "Image") -> str:
    from rapidocr.utils.output import RapidOCROutput

    found = _reader()(picture)
    if not isinstance(found, RapidOCROutput) or found.boxes is None or not found.txts:
        return ""
    lines: list[str] = []
    bottom = -1.0
    for box, text in zip(found.boxes, found.txts, strict=True):
        # Pieces come in reading order. Those of one row stay together, so that a price stays with its item.
        if box[:, 1].mean() < bottom:
            lines[-1] += f"  {text}"
        else:
            lines.append(text)
            bottom = box[:, 1].max()
    return "\n".join(lines)
