"""Turns a battle, as it stands, into the record that the simulator starts each game from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

import numpy as np

from etherflyer.battle import score
from etherflyer.battle.model import PLAYTEST_TURN_LIMIT, Battle
from etherflyer.battle.state import GameState
from etherflyer.errors import InputError
from etherflyer.playtest.captains.stakes import stakes
from etherflyer.playtest.captains.styles import Doctrine, Style
from etherflyer.playtest.lanes import LANES
from etherflyer.playtest.records import WHIMS, Game, blank
from etherflyer.playtest.shortlists import shortlists
from etherflyer.rules import limits
from etherflyer.rules.boarding import boarding_chance
from etherflyer.rules.damage import HULK_BAND, band, band_start, present_values
from etherflyer.rules.manoeuvres import CHANGE_DEGREES, lowest_speed_for
from etherflyer.rules.measure import direction
from etherflyer.rules.speed import phase_distance
from etherflyer.rules.vessels import CLASS_NUMBERS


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
    game, goals = games[0], score.goals(battle, state)
    _set(
        game,
        {
            "count": len(battle.ships),
            "sides": len(battle.sides),
            "goal_count": len(goals),
            "has_table": battle.table is not None,
            "width": battle.table.width if battle.table else 0,
            "depth": battle.table.depth if battle.table else 0,
            "rounds_remainder": battle.rules.rounds_remainder,
            "turn_limit": battle.turn_limit or PLAYTEST_TURN_LIMIT,
            "draw_margin": score.draw_margin(battle),
            "turning_speed": lowest_speed_for(1),
            "turn": state.turn,
            "outright": state.outright,
            "whims": _whims(),
        },
    )
    for number, goal in enumerate(goals):
        _set(game["goals"][number], goal._asdict())
    fighting = sum(now.status in ("active", "waiting") for now in state.ships)
    doctrines = [style.doctrine(fighting / len(styles)) for style in styles]
    for number, (side, style) in enumerate(zip(battle.sides, styles, strict=True)):
        _set(game["captains"][number], doctrines[number].fleet)
        fleet = {"handicap": side.handicap, "heeds_places": style.heeds_objectives}
        _set(game["fleets"][number], fleet)
    _set_ships(game, battle, state, doctrines)
    _set_stakes(game, battle, state, styles)
    fastest = max(
        max(vessel.max_speed, now.speed)
        for vessel, now in zip(battle.vessels, state.ships, strict=True)
    )
    for distance in range(phase_distance(fastest, 1) + 1):
        game["shortlists"][distance] = shortlists(distance)
    return games


def _set(record: Any, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        if isinstance(value, list | tuple):
            record[name][: len(value)] = value
        else:
            record[name] = value


def _set_ships(game: Any, battle: Battle, state: GameState, doctrines: list[Doctrine]) -> None:
    rows = zip(battle.ships, battle.vessels, state.ships, score.fates(battle, state), strict=True)
    for number, (ship, vessel, now, fate) in enumerate(rows):
        present = present_values(vessel, now.damage, battle.rules)
        headings = [direction((now.heading + CHANGE_DEGREES * side) % 360) for side in range(6)]
        fields = {
            "number": number,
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
            "band": band(vessel.hull, now.damage),
            "present_max_speed": present.max_speed,
            "present_turn": present.turn,
            "chance_to_board": _chances_to_board(vessel.class_number),
        }
        _set(game["ships"][number], fate._asdict() | fields)
        helms = game["helms"][number]
        for row in range(HULK_BAND):
            values = present_values(vessel, band_start(vessel.hull, row), battle.rules)
            helm = doctrines[fate.side].helm(values)
            helms[row] = tuple(helm[name] for name in helms.dtype.names)


def _set_stakes(game: Any, battle: Battle, state: GameState, styles: Sequence[Style]) -> None:
    """Give each side the stakes as its captain sees them."""
    sides = len(battle.sides)
    outright = sum(ship.cost(battle.rules) for ship in battle.ships) / sides
    for heeds in {style.heeds_objectives for style in styles}:
        seen = battle if heeds else replace(battle, objectives=())
        fresh = replace(state, held=((0,) * sides,) * len(seen.scoring))
        goals = score.goals(seen, fresh)
        viewers = [side for side in range(sides) if styles[side].heeds_objectives == heeds]
        for ship, fate in zip(game["ships"], score.fates(seen, fresh), strict=False):
            found = stakes(fate, goals, sides, outright)
            for side in viewers:
                ship["bounty"][side], ship["prize"][side] = found.bounty[side], found.prize[side]
            if fate.side in viewers:
                ship["stake"] = found.stake
                ship["exit_edge"], ship["exit_worth"] = found.exit_edge, found.exit_worth


@cache
def _chances_to_board(attacker: int) -> tuple[float, ...]:
    return (0.0, *(float(boarding_chance(attacker, defender)) for defender in CLASS_NUMBERS))


@cache
def _whims() -> Any:
    """A ring of random numbers, so that every lane is as likely to get each of them."""
    stream = Random(1889)
    return np.resize([stream.random() for _ in range(WHIMS)], WHIMS + LANES)
