"""The last touches to a battle: ships' names, who commands them, and the prose."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from etherflyer.battle.model import Battle, Ship, Side
from etherflyer.errors import InputError
from etherflyer.generate.chance import pick, shuffled, stream
from etherflyer.generate.fleets.drawing import Plan, flagship
from etherflyer.generate.fleets.forces import Force, can_command
from etherflyer.generate.fleets.navies import Power, power_named, powers
from etherflyer.generate.recipes.schema import Recipe
from etherflyer.rules import limits
from etherflyer.rules.vessels import HouseRules
from etherflyer.words.figures import capital, listed
from etherflyer.words.quoting import quoted
from etherflyer.words.templates import fill, paragraphs

MOST_NAMED = 6


def with_names(battle: Battle, plan: Plan) -> Battle:
    """Every nameless vessel named from its power's list for its size, and no name used twice."""
    rng = stream(plan.request.seed, "names")
    taken = {ship.name.casefold() for ship in battle.ships}
    navies = {force.power.side: force.power for force in plan.forces}
    lists: dict[tuple[str, ...], Iterator[str]] = {}
    ships = []
    for ship in battle.ships:
        name = ship.name
        if not name:
            choices = navies[ship.side].names_for(ship) or _any_navy().names_for(ship)
            if choices not in lists:
                lists[choices] = _endless(shuffled(rng, choices))
            name = next(each for each in lists[choices] if each.casefold() not in taken)
            taken.add(name.casefold())
        ships.append(replace(ship, name=name))
    return replace(battle, ships=tuple(ships))


def spare_name(battle: Battle, ship: Ship) -> str:
    """A name for one more vessel, from its side's list."""
    navy, taken = power_named(ship.side) or _any_navy(), {each.name for each in battle.ships}
    return next(name for name in _endless(navy.names_for(ship)) if name not in taken)


def _any_navy() -> Power:
    """Whose names a side of the player's own invention borrows."""
    return powers()[0]


def _endless(names: Sequence[str]) -> Iterator[str]:
    yield from names
    for number in count(2):
        yield from (f"{name} No. {number}" for name in names)


def with_players(battle: Battle, plan: Plan) -> Battle:
    """Where a side has several players, its vessels dealt among them as evenly as may be."""
    if all(force.players == 1 for force in plan.forces):
        return battle
    numbers = count(1)
    players: dict[str, str] = {}
    for force in plan.forces:
        names = [f"Player {next(numbers)}" for _ in range(force.players)]
        players |= _dealt(battle.fleet(force.power.side), names, battle.rules)
    ships = (replace(ship, player=ship.player or players[ship.id]) for ship in battle.ships)
    return replace(battle, ships=tuple(ships))


def _dealt(ships: Sequence[Ship], players: Sequence[str], rules: HouseRules) -> dict[str, str]:
    held, dealt = dict.fromkeys(players, 0.0), {}
    # Real commands go first, so that each player has one before anyone is given a boat.
    for ship in sorted(
        ships, key=lambda ship: (not can_command(ship, rules), ship.civilian, -ship.cost(rules))
    ):
        dealt[ship.id] = min(held, key=lambda player: held[player])
        held[dealt[ship.id]] += ship.cost(rules)
    return dealt


def with_story(battle: Battle, recipe: Recipe, plan: Plan) -> Battle:
    rng, story = stream(plan.request.seed, f"{recipe.kind} story"), recipe.story
    sides = [_side_words(battle, force) for force in plan.forces]
    words: dict[str, object] = {
        **{force.role.name: side for force, side in zip(plan.forces, sides, strict=True)},
        "first": sides[0],
        "second": sides[1],
        "sides": listed([side["name"] for side in sides]),
        "place": pick(rng, story.places),
        "quarry": _quarry(battle),
    }
    title = _told([pick(rng, story.titles)], words, recipe, limits.NAME_CHARACTERS)
    parts = [pick(rng, each) for each in (story.openings, story.causes, story.twists) if each]
    orders = {role.name: shuffled(rng, role.orders) or [""] for role in recipe.roles}
    notes: list[Side] = []
    for number, (side, force) in enumerate(zip(battle.sides, plan.forces, strict=True)):
        own = words | {"us": sides[number], "them": sides[(number + 1) % len(sides)]}
        choices = orders[force.role.name]
        notes.append(replace(side, orders=_told([choices[number % len(choices)]], own, recipe)))
    situation = _told(parts, words, recipe)
    return replace(battle, title=title, situation=situation, side_notes=tuple(notes))


def _side_words(battle: Battle, force: Force) -> dict[str, str]:
    power, fleet = force.power, battle.fleet(force.power.side)
    if len(force.role.groups) > 1:  # the flag does not fly in a prize, a hulk or a lame duck
        sound = (ship for ship in fleet if can_command(ship, battle.rules) and not ship.damage)
        fleet = tuple(sound) or fleet
    return {
        "name": power.name,
        "adjective": power.adjective,
        "admiralty": power.admiralty,
        "flagship": flagship(fleet, battle.rules).name,
    }


def _quarry(battle: Battle) -> str:
    """The vessels of the first objective that names any."""
    ids = next((objective.ships for objective in battle.objectives if objective.ships), ())
    names = [ship.name for ship in battle.ships if ship.id in ids]
    return listed(names if len(names) <= MOST_NAMED else [names[0], "her consorts"])


def _told(
    parts: Sequence[str],
    words: Mapping[str, object],
    recipe: Recipe,
    longest: int = limits.PROSE_CHARACTERS,
) -> str | None:
    filled = (fill(part, f"{recipe.kind}, {quoted(part)}", words) for part in parts)
    text = " ".join(capital(each) for part in filled for each in paragraphs(part))
    if len(text) > longest:
        raise InputError(f"{recipe.kind}: {quoted(text)} is longer than {longest:,} characters.")
    return text or None
