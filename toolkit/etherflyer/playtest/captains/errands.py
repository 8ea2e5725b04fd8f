"""Who runs which errand, and what a hit is worth that hinders one."""

import math

from etherflyer.playtest.captains.poses import YARDSTICK
from etherflyer.playtest.engine.geometry import apart
from etherflyer.playtest.engine.records import NONE, Game, Ship
from etherflyer.rules.damage import HULK_BAND, band_start, reduced
from etherflyer.rules.measure import EAST, NO_EDGE, NORTH, SOUTH, WEST
from etherflyer.rules.scoring import ACTIVE, HOLD, HULK, WAITING

# An exit is steered for as a mark this far beyond its edge, so that any part of the edge serves.
FAR = 1000.0
# With this many turns to go, a gun silenced or a prize to fetch is worth all that it can be.
LONG_GAME = 8
# The share of the turns left in which a vessel may be expected to fire its broadside.
FIRING = 0.6


def turns_left(game: Game) -> int:
    """Counting the one that has begun."""
    return game.turn_limit - game.turn + 1


def way_out(game: Game, ship: Ship) -> tuple[float, float]:
    """The cm east and north to the nearest point of a vessel's exit."""
    edge = ship.exit_edge
    if edge in (NORTH, SOUTH):
        return 0.0, game.depth * (edge == NORTH) - ship.y
    return game.width * (edge == EAST) - ship.x, 0.0


def turns_to(ship: Ship, east: float, north: float, distance: float) -> float:
    """About how long a vessel needs to come round and reach a place."""
    ahead = (east * ship.east[ship.facing] + north * ship.north[ship.facing]) / (distance + 1e-9)
    return distance / (ship.present_max_speed + 0.5) + (1 - ahead) / (ship.present_turn + 0.3)


def foiling_damage(game: Game, ship: Ship, turns: int) -> int:
    """The damage that makes a vessel a hulk, or too slow to reach its edge in so many turns."""
    damage = ship.hull
    if ship.exit_edge != NO_EDGE:
        east, north = way_out(game, ship)
        for band in range(HULK_BAND - 1, ship.band - 1, -1):
            speed = reduced(ship.max_speed, band, game.rules.rounds_remainder)
            if speed * turns + max(0, ship.speed - speed) < abs(east + north):
                damage = band_start(ship.hull, band, game.rules)
    return damage


def turns_to_exit(game: Game, ship: Ship) -> float:
    east, north = way_out(game, ship)
    return turns_to(ship, east, north, abs(east + north))


def hits_to_come(game: Game, ship: Ship, turns: float) -> float:
    """What a vessel might take in so many turns, from enemies who have first to catch her."""
    dice, wards = 0.0, 0.0
    for number in range(game.count):
        other = game.ships[number]
        if other.side == ship.side:
            wards += other.at_risk * (other.status == ACTIVE)
        elif other.status == ACTIVE or other.status == WAITING:
            east, north = ship.x - other.x, ship.y - other.y
            distance, speed = apart(other.x, other.y, ship), other.present_max_speed
            along = east * ship.east[ship.facing] + north * ship.north[ship.facing]
            closing = max(2.0, speed - 0.7 * (along / (distance + 1)) * ship.present_max_speed)
            late = max(0.0, distance - 0.8 * game.rules.range) / closing
            late += turns_to(other, east, north, distance) - distance / (speed + 0.5)
            dice += other.present_guns * turns * turns / (turns + late + late * late + 1e-9)
    return dice * game.rules.hits_per_die * FIRING * math.sqrt(ship.at_risk / wards)


def peril(hits: float, wanted: int) -> float:
    """About the chance of the hits that are wanted, where so many are expected."""
    return hits**3 / (hits**3 + wanted**3) if wanted > 0 else 1.0


def weigh_errand(game: Game, ship: Ship) -> None:
    """Set the damage that would foil a vessel's errand, and what hangs on its enemies' fire."""
    turns = float(turns_left(game))
    ship.foiled_at = foiling_damage(game, ship, turns_left(game))
    ship.spare, ship.soon = 0.0, 0.0
    if ship.exit_edge != NO_EDGE:
        needed = turns_to_exit(game, ship)
        ship.soon = max(0.0, 1 - needed / turns)
        ship.spare, turns = max(0.0, turns - needed - 1), min(turns, needed + 0.5)
    hits = 1.5 * hits_to_come(game, ship, turns)
    ship.in_peril = ship.at_risk * peril(hits, ship.foiled_at - ship.damage)
    ship.stake = ship.plain_stake + game.captains[ship.side].shelter * leverage(ship)


def leverage(ship: Ship) -> float:
    """What the next hit on a vessel does to its errand, less what any hit is taken to do."""
    wanted = ship.foiled_at - ship.damage - ship.pending
    return (ship.in_peril / (wanted + 1) if wanted > 0 else 0.0) - ship.at_risk / ship.hull


def note_menace(game: Game, prize: Ship) -> None:
    """Mark the vessels that could soon take a prize that an objective names."""
    for number in range(game.count):
        ship = game.ships[number]
        if ship.status == ACTIVE and number != prize.number:
            turns = turns_to(ship, prize.x - ship.x, prize.y - ship.y, apart(ship.x, ship.y, prize))
            if turns < turns_left(game):
                worth = prize_worth(game, ship, prize) / (ship.hull - ship.damage + 4)
                ship.menace = max(ship.menace, worth / (1 + turns * turns / 4))


def set_mark(ship: Ship, x: float, y: float, radius: float, urge: float, halt: float) -> None:
    ship.mark_x, ship.mark_y, ship.mark_radius = x, y, radius
    ship.urge, ship.halt = urge, halt


def choose_duty(game: Game, ship: Ship) -> None:
    """Head for an exit or a place to hold, if the objectives give one."""
    captain, fleet = game.captains[ship.side], game.fleets[ship.side]
    ship.urge, ship.quarry = 0.0, NONE
    edge = ship.exit_edge
    if edge != NO_EDGE and ship.damage < ship.foiled_at:
        x = ship.x + FAR * (int(edge == EAST) - int(edge == WEST))
        y = ship.y + FAR * (int(edge == NORTH) - int(edge == SOUTH))
        worth = ship.exit_worth / ship.points
        urge = captain.duty * worth / (1 + captain.tarry * ship.spare / (worth * worth + 0.01))
        set_mark(ship, x, y, 0.0, urge, 0.25)
    elif fleet.heeds_places:
        best = 0.0
        for number in range(game.goal_count):
            goal = game.goals[number]
            if goal.kind == HOLD and goal.side == ship.side:
                urge = captain.station * goal.points * LONG_GAME / fleet.points
                pull = urge / (YARDSTICK + apart(goal.x, goal.y, ship))
                if pull > best:
                    best = pull
                    set_mark(ship, goal.x, goal.y, captain.huddle * goal.radius, urge, captain.halt)


def send_boarder(game: Game, side: int, quarry: Ship) -> None:
    """Send after a prize the vessel that would gain most by it, and others if it is sought."""
    best, chosen, chosen_urge = 0.0, NONE, 0.0
    captain = game.captains[side]
    for number in range(game.count):
        ship = game.ships[number]
        if ship.side != side or ship.status != ACTIVE or number == quarry.number:
            continue
        worth = prize_worth(game, ship, quarry)
        if worth <= 0:
            continue
        dx, dy = quarry.x - ship.x, quarry.y - ship.y
        distance = apart(ship.x, ship.y, quarry)
        ahead = dx * ship.east[ship.facing] + dy * ship.north[ship.facing]
        flats = ship.apothem + quarry.apothem
        if ship.present_turn == 0 and (ahead < 0 or distance**2 - ahead**2 > (flats + 1.5) ** 2):
            continue
        turns = (distance - flats) / (ship.present_max_speed + 0.5)
        turns += (1 - ahead / distance) / (ship.present_turn + 0.5)
        helm = game.helms[number][ship.band]
        urge = helm.chase * game.fleets[side].greed * worth / (ship.points * (1 + turns / 4))
        pull = worth / (1 + turns)
        if turns >= turns_left(game):
            continue
        if quarry.sought:
            urge = captain.quest * worth / (ship.points * (1 + turns / 4))
            if urge * captain.rally > ship.urge:
                make_for(game, ship, quarry, 0.0, urge * captain.rally)
                ship.quarry = quarry.number
        if urge > ship.urge and pull > best:
            best, chosen, chosen_urge = pull, number, urge
    if chosen != NONE:
        make_for(game, game.ships[chosen], quarry, 0.0, chosen_urge)
        game.ships[chosen].quarry = quarry.number


def attend(game: Game, ship: Ship) -> None:
    orders = game.orders[ship.side]
    other = game.ships[orders.attended]
    if other.on_table and other.number != ship.number and ship.exit_edge == NO_EDGE:
        make_for(game, ship, other, orders.distance, orders.urge)
        ship.quarry = other.number if orders.boards else NONE


def keep_company(game: Game, ship: Ship) -> None:
    """With no errand of its own, stay by a friend who has one, or close with an enemy who has."""
    captain, fleet = game.captains[ship.side], game.fleets[ship.side]
    for number in range(game.count):
        other = game.ships[number]
        if other.status == ACTIVE and number != ship.number and other.damage < other.foiled_at:
            keenness = captain.escort if other.side == ship.side else captain.hunt
            urge = keenness * other.at_risk / fleet.points
            if urge > ship.urge:
                distance = captain.screen if other.side == ship.side else captain.harry
                make_for(game, ship, other, distance, urge)


def make_for(game: Game, ship: Ship, other: Ship, distance: float, urge: float) -> None:
    """Steer for where another vessel is going."""
    halt = game.helms[ship.number][ship.band].linger if other.status == HULK else 1.0
    drift = min(float(other.speed), apart(ship.x, ship.y, other))
    x = other.x + drift * other.east[other.facing]
    y = other.y + drift * other.north[other.facing]
    set_mark(ship, x, y, ship.apothem + other.apothem + distance, urge, halt)


def prize_worth(game: Game, ship: Ship, target: Ship) -> float:
    """What boarding a vessel is worth, allowing for the roll."""
    if target.status == HULK:
        return target.prize[ship.side]
    if target.status != ACTIVE or target.side == ship.side:
        return 0.0
    whole = target.prize[ship.side] + target.bounty[ship.side] * (target.hull - target.damage)
    at_rest = target.present_max_speed == 0 or ship.max_speed == 0
    keenness = 1.0 if at_rest else game.captains[ship.side].boarding
    return keenness * whole * ship.chance_to_board[target.class_number]
