"""How good each of a lane-full of places would be for a vessel.

Positions are measured from the vessel itself, where 32-bit lanes are most exact.
"""

from typing import NamedTuple

from etherflyer.playtest.captains.appraisal import appeal
from etherflyer.playtest.lanes import Lanes, every, lane_value, larger, load, root, smaller
from etherflyer.playtest.records import NO_ACTION, NONE, UNMOVED, Courses, Game, Helm, Ship
from etherflyer.rules.boarding import REACH
from etherflyer.rules.firing import RANGE
from etherflyer.rules.measure import EAST, NORTH, SOUTH, WEST
from etherflyer.rules.scoring import ACTIVE, HULK

# The phase in which speeds are written.
WRITING = 0
# Leaving the table by mistake outweighs any shot.
OVERBOARD = 50.0
SEA_ROOM = 4.0


class Poses(NamedTuple):
    x: Lanes
    y: Lanes
    east: Lanes
    north: Lanes


def judge(game: Game, ship: Ship, courses: Courses, speed: Lanes, phase: int) -> Lanes:
    """The worth of each course: a phase's move, or the whole turn's when writing speeds."""
    helm = game.helms[ship.number][ship.band]
    east, north = ship.east[ship.facing], ship.north[ship.facing]
    ahead, starboard = load(courses.ahead, 0), load(courses.starboard, 0)
    bow_ahead, bow_starboard = load(courses.bow_ahead, 0), load(courses.bow_starboard, 0)
    poses = Poses(
        ahead * east + starboard * north,
        ahead * north - starboard * east,
        bow_ahead * east + bow_starboard * north,
        bow_ahead * north - bow_starboard * east,
    )
    later = onward(poses, speed * helm.look)
    stopping = stopping_distance(game, ship, speed, phase)
    worth = exchange(game, ship, helm, courses, poses, later, phase)
    worth += station(game, ship, helm, later, phase) - load(courses.changes, 0) * helm.thrift
    if helm.berth > 0 and phase != WRITING:
        worth -= crowding(game, ship, poses) * helm.berth
    if ship.urge > 0:
        worth += errand(game, ship, poses, stopping, load(courses.last_run, 0), phase)
    if game.has_table:
        heading_off = outside(game, ship, onward(poses, stopping * helm.braking), SEA_ROOM)
        worth -= heading_off * (helm.edge / RANGE)
        worth -= smaller(outside(game, ship, poses, 0.0) * OVERBOARD, OVERBOARD)
    return worth


def onward(poses: Poses, distance: Lanes) -> Poses:
    x, y = poses.x + poses.east * distance, poses.y + poses.north * distance
    return Poses(x, y, poses.east, poses.north)


def ramp(lanes: Lanes) -> Lanes:
    return smaller(larger(lanes, 0.0), 1.0)


def stopping_distance(game: Game, ship: Ship, speed: Lanes, phase: int) -> Lanes:
    """About how much further the vessel must go before it stops or the game does."""
    turns = smaller(speed * (1 / ship.class_number), float(game.turn_limit - game.turn))
    braking = larger(turns * (speed - (turns + 1.0) * (ship.class_number / 2)), 0.0)
    return braking + speed * (0.5 if phase == 1 else 0.0)


def lag(other: Ship, phase: int) -> float:
    """The turns for which another vessel will move while this one makes the move being judged."""
    return 1.0 if phase == WRITING else 0.5 * (phase - other.phases_moved)


def offsets(ship: Ship, poses: Poses, other: Ship, moved: float) -> tuple[Lanes, Lanes, Lanes]:
    """East, north and straight-line distance to another vessel, once it has gone on so far."""
    dx = (other.x - ship.x + moved * other.east[other.facing]) - poses.x
    dy = (other.y - ship.y + moved * other.north[other.facing]) - poses.y
    return dx, dy, root(dx * dx + dy * dy)


def in_end_arc(along: Lanes, distance: Lanes, apothem: float) -> Lanes:
    """From 0 to 1 as a base goes from across an end arc's line to well inside it."""
    return ramp(abs(along) - distance * 0.866 - apothem * 0.3)


def exchange(
    game: Game, ship: Ship, helm: Helm, courses: Courses, now: Poses, later: Poses, phase: int
) -> Lanes:
    """The fire that the vessel could give from each place, less what it would take."""
    captain = game.captains[ship.side]
    shot, prospect, threat = every(0.0), every(0.0), every(0.0)
    loaded = ship.action == NO_ACTION
    end_loss = 0.5 if ship.present_guns > 1 else 1.0
    sharpness = 1 / helm.blur
    shot_sharpness = sharpness if phase == WRITING else 2.0
    corner = onward(now, 0.0 - load(courses.last_run, 0))
    turned = smaller(load(courses.changes, 0), 1.0)
    stake = ship.stake * (1 + captain.frailty * ship.damage / ship.hull)
    for number in range(game.count):
        enemy = game.ships[number]
        if enemy.side == ship.side or enemy.status != ACTIVE:
            continue
        limit = RANGE + ship.apothem + enemy.apothem
        within = limit + helm.blur + (ship.speed + enemy.speed + 4) * (1 + helm.look)
        if (enemy.x - ship.x) ** 2 + (enemy.y - ship.y) ** 2 > within * within:
            continue
        worth = appeal(game, ship, enemy)
        east, north = enemy.east[enemy.facing], enemy.north[enemy.facing]
        turns = enemy.present_turn > 0
        blind = (helm.rake if turns else 1.0) * (0.5 if enemy.present_guns > 1 else 1.0)
        cover = (
            captain.company
            * enemy.openness[ship.side][int(enemy.easiest[ship.side] == ship.number)]
        )
        dx, dy, distance = offsets(
            ship, now, enemy, enemy.speed * (1.0 if phase == WRITING else 0.0)
        )
        if loaded:
            arc = (
                1.0 - in_end_arc(dx * now.east + dy * now.north, distance, ship.apothem) * end_loss
            )
            shot = larger(shot, ramp((limit - distance) * shot_sharpness + 0.5) * arc * worth)
            if helm.dart > 0:
                _, _, nearest = offsets(
                    ship, corner, enemy, enemy.speed * (0.5 if phase == WRITING else 0.0)
                )
                shot = larger(
                    shot,
                    ramp((limit - nearest) * shot_sharpness + 0.5) * turned * (worth * helm.dart),
                )
        if helm.danger > 0 and (enemy.action == NO_ACTION or enemy.phases_moved == 2):
            along = dx * east + dy * north
            nearing = larger((0.0 - along) / (distance + 0.1), helm.reach if turns else 0.0)
            exposed = ramp((limit + nearing * (enemy.speed / 2) - distance) * sharpness + 0.5)
            loss = exposed * (stake - in_end_arc(along, distance, enemy.apothem) * (blind * stake))
            threat += larger(loss - cover, loss * captain.share) * (
                enemy.present_guns * helm.danger
            )
        if helm.prospect > 0 or helm.peril > 0:
            moved = enemy.speed * (helm.look + lag(enemy, phase))
            dx, dy, distance = offsets(ship, later, enemy, moved)
            exposed = ramp((limit - distance) * sharpness + 0.5)
            arc = (
                1.0 - in_end_arc(dx * now.east + dy * now.north, distance, ship.apothem) * end_loss
            )
            prospect = larger(prospect, exposed * arc * worth)
            loss = exposed * (
                stake
                - in_end_arc(dx * east + dy * north, distance, enemy.apothem) * (blind * stake)
            )
            threat += larger(loss - cover, loss * captain.share) * (enemy.present_guns * helm.peril)
    if phase != WRITING:
        shot = larger(shot, lane_value(shot, UNMOVED))
    # After the last turn there is no later.
    future = 0.0 if game.turn == game.turn_limit and phase != 1 else helm.prospect
    given = (shot + prospect * future) * float(ship.present_guns)
    return (given - threat * game.fleets[ship.side].caution) * (1 / ship.points)


def station(game: Game, ship: Ship, helm: Helm, later: Poses, phase: int) -> Lanes:
    """How well each place keeps the vessel by its fleet, and at its range from its foe."""
    fleet = game.fleets[ship.side]
    dx, dy = (fleet.x - ship.x) - later.x, (fleet.y - ship.y) - later.y
    worth = root(dx * dx + dy * dy) * (-helm.cohesion / RANGE)
    if ship.foe != NONE and ship.present_guns > 0:
        foe = game.ships[ship.foe]
        moved = foe.speed * (helm.look + lag(foe, phase))
        dx, dy, distance = offsets(ship, later, foe, moved)
        beyond = distance - (helm.standoff / fleet.dash + ship.apothem + foe.apothem)
        worth -= larger(beyond * (helm.closing / RANGE), beyond * (-helm.opening / RANGE))
        astern = dx * foe.east[foe.facing] + dy * foe.north[foe.facing]
        worth += astern / larger(distance, float(RANGE)) * helm.stalk
    return worth * (1 / (1 + ship.urge))


def crowding(game: Game, ship: Ship, poses: Poses) -> Lanes:
    """From 0 to 1 as the nearest base dead ahead of each place goes from a move away to touching."""
    worst = every(0.0)
    for index in range(game.near_count):
        other = game.ships[game.near[index]]
        dx, dy = (other.x - ship.x) - poses.x, (other.y - ship.y) - poses.y
        along, across = dx * poses.east + dy * poses.north, dx * poses.north - dy * poses.east
        flats = ship.apothem + other.apothem
        close = ramp(1.0 - (along - flats) * (2 / (ship.speed + 2)))
        worst = larger(worst, close * ramp(along) * ramp(flats + 0.7 - abs(across)))
    return worst


def errand(
    game: Game, ship: Ship, poses: Poses, stopping: Lanes, last_run: Lanes, phase: int
) -> Lanes:
    """How well each place serves the vessel's exit, its place to hold, or the prize it is after."""
    rest = onward(poses, stopping * max(ship.halt, 0.25))
    dx, dy = (ship.mark_x - ship.x) - rest.x, (ship.mark_y - ship.y) - rest.y
    worth = larger(root(dx * dx + dy * dy), ship.mark_radius) * (-ship.urge / RANGE)
    if ship.quarry == NONE or ship.action != NO_ACTION:
        return worth
    quarry = game.ships[ship.quarry]
    if quarry.status == HULK:
        dx, dy, _ = offsets(ship, poses, quarry, quarry.speed * (1.0 if phase == WRITING else 0.0))
        astern = smaller(larger(0.0 - (dx * poses.east + dy * poses.north), 0.0), last_run)
        dx, dy = dx + poses.east * astern, dy + poses.north * astern
        reach = ship.apothem + quarry.apothem + REACH
        worth += ramp((reach + 0.5 - root(dx * dx + dy * dy)) * 2.0) * ship.urge
    return worth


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
