"""Owned models in parts that are not their own, such as a cruiser that plays a transport."""

from collections.abc import Collection
from dataclasses import replace

from etherflyer.battle.model import Ship
from etherflyer.generate.recipes.schema import Group
from etherflyer.rules import limits
from etherflyer.rules.vessels import numeral


def is_part(group: Group) -> bool:
    """Whether a group's vessels are of a special sort, which a box may well lack."""
    return bool(group.civilian or group.fort or group.design or group.changes())


def standing_in(model: Ship, group: Group, allowed: Collection[int]) -> Ship:
    """The model as a standard vessel of the group's sort and nearest class, if it is not one."""
    classes = [n for n in group.classes if n in allowed] if is_part(group) else []
    number = min(classes or [model.class_number], key=lambda n: abs(n - model.class_number))
    civilian = model.civilian if group.civilian is None else group.civilian
    if (number, civilian) == (model.class_number, model.civilian):
        return model
    part = Ship(number, "", "", model.side, civilian, base_mm=model.base_mm)
    return replace(part, player=model.player, owner=model.owner, model=identity(model))


def identity(model: Ship) -> str:
    """Enough to pick a model out of the box."""
    sort = f"class {numeral(model.class_number)}{' civilian' * model.civilian}"
    if model.name:
        return model.model or f"{model.name[: limits.NAME_CHARACTERS - len(sort) - 2]}, {sort}"
    return model.model or f"a {sort} model"
