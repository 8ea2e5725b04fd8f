"""The numbers in a recipe that the search for a fair game may turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from etherflyer.errors import InputError
from etherflyer.generate.recipes.schema import Amount, Recipe
from etherflyer.words.quoting import quoted


@dataclass(frozen=True)
class Dial:
    name: str  # one that each side has ends in the side's number, from 1: "bounty.2"
    low: float
    high: float
    step: float
    default: float

    def nearest(self, value: float) -> float:
        """The nearest setting: within the range, and a whole number of steps from the default."""
        stepped = self.default + round((value - self.default) / self.step) * self.step
        return round(min(self.high, max(self.low, stepped)), 6)


def dials_of(recipe: Recipe, sides: int) -> tuple[Dial, ...]:
    """In the recipe's order, which puts the main one first."""
    found = []
    for name, entry in recipe.dials.items():
        for side in range(sides) if entry.per_side else (None,):
            label = name if side is None else f"{name}.{side + 1}"
            found.append(Dial(label, *entry.range, entry.step, entry.default))
    return tuple(found)


class DialValues:
    """A value for every dial: the nearest to the one given, or else its default."""

    def __init__(self, dials: Sequence[Dial], given: Mapping[str, float]) -> None:
        self._values = {
            dial.name: dial.nearest(given.get(dial.name, dial.default)) for dial in dials
        }
        for name in given.keys() - self._values.keys():
            raise InputError(f"{quoted(name)} is not a dial. They are: {', '.join(self._values)}.")

    def value(self, amount: Amount, side: int = 0) -> float:
        if not isinstance(amount, str):
            return amount
        name = amount.removeprefix("-")
        value = self._values[name if name in self._values else f"{name}.{side + 1}"]
        return value if name == amount else -value
