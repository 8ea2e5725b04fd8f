"""Verdicts that depend on how a tie of speed is rolled (rule 7).

Each tied vessel that has to do with another of its speed is tried first and last among them. Only
its neighbours are played again, so the work grows no faster than the battle.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from etherflyer.referee.board import Board
from etherflyer.referee.flyer import base_of
from etherflyer.referee.records import Finding
from etherflyer.referee.turn import PlayedTurn

NEIGHBOURS = 12

# Each fault as (ship, its code), and each capture as (the captor, "takes" and the prize).
Verdict = frozenset[tuple[str | None, str]]

FAULTS = {
    "collision": "collides",
    "out-of-range": "is out of range",
    "boarding-distance": "is too far away to board",
    "boarding-speed": "boards at speed",
    "bad-target": "has no legal target",
}


def tie_notices(turn: PlayedTurn) -> list[Finding]:
    @cache
    def verdict(cast: tuple[int, ...]) -> Verdict:
        trial = PlayedTurn(turn.battle, turn.before, turn.orders, cast)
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


def _ties(turn: PlayedTurn) -> Iterator[tuple[int, list[int], tuple[int, ...]]]:
    """Each vessel whose tie may matter, those it is tied with, and the cast to play again."""
    board, targets = Board(), {}
    attackers = defaultdict(list)
    for number, flyer in turn.flyers.items():
        board.put(number, base_of(turn.battle, turn.before, number))
        if flyer.order and flyer.order.target in turn.flyers:
            targets[number] = flyer.order.target
            attackers[flyer.order.target].append(number)
    boarded = {targets[one] for one in targets if turn.flyers[one].plot.actions[0].kind == "board"}
    for number, flyer in turn.flyers.items():
        base, target = board.bases[number], targets.get(number)

        def distance(other: int, base_at: tuple[float, float] = base.at) -> tuple[float, int]:
            return math.dist(base_at, board.bases[other].at), other

        involved = set() if target is None else {target}
        for prize in boarded & {number, target}:
            involved.update(heapq.nsmallest(NEIGHBOURS, attackers[prize], key=distance))
        reach = 2 * flyer.speed + base.radius
        near = heapq.nsmallest(NEIGHBOURS, board.around(base.at, reach), key=distance)
        close = [one for one in near if distance(one)[0] < reach + board.bases[one].radius]
        rivals = involved.union(close if flyer.speed else ()) - {number}
        if tied := sorted(one for one in rivals if turn.flyers[one].speed == flyer.speed):
            cast = {number, *involved, *near}
            cast.update([targets[one] for one in cast if one in targets])
            yield number, tied, tuple(sorted(cast, key=turn.places.__getitem__))
