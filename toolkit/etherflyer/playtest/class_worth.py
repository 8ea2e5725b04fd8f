"""What each class is worth under a set of rules, from fights between random mixed fleets."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from etherflyer.battle.model import STANDARD_OBJECTIVES, Battle, Objective, Ship
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.points import points
from etherflyer.rules.vessels import CLASS_NUMBERS, build_vessel

FEWEST, MOST = 3, 7  # vessels a side
# Fleets this far apart in points show what a point is worth, and the fight is still in doubt.
UNEVEN = 0.2
LONGEST_FIGHT = 60  # turns
RESAMPLES = 400
_POINTS = np.array([points(build_vessel(number), 0, STANDARD_RULES) for number in CLASS_NUMBERS])


def match_ups(seed: int, count: int) -> Any:
    """How many of each class there are, for each fight and side."""
    rng = Random(f"{seed} match-ups")

    def fleet() -> Any:
        size = FEWEST + int(rng.random() * (MOST - FEWEST + 1))
        picks = [int(rng.random() * len(CLASS_NUMBERS)) for _ in range(size)]
        return np.bincount(picks, minlength=len(CLASS_NUMBERS))

    def pairs() -> Iterator[Any]:
        while True:
            first, second = (both := np.array([fleet(), fleet()])) @ _POINTS
            if abs(first - second) <= UNEVEN * max(first, second):
                yield both

    return np.array([pair for pair, _ in zip(pairs(), range(count), strict=False)])


def fight_of(match_up: Any, rules: HouseRules) -> Battle:
    """With the standard deployment, and every vessel at half speed.

    Hits and flight score by the article's points, so that a new class table does not move them.
    """
    ships = tuple(
        Ship(number, f"{side}{place}", "", side, speed=rules.classes[number - 1].max_speed // 2)
        for side, counts in zip("AB", match_up, strict=True)
        for place, number in enumerate(np.repeat(CLASS_NUMBERS, counts).tolist())
    )
    damage, capture, rout = STANDARD_OBJECTIVES
    objectives = (
        Objective(aim.kind, ships=ids, points=aim.share * worth)
        for number, worth in zip(CLASS_NUMBERS, _POINTS.tolist(), strict=True)
        if (ids := tuple(ship.id for ship in ships if ship.class_number == number))
        for aim in (damage, rout)
    )
    return Battle(ships, rules=rules, objectives=(*objectives, capture))


def to_a_decision(fight: Battle) -> Battle:
    """The same fight, until one side has lost half its vessels."""
    losses = (
        Objective("damage", side, wins_at=-(-len(fight.fleet(other)) // 2))
        for side, other in ("AB", "BA")
    )
    return replace(fight, turn_limit=LONGEST_FIGHT, objectives=(*fight.objectives, *losses))


def worths(fights: Any, scores: Any) -> Any:
    """The points for each class that best foretell the first side's scores.

    They are scaled so that one vessel of every class comes to the same as by the points formula.
    """
    slopes = np.linalg.lstsq(fights[:, 0] - fights[:, 1], scores - 0.5, rcond=None)[0]
    return slopes * _POINTS.sum() / max(slopes.sum(), 1e-9)


def shift_in_worths(fights: Any, before: Any, after: Any) -> Any:
    """The ends of each class's 95% interval, by drawing the fights again with replacement."""
    rng = Random("resamples")
    draws = (np.array([int(rng.random() * len(fights)) for _ in fights]) for _ in range(RESAMPLES))
    shifts = [worths(fights[n], after[n]) - worths(fights[n], before[n]) for n in draws]
    return np.percentile(shifts, (2.5, 97.5), axis=0).T
