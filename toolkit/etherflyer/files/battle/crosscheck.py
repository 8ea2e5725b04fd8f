"""Mistakes that show only when one part of a battle is held against another."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from etherflyer.battle.model import Battle, Objective, Order
from etherflyer.battle.score import counted
from etherflyer.errors import InputError
from etherflyer.files.battle.log import log_problems
from etherflyer.files.battle.rule_values import conflicts
from etherflyer.files.toml.positions import Where
from etherflyer.files.toml.problems import Problem
from etherflyer.rules import limits
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.measure import NO_EDGE, edge_crossed
from etherflyer.words.quoting import quoted

# The keys that only one kind of objective has, and must have, each with an example.
OWN_KEYS = {
    "edge": ("leave", 'edge = "north"'),
    "at": ("hold", "at = [90, 60]"),
    "radius": ("hold", "radius = 15"),
}
UNUSED_KEYS = {
    "damage": ("per_box",),
    "capture": ("per_hit", "per_box"),
    "rout": ("per_hit",),
    "leave": ("per_hit",),
    "protect": ("per_hit", "wins_at"),
    "hold": ("ships", "share", "per_hit", "per_box"),
}


def cross_check(battle: Battle) -> Iterator[Problem]:
    if len(battle.sides) > limits.SIDES:
        yield Problem((), f"{len(battle.sides):,} sides is above the limit of {limits.SIDES}.")
        return
    if len(battle.terrain) > limits.TERRAIN:
        text = f"{len(battle.terrain):,} pieces of terrain is above the limit of {limits.TERRAIN}."
        yield Problem(("terrain", limits.TERRAIN), text)
    yield from rule_conflicts(battle.rules)
    yield from _ships(battle)
    yield from _side_tables(battle, ("side",), [side.name for side in battle.side_notes])
    for number, objective in enumerate(battle.objectives):
        where = ("objective", number)
        slips = [*objective_keys(objective, where), *_objective_names(battle, objective, where)]
        yield from slips or _objective_reach(battle, objective, where)
    yield from _balance(battle)
    yield from log_problems(battle)
    for number, turn in enumerate(battle.turns):
        yield from _orders(battle, turn.orders, ("turn", number))
    if saved := battle.unfinished:
        yield from _orders(battle, saved.orders, ("unfinished",))
        if saved.turn != len(battle.turns) + 1:
            text = f"the next turn is {len(battle.turns) + 1}. Remove [unfinished] and its orders."
            yield Problem(("unfinished", "turn"), text)


def rule_conflicts(rules: HouseRules) -> Iterator[Problem]:
    return (Problem(("rules", key), text) for key, text in conflicts(rules))


def _ships(battle: Battle) -> Iterator[Problem]:
    placed = sum(ship.at is not None for ship in battle.ships)
    first_with: dict[str, int] = {}
    for number, (ship, vessel) in enumerate(zip(battle.ships, battle.vessels, strict=True)):
        first = first_with.setdefault(ship.id.casefold(), number)
        if first != number:
            text = f"{quoted(ship.id)} is repeated: ship {first + 1} has it. Give each its own id."
            yield Problem(("ship", number, "id"), text)
        if ship.damage > vessel.hull:
            text = f"{ship.damage} is more than its hull. A hulk has damage = {vessel.hull}."
            yield Problem(("ship", number, "damage"), text)
        for key in ("speed", "max_speed", "turn", "arrives") if ship.fort else ():
            if getattr(ship, key):
                yield Problem(("ship", number, key), "a fort never moves. Remove this.")
        if placed and ship.at is None:
            text = "this is missing. Place every ship, or place none for the standard deployment."
            yield Problem(("ship", number, "at"), text)


def _unknown(where: Where, find: Callable[[str], object], word: str) -> Iterator[Problem]:
    try:
        find(word)
    except InputError as error:
        yield Problem(where, str(error))


def _side_tables(battle: Battle, where: Where, names: list[str]) -> Iterator[Problem]:
    seen = set()
    for number, name in enumerate(names):
        yield from _unknown((*where, number, "name"), battle.find_side, name)
        if name in seen and name in battle.side_numbers:
            yield Problem((*where, number, "name"), f"{quoted(name)} is repeated. Join the two.")
        seen.add(name)


def _balance(battle: Battle) -> Iterator[Problem]:
    if battle.balance and sorted(side.name for side in battle.balance.sides) != sorted(
        battle.side_numbers
    ):
        yield Problem(
            ("balance", "side"),
            "these are not the sides that the ships are on. Rename them to match, or remove "
            "[balance] and each [[balance.side]].",
        )


def objective_keys(objective: Any, where: Where) -> Iterator[Problem]:
    """Keys that a battle's objective, or a recipe's, lacks or should not have."""
    kind = objective.kind
    for key, (owner, example) in OWN_KEYS.items():
        if kind == owner and getattr(objective, key) is None:
            yield Problem((*where, key), f"this is missing. `{kind}` needs it, as in {example}.")
        elif kind != owner and getattr(objective, key) is not None:
            yield Problem((*where, key), f"only a `{owner}` objective has this. Remove it.")
    for key in UNUSED_KEYS[kind]:
        if getattr(objective, key):
            yield Problem((*where, key), f"a `{kind}` objective has no use for this. Remove it.")


def _objective_names(battle: Battle, objective: Objective, where: Where) -> Iterator[Problem]:
    if objective.side is not None:
        yield from _unknown((*where, "side"), battle.find_side, objective.side)
    if objective.ships == ():
        yield Problem((*where, "ships"), "the list is empty. Remove it to count the usual ships.")
    ids = {ship.id for ship in battle.ships}
    # One unknown id is enough to show that a very long list is wrong.
    unknown = [label for label in dict.fromkeys(objective.ships or ()) if label not in ids]
    for label in unknown[:10]:
        yield from _unknown((*where, "ships"), battle.roster.find, label)


def _objective_reach(battle: Battle, objective: Objective, where: Where) -> Iterator[Problem]:
    """Objectives that could never be met."""
    table = battle.table
    if objective.kind == "leave" and table is None and battle.ships[0].at is not None:
        yield Problem((*where, "edge"), "there are no edges. Add a [table] with width and depth.")
    if objective.at and table and edge_crossed(*objective.at, table.width, table.depth) != NO_EDGE:
        yield Problem((*where, "at"), f"this is off the {table.width:g} x {table.depth:g} table.")
    named = set(objective.ships or ())
    if objective.side is not None:
        for ship in battle.fleet(objective.side):
            if ship.id in named and not counted(objective, objective.side, ship):
                text = f"{quoted(ship.id)} is this side's own. `side` is the one that scores."
                yield Problem((*where, "ships"), text)
    if objective.wins_at and objective.kind != "hold":
        most = len(named or battle.ships)
        if objective.wins_at > most:
            text = f"{objective.wins_at} can never be reached with {most} to count. Lower it."
            yield Problem((*where, "wins_at"), text)


def _orders(battle: Battle, orders: Sequence[Order], turn: Where) -> Iterator[Problem]:
    ids, ordered = {ship.id for ship in battle.ships}, set()
    for number, order in enumerate(orders):
        where = (*turn, "order", number, "ship")
        if order.ship not in ids:
            yield from _unknown(where, battle.roster.find, order.ship)
        elif order.ship in ordered:
            text = "it already has an order this turn. Is a [[turn]] line missing above?"
            yield Problem(where, f"{quoted(order.ship)} is repeated: {text}")
        ordered.add(order.ship)
