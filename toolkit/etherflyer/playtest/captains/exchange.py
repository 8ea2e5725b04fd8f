"""The fire that a vessel could give from each place, less the fire that it would take there."""

from etherflyer.playtest.captains.appraisal import appeal
from etherflyer.playtest.captains.cover import cover_from, in_the_open
from etherflyer.playtest.captains.poses import (
    WRITING,
    Poses,
    Sighting,
    ahead_of,
    astern_of,
    lag,
    onward,
    ramp,
    sight,
)
from etherflyer.playtest.engine.records import NO_ACTION, NONE, UNMOVED, Courses, Game, Helm, Ship
from etherflyer.playtest.jit.lanes import (
    Lanes,
    any_positive,
    every,
    lane_value,
    larger,
    load,
    smaller,
)
from etherflyer.rules.scoring import ACTIVE

# Per cm, how sharply range runs out for a shot at a vessel that is in plain view.
IN_VIEW = 2.0


def within_range(game: Game, ship: Ship, enemy: Ship, distance: Lanes, sharpness: float) -> Lanes:
    return ramp(((game.rules.range + ship.apothem + enemy.apothem) - distance) * sharpness + 0.5)


def dice_share(game: Game, firer: Ship, along: Lanes, distance: Lanes, trust: float) -> Lanes:
    """The share of its dice that a vessel has for a target so far along its keel line."""
    lost = 1 - game.rules.end_on_fraction if firer.end_on_guns else 1.0
    return 1.0 - ramp(abs(along) - distance * firer.end_on_cosine - firer.apothem * 0.3) * (
        lost * trust
    )


def shot(
    game: Game, ship: Ship, poses: Poses, enemy: Ship, seen: Sighting, sharpness: float
) -> Lanes:
    share = dice_share(game, ship, ahead_of(poses, seen), seen.distance, 1.0)
    return within_range(game, ship, enemy, seen.distance, sharpness) * share


def can_turn(game: Game, enemy: Ship) -> bool:
    """Whether an enemy looks able to change heading in its next move."""
    changes = enemy.present_turn if enemy.phases_moved == 2 else enemy.changes_left
    return (changes > 0) & (enemy.speed >= game.turning_speed)


def harm(
    game: Game, ship: Ship, helm: Helm, enemy: Ship, seen: Sighting, nearer: Lanes, bare: Lanes
) -> Lanes:
    """What an enemy's volley would cost, beyond what it would cost if fired at a friend instead."""
    captain = game.captains[ship.side]
    stake = ship.stake * (1 + captain.frailty * ship.damage / ship.hull)
    trust = helm.rake if can_turn(game, enemy) else 1.0
    loss = within_range(game, ship, enemy, seen.distance - nearer, 1 / helm.blur) * stake
    loss *= dice_share(game, enemy, astern_of(enemy, seen), seen.distance, trust) * bare
    friend = enemy.openness[ship.side][int(enemy.easiest[ship.side] == ship.number)]
    return larger(loss - captain.company * friend, loss * captain.share) * enemy.present_guns


def shot_at_foe(game: Game, ship: Ship, helm: Helm, now: Poses, phase: int) -> Lanes:
    """A simple captain's view: only what he could do to his own foe."""
    if ship.foe == NONE or ship.action != NO_ACTION:
        return every(0.0)
    foe = game.ships[ship.foe]
    seen = sight(ship, now, foe, 1.0 if phase == WRITING else 0.0)
    given = shot(game, ship, now, foe, seen, 1 / helm.blur if phase == WRITING else IN_VIEW)
    if game.cover_count:
        given *= in_the_open(game, now, seen)
    return or_at_once(given, phase) * (foe.allure[ship.side] * ship.present_guns / ship.points)


def or_at_once(given: Lanes, phase: int) -> Lanes:
    """Whatever the course, the vessel can fire before it moves."""
    return given if phase == WRITING else larger(given, lane_value(given, UNMOVED))


def exchange(
    game: Game, ship: Ship, helm: Helm, courses: Courses, now: Poses, later: Poses, phase: int
) -> Lanes:
    """The admiral's view: every enemy, both at the end of this move and further on."""
    given, prospect, taken = every(0.0), every(0.0), every(0.0)
    sharpness, unseen = (1 / helm.blur, 1.0) if phase == WRITING else (IN_VIEW, 0.0)
    # At a change of heading one of the two facings always has a broadside.
    corner = onward(now, 0.0 - load(courses.last_run, 0))
    darts = smaller(load(courses.changes, 0), 1.0) * helm.dart
    for number in range(game.count):
        enemy = game.ships[number]
        if (
            enemy.side == ship.side
            or enemy.status != ACTIVE
            or not matters(game, ship, helm, enemy)
        ):
            continue
        worth, may_fire = (
            appeal(game, ship, enemy),
            enemy.action == NO_ACTION or enemy.phases_moved == 2,
        )
        if ship.action == NO_ACTION or may_fire:
            seen = sight(ship, now, enemy, unseen)
            bare, exposed = cover_from(game, now, enemy, seen)
            if ship.action == NO_ACTION:
                nearest = sight(ship, corner, enemy, unseen / 2).distance
                in_passing = within_range(game, ship, enemy, nearest, sharpness) * darts
                best = larger(shot(game, ship, now, enemy, seen, sharpness), in_passing)
                given = larger(given, best * bare * worth)
            if may_fire:
                bearing = astern_of(enemy, seen) / (-0.1 - seen.distance)
                nearer = larger(bearing, helm.reach if can_turn(game, enemy) else 0.0) * (
                    enemy.speed / 2
                )
                taken += harm(game, ship, helm, enemy, seen, nearer, exposed) * helm.danger
        seen = sight(ship, later, enemy, helm.look + lag(enemy, phase))
        if any_positive(within_range(game, ship, enemy, seen.distance, 1 / helm.blur)):
            bare, exposed = cover_from(game, later, enemy, seen)
            prospect = larger(
                prospect, shot(game, ship, later, enemy, seen, 1 / helm.blur) * bare * worth
            )
            taken += harm(game, ship, helm, enemy, seen, every(0.0), exposed) * helm.peril
    given = (or_at_once(given, phase) + prospect * helm.prospect) * ship.present_guns
    return (given - taken * game.fleets[ship.side].caution) * (1 / ship.points)


def matters(game: Game, ship: Ship, helm: Helm, enemy: Ship) -> bool:
    """Whether the two could come within range in the time that the captain looks ahead."""
    closing = (ship.speed + enemy.speed + 4) * (1 + helm.look)
    within = game.rules.range + ship.apothem + enemy.apothem + helm.blur + closing
    dx, dy = enemy.x - ship.x, enemy.y - ship.y
    return dx * dx + dy * dy < within * within
