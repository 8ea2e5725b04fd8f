"""Laying a move on the table: what blocks it, and whether any way is clear (rules 11 and 12)."""

from etherflyer.playtest.engine.geometry import CORNER, NEVER, collides, contact, rock_contact
from etherflyer.playtest.engine.records import Courses, Game, Ship, Track
from etherflyer.rules.manoeuvres import CHANGE_COST, STRAIGHT_BETWEEN, may_change, owed_after
from etherflyer.rules.measure import MARGIN


def look_round(game: Game, ship: Ship, distance: int) -> None:
    """List the bases and rocks that a move could meet, and any base near enough to board."""
    found = 0
    for number in range(game.count):
        other = game.ships[number]
        dx, dy = other.x - ship.x, other.y - ship.y
        within = (
            distance + (ship.apothem + other.apothem) * CORNER + game.rules.boarding_reach + MARGIN
        )
        game.near[found] = number
        found += other.on_table & (number != ship.number) & (dx * dx + dy * dy <= within * within)
    game.near_count, found = found, 0
    for number in range(game.all_rocks):
        piece = game.pieces[number]
        dx, dy = piece.x - ship.x, piece.y - ship.y
        within = distance + ship.apothem * CORNER + piece.radius
        game.rocks[found] = number
        found += dx * dx + dy * dy <= within * within
    game.rock_count = found


def is_clear(game: Game, ship: Ship, track: Track, leg: int, run: int) -> bool:
    x, y, facing = track.x[leg], track.y[leg], track.facing[leg]
    for index in range(game.near_count if run > 0 else 0):
        if collides(ship, x, y, facing, float(run), game.ships[game.near[index]]):
            return False
    return (
        not (run and game.rock_count) or first_rock(game, ship, x, y, facing, float(run)) == NEVER
    )


def first_rock(game: Game, ship: Ship, x: float, y: float, facing: int, run: float) -> float:
    stop = NEVER
    for index in range(game.rock_count):
        stop = min(stop, rock_contact(ship, x, y, facing, run, game.pieces[game.rocks[index]]))
    return stop


def point_on(ship: Ship, track: Track, leg: int, run: float) -> tuple[float, float]:
    if leg == track.legs - 1:
        run = min(run, track.stop)
    facing = track.facing[leg]
    return track.x[leg] + run * ship.east[facing], track.y[leg] + run * ship.north[facing]


def begin(ship: Ship, track: Track) -> None:
    track.x[0], track.y[0], track.facing[0] = ship.x, ship.y, ship.facing


def change(ship: Ship, track: Track, leg: int, run: int, side: int) -> None:
    """End a leg with a change of heading, and start the next."""
    facing = track.facing[leg]
    track.run[leg] = run
    track.x[leg + 1] = track.x[leg] + run * ship.east[facing]
    track.y[leg + 1] = track.y[leg] + run * ship.north[facing]
    track.facing[leg + 1] = (facing + side) % 6


def finish(track: Track, leg: int, run: int, stop: float) -> None:
    track.legs, track.run[leg], track.stop = leg + 1, run, min(float(run), stop)


def go_straight(game: Game, ship: Ship, track: Track, distance: int) -> None:
    """Straight ahead, stopping at the first base or rock in the way."""
    begin(ship, track)
    run = float(distance)
    stop = first_rock(game, ship, ship.x, ship.y, ship.facing, run) if game.rock_count else NEVER
    for index in range(game.near_count if distance > 0 else 0):
        other = game.ships[game.near[index]]
        if collides(ship, ship.x, ship.y, ship.facing, run, other):
            stop = min(stop, contact(ship, ship.x, ship.y, ship.facing, run, other, 0.0))
    finish(track, 0, distance, stop)


def try_course(game: Game, ship: Ship, track: Track, courses: Courses, lane: int) -> bool:
    """Lay a shortlisted course, and say whether it is clear."""
    begin(ship, track)
    last = courses.legs[lane] - 1
    for leg in range(last + 1):
        run = courses.runs[lane][leg]
        if not is_clear(game, ship, track, leg, run):
            return False
        if leg < last:
            change(ship, track, leg, run, courses.sides[lane][leg])
    finish(track, last, courses.runs[lane][last], NEVER)
    return True


def try_every_course(game: Game, ship: Ship, track: Track, distance: int, first: int) -> bool:
    """Lay any clear way to spend the distance, changing to the `first` side for choice."""
    begin(ship, track)
    leg, left = 0, distance
    game.tried[0] = 0
    while leg >= 0:
        tried = game.tried[leg]
        game.tried[leg] += 1
        if tried == 0 and is_clear(game, ship, track, leg, left):
            finish(track, leg, left, NEVER)
            return True
        run = tried // 2
        owed = owed_after(ship.owed if leg == 0 else float(STRAIGHT_BETWEEN), float(run))
        if run >= left or leg == ship.changes_left or not is_clear(game, ship, track, leg, run):
            leg -= 1
            left += track.run[leg] + CHANGE_COST
        elif may_change(left - run, ship.changes_left - leg, owed):
            change(ship, track, leg, run, first if tried % 2 == 0 else -first)
            leg, left = leg + 1, left - run - CHANGE_COST
            game.tried[leg] = 0
    return False


def fly(ship: Ship, track: Track) -> None:
    last = track.legs - 1
    ship.x, ship.y = point_on(ship, track, last, track.stop)
    ship.facing = track.facing[last]
    ship.changes_left -= last
    ship.owed = owed_after(float(STRAIGHT_BETWEEN) if last else ship.owed, track.stop)
