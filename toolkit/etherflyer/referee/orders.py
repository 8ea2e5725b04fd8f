"""A battle's orders, read: each plot parsed and each ship and target found."""

from collections.abc import Mapping
from typing import NamedTuple

from etherflyer.battle.model import Battle, Order
from etherflyer.battle.names import Roster
from etherflyer.errors import InputError, refuse
from etherflyer.referee.notation import Plot, parse_plot


class Written(NamedTuple):
    """What a player wrote for one vessel. None is what was left out."""

    speed: int | None = None
    plot: Plot | None = None
    target: int | None = None  # the number of the ship that its first action names
    hits: int | None = None
    captured: bool | None = None


# One turn's orders by the number of their ship, in the order listed.
Orders = Mapping[int, Written]


def written_order(speed: int | None, plot: Plot | None, roster: Roster) -> Written:
    targets = [roster.find(action.target) for action in plot.actions] if plot else []
    return Written(speed, plot, targets[0] if targets else None)


def read_order(order: Order, roster: Roster) -> Written:
    plot = None if order.plot is None else parse_plot(order.plot)
    return written_order(order.speed, plot, roster)._replace(
        hits=order.hits, captured=order.captured
    )


def read_orders(battle: Battle, upto: int | None = None) -> list[Orders]:
    """The orders of every turn or the first few, or one error that lists the unreadable ones."""
    if upto is not None and not 0 <= upto <= len(battle.turns):
        raise InputError(f"There is no turn {upto}: the battle has {len(battle.turns)}.")
    turns: list[Orders] = []
    problems = []
    for number, turn in enumerate(battle.turns[:upto], 1):
        orders: dict[int, Written] = {}
        for order in turn.orders:
            try:
                ship = battle.roster.find(order.ship)
                if ship in orders:
                    raise InputError("It already has an order in this turn.")
                orders[ship] = read_order(order, battle.roster)
            except InputError as error:
                problems.append(f"turn {number}, order for {order.ship}: {error}")
                # Each costs a search for the likely fix, and a long list helps nobody.
                if len(problems) == 50:
                    raise InputError(*problems, "There may be more mistakes.") from None
        turns.append(orders)
    refuse(problems)
    return turns
