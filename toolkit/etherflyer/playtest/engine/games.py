"""Whole games, one after another: the simulator's one entry point."""

from typing import Any

import numpy as np

from etherflyer.playtest.captains.search import play_turn
from etherflyer.playtest.engine.chance import start_stream
from etherflyer.playtest.engine.records import NONE, Career, Game, Outcome, Ship
from etherflyer.playtest.engine.turn import add_up_scores, is_over, set_out
from etherflyer.rules import scoring


def play_games(
    boards: list[Game],
    openings: list[Game],
    seed: np.uint64,
    first: int,
    outcomes: list[Outcome],
    careers: list[Career],
    log: list[list[Ship]],
    charts: list[Game],
) -> None:
    """Play games numbered from `first`, one for each outcome.

    The board starts as a copy of the opening. If `log` has rows, each gets the ships as they stand
    after that turn of the last game. Only a sea-lord needs `charts`.
    """
    game, opening = boards[0], openings[0]
    for index in range(len(outcomes)):
        set_out(game, opening)
        game.first_shot, game.volleys, game.ranges, game.boardings = 0, 0, 0.0, 0
        start_stream(game, ~seed, first + index)
        game.fancies = game.stream
        start_stream(game, seed, first + index)
        while not is_over(game):
            play_turn(game, charts)
            if game.turn == half_time(game):
                note_scores(game, outcomes[index].half_time)
            for number in range(game.count if len(log) else 0):
                log[game.turn - opening.turn - 1][number] = game.ships[number]
        record(game, outcomes[index], careers)


def half_time(game: Game) -> int:
    return (game.turn_limit + 1) // 2


def note_scores(game: Game, scores: list[float]) -> None:
    add_up_scores(game)
    for side in range(game.sides):
        scores[side] = game.fleets[side].score


def record(game: Game, outcome: Outcome, careers: list[Career]) -> None:
    fates: Any = game.ships[: game.count]
    note_scores(game, outcome.scores)
    if game.turn < half_time(game):
        note_scores(game, outcome.half_time)
    for side in range(game.sides):
        fleet = game.fleets[side]
        outcome.luck[side] = fleet.luck
        if fleet.errand != NONE:
            outcome.achieved[side] = scoring.achieved(game.goals[fleet.errand], fates, game.sides)
    for number in range(game.goal_count):
        goal = game.goals[number]
        if goal.is_errand:
            outcome.errand_points[goal.side] += scoring.goal_score(goal, fates, game.sides)
    scores = outcome.scores[: game.sides]
    outcome.winners = game.outright or scoring.leaders(scores, game.draw_margin)
    outcome.outright = game.outright != 0
    outcome.turns, outcome.first_shot = game.turn, game.first_shot
    outcome.volleys, outcome.ranges, outcome.boardings = game.volleys, game.ranges, game.boardings
    for number in range(game.count):
        careers[number].survived += scoring.survives(fates[number])
        careers[number].dealt += game.ships[number].dealt
