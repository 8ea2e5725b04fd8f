"""A fort of each class, from above and from the side. It has no bow, and no screw."""

from etherflyer.printing.art.ship_parts import EDGE, WIRE, Slipway, spaced
from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.drawing import Drawing, drawn_once
from etherflyer.printing.canvas.paths import Placement, circle, polygon, polyline, towards
from etherflyer.printing.canvas.style import WHITE, Press

# The crag that it stands on: across from -1 to 1, and down from 0 to 1.
_CRAG = (
    *((-1, 0), (-0.93, 0.3), (-0.74, 0.4), (-0.62, 0.68), (-0.4, 0.66), (-0.2, 0.95)),
    *((0.04, 1), (0.2, 0.78), (0.46, 0.8), (0.62, 0.5), (0.88, 0.36), (1, 0)),
)


@drawn_once(64)
def fort_plan(press: Press, class_number: int, colour: str) -> Drawing:
    """Within 100 units, about the origin, with a bastion towards each corner of its base."""
    drawing, inks = Drawing(press), press.inks
    wall, paint = 33 - 1.6 * class_number, WHITE if press.ink_saving else colour
    barrels = (-1.8, 1.8) if class_number <= 2 else (0,)
    drawing.shape(paths.hexagon((0, 0), 2 * wall * 0.93), paint, 1.1)
    drawing.shape(paths.hexagon((0, 0), 2 * wall * 0.93 - 9), inks.cream, 0.6)
    for bearing in range(30, 360, 60):
        pose = Placement(*towards((0, 0), bearing, wall), 1, bearing)
        guns = (
            polygon((x - 1.1, 0), (x - 0.7, -16), (x + 0.7, -16), (x + 1.1, 0)) for x in barrels
        )
        drawing.line((0, 0), towards((0, 0), bearing, wall), 0.6, inks.brass)
        drawing.shape(pose.move(circle(0, 0, 8.6)), paint, 1.1)
        drawing.fill(pose.move(paths.joined(guns)))
        drawing.shape(pose.move(circle(0, 0, 5.2)), WHITE, 0.9)
        drawing.fill(pose.move(circle(0, 0, 1.3)))
    mirror = wall * 0.44
    drawing.shape(circle(0, 0, mirror), inks.buff, 1)
    ribs = (polyline((0, 0), towards((0, 0), bearing, mirror)) for bearing in range(0, 360, 30))
    drawing.stroke(paths.joined(ribs) + circle(0, 0, mirror * 0.6), 0.45)
    drawing.shape(circle(0, 0, mirror * 0.22), WHITE, 0.7)
    return drawing


@drawn_once(16)
def fort_profile(press: Press, class_number: int) -> Drawing:
    """An ironclad drum on a crag, in the units of a vessel's silhouette and about its middle."""
    fort, half = Slipway(press), 37.0 - 3 * class_number
    _crag(fort, half + 6, 6.4, 12.5 - class_number * 0.5)
    truck = fort.mast(6.5, -6, 19, (0.42,) if class_number < 4 else ())
    fort.pennant(truck)
    fort.mirror(-5, -7, 6, 7.4 - class_number * 0.4, -24)
    keep = half * 0.5
    fort.house(-8.5, 8.5, -4.4, 2.9)
    fort.house(-keep, keep, 0, 4.4, railed=class_number > 2)
    for hand in (1, -1):
        if class_number <= 2:
            fort.turret(hand * (keep - 3), -4.4, 5.6, hand)
        if class_number <= 4:
            fort.turret(hand * (half - 7), 0, 8.6 - class_number * 0.5, hand)
        else:
            fort.shield_gun(hand * (half - 5), 0, hand, 1.2)
    drum = polygon((-half, 0), (half, 0), (half + 2.6, 6), (-half - 2.6, 6))
    fort.topsides(drum, [(x, 4.2) for x in spaced(1 - half, half - 1, round(half / 1.2))])
    fort.strake(-half - 3, half + 3, 5.4, 1.3)
    for x in spaced(5, half - 2, round(half / 8)):
        for hand in (1, -1):
            fort.casemate(hand * x, 2, hand)
    drawing = Drawing(press)
    drawing.place(fort, 0, 3.2)
    return drawing


def _crag(fort: Slipway, half: float, top: float, depth: float) -> None:
    edge = [(x * half, top + y * depth) for x, y in _CRAG]
    fort.shape(polygon(*edge), fort.inks.buff, EDGE * 1.4)
    for number in range(1, len(edge) - 1):
        foot, beside = edge[number], edge[number + 1]
        head = (foot[0] * 0.9 + 1.5 * (-1) ** number, top)
        fort.line(head, foot, EDGE)
        shares = spaced(0.12, 0.94, 5 if fort.press.ink_saving else 9)
        reach = 0.3 + 0.06 * number
        cuts = (
            polyline(
                paths.between(head, foot, s),
                paths.between(head, paths.between(foot, beside, reach), s),
            )
            for s in shares
        )
        fort.stroke(paths.joined(cuts), WIRE * 1.5)
