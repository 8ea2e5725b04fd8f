"""Fitting discs and rectangles on as few sheets as may be."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box

_GAP, _STEP = 2, 2


class CutOut(NamedTuple):
    drawing: Drawing
    radius: float  # of a disc that fills the drawing, or 0 for a rectangle

    @property
    def area(self) -> float:
        return math.pi * self.radius**2 or self.drawing.width * self.drawing.height

    def core(self, x: float, y: float) -> Box:
        """What it is, at a place, with its radius taken off all round."""
        return Box(x, y, self.drawing.width, self.drawing.height).inset(self.radius)


@dataclass
class Space:
    width: float
    height: float
    placed: list[tuple[CutOut, float, float]] = field(default_factory=list)
    used: float = 0

    def take(self, piece: CutOut) -> bool:
        """Put a piece as high as it will go, and then as far left, if it goes at all."""
        right = self.width - piece.drawing.width
        if right < 0 or self.used + piece.area > self.width * self.height:
            return False
        y, x = min((self._highest(piece, x), x) for x in (*range(0, int(right), _STEP), right))
        if y + piece.drawing.height > self.height:
            return False
        self.placed.append((piece, x, y))
        self.used += piece.area
        return True

    def _highest(self, piece: CutOut, x: float) -> float:
        own, barred = piece.core(x, 0), []
        for other, *at in self.placed:
            core, apart = other.core(*at), piece.radius + other.radius + _GAP
            aside = max(0, core.x - own.right, own.x - core.right)
            if aside < apart:
                clear = math.sqrt(apart**2 - aside**2)
                barred.append((core.y - clear - own.bottom, core.bottom + clear - own.y))
        y = 0.0
        for top, bottom in sorted(barred):
            if top < y:
                y = max(y, bottom)
        return y


def packed(pieces: Sequence[CutOut], spare: Sequence[Space], sheet: Box) -> list[Space]:
    """The new sheets that the pieces need once `spare` is filled. The largest go first."""
    sheets: list[Space] = []
    for piece in sorted(pieces, key=lambda piece: -piece.area):
        # Tiles come one after another, so only the latest sheets can have room for one.
        if not any(space.take(piece) for space in (*spare, *sheets[-60:])):
            sheets.append(Space(sheet.width, sheet.height))
            sheets[-1].take(piece)
    return sheets
