"""A Battle from checked entries: what is left out is filled in, and references are respelt."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from etherflyer.battle import model
from etherflyer.battle.model import (
    WORTH_KEYS,
    Balance,
    Battle,
    Objective,
    Order,
    Ship,
    Side,
    SideBalance,
    Turn,
)
from etherflyer.battle.names import Roster, with_labels
from etherflyer.files.battle import schema
from etherflyer.files.toml.keys import Entry
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.words.suggest import folded

# What each kind of objective is worth where the file gives none of the `WORTH_KEYS`.
USUAL_WORTH = {
    objective.kind: objective
    for objective in (
        *model.STANDARD_OBJECTIVES,
        Objective("leave", share=1),
        Objective("protect", share=0.5),
        Objective("hold", points=5),
    )
}

Respell = Callable[[str], str]


def assemble(file: schema.BattleFile) -> Battle:
    ships = with_labels([Ship(**vars(entry)) for entry in file.ship])
    roster, sides = Roster(ships), {folded(ship.side): ship.side for ship in ships}

    # A word that names nothing, or several things, is left for the cross-checks.
    def side(word: str) -> str:
        return sides.get(folded(word), word)

    def ship_id(word: str) -> str:
        return ships[found[0]].id if len(found := roster.matches(word)) == 1 else word

    saved = file.unfinished
    return Battle(
        ships=ships,
        title=file.title,
        turn_limit=file.turn_limit,
        table=model.Table(**vars(file.table)) if file.table else None,
        rules=house_rules(file.rules),
        side_notes=tuple(Side(**_keys(entry, name=side(entry.name))) for entry in file.side),
        objectives=tuple(_objective(entry, side, ship_id) for entry in file.objective),
        turns=tuple(Turn(_orders(entry, ship_id)) for entry in file.turn),
        kind=file.kind,
        situation=file.situation,
        command=file.command,
        dice_seed=file.dice_seed,
        balance=_balance(file.balance, side) if file.balance else None,
        unfinished=model.Unfinished(saved.turn, _orders(saved, ship_id), saved.moves, saved.steps)
        if saved
        else None,
        on_table=file.on_table,
        terrain=tuple(model.Terrain(**vars(entry)) for entry in file.terrain),
        log=tuple(_log_entry(entry, ship_id) for entry in file.log),
    )


def _log_entry(entry: schema.LogLine, ship_id: Respell) -> model.LogEntry:
    ships = None if entry.ships is None else tuple(map(ship_id, entry.ships))
    ship, target = (word and ship_id(word) for word in (entry.ship, entry.target))
    return model.LogEntry(**_keys(entry, ship=ship, target=target, ships=ships))


def house_rules(entry: schema.RulesEntry | None) -> HouseRules:
    if entry is None:
        return STANDARD_RULES
    changes = vars(entry.classes or schema.ClassesEntry()).values()
    classes = tuple(
        values._replace(**change.changes()) if change else values
        for values, change in zip(STANDARD_RULES.classes, changes, strict=True)
    )
    given = {key: value for key, value in vars(entry).items() if value is not None}
    return replace(HouseRules(**given), classes=classes)


def _keys(entry: Entry, **changes: object) -> dict[str, Any]:
    return vars(entry) | changes


def _objective(entry: schema.ObjectiveEntry, side: Respell, ship_id: Respell) -> Objective:
    priced = any(getattr(entry, key) is not None for key in WORTH_KEYS)
    worth = entry if priced else USUAL_WORTH[entry.kind]
    keys = _keys(
        entry,
        side=None if entry.side is None else side(entry.side),
        ships=None if entry.ships is None else tuple(map(ship_id, entry.ships)),
        **{key: getattr(worth, key) or 0 for key in WORTH_KEYS},
    )
    return Objective(**keys)


def _orders(entry: schema.TurnEntry, ship_id: Respell) -> tuple[Order, ...]:
    return tuple(Order(**_keys(each, ship=ship_id(each.ship))) for each in entry.order)


def _balance(entry: schema.BalanceEntry, side: Respell) -> Balance:
    sides = tuple(SideBalance(**_keys(each, name=side(each.name))) for each in entry.sides)
    return Balance(**_keys(entry, sides=sides, shortfalls=tuple(entry.shortfalls)))
