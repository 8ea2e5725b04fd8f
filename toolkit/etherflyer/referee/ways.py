"""Every place where a turn can end, and a plot that leads to each.

Whole-centimetre moves stay on a triangular lattice. A set of its points is held as the bits of one
integer, so that moving them all 1 cm ahead is a single shift. That keeps the search quick at the
limits of speed and Turn, where there are far too many plots to list.
"""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from etherflyer.battle.model import Battle
from etherflyer.battle.state import GameState
from etherflyer.errors import InputError
from etherflyer.referee.flyer import base_of, make_flyer
from etherflyer.referee.geometry import Base, turned
from etherflyer.referee.notation import Change, Plot, Run, Step, cut, joined
from etherflyer.referee.occupancy import LATTICE, Occupancy, on_lattice
from etherflyer.referee.orders import Roster
from etherflyer.referee.records import Point, Pose, Reach, Ruling
from etherflyer.referee.turn import ON_TABLE
from etherflyer.rules.manoeuvres import (
    CHANGE_COST,
    PORT,
    STARBOARD,
    STRAIGHT_BETWEEN,
    may_change,
    owed_after,
)
from etherflyer.rules.measure import direction
from etherflyer.rules.speed import phase_distance

ROW_SPACING = math.sqrt(3) / 2


class Helm(NamedTuple):
    """All but its place that decides what a vessel may do next."""

    changes: int  # made so far
    owed: float
    sides: int  # to starboard of its first heading


class End(NamedTuple):
    pose: Pose
    sides: int
    point: int  # its bit


class Ways:
    """The legal moves of one vessel at one speed. `boards` is what it must avoid in each phase."""

    def __init__(
        self, start: Base, speed: int, changes: int, owed: float, boards: Sequence[Occupancy] = ()
    ) -> None:
        self.start, self.speed, self._changes = start, speed, changes
        self._row = 2 * speed + 1
        self._shifts = [along + aslant * self._row for along, aslant in LATTICE]
        self._boards = dict(enumerate(boards, 1))
        near = {phase: self._near(board) for phase, board in self._boards.items()}
        self._untried = {(phase, sides): near[phase] for phase in near for sides in range(6)}
        self._blocked: defaultdict[tuple[int, int], int] = defaultdict(int)
        # For each number of cm spent, the points where the vessel can be with each helm.
        self._layers: list[defaultdict[Helm, int]] = [defaultdict(int) for _ in range(speed + 1)]
        self._layers[0][Helm(0, owed, 0)] = 1 << self._point(0, 0)
        for used in range(speed):
            for helm, points in self._layers[used].items():
                for _, cost, then, reached in self._steps(used, helm, points):
                    self._layers[used + cost][then] |= reached

    def ends(self) -> Iterator[End]:
        for sides in range(6):
            yield from self._ends(sides, _bits(self._last(sides)))

    def nearest(self, at: Point, count: int) -> Iterator[End]:
        """For each heading, so many of the ends that are nearest to a place."""
        forward, across = self._offset(at)
        row, middle = self._row, self.speed

        def squared_miss(point: int) -> float:
            along, aslant = point % row - middle, point // row - middle
            return (along + aslant / 2 - forward) ** 2 + (aslant * ROW_SPACING - across) ** 2

        for sides in range(6):
            points = heapq.nsmallest(count, _bits(self._last(sides)), key=squared_miss)
            yield from self._ends(sides, points)

    def plot_to(self, end: End) -> Plot:
        """A plot with the fewest changes, found by walking back from the end."""
        used, point = self.speed, end.point
        last = self._layers[-1]
        helm = min(one for one in last if one.sides == end.sides and last[one] >> point & 1)
        steps = []
        while used:
            step, used, helm, point = next(self._earlier(used, helm, point))
            steps.append(step)
        return cut(Plot(joined(reversed(steps))), self.speed)

    def _last(self, sides: int) -> int:
        last = self._layers[-1]
        return reduce(or_, (last[helm] for helm in last if helm.sides == sides), 0)

    def _ends(self, sides: int, points: list[int]) -> Iterator[End]:
        (x, y), heading = self.start.pose
        (east, north), (east_2, north_2) = direction(heading), direction(turned(heading, 1))
        for point in points:
            along, aslant = self._place(point)
            at = (x + along * east + aslant * east_2, y + along * north + aslant * north_2)
            yield End(Pose(at, turned(heading, sides)), sides, point)

    def _earlier(self, used: int, helm: Helm, point: int) -> Iterator[tuple[Step, int, Helm, int]]:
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

    def _steps(self, used: int, helm: Helm, points: int) -> Iterator[tuple[Step, int, Helm, int]]:
        """Each step that is open from some points: it, its cost, and where it leads."""
        if not points:
            return
        first = phase_distance(self.speed, 1)
        phase, left = (1, first - used) if used < first else (2, self.speed - used)
        if clear := self._clear(phase, helm.sides, points):
            shift = self._shifts[helm.sides]
            moved = clear << shift if shift > 0 else clear >> -shift
            yield Run(1), 1, Helm(helm.changes, owed_after(helm.owed, 1), helm.sides), moved
        if may_change(left, self._changes - helm.changes, helm.owed):
            for side in (PORT, STARBOARD):
                then = Helm(helm.changes + 1, STRAIGHT_BETWEEN, (helm.sides + side) % 6)
                yield Change(side), CHANGE_COST, then, points

    def _clear(self, phase: int, sides: int, points: int) -> int:
        """The points from which the next cm is clear. Each is measured once, when first reached."""
        key = (phase, sides)
        if untried := points & self._untried.get(key, 0):
            self._untried[key] ^= untried
            for point in _bits(untried):
                mover = on_lattice(self.start, *self._place(point), sides)
                if self._boards[phase].in_the_way(mover, 1) is not None:
                    self._blocked[key] |= 1 << point
        return points & ~self._blocked[key]

    def _near(self, board: Occupancy) -> int:
        """The points from which a 1 cm run might meet a base."""
        points = 0
        for number in board.around(self.start.at, self.speed + self.start.radius):
            base = board.bases[number]
            forward, across = self._offset(base.at)
            radius = base.radius + self.start.radius + 1
            for aslant in range(-self.speed, self.speed + 1):
                off = aslant * ROW_SPACING - across
                if abs(off) < radius:
                    middle, half = forward - aslant / 2, math.sqrt(radius**2 - off**2)
                    low = max(math.ceil(middle - half), -self.speed)
                    high = min(math.floor(middle + half), self.speed)
                    if low <= high:
                        points |= (2 ** (high - low + 1) - 1) << self._point(low, aslant)
        return points

    def _offset(self, at: Point) -> tuple[float, float]:
        """How far a place is ahead of the start, and to starboard."""
        east, north = direction(self.start.heading)
        x, y = at[0] - self.start.at[0], at[1] - self.start.at[1]
        return x * east + y * north, x * north - y * east

    def _point(self, along: int, aslant: int) -> int:
        return along + self.speed + (aslant + self.speed) * self._row

    def _place(self, point: int) -> tuple[int, int]:
        return point % self._row - self.speed, point // self._row - self.speed


def _bits(points: int) -> list[int]:
    return [found.start() for found in re.finditer("1", f"{points:b}"[::-1])]


def reach_of(battle: Battle, state: GameState, number: int, ways: Sequence[Ways]) -> Reach:
    """The ends of a vessel's moves at several speeds, with the others as they now stand."""
    poses = dict.fromkeys(end.pose for one in ways for end in one.ends())
    bases = {
        ship.id: base_of(battle, state, index)
        for index, ship in enumerate(battle.ships)
        if index == number or state.ships[index].status in ON_TABLE
    }
    own = bases.pop(battle.ships[number].id)
    others = tuple((name, base.pose, base.across) for name, base in bases.items())
    speeds = tuple(one.speed for one in ways)
    return Reach(battle.ships[number].id, own.pose, own.across, speeds, tuple(poses), others)


def next_reach(ruling: Ruling, ship: str) -> Reach:
    """Where a vessel can end the next turn. How others will move is unknown, so none blocks."""
    battle, state = ruling.battle, ruling.state
    number = Roster(battle).find(ship)
    flyer = make_flyer(battle, state, number, None)
    if not flyer.in_play:
        raise InputError(f"{flyer.ship.id} is out of the battle, so it can reach nowhere.")
    ways = [Ways(flyer.base, speed, flyer.values.turn, flyer.owed) for speed in flyer.legal_speeds]
    return reach_of(battle, state, number, ways)
