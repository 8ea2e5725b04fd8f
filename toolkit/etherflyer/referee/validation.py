"""The one validation of a battle, which every command and the API share."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.files.battle.oddities import idle_keys, misspelt_sides, must_open
from etherflyer.files.battle.reader import assembled
from etherflyer.files.reading import read_text
from etherflyer.files.toml.problems import Notice, Problem
from etherflyer.referee.game import aground, overlaps
from etherflyer.referee.orders import read_order
from etherflyer.referee.rolls import stray_results
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.measure import NO_EDGE, edge_crossed

# Each costs a search for the likely fix, and a long list helps nobody.
MOST_PLOTS = 50


def validated(
    text: str | Mapping[str, Any], source: str, rules: HouseRules | None = None
) -> Battle:
    """As `parse_battle`, for a caller whose ruling will tell of results that have no effect."""
    return assembled(text, source, _problems, rules)


def parse_battle(
    text: str | Mapping[str, Any], source: str = "battle", rules: HouseRules | None = None
) -> Battle:
    """The battle in TOML text, or in its tables, under other house rules if they are given.

    `source` is what messages call the file.
    """
    return assembled(text, source, partial(_problems, results=True), rules)


def read_battle(path: str | Path) -> Battle:
    return parse_battle(read_text(Path(path)), str(path))


def _problems(battle: Battle, results: bool = False) -> Iterator[Problem]:
    found = [*misspelt_sides(battle), *_set_up(battle), *_plots(battle, results)]
    yield from (*found, *idle_keys(battle))
    if battle.unfinished and all(isinstance(problem, Notice) for problem in found):
        from etherflyer.referee.live.game import LiveGame

        try:
            LiveGame.start(battle)
        except InputError as error:
            yield from (Problem(("unfinished",), problem) for problem in error.problems)


def _set_up(battle: Battle) -> Iterator[Problem]:
    try:
        placed = deployed(battle)
    except InputError as error:
        yield Problem(("table",), str(error))
        return
    for number, other in overlaps(placed):
        text = f"its base overlaps that of {battle.ships[other].id} at the start. Move one."
        yield Problem(("ship", number, "at"), text)
    for number, rock in aground(placed):
        ship = battle.ships[number]
        if ship.at:
            yield Problem(("ship", number, "at"), f"its base is set up inside {rock}. Move one.")
        else:
            text = f"the standard deployment sets {ship.id} up inside this rock."
            where = ("terrain", list(battle.pieces).index(rock), "at")
            yield Problem(where, f"{text} Move it, or give each ship an `at`.")
    for number, objective in enumerate(battle.objectives):
        for name, rock_there in battle.rocks.items() if objective.at else ():
            if (
                math.dist(objective.at or (), rock_there.at) + (objective.radius or 0)
                <= rock_there.radius
            ):
                yield Problem(
                    ("objective", number, "at"), f"this is wholly inside {name}. Move one."
                )
    if (table := placed.table) is None:
        return
    size = f"{table.width:g} x {table.depth:g} table"
    astray = {
        number: ship
        for number, ship in enumerate(battle.ships)
        if ship.at and edge_crossed(*ship.at, table.width, table.depth) != NO_EDGE
    }
    kind = Notice if astray and must_open(battle, astray.values()) else Problem
    for number in astray:
        yield kind(("ship", number, "at"), f"it starts off the {size}. Places are in cm.")
    for number, objective in enumerate(battle.objectives):
        if objective.at and edge_crossed(*objective.at, table.width, table.depth) != NO_EDGE:
            yield Notice(("objective", number, "at"), f"this is off the standard {size}.")
    for number, piece in enumerate(battle.terrain):
        (x, y), radius = piece.at, piece.radius
        if not (-radius < x < table.width + radius and -radius < y < table.depth + radius):
            yield Notice(("terrain", number, "at"), f"this is off the {size}. Places are in cm.")


def _plots(battle: Battle, results: bool) -> Iterator[Problem]:
    unreadable = 0
    for number, turn in enumerate(battle.turns):
        for place, order in enumerate(turn.orders):
            where = ("turn", number, "order", place)
            try:
                written = read_order(order, battle.roster)
            except InputError as error:
                yield Problem((*where, "plot"), str(error))
                if (unreadable := unreadable + 1) == MOST_PLOTS:
                    return
            else:
                for key, text in stray_results(written) if results else ():
                    yield Notice((*where, key), f"{text}.")
