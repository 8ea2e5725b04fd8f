"""What the admiral would do, and what it gains. The reasons are measured from the open table."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from etherflyer.battle.score import counted
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.geometry import Base, gap
from etherflyer.referee.live.courses import course_of
from etherflyer.referee.notation import parse_plot
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.firing import in_range
from etherflyer.rules.measure import NO_EDGE, at_most
from etherflyer.rules.scoring import NOBODY
from etherflyer.service.play.ledger import changes_at
from etherflyer.service.play.screen import course_written
from etherflyer.service.playing import Game
from etherflyer.words.figures import count, count_dice

ADVISER = "admiral"


def speeds_hint(game: Game, ships: Collection[str]) -> dict[str, Any]:
    turn, speeds = game.turns[-1], game.speeds_advised(ADVISER, ships)
    why = []
    for name, speed in speeds.items():
        flyer = turn.flyers[turn.battle.roster.find(name)]
        was, changes = flyer.before.speed, changes_at(flyer, speed)
        gain = {
            1: "which covers more ground, and moves later, with more seen",
            0: "as she was",
            -1: "which keeps her nearer to where she is, and moves earlier",
        }[(speed > was) - (speed < was)]
        turning = f" It allows {count(changes, 'change')}." if changes else ""
        facts = [*_errands(turn, flyer, flyer.base, "is"), *_nearest(turn, flyer, flyer.base, "is")]
        why.append(" ".join([f"{name} at {speed}, {gain}.{turning}", *facts]))
    return {"speeds": speeds, "why": why}


def move_hint(game: Game) -> dict[str, Any]:
    plot = game.plot_advised(ADVISER)
    return {"course": course_written(game, plot), "why": [" ".join(reasons(game, plot))]}


def reasons(game: Game, plot: str) -> Iterator[str]:
    turn, shown = game.turns[-1], course_written(game, plot)
    flyer, end = turn.flyers[turn.outset.number], course_of(turn, parse_plot(plot).steps).end
    yield f"The admiral would fly `{plot}`." if plot else "The admiral would do nothing."
    if attack := next((one for one in shown["attacks"] if one["plotted"]), None):
        yield f"{attack['do']}: {attack['brief']}, {attack['words']}. {attack['odds']}."
    elif shown["attacks"] and turn.phase == 1:
        yield "He holds his fire, which he can still use in the second phase."
    if shown["warning"]:
        yield shown["warning"]
        return
    yield from _errands(turn, flyer, end, "ends")
    yield from _nearest(turn, flyer, end, "ends")
    enemies = _enemies(turn, flyer)
    faced = sum(_dice(one, one.base, end) for one in enemies)
    ours = max((_dice(flyer, end, one.base) for one in enemies), default=0)
    if faced or ours:
        now = sum(_dice(one, one.base, flyer.base) for one in enemies)
        yield (
            f"As the enemy stands, she has {count_dice(ours)} bearing from there, and faces "
            f"{faced}, against {now} where she is."
        )


def _enemies(turn: TurnInPlay, flyer: Flyer) -> list[Flyer]:
    others = (one for one in turn.flyers.values() if one.ship.side != flyer.ship.side)
    return [
        one for one in others if not one.is_hulk and one.captor == NOBODY and one.edge == NO_EDGE
    ]


def _dice(flyer: Flyer, own: Base, target: Base) -> int:
    line = flyer.guns.line(own, target)
    return line.dice if in_range(gap(own, target), flyer.battle.rules) and not line.rock else 0


def _nearest(turn: TurnInPlay, flyer: Flyer, base: Base, verb: str) -> Iterator[str]:
    if gaps := [(gap(base, one.base), one.ship.id) for one in _enemies(turn, flyer)]:
        away, name = min(gaps)
        where = "in" if in_range(away, turn.battle.rules) else "out of"
        yield f"She {verb} {away:.0f} cm from {name}, {where} range."


def _errands(turn: TurnInPlay, flyer: Flyer, base: Base, verb: str) -> Iterator[str]:
    side, table, (east, north) = flyer.ship.side, turn.battle.table, base.at
    for aim in (aim for aim in turn.battle.scoring if aim.side in (None, side)):
        if aim.at and flyer.values.guns:
            short = math.dist(aim.at, base.at) - (aim.radius or 0)
            where = "inside" if at_most(short, 0) else f"{math.ceil(short)} cm outside"
            yield f"She {verb} {where} the mark."
        elif aim.edge and table and counted(aim, side, flyer.ship):
            left = {"north": table.depth - north, "east": table.width - east}
            left |= {"south": north, "west": east}
            yield f"She {verb} {left[aim.edge]:.0f} cm from the {aim.edge} edge, her way out."
