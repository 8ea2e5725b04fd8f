"""Vessels seen from above, for counters and pictures: 100 units long, bow up, about the origin."""

from typing import NamedTuple

from etherflyer.printing.art.forts import fort_plan
from etherflyer.printing.art.ship_parts import Slipway, spaced
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing, drawn_once
from etherflyer.printing.canvas.paths import Outline, Placement, circle
from etherflyer.printing.canvas.style import BLACK, WHITE, Press

_LINE = 0.7


class _Plan(NamedTuple):
    """Half a hull's length and beam, and how far aft of amidships each fitting stands."""

    length: float
    beam: float
    mirror: tuple[float, float]  # its place and radius
    funnels: tuple[float, ...]
    turrets: tuple[float, ...] = ()
    sponsons: tuple[float, ...] = ()
    hatches: tuple[float, ...] = ()


_WARSHIPS = (
    _Plan(47, 16, (11, 11), (-5, -12), (-30, -20, 29), (-14, -3, 8, 19)),
    _Plan(44, 14.5, (8, 13.5), (-11,), (-24, 28), (-12, 18)),
    _Plan(43, 10.5, (15, 9), (-14, -7, 0), (-25, 30), (-8,)),
    _Plan(37, 7.5, (12, 7.5), (-7, -1), (-17,)),
    _Plan(29, 6, (10, 6), (-3,)),
)


def _transport(class_number: int) -> _Plan:
    holds = 6 - class_number
    length = 22 + 4.8 * holds
    hatches = tuple(length - 33 - 9.6 * hold for hold in range(holds))
    return _Plan(length, 9 + holds, (length - 13, 7), (length - 24,), hatches=hatches)


def _hull(length: float, beam: float, bluff: bool) -> Outline:
    shoulder = 0.85 if bluff else 0.58
    side = [(0, -1), (shoulder, -0.64), (1, -0.1), (0.92, 0.5), (0.55, 0.88), (0, 0.96)]
    starboard = [(x * beam, y * length) for x, y in side]
    return paths.chained(paths.curve(*starboard, *((-x, y) for x, y in reversed(starboard[:-1]))))


def deck_plan(
    press: Press, class_number: int, civilian: bool, colour: str, fort: bool = False
) -> Drawing:
    if fort:
        return fort_plan(press, class_number, colour)
    return _flyer(press, class_number, civilian, colour)


@drawn_once(128)
def _flyer(press: Press, class_number: int, civilian: bool, colour: str) -> Drawing:
    plan = _transport(class_number) if civilian else _WARSHIPS[class_number - 1]
    drawing, inks = Drawing(press), press.inks
    length, beam = plan.length, plan.beam
    _stern_gear(drawing, length, beam)
    for y in plan.sponsons:
        for hand in (1, -1):
            drawing.line((hand * beam * 0.8, y), (hand * (beam + 6), y - 2.5), 1.3)
            drawing.shape(circle(hand * beam * 0.88, y, 3.2), colour, _LINE)
    drawing.shape(_hull(length, beam, civilian), WHITE if press.ink_saving else colour, 1.1)
    drawing.shape(_hull(length - 4.5, beam - 2.4, civilian), inks.cream, _LINE * 0.8)
    seams = (
        (x, (length - 8) * (1 - 0.75 * (x / (beam - 2.4)) ** 2))
        for x in spaced(4.4 - beam, beam - 4.4, round(beam / 1.6))
    )
    drawing.stroke(
        paths.joined(paths.polyline((x, -half * 0.8), (x, half)) for x, half in seams),
        0.3,
        inks.brass,
    )
    for y in plan.hatches:
        drawing.shape(
            paths.rectangle(4.5 - beam / 1.2, y - 3.4, beam / 0.6 - 9, 6.8), inks.buff, _LINE
        )
        drawing.line((4.5 - beam / 1.2, y - 3.4), (beam / 1.2 - 4.5, y + 3.4), _LINE * 0.7)
        drawing.line((4.5 - beam / 1.2, y + 3.4), (beam / 1.2 - 4.5, y - 3.4), _LINE * 0.7)
    for y in plan.turrets:
        _turret(drawing, y, min(5.4, beam * 0.38), class_number <= 2)
    for y in plan.funnels:
        drawing.shape(circle(0, y, 3.1), inks.buff, _LINE)
        drawing.fill(circle(0, y, 1.9))
    y, radius = plan.mirror
    drawing.shape(circle(0, y, radius), inks.buff, 1)
    ribs = (
        paths.polyline((0, y), paths.towards((0, y), bearing, radius))
        for bearing in range(0, 360, 30)
    )
    drawing.stroke(paths.joined(ribs) + circle(0, y, radius * 0.6), 0.45)
    drawing.shape(circle(0, y, radius * 0.22), WHITE, _LINE)
    return drawing


def _stern_gear(drawing: Drawing, length: float, beam: float) -> None:
    fans = Slipway(drawing.press)
    for hand in (1, -1):
        tips = ((8.2, 1.2), (7.4, 4.6), (4.6, 7.2))
        fans.vane((0, 0), *((hand * x, y) for x, y in tips))
    spread = (beam + 10) / 8.2
    drawing.place(fans, 0, length - 4 - 7.2 * spread, spread)
    drawing.line((0, length - 4), (0, length + 2), 1.6)
    blades = (Placement(0, length + 1, 1, a).move(paths.ellipse(0, -4, 1.5, 4)) for a in (80, 260))
    drawing.fill(paths.joined(blades))


def _turret(drawing: Drawing, y: float, radius: float, twin: bool) -> None:
    ahead = -1 if y < 0 else 1
    for x in (-1.6, 1.6) if twin else (0,):
        tip = y + ahead * (radius + 7)
        drawing.fill(
            paths.polygon((x - 0.9, y), (x - 0.6, tip), (x + 0.6, tip), (x + 0.9, y)), BLACK
        )
    drawing.shape(circle(0, y, radius), WHITE, 0.9)
    drawing.fill(circle(0, y, radius * 0.25))
