"""A vessel's damage track, for both its card and its record sheet."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from etherflyer.battle.rule_wording import end_arc
from etherflyer.printing.canvas.drawing import Drawing, drawn_once
from etherflyer.printing.canvas.paths import Box, polygon, polyline, rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, READABLE, WHITE, Press, Type
from etherflyer.rules.damage import HULK_BAND, Band
from etherflyer.rules.firing import gun_dice
from etherflyer.rules.house_rules import HouseRules

# Each value's name, and the middle of its column as a share of the four columns' width.
_COLUMNS = (("broadside", 0.17), ("end-on", 0.48), ("speed", 0.72), ("turn", 0.915))
_NARROW_COLUMNS = (("dice", 0.1), ("end-on", 0.375), ("speed", 0.675), ("turn", 0.91))
_NO_ARCS, _FORT = (("dice", 0.2), ("speed", 0.55), ("turn", 0.87)), (("dice, all round", 0.5),)
_LEAST_VALUES, _NARROW, _MOST_VALUES = 23, 31, 40
PENCIL_BOX = 4  # the smallest that a pencil can strike


class TrackStyle(NamedTuple):
    """Sizes in mm."""

    width: float
    values: float  # the width of the four columns of values
    head: float
    box: float  # 0 gives each band a line to write on instead
    padding: float  # in a row, above and below its boxes
    least_row: float
    figures: float  # in points

    @property
    def boxes_width(self) -> float:
        return self.width - self.values - 0.4

    @property
    def abreast(self) -> int:
        return int(self.boxes_width / self.box + 1e-6)

    def columns(self, rules: HouseRules, fort: bool) -> tuple[tuple[str, float], ...]:
        if not end_arc(rules, fort):
            return _FORT if fort else _NO_ARCS
        return _NARROW_COLUMNS if self.values < _NARROW else _COLUMNS

    def row_height(self, band: Band) -> float:
        lines = math.ceil(len(boxes_in(band)) / self.abreast) if self.box else 0
        return max(self.least_row, lines * self.box + self.padding)

    def height(self, bands: tuple[Band, ...]) -> float:
        return self.head + sum(map(self.row_height, bands))


def boxes_in(band: Band) -> range:
    """The points of damage that put a vessel in a band. No damage has no box."""
    return range(max(1, band.first), band.last + 1)


def longest_row(tracks: Iterable[Sequence[Band]]) -> int:
    return max(len(boxes_in(band)) for track in tracks for band in track)


def room_for_values(width: float, box: float, longest: int) -> float:
    """What a track has left beside its longest row of boxes, set in as few even lines as may be."""
    lines = math.ceil(longest / int((width - _LEAST_VALUES - 0.4) / box))
    return min(max(_MOST_VALUES, width / 2), width - 0.4 - math.ceil(longest / lines) * box)


@drawn_once(256)
def track_drawing(
    press: Press,
    bands: tuple[Band, ...],
    damage: int,
    style: TrackStyle,
    rules: HouseRules,
    fort: bool,
) -> Drawing:
    drawing, inks = Drawing(press, style.width, style.height(bands)), press.inks
    left = style.width - style.values
    heads = Type("italic", max(READABLE, min(7.8, style.values * 0.222)), inks.accent)
    drawing.text(0.4, style.head - 0.8, "damage", heads)
    for name, middle in style.columns(rules, fort):
        drawing.text(left + style.values * middle, style.head - 0.8, name, heads, "centre")
    y = style.head
    for count, band in enumerate(bands):
        row = Box(0, y, style.width, style.row_height(band))
        if count % 2 == 0:
            drawing.fill(rectangle(*row), inks.cream)
        drawing.rule(
            0, y, style.width, HAIR if count else FINE, inks.brass if count else inks.accent
        )
        (_boxes if style.box else _write_in)(drawing, row, band, damage, style)
        _values(drawing, Box(left, y, style.width - left, row.height), band, style, rules, fort)
        y = row.bottom
    drawing.rule(0, y, style.width, FINE, inks.accent)
    return drawing


def _values(
    drawing: Drawing, row: Box, band: Band, style: TrackStyle, rules: HouseRules, fort: bool
) -> None:
    if band.number == HULK_BAND:
        drawing.centred(
            row.centre, "HULK", Type("display", style.figures * 0.95, drawing.inks.accent, 0.25)
        )
        return
    _, guns, speed, turn = band.values
    values = {"end-on": gun_dice(guns, True, rules), "speed": speed, "turn": turn}
    for name, middle in style.columns(rules, fort):
        at = (row.x + row.width * middle, row.centre[1])
        drawing.centred(
            at, str(values.get(name, guns)), Type("bold", style.figures), row.width / 4.6
        )


def _boxes(drawing: Drawing, row: Box, band: Band, damage: int, style: TrackStyle) -> None:
    numbers, size = boxes_in(band), style.box
    if not numbers:
        drawing.text(
            0.6,
            row.centre[1] + 0.7,
            "undamaged",
            Type("italic", max(READABLE, style.figures * 0.8)),
        )
    top = row.centre[1] - math.ceil(len(numbers) / style.abreast) * size / 2
    # Backwards, so that the threshold's heavy line lies over its neighbours.
    for place, number in reversed(list(enumerate(numbers))):
        line, column = divmod(place, style.abreast)
        box = _box(drawing.press, size, number, number == band.first, number <= damage)
        drawing.place(box, 0.4 + column * size, top + line * size)


@drawn_once(2048)
def _box(press: Press, size: float, number: int, threshold: bool, struck: bool) -> Drawing:
    box = Drawing(press, size, size)
    box.shape(rectangle(0, 0, size, size), WHITE, size / 11 if threshold else FINE * 0.8)
    if threshold:
        box.fill(polygon((0, 0), (size * 0.36, 0), (0, size * 0.36)))
    if struck:
        cross = polyline((0, 0), (size, size)) + polyline((size, 0), (0, size))
        box.stroke(cross, max(MEDIUM, size / 10))
    else:
        style = Type("bold" if threshold else "text", max(READABLE, size * 1.2), press.inks.brass)
        box.centred((size / 2, size * 0.53), str(number), style)
    return box


def _write_in(drawing: Drawing, row: Box, band: Band, damage: int, style: TrackStyle) -> None:
    span = str(band.first) if band.first == band.last else f"{band.first} to {band.last}"
    base = row.centre[1] + 0.8
    drawing.text(0.6, base, span, Type("bold", style.figures * 0.9))
    drawing.line((14, base + 0.4), (style.boxes_width - 1, base + 0.4), HAIR, dash=(0.2, 0.5))
    if damage and band.first <= damage <= band.last:
        drawing.text(
            14.5, base - 0.2, f"{damage} so far", Type("italic", max(READABLE, style.figures * 0.8))
        )
