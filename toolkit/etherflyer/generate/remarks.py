"""Where a result is not quite what was asked for or what a player's files say, and why."""

from collections.abc import Iterator, Sequence

from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.ownership import lender
from etherflyer.battle.wording import ship_name, ship_type, side_name
from etherflyer.errors import option
from etherflyer.generate.fleets.drawing import TOLERANCE, Plan
from etherflyer.generate.fleets.players import LEAST_SHARE, is_warship, owners_of
from etherflyer.generate.fleets.pools import is_variant
from etherflyer.generate.fleets.sources import Sources, in_brief, sides_of
from etherflyer.generate.request import Request
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.vessels import numeral
from etherflyer.words.figures import count, figure, line, listed
from etherflyer.words.quoting import plain, quoted
from etherflyer.words.suggest import folded, suggest

_VALUES = ("hull", "guns", "maximum speed", "Turn", "damage")


def breaches(request: Request, ships: Sequence[Ship]) -> Iterator[tuple[str, str]]:
    """Each option that a fleet which is brought does not meet, and what it has instead."""
    if not ships:
        return
    points = sum(ship.cost(request.rules) for ship in ships)
    if request.points and abs(points / request.points - 1) > TOLERANCE:
        yield option("points", request.points), f"{figure(points)} points"
    if request.ships and not request.ships[0] <= len(ships) <= request.ships[1]:
        yield option("ships", request.ships), count(len(ships), "vessel")
    if request.civilians and not any(ship.civilian for ship in ships):
        yield option("civilians", True), "no civilian"
    yield from barred(request, ships)


def barred(request: Request, ships: Sequence[Ship]) -> Iterator[tuple[str, str]]:
    """Each option that shuts some of these vessels out, and what they are."""
    if classes := sorted({ship.class_number for ship in ships} - set(request.classes)):
        yield option("classes", request.classes), f"class {listed([*map(numeral, classes)])}"
    if request.civilians is False and any(ship.civilian for ship in ships):
        yield option("civilians", False), "a civilian"
    if not request.variants and any(is_variant(ship, request.rules) for ship in ships):
        yield option("variants", False), "a variant"


def remarks(plan: Plan, sources: Sources, bare: Battle, done: Battle) -> Iterator[str]:
    """`bare` is the battle before its vessels were named and dealt to players."""
    request = plan.request
    if sources.brought:
        yield from _on_the_fleet_brought(plan)
    if sources.box:
        yield from _on_the_box(plan, sources, done)
        yield from _on_altered_models(sources, bare, done)
    yield from _on_owners(request, sources, done)
    yield from _on_commands(plan, done)
    own = {design.name for design in sources.designs}
    if own and own.isdisjoint(ship.design for ship in done.ships):
        yield (
            f"No side has one of your {option('designs')}, as none suits these powers, classes "
            "and points. Change those to bring one in."
        )
    if request.tilt and not done.balance:
        yield f"{option('tilt')} has no effect on any side, as there was no playtest to aim by."
    for force in plan.forces if not request.variants else ():
        if groups := [pool.group.name for pool in force.pools if pool.group.changes()]:
            yield (
                f"{option('variants', False)} does not hold for {_side(force.power.side)}, as this "
                f"kind sets the values of its {listed(groups)}. Another kind would not."
            )


def _side(name: str) -> str:
    return plain(side_name(name))


def _on_the_fleet_brought(plan: Plan) -> Iterator[str]:
    request, force = plan.request, plan.forces[0]
    broken = list(breaches(request, force.brought))
    if request.players and len(force.names) > force.players:
        broken.append((option("players", request.players), count(len(force.names), "player")))
    for name, has in broken:
        yield (
            f"{name} does not hold for {_side(force.power.side)}, which {option('against')} keeps "
            f"as it is, with {has}. Edit {plain(str(request.against))} to change that."
        )


def _on_the_box(plan: Plan, sources: Sources, battle: Battle) -> Iterator[str]:
    request, owned = plan.request, sides_of(sources.box or ())
    if owned and not request.shared and plan.forces[-1].pooled:
        few = len(owned) < len(plan.forces)
        why = "too few sides of its own" if few else "sides that do not suit this game"
        yield (
            f"{plain(str(request.collection))} has {why}, so any model may "
            f"serve any side, as with {option('shared')}."
        )
    totals = {side.name: battle.fleet_points(side.name) for side in battle.sides}
    if plan.tolerance > TOLERANCE and max(totals.values()) > 1.1 * min(totals.values()):
        each = listed([f"{_side(side)} has {figure(points)}" for side, points in totals.items()])
        yield f"No fleets of equal points were found among these models: {each}."


def _values(ship: Ship, rules: HouseRules) -> tuple[int, ...]:
    return *ship.vessel(rules)[1:5], ship.damage


def _on_altered_models(sources: Sources, bare: Battle, done: Battle) -> Iterator[str]:
    """A kind may need a prize, a hulk or a lame duck that the collection does not have."""
    rules, start = bare.rules, len(sources.brought)
    unused: dict[object, list[tuple[int, ...]]] = {}
    for model in sources.box or ():
        key = model.name, model.class_number, model.civilian
        unused.setdefault(key, []).append(_values(model, rules))
    altered = []
    for ship, named in zip(bare.ships[start:], done.ships[start:], strict=True):
        if ship.model and not ship.name:
            part = f"{ship_name(named)} is played by {line(ship.model)}"
            yield plain(f"{part}, and counts as class {ship_type(named)}.")
            continue
        like = unused[ship.name, ship.class_number, ship.civilian]
        if (now := _values(ship, rules)) in like:
            like.remove(now)
        else:
            altered.append((named, now, like))
    for ship, now, like in altered:
        was = min(like, key=lambda values: sum(map(int.__ne__, values, now)))
        parts = zip(_VALUES, now, was, strict=True)
        changes = [f"{key} {new} in place of {old}" for key, new, old in parts if new != old]
        yield f"For its part in this scenario, {plain(ship_name(ship))} has {listed(changes)}."


def _on_owners(request: Request, sources: Sources, done: Battle) -> Iterator[str]:
    lent: dict[tuple[str, str], list[str]] = {}
    for ship in done.ships:
        if owner := lender(ship):
            to = quoted(ship.player) if ship.player else _side(ship.side)
            lent.setdefault((owner, to), []).append(plain(ship_name(ship)))
    for (owner, to), ships in lent.items():
        yield f"{quoted(owner)} lends {in_brief(ships)} to {to}."
    owners = owners_of([*sources.brought, *(sources.box or ())])
    playing = {ship.player for ship in done.ships}
    absent = [owner for owner in owners if owner not in playing]
    if absent and not request.names:
        seats = option("people") if request.people else option("players")
        yield (
            f"There is no place for {in_brief([*map(quoted, absent)])} with these "
            f"{option('sides')} and {seats}."
        )
    for name in request.names:
        if folded(name) not in map(folded, owners) and (close := suggest(name, absent)):
            yield f"{quoted(name)} owns none of the models. Did you mean {quoted(close)}?"


def _on_commands(plan: Plan, done: Battle) -> Iterator[str]:
    if not (plan.request.people or plan.request.players):
        return
    for side in done.sides:
        hands: dict[str, list[Ship]] = {}
        for ship in done.fleet(side.name):
            hands.setdefault(ship.player or "", []).append(ship)
        least = LEAST_SHARE * done.fleet_points(side.name) / len(hands)
        for player, ships in hands.items():
            points = sum(ship.cost(done.rules) for ship in ships)
            if player and (points < least or not any(is_warship(s, done.rules) for s in ships)):
                has = in_brief([plain(ship_name(ship)) for ship in ships])
                yield f"{quoted(player)} has only {has}, as these vessels share out no better."
