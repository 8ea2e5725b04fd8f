"""A Battle from checked entries: what is left out is filled in, and references are respelt."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from etherflyer.battle.model import (
    STANDARD_OBJECTIVES,
    Balance,
    Battle,
    Objective,
    Order,
    Ship,
    Side,
    SideBalance,
    Table,
    Turn,
)
from etherflyer.files.battle import schema
from etherflyer.files.values import folded
from etherflyer.rules.vessels import STANDARD_RULES, HouseRules

UNNAMED_SIDE = "Unnamed"

# What each kind of objective is worth where the file gives neither `share` nor `points`.
USUAL_WORTH = {
    objective.kind: objective
    for objective in (
        *STANDARD_OBJECTIVES,
        Objective("leave", share=1),
        Objective("protect", share=0.5),
        Objective("hold", points=5),
    )
}

Respell = Callable[[str], str]


def assemble(file: schema.BattleFile) -> Battle:
    ships = with_labels([Ship(**vars(entry)) for entry in file.ship])
    side = _respeller((ship.side, ship.side) for ship in ships)
    names = Counter(folded(ship.name) for ship in ships)
    ship_id = _respeller(
        [(ship.name, ship.id) for ship in ships if names[folded(ship.name)] == 1]
        + [(ship.id, ship.id) for ship in ships]
    )
    return Battle(
        ships=ships,
        title=file.title,
        turn_limit=file.turn_limit,
        table=Table(**vars(file.table)) if file.table else None,
        rules=house_rules(file.rules),
        side_notes=tuple(Side(**_keys(entry, name=side(entry.name))) for entry in file.side),
        objectives=tuple(_objective(entry, side, ship_id) for entry in file.objective),
        turns=tuple(_turn(entry, ship_id) for entry in file.turn),
        kind=file.kind,
        situation=file.situation,
        command=file.command,
        dice_seed=file.dice_seed,
        balance=_balance(file.balance, side) if file.balance else None,
    )


def house_rules(entry: schema.RulesEntry | None) -> HouseRules:
    if entry is None:
        return STANDARD_RULES
    changes = vars(entry.classes or schema.ClassesEntry()).values()
    classes = tuple(
        values._replace(**change.model_dump(exclude_none=True)) if change else values
        for values, change in zip(STANDARD_RULES.classes, changes, strict=True)
    )
    given = entry.model_dump(exclude_none=True, exclude={"classes"})
    return replace(STANDARD_RULES, classes=classes, **given)


def with_labels(ships: Sequence[Ship]) -> tuple[Ship, ...]:
    """The ships, each with a side, a name and an id such as B2: the second side's second ship."""
    taken = {ship.id.casefold() for ship in ships}
    sides: dict[str, tuple[str, str]] = {}
    counts: Counter[str] = Counter()
    labelled = []
    for place, ship in enumerate(ships, 1):
        side = ship.side or UNNAMED_SIDE
        side, letters = sides.setdefault(folded(side), (side, _letters(len(sides))))
        counts[side] += 1
        label, number = ship.id, counts[side]
        if not label:
            while (label := f"{letters}{number}").casefold() in taken:
                number += 1
            taken.add(label.casefold())
        labelled.append(replace(ship, id=label, name=ship.name or usual_name(place), side=side))
    return tuple(labelled)


def usual_name(place: int) -> str:
    return f"Vessel {place}"


def _letters(number: int) -> str:
    """A to Z, then AA, AB and so on."""
    more, last = divmod(number, len(ascii_uppercase))
    return (_letters(more - 1) if more else "") + ascii_uppercase[last]


def _respeller(meanings: Iterable[tuple[str, str]]) -> Respell:
    """Gives what a word means, in any letter case. An unknown word is left for the cross-checks."""
    exact = dict(meanings)
    known = {folded(word): meaning for word, meaning in exact.items()}
    return lambda word: exact.get(word) or known.get(folded(word), word)


def _keys(entry: schema.Entry, **changes: object) -> dict[str, Any]:
    return vars(entry) | changes


def _objective(entry: schema.ObjectiveEntry, side: Respell, ship_id: Respell) -> Objective:
    worth = USUAL_WORTH[entry.kind] if entry.share is None and entry.points is None else entry
    keys = _keys(
        entry,
        side=None if entry.side is None else side(entry.side),
        ships=None if entry.ships is None else tuple(map(ship_id, entry.ships)),
        share=worth.share or 0,
        points=worth.points or 0,
    )
    return Objective(**keys)


def _turn(entry: schema.TurnEntry, ship_id: Respell) -> Turn:
    return Turn(tuple(Order(**_keys(each, ship=ship_id(each.ship))) for each in entry.order))


def _balance(entry: schema.BalanceEntry, side: Respell) -> Balance:
    sides = tuple(SideBalance(**_keys(each, name=side(each.name))) for each in entry.sides)
    return Balance(**_keys(entry, sides=sides, shortfalls=tuple(entry.shortfalls)))
