"""The bases and rocks that are on the table at one moment, and what stands in a vessel's way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from etherflyer.battle.model import Terrain
from etherflyer.referee.geometry import Base, collides, first_touch, run_to_rock
from etherflyer.referee.records import Point
from etherflyer.rules.measure import direction

# Bases are filed by square, so that a move costs the same however large the battle.
SQUARE = 10


def _square(at: Point) -> tuple[int, int]:
    return int(at[0] // SQUARE), int(at[1] // SQUARE)


class Occupancy:
    """Bases by the number of their ship in the battle. An obstacle is that, or a rock's name."""

    def __init__(
        self, bases: Iterable[tuple[int, Base]] = (), rocks: Mapping[str, Terrain] | None = None
    ) -> None:
        self.rocks = rocks or {}
        self.bases: dict[int, Base] = {}
        self._squares: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
        self._widest = 0.0
        for number, base in bases:
            self.put(number, base)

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

    def in_the_way(self, mover: Base, run: float = 0) -> int | str | None:
        """An obstacle that a straight run collides with, if any. Lift the mover's own first."""
        for _, name in self._rocks_met(mover, run):
            return name
        near = (number for _, number in self._beside(mover, run))
        return next((one for one in near if collides(mover, run, self.bases[one])), None)

    def first_met(self, mover: Base, run: float) -> tuple[float, int | str] | None:
        """If a run collides, how far it gets and the obstacle that stops it."""
        first = None
        for soonest, number in self._beside(mover, run):
            if first and soonest > first[0]:
                break
            if collides(mover, run, self.bases[number]):
                touch = first_touch(mover, run, self.bases[number]), number
                first = min(first or touch, touch)
        rock = min(self._rocks_met(mover, run), default=None)
        return rock if rock and (first is None or rock[0] < first[0]) else first

    def _rocks_met(self, mover: Base, run: float) -> Iterator[tuple[float, str]]:
        for name, rock in self.rocks.items():
            if (touch := run_to_rock(mover, run, rock)) is not None:
                yield touch, name
