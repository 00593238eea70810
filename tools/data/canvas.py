"""A picture to draw on. Its font comes in a package, so Chinese shows on a machine that has no fonts at all."""

import io
import re
from collections.abc import Sequence
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from core.texts import clip

Point = tuple[float, float]
INK, FAINT, GRID = "#1f2933", "#616e7c", "#e4e7eb"
WIDTH, MARGIN, TEXT = 1200, 40, 24
_FINE = 2  # it is drawn this much larger, since Pillow does not smooth the edges of shapes
_FONT = files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"
_SIMPLIFIED = 2  # that face's place in the font collection
_EMOJI = re.compile("[\U0001f000-\U0001faff\u2700-\u27bf\u2b50\ufe0f\u200d]")  # the font has none


class Canvas:
    def __init__(self) -> None:
        self._fonts: dict[int, ImageFont.FreeTypeFont] = {}
        self.start(1)

    def start(self, height: float) -> None:
        self.height = height
        self._image = Image.new("RGB", (WIDTH * _FINE, round(height) * _FINE), "white")
        self._draw = ImageDraw.Draw(self._image)

    def png(self) -> bytes:
        self._image.reduce(_FINE).save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    def width(self, text: str, size: int = TEXT) -> float:
        return self._font(size).getlength(text) / _FINE

    def fitted(self, text: str, room: float, size: int = TEXT) -> str:
        line = clip(_EMOJI.sub("", text).strip() or text, 100)
        while len(line) > 1 and self.width(line, size) > room:
            line = line[:-2] + "…"
        return line

    def text(self, at: Point, text: str, anchor: str = "lm", colour: str = INK, size: int = TEXT) -> None:
        self._draw.text(_fine([at])[0], text, colour, self._font(size), anchor)

    def line(self, points: Sequence[Point], colour: str, width: int = 1) -> None:
        self._draw.line(_fine(points), colour, width * _FINE, joint="curve")

    def box(self, corner: Point, opposite: Point, colour: str) -> None:
        (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
        self._draw.rectangle(_fine([(left, top), (right, bottom)]), colour)

    def disc(self, centre: Point, radius: float, colour: str, start: float = 0, end: float = 1) -> None:
        """Or the slice between two shares of a turn, clockwise from the top."""
        x, y = centre
        bounds = _fine([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.pieslice(bounds, start * 360 - 90, end * 360 - 90, colour, "white", _FINE)

    def _font(self, size: int) -> ImageFont.FreeTypeFont:
        if size not in self._fonts:
            self._fonts[size] = ImageFont.truetype(str(_FONT), size * _FINE, _SIMPLIFIED)
        return self._fonts[size]


def _fine(points: Sequence[Point]) -> list[Point]:
    return [(x * _FINE, y * _FINE) for x, y in points]
