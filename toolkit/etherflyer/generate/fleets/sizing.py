"""Settling how large the fleets are to be."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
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
from etherflyer.generate.fleets.lineups import Lineup, lineups
from etherflyer.generate.fleets.pools import Muster
from etherflyer.generate.fleets.sources import Sources
from etherflyer.generate.recipes.schema import Recipe
from etherflyer.generate.remarks import barred, breaches
from etherflyer.generate.request import Request
from etherflyer.generate.setup.fitting import set_out
from etherflyer.rules.vessels import CLASS_NUMBERS
from etherflyer.words.figures import duration, figure, listed

PROBES = 6
MOST_MISFITS = 12  # draws that cannot be set out, before the request is given up
# Where no points are asked for, a collection that cannot give even fleets may give these.
UNEVEN = 0.12
LOPSIDED = 0.25  # and one that must all be used, these
MUSTERS = tuple(
    Muster(own_models, *[True] * eased) for own_models in (True, False) for eased in range(4)
)
Forces = tuple[Force, ...]
LARGE_FLEET = 30  # one probe is enough for more vessels than this
# Where the points are left open, these shares of the usual figure are tried in turn.
NEARBY = (
    *(1, 0.95, 1.05, 0.9, 1.1, 0.85, 1.15, 0.8, 0.75, 0.7, 1.25, 0.65, 0.6, 0.55, 0.5, 1.4),
    *(0.45, 0.4, 0.36, 0.32, 0.28, 0.24, 0.2, 0.16, 0.12, 0.08),
)


def nearby(points: float) -> list[float]:
    return list(dict.fromkeys(max(1, round(points * share)) for share in NEARBY))


def probes(plan: Plan, rng: Random) -> Iterator[tuple[Fleet, ...]]:
    large = max(map(least_vessels, plan.forces, plan.quotas)) > LARGE_FLEET
    return filter(None, (draw(plan, rng) for _ in range(1 if large else PROBES)))


def _mean_points(plan: Plan, fleets: Sequence[Fleet]) -> float:
    """Stand-ins and prizes do not cost what their models do."""
    strength = sum(force.role.strength for force in plan.forces)
    return max(1, round(math.fsum(fleet.points for fleet in fleets) / strength))


def _check_whole_box(request: Request, recipe: Recipe, sources: Sources) -> None:
    box, every = sources.box or (), option("all_models")
    if request.mirror:
        raise InputError(f"{every} cannot go with {option('mirror')}.")
    for name, has in barred(request, box):
        raise InputError(f"{request.collection} has {has}, so {every} cannot go with {name}.")
    vessels = len(box) + len(sources.brought)
    if vessels > request.most_ships:
        raise InputError(f"{vessels:,} models are above the limit of {request.most_ships:,}.")
    minutes = minutes_to_play(vessels, request.turns or recipe.turn_limit)
    if request.minutes and minutes > request.minutes:
        raise InputError(f"All {vessels:,} models would take about {duration(minutes)} to play.")


class Sizing:
    """A request's forces, and the sizes of fleet that they can be given."""

    def __init__(self, request: Request, recipe: Recipe, sources: Sources) -> None:
        self.request, self.recipe, self.sources = request, recipe, sources
        if request.terrain == "none" and recipe.terrain:
            raise InputError(f"`{recipe.kind}` needs its terrain.")
        if request.all_models:
            _check_whole_box(request, recipe, sources)
        self._lineups = self._usable(lineups(request, recipe, sources))
        self.forces = self._lineups[-1][1]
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
            for fleets in probes(plan, rng):
                try:
                    if self.request.all_models and not self.asked:
                        plan = replace(plan, points=_mean_points(plan, fleets))
                    set_out(self.recipe, plan, fleets, {})
                    return plan, fleets
                except InputError as error:
                    self.misfit, misfits = error, misfits + 1
            if misfits >= MOST_MISFITS:
                break
        return None

    def _usable(self, every: list[Lineup]) -> list[tuple[Lineup, Forces]]:
        """Each that gives every group something to choose from, with its least fussy forces."""
        usable, errors = [], []
        for lineup in every:
            try:
                usable.append((lineup, self._forces(lineup, MUSTERS[-1])))
            except InputError as error:
                errors.append(error)
        if not usable:
            raise errors[0]
        return usable

    def _forces(self, lineup: Lineup, muster: Muster) -> Forces:
        return choose_forces(self.request, self.recipe, self.sources, lineup, muster)

    @cached_property
    def _musters(self) -> list[tuple[int, Forces, bool]]:
        """The forces to try: their lineup, and whether owners must have commands of their own."""
        found: list[tuple[int, Forces, bool]] = []
        last = []
        for number, (lineup, _) in enumerate(self._lineups):
            for muster in MUSTERS if self.sources.box else MUSTERS[-1:]:
                if self.request.all_models and any(muster[1:]) and not muster.makeshift:
                    continue
                with suppress(InputError):
                    forces = self._forces(lineup, muster)
                    entry = number, forces, any(force.owners for force in forces)
                    if entry not in found and self._has_every_model(forces):
                        found.append(entry)
                        last += [(number, forces, False)] * (entry[2] and not muster.own_models)
        return found + last

    def _has_every_model(self, forces: Forces) -> bool:
        """Whether each has a place, if all must be used."""
        pools = (pool for force in forces for pool in force.pools if pool.group.is_main)
        sets = {choice.stock: len(choice.models) for pool in pools for choice in pool.choices}
        return not self.request.all_models or sum(sets.values()) == len(self.sources.box or ())

    def _plans(self, points: float) -> Iterator[Plan]:
        """From the most to the least pleasing."""
        request, box = self.request, self.sources.box
        tolerances = (TOLERANCE,) if points or not box else (TOLERANCE, UNEVEN)
        worths = (True, False) if request.people or request.players else (False,)
        tiers = list(product(worths, tolerances))
        if not request.all_models:
            yield from self._part_plans(points, tiers)
            return
        tiers += [(False, LOPSIDED)] * (not points)
        size = points or self.usual
        for (worthwhile, tolerance), (_, forces, for_owners) in product(tiers, self._musters):
            plan = Plan(request, forces, self.quotas(size, True, forces), size, False)
            yield replace(plan, tolerance=tolerance, for_owners=for_owners, worthwhile=worthwhile)

    def _part_plans(self, points: float, tiers: list[tuple[bool, float]]) -> Iterator[Plan]:
        request, box = self.request, self.sources.box
        own = frozenset(design.name for design in self.sources.designs)
        wishes = dict.fromkeys([(True, own), (True, frozenset()), (False, frozenset[str]())])
        widths = (False,) if request.ships else (False, True)
        sizes = [points] if points else nearby(self.usual)
        if box and not points and (whole := self._box_points()) < self.usual:
            sizes = list(dict.fromkeys([whole, *sizes]))  # a small box is used up if it can be
        # A much smaller game is worse than a civilian in the line, or a model lent.
        bands = [
            [size for size in sizes if (2 * size < sizes[0]) is small] for small in (False, True)
        ]

        @cache
        def has_hope(lineup: int, size: float, wide: bool, worth: bool, tolerance: float) -> bool:
            """Whether a collection gives fleets of this size when little else is asked of it."""
            forces = self._lineups[lineup][1]
            quotas = self.quotas(size, wide, forces)
            plan = Plan(request, forces, quotas, size, False, tolerance=tolerance, worthwhile=worth)
            if self.shortage(quotas, tolerance) or not could_add_up(plan):
                return False
            return not box or any(probes(plan, stream(request.seed, "hope")))

        for (worthwhile, tolerance), band in product(tiers, bands):
            for (lineup, forces, for_owners), wide, size in product(self._musters, widths, band):
                if has_hope(lineup, size, wide, worthwhile, tolerance):
                    plan = Plan(request, forces, self.quotas(size, wide, forces), size, True)
                    plan = replace(plan, tolerance=tolerance, for_owners=for_owners)
                    plan = replace(plan, worthwhile=worthwhile)
                    if could_add_up(plan):
                        yield from (replace(plan, varied=v, own_designs=d) for v, d in wishes)

    def _box_points(self) -> float:
        """A side's share of the whole box."""
        total = math.fsum(ship.cost(self.request.rules) for ship in self.sources.box or ())
        strength = sum(force.role.strength for force in self.forces if not force.brought)
        return max(1, round(total / strength))

    def quotas(self, points: float, wide: bool, forces: Forces = ()) -> tuple[Quota, ...]:
        """A `wide` quota lets the number of vessels be far from what is usual for the points."""
        request, recipe, forces = self.request, self.recipe, forces or self.forces
        scale = points / min(max(points, min(recipe.sizes)), max(recipe.sizes))
        scale = max(scale, math.sqrt(scale))
        brought = len(forces[0].brought)
        room = request.most_ships if request.all_models else self._room()
        quotas = []
        for force in forces:
            players = max(each.players for each in forces) if request.mirror else force.players
            fewest, most = force.role.ships or recipe.ships
            fewest, most = round(fewest * scale), math.ceil(most * scale)
            if wide:
                fewest, most = 1, room if request.all_models else max(3 * most, 2 * players)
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
        players = max(force.players for force in self.forces)
        if request.all_models:
            return self._box_points()
        if request.ships:
            # So many vessels cost more, or less, when only some classes are allowed.
            costs = {n: Ship(n, "", "", "").cost(request.rules) for n in CLASS_NUMBERS}
            dearness = fmean(costs[n] for n in request.classes) / fmean(costs.values())
            ships = fmean(request.ships) * dearness
        elif request.minutes:
            ships = 0.8 * self._room()
        elif players > 1:
            ships = max(usual, 2 * players)
        else:
            return pick(stream(request.seed, "size"), recipe.sizes)
        return max(1, round(recipe.points * ships / usual))
