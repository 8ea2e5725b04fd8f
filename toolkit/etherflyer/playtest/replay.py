"""A simulated game written out as orders and dice, which the referee can play again."""

from dataclasses import replace
from typing import Any

import numpy as np

from etherflyer.battle.model import PLAYTEST_TURN_LIMIT, Battle, Order, Turn
from etherflyer.playtest.engine.records import BOARD, FIRE, NO_ACTION, Ship, Track, unpacked
from etherflyer.referee.notation import (
    Action,
    Plot,
    Steps,
    format_plot,
    manoeuvre_steps,
    with_action,
)
from etherflyer.rules.manoeuvres import CHANGE_COST, PORT, STARBOARD, Manoeuvre
from etherflyer.rules.speed import phase_distance


def with_game(battle: Battle, log: Any) -> Battle:
    """The battle with the turns of a `Trial.logged` game added."""
    turns = []
    for ships in log:
        moving = [unpacked(ships[number]) for number in np.argsort(ships["place"], kind="stable")]
        turns.append(Turn(tuple(order_of(battle, ship) for ship in moving if ship.place >= 0)))
    limit = battle.turn_limit or PLAYTEST_TURN_LIMIT
    return replace(battle, turn_limit=limit, turns=battle.turns + tuple(turns))


def order_of(battle: Battle, ship: Ship) -> Order:
    """What a vessel did in the turn that it has just played."""
    # One that left in the first phase must still have a whole plot on paper.
    unplayed = manoeuvre_steps(Manoeuvre((phase_distance(ship.speed, 2),), ()))
    second = _steps(ship.tracks[1]) if ship.phases_moved == 2 else unplayed
    plot = Plot(_steps(ship.tracks[0]), second)
    if ship.action != NO_ACTION:
        before = ship.tracks[ship.action_phase - 1].run[: ship.action_leg]
        spent = sum(before) + CHANGE_COST * len(before) + ship.action_run
        action = Action("fire" if ship.action == FIRE else "board", battle.ships[ship.target].id)
        plot = with_action(plot, action, ship.action_phase, spent)
    return Order(
        battle.ships[ship.number].id,
        ship.speed,
        format_plot(plot),
        hits=ship.result if ship.action == FIRE else None,
        captured=bool(ship.result) if ship.action == BOARD else None,
    )


def _steps(track: Track) -> Steps:
    changes = tuple(
        STARBOARD if (track.facing[leg] - track.facing[leg - 1]) % 6 == 1 else PORT
        for leg in range(1, track.legs)
    )
    return manoeuvre_steps(Manoeuvre(tuple(track.run[: track.legs]), changes))
