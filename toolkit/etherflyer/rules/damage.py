"""Damage bands and what a vessel has left in each (rules 17 to 19)."""

from typing import NamedTuple

from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules, Values
from etherflyer.rules.vessels import Vessel

HULK_BAND = 4


def band(hull: int, damage: int, rules: HouseRules) -> int:
    """0 for a vessel that is still sound, up to HULK_BAND for one with no hull left."""
    number = int(damage >= hull)
    for per_cent in rules.damage_bands:
        number += 100 * damage >= per_cent * hull
    return number


def band_start(hull: int, number: int, rules: HouseRules) -> int:
    """The least damage that puts a vessel in a band."""
    per_cent = rules.damage_bands[number - 1] if 0 < number < HULK_BAND else 25 * number
    return -(-hull * per_cent // 100)


def reduced(value: int, number: int, rounds_remainder: bool) -> int:
    """Gun dice or maximum speed in a band."""
    if rounds_remainder:
        return value * (4 - number) // 4
    return value - value * number // 4


def reduced_turn(turn: int, number: int) -> int:
    return 0 if number >= 3 else max(0, turn - number)


def damage_done(hull: int, damage: int, hits: int) -> int:
    """The part of a volley that finds hull to destroy."""
    return min(hits, hull - damage)


def present_values(vessel: Vessel, damage: int, rules: HouseRules = STANDARD_RULES) -> Values:
    """The full hull, with gun dice, maximum speed and Turn after damage."""
    number = band(vessel.hull, damage, rules)
    return Values(
        vessel.hull,
        reduced(vessel.guns, number, rules.rounds_remainder),
        reduced(vessel.max_speed, number, rules.rounds_remainder),
        reduced_turn(vessel.turn, number),
    )


class Band(NamedTuple):
    """One row of a damage track: it holds from `first` to `last` points of damage."""

    number: int
    first: int
    last: int
    values: Values


def damage_track(vessel: Vessel, rules: HouseRules = STANDARD_RULES) -> tuple[Band, ...]:
    """The bands that the vessel can reach, from undamaged to hulk."""
    rows = []
    for number in range(HULK_BAND + 1):
        first = band_start(vessel.hull, number, rules)
        last = min(vessel.hull, band_start(vessel.hull, number + 1, rules) - 1)
        if first <= last:
            rows.append(Band(number, first, last, present_values(vessel, first, rules)))
    return tuple(rows)
