"""A lane-full of places that a vessel might reach, and how other vessels lie from them.

Positions are measured from the vessel itself, where 32-bit lanes are most exact.
"""

from typing import NamedTuple

from etherflyer.playtest.engine.records import Courses, Ship
from etherflyer.playtest.jit.lanes import Lanes, larger, load, root, smaller

# The phase in which speeds are written. A course then stands for the whole turn's move.
WRITING = 0
# The length that a captain's weights for distance are given for. It is the article's gun range,
# and the distances that he likes to fight at are scaled from it to the range in force.
YARDSTICK = 30.0


class Poses(NamedTuple):
    x: Lanes
    y: Lanes
    east: Lanes
    north: Lanes


class Sighting(NamedTuple):
    """Where something lies from each place."""

    east: Lanes
    north: Lanes
    distance: Lanes


def ends_of(ship: Ship, courses: Courses) -> Poses:
    east, north = ship.east[ship.facing], ship.north[ship.facing]
    ahead, starboard = load(courses.ahead, 0), load(courses.starboard, 0)
    bow_ahead, bow_starboard = load(courses.bow_ahead, 0), load(courses.bow_starboard, 0)
    return Poses(
        ahead * east + starboard * north,
        ahead * north - starboard * east,
        bow_ahead * east + bow_starboard * north,
        bow_ahead * north - bow_starboard * east,
    )


def onward(poses: Poses, distance: Lanes) -> Poses:
    x, y = poses.x + poses.east * distance, poses.y + poses.north * distance
    return Poses(x, y, poses.east, poses.north)


def sight_place(ship: Ship, poses: Poses, x: float, y: float) -> Sighting:
    east, north = (x - ship.x) - poses.x, (y - ship.y) - poses.y
    return Sighting(east, north, root(east * east + north * north))


def sight(ship: Ship, poses: Poses, other: Ship, turns: float) -> Sighting:
    """Another vessel, once it has held its course and speed for so many turns."""
    moved = other.speed * turns
    x, y = other.x + moved * other.east[other.facing], other.y + moved * other.north[other.facing]
    return sight_place(ship, poses, x, y)


def ahead_of(poses: Poses, seen: Sighting) -> Lanes:
    return seen.east * poses.east + seen.north * poses.north


def astern_of(other: Ship, seen: Sighting) -> Lanes:
    """How far each place is behind the vessel that is seen from it."""
    return seen.east * other.east[other.facing] + seen.north * other.north[other.facing]


def lag(other: Ship, phase: int) -> float:
    """The turns for which another vessel will move while this one makes the move being judged."""
    return 1.0 if phase == WRITING else 0.5 * (phase - other.phases_moved)


def ramp(lanes: Lanes) -> Lanes:
    return smaller(larger(lanes, 0.0), 1.0)
