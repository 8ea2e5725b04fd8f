"""Which people and which nations of a box go on each side, so that people fly their own models."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from etherflyer.battle.model import Ship
from etherflyer.generate.chance import between, pick, shuffled
from etherflyer.generate.fleets.players import is_warship
from etherflyer.rules.house_rules import HouseRules

STARTS, STEPS = 4, 200
# What counts against a way of making up the sides.
NO_OWN_COMMAND = 3  # for each owner
MODELS_AWAY = 0.5  # all of one owner's
TOO_WEAK = 2  # a whole side's points
TOO_FEW = 0.1  # each warship short of two for each player
ALLIANCE = 0.15
CIVILIANS_AWAY = 0.3  # all of them, from the roles that need them
AT_HOME = 0.01  # the whole box


class Place(NamedTuple):
    """A side that is to be filled."""

    points: float  # that it should have to draw on
    nations: tuple[str, ...]  # if it has been given them
    needs_civilians: bool


class Teams(NamedTuple):
    nations: Mapping[str, int | None]  # each one's side, or None if it stays at home
    people: Sequence[int]  # each one's side: first those who are named, and then the rest


@dataclass
class _Lot:
    """One owner's models of one nation."""

    points: float = 0
    warships: int = 0
    civilians: int = 0


class Picker:
    """Weighs ways of making up the sides, and finds a good one by small changes."""

    def __init__(
        self,
        box: Sequence[Ship],
        places: Sequence[Place],
        names: Sequence[str],
        rules: HouseRules,
        *,
        allies: bool,
        everything: bool,
    ) -> None:
        self._places, self._alliance = places, ALLIANCE if allies else 100
        self._lots: defaultdict[tuple[int | None, str], _Lot] = defaultdict(_Lot)
        numbers: dict[str | None, int] = {name: n for n, name in enumerate(names)}
        for ship in box:
            lot = self._lots[numbers.get(ship.player), ship.side]
            lot.points += ship.cost(rules)
            lot.warships += is_warship(ship, rules)
            lot.civilians += ship.civilian
        self._given = {nation: n for n, place in enumerate(places) for nation in place.nations}
        self._open = [n for n, place in enumerate(places) if not place.nations]
        self._choices = [*self._open, *[None] * (not (everything and self._open))]
        self._held: defaultdict[int | None, float] = defaultdict(float)
        self._homes: dict[int | None, str] = {}
        sizes: defaultdict[str, float] = defaultdict(float)
        for (person, nation), lot in sorted(self._lots.items(), key=lambda pair: pair[1].points):
            self._held[person] += lot.points
            if nation and nation not in self._given:
                self._homes[person] = nation
                sizes[nation] += lot.points
        self._nations = sorted(sizes, key=lambda nation: -sizes[nation])
        self._armed = {person for (person, _), lot in self._lots.items() if lot.warships} - {None}
        self._civilians = sum(lot.civilians for lot in self._lots.values())

    def best(self, seats: Sequence[int], rng: Random, *, in_order: bool) -> Teams:
        """Unless the seats are `in_order`, any side may have the larger team."""
        found = []
        for _ in range(STARTS):
            teams = self._start(seats if in_order else shuffled(rng, seats), rng)
            fault = self._fault(teams)
            for _ in range(STEPS):
                other = self._changed(teams, rng, in_order)
                if (less := self._fault(other)) < fault - 1e-9:
                    teams, fault = other, less
            found.append((round(fault, 6), teams))
        return min(found, key=lambda pair: pair[0])[1]

    def left_out(self, teams: Teams) -> int:
        """How many owners of warships would have none of them on their own side."""
        served = {
            person
            for (person, nation), lot in self._lots.items()
            if person is not None and lot.warships
            if not nation or teams.nations[nation] == teams.people[person]
        }
        return len(self._armed - served)

    def _start(self, seats: Sequence[int], rng: Random) -> Teams:
        rest = self._choices[-1]
        nations: dict[str, int | None] = dict.fromkeys(self._nations, rest)
        nations |= zip(self._nations, shuffled(rng, self._open), strict=False)
        people = shuffled(rng, [side for side, many in enumerate(seats) for _ in range(many)])
        return Teams(nations | self._given, people)

    def _changed(self, teams: Teams, rng: Random, in_order: bool) -> Teams:
        nations, people = dict(teams.nations), list(teams.people)
        if self._nations and (chance := rng.random()) < 0.4:
            one, other = pick(rng, self._nations), pick(rng, self._nations)
            if chance < 0.2:
                nations[one] = pick(rng, self._choices)
            else:
                nations[one], nations[other] = nations[other], nations[one]
            return Teams(nations, people)
        pair = between(rng, 0, len(people) - 1), between(rng, 0, len(people) - 1)
        old, new = people[pair[0]], people[pair[1]]
        alone = not in_order and people.count(old) > people.count(new) and rng.random() < 0.5
        for person, side in zip(pair, (new,) if alone else (new, old), strict=False):
            people[person] = side
            if person in self._homes and side in self._open and rng.random() < 0.7:
                nations[self._homes[person]] = side
        return Teams(nations, people)

    def _fault(self, teams: Teams) -> float:
        places, total = self._places, sum(self._held.values()) or 1
        short = [place.points for place in places]
        few = [2 * teams.people.count(side) for side in range(len(places))]
        fault, spare = NO_OWN_COMMAND * float(self.left_out(teams)), _Lot()
        errand = any(place.needs_civilians for place in places)
        for (person, nation), lot in self._lots.items():
            seat = None if person is None else teams.people[person]
            side = teams.nations[nation] if nation else seat
            if seat not in (None, side):
                fault += MODELS_AWAY * lot.points / self._held[person]
            if person is None and not nation:
                spare = lot
                continue
            if errand and lot.civilians and (side is None or not places[side].needs_civilians):
                fault += CIVILIANS_AWAY * lot.civilians / self._civilians
            if side is None:
                fault += AT_HOME * lot.points / total
            else:
                short[side] -= lot.points
                few[side] -= lot.warships
        weak = sum(max(0, each) for each in short) - spare.points
        fault += TOO_WEAK * max(weak, 0) / max(place.points for place in places)
        fault += TOO_FEW * max(0, sum(max(0, each) for each in few) - spare.warships)
        flags = Counter(teams.nations[nation] for nation in self._nations)
        return fault + self._alliance * sum(max(0, flags[side] - 1) for side in self._open)
