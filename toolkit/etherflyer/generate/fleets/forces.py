"""Who the sides are: their powers and roles, and the files that they draw on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, option
from etherflyer.generate.chance import shuffled, stream
from etherflyer.generate.fleets import navies
from etherflyer.generate.fleets.navies import Power, power_for, power_named
from etherflyer.generate.fleets.players import can_command, owners_of, seat_owners
from etherflyer.generate.fleets.pools import Muster, Pool, pool_for
from etherflyer.generate.fleets.sources import Sources, sides_of
from etherflyer.generate.recipes.schema import Recipe, Role
from etherflyer.generate.request import Request
from etherflyer.words.suggest import folded


@dataclass(frozen=True)
class Force:
    """A side before its vessels are chosen."""

    power: Power
    role: Role
    players: int
    owners: tuple[str, ...] = ()  # those of its players who are named in a file
    pools: tuple[Pool, ...] = ()  # one for each of its role's groups
    brought: tuple[Ship, ...] = ()  # a fleet that stays as it is


def choose_forces(
    request: Request, recipe: Recipe, sources: Sources, muster: Muster
) -> tuple[Force, ...]:
    """The sides in order. A fleet that is brought comes first."""
    brought, box = sources.brought, sources.box
    roles, players = _roles(request, recipe, sources), request.players or (1,)
    players *= len(roles) if len(players) == 1 else 1
    for name, figures in (("players", players), ("tilt", request.tilt)):
        if figures and len(figures) != len(roles):
            raise InputError(f"{option(name)} has {len(figures)} figures for {len(roles)} sides.")
    pooled = is_one_box(request, sources, len(roles))
    chosen = _powers(request, recipe, len(roles), sources, pooled)
    forces = [Force(*parts) for parts in zip(chosen, roles, players, strict=True)]
    kept = [_kept(request, forces.pop(0), brought)] if brought else []
    if box is not None:
        box = tuple(replace(ship, side="") for ship in box) if pooled else box
        seats = {force.power.side: force.players for force in forces}
        free = [ship for ship in box if not (kept and ship.player in kept[0].owners)]
        seated = seat_owners(free, seats, request.rules)
        forces = [replace(force, owners=seated[force.power.side]) for force in forces]
        if muster.own_models:
            box = _with_their_owners(box, [*kept, *forces])
    for force in forces:
        pools = tuple(
            pool_for(request, recipe, group, force.power, sources.designs, box, muster)
            for group in force.role.groups
        )
        role = force.role.model_copy(update={"groups": tuple(pool.group for pool in pools)})
        kept.append(replace(force, role=role, pools=pools))
    return tuple(kept)


def is_one_box(request: Request, sources: Sources, sides: int) -> bool:
    """A collection with too few sides of its own can only be meant as one box for all."""
    box, taken = sources.box or (), sides_of(sources.brought)
    own = [side for side in sides_of(box) if side not in taken]
    too_few = len(own) < sides - bool(sources.brought) and all(ship.side for ship in box)
    return bool(box) and (request.shared or too_few)


def _with_their_owners(box: Sequence[Ship], forces: Sequence[Force]) -> tuple[Ship, ...]:
    """No player's model serves another side."""
    sides = {owner: force.power.side for force in forces for owner in force.owners}
    placed = ((ship, sides.get(ship.player or "", ship.side)) for ship in box)
    return tuple(replace(ship, side=side) for ship, side in placed if ship.side in ("", side))


def _kept(request: Request, force: Force, ships: tuple[Ship, ...]) -> Force:
    if len(ships) >= request.most_ships:
        raise InputError(
            f"{request.against}: its {len(ships):,} vessels leave no room for an opponent, "
            f"as the limit for all sides is {request.most_ships:,}."
        )
    commands = sum(can_command(ship, request.rules) for ship in ships)
    if force.players > max(1, commands):
        raise InputError(
            f"{request.against}: {force.players} {option('players')} each need a vessel larger "
            f"than class V, and this fleet has {commands}."
        )
    return replace(force, owners=tuple(owners_of(ships)), brought=ships)


def _roles(request: Request, recipe: Recipe, sources: Sources) -> list[Role]:
    (least, most), brought = recipe.side_range, bool(sources.brought)
    named = len(_named_sides(request, sources))
    sides = request.sides or max(least, named, len(request.players))
    if not (1 + brought if request.fleets_only else least) <= sides <= most:
        allowed = f"{least}" if least == most else f"{least} to {most}"
        if request.fleets_only and sides < least:
            raise InputError(f"{option('against')} needs a second side.")
        raise InputError(f"`{recipe.kind}` is for {allowed} sides, not {sides}.")
    roles = list(recipe.roles) * (sides if recipe.repeats else 1)
    if request.mirror and not recipe.repeats:
        raise InputError(
            f"The sides in `{recipe.kind}` need different vessels, so {option('mirror')} "
            "is for `fleet-action`, `duel` and `melee`."
        )
    if brought:
        plain = next((n for n, role in enumerate(roles) if len(role.groups) == 1), None)
        if plain is None:
            raise InputError(
                f"Every role in `{recipe.kind}` has several groups, so none can take a fleet as it "
                f"is, as {option('against')} asks."
            )
        roles.insert(0, roles.pop(plain))
    return roles


def _named_sides(request: Request, sources: Sources) -> list[str]:
    """The side brought, and then those asked for."""
    brought = sides_of(sources.brought)
    owned = {folded(side): side for side in (*sides_of(sources.box or ()), *brought)}
    names = []
    for word in request.powers:
        side = power_for(word).side
        if power_named(word) is None and folded(side) not in owned:
            raise InputError(navies.no_such_power(word))
        names.append(owned.get(folded(side), side))
    return names if names[:1] == brought else brought + names


def _powers(
    request: Request, recipe: Recipe, sides: int, sources: Sources, pooled: bool
) -> list[Power]:
    """The sides that are named, then the collection's largest, then any."""
    box, names = sources.box or (), _named_sides(request, sources)
    if len(set(names)) < len(names) or len(names) > sides:
        raise InputError(f"{option('powers')} must name different powers, for {sides} sides.")
    rng = stream(request.seed, f"{recipe.kind} powers")
    size = dict.fromkeys(owned := sides_of(box), 0.0)
    for ship in box:
        if ship.side:
            size[ship.side] += ship.cost(request.rules)
    unnamed = bool(sources.brought) and not sides_of(sources.brought)
    others = (side for side in size if side not in names and not pooled)
    largest = sorted(others, key=lambda side: -size[side])
    names += shuffled(rng, largest[: max(0, sides - unnamed - len(names))])
    spare = shuffled(rng, [power.side for power in navies.powers()])
    if pooled and owned:
        spare = shuffled(rng, navies.worlds()) + spare
    spare = sorted((side for side in spare if side not in names), key=lambda side: side in owned)
    if unnamed and len(names) < sides:
        names.insert(0, spare.pop(0))
    return [power_for(name) for name in (names + spare)[:sides]]
