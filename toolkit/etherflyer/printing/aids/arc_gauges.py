"""Tools to judge the arc: a template that fits a base, and a stick that carries its line on."""

import math

from etherflyer.battle.rule_wording import dice_share
from etherflyer.printing.aids.sticks import CM, LONGEST_GLUED, LONGEST_PART, LONGEST_STICK
from etherflyer.printing.art.ornament import flourish
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import Point, arrowhead, polyline, towards
from etherflyer.printing.canvas.style import FINE, HAIR, MEDIUM, Press, Type, label
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.measure import corner_radius
from etherflyer.words.figures import capital, figure

_FLAT = 60  # degrees: arcs of this width run through a base's corners
_REACH, _WIDTH, _TAB, _JAW, _NECK = 46, 15, 12, 14, 26
# In cm. The stick reaches past the far side of a base at the guns' range.
_PAST_RANGE, _SHORTEST_PART = 4, 12
_FITTING = {
    True: "Fit the notch on a corner of the bow or stern. The inked edge is then the arc’s line.",
    False: "Lay the inked edge along a side of the arc template, to carry the arc’s line on.",
}
_JUDGING = "If any of the target’s base is on the broadside’s side of the line, roll all your dice."
_FURTHER = "Beyond this end, carry the line on with a tape or a thread."


def arc_template(press: Press, base: float, rules: HouseRules) -> Drawing:
    """The front or rear arc, from the base outwards. For a narrow one, the broadside between."""
    end_on = rules.arc >= _FLAT
    half, heading = (rules.arc / 2, 0) if end_on else (90 - rules.arc / 2, 90)
    radius = (base / 2 if end_on else corner_radius(base)) + _REACH
    width = 2 * radius * math.sin(math.radians(half))
    centre, inks = (width / 2, radius), press.inks
    notch = paths.hexagon_rim(centre, base, -half, half, heading)[::-1]
    template = Drawing(press, width, notch[0][1])
    outline = paths.chained(paths.arc(centre, radius, -half, half), polyline(*notch))
    template.shape(outline, inks.cream, MEDIUM)
    template.stroke(paths.arc(centre, radius - 3, -half, half), HAIR, inks.accent)
    ticks = (
        polyline(towards(centre, b, radius), towards(centre, b, radius - (1.5 if b % 10 else 3)))
        for b in range(-int(half / 2) * 2, int(half) + 1, 2)
    )
    template.stroke(paths.joined(ticks), HAIR, inks.accent)
    middle, name = width / 2, "END-ON ARC" if end_on else "BROADSIDE"
    template.text(middle, 13, name, Type("display", 11, inks.accent, 0.06), "centre")
    for hand in (1, -1):
        template.place(flourish(press, hand), middle, 17.6, 0.62)
    dice = f"{capital(dice_share(rules))} dice if the target’s", "whole base is between"
    lines = dice if end_on else ("All dice if any of the", "target’s base is between")
    for n, words in enumerate((*lines, "these two edges.")):
        template.text(middle, 24 + 3.3 * n, words, Type("italic", 7.5), "centre")
    fits = "bow or stern" if end_on else "the corner abeam"
    template.text(middle, 38.6, fits, Type("bold", 7), "centre")
    template.fill(arrowhead((middle, 45.4), 180, 3))
    if rules.arc != _FLAT:
        template.text(middle, 35.2, f"for a {figure(base)} mm base", Type("bold", 7), "centre")
    return template


def arc_stick(press: Press, rules: HouseRules) -> list[Drawing]:
    """An edge that reaches past range. Where arcs run through corners, its jaw grips any base."""
    left, lengths = min(LONGEST_STICK, math.ceil(rules.range) + _PAST_RANGE), list[int]()
    while left > 0:
        last = left <= (LONGEST_PART if lengths else LONGEST_GLUED + 1)
        lengths.append(max(_SHORTEST_PART, left) if last else LONGEST_GLUED)
        left -= lengths[-1]
    jawed, parts = rules.arc == _FLAT, []
    for number, length in enumerate((cm * CM for cm in lengths), 1):
        jaw, glued = jawed and number == 1, number < len(lengths)
        x, y = (_JAW / 2, _JAW * math.sin(math.radians(_FLAT))) if jaw else (0, 0)
        part = Drawing(press, x + length + _TAB * glued, y + _WIDTH)
        if glued:
            _tab(part, (x + length, y), number + 1)
        if jaw:
            _jawed(part, (x, y), x + length)
        else:
            part.shape(paths.rectangle(0, 0, length, _WIDTH), press.inks.cream, FINE)
        part.fill(paths.rectangle(x + _NECK * jaw, y, length - _NECK * jaw, 1.4), press.inks.accent)
        name = "ARC STICK" + f", PART {number}" * (len(lengths) > 1)
        part.text(x + 3, y + 6.6, name, Type("display", 8.5, press.inks.accent, 0.08))
        note = _FITTING[jawed] if number == 1 else _JUDGING
        short = not glued and rules.range + _PAST_RANGE > LONGEST_STICK
        part.text(x + 3, y + 11.4, _FURTHER if short else note, Type("italic", 8))
        reach = (rules.range - sum(lengths[: number - 1])) * CM
        if 60 < reach < length:  # clear of its name
            part.line((x + reach, y), (x + reach, y + 7), MEDIUM)
            words = f"{figure(rules.range)} cm"
            part.text(x + reach - 1.2, y + 6.4, words, Type("bold", 8), "right")
        parts.append(part)
    return parts


def _tab(part: Drawing, at: Point, under: int) -> None:
    (x, y), foot = at, part.height
    part.stroke(polyline(at, (part.width, y + 2), (part.width, foot - 2), (x, foot)), FINE)
    part.text(x + _TAB / 2, y + 6.4, "GLUE", label(7), "centre")
    part.text(x + _TAB / 2, y + 9.4, f"under {under}", Type("italic", 7), "centre")


def _jawed(part: Drawing, corner: Point, end: float) -> None:
    (x, y), foot = corner, part.height
    upper, lower = (towards(corner, 270 + hand * _FLAT, _JAW) for hand in (1, -1))
    jaw = lower, corner, upper, (x + 14, 0), (x + _NECK, y)
    part.shape(paths.polygon(*jaw, (end, y), (end, foot), (0, foot)), part.inks.cream, FINE)
    part.line(corner, (x + _NECK, y), FINE, dash=(1.3, 0.7))
    part.text(x + 9, y - 2, "corner", Type("italic", 7), "centre")
