"""What terrain means for each of a lane-full of places: cover, a longer way, and a rock ahead."""

import numpy as np

from etherflyer.playtest.captains.poses import WRITING, Poses, Sighting, ahead_of, ramp, sight_place
from etherflyer.playtest.engine.geometry import CORNER
from etherflyer.playtest.engine.records import Cover, Game, Helm, Ship
from etherflyer.playtest.jit.lanes import Lanes, every, larger, root, smaller
from etherflyer.rules.terrain import SIN_60, line_meets

# A base that touches a rock bow on may never get off it, which outweighs any shot.
AGROUND = 12.0
SEA_ROOM = 1.0
# The cm added to a way for each cm by which a rock stands across it.
ROUNDING = 1.5
# Per cm, how sharply cover begins as a line of fire is moved across the edge of a piece.
SHARPNESS = 0.7
# An enemy who moves so many cm in a turn will get half-way out from behind any cover.
NIMBLE = 14.0


def list_cover(game: Game, ship: Ship, helm: Helm) -> None:
    """List the pieces that are near enough to matter to a vessel's next move."""
    found, reach = 0, 0.7 * game.rules.range + ship.speed * (1 + helm.look) / 2 + ship.apothem
    for number in range(game.piece_count):
        piece = game.pieces[number]
        dx, dy, within = piece.x - ship.x, piece.y - ship.y, reach + piece.radius
        game.cover[found].piece = number
        found += dx * dx + dy * dy < within * within
    game.cover_count = found
    for index in range(found):
        cover = game.cover[index]
        piece = game.pieces[cover.piece]
        cover.east, cover.north = np.float32(piece.x - ship.x), np.float32(piece.y - ship.y)
        cover.squared = np.float32(piece.radius * piece.radius)
        cover.fading = np.float32(SHARPNESS / (2 * piece.radius))
        cover.lets_through = np.float32(0.5 * (not piece.is_rock))


def off_the_line(poses: Poses, seen: Sighting, cover: Cover) -> Lanes:
    """The square of the way from a piece's centre to the line from each place to what is seen."""
    east, north = cover.east - poses.x, cover.north - poses.y
    along = ramp((east * seen.east + north * seen.north) / (seen.distance * seen.distance + 0.01))
    east, north = east - along * seen.east, north - along * seen.north
    return east * east + north * north


def in_the_open(game: Game, poses: Poses, seen: Sighting) -> Lanes:
    """The share of a volley that the terrain would let through, to or from what is seen."""
    share = every(1.0)
    for index in range(game.cover_count):
        cover = game.cover[index]
        clear = (off_the_line(poses, seen, cover) - cover.squared) * cover.fading + 0.5
        share = smaller(share, larger(clear, cover.lets_through))
    return share


def cover_from(game: Game, poses: Poses, enemy: Ship, seen: Sighting) -> tuple[Lanes, Lanes]:
    """The share of a vessel's volley that would get through, and then of the enemy's.

    Cover is worth less against an enemy who can steam round it before he fires.
    """
    if not game.cover_count:
        return every(1.0), every(1.0)
    share = in_the_open(game, poses, seen)
    return share, share + (1.0 - share) * (enemy.speed / (enemy.speed + NIMBLE))


def is_hidden(game: Game, x: float, y: float, east: float, north: float) -> bool:
    """Whether any terrain lies on a line of fire from (x, y)."""
    for number in range(game.piece_count):
        piece = game.pieces[number]
        if line_meets(east, north, piece.x - x, piece.y - y, piece.radius):
            return True
    return False


def detour(game: Game, ship: Ship, poses: Poses, seen: Sighting) -> Lanes:
    """About how much further it is to what is seen, for having to go round rocks."""
    further = every(0.0)
    for index in range(game.cover_count):
        rock = game.pieces[game.cover[index].piece]
        if rock.is_rock:
            across = (rock.radius + ship.apothem) - root(
                off_the_line(poses, seen, game.cover[index])
            )
            further = larger(further, across * ROUNDING)
    return further


def heading_for_rock(game: Game, ship: Ship, poses: Poses, speed: Lanes, phase: int) -> Lanes:
    """The cost of pointing at a rock from each place, with little room to turn or stop short."""
    worst = every(0.0)
    # How far it may have to go on before it can next change its heading.
    onward = speed * ((0.5 if phase == 1 else 0.0) + 0.5 / max(1, ship.present_turn)) + 2.0
    for index in range(game.cover_count):
        rock = game.pieces[game.cover[index].piece]
        if rock.is_rock:
            seen = sight_place(ship, poses, rock.x, rock.y)
            berth = rock.radius + ship.apothem * CORNER
            ahead = ahead_of(poses, seen)
            abeam = abs(seen.east * poses.north - seen.north * poses.east)
            # What it would clear the rock by, if it turned one side away at once.
            room = ahead * SIN_60 + abeam * 0.5 - berth
            close = ramp(1.0 - room / onward)
            at_it = ramp(ahead) * ramp((berth + SEA_ROOM / 2) - abeam)
            worst = larger(worst, close * close * at_it)
    return worst * (
        AGROUND * (1 + ship.urge) / (4 if phase == WRITING or ship.present_turn == 0 else 1)
    )
