"""Rocks and clouds, which are discs. This is our own expansion, and is not in the article.

A base is measured against a disc from its own centre: so far `ahead` on its heading, and so far
`abeam` to either side.
"""

import math

from etherflyer.rules.measure import MARGIN

SIN_60 = math.sqrt(3) / 2


def line_meets(
    east: float, north: float, disc_east: float, disc_north: float, radius: float
) -> bool:
    """Whether a line of fire does more than graze a disc. Both are given from the firer."""
    off_east, off_north = disc_east - east / 2, disc_north - north / 2
    if (abs(off_east) > abs(east) / 2 + radius) | (abs(off_north) > abs(north) / 2 + radius):
        return False  # most discs are outside a box round the line, which is quick to see
    along = (disc_east * east + disc_north * north) / (east * east + north * north + 1e-18)
    along = min(1.0, max(0.0, along))
    off_east, off_north = disc_east - along * east, disc_north - along * north
    return off_east * off_east + off_north * off_north < (radius - MARGIN) * (radius - MARGIN)


def through_cloud(dice: int) -> int:
    """However many clouds there are, and after any loss for the arc."""
    return dice // 2


def run_meets(ahead: float, abeam: float, radius: float, apothem: float, run: float) -> bool:
    """Whether a base does more than graze a disc at any point of a straight run, which may be 0."""
    ahead, abeam = abs(ahead - min(run, max(0.0, ahead))), abs(abeam)
    half_side = apothem / (2 * SIN_60)
    # How far the disc's centre is outside the bow's flat and the next, and past the end of each.
    bow, past_bow = ahead - apothem, max(0.0, abeam - half_side)
    slant = ahead / 2 + abeam * SIN_60 - apothem
    past_slant = max(0.0, abs(ahead * SIN_60 - abeam / 2) - half_side)
    squared = min(bow * bow + past_bow * past_bow, slant * slant + past_slant * past_slant)
    return max(bow, slant) < 0 or squared < (radius - MARGIN) * (radius - MARGIN)


def run_to_touch(ahead: float, abeam: float, radius: float, apothem: float) -> float:
    """How far a base goes, on a run that meets a disc, before the two touch."""
    abeam, half_side = abs(abeam), apothem / (2 * SIN_60)
    if abeam <= half_side + radius * SIN_60:
        past = max(0.0, abeam - half_side)
        apart = apothem + math.sqrt(radius * radius - past * past)
    elif abeam <= 2 * half_side + radius * SIN_60:
        apart = 2 * (apothem + radius - abeam * SIN_60)
    else:
        past = abeam - 2 * half_side
        apart = math.sqrt(max(0.0, radius * radius - past * past))
    return max(0.0, ahead - apart)
