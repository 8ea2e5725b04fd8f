"""How many turns a battle's objectives take to reach, if nothing hinders anyone."""

import math
from bisect import bisect_left
from functools import cache
from itertools import accumulate, pairwise

from etherflyer.battle.model import Battle, Objective, Ship
from etherflyer.battle.score import counted
from etherflyer.rules import limits
from etherflyer.rules.damage import present_values
from etherflyer.rules.manoeuvres import CHANGE_COST, CHANGE_DEGREES, STRAIGHT_BETWEEN
from etherflyer.rules.measure import EDGES, TOLERANCE, direction
from etherflyer.rules.speed import acceleration_of, highest_speed, lowest_speed

NEVER = limits.TURNS + 1
# A vessel on which an errand depends has this much time in hand, for a hit or a change of course.
SPARE = 1.15

Point = tuple[float, float]


@cache
def _flown(speed: int, acceleration: int, max_speed: int) -> tuple[int, ...]:
    """The cm gone by the end of each turn, at full speed."""
    speeds = [speed]
    for _ in range(limits.TURNS):
        speeds.append(highest_speed(speeds[-1], acceleration, max_speed))
    return tuple(accumulate(speeds[1:]))


class _Mover:
    """A vessel as it starts."""

    def __init__(self, ship: Ship, battle: Battle) -> None:
        assert ship.at is not None
        self.ship, self.at, self.base = ship, ship.at, ship.base_cm(battle.rules)
        self.now = present_values(ship.vessel(battle.rules), ship.damage, battle.rules)
        self.is_hulk = ship.damage >= self.now.hull
        self._first = max(1, ship.arrives or 1)
        self._rules = battle.rules
        self._acceleration = acceleration_of(ship.class_number, battle.rules)
        self._flown = _flown(ship.speed, self._acceleration, self.now.max_speed)

    def turn_to_fly(self, distance: float) -> int:
        return (
            NEVER if self.is_hulk else min(NEVER, self._first + bisect_left(self._flown, distance))
        )

    def resting_place(self) -> Point:
        """A hulk drifts to a stop. Any other vessel can wait where it is, or come back."""
        speed, drift = self.ship.speed * self.is_hulk, 0
        while speed:
            drift += (speed := lowest_speed(speed, self._acceleration))
        east, north = direction(self.ship.heading)
        return self.at[0] + east * drift, self.at[1] + north * drift

    def _off_the_bow(self, bearing: float) -> float:
        return abs((bearing - self.ship.heading + 180) % 360 - 180)

    def _coming_round(self, changes: int) -> float:
        """The cm lost in so many changes, and in flying the wrong way until they are made."""
        turns = max(0, math.ceil(changes / self.now.turn) - 1)
        return changes * (CHANGE_COST + STRAIGHT_BETWEEN) + turns * self.now.max_speed

    def way_to(self, place: Point, within: float) -> float:
        """The cm to spend in coming so near to a place."""
        if (gap := math.dist(self.at, place)) <= within:
            return 0
        off = self._off_the_bow(
            math.degrees(math.atan2(place[0] - self.at[0], place[1] - self.at[1]))
        )
        aside, ahead = (gap * part for part in direction(off))
        if aside <= within and ahead > 0:
            return ahead - math.sqrt(within**2 - aside**2)
        if not self.now.turn:
            return math.inf
        # Between two of its six headings, it flies a leg on each.
        legs = math.cos(math.radians(30 - off % CHANGE_DEGREES)) / math.cos(math.radians(30))
        return (gap - within) * legs + self._coming_round(math.ceil(off / CHANGE_DEGREES))

    def way_out(self, objective: Objective, battle: Battle) -> float:
        if battle.table is None or objective.edge is None:
            return math.inf
        (x, y), number = self.at, EDGES.index(objective.edge)
        gap = (battle.table.depth - y, battle.table.width - x, y, x)[number] + 2 * TOLERANCE
        off = self._off_the_bow(90 * number)
        changes = math.ceil(off / CHANGE_DEGREES - 0.5) if self.now.turn else 0
        slant = math.cos(math.radians(off - changes * CHANGE_DEGREES))
        if slant < TOLERANCE:
            return math.inf
        return gap / slant + (self._coming_round(changes) if changes else 0)

    def turn_to_take(self, other: "_Mover") -> int:
        way = self.way_to(
            other.resting_place(), (self.base + other.base) / 2 + self._rules.boarding_reach
        )
        turn = max(self.turn_to_fly(way), other.ship.arrives or 1)
        if other.is_hulk or other.ship.side == self.ship.side:
            return turn
        # It must stop to board: the last turn is at rest, and those before it are spent braking.
        speeds = [after - before for before, after in pairwise((0, *self._flown))]
        step = self._acceleration
        for last in range(turn, NEVER):
            turns = last - self._first + 1
            braked = (min(speeds[n], step * (turns - 1 - n)) for n in range(turns))
            if self.ship.speed <= step * turns and sum(braked) >= way:
                return last
        return NEVER

    def turn_to_fire(self, other: "_Mover") -> int:
        """The enemy is taken to come half-way, if it can move."""
        if not self.now.guns:
            return NEVER
        gap = math.dist(self.at, other.at) - self._rules.range - (self.base + other.base) / 2
        closing = min(max(gap, 0) / 2, other.now.max_speed * limits.TURNS)
        mine, theirs = self.turn_to_fly(gap - closing), other.turn_to_fly(closing)
        together = max(mine, theirs) if closing else NEVER
        return max(min(self.turn_to_fly(gap), together), other.ship.arrives or 1)


def turns_to_leave(battle: Battle, objective: Objective, side: str) -> dict[str, int]:
    """The turn in which each vessel that a `leave` objective counts could be gone, by its id."""
    movers = (_Mover(ship, battle) for ship in battle.ships if counted(objective, side, ship))
    spare = SPARE if objective.ships else 1
    return {
        mover.ship.id: mover.turn_to_fly(mover.way_out(objective, battle) * spare)
        for mover in movers
        if not mover.is_hulk
    }


def turns_needed(battle: Battle, *, everyone: bool = True) -> int:
    """The least turn limit in which every side can reach all its objectives, or else NEVER.

    Unless `everyone` is to leave, an errand for a whole side needs only enough of them to score.
    """
    movers = [_Mover(ship, battle) for ship in battle.ships]
    needs = [
        _turns_for(objective, side.name, battle, movers, everyone)
        for objective in battle.scoring
        for side in battle.sides
        if objective.side in (None, side.name)
    ]
    return min(NEVER, max([1, *needs, *(ship.arrives or 1 for ship in battle.ships)]))


def _turns_for(
    objective: Objective, side: str, battle: Battle, movers: list[_Mover], everyone: bool
) -> int:
    ours = [mover for mover in movers if mover.ship.side == side]
    if objective.kind == "hold":
        place, radius = objective.at or (0, 0), objective.radius or 0
        turns = (each.turn_to_fly(each.way_to(place, radius)) for each in ours if each.now.guns)
        return min(turns, default=NEVER) + (objective.wins_at or 1) - 1
    if objective.kind == "leave":
        gone = sorted(turns_to_leave(battle, objective, side).values()) or [NEVER]
        return gone[-1] if everyone or objective.ships else gone[: objective.wins_at or 1][-1]
    theirs = [mover for mover in movers if counted(objective, side, mover.ship)]
    if objective.kind == "damage":
        reach = _Mover.turn_to_fire
    elif objective.kind == "capture" and objective.ships:
        reach = _Mover.turn_to_take
    else:
        return 1  # prizes at large and flight need no more than gunnery does
    if not objective.ships:
        # For a large battle, the nearest few are enough to look at.
        theirs = theirs and sorted(theirs, key=lambda other: math.dist(other.at, ours[0].at))[:12]
    soonest = [
        min((reach(each, other) for each in ours if each is not other), default=NEVER)
        for other in theirs
    ]
    return (max if objective.ships else min)(soonest, default=1)
