"""A battle's orders, read: each plot parsed and each ship and target found."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from etherflyer.battle.model import Battle, Order
from etherflyer.errors import InputError
from etherflyer.referee.notation import Plot, parse_plot
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import suggest


class Written(NamedTuple):
    """What a player wrote for one vessel. None is what was left out."""

    speed: int | None = None
    plot: Plot | None = None
    target: int | None = None  # the number of the ship that its first action names
    hits: int | None = None
    captured: bool | None = None


# One turn's orders by the number of their ship, in the order listed.
Orders = Mapping[int, Written]


def _folded(word: str) -> str:
    return unicodedata.normalize("NFC", word).casefold()


class Roster:
    """Finds a ship by its id or else its name, in any letter case."""

    def __init__(self, battle: Battle) -> None:
        self._ships = battle.ships
        self._exact = {ship.id: [number] for number, ship in enumerate(battle.ships)}
        self._ids, self._names = defaultdict(list), defaultdict(list)
        for number, ship in enumerate(battle.ships):
            self._ids[_folded(ship.id)].append(number)
            self._names[_folded(ship.name)].append(number)

    def find(self, word: str) -> int:
        found = (
            self._exact.get(word) or self._ids.get(_folded(word)) or self._names.get(_folded(word))
        )
        if not found:
            near = suggest(word, [*self._exact, *(ship.name for ship in self._ships)])
            hint = f" Did you mean {quoted(near)}?" if near else ""
            raise InputError(f"No vessel has the id or name {quoted(word)}.{hint}")
        if len(found) > 1:
            ids = " or ".join(self._ships[number].id for number in found[:6])
            raise InputError(f"{quoted(word)} could be {ids}. Use the id.")
        return found[0]


def read_order(order: Order, roster: Roster) -> Written:
    plot = None if order.plot is None else parse_plot(order.plot)
    targets = [roster.find(action.target) for action in plot.actions] if plot else []
    return Written(order.speed, plot, targets[0] if targets else None, order.hits, order.captured)


def read_orders(battle: Battle, upto: int | None = None) -> list[Orders]:
    """The orders of every turn or the first few, or one error that lists the unreadable ones."""
    if upto is not None and not 0 <= upto <= len(battle.turns):
        raise InputError(f"There is no turn {upto}: the battle has {len(battle.turns)}.")
    roster = Roster(battle)
    turns: list[Orders] = []
    problems = []
    for number, turn in enumerate(battle.turns[:upto], 1):
        orders: dict[int, Written] = {}
        for order in turn.orders:
            try:
                ship = roster.find(order.ship)
                if ship in orders:
                    raise InputError("It already has an order in this turn.")
                orders[ship] = read_order(order, roster)
            except InputError as error:
                problems.append(f"turn {number}, order for {order.ship}: {error}")
                # Each costs a search for the likely fix, and a long list helps nobody.
                if len(problems) == 50:
                    raise InputError(*problems, "There may be more mistakes.") from None
        turns.append(orders)
    if problems:
        raise InputError(*problems)
    return turns
