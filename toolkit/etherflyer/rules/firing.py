"""Range, arcs and the dice of a volley (rules 14 to 16)."""

from fractions import Fraction
from math import comb

from etherflyer.rules.damage import HULK_BAND, band
from etherflyer.rules.measure import at_most

RANGE = 30
ARC_DEGREES = 60
# This face does a point of damage and is rolled again.
HIT_FACE = 6
HITS_PER_DIE = 1 / 5


def in_range(gap: float) -> bool:
    return at_most(gap, RANGE)


def gun_dice(guns: int, end_on: bool) -> int:
    """The dice rolled; `end_on` if the target is wholly inside the front or rear arc."""
    return guns // 2 if end_on else guns


def die_face(chance: float) -> int:
    """The face of a d6, from a random number in [0, 1)."""
    return 1 + int(chance * 6)


def hits_rolled(dice: int, chance: float) -> int:
    """A whole volley's hits, re-rolls included, from one random number in [0, 1)."""
    hits, exactly = 0, (5 / 6) ** dice
    while chance >= exactly > 1e-18:
        chance -= exactly
        hits += 1
        exactly *= (dice + hits - 1) / (6 * hits)
    return hits


def mean_hits(dice: int) -> Fraction:
    return Fraction(dice, 5)


def hit_chance(dice: int, hits: int) -> Fraction:
    """The chance of exactly so many hits."""
    if dice == 0:
        return Fraction(hits == 0)
    return Fraction(comb(dice + hits - 1, hits) * 5**dice, 6 ** (dice + hits))


def chance_of_at_least(dice: int, hits: int) -> Fraction:
    return 1 - sum((hit_chance(dice, fewer) for fewer in range(hits)), Fraction(0))


def band_chances(dice: int, hull: int, damage: int = 0) -> tuple[Fraction, ...]:
    """The chance that a volley leaves its target in each band, from undamaged to hulk."""
    chances = [Fraction(0)] * (HULK_BAND + 1)
    for hits in range(hull - damage):
        chances[band(hull, damage + hits)] += hit_chance(dice, hits)
    chances[HULK_BAND] = 1 - sum(chances, Fraction(0))
    return tuple(chances)
