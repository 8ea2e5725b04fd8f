"""A side's lead as a turn ends, with a rough estimate of the points that are still to come."""

import math

from etherflyer.playtest.engine import turn
from etherflyer.playtest.engine.geometry import apart
from etherflyer.playtest.engine.records import Game, Search, Ship
from etherflyer.rules.firing import HITS_PER_DIE
from etherflyer.rules.measure import EAST, NO_EDGE, NORTH, SOUTH
from etherflyer.rules.scoring import ACTIVE, DRAW_SHARE, HULK

# The share of the turns left in which a vessel may be expected to fire its broadside.
FIRING = 0.6


def outlook(game: Game, search: Search, side: int) -> float:
    turn.add_up_scores(game)
    if game.outright:
        fleet_points = game.draw_margin / DRAW_SHARE
        for each in range(game.sides):
            game.fleets[each].score += fleet_points * ((game.outright >> each) & 1)
    elif not turn.is_over(game):
        add_prospects(game, search)
    best, total = -math.inf, 0.0
    for other in range(game.sides):
        if other != side:
            best, total = max(best, game.fleets[other].score), total + game.fleets[other].score
    return game.fleets[side].score - (best + total / (game.sides - 1)) / 2


def add_prospects(game: Game, search: Search) -> None:
    turns = game.turn_limit - game.turn
    volleys = min(search.volleys, FIRING * turns)
    for side in range(game.sides):
        guns, hull, bounty = 0.0, 0.0, 0.0
        for number in range(game.count):
            ship = game.ships[number]
            left = ship.hull - ship.damage
            if ship.status == HULK:
                game.fleets[side].score += search.prizes * prize_to_come(game, side, ship, turns)
            elif ship.status == ACTIVE and ship.side != side:
                hull, bounty = hull + left, bounty + left * ship.bounty[side]
            elif ship.status == ACTIVE:
                guns += (ship.present_guns + ship.guns * left / ship.hull) / 2
                game.fleets[side].score += search.errands * errand_to_come(game, ship, turns)
        hits = guns * HITS_PER_DIE * volleys
        # No more can be shot away than is there.
        game.fleets[side].score += bounty * hits / math.sqrt(hull * hull + hits * hits + 1e-9)


def prize_to_come(game: Game, side: int, hulk: Ship, turns: int) -> float:
    chance = 0.0
    for number in range(game.count):
        ship = game.ships[number]
        if ship.side == side and ship.status == ACTIVE:
            needed = turns_to(ship, hulk.x - ship.x, hulk.y - ship.y, apart(ship.x, ship.y, hulk))
            if needed < turns:
                chance = max(chance, 1 / (1 + needed / 2))
    return chance * hulk.prize[side]


def errand_to_come(game: Game, ship: Ship, turns: int) -> float:
    edge = ship.exit_edge
    if edge == NO_EDGE:
        return 0.0
    east, north = 0.0, 0.0
    if edge in (NORTH, SOUTH):
        north = game.depth * (edge == NORTH) - ship.y
    else:
        east = game.width * (edge == EAST) - ship.x
    needed = turns_to(ship, east, north, abs(east + north))
    in_time = min(1.0, max(0.0, (turns - needed + 1) / 2))
    sound = math.sqrt((ship.hull - ship.damage) / ship.hull)
    return ship.exit_worth * in_time * sound / (1 + needed / 8)


def turns_to(ship: Ship, east: float, north: float, distance: float) -> float:
    """About how long a vessel needs to come round and reach a place."""
    ahead = (east * ship.east[ship.facing] + north * ship.north[ship.facing]) / (distance + 1e-9)
    return distance / (ship.present_max_speed + 0.5) + (1 - ahead) / (ship.present_turn + 0.3)
