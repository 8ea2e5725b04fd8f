"""What a vessel costs. This is not in the article: `benchmarks/fit_points.py` fitted it.

(0.5 + hull + 2 guns + hull guns / 16) x (18 + speed + 2 Turn) / 84.4,
where a speed under 6 counts as 6, and each cm over 12 counts as a quarter.
"""

from typing import NamedTuple

from etherflyer.rules.damage import present_values
from etherflyer.rules.house_rules import CLASS_TABLE, STANDARD_RULES, HouseRules
from etherflyer.rules.vessels import Vessel


class Weights(NamedTuple):
    base: float
    guns: float
    concentration: float
    handling: float
    extra_speed: float  # what each cm counts beyond USEFUL_SPEED
    turn: float


WEIGHTS = Weights(base=0.5, guns=2, concentration=16, handling=18, extra_speed=0.25, turn=2)
USEFUL_SPEED = 12
# A slow line of battle fights well by standing still, so it is not made cheaper below this.
SLOWEST_PRICED = 6
CLASS_I_POINTS = 32
LEAST_POINTS = 0.5


def strength(hull: int, guns: int, speed: int, turn: int, weights: Weights) -> float:
    """Hull and guns multiply as well as add, because one large vessel outfights its two halves."""
    might = weights.base + hull + weights.guns * guns + hull * guns / weights.concentration
    usable = min(speed, USEFUL_SPEED)
    pace = max(SLOWEST_PRICED, usable) + weights.extra_speed * (speed - usable)
    return might * (weights.handling + pace + weights.turn * turn)


def points(vessel: Vessel, damage: int = 0, rules: HouseRules = STANDARD_RULES) -> float:
    """To the nearest tenth, from the hull that it has left and its present values."""
    now = present_values(vessel, damage, rules)
    left = max(0, vessel.hull - damage)
    # Rounded as the manual gives it, so that working by hand comes to the same.
    divisor = round(strength(*CLASS_TABLE[0], WEIGHTS) / CLASS_I_POINTS, 1)
    return max(LEAST_POINTS, round(strength(left, *now[1:], WEIGHTS) / divisor, 1))
