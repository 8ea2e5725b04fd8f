"""Range, arcs and the dice of a volley (rules 14 to 16)."""

from fractions import Fraction
from math import comb, inf

from etherflyer.rules.damage import HULK_BAND, band
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.measure import at_most, fraction_of


def in_range(gap: float, rules: HouseRules) -> bool:
    return at_most(gap, rules.range)


def arc_degrees(fort: bool, rules: HouseRules) -> float:
    """The width of the front arc, and of the rear. A fort's guns bear all round."""
    return 0 if fort else rules.arc


def gun_dice(guns: int, end_on: bool, rules: HouseRules) -> int:
    """The dice rolled; `end_on` if the target is wholly inside the front or rear arc."""
    return fraction_of(guns, rules.end_on_fraction) if end_on else guns


def die_face(chance: float) -> int:
    """The face of a d6, from a random number in [0, 1)."""
    return 1 + int(chance * 6)


def hits_rolled(dice: int, chance: float, rules: HouseRules) -> int:
    """A whole volley's hits, re-rolls included, from one random number in [0, 1)."""
    misses = rules.hit_on - 1
    if misses == 0:
        return dice
    hits, exactly = 0, (misses / 6) ** dice
    # Far above the mean, what is left of `chance` is only rounding.
    while chance >= exactly and (exactly > 1e-18 or hits < dice * rules.hits_per_die):
        chance -= exactly
        hits += 1
        if rules.reroll:
            exactly *= (dice + hits - 1) * (6 - misses) / (6 * hits)
        else:
            exactly *= (dice - hits + 1) * (6 - misses) / (misses * hits)
    return hits if rules.reroll else min(hits, dice)


def most_hits(dice: int, rules: HouseRules) -> float:
    return inf if rules.reroll and dice else dice


def mean_hits(dice: int, rules: HouseRules) -> Fraction:
    return dice * Fraction(rules.hits_per_die).limit_denominator(6)


def hit_chance(dice: int, hits: int, rules: HouseRules = STANDARD_RULES) -> Fraction:
    """The chance of exactly so many hits."""
    hit = Fraction(7 - rules.hit_on, 6)
    if dice == 0 or hits > most_hits(dice, rules):
        return Fraction(hits == 0)
    if rules.reroll:
        return comb(dice + hits - 1, hits) * hit**hits * (1 - hit) ** dice
    return comb(dice, hits) * hit**hits * (1 - hit) ** (dice - hits)


def chance_of_at_least(dice: int, hits: int, rules: HouseRules) -> Fraction:
    return 1 - sum((hit_chance(dice, fewer, rules) for fewer in range(hits)), Fraction(0))


def band_chances(dice: int, hull: int, damage: int, rules: HouseRules) -> tuple[Fraction, ...]:
    """The chance that a volley leaves its target in each band, from undamaged to hulk."""
    chances = [Fraction(0)] * (HULK_BAND + 1)
    for hits in range(hull - damage):
        chances[band(hull, damage + hits, rules)] += hit_chance(dice, hits, rules)
    chances[HULK_BAND] = 1 - sum(chances, Fraction(0))
    return tuple(chances)
