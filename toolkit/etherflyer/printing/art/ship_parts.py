"""The parts from which an ether flyer is engraved: seen from starboard, with the deck at y = 0."""

import math
from collections.abc import Sequence
from itertools import pairwise

from etherflyer.printing.canvas.drawing import Drawing
from etherflyer.printing.canvas.paths import (
    Outline,
    Placement,
    Point,
    arc,
    between,
    chained,
    circle,
    curve,
    ellipse,
    joined,
    polygon,
    polyline,
    rectangle,
    swelled,
    towards,
)
from etherflyer.printing.canvas.style import BLACK, WHITE, Press

# A vessel is printed at about half this scale, where the finest of these is still a hairline.
WIRE, EDGE, SPAR = 0.16, 0.28, 0.5


def spaced(first: float, last: float, count: int) -> list[float]:
    return [first + (last - first) * n / max(1, count - 1) for n in range(count)]


class Slipway(Drawing):
    """A drawing with a method for each part. Later parts hide earlier ones."""

    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self.iron = WHITE if press.ink_saving else "#15171c"

    def part(self, outline: Outline, fill: str = WHITE) -> None:
        self.shape(outline, fill, EDGE)

    def wires(self, start: Point, *ends: Point) -> None:
        self.stroke(joined(polyline(start, end) for end in ends), WIRE)

    def belly(self, stern: float, bow: float, top: float, depth: float, full: float = 2.6) -> None:
        """The pressure hull under the armour, shaded with cuts that thicken towards the keel."""
        middle, half = (stern + bow) / 2, (bow - stern) / 2
        stations = [-math.cos(math.pi * n / 10) for n in range(11)]

        def line(share: float) -> list[Point]:
            drops = ((u, (1 - abs(u) ** full) ** 0.62) for u in stations)
            return [(middle + half * u, top + depth * share * drop) for u, drop in drops]

        self.shape(chained(curve(*line(1))), self.inks.rose, EDGE * 1.3)
        cuts = round(depth / 0.85)
        for n in range(1, cuts):
            share = n / cuts
            weight = 0.1 + (0.2 if self.press.ink_saving else 0.55) * share**2.2
            self.fill(swelled(line(share), weight))
        frames = []
        for u in spaced(-0.78, 0.78, round(half / 4.2)):
            x, drop = middle + half * u, depth * (1 - abs(u) ** full) ** 0.62
            frames.append(curve((x, top), (x + u * 0.2, top + drop * 0.55), (x - u, top + drop)))
        self.stroke(joined(frames), WIRE * 1.3)

    def topsides(self, outline: Outline, ports: Sequence[Point], light: bool = False) -> None:
        """The armoured side, black as the period painted it, with its scuttles."""
        pale = light or self.press.ink_saving
        self.shape(outline, WHITE if pale else self.iron, EDGE * 1.4)
        self.fill(joined(circle(x, y, 0.36) for x, y in ports), BLACK if pale else self.inks.buff)

    def strake(self, stern: float, bow: float, y: float, depth: float = 1.1) -> None:
        """A riveted belt."""
        self.part(rectangle(stern, y, bow - stern, depth), self.inks.cream)
        rivets = spaced(stern + 0.8, bow - 0.8, round((bow - stern) / 1.5))
        self.fill(joined(rectangle(x - 0.13, y + depth / 2 - 0.13, 0.26, 0.26) for x in rivets))

    def rail(self, stern: float, bow: float, y: float) -> None:
        posts = spaced(stern, bow, round((bow - stern) / 1.4))
        uprights = joined(polyline((x, y), (x, y - 1)) for x in posts)
        self.stroke(uprights + polyline((stern, y - 1), (bow, y - 1)), WIRE)

    def house(self, stern: float, bow: float, y: float, height: float, railed: bool = True) -> None:
        """A deckhouse standing on `y`."""
        top = y - height
        self.part(rectangle(stern, top, bow - stern, height))
        windows = spaced(stern + 1.3, bow - 1.3, max(2, round((bow - stern) / 1.9)))
        self.fill(joined(rectangle(x - 0.36, top + 0.8, 0.72, height * 0.33) for x in windows))
        self.rule(stern - 0.6, top, bow - stern + 1.2, SPAR)
        if railed:
            self.rail(stern - 0.4, bow + 0.4, top)

    def round_shade(self, foot: Point, head: Point, width: float) -> None:
        """Upright cuts that crowd to the left, so that a flat shape reads as a drum."""
        for offset, weight in ((-0.41, 0.3), (-0.28, 0.2), (-0.12, 0.13), (0.38, 0.13)):
            shift = offset * width
            self.line((foot[0] + shift, foot[1]), (head[0] + shift, head[1]), weight)

    def funnel(self, x: float, y: float, height: float, width: float, rake: float = 0) -> None:
        foot, head, half = (x, y), (x - rake, y - height), width / 2

        def length(low: float, high: float, half: float) -> Outline:
            (x0, y0), (x1, y1) = between(foot, head, low), between(foot, head, high)
            return polygon((x0 - half, y0), (x1 - half, y1), (x1 + half, y1), (x0 + half, y0))

        self.wires(between(foot, head, 0.75), (x - width - 2, y), (x + width + 1.5, y))
        self.part(length(0, 1, half), self.inks.buff)
        self.round_shade(foot, head, width)
        self.part(length(0.85, 1, half + 0.12), BLACK)
        self.part(length(0.66, 0.71, half + 0.1))
        self.part(length(0, 0.12, half + 0.35))

    def gun(self, breech: Point, bearing: float, length: float, bore: float) -> None:
        steps = ((0, 1), (0.42, 0.9), (0.42, 0.68), (0.94, 0.5), (0.94, 0.68), (1, 0.68))
        side = [(bore * girth / 2, -length * along) for along, girth in steps]
        barrel = polygon(*side, *((-x, y) for x, y in reversed(side)))
        # A white edge keeps a barrel clear of the black hull behind it.
        self.shape(Placement(*breech, angle=bearing).move(barrel), WHITE, 0.4, WHITE)
        self.shape(Placement(*breech, angle=bearing).move(barrel), BLACK, 0.08)

    def turret(self, x: float, y: float, size: float, facing: int, hang: int = 1) -> None:
        """A turret with two guns, on `y`, or hanging from it if `hang` is -1."""
        half, high = size / 2, size * 0.42 * hang
        for lift, rise, length in ((0.72, 9, 1.0), (0.46, 2, 1.12)):
            breech = (x + facing * half * 0.6, y - high * lift)
            self.gun(breech, facing * (90 - rise * hang), size * length, size * 0.135)
        hood = curve((x - half, y - high * 0.72), (x - half * 0.7, y - high), (x, y - high * 1.1))
        brow = curve((x, y - high * 1.1), (x + half * 0.7, y - high), (x + half, y - high * 0.72))
        self.part(chained(polyline((x - half, y)), hood, brow, polyline((x + half, y))))
        self.round_shade((x, y), (x, y - high * 0.86), size)
        self.part(rectangle(x - half - 0.35, y, size + 0.7, -0.6 * hang), self.inks.buff)
        self.part(rectangle(x - 0.7, y - high * 1.1, 1.4, -0.55 * hang), BLACK)

    def shield_gun(self, x: float, y: float, facing: int, size: float = 1) -> None:
        self.gun((x, y - 1.5 * size), facing * 80, 5.4 * size, 0.7 * size)
        corners = ((-1.5, 0), (-1.5, -2.5), (0.5, -2.5), (1.6, -1.1), (1.6, 0))
        self.part(polygon(*((x + facing * size * dx, y + size * dy) for dx, dy in corners)))
        self.round_shade((x, y), (x, y - 1.5 * size), 3 * size)

    def casemate(self, x: float, y: float, facing: int) -> None:
        self.shape(rectangle(x - 1.2, y - 0.95, 2.4, 1.9), WHITE, WIRE)
        self.gun((x - facing * 0.4, y), facing * 93, 4, 0.62)

    def mast(
        self, x: float, y: float, height: float, tops: Sequence[float] = (), rake: float = 0
    ) -> Point:
        """A mast with a fighting top at each share of its height. Returns its truck."""
        foot, head = (x, y), (x - rake, y - height)
        hounds = between(foot, head, 0.62)
        self.wires(hounds, (x - 3.6, y), (x - 2.4, y), (x + 2.6, y))
        girth = 0.62 if tops else 0.3
        self.shape(polygon((x - girth, y), head, (x + girth, y)), BLACK, 0.2)
        for share, spread in ((0.74, 0.17), (0.88, 0.1)):
            (yard_x, yard_y), half = between(foot, head, share), height * spread
            ends = (yard_x - half, yard_y + 0.25), (yard_x + half, yard_y - 0.25)
            self.line(*ends, EDGE * 1.2)
            self.wires(between(foot, head, share + 0.09), *ends)
        for share in tops:
            (cx, cy), half = between(foot, head, share), 2.9 - 2.2 * share
            self.gun((cx, cy - 1.2), 82, half + 1.8, 0.4)
            rim = (cx - half, cy - 1.2), (cx + half, cy - 1.2)
            self.part(polygon(*rim, (cx + half * 0.85, cy), (cx, cy + 0.9), (cx - half * 0.85, cy)))
            self.round_shade((cx, cy), (cx, cy - 1.2), 2 * half)
        return head

    def pennant(self, truck: Point, length: float = 9) -> None:
        x, y = truck
        fly = [(x - length * n / 4, y + (0.5, 0.1, 0.9, 0.5, 1.1)[n]) for n in range(5)]
        upper = [(px, py - 0.6 * (1 - n / 4)) for n, (px, py) in enumerate(fly)]
        lower = [(px, py + 0.6 * (1 - n / 4)) for n, (px, py) in enumerate(fly)]
        self.fill(chained(curve(*upper), curve(*reversed(lower))), self.inks.accent)

    def mirror(self, x: float, y: float, lift: float, radius: float, tilt: float) -> None:
        """A solar mirror on a lattice pylon, with the boiler at its focus."""
        spread = 0.9 + lift * 0.17
        rungs = [(x + (-1) ** n * spread * (1 - n / 6.5), y - lift * n / 6) for n in range(7)]
        self.stroke(polyline(*rungs), WIRE * 1.2)
        self.stroke(polyline((x - spread, y), (x, y - lift), (x + spread, y)), SPAR * 0.8)
        dish = Slipway(self.press)
        dish._dish(radius)
        self.place(dish, x, y - lift, angle=tilt)
        self.part(circle(x, y - lift, 0.75), self.inks.buff)

    def _dish(self, radius: float) -> None:
        rim, minor = -radius * 0.52, radius * 0.34
        bowl = [(radius * u, rim * u * u + minor * 0.3 * (1 - u * u)) for u in spaced(-1, 1, 7)]
        self.part(chained(curve(*bowl)), self.iron)
        self.shape(ellipse(0, rim, radius, minor), self.inks.buff, SPAR * 0.8)
        hub = (0, rim + minor * 0.4)
        angles = [math.tau * n / 22 for n in range(22)]
        self.wires(hub, *((radius * math.cos(a), rim + minor * math.sin(a)) for a in angles))
        self.shape(ellipse(0, rim + minor * 0.22, radius * 0.45, minor * 0.45), WHITE, WIRE)
        focus = (0, rim - radius * 0.72)
        self.stroke(polyline((-radius, rim), focus, (radius, rim)), WIRE * 1.2)
        self.line(hub, focus, EDGE * 1.3)
        size = 0.4 + radius * 0.11
        self.part(circle(*focus, size), self.inks.buff)
        self.fill(
            chained(
                arc(focus, size, 150, 330), arc(towards(focus, 60, size), size * 1.42, 285, 195)
            )
        )

    def screw(self, x: float, y: float, radius: float, hull: float) -> None:
        """An ether screw in its ring, on a shaft that runs forward to `hull`."""
        minor = radius * 0.36
        self.line((x, y), (hull, y), 0.75)
        self.wires((hull, y), (x, y - radius), (x, y + radius))
        self.shape(ellipse(x, y, minor, radius), WHITE, SPAR)
        for blade in range(6):
            edges = (math.radians(60 * blade + lead) for lead in (8, 26, 44))
            tips = [(x + minor * 0.9 * math.sin(a), y - radius * 0.92 * math.cos(a)) for a in edges]
            fill = self.inks.buff if blade % 2 else BLACK
            self.shape(chained(polyline((x, y)), curve(*tips)), fill, WIRE)
        self.part(polygon((x, y - 0.7), (x - minor - 1.4, y), (x, y + 0.7)), self.inks.buff)
        for n in (1, 2, 3):
            back, spread = x - minor - 1.3 * n, radius * (1 - 0.17 * n)
            self.fill(
                swelled([(back + 1, y - spread), (back - 0.3, y), (back + 1, y + spread)], 0.3)
            )

    def vane(self, root: Point, *tips: Point) -> None:
        """A steering fan, ribbed and scalloped like a bat's wing."""
        edge = [
            curve(first, between(between(first, second, 0.5), root, 0.13), second)
            for first, second in pairwise(tips)
        ]
        self.shape(chained(polyline(root), *edge), self.inks.cream, WIRE * 1.3)
        for first, second in pairwise(tips):
            self.wires(root, *(between(between(first, second, s), root, 0.1) for s in (0.16, 0.3)))
        self.stroke(joined(polyline(root, tip) for tip in tips), EDGE * 1.3)

    def gondola(self, stern: float, bow: float, y: float, height: float = 2.4) -> None:
        """A lookout's car, slung under the keel."""
        nose = curve((bow, y), (bow - 0.3, y + height * 0.65), (bow - 2, y + height))
        self.part(chained(nose, polyline((stern + 2.2, y + height), (stern, y))))
        windows = spaced(stern + 2.8, bow - 2, round((bow - stern) / 2.2))
        self.fill(joined(rectangle(x - 0.4, y + height - 1.5, 0.8, 0.85) for x in windows))

    def cowl(self, x: float, y: float, height: float = 3) -> None:
        self.part(rectangle(x - 0.35, y - height, 0.7, height))
        self.part(circle(x + 0.25, y - height, 0.8))
        self.fill(ellipse(x + 0.55, y - height, 0.35, 0.62), self.inks.accent)

    def crate(self, x: float, y: float, width: float, height: float) -> None:
        self.part(rectangle(x, y - height, width, height), self.inks.buff)
        braces = polyline((x, y), (x + width, y - height)) + polyline(
            (x, y - height), (x + width, y)
        )
        self.stroke(braces, WIRE)
