"""A Battle as tidy TOML that a player can edit, and that reads back as the same battle."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

from etherflyer.battle.model import Battle, Objective, Order, Ship
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.vessels import NUMERALS, numeral

LONGEST_LINE = 100
# Up to a line of prose, ending at a space where one is near enough.
_LINE_OF_PROSE = re.compile(r".{1,96}$|.{1,95} (?=[^ ])|.+?(?: (?=[^ ])|$)")
_BATTLE_KEYS = ("title", "kind", "command", "turn_limit", "dice_seed", "situation")


def battle_text(battle: Battle) -> str:
    """The battle file. Keys that hold their defaults are left out."""
    return "\n".join(_blocks(battle))


def orders_text(orders: Iterable[Order]) -> str:
    """Orders as they stand under a [[turn]] line."""
    return "\n".join(_block("[[turn.order]]", given(order)) for order in orders)


def keys_text(keys: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in keys.items() if value is not None)


def given(entry: Any) -> dict[str, Any]:
    """The fields of a part of the model that do not hold their defaults."""
    pairs = ((field, getattr(entry, field.name)) for field in fields(entry))
    return {field.name: value for field, value in pairs if value != field.default}


def _blocks(battle: Battle) -> Iterator[str]:
    oldest = 2 if any(_added_in_format_2(battle)) else 1
    keys = {key: getattr(battle, key) for key in _BATTLE_KEYS}
    yield keys_text({"format": oldest} | keys | {"on_table": battle.on_table or None})
    if battle.table:
        yield _block("[table]", given(battle.table))
    yield from rules_blocks(battle.rules)
    yield from (_block("[[terrain]]", given(piece)) for piece in battle.terrain)
    for side in battle.side_notes:
        yield _block("[[side]]", given(side))
    for ship in battle.ships:
        yield _block("[[ship]]", _ship(ship))
    for objective in battle.objectives:
        yield _block("[[objective]]", _objective(objective))
    if battle.balance:
        yield _block("[balance]", given(battle.balance) | {"sides": None})
        for scores in battle.balance.sides:
            yield _block("[[balance.side]]", given(scores))
    for number, turn in enumerate(battle.turns, 1):
        yield turn_heading(number) + orders_text(turn.orders)
    if saved := battle.unfinished:
        yield _block("[unfinished]", given(saved) | {"orders": None})
        yield from (_block("[[unfinished.order]]", given(order)) for order in saved.orders)
    yield from (_block("[[log]]", given(entry)) for entry in battle.log)


def _added_in_format_2(battle: Battle) -> Iterator[object]:
    yield from (ship.owner or ship.model or ship.fort for ship in battle.ships)
    yield battle.terrain or battle.rules.changes.keys() - {"base_mm", "classes", "round_down"}
    yield battle.unfinished or battle.on_table
    yield from (order.rolled for turn in battle.turns for order in turn.orders)
    yield from (objective.per_hit or objective.per_box for objective in battle.objectives)
    if balance := battle.balance:
        yield balance.searcher or any(side.plan for side in balance.sides)


def turn_heading(number: int) -> str:
    return f"[[turn]]  # {number}\n"


def rules_blocks(rules: HouseRules) -> Iterator[str]:
    if changes := {key: value for key, value in rules.changes.items() if key != "classes"}:
        yield _block("[rules]", changes)
    for name, values, usual in zip(NUMERALS, rules.classes, STANDARD_RULES.classes, strict=True):
        if values != usual:
            changed = {k: v for k, v in values._asdict().items() if v != getattr(usual, k)}
            yield _block(f"[rules.class.{name}]", changed)


def _ship(ship: Ship) -> dict[str, Any]:
    labels = {key: getattr(ship, key) or None for key in ("id", "name", "side")}
    values = given(ship)
    if ship.at:
        values["heading"] = ship.heading  # even 0, which is worth seeing beside a place
    rest = {key.name: values.get(key.name) for key in fields(Ship) if key.name not in labels}
    first = {"class": numeral(ship.class_number), "design": None}
    return labels | first | rest | {"class_number": None}


def _objective(objective: Objective) -> dict[str, Any]:
    # With no key for it, the reader would give it the usual worth.
    return given(objective) | ({} if objective.scores else {"points": 0})


def _block(heading: str, keys: Mapping[str, Any]) -> str:
    return f"{heading}\n{keys_text(keys)}"


def _value(value: Any) -> str:
    if isinstance(value, str):
        return _prose(value) if "\n" in value or len(value) > LONGEST_LINE else _string(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple | list):
        items = [_string(item) if isinstance(item, str) else _value(item) for item in value]
        if len(line := ", ".join(items)) <= LONGEST_LINE:
            return f"[{line}]"
        return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
    return str(int(value)) if value % 1 == 0 else repr(float(value))


def _string(text: str) -> str:
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return f'"{_escaped(text)}"'


def _escaped(text: str) -> str:
    # JSON's escapes are all TOML's too, but JSON lets the delete character stand.
    return json.dumps(text, ensure_ascii=False)[1:-1].replace("\x7f", "\\u007f")


def _prose(text: str) -> str:
    """Long text over several lines. A backslash at the end of a line joins it to the next."""
    paragraphs = (_LINE_OF_PROSE.findall(_escaped(each)) for each in text.split("\n"))
    return '"""\n' + "\n".join("\\\n".join(lines) for lines in paragraphs) + '"""'
