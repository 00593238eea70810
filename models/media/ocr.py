"""The program that reads the Chinese and English in a picture. RapidOCR's package holds its models."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING, Any

from core import isolation_child
from core.i18n import Refusal
from models.media import pictures, thread_limit

if TYPE_CHECKING:
    from PIL.Image import Image

AREA, SIDE = 4_000_000, 8000  # a long screenshot stays legible
LEAST_SIDE = 736  # the detector would blow a narrower picture up to this, whatever its length
SCALE = 200 / 72  # a page is drawn at 200 dots to the inch, or less if it is large
PAGE_SIDE = 1280  # pixels at which the lines of a page are found; they are read at its full size
SURE = 0.9  # the mean confidence below which a picture is tried upside down
NEXT_PAGE = "\f"


def read(data: bytes) -> str:
    picture = pictures.decode(data, AREA, SIDE, LEAST_SIDE)
    text = _text(picture)
    return f"{text}\n{pictures.left_out_of(picture)}".strip() if text else ""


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
            is_usual = max(width, height) < min(1000, 2 * min(width, height))  # points: about A4, and no long receipt
            texts.append(_text(ImageOps.expand(drawn, margins, "white"), is_usual).replace(NEXT_PAGE, " "))
            isolation_child.report(len(texts))
    except pdfium.PdfiumError:
        raise Refusal("The PDF is damaged, so its pages cannot be drawn.") from None
    return NEXT_PAGE.join(texts)


@cache
def _reader(for_pages: bool) -> Any:
    from rapidocr import RapidOCR

    # Its own guess at each line's direction turns one upright line in ten over.
    params: dict[str, object] = {"Global.log_level": "critical", "Global.max_side_len": SIDE, "Global.use_cls": False}
    if threads := thread_limit():
        params["EngineConfig.onnxruntime.intra_op_num_threads"] = threads
    return RapidOCR(params=params | ({"Det.limit_type": "max", "Det.limit_side_len": PAGE_SIDE} if for_pages else {}))


def _pieces(picture: "Image", is_page: bool) -> list[tuple[Any, str, float]]:
    """Each with its box, its text and the reader's confidence."""
    from rapidocr.utils.output import RapidOCROutput

    found = _reader(is_page)(picture)
    if not isinstance(found, RapidOCROutput) or found.boxes is None or not found.txts or not found.scores:
        return []
    return list(zip(found.boxes, found.txts, found.scores, strict=True))


def _text(picture: "Image", is_page: bool = False) -> str:
    pieces = _pieces(picture, is_page)
    if not pieces or fmean(score for *_, score in pieces) < SURE:
        turned = _pieces(picture.rotate(180), is_page)
        pieces = max(pieces, turned, key=lambda found: sum(len(text) * score**4 for _, text, score in found))
    lines: list[str] = []
    bottom = -1.0
    for box, text, _ in pieces:
        # Pieces come in reading order. Those of one row stay together, so that a price stays with its item.
        if box[:, 1].mean() < bottom:
            lines[-1] += f"  {text}"
        else:
            lines.append(text)
            bottom = box[:, 1].max()
    return "\n".join(lines)
