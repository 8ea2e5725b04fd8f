"""The shape that a battle's games take: whether errands succeed, matter, and stay in doubt."""

from typing import Any, NamedTuple

import numpy as np

from etherflyer.battle import score
from etherflyer.battle.model import Battle
from etherflyer.battle.state import opening_state
from etherflyer.playtest.opening import is_errand_of
from etherflyer.rules import scoring


class Shape(NamedTuple):
    errands: dict[int, float]  # how often each side that has one succeeds in its first errand
    from_errands: float  # the share of the winners' victory points
    early_leader: float  # how often the side that leads at half time wins


def shape_of(battle: Battle, outcomes: Any, offsets: Any = 0.0) -> Shape:
    """Of games of a deployed battle, had each side been given so many more victory points."""
    sides = len(battle.sides)
    offsets = np.asarray(offsets) - np.min(offsets)
    points, early = (outcomes[name][:, :sides] + offsets for name in ("scores", "half_time"))
    won = winners(battle, outcomes, offsets)
    alone = won & (won.sum(axis=1, keepdims=True) == 1)
    from_errands = outcomes["errand_points"][:, :sides][alone].sum() / max(1, points[alone].sum())
    leads = early == early.max(axis=1, keepdims=True)
    leads &= leads.sum(axis=1, keepdims=True) == 1
    held_on = (won / won.sum(axis=1, keepdims=True))[leads].sum() / max(1, leads.sum())
    return Shape(_errands(battle, outcomes["achieved"][:, :sides]), from_errands, held_on)


def winners(battle: Battle, outcomes: Any, offsets: Any = 0.0) -> Any:
    """For each game and side, whether it wins or shares the win."""
    sides = len(battle.sides)
    points = outcomes["scores"][:, :sides] + offsets
    close = scoring.is_level(points.max(axis=1, keepdims=True) - points, score.draw_margin(battle))
    outright = (outcomes["winners"][:, None] >> np.arange(sides)) & 1 == 1
    return np.where(outcomes["outright"][:, None], outright, close)


def _errands(battle: Battle, achieved: Any) -> dict[int, float]:
    """Success is to deal with most of the vessels counted, or to hold a place the longest."""
    state = opening_state(battle)
    goals, fates, found = score.goals(battle, state), score.fates(battle, state), {}
    for side in range(len(battle.sides)):
        for goal in [goal for goal in goals if is_errand_of(goal, side)][:1]:
            if goal.kind == scoring.HOLD:
                beaten = np.delete(achieved, side, axis=1).max(axis=1)
            else:
                beaten = sum(scoring.counts(goal, fate) for fate in fates) / 2
            found[side] = float((achieved[:, side] > beaten).mean())
    return found
