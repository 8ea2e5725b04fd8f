"""A finished game on the screen, move by move. Moment 0 is the opening."""

from typing import Any

from etherflyer.errors import InputError
from etherflyer.referee.notation import Plot, format_plot
from etherflyer.referee.orders import read_orders
from etherflyer.referee.turn import TurnInPlay
from etherflyer.service.play import ledger, screen
from etherflyer.service.play.events import events_of
from etherflyer.service.playing import Game
from etherflyer.service.results import as_data


class Replay:
    def __init__(self, game: object) -> None:
        if not (isinstance(game, Game) and game.over):
            raise InputError("Only a game that has been finished on the screen has a replay.")
        self.game, self.battle = game, game.turns[-1].battle
        # Each is a turn, counted from 0, and the moves made in it.
        moves = ((n, k + 1) for n, turn in enumerate(game.turns) for k in range(len(turn.moves)))
        self.moments = [(0, 0), *moves]
        self._orders = read_orders(game.battle)

    def turn_at(self, moment: int, before: bool = False) -> TurnInPlay:
        """The turn once that moment's move is made, or just before it."""
        if not 0 <= moment < len(self.moments):
            raise InputError(f"The replay has moments 0 to {len(self.moments) - 1}.")
        number, moves = self.moments[moment]
        turn = TurnInPlay(self.battle, self.game.states[number], self._orders[number])
        return turn.play(moves - before)

    def flown(self, moment: int) -> tuple[str, str]:
        """Who moved, and her plot for that phase."""
        number, moves = self.moments[moment]
        move = (turn := self.game.turns[number]).moves[moves - 1]
        flyer = turn.flyers[self.battle.roster.find(move.ship)]
        return move.ship, format_plot(Plot(flyer.plot.phase(move.phase)))

    def frame(self, moment: int) -> Any:
        turn = self.turn_at(moment)
        after = None if turn.mover else turn.after()
        now, words, who = after or screen.as_it_goes(turn), "The opening", ("", 0)
        if moment:
            ship, plot = self.flown(moment)
            who = ship, turn.moves[-1].phase
            deed = f"flies `{plot}`" if plot else "stands still"
            words = f"Turn {turn.number}, phase {who[1]}: {ship} {deed}"
        events = [
            one
            for one in events_of(turn, after)
            if (one.ship, one.phase) == who or (not one.ship and one not in self._told(turn))
        ]
        frame = {
            "words": words,
            "mover": who[0],
            "scene": screen.scene_in(turn),
            "trails": [{"ship": one.ship, "path": one.path} for one in turn.moves],
            "shots": [screen.shot_line(one) for one in turn.shots if (one.ship, one.phase) == who],
            "events": events,
            "scores": ledger.scores(self.battle, now),
            "ships": ledger.records(self.battle, turn.before, now),
        }
        return as_data(frame, places=2)

    def _told(self, turn: TurnInPlay) -> list[Any]:
        """Arrivals are told with a turn's first move, and not again."""
        return events_of(turn, None) if len(turn.moves) > 1 else []
