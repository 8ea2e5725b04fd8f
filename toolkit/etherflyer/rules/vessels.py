"""Classes, civilians and variants (rules 1 to 4)."""

from typing import NamedTuple

from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules, Values
from etherflyer.rules.measure import fraction_of

NUMERALS = ("I", "II", "III", "IV", "V")
CLASS_NUMBERS = (1, 2, 3, 4, 5)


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
    hull, guns = (fraction_of(value, rules.civilian_fraction) for value in values[:2])
    return values._replace(hull=max(1, hull), guns=guns)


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
    """A vessel of a class. A variant value is final, and is not reduced for a civilian."""
    usual = class_values(class_number, civilian, rules)
    return Vessel(
        class_number,
        usual.hull if hull is None else hull,
        usual.guns if guns is None else guns,
        usual.max_speed if max_speed is None else max_speed,
        usual.turn if turn is None else turn,
        civilian,
    )
