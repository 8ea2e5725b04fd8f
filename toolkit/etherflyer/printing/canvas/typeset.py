"""Text that must fit: wrapping, shrinking, paragraphs and tables."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from etherflyer.printing.canvas.direction import as_prose, paragraph_mark
from etherflyer.printing.canvas.drawing import ALIGNMENT, Align, Drawing
from etherflyer.printing.canvas.fonts import tidy
from etherflyer.printing.canvas.paths import Box
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, READABLE, Press, Type

LEADING = 1.28
# Names are set more tightly than prose, but with room for an accent over a capital.
NAME_LEADING = 1.2
# A figure stays with its unit, and a namesake's with its "No.".
_WORD = re.compile(r"No\. \d\S*|\S*\d (?:cm|mm|VP)\b\S*|\S+")


def wrap(
    press: Press, text: str, style: Type, width: float, indents: Sequence[float] = ()
) -> list[str]:
    """Lines no wider than `width`, less any indent of theirs. Only a long word is broken."""
    space = press.width("n n", style) - press.width("nn", style) + style.tracking * style.em
    starts = chain(indents, repeat(0.0))
    lines: list[list[str]] = [[]]
    used = next(starts) - space
    for word in _WORD.findall(tidy(text)):
        for piece in _pieces(press, word, style, width):
            length = press.width(piece, style)
            if used + space + length > width and used + space > 0:
                lines.append([])
                used = next(starts) - space
            lines[-1].append(piece)
            used += space + length
    mark = paragraph_mark(text)
    return [mark + " ".join(line) for line in lines]


def _pieces(press: Press, word: str, style: Type, width: float) -> Iterator[str]:
    if press.width(word, style) <= width:
        yield word
        return
    start, used = 0, 0.0
    for n, character in enumerate(word):
        length = press.width(character, style) + style.tracking * style.em
        if n > start and used + length > width:
            yield word[start:n]
            start, used = n, 0
        used += length
    yield word[start:]


def fit(drawing: Drawing, box: Box, text: str, style: Type, align: Align = "centre") -> None:
    """Text in the middle of a box: shrunk a little, then wrapped, then shrunk until it fits."""
    style, lines = _fitted(drawing.press, tidy(text), style, box)
    pitch = style.em * NAME_LEADING
    y = box.centre[1] + style.cap / 2 - pitch * (len(lines) - 1) / 2
    for number, line in enumerate(lines):
        x = box.x + box.width * ALIGNMENT[align]
        drawing.text(x, y + number * pitch, line, style, align, box.width)


def _fitted(press: Press, text: str, style: Type, box: Box) -> tuple[Type, list[str]]:
    style = style.shrunk(box.height / style.em)
    if press.width(text, style.shrunk(0.8)) <= box.width:
        return style, [text]
    # No larger type could fit even with every line full.
    fullness = press.width(text, style) * style.em * NAME_LEADING / (box.width * box.height)
    style = style.shrunk(1 / math.sqrt(fullness))
    while True:
        room = max(1, int(box.height / (style.em * NAME_LEADING)))
        lines, smallest = wrap(press, text, style, box.width), style.size <= style.least
        whole_words = len(" ".join(lines).split()) == len(text.split())
        if len(lines) <= room and (whole_words or smallest):
            return style, lines
        if smallest:
            # The last line is too long, and so will lose its middle.
            return style, [*lines[: room - 1], " ".join(lines[room - 1 :]) if room > 1 else text]
        style = style.shrunk(0.92)


def paragraph(
    drawing: Drawing, x: float, y: float, width: float, text: str, style: Type, lead: str = ""
) -> float:
    """A paragraph below `y`, run on from a `lead` in bold. Returns the y at which it ends."""
    pitch, indent = style.em * LEADING, 0.0
    if lead:
        bold = Type("bold", style.size, drawing.inks.accent)
        indent = drawing.text(x, y + style.em, lead, bold, room=width) + style.em * 0.35
    for line in wrap(drawing.press, as_prose(text), style, width, [indent]):
        drawing.text(x + indent, y + style.em, line, style, room=width - indent)
        y, indent = y + pitch, 0
    return y


def table(
    press: Press, columns: Sequence[str], rows: Sequence[Sequence[str]], width: float, size: float
) -> list[Drawing]:
    """A ruled table, as a strip for its head and one for each row, so that a page can break it."""
    natural = _natural_widths(press, columns, rows, size)
    # A table that is a little too wide shrinks as a whole, so that its cells still match.
    shrunk = Type("text", size).shrunk(0.98 * width / sum(natural)).size
    widths = _shared_out(_natural_widths(press, columns, rows, shrunk), width)
    figures = [all(len(row[n]) < 7 for row in rows) and n > 0 for n in range(len(columns))]
    strips = []
    for number, row in enumerate([columns, *rows]):
        styles = [_cell_type(press, number, column, shrunk) for column in range(len(row))]
        cells = list(zip(row, styles, widths, figures, strict=True))
        depth = max(len(wrap(press, cell, style, room - 1.2)) for cell, style, room, _ in cells)
        strip = Drawing(press, width, styles[0].em * (NAME_LEADING * min(3, depth) + 0.4))
        x = 0.0
        for cell, style, room, centred in cells:
            box = Box(x + 0.6, 0.1, room - 1.2, strip.height - 0.2)
            fit(strip, box, cell, style._replace(least=style.size), "centre" if centred else "left")
            x += room
        if number == 0:
            strip.rule(0, 0, width, MEDIUM)
        ruled_off = number in (0, len(rows))
        colour = press.inks.accent if ruled_off else press.inks.brass
        strip.rule(0, strip.height, width, FINE if ruled_off else HAIR, colour)
        strips.append(strip)
    return strips


def _cell_type(press: Press, row: int, column: int, size: float) -> Type:
    if row == 0:
        return Type("bold", max(READABLE, size * 0.9), press.inks.accent)
    return Type("text" if column else "bold", size)


def _natural_widths(
    press: Press, columns: Sequence[str], rows: Sequence[Sequence[str]], size: float
) -> list[float]:
    return [
        2.2
        + max(press.width(cell, _cell_type(press, row, n, size)) for row, cell in enumerate(cells))
        for n, cells in enumerate(zip(columns, *rows, strict=True))
    ]


def _shared_out(wanted: Sequence[float], width: float) -> list[float]:
    """Columns that fill the width: what is over is shared out, or else the widest are cut back."""
    most = max(wanted)
    while sum(min(each, most) for each in wanted) > width + 0.01:
        most *= 0.95
    kept = [min(each, most) for each in wanted]
    return [each + (width - sum(kept)) / len(kept) for each in kept]


def stack(drawing: Drawing, x: float, y: float, strips: Sequence[Drawing]) -> float:
    """Drawings one under another. Returns the y at which they end."""
    for strip in strips:
        drawing.place(strip, x, y)
        y += strip.height
    return y
