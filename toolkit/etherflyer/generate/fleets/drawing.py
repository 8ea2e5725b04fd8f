"""Drawing fleets of about the right points that are unlike each other and not all of a kind."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from etherflyer.battle.model import Ship
from etherflyer.generate.chance import between, weighted
from etherflyer.generate.fleets.forces import Force
from etherflyer.generate.fleets.players import Commands, can_command
from etherflyer.generate.fleets.pools import Choice, Pool
from etherflyer.generate.fleets.whole_box import Wanted, deal_box
from etherflyer.generate.request import Request
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.vessels import CLASS_NUMBERS, Vessel

TOLERANCE = 0.05
TRIES = 60
# Fewer tries are given to a large fleet, which has many more ways to come out right.
PICKS = 1_000
# Of a collection with more sorts of model than this, each pick looks at only a sample.
SAMPLE = 40
SMALLEST_CLASS = CLASS_NUMBERS[-1]

Used = Counter[int]  # how many of each set of models are taken


@dataclass(frozen=True)
class Fleet:
    """One side's vessels, without ids or places. Those from a collection keep their names."""

    groups: tuple[tuple[Ship, ...], ...]  # as in its role; in each, the dearest is first
    points: float
    make_up: tuple[Vessel, ...]  # sorted, so that like fleets compare equal
    choices: tuple[tuple[Choice, ...], ...] = field(default=(), compare=False)  # if it was drawn

    @property
    def ships(self) -> tuple[Ship, ...]:
        return tuple(ship for group in self.groups for ship in group)


class Quota(NamedTuple):
    """What one side's fleet must come to."""

    points: float
    fewest: int
    most: int


@dataclass(frozen=True)
class Plan:
    request: Request
    forces: tuple[Force, ...]
    quotas: tuple[Quota, ...]
    points: float  # a side's, before its role's strength
    varied: bool  # False where the vessels on offer allow no variety
    own_designs: frozenset[str] = frozenset()  # one of these must turn up
    tolerance: float = TOLERANCE
    for_owners: bool = False  # each owner who plays must have a command of their own
    worthwhile: bool = False  # every player's command must be worth having

    @cached_property
    def last_builder(self) -> Force | None:
        """The last side that can have one of the player's designs."""
        for force in reversed(self.forces[:1] if self.request.mirror else self.forces):
            offered = (choice.models[0].design for pool in force.pools for choice in pool.choices)
            if not self.own_designs.isdisjoint(offered):
                return force
        return None


def draw(plan: Plan, rng: Random, strength: Sequence[float] = ()) -> tuple[Fleet, ...] | None:
    """A fleet for each side, or None if this attempt found none."""
    if plan.request.all_models:
        return _whole_box(plan, rng, strength)
    fleets: list[Fleet] = []
    used: Used = Counter()
    found: tuple[Fleet | None, Used]
    for side, force in enumerate(plan.forces):
        if force.brought:
            found = _fleet([force.brought], plan.request.rules), used
        elif plan.request.mirror and fleets:
            found = _copy(fleets[0], force, used, plan.request.rules)
            if found[0] and not _has_commands(plan, force, found[0]):
                return None
        else:
            found = _draw_side(plan, rng, side, strength[side] if strength else 1, fleets, used)
        if found[0] is None:
            return None
        fleets.append(found[0])
        used = found[1]
    return tuple(fleets)


def redraw(plan: Plan, rng: Random, fleets: Sequence[Fleet], side: int) -> tuple[Fleet, ...] | None:
    """None where the sides depend on each other, as in a mirror or where a whole box is dealt."""
    if not all(
        fleet.choices or force.brought for fleet, force in zip(fleets, plan.forces, strict=True)
    ):
        return None
    used: Used = Counter()
    others = [
        replace(fleet, groups=tuple(tuple(_take(one, used) for one in g) for g in fleet.choices))
        if fleet.choices
        else fleet
        for number, fleet in enumerate(fleets)
        if number != side
    ]
    new = fleets[side].choices and _draw_side(plan, rng, side, 1, others, used)[0]
    if not new:
        return None
    designs = (ship.design for fleet in (*others, new) for ship in fleet.ships)
    lost = plan.last_builder and plan.own_designs.isdisjoint(designs)
    return None if lost else (*others[:side], new, *others[side:])


def _whole_box(plan: Plan, rng: Random, strength: Sequence[float]) -> tuple[Fleet, ...] | None:
    request, brought = plan.request, plan.forces[0].brought
    sides = [
        Wanted(force, quota.points * lean, quota.fewest, quota.most, bool(request.civilians))
        for force, quota, lean in zip(
            plan.forces, plan.quotas, strength or [1] * len(plan.forces), strict=True
        )
        if not force.brought
    ]
    if (dealt := deal_box(sides, rng, bool(strength))) is None:
        return None
    fleets = tuple(_fleet(groups, request.rules) for groups in [[brought]] * bool(brought) + dealt)
    drawn = list(zip(plan.forces, plan.quotas, fleets, strict=True))[bool(brought) :]
    sizes = [fleet.points / quota.points for _, quota, fleet in drawn]
    common = 1 if request.points or brought else (min(sizes) + max(sizes)) / 2
    even = all(abs(size / common - 1) <= plan.tolerance for size in sizes)
    manned = all(_has_commands(plan, force, fleet) for force, _, fleet in drawn)
    return fleets if even and manned else None


def could_add_up(plan: Plan) -> bool:
    """A quick look at whether there are vessels enough, of the right costs, for every side."""
    pairs = [pair for pair in zip(plan.forces, plan.quotas, strict=True) if not pair[0].brought]
    if not all(_could_add_up(force.pools, quota, plan.tolerance) for force, quota in pairs):
        return False
    pools = [pool for force, _ in pairs for pool in force.pools]
    together = Quota(*map(sum, zip(*(quota for _, quota in pairs), strict=True)))
    return _could_add_up(pools, together, plan.tolerance)


def _could_add_up(pools: Sequence[Pool], quota: Quota, tolerance: float) -> bool:
    costs = {
        (choice.stock, choice.cost): len(choice.models) if choice.stock is not None else quota.most
        for pool in pools
        for choice in pool.choices
    }
    each = sorted(cost for (_, cost), many in costs.items() for _ in range(min(many, quota.most)))
    return (
        max(quota.fewest, len(pools)) <= min(quota.most, len(each))
        and sum(each[: quota.fewest]) <= quota.points * (1 + tolerance)
        and sum(each[-quota.most :]) >= quota.points * (1 - tolerance)
    )


def least_vessels(force: Force, quota: Quota) -> int:
    dearest = max((pool.dearest for pool in force.pools), default=math.inf)
    return max(quota.fewest, int(quota.points / dearest))


def flagship(ships: Sequence[Ship], rules: HouseRules) -> Ship:
    """The dearest warship, or failing that the dearest vessel."""
    return max(ships, key=lambda ship: (not ship.civilian, ship.cost(rules)))


def _fleet(groups: Sequence[Sequence[Ship]], rules: HouseRules) -> Fleet:
    ships = [ship for group in groups for ship in group]
    return Fleet(
        tuple(map(tuple, groups)),
        math.fsum(ship.cost(rules) for ship in ships),
        tuple(sorted(ship.vessel(rules) for ship in ships)),
    )


def _take(choice: Choice, used: Used) -> Ship:
    if choice.stock is None:
        return choice.models[0]
    used[choice.stock] += 1
    return choice.models[used[choice.stock] - 1]


def _in_stock(choice: Choice, used: Used) -> bool:
    return choice.stock is None or used[choice.stock] < len(choice.models)


def _copy(fleet: Fleet, force: Force, used: Used, rules: HouseRules) -> tuple[Fleet | None, Used]:
    used, groups = used.copy(), []
    for ships, pool in zip(fleet.groups, force.pools, strict=True):
        if pool.choices[0].stock is None:
            copies = (replace(ship, id="", name="", player=None) for ship in ships)
            groups.append([replace(ship, owner=None, model=None) for ship in copies])
            continue
        groups.append([])
        for ship in ships:
            wanted = ship.vessel(rules), ship.damage
            like = (each for each in pool.choices if (each.vessel, each.models[0].damage) == wanted)
            twin = next((choice for choice in like if _in_stock(choice, used)), None)
            if twin is None:
                return None, used
            groups[-1].append(_take(twin, used))
    return _fleet(groups, rules), used


def _draw_side(
    plan: Plan, rng: Random, side: int, strength: float, others: Sequence[Fleet], used: Used
) -> tuple[Fleet | None, Used]:
    force, quota, tolerance = plan.forces[side], plan.quotas[side], plan.tolerance
    tries = max(3, min(TRIES, PICKS // least_vessels(force, quota)))
    for attempt in range(tries):
        # Near the mark if it can be had, and anywhere within the tolerance if not.
        slack = tolerance if attempt >= tries // 3 else tolerance / 2
        low, high = (quota.points * strength * (1 + way * slack) for way in (-1, 1))
        if abs(strength - 1) <= TOLERANCE + 1e-9:
            low = max(low, quota.points * (1 - tolerance))
            high = min(high, quota.points * (1 + tolerance))
        taken = used.copy()
        groups = _draw_groups(rng, force, quota, low + 1e-9, high - 1e-9, plan.varied, taken)
        if groups is None:
            continue
        picks = [each for group in groups for each in group]
        if plan.varied and not _has_variety(picks):
            continue
        fleet = Fleet(
            tuple(tuple(ship for _, ship in group) for group in groups),
            math.fsum(choice.cost for choice, _ in picks),
            tuple(sorted(choice.vessel for choice, _ in picks)),
            tuple(tuple(choice for choice, _ in group) for group in groups),
        )
        if not _will_do(plan, force, fleet, others):
            continue
        if attempt >= tries // 2 or len(force.owners) < 2:
            return fleet, taken
        if not commands_of(force, fleet.ships, plan.request.rules).owners_borrow():
            return fleet, taken
    return None, used


Picks = list[tuple[Choice, Ship]]


def _draw_groups(
    rng: Random, force: Force, quota: Quota, low: float, high: float, varied: bool, used: Used
) -> list[Picks] | None:
    """The lesser groups first, and then the main one from the points that are left."""
    drawn: dict[str, Picks] = {}
    spent, count = 0.0, 0
    for pool in sorted(force.pools, key=lambda pool: pool.group.is_main):
        group, room = pool.group, quota.most - count
        if group.is_main:
            picks = _fill(rng, pool, low - spent, high - spent, quota.fewest - count, room, used)
        else:
            least, most = group.share or (0, 0.6)
            if not varied:
                least, most = least / 3, (1 + most) / 2
            fewest, many = group.count or (1, math.ceil(1.2 * most * quota.most))
            picks = _fill(rng, pool, least * low, most * high, fewest, min(many, room - 1), used)
        if picks is None:
            return None
        drawn[group.name] = sorted(picks, key=lambda each: (each[1].civilian, -each[0].cost))
        spent += math.fsum(choice.cost for choice, _ in picks)
        count += len(picks)
    return [drawn[pool.group.name] for pool in force.pools]


def _fill(
    rng: Random, pool: Pool, low: float, high: float, fewest: int, most: int, used: Used
) -> Picks | None:
    """Vessels that cost from `low` to `high` in all, each leaving the rest a way to get there."""
    fewest = max(1, fewest, math.ceil(low / pool.dearest))
    most = min(most, math.floor(high / pool.cheapest))
    if fewest > most:
        return None
    picks = []
    stock = [each for each in pool.choices if _in_stock(each, used)]
    for after in reversed(range(between(rng, fewest, most))):
        least, dearest = low - after * pool.dearest, high - after * pool.cheapest
        stride = 1 + len(stock) // SAMPLE if after else 1
        places = range(between(rng, 0, stride - 1), len(stock), stride)
        fits = [place for place in places if least <= stock[place].cost <= dearest]
        if not fits:
            return None
        # Leaning to the mean of what is left keeps the last picks from being all giants or boats.
        mean = (max(0, low) + high) / 2 / (after + 1)
        leaning = (stock[n].weight / (0.4 + abs(stock[n].cost - mean) / mean) for n in fits)
        choice = stock[place := weighted(rng, fits, leaning)]
        picks.append((choice, _take(choice, used)))
        if not _in_stock(choice, used):
            del stock[place]
        low, high = low - choice.cost, high - choice.cost
    return picks


def _has_variety(picks: Picks) -> bool:
    """No clones, no swarm of boats, and no more oddities than standard vessels."""
    count = len(picks)
    vessels = [choice.vessel for choice, _ in picks]
    classes = [vessel.class_number for vessel in vessels]
    designs = [ship.design for choice, ship in picks if ship.design and choice.stock is None]
    return (
        max(Counter(vessels).values()) <= max(2, (count + 1) // 2)
        and (count < 3 or len(set(classes)) > 1)
        and classes.count(SMALLEST_CLASS) <= count // 3
        and len(designs) <= max(2, (count + 1) // 2)
    )


def commands_of(force: Force, ships: Sequence[Ship], rules: HouseRules) -> Commands:
    return Commands(ships, force.names, force.players, rules)


def _has_commands(plan: Plan, force: Force, fleet: Fleet) -> bool:
    rules = plan.request.rules
    commanded = [ship.player for ship in fleet.ships if can_command(ship, rules)]
    return (
        len(commanded) >= force.players
        and not (plan.for_owners and force.owners.difference(commanded))
        and not (plan.worthwhile and commands_of(force, fleet.ships, rules).poor())
    )


def _will_do(plan: Plan, force: Force, fleet: Fleet, others: Sequence[Fleet]) -> bool:
    request = plan.request
    if not _has_commands(plan, force, fleet):
        return False
    if request.civilians and not any(vessel.civilian for vessel in fleet.make_up):
        return False
    designs = (ship.design for each in (*others, fleet) for ship in each.ships)
    if force is plan.last_builder and plan.own_designs.isdisjoint(designs):
        return False
    if plan.varied and len(plan.forces) == 2:
        # Two sides should differ at a glance, and not only in a variant's values.
        return all(_classes(fleet) != _classes(other) for other in others)
    return all(fleet.make_up != other.make_up for other in others)


def _classes(fleet: Fleet) -> list[int]:
    return [vessel.class_number for vessel in fleet.make_up]
