"""Who plays for which side, and which vessels each commands."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.ownership import is_person
from etherflyer.rules.vessels import CLASS_NUMBERS, HouseRules


def can_command(ship: Ship, rules: HouseRules) -> bool:
    """Whether a vessel is enough, by itself, to give a player a game."""
    vessel = ship.vessel(rules)
    under_way = vessel.max_speed > 0 and ship.damage < vessel.hull
    return under_way and vessel.class_number != CLASS_NUMBERS[-1]


def owners_of(ships: Sequence[Ship]) -> list[str]:
    owners = dict.fromkeys(ship.player for ship in ships)
    return [owner for owner in owners if owner and is_person(owner)]


def seat_owners(
    box: Sequence[Ship], seats: dict[str, int], rules: HouseRules
) -> dict[str, tuple[str, ...]]:
    """Each side's players from among the owners, as far as its seats go.

    An owner plays for the side of most of their models. Those whose models have no side then join,
    the largest collection first, whichever side has the fewest points.
    """
    holdings: defaultdict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    owners = set(owners_of(box))
    for ship in box:
        if ship.player and ship.player in owners and ship.side in ("", *seats):
            holdings[ship.player][ship.side] += ship.cost(rules)
    seated: dict[str, tuple[str, ...]] = dict.fromkeys(seats, ())
    points = dict.fromkeys(seats, 0.0)
    for owner, held in sorted(
        holdings.items(), key=lambda pair: (not any(pair[1]), -sum(pair[1].values()))
    ):
        own = sorted(filter(None, held), key=lambda side: -held[side])
        for side in own or sorted(seats, key=lambda side: points[side]):
            if len(seated[side]) < seats[side]:
                seated[side] += (owner,)
                points[side] += sum(held.values())
                break
    return seated


def reseated(seats: dict[str, tuple[str, ...]], battle: Battle) -> dict[str, list[str]]:
    """Owners change places wherever that puts more of the models drawn in their own hands."""
    own: defaultdict[tuple[str | None, str], float] = defaultdict(float)
    for ship in battle.ships:
        own[ship.player, ship.side] += ship.cost(battle.rules)
    sides = {owner: side for side, owners in seats.items() for owner in owners}

    def gain(pair: tuple[str, str]) -> float:
        ways = (pair, pair[::-1])
        return sum(own[one, sides[other]] - own[one, sides[one]] for one, other in ways)

    while (pair := max(combinations(sides, 2), key=gain, default=None)) and gain(pair) > 1e-6:
        sides[pair[0]], sides[pair[1]] = sides[pair[1]], sides[pair[0]]
    return {side: [owner for owner in sides if sides[owner] == side] for side in seats}


def dealt(ships: Sequence[Ship], players: Sequence[str], rules: HouseRules) -> dict[str, str]:
    """Who commands each vessel, by its id: its owner if possible, and else as evenly as may be.

    Owners lend only to players who have no command of their own.
    """
    # Real commands go first, so that each player has one before anyone is given a boat.
    queue = sorted(
        ships, key=lambda ship: (not can_command(ship, rules), ship.civilian, -ship.cost(rules))
    )
    held, hands = dict.fromkeys(players, 0.0), dict[str, str]()

    def give(ship: Ship, takers: Sequence[str]) -> None:
        hands[ship.id] = min(takers, key=lambda player: held[player])
        held[hands[ship.id]] += ship.cost(rules)

    for ship in queue:
        if ship.player and held.get(ship.player) == 0 and can_command(ship, rules):
            give(ship, [ship.player])
    guests = [player for player in players if not held[player]]
    for ship in (ship for ship in queue if ship.id not in hands):
        if ship.player and ship.player in held:
            give(ship, [ship.player, *guests * can_command(ship, rules)])
        else:
            give(ship, players)
    return hands
