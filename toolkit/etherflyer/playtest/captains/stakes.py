"""What the objectives make each vessel worth, in the terms that a captain weighs."""

from dataclasses import dataclass

from etherflyer.rules import scoring
from etherflyer.rules.measure import NO_EDGE
from etherflyer.rules.scoring import CAPTURE, DAMAGE, LEAVE, PROTECT, Fate, Goal

# A vessel's guns are always worth silencing a little, whatever the objectives say.
LEAST_BOUNTY = 0.01


@dataclass
class Stakes:
    """Fields as in `records.Ship`."""

    bounty: list[float]
    prize: list[float]
    stake: float = 0.0
    exit_edge: int = NO_EDGE
    exit_worth: float = 0.0
    at_risk: float = 0.0
    sought: bool = False


def stakes(fate: Fate, goals: list[Goal], sides: int, outright: float) -> Stakes:
    """A vessel's stakes, where `outright` is what an outright win is taken to be worth."""
    found = Stakes([LEAST_BOUNTY] * sides, [0.0] * sides)
    rivals = max(1, sides - 1)
    for goal in goals:
        if not scoring.counts(goal, fate):
            continue
        worth = scoring.worth(goal, fate) + (outright / goal.wins_at if goal.wins_at else 0)
        worth += (goal.per_hit + goal.per_box) * fate.hull
        others = [side for side in range(sides) if side != goal.side]
        if goal.kind == DAMAGE:
            found.bounty[goal.side] += worth / fate.hull
            found.stake += worth / fate.hull / rivals
        elif goal.kind == CAPTURE:
            found.prize[goal.side] += worth
            found.sought |= goal.is_errand
            # Whoever takes a hulk also keeps it from the rest.
            for side in others:
                found.prize[side] += worth / 2 / rivals
        elif goal.kind in (LEAVE, PROTECT):
            found.stake += worth / fate.hull
            found.at_risk += worth
            for side in others:
                found.bounty[side] += worth / fate.hull / rivals
        if goal.kind == LEAVE and goal.side == fate.side and worth > found.exit_worth:
            found.exit_edge, found.exit_worth = goal.edge, worth
    return found


def task_of(side: int, goals: list[Goal]) -> str:
    """The sort of game that the objectives give a side, or "" if there are no errands."""
    errands = {(goal.kind, goal.side == side) for goal in goals if goal.is_errand}
    if (LEAVE, True) in errands:
        return "crossing" if (LEAVE, False) in errands else "passage"
    if (LEAVE, False) in errands:
        return "chase"
    if {(CAPTURE, True), (CAPTURE, False)} & errands:
        return "quest"
    raids = errands - {(DAMAGE, True), (DAMAGE, False)} == {(PROTECT, False)}
    return "raid" if raids else "station" * bool(errands)
