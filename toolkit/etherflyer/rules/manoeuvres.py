"""Changes of heading, and every way to spend a phase in whole centimetres (rules 8 to 10)."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from etherflyer.rules.measure import at_most
from etherflyer.rules.speed import phase_distance

CHANGE_COST = 2
CHANGE_DEGREES = 60
STRAIGHT_BETWEEN = 1
PORT, STARBOARD = -1, 1


def owed_after(owed: float, run: float) -> float:
    """The straight cm still owed before the next change, after a run."""
    return 0.0 if at_most(owed, run) else owed - run


def may_change(distance_left: float, changes_left: int, owed: float) -> bool:
    """Whether a change is legal now, with so much of the phase's distance unspent."""
    return changes_left > 0 and owed == 0 and at_most(CHANGE_COST, distance_left)


class Manoeuvre(NamedTuple):
    """One phase's move: a run, then for each change a further run. End runs may be 0."""

    runs: tuple[int, ...]
    changes: tuple[int, ...]

    @property
    def ends_owing(self) -> bool:
        return bool(self.changes) and self.runs[-1] < STRAIGHT_BETWEEN


@cache
def manoeuvres(distance: int, changes: int, owing: bool) -> tuple[Manoeuvre, ...]:
    """Every legal way to spend a distance with at most so many changes, straight ahead first.

    There are millions at the limits of speed and Turn: search with `may_change` there.
    """
    found = [Manoeuvre((distance,), ())]
    for run in range(distance):
        if may_change(distance - run, changes, owed_after(STRAIGHT_BETWEEN * owing, run)):
            for rest in manoeuvres(distance - run - CHANGE_COST, changes - 1, True):
                found.extend(
                    Manoeuvre((run, *rest.runs), (side, *rest.changes))
                    for side in (PORT, STARBOARD)
                )
    return tuple(found)


def whole_turns(
    speed: int, changes: int, owing: bool = False
) -> Iterator[tuple[Manoeuvre, Manoeuvre]]:
    """Every legal pair of phases at a speed."""
    for first in manoeuvres(phase_distance(speed, 1), changes, owing):
        left = changes - len(first.changes)
        for second in manoeuvres(phase_distance(speed, 2), left, first.ends_owing):
            yield first, second


@cache
def lowest_speed_for(changes: int) -> int:
    """The lowest speed at which a vessel that owes nothing can make so many changes in a turn."""
    speed = 0
    while not any(
        len(first.changes) + len(second.changes) == changes
        for first, second in whole_turns(speed, changes)
    ):
        speed += 1
    return speed
