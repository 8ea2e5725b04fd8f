"""Settling how large the fleets are to be."""

import math
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import product
from random import Random
from statistics import fmean

from etherflyer.battle.model import Ship
from etherflyer.battle.wording import minutes_to_play
from etherflyer.errors import InputError, option
from etherflyer.generate.chance import pick, stream
from etherflyer.generate.fleets.drawing import (
    TOLERANCE,
    Fleet,
    Plan,
    Quota,
    could_add_up,
    draw,
    least_vessels,
)
from etherflyer.generate.fleets.forces import Force, choose_forces
from etherflyer.generate.fleets.pools import Muster
from etherflyer.generate.fleets.sources import Sources
from etherflyer.generate.recipes.schema import Recipe
from etherflyer.generate.remarks import breaches
from etherflyer.generate.request import Request
from etherflyer.generate.setup.fitting import set_out
from etherflyer.rules.vessels import CLASS_NUMBERS
from etherflyer.words.figures import figure, listed

PROBES = 6
MOST_MISFITS = 12  # draws that cannot be set out, before the request is given up
# Where no points are asked for, a collection that cannot give even fleets may give these.
UNEVEN = 0.12
MUSTERS = tuple(
    Muster(own_models, *rest)
    for own_models in (True, False)
    for rest in ((False, False), (True, False), (True, True))
)
LARGE_FLEET = 30  # one probe is enough for more vessels than this
# Where the points are left open, these shares of the usual figure are tried in turn.
NEARBY = (
    *(1, 0.95, 1.05, 0.9, 1.1, 0.85, 1.15, 0.8, 0.75, 0.7, 1.25, 0.65, 0.6, 0.55, 0.5, 1.4),
    *(0.45, 0.4, 0.36, 0.32, 0.28, 0.24, 0.2, 0.16, 0.12, 0.08),
)


def nearby(points: float) -> list[float]:
    return list(dict.fromkeys(max(1, round(points * share)) for share in NEARBY))


def _probes(plan: Plan, rng: Random) -> Iterator[tuple[Fleet, ...]]:
    large = max(map(least_vessels, plan.forces, plan.quotas)) > LARGE_FLEET
    return filter(None, (draw(plan, rng) for _ in range(1 if large else PROBES)))


class Sizing:
    """A request's forces, and the sizes of fleet that they can be given."""

    def __init__(self, request: Request, recipe: Recipe, sources: Sources) -> None:
        self.request, self.recipe, self.sources = request, recipe, sources
        self.forces = choose_forces(request, recipe, sources, MUSTERS[-1])
        self.asked = request.points or math.fsum(s.cost(request.rules) for s in sources.brought)
        self.usual = self._usual_points()
        self.misfit: InputError | None = None  # why fleets that were drawn could not be set out
        if request.mirror and (broken := list(breaches(request, sources.brought))):
            options = listed([name for name, _ in broken])
            raise InputError(
                f"{option('mirror')} copies the fleet in {request.against}, which has "
                f"{listed([has for _, has in broken])}, so {options} cannot hold for any side."
            )

    def settled(self, points: float | None = None) -> tuple[Plan, tuple[Fleet, ...]] | None:
        """A plan at these points, or else as requested, with fleets that prove it."""
        rng, misfits = stream(self.request.seed, "probe"), 0
        for plan in self._plans(points or self.asked):
            for fleets in _probes(plan, rng):
                try:
                    set_out(self.recipe, plan, fleets, {})
                    return plan, fleets
                except InputError as error:
                    self.misfit, misfits = error, misfits + 1
            if misfits >= MOST_MISFITS:
                break
        return None

    @cached_property
    def _musters(self) -> list[tuple[tuple[Force, ...], bool]]:
        """The different forces to try, and whether their owners must have commands of their own."""
        found = []
        for muster in MUSTERS if self.sources.box else ():
            with suppress(InputError):
                forces = choose_forces(self.request, self.recipe, self.sources, muster)
                entry = forces, muster.own_models and any(force.owners for force in forces)
                found += [entry] * (entry not in found)
        return found or [(self.forces, False)]

    def _plans(self, points: float) -> Iterator[Plan]:
        """From the most to the least pleasing."""
        request = self.request
        own = frozenset(design.name for design in self.sources.designs)
        wishes = dict.fromkeys([(True, own), (True, frozenset()), (False, frozenset[str]())])
        widths = (False,) if request.ships else (False, True)
        sizes = [points] if points else nearby(self.usual)
        # A much smaller game is worse than a civilian in the line, or a model lent.
        bands = [
            [size for size in sizes if (2 * size < sizes[0]) is small] for small in (False, True)
        ]
        tolerances = (TOLERANCE,) if points or not self.sources.box else (TOLERANCE, UNEVEN)

        @cache
        def has_hope(size: float, wide: bool, tolerance: float) -> bool:
            """Whether a collection gives fleets of this size when nothing else is asked of it."""
            quotas = self.quotas(size, wide)
            plan = Plan(request, self.forces, quotas, size, False, tolerance=tolerance)
            if self.shortage(quotas, tolerance) or not could_add_up(plan):
                return False
            return not self.sources.box or any(_probes(plan, stream(request.seed, "hope")))

        for tolerance, band in product(tolerances, bands):
            for (forces, for_owners), wide, size in product(self._musters, widths, band):
                if has_hope(size, wide, tolerance):
                    plan = Plan(request, forces, self.quotas(size, wide), size, True)
                    plan = replace(plan, tolerance=tolerance, for_owners=for_owners)
                    if could_add_up(plan):
                        yield from (replace(plan, varied=v, own_designs=d) for v, d in wishes)

    def quotas(self, points: float, wide: bool) -> tuple[Quota, ...]:
        """A `wide` quota lets the number of vessels be far from what is usual for the points."""
        request, recipe, forces = self.request, self.recipe, self.forces
        scale = points / min(max(points, min(recipe.sizes)), max(recipe.sizes))
        scale = max(scale, math.sqrt(scale))
        brought = len(forces[0].brought)
        room = self._room()
        quotas = []
        for force in forces:
            players = max(each.players for each in forces) if request.mirror else force.players
            fewest, most = force.role.ships or recipe.ships
            fewest, most = round(fewest * scale), math.ceil(most * scale)
            if wide:
                fewest, most = 1, max(3 * most, 2 * players)
            fewest, most = request.ships or (min(fewest, room), most)
            if request.mirror and brought:
                fewest = most = brought
            strength = force.role.strength / (forces[0].role.strength if brought else 1)
            quotas.append(Quota(points * strength, max(fewest, players), min(most, room)))
        return tuple(quotas)

    def shortage(self, quotas: tuple[Quota, ...], tolerance: float = TOLERANCE) -> str | None:
        box, sheet = self.sources.box, self.request.collection
        has = math.fsum(ship.cost(self.request.rules) for ship in box or ())
        needs = math.fsum(quota.points for quota in quotas[bool(self.sources.brought) :])
        if box is None or has >= needs * (1 - tolerance):
            return None
        return f"{sheet} has {figure(has)} points of models, and {figure(needs)} are needed."

    def _room(self) -> int:
        """The most vessels that there is room and time for, on each side that is drawn."""
        request, brought = self.request, len(self.sources.brought)
        sides, turns = len(self.forces) - bool(brought), request.turns or self.recipe.turn_limit

        def minutes(each: int) -> int:
            return minutes_to_play(brought + each * sides, turns)

        counts = range(1, (request.most_ships - brought) // sides + 1)
        return bisect(counts, request.minutes, key=minutes) if request.minutes else len(counts)

    def _usual_points(self) -> float:
        request, recipe, usual = self.request, self.recipe, fmean(self.recipe.ships)
        if request.ships:
            # So many vessels cost more, or less, when only some classes are allowed.
            costs = {n: Ship(n, "", "", "").cost(request.rules) for n in CLASS_NUMBERS}
            dearness = fmean(costs[n] for n in request.classes) / fmean(costs.values())
            ships = fmean(request.ships) * dearness
        elif request.minutes:
            ships = 0.8 * self._room()
        elif max(request.players, default=1) > 1:
            ships = max(usual, 2 * max(request.players))
        else:
            return pick(stream(request.seed, "size"), recipe.sizes)
        return max(1, round(recipe.points * ships / usual))
