"""Who the sides are, and what each may choose its vessels from."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from etherflyer.battle.briefing_words import listed
from etherflyer.battle.model import Ship
from etherflyer.errors import InputError
from etherflyer.generate.chance import shuffled, stream
from etherflyer.generate.lists import (
    Design,
    Power,
    built_in_designs,
    no_such_power,
    power_named,
    powers,
    read_designs,
)
from etherflyer.generate.recipe import Group, Recipe, Role
from etherflyer.generate.request import Request
from etherflyer.rules.vessels import CLASS_NUMBERS, HouseRules, Vessel
from etherflyer.text import quoted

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


@dataclass(frozen=True)
class Force:
    """A side before its vessels are chosen."""

    power: Power
    role: Role
    players: int
    pools: tuple[Pool, ...] = ()  # one for each of its role's groups
    brought: tuple[Ship, ...] = ()  # a fleet that stays as it is


@dataclass(frozen=True)
class Sources:
    """What the request's files hold."""

    designs: tuple[Design, ...] = ()
    box: tuple[Ship, ...] | None = None
    brought: tuple[Ship, ...] = ()


def read_sources(request: Request) -> Sources:
    designs = read_designs(request.designs) if request.designs else ()
    if not (request.collection or request.against):
        return Sources(designs)
    from etherflyer.battle.sheet import read_collection

    brought = read_collection(request.against) if request.against else ()
    if len(sides := _sides_of(brought)) > 1:
        names = listed([quoted(side) for side in sides[:6]])
        raise InputError(f"{request.against}: it has the sides {names}. Keep only your own fleet.")
    box = list(read_collection(request.collection)) if request.collection else None
    for ship in brought if box else ():
        same = (model for model in box or () if _identity(model) == _identity(ship))
        if box and (model := next(same, None)):
            box.remove(model)
    return Sources(designs, None if box is None else tuple(box), brought)


def _identity(ship: Ship) -> object:
    return ship.name.casefold(), ship.class_number, ship.civilian


def _sides_of(ships: Sequence[Ship]) -> list[str]:
    return list(dict.fromkeys(ship.side for ship in ships if ship.side))


def muster(request: Request, recipe: Recipe, sources: Sources) -> tuple[Force, ...]:
    """The sides in order. A fleet that is brought comes first."""
    roles = _roles(request, recipe, bool(sources.brought))
    players = request.players * len(roles) if len(request.players) == 1 else request.players
    for option, figures in (("--players", players), ("--tilt", request.tilt)):
        if figures and len(figures) != len(roles):
            raise InputError(f"{option} has {len(figures)} figures for {len(roles)} sides.")
    box = sources.box
    owners = len(_sides_of(box or ()))
    # A collection with too few sides of its own can only be meant as one box for all.
    too_few = owners < len(roles) - bool(sources.brought) and all(ship.side for ship in box or ())
    if box and (request.shared or too_few):
        box = tuple(replace(ship, side="") for ship in box)
    chosen = _powers(request, recipe, len(roles), replace(sources, box=box))
    forces: list[Force] = []
    for power, role, count in zip(chosen, roles, players, strict=True):
        if sources.brought and not forces:
            forces.append(Force(power, role, count, brought=sources.brought))
            continue
        pools = (
            _pool(request, recipe, group, power, sources.designs, box) for group in role.groups
        )
        forces.append(Force(power, role, count, tuple(pools)))
    return tuple(forces)


def _roles(request: Request, recipe: Recipe, brought: bool) -> list[Role]:
    least, most = recipe.side_range
    sides = request.sides or max(least, len(request.powers), len(request.players))
    if not (1 + brought if request.fleets_only else least) <= sides <= most:
        allowed = f"{least}" if least == most else f"{least} to {most}"
        other = " For more, try `melee`." if most < 3 and sides > most else ""
        raise InputError(f"`{recipe.kind}` is for {allowed} sides, not {sides}.{other}")
    roles = list(recipe.roles) * (sides if recipe.repeats else 1)
    if request.mirror and not recipe.repeats:
        raise InputError(
            f"The sides in `{recipe.kind}` need different vessels. Leave out --mirror, or choose "
            "`fleet-action`, `duel` or `melee`."
        )
    if brought:
        plain = next((n for n, role in enumerate(roles) if len(role.groups) == 1), None)
        if plain is None:
            raise InputError(
                f"Every role in `{recipe.kind}` has several groups, so none can take a fleet as it "
                "is. Use --from in place of --against."
            )
        roles.insert(0, roles.pop(plain))
    return roles


def _powers(request: Request, recipe: Recipe, sides: int, sources: Sources) -> list[Power]:
    """The side brought, then those asked for, then the collection's largest, then any."""
    box = sources.box or ()
    owned = {side.casefold(): side for side in _sides_of(box)}
    names = _sides_of(sources.brought)
    for word in request.powers:
        power = power_named(word)
        if power is None and word.casefold() not in owned:
            raise InputError(f"--powers: {no_such_power(word)}")
        same = (side for side in owned.values() if power and power_named(side) == power)
        names.append(owned.get(word.casefold()) or next(same, power.side if power else word))
    if len(set(names)) < len(names) or len(names) > sides:
        raise InputError(f"--powers must name different powers, and there are {sides} sides.")
    rng = stream(request.seed, f"{recipe.kind} powers")
    size = dict.fromkeys(owned.values(), 0.0)
    for ship in box:
        if ship.side:
            size[ship.side] += ship.cost(request.rules)
    unnamed = bool(sources.brought) and not _sides_of(sources.brought)
    largest = [side for side in sorted(size, key=lambda side: -size[side]) if side not in names]
    names += shuffled(rng, largest[: max(0, sides - unnamed - len(names))])
    taken = [power_named(name) for name in names]
    spare = [power.side for power in shuffled(rng, powers()) if power not in taken]
    if unnamed and (box or len(names) < sides) and not request.powers:
        names.insert(0, spare.pop())
    return [_power_for(name) for name in (names + spare)[:sides]]


def _power_for(side: str) -> Power:
    known = power_named(side)
    if known is None:
        return Power(side=side, name=side, adjective=side)
    return known.model_copy(update={"side": side})


def _pool(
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
    models = (replace(model, **changes) for model in choice.models)  # type: ignore[arg-type]
    damaged = tuple(with_damage(model, share, rules) for model in models)
    return _choice(damaged, choice.weight, choice.stock, rules)


def with_damage(ship: Ship, share: float, rules: HouseRules) -> Ship:
    """The ship with that share of its hull lost, or with its own damage if the share is none."""
    hull = ship.vessel(rules).hull
    return replace(ship, damage=math.ceil(share * hull - 1e-9) if share else min(ship.damage, hull))


def _nothing_suits(request: Request, recipe: Recipe, group: Group, power: Power) -> str:
    sort = {None: "vessels", True: "civilians", False: "warships"}[group.civilian]
    if group.civilian and request.civilians is False:
        return f"`{recipe.kind}` needs civilians for its {group.name}. Leave out --no-civilians."
    return (
        f"{request.collection}: {power.name} needs {sort} for `{recipe.kind}`, and has none that "
        f"may be used. Add some to the collection, or try --shared, more --classes or another kind."
    )
