"""Victory points, and when a game ends. None of this is in the article.

The referee passes the named tuples below, and the simulator passes records with the same fields.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from etherflyer.rules.measure import at_most

ACTIVE, HULK, CAPTURED, LEFT, WAITING = 0, 1, 2, 3, 4
STATUSES = ("active", "hulk", "captured", "left", "waiting")

DAMAGE, CAPTURE, ROUT, LEAVE, PROTECT, HOLD = 0, 1, 2, 3, 4, 5
KINDS = ("damage", "capture", "rout", "leave", "protect", "hold")

NOBODY = -1
# A lead under this share of the mean fleet's points is a draw.
DRAW_SHARE = 0.02


class Fate(NamedTuple):
    """What has become of one vessel."""

    side: int
    points: float
    hull: int
    damage: int
    status: int
    x: float
    y: float
    present_guns: int
    captor: int  # the side that took it, or NOBODY
    edge: int  # the edge that it left by, or NO_EDGE
    shot_by: Sequence[int]  # hull destroyed by each side
    named: Sequence[int]  # for each side, bit n is set if its objective n counts this vessel
    exits: int  # bit n is set if leaving by edge n is its errand, not flight


class Goal(NamedTuple):
    """One objective for one side. A vessel is worth `share` of its points, plus `points`.

    It also scores `per_hit` for each hull box struck, and `per_box` for each that is left.
    """

    kind: int
    side: int
    number: int
    share: float
    points: float
    per_hit: int
    per_box: int
    edge: int
    x: float
    y: float
    radius: float
    wins_at: int  # so many vessels, or turns held, win outright; 0 for never
    held: int  # turns for which the side has held the place
    is_errand: bool  # not the gunnery, prizes or flight for which every side scores


def counts(goal: Goal, fate: Fate) -> bool:
    return (fate.named[goal.side] >> goal.number) & 1 == 1


def worth(goal: Goal, fate: Fate) -> float:
    return goal.share * fate.points + goal.points


def has_fled(fate: Fate) -> bool:
    return fate.status == LEFT and (fate.exits >> fate.edge) & 1 == 0


def survives(fate: Fate) -> bool:
    return fate.damage < fate.hull and fate.status != CAPTURED


def hull_won(goal: Goal, fate: Fate) -> int:
    """A prize's remaining hull counts as struck, or boarding would pay less than firing."""
    taken = fate.status == CAPTURED and fate.captor == goal.side
    return fate.shot_by[goal.side] + (fate.hull - fate.damage if taken else 0)


def earned(goal: Goal, fate: Fate, sides: int) -> float:
    """The part of a vessel's worth that the goal's side has earned, from 0 to 1."""
    left = fate.hull - fate.damage
    if goal.kind == DAMAGE:
        # What a side shoots off its own vessel is shared among its enemies, so it denies nothing.
        return (hull_won(goal, fate) + fate.shot_by[fate.side] / max(1, sides - 1)) / fate.hull
    if goal.kind == CAPTURE:
        return 1.0 if fate.status == CAPTURED and fate.captor == goal.side else 0.0
    if goal.kind == ROUT:
        return left / fate.hull / max(1, sides - 1) if has_fled(fate) else 0.0
    if goal.kind == LEAVE:
        return 1.0 if fate.status == LEFT and fate.edge == goal.edge and left > 0 else 0.0
    return 1.0 if goal.kind == PROTECT and survives(fate) and not has_fled(fate) else 0.0


def vessel_score(goal: Goal, fate: Fate, sides: int) -> float:
    part = earned(goal, fate, sides)
    hits = hull_won(goal, fate) + fate.shot_by[fate.side] // max(1, sides - 1)
    boxes = fate.hull - fate.damage if part > 0 else 0
    return worth(goal, fate) * part + goal.per_hit * hits + goal.per_box * boxes


def goal_score(goal: Goal, fates: Sequence[Fate], sides: int) -> float:
    if goal.kind == HOLD:
        return goal.points * goal.held
    total = 0.0
    for fate in fates:
        if counts(goal, fate):
            total += vessel_score(goal, fate, sides)
    return total


def holds(goal: Goal, fates: Sequence[Fate], sides: int) -> bool:
    """Whether the side has more gun dice inside the place than any other, as a turn ends."""
    own, rival = 0, 0
    for side in range(sides):
        guns = 0
        for fate in fates:
            if fate.side == side and fate.status == ACTIVE:
                east, north = fate.x - goal.x, fate.y - goal.y
                if at_most(math.sqrt(east * east + north * north), goal.radius):
                    guns += fate.present_guns
        if side == goal.side:
            own = guns
        else:
            rival = max(rival, guns)
    return own > rival


def achieved(goal: Goal, fates: Sequence[Fate], sides: int) -> int:
    """The vessels that have been dealt with as the goal asks, or the turns held."""
    done = goal.held
    for fate in fates:
        if not counts(goal, fate):
            continue
        if goal.kind == DAMAGE:
            done += fate.damage == fate.hull or fate.status == CAPTURED
        else:
            done += earned(goal, fate, sides) > 0
    return done


def outright_winners(goals: Sequence[Goal], fates: Sequence[Fate], sides: int) -> int:
    """A bit for each side that has met an objective that ends the game."""
    winners = 0
    for goal in goals:
        if goal.wins_at and achieved(goal, fates, sides) >= goal.wins_at:
            winners |= 1 << goal.side
    return winners


def under_command(fate: Fate) -> bool:
    return fate.status == ACTIVE or fate.status == WAITING


def fought_out(goals: Sequence[Goal], fates: Sequence[Fate]) -> bool:
    """Whether at most one side has a vessel under command, with nothing left for it to gain."""
    last = NOBODY
    for fate in fates:
        if under_command(fate):
            if last != NOBODY and last != fate.side:
                return False
            last = fate.side
    for goal in goals:
        if goal.side != last:
            continue
        if goal.kind == HOLD:
            return False
        for fate in fates:
            to_take = goal.kind == CAPTURE and fate.status == HULK
            to_leave = goal.kind == LEAVE and under_command(fate)
            if counts(goal, fate) and (to_take or to_leave):
                return False
    return True


def is_level(behind: float, margin: float) -> bool:
    return behind < margin - 1e-9


def leaders(scores: Sequence[float], margin: float) -> int:
    """A bit for each side that is less than the draw margin behind the highest score."""
    best = scores[0]
    for score in scores:
        best = max(best, score)
    found = 0
    for side in range(len(scores)):
        if is_level(best - scores[side], margin):
            found |= 1 << side
    return found
