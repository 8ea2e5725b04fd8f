"""Taking hulks and boarding vessels that still have hull (rules 20 to 23)."""

from fractions import Fraction
from itertools import product

from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.measure import at_most


def in_reach(gap: float, rules: HouseRules) -> bool:
    return at_most(gap, rules.boarding_reach)


def both_stopped(attacker_speed: int, defender_speed: int) -> bool:
    return attacker_speed == 0 and defender_speed == 0


def boarding_won(
    attacker_die: int, attacker: int, defender_die: int, defender: int, rules: HouseRules
) -> bool:
    """Whether the attacker takes the prize, from each side's d6 and class number."""
    return attacker_die + rules.boarding_bonus - attacker > defender_die - defender


def boarding_chance(attacker: int, defender: int, rules: HouseRules = STANDARD_RULES) -> Fraction:
    rolls = product(range(1, 7), repeat=2)
    return Fraction(sum(boarding_won(a, attacker, d, defender, rules) for a, d in rolls), 36)
