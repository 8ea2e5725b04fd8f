"""Measuring tools, at true size."""

from etherflyer.battle.rule_wording import end_arc
from etherflyer.printing.aids.arc_gauges import arc_stick, arc_template
from etherflyer.printing.aids.sticks import CM, SHORTEST_RULE, boarding_tab, range_stick, stick
from etherflyer.printing.art.house_note import house_note
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Box, arrowhead, polyline, towards
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, Press, Type
from etherflyer.printing.job import Job
from etherflyer.printing.sheets import CUT_UP, Section, page_area
from etherflyer.rules.manoeuvres import CHANGE_COST, CHANGE_DEGREES, STRAIGHT_BETWEEN
from etherflyer.rules.measure import corner_radius
from etherflyer.rules.speed import phase_distance
from etherflyer.words.figures import figure

_GAP, _ARM = 3.5, 28
_MOVING = (
    "Half the speed in each phase; the odd centimetre goes in the first.",
    "Half the speed in each phase.",
)
_GAUGED = ("range", "arc", "end_on_fraction", "boarding_reach")


def gauges(job: Job) -> list[Section]:
    press, rules, width = job.press, job.battle.rules, page_area(job).width
    pieces = []
    for size in sorted({entry.base_mm for entry in job.entries}):
        pieces.append(_turning_gauge(press, size))
        if end_arc(rules):
            template = arc_template(press, size, rules)
            pieces.append(_on_its_side(template) if template.width > width else template)
    move = max(SHORTEST_RULE, phase_distance(job.top_class_speed, 1))
    pieces += stick(press, move, "MOVE RULE", *_MOVING)
    pieces += [*boarding_tab(press, rules.boarding_reach), *range_stick(press, rules.range)]
    pieces += arc_stick(press, rules) if end_arc(rules) else []
    rows: list[list[Drawing]] = [[]]
    for piece in pieces:
        if rows[-1] and sum(other.width + _GAP for other in rows[-1]) + piece.width > width:
            rows.append([])
        rows[-1].append(piece)
    line = "Check the bars at the foot of the sheet with a ruler, then cut round the outlines."
    blocks = house_note(press, width, rules, _GAUGED) + [_row(press, row, width) for row in rows]
    advice = "cut out; glue the sticks"
    return [Section("Gauges", line, blocks, advice, True, shares=CUT_UP)]


def _on_its_side(piece: Drawing) -> Drawing:
    turned = Drawing(piece.press, piece.height, piece.width)
    turned.place(piece, piece.height, angle=90)
    return turned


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
