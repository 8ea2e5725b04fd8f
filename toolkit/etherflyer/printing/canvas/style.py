"""The inks and the type of the house style."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from etherflyer.printing.canvas.fonts import Face, TextRun, runs, tidy

POINT = 25.4 / 72
INCH = 25.4
BLACK, WHITE = "#000000", "#ffffff"
# Lines, in mm. A cheap printer drops anything finer than a hair.
HAIR, FINE, MEDIUM = 0.12, 0.18, 0.3
# The height of a capital or a figure, as a share of the type's size.
CAP_HEIGHT = 0.67
# The smallest type, in points, that can be read across a table in a club's light.
READABLE = 7


class Inks(NamedTuple):
    """Line inks are dark enough to print as black, and washes pale enough to drop out."""

    accent: str
    brass: str
    sky: str
    sides: tuple[str, ...]
    cream: str
    buff: str
    rose: str
    mist: str


COLOUR = Inks(
    accent="#7c1d1a",
    brass="#7d5a1c",
    sky="#41607a",
    sides=("#9a1f1f", "#1d3f73", "#1f5c3d", "#5c2a6e", "#8a4a0c", "#14585e"),
    cream="#f8f1de",
    buff="#ecd291",
    rose="#f0cdbb",
    mist="#e4edf1",
)
INK_SAVING = Inks(BLACK, BLACK, BLACK, (BLACK,), WHITE, WHITE, WHITE, WHITE)


class Type(NamedTuple):
    face: Face
    size: float  # in points
    colour: str = BLACK
    tracking: float = 0  # extra space after each letter, in ems
    least: float = READABLE  # it is never shrunk below this to fit

    @property
    def em(self) -> float:
        return self.size * POINT

    @property
    def cap(self) -> float:
        return self.em * CAP_HEIGHT

    def sized(self, size: float) -> "Type":
        return self._replace(size=size)

    def shrunk(self, factor: float) -> "Type":
        return self.sized(min(self.size, max(self.least, self.size * factor)))


def label(size: float, colour: str = BLACK) -> Type:
    """Spaced bold type, for headings set in capitals."""
    return Type("bold", size, colour, 0.06)


@dataclass(frozen=True)
class Press:
    """What every drawing in one document shares."""

    ink_saving: bool = False
    fonts: tuple[Path, ...] = ()

    @property
    def inks(self) -> Inks:
        return INK_SAVING if self.ink_saving else COLOUR

    def side_ink(self, side: int) -> str:
        return self.inks.sides[side % len(self.inks.sides)]

    def runs(self, text: str, face: Face) -> tuple[TextRun, ...]:
        return _runs(text, face, self.fonts)

    def width(self, text: str, style: Type) -> float:
        ems = sum(advance(run, style) for run in self.runs(text, style.face))
        return max(0, ems - style.tracking) * style.em

    def within(self, text: str, style: Type, room: float) -> tuple[str, Type]:
        """A line made to fit: shrunk as far as it may be, and then without its middle."""
        if not 0 < room < (width := self.width(text, style)):
            return text, style
        if len(text) < 12 and not any(map(str.isalpha, text)):
            return text, style.sized(style.size * room / width)  # a figure is never cut
        style, shown = style.shrunk(room / width), text
        kept = min(len(text), int(len(text) * room / self.width(text, style)) + 2)
        while kept > 0 and self.width(shown, style) > room + 1e-6:
            kept -= 1
            # The end is kept, since that is where names and ids most often differ.
            shown = f"{text[: kept // 2].rstrip()}…{text[len(text) - (kept + 1) // 2 :].lstrip()}"
        return shown, style


def advance(run: TextRun, style: Type) -> float:
    """How far a run moves the pen, in ems."""
    return run.width + style.tracking * (len(run.text) if run.outline is None else 1)


@lru_cache(maxsize=8192)
def _runs(text: str, face: Face, fonts: tuple[Path, ...]) -> tuple[TextRun, ...]:
    return runs(tidy(text), face, fonts)
