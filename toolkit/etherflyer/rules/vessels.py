"""Classes, civilians and variants (rules 1 to 4), and the house rules that may change them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

NUMERALS = ("I", "II", "III", "IV", "V")
CLASS_NUMBERS = (1, 2, 3, 4, 5)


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
    base_mm: float = 30
    classes: tuple[Values, ...] = CLASS_TABLE
    round_down: Literal["loss", "remainder"] = "loss"

    @property
    def rounds_remainder(self) -> bool:
        return self.round_down == "remainder"


STANDARD_RULES = HouseRules()


class Vessel(NamedTuple):
    """A vessel's class and undamaged values."""

    class_number: int
    hull: int
    guns: int
    max_speed: int
    turn: int
    civilian: bool = False


def numeral(class_number: int) -> str:
    return NUMERALS[class_number - 1]


def class_values(
    class_number: int, civilian: bool = False, rules: HouseRules = STANDARD_RULES
) -> Values:
    values = rules.classes[class_number - 1]
    if not civilian:
        return values
    # A house table may give a hull of 1, and no vessel is built as a hulk.
    return values._replace(hull=max(1, values.hull // 2), guns=values.guns // 2)


def build_vessel(
    class_number: int,
    *,
    civilian: bool = False,
    hull: int | None = None,
    guns: int | None = None,
    max_speed: int | None = None,
    turn: int | None = None,
    rules: HouseRules = STANDARD_RULES,
) -> Vessel:
    """A vessel of a class. A variant value is final, and is not halved for a civilian."""
    usual = class_values(class_number, civilian, rules)
    return Vessel(
        class_number,
        usual.hull if hull is None else hull,
        usual.guns if guns is None else guns,
        usual.max_speed if max_speed is None else max_speed,
        usual.turn if turn is None else turn,
        civilian,
    )
