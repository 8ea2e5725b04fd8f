"""One vessel's turn at the table: a plot checked, a way to a spot, and all that it can reach.

It is a battle of one turn with the vessel at (0, 0) heading north, ruled on by the same referee.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from etherflyer.battle.model import Battle, Order, Ship, Terrain, Turn
from etherflyer.battle.state import GameState, opening_state
from etherflyer.errors import InputError
from etherflyer.referee.advice.hindsight import Hindsight
from etherflyer.referee.advice.reach import reach_of
from etherflyer.referee.advice.review import Review, review_turns
from etherflyer.referee.flyer import make_flyer
from etherflyer.referee.game import refuse_overlaps
from etherflyer.referee.geometry import angle_between
from etherflyer.referee.notation import count_changes, format_plot, parse_plot, straight_ahead
from etherflyer.referee.orders import Written, read_order
from etherflyer.referee.records import Pose, Reach
from etherflyer.referee.single.relative_position import OWN_SIDE, Spot
from etherflyer.referee.turn import TurnInPlay
from etherflyer.referee.ways import Ways
from etherflyer.rules import limits
from etherflyer.rules.damage import present_values
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.speed import acceleration_of, legal_speeds, phase_distances
from etherflyer.rules.vessels import Vessel
from etherflyer.words.figures import speed_span

OWN = "Yours"


class Situation(NamedTuple):
    """A vessel as its turn begins, and the others round it (see `parse_other`)."""

    vessel: Vessel
    was: int  # its speed in the turn before
    damage: int = 0
    owed: float = 0
    base_mm: float | None = None
    others: tuple[Ship, ...] = ()
    rules: HouseRules = STANDARD_RULES
    terrain: tuple[Terrain, ...] = ()  # placed as the others are

    def speeds_after(self, speed: int) -> range:
        most = present_values(self.vessel, self.damage, self.rules).max_speed
        return legal_speeds(speed, acceleration_of(self.vessel.class_number, self.rules), most)


@dataclass(frozen=True)
class Checked:
    review: Review
    speed: int
    plot: str  # with its `|`
    end: Pose  # east is to starboard, and north is ahead
    changes_left: int
    owed: float
    next_speeds: range


def check_plot(situation: Situation, speed: int, plot: str) -> Checked:
    """Rule on a plot. With no other vessel given, its action is judged on paper alone."""
    battle, state = table_of(situation)
    order = Order(OWN, speed, plot)
    written = Written(speed, parse_plot(plot))
    written = read_order(order, battle.roster) if situation.others else written
    battle = replace(battle, turns=(Turn((order,)),))
    turn = TurnInPlay(battle, state, {0: written}).play()
    flyer = turn.flyers[0]
    return Checked(
        review=review_turns(battle, [state, turn.after()], [turn]),
        speed=speed,
        plot=format_plot(flyer.plot),
        end=flyer.base.pose,
        changes_left=max(0, flyer.changes_left),
        owed=flyer.owed,
        next_speeds=situation.speeds_after(speed),
    )


def route_to(situation: Situation, spot: Spot, speed: int | None = None) -> Checked:
    """The legal plot that faces most nearly the way wanted, and of those ends nearest the spot.

    It is in whole centimetres, at any legal speed unless one is given. If no way is clear, it runs
    straight ahead.
    """

    def miss(pose: Pose) -> tuple[float, float]:
        off = 0 if spot.heading is None else angle_between(pose.heading, spot.heading)
        return round(off, 6), round(math.dist(pose.at, spot.at), 6)

    speeds, routes = _speeds(situation, speed), []
    for one, ways in _ways(situation, speeds).items():
        for end in sorted(ways.nearest(spot.at, 2), key=lambda end: miss(end.pose))[:6]:
            plot = ways.plot_to(end)
            effort = count_changes(plot), abs(one - situation.was)
            routes.append((miss(end.pose), effort, one, format_plot(plot)))
    for *_, one, text in sorted(routes):
        # Another vessel may be stopped by this one, and so stand where it was not expected.
        if (checked := check_plot(situation, one, text)).review.ruling.legal:
            return checked
    return check_plot(situation, speeds[0], format_plot(straight_ahead(speeds[0])))


def reach(situation: Situation, speed: int | None = None) -> Reach:
    """Everywhere that the vessel can end its turn clear of the others, at one speed or any."""
    return reach_of(*table_of(situation), 0, _ways(situation, _speeds(situation, speed)))


def _speeds(situation: Situation, speed: int | None) -> Sequence[int]:
    legal = situation.speeds_after(situation.was)
    if speed is not None and speed not in legal:
        raise InputError(f"No plot is legal at speed {speed}: it may write {speed_span(legal)}.")
    return legal if speed is None else [speed]


def _ways(situation: Situation, speeds: Sequence[int]) -> dict[int, Ways]:
    """The moves at each speed, given how the others would go if it flew straight on."""
    battle, state = table_of(situation)
    flyer, found = make_flyer(battle, state, 0, None), {}
    for speed in speeds:
        view = Hindsight(TurnInPlay(battle, state, {0: Written(speed)}).play())
        found[speed] = Ways(flyer, phase_distances(speed), view.boards(0, speed))
    return found


def table_of(situation: Situation) -> tuple[Battle, GameState]:
    own = Ship(
        id=OWN,
        name=OWN,
        side=OWN_SIDE,
        base_mm=situation.base_mm,
        at=(0, 0),
        speed=situation.was,
        damage=situation.damage,
        **situation.vessel._asdict(),
    )
    ids = [ship.id.casefold() for ship in (own, *situation.others)]
    if len(ids) > limits.SHIPS:
        raise InputError(f"There are more vessels than the limit of {limits.SHIPS:,}.")
    if len(situation.terrain) > limits.TERRAIN:
        raise InputError(f"There are more pieces of terrain than the limit of {limits.TERRAIN}.")
    if len(set(ids)) < len(ids):
        raise InputError(f"Each other vessel needs an id of its own, and not `{OWN}`.")
    others = (replace(one, base_mm=one.base_mm or own.base_mm) for one in situation.others)
    battle = Battle((own, *others), rules=situation.rules, terrain=situation.terrain)
    state = opening_state(battle)
    refuse_overlaps(battle)
    owing = replace(state.ships[0], owed=situation.owed)
    return battle, replace(state, ships=(owing, *state.ships[1:]))
