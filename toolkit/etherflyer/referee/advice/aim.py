"""Where along a plot a shot gets the most dice, or a boarding comes within reach."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from etherflyer.battle.model import Arc
from etherflyer.referee import notation
from etherflyer.referee.advice.hindsight import Hindsight
from etherflyer.referee.geometry import Base, after, ahead, gap
from etherflyer.referee.line_of_fire import Guns
from etherflyer.referee.notation import Action, Plot, Run, Steps
from etherflyer.referee.records import Point, Shot
from etherflyer.rules.firing import chance_of_at_least, mean_hits
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.measure import at_most
from etherflyer.rules.scoring import NOBODY

# Runs are tried at every millimetre, which is as fine as a tape reads.
TRIES_PER_CM = 10


class Leg(NamedTuple):
    """One phase of a plot with no action in it, and where the target stands meanwhile."""

    phase: int
    start: Base
    steps: Steps
    target: Base
    flown: float = math.inf  # the straight cm after which the vessel is stopped


class Moment(NamedTuple):
    phase: int
    distance: float  # spent in the phase
    base: Base
    target: Base


class Aim(NamedTuple):
    """The best point of its plot for a shot that has not been rolled."""

    turn: int
    ship: str
    target: str
    planned_dice: int
    dice: int
    arc: Arc
    range: float
    phase: int
    distance: float  # spent in the phase
    plot: str  # with the shot at that point
    at: Point
    mean_hits: Fraction
    hit_chance: Fraction  # of one hit or more
    hulk_chance: Fraction  # of leaving the target no hull


def planned_moment(plot: Plot) -> tuple[int, float]:
    """The phase of a plot's first action, and the cm of that phase spent before it."""
    action = plot.actions[0]
    phase = 1 if action in plot.first else 2
    steps = plot.phase(phase)
    return phase, notation.spent(steps[: steps.index(action)])


def _moments(leg: Leg) -> Iterator[Moment]:
    base, used, left = leg.start, 0.0, leg.flown
    yield Moment(leg.phase, used, base, leg.target)
    for step in leg.steps:
        if isinstance(step, Run):
            tries = [n / TRIES_PER_CM for n in range(1, math.ceil(step.cm * TRIES_PER_CM))]
            for run in (*tries, step.cm):
                there = Base(ahead(base.at, base.heading, min(run, left)), *base[1:])
                yield Moment(leg.phase, round(used + run, 9), there, leg.target)
                if run > left:
                    return
            left -= step.cm
        base, used = Base(*after(base.pose, [step]), base.across), used + notation.cost(step)
        yield Moment(leg.phase, used, base, leg.target)


def reach_for(action: Action, rules: HouseRules) -> float:
    """The widest gap that it can be made across."""
    return rules.range if action.kind == "fire" else rules.boarding_reach


def attack_worth(base: Base, target: Base, action: Action, guns: Guns, to_beat: int = -1) -> int:
    """The dice that a shot gets, or 0 for a boarding; -1 if it is illegal or no better."""
    limit, dice = reach_for(action, guns.battle.rules), 0
    if not at_most(math.dist(base.at, target.at) - base.radius - target.radius, limit):
        return -1
    if action.kind == "fire":
        line = guns.line(base, target)
        dice = -1 if line.rock else line.dice
    return dice if dice > to_beat and at_most(gap(base, target), limit) else -1


def best_moment(
    legs: Iterable[Leg], action: Action, guns: Guns, planned: tuple[int, float]
) -> Moment | None:
    """The legal point with the most dice: of equals, a whole cm, and then nearest the plan."""

    def awkwardness(moment: Moment) -> tuple[bool, bool, float]:
        shift = moment.distance - planned[1] if moment.phase == planned[0] else moment.distance
        return moment.distance % 1 != 0, moment.phase != planned[0], abs(shift)

    best, most = None, -1
    for moment in sorted((one for leg in legs for one in _moments(leg)), key=awkwardness):
        if (worth := attack_worth(moment.base, moment.target, action, guns, most)) > most:
            best, most = moment, worth
        if most == (guns.dice if action.kind == "fire" else 0):
            break
    return best


def aims(view: Hindsight) -> list[Aim]:
    """Advice on each shot of a turn that is only a plan, where the vessel's order is legal."""
    turn = view.turn
    numbers = {flyer.ship.id: number for number, flyer in turn.flyers.items()}
    at_fault = {fault.ship for fault in turn.violations}
    return [
        _aim(view, shot, numbers[shot.ship], numbers[shot.target])
        for shot in turn.shots
        if shot.hits is None and shot.ship not in at_fault
    ]


def _aim(view: Hindsight, shot: Shot, firer: int, target: int) -> Aim:
    flyer, quarry = view.turn.flyers[firer], view.turn.flyers[target]
    plot, action, guns = flyer.plot, flyer.plot.actions[0], flyer.guns
    planned = planned_moment(plot)
    own = Base(*shot.ship_pose, flyer.base.across)
    moment = Moment(*planned, own, Base(*shot.target_pose, quarry.base.across))
    if shot.dice < guns.dice:
        # Once either is a prize there is no shot, so a later phase cannot be relied on.
        phases = range(1, 3 if flyer.captor == quarry.captor == NOBODY else shot.phase + 1)
        best = best_moment(_legs_flown(view, firer, target, phases), action, guns, planned)
        if best and attack_worth(best.base, best.target, action, guns) > shot.dice:
            moment = best
            plot = notation.with_action(
                notation.without_actions(plot), action, best.phase, best.distance
            )
    (arc, dice, _, _), rules = guns.line(moment.base, moment.target), flyer.battle.rules
    return Aim(
        turn=shot.turn,
        ship=shot.ship,
        target=shot.target,
        planned_dice=shot.dice,
        dice=dice,
        arc=arc,
        range=gap(moment.base, moment.target),
        phase=moment.phase,
        distance=moment.distance,
        plot=notation.format_plot(plot),
        at=moment.base.at,
        mean_hits=mean_hits(dice, rules),
        hit_chance=chance_of_at_least(dice, 1, rules),
        hulk_chance=chance_of_at_least(dice, quarry.values.hull - quarry.before.damage, rules),
    )


def _legs_flown(view: Hindsight, firer: int, target: int, phases: Iterable[int]) -> Iterator[Leg]:
    flyer = view.turn.flyers[firer]
    for phase in phases:
        move, there = view.move(firer, phase), view.base(target, phase, firer, flyer.speed)
        if move and there:
            length = sum(math.dist(*ends) for ends in pairwise(move.path))
            start = Base(*move.start, flyer.base.across)
            steps = notation.without_actions(flyer.plot).phase(phase)
            yield Leg(phase, start, steps, there, length if move.stopped_by else math.inf)
