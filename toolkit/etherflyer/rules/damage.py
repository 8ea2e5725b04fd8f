"""Damage bands and what a vessel has left in each (rules 17 to 19)."""

from typing import NamedTuple

from etherflyer.rules.vessels import STANDARD_RULES, HouseRules, Values, Vessel

HULK_BAND = 4


def band(hull: int, damage: int) -> int:
    """0 for under a quarter of the hull lost, up to HULK_BAND for all of it."""
    return min(HULK_BAND, 4 * damage // hull)


def band_start(hull: int, number: int) -> int:
    return -(-hull * number // 4)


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
    number = band(vessel.hull, damage)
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
        first = band_start(vessel.hull, number)
        last = min(vessel.hull, band_start(vessel.hull, number + 1) - 1)
        if first <= last:
            rows.append(Band(number, first, last, present_values(vessel, first, rules)))
    return tuple(rows)
