"""Settling how large the fleets are to be."""

import math
from itertools import product
from statistics import fmean

from etherflyer.battle.model import Ship
from etherflyer.battle.wording import minutes_to_play
from etherflyer.generate.chance import pick, stream
from etherflyer.generate.fleets.drawing import TOLERANCE, Fleet, Plan, Quota, draw, least_vessels
from etherflyer.generate.fleets.forces import choose_forces
from etherflyer.generate.fleets.sources import Sources
from etherflyer.generate.recipes.schema import Recipe
from etherflyer.generate.request import Request
from etherflyer.rules.vessels import CLASS_NUMBERS
from etherflyer.words.figures import figure

PROBES = 6
LARGE_FLEET = 30  # one probe is enough for more vessels than this
# Where the points are left open, these shares of the usual figure are tried in turn.
NEARBY = (
    *(1, 0.95, 1.05, 0.9, 1.1, 0.85, 1.15, 0.8, 0.75, 0.7, 1.25, 0.65, 0.6, 0.55, 0.5, 1.4),
    *(0.45, 0.4, 0.36, 0.32, 0.28, 0.24, 0.2, 0.16, 0.12, 0.08),
)


def nearby(points: float) -> list[float]:
    return list(dict.fromkeys(max(1, round(points * share)) for share in NEARBY))


class Sizing:
    """A request's forces, and the sizes of fleet that they can be given."""

    def __init__(self, request: Request, recipe: Recipe, sources: Sources) -> None:
        self.request, self.recipe, self.sources = request, recipe, sources
        self.forces = choose_forces(request, recipe, sources)
        self.asked = request.points or math.fsum(s.cost(request.rules) for s in sources.brought)
        self.usual = self._usual_points()

    def settled(self, points: float | None = None) -> tuple[Plan, tuple[Fleet, ...]] | None:
        """A plan at these points, or else as requested, with fleets that prove it."""
        request, points = self.request, points or self.asked
        own = frozenset(design.name for design in self.sources.designs)
        wishes = dict.fromkeys([(True, own), (True, frozenset()), (False, frozenset[str]())])
        rng, widths = stream(request.seed, "probe"), (False,) if request.ships else (False, True)
        for wide, size in product(widths, [points] if points else nearby(self.usual)):
            quotas = self.quotas(size, wide)
            if self.shortage(quotas):
                continue
            large = max(map(least_vessels, self.forces, quotas)) > LARGE_FLEET
            for varied, designs in wishes:
                plan = Plan(request, self.forces, quotas, size, varied, designs)
                for _ in range(1 if large else PROBES):
                    if fleets := draw(plan, rng):
                        return plan, fleets
        return None

    def quotas(self, points: float, wide: bool) -> tuple[Quota, ...]:
        """A `wide` quota lets the number of vessels be far from what is usual for the points."""
        request, recipe, forces = self.request, self.recipe, self.forces
        scale = points / min(max(points, min(recipe.sizes)), max(recipe.sizes))
        scale = max(scale, math.sqrt(scale))
        brought = len(forces[0].brought)
        room = (request.most_ships - brought) // (len(forces) - bool(brought))
        if request.minutes:
            room = min(room, self._ships_in_an_evening())
        quotas = []
        for force in forces:
            fewest, most = force.role.ships or recipe.ships
            fewest, most = round(fewest * scale), math.ceil(most * scale)
            if wide:
                fewest, most = 1, max(3 * most, 2 * force.players)
            fewest, most = request.ships or (min(fewest, room), most)
            strength = force.role.strength / (forces[0].role.strength if brought else 1)
            quotas.append(Quota(points * strength, max(fewest, force.players), min(most, room)))
        return tuple(quotas)

    def shortage(self, quotas: tuple[Quota, ...]) -> str | None:
        box, sheet = self.sources.box, self.request.collection
        has = math.fsum(ship.cost(self.request.rules) for ship in box or ())
        needs = math.fsum(quota.points for quota in quotas[bool(self.sources.brought) :])
        if box is None or has >= needs * (1 - TOLERANCE):
            return None
        return f"{sheet} has {figure(has)} points of models, and {figure(needs)} are needed."

    def _ships_in_an_evening(self) -> int:
        """The most vessels a side that there is time for."""
        request, sides = self.request, len(self.forces)
        turns, most = request.turns or self.recipe.turn_limit, request.most_ships // sides
        while request.minutes and most and minutes_to_play(most * sides, turns) > request.minutes:
            most -= 1
        return most

    def _usual_points(self) -> float:
        request, recipe, usual = self.request, self.recipe, fmean(self.recipe.ships)
        if request.ships:
            # So many vessels cost more, or less, when only some classes are allowed.
            costs = {n: Ship(n, "", "", "").cost(request.rules) for n in CLASS_NUMBERS}
            dearness = fmean(costs[n] for n in request.classes) / fmean(costs.values())
            ships = fmean(request.ships) * dearness
        elif request.minutes:
            ships = 0.8 * self._ships_in_an_evening()
        elif max(request.players) > 1:
            ships = max(usual, 2 * max(request.players))
        else:
            return pick(stream(request.seed, "size"), recipe.sizes)
        return max(1, round(recipe.points * ships / usual))
