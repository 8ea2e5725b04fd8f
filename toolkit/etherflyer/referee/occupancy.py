"""The bases that are on the table at one moment, and what stands in a vessel's way."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product

from etherflyer.referee.geometry import Base, ahead, collides, first_touch, turned
from etherflyer.referee.records import Point
from etherflyer.rules.manoeuvres import (
    CHANGE_COST,
    PORT,
    STARBOARD,
    STRAIGHT_BETWEEN,
    may_change,
    owed_after,
)
from etherflyer.rules.measure import direction

# Bases are filed by square, so that a move costs the same however large the battle.
SQUARE = 10
# One cm on each of a vessel's six headings, in cm along the first two of them.
LATTICE = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def _square(at: Point) -> tuple[int, int]:
    return int(at[0] // SQUARE), int(at[1] // SQUARE)


def on_lattice(start: Base, along: int, aslant: int, sides: int) -> Base:
    """A base moved by whole cm along its heading and the next to starboard, and then turned."""
    at = ahead(ahead(start.at, start.heading, along), turned(start.heading, 1), aslant)
    return Base(at, turned(start.heading, sides), start.across)


class Occupancy:
    """Bases by the number of their ship in the battle."""

    def __init__(self) -> None:
        self.bases: dict[int, Base] = {}
        self._squares: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
        self._widest = 0.0

    def put(self, number: int, base: Base) -> None:
        self.lift(number)
        self.bases[number] = base
        self._widest = max(self._widest, base.radius)
        self._squares[_square(base.at)].add(number)

    def lift(self, number: int) -> None:
        if base := self.bases.pop(number, None):
            self._squares[_square(base.at)].remove(number)

    def around(self, at: Point, distance: float, to: Point | None = None) -> Iterator[int]:
        """Every base within a distance of a point, or of a line from it, and some further off."""
        reach, (x, y), (to_x, to_y) = distance + self._widest, at, to or at
        west, south = _square((min(x, to_x) - reach, min(y, to_y) - reach))
        east, north = _square((max(x, to_x) + reach, max(y, to_y) + reach))
        if (east - west + 1) * (north - south + 1) > len(self.bases):
            yield from self.bases
        else:
            for square in product(range(west, east + 1), range(south, north + 1)):
                yield from self._squares.get(square, ())

    def _beside(self, mover: Base, run: float) -> list[tuple[float, int]]:
        """The bases that a run passes close to, each after the least it could go before a touch."""
        (x, y), (east, north), radius = mover.at, direction(mover.heading), mover.radius
        found = []
        for number in self.around(mover.at, radius, (x + run * east, y + run * north)):
            base = self.bases[number]
            off_x, off_y, apart = base.at[0] - x, base.at[1] - y, radius + base.radius
            along = off_x * east + off_y * north
            if abs(off_x * north - off_y * east) <= apart and -apart <= along <= run + apart:
                found.append((along - apart, number))
        return sorted(found)

    def in_the_way(self, mover: Base, run: float = 0) -> int | None:
        """A base that a straight run collides with, if any does. Lift the mover's own first."""
        near = (number for _, number in self._beside(mover, run))
        return next((one for one in near if collides(mover, run, self.bases[one])), None)

    def first_met(self, mover: Base, run: float) -> tuple[float, int] | None:
        """If a run collides, how far it gets and the base that stops it."""
        first = None
        for soonest, number in self._beside(mover, run):
            if first and soonest > first[0]:
                break
            if collides(mover, run, self.bases[number]):
                touch = first_touch(mover, run, self.bases[number]), number
                first = min(first or touch, touch)
        return first

    def has_clear_way(self, mover: Base, distance: int, changes: int, owed: float) -> bool:
        """Whether any legal way to spend a distance in whole centimetres is clear (rule 12)."""

        @cache
        def blocked(along: int, aslant: int, sides: int) -> bool:
            return self.in_the_way(on_lattice(mover, along, aslant, sides), 1) is not None

        @cache
        def clear(
            along: int, aslant: int, sides: int, left: int, changes: int, owed: float
        ) -> bool:
            if left == 0:
                return True
            if not blocked(along, aslant, sides):
                on, over = LATTICE[sides]
                if clear(along + on, aslant + over, sides, left - 1, changes, owed_after(owed, 1)):
                    return True
            return may_change(left, changes, owed) and any(
                clear(along, aslant, new % 6, left - CHANGE_COST, changes - 1, STRAIGHT_BETWEEN)
                for new in (sides + PORT, sides + STARBOARD)
            )

        return clear(0, 0, 0, distance, changes, owed)
