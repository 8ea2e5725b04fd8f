"""How good each of a lane-full of courses would be for a vessel."""

from etherflyer.playtest.captains.cover import detour, heading_for_rock, list_cover
from etherflyer.playtest.captains.exchange import exchange, shot_at_foe
from etherflyer.playtest.captains.poses import (
    WRITING,
    YARDSTICK,
    Poses,
    ahead_of,
    astern_of,
    ends_of,
    lag,
    onward,
    ramp,
    sight,
    sight_place,
)
from etherflyer.playtest.engine.geometry import apart
from etherflyer.playtest.engine.records import NO_ACTION, NONE, Courses, Game, Helm, Ship
from etherflyer.playtest.jit.lanes import Lanes, every, larger, load, root, smaller
from etherflyer.rules.measure import EAST, NO_EDGE, NORTH, SOUTH, WEST
from etherflyer.rules.scoring import HULK

# Leaving the table by mistake outweighs any shot.
OVERBOARD = 50.0
SEA_ROOM = 4.0


def judge(game: Game, ship: Ship, courses: Courses, speed: Lanes, phase: int) -> Lanes:
    helm = game.helms[ship.number][ship.band]
    now = ends_of(ship, courses)
    later = onward(now, speed * helm.look)
    stopping = stopping_distance(game, ship, speed, phase)
    if game.piece_count:
        list_cover(game, ship, helm)
    worth = station(game, ship, helm, later, phase) - load(courses.changes, 0) * helm.thrift
    if game.captains[ship.side].foresight:
        worth += exchange(game, ship, helm, courses, now, later, phase)
        if phase != WRITING:
            worth -= crowding(game, ship, now) * helm.berth
    else:
        worth += shot_at_foe(game, ship, helm, now, phase)
    if game.cover_count:
        worth -= heading_for_rock(game, ship, now, speed, phase)
    if ship.urge > 0:
        worth += errand(game, ship, now, stopping, load(courses.last_run, 0), phase)
    if game.has_table:
        heading_off = outside(game, ship, onward(now, stopping * helm.braking), SEA_ROOM)
        worth -= heading_off * (helm.edge / YARDSTICK)
        if ship.present_turn == 0:
            # Only braking can save this one. The less hull it has, the less that matters.
            doomed = ramp(outside(game, ship, onward(now, stopping), 1.0))
            worth -= doomed * (2 * (ship.hull - ship.damage) / ship.hull)
        worth -= smaller(outside(game, ship, now, 0.0) * OVERBOARD, OVERBOARD)
    return worth


def stopping_distance(game: Game, ship: Ship, speed: Lanes, phase: int) -> Lanes:
    """About how much further the vessel must go before it stops or the game does."""
    turns = smaller(speed * (1 / ship.acceleration), float(game.turn_limit - game.turn))
    braking = larger(turns * (speed - (turns + 1.0) * (ship.acceleration / 2)), 0.0)
    return braking + speed * (0.5 if phase == 1 else 0.0)


def station(game: Game, ship: Ship, helm: Helm, later: Poses, phase: int) -> Lanes:
    """How well each place keeps the vessel by its fleet, and at its range from its foe."""
    fleet = game.fleets[ship.side]
    worth = sight_place(ship, later, fleet.x, fleet.y).distance * (-helm.cohesion / YARDSTICK)
    if ship.foe != NONE and ship.present_guns > 0:
        foe = game.ships[ship.foe]
        seen = sight(ship, later, foe, helm.look + lag(foe, phase))
        reach = game.rules.range
        standoff = (helm.standoff - fleet.dash) * (reach / YARDSTICK)
        if foe.exit_edge != NO_EDGE:
            # A foe that is running for an edge would soon be out of range.
            standoff = min(standoff, reach / 3)
        beyond = seen.distance - (standoff + ship.apothem + foe.apothem)
        worth -= larger(beyond * (helm.closing / YARDSTICK), beyond * (-helm.opening / YARDSTICK))
        if game.cover_count:
            worth -= detour(game, ship, later, seen) * (helm.closing / YARDSTICK)
        fleet_off = apart(fleet.x, fleet.y, foe)
        early = min(1.0, max(0.0, fleet_off / reach - 1) * 4)
        worth -= larger(fleet_off - seen.distance, 0.0) * (early * helm.line / YARDSTICK)
        worth += astern_of(foe, seen) / larger(seen.distance, YARDSTICK) * helm.stalk
    return worth * (1 / (1 + ship.urge))


def crowding(game: Game, ship: Ship, poses: Poses) -> Lanes:
    """From 0 to 1 as a base dead ahead of each place goes from a move away to touching."""
    worst = every(0.0)
    for index in range(game.near_count):
        other = game.ships[game.near[index]]
        seen, flats = sight(ship, poses, other, 0.0), ship.apothem + other.apothem
        along, across = ahead_of(poses, seen), seen.east * poses.north - seen.north * poses.east
        close = ramp(1.0 - (along - flats) * (2 / (ship.speed + 2)))
        worst = larger(worst, close * ramp(along) * ramp(flats + 0.7 - abs(across)))
    return worst


def errand(
    game: Game, ship: Ship, poses: Poses, stopping: Lanes, last_run: Lanes, phase: int
) -> Lanes:
    """How well each place serves the vessel's exit, its place to hold, or the prize it is after."""
    mark = sight_place(ship, onward(poses, stopping * ship.halt), ship.mark_x, ship.mark_y)
    worth = larger(mark.distance, ship.mark_radius) * (-ship.urge / YARDSTICK)
    if game.cover_count:
        worth -= detour(game, ship, poses, sight_place(ship, poses, ship.mark_x, ship.mark_y)) * (
            ship.urge / YARDSTICK
        )
    if ship.quarry == NONE or ship.action != NO_ACTION or game.ships[ship.quarry].status != HULK:
        return worth
    # A hulk can be taken in passing, anywhere along the last leg.
    hulk = game.ships[ship.quarry]
    seen = sight(ship, poses, hulk, 1.0 if phase == WRITING else 0.0)
    passed = smaller(larger(0.0 - ahead_of(poses, seen), 0.0), last_run)
    east, north = seen.east + poses.east * passed, seen.north + poses.north * passed
    reach = ship.apothem + hulk.apothem + game.rules.boarding_reach
    return worth + ramp((reach + 0.5 - root(east * east + north * north)) * 2.0) * ship.urge


def outside(game: Game, ship: Ship, poses: Poses, margin: float) -> Lanes:
    """How far each place is past a margin inside the edges, other than the vessel's exit."""
    past = every(0.0)
    if ship.exit_edge != NORTH:
        past = larger(past, poses.y - (game.depth - margin - ship.y))
    if ship.exit_edge != EAST:
        past = larger(past, poses.x - (game.width - margin - ship.x))
    if ship.exit_edge != SOUTH:
        past = larger(past, (margin - ship.y) - poses.y)
    if ship.exit_edge != WEST:
        past = larger(past, (margin - ship.x) - poses.x)
    return past
