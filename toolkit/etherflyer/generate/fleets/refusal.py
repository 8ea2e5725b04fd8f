"""Why the fleets of a request cannot be had, and the changes to it that were found to work."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple, replace
from itertools import combinations
from typing import Any

from etherflyer.battle.wording import minutes_to_play
from etherflyer.errors import InputError, option
from etherflyer.generate.fleets.drawing import TOLERANCE, Fleet, Plan, Quota
from etherflyer.generate.fleets.sizing import Sizing, nearby
from etherflyer.generate.fleets.sources import Sources
from etherflyer.generate.recipes.schema import Recipe
from etherflyer.generate.request import LONGEST_EVENING, Request
from etherflyer.generate.setup.fitting import OutOfReach
from etherflyer.words.figures import count, figure, listed

Changes = dict[str, Any]

# The options that may be given up, from the least missed to the most.
DISPENSABLE = (
    *("variants", "civilians", "classes", "mirror", "ships", "turns", "table", "minutes"),
    *("points", "tilt", "players", "powers", "sides", "designs", "collection", "against"),
)


def settle(request: Request, recipe: Recipe, sources: Sources) -> tuple[Plan, tuple[Fleet, ...]]:
    """A plan and fleets that prove it, or else an InputError that says what would work."""
    sizing = None
    try:
        sizing = Sizing(request, recipe, sources)
        if settled := sizing.settled():
            return settled
        reason = _reason(sizing)
    except InputError as error:
        reason = _marked(error)
    ways = [_worded(request, way) for way in _Ways(request, recipe, sources, sizing).found()]
    raise InputError(f"{reason} It would work {listed(ways, 'or')}." if ways else reason)


def _marked(error: InputError) -> str:
    return " ".join(error.worded(option))


def _reason(sizing: Sizing) -> str:
    request, points = sizing.request, sizing.asked or sizing.usual
    quotas = sizing.quotas(points, wide=True)
    if sizing.misfit:
        return _marked(sizing.misfit)
    if sizing.asked and (shortage := sizing.shortage(quotas)):
        return shortage
    for force, quota in zip(sizing.forces, quotas, strict=True):
        if force.brought:
            continue
        if quota.most < (needs := max(quota.fewest, len(force.pools))):
            limit, allowed = _what_limits(request, quota), count(quota.most, "vessel")
            whose = "for each opponent" if request.against else "a side"
            return f"{limit} allows {allowed} {whose}, and {force.power.name} needs {needs}."
        least = quota.fewest * min(pool.cheapest for pool in force.pools)
        most = quota.most * max(pool.dearest for pool in force.pools)
        number = " to ".join(map(str, dict.fromkeys(quota[1:])))
        if sizing.asked and not least / (1 + TOLERANCE) <= quota.points <= most / (1 - TOLERANCE):
            return (
                f"A side of {number} of the vessels allowed costs from {figure(least)} to "
                f"{figure(most)} points, so it cannot come to {figure(quota.points)}."
            )
    size = f"within {TOLERANCE:.0%} of {figure(points)}" if sizing.asked else "of equal"
    return (
        f"No way was found to make {'matching' if request.mirror else 'unlike'} fleets {size} "
        "points from the vessels allowed, with one larger than class V for each player."
    )


def _what_limits(request: Request, quota: Quota) -> str:
    if request.ships and request.ships[1] == quota.most:
        return option("ships")
    if request.minutes:
        return option("minutes", request.minutes)
    return f"The limit of {request.most_ships:,} in all"


def _worded(request: Request, changes: Changes) -> str:
    added, dropped = [], []
    for name, value in changes.items():
        if value == getattr(Request, name):
            was = getattr(request, name)
            dropped.append(option(name, was if isinstance(was, bool) else None))
        else:
            added.append(option(name, value))
    parts = {"with": " ".join(added), "without": listed(dropped)}
    return " and ".join(f"{word} {options}" for word, options in parts.items() if options)


class _Ways:
    """Changes to a request, each of which is tried just as it will be when it is asked for."""

    def __init__(
        self, request: Request, recipe: Recipe, sources: Sources, sizing: Sizing | None
    ) -> None:
        self._request, self._recipe, self._sources, self._sizing = request, recipe, sources, sizing

    def found(self) -> list[Changes]:
        given = [name for name in DISPENSABLE if self._differs(name, getattr(Request, name))]
        singles = [*self._additions(), *(self._without(name) for name in given)]
        # Doing without one's own files is no way to use them, so it is offered last.
        own = [way for way in singles if way.keys() & {"collection", "against"}]
        ways = [way for way in singles if way not in own and self._works(way)]
        if points := self._points({}):
            ways.insert(0, {"points": points})
        if ways:
            return ways
        kept = [name for name in given if name not in ("collection", "against")]
        way = self._with_few_models() or self._fewest_dropped(kept)
        ways = [way] * bool(way) + list(filter(self._works, own))
        return ways or list(filter(None, [self._fewest_dropped(given)]))

    def _is_too_short(self) -> bool:
        """Whether the players' own turn limit is what stands in the way, whatever the points."""
        misfit = self._sizing and self._sizing.misfit
        return bool(self._request.turns) and isinstance(misfit, OutOfReach)

    def _differs(self, name: str, value: object) -> bool:
        return bool(getattr(self._request, name) != value)

    def _without(self, *names: str) -> Changes:
        names += ("shared",) * ("collection" in names and self._request.shared)
        return {name: getattr(Request, name) for name in names}

    def _additions(self) -> Iterator[Changes]:
        request, sizing = self._request, self._sizing
        if sizing and isinstance(sizing.misfit, OutOfReach) and sizing.misfit.turns:
            yield {"turns": sizing.misfit.turns}
        elif sizing and sizing.misfit and not isinstance(sizing.misfit, OutOfReach):
            width, depth = astuple(request.table) if request.table else self._recipe.table
            for times in (2, 4):
                way = {"table": (times * width, times * depth)}
                if self._works(way):
                    yield way
                    break
        if request.minutes:
            turns = request.turns or self._recipe.turn_limit
            least = minutes_to_play(2 * len(self._sources.brought), turns)
            yield {"minutes": min(LONGEST_EVENING, max(least, 2 * request.minutes))}
        yield from ({name: value} for name, value in self._simplifications())

    def _simplifications(self) -> list[tuple[str, Any]]:
        request = self._request
        sides = request.sides and min(self._recipe.side_range[0], request.sides)
        every = {"sides": sides, "shared": bool(request.collection), "mirror": True}
        return [pair for pair in every.items() if self._differs(*pair)]

    def _with_few_models(self) -> Changes:
        """The fewest changes that together suit a small collection."""
        changes = self._simplifications() if self._request.collection else []
        for some in (some for n in range(len(changes)) for some in combinations(changes, n + 1)):
            if self._works(way := dict(some)):
                return way
            if points := self._points(way):
                return way | {"points": points}
        return {}

    def _fewest_dropped(self, names: list[str]) -> Changes:
        """All of these are given up, and then each is taken back if it can be."""
        if not names or not self._works(self._without(*names)):
            return {}
        for name in names[::-1]:
            rest = [each for each in names if each != name]
            if rest and self._works(self._without(*rest)):
                names = rest
        return self._without(*names)

    def _changed(self, changes: Changes) -> Sizing | None:
        if "powers" in changes and "against" not in changes and self._sources.picked:
            return None
        with suppress(InputError):
            request = replace(self._request, **changes)
            return Sizing(request, self._recipe, self._sources.for_request(request))
        return None

    def _works(self, changes: Changes) -> bool:
        return bool((sizing := self._changed(changes)) and sizing.settled())

    def _points(self, changes: Changes) -> float | None:
        """The nearest figure that works."""
        asked = self._sizing and self._sizing.asked and not self._is_too_short()
        if not asked or (sizing := self._changed(changes)) is None:
            return None
        points = sizing.asked or sizing.usual
        figures = sorted({*nearby(points), *nearby(sizing.usual)}, key=lambda n: abs(n - points))
        able = filter(sizing.settled, figures)
        return next((n for n in able if self._works(changes | {"points": n})), None)
