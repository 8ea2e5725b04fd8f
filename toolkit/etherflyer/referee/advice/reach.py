"""Everywhere that a vessel can end a turn."""

from collections.abc import Mapping

from etherflyer.battle.model import Battle
from etherflyer.battle.state import GameState
from etherflyer.errors import InputError
from etherflyer.referee.flyer import base_of, make_flyer
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.records import Reach, Ruling
from etherflyer.referee.turn import ON_TABLE
from etherflyer.referee.ways import Ways
from etherflyer.rules.speed import phase_distances


def reach_of(battle: Battle, state: GameState, number: int, ways: Mapping[int, Ways]) -> Reach:
    """The ends of a vessel's moves at several speeds, with the others as they now stand."""
    poses = dict.fromkeys(end.pose for one in ways.values() for end in one.ends())
    bases = {
        ship.id: base_of(battle, state, index)
        for index, ship in enumerate(battle.ships)
        if index == number or state.ships[index].status in ON_TABLE
    }
    own = bases.pop(battle.ships[number].id)
    others = tuple((name, base.pose, base.across) for name, base in bases.items())
    found = own.pose, own.across, tuple(ways), tuple(poses), others, tuple(battle.pieces.items())
    return Reach(battle.ships[number].id, *found)


def next_reach(ruling: Ruling, ship: str) -> Reach:
    """Where a vessel can end the next turn. How others will move is unknown: only rocks block."""
    battle, state = ruling.battle, ruling.state
    number = battle.roster.find(ship)
    flyer = make_flyer(battle, state, number, None)
    if not flyer.in_play:
        raise InputError(f"{flyer.ship.id} is out of the battle, so it can reach nowhere.")
    rocks = [Occupancy(rocks=battle.rocks)] * 2
    ways = {speed: Ways(flyer, phase_distances(speed), rocks) for speed in flyer.legal_speeds}
    return reach_of(battle, state, number, ways)
