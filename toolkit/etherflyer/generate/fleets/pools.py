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
from etherflyer.generate.fleets.players import can_command
from etherflyer.generate.fleets.stand_ins import identity, is_part, standing_in
from etherflyer.generate.recipes.schema import Group, Recipe
from etherflyer.generate.request import Request
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.vessels import CLASS_NUMBERS, Vessel, build_vessel

# How often each is chosen, beside a standard warship of the same class.
VARIANT_WEIGHT = 0.09
FAVOURED_WEIGHT = 0.35
OWN_DESIGN_WEIGHT = 1.5
CIVILIAN_WEIGHT = 0.4
MAKEWEIGHT = 0.1  # a civilian model in the line of battle
STAND_IN_WEIGHT = 0.1
LOAN_WEIGHT = 0.25  # a model whose owner plays for another side


class Choice(NamedTuple):
    """A design, which may be used again and again, or a set of like models, each used once."""

    models: tuple[Ship, ...]
    vessel: Vessel
    cost: float
    weight: float
    stock: int | None  # the set's number in the collection
    commands: bool  # it is enough to give a player a game
    misfit: float = 0  # how ill it suits the group, where every model must be used


class Pool(NamedTuple):
    group: Group
    choices: tuple[Choice, ...]
    cheapest: float
    dearest: float


class Muster(NamedTuple):
    """How particular to be about the models of a collection. The first is tried first."""

    own_models: bool = True  # a player's models serve only that player's side
    stand_ins: bool = False  # even beside models of the right sort
    civilians: bool = False  # in a group that does not ask for them
    makeshift: bool = False  # unarmed models too, and fewer vessels than a group asks for


class Shelf(NamedTuple):
    """What one side has to choose from."""

    power: Power
    designs: Sequence[Design]
    box: Sequence[Ship] | None
    opponents: frozenset[str]  # the people named who play for other sides


def pool_for(request: Request, recipe: Recipe, group: Group, shelf: Shelf, muster: Muster) -> Pool:
    power, box, rules = shelf.power, shelf.box, request.rules
    offers = (
        _designs(request, group, power, shelf.designs) if box is None else _models(request, shelf)
    )
    choices = _allowed([_choice(*offer, rules) for offer in offers], request)
    if box is None:
        choices = [each for each in choices if group.civilian in (None, each.vessel.civilian)]
    else:
        choices = _allowed(_cast(choices, group, request, muster), request)
    if not choices:
        raise InputError(_nothing_suits(request, recipe, group, power))
    share = _damage_share(group, recipe)
    if box is not None and not request.all_models:
        choices = _warships_first(choices, group, request, muster)
    cripples = [each for each in choices if share and _is_cripple(each, share)]
    if box is not None and cripples and not (request.all_models and group.is_main):
        choices, group, share = cripples, group.model_copy(update={"damage": 0}), 0
    if box is not None and muster.makeshift and group.count:
        group = group.model_copy(update={"count": (1, group.count[1])})
    if request.all_models:
        choices = [_weighed(choice, group, shelf) for choice in choices]
    elif box is None or not group.is_main:
        for wish in _wishes(group):
            choices = [choice for choice in choices if wish(choice.vessel)] or choices
    fitted = tuple(_fitted(choice, group, share, rules) for choice in choices)
    costs = [choice.cost for choice in fitted]
    return Pool(group, fitted, min(costs), max(costs))


def _allowed(choices: list[Choice], request: Request) -> list[Choice]:
    return [
        choice
        for choice in choices
        if choice.weight > 0
        and choice.vessel.class_number in request.classes
        and not (choice.vessel.civilian and request.civilians is False)
    ]


def _wishes(group: Group) -> tuple[Callable[[Vessel], bool], ...]:
    """What the recipe would like, which gives way to what the player has or allows."""
    return (
        lambda vessel: group.is_main or vessel.class_number != CLASS_NUMBERS[-1],
        lambda vessel: not group.classes or vessel.class_number in group.classes,
        lambda vessel: group.least_speed <= vessel.max_speed <= group.most_speed,
    )


def _cast(choices: list[Choice], group: Group, request: Request, muster: Muster) -> list[Choice]:
    """The models that are of a group's sort, and any that must stand in for those."""
    if request.all_models and not is_part(group):
        return choices
    real, others = [], []
    for choice in choices:
        first = standing_in(choice.models[0], group, request.classes)
        if first is choice.models[0]:
            real.append(choice)
            continue
        parts = tuple(standing_in(model, group, request.classes) for model in choice.models)
        steps = 1 + abs(first.class_number - choice.vessel.class_number)
        weight = choice.weight * STAND_IN_WEIGHT / steps**2
        others.append(_choice(parts, weight, choice.stock, request.rules)._replace(misfit=steps))
    if not is_part(group):  # civilians play warships only where there are none
        return real or others * muster.stand_ins
    # A model of the right sort keeps its own class sooner than play another.
    own = [each for each in choices if group.civilian and each.vessel.civilian]
    if request.all_models or muster.stand_ins:
        return real + others
    return own or real or others


def _weighed(choice: Choice, group: Group, shelf: Shelf) -> Choice:
    unmet = sum(not wish(choice.vessel) for wish in _wishes(group))
    in_the_line = choice.vessel.civilian and not is_part(group)
    misfit = (unmet / 4 + in_the_line) if group.is_main else 3 * (unmet + in_the_line)
    lent = choice.models[0].player in shelf.opponents
    return choice._replace(misfit=choice.misfit + misfit + 1.5 * lent)


def _warships_first(
    choices: list[Choice], group: Group, request: Request, muster: Muster
) -> list[Choice]:
    if group.civilian:
        return choices
    if not muster.makeshift:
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
        if not builders or any(power_named(nation) in builders for nation in power.nations):
            yield (design.ship(),), OWN_DESIGN_WEIGHT * design.weight, None


def _models(request: Request, shelf: Shelf) -> Iterator[Offer]:
    like = defaultdict(list)
    for ship in shelf.box or ():
        model = replace(ship, id="", at=None, heading=0, speed=0, arrives=None)
        like[replace(model, name="")].append(model)
    rng = stream(request.seed, "models")
    for stock, (pattern, models) in enumerate(like.items()):
        in_turn = tuple(shuffled(rng, models))  # for every set, so that all pools have one order
        allowed = request.variants or not is_variant(pattern, request.rules)
        if allowed and pattern.side in ("", shelf.power.side):
            lent = pattern.player in shelf.opponents
            yield in_turn, math.sqrt(len(models)) * (LOAN_WEIGHT if lent else 1), stock


def _choice(
    models: tuple[Ship, ...], weight: float, stock: int | None, rules: HouseRules
) -> Choice:
    first = models[0]
    return Choice(
        models, first.vessel(rules), first.cost(rules), weight, stock, can_command(first, rules)
    )


def _damage_share(group: Group, recipe: Recipe) -> float:
    share = group.damage
    return abs(recipe.dials[share.removeprefix("-")].default) if isinstance(share, str) else share


def _fitted(choice: Choice, group: Group, share: float, rules: HouseRules) -> Choice:
    """The choice with the values and damage that its group gives it."""
    changes = {**group.changes(), **({"design": group.design} if group.design else {})}
    changes |= {"fort": True, "max_speed": None, "turn": None} if group.fort else {}
    models = [replace(model, **changes) for model in choice.models]
    if choice.stock is not None and models[0] != choice.models[0]:
        models = [replace(model, model=identity(model)) for model in models]
    damaged = tuple(with_damage(model, share, rules) for model in models)
    return _choice(damaged, choice.weight, choice.stock, rules)._replace(misfit=choice.misfit)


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
