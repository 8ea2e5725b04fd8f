"""The game's figures, as one value that is passed to every rule. Its defaults are the article's."""

from dataclasses import dataclass, fields
from typing import Literal, NamedTuple


class Values(NamedTuple):
    hull: int
    guns: int
    max_speed: int
    turn: int


CLASS_TABLE = (
    Values(32, 16, 8, 1),
    Values(24, 12, 12, 2),
    Values(16, 8, 16, 3),
    Values(8, 4, 20, 4),
    Values(2, 1, 28, 5),
)


@dataclass(frozen=True)
class HouseRules:
    """Fields are named as the keys of [rules], but for `classes`."""

    base_mm: float = 30
    classes: tuple[Values, ...] = CLASS_TABLE
    round_down: Literal["loss", "remainder"] = "loss"
    range: float = 30
    hit_on: int = 6  # the lowest face that hits
    reroll: bool = True  # whether a die that hits is rolled again
    arc: float = 60  # degrees, of the front arc and of the rear
    end_on_fraction: float = 0.5  # of its dice, that a vessel fires into those
    acceleration: tuple[int, ...] = (1, 2, 3, 4, 5)  # by class
    damage_bands: tuple[int, ...] = (25, 50, 75)  # per cent of the hull lost as each begins
    boarding_reach: float = 1
    boarding_bonus: int = 0  # added to the attacker's die
    civilian_fraction: float = 0.5  # of a warship's hull and guns
    notes: str = ""  # rules that only players can apply

    @property
    def rounds_remainder(self) -> bool:
        return self.round_down == "remainder"

    @property
    def hits_per_die(self) -> float:
        return (7 - self.hit_on) / (self.hit_on - 1 if self.reroll else 6)

    @property
    def changes(self) -> dict[str, object]:
        """The fields that differ from the article's."""
        pairs = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in pairs if value != field.default}


STANDARD_RULES = HouseRules()
