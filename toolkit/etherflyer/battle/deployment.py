"""The standard deployment, for a battle whose ships have no places."""

import math
from collections.abc import Iterator
from dataclasses import replace

from etherflyer.battle.fingerprint import current_balance, fingerprint
from etherflyer.battle.model import Battle, Table
from etherflyer.errors import InputError
from etherflyer.rules.measure import direction

STANDARD_TABLE = Table(180, 120)
# The front ranks start out of range, but near enough to fire by the third turn from rest.
FROM_CENTRE = 22
CLEAR_BETWEEN = 5
FROM_EDGE = 5


def deployed(battle: Battle) -> Battle:
    """The battle with every ship placed: as it is, if they already are.

    Sides stand evenly round the centre, the first to the south, in line abreast facing inwards.
    With no table, the standard one is used, enlarged as far as the fleets need.
    """
    if all(ship.at is not None for ship in battle.ships):
        return battle
    table = battle.table or STANDARD_TABLE
    while (placed := _deploy_on(battle, table)) is None:
        if battle.table:
            raise InputError(
                f"The standard deployment cannot fit {len(battle.ships)} ships on a table of "
                f"{table.width:g} x {table.depth:g} cm. Give a larger table, or each ship an `at`."
            )
        table = Table(table.width + 90, table.depth + 60)
    if balance := current_balance(battle):
        # A playtest of fleets with no places was of this very deployment.
        return replace(placed, balance=replace(balance, of=fingerprint(placed)))
    return placed


def _deploy_on(battle: Battle, table: Table) -> Battle | None:
    fleets = [battle.fleet(side.name) for side in battle.sides]
    headings = [360 * number / len(fleets) for number in range(len(fleets))]
    base = max(ship.base_cm(battle.rules) for ship in battle.ships)
    for pitch, front in _spacings(table, len(fleets), base):
        ranks = _ranks(table, headings, pitch, front, max(map(len, fleets)))
        if ranks is None:
            continue
        places = {
            ship.id: (_place(table, heading, back, across), heading)
            for fleet, heading in zip(fleets, headings, strict=True)
            for ship, (back, across) in zip(fleet, _files(ranks, len(fleet), pitch), strict=True)
        }
        ships = tuple(
            replace(ship, at=places[ship.id][0], heading=places[ship.id][1])
            for ship in battle.ships
        )
        return replace(battle, ships=ships, table=table)
    return None


def _spacings(table: Table, sides: int, base: float) -> Iterator[tuple[float, float]]:
    """Distances between neighbours and from the centre: the usual, then ever closer."""
    # With more sides they stand further out, so that neighbours' flanks are as far apart.
    angle = math.pi / max(2, sides)
    front: float = round((FROM_CENTRE + (base + CLEAR_BETWEEN) * math.cos(angle)) / math.sin(angle))
    front = min(front, math.floor(min(table.width, table.depth) / 2 - FROM_EDGE))
    # Bases at any headings clear each other at this, which is a little over corner to corner.
    close = base * 1.2 + 1
    while front >= close:
        yield max(close, base + CLEAR_BETWEEN), front
        yield close, front
        front -= close


def _ranks(
    table: Table, headings: list[float], pitch: float, front: float, ships: int
) -> list[tuple[float, int]] | None:
    """How far back each rank stands and how many it holds, alike for every side."""
    ranks = []
    back = front
    while ships > 0:
        room = min(_room_abreast(table, heading, back) for heading in headings) - FROM_EDGE
        if room < 0:
            return None
        abreast = max(1, int(2 * room / pitch))
        if len(headings) > 2:
            # Each side keeps to its own wedge, with half a pitch to spare.
            angle = math.pi / len(headings)
            wedge = back * math.tan(angle) - pitch / 2 / math.cos(angle)
            abreast = min(abreast, max(0, 1 + math.floor(2 * wedge / pitch)))
        ranks.append((back, abreast))
        ships -= abreast
        back += pitch
    return ranks


def _room_abreast(table: Table, heading: float, back: float) -> float:
    """From the middle of a rank, along it, to the nearer edge. Negative if it is off the table."""
    east, north = (round(abs(part), 9) for part in direction(heading))
    spare_x, spare_y = table.width / 2 - back * east, table.depth / 2 - back * north
    if min(spare_x, spare_y) <= 0:
        return -1
    return min(spare_x / north if north else math.inf, spare_y / east if east else math.inf)


def _files(
    ranks: list[tuple[float, int]], ships: int, pitch: float
) -> Iterator[tuple[float, float]]:
    """Each ship's distance back and to starboard, every rank centred."""
    for back, abreast in ranks:
        count = min(abreast, ships)
        ships -= count
        for file in range(count):
            yield back, (file - (count - 1) / 2) * pitch


def _place(table: Table, heading: float, back: float, across: float) -> tuple[float, float]:
    east, north = direction(heading)
    return (
        round(table.width / 2 - back * east + across * north, 2),
        round(table.depth / 2 - back * north - across * east, 2),
    )
