"""Choosing the turn's one action, and the point of the move at which to take it."""

from etherflyer.playtest.captains.appraisal import appeal
from etherflyer.playtest.captains.cover import is_hidden
from etherflyer.playtest.captains.errands import prize_worth
from etherflyer.playtest.engine.geometry import CORNER, can_board, can_fire, dice_at
from etherflyer.playtest.engine.records import BOARD, FIRE, NO_ACTION, NONE, Game, Ship, Track
from etherflyer.playtest.engine.tracks import point_on
from etherflyer.rules.boarding import both_stopped
from etherflyer.rules.scoring import ACTIVE, HULK
from etherflyer.rules.speed import phase_distance


def choose_action(game: Game, ship: Ship, track: Track, phase: int) -> None:
    ship.action_phase = phase
    worth = choose_shot(game, ship, track, phase) if ship.present_guns else 0.0
    choose_boarding(game, ship, track, worth)
    if ship.action == FIRE and phase == 1 and worth < worth_of_waiting(game, ship, track):
        ship.action = NO_ACTION


def intend(ship: Ship, action: int, target: Ship, leg: int, run: int) -> None:
    ship.action, ship.target, ship.action_leg, ship.action_run = action, target.number, leg, run


def choose_shot(game: Game, ship: Ship, track: Track, phase: int) -> float:
    """Intend the best shot from either end of any leg, and return its worth."""
    best = 0.0
    for number in range(game.count):
        target = game.ships[number]
        if target.side == ship.side or target.status != ACTIVE:
            continue
        dx, dy = target.x - ship.x, target.y - ship.y
        within = (
            game.rules.range
            + phase_distance(ship.speed, phase)
            + (ship.apothem + target.apothem) * CORNER
        )
        squared = dx * dx + dy * dy
        if squared > within * within:
            continue
        # Of two like targets the nearer is chosen, not the first in the file.
        per_die = appeal(game, ship, target) * game.rules.hits_per_die * (1 - 1e-7 * squared)
        for end in range(2 * track.legs):
            if per_die * ship.present_guns <= best:
                break
            leg = end // 2
            run = track.run[leg] * (end % 2)
            x, y = point_on(ship, track, leg, float(run))
            if can_fire(game, ship, x, y, target):
                dice = dice_at(game, ship, x, y, track.facing[leg], target)
                if per_die * dice > best:
                    best = per_die * dice
                    intend(ship, FIRE, target, leg, run)
    return best


def choose_boarding(game: Game, ship: Ship, track: Track, best: float) -> None:
    """Intend to board instead, if a prize worth more than `best` is passed within reach."""
    for index in range(game.near_count):
        target = game.ships[game.near[index]]
        if target.status != HULK and not both_stopped(ship.speed, target.speed):
            continue
        worth = prize_worth(game, ship, target) * game.captains[ship.side].grapple
        for leg in range(track.legs if worth > best else 0):
            facing = track.facing[leg]
            dx, dy = target.x - track.x[leg], target.y - track.y[leg]
            abeam = dx * ship.east[facing] + dy * ship.north[facing]
            run = min(track.run[leg], int(max(0.0, abeam) + 0.5))
            if leg == track.legs - 1 and run > track.stop:
                run = track.run[leg]
            x, y = point_on(ship, track, leg, float(run))
            if can_board(game, ship, x, y, target):
                best = worth
                intend(ship, BOARD, target, leg, run)
                break


def worth_of_waiting(game: Game, ship: Ship, track: Track) -> float:
    """What the action might be worth if it were kept for the second phase."""
    captain, last = game.captains[ship.side], track.legs - 1
    x, y = point_on(ship, track, last, track.stop)
    east, north = ship.east[track.facing[last]], ship.north[track.facing[last]]
    onward = phase_distance(ship.speed, 2)
    can_turn = ship.changes_left > last and ship.speed > game.turning_speed
    best = 0.0
    if ship.quarry != NONE and game.ships[ship.quarry].status == HULK:
        quarry = game.ships[ship.quarry]
        dx, dy = quarry.x - x, quarry.y - y
        within = onward + ship.apothem + quarry.apothem + game.rules.boarding_reach
        if dx * dx + dy * dy < within * within and dx * east + dy * north > 0:
            best = quarry.prize[ship.side] * captain.grapple / 2
    for number in range(game.count):
        target = game.ships[number]
        if target.side == ship.side or target.status != ACTIVE:
            continue
        # One that has moved already will have moved again before this vessel does.
        moves = phase_distance(target.speed, 2 if target.phases_moved else 1)
        dx = target.x + moves * target.east[target.facing] - x - onward * east
        dy = target.y + moves * target.north[target.facing] - y - onward * north
        squared, ahead = dx * dx + dy * dy, dx * east + dy * north
        if squared < (game.rules.range + ship.apothem) ** 2:
            end_on = not can_turn and ahead * ahead > (1 - ship.arc_sine * ship.arc_sine) * squared
            dice = ship.end_on_guns if end_on else ship.present_guns
            worth = appeal(game, ship, target) * dice * game.rules.hits_per_die
            if worth > best and not is_hidden(game, x + onward * east, y + onward * north, dx, dy):
                best = worth
    return best * captain.patience
