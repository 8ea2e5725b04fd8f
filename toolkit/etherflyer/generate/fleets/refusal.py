"""Why the fleets of a request cannot be had, and the changes to it that were found to work."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import Any

from etherflyer.errors import InputError, option
from etherflyer.generate.fleets.drawing import TOLERANCE, Quota
from etherflyer.generate.fleets.sizing import Sizing, nearby
from etherflyer.generate.request import LONGEST_EVENING, Request
from etherflyer.rules.vessels import CLASS_NUMBERS
from etherflyer.words.figures import duration, figure, listed


def refusal(sizing: Sizing) -> InputError:
    ways = list(_single_changes(sizing))
    if not ways and sizing.sources.box is not None:
        ways = list(_ways_with_few_models(sizing))
    advice = "No one change of options would mend it, so start again with fewer of them."
    advice = f"It would work {listed(ways, 'or')}." if ways else advice
    return InputError(f"{_reason(sizing)} {advice}")


def _reason(sizing: Sizing) -> str:
    request, points = sizing.request, sizing.asked or sizing.usual
    quotas = sizing.quotas(points, wide=True)
    if shortage := sizing.shortage(quotas):
        return shortage
    for force, quota in zip(sizing.forces, quotas, strict=True):
        if force.brought:
            continue
        if quota.most < (needs := max(quota.fewest, len(force.pools))):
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
        return option("ships")
    if request.minutes:
        return f"A game of {duration(request.minutes)}"
    return f"The limit of {request.most_ships:,} in all"


def _single_changes(sizing: Sizing) -> Iterator[str]:
    request = sizing.request
    if sizing.asked and (points := _points_that_work(sizing)):
        yield f"with {option('points', points)}"
    changes: list[tuple[str, Any]] = [
        ("ships", None),
        ("minutes", request.minutes and min(LONGEST_EVENING, 2 * request.minutes)),
        *(("minutes", None), ("classes", CLASS_NUMBERS), ("players", (1,)), ("variants", True)),
        *(
            ("civilians", None),
            ("mirror", not request.mirror),
            ("shared", bool(request.collection)),
        ),
        ("sides", request.sides and min(2, request.sides)),
    ]
    for name, value in changes:
        was = getattr(request, name)
        if value != was and (other := _changed(sizing, {name: value})) and other.settled():
            if value == getattr(Request, name):
                yield f"without {option(name, was if isinstance(was, bool) else None)}"
            else:
                yield f"with {option(name, value)}"


def _ways_with_few_models(sizing: Sizing) -> Iterator[str]:
    """The fewest changes that together suit a small collection, and then doing without it."""
    request = sizing.request
    every = {"sides": request.sides and min(2, request.sides), "shared": True, "mirror": True}
    changes = [pair for pair in every.items() if getattr(request, pair[0]) != pair[1]]
    for some in (some for n in range(len(changes)) for some in combinations(changes, n + 1)):
        if (other := _changed(sizing, dict(some))) and (points := _points_that_work(other)):
            yield "with " + " ".join(option(*pair) for pair in (*some, ("points", points)))
            break
    if (other := _changed(sizing, {"collection": None, "shared": False})) and other.settled():
        yield f"without {option('collection')}" + f" and {option('shared')}" * request.shared


def _changed(sizing: Sizing, changes: dict[str, Any]) -> Sizing | None:
    request = replace(sizing.request, **changes)
    sources = sizing.sources if request.collection else replace(sizing.sources, box=None)
    with suppress(InputError):
        return Sizing(request, sizing.recipe, sources)
    return None


def _points_that_work(sizing: Sizing) -> float | None:
    """The nearest figure. Each is tried alone, as it will be when it is asked for."""
    points = sizing.asked or sizing.usual
    figures = sorted(nearby(points) + nearby(sizing.usual), key=lambda near: abs(near - points))
    return next(filter(sizing.settled, figures), None)
