"""The vessels from which one side's group may be chosen, and how often each is."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, option
from etherflyer.generate.chance import shuffled, stream
from etherflyer.generate.fleets.navies import Design, Power, built_in_designs, power_named
from etherflyer.generate.recipes.schema import Group, Recipe
from etherflyer.generate.request import Request
from etherflyer.rules.vessels import CLASS_NUMBERS, HouseRules, Vessel, build_vessel

# How often each is chosen, beside a standard warship of the same class.
VARIANT_WEIGHT = 0.09
FAVOURED_WEIGHT = 0.35
OWN_DESIGN_WEIGHT = 1.5
CIVILIAN_WEIGHT = 0.4
MAKEWEIGHT = 0.1  # a civilian model in the line of battle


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


class Muster(NamedTuple):
    """How particular to be about the models of a collection. The first is tried first."""

    own_models: bool = True  # a player's models serve only that player's side
    civilians: bool = False  # in a group that does not ask for them
    unarmed: bool = False


def pool_for(
    request: Request,
    recipe: Recipe,
    group: Group,
    power: Power,
    designs: Sequence[Design],
    box: Sequence[Ship] | None,
    muster: Muster,
) -> Pool:
    offers = (
        _designs(request, group, power, designs) if box is None else _models(request, power, box)
    )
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
    share = _damage_share(group, recipe)
    if box is not None:
        choices = _warships_first(choices, group, request, muster)
        if share and (cripples := [each for each in choices if _is_cripple(each, share)]):
            choices, group, share = cripples, group.model_copy(update={"damage": 0}), 0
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
    fitted = tuple(_fitted(choice, group, share, request.rules) for choice in choices)
    costs = [choice.cost for choice in fitted]
    return Pool(group, fitted, min(costs), max(costs))


def _warships_first(
    choices: list[Choice], group: Group, request: Request, muster: Muster
) -> list[Choice]:
    if group.civilian:
        return choices
    if not muster.unarmed:
        choices = [choice for choice in choices if choice.vessel.guns] or choices
    if not (muster.civilians or request.civilians):
        return [choice for choice in choices if not choice.vessel.civilian] or choices
    return [
        choice._replace(weight=choice.weight * MAKEWEIGHT) if choice.vessel.civilian else choice
        for choice in choices
    ]


def _is_cripple(choice: Choice, share: float) -> bool:
    return choice.models[0].damage >= share * choice.vessel.hull


def is_variant(ship: Ship, rules: HouseRules) -> bool:
    return ship.vessel(rules) != build_vessel(
        ship.class_number, civilian=ship.civilian, rules=rules
    )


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


def _models(request: Request, power: Power, box: Sequence[Ship]) -> Iterator[Offer]:
    like = defaultdict(list)
    for ship in box:
        model = replace(ship, id="", at=None, heading=0, speed=0, arrives=None)
        like[replace(model, name="")].append(model)
    rng = stream(request.seed, "models")
    for stock, (pattern, models) in enumerate(like.items()):
        in_turn = tuple(shuffled(rng, models))  # for every set, so that all pools have one order
        allowed = request.variants or not is_variant(pattern, request.rules)
        if allowed and pattern.side in ("", power.side):
            yield in_turn, math.sqrt(len(models)), stock


def _choice(
    models: tuple[Ship, ...], weight: float, stock: int | None, rules: HouseRules
) -> Choice:
    return Choice(models, models[0].vessel(rules), models[0].cost(rules), weight, stock)


def _damage_share(group: Group, recipe: Recipe) -> float:
    share = group.damage
    return abs(recipe.dials[share.removeprefix("-")].default) if isinstance(share, str) else share


def _fitted(choice: Choice, group: Group, share: float, rules: HouseRules) -> Choice:
    """The choice with the values and damage that its group gives it."""
    changes = {**group.changes(), **({"design": group.design} if group.design else {})}
    models = (replace(model, **changes) for model in choice.models)
    damaged = tuple(with_damage(model, share, rules) for model in models)
    return _choice(damaged, choice.weight, choice.stock, rules)


def with_damage(ship: Ship, share: float, rules: HouseRules) -> Ship:
    """The ship with that share of its hull lost, or with its own damage if the share is none."""
    hull = ship.vessel(rules).hull
    lost = math.ceil(share * hull - 1e-9) if share else ship.damage
    # Only a share of 1 makes a hulk, however small the hull.
    return replace(ship, damage=lost if share == 1 else min(lost, hull - 1))


def _nothing_suits(request: Request, recipe: Recipe, group: Group, power: Power) -> str:
    sort = {None: "vessels", True: "civilians", False: "warships"}[group.civilian]
    if group.civilian and request.civilians is False:
        barred = option("civilians", False)
        return f"`{recipe.kind}` needs civilians for its {group.name}, and {barred} bars them."
    return (
        f"{request.collection or option('classes')}: {power.name} needs {sort} for "
        f"`{recipe.kind}`, and has none that may be used."
    )
