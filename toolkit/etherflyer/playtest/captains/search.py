"""The sea-lord, who plays the admiral's best few courses out before he takes one.

He works on `charts`: a spare board, and then the battle's opening under each style that he may
suppose an enemy to have, the admiral's first. Courses are tried in heats, all on the same dice of
his own, and the worse half is dropped each time. He searches only once the speeds are revealed.
"""

import numpy as np

from etherflyer.playtest.captains.gunnery import choose_action
from etherflyer.playtest.captains.helm import shortlist, weigh_courses
from etherflyer.playtest.captains.outlook import outlook
from etherflyer.playtest.engine import turn
from etherflyer.playtest.engine.chance import STEP, start_stream
from etherflyer.playtest.engine.records import NO_ACTION, Game, Ship
from etherflyer.playtest.engine.tracks import look_round, try_course
from etherflyer.playtest.jit import lanes
from etherflyer.rules.damage import HULK_BAND
from etherflyer.rules.scoring import ACTIVE
from etherflyer.rules.speed import phase_distance


def play_turn(game: Game, charts: list[Game]) -> None:
    turn.open_turn(game)
    for move in range(2 * game.count):
        ship, phase = turn.mover(game, move), turn.phase_of(game, move)
        if ship.status == ACTIVE and game.searches[ship.side].trials:
            search_move(game, charts, move, phase_distance(ship.speed, phase))
            turn.carry_out(game, ship, phase)
        else:
            turn.take_move(game, move)
    turn.end_turn(game)


def search_board(boards: list[Game], charts: list[Game], move: int, distance: int) -> None:
    """The entry point for one move at the referee's table."""
    search_move(boards[0], charts, move, distance)


def search_move(game: Game, charts: list[Game], move: int, distance: int) -> None:
    """Lay a course, and choose any action along it."""
    ship, phase = turn.mover(game, move), turn.phase_of(game, move)
    left = list_courses(game, ship, phase, distance)
    if left < 2:
        turn.plan_move(game, ship, phase, distance)
        return
    board, trials, tried = charts[0], game.searches[ship.side].trials, 0
    while left > 1:
        for _ in range(trials):
            game.fancies += STEP
            suppose(board, charts[1], charts[1 + (tried + move) % (len(charts) - 1)], ship.side)
            tried += 1
            for place in range(left):
                lane = game.shortlisted[place]
                game.merits[lane] += try_out(board, game, move, distance, lane)
                game.merits[lane] -= game.doubts[lane]
        put_best_first(game, left)
        left, trials = (left + 1) // 2, trials * 2
    lay(game, ship, phase, distance, game.shortlisted[0])


def list_courses(game: Game, ship: Ship, phase: int, distance: int) -> int:
    """Shortlist the admiral's best clear courses, and say how many there are."""
    courses, found = shortlist(game, ship, distance), 0
    if courses.count == 1:
        return 0
    look_round(game, ship, distance)
    search = game.searches[ship.side]
    worth = weigh_courses(game, ship, courses, phase)
    for _ in range(courses.count):
        lane = lanes.best_lane(worth)
        counsel = search.counsel * game.has_errands * ship.points * lanes.lane_value(worth, lane)
        worth = lanes.without(worth, lane)
        if found < search.breadth and try_course(game, ship, ship.tracks[phase - 1], courses, lane):
            game.shortlisted[found], game.merits[lane] = lane, 0.0
            game.doubts[lane] = search.habit * game.draw_margin * found - counsel
            found += 1
    return found


def put_best_first(game: Game, count: int) -> None:
    for first in range(1, count):
        place, lane = first, game.shortlisted[first]
        while place > 0 and game.merits[game.shortlisted[place - 1]] < game.merits[lane]:
            game.shortlisted[place] = game.shortlisted[place - 1]
            place -= 1
        game.shortlisted[place] = lane


def suppose(board: Game, friends: Game, enemies: Game, side: int) -> None:
    for each in range(board.sides):
        board.captains[each] = (friends if each == side else enemies).captains[each]
    for number in range(board.count):
        source = friends if friends.ships[number].side == side else enemies
        for band in range(HULK_BAND):
            board.helms[number][band] = source.helms[number][band]


def lay(game: Game, ship: Ship, phase: int, distance: int, lane: int) -> None:
    track = ship.tracks[phase - 1]
    look_round(game, ship, distance)
    try_course(game, ship, track, shortlist(game, ship, distance), lane)
    if ship.action == NO_ACTION:
        choose_action(game, ship, track, phase)


def try_out(board: Game, game: Game, move: int, distance: int, lane: int) -> float:
    """How things stand at the end of the next turn, if the mover takes a course."""
    turn.set_out(board, game)
    ship, phase = turn.mover(board, move), turn.phase_of(board, move)
    lay(board, ship, phase, distance, lane)
    start_stream(board, game.fancies, 0)
    turn.carry_out(board, ship, phase)
    play_on(board, move + 1, game.fancies)
    if not turn.is_over(board):
        start_stream(board, game.fancies, 1)
        turn.open_turn(board)
        play_on(board, 0, game.fancies)
    return outlook(board, game.searches[ship.side], ship.side)


def play_on(board: Game, first: int, fancy: np.uint64) -> None:
    """The rest of a turn. Each vessel has the same luck whichever course is being tried."""
    for move in range(first, 2 * board.count):
        ship = turn.mover(board, move)
        start_stream(board, fancy, 2 + board.turn * board.count + ship.number)
        turn.take_move(board, move)
    turn.end_turn(board)
