"""Taking hulks and boarding vessels that still have hull (rules 20 to 23)."""

from fractions import Fraction
from itertools import product

from etherflyer.rules.measure import at_most

REACH = 1


def in_reach(gap: float) -> bool:
    return at_most(gap, REACH)


def both_stopped(attacker_speed: int, defender_speed: int) -> bool:
    return attacker_speed == 0 and defender_speed == 0


def boarding_won(attacker_die: int, attacker: int, defender_die: int, defender: int) -> bool:
    """Whether the attacker takes the prize, from each side's d6 and class number."""
    return attacker_die - attacker > defender_die - defender


def boarding_chance(attacker: int, defender: int) -> Fraction:
    rolls = product(range(1, 7), repeat=2)
    return Fraction(sum(boarding_won(a, attacker, d, defender) for a, d in rolls), 36)
