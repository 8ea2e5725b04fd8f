"""Who the sides are: their powers and roles, and the files that they draw on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, option
from etherflyer.generate.chance import shuffled, stream
from etherflyer.generate.fleets import navies
from etherflyer.generate.fleets.navies import Power, power_named
from etherflyer.generate.fleets.pools import Pool, pool_for
from etherflyer.generate.fleets.sources import Sources, sides_of
from etherflyer.generate.recipes.schema import Recipe, Role
from etherflyer.generate.request import Request
from etherflyer.rules.vessels import CLASS_NUMBERS, HouseRules


@dataclass(frozen=True)
class Force:
    """A side before its vessels are chosen."""

    power: Power
    role: Role
    players: int
    pools: tuple[Pool, ...] = ()  # one for each of its role's groups
    brought: tuple[Ship, ...] = ()  # a fleet that stays as it is


def choose_forces(request: Request, recipe: Recipe, sources: Sources) -> tuple[Force, ...]:
    """The sides in order. A fleet that is brought comes first."""
    roles = _roles(request, recipe, bool(sources.brought))
    players = request.players * len(roles) if len(request.players) == 1 else request.players
    for name, figures in (("players", players), ("tilt", request.tilt)):
        if figures and len(figures) != len(roles):
            raise InputError(f"{option(name)} has {len(figures)} figures for {len(roles)} sides.")
    box = sources.box
    owners = len(sides_of(box or ()))
    # A collection with too few sides of its own can only be meant as one box for all.
    too_few = owners < len(roles) - bool(sources.brought) and all(ship.side for ship in box or ())
    if box and (request.shared or too_few):
        box = tuple(replace(ship, side="") for ship in box)
    chosen = _powers(request, recipe, len(roles), replace(sources, box=box))
    forces: list[Force] = []
    for power, role, count in zip(chosen, roles, players, strict=True):
        if sources.brought and not forces:
            _check_brought(request, sources.brought, count)
            forces.append(Force(power, role, count, brought=sources.brought))
            continue
        pools = (
            pool_for(request, recipe, group, power, sources.designs, box) for group in role.groups
        )
        forces.append(Force(power, role, count, tuple(pools)))
    return tuple(forces)


def can_command(ship: Ship, rules: HouseRules) -> bool:
    """Whether a vessel is enough, by itself, to give a player a game."""
    vessel = ship.vessel(rules)
    under_way = vessel.max_speed > 0 and ship.damage < vessel.hull
    return under_way and vessel.class_number != CLASS_NUMBERS[-1]


def _check_brought(request: Request, ships: Sequence[Ship], players: int) -> None:
    if len(ships) >= request.most_ships:
        raise InputError(
            f"{request.against}: its {len(ships):,} vessels leave no room for an opponent, "
            f"as the limit for all sides is {request.most_ships:,}."
        )
    if players > max(1, commands := sum(can_command(ship, request.rules) for ship in ships)):
        raise InputError(
            f"{request.against}: {players} players each need a vessel larger than class V, "
            f"and this fleet has {commands}. Lower {option('players')}."
        )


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
            f"The sides in `{recipe.kind}` need different vessels. Leave out {option('mirror')}, "
            "or choose `fleet-action`, `duel` or `melee`."
        )
    if brought:
        plain = next((n for n, role in enumerate(roles) if len(role.groups) == 1), None)
        if plain is None:
            raise InputError(
                f"Every role in `{recipe.kind}` has several groups, so none can take a fleet as it "
                f"is. Use {option('collection')} in place of {option('against')}."
            )
        roles.insert(0, roles.pop(plain))
    return roles


def _powers(request: Request, recipe: Recipe, sides: int, sources: Sources) -> list[Power]:
    """The side brought, then those asked for, then the collection's largest, then any."""
    box = sources.box or ()
    owned = {side.casefold(): side for side in sides_of(box)}
    names = sides_of(sources.brought)
    for word in request.powers:
        power = power_named(word)
        if power is None and word.casefold() not in owned:
            raise InputError(navies.no_such_power(word))
        same = (side for side in owned.values() if power and power_named(side) == power)
        names.append(owned.get(word.casefold()) or next(same, power.side if power else word))
    if len(set(map(str.casefold, names))) < len(names) or len(names) > sides:
        raise InputError(f"{option('powers')} must name different powers, for {sides} sides.")
    rng = stream(request.seed, f"{recipe.kind} powers")
    size = dict.fromkeys(owned.values(), 0.0)
    for ship in box:
        if ship.side:
            size[ship.side] += ship.cost(request.rules)
    unnamed = bool(sources.brought) and not sides_of(sources.brought)
    chosen = {name.casefold() for name in names}
    others = (side for side in size if side.casefold() not in chosen)
    largest = sorted(others, key=lambda side: -size[side])
    names += shuffled(rng, largest[: max(0, sides - unnamed - len(names))])
    taken = [power_named(name) for name in names]
    spare = [power.side for power in shuffled(rng, navies.powers()) if power not in taken]
    if unnamed and len(names) < sides:
        names.insert(0, spare.pop())
    return [_power_for(name) for name in (names + spare)[:sides]]


def _power_for(side: str) -> Power:
    known = power_named(side)
    if known is None:
        return Power(side=side, name=side, adjective=side)
    return known.model_copy(update={"side": side})
