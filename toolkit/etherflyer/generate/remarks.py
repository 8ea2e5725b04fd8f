"""Where a result is not quite what was asked for or what a player's files say, and why."""

from collections.abc import Iterator, Sequence

from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.wording import ship_name, side_name
from etherflyer.errors import option
from etherflyer.generate.fleets.drawing import TOLERANCE, Plan
from etherflyer.generate.fleets.forces import is_one_box
from etherflyer.generate.fleets.players import owners_of
from etherflyer.generate.fleets.pools import is_variant
from etherflyer.generate.fleets.sources import Sources, in_brief, sides_of
from etherflyer.generate.request import Request
from etherflyer.rules.vessels import HouseRules, numeral
from etherflyer.words.figures import count, figure, listed
from etherflyer.words.quoting import plain, quoted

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
    if barred := sorted({ship.class_number for ship in ships} - set(request.classes)):
        yield option("classes", request.classes), f"class {listed([*map(numeral, barred)])}"
    if request.civilians not in (None, any(ship.civilian for ship in ships)):
        has = "no civilian" if request.civilians else "a civilian"
        yield option("civilians", request.civilians), has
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
    yield from _on_owners(sources, bare, done)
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
    if request.players and len(force.owners) > force.players:
        broken.append((option("players", request.players), count(len(force.owners), "player")))
    for name, has in broken:
        yield (
            f"{name} does not hold for {_side(force.power.side)}, which {option('against')} keeps "
            f"as it is, with {has}. Edit {plain(str(request.against))} to change that."
        )


def _on_the_box(plan: Plan, sources: Sources, battle: Battle) -> Iterator[str]:
    request, owned = plan.request, sides_of(sources.box or ())
    if owned and not request.shared and is_one_box(request, sources, len(plan.forces)):
        yield (
            f"{plain(str(request.collection))} has too few sides of its own, so any model may "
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


def _on_owners(sources: Sources, bare: Battle, done: Battle) -> Iterator[str]:
    owners = owners_of([*sources.brought, *(sources.box or ())])
    lent: dict[str, list[str]] = {}
    for ship, dealt in zip(bare.ships, done.ships, strict=True):
        if ship.player and ship.player in owners and dealt.player != ship.player:
            lent.setdefault(ship.player, []).append(plain(ship_name(dealt)))
    for owner, ships in lent.items():
        yield f"{quoted(owner)} lends {in_brief(ships)} to other players."
    playing = {ship.player for ship in done.ships}
    if absent := [quoted(owner) for owner in owners if owner not in playing]:
        yield (
            f"There is no place for {in_brief(absent)} with these {option('sides')} and "
            f"{option('players')}."
        )
