"""Where on the table a recipe's groups stand, and where each vessel stands in its group."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from etherflyer.battle.model import Edge, Table
from etherflyer.errors import InputError
from etherflyer.generate.recipes.dials import DialValues
from etherflyer.generate.recipes.schema import Amount, Recipe, Role
from etherflyer.rules import limits
from etherflyer.rules.measure import corner_radius, direction

GROUP_FROM_EDGE = 10
BASE_FROM_EDGE = 2
CLEAR_BETWEEN = 2
HEADING_STEP = 15
LONGEST_COLUMN = 3
LONGEST_RANK = 8

Point = tuple[float, float]
_OPPOSITE: dict[Edge, Edge] = {"north": "south", "south": "north", "east": "west", "west": "east"}
_LANDMARKS = {"centre": (0, 0), "north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


@dataclass(frozen=True)
class Flip:
    """Whether the recipe is played as in a mirror, west for east and south for north."""

    across: bool
    along: bool

    def point(self, at: Point) -> Point:
        return -at[0] if self.across else at[0], -at[1] if self.along else at[1]

    def heading(self, heading: float) -> float:
        heading = -heading if self.across else heading
        return (180 - heading if self.along else heading) % 360

    def edge(self, edge: Edge) -> Edge:
        flipped = self.across if edge in ("east", "west") else self.along
        return _OPPOSITE[edge] if flipped else edge


def turned(offset: Point, heading: float) -> Point:
    """So far to starboard and so far ahead on a heading, as east and north."""
    east, north = direction(heading)
    return offset[0] * north + offset[1] * east, offset[1] * north - offset[0] * east


def _whole_cm(length: float) -> int:
    # Rounded twice, so that a half comes out the same whatever a platform's sine gives.
    return round(round(length, 6))


class Ground:
    """The middle of each group, measured from the table's centre.

    Where the recipe's distances do not fit the table, they are all shortened until they do.
    """

    def __init__(
        self,
        recipe: Recipe,
        roles: Sequence[Role],
        table: Table,
        flip: Flip,
        settings: DialValues,
        scale: float,
    ) -> None:
        self._roles, self._table, self._flip, self._settings = roles, table, flip, settings
        self._ring = len(roles) if recipe.repeats else 1
        # Sides round a ring stand further out as they grow in number, to keep their distance.
        spread = scale / math.sin(math.pi / max(2, self._ring))
        names = [role.name for role in recipe.roles]
        self._order = sorted(range(len(roles)), key=lambda side: names.index(roles[side].name))
        for shortened in range(41):
            self._scale = spread * (1 - shortened / 40)
            self._groups: dict[tuple[int, str], Point] = {}
            for side in self._order:
                for group in roles[side].groups:
                    self._groups[side, group.name] = self.find(group.origin, group.at, side)
            if all(map(self._has_room, self._groups.values())):
                break

    def _has_room(self, at: Point) -> bool:
        across, along = self._table.width / 2 - abs(at[0]), self._table.depth / 2 - abs(at[1])
        return min(across, along) >= GROUP_FROM_EDGE

    def rotation(self, side: int) -> float:
        return 360 * side / self._ring if self._ring > 1 else 0

    def owner(self, group: str, side: int) -> int:
        """The side that has a group: this one if it can be."""
        sides = (side, *self._order)
        return next(n for n in sides if any(each.name == group for each in self._roles[n].groups))

    def find(self, origin: str, offset: tuple[Amount, Amount], side: int) -> Point:
        if origin in _LANDMARKS:
            east, north = turned(_LANDMARKS[origin], self.rotation(side))
            x, y = east * self._table.width / 2, north * self._table.depth / 2
        else:
            x, y = self._groups[self.owner(origin, side), origin]
        across, along = (self._scale * self._settings.value(part, side) for part in offset)
        east, north = turned((across, along), self.rotation(side))
        return x + east, y + north

    def middle(self, side: int, group: str) -> Point:
        return self._groups[side, group]

    def on_table(self, at: Point, margin: float = 0) -> tuple[int, int]:
        """The nearest whole centimetres from the south-west corner, that far inside the edges."""
        x, y = (
            max(math.ceil(margin), min(math.floor(size - margin), int(size / 2) + _whole_cm(part)))
            for part, size in zip(
                self._flip.point(at), (self._table.width, self._table.depth), strict=True
            )
        )
        return x, y


def easy_heading(heading: float) -> float:
    return HEADING_STEP * round(heading / HEADING_STEP) % 360


def stations(formation: str, vessels: int, spacing: float) -> list[Point]:
    """Places to starboard and ahead of a group's middle. Columns fill from the front."""
    if formation == "columns":
        abreast = math.ceil(vessels / max(LONGEST_COLUMN, math.isqrt(vessels)))
    else:
        ranks = math.ceil(vessels / max(LONGEST_RANK, 2 * math.isqrt(vessels)))
        abreast = math.ceil(vessels / ranks)
    places = []
    for number in range(vessels):
        rank, place = divmod(number, abreast)
        file = (place + 1) // 2 * (1 if place % 2 else -1)  # the first is in the middle
        astern = {"wedge": abs(file) / 2, "echelon": file / 3}.get(formation, 0)
        places.append((file * spacing, -(rank + astern) * spacing))
    across, ahead = ((min(parts) + max(parts)) / 2 for parts in zip(*places, strict=True))
    return [(x - across, y - ahead) for x, y in places]


class Berths:
    """The bases set down so far, each as its place and its width."""

    def __init__(self, table: Table | None, taken: Iterable[tuple[Point, float]] = ()) -> None:
        self._table, self._taken = table, list(taken)

    @staticmethod
    def margin(base_cm: float) -> float:
        return corner_radius(base_cm) + BASE_FROM_EDGE

    def claim(self, wanted: tuple[int, int], base_cm: float) -> Point:
        """The nearest clear place to the one wanted."""
        radius, margin, table = corner_radius(base_cm), self.margin(base_cm), self._table
        furthest = max(table.width, table.depth) if table else limits.LENGTH_CM
        for east, north in _outwards(furthest, math.ceil(radius)):
            x, y = wanted[0] + east, wanted[1] + north
            if (not table or min(x, y, table.width - x, table.depth - y) >= margin) and all(
                (x - a) ** 2 + (y - b) ** 2 >= (radius + corner_radius(other) + CLEAR_BETWEEN) ** 2
                for (a, b), other in reversed(self._taken)
            ):
                self._taken.append(((x, y), base_cm))
                return x, y
        raise InputError(f"The table has room for only {len(self._taken)} of these bases.")


def _outwards(furthest: float, step: int) -> Iterator[tuple[int, int]]:
    """No offset, and then ever larger squares of them."""
    yield 0, 0
    for reach in count(step, step):
        if reach > furthest:
            return
        for part in sorted(range(-reach, reach + 1, step), key=abs):
            yield from ((part, reach), (part, -reach), (reach, part), (-reach, part))
