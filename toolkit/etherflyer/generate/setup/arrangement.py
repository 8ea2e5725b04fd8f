"""From fleets and dial settings to a battle that can be played: places, speeds and objectives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from string import ascii_uppercase

from etherflyer.battle.model import COUNTED_OBJECTIVES, Battle, Objective, Ship, Side, Table
from etherflyer.generate.chance import pick
from etherflyer.generate.fleets.drawing import Fleet, Plan, flagship
from etherflyer.generate.fleets.pools import with_damage
from etherflyer.generate.recipes.dials import DialValues
from etherflyer.generate.recipes.schema import Group, ObjectiveEntry, Recipe, TerrainEntry
from etherflyer.generate.setup.positions import Berths, Flip, Ground, easy_heading, stations, turned
from etherflyer.generate.setup.terrain import DENSITIES, Patch, on_the_way, with_terrain
from etherflyer.generate.setup.whole_numbers import in_whole_numbers
from etherflyer.rules import limits
from etherflyer.rules.damage import present_values

Groups = dict[str, list[Ship]]


@dataclass(frozen=True)
class Staging:
    """The choices that a recipe leaves to the seed. They hold for every candidate."""

    flip: Flip
    headings: dict[str, float]
    formations: dict[str, str]


def stage(recipe: Recipe, rng: Random) -> Staging:
    groups = [group for role in recipe.roles for group in role.groups]
    return Staging(
        Flip(rng.random() < 0.5, rng.random() < 0.5 and not recipe.repeats),
        {group.name: pick(rng, group.heading) for group in groups},
        {group.name: pick(rng, group.formation) for group in groups},
    )


def enlist(plan: Plan, fleets: Sequence[Fleet]) -> list[Groups]:
    """Each side's groups, the main one first, with a side and an id for every vessel."""
    taken = {ship.id.casefold() for ship in plan.forces[0].brought}
    sides = []
    for letter, force, fleet in zip(ascii_uppercase, plan.forces, fleets, strict=False):
        ids = _ids(letter, taken)
        pairs = zip(force.role.groups, fleet.groups, strict=True)
        sides.append(
            {
                group.name: [
                    replace(ship, id=ship.id or next(ids), side=force.power.side) for ship in ships
                ]
                for group, ships in sorted(pairs, key=lambda pair: not pair[0].is_main)
            }
        )
    return sides


def _ids(letter: str, taken: set[str]) -> Iterator[str]:
    return (f"{letter}{n}" for n in count(1) if f"{letter}{n}".casefold() not in taken)


class Arrangement:
    """A recipe's set-up, with its distances multiplied by `scale`."""

    def __init__(
        self, recipe: Recipe, plan: Plan, staging: Staging, settings: DialValues, scale: float
    ) -> None:
        self._recipe, self._plan, self._staging, self._settings = recipe, plan, staging, settings
        self._rules = plan.request.rules
        self._table = plan.request.table or Table(*recipe.table)
        self._turn_limit = plan.request.turns or recipe.turn_limit
        self._roles = [force.role for force in plan.forces]
        self._ground = Ground(recipe, self._roles, self._table, staging.flip, settings, scale)

    def battle(self, fleets: Sequence[Fleet]) -> Battle:
        sides, berths = enlist(self._plan, fleets), Berths(self._table)
        for side, groups in enumerate(sides):
            for group in self._roles[side].groups:
                groups[group.name] = self._set_down(groups[group.name], group, side, berths)
        objectives = self._standard_scoring(sides) if self._recipe.standard_scoring else []
        for side, role in enumerate(self._roles):
            objectives += [self._objective(entry, side, sides) for entry in role.objectives]
        objectives += [self._objective(entry, None, sides) for entry in self._recipe.objectives]
        return Battle(
            ships=tuple(ship for groups in sides for ships in groups.values() for ship in ships),
            turn_limit=self._turn_limit,
            table=self._table,
            rules=self._rules,
            side_notes=tuple(
                Side(force.power.side, role=force.role.title) for force in self._plan.forces
            ),
            objectives=tuple(objectives),
            kind=self._recipe.kind,
        )

    def with_ground(self, battle: Battle, layout: int) -> Battle:
        """With the recipe's terrain and any that is asked for, in the layout of that number."""
        request = self._plan.request
        patches = list(map(self._patch, self._recipe.terrain))
        patches += on_the_way(battle, request.terrain) if request.terrain in DENSITIES else []
        paired = self._recipe.paired_terrain or (
            request.mirror and self._recipe.repeats and len(battle.sides) == 2
        )
        seed = f"{request.seed} {self._recipe.kind} terrain {layout}"
        return with_terrain(battle, patches, seed, paired) if patches else battle

    def _patch(self, entry: TerrainEntry) -> Patch:
        def place(rng: Random, spread: float) -> tuple[int, int]:
            x, y = self._ground.find(entry.origin, entry.at, 0)
            east, north = (half * spread**0.3 * (2 * rng.random() - 1) for half in entry.spread)
            return self._ground.on_table((x + east, y + north))

        return Patch(entry.kind, entry.count, entry.radius, place)

    def _standard_scoring(self, sides: list[Groups]) -> list[Objective]:
        gunnery, *rest = COUNTED_OBJECTIVES
        spared = {group.name for role in self._roles for group in role.groups if not group.target}
        groups = (ships for each in sides for name, ships in each.items() if name not in spared)
        targets = tuple(ship.id for ships in groups for ship in ships)
        return [replace(gunnery, ships=targets if spared else None), *rest]

    def _set_down(self, ships: list[Ship], group: Group, side: int, berths: Berths) -> list[Ship]:
        value, ground, rules = self._settings.value, self._ground, self._rules
        if isinstance(group.damage, str) and not self._plan.forces[side].brought:
            share = value(group.damage, side)
            ships = [with_damage(replace(ship, damage=0), share, rules) for ship in ships]
        heading = self._staging.headings[group.name] + easy_heading(ground.rotation(side))
        formation = self._staging.formations[group.name]
        spacing = max(value(group.spacing, side), 2 * max(ship.base_cm(rules) for ship in ships))
        speeds = [self._speed(ship, value(group.speed, side)) for ship in ships]
        order = list(range(len(ships)))
        if formation == "columns":
            order.sort(key=lambda n: -speeds[n])  # so that none starts by running into its leader
        arrives = min(round(value(group.arrives, side)), self._turn_limit)
        x, y = ground.middle(side, group.name)
        placed = list(ships)
        for n, station in zip(order, stations(formation, len(ships), spacing), strict=True):
            east, north = turned(station, heading)
            base = ships[n].base_cm(rules)
            placed[n] = replace(
                ships[n],
                at=berths.claim(ground.on_table((x + east, y + north), berths.margin(base)), base),
                heading=self._staging.flip.heading(heading),
                speed=speeds[n],
                arrives=arrives if arrives > 1 and not ships[n].fort else None,
            )
        return placed

    def _speed(self, ship: Ship, share: float) -> int:
        """That share of its maximum. A hulk drifts at a share of the maximum that it once had."""
        vessel = ship.vessel(self._rules)
        damage = ship.damage if ship.damage < vessel.hull else 0
        return round(share * present_values(vessel, damage, self._rules).max_speed)

    def _objective(self, entry: ObjectiveEntry, side: int | None, sides: list[Groups]) -> Objective:
        value, ground, number = self._settings.value, self._ground, side or 0
        ships = self._named(entry, side, sides)
        # A recipe's victory points are for its own size of fleet, and for a whole group.
        points = value(entry.points, number) * self._plan.points / self._recipe.points
        points = min(limits.VICTORY_POINTS, points / len(ships or [None]))
        wins_at = len(ships or ()) if entry.wins_at == "all" else entry.wins_at
        if wins_at and entry.kind != "hold":
            afloat = sum(len(group) for groups in sides for group in groups.values())
            wins_at = min(wins_at, len(ships or ()) or afloat)
        objective = Objective(
            kind=entry.kind,
            side=None if side is None else self._plan.forces[side].power.side,
            ships=ships,
            share=value(entry.share, number),
            points=points,
            edge=entry.edge and self._staging.flip.edge(entry.edge),
            at=entry.at and ground.on_table(ground.find(entry.origin, entry.at, number)),
            radius=None if entry.radius is None else value(entry.radius, number),
            wins_at=wins_at,
            per_hit=round(value(entry.per_hit, number)),
            per_box=round(value(entry.per_box, number)),
        )
        everyone = [ship for groups in sides for group in groups.values() for ship in group]
        return in_whole_numbers(objective, everyone, self._rules)

    def _named(
        self, entry: ObjectiveEntry, side: int | None, sides: list[Groups]
    ) -> tuple[str, ...] | None:
        """Where every side has the group: its own to bring off or keep, or else the next side's."""
        if entry.ships is None:
            return None
        owners = [groups[entry.ships] for groups in sides if entry.ships in groups]
        if side is not None and len(owners) > 1:
            owners = [owners[(side + (entry.kind not in ("leave", "protect"))) % len(owners)]]
        if entry.flagship:
            owners = [[flagship(ships, self._rules)] for ships in owners]
        return tuple(ship.id for ships in owners for ship in ships)
