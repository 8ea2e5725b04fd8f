"""A battle's objectives and state, put to the scoring rules."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from etherflyer.battle.model import Battle, Objective, Ship
from etherflyer.battle.state import GameState
from etherflyer.rules import scoring
from etherflyer.rules.damage import present_values
from etherflyer.rules.measure import EDGES, NO_EDGE
from etherflyer.rules.points import points
from etherflyer.rules.scoring import Fate, Goal

Ending = Literal["outright", "fought-out", "turn-limit"]


@dataclass(frozen=True)
class Standing:
    score: dict[str, float]
    leaders: tuple[str, ...]  # the winners, if the game has ended; more than one is a draw
    ending: Ending | None


def counted(objective: Objective, side: str, ship: Ship) -> bool:
    """Whether a side's objective counts a vessel."""
    if objective.kind == "hold":
        return False
    if objective.ships is not None:
        # Only a named vessel can be recovered, or escorted for another side, for points.
        mine_to_harm = ship.side == side and objective.kind in ("damage", "rout")
        return ship.id in objective.ships and not mine_to_harm
    return (ship.side == side) == (objective.kind in ("leave", "protect"))


def _assignments(battle: Battle) -> list[tuple[int, int, Objective]]:
    """Each objective once for each side that has it, as (objective number, side number, it)."""
    return [
        (number, side_number, objective)
        for number, objective in enumerate(battle.scoring)
        for side_number, side in enumerate(battle.sides)
        if objective.side in (None, side.name)
    ]


def goals(battle: Battle, state: GameState) -> list[Goal]:
    found = []
    for number, side, objective in _assignments(battle):
        x, y = objective.at or (0, 0)
        found.append(
            Goal(
                kind=scoring.KINDS.index(objective.kind),
                side=side,
                number=number,
                share=objective.share,
                points=objective.points,
                per_hit=objective.per_hit,
                per_box=objective.per_box,
                edge=EDGES.index(objective.edge) if objective.edge else NO_EDGE,
                x=x,
                y=y,
                radius=objective.radius or 0,
                wins_at=objective.wins_at or 0,
                held=state.held[number][side],
                is_errand=objective.is_errand,
            )
        )
    return found


def fates(battle: Battle, state: GameState) -> list[Fate]:
    assignments = _assignments(battle)
    found = []
    for ship, vessel, now in zip(battle.ships, battle.vessels, state.ships, strict=True):
        named = [0] * len(battle.sides)
        exits = 0
        for number, side, objective in assignments:
            if counted(objective, battle.sides[side].name, ship):
                named[side] |= 1 << number
                if objective.edge:
                    exits |= 1 << EDGES.index(objective.edge)
        found.append(
            Fate(
                side=battle.side_numbers[ship.side],
                points=points(vessel, 0, battle.rules),
                hull=vessel.hull,
                damage=now.damage,
                status=scoring.STATUSES.index(now.status),
                x=now.at[0],
                y=now.at[1],
                present_guns=present_values(vessel, now.damage, battle.rules).guns,
                captor=now.captor,
                edge=now.edge,
                shot_by=now.shot_by,
                named=named,
                exits=exits,
            )
        )
    return found


def draw_margin(battle: Battle) -> float:
    """The least lead that wins."""
    total = sum(ship.cost(battle.rules) for ship in battle.ships)
    margin = max(0.1, round(scoring.DRAW_SHARE * total / len(battle.sides), 1))
    return math.ceil(margin) if battle.scores_whole else margin


def score_turn_end(
    battle: Battle,
    state: GameState,
    inside: Mapping[tuple[tuple[float, float], float], Collection[int]] | None = None,
) -> GameState:
    """Credit places held and note outright wins, once a turn's damage has taken effect.

    Where places are not known, `inside` has the numbers of the vessels within each mark.
    """
    if not any(objective.kind == "hold" or objective.wins_at for objective in battle.scoring):
        return state
    sides, vessels = len(battle.sides), fates(battle, state)
    held = [list(turns) for turns in state.held]
    for goal in goals(battle, state):
        there = vessels
        if goal.kind == scoring.HOLD and inside is not None:
            numbers = inside[(goal.x, goal.y), goal.radius]
            there = [vessels[number]._replace(x=goal.x, y=goal.y) for number in numbers]
        if goal.kind == scoring.HOLD and scoring.holds(goal, there, sides):
            held[goal.number][goal.side] += 1
    state = replace(state, held=tuple(map(tuple, held)))
    outright = state.outright or scoring.outright_winners(goals(battle, state), vessels, sides)
    return replace(state, outright=outright)


def standing(battle: Battle, state: GameState) -> Standing:
    aims, vessels = goals(battle, state), fates(battle, state)
    scores = [float(side.handicap) for side in battle.sides]
    for goal in aims:
        scores[goal.side] += scoring.goal_score(goal, vessels, len(scores))
    ending: Ending | None = None
    if state.outright:
        ending = "outright"
    elif len(scores) > 1 and scoring.fought_out(aims, vessels):
        ending = "fought-out"
    elif battle.turn_limit is not None and state.turn >= battle.turn_limit:
        ending = "turn-limit"
    ahead = state.outright or scoring.leaders(scores, draw_margin(battle))
    names = [side.name for side in battle.sides]
    return Standing(
        dict(zip(names, scores, strict=True)),
        tuple(name for number, name in enumerate(names) if ahead >> number & 1),
        ending,
    )
