"""The legal orders that come nearest to an illegal one.

Candidates come from small edits to the plot as written, and from a search for the moves that end
nearest to where it was meant to. Each is offered only after it has been played.
"""

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from etherflyer.referee import notation
from etherflyer.referee.advice.aim import Leg, best_moment, planned_moment, reach_for
from etherflyer.referee.advice.hindsight import Hindsight
from etherflyer.referee.flyer import Flyer, make_flyer
from etherflyer.referee.geometry import Base, after, angle_between
from etherflyer.referee.notation import Change, Plot, Run, Step, Steps, joined
from etherflyer.referee.orders import Written
from etherflyer.referee.records import Pose
from etherflyer.referee.turn import TurnInPlay
from etherflyer.referee.ways import End, Ways
from etherflyer.rules import manoeuvres
from etherflyer.rules.measure import NO_EDGE, at_most
from etherflyer.rules.speed import phase_distances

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
    return [
        one for number in numbers[:vessels] for one in TurnMender(view, number, trials).repairs()
    ]


def _fitted(steps: Steps, distance: float) -> Steps:
    """Steps cut short, or run on straight ahead, to spend a distance."""
    kept = notation.split_at(steps, distance)[0]
    if not at_most(notation.spent(kept), distance):
        kept = kept[:-1]
    return joined(notation.run_on(kept, distance))


def _spaced(steps: Steps, changes: int, owed: float) -> Steps:
    """Steps with what is owed run before each change, and changes past the limit made runs."""
    kept: list[Step] = []
    for step in steps:
        if isinstance(step, Change) and changes:
            kept += [Run(round(owed, notation.DECIMALS)), step]
            changes, owed = changes - 1, manoeuvres.STRAIGHT_BETWEEN
        else:
            kept.append(Run(notation.cost(step)))
            owed = manoeuvres.owed_after(owed, notation.cost(step))
    return joined(kept)


class Mender(ABC):
    """Mends the plot of a vessel, given as it stands before it flies any of it."""

    def __init__(self, flyer: Flyer, legal: Sequence[int], trials: int) -> None:
        self.flyer, self.legal, self.trials, self.start = flyer, legal, trials, flyer.base
        self.move = notation.without_actions(flyer.plot)
        self.meant = after(self.start.pose, self.move.steps)
        self.meant_halfway = after(self.start.pose, self.move.first).at
        self.target = flyer.order.target if flyer.order else None
        self.action = flyer.plot.actions[0] if flyer.plot.actions else None
        self.speed = min(legal, key=lambda speed: abs(speed - flyer.speed))

    @abstractmethod
    def distances(self, speed: int) -> tuple[float, float]:
        """What the plot must spend in each phase."""

    @abstractmethod
    def ways(self, speed: int, phases: int) -> Iterable[Ways]:
        """The moves that are clear in so many phases."""

    @abstractmethod
    def base_of(self, other: int, phase: int, speed: int) -> Base | None:
        """Where another vessel stands while this one moves."""

    @abstractmethod
    def flown(self, candidate: Candidate) -> tuple[str, Pose] | None:
        """The plot to offer and where it ends, if it is found to be legal."""

    def repairs(self) -> list[Repair]:
        return self._best_of(self._likely()) or self._best_of(self._last_resorts())

    def _best_of(self, candidates: Iterable[Candidate]) -> list[Repair]:
        ranked = sorted(dict.fromkeys(candidates), key=self._departure)
        # Where the fault is in the target, every candidate that keeps the action fails.
        unarmed = [one for one in ranked[self.trials :] if not one.plot.actions]
        found: dict[Candidate, Repair] = {}
        for speed, plot in ranked[: self.trials] + unarmed[: self.trials]:
            move = Candidate(speed, notation.without_actions(plot))
            if move not in found and (repair := self._verified(Candidate(speed, plot))):
                found[move] = repair
                as_written = joined(move.plot.steps) == joined(self.move.steps)
                # No other move is wanted where the best repair keeps the one written.
                enough = 1 if as_written and not repair.drops_action else OFFERED
                if len(found) in (enough, OFFERED):
                    break
        return list(found.values())

    def _likely(self) -> Iterator[Candidate]:
        speeds = [self.speed, round(notation.spent(self.move.steps))]
        if self.action and self.action.kind == "board":
            speeds.append(0)
        for speed in dict.fromkeys(speed for speed in speeds if speed in self.legal):
            yield from self._armed(speed, self._edits(speed))
        for ways in self.ways(self.speed, phases=2):
            for ends in (ways.nearest(self.meant.at, ENDS_TRIED), self._within_range(ways)):
                yield from self._armed(self.speed, self._nearest(ways, ends))

    def _last_resorts(self) -> Iterator[Candidate]:
        """Moves at every legal speed, and moves that are legal only because they are baulked."""
        for speed in self.legal:
            first, second = map(Run, self.distances(speed))
            swerves = [
                Plot((first,), (Change(side), second))
                for side in (manoeuvres.PORT, manoeuvres.STARBOARD)
            ]
            moves = [self._fit(one, speed) for one in (Plot(()), *swerves)]
            for ways in (one for n in self._searches(speed) for one in self.ways(speed, n)):
                moves += self._nearest(ways, ways.nearest(self.meant.at, 1))
            yield from self._armed(speed, moves)

    def _searches(self, speed: int) -> tuple[int, ...]:
        """For each further search worth making at a speed, how many phases must be clear."""
        if speed == self.speed:
            return (1,)
        return (2, 1) if speed == self.legal[0] else ()

    def _edits(self, speed: int) -> Iterator[Plot]:
        yield self._fit(self.move, speed)
        steps = _spaced(self.move.steps, self.flyer.changes_left, self.flyer.owed)
        yield self._fit(Plot(*notation.split_at(steps, self.distances(speed)[0])), speed)

    def _fit(self, move: Plot, speed: int) -> Plot:
        return Plot(*map(_fitted, (move.first, move.phase(2)), self.distances(speed)))

    def _nearest(self, ways: Ways, ends: Iterable[End]) -> Iterator[Plot]:
        nearest = heapq.nsmallest(ENDS_TRIED, ends, key=lambda end: self._miss(end.pose))
        return map(ways.plot_to, nearest)

    def _within_range(self, ways: Ways) -> list[End]:
        """The ends from which its action is sure to be near enough, with no rock in the way."""
        target = self._target_base(2, self.speed)
        if not (self.action and target):
            return []
        limit = reach_for(self.action, self.flyer.battle.rules)
        between_centres = limit + (self.start.across + target.across) / 2
        near = [end for end in ways.ends() if math.dist(end.pose.at, target.at) <= between_centres]
        if self.action.kind == "fire" and self.flyer.battle.rocks:
            line, across = self.flyer.guns.line, self.start.across
            return [end for end in near if not line(Base(*end.pose, across), target).rock]
        return near

    def _target_base(self, phase: int, speed: int) -> Base | None:
        if self.target is None or self.target == self.flyer.number:
            return None
        return self.base_of(self.target, phase, speed)

    def _armed(self, speed: int, moves: Iterable[Plot]) -> Iterator[Candidate]:
        """Each move with the action where it was planned, where it is best, and left out."""
        for move in moves:
            if self.action and not self.flyer.is_hulk:
                planned = planned_moment(self.flyer.plot)
                yield Candidate(speed, notation.with_action(move, self.action, *planned))
                legs = self._legs(move, speed)
                if best := best_moment(legs, self.action, self.flyer.guns, planned):
                    yield Candidate(speed, notation.with_action(move, self.action, *best[:2]))
            yield Candidate(speed, move)

    def _legs(self, move: Plot, speed: int) -> Iterator[Leg]:
        halfway = Base(*after(self.start.pose, move.first), self.start.across)
        for phase, start in enumerate((self.start, halfway), 1):
            if target := self._target_base(phase, speed):
                yield Leg(phase, start, move.phase(phase), target)

    def _miss(self, pose: Pose) -> float:
        sides = angle_between(pose.heading, self.meant.heading) / manoeuvres.CHANGE_DEGREES
        return round(math.dist(pose.at, self.meant.at) + PER_SIDE * sides, 6)

    def _departure(self, candidate: Candidate) -> float:
        speed, plot = candidate
        return (
            self._miss(after(self.start.pose, plot.steps))
            + HALFWAY * math.dist(after(self.start.pose, plot.first).at, self.meant_halfway)
            + OTHER_SPEED * (speed != self.speed)
            + NO_ACTION * (self.action is not None and not plot.actions)
            + PER_CHANGE * abs(notation.count_changes(plot) - notation.count_changes(self.move))
        )

    def _verified(self, candidate: Candidate) -> Repair | None:
        if (flown := self.flown(candidate)) is None:
            return None
        plot, end = flown
        return Repair(
            turn=self.flyer.turn,
            ship=self.flyer.ship.id,
            speed=candidate.speed,
            plot=plot,
            miss=math.dist(end.at, self.meant.at),
            degrees_off=angle_between(end.heading, self.meant.heading),
            drops_action=self.action is not None and not candidate.plot.actions,
        )


class TurnMender(Mender):
    """Mends one vessel's order in a written turn, while the others keep theirs."""

    def __init__(self, view: Hindsight, number: int, trials: int) -> None:
        flyer = make_flyer(view.turn.battle, view.turn.before, number, view.turn.orders.get(number))
        super().__init__(flyer, flyer.legal_speeds, trials)
        self.view = view

    def distances(self, speed: int) -> tuple[int, int]:
        return phase_distances(speed)

    def ways(self, speed: int, phases: int) -> Iterable[Ways]:
        boards = self.view.boards(self.flyer.number, speed)[:phases]
        return [Ways(self.flyer, self.distances(speed), boards)]

    def base_of(self, other: int, phase: int, speed: int) -> Base | None:
        return self.view.base(other, phase, self.flyer.number, speed)

    def flown(self, candidate: Candidate) -> tuple[str, Pose] | None:
        """It must leave this vessel blameless, and give no other a new fault."""
        turn, number, (speed, plot) = self.view.turn, self.flyer.number, candidate
        order = (self.flyer.order or Written())._replace(speed=speed, plot=plot)
        trial = TurnInPlay(turn.battle, turn.before, {**turn.orders, number: order}).play()
        known = {(one.ship, one.code) for one in turn.violations if one.ship != self.flyer.ship.id}
        if any((fault.ship, fault.code) not in known for fault in trial.violations):
            return None
        left_early = trial.flyers[number].edge != NO_EDGE
        end = after(self.start.pose, plot.steps) if left_early else trial.flyers[number].base.pose
        return notation.format_plot(plot), end
