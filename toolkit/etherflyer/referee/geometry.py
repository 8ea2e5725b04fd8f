"""Hexagonal bases: where a plot takes one, and contact, range and arc between two.

Shapely is imported only when two bases must be measured, which a lone plot never needs.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from etherflyer.battle.model import Arc, Terrain
from etherflyer.referee.notation import Change, Run, Step
from etherflyer.referee.records import Point, Pose
from etherflyer.rules import terrain
from etherflyer.rules.manoeuvres import CHANGE_DEGREES
from etherflyer.rules.measure import MARGIN, SHRINK, corner_radius, direction


class Base(NamedTuple):
    at: Point
    heading: float
    across: float  # cm across the flats

    @property
    def pose(self) -> Pose:
        return Pose(self.at, self.heading)

    @property
    def radius(self) -> float:
        return corner_radius(self.across)


def ahead(at: Point, heading: float, cm: float) -> Point:
    east, north = direction(heading)
    return at[0] + cm * east, at[1] + cm * north


def turned(heading: float, sides: int) -> float:
    return (heading + sides * CHANGE_DEGREES) % 360


def after(pose: Pose, steps: Iterable[Step]) -> Pose:
    """Where steps lead with nothing in the way."""
    at, heading = pose
    for step in steps:
        if isinstance(step, Run):
            at = ahead(at, heading, step.cm)
        elif isinstance(step, Change):
            heading = turned(heading, step.side)
    return Pose(at, heading)


def track(pose: Pose, steps: Iterable[Step]) -> tuple[Point, ...]:
    """The line that steps draw with nothing in the way."""
    points = [pose.at]
    for step in steps:
        pose = after(pose, [step])
        if pose.at != points[-1]:
            points.append(pose.at)
    return tuple(points)


def angle_between(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


@lru_cache(maxsize=4096)
def _spokes(heading: float, across: float) -> tuple[Point, ...]:
    return tuple(
        ahead((0, 0), heading + 30 + 60 * side, corner_radius(across)) for side in range(6)
    )


def corners(base: Base, shrink: float = 0) -> list[Point]:
    """Clockwise from the starboard bow, with each side moved in by `shrink`."""
    x, y = base.at
    spokes = _spokes(base.heading, base.across - 2 * shrink)
    return [(x + east, y + north) for east, north in spokes]


def gap(one: Base, other: Base) -> float:
    """The distance between the nearest points of two bases."""
    import shapely

    return float(shapely.distance(*shapely.polygons([corners(one), corners(other)])))


def collides(mover: Base, run: float, other: Base) -> bool:
    """Whether a base overlaps another at any point of a straight run, which may be 0 (rule 11)."""
    import shapely

    east, north = direction(mover.heading)
    start = corners(mover, SHRINK)
    end = [(x + run * east, y + run * north) for x, y in start]
    swept = shapely.convex_hull(shapely.linestrings(start + end))
    return bool(shapely.intersects(swept, shapely.polygons(corners(other, SHRINK))))


def _grown(other: Base, mover: Base, run: float = 0, shrink: float = 0) -> Any:
    """The places of a mover's centre from which a run, which may be 0, meets another base."""
    import shapely

    spokes = _spokes(mover.heading, mover.across - 2 * shrink)
    back = ahead((0, 0), mover.heading, -run)
    spokes += tuple((east + back[0], north + back[1]) for east, north in spokes if run)
    sums = [(x + east, y + north) for x, y in corners(other, shrink) for east, north in spokes]
    return shapely.convex_hull(shapely.linestrings(sums))


def collides_from(
    places: Sequence[Point], mover: Base, run: float, other: Base | Terrain
) -> list[bool]:
    """Whether the run would meet a base or a rock, from each of many places."""
    if isinstance(other, Terrain):
        (x, y), (east, north) = other.at, direction(mover.heading)
        seen = (
            ((x - a) * east + (y - b) * north, (x - a) * north - (y - b) * east) for a, b in places
        )
        return [terrain.run_meets(*each, other.radius, mover.across / 2, run) for each in seen]
    import shapely

    return list(shapely.intersects_xy(_grown(other, mover, run, SHRINK), places))


def first_touch(mover: Base, run: float, other: Base) -> float:
    """How far a base goes, along a run that collides with another, before the two touch."""
    import shapely

    line = shapely.linestrings([mover.at, ahead(mover.at, mover.heading, run)])
    met = shapely.intersection(line, _grown(other, mover))
    return float(shapely.distance(shapely.points(mover.at), met))


def seen_from(base: Base, at: Point) -> tuple[float, float]:
    """How far a place is ahead of a base's centre, and to starboard."""
    (east, north), x, y = direction(base.heading), at[0] - base.at[0], at[1] - base.at[1]
    return x * east + y * north, x * north - y * east


def run_to_rock(mover: Base, run: float, rock: Terrain) -> float | None:
    """If a straight run, which may be 0, meets a rock, how far it gets."""
    facts = (*seen_from(mover, rock.at), rock.radius, mover.across / 2)
    return terrain.run_to_touch(*facts) if terrain.run_meets(*facts, run) else None


def arc_of(firer: Base, target: Base, degrees: float) -> Arc:
    """The arc that holds the whole of the target's base, with end arcs so wide (rule 15)."""
    x, y = firer.at
    # A corner's distance inside each of the front arc's lines is its distance outside the rear's.
    inwards = [direction(firer.heading + side * (90 - degrees / 2)) for side in (-1, 1)]
    inside = [
        (corner_x - x) * east + (corner_y - y) * north
        for corner_x, corner_y in corners(target)
        for east, north in inwards
    ]
    if min(inside) >= -MARGIN:
        return "front"
    return "rear" if max(inside) <= MARGIN else "broadside"
