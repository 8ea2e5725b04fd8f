"""Why the fleets of a request cannot be had, and the changes to it that were found to work."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple, replace
from itertools import combinations, islice
from typing import Any

from etherflyer.battle.wording import minutes_to_play
from etherflyer.errors import InputError, Unmet, option
from etherflyer.generate.fleets.drawing import TOLERANCE, Fleet, Plan, Quota
from etherflyer.generate.fleets.players import can_command
from etherflyer.generate.fleets.sizing import Sizing, nearby
from etherflyer.generate.fleets.sources import Sources
from etherflyer.generate.recipes.reader import load_recipe
from etherflyer.generate.recipes.schema import Recipe
from etherflyer.generate.request import DEFAULT_KIND, LONGEST_EVENING, Request
from etherflyer.generate.setup.fitting import OutOfReach
from etherflyer.words.figures import count, figure, listed

Changes = dict[str, Any]
MOST_PARTIES = 6  # smaller ones that are tried

# The options that may be given up, from the least missed to the most.
DISPENSABLE = (
    *("terrain", "variants", "civilians", "classes", "mirror", "ships", "turns", "table"),
    *("minutes", "points", "tilt", "players", "powers", "sides", "designs", "all_models"),
    *("people", "collection", "against"),
)
# Doing without one's own files or friends is no way to use them, so it is offered last.
OWN = {"people", "collection", "against"}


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
    offers = tuple(_Ways(request, recipe, sources, sizing).found())
    ways = [_worded(request, way) for way in offers]
    unmet = Unmet(f"{reason} It would work {listed(ways, 'or')}." if ways else reason)
    unmet.reason, unmet.offers = reason, offers
    raise unmet


def _marked(error: InputError) -> str:
    return " ".join(error.worded(option))


def _reason(sizing: Sizing) -> str:
    request, points = sizing.request, sizing.asked or sizing.usual
    quotas = sizing.quotas(points, wide=True)
    if sizing.misfit:
        return _marked(sizing.misfit)
    players = sum(force.players for force in sizing.forces)
    commands = _commands(request, sizing.sources)
    if commands is not None and commands < players:
        return (
            f"{count(players, 'player')} each need a vessel larger than class V, and these models "
            f"include {commands or 'none'}."
        )
    if request.all_models:
        size = f"within {TOLERANCE:.0%} of {figure(points)}" if sizing.asked else "of near equal"
        ships = f", with {option('ships', request.ships)}" if request.ships else ""
        return (
            f"No way was found to share all of {request.collection} among {len(sizing.forces)} "
            f"sides {size} points{ships}."
        )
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


def _commands(request: Request, sources: Sources) -> int | None:
    """How many players a collection and a fleet brought could serve."""
    ships = (*sources.brought, *(sources.box or ()))
    return None if sources.box is None else sum(can_command(ship, request.rules) for ship in ships)


def _what_limits(request: Request, quota: Quota) -> str:
    if request.ships and request.ships[1] == quota.most:
        return option("ships")
    if request.minutes:
        return option("minutes", request.minutes)
    return f"The limit of {request.most_ships:,} in all"


def _worded(request: Request, changes: Changes) -> str:
    if "kind" in changes:
        return f"as a `{changes['kind']}`"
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
        own = [self._without(name) for name in given if name in OWN]
        ways = [way for way in singles if way not in own and self._works(way)]
        if points := self._points({}):
            ways.insert(0, {"points": points})
        plainest = [{"kind": DEFAULT_KIND}] * (self._differs("kind", DEFAULT_KIND) and bool(own))
        if ways:
            too_few = 0 < self._request.head_count < self._recipe.side_range[0]
            return ways + list(filter(self._works, plainest * too_few))
        kept = [name for name in given if name not in OWN]
        way = self._with_few_models() or self._fewest_dropped(kept)
        # The whole of a small box may make a game, as its sides are allowed to be less even.
        last: list[Changes] = [*plainest, *own]
        if self._sources.box and not self._request.all_models:
            last.insert(0, {"all_models": True})
        ways = [way] * bool(way) + list(filter(self._works, last))
        return ways or list(filter(None, [self._fewest_dropped(given)]))

    def _is_too_short(self) -> bool:
        """Whether the players' own turn limit is what stands in the way, whatever the points."""
        misfit = self._sizing and self._sizing.misfit
        return bool(self._request.turns) and isinstance(misfit, OutOfReach)

    def _differs(self, name: str, value: object) -> bool:
        return bool(getattr(self._request, name) != value)

    def _without(self, *names: str) -> Changes:
        if "collection" in names:
            names += tuple(name for name in ("shared", "all_models") if self._differs(name, False))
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
            brought, box = len(self._sources.brought), len(self._sources.box or ())
            least = max(minutes_to_play(2 * brought, turns), 2 * request.minutes)
            least = minutes_to_play(brought + box, turns) if request.all_models else least
            if least > request.minutes:
                yield {"minutes": min(LONGEST_EVENING, least)}
        if request.people and not request.players:
            yield from islice(filter(self._works, self._other_parties()), 1)
        yield from ({name: value} for name, value in self._simplifications())

    def _other_parties(self) -> Iterator[Changes]:
        """The nearest numbers of people."""
        people, least = self._request.head_count, self._request.sides or self._recipe.side_range[0]
        most = min(people - 1, _commands(self._request, self._sources) or people)
        numbers = [least] if people < least else range(most, least - 1, -1)[:MOST_PARTIES]
        return ({"people": number} for number in numbers)

    def _simplifications(self) -> list[tuple[str, Any]]:
        request = self._request
        least = self._recipe.side_range[0]
        sides = request.sides and min(least, request.sides)
        if not sides and request.people and self._sizing and len(self._sizing.forces) > least:
            sides = least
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
            recipe = load_recipe(request.kind) if "kind" in changes else self._recipe
            return Sizing(request, recipe, self._sources.for_request(request))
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
        if self._request.all_models:  # only stand-ins can change what the box comes to
            figures = [n for n in nearby(sizing.usual) if 0.7 <= n / sizing.usual <= 1.15]
        able = filter(sizing.settled, figures)
        return next((n for n in able if self._works(changes | {"points": n})), None)
