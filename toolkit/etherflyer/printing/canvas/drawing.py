"""The one drawing layer: every aid and picture is a Drawing, and each format only writes it out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, wraps
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from etherflyer.printing.canvas.fonts import TextRun
from etherflyer.printing.canvas.paths import Outline, Placement, Point, polyline
from etherflyer.printing.canvas.style import BLACK, FINE, Press, Type, advance

Align = Literal["left", "centre", "right"]
ALIGNMENT = {"left": 0, "centre": 0.5, "right": 1}
# The stroke that stands in for a bold weight, in ems.
THICKENING = 0.03


class Shape(NamedTuple):
    outline: Outline
    fill: str | None
    stroke: str | None
    width: float
    dash: tuple[float, ...]


class Text(NamedTuple):
    """A run of text, from the left end of its baseline."""

    x: float
    y: float
    run: TextRun
    style: Type


class Placed(NamedTuple):
    drawing: "Drawing"
    pose: Placement


class Drawing:
    """Shapes, text and other drawings, in mm. One that is placed many times is stored once."""

    def __init__(self, press: Press, width: float = 0, height: float = 0) -> None:
        self.press, self.inks = press, press.inks
        self.width, self.height = width, height
        self.clipped = False  # whether what falls outside its width and height is hidden
        self.items: list[Shape | Text | Placed] = []

    def fill(self, outline: Outline, colour: str = BLACK) -> None:
        self.shape(outline, colour, 0, None)

    def stroke(
        self,
        outline: Outline,
        width: float = FINE,
        colour: str = BLACK,
        dash: tuple[float, ...] = (),
    ) -> None:
        if outline:
            self.items.append(Shape(outline, None, colour, width, dash))

    def shape(
        self, outline: Outline, fill: str, width: float = FINE, stroke: str | None = BLACK
    ) -> None:
        """An outline both filled and stroked."""
        if outline:
            self.items.append(Shape(outline, fill, stroke, width, ()))

    def line(
        self,
        start: Point,
        end: Point,
        width: float = FINE,
        colour: str = BLACK,
        dash: tuple[float, ...] = (),
    ) -> None:
        self.stroke(polyline(start, end), width, colour, dash)

    def rule(self, x: float, y: float, length: float, width: float, colour: str = BLACK) -> None:
        self.line((x, y), (x + length, y), width, colour)

    def text(
        self, x: float, y: float, text: str, style: Type, align: Align = "left", room: float = 0
    ) -> float:
        """One line on the baseline `y`, no wider than any `room`. Returns its width."""
        text, style = self.press.within(text, style, room)
        width = self.press.width(text, style)
        x -= width * ALIGNMENT[align]
        for run in self.press.runs(text, style.face):
            if run.outline is not None:
                stroke = style.colour if run.thickened else None
                outline = Placement(x, y, style.em).move(run.outline)
                self.shape(outline, style.colour, THICKENING * style.em, stroke)
            elif run.text:
                self.items.append(Text(x, y, run, style))
            x += advance(run, style) * style.em
        return width

    def centred(self, at: Point, text: str, style: Type, room: float = 0) -> None:
        """One line with the middle of its capitals at a point."""
        text, style = self.press.within(text, style, room)
        self.text(at[0], at[1] + style.cap / 2, text, style, "centre")

    def place(
        self, other: "Drawing", x: float = 0, y: float = 0, scale: float = 1, angle: float = 0
    ) -> None:
        self.items.append(Placed(other, Placement(x, y, scale, angle)))

    def flattened(self, pose: Placement) -> Iterator[tuple[Shape | Text, Placement]]:
        """Every shape and text at any depth, with its pose."""
        for item in self.items:
            if isinstance(item, Placed):
                yield from item.drawing.flattened(pose.then(item.pose))
            else:
                yield item, pose


def drawn_once(kept: int) -> Callable[[Callable[..., Drawing]], Callable[..., Drawing]]:
    """A cache of the last so many drawings, and of any that another still holds.

    With a plain one, a drawing could be made twice, and a PDF would depend on those before it.
    """

    def cached(draw: Callable[..., Drawing]) -> Callable[..., Drawing]:
        held: WeakValueDictionary[object, Drawing] = WeakValueDictionary()

        @lru_cache(maxsize=kept)
        @wraps(draw)
        def find(*given: object, **named: object) -> Drawing:
            drawing = held.get(key := (given, *named.items()))
            return held.setdefault(key, draw(*given, **named)) if drawing is None else drawing

        return find

    return cached


def reused(drawings: Iterable[Drawing]) -> list[Drawing]:
    """The drawings that are placed more than once, each after those that it holds."""
    uses: Counter[Drawing] = Counter()
    order = []

    def visit(drawing: Drawing) -> None:
        for item in drawing.items:
            if isinstance(item, Placed):
                uses[item.drawing] += 1
                if uses[item.drawing] == 1:
                    visit(item.drawing)
                    order.append(item.drawing)

    for drawing in drawings:
        visit(drawing)
    return [drawing for drawing in order if uses[drawing] > 1]
