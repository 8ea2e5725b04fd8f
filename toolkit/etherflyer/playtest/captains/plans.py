"""The plans that a person thinks of, drawn from the objectives, as admirals with orders."""

from collections.abc import Iterator
from dataclasses import replace

from etherflyer.battle import score
from etherflyer.battle.model import Battle
from etherflyer.battle.state import GameState
from etherflyer.playtest.captains.stakes import stakes
from etherflyer.playtest.captains.styles import Style, Tuning, style
from etherflyer.rules.scoring import ACTIVE, HOLD, HULK, under_command

USUAL = "no plan"
# Of the vessels that a plan could name, only the dearest few are tried.
TARGETS, PRIZES = 6, 2

_AT_ALL_COSTS: Tuning = {"duty": 200, "tarry": 0, "station": 200}
_ANY_BATTLE: dict[str, Tuning] = {
    "close and board": {"standoff": 0, "boarding": 1.5, "wariness": 0, "grapple": 3, "chase": 8},
    "split up": {"cohesion": -1, "line": 0},
    "stand off": {"standoff": 30, "opening": 6, "late_dash": 0, "lead_dash": 0, "pace_dash": 0},
    "take a lead and flee": {"opening": 4, "lead_dash": -20, "lead_caution": 20},
}


def plans(battle: Battle, state: GameState, side: int) -> list[Style]:
    """A side's plans, each named by what it does. The first is the admiral's own way."""
    admiral = style("admiral")
    return [
        replace(admiral.altered(name, **settings), orders=orders)
        for name, settings, orders in _plans(battle, state, side)
    ]


def _plans(battle: Battle, state: GameState, side: int) -> Iterator[tuple[str, Tuning, Tuning]]:
    goals, fates, sides = score.goals(battle, state), score.fates(battle, state), len(battle.sides)
    outright = sum(fate.points for fate in fates) / sides
    at_stake = [stakes(fate, goals, sides, outright) for fate in fates]
    ids = [ship.id for ship in battle.ships]
    worth = [
        each.bounty[side] * (fate.hull - fate.damage) + each.prize[side] + each.exit_worth
        for fate, each in zip(fates, at_stake, strict=True)
    ]
    dearest = sorted(range(len(fates)), key=lambda number: -worth[number])
    enemies = [n for n in dearest if fates[n].side != side and under_command(fates[n])]
    own = [n for n in dearest if fates[n].side == side and under_command(fates[n])]
    runners = [n for n in own if fates[n].exits]

    def named(kind: str, *, mine: bool) -> list[int]:
        """The vessels on the table that an objective of this side's, or of another's, names."""
        name = battle.sides[side].name
        objectives = (one for one in battle.scoring if one.kind == kind)
        wanted = (one for one in objectives if one.side is None or (one.side == name) == mine)
        found = {label for one in wanted for label in one.ships or ()}
        return [n for n in dearest if ids[n] in found and fates[n].status in (ACTIVE, HULK)]

    orders: Tuning
    yield USUAL, {}, {}
    for number in enemies[: TARGETS if len(enemies) > 1 else 0]:
        yield f"all fire on {ids[number]}", {}, {"target": number, "zeal": 30}
    for number in enemies[:1]:
        orders = {"target": number, "zeal": 30, "attended": number, "urge": 10, "distance": 12}
        yield f"rush {ids[number]}", {}, orders
    for number in named("capture", mine=True)[:PRIZES]:
        if number not in own:
            orders = {"attended": number, "urge": 20, "boards": True}
            yield f"all board {ids[number]}", {"boarding": 1, "wariness": 0}, orders
    wards = dict.fromkeys([*named("capture", mine=False), *named("protect", mine=True)])
    for number in [n for n in wards if n not in enemies][:PRIZES]:
        yield f"stand guard round {ids[number]}", {}, {"attended": number, "urge": 20}
    if runners:
        yield "run flat out", _AT_ALL_COSTS, {}
    if 0 < len(runners) < len(own):
        orders = {"attended": runners[0], "urge": 10, "distance": 10}
        yield "screen and run", _AT_ALL_COSTS, orders
    if any(goal.kind == HOLD and goal.side == side for goal in goals):
        yield "hold at all costs", _AT_ALL_COSTS, {}
    yield from ((name, settings, {}) for name, settings in _ANY_BATTLE.items())
