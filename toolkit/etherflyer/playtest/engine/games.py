"""Whole games, one after another: the simulator's one entry point."""

from typing import Any

import numpy as np

from etherflyer.playtest.captains.search import play_searching_turn
from etherflyer.playtest.engine.chance import start_stream
from etherflyer.playtest.engine.records import Career, Game, Outcome, Ship
from etherflyer.playtest.engine.turn import add_up_scores, is_over, play_turn, set_out
from etherflyer.rules import scoring


def play_games(
    boards: list[Game],
    openings: list[Game],
    seed: np.uint64,
    first: int,
    outcomes: list[Outcome],
    careers: list[Career],
    log: list[list[Ship]],
    charts: list[Game] | None,
) -> None:
    """Play games numbered from `first`, one for each outcome.

    The board starts as a copy of the opening. If `log` has rows, each gets the ships as they stand
    after that turn of the last game. With no `charts` the sea-lord's search is not compiled at all.
    """
    game, opening = boards[0], openings[0]
    for index in range(len(outcomes)):
        set_out(game, opening)
        game.first_shot, game.volleys, game.ranges, game.boardings = 0, 0, 0.0, 0
        start_stream(game, ~seed, first + index)
        game.fancies = game.stream
        start_stream(game, seed, first + index)
        while not is_over(game):
            if charts is None:
                play_turn(game)
            else:
                play_searching_turn(game, charts)
            for number in range(game.count if len(log) else 0):
                log[game.turn - opening.turn - 1][number] = game.ships[number]
        record(game, outcomes[index], careers)


def record(game: Game, outcome: Outcome, careers: list[Career]) -> None:
    fates: Any = game.ships[: game.count]
    add_up_scores(game)
    for side in range(game.sides):
        outcome.scores[side] = game.fleets[side].score
        outcome.luck[side] = game.fleets[side].luck
    scores = outcome.scores[: game.sides]
    outcome.winners = game.outright or scoring.leaders(scores, game.draw_margin)
    outcome.outright = game.outright != 0
    outcome.turns, outcome.first_shot = game.turn, game.first_shot
    outcome.volleys, outcome.ranges, outcome.boardings = game.volleys, game.ranges, game.boardings
    for number in range(game.count):
        careers[number].survived += scoring.survives(fates[number])
        careers[number].dealt += game.ships[number].dealt
