"""What counts as a fair scenario, and how far one is from it."""

from collections.abc import Iterator
from dataclasses import dataclass

from etherflyer.battle.model import Battle
from etherflyer.playtest.shape import Shape

SIMPLE_CAPTAINS = ("brawler", "skirmisher")
# How far a side's score may be from its target.
ADMIRAL_MISS, SEA_LORD_MISS = 0.03, 0.05
# The same for the simple captains, where two sides have the same task, and anywhere else.
EVEN_MISS, UNEVEN_MISS = 0.07, 0.12
# How far a plan may lift it, against the admiral.
PLAN_GAIN = 0.10
MOST_DRAWS = 0.12
LATEST_FIRST_SHOT = 3
LEAST_FROM_ERRANDS = 0.40
MOST_EARLY_LEADER = 0.78


@dataclass(frozen=True)
class Fairness:
    targets: tuple[float, ...]  # each side's share of the wins
    simple_miss: float
    shaped: bool = False  # whether its errands must also be in doubt, and matter

    def errand_range(self, side: int) -> tuple[float, float]:
        """How often an errand should succeed: 25% to 75% of the time between two equal sides."""
        target = self.targets[side]
        return min(0.25, 0.75 * target), max(0.75, (1 + target) / 2)

    def shape_misses(self, shape: Shape) -> Iterator[float]:
        """As shares of what is allowed, so that over 1 falls short."""
        yield self.errand_miss(shape)
        yield 1 + (LEAST_FROM_ERRANDS - shape.from_errands) / 0.1
        yield 1 + (shape.early_leader - self.most_early_leader) / 0.15

    def errand_miss(self, shape: Shape) -> float:
        ranges = ((rate, *self.errand_range(side)) for side, rate in shape.errands.items())
        return max((1 + 5 * max(low - rate, rate - high) for rate, low, high in ranges), default=0)

    @property
    def most_early_leader(self) -> float:
        """A side that is meant to win more often will also keep its lead more often."""
        return MOST_EARLY_LEADER + max(0, max(self.targets) - 0.5) / 2


def has_set_up(battle: Battle) -> bool:
    """Fleets alone start at rest, so nothing is asked of their first shot."""
    return battle.ships[0].at is not None


def simple_miss(battle: Battle) -> float:
    tasks = [
        [each.kind for each in battle.objectives if each.side == side.name] for side in battle.sides
    ]
    even = len(tasks) == 2 and tasks[0] == tasks[1] and set(tasks[0]) <= {"damage", "hold"}
    return EVEN_MISS if even else UNEVEN_MISS
