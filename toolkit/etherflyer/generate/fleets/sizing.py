"""Settling how large the fleets are to be, or saying why they cannot be had and what could."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from statistics import fmean
from typing import Any

from etherflyer.battle.model import Ship
from etherflyer.battle.wording import minutes_to_play
from etherflyer.errors import InputError
from etherflyer.generate.chance import pick, stream
from etherflyer.generate.fleets.drawing import (
    TOLERANCE,
    Fleet,
    Plan,
    Quota,
    can_command,
    draw,
    least_vessels,
)
from etherflyer.generate.fleets.forces import Force, Sources, choose_forces
from etherflyer.generate.recipes.schema import Recipe
from etherflyer.generate.request import LONGEST_EVENING, Request
from etherflyer.rules.vessels import CLASS_NUMBERS
from etherflyer.words.figures import duration, figure, listed

PROBES = 6
LARGE_FLEET = 30  # one probe is enough for more vessels than this
# Where the points are left open, these shares of the usual figure are tried in turn.
NEARBY = (
    *(1, 0.95, 1.05, 0.9, 1.1, 0.85, 1.15, 0.8, 0.75, 0.7, 1.25, 0.65, 0.6, 0.55, 0.5, 1.4),
    *(0.45, 0.4, 0.36, 0.32, 0.28, 0.24, 0.2, 0.16, 0.12, 0.08),
)

Found = tuple[Plan, tuple[Fleet, ...]]


def settle(request: Request, recipe: Recipe, sources: Sources) -> Found:
    """A plan that meets the request, with fleets that prove it."""
    forces = choose_forces(request, recipe, sources)
    _check_brought(request, forces[0])
    asked = request.points or _cost_of_brought(request, sources)
    usual = asked or _usual_points(request, recipe, forces)
    found = _first_that_works(request, recipe, sources, [asked] if asked else _nearby(usual))
    if found is None:
        reason = _reason(request, recipe, sources, forces, usual)
        ways = list(_ways_out(request, recipe, sources, usual))
        if not ways and sources.box is not None:
            ways = list(_ways_with_few_models(request, recipe, sources, usual))
        advice = (
            f"It would work {listed(ways, 'or')}."
            if ways
            else "No one change of options would mend it, so start again with fewer of them."
        )
        raise InputError(f"{reason} {advice}")
    return found


def _check_brought(request: Request, force: Force) -> None:
    if len(force.brought) >= request.most_ships:
        raise InputError(
            f"{request.against}: its {len(force.brought):,} vessels leave no room for an opponent, "
            f"as the limit for all sides is {request.most_ships:,}."
        )
    commands = sum(can_command(ship, request.rules) for ship in force.brought)
    if force.brought and force.players > max(1, commands):
        raise InputError(
            f"{request.against}: {force.players} players each need a vessel larger than class V, "
            f"and this fleet has {commands}. Lower --players."
        )


def _cost_of_brought(request: Request, sources: Sources) -> float:
    return math.fsum(ship.cost(request.rules) for ship in sources.brought)


def _nearby(points: float) -> list[float]:
    return list(dict.fromkeys(max(1, round(points * share)) for share in NEARBY))


def _ships_in_an_evening(request: Request, recipe: Recipe, sides: int) -> int:
    """The most vessels a side that there is time for."""
    turns, most = request.turns or recipe.turn_limit, request.most_ships // sides
    while request.minutes and most and minutes_to_play(most * sides, turns) > request.minutes:
        most -= 1
    return most


def _usual_points(request: Request, recipe: Recipe, forces: tuple[Force, ...]) -> float:
    usual = fmean(recipe.ships)
    if request.ships:
        # So many vessels cost more, or less, when only some classes are allowed.
        costs = {n: Ship(n, "", "", "").cost(request.rules) for n in CLASS_NUMBERS}
        dearness = fmean(costs[n] for n in request.classes) / fmean(costs.values())
        ships = fmean(request.ships) * dearness
    elif request.minutes:
        ships = 0.8 * _ships_in_an_evening(request, recipe, len(forces))
    elif max(request.players) > 1:
        ships = max(usual, 2 * max(request.players))
    else:
        return pick(stream(request.seed, "size"), recipe.sizes)
    return max(1, round(recipe.points * ships / usual))


def _quotas(
    request: Request, recipe: Recipe, forces: tuple[Force, ...], points: float, wide: bool
) -> tuple[Quota, ...]:
    """A `wide` quota lets the number of vessels be far from what is usual for the points."""
    scale = points / min(max(points, min(recipe.sizes)), max(recipe.sizes))
    scale = max(scale, math.sqrt(scale))
    brought = len(forces[0].brought)
    room = (request.most_ships - brought) // (len(forces) - bool(brought))
    if request.minutes:
        room = min(room, _ships_in_an_evening(request, recipe, len(forces)))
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


def _first_that_works(
    request: Request, recipe: Recipe, sources: Sources, candidates: list[float]
) -> Found | None:
    forces = choose_forces(request, recipe, sources)
    own = frozenset(design.name for design in sources.designs)
    wishes = dict.fromkeys([(True, own), (True, frozenset()), (False, frozenset[str]())])
    rng = stream(request.seed, "probe")
    for wide in (False,) if request.ships else (False, True):
        for points in candidates:
            quotas = _quotas(request, recipe, forces, points, wide)
            if _shortage(request, sources, quotas):
                continue
            large = max(map(least_vessels, forces, quotas)) > LARGE_FLEET
            for varied, designs in wishes:
                plan = Plan(request, forces, quotas, points, varied, designs)
                for _ in range(1 if large else PROBES):
                    if fleets := draw(plan, rng):
                        return plan, fleets
    return None


def _shortage(request: Request, sources: Sources, quotas: tuple[Quota, ...]) -> str | None:
    if sources.box is None:
        return None
    wanted = quotas[bool(sources.brought) :]
    has = math.fsum(ship.cost(request.rules) for ship in sources.box)
    needs = math.fsum(quota.points for quota in wanted)
    if has >= needs * (1 - TOLERANCE):
        return None
    return (
        f"{request.collection} has {figure(has)} points of models, and {figure(needs)} are needed."
    )


def _reason(
    request: Request, recipe: Recipe, sources: Sources, forces: tuple[Force, ...], points: float
) -> str:
    quotas = _quotas(request, recipe, forces, points, wide=True)
    if shortage := _shortage(request, sources, quotas):
        return shortage
    for force, quota in zip(forces, quotas, strict=True):
        if force.brought:
            continue
        if quota.most < max(quota.fewest, len(force.pools)):
            needs = max(quota.fewest, len(force.pools))
            limit = _what_limits(request, quota)
            return f"{limit} allows {quota.most} vessels a side, and a side needs {needs}."
        least = quota.fewest * min(pool.cheapest for pool in force.pools)
        most = quota.most * max(pool.dearest for pool in force.pools)
        count = " to ".join(map(str, dict.fromkeys(quota[1:])))
        if not least / (1 + TOLERANCE) <= quota.points <= most / (1 - TOLERANCE):
            return (
                f"A side of {count} of the vessels allowed costs from {figure(least)} to "
                f"{figure(most)} points, so it cannot come to {figure(quota.points)}."
            )
    return (
        f"No way was found to make {'matching' if request.mirror else 'unlike'} fleets within "
        f"{TOLERANCE:.0%} of {figure(points)} points from the vessels allowed, with one larger "
        "than class V for each player."
    )


def _what_limits(request: Request, quota: Quota) -> str:
    if request.ships and request.ships[1] == quota.most:
        return "--ships"
    if request.minutes:
        return f"A game of {duration(request.minutes)}"
    return f"The limit of {request.most_ships:,} in all"


def _ways_out(request: Request, recipe: Recipe, sources: Sources, points: float) -> Iterator[str]:
    """Single changes to the request, each tried and found to work."""
    fixed = bool(request.points or sources.brought)
    if fixed and (other := _points_that_work(request, recipe, sources, points)):
        yield f"with --points {figure(other)}"
    longer = request.minutes and min(LONGEST_EVENING, 2 * request.minutes)
    changes = {
        "without --ships": replace(request, ships=None),
        f"with --length {longer}min": replace(request, minutes=longer),
        "without --length": replace(request, minutes=None),
        "without --classes": replace(request, classes=CLASS_NUMBERS),
        "without --players": replace(request, players=(1,)),
        "without --no-variants": replace(request, variants=True),
        f"without --{'' if request.civilians else 'no-'}civilians": replace(
            request, civilians=None
        ),
        f"with{'out' * request.mirror} --mirror": replace(request, mirror=not request.mirror),
        "with --shared": replace(request, shared=bool(request.collection)),
        "with --sides 2": replace(request, sides=request.sides and min(2, request.sides)),
    }
    for advice, other_request in changes.items():
        if other_request != request and _works(other_request, recipe, sources):
            yield advice


def _ways_with_few_models(
    request: Request, recipe: Recipe, sources: Sources, points: float
) -> Iterator[str]:
    """The fewest changes that together suit a small collection, and then doing without it."""
    changes: dict[str, dict[str, Any]] = {
        "--sides 2": {"sides": request.sides and min(2, request.sides)},
        "--shared": {"shared": True},
        "--mirror": {"mirror": True},
    }
    flags = [flag for flag, change in changes.items() if replace(request, **change) != request]
    for together in (some for n in range(len(flags)) for some in combinations(flags, n + 1)):
        other = request
        for flag in together:
            other = replace(other, **changes[flag])
        if found := _points_that_work(other, recipe, sources, points):
            yield f"with {' '.join(together)} --points {figure(found)}"
            break
    if _works(replace(request, collection=None, shared=False), recipe, replace(sources, box=None)):
        yield "without --from" + " and --shared" * request.shared


def _works(request: Request, recipe: Recipe, sources: Sources) -> bool:
    with suppress(InputError):
        asked = request.points or _cost_of_brought(request, sources)
        usual = _usual_points(request, recipe, choose_forces(request, recipe, sources))
        return bool(
            _first_that_works(request, recipe, sources, [asked] if asked else _nearby(usual))
        )
    return False


def _points_that_work(
    request: Request, recipe: Recipe, sources: Sources, points: float
) -> float | None:
    """The nearest figure that is found to work."""
    with suppress(InputError):
        usual = _usual_points(request, recipe, choose_forces(request, recipe, sources))
        for other in sorted(_nearby(points) + _nearby(usual), key=lambda near: abs(near - points)):
            # Tried alone, so that it meets the same chances as it will when it is asked for.
            if _first_that_works(request, recipe, sources, [other]):
                return other
    return None
