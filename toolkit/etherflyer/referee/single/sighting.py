"""What one vessel could do to each of the others from where it stands, and they to it."""

from fractions import Fraction
from typing import NamedTuple

from etherflyer.battle.model import Arc, Ship
from etherflyer.errors import InputError
from etherflyer.referee.geometry import Base, arc_of, gap, turned
from etherflyer.referee.single.check import Situation, table_of
from etherflyer.rules import firing
from etherflyer.rules.boarding import boarding_chance, in_reach
from etherflyer.rules.damage import band, present_values
from etherflyer.rules.vessels import HouseRules


class Volley(NamedTuple):
    """A shot. Out of range it has no dice, but its arc is still given."""

    arc: Arc
    dice: int
    mean_hits: Fraction
    hit_chance: Fraction  # of one or more
    band_chance: Fraction  # that the target ends in a worse band of damage
    hulk_chance: Fraction


class Sighting(NamedTuple):
    ship: Ship
    range: float
    in_range: bool
    shot: Volley
    reply: Volley | None  # an enemy's, if it has hull left
    changes: dict[str, int]  # the dice after a change to port or starboard, where that gives more
    boarding: Fraction | None  # if it is near enough to be boarded or taken


def sight(situation: Situation) -> tuple[Sighting, ...]:
    """The range, the arc, the dice and the odds for each other vessel, with no move made."""
    if not situation.others:
        raise InputError("There is no other vessel to sight.")
    own, *others = table_of(situation)[0].ships
    return tuple(_sighting(own, other, situation) for other in others)


def _sighting(own: Ship, other: Ship, situation: Situation) -> Sighting:
    rules = situation.rules
    ours, theirs = (Base(one.at or (0, 0), one.heading, one.base_cm(rules)) for one in (own, other))
    distance, enemy = gap(ours, theirs), other.side != own.side
    shot, changes = _volley(own, ours, other, theirs, rules), {}
    if present_values(situation.vessel, own.damage, rules).turn and not situation.owed:
        for name, side in (("port", -1), ("starboard", 1)):
            after = _volley(own, ours._replace(heading=turned(0, side)), other, theirs, rules)
            if after.dice > shot.dice:
                changes[name] = after.dice
    boarding, hulk = None, _is_hulk(other, rules)
    if in_reach(distance) and (enemy or hulk) and not _is_hulk(own, rules):
        boarding = Fraction(1) if hulk else boarding_chance(own.class_number, other.class_number)
    reply = _volley(other, theirs, own, ours, rules) if enemy and not hulk else None
    return Sighting(other, distance, firing.in_range(distance), shot, reply, changes, boarding)


def _is_hulk(ship: Ship, rules: HouseRules) -> bool:
    return ship.damage >= ship.vessel(rules).hull


def _volley(firer: Ship, base: Base, target: Ship, mark: Base, rules: HouseRules) -> Volley:
    arc, hull = arc_of(base, mark), target.vessel(rules).hull
    guns = present_values(firer.vessel(rules), firer.damage, rules).guns
    dice = firing.gun_dice(guns, arc != "broadside") if firing.in_range(gap(base, mark)) else 0
    bands = firing.band_chances(dice, hull, target.damage)
    worse = sum(bands[band(hull, target.damage) + 1 :], Fraction(0))
    hit = firing.chance_of_at_least(dice, 1)
    return Volley(arc, dice, firing.mean_hits(dice), hit, worse, bands[-1])
