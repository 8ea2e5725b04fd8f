"""Every enemy that a vessel could attack along the move that it has flown."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from etherflyer.referee import combat, notation
from etherflyer.referee.advice.aim import attack_worth
from etherflyer.referee.advice.hindsight import Hindsight
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.geometry import Base, after, gap
from etherflyer.referee.line_of_fire import LineOfFire
from etherflyer.referee.notation import Action, Plot
from etherflyer.rules.boarding import both_stopped


class Chance(NamedTuple):
    """The best whole centimetre for an attack or, if it is never legal, the nearest."""

    action: Action
    target: Flyer
    legal: bool
    gap: float
    line: LineOfFire
    plot: Plot  # with the action at that point


class Stop(NamedTuple):
    phase: int
    spent: float
    base: Base


def chances(view: Hindsight, number: int, wanted: Action | None = None) -> list[Chance]:
    """The attacks that are legal, and the one that is `wanted` even if it is not."""
    flyer = view.turn.flyers[number]
    move = notation.without_actions(flyer.plot)
    stops, found = list(_stops(view, flyer, move)), []
    for other in () if flyer.is_hulk else view.turn.flyers.values():
        there = {phase: view.base(other.number, phase, number, flyer.speed) for phase in (1, 2)}
        pairs = [(stop, base) for stop in stops if (base := there[stop.phase])]
        pairs.sort(key=lambda pair: round(math.dist(pair[0].base.at, pair[1].at), 6))
        for kind in combat.ATTACKS if pairs and other is not flyer else ():
            action = Action(kind, other.ship.id)
            best = best_stop(flyer, other, action, pairs)
            if best or action == wanted:
                stop, base = best or pairs[0]
                line = flyer.guns.line(stop.base, base)
                plot = notation.with_action(move, action, stop.phase, stop.spent)
                found.append(Chance(action, other, bool(best), gap(stop.base, base), line, plot))
    return found


def _stops(view: Hindsight, flyer: Flyer, move: Plot) -> Iterator[Stop]:
    for phase in (1, 2):
        if flown := view.move(flyer.number, phase):
            steps, across = move.phase(phase), flyer.base.across
            # Of a move that was cut short, only the two ends are sure to have been flown.
            for used in range(1 if flown.stopped_by else math.ceil(notation.spent(steps))):
                if notation.spent(before := notation.split_at(steps, used)[0]) == used:
                    yield Stop(phase, used, Base(*after(flown.start, before), across))
            yield Stop(phase, notation.spent(steps), Base(*flown.end, across))


def best_stop(
    flyer: Flyer, other: Flyer, action: Action, nearest_first: list[tuple[Stop, Base]]
) -> tuple[Stop, Base] | None:
    firing, friend = action.kind == "fire", other.ship.side == flyer.ship.side
    if firing and (friend or other.is_hulk or not flyer.values.guns):
        return None
    if not (firing or other.is_hulk or (not friend and both_stopped(flyer.speed, other.speed))):
        return None
    best, most, guns = None, -1, flyer.guns
    for stop, base in nearest_first:
        if (worth := attack_worth(stop.base, base, action, guns, most)) > most:
            best, most = (stop, base), worth
        if most == guns.dice * firing:
            break
    return best
