"""Every legal way to spend a move in whole centimetres, and whether any is clear (rule 12).

Whole-centimetre moves stay on a triangular lattice. A set of its points is held as the bits of one
integer, so that moving them all 1 cm ahead is a single shift. That keeps the search quick at the
limits of speed and Turn, where there are far too many plots to list.
"""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, reduce
from itertools import compress
from operator import or_
from typing import NamedTuple

from etherflyer.battle.model import Terrain
from etherflyer.referee import notation
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.geometry import Base, after, collides_from, seen_from, turned
from etherflyer.referee.notation import Change, Plot, Run, Step, Steps
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.records import Point, Pose
from etherflyer.rules.manoeuvres import (
    CHANGE_COST,
    PORT,
    STARBOARD,
    STRAIGHT_BETWEEN,
    may_change,
    owed_after,
)
from etherflyer.rules.measure import MARGIN, at_most, direction

ROW_SPACING = math.sqrt(3) / 2
# One cm on each of a vessel's six headings, in cm along the first two of them.
LATTICE = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Steerage(NamedTuple):
    """All but its place that decides what a vessel may do next."""

    changes: int  # made so far
    owed: float
    sides: int  # to starboard of its first heading


class End(NamedTuple):
    pose: Pose
    sides: int
    point: int  # its bit


class Ways:
    """A vessel's moves from where it stands, after any `lead`, with so many cm in each phase.

    `boards` has what it must avoid in each phase.
    """

    def __init__(
        self,
        flyer: Flyer,
        distances: tuple[int, int],
        boards: Sequence[Occupancy] = (),
        lead: Steps = (),
    ) -> None:
        self.start = Base(*after(flyer.base.pose, lead), flyer.base.across)
        self.lead, self._first, self._total = lead, distances[0], sum(distances)
        changes = sum(isinstance(step, Change) for step in lead)
        self._changes = flyer.changes_left - changes
        owed = STRAIGHT_BETWEEN if changes else flyer.owed
        self._helm = Steerage(0, owed_after(owed, notation.spent(lead[changes:])), 0)
        self._row = 2 * self._total + 1
        self._shifts = [along + aslant * self._row for along, aslant in LATTICE]
        self._origin = 1 << self._point(0, 0)
        self._near = {phase: self._nearby(board) for phase, board in enumerate(boards, 1)}
        self._blocked: dict[tuple[int, int], int] = {}
        self._can_finish = cache(self._finishes)

    def any_clear(self) -> bool:
        return self._can_finish(0, self._helm, self._origin)

    def turning_points(self) -> Iterator[tuple[int, Change]]:
        """Each change that can come first in a clear move, after so many cm straight ahead."""
        straight = [(self._helm, self._origin)]
        for used, (helm, point) in zip(range(self._total), straight, strict=False):
            for step, cost, then, reached in self._steps(used, helm, point):
                if not isinstance(step, Change):
                    straight.append((then, reached))
                elif self._can_finish(used + cost, then, reached):
                    yield used, step

    def ends(self) -> Iterator[End]:
        for sides in range(6):
            yield from self._ends(sides, _bits(self._last(sides)))

    def nearest(self, at: Point, count: int) -> Iterator[End]:
        """For each heading, so many of the ends that are nearest to a place."""
        forward, across = seen_from(self.start, at)

        def squared_miss(point: int) -> float:
            along, aslant = self._place(point)
            return (along + aslant / 2 - forward) ** 2 + (aslant * ROW_SPACING - across) ** 2

        for sides in range(6):
            points = heapq.nsmallest(count, _bits(self._last(sides)), key=squared_miss)
            yield from self._ends(sides, points)

    def plot_to(self, end: End) -> Plot:
        """A plot with the fewest changes, found by walking back from the end."""
        used, point = self._total, end.point
        last = self._layers[-1]
        helm = min(one for one in last if one.sides == end.sides and last[one] >> point & 1)
        steps = []
        while used:
            step, used, helm, point = next(self._earlier(used, helm, point))
            steps.append(step)
        first, second = notation.split_at(notation.joined(reversed(steps)), self._first)
        return Plot(notation.joined(self.lead + first), second)

    @cached_property
    def _layers(self) -> list[defaultdict[Steerage, int]]:
        """For each number of cm spent, the points where the vessel can be with each helm."""
        layers = [defaultdict[Steerage, int](int) for _ in range(self._total + 1)]
        layers[0][self._helm] = self._origin
        for used in range(self._total):
            for helm, points in layers[used].items():
                for _, cost, then, reached in self._steps(used, helm, points):
                    layers[used + cost][then] |= reached
        return layers

    def _finishes(self, used: int, helm: Steerage, point: int) -> bool:
        steps = self._steps(used, helm, point)
        return used == self._total or any(
            self._can_finish(used + cost, *then) for _, cost, *then in steps
        )

    def _last(self, sides: int) -> int:
        last = self._layers[-1]
        return reduce(or_, (last[helm] for helm in last if helm.sides == sides), 0)

    def _ends(self, sides: int, points: list[int]) -> Iterator[End]:
        for point, at in zip(points, self._on_table(points), strict=True):
            yield End(Pose(at, turned(self.start.heading, sides)), sides, point)

    def _earlier(
        self, used: int, helm: Steerage, point: int
    ) -> Iterator[tuple[Step, int, Steerage, int]]:
        for was, source in (
            (used - 1, point - self._shifts[helm.sides]),
            (used - CHANGE_COST, point),
        ):
            if was < 0 or source < 0:
                continue
            for before, points in self._layers[was].items():
                for step, cost, then, _ in self._steps(was, before, points & 1 << source):
                    if was + cost == used and then == helm:
                        yield step, was, before, source

    def _steps(
        self, used: int, helm: Steerage, points: int
    ) -> Iterator[tuple[Step, int, Steerage, int]]:
        """Each step that is open from some points: it, its cost, and where it leads."""
        if not points:
            return
        phase, left = (1, self._first - used) if used < self._first else (2, self._total - used)
        if clear := points & ~self._in_the_way(phase, helm.sides):
            shift = self._shifts[helm.sides]
            moved = clear << shift if shift > 0 else clear >> -shift
            yield Run(1), 1, Steerage(helm.changes, owed_after(helm.owed, 1), helm.sides), moved
        if may_change(left, self._changes - helm.changes, helm.owed):
            for side in (PORT, STARBOARD):
                then = Steerage(helm.changes + 1, STRAIGHT_BETWEEN, (helm.sides + side) % 6)
                yield Change(side), CHANGE_COST, then, points

    def _in_the_way(self, phase: int, sides: int) -> int:
        """The points from which the next cm meets a base or a rock."""
        if (phase, sides) not in self._blocked:
            mover = self.start._replace(heading=turned(self.start.heading, sides))
            met = (
                point
                for obstacle, points, places in self._near.get(phase, ())
                for point in compress(points, collides_from(places, mover, 1, obstacle))
            )
            self._blocked[phase, sides] = sum(1 << point for point in set(met))
        return self._blocked[phase, sides]

    def _nearby(self, board: Occupancy) -> list[tuple[Base | Terrain, list[int], list[Point]]]:
        """Each obstacle that a 1 cm run might meet, with the points to try and where they are."""
        found, most = [], self._total
        near = board.around(self.start.at, most + self.start.radius)
        obstacles: list[Base | Terrain] = [
            *map(board.bases.__getitem__, near),
            *board.rocks.values(),
        ]
        for obstacle in obstacles:
            points, (forward, across) = list[int](), seen_from(self.start, obstacle.at)
            radius = obstacle.radius + self.start.radius + 1
            for aslant in range(-most, most + 1):
                if abs(off := aslant * ROW_SPACING - across) < radius:
                    middle, half = forward - aslant / 2, math.sqrt(radius**2 - off**2)
                    low = max(math.ceil(middle - half), -most, -most - aslant)
                    high = min(math.floor(middle + half), most, most - aslant)
                    points += range(self._point(low, aslant), self._point(high, aslant) + 1)
            if points:
                found.append((obstacle, points, self._on_table(points)))
        return found

    def _on_table(self, points: list[int]) -> list[Point]:
        (x, y), heading = self.start.pose
        (east, north), (east_2, north_2) = direction(heading), direction(turned(heading, 1))
        return [
            (x + along * east + aslant * east_2, y + along * north + aslant * north_2)
            for along, aslant in map(self._place, points)
        ]

    def _point(self, along: int, aslant: int) -> int:
        return along + self._total + (aslant + self._total) * self._row

    def _place(self, point: int) -> tuple[int, int]:
        return point % self._row - self._total, point // self._row - self._total


def _bits(points: int) -> list[int]:
    return [found.start() for found in re.finditer("1", f"{points:b}"[::-1])]


def ways_on(flyer: Flyer, left: float, board: Occupancy) -> Iterator[Ways]:
    """The ways to spend what is left of a phase. A part of a cm is run first, or after a change."""
    whole = math.floor(left + MARGIN)
    if at_most(left - whole, 0):
        yield Ways(flyer, (whole, 0), [board])
        return
    odd, leads = Run(round(left - whole, notation.DECIMALS)), list[Steps]([()])
    if may_change(left, flyer.changes_left, flyer.owed):
        leads += [(Change(PORT),), (Change(STARBOARD),)]
    for lead in leads:
        if board.in_the_way(Base(*after(flyer.base.pose, lead), flyer.base.across), odd.cm) is None:
            yield Ways(flyer, (whole - CHANGE_COST * len(lead), 0), [board], (*lead, odd))
