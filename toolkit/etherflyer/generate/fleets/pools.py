"""The vessels from which one side's group may be chosen, and how often each is."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, option
from etherflyer.generate.fleets.navies import Design, Power, built_in_designs, power_named
from etherflyer.generate.recipes.schema import Group, Recipe
from etherflyer.generate.request import Request
from etherflyer.rules.vessels import CLASS_NUMBERS, HouseRules, Vessel

# How often each is chosen, beside a standard warship of the same class.
VARIANT_WEIGHT = 0.09
FAVOURED_WEIGHT = 0.35
OWN_DESIGN_WEIGHT = 1.5
CIVILIAN_WEIGHT = 0.4


class Choice(NamedTuple):
    """A design, which may be used again and again, or a set of like models, each used once."""

    models: tuple[Ship, ...]
    vessel: Vessel
    cost: float
    weight: float
    stock: int | None  # the set's number in the collection


class Pool(NamedTuple):
    group: Group
    choices: tuple[Choice, ...]
    cheapest: float
    dearest: float


def pool_for(
    request: Request,
    recipe: Recipe,
    group: Group,
    power: Power,
    designs: Sequence[Design],
    box: Sequence[Ship] | None,
) -> Pool:
    offers = _designs(request, group, power, designs) if box is None else _models(power, box)
    choices = [
        choice
        for choice in (_choice(*offer, request.rules) for offer in offers)
        if choice.weight > 0
        and choice.vessel.class_number in request.classes
        and group.civilian in (None, choice.vessel.civilian)
        and not (choice.vessel.civilian and request.civilians is False)
    ]
    if not choices:
        raise InputError(_nothing_suits(request, recipe, group, power))
    # What the recipe would like gives way to what the player has or allows.
    wishes: tuple[Callable[[Vessel], bool], ...] = (
        lambda vessel: group.is_main or vessel.class_number != CLASS_NUMBERS[-1],
        lambda vessel: vessel.class_number in group.classes,
        lambda vessel: group.least_speed <= vessel.max_speed <= group.most_speed,
    )
    for wish in wishes:
        suited = [choice for choice in choices if wish(choice.vessel)]
        if suited and (box is None or not group.is_main):
            choices = suited
    fitted = tuple(_fitted(choice, group, recipe, request.rules) for choice in choices)
    costs = [choice.cost for choice in fitted]
    return Pool(group, fitted, min(costs), max(costs))


Offer = tuple[tuple[Ship, ...], float, int | None]


def _designs(
    request: Request, group: Group, power: Power, own: Sequence[Design]
) -> Iterator[Offer]:
    for number, liking in zip(CLASS_NUMBERS, power.classes, strict=True):
        yield (Ship(number, "", "", ""),), liking, None
        if group.civilian or request.civilians:
            yield (Ship(number, "", "", "", civilian=True),), liking * CIVILIAN_WEIGHT, None
    if not group.variants:
        return
    replaced = {design.name.casefold() for design in own}
    for design in built_in_designs() if request.variants else ():
        if design.name not in replaced:
            weight = VARIANT_WEIGHT * design.weight * power.classes[design.class_number - 1]
            favour = (*power.favours, *group.favours).count(design.name)
            yield (design.ship(),), weight + FAVOURED_WEIGHT * favour, None
    for design in own:
        builders = [power_named(word) for word in design.powers]
        if not builders or power_named(power.side) in builders:
            yield (design.ship(),), OWN_DESIGN_WEIGHT * design.weight, None


def _models(power: Power, box: Sequence[Ship]) -> Iterator[Offer]:
    like = defaultdict(list)
    for ship in box:
        model = replace(ship, id="", at=None, heading=0, speed=0, arrives=None, player=None)
        like[replace(model, name="")].append(model)
    for stock, (pattern, models) in enumerate(like.items()):
        if pattern.side in ("", power.side):
            yield tuple(models), math.sqrt(len(models)), stock


def _choice(
    models: tuple[Ship, ...], weight: float, stock: int | None, rules: HouseRules
) -> Choice:
    return Choice(models, models[0].vessel(rules), models[0].cost(rules), weight, stock)


def _fitted(choice: Choice, group: Group, recipe: Recipe, rules: HouseRules) -> Choice:
    """The choice with the values and damage that its group gives it."""
    share = group.damage
    if isinstance(share, str):
        share = abs(recipe.dials[share.removeprefix("-")].default)
    changes = {**group.changes(), **({"design": group.design} if group.design else {})}
    models = (replace(model, **changes) for model in choice.models)
    damaged = tuple(with_damage(model, share, rules) for model in models)
    return _choice(damaged, choice.weight, choice.stock, rules)


def with_damage(ship: Ship, share: float, rules: HouseRules) -> Ship:
    """The ship with that share of its hull lost, or with its own damage if the share is none."""
    hull = ship.vessel(rules).hull
    return replace(ship, damage=math.ceil(share * hull - 1e-9) if share else min(ship.damage, hull))


def _nothing_suits(request: Request, recipe: Recipe, group: Group, power: Power) -> str:
    sort = {None: "vessels", True: "civilians", False: "warships"}[group.civilian]
    if group.civilian and request.civilians is False:
        barred = option("civilians", False)
        return f"`{recipe.kind}` needs civilians for its {group.name}. Leave out {barred}."
    return (
        f"{request.collection}: {power.name} needs {sort} for `{recipe.kind}`, and has none that "
        f"may be used. Add some, or try {option('shared')}, more {option('classes')} or another "
        "kind."
    )
