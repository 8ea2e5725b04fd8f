"""The legal orders that come nearest to an illegal one.

Candidates come from small edits to the plot as written, and from a search for the moves that end
nearest to where it was meant to. Each is offered only after the whole turn is played with it.
"""

import heapq
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from etherflyer.referee.advice.aim import Leg, best_moment, planned_moment
from etherflyer.referee.advice.hindsight import Hindsight
from etherflyer.referee.flyer import base_of
from etherflyer.referee.geometry import Base, after, angle_between
from etherflyer.referee.notation import (
    DECIMALS,
    Change,
    Plot,
    Run,
    Step,
    Steps,
    cost,
    count_changes,
    cut,
    format_plot,
    joined,
    spent,
    split_at,
    straight_ahead,
    with_action,
    without_actions,
)
from etherflyer.referee.orders import Written
from etherflyer.referee.records import Pose
from etherflyer.referee.turn import PlayedTurn
from etherflyer.referee.ways import End, Ways
from etherflyer.rules.boarding import REACH
from etherflyer.rules.firing import RANGE
from etherflyer.rules.manoeuvres import (
    CHANGE_DEGREES,
    PORT,
    STARBOARD,
    STRAIGHT_BETWEEN,
    owed_after,
)
from etherflyer.rules.measure import NO_EDGE, at_most
from etherflyer.rules.speed import phase_distance

OFFERED = 3
MOST_VESSELS = 12
MOST_TRIALS = 40
# Every trial plays the whole turn, so a battle larger than this gets fewer of both.
LARGE_BATTLE = 40
ENDS_TRIED = 8
# What each departure from the order counts for, beside a miss of 1 cm at the turn's end.
PER_SIDE = 6
HALFWAY = 0.3
OTHER_SPEED = 1.5
NO_ACTION = 10
PER_CHANGE = 0.4


class Repair(NamedTuple):
    """A legal order, and how far from the illegal one's end it leaves the vessel."""

    turn: int
    ship: str
    speed: int
    plot: str
    miss: float
    degrees_off: float
    drops_action: bool


class Candidate(NamedTuple):
    speed: int
    plot: Plot


def repairs(view: Hindsight) -> list[Repair]:
    """The nearest legal orders, nearest first, for the first few vessels at fault in a turn."""
    at_fault = {fault.ship for fault in view.turn.violations}
    numbers = [number for number, one in view.turn.flyers.items() if one.ship.id in at_fault]
    share = min(1, LARGE_BATTLE / max(1, len(view.turn.flyers)))
    vessels, trials = math.ceil(MOST_VESSELS * share), max(OFFERED, int(MOST_TRIALS * share))
    return [one for number in numbers[:vessels] for one in Mender(view, number, trials).repairs()]


def _fitted(steps: Steps, distance: int) -> Steps:
    """Steps cut short, or run on straight ahead, to spend a distance."""
    kept = split_at(steps, distance)[0]
    if not at_most(spent(kept), distance):
        kept = kept[:-1]
    short = round(distance - spent(kept), DECIMALS)
    return kept if at_most(short, 0) else joined((*kept, Run(short)))


def _spaced(steps: Steps, changes: int, owed: float) -> Steps:
    """Steps with what is owed run before each change, and changes past the limit made runs."""
    kept: list[Step] = []
    for step in steps:
        if isinstance(step, Change) and changes:
            kept += [Run(round(owed, DECIMALS)), step]
            changes, owed = changes - 1, STRAIGHT_BETWEEN
        else:
            kept.append(Run(cost(step)))
            owed = owed_after(owed, cost(step))
    return joined(kept)


class Mender:
    """Mends one vessel's order, while the others keep theirs."""

    def __init__(self, view: Hindsight, number: int, trials: int) -> None:
        self.view, self.number, self.trials = view, number, trials
        self.flyer = flyer = view.turn.flyers[number]
        self.start = base_of(view.turn.battle, view.turn.before, number)
        self.move = without_actions(flyer.plot)
        self.meant = after(self.start.pose, self.move.steps)
        self.meant_halfway = after(self.start.pose, self.move.first).at
        self.target = flyer.order.target if flyer.order else None
        self.action = flyer.plot.actions[0] if flyer.plot.actions else None
        self.legal = flyer.legal_speeds
        self.speed = min(self.legal, key=lambda speed: abs(speed - flyer.speed))

    def repairs(self) -> list[Repair]:
        return self._best_of(self._likely()) or self._best_of(self._last_resorts())

    def _best_of(self, candidates: Iterable[Candidate]) -> list[Repair]:
        ranked = sorted(dict.fromkeys(candidates), key=self._departure)
        # Where the fault is in the target, every candidate that keeps the action fails.
        unarmed = [one for one in ranked[self.trials :] if not one.plot.actions]
        found: dict[Candidate, Repair] = {}
        for speed, plot in ranked[: self.trials] + unarmed[: self.trials]:
            move = Candidate(speed, without_actions(plot))
            if move not in found and (repair := self._verified(Candidate(speed, plot))):
                found[move] = repair
                as_written = joined(move.plot.steps) == joined(self.move.steps)
                # No other move is wanted where the best repair keeps the one written.
                enough = 1 if as_written and not repair.drops_action else OFFERED
                if len(found) in (enough, OFFERED):
                    break
        return list(found.values())

    def _likely(self) -> Iterator[Candidate]:
        speeds = [self.speed, round(spent(self.move.steps))]
        if self.action and self.action.kind == "board":
            speeds.append(0)
        for speed in dict.fromkeys(speed for speed in speeds if speed in self.legal):
            yield from self._armed(speed, self._edits(speed))
        ways = self._ways(self.speed, phases=2)
        for ends in (ways.nearest(self.meant.at, ENDS_TRIED), self._within_range(ways)):
            yield from self._armed(self.speed, self._nearest(ways, ends))

    def _last_resorts(self) -> Iterator[Candidate]:
        """Moves at every legal speed, and moves that are legal only because they are baulked."""
        for speed in self.legal:
            first, second = (Run(phase_distance(speed, phase)) for phase in (1, 2))
            swerves = [Plot((first,), (Change(side), second)) for side in (PORT, STARBOARD)]
            moves = [straight_ahead(speed), *(self._fit(one, speed) for one in swerves)]
            for phases in self._searches(speed):
                ways = self._ways(speed, phases)
                moves += self._nearest(ways, ways.nearest(self.meant.at, 1))
            yield from self._armed(speed, moves)

    def _searches(self, speed: int) -> tuple[int, ...]:
        """For each further search worth making at a speed, how many phases must be clear."""
        if speed == self.speed:
            return (1,)
        return (2, 1) if speed == self.legal[0] else ()

    def _edits(self, speed: int) -> Iterator[Plot]:
        yield self._fit(self.move, speed)
        steps = _spaced(self.move.steps, self.flyer.values.turn, self.flyer.before.owed)
        yield self._fit(cut(Plot(steps), speed), speed)

    def _fit(self, move: Plot, speed: int) -> Plot:
        return Plot(*(_fitted(move.phase(phase), phase_distance(speed, phase)) for phase in (1, 2)))

    def _ways(self, speed: int, phases: int) -> Ways:
        boards = self.view.boards(self.number, speed)[:phases]
        return Ways(self.start, speed, self.flyer.values.turn, self.flyer.before.owed, boards)

    def _nearest(self, ways: Ways, ends: Iterable[End]) -> Iterator[Plot]:
        nearest = heapq.nsmallest(ENDS_TRIED, ends, key=lambda end: self._miss(end.pose))
        return map(ways.plot_to, nearest)

    def _within_range(self, ways: Ways) -> list[End]:
        """The ends from which its action is sure to be near enough."""
        target = self._target_base(2, self.speed)
        if not (self.action and target):
            return []
        limit = RANGE if self.action.kind == "fire" else REACH
        between_centres = limit + (self.start.across + target.across) / 2
        return [end for end in ways.ends() if math.dist(end.pose.at, target.at) <= between_centres]

    def _target_base(self, phase: int, speed: int) -> Base | None:
        if self.target is None or self.target == self.number:
            return None
        return self.view.base(self.target, phase, self.number, speed)

    def _armed(self, speed: int, moves: Iterable[Plot]) -> Iterator[Candidate]:
        """Each move with the action where it was planned, where it is best, and left out."""
        for move in moves:
            if self.action and not self.flyer.is_hulk:
                planned = planned_moment(self.flyer.plot)
                yield Candidate(speed, with_action(move, self.action, *planned))
                legs = self._legs(move, speed)
                if best := best_moment(legs, self.action, self.flyer.values.guns, planned):
                    yield Candidate(speed, with_action(move, self.action, *best[:2]))
            yield Candidate(speed, move)

    def _legs(self, move: Plot, speed: int) -> Iterator[Leg]:
        halfway = Base(*after(self.start.pose, move.first), self.start.across)
        for phase, start in enumerate((self.start, halfway), 1):
            if target := self._target_base(phase, speed):
                yield Leg(phase, start, move.phase(phase), target)

    def _miss(self, pose: Pose) -> float:
        sides = angle_between(pose.heading, self.meant.heading) / CHANGE_DEGREES
        return round(math.dist(pose.at, self.meant.at) + PER_SIDE * sides, 6)

    def _departure(self, candidate: Candidate) -> float:
        speed, plot = candidate
        return (
            self._miss(after(self.start.pose, plot.steps))
            + HALFWAY * math.dist(after(self.start.pose, plot.first).at, self.meant_halfway)
            + OTHER_SPEED * (speed != self.speed)
            + NO_ACTION * (self.action is not None and not plot.actions)
            + PER_CHANGE * abs(count_changes(plot) - count_changes(self.move))
        )

    def _verified(self, candidate: Candidate) -> Repair | None:
        """The repair, if it leaves this vessel blameless and gives no other a new fault."""
        turn, ship = self.view.turn, self.flyer.ship.id
        order = (self.flyer.order or Written())._replace(speed=candidate.speed, plot=candidate.plot)
        trial = PlayedTurn(turn.battle, turn.before, {**turn.orders, self.number: order})
        known = {(fault.ship, fault.code) for fault in turn.violations if fault.ship != ship}
        mended = trial.flyers[self.number]
        if any((fault.ship, fault.code) not in known for fault in trial.violations):
            return None
        left_early = mended.edge != NO_EDGE
        end = after(self.start.pose, candidate.plot.steps) if left_early else mended.base.pose
        return Repair(
            turn=turn.number,
            ship=ship,
            speed=candidate.speed,
            plot=format_plot(candidate.plot),
            miss=math.dist(end.at, self.meant.at),
            degrees_off=angle_between(end.heading, self.meant.heading),
            drops_action=self.action is not None and not candidate.plot.actions,
        )
