"""What a captain would do, and what it gains. The reasons are measured from the open table."""

import math
import threading
from collections.abc import Collection, Iterator
from typing import Any

from etherflyer.battle.score import counted
from etherflyer.errors import InputError
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.geometry import Base, gap
from etherflyer.referee.live.courses import course_of
from etherflyer.referee.notation import parse_plot
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.firing import in_range
from etherflyer.rules.measure import at_most
from etherflyer.service.gunnery import enemies_of
from etherflyer.service.play.captaining import Elsewhere, captain_step, think
from etherflyer.service.play.ledger import changes_at
from etherflyer.service.play.screen import course_written
from etherflyer.service.play.seating import CAPTAINS
from etherflyer.service.playing import Game
from etherflyer.words.figures import count, count_dice, listed
from etherflyer.words.suggest import choose

# What each goes by. The novice moves at random, and so has no advice to give.
ADVISERS = {
    "skirmisher": "holds one foe at the edge of range",
    "brawler": "closes on one foe, and boards when he can",
    "admiral": "weighs every enemy’s guns, the score and the turns left",
    "quick-sea-lord": "plays a few courses out on dice of his own, and takes the best",
    "sea-lord": "plays many courses out on dice of his own, and takes the best",
}
# A sea-lord needs a process to himself, and a hall of phones must not start one each.
_SEARCHING = threading.Lock()


def hint(game: Game, ships: Collection[str], adviser: str, elsewhere: Elsewhere) -> dict[str, Any]:
    """For the speeds of `ships` if they are awaited, and otherwise for the mover."""
    adviser = choose(adviser, ADVISERS, "captain")
    if game.unwritten or not adviser.endswith("sea-lord"):
        advice = think(game, adviser, tuple(ships), 0, None)
    elif _SEARCHING.acquire(blocking=False):
        try:
            advice = captain_step(game, adviser, (), 0, elsewhere)
        finally:
            _SEARCHING.release()
    else:
        raise InputError("The sea-lord is busy with another hint. Ask again in a moment.")
    way = f"{CAPTAINS[adviser][0]} {ADVISERS[adviser]}."
    if isinstance(advice, str):
        why = " ".join([way, *_reasons(game, advice)])
        return {"course": course_written(game, advice), "why": [why]}
    return {"speeds": advice, "why": [way, *_speed_reasons(game.turns[-1], advice)]}


def _speed_reasons(turn: TurnInPlay, speeds: dict[str, int]) -> list[str]:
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
    return why


def _reasons(game: Game, plot: str) -> Iterator[str]:
    turn, shown = game.turns[-1], course_written(game, plot)
    flyer, end = turn.flyers[turn.outset.number], course_of(turn, parse_plot(plot).steps).end
    yield f"He would fly `{plot}`." if plot else "He would do nothing."
    if attack := next((one for one in shown["attacks"] if one["plotted"]), None):
        yield f"{attack['do']}: {attack['brief']}, {attack['words']}. {attack['odds']}."
    elif shown["attacks"] and turn.phase == 1:
        yield "He holds his fire, which he can still use in the second phase."
    if shown["warning"]:
        yield shown["warning"]
        return
    yield from _errands(turn, flyer, end, "ends")
    yield from _nearest(turn, flyer, end, "ends")
    enemies = enemies_of(flyer, turn.flyers.values())
    faced = sum(_dice(one, one.base, end) for one in enemies)
    ours = max((_dice(flyer, end, one.base) for one in enemies), default=0)
    if faced or ours:
        now = sum(_dice(one, one.base, flyer.base) for one in enemies)
        yield (
            f"As the enemy stands, she has {count_dice(ours)} bearing from there, and faces "
            f"{faced}, against {now} where she is."
        )
    yield from _cover(enemies, end)


def _cover(enemies: list[Flyer], base: Base) -> Iterator[str]:
    screened: dict[str, list[str]] = {}
    for one in enemies:
        line = one.guns.line(one.base, base)
        if (piece := line.rock or line.cloud) and in_range(gap(one.base, base), one.battle.rules):
            screened.setdefault(piece, []).append(one.ship.id)
    for piece, ships in screened.items():
        yield f"There, {piece} lies between her and {listed(ships)}."


def _dice(flyer: Flyer, own: Base, target: Base) -> int:
    line = flyer.guns.line(own, target)
    return line.dice if in_range(gap(own, target), flyer.battle.rules) and not line.rock else 0


def _nearest(turn: TurnInPlay, flyer: Flyer, base: Base, verb: str) -> Iterator[str]:
    enemies = enemies_of(flyer, turn.flyers.values())
    if gaps := [(gap(base, one.base), one.ship.id) for one in enemies]:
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
