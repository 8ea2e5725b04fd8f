"""A computer captain at the referee's table. Only a sea-lord needs the compiled engine."""

import math
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from etherflyer.battle.model import PLAYTEST_TURN_LIMIT
from etherflyer.playtest.captains.appraisal import appraise
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.engine import turn as engine
from etherflyer.playtest.engine.chance import start_stream
from etherflyer.playtest.engine.records import FIRE, NO_ACTION, Game, unpacked
from etherflyer.playtest.opening import charts, fill, opening, refuse_unplayable
from etherflyer.playtest.replay import steps_of
from etherflyer.referee.notation import Steps, run_on
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.damage import damage_done
from etherflyer.rules.firing import mean_hits
from etherflyer.rules.manoeuvres import CHANGE_DEGREES
from etherflyer.rules.measure import MARGIN, NO_EDGE
from etherflyer.rules.scoring import CAPTURED, LEFT, NOBODY

# With no turn limit, a captain always supposes that this many turns are left.
OPEN_ENDED = 6


class Commander:
    """One turn's captain. He chooses speeds from the state before it, which holds none written."""

    def __init__(self, turn: TurnInPlay, captain: str, seed: int, whim: float = 0) -> None:
        battle, state = turn.battle, turn.before
        refuse_unplayable(battle)
        limit = battle.turn_limit or max(PLAYTEST_TURN_LIMIT, state.turn + OPEN_ENDED)
        styles = [style(captain)] * len(battle.sides)
        battle = replace(battle, turn_limit=limit)
        self._boards = opening(battle, state, styles)
        self._battle, self._state, self._searches = battle, state, bool(styles[0].search)
        self._game: Game = unpacked(self._boards[0])
        game = self._game
        engine.begin_turn(game)
        with np.errstate(over="ignore"):  # the random stream wraps round by design
            start_stream(game, np.uint64(seed % 2**64), game.turn)
            engine.write_speeds(game)
            start_stream(game, np.uint64(seed % 2**64), len(turn.moves))
        self.speeds = [game.ships[number].written for number in range(game.count)]
        for side in range(game.sides):
            game.captains[side].whim += whim

    def steps(self, turn: TurnInPlay) -> Steps:
        """The rest of the mover's phase, from what can be seen on the table."""
        game, left = self._game, turn.distance_left
        self._look(turn)
        ship = game.ships[turn.outset.number]
        if not self._searches:
            with np.errstate(over="ignore"):
                engine.plan_move(game, ship, turn.phase, math.floor(left + MARGIN))
        else:
            ship = self._searched(turn, math.floor(left + MARGIN))
        return run_on(steps_of(turn.battle, ship, turn.phase), left)

    @cached_property
    def _charts(self) -> Any:
        """Writing speeds needs none."""
        return charts(self._battle, self._state)

    def _searched(self, turn: TurnInPlay, distance: int) -> Any:
        """The mover with its course laid, by the compiled search on a copy of the table."""
        from etherflyer.playtest.jit import compiler

        game, board = self._game, self._boards[0]
        ships = [vars(game.ships[number]) for number in range(game.count)]
        fill(board["ships"], [{k: v for k, v in one.items() if k != "tracks"} for one in ships])
        fill(board["fleets"], [vars(game.fleets[side]) for side in range(game.sides)])
        fill(board["captains"], [vars(game.captains[side]) for side in range(game.sides)])
        order = list(dict.fromkeys([*turn.flyers, *range(game.count)]))
        board["order"][: game.count], board["turn"] = order, game.turn
        board["stream"], board["fancies"] = game.stream, ~game.stream
        move = (turn.phase - 1) * game.count + order.index(turn.outset.number)
        compiler.engine("searched move")(self._boards, self._charts, move, distance)
        return unpacked(board["ships"][turn.outset.number])

    def _look(self, turn: TurnInPlay) -> None:
        game, moved = self._game, Counter(move.ship for move in turn.moves)
        # A boarding whose roll is yet to be made may be won, and nobody may then fire at the prize.
        sides = {one.ship.id: game.ships[number].side for number, one in turn.flyers.items()}
        prizes = {
            one.target: sides[one.ship] for one in turn.boardings if one.captured is not False
        }
        hits: Counter[str] = Counter()
        for shot in turn.shots:
            hits[shot.target] += (
                round(mean_hits(shot.dice, turn.battle.rules)) if shot.hits is None else shot.hits
            )
        for number, flyer in turn.flyers.items():
            ship, name = game.ships[number], flyer.ship.id
            ship.x, ship.y = flyer.base.at
            ship.facing = round((flyer.base.heading - flyer.before.heading) / CHANGE_DEGREES) % 6
            ship.speed, ship.owed, ship.changes_left = flyer.speed, flyer.owed, flyer.changes_left
            ship.phases_moved, ship.on_table = moved[name], flyer.edge == NO_EDGE
            ship.action, ship.action_phase = FIRE if flyer.has_acted else NO_ACTION, 0
            ship.status = CAPTURED if name in prizes else ship.status if ship.on_table else LEFT
            ship.captor, ship.edge = prizes.get(name, NOBODY), flyer.edge
            if (pending := damage_done(ship.hull, ship.damage, hits[name])) != ship.pending:
                ship.pending = pending
                appraise(game, ship)
