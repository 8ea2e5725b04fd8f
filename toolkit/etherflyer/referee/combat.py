"""Ruling on a shot or a boarding at the moment that it is made (rules 14 to 23)."""

from collections.abc import Callable
from typing import Literal

from etherflyer.referee.dice import Dice
from etherflyer.referee.flyer import Flyer, Place
from etherflyer.referee.geometry import gap
from etherflyer.referee.notation import Action
from etherflyer.referee.records import Boarding, Finding, Shot
from etherflyer.rules.boarding import both_stopped, in_reach
from etherflyer.rules.firing import in_range, most_hits
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.measure import NO_EDGE
from etherflyer.rules.scoring import NOBODY
from etherflyer.words.figures import cm, count_dice


def target_fault(flyer: Flyer, action: Action, target: Flyer | None) -> tuple[int, str] | None:
    """The rule and the reason, if a vessel cannot be the target. None is one not in play."""
    if target is flyer:
        verb = "fire at" if action.kind == "fire" else "board"
        return 14 if action.kind == "fire" else 21, f"a vessel cannot {verb} itself"
    if target is None:
        return 13, f"{action.target} is not on the table"
    if target.captor != NOBODY:
        return 23, f"{target.ship.id} is already a prize"
    if target.edge != NO_EDGE:
        return 13, f"{target.ship.id} has already left the table"
    if action.kind == "board" and target.ship.side == flyer.ship.side and not target.is_hulk:
        return 21, f"{target.ship.id} is a friend that still has hull"
    return None


def fire(
    flyer: Flyer, target: Flyer, place: Place, roll: Dice | None = None
) -> Shot | list[Finding]:
    distance, name, rules = gap(flyer.base, target.base), target.ship.id, flyer.battle.rules
    (arc, dice, cloud, rock), faults = flyer.guns.line(flyer.base, target.base), []
    if not in_range(distance, rules):
        over = distance - rules.range
        text = f"{name} is {cm(over)} out of range, at {cm(distance)}"
        faults.append(flyer.finding("out-of-range", 14, text, place, margin=over, other=name))
    if rock:
        text = f"{rock} blocks the line of fire from the centre of its base to that of {name}"
        faults.append(
            flyer.finding("no-line-of-fire", None, text, place, other=name)._replace(rock=rock)
        )
    if faults:
        return faults
    if roll and flyer.order and flyer.order.hits is None:
        flyer.order = flyer.order._replace(hits=roll.hits(flyer, dice))
    hits = flyer.order.hits if flyer.order else None
    return Shot(
        turn=flyer.turn,
        ship=flyer.ship.id,
        target=name,
        range=distance,
        arc=arc,
        dice=dice,
        hits=0 if hits and not dice else hits,
        phase=place[0],
        ship_pose=flyer.base.pose,
        target_pose=target.base.pose,
        cloud=cloud,
    )


def too_many_hits(dice: int, hits: int, rules: HouseRules) -> str:
    """Why the dice cannot have given a result, or "" if they can."""
    if hits > most_hits(dice, rules):
        return f"{count_dice(dice)} cannot make {hits} hits, as none is rolled again"
    return ""


def shot_notices(flyer: Flyer, target: Flyer, shot: Shot, place: Place) -> list[Finding]:
    notices = []
    if shot.dice == 0:
        where = [f"in the {shot.arc} arc"] * (shot.arc != "broadside")
        where += [f"through {shot.cloud}"] * bool(shot.cloud)
        halves = flyer.values.guns == 1 and flyer.battle.rules.end_on_fraction == 0.5
        why = "one die halves" if halves else f"{count_dice(flyer.values.guns)} round down"
        why += f" to none {' and '.join(where)}"
        text = f"the shot has no dice, as {why if flyer.values.guns else 'it has no guns'}"
        if flyer.order and flyer.order.hits:
            text += f", so `hits = {flyer.order.hits}` does no damage"
        notices.append(flyer.finding("no-dice", 15, text, place, other=shot.target))
    if target.ship.side == flyer.ship.side:
        text = f"it fires on {shot.target}, which is on its own side"
        notices.append(flyer.finding("friendly-fire", 14, text, place, other=shot.target))
    return notices


def board(
    flyer: Flyer, target: Flyer, place: Place, roll: Dice | None = None
) -> Boarding | list[Finding]:
    distance, name = gap(flyer.base, target.base), target.ship.id
    faults, rules = [], flyer.battle.rules
    if not in_reach(distance, rules):
        over, rule = distance - rules.boarding_reach, 20 if target.is_hulk else 21
        text = f"{name} is {cm(over)} too far away to board, at {cm(distance)}"
        fault = flyer.finding("boarding-distance", rule, text, place, margin=over, other=name)
        faults.append(fault)
    if not target.is_hulk and not both_stopped(flyer.speed, target.speed):
        text = (
            f"{name} still has hull, so both must be at speed 0, "
            f"not {flyer.speed} and {target.speed}"
        )
        fastest = max(flyer.speed, target.speed)
        faults.append(flyer.finding("boarding-speed", 21, text, place, margin=fastest, other=name))
    if roll and flyer.order and flyer.order.captured is None and not (faults or target.is_hulk):
        flyer.order = flyer.order._replace(captured=roll.boarding(flyer, target))
    return faults or Boarding(
        turn=flyer.turn,
        ship=flyer.ship.id,
        target=name,
        gap=distance,
        hulk=target.is_hulk,
        captured=target.is_hulk or (flyer.order.captured if flyer.order else None),
        phase=place[0],
        ship_pose=flyer.base.pose,
        target_pose=target.base.pose,
    )


ATTACKS: dict[Literal["fire", "board"], Callable[..., Shot | Boarding | list[Finding]]] = {
    "fire": fire,
    "board": board,
}
