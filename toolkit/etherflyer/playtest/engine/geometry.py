"""Distance, arc and contact between bases. Property tests hold these to Shapely's answers."""

import math

from etherflyer.playtest.engine.records import Game, Piece, Ship
from etherflyer.rules.boarding import in_reach
from etherflyer.rules.firing import in_range
from etherflyer.rules.measure import MARGIN, SHRINK
from etherflyer.rules.terrain import line_meets, run_meets, run_to_touch, through_cloud

# A base's corner and half its side, for an apothem of 1.
CORNER = 2 / math.sqrt(3)
HALF_SIDE = 1 / math.sqrt(3)
NEVER = math.inf


def breadth(ship: Ship, east: float, north: float) -> float:
    """How far a base reaches from its centre along a direction, for an apothem of 1."""
    total = 0.0
    for flat in range(3):
        total += abs(east * ship.north[flat] - north * ship.east[flat])
    return total * HALF_SIDE


def contact(
    ship: Ship, x: float, y: float, facing: int, run: float, other: Ship, shrink: float
) -> float:
    """How far along a run from (x, y) a base first meets another, or NEVER."""
    dx, dy = other.x - x, other.y - y
    east, north = ship.east[facing], ship.north[facing]
    # The bases meet while they overlap across every flat of both.
    first, last = 0.0, run
    for flat in range(6):
        own, far = (ship, other) if flat < 3 else (other, ship)
        flat_east, flat_north = own.east[flat], own.north[flat]
        width = own.apothem - shrink + (far.apothem - shrink) * breadth(far, flat_east, flat_north)
        apart = dx * flat_east + dy * flat_north
        closing = east * flat_east + north * flat_north
        if abs(closing) > 1e-12:
            middle, half = apart / closing, width / abs(closing)
            first, last = max(first, middle - half), min(last, middle + half)
        elif abs(apart) > width:
            return NEVER
    return first if first <= last else NEVER


def collides(ship: Ship, x: float, y: float, facing: int, run: float, other: Ship) -> bool:
    """Whether a run from (x, y) overlaps a base. The circles in and round the bases settle most."""
    dx, dy = other.x - x, other.y - y
    east, north = ship.east[facing], ship.north[facing]
    along = min(run, max(0.0, dx * east + dy * north))
    dx, dy = dx - along * east, dy - along * north
    nearest, flats = dx * dx + dy * dy, ship.apothem + other.apothem
    if nearest > (flats * CORNER) ** 2:
        return False
    return (
        nearest < (flats - MARGIN) ** 2 or contact(ship, x, y, facing, run, other, SHRINK) < NEVER
    )


def corner_gap(ship: Ship, dx: float, dy: float, other: Ship) -> float:
    """From a base to the nearest corner of another, whose centre is (dx, dy) away."""
    least = NEVER
    for corner in range(6):
        x = dx + other.north[corner] * other.apothem * CORNER
        y = dy - other.east[corner] * other.apothem * CORNER
        for flat in range(3):
            out = abs(x * ship.east[flat] + y * ship.north[flat]) - ship.apothem
            aside = abs(x * ship.north[flat] - y * ship.east[flat]) - ship.apothem * HALF_SIDE
            least = min(least, out * out + max(0.0, aside) * max(0.0, aside))
    return math.sqrt(least)


def gap(ship: Ship, x: float, y: float, other: Ship) -> float:
    """Between the nearest points of two bases that do not overlap, with the first at (x, y)."""
    dx, dy = other.x - x, other.y - y
    return min(corner_gap(ship, dx, dy, other), corner_gap(other, -dx, -dy, ship))


def apart(x: float, y: float, other: Ship) -> float:
    return math.sqrt((other.x - x) * (other.x - x) + (other.y - y) * (other.y - y))


def can_fire(game: Game, ship: Ship, x: float, y: float, other: Ship) -> bool:
    centres, flats = apart(x, y, other), ship.apothem + other.apothem
    if in_range(centres - flats, game.rules):
        return True
    return in_range(centres - flats * CORNER, game.rules) and in_range(
        gap(ship, x, y, other), game.rules
    )


def can_board(game: Game, ship: Ship, x: float, y: float, other: Ship) -> bool:
    least = apart(x, y, other) - (ship.apothem + other.apothem) * CORNER
    return in_reach(least, game.rules) and in_reach(gap(ship, x, y, other), game.rules)


def end_on(ship: Ship, x: float, y: float, facing: int, other: Ship) -> bool:
    """Whether a base is wholly inside the front or rear arc."""
    dx, dy = other.x - x, other.y - y
    end = 1.0 if dx * ship.east[facing] + dy * ship.north[facing] > 0 else -1.0
    for side in (-ship.arc_cosine, ship.arc_cosine):
        # Square to one of the arc's lines, and into the arc.
        east = ship.east[facing] * ship.arc_sine + ship.north[facing] * side
        north = ship.north[facing] * ship.arc_sine - ship.east[facing] * side
        inside = end * (dx * east + dy * north)
        if inside < 0 or inside - other.apothem * breadth(other, east, north) < -MARGIN:
            return False
    return True


def dice_at(game: Game, ship: Ship, x: float, y: float, facing: int, other: Ship) -> int:
    """For a shot from (x, y). There are none if a rock is in the way."""
    dice = ship.end_on_guns if end_on(ship, x, y, facing, other) else ship.present_guns
    clouded = False
    for number in range(game.piece_count):
        piece = game.pieces[number]
        if line_meets(other.x - x, other.y - y, piece.x - x, piece.y - y, piece.radius):
            if piece.is_rock:
                return 0
            clouded = True
    return through_cloud(dice) if clouded else dice


def rock_contact(ship: Ship, x: float, y: float, facing: int, run: float, rock: Piece) -> float:
    """How far along a run from (x, y) a base first meets a rock, or NEVER."""
    dx, dy, east, north = rock.x - x, rock.y - y, ship.east[facing], ship.north[facing]
    ahead, abeam = dx * east + dy * north, dx * north - dy * east
    if run_meets(ahead, abeam, rock.radius, ship.apothem, run):
        return run_to_touch(ahead, abeam, rock.radius, ship.apothem)
    return NEVER
