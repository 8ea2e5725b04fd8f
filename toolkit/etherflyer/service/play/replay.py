"""A finished game, move by move or, if it was at the table, turn by turn. Moment 0 opens it."""

from typing import Any

from etherflyer.errors import InputError
from etherflyer.referee.live.table_game import TableGame
from etherflyer.referee.notation import Plot, format_plot
from etherflyer.referee.orders import read_orders
from etherflyer.referee.turn import TurnInPlay
from etherflyer.service.play import ledger, screen, tabletop
from etherflyer.service.play.events import events_of
from etherflyer.service.playing import Game
from etherflyer.service.results import as_data


class Replay:
    def __init__(self, game: Game) -> None:
        _refuse_unfinished(game)
        self.game, self.battle = game, game.turns[-1].battle
        # Each is a turn, counted from 0, and the moves made in it.
        moves = ((n, k + 1) for n, turn in enumerate(game.turns) for k in range(len(turn.moves)))
        self.moments = [(0, 0), *moves]
        self._orders = read_orders(game.battle)

    def turn_at(self, moment: int, before: bool = False) -> TurnInPlay:
        """The turn once that moment's move is made, or just before it."""
        number, moves = _found(moment, self.moments)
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


class BooksReplay:
    """The books know nothing of places, so each moment is the end of a turn."""

    def __init__(self, game: TableGame) -> None:
        _refuse_unfinished(game)
        self.game, self.battle = game, game.turns[-1].battle
        self.moments = [(number, 0) for number in range(len(game.states))]

    def frame(self, moment: int) -> Any:
        number, _ = _found(moment, self.moments)
        before, now = self.game.states[max(0, number - 1)], self.game.states[number]
        flyers = self.game.turns[number - 1].flyers.values() if number else ()
        frame = {
            "words": f"Turn {number}" if number else "The opening",
            "order": ledger.order_of(flyers),
            "events": [
                one
                for one in tabletop.log_of(self.game)
                if one["turn"] == number
                and not (
                    one.get("struck") or one.get("doubt") or one.get("kind") in ("speed", "end")
                )
            ],
            "scores": ledger.scores(self.battle, now),
            "ships": ledger.records(self.battle, before, now),
        }
        return as_data(frame)


def replay_of(game: Game | TableGame) -> Replay | BooksReplay:
    return Replay(game) if isinstance(game, Game) else BooksReplay(game)


def _refuse_unfinished(game: Game | TableGame) -> None:
    if not game.over:
        raise InputError("Only a game that has been finished has a replay.")


def _found(moment: int, moments: list[tuple[int, int]]) -> tuple[int, int]:
    if not 0 <= moment < len(moments):
        raise InputError(f"The replay has moments 0 to {len(moments) - 1}.")
    return moments[moment]
