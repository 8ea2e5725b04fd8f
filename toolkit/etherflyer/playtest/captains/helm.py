"""Choosing a vessel's speed and its course."""

import math

from etherflyer.playtest.captains.errands import prize_worth
from etherflyer.playtest.captains.judgement import judge
from etherflyer.playtest.captains.poses import WRITING, ramp
from etherflyer.playtest.engine import records
from etherflyer.playtest.engine.chance import chance
from etherflyer.playtest.engine.geometry import can_board
from etherflyer.playtest.engine.records import Courses, Game, Ship, Track
from etherflyer.playtest.engine.tracks import look_round, try_course, try_every_course
from etherflyer.playtest.jit import lanes
from etherflyer.playtest.jit.lanes import Lanes, load
from etherflyer.rules.manoeuvres import PORT, STARBOARD
from etherflyer.rules.scoring import ACTIVE
from etherflyer.rules.speed import highest_speed, lowest_speed, phase_distance


def shortlist(game: Game, ship: Ship, distance: int) -> Courses:
    return game.shortlists[distance][min(ship.changes_left, records.SHORTLIST_CHANGES)][
        int(ship.owed > 0)
    ]


def whims(game: Game, ship: Ship) -> Lanes:
    return load(game.whims, int(chance(game) * records.WHIMS)) * game.captains[ship.side].whim


def weigh_courses(game: Game, ship: Ship, courses: Courses, phase: int) -> Lanes:
    worth: Lanes = load(courses.barred, 0) + whims(game, ship)
    if game.captains[ship.side].plans:
        worth += judge(game, ship, courses, lanes.every(ship.speed), phase)
    return worth


def choose_course(game: Game, ship: Ship, track: Track, phase: int, distance: int) -> bool:
    """Lay the best clear course. False if the vessel can only go straight on, or is baulked."""
    courses = shortlist(game, ship, distance)
    if courses.count == 1:
        return False
    worth = weigh_courses(game, ship, courses, phase)
    for _ in range(courses.count):
        lane = lanes.best_lane(worth)
        if try_course(game, ship, track, courses, lane):
            return True
        worth = lanes.without(worth, lane)
    return try_every_course(game, ship, track, distance, PORT if chance(game) < 0.5 else STARBOARD)


def choose_speed(game: Game, ship: Ship) -> int:
    """A speed for the turn, chosen from the last turn's speeds alone."""
    lowest = lowest_speed(ship.speed, ship.acceleration)
    highest = highest_speed(ship.speed, ship.acceleration, ship.present_max_speed)
    if lowest == highest:
        return lowest
    if not game.captains[ship.side].plans:
        return lowest + int(chance(game) * (highest - lowest + 1))
    list_speeds(game, ship, lowest, highest)
    speed = load(game.speeds.speed, 0)
    worth = load(game.speeds.barred, 0) + whims(game, ship)
    worth += judge(game, ship, game.speeds, speed, WRITING)
    quarry = game.ships[ship.quarry]
    if ship.quarry == records.NONE or quarry.status != ACTIVE:
        worth += tempo(game, ship, speed)
    elif can_board(game, ship, ship.x, ship.y, quarry):
        worth -= speed * (ship.urge / ship.acceleration / 2)
    if lowest == 0:
        worth += lanes.larger(1.0 - speed, 0.0) * worth_of_stopping(game, ship)
    return int(game.speeds.speed[lanes.best_lane(worth)])


def list_speeds(game: Game, ship: Ship, lowest: int, highest: int) -> None:
    """Fill the lanes with a few first-phase courses at each of a few speeds, flown on straight."""
    each = min(5, 1 + 2 * ship.changes_left)
    speeds = min(highest - lowest + 1, records.UNMOVED // each)
    # Where there are more speeds than lanes, chance picks those between the extremes.
    shift = 0.1 + 0.8 * chance(game)
    listed, lane = game.speeds, 0
    for step in range(speeds):
        between = step + (shift - 0.5 if 0 < step < speeds - 1 else 0.0)
        speed = lowest + int(0.5 + between * (highest - lowest) / (speeds - 1))
        courses = shortlist(game, ship, phase_distance(speed, 1))
        second = phase_distance(speed, 2)
        for course in range(min(each, courses.count)):
            listed.ahead[lane] = courses.ahead[course] + second * courses.bow_ahead[course]
            listed.starboard[lane] = (
                courses.starboard[course] + second * courses.bow_starboard[course]
            )
            listed.bow_ahead[lane] = courses.bow_ahead[course]
            listed.bow_starboard[lane] = courses.bow_starboard[course]
            listed.changes[lane] = courses.changes[course]
            listed.last_run[lane] = courses.last_run[course] + second
            listed.speed[lane], listed.barred[lane] = speed, 0.0
            lane += 1
    for spare in range(lane, lanes.LANES):
        listed.barred[spare] = -math.inf


def tempo(game: Game, ship: Ship, speed: Lanes) -> Lanes:
    """What each speed is worth for its own sake: in hand for turning, and for moving later."""
    helm = game.helms[ship.number][ship.band]
    off_pace = speed * (1 / (ship.present_max_speed + 0.5)) - helm.pace
    worth = lanes.smaller(speed * (1 / game.turning_speed), 1.0) * helm.steerage
    worth -= off_pace * off_pace * helm.steadiness
    if ship.foe != records.NONE:
        worth += ramp((speed - game.ships[ship.foe].speed) * 0.25 + 0.5) * helm.initiative
    return worth * (1 / (1 + ship.urge))


def worth_of_stopping(game: Game, ship: Ship) -> float:
    """The chance to board a neighbour that may also stop, against the risk of being boarded."""
    look_round(game, ship, 0)
    captain, worth = game.captains[ship.side], 0.0
    for index in range(game.near_count):
        other = game.ships[game.near[index]]
        if other.side == ship.side or other.status != ACTIVE:
            continue
        if lowest_speed(other.speed, other.acceleration) == 0 and can_board(
            game, ship, ship.x, ship.y, other
        ):
            worth += captain.grapple * prize_worth(game, ship, other) / ship.points
            if other.present_guns or other.present_max_speed:
                worth -= captain.wariness * other.chance_to_board[ship.class_number]
    return worth
