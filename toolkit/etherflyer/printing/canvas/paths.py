"""Outlines on paper. Lengths are in mm, x runs right and y down, and angles run clockwise."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from etherflyer.rules.measure import corner_radius

Point = tuple[float, float]
# A step is SVG's letter (M, L, C or Z) and its coordinates. Outlines join with `+`.
Step = tuple[str, tuple[float, ...]]
Outline = tuple[Step, ...]
CLOSE: Outline = (("Z", ()),)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def meets(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom


class Placement(NamedTuple):
    """Where a drawing's origin is put, with its scale and its turn about that origin."""

    x: float = 0
    y: float = 0
    scale: float = 1
    angle: float = 0

    def matrix(self) -> tuple[float, float, float, float, float, float]:
        turn = math.radians(self.angle)
        cos, sin = self.scale * math.cos(turn), self.scale * math.sin(turn)
        return cos, sin, -sin, cos, self.x, self.y

    def move(self, outline: Outline) -> Outline:
        a, b, c, d, e, f = self.matrix()
        return tuple(
            (
                letter,
                tuple(
                    value
                    for x, y in zip(numbers[::2], numbers[1::2], strict=True)
                    for value in (a * x + c * y + e, b * x + d * y + f)
                ),
            )
            for letter, numbers in outline
        )

    def then(self, inner: "Placement") -> "Placement":
        """The pose on the page of something that has the pose `inner` within this one."""
        x, y = self.move((("M", (inner.x, inner.y)),))[0][1]
        return Placement(x, y, self.scale * inner.scale, self.angle + inner.angle)


def towards(origin: Point, bearing: float, distance: float) -> Point:
    """The point at a distance on a bearing, where 0 is up the page."""
    angle = math.radians(bearing)
    return origin[0] + distance * math.sin(angle), origin[1] - distance * math.cos(angle)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polyline(*points: Point) -> Outline:
    return (("M", points[0]), *(("L", point) for point in points[1:]))


def polygon(*points: Point) -> Outline:
    return polyline(*points) + CLOSE


def joined(outlines: Iterable[Outline]) -> Outline:
    return tuple(step for outline in outlines for step in outline)


def rectangle(x: float, y: float, width: float, height: float) -> Outline:
    return polygon((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def ellipse(x: float, y: float, across: float, down: float) -> Outline:
    a, b = 0.5523 * across, 0.5523 * down
    return (
        ("M", (x + across, y)),
        ("C", (x + across, y + b, x + a, y + down, x, y + down)),
        ("C", (x - a, y + down, x - across, y + b, x - across, y)),
        ("C", (x - across, y - b, x - a, y - down, x, y - down)),
        ("C", (x + a, y - down, x + across, y - b, x + across, y)),
        *CLOSE,
    )


def circle(x: float, y: float, radius: float) -> Outline:
    return ellipse(x, y, radius, radius)


def arc(centre: Point, radius: float, start: float, end: float) -> Outline:
    """Part of a circle, from one bearing to another."""
    pieces = max(1, math.ceil(abs(end - start) / 60))
    bearings = [start + (end - start) * piece / pieces for piece in range(pieces + 1)]
    reach = radius * 4 / 3 * math.tan(math.radians(end - start) / pieces / 4)
    steps: list[Step] = [("M", towards(centre, start, radius))]
    for first, second in pairwise(bearings):
        here, there = towards(centre, first, radius), towards(centre, second, radius)
        pulls = (*towards(here, first + 90, reach), *towards(there, second - 90, reach))
        steps.append(("C", (*pulls, *there)))
    return tuple(steps)


def chained(*outlines: Outline) -> Outline:
    """One closed outline, with a straight line from the end of each part to the next."""
    first, *rest = outlines
    return first + joined((("L", part[0][1]), *part[1:]) for part in rest) + CLOSE


def wedge(centre: Point, radius: float, start: float, end: float) -> Outline:
    return chained(polyline(centre), arc(centre, radius, start, end))


def curve(*points: Point) -> Outline:
    """A smooth line through the points (a Catmull-Rom spline)."""
    padded = (points[0], *points, points[-1])
    steps: list[Step] = [("M", points[0])]
    for number in range(len(points) - 1):
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = padded[number : number + 4]
        pulls = (x1 + (x2 - x0) / 6, y1 + (y2 - y0) / 6, x2 - (x3 - x1) / 6, y2 - (y3 - y1) / 6)
        steps.append(("C", (*pulls, x2, y2)))
    return tuple(steps)


def swelled(points: Sequence[Point], weight: float) -> Outline:
    """An engraver's cut through the points: fine at its ends, and `weight` across in the middle."""
    last = len(points) - 1
    left, right = [], []
    for number, (x, y) in enumerate(points):
        (x0, y0), (x1, y1) = points[max(0, number - 1)], points[min(last, number + 1)]
        half = weight / 2 * math.sin(math.pi * number / last) / (math.hypot(x1 - x0, y1 - y0) or 1)
        left.append((x - (y1 - y0) * half, y + (x1 - x0) * half))
        right.append((x + (y1 - y0) * half, y - (x1 - x0) * half))
    return chained(curve(*left), curve(*reversed(right)))


def star(x: float, y: float, outer: float, inner: float, rays: int) -> Outline:
    tips = range(2 * rays)
    return polygon(*(towards((x, y), 180 * n / rays, inner if n % 2 else outer) for n in tips))


def hexagon_corners(centre: Point, across_flats: float, heading: float = 0) -> list[Point]:
    """A base's corners, clockwise from its port bow. It points at a flat."""
    radius = corner_radius(across_flats)
    return [towards(centre, heading - 30 + 60 * corner, radius) for corner in range(6)]


def hexagon(centre: Point, across_flats: float, heading: float = 0) -> Outline:
    return polygon(*hexagon_corners(centre, across_flats, heading))


def hexagon_rim(
    centre: Point, across_flats: float, start: float, end: float, heading: float = 0
) -> list[Point]:
    """A base's outline from one bearing clockwise to another, with the corners between."""
    corners = (b for b in range(int(heading) - 390, 390, 60) if start < b < end)
    slants = ((b, math.radians((b - heading + 30) % 60 - 30)) for b in (start, *corners, end))
    return [towards(centre, b, across_flats / 2 / math.cos(slant)) for b, slant in slants]


def arrowhead(tip: Point, bearing: float, length: float) -> Outline:
    wings = (towards(tip, bearing + 180 + side, length) for side in (-24, 24))
    left, right = wings
    return polygon(tip, left, towards(tip, bearing + 180, length * 0.7), right)


def bearing_of(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))
