"""Whole games, one after another: the simulator's one entry point."""

from typing import Any

import numpy as np

from etherflyer.playtest.engine.chance import start_stream
from etherflyer.playtest.engine.records import Career, Game, Outcome, Ship
from etherflyer.playtest.engine.turn import play_turn
from etherflyer.rules import scoring


def play_games(
    boards: list[Game],
    openings: list[Game],
    seed: np.uint64,
    first: int,
    outcomes: list[Outcome],
    careers: list[Career],
    log: list[list[Ship]],
) -> None:
    """Play games numbered from `first`, one for each outcome.

    The board starts as a copy of the opening. If `log` has rows, each gets the ships as they stand
    after that turn of the last game.
    """
    game, opening = boards[0], openings[0]
    for index in range(len(outcomes)):
        reset(game, opening)
        start_stream(game, seed, first + index)
        while not is_over(game):
            play_turn(game)
            for number in range(game.count if len(log) else 0):
                log[game.turn - opening.turn - 1][number] = game.ships[number]
        record(game, outcomes[index], careers)


def reset(game: Game, opening: Game) -> None:
    for number in range(game.count):
        game.ships[number] = opening.ships[number]
    for number in range(game.goal_count):
        game.goals[number] = opening.goals[number]
    for side in range(game.sides):
        game.fleets[side].luck = 0.0
    game.turn, game.outright = opening.turn, opening.outright
    game.first_shot, game.volleys, game.ranges, game.boardings = 0, 0, 0.0, 0


def is_over(game: Game) -> bool:
    fates: Any = game.ships[: game.count]
    goals: Any = game.goals[: game.goal_count]
    return game.outright != 0 or game.turn >= game.turn_limit or scoring.fought_out(goals, fates)


def record(game: Game, outcome: Outcome, careers: list[Career]) -> None:
    fates: Any = game.ships[: game.count]
    goals: Any = game.goals[: game.goal_count]
    for side in range(game.sides):
        outcome.scores[side] = game.fleets[side].handicap
        outcome.luck[side] = game.fleets[side].luck
    for goal in goals:
        outcome.scores[goal.side] += scoring.goal_score(goal, fates, game.sides)
    scores = outcome.scores[: game.sides]
    outcome.winners = game.outright or scoring.leaders(scores, game.draw_margin)
    outcome.outright = game.outright != 0
    outcome.turns, outcome.first_shot = game.turn, game.first_shot
    outcome.volleys, outcome.ranges, outcome.boardings = game.volleys, game.ranges, game.boardings
    for number in range(game.count):
        careers[number].survived += scoring.survives(fates[number])
        careers[number].dealt += game.ships[number].dealt
