"""An engraving of each class and of the transports, and the sky that they fly in."""

import math

from etherflyer.printing.art.forts import fort_profile
from etherflyer.printing.art.ship_parts import EDGE, SPAR, WIRE, Slipway, spaced
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing, drawn_once
from etherflyer.printing.canvas.paths import Point, chained, circle, curve, polyline
from etherflyer.printing.canvas.style import HAIR, WHITE, Press

# Every vessel fits this box, which is centred on the origin of its drawing.
LENGTH, HEIGHT = 108, 46
_STARS = (
    (0.07, 0.14),
    (0.17, 0.27),
    (0.27, 0.1),
    (0.76, 0.13),
    (0.93, 0.84),
    (0.8, 0.9),
    (0.06, 0.88),
)


def silhouette(press: Press, class_number: int, civilian: bool, fort: bool = False) -> Drawing:
    return fort_profile(press, class_number) if fort else _flyer(press, class_number, civilian)


@drawn_once(64)
def _flyer(press: Press, class_number: int, civilian: bool) -> Drawing:
    ship = Slipway(press)
    if civilian:
        _transport(ship, class_number)
    else:
        (_dreadnought, _battleship, _cruiser, _gunboat, _yacht)[class_number - 1](ship)
    drawing = Drawing(press, LENGTH, HEIGHT)
    # The smaller vessels are drawn a little nearer.
    scale = 0.94 + 0.06 * class_number if civilian else (1, 1, 1.02, 1.14, 1.2)[class_number - 1]
    drawing.place(ship, 2, 3.2, scale)
    return drawing


def _ports(stern: float, bow: float, y: float, pitch: float = 2.3) -> list[Point]:
    return [(x, y) for x in spaced(stern, bow, round((bow - stern) / pitch))]


def _dreadnought(ship: Slipway) -> None:
    ship.vane((-29, 9), (-45, 11), (-44, 15.5), (-39, 18.6), (-32, 18.6))
    ship.screw(-48, 3.6, 7.4, -41)
    fore, main = ship.mast(13, -6, 19.5, (0.36, 0.58)), ship.mast(-19, -3, 20, (0.5,))
    ship.wires(fore, (45, -1.4), main)
    ship.wires(main, (-42, -1))
    ship.pennant(fore)
    ship.mirror(-9.5, -3.4, 8, 7.2, -24)
    for x in (0.5, 6.6):
        ship.funnel(x, -3.4, 11.5, 3.7)
    ship.cowl(-3.8, -3.4)
    ship.house(9.5, 17.5, -3.4, 2.8)
    ship.house(13.5, 18, -6.2, 2.4, railed=False)
    ship.part(paths.rectangle(19, -2.8, 7, 2.8))
    ship.turret(22.6, -2.8, 7.4, 1)
    ship.house(-22, 19, 0, 3.4)
    ship.rail(38, 44, -0.2)
    ship.turret(32.5, 0, 8, 1)
    ship.turret(-28.5, 0, 8, -1)
    ship.turret(17, 14.2, 7, 1, -1)
    ship.turret(-15, 14.2, 7, -1, -1)
    ship.gondola(-5, 8, 14.6, 3)
    ship.belly(-42, 46, 6, 9.4, 3.2)
    ram = curve((45, -0.6), (45.4, 2.4), (47.6, 5.2), (51.5, 6.8))
    stern = curve((-41, 6.8), (-43.4, 3.6), (-42.6, 0))
    ports = [*_ports(-39, -24, 1.7), *_ports(24, 42, 1.7), *_ports(-39, 42, 4.3)]
    ship.topsides(chained(polyline((36, 0)), ram, polyline((45, 8), (40, 6.8)), stern), ports)
    ship.strake(-41.5, 45.5, 5.7, 1.3)
    for x in (-18, -11, -4, 3, 10, 17):
        ship.casemate(x, 2, 1 if x > 0 else -1)


def _battleship(ship: Slipway) -> None:
    ship.vane((-26, 7), (-40, 9.5), (-38.5, 14), (-33, 16.6), (-27, 16))
    ship.screw(-43, 2.6, 6.4, -36)
    mast = ship.mast(10.5, -5, 20, (0.3, 0.48, 0.64))
    ship.wires(mast, (34, -2))
    ship.pennant(mast)
    ship.mirror(-12, -4, 7.5, 10, -20)
    ship.funnel(2.4, -4.4, 9, 5.4)
    ship.house(6.8, 15.5, -4.6, 2.7)
    ship.house(-19, 16.5, -1.6, 3)
    ship.turret(23, -1.8, 8, 1)
    ship.turret(-26.5, 0.4, 7, -1)
    ship.turret(3, 12.6, 6.6, 1, -1)
    ship.belly(-37, 40, 5, 8.4, 2.5)
    plough = curve((33.5, -2), (35, 1.2), (39.5, 4), (47, 5.6))
    stern = curve((-36, 5.8), (-38.4, 3.4), (-36.6, 0.4))
    deck = polyline((-20.5, 0.4), (-20.5, -1.8))
    ports = [*_ports(-18, 31, -0.3), *_ports(-34, -16, 2.7), *_ports(19, 34, 2.7)]
    ship.topsides(chained(deck, plough, polyline((39, 7), (34, 5.8)), stern), ports)
    ship.strake(-36.5, 40, 4.8, 1.2)
    for x in (-9, 0.5, 10):
        ship.casemate(x, 2.5, 1 if x > 0 else -1)


def _cruiser(ship: Slipway) -> None:
    ship.vane((-24, 5), (-39, 7), (-37, 11.6), (-31.5, 14.4), (-25, 13.6))
    ship.screw(-43, 1.8, 5.4, -36)
    fore, main = ship.mast(19, -1, 22, (0.42,), 2), ship.mast(-25, 0, 19, (), 1.8)
    ship.wires(fore, (41, -2), main)
    ship.wires(main, (-37, 0))
    ship.pennant(fore, 11)
    ship.mirror(-14.5, -2, 6, 6, -26)
    for x in (-3.5, 3, 9.5):
        ship.funnel(x, -2, 11, 2.8, 1.3)
    ship.house(13.5, 21.5, -1.6, 2.8)
    ship.house(-20, 13, 0, 2.4, railed=False)
    ship.shield_gun(27, -1.6, 1, 1.25)
    ship.shield_gun(-30, 0, -1, 1.15)
    ship.rail(33, 40, -1.7)
    ship.gondola(4, 16, 9, 2.7)
    ship.belly(-37, 40, 3.6, 6.2, 2.3)
    bow = curve((41, -1.9), (40.6, 0.6), (41.6, 2.8), (44.6, 4.2))
    stern = curve((-35, 4.2), (-37.8, 2.4), (-38, 0))
    ports = [*_ports(-34, 38, 1.7), *_ports(16, 38, -0.3)]
    deck = polyline((12, 0), (13.5, -1.6))
    ship.topsides(chained(deck, bow, polyline((39, 5), (35, 4.2)), stern), ports)
    ship.strake(-35.5, 39.5, 3.3, 1)
    for x in (-13, 5):
        ship.casemate(x, 1.4, 1 if x > 0 else -1)


def _gunboat(ship: Slipway) -> None:
    ship.vane((-19, 0), (-33, -5.5), (-31, -10.5), (-25.5, -13), (-20, -11.5))
    ship.vane((-19, 4), (-33, 8.5), (-30.5, 12.4), (-25, 14), (-20, 12))
    ship.screw(-36, 1.6, 5, -29)
    mast = ship.mast(13, -1, 17.5, (), 2.6)
    ship.wires(mast, (32, 0))
    ship.pennant(mast, 11)
    ship.mirror(-9.5, 0, 5.4, 5, -24)
    for x in (0, 6.4):
        ship.funnel(x, 0, 7.4, 2.7, 1.7)
    ship.rail(-24, 10, 0)
    ship.house(11, 17, -0.6, 2.8, railed=False)
    ship.shield_gun(20.5, -1.6, 1, 1.15)
    ship.belly(-30, 35, 2.6, 4.8, 2)
    turtleback = curve((10, 0), (14, -1.7), (24, -1.5), (33, 0.8), (38, 3.1))
    stern = curve((-28, 3.2), (-30.6, 1.8), (-30, 0))
    ship.topsides(chained(turtleback, stern), [*_ports(-26, 28, 1.2, 3)])
    ship.strake(-28.5, 34, 2.4, 0.9)
    ship.fill(paths.polygon((35, 2.3), (44, 3), (35, 3.5)))


def _yacht(ship: Slipway) -> None:
    ship.vane((-6, 3), (-22, 7.5), (-18.5, 11.6), (-12.5, 13.4), (-6.5, 11.6))
    ship.screw(-27, 1, 4, -20)
    mast = ship.mast(9, 0, 19.5, (), 3.4)
    jib = chained(polyline((7.6, -15.6), (28.5, -4)), curve((28.5, -4), (19, -3.6), (11.5, -2.6)))
    ship.shape(jib, ship.inks.cream, WIRE * 1.3)
    seams = (polyline((8.2 + n * 3, -15.2 + n * 1.68), (11.6 + n * 2.4, -2.9)) for n in range(6))
    ship.stroke(paths.joined(seams), WIRE)
    ship.wires(mast, (31, -3.2))
    ship.pennant(mast, 12)
    ship.mirror(-12, 0, 4.6, 4.6, -26)
    ship.funnel(-1.5, -2, 6, 2.1, 1.4)
    ship.house(-6.5, 6, 0, 2.3, railed=False)
    ship.rail(-20, -7, 0)
    ship.gun((15, -1.6), 80, 4.4, 0.55)
    ship.line((15.6, -1.6), (15.6, 0), SPAR)
    ship.belly(-19, 18.5, 2.2, 3.8, 2)
    ship.line((20, -0.8), (31.5, -3.3), SPAR)
    sheer = curve((-22.5, -0.5), (-5, 0.1), (12, -0.2), (24, -1.6))
    clipper = curve((24, -1.6), (20.4, 0.4), (18, 2.7))
    hull = chained(sheer, clipper, polyline((-18.5, 2.7)))
    ship.topsides(hull, _ports(-15, 15, 1.2, 2.8), light=True)
    ship.rule(-18.6, 2.6, 36.8, SPAR * 1.3, ship.inks.accent)


def _transport(ship: Slipway, class_number: int) -> None:
    """A tramp, engines aft, with a hold and a derrick more for each class above the fifth."""
    holds = 6 - class_number
    half = 16 + 5.4 * holds
    depth = 6 + holds
    ship.vane((9 - half, 5), (-half - 3, 9), (-half - 1, 13), (4 - half, 15), (9 - half, 14))
    ship.screw(-half - 5.5, 2, 4 + holds * 0.4, -half + 1)
    ship.mirror(4.5 - half, -2.4, 4.5, 4.4 + holds * 0.3, -28)
    ship.funnel(13.6 - half, -4, 9.5, 2.5, 0.5)
    truck = (0.0, 0.0)
    for hold in range(holds):
        x = 22.5 - half + hold * 10.8
        if hold % 2 == (holds - 1) % 2:
            truck = ship.mast(x + 8.6, 0, 14 + holds * 0.9)
            ship.line((x + 8.6, -2), (x + 2, -11), EDGE * 1.4)
            ship.wires((x + 2, -11), (x + 8.6, -12.5), (x + 2, -7.6))
            ship.crate(x + 0.7, -5.2, 2.6, 2.4)
        else:
            ship.crate(x + 1.6, -2.8, 3.6, 2.6)
        ship.crate(x - 0.6, 0, 3.8, 2.8)
        ship.crate(x + 3.2, 0, 3.8, 2.8)
    ship.wires(truck, (half + 4, -2))
    ship.pennant(truck, 6)
    ship.house(16 - half, 20.6 - half, -4.4, 2.3, railed=False)
    ship.house(9.5 - half, 21 - half, -1.8, 2.6)
    ship.belly(-half, half + 3, 3.6, depth, 3.6)
    for x in spaced(12 - half, half - 9, holds + 1):
        ship.part(circle(x, 3.6 + depth * 0.45, 1.7), ship.inks.buff)
        ship.stroke(
            circle(x, 3.6 + depth * 0.45, 1.05) + paths.rectangle(x - 1, 3.6 + depth * 0.45, 2, 0),
            WIRE,
        )
    deck = polyline((-half - 1.6, -1.8), (21 - half, -1.8), (21.6 - half, 0), (half - 2.6, 0))
    bow = polyline((half - 2, -1.8), (half + 4.4, -2.2), (half + 3.2, 4.2))
    stern = curve((0.6 - half, 4.2), (-half - 0.4, 1.2), (-half - 1.6, -0.2))
    ship.topsides(chained(deck, bow, stern), _ports(2 - half, 19 - half, -0.2), light=True)
    planks = (polyline((0.4 - half, y), (half + 3.4, y)) for y in (1.2, 2.2))
    ship.stroke(paths.joined(planks), WIRE)
    ship.strake(-half, half + 3.4, 3.2, 1)


@drawn_once(16)
def sky(press: Press, width: float, height: float, stars: tuple[Point, ...] = _STARS) -> Drawing:
    """Ruled ether that fades towards the middle, with stars and a planet. Sizes are in mm."""
    drawing, inks = Drawing(press, width, height), press.inks
    if press.ink_saving:
        return drawing
    drawing.fill(paths.rectangle(0, 0, width, height), inks.mist)
    lines = []
    for n, y in enumerate(spaced(0.4, height - 0.4, round(height / 0.62))):
        rise = abs(2 * y / height - 1)
        ragged = 0.03 * math.sin(n * 2.4) + 0.02 * math.sin(n * 0.9)
        reach = width * (0.04 + ragged + 0.5 * (1 - math.sqrt(max(0, 1 - rise**2.4))))
        reach = min(width / 2, max(0.5, reach))
        lines += [polyline((0, y), (reach, y)), polyline((width - reach, y), (width, y))]
    drawing.stroke(paths.joined(lines), HAIR * 0.8, inks.sky)
    _planet(drawing, width - height * 0.19, height * 0.185, height * 0.115)
    for n, (across, down) in enumerate(stars):
        size = height * (0.045, 0.026, 0.032)[n % 3]
        drawing.fill(circle(across * width, down * height, size * 1.1), inks.mist)
        drawing.fill(paths.star(across * width, down * height, size, size * 0.26, 4), inks.sky)
    return drawing


def _planet(drawing: Drawing, x: float, y: float, radius: float) -> None:
    drawing.fill(circle(x, y, radius + 0.4), WHITE)
    drawing.shape(circle(x, y, radius), drawing.inks.rose, HAIR * 1.5, drawing.inks.accent)
    for share in (0.25, 0.48, 0.68, 0.85):
        turns = [math.radians(angle) for angle in range(-80, 81, 32)]
        meridian = [(x + radius * share * math.cos(a), y + radius * math.sin(a)) for a in turns]
        drawing.fill(paths.swelled(meridian, radius * 0.11 * share + 0.04), drawing.inks.accent)
