"""A playtest's results as a chart."""

import math
from typing import TYPE_CHECKING

from etherflyer.battle.wording import side_name
from etherflyer.printing.art.ornament import caption, emblem, heading
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, circle, joined, polyline, rectangle
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, WHITE, Press, Type
from etherflyer.printing.canvas.typeset import fit
from etherflyer.printing.pictures.table_view import DASHED
from etherflyer.words.figures import percent

if TYPE_CHECKING:
    from etherflyer.playtest.report import Report

_NAMES = 52
_VALUES = 38


def chart_drawing(press: Press, report: "Report", width: float) -> Drawing:
    drawing = Drawing(press, width)
    y = _scores(drawing, report, heading(drawing, 0, 0, width, "Score, with its 95% interval"))
    if report.spread:
        y = _styles(drawing, report, heading(drawing, 0, y + 3, width, "Score by style of captain"))
    drawing.height = _vessels(
        drawing, report, heading(drawing, 0, y + 3, width, "How each vessel fared")
    )
    return drawing


def _name(drawing: Drawing, y: float, side: int, text: str, style: Type) -> None:
    drawing.place(emblem(drawing.press, side), 2.2, y, style.em * 0.6)
    fit(drawing, Box(5.6, y - style.em * 0.65, _NAMES - 8, style.em * 1.3), text, style, "left")


def _scores(drawing: Drawing, report: "Report", top: float) -> float:
    fair, length = 1 / len(report.sides), drawing.width - _NAMES - _VALUES
    furthest = max(max(fair - side.score_low, side.score_high - fair) for side in report.sides)
    reach = max(0.1, math.ceil(furthest * 10 + 0.1) / 10)
    low, high = max(0, fair - reach), min(1, fair + reach)

    def x_of(score: float) -> float:
        return _NAMES + length * (score - low) / (high - low)

    first, bottom = top + 5, top + 5 + 9 * len(report.sides)
    drawing.fill(rectangle(_NAMES, first, length, bottom - first), drawing.inks.cream)
    step = 5 if high - low < 0.45 else 10
    for mark in range(math.ceil(low * 100 / step - 1e-9) * step, int(high * 100 + 1e-9) + 1, step):
        drawing.line(
            (x_of(mark / 100), first), (x_of(mark / 100), bottom + 1), HAIR, drawing.inks.brass
        )
        drawing.text(x_of(mark / 100), bottom + 4, f"{mark}%", Type("text", 7.5), "centre")
    drawing.line((x_of(fair), first - 1), (x_of(fair), bottom), MEDIUM, dash=DASHED)
    caption(drawing, x_of(fair), first - 1.8, "an equal share")
    for number, side in enumerate(report.sides):
        y, colour = first + 4.5 + 9 * number, drawing.press.side_ink(number)
        _name(drawing, y, number, side_name(side.name), Type("bold", 11, colour))
        ends = (x_of(side.score_low), x_of(side.score_high))
        drawing.line((ends[0], y), (ends[1], y), 0.7, colour)
        drawing.stroke(joined(polyline((x, y - 2), (x, y + 2)) for x in ends), MEDIUM, colour)
        drawing.shape(circle(x_of(side.score), y, 1.1), WHITE, 0.5, colour)
        x = _NAMES + length + 3
        drawing.text(x, y + 1.4, percent(side.score), Type("display", 12, colour), room=13)
        interval = f"{side.score_low * 100:.1f} to {side.score_high * 100:.1f}"
        drawing.text(drawing.width, y + 1.4, interval, Type("italic", 8.5), "right")
    drawing.text(0, bottom + 4, f"{percent(report.draw)} of games were drawn.", Type("italic", 9))
    return bottom + 6


def _styles(drawing: Drawing, report: "Report", top: float) -> float:
    length, y = drawing.width - _NAMES, top + 2
    for style, scores in report.spread.items():
        fit(drawing, Box(0, y, _NAMES - 3, 6), style, Type("italic", 10), "left")
        x = float(_NAMES)
        for side, score in enumerate(scores):
            box, colour = Box(x, y, length * score, 6), drawing.press.side_ink(side)
            drawing.shape(
                rectangle(*box), drawing.inks.mist if side % 2 else drawing.inks.cream, MEDIUM
            )
            if box.width > 15:
                drawing.place(emblem(drawing.press, side), x + 3.2, y + 3, 2.1)
                drawing.text(
                    x + 6.2, y + 4.1, percent(score), Type("bold", 9, colour), room=box.width - 7
                )
            x = box.right
        for share in range(1, len(scores)):
            mark = _NAMES + length * share / len(scores)
            drawing.line((mark, y + 6), (mark, y + 7.3), MEDIUM)
        y += 8.5
    return y


def _vessels(drawing: Drawing, report: "Report", top: float) -> float:
    numbers = {side.name: number for number, side in enumerate(report.sides)}
    column = (drawing.width - _NAMES) / 2
    most = max(vessel.damage_dealt for vessel in report.vessels) or 1
    for n, words in enumerate(("games survived", "damage dealt in a game")):
        caption(drawing, _NAMES + column * n + (column - 13) / 2, top + 3, words)
    y = top + 7
    for vessel in report.vessels:
        side = numbers[vessel.side]
        words = vessel.id if vessel.name in ("", vessel.id) else f"{vessel.id}  {vessel.name}"
        _name(drawing, y, side, words, Type("text", 9))
        bars = (
            (vessel.survival, percent(vessel.survival, 0)),
            (vessel.damage_dealt / most, f"{vessel.damage_dealt:.1f}"),
        )
        for n, (share, value) in enumerate(bars):
            x, colour = _NAMES + column * n, drawing.press.side_ink(side)
            drawing.rule(x, y + 1.3, column - 13, HAIR, drawing.inks.brass)
            fill = drawing.inks.mist if side % 2 or drawing.press.ink_saving else colour
            drawing.shape(rectangle(x, y - 1.3, (column - 13) * share, 2.6), fill, FINE, colour)
            drawing.text(x + column - 3, y + 1, value, Type("text", 8.5), "right")
        y += 4.8
    return y - 1
