"""Rolling the dice that a game by post still lacks."""

import random
from dataclasses import replace

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, Turn
from etherflyer.errors import InputError
from etherflyer.referee.game import opening
from etherflyer.referee.orders import Orders, read_orders
from etherflyer.referee.turn import PlayedTurn
from etherflyer.rules.boarding import boarding_won
from etherflyer.rules.firing import die_face, hits_rolled


def roll_dice(battle: Battle, seed: int | None = None, upto: int | None = None) -> Battle:
    """The battle with every missing `hits` and `captured` rolled, up to its first illegal turn.

    The dice come from its `dice_seed`. If it has none it is given `seed`, or one picked at random.
    """
    if battle.dice_seed is not None:
        if seed not in (None, battle.dice_seed):
            raise InputError(f"Its dice come from `dice_seed = {battle.dice_seed}`, not {seed}.")
        seed = battle.dice_seed
    elif seed is None:
        seed = int(random.Random().random() * 1e9)
    placed = deployed(battle)
    state, turns = opening(placed), list(battle.turns)
    for index, orders in enumerate(read_orders(placed, upto)):
        planned = PlayedTurn(placed, state, orders)
        if planned.violations:
            break
        # A capture changes the rest of its turn, but hits change nothing until the turn ends.
        orders = _with_boardings(planned, seed)
        played = PlayedTurn(placed, state, orders)
        if not played.violations:
            played = PlayedTurn(placed, state, _with_hits(played, seed))
        turns[index] = _recorded(turns[index], played)
        if played.violations:
            break
        state = played.after()
    if tuple(turns) == battle.turns:
        return battle
    return replace(battle, turns=tuple(turns), dice_seed=seed)


def _stream(seed: int, turn: PlayedTurn, ship: int) -> random.Random:
    """Each vessel has its own dice in each turn, so it does not matter when they are rolled."""
    return random.Random(f"{seed} {turn.number} {ship}")


def _with_boardings(turn: PlayedTurn, seed: int) -> Orders:
    orders, ships = dict(turn.orders), turn.battle.ships
    for number, order in turn.orders.items():
        if order.captured is None and order.target is not None:
            dice = _stream(seed, turn, number)
            attack, defence = die_face(dice.random()), die_face(dice.random())
            classes = ships[number].class_number, ships[order.target].class_number
            won = boarding_won(attack, classes[0], defence, classes[1])
            orders[number] = order._replace(captured=won)
    return orders


def _with_hits(turn: PlayedTurn, seed: int) -> Orders:
    orders = dict(turn.orders)
    unrolled = {shot.ship: shot.dice for shot in turn.shots if shot.hits is None}
    for number, order in turn.orders.items():
        if (dice := unrolled.get(turn.battle.ships[number].id)) is not None:
            hits = hits_rolled(dice, _stream(seed, turn, number).random())
            orders[number] = order._replace(hits=hits)
    return orders


def _recorded(turn: Turn, played: PlayedTurn) -> Turn:
    """The turn as written, with the results of those rolls that were really needed."""
    boarders = {one.ship for one in played.boardings if not one.hulk}
    orders = []
    for order, (number, rolled) in zip(turn.orders, played.orders.items(), strict=True):
        boarded = played.battle.ships[number].id in boarders
        captured = rolled.captured if boarded else order.captured
        orders.append(replace(order, hits=rolled.hits, captured=captured))
    return Turn(tuple(orders))
