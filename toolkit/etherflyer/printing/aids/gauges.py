"""Measuring tools, at true size."""

import math

from etherflyer.printing.art.ornament import flourish
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, Point, arrowhead, polyline, towards
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, Press, Type, label
from etherflyer.printing.job import Job
from etherflyer.printing.sheets import CUT_UP, Section, page_area
from etherflyer.rules.house_rules import STANDARD_RULES
from etherflyer.rules.manoeuvres import CHANGE_COST, CHANGE_DEGREES, STRAIGHT_BETWEEN
from etherflyer.rules.measure import corner_radius
from etherflyer.rules.speed import phase_distance
from etherflyer.words.figures import figure

CM = 10
# A stick that is longer than this, in cm, will not fit across a sheet.
_LONGEST_PART = 18
# A shorter one has no room for its legend.
_SHORTEST_RULE = 14
_GAP, _STICK, _GLUE_TAB, _ARM = 3.5, 14, 20, 28
_MOVING = "Half the speed in each phase; the odd centimetre goes in the first."
# The arc stick's two parts, in cm. It reaches past the far side of a base at the guns' range.
_ARC_PARTS, _ARC_WIDTH, _ARC_TAB, _JAW = (16, 18), 15, 12, 14
_RANGING = f"The guns reach {STANDARD_RULES.range} cm, between the nearest points of the two bases."


def gauges(job: Job) -> list[Section]:
    press, width = job.press, page_area(job).width
    pieces = []
    for size in sorted({entry.base_mm for entry in job.entries}):
        pieces += [_turning_gauge(press, size), _arc_template(press, size)]
    move = max(_SHORTEST_RULE, phase_distance(job.top_class_speed, 1))
    pieces += _stick(press, move, "MOVE RULE", _MOVING)
    pieces += [
        _boarding_tab(press),
        *_stick(press, int(STANDARD_RULES.range), "RANGE STICK", _RANGING),
        *_arc_stick(press),
    ]
    rows: list[list[Drawing]] = [[]]
    for piece in pieces:
        if rows[-1] and sum(other.width + _GAP for other in rows[-1]) + piece.width > width:
            rows.append([])
        rows[-1].append(piece)
    line = "Check the bars at the foot of the sheet with a ruler, then cut round the outlines."
    blocks = [_row(press, row, width) for row in rows]
    advice = "cut out; glue the sticks"
    return [Section("Gauges", line, blocks, advice, True, shares=CUT_UP)]


def _row(press: Press, pieces: list[Drawing], width: float) -> Drawing:
    tallest = max(piece.height for piece in pieces)
    row = Drawing(press, width, tallest + _GAP)
    x = gap = (width - sum(piece.width for piece in pieces)) / (len(pieces) + 1)
    for piece in pieces:
        row.place(piece, x, (tallest - piece.height) / 2)
        x += piece.width + gap
    return row


def _turning_gauge(press: Press, base: float) -> Drawing:
    """Half a hexagonal collar. Each flat of its notch is one change from the next."""
    inner, outer = corner_radius(base), corner_radius(base + 2 * _ARM)
    gauge, inks = Drawing(press, 2 * outer, base / 2 + _ARM), press.inks
    centre, corners = (outer, gauge.height), (-90, -30, 30, 90)
    notch = [towards(centre, bearing, inner) for bearing in reversed(corners)]
    gauge.shape(
        paths.polygon(*(towards(centre, b, outer) for b in corners), *notch), inks.cream, MEDIUM
    )
    trim = [towards(centre, bearing, outer - 1.5) for bearing in corners]
    gauge.stroke(polyline(*trim), HAIR, inks.accent)
    words = (
        ("PORT", f"{CHANGE_DEGREES}° costs {CHANGE_COST} cm"),
        ("TURNING GAUGE", f"{STRAIGHT_BETWEEN} cm straight between changes"),
        ("STARBOARD", f"{CHANGE_DEGREES}° costs {CHANGE_COST} cm"),
    )
    for hand, (name, note) in enumerate(words, -1):
        arm, top = Drawing(press), -base / 2 - _ARM
        arm.text(0, top + 6, name, Type("display", 9.5, inks.accent, 0.06), "centre")
        arm.text(0, top + 9.4, note, Type("italic", 7), "centre", 36)
        arm.line((0, -base / 2), (0, top + 13), 0.45)
        arm.fill(arrowhead((0, top + 10.8), 0, 4))
        arm.rule(-2, -base / 2 - STRAIGHT_BETWEEN * CM, 4, FINE)
        arm.text(
            2.8, 0.8 - base / 2 - STRAIGHT_BETWEEN * CM, f"{STRAIGHT_BETWEEN} cm", Type("bold", 7)
        )
        gauge.place(arm, *centre, angle=hand * CHANGE_DEGREES)
    for bearing in corners[1:3]:
        ends = towards(centre, bearing, inner), towards(centre, bearing, outer - 1.5)
        gauge.line(*ends, HAIR, inks.accent)
    hollow = Box(outer - base * 0.33, gauge.height - base * 0.36, base * 0.66, base * 0.34)
    gauge.centred(hollow.centre, f"{figure(base)} mm" + " base" * (base > 22), Type("italic", 7))
    return gauge


def _arc_template(press: Press, base: float) -> Drawing:
    """The front or rear arc, from the base's own flat outwards."""
    radius, half = base / 2 + 46, STANDARD_RULES.arc / 2
    width = 2 * radius * math.sin(math.radians(half))
    template, inks = Drawing(press, width, radius - base / 2), press.inks
    centre: Point = (width / 2, radius)
    flat = polyline(*(towards(centre, side, corner_radius(base)) for side in (half, -half)))
    template.shape(paths.chained(paths.arc(centre, radius, -half, half), flat), inks.cream, MEDIUM)
    template.stroke(paths.arc(centre, radius - 3, -half, half), HAIR, inks.accent)
    degrees = range(-int(half), int(half) + 1, 2)
    ticks = (
        polyline(towards(centre, b, radius), towards(centre, b, radius - (1.5 if b % 10 else 3)))
        for b in degrees
    )
    template.stroke(paths.joined(ticks), HAIR, inks.accent)
    middle = width / 2
    template.text(middle, 13, "END-ON ARC", Type("display", 11, inks.accent, 0.06), "centre")
    for hand in (1, -1):
        template.place(flourish(press, hand), middle, 17.6, 0.62)
    for n, words in enumerate(
        ("Half dice if the target’s", "whole base is between", "these two edges.")
    ):
        template.text(middle, 24 + 3.3 * n, words, Type("italic", 7.5), "centre")
    template.text(middle, 38.6, "bow or stern", Type("bold", 7), "centre")
    template.fill(arrowhead((middle, 45.4), 180, 3))
    return template


def _scale(stick: Drawing, first: int, last: int) -> None:
    """Graduations along the top, from so many cm to so many."""
    length = (last - first) * CM
    drops = ((mm, 4.2 if mm % 10 == 0 else 3 if mm % 5 == 0 else 1.7) for mm in range(length + 1))
    stick.shape(paths.rectangle(0, 0, length, stick.height), stick.inks.cream, FINE)
    stick.stroke(paths.joined(polyline((mm, 0), (mm, drop)) for mm, drop in drops), HAIR * 1.3)
    for cm in range(first + 1, last):
        stick.text((cm - first) * CM, 7.3, str(cm), Type("bold", 8), "centre")
    stick.text(0.8, 7.3, str(first), Type("bold", 8))
    stick.text(length - 0.8, 7.3, str(last), Type("bold", 8), "right")
    stick.rule(0, 8.8, length, HAIR, stick.inks.accent)


def _legend(stick: Drawing, length: float, name: str, note: str) -> None:
    used = stick.text(3, 12.5, name, Type("display", 8.5, stick.inks.accent, 0.08))
    stick.text(length - 3, 12.3, note, Type("italic", 7.5), "right", length - used - 9)


def _boarding_tab(press: Press) -> Drawing:
    tab, across = (
        Drawing(press, 32, STANDARD_RULES.boarding_reach * CM),
        STANDARD_RULES.boarding_reach * CM,
    )
    tab.shape(paths.rectangle(0, 0, tab.width, across), press.inks.cream, FINE)
    tab.line((3, 1), (3, across - 1), FINE)
    tab.fill(arrowhead((3, 0), 0, 2) + arrowhead((3, across), 180, 2))
    tab.text(18.5, 4.5, "BOARDING", Type("display", 8.5, press.inks.accent, 0.08), "centre")
    tab.text(
        18.5,
        8,
        f"this tab is {STANDARD_RULES.boarding_reach} cm across",
        Type("italic", 7),
        "centre",
    )
    return tab


def _stick(press: Press, length: int, name: str, note: str) -> list[Drawing]:
    """A rule of so many cm: whole, or in two parts to be glued together."""
    if length <= _LONGEST_PART:
        rule = Drawing(press, length * CM, _STICK)
        _scale(rule, 0, length)
        _legend(rule, rule.width, name, note)
        return [rule]
    half = math.ceil(length / 2)
    near, far = (Drawing(press, half * CM + _GLUE_TAB, _STICK) for _ in range(2))
    end = half * CM
    near.stroke(polyline((end, 0), (near.width, 2), (near.width, _STICK - 2), (end, _STICK)), FINE)
    near.text(end + _GLUE_TAB / 2, 6.4, "GLUE", label(7), "centre")
    near.text(end + _GLUE_TAB / 2, 9.4, "under part 2", Type("italic", 7), "centre")
    _scale(near, 0, half)
    _legend(near, end, f"{name}, PART 1", note)
    _scale(far, half, length)
    joining = f"Join the two marks for {half}. The whole is {length} cm."
    _legend(far, (length - half) * CM, f"{name}, PART 2", joining)
    return [near, far]


def _arc_stick(press: Press) -> list[Drawing]:
    """A jaw that grips a corner of any base, and an edge that carries its line out past range."""
    first, second = (cm * CM for cm in _ARC_PARTS)
    corner: Point = (_JAW / 2, _JAW * math.sin(math.radians(STANDARD_RULES.arc)))
    x, y = corner
    near, far = (
        Drawing(press, x + first + _ARC_TAB, y + _ARC_WIDTH),
        Drawing(press, second, _ARC_WIDTH),
    )
    end, foot = x + first, y + _ARC_WIDTH
    tab = (end, y), (near.width, y + 2), (near.width, foot - 2), (end, foot)
    near.stroke(polyline(*tab), FINE)
    near.text(end + _ARC_TAB / 2, y + 6.4, "GLUE", label(7), "centre")
    near.text(end + _ARC_TAB / 2, y + 9.4, "under 2", Type("italic", 7), "centre")
    upper, lower = (towards(corner, 270 + hand * STANDARD_RULES.arc, _JAW) for hand in (1, -1))
    jaw = lower, corner, upper, (x + 14, 0), (x + 26, y)
    near.shape(paths.polygon(*jaw, (end, y), (end, foot), (0, foot)), press.inks.cream, FINE)
    near.line(corner, (x + 26, y), FINE, dash=(1.3, 0.7))
    near.text(x + 9, y - 2, "corner", Type("italic", 7), "centre")
    far.shape(paths.rectangle(0, 0, second, _ARC_WIDTH), press.inks.cream, FINE)
    notes = (
        "Fit the notch on a corner of the bow or stern. The inked edge is then the arc’s line.",
        "If any of the target’s base is on the broadside’s side of the line, roll all your dice.",
    )
    for number, (part, left, top, length) in enumerate(((near, x, y, first), (far, 0, 0, second))):
        start = 26 * (number == 0)
        part.fill(paths.rectangle(left + start, top, length - start, 1.4), press.inks.accent)
        name = Type("display", 8.5, press.inks.accent, 0.08)
        part.text(left + 3, top + 6.6, f"ARC STICK, PART {number + 1}", name)
        part.text(left + 3, top + 11.4, notes[number], Type("italic", 8))
    reach = STANDARD_RULES.range * CM - first
    far.line((reach, 0), (reach, 7), MEDIUM)
    far.text(reach - 1.2, 6.4, f"{STANDARD_RULES.range} cm", Type("bold", 8), "right")
    return [near, far]
