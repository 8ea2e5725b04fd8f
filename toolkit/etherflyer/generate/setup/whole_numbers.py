"""Turning what a recipe says that a vessel is worth into something that a player can count."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from etherflyer.battle.model import Battle, Objective, Ship
from etherflyer.battle.score import counted
from etherflyer.rules import limits
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.points import points


def in_whole_numbers(objective: Objective, ships: Sequence[Ship], rules: HouseRules) -> Objective:
    """The same objective as nearly as whole points for each hit, vessel or turn can give it."""
    sides = [objective.side] if objective.side else dict.fromkeys(ship.side for ship in ships)
    chosen = [ship for ship in ships if any(counted(objective, side, ship) for side in sides)]
    if (
        objective.side and objective.kind == "leave"
    ):  # so that one slow vessel cannot bar the errand
        unnamed = replace(objective, ships=None)
        if chosen == [ship for ship in ships if counted(unnamed, objective.side, ship)]:
            objective = unnamed
    vessels = [ship.vessel(rules) for ship in chosen]
    shares = sum(objective.share * points(vessel, 0, rules) for vessel in vessels)
    each = objective.points + shares / max(1, len(vessels))
    if objective.kind not in ("damage", "rout"):
        return replace(objective, share=0, points=_whole(each, limits.VICTORY_POINTS))
    a_box = each * len(vessels) / max(1, sum(vessel.hull for vessel in vessels))
    rate = _whole(a_box + objective.per_hit + objective.per_box, limits.PER_BOX)
    hit, box = (rate, 0) if objective.kind == "damage" else (0, rate)
    return replace(objective, share=0, points=0, per_hit=hit, per_box=box)


def with_stakes(battle: Battle, times: float) -> Battle:
    """With every errand worth so many times as much, as nearly as whole numbers allow."""
    most = {"points": limits.VICTORY_POINTS, "per_hit": limits.PER_BOX, "per_box": limits.PER_BOX}

    def raised(aim: Objective) -> Objective:
        worths: dict[str, Any] = {key: _whole(times * getattr(aim, key), most[key]) for key in most}
        return replace(aim, **worths) if aim.is_errand else aim

    return replace(battle, objectives=tuple(map(raised, battle.objectives)))


def _whole(worth: float, most: float) -> int:
    """Whatever was worth something still is."""
    return int(min(most, max(round(worth), worth > 0)))
