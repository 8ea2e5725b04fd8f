"""The rules, drawn: the example of turning about, and the arcs of fire."""

from etherflyer.battle.rule_wording import dice_share
from etherflyer.printing.art.deck_plans import deck_plan
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Point, towards
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, WHITE, Press, Type, label
from etherflyer.printing.canvas.typeset import paragraph
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.manoeuvres import CHANGE_COST, CHANGE_DEGREES, STRAIGHT_BETWEEN
from etherflyer.rules.measure import direction

# The article's example: a class III turns about, changing to starboard before each of these runs.
_RUNS = (STRAIGHT_BETWEEN, STRAIGHT_BETWEEN, 4)
_MM_PER_CM = 12
# Half an arc, in degrees, outside which its labels must move.
_NARROW, _WIDE = 19, 36


def _model(drawing: Drawing, at: Point, size: float, heading: float, side: int) -> None:
    colour = drawing.press.side_ink(side)
    drawing.shape(paths.hexagon(at, size, heading), WHITE, FINE, colour)
    drawing.place(deck_plan(drawing.press, 3, False, colour), *at, size / 104, heading)


def turning_about(press: Press, width: float) -> Drawing:
    drawing, inks = Drawing(press, width, 32), press.inks
    at: Point = (width - 17, 5.5)
    _model(drawing, (at[0] - 11, at[1]), 9.5, 90, 0)
    drawing.line((at[0] - 6.2, at[1]), at, FINE, dash=(0.3, 0.5))
    heading, turns = 90.0, []
    for number, run in enumerate(_RUNS, 1):
        turns.append(at)
        heading += CHANGE_DEGREES
        end, last = towards(at, heading, run * _MM_PER_CM), number == len(_RUNS)
        drawing.line(at, end, 0.55, inks.accent, (1.6, 0.7) if last else ())
        beside = towards(paths.between(at, end, 0.44), heading - 90, 2.6 if last else 4.8)
        drawing.centred(beside, f"{run} cm" + ", in the second phase" * last, Type("italic", 7.8))
        at = end
    _model(drawing, at, 9.5, heading, 0)
    drawing.fill(paths.arrowhead(towards(at, heading, 7.6), heading, 2.4), inks.accent)
    for spot in turns:
        drawing.shape(paths.circle(*spot, 2), WHITE, MEDIUM, inks.accent)
        drawing.centred(spot, "R", Type("bold", 7.5))
    first = 2 * CHANGE_COST + sum(_RUNS[:2])
    speed = first + CHANGE_COST + _RUNS[2]
    plot = "R {} R {} | R {}".format(*_RUNS)
    words = (
        f"At speed {speed}, a vessel with a Turn of {len(_RUNS)} turns about with {first} cm to "
        "spend in each phase. Each R is one side to starboard."
    )
    drawing.text(0, 4.4, plot, Type("bold", 11, inks.accent, 0.04))
    paragraph(drawing, 0, 5.6, width - 39, words, Type("italic", 7.8))
    return drawing


def arcs_of_fire(press: Press, width: float, rules: HouseRules = STANDARD_RULES) -> Drawing:
    """With a target that is wholly in an arc, if one will fit there, and one that is partly out."""
    drawing, inks = Drawing(press, width, 30), press.inks
    centre, half, share = (width / 2, 15.0), rules.arc / 2, dice_share(rules)
    sine, cosine = direction(max(half, 0.01))
    narrow, wide = half < _NARROW, half > _WIDE
    for heading, name in ((90, "FRONT"), (270, "REAR")):
        reach = min(14 / sine, width / 2 / max(cosine, 0.01))
        tips = [towards(centre, heading + hand * half, reach) for hand in (-1, 1)]
        far = [(width if heading == 90 else 0, y) for _, y in tips]
        drawing.fill(paths.polygon(centre, tips[0], *far, tips[1]), inks.cream)
        drawing.stroke(paths.polyline(tips[0], centre, tips[1]), FINE)
        x = towards(centre, heading, 36 if narrow else 14.5)[0]
        if narrow:
            drawing.fill(paths.rectangle(x - 6.5, centre[1] - 2.8, 13, 6), inks.cream)
        y = centre[1] + 3 * wide
        drawing.text(x, y - 0.4, name, label(7, inks.accent), "centre")
        drawing.text(x, y + 2.5, f"{share} dice", Type("italic", 7), "centre")
    for y in (4.6, 24)[wide:]:
        if wide:
            drawing.fill(paths.rectangle(centre[0] - 9, y - 2.4, 18, 6), WHITE)
        drawing.text(centre[0], y, "BROADSIDE", label(7, inks.accent), "centre")
        drawing.text(centre[0], y + 2.8, "all dice", Type("italic", 7), "centre")
    drawing.stroke(paths.rectangle(0, 1, width, 28), HAIR, inks.brass)
    _model(drawing, centre, 10, 90, 0)
    if (size := min(8, 36 * sine)) > 4:
        inside = (centre[0] + 23, 15) if narrow else (centre[0] + 29, 12.5)
        _model(drawing, inside, size, 200, 1)
        words = f"wholly in: {'none' if share == 'no' else share}"
        drawing.text(inside[0], 21.5 + 6.2 * narrow, words, Type("bold", 7), "centre")
    astride = towards(centre, 268 + half, min(19.5, 9.8 / sine))
    _model(drawing, astride, 8, 20, 1)
    x = astride[0] - 6 if wide else centre[0] - (12 if narrow else 23)
    y = max(3.6, astride[1] - 6) if narrow else 7.4 + 0.4 * max(0, 30 - half)
    drawing.text(x, y, "partly out: all", Type("bold", 7), "right")
    return drawing
