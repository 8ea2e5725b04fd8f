"""A side's lead as a turn ends, with a rough estimate of the points that are still to come."""

import math

from etherflyer.playtest.captains.errands import (
    FIRING,
    foiling_damage,
    hits_to_come,
    peril,
    turns_to,
    turns_to_exit,
)
from etherflyer.playtest.engine import turn
from etherflyer.playtest.engine.geometry import apart
from etherflyer.playtest.engine.records import Game, Search, Ship
from etherflyer.rules.measure import NO_EDGE
from etherflyer.rules.scoring import ACTIVE, DRAW_SHARE, HOLD, HULK, Goal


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
            if ship.status == HULK and not ship.sought:
                game.fleets[side].score += search.prizes * prize_to_come(game, side, ship, turns)
            elif ship.status == ACTIVE and ship.side != side:
                hull, bounty = hull + left, bounty + left * ship.bounty[side]
                bounty -= left * ship.at_risk / ship.hull / (game.sides - 1)
            elif ship.status == ACTIVE:
                guns += (ship.present_guns + ship.guns * left / ship.hull) / 2
        hits = guns * game.rules.hits_per_die * volleys
        # No more can be shot away than is there.
        game.fleets[side].score += bounty * hits / math.sqrt(hull * hull + hits * hits + 1e-9)
    for number in range(game.count):
        ship = game.ships[number]
        if ship.status == ACTIVE and ship.at_risk:
            game.fleets[ship.side].score += errand_to_come(game, search, ship, turns)
        if ship.sought and ship.on_table:
            add_quest_to_come(game, search, ship, turns)
    for number in range(game.goal_count):
        if game.goals[number].kind == HOLD:
            add_station_to_come(game, search, game.goals[number], turns)


def prize_to_come(game: Game, side: int, hulk: Ship, turns: int) -> float:
    chance = 0.0
    for number in range(game.count):
        ship = game.ships[number]
        if ship.side == side and ship.status == ACTIVE:
            needed = turns_to(ship, hulk.x - ship.x, hulk.y - ship.y, apart(ship.x, ship.y, hulk))
            if needed < turns:
                chance = max(chance, 1 / (1 + needed / 2))
    return chance * hulk.prize[side]


def errand_to_come(game: Game, search: Search, ship: Ship, turns: int) -> float:
    """What a vessel may yet gain by leaving, or lose by not surviving."""
    wanted = foiling_damage(game, ship, turns) - ship.damage
    if ship.exit_edge == NO_EDGE:
        return -ship.at_risk * peril(search.fire * hits_to_come(game, ship, float(turns)), wanted)
    needed = turns_to_exit(game, ship)
    in_time = min(1.0, max(0.0, (turns - needed + 1) / 1.5))
    hits = search.fire * hits_to_come(game, ship, min(float(turns), needed + 0.5))
    return ship.exit_worth * in_time * (1 - peril(hits, wanted)) / (1 + needed / 30)


def add_station_to_come(game: Game, search: Search, goal: Goal, turns: int) -> None:
    own, every = 0.0, 1.0
    for side in range(game.sides):
        guns = 0.0
        for number in range(game.count):
            ship = game.ships[number]
            if ship.side == side and ship.status == ACTIVE:
                distance = apart(goal.x, goal.y, ship)
                late = turns_to(ship, goal.x - ship.x, goal.y - ship.y, distance)
                late *= min(1.0, distance / goal.radius) ** 2
                guns += ship.present_guns * turns / (turns + late * late)
        own, every = own + guns**3 * (side == goal.side), every + guns**3
    game.fleets[goal.side].score += search.stations * goal.points * turns * own / every


def add_quest_to_come(game: Game, search: Search, prize: Ship, turns: int) -> None:
    """The sides share a prize by how soon their vessels could be alongside."""
    every = 0.1
    for side in range(game.sides):
        every += pull_on(game, side, prize, turns)
    for side in range(game.sides):
        share = pull_on(game, side, prize, turns) / (every + (prize.status != HULK))
        game.fleets[side].score += search.quests * share * prize.prize[side]


def pull_on(game: Game, side: int, prize: Ship, turns: int) -> float:
    pull = 0.0
    for number in range(game.count):
        ship = game.ships[number]
        if (
            ship.side == side
            and ship.status == ACTIVE
            and (prize.status == HULK or side != prize.side)
        ):
            late = turns_to(ship, prize.x - ship.x, prize.y - ship.y, apart(ship.x, ship.y, prize))
            odds = 1.0
            if prize.status != HULK:
                late = max(late, ship.speed / ship.acceleration)
                odds = ship.chance_to_board[prize.class_number]
            pull += 4 * odds * min(1.0, max(0.0, turns - late + 0.5)) / (1 + late * late)
    return pull
