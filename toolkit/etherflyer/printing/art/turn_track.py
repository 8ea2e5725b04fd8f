"""The turns of a game in a row, with the last and any arrivals marked."""

from collections.abc import Collection

from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, polyline, rectangle
from etherflyer.printing.canvas.style import BLACK, FINE, HAIR, MEDIUM, READABLE, WHITE, Type


def turn_track(
    drawing: Drawing,
    box: Box,
    turns: range,
    last: int | None,
    arrivals: Collection[int],
    played: int = 0,
) -> None:
    inks, across = drawing.inks, box.width / len(turns)
    for place, turn in enumerate(turns):
        cell = Box(box.x + place * across, box.y, across, box.height)
        dark = turn == last and not drawing.press.ink_saving
        wash = inks.accent if dark else inks.buff if turn in arrivals else inks.cream
        drawing.shape(rectangle(*cell), wash, 2 * MEDIUM if turn == last else HAIR * 1.3, BLACK)
        note = "last" if turn == last else "arrive" * (turn in arrivals)
        style = Type("display", min(17, box.height * 1.25), WHITE if dark else inks.accent)
        middle, y = cell.centre
        drawing.centred((middle, y - 1.3 * bool(note)), str(turn), style, across - 1)
        small = Type("bold", READABLE, WHITE if dark else BLACK)
        drawing.text(middle, cell.bottom - 0.9, note, small, "centre")
        if turn <= played:
            drawing.stroke(polyline((cell.x, cell.bottom), (cell.right, cell.y)), 2 * FINE)
