"""Where a game stands between turns."""

from dataclasses import dataclass
from typing import Literal

from etherflyer.battle.model import Battle
from etherflyer.rules.measure import NO_EDGE
from etherflyer.rules.scoring import NOBODY

Status = Literal["active", "hulk", "captured", "left", "waiting"]


@dataclass(frozen=True)
class ShipState:
    at: tuple[float, float]
    heading: float
    speed: int  # as last written
    damage: int
    status: Status
    shot_by: tuple[int, ...]  # hull destroyed by each side, credited in the order fired
    owed: float = 0  # straight cm to go before its next change
    captor: int = NOBODY  # the number of the side that took it
    edge: int = NO_EDGE  # the edge that it left by


@dataclass(frozen=True)
class GameState:
    turn: int  # turns played
    ships: tuple[ShipState, ...]  # in the battle's order
    held: tuple[tuple[int, ...], ...]  # turns that each objective's place was held, by side
    outright: int = 0  # a bit for each side that won outright


def opening_state(battle: Battle) -> GameState:
    """A deployed battle before its first turn."""
    nothing = (0,) * len(battle.sides)
    ships = []
    for ship, vessel in zip(battle.ships, battle.vessels, strict=True):
        assert ship.at is not None, "deploy the battle first"
        status: Status = "hulk" if ship.damage >= vessel.hull else "active"
        if (ship.arrives or 0) > 0:
            status = "waiting"
        damage = min(ship.damage, vessel.hull)
        ships.append(ShipState(ship.at, ship.heading % 360, ship.speed, damage, status, nothing))
    return GameState(0, tuple(ships), (nothing,) * len(battle.scoring))
