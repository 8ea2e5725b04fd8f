"""A battle's orders, read: each plot parsed and each ship and target found."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from etherflyer.battle.model import Battle, Order
from etherflyer.battle.names import Roster
from etherflyer.errors import InputError
from etherflyer.referee.notation import Plot, parse_plot, with_names_quoted


class Written(NamedTuple):
    """What a player wrote for one vessel. None is what was left out."""

    speed: int | None = None
    plot: Plot | None = None
    target: int | None = None  # the number of the ship that its first action names
    hits: int | None = None
    captured: bool | None = None
    rolled: str | None = None


# One turn's orders by the number of their ship, in the order listed.
Orders = Mapping[int, Written]


def written_order(speed: int | None, plot: Plot | None, roster: Roster) -> Written:
    targets = [roster.find(action.target) for action in plot.actions] if plot else []
    return Written(speed, plot, targets[0] if targets else None)


def read_plot(text: str, roster: Roster) -> Plot:
    """A plot as it is typed or, if that makes no sense, with the names in it put in quotes."""
    with suppress(InputError):
        plot = parse_plot(text)
        if all(roster.matches(action.target) for action in plot.actions):
            return plot
    return parse_plot(with_names_quoted(text, roster.matches))


def read_order(order: Order, roster: Roster) -> Written:
    plot = None if order.plot is None else read_plot(order.plot, roster)
    return written_order(order.speed, plot, roster)._replace(
        hits=order.hits, captured=order.captured, rolled=order.rolled
    )


def read_orders(battle: Battle, upto: int | None = None) -> list[Orders]:
    """The orders of every turn, or of the first few."""
    if upto is not None and not 0 <= upto <= len(battle.turns):
        raise InputError(f"There is no turn {upto}: the battle has {len(battle.turns)}.")
    roster = battle.roster
    return [
        {roster.find(order.ship): read_order(order, roster) for order in turn.orders}
        for turn in battle.turns[:upto]
    ]
