"""The faces of dice whose result is on record.

A game keeps only the hits, or who won. Every set of faces that gives one result is as likely as
any other, so drawing one of them at random shows exactly what fair dice would have.
"""

from itertools import pairwise, product
from random import Random

from etherflyer.rules.boarding import boarding_won
from etherflyer.rules.house_rules import STANDARD_RULES


def volley_faces(dice: int, hits: int, occasion: object) -> list[list[int]]:
    """The first throw, and then each throw of the sixes. An occasion always shows the same."""
    if not dice:
        return []
    stream = Random(repr(occasion))
    misses = sorted(stream.sample(range(dice + hits - 1), dice - 1))
    sixes = [after - before - 1 for before, after in pairwise([-1, *misses, dice + hits - 1])]
    return [
        [
            STANDARD_RULES.hit_on if run > throw else stream.randrange(1, STANDARD_RULES.hit_on)
            for run in sixes
            if run >= throw
        ]
        for throw in range(max(sixes) + 1)
    ]


def boarding_faces(attacker: int, defender: int, won: bool, occasion: object) -> tuple[int, int]:
    pairs = product(range(1, 7), range(1, 7))
    alike = [
        (a, d) for a, d in pairs if boarding_won(a, attacker, d, defender, STANDARD_RULES) == won
    ]
    return Random(repr(occasion)).choice(alike)
