"""The last touches to a battle: ships' names, who commands them, and the prose."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count

from etherflyer.battle.model import Battle, Ship, Side
from etherflyer.battle.score import counted
from etherflyer.errors import InputError
from etherflyer.generate.chance import pick, shuffled, stream
from etherflyer.generate.fleets.drawing import Plan, flagship
from etherflyer.generate.fleets.forces import Force
from etherflyer.generate.fleets.navies import Power, power_for, powers
from etherflyer.generate.fleets.players import Commands, can_command, reseated
from etherflyer.generate.recipes.schema import Recipe
from etherflyer.rules import limits
from etherflyer.words.figures import capital, listed
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import folded
from etherflyer.words.templates import fill, paragraphs

MOST_NAMED = 6


def with_names(battle: Battle, plan: Plan) -> Battle:
    """Every nameless vessel named from its power's list for its size, and namesakes numbered."""
    rng = stream(plan.request.seed, "names")
    given = Counter(folded(ship.name) for ship in battle.ships)
    taken = set(given)
    navies = {force.power.side: force.power for force in plan.forces}
    lists: dict[object, Iterator[str]] = {}
    ships = []
    for ship in battle.ships:
        if not ship.name:
            choices = _names_for(ship, navies[ship.side])
            if choices not in lists:
                lists[choices] = _endless(shuffled(rng, choices))
            names = lists[choices]
        elif given[folded(ship.name)] > 1:
            names = lists.setdefault(folded(ship.name), _numbered(ship.name))
        else:
            ships.append(ship)
            continue
        ships.append(replace(ship, name=next(name for name in names if folded(name) not in taken)))
        taken.add(folded(ships[-1].name))
    return replace(battle, ships=tuple(ships))


def spare_name(battle: Battle, ship: Ship) -> str:
    """A name for one more vessel, from its side's list."""
    taken = {folded(each.name) for each in battle.ships}
    names = _endless(_names_for(ship, power_for(ship.side)))
    return next(name for name in names if folded(name) not in taken)


def _names_for(ship: Ship, navy: Power) -> tuple[str, ...]:
    """A side of the player's own invention borrows the first power's names."""
    return navy.names_for(ship) or powers()[0].names_for(ship)


def _numbered(name: str) -> Iterator[str]:
    stem = name[: limits.NAME_CHARACTERS - 10]
    return (f"{stem} No. {number}" for number in count(1))


def _endless(names: Sequence[str]) -> Iterator[str]:
    yield from names
    for number in count(2):
        yield from (f"{name} No. {number}" for name in names)


def with_players(battle: Battle, plan: Plan) -> Battle:
    """Each side's vessels dealt among its players. Those whom nothing names are numbered."""
    request, forces = plan.request, plan.forces
    asked = request.players or request.people
    numbered = request.people or any(force.players > 1 or force.names for force in forces)
    taken = {folded(name or "") for ship in battle.ships for name in (ship.player, ship.owner)}
    taken |= {folded(name) for force in forces for name in force.names}
    guests = count(1 + sum(len(force.names) for force in forces))
    spare = (name for n in guests if folded(name := f"Player {n}") not in taken)
    players: dict[str, str | None] = {}
    seats = reseated({one.power.side: one.names for one in forces if not one.brought}, battle)
    for force in forces:
        fleet = battle.fleet(force.power.side)
        if force.brought and not asked:
            players |= {ship.id: ship.player for ship in fleet}
        elif numbered and (asked or force.names):
            names = list(seats.get(force.power.side, force.names))
            hands = Commands(fleet, names, force.players, battle.rules).hands
            for hand, name in zip(hands, chain(names, spare), strict=False):
                players |= {fleet[number].id: name for number in hand}
    ships = (replace(ship, player=players.get(ship.id)) for ship in battle.ships)
    return replace(battle, ships=tuple(ships))


def with_story(battle: Battle, recipe: Recipe, plan: Plan) -> Battle:
    rng, story = stream(plan.request.seed, f"{recipe.kind} story"), recipe.story
    sides = [_side_words(battle, force) for force in plan.forces]
    words: dict[str, object] = {
        **{force.role.name: side for force, side in zip(plan.forces, sides, strict=True)},
        "first": sides[0],
        "second": sides[1],
        "sides": listed([side["name"] for side in sides]),
        "place": pick(rng, story.places),
        "quarry": _quarry(battle, recipe, plan),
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


def _quarry(battle: Battle, recipe: Recipe, plan: Plan) -> str:
    """The vessels of the first objective for which the recipe names any."""
    entries = [entry for force in plan.forces for entry in force.role.objectives]
    kind = next((entry.kind for entry in (*entries, *recipe.objectives) if entry.ships), None)
    aims = [aim for aim in battle.objectives if aim.kind == kind and (aim.is_errand or aim.ships)]
    aims.sort(key=lambda aim: (not aim.is_errand, not aim.ships))
    counts = (
        ship for aim in aims[:1] for ship in battle.ships if counted(aim, aim.side or "", ship)
    )
    names = [ship.name for ship in counts]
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
