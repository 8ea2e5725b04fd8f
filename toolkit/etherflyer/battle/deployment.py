"""The standard deployment, for a battle whose ships have no places."""

import math
from dataclasses import replace

from etherflyer.battle.model import Battle, Table
from etherflyer.errors import InputError
from etherflyer.rules.damage import present_values
from etherflyer.rules.measure import direction

STANDARD_TABLE = Table(180, 120)
# The front ranks start out of range, and within it by the second turn.
FROM_CENTRE = 30
CLEAR_BETWEEN = 5
FROM_EDGE = 5


def deployed(battle: Battle) -> Battle:
    """The battle with every ship placed: as it is, if they already are.

    Sides stand evenly round the centre, the first to the south, in line abreast facing inwards.
    A ship with no speed starts at half its maximum. With no table, the standard one is used,
    enlarged as far as the fleets need.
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
    return placed


def _deploy_on(battle: Battle, table: Table) -> Battle | None:
    sides = len(battle.sides)
    base = max(ship.base_cm(battle.rules) for ship in battle.ships)
    room = min(table.width, table.depth) / 2 - FROM_EDGE
    # Close the ranks up before giving up.
    for pitch in (base + CLEAR_BETWEEN, base * 1.2 + 1):
        front = min(FROM_CENTRE * max(1, sides / 3), room)
        spread = table.width / 2 - FROM_EDGE if sides <= 2 else front * math.tan(math.pi / sides)
        abreast = max(1, int(2 * spread / pitch))
        places = {}
        for number, side in enumerate(battle.sides):
            heading = 360 * number / sides
            fleet = battle.fleet(side.name)
            for start in range(0, len(fleet), abreast):
                rank = fleet[start : start + abreast]
                back = front + pitch * (start // abreast)
                for file, ship in enumerate(rank):
                    across = (file - (len(rank) - 1) / 2) * pitch
                    places[ship.id] = (_place(table, heading, back, across), heading)
        on_table = all(0 < x < table.width and 0 < y < table.depth for (x, y), _ in places.values())
        if on_table and front >= pitch:
            ships = tuple(
                replace(
                    ship,
                    at=places[ship.id][0],
                    heading=places[ship.id][1],
                    speed=ship.speed
                    or present_values(vessel, ship.damage, battle.rules).max_speed // 2,
                )
                for ship, vessel in zip(battle.ships, battle.vessels, strict=True)
            )
            return replace(battle, ships=ships, table=table)
    return None


def _place(table: Table, heading: float, back: float, across: float) -> tuple[float, float]:
    east, north = direction(heading)
    return (
        round(table.width / 2 - back * east + across * north, 2),
        round(table.depth / 2 - back * north - across * east, 2),
    )
