"""Verdicts that depend on how a tie of speed is rolled (rule 7).

Each tied vessel that has to do with another of its speed is tried first and last among them. Only
its neighbours are played again, so the work grows no faster than the battle.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from etherflyer.referee.flyer import base_of
from etherflyer.referee.geometry import Base
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.records import Finding, Point
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.firing import in_range
from etherflyer.rules.measure import NO_EDGE
from etherflyer.rules.speed import phase_distance

NEIGHBOURS = 12
CLOSE_CM = 20

# Each fault as (ship, its code), and each capture as (the captor, "takes" and the prize).
Verdict = frozenset[tuple[str | None, str]]
# West, south, east and north.
Box = tuple[float, float, float, float]

FAULTS = {
    "collision": "collides",
    "out-of-range": "is out of range",
    "no-line-of-fire": "has no line of fire",
    "boarding-distance": "is too far away to board",
    "boarding-speed": "boards at speed",
    "bad-target": "has no legal target",
}


def tie_notices(turn: TurnInPlay) -> list[Finding]:
    if not turn.orders:
        return []

    @cache
    def verdict(cast: tuple[int, ...]) -> Verdict:
        trial = TurnInPlay(turn.battle, turn.before, turn.orders, cast).play()
        faults = [(one.ship, FAULTS[one.code]) for one in trial.violations if one.code in FAULTS]
        prizes = [(one.ship, f"takes {one.target}") for one in trial.boardings if one.captured]
        return frozenset(faults + prizes)

    notices: dict[Verdict, Finding] = {}
    for number, rivals, cast in _ties(turn):
        flyer, rest = turn.flyers[number], tuple(one for one in cast if one != number)
        for when, order in (("before", (number, *rest)), ("after", (*rest, number))):
            passed = [
                one for one in rivals if _leads(order, number, one) != _leads(cast, number, one)
            ]
            if passed and (change := verdict(order) ^ verdict(cast)) and change not in notices:
                names = [turn.battle.ships[one].id for one in passed]
                effects = [
                    f"{ship} {'' if (ship, what) in verdict(order) else 'no longer '}{what}"
                    for ship, what in sorted(change)
                ]
                text = (
                    f"the verdict depends on the roll for the tie at speed {flyer.speed}. If it "
                    f"moves {when} {' and '.join(names)}, {' and '.join(effects)}"
                )
                notices[change] = flyer.finding("speed-tie", 7, text, other=names[0])
    return list(notices.values())


def _leads(order: tuple[int, ...], one: int, other: int) -> bool:
    return order.index(one) < order.index(other)


def _ties(turn: TurnInPlay) -> Iterator[tuple[int, list[int], tuple[int, ...]]]:
    """Each vessel whose tie may matter, those it is tied with, and the cast to play again."""
    board, targets, attackers = Occupancy(), {}, defaultdict(list)
    for number, flyer in turn.flyers.items():
        board.put(number, base_of(turn.battle, turn.before, number))
        if flyer.order and flyer.order.target in turn.flyers:
            targets[number] = flyer.order.target
            attackers[flyer.order.target].append(number)
    boarded = {targets[one] for one in targets if turn.flyers[one].plot.actions[0].kind == "board"}
    ranges, ground = {shot.ship: shot.range for shot in turn.shots}, _ground_covered(turn)
    for number, flyer in turn.flyers.items():
        base, target = board.bases[number], targets.get(number)
        involved = set()
        if target is not None:
            # A tie shifts the target by one phase's move at most, which may take it off the table,
            # or behind a rock.
            furthest = ranges.get(flyer.ship.id, math.inf) + phase_distance(flyer.speed, 1)
            doubtful = turn.battle.rocks or not in_range(furthest, turn.battle.rules)
            if doubtful or turn.flyers[target].edge != NO_EDGE:
                involved.add(target)
        for prize in boarded.intersection((number, target)):
            involved.update(_nearest(board, base, attackers[prize]), [prize])
        near = _neighbours(board, base, 2 * flyer.speed + base.radius)
        crossing = [one for one in near if flyer.speed and _meet(ground[number], ground[one])]
        rivals = involved.union(crossing) - {number}
        if tied := sorted(one for one in rivals if turn.flyers[one].speed == flyer.speed):
            cast = {number, *involved, *near}
            # The others' targets may be left out: that is the same fault in every trial.
            cast.update(targets[one] for one in (number, *tied) if one in targets)
            yield number, tied, tuple(sorted(cast, key=turn.places.__getitem__))


def _neighbours(board: Occupancy, base: Base, reach: float) -> list[int]:
    """The few nearest bases. In a crowd they are found without looking as far as `reach`."""
    close = list(board.around(base.at, min(reach, CLOSE_CM)))
    crowded = sum(math.dist(base.at, board.bases[one].at) < CLOSE_CM for one in close) >= NEIGHBOURS
    return _nearest(board, base, close if crowded else board.around(base.at, reach))


def _nearest(board: Occupancy, base: Base, numbers: Iterable[int]) -> list[int]:
    by_distance = ((math.dist(base.at, board.bases[one].at), one) for one in numbers)
    return [one for _, one in heapq.nsmallest(NEIGHBOURS, by_distance)]


def _ground_covered(turn: TurnInPlay) -> dict[int, Box]:
    """A box round all that each base passed over, or would have if it had not been stopped."""
    points: defaultdict[str, list[Point]] = defaultdict(list)
    for move in turn.moves:
        points[move.ship] += move.path + move.unflown
    boxes = {}
    for number, flyer in turn.flyers.items():
        (east, north), radius = zip(*points[flyer.ship.id], strict=True), flyer.base.radius
        low, high = (min(east), min(north)), (max(east), max(north))
        boxes[number] = (low[0] - radius, low[1] - radius, high[0] + radius, high[1] + radius)
    return boxes


def _meet(one: Box, other: Box) -> bool:
    return all(a[axis] <= b[axis + 2] for a, b in ((one, other), (other, one)) for axis in (0, 1))
