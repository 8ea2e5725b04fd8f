"""How lengths, headings and the table's edges are judged. Lengths are in cm."""

import math

TOLERANCE = 0.001
# Keeps a difference of exactly the tolerance from being decided by floating-point noise.
MARGIN = TOLERANCE + 1e-9
# Two bases overlap (rule 11) if they still meet with each side of both moved in by this much.
SHRINK = MARGIN / 2

NO_EDGE, NORTH, EAST, SOUTH, WEST = -1, 0, 1, 2, 3
EDGES = ("north", "east", "south", "west")


def at_most(length: float, limit: float) -> bool:
    return length <= limit + MARGIN


def direction(heading: float) -> tuple[float, float]:
    """One cm along a heading, as (east, north)."""
    angle = math.radians(heading)
    return math.sin(angle), math.cos(angle)


def corner_radius(across_flats: float) -> float:
    """From the centre of a base to a corner."""
    return across_flats / math.sqrt(3)


def edge_crossed(x: float, y: float, width: float, depth: float) -> int:
    """The edge that a centre is furthest beyond, or NO_EDGE on the table (rule 13)."""
    beyond = max(y - depth, x - width, -y, -x)
    if beyond <= MARGIN:
        return NO_EDGE
    if beyond == y - depth:
        return NORTH
    if beyond == x - width:
        return EAST
    return SOUTH if beyond == -y else WEST


def fraction_of(number: int, fraction: float) -> int:
    """Rounded down, except that 0.33 and 0.67 stand for thirds."""
    thirds = round(3 * fraction)
    if abs(3 * fraction - thirds) < 0.021:
        return number * thirds // 3
    return int(number * fraction + 1e-9)
