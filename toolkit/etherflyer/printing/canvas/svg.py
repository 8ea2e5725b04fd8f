"""A drawing as SVG in real millimetres. Letters are outlines, so no font need be installed."""

from collections.abc import Iterable, Iterator
from html import escape

from etherflyer.printing.canvas.drawing import THICKENING, Drawing, Shape, Text, reused
from etherflyer.printing.canvas.fonts import tidy
from etherflyer.printing.canvas.glyphs import letter
from etherflyer.printing.canvas.paths import Outline, Placement
from etherflyer.words.quoting import plain

# Glyphs are stored at this many units to the em, where whole numbers are fine enough.
_EM = 1000


def svg_bytes(drawing: Drawing, title: str) -> bytes:
    writer = _Writer()
    for part in reused([drawing]):
        writer.define(part)
    body = list(writer.elements(drawing))
    paper = f'<rect width="{number(drawing.width)}" height="{number(drawing.height)}" fill="#fff"/>'
    parts = ["<defs>", *writer.definitions, "</defs>", paper, '<g stroke-linejoin="round">']
    return svg_document(drawing.width, drawing.height, title, [*parts, *body, "</g>"])


def svg_document(width: float, height: float, title: str, elements: Iterable[str]) -> bytes:
    across, down = number(width), number(height)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{across}mm" height="{down}mm" viewBox="0 0 {across} {down}">',
        f"<title>{_safe(title)}</title>",
        *elements,
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def number(value: float, places: int = 3) -> str:
    return f"{round(value, places) + 0.0:.10g}"


def path_data(outline: Outline, places: int = 3) -> str:
    return " ".join(
        " ".join([step, *(number(value, places) for value in values)]) for step, values in outline
    )


def _safe(text: str) -> str:
    return escape(plain(tidy(text)).replace("\ufffe", "").replace("\uffff", ""))


class _Writer:
    def __init__(self) -> None:
        self.definitions: list[str] = []
        self.names: dict[object, str] = {}

    def define(self, drawing: Drawing) -> None:
        body = "\n".join(self.elements(drawing))
        self.names[drawing] = f"d{len(self.names)}"
        self.definitions.append(f'<g id="{self.names[drawing]}">{body}</g>')

    def elements(self, drawing: Drawing) -> Iterator[str]:
        if not drawing.clipped:
            yield from self._items(drawing)
            return
        # A nested viewport hides what overflows it.
        yield f'<svg width="{number(drawing.width)}" height="{number(drawing.height)}">'
        yield from (*self._items(drawing), "</svg>")

    def _items(self, drawing: Drawing) -> Iterator[str]:
        for item in drawing.items:
            if isinstance(item, Shape):
                yield _shape(item)
            elif isinstance(item, Text):
                yield self._text(item)
            elif item.drawing in self.names:
                yield f'<use xlink:href="#{self.names[item.drawing]}" {_transform(item.pose)}/>'
            else:
                yield from (f"<g {_transform(item.pose)}>", *self.elements(item.drawing), "</g>")

    def _text(self, text: Text) -> str:
        run, style = text.run, text.style
        x, letters = 0.0, []
        for character in run.text:
            if (run.font, character) not in self.names:
                name = self.names[run.font, character] = f"d{len(self.names)}"
                outline = Placement(scale=_EM).move(letter(run.font.path, character))
                self.definitions.append(f'<path id="{name}" d="{path_data(outline, 0)}"/>')
            letters.append(f'<use xlink:href="#{self.names[run.font, character]}" x="{x:.0f}"/>')
            x += (run.font.widths[character] + style.tracking) * _EM
        stroke = f' stroke="{style.colour}" stroke-width="{THICKENING * _EM:g}"' * run.thickened
        place = _transform(Placement(text.x, text.y, style.em / _EM))
        return (
            f'<g aria-label="{_safe(run.text)}" fill="{style.colour}"{stroke} {place}>'
            f"{''.join(letters)}</g>"
        )


def _transform(pose: Placement) -> str:
    return f'transform="matrix({" ".join(number(value, 7) for value in pose.matrix())})"'


def _shape(shape: Shape) -> str:
    paint = f'fill="{shape.fill or "none"}"'
    if shape.stroke:
        paint += f' stroke="{shape.stroke}" stroke-width="{number(shape.width)}"'
    if shape.dash:
        paint += f' stroke-dasharray="{" ".join(map(number, shape.dash))}"'
    return f'<path d="{path_data(shape.outline)}" {paint}/>'
