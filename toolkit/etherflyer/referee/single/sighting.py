"""What one vessel could do to each of the others from where it stands, and they to it."""

from fractions import Fraction
from typing import NamedTuple

from etherflyer.battle.model import Arc, Battle, Ship
from etherflyer.errors import InputError
from etherflyer.referee.geometry import Base, gap, turned
from etherflyer.referee.line_of_fire import Guns
from etherflyer.referee.single.check import Situation, table_of
from etherflyer.rules import firing
from etherflyer.rules.boarding import boarding_chance, in_reach
from etherflyer.rules.damage import band, present_values
from etherflyer.rules.house_rules import HouseRules


class Volley(NamedTuple):
    """A shot. Out of range or behind a rock it has no dice, but its arc is still given."""

    arc: Arc
    dice: int
    mean_hits: Fraction
    hit_chance: Fraction  # of one or more
    band_chance: Fraction  # that the target ends in a worse band of damage
    hulk_chance: Fraction
    cloud: str | None  # one that halves its dice
    rock: str | None  # one that blocks it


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
    battle = table_of(situation)[0]
    return tuple(_sighting(battle, other, situation) for other in battle.ships[1:])


def _sighting(battle: Battle, other: Ship, situation: Situation) -> Sighting:
    own, rules = battle.ships[0], battle.rules
    ours, theirs = (Base(one.at or (0, 0), one.heading, one.base_cm(rules)) for one in (own, other))
    distance, enemy = gap(ours, theirs), other.side != own.side
    shot, changes = _volley(battle, own, ours, other, theirs), {}
    if present_values(situation.vessel, own.damage, rules).turn and not situation.owed:
        for name, side in (("port", -1), ("starboard", 1)):
            after = _volley(battle, own, ours._replace(heading=turned(0, side)), other, theirs)
            if after.dice > shot.dice:
                changes[name] = after.dice
    boarding, hulk = None, _is_hulk(other, rules)
    if in_reach(distance, rules) and (enemy or hulk) and not _is_hulk(own, rules):
        classes = own.class_number, other.class_number
        boarding = Fraction(1) if hulk else boarding_chance(*classes, rules)
    reply = _volley(battle, other, theirs, own, ours) if enemy and not hulk else None
    within = firing.in_range(distance, rules)
    return Sighting(other, distance, within, shot, reply, changes, boarding)


def _is_hulk(ship: Ship, rules: HouseRules) -> bool:
    return ship.damage >= ship.vessel(rules).hull


def _volley(battle: Battle, firer: Ship, base: Base, target: Ship, mark: Base) -> Volley:
    rules = battle.rules
    guns, hull = (
        present_values(firer.vessel(rules), firer.damage, rules).guns,
        target.vessel(rules).hull,
    )
    arc, dice, cloud, rock = Guns(battle, guns, firer.fort).line(base, mark)
    dice = dice if firing.in_range(gap(base, mark), rules) and not rock else 0
    bands = firing.band_chances(dice, hull, target.damage, rules)
    worse = sum(bands[band(hull, target.damage, rules) + 1 :], Fraction(0))
    hit = firing.chance_of_at_least(dice, 1, rules)
    return Volley(arc, dice, firing.mean_hits(dice, rules), hit, worse, bands[-1], cloud, rock)
