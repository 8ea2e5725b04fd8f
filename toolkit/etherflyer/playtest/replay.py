"""A simulated game written out as orders and dice, which the referee can play again."""

from dataclasses import replace
from typing import Any

import numpy as np

from etherflyer.battle.model import PLAYTEST_TURN_LIMIT, Battle, Order, Turn
from etherflyer.playtest.engine.records import BOARD, FIRE, NO_ACTION, Ship, unpacked
from etherflyer.referee import notation
from etherflyer.referee.notation import Action, Change, Plot, Run, Step, Steps
from etherflyer.rules.manoeuvres import CHANGE_COST, PORT, STARBOARD


def with_game(battle: Battle, log: Any) -> Battle:
    """The battle with the turns of a `Trial.logged` game added."""
    turns = []
    for ships in log:
        moving = [unpacked(ships[number]) for number in np.argsort(ships["place"], kind="stable")]
        turns.append(Turn(tuple(_order(battle, ship) for ship in moving if ship.place >= 0)))
    limit = battle.turn_limit or PLAYTEST_TURN_LIMIT
    # Its dice are the simulator's, which the battle's own seed would not give.
    return replace(battle, turn_limit=limit, dice_seed=None, turns=battle.turns + tuple(turns))


def _order(battle: Battle, ship: Ship) -> Order:
    """What a vessel did in the turn that it has just played."""
    # One that left in the first phase must still have a whole plot on paper.
    second = (
        steps_of(battle, ship, 2)
        if ship.phases_moved == 2
        else notation.straight_ahead(ship.speed)[1]
    )
    return Order(
        battle.ships[ship.number].id,
        ship.speed,
        notation.format_plot(Plot(steps_of(battle, ship, 1), second)),
        hits=ship.result if ship.action == FIRE else None,
        captured=bool(ship.result) if ship.action == BOARD else None,
    )


def steps_of(battle: Battle, ship: Ship, phase: int) -> Steps:
    """A vessel's track in a phase, with any action that it takes there."""
    track = ship.tracks[phase - 1]
    flown: list[Step] = [Run(track.run[0])]
    for leg in range(1, track.legs):
        side = STARBOARD if (track.facing[leg] - track.facing[leg - 1]) % 6 == 1 else PORT
        flown += [Change(side), Run(track.run[leg])]
    steps = notation.joined(flown)
    if ship.action == NO_ACTION or ship.action_phase != phase:
        return steps
    spent = sum(track.run[: ship.action_leg]) + CHANGE_COST * ship.action_leg + ship.action_run
    action = Action("fire" if ship.action == FIRE else "board", battle.ships[ship.target].id)
    return notation.with_action(Plot(steps), action, 1, spent).first
