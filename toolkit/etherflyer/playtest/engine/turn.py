"""The turn loop. Replaying its games holds it to the referee's."""

from typing import Any

from etherflyer.playtest.captains.appraisal import appraise, take_stock
from etherflyer.playtest.captains.gunnery import choose_action
from etherflyer.playtest.captains.helm import choose_course, choose_speed
from etherflyer.playtest.engine.chance import chance
from etherflyer.playtest.engine.geometry import apart, collides, dice_at
from etherflyer.playtest.engine.records import BOARD, FIRE, NO_ACTION, Game, Ship
from etherflyer.playtest.engine.tracks import fly, go_straight, look_round, point_on
from etherflyer.rules import scoring
from etherflyer.rules.boarding import boarding_won
from etherflyer.rules.damage import HULK_BAND, band, damage_done, reduced, reduced_turn
from etherflyer.rules.firing import die_face, gun_dice, hits_rolled
from etherflyer.rules.measure import NO_EDGE, edge_crossed
from etherflyer.rules.scoring import ACTIVE, CAPTURED, HOLD, HULK, LEFT, WAITING
from etherflyer.rules.speed import lowest_speed, phase_distance


def open_turn(game: Game) -> None:
    begin_turn(game)
    write_speeds(game)
    reveal_speeds(game)


def phase_of(game: Game, move: int) -> int:
    """A turn's moves are counted from 0, through both phases."""
    return 1 + int(move >= game.count)


def mover(game: Game, move: int) -> Ship:
    return game.ships[game.order[move - game.count * (phase_of(game, move) - 1)]]


def take_move(game: Game, move: int) -> None:
    ship, phase = mover(game, move), phase_of(game, move)
    if ship.status == ACTIVE:
        plan_move(game, ship, phase, phase_distance(ship.speed, phase))
        carry_out(game, ship, phase)
    elif ship.on_table:
        hold_course(game, ship, phase)


def begin_turn(game: Game) -> None:
    game.turn += 1
    for number in range(game.count):
        ship = game.ships[number]
        if ship.status == WAITING and ship.arrives <= game.turn and place_is_free(game, ship):
            ship.on_table = True
            ship.status = HULK if ship.band == HULK_BAND else ACTIVE
        ship.changes_left = ship.present_turn
        ship.phases_moved = 0
        ship.action = NO_ACTION


def place_is_free(game: Game, ship: Ship) -> bool:
    for number in range(game.count):
        other = game.ships[number]
        if other.on_table and collides(ship, ship.x, ship.y, ship.facing, 0.0, other):
            return False
    return True


def write_speeds(game: Game) -> None:
    take_stock(game)
    for number in range(game.count):
        ship = game.ships[number]
        if ship.status == ACTIVE:
            ship.written = choose_speed(game, ship)
        else:
            ship.written = lowest_speed(ship.speed, ship.acceleration)


def reveal_speeds(game: Game) -> None:
    """Put the vessels in their order of movement, with one roll for ties."""
    for number in range(game.count):
        ship = game.ships[number]
        ship.place = -1.0
        if ship.on_table:
            ship.speed = ship.written
            ship.place = ship.speed + chance(game)
        place = number
        while place > 0 and game.ships[game.order[place - 1]].place > ship.place:
            game.order[place] = game.order[place - 1]
            place -= 1
        game.order[place] = number


def plan_move(game: Game, ship: Ship, phase: int, distance: int) -> None:
    """Lay a course, and choose any action along it."""
    track = ship.tracks[phase - 1]
    look_round(game, ship, distance)
    if not choose_course(game, ship, track, phase, distance):
        go_straight(game, ship, track, distance)
    if ship.action == NO_ACTION:
        choose_action(game, ship, track, phase)


def carry_out(game: Game, ship: Ship, phase: int) -> None:
    if ship.action == FIRE and ship.action_phase == phase:
        fire(game, ship, game.ships[ship.target])
    elif ship.action == BOARD and ship.action_phase == phase:
        board(game, ship, game.ships[ship.target])
    fly(ship, ship.tracks[phase - 1])
    end_move(game, ship)


def hold_course(game: Game, ship: Ship, phase: int) -> None:
    """The move of a hulk, a prize, or a vessel with no order."""
    track, distance = ship.tracks[phase - 1], phase_distance(ship.speed, phase)
    look_round(game, ship, distance)
    go_straight(game, ship, track, distance)
    fly(ship, track)
    end_move(game, ship)


def end_move(game: Game, ship: Ship) -> None:
    ship.phases_moved += 1
    edge = edge_crossed(ship.x, ship.y, game.width, game.depth) if game.has_table else NO_EDGE
    if edge != NO_EDGE:
        ship.on_table = False
        if ship.status != CAPTURED:
            ship.status, ship.edge = LEFT, edge


def fire(game: Game, ship: Ship, target: Ship) -> None:
    track = ship.tracks[ship.action_phase - 1]
    x, y = point_on(ship, track, ship.action_leg, float(ship.action_run))
    dice = dice_at(game, ship, x, y, track.facing[ship.action_leg], target)
    roll, mean = chance(game), dice * game.rules.hits_per_die
    ship.result = int(mean + roll) if game.imagined else hits_rolled(dice, roll, game.rules)
    done = damage_done(target.hull, target.damage + target.pending, ship.result)
    if done:
        target.pending += done
        target.shot_by[ship.side] += done
        ship.dealt += done
        appraise(game, target)
    game.first_shot = game.first_shot or game.turn
    game.volleys += 1
    weight = target.bounty[ship.side] * (2 - game.turn / game.turn_limit)
    game.fleets[ship.side].luck += (ship.result - mean) * weight
    game.ranges += apart(x, y, target)


def board(game: Game, ship: Ship, target: Ship) -> None:
    ship.result = 1
    if target.status != HULK:
        game.boardings += 1
        attack, defence = die_face(chance(game)), die_face(chance(game))
        ship.result = int(
            boarding_won(attack, ship.class_number, defence, target.class_number, game.rules)
        )
        worth = target.prize[ship.side] + target.bounty[ship.side] * (target.hull - target.damage)
        game.fleets[ship.side].luck += worth * (
            ship.result - ship.chance_to_board[target.class_number]
        )
    if ship.result:
        target.status, target.captor = CAPTURED, ship.side


def take_damage(game: Game, ship: Ship) -> None:
    ship.damage += ship.pending
    ship.pending = 0
    ship.band = band(ship.hull, ship.damage, game.rules)
    ship.present_guns = reduced(ship.guns, ship.band, game.rules.rounds_remainder)
    ship.present_max_speed = reduced(ship.max_speed, ship.band, game.rules.rounds_remainder)
    ship.end_on_guns = gun_dice(ship.present_guns, True, game.rules)
    ship.present_turn = reduced_turn(ship.turn, ship.band)
    if ship.status == ACTIVE and ship.band == HULK_BAND:
        ship.status = HULK


def end_turn(game: Game) -> None:
    for number in range(game.count):
        ship = game.ships[number]
        if ship.pending:
            take_damage(game, ship)
        if ship.status == CAPTURED:
            ship.on_table = False
    fates: Any = game.ships[: game.count]
    goals: Any = game.goals[: game.goal_count]
    for goal in goals:
        if goal.kind == HOLD and scoring.holds(goal, fates, game.sides):
            goal.held += 1
    game.outright = scoring.outright_winners(goals, fates, game.sides)


def is_over(game: Game) -> bool:
    fates: Any = game.ships[: game.count]
    goals: Any = game.goals[: game.goal_count]
    return game.outright != 0 or game.turn >= game.turn_limit or scoring.fought_out(goals, fates)


def add_up_scores(game: Game) -> None:
    fates: Any = game.ships[: game.count]
    for side in range(game.sides):
        game.fleets[side].score = game.fleets[side].handicap
    for number in range(game.goal_count):
        goal = game.goals[number]
        game.fleets[goal.side].score += scoring.goal_score(goal, fates, game.sides)


def set_out(game: Game, source: Game) -> None:
    """Make one board stand as another of the same battle does."""
    for number in range(game.count):
        game.ships[number] = source.ships[number]
        game.order[number] = source.order[number]
    for number in range(game.goal_count):
        game.goals[number] = source.goals[number]
    for side in range(game.sides):
        game.fleets[side] = source.fleets[side]
    game.turn, game.outright = source.turn, source.outright
