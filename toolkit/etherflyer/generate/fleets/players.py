"""Which vessels each of a side's players commands."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.ownership import is_person
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.vessels import CLASS_NUMBERS

# A command is worth having if it has a warship, and this much of an equal share of the side.
LEAST_SHARE = 0.5


def can_command(ship: Ship, rules: HouseRules) -> bool:
    """Whether a vessel is enough, by itself, to give a player a game."""
    vessel = ship.vessel(rules)
    under_way = vessel.max_speed > 0 and ship.damage < vessel.hull
    return under_way and vessel.class_number != CLASS_NUMBERS[-1]


def is_warship(ship: Ship, rules: HouseRules) -> bool:
    return can_command(ship, rules) and not ship.civilian and ship.vessel(rules).guns > 0


def owners_of(ships: Sequence[Ship]) -> list[str]:
    owners = dict.fromkeys(ship.player for ship in ships)
    return [owner for owner in owners if owner and is_person(owner)]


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


class Commands:
    """A side's vessels, dealt: each to its owner if that can be, and else as evenly as may be.

    Owners lend only to guests, and to owners whose own models make no command worth having.
    """

    def __init__(
        self, ships: Sequence[Ship], names: Sequence[str], players: int, rules: HouseRules
    ) -> None:
        self._seats = range(max(players, len(names)))
        seat_of: dict[str | None, int] = {name: seat for seat, name in enumerate(names)}
        self._owners = [seat_of.get(ship.player) for ship in ships]
        self._costs = [ship.cost(rules) for ship in ships]
        # 2 for a warship, 1 for another vessel that can be a command, and 0 for the rest.
        self._ranks = [can_command(ship, rules) + is_warship(ship, rules) for ship in ships]
        self._least = LEAST_SHARE * sum(self._costs) / len(self._seats)
        self.hands: list[list[int]] = [[] for _ in self._seats]  # each player's vessels, by number
        self._deal()
        while self._lend():
            pass

    def poor(self) -> list[int]:
        """The players whose commands are not worth having."""
        return [seat for seat in self._seats if self._worth(self.hands[seat]) < (2, self._least)]

    def owners_borrow(self) -> bool:
        """Whether any owner with a model on this side has another player's as well."""
        owners = ({self._owners[ship] for ship in hand} - {None} for hand in self.hands)
        return any(seat in self._owners and some - {seat} for seat, some in enumerate(owners))

    def _points(self, hand: Sequence[int]) -> float:
        return sum(self._costs[ship] for ship in hand)

    def _worth(self, hand: Sequence[int]) -> tuple[int, float]:
        return max((self._ranks[ship] for ship in hand), default=0), self._points(hand)

    def _deal(self) -> None:
        # Real commands go first, so that each player has one before anyone is given a boat.
        ships = range(len(self._costs))
        queue, rest = sorted(ships, key=lambda n: (-self._ranks[n], -self._costs[n])), []
        for ship in queue:
            if (owner := self._owners[ship]) is not None and not self.hands[owner]:
                self.hands[owner].append(ship)
            else:
                rest.append(ship)
        held = list(map(self._points, self.hands))
        guests = [seat for seat in self._seats if not self._worth(self.hands[seat])[0]]
        for ship in rest:
            owner = self._owners[ship]
            takers = self._seats if owner is None else [owner, *guests * bool(self._ranks[ship])]
            seat = min(takers, key=held.__getitem__)
            self.hands[seat].append(ship)
            held[seat] += self._costs[ship]

    def _lend(self) -> bool:
        """Give the poorest command a vessel whose loss leaves its holder better off than that."""
        if not (poor := self.poor()):
            return False
        needy = min((self.hands[seat] for seat in poor), key=self._worth)
        now, offers = self._worth(needy), []
        for hand in (hand for hand in self.hands if hand is not needy):
            sorts = {(self._ranks[n], self._costs[n], self._owners[n]): n for n in hand}
            for ship in sorts.values():
                left = self._worth([each for each in hand if each != ship])
                if (worst := min(left, self._worth([*needy, ship]))) > now:
                    enough = min(worst, (2, self._least))
                    offers.append((enough, self._owners[ship] is None, -self._costs[ship], ship))
        if not offers:
            return False
        ship = max(offers)[-1]
        next(hand for hand in self.hands if ship in hand).remove(ship)
        needy.append(ship)
        return True
