"""The rest of the mover's phase, tried before it is flown, with every attack along it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from etherflyer.referee import combat, notation
from etherflyer.referee.advice.targets import Stop, best_stop
from etherflyer.referee.geometry import Base, after, angle_between
from etherflyer.referee.live.choices import Choices
from etherflyer.referee.live.steps import taken
from etherflyer.referee.notation import Action, Plot, Steps
from etherflyer.referee.records import Boarding, Point, Pose, Shot
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.measure import NO_EDGE, edge_crossed

# Other ways to face are offered if they end within so many cm of the place that was touched.
NEARBY = 2


class Attack(NamedTuple):
    steps: Steps  # the whole move, with the attack in it
    outcome: Shot | Boarding  # unrolled
    plotted: bool = False


class Course(NamedTuple):
    steps: Steps  # with no attack
    path: tuple[Point, ...]
    end: Base
    stopped_by: str | None
    edge: int  # that it would leave by
    attacks: tuple[Attack, ...]  # any that was plotted, and then the best at each other target


def course_of(turn: TurnInPlay, steps: Steps) -> Course:
    """Whatever distance the steps leave is flown straight ahead."""
    steps = notation.run_on(steps, turn.distance_left)
    trial, table = taken(turn, steps, None), turn.battle.table
    end, bare = trial.flyers[turn.outset.number].base, notation.without_actions(Plot(steps)).steps
    made: list[Shot | Boarding] = [
        *trial.shots[len(turn.shots) :],
        *trial.boardings[len(turn.boardings) :],
    ]
    plotted = [Attack(steps, one, True) for one in made]
    aimed = {(type(one), one.target) for one in made}
    others = [
        one
        for one in _attacks(turn, bare, end, bool(trial.stopped_by))
        if (type(one.outcome), one.outcome.target) not in aimed
    ]
    others.sort(key=lambda one: -one.outcome.dice if isinstance(one.outcome, Shot) else -math.inf)
    edge = edge_crossed(*end.at, table.width, table.depth) if table else NO_EDGE
    return Course(bare, trial.path, end, trial.stopped_by, edge, (*plotted, *others))


def nearest_ends(choices: Choices, to: Point, facing: float | None = None) -> list[Pose]:
    """The end that is nearest a place, and then each other way to face thereabouts."""

    def miss(end: Pose) -> tuple[float, float]:
        return round(math.dist(end.at, to), 6), angle_between(end.heading, choices.pose.heading)

    each = {round(end.heading, 3): end for end in sorted(choices.ends, key=miss, reverse=True)}
    ends = sorted(each.values(), key=miss)
    near = [end for end in ends if miss(end)[0] <= miss(ends[0])[0] + NEARBY]
    return sorted(near, key=lambda end: facing is None or angle_between(end.heading, facing) > 1)


def _attacks(turn: TurnInPlay, steps: Steps, end: Base, stopped: bool) -> Iterator[Attack]:
    flyer, whole = turn.flyers[turn.outset.number].copy(), notation.spent(steps)
    stops = [
        Stop(turn.phase, used, Base(*after(flyer.base.pose, before), end.across))
        for used in range(1 if stopped else math.ceil(whole))
        if notation.spent(before := notation.split_at(steps, used)[0]) == used
    ] + [Stop(turn.phase, whole, end)]
    for other in () if flyer.has_acted else turn.flyers.values():
        pairs = [(stop, other.base) for stop in stops]
        pairs.sort(key=lambda pair: round(math.dist(pair[0].base.at, other.base.at), 6))
        for kind, attack in combat.ATTACKS.items() if other.number != flyer.number else ():
            action = Action(kind, other.ship.id)
            if combat.target_fault(flyer, action, other):
                continue
            if best := best_stop(flyer, other, action, pairs):
                flyer.base = best[0].base
                outcome = attack(flyer, other, (turn.phase, 0), None)
                before, rest = notation.split_at(steps, best[0].spent)
                if isinstance(outcome, Boarding) or (isinstance(outcome, Shot) and outcome.dice):
                    yield Attack((*before, action, *rest), outcome)
