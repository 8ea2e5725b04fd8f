"""What house rules do, as a chart: each figure's shift, with its interval."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from etherflyer.battle.wording import side_name
from etherflyer.printing.art.ornament import heading
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, circle, rectangle
from etherflyer.printing.canvas.style import MEDIUM, WHITE, Press, Type
from etherflyer.printing.canvas.typeset import fit

if TYPE_CHECKING:
    from etherflyer.playtest.rule_trials import RulesReport, Shift

_NAMES, _VALUES, _ROW = 58, 30, 6


def rules_drawing(press: Press, report: "RulesReport", width: float) -> Drawing:
    drawing = Drawing(press, width)
    scores = {f"{one.name}: {side_name(one.side)}": one.score for one in report.scenarios}
    classes = {f"Class {name}": shift for name, shift in report.worth.items()}
    lengths = {"In a scenario": report.turns, "Until a side has lost half": report.decision}
    for title, shifts, unit, least in (
        ("Balance: the shift in score, in points", scores, 100, 10),
        ("What each class is worth, in points", classes, 1, 3),
        ("Length, in turns", lengths, 1, 1),
        ("Draws, per cent", {"In a scenario": report.draws}, 100, 3),
    ):
        top = heading(drawing, 0, drawing.height, width, title)
        drawing.height = _rows(drawing, top + 1, shifts, unit, least) + 3
    return drawing


def _rows(
    drawing: Drawing, top: float, shifts: Mapping[str, "Shift"], unit: float, least: float
) -> float:
    """The scale reaches `least` at any rate, so that a trifle does not look like a landslide."""
    ends = (abs(unit * end) for one in shifts.values() for end in (one.low, one.high, one.change))
    reach, half = round(max(least, *ends) * 1.05 + 0.5), (drawing.width - _NAMES - _VALUES) / 2
    middle, bottom, ink = _NAMES + half, top + _ROW * len(shifts), drawing.press.side_ink(0)
    drawing.fill(rectangle(_NAMES, top, 2 * half, bottom - top), drawing.inks.cream)
    drawing.line((middle, top), (middle, bottom + 1), MEDIUM)
    for x, words in ((-half + 3, f"−{reach}"), (0, "no change"), (half - 3, f"+{reach}")):
        drawing.text(middle + x, bottom + 3.6, words, Type("italic", 8), "centre")
    for number, (name, shift) in enumerate(shifts.items()):
        y = top + _ROW * (number + 0.5)
        low, at, high = (
            middle + half * unit * x / reach for x in (shift.low, shift.change, shift.high)
        )
        fit(drawing, Box(0, y - 2.4, _NAMES - 3, 4.8), name, Type("text", 9.5), "left")
        drawing.line((low, y), (high, y), 0.7, ink)
        drawing.shape(circle(at, y, 1.1), ink if shift.is_clear else WHITE, 0.5, ink)
        figures = f"{unit * shift.before:.1f}, then {unit * shift.after:.1f}"
        drawing.text(drawing.width, y + 1.1, figures, Type("text", 9.5), "right")
    return bottom + 4
