"""Who the sides are: their roles, their powers and their players."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from etherflyer.battle.model import Ship
from etherflyer.errors import InputError, option
from etherflyer.generate.chance import shuffled, stream
from etherflyer.generate.fleets import navies
from etherflyer.generate.fleets.navies import Power, alliance, power_for, power_named
from etherflyer.generate.fleets.party import among, coming, seats_for, sides_for
from etherflyer.generate.fleets.players import owners_of
from etherflyer.generate.fleets.sources import Sources, sides_of
from etherflyer.generate.fleets.teams import Picker, Place, Teams
from etherflyer.generate.recipes.schema import Recipe, Role
from etherflyer.generate.request import Request
from etherflyer.words.suggest import folded


class Lineup(NamedTuple):
    """Each has an entry for every side. A fleet that is brought comes first."""

    roles: Sequence[Role]
    powers: Sequence[Power]
    seats: Sequence[int]
    names: Sequence[tuple[str, ...]]  # of those players who are named
    pooled: bool  # the nations in the box count for nothing


def lineups(request: Request, recipe: Recipe, sources: Sources) -> list[Lineup]:
    """The ways of making up the sides that are worth trying, the best first."""
    asked = _named_powers(request, sources)
    roles = _roles(request, recipe, len(asked), bool(sources.brought))
    seats = seats_for(request, len(roles), sources.brought)
    if request.tilt and len(request.tilt) != len(roles):
        figures = len(request.tilt)
        raise InputError(f"{option('tilt')} has {figures} figures for {len(roles)} sides.")
    nations = [nation for power in asked for nation in power.nations]
    if len(set(nations)) < len(nations) or len(asked) > len(roles):
        raise InputError(f"{option('powers')} must name different powers, for {len(roles)} sides.")
    maker = _Maker(request, recipe, sources, roles, seats, asked)
    if _is_one_box(request, sources, len(roles)):
        return [maker.lineup(pooled=True)[0]]
    by_nation, left_out = maker.lineup(pooled=False)
    if not (maker.free_hand and sides_of(sources.box or ())):
        return [by_nation]
    pooled, _ = maker.lineup(pooled=True)
    # A person's own models matter more than the sheet's flags, but less than powers asked for.
    return [pooled, by_nation] if left_out and not request.powers else [by_nation, pooled]


def _is_one_box(request: Request, sources: Sources, sides: int) -> bool:
    """A collection with too few sides of its own can only be meant as one box for all."""
    box, taken = sources.box or (), sides_of(sources.brought)
    own = [side for side in sides_of(box) if side not in taken]
    too_few = len(own) < sides - bool(sources.brought) and all(ship.side for ship in box)
    return bool(box) and (request.shared or too_few)


def _roles(request: Request, recipe: Recipe, named: int, brought: bool) -> list[Role]:
    least, most = recipe.side_range
    by_people = 0 if request.players else sides_for(request.head_count, least, most)
    sides = request.sides or max(least, named, len(request.players), by_people)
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


def _named_powers(request: Request, sources: Sources) -> list[Power]:
    """The side brought, and then those asked for."""
    brought = sides_of(sources.brought)
    owned = {folded(side): side for side in (*sides_of(sources.box or ()), *brought)}
    asked = []
    for entry in request.powers:
        sides = []
        for word in [entry] if folded(entry) in owned else navies.allies_in(entry):
            side = power_for(word).side
            if power_named(word) is None and folded(side) not in owned:
                raise InputError(navies.no_such_power(word))
            sides.append(owned.get(folded(side), side))
        asked.append(alliance(sides))
    if [power.side for power in asked[:1]] == brought:
        return asked
    return [*map(power_for, brought), *asked]


class _Maker:
    """Fills the sides that are not brought."""

    def __init__(
        self,
        request: Request,
        recipe: Recipe,
        sources: Sources,
        roles: Sequence[Role],
        seats: Sequence[int],
        asked: Sequence[Power],
    ) -> None:
        self._request, self._recipe, self._roles, self._seats = request, recipe, roles, seats
        self._box, self._first = sources.box or (), int(bool(sources.brought))
        self._taken = sides_of(sources.brought)
        nameless = sources.brought and not self._taken and len(asked) < len(roles)
        self._asked = [*[None] * bool(nameless), *asked, *[None] * len(roles)][: len(roles)]
        self._kept = among(request, owners_of(sources.brought))
        if request.people:
            del self._kept[seats[0] :]
        names = coming(request, [*self._box, *sources.brought] if request.people else self._box)
        names = [name for name in names if name not in self._kept]
        room = sum(seats[self._first :])
        self._names = names[:room]
        self._kept += names[room:] if request.names else ()
        # Only these requests may have allies, or sides that mix the sheet's nations.
        self.free_hand = bool(request.people or request.all_models or (request.players and names))
        self._points = request.points or sum(s.cost(request.rules) for s in sources.brought)

    def lineup(self, *, pooled: bool) -> tuple[Lineup, int]:
        """With it, the number of owners who have no warship of their own on their side."""
        request, first = self._request, self._first
        box = [replace(ship, side="") if pooled else ship for ship in self._box]
        box = [ship for ship in box if ship.side not in self._taken]
        places = self._places(box)
        picker = Picker(
            box,
            places,
            self._names,
            request.rules,
            allies=self.free_hand,
            everything=request.all_models,
        )
        rng = stream(request.seed, f"{self._recipe.kind} teams")
        teams = picker.best(self._seats[first:], rng, in_order=bool(request.players))
        seated = list(zip(self._names, teams.people, strict=False))
        sides = range(len(places))
        seats = [*self._seats[:first], *map(teams.people.count, sides)]
        names = [tuple(name for name, seat in seated if seat == side) for side in sides]
        names = [tuple(self._kept)] * first + names
        lineup = Lineup(self._roles, self._powers(teams, pooled), seats, names, pooled)
        return lineup, picker.left_out(teams)

    def _places(self, box: Sequence[Ship]) -> list[Place]:
        request, roles = self._request, self._roles[self._first :]
        points = sum(ship.cost(request.rules) for ship in box) / sum(r.strength for r in roles)
        if not request.all_models:
            points = min(points, self._points or self._recipe.points)
        return [
            Place(
                max(1, points * role.strength),
                power.nations if power else (),
                any(group.civilian for group in role.groups),
            )
            for role, power in zip(roles, self._asked[self._first :], strict=True)
        ]

    def _powers(self, teams: Teams, pooled: bool) -> list[Power]:
        """The sides that are named, then those of the box, then any."""
        chosen = list(self._asked)
        for side in range(len(chosen) - self._first):
            if nations := [nation for nation, at in teams.nations.items() if at == side]:
                chosen[side + self._first] = chosen[side + self._first] or alliance(nations)
        taken = {nation for power in chosen if power for nation in power.nations}
        rng, owned = stream(self._request.seed, f"{self._recipe.kind} powers"), sides_of(self._box)
        spare = shuffled(rng, [power.side for power in navies.powers()])
        if pooled and owned:
            spare = shuffled(rng, navies.worlds()) + spare
        spare = sorted((side for side in spare if side not in taken), key=owned.__contains__)
        return [power or power_for(spare.pop(0)) for power in chosen]
