"""The sides before their vessels are chosen, and what each may choose from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from etherflyer.battle.model import Ship
from etherflyer.battle.ownership import is_person
from etherflyer.errors import InputError, option
from etherflyer.generate.fleets.lineups import Lineup
from etherflyer.generate.fleets.navies import Power
from etherflyer.generate.fleets.players import can_command
from etherflyer.generate.fleets.pools import Muster, Pool, Shelf, pool_for
from etherflyer.generate.fleets.sources import Sources
from etherflyer.generate.recipes.schema import Recipe, Role
from etherflyer.generate.request import Request


@dataclass(frozen=True)
class Force:
    """A side before its vessels are chosen."""

    power: Power
    role: Role
    players: int
    names: tuple[str, ...] = ()  # of those players whom the request or a file names
    pools: tuple[Pool, ...] = ()  # one for each of its role's groups
    brought: tuple[Ship, ...] = ()  # a fleet that stays as it is
    pooled: bool = False  # it may have the models of any nation

    @cached_property
    def owners(self) -> frozenset[str]:
        """Those of its players who have a model on offer that would make them a command."""
        offered = (choice for pool in self.pools for choice in pool.choices if choice.commands)
        return frozenset(self.names) & {choice.models[0].player for choice in offered}


def choose_forces(
    request: Request, recipe: Recipe, sources: Sources, lineup: Lineup, muster: Muster
) -> tuple[Force, ...]:
    """The sides in order. A fleet that is brought comes first."""
    parts = zip(lineup.powers, lineup.roles, lineup.seats, lineup.names, strict=True)
    forces = [Force(*each, pooled=lineup.pooled) for each in parts]
    box = None if sources.box is None else _by_side(request, sources.box, lineup, muster)
    kept = [_kept(request, forces.pop(0), sources.brought)] if sources.brought else []
    everyone = {name for names in lineup.names for name in names}
    for force in forces:
        shelf = Shelf(force.power, sources.designs, box, frozenset(everyone - {*force.names}))
        pools = tuple(pool_for(request, recipe, each, shelf, muster) for each in force.role.groups)
        role = force.role.model_copy(update={"groups": tuple(pool.group for pool in pools)})
        kept.append(replace(force, role=role, pools=pools))
    return tuple(kept)


def _by_side(request: Request, box: Sequence[Ship], lineup: Lineup, muster: Muster) -> list[Ship]:
    """The models that may be used, each with the one side that it may serve, if there is one."""
    flags = {nation: power.side for power in lineup.powers for nation in power.nations}
    seats = {
        name: power.side
        for power, names in zip(lineup.powers, lineup.names, strict=True)
        for name in names
    }
    usable = []
    for ship in box:
        side = "" if lineup.pooled else flags.get(ship.side, ship.side)
        if muster.own_models and (seat := seats.get(ship.player or "")):
            if side not in ("", seat):
                continue
            side = seat
        elif muster.own_models and request.people and is_person(ship.player):
            continue  # its owner is not coming
        usable.append(replace(ship, side=side))
    return usable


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
    return replace(force, brought=ships)
