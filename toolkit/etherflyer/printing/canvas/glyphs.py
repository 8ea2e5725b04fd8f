"""Letters as outlines, one em high with y down: for SVG, and for scripts that must be shaped."""

from functools import cache
from pathlib import Path
from typing import Any

import uharfbuzz

from etherflyer.printing.canvas.paths import Outline, Placement, Step, joined


class _Pen:
    """Takes a glyph down in cubic curves. HarfBuzz chose the names of the methods."""

    def __init__(self, em: int) -> None:
        self.em = em
        self.steps: list[Step] = []

    def _add(self, letter: str, *points: tuple[float, float]) -> None:
        self.steps.append((letter, tuple(v / self.em for x, y in points for v in (x, -y))))

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add("M", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add("L", point)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("C", *points)

    def qCurveTo(self, pull: tuple[float, float], end: tuple[float, float]) -> None:
        x, y = self.steps[-1][1][-2:]
        start = (x * self.em, -y * self.em)
        near, far = (((2 * pull[0] + p[0]) / 3, (2 * pull[1] + p[1]) / 3) for p in (start, end))
        self._add("C", near, far, end)

    def closePath(self) -> None:
        self._add("Z")


@cache
def _font(path: Path) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob(path.read_bytes())))


@cache
def _glyph(path: Path, number: int) -> Outline:
    pen = _Pen(_font(path).face.upem)
    _font(path).draw_glyph_with_pen(number, pen)
    return tuple(pen.steps)


def letter(path: Path, character: str) -> Outline:
    return _glyph(path, _font(path).get_nominal_glyph(ord(character)))


def shaped(path: Path, text: str, from_right: bool) -> tuple[Outline, float]:
    """Text in one script as its readers write it, and its width. From the right, brackets turn."""
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.direction = "rtl" if from_right else "ltr"
    buffer.guess_segment_properties()
    uharfbuzz.shape(_font(path), buffer)
    em, x, placed = _font(path).face.upem, 0.0, []
    for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        pose = Placement((x + at.x_offset) / em, -at.y_offset / em)
        placed.append(pose.move(_glyph(path, glyph.codepoint)))
        x += at.x_advance
    return joined(placed), x / em
