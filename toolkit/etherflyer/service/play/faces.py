"""The faces of dice whose result is on record.

A game keeps only the hits, or who won. Every set of faces that gives one result is as likely as
any other, so drawing one of them at random shows exactly what fair dice would have.
"""

from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from etherflyer.rules.boarding import boarding_won
from etherflyer.rules.house_rules import HouseRules


class Throw(NamedTuple):
    hits: list[int]
    misses: list[int]


def volley_faces(dice: int, hits: int, occasion: object, rules: HouseRules) -> list[Throw]:
    """The first throw, and then each throw of the hits. An occasion always shows the same."""
    if not dice or (rules.hit_on == 1 and hits != dice):  # which only a typed result could be
        return []
    stream = Random(repr(occasion))

    def throw(thrown: int, struck: int) -> Throw:
        faces = (range(rules.hit_on, 7), struck), (range(1, rules.hit_on), thrown - struck)
        return Throw(*(sorted(stream.choices(each, k=n), reverse=True) for each, n in faces))

    if not rules.reroll:
        return [throw(dice, hits)]
    misses = sorted(stream.sample(range(dice + hits - 1), dice - 1))
    runs = [after - before - 1 for before, after in pairwise([-1, *misses, dice + hits - 1])]
    return [
        throw(sum(run >= n for run in runs), sum(run > n for run in runs))
        for n in range(max(runs) + 1)
    ]


def boarding_faces(
    attacker: int, defender: int, won: bool, occasion: object, rules: HouseRules
) -> tuple[int, int] | None:
    """None if the result was typed in, and no dice could give it."""
    pairs = product(range(1, 7), range(1, 7))
    alike = [(a, d) for a, d in pairs if boarding_won(a, attacker, d, defender, rules) == won]
    return Random(repr(occasion)).choice(alike) if alike else None
