"""Turns a battle, as it stands, into the record that the simulator starts each game from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from operator import itemgetter
from random import Random
from typing import Any

import numpy as np

from etherflyer.battle import score
from etherflyer.battle.model import PLAYTEST_TURN_LIMIT, Battle, Terrain
from etherflyer.battle.state import GameState
from etherflyer.errors import InputError
from etherflyer.playtest.captains import styles as captains
from etherflyer.playtest.captains.shortlists import shortlists
from etherflyer.playtest.captains.stakes import Stakes, stakes, task_of
from etherflyer.playtest.captains.styles import SUPPOSED, Doctrine, Style, blend
from etherflyer.playtest.engine.records import NONE, WHIMS, Figures, Game, blank, layout
from etherflyer.playtest.jit.lanes import LANES
from etherflyer.rules import limits
from etherflyer.rules.boarding import boarding_chance
from etherflyer.rules.damage import HULK_BAND, band, band_start, present_values
from etherflyer.rules.firing import arc_degrees, gun_dice
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.manoeuvres import CHANGE_DEGREES, lowest_speed_for
from etherflyer.rules.measure import NO_EDGE, direction
from etherflyer.rules.scoring import DAMAGE, ROUT, Fate, Goal, under_command
from etherflyer.rules.speed import acceleration_of, phase_distance
from etherflyer.rules.vessels import CLASS_NUMBERS, Vessel


def refuse_unplayable(battle: Battle) -> None:
    ships, sides = len(battle.ships), len(battle.sides)
    if ships > limits.PLAYTEST_SHIPS:
        raise InputError(
            f"The battle has {ships:,} ships; the limit for computer captains is "
            f"{limits.PLAYTEST_SHIPS}."
        )
    if not 2 <= sides <= limits.PLAYTEST_SIDES:
        raise InputError(
            f"Computer captains need 2 to {limits.PLAYTEST_SIDES} sides, and the battle has "
            f"{sides}. Each ship's `side` says whose it is."
        )


def opening(battle: Battle, state: GameState, styles: Sequence[Style]) -> Any:
    """An array of one `records.Game`, for a deployed battle and one style for each side."""
    games = blank(Game, 1)
    game, goals, fates = games[0], score.goals(battle, state), score.fates(battle, state)
    fighting = sum(map(under_command, fates))
    doctrines = [
        style.doctrine(fighting / len(styles), task_of(side, goals) * style.heeds_objectives)
        for side, style in enumerate(styles)
    ]
    fleets = [
        {"handicap": side.handicap, "heeds_places": style.heeds_objectives}
        | {"errand": next((n for n, goal in enumerate(goals) if is_errand_of(goal, number)), NONE)}
        for number, (side, style) in enumerate(zip(battle.sides, styles, strict=True))
    ]
    fill(games, [_setting(battle, state) | {"goal_count": len(goals)}])
    fill(game["goals"], [goal._asdict() for goal in goals])
    fill(game["fleets"], fleets)
    fill(
        games["rules"],
        [{name: getattr(battle.rules, name) for name in layout(Figures).fields or ()}],
    )
    fill(game["pieces"], sorted(map(_piece, battle.terrain), key=lambda one: not one["is_rock"]))
    for side, style in enumerate(styles):
        fill(game["captains"][side:], [doctrines[side].fleet])
        fill(game["searches"][side:], [style.search or {}])
        fill(game["orders"][side:], [style.orders or {}])
    fill(game["ships"], [fate._asdict() for fate in fates])
    fill(game["ships"], [_vessel(battle, state, number) for number in range(len(fates))])
    fill(game["ships"], [vars(each) for each in _stakes(battle, state, styles, goals, fates)])
    game["ships"]["plain_stake"] = game["ships"]["stake"]
    _set_helms(game, battle, [doctrines[fate.side] for fate in fates])
    fastest = max(game["ships"]["max_speed"].max(), game["ships"]["speed"].max())
    for distance in range(phase_distance(fastest, 1) + 1):
        game["shortlists"][distance].view(np.uint8)[:] = shortlists(distance).view(np.uint8)
    return games


def is_errand_of(goal: Goal, side: int) -> bool:
    """Whether it is an errand of the side's that can be said to succeed or fail."""
    return goal.side == side and goal.is_errand and goal.kind not in (DAMAGE, ROUT)


def charts(battle: Battle, state: GameState) -> Any:
    """What a sea-lord works on. It does not depend on who really commands his enemies."""
    found = blank(Game, 1 + len(SUPPOSED))
    for number, name in enumerate((SUPPOSED[0], *SUPPOSED)):
        supposed = opening(battle, state, [captains.style(name)] * len(battle.sides))
        found[number : number + 1].view(np.uint8)[:] = supposed.view(np.uint8)
    found["imagined"] = True
    return found


def fill(records: Any, rows: Sequence[Mapping[str, Any]]) -> None:
    """Set fields of the first records. A list may be shorter than its field."""
    for name in rows[0] if rows else ():
        column = np.array([row[name] for row in rows])
        records[name][tuple(map(slice, column.shape))] = column


def _setting(battle: Battle, state: GameState) -> dict[str, Any]:
    return {
        "count": len(battle.ships),
        "sides": len(battle.sides),
        "has_errands": battle.has_errands,
        "has_table": battle.table is not None,
        "width": battle.table.width if battle.table else 0,
        "depth": battle.table.depth if battle.table else 0,
        "piece_count": len(battle.terrain),
        "all_rocks": len(battle.rocks),
        "turn_limit": battle.turn_limit or PLAYTEST_TURN_LIMIT,
        "draw_margin": score.draw_margin(battle),
        "turning_speed": lowest_speed_for(1),
        "turn": state.turn,
        "outright": state.outright,
        "whims": _whims(),
    }


def _piece(piece: Terrain) -> dict[str, Any]:
    x, y = piece.at
    return {"x": x, "y": y, "radius": piece.radius, "is_rock": piece.kind == "rock"}


def _vessel(battle: Battle, state: GameState, number: int) -> dict[str, Any]:
    ship, vessel, now = battle.ships[number], battle.vessels[number], state.ships[number]
    present = present_values(vessel, now.damage, battle.rules)
    headings = [direction((now.heading + CHANGE_DEGREES * side) % 360) for side in range(6)]
    sine, cosine = direction(arc_degrees(ship.fort, battle.rules) / 2)
    return {
        "number": number,
        "acceleration": acceleration_of(vessel.class_number, battle.rules),
        "arc_sine": round(sine, 12),
        "arc_cosine": cosine,
        "end_on_cosine": round(cosine, 3),
        "end_on_guns": gun_dice(present.guns, True, battle.rules),
        "class_number": vessel.class_number,
        "guns": vessel.guns,
        "max_speed": vessel.max_speed,
        "turn": vessel.turn,
        "apothem": ship.base_cm(battle.rules) / 2,
        "arrives": ship.arrives or 0,
        "east": [east for east, _ in headings],
        "north": [north for _, north in headings],
        "on_table": now.status in ("active", "hulk"),
        "speed": now.speed,
        "owed": now.owed,
        "band": band(vessel.hull, now.damage, battle.rules),
        "present_max_speed": present.max_speed,
        "present_turn": present.turn,
        "chance_to_board": _chances_to_board(vessel.class_number, battle.rules),
    }


def _set_helms(game: Any, battle: Battle, doctrines: list[Doctrine]) -> None:
    """How each vessel is to be steered in each band of damage."""
    helms, ships = game["helms"], game["ships"]
    names = helms.dtype.names
    for number, (vessel, doctrine) in enumerate(zip(battle.vessels, doctrines, strict=True)):
        kinds = map(itemgetter(*names), doctrine.helms)
        ship = ships[number]
        # One whose errand is worth twice her points thinks of nothing else.
        errand = round(min(1, ship["at_risk"] / ship["points"] / 2), 2)
        runs = ship["exit_edge"] != NO_EDGE
        runner, ward = (
            errand * bool(runs and doctrine.runner),
            errand * bool(not runs and doctrine.ward),
        )
        blends = _blends(vessel, battle.rules, runner, ward)
        helms[number].view(np.float64)[:] = (blends * list(kinds)).sum(axis=1).ravel()


@lru_cache(maxsize=1024)
def _blends(vessel: Vessel, rules: HouseRules, runner: float, ward: float) -> Any:
    damages = (band_start(vessel.hull, row, rules) for row in range(HULK_BAND))
    values = (present_values(vessel, damage, rules) for damage in damages)
    return np.array([blend(each, runner, ward) for each in values])[..., None]


def _stakes(
    battle: Battle, state: GameState, styles: Sequence[Style], goals: list[Goal], fates: list[Fate]
) -> list[Stakes]:
    sides = len(styles)
    outright = sum(fate.points for fate in fates) / sides
    found = [stakes(fate, goals, sides, outright) for fate in fates]
    # A captain who ignores the objectives sees the stakes of the standard scoring.
    for side in (side for side, style in enumerate(styles) if not style.heeds_objectives):
        plain = replace(battle, objectives=())
        fresh = replace(state, held=((0,) * sides,) * len(plain.scoring))
        for true, fate in zip(found, score.fates(plain, fresh), strict=True):
            seen = stakes(fate, score.goals(plain, fresh), sides, outright)
            true.bounty[side], true.prize[side] = seen.bounty[side], seen.prize[side]
            if fate.side == side:
                true.stake, true.exit_edge = seen.stake, seen.exit_edge
    return found


@lru_cache(maxsize=64)
def _chances_to_board(attacker: int, rules: HouseRules) -> tuple[float, ...]:
    return (0.0, *(float(boarding_chance(attacker, defender, rules)) for defender in CLASS_NUMBERS))


@cache
def _whims() -> Any:
    """A ring of random numbers, so that every lane is as likely to get each of them."""
    stream = Random(1889)
    return np.resize([stream.random() for _ in range(WHIMS)], WHIMS + LANES)
