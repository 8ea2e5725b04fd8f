"""What a captain makes of the table as a turn starts: his mood, and whom to hit."""

from etherflyer.playtest.captains.errands import (
    LONG_GAME,
    attend,
    choose_duty,
    keep_company,
    leverage,
    note_menace,
    send_boarder,
    weigh_errand,
)
from etherflyer.playtest.captains.poses import YARDSTICK
from etherflyer.playtest.captains.stakes import LEAST_BOUNTY
from etherflyer.playtest.engine.records import NONE, Game, Ship
from etherflyer.rules.damage import band, band_start
from etherflyer.rules.scoring import ACTIVE, CAPTURED, HULK, WAITING

# Turns without a hit before an admiral who is not ahead forces the action.
LONGEST_LULL = 7


def take_stock(game: Game) -> None:
    sum_up_fleets(game)
    set_moods(game)
    for number in range(game.count * game.has_errands):
        ship = game.ships[number]
        if ship.status == ACTIVE and ship.at_risk:
            weigh_errand(game, ship)
        if ship.sought and ship.on_table:
            note_menace(game, ship)
    for number in range(game.count):
        ship = game.ships[number]
        if ship.status == ACTIVE:
            appraise(game, ship)
    for number in range(game.count):
        ship = game.ships[number]
        if ship.status == ACTIVE:
            choose_foe(game, ship)
            choose_duty(game, ship)
    for number in range(game.count):
        ship = game.ships[number]
        if ship.status == HULK or (ship.status == ACTIVE and ship.speed == 0):
            for side in range(game.sides):
                send_boarder(game, side, ship)
    for number in range(game.count):
        ship = game.ships[number]
        if ship.status == ACTIVE and game.has_errands and ship.urge == 0:
            keep_company(game, ship)
        if ship.status == ACTIVE and game.orders[ship.side].urge:
            attend(game, ship)


def sum_up_fleets(game: Game) -> None:
    for side in range(game.sides):
        fleet = game.fleets[side]
        # Gains leave out the handicap, so that a search can tell its effect without playing again.
        fleet.points, fleet.x, fleet.y, fleet.gains = 0.0, 0.0, 0.0, 0.0
        fleet.speed, fleet.max_speed, fleet.hits = 0.0, 0.0, 0
    for number in range(game.count):
        ship = game.ships[number]
        ship.menace = 0.0
        for side in range(game.sides):
            game.fleets[side].hits += ship.shot_by[side]
            game.fleets[side].gains += ship.shot_by[side] * ship.bounty[side]
        if ship.status == CAPTURED and ship.captor != ship.side:
            game.fleets[ship.captor].gains += ship.prize[ship.captor]
        if ship.status == ACTIVE:
            fleet = game.fleets[ship.side]
            fleet.points += ship.points
            share = ship.points / fleet.points
            fleet.x += share * (ship.x + ship.speed * ship.east[ship.facing] - fleet.x)
            fleet.y += share * (ship.y + ship.speed * ship.north[ship.facing] - fleet.y)
            fleet.speed += share * (ship.speed - fleet.speed)
            fleet.max_speed += share * (ship.present_max_speed - fleet.max_speed)


def set_moods(game: Game) -> None:
    late = game.turn / game.turn_limit - 0.5
    for side in range(game.sides):
        captain, fleet = game.captains[side], game.fleets[side]
        gains, speed = 0.0, 0.0
        for other in range(game.sides):
            if other != side:
                gains = max(gains, game.fleets[other].gains)
                speed = max(speed, game.fleets[other].speed)
        lead = (fleet.gains - gains) / (abs(fleet.gains - gains) + 10 * game.draw_margin)
        pace = (fleet.max_speed - speed) / (fleet.max_speed + speed + 1)
        caution = captain.late_caution * late + captain.lead_caution * lead
        dash = captain.late_dash * late + captain.lead_dash * lead
        greed = captain.late_greed * late + captain.lead_greed * lead
        fleet.caution = mood(caution + captain.pace_caution * pace)
        fleet.dash = (dash + captain.pace_dash * pace) * YARDSTICK / 3
        fleet.greed = mood(greed + captain.pace_greed * pace)
        # Two admirals would each wait for the other to come into range. Players do not.
        if captain.foresight and game.turn > LONGEST_LULL and fleet.hits == 0 and lead <= 0:
            fleet.caution, fleet.dash = 0.0, max(0.0, fleet.dash)


def mood(swing: float) -> float:
    return 1 + swing if swing > 0 else 1 / (1 - swing)


def appraise(game: Game, target: Ship) -> None:
    """Set what a hit on a vessel is worth to each enemy, counting this turn's hits so far."""
    damage = target.damage + target.pending
    future = min(1.0, (game.turn_limit - game.turn) / LONG_GAME)
    to_next_band = (
        band_start(target.hull, band(target.hull, damage, game.rules) + 1, game.rules) - damage
    )
    for side in range(game.sides):
        captain, greed = game.captains[side], game.fleets[side].greed
        if side != target.side:
            guns = captain.silence / target.hull + captain.threshold / (4 * to_next_band + 4)
            spoils = captain.spoils * greed * target.prize[side] / (target.hull - damage + 2)
            worth = target.bounty[side] + future * (guns * target.guns + spoils)
            if game.has_errands:
                worth += captain.hinder * leverage(target) + captain.thwart * target.menace
                soon = target.soon if damage < target.foiled_at else 0.0
                worth = max(worth, LEAST_BOUNTY) * (1 + captain.haste * soon)
            hurt = captain.finish * greed * damage / target.hull
            target.allure[side] = worth * (1 + future * hurt)
            if game.orders[side].zeal and game.orders[side].target == target.number:
                target.allure[side] *= game.orders[side].zeal


def appeal(game: Game, ship: Ship, target: Ship) -> float:
    """What each of a vessel's hits on a target is worth, less those that it would waste."""
    left = target.hull - target.damage - target.pending
    waste = game.captains[ship.side].overkill * ship.present_guns * game.rules.hits_per_die
    return target.allure[ship.side] * left / (left + waste + 1e-9)


def choose_foe(game: Game, ship: Ship) -> None:
    horizon = game.captains[ship.side].horizon
    best, ship.foe = 0.0, NONE
    for side in range(game.sides):
        ship.easiest[side], ship.openness[side][0], ship.openness[side][1] = NONE, 0.0, 0.0
    for number in range(game.count):
        other = game.ships[number]
        if other.side != ship.side and (other.status == ACTIVE or other.status == WAITING):
            dx, dy = other.x - ship.x, other.y - ship.y
            allure = other.allure[ship.side] if other.status == ACTIVE else 1e-6
            pull = allure / (dx * dx + dy * dy + horizon * horizon)
            if pull > best:
                best, ship.foe = pull, number
            if other.status == ACTIVE and game.captains[other.side].foresight:
                note_openness(game, ship, other, dx, dy)


def note_openness(game: Game, ship: Ship, target: Ship, dx: float, dy: float) -> None:
    """Keep, for each side, its two vessels that this one could most profitably fire at."""
    squared = dx * dx + dy * dy
    limit = game.rules.range + ship.apothem + target.apothem
    ahead = dx * ship.east[ship.facing] + dy * ship.north[ship.facing]
    end_on = (ship.present_turn == 0) & (
        ahead * ahead > (1.05 - ship.arc_sine * ship.arc_sine) * squared
    )
    depth = min(1.0, max(0.0, (limit * limit - squared) / (limit * 16) + 0.5))
    openness = depth * target.stake * (1 - (1 - game.rules.end_on_fraction) * end_on)
    most = ship.openness[target.side]
    if openness > most[0]:
        ship.easiest[target.side] = target.number
    most[0], most[1] = max(most[0], openness), max(most[1], min(most[0], openness))
