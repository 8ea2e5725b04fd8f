"""Each side's chances through a finished game, and the moves that a captain would have bettered.

A position's chances are its share of the wins when admirals play on from it. The simulator starts
only between turns, so the turn in play is finished several times at the referee's table first.
"""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np

from etherflyer.battle.model import Battle
from etherflyer.battle.score import standing
from etherflyer.errors import InputError
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.commander import Commander
from etherflyer.playtest.opening import refuse_unplayable
from etherflyer.playtest.report import Progress
from etherflyer.playtest.trial import Trial, shares
from etherflyer.referee.dice import Dice
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.geometry import track
from etherflyer.referee.notation import Plot, Steps, format_plot, joined
from etherflyer.referee.orders import written_order
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.firing import hits_rolled
from etherflyer.rules.scoring import NOBODY
from etherflyer.service.play.replay import Replay
from etherflyer.service.playing import Game, known_to
from etherflyer.service.results import as_data

MOST_VESSELS = 24
# Ways in which the turn is finished, and games played on from each. The moves that look worst at a
# glance are measured again on other dice, or luck alone would put some at the top.
GLANCE, SCRUTINY, GAMES = 3, 16, 100
SUSPECTS, POINTED_OUT = 7, 3


@dataclass(frozen=True)
class _EvenDice(Dice):
    """Over so many playouts, each vessel's volley has one roll from each part of its luck."""

    playout: int
    playouts: int

    def hits(self, flyer: Flyer, dice: int) -> int:
        parts = Random(f"{self.playouts} {flyer.number}").sample(
            range(self.playouts), self.playouts
        )
        return hits_rolled(
            dice,
            (parts[self.playout] + self._stream(flyer).random()) / self.playouts,
            flyer.battle.rules,
        )


def review(battle: Battle, ships: tuple[str, ...], adviser: str, progress: Progress) -> Any:
    """`ships` are those whose moves are to be judged."""
    refuse_unplayable(battle)
    if len(battle.ships) > MOST_VESSELS:
        raise InputError(f"A game may have at most {MOST_VESSELS} vessels to be reviewed.")
    replay = Replay(Game.start(battle))
    chances, suspects, last = [], [], len(replay.moments) - 1
    for moment in range(last + 1):
        progress(moment, last + 1 + SUSPECTS)
        chances.append(_chances(replay.turn_at(moment), GLANCE).mean(axis=0).tolist())
        if moment and replay.flown(moment)[0] in ships:
            turn = replay.turn_at(moment, before=True)
            if (better := _other_move(turn, adviser)) is not None:
                suspects.append((_gains(turn, better, GLANCE).mean(), moment, better))
    costly = []
    for done, (_, moment, better) in enumerate(sorted(suspects, reverse=True)[:SUSPECTS]):
        progress(last + 1 + done, last + 1 + SUSPECTS)
        gains = _gains(turn := replay.turn_at(moment, before=True), better, SCRUTINY)
        if gains.mean() > max(0.01, 2 * gains.std(ddof=1) / SCRUTINY**0.5):
            costly.append((gains.mean(), _told(replay, moment, turn, better, gains.mean())))
    costly.sort(key=lambda pair: -pair[0])
    return as_data({"chances": chances, "costly": [one for _, one in costly[:POINTED_OUT]]}, 3)


def _told(replay: Replay, moment: int, turn: TurnInPlay, better: Steps, cost: float) -> Any:
    ship, plot = replay.flown(moment)
    flew, would = (f"`{one}`" if one else "nothing" for one in (plot, format_plot(Plot(better))))
    return {
        "moment": moment,
        "path": track(turn.outset.base.pose, better),
        "words": f"Turn {turn.number}, phase {turn.phase}: {ship} flew {flew}. He would have flown "
        f"{would}, for about {100 * cost:.0f} more wins in 100.",
    }


def _commanded(flyer: Flyer) -> bool:
    return not flyer.is_hulk and flyer.captor == NOBODY


def _other_move(turn: TurnInPlay, adviser: str) -> Steps | None:
    """From what the player could see."""
    if not _commanded(turn.outset):
        return None
    known = known_to(turn.outset.ship.side, turn)
    steps = Commander(known, adviser, 0).steps(known)
    return None if joined(steps) == joined(turn.outset.plot.phase(turn.phase)) else steps


def _gains(turn: TurnInPlay, better: Steps, playouts: int) -> Any:
    """In each playout, over the move that was made. Both meet the same dice."""
    side, flown = (
        turn.battle.side_numbers[turn.outset.ship.side],
        turn.outset.plot.phase(turn.phase),
    )
    return (_chances(turn, playouts, better) - _chances(turn, playouts, flown))[:, side]


def _chances(turn: TurnInPlay, playouts: int, first: Steps | None = None) -> Any:
    """Each side's share of the wins, in each playout. `first` is the mover's move."""
    battle, found = turn.battle, []
    battle = replace(battle, turn_limit=battle.turn_limit or len(battle.turns) or turn.number + 6)
    admirals = [style("admiral")] * len(battle.sides)
    for playout in range(playouts):
        seed = 1000 * playouts + playout
        state = _finished(turn, _EvenDice(seed, playout, playouts), seed, first).after()
        if (now := standing(battle, state)).ending:
            found.append([(side in now.leaders) / len(now.leaders) for side in now.score])
        else:
            outcomes = Trial(battle, admirals, seed, state).play(0, GAMES).outcomes
            found.append(shares(outcomes, len(admirals)).mean(axis=0))
    return np.array(found)


def _finished(turn: TurnInPlay, dice: Dice, seed: int, steps: Steps | None) -> TurnInPlay:
    if turn.mover is None:
        return turn
    turn, admiral = turn.copy(), Commander(turn, "admiral", seed)
    turn.dice = dice
    while flyer := turn.mover:
        if _commanded(flyer):
            flyer.plot = flyer.plot.with_phase(
                turn.phase, admiral.steps(turn) if steps is None else steps
            )
            flyer.order = written_order(flyer.speed, flyer.plot, turn.battle.roster)
        turn.play(len(turn.moves) + 1)
        steps = None
    return turn
