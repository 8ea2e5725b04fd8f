"""A battle's file with its set-up changed, and its comments and turns as they were."""

import tomllib
from typing import Any

from etherflyer.battle.model import WORTH_KEYS, Battle
from etherflyer.errors import InputError
from etherflyer.files.battle.writer import battle_text, keys_text, rules_blocks
from etherflyer.files.toml.positions import as_meant, statements
from etherflyer.files.toml.revising import revised
from etherflyer.rules.house_rules import HouseRules
from etherflyer.service.folder import discreetly


def tables_of(battle: Battle) -> dict[str, Any]:
    """The battle as its file would have it."""
    return tomllib.loads(battle_text(battle))


def rewritten(text: str, before: Battle, after: Battle) -> str:
    old, new = tables_of(before), tables_of(after)
    stated = tomllib.loads(as_meant(text)).get("format", 1)
    old["format"] = min(old["format"], new["format"], stated if isinstance(stated, int) else 1)
    # What the file leaves unsaid may come to mean something else.
    restated: list[tuple[str, str]] = []
    if _labels(before) != _labels(after):
        restated += [("ship", "id"), ("ship", "name"), ("objective", "ships")]
    if before.objectives != after.objectives:
        restated += [("objective", key) for key in WORTH_KEYS]
    edited = revised(text, old | {"rules": None}, new | {"rules": None}, keys_text, restated)
    edited = with_rules(edited, before.rules, after.rules)
    if discreetly(edited, "With these changes") != after:
        raise InputError("These changes cannot be made without disturbing the rest of the file.")
    return edited


def rules_table(rules: HouseRules) -> dict[str, Any]:
    """Only what differs from the article."""
    return dict(tomllib.loads("\n".join(rules_blocks(rules))).get("rules", {}))


def with_rules(text: str, before: HouseRules, after: HouseRules) -> str:
    if before == after:
        return text
    old, new = rules_table(before), rules_table(after)
    found = [each for each in statements(as_meant(text)) if each.where[0] == "rules"]
    headings = [each.where for each in found if each.is_heading]
    if headings == [("rules",)] and "class" not in {*old, *new}:
        return revised(text, {"rules": old}, {"rules": new}, keys_text)
    # Anything but one plain table is written afresh. Its comments stay.
    text = revised(text, {"rules": {"class": {}}}, {}, keys_text)
    classes = {f"rules.class.{name}": values for name, values in new.pop("class", {}).items()}
    return revised(text, {}, {"rules": new} | classes, keys_text)


def _labels(battle: Battle) -> list[tuple[str, str, str]]:
    return [(ship.id, ship.name, ship.side) for ship in battle.ships]
