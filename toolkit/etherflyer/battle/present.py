"""A battle's ships as a game has left them, for briefings and aids."""

from dataclasses import replace
from typing import NamedTuple

from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.state import GameState, ShipState
from etherflyer.battle.wording import side_name
from etherflyer.rules.measure import EDGES
from etherflyer.words.figures import cm


class Present(NamedTuple):
    ship: Ship  # with its place, speed and damage now. One that is gone has no place
    fate: str = ""  # what has put it out of command
    gone: bool = False
    owed: str = ""  # the straight run that must come before its next change

    @property
    def to_come(self) -> bool:
        """Where, when and how such a vessel arrives is its player's secret."""
        return (self.ship.arrives or 0) > 1


def as_they_stand(battle: Battle, state: GameState | None) -> tuple[Present, ...]:
    """With no state, they are as the battle opens."""
    if state is None:
        return tuple(map(Present, battle.ships))
    pairs = zip(battle.ships, state.ships, strict=True)
    return tuple(_present(battle, ship, now, state.turn) for ship, now in pairs)


def _present(battle: Battle, ship: Ship, now: ShipState, played: int) -> Present:
    gone, fate = now.status in ("captured", "left"), "hulk" * (now.status == "hulk")
    if now.status == "captured":
        captor = battle.sides[now.captor].name
        fate = f"{'recovered' if captor == ship.side else 'taken'} by {side_name(captor)}"
    elif now.status == "left":
        fate = f"left by the {EDGES[now.edge]} edge"
    ship = replace(
        ship,
        at=None if gone else now.at,
        heading=now.heading,
        speed=now.speed,
        damage=now.damage,
        arrives=max(ship.arrives or 0, played + 1) if now.status == "waiting" else None,
    )
    return Present(ship, fate, gone, cm(now.owed) if now.owed > 0.001 and not fate else "")
